// Computes a large linalg.softmax on tensors a block of rows at a time, so that its four sweeps find them in the cache.
//
//   linalg.softmax dimension(1) ins(%x)   =>   scf.forall (%i) step (32) { linalg.softmax ins(%x[%i ... %i + 32]) }
#include "compiler/build/containers.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"

// Fewer would leave threads idle, and gain little.
enum { LEAST_BLOCKS = 8 };

// The most rows that divide the first axis and fit in the bytes, or else 1. 0 if the op is to stay whole.
static int64_t rows_of_block(const TcOp *op, int64_t block_bytes) {
  const TcType *type = tc_op_operand(op, "input")->type;
  if (op->results.count == 0 || tc_op_result(op)->type != type || !tc_type_is_tensor(type) || type->layout ||
      !tc_type_is_static(type) || tc_op_int(op, "dimension", 0) == 0)
    return 0;
  int64_t block_elements = block_bytes / tc_type_byte_size(type->element);
  if (tc_type_element_count(type) / LEAST_BLOCKS <= block_elements) return 0;
  int64_t rows = block_elements / (tc_type_element_count(type) / type->shape[0]);
  while (rows > 1 && type->shape[0] % rows != 0) rows--;
  if (rows == 0) rows = 1;
  return type->shape[0] / rows >= LEAST_BLOCKS ? rows : 0;
}

static const TcAttr *ints(TcContext *context, const int64_t *values, int count) {
  return tc_attr_int_array(context, 64, (TcIntList){(int64_t *)values, count, 0});
}

// Of a slice whose first offset is an operand.
static TcAttrDict slice_attributes(TcContext *context, const TcType *block) {
  int64_t offsets[TC_MAX_RANK] = {TC_DYNAMIC};
  int64_t strides[TC_MAX_RANK];
  for (int i = 0; i < block->rank; i++) strides[i] = 1;
  TcAttrDict attributes = {0};
  TC_PUSH(&context->arena, &attributes, (TcNamedAttr){"static_offsets", ints(context, offsets, block->rank)});
  TC_PUSH(&context->arena, &attributes, (TcNamedAttr){"static_sizes", ints(context, block->shape, block->rank)});
  TC_PUSH(&context->arena, &attributes, (TcNamedAttr){"static_strides", ints(context, strides, block->rank)});
  return attributes;
}

static void build_body(const TcBuilder *inside, const TcOp *op, const TcType *block) {
  TcContext *context = inside->context;
  TcValueList start = tc_values_slice(inside->block->arguments, 0, 1);
  TcOpDraft read = {.operands = {TC_VALUES(tc_op_operand(op, "input")), start},
                    .results = TC_TYPES(block),
                    .attributes = slice_attributes(context, block)};
  TcValue *rows = tc_op_result(tc_build(inside, TC_OP_TENSOR_EXTRACT_SLICE, &read));
  TcValue *empty = tc_build_value(inside, TC_OP_TENSOR_EMPTY, block, (TcValueList){0});
  TcOpDraft softmax = {
      .operands = {TC_VALUES(rows), TC_VALUES(empty)}, .results = TC_TYPES(block), .attributes = op->attributes};
  TcValueList result = tc_build(inside, TC_OP_LINALG_SOFTMAX, &softmax)->results;

  TcOp *end = tc_build(inside, TC_OP_SCF_FORALL_IN_PARALLEL, &(TcOpDraft){0});
  TcBuilder insertions = tc_builder_in(inside, tc_region_add_block(context, end->regions.items[0], (TcTypeList){0}));
  TcOpDraft write = {.operands = {result, tc_values_from(inside->block->arguments, 1), start},
                     .attributes = slice_attributes(context, block)};
  tc_build(&insertions, TC_OP_TENSOR_PARALLEL_INSERT_SLICE, &write);
}

static void cut_into_blocks(TcOp *op, int64_t rows) {
  TcContext *context = op->context;
  const TcType *whole = tc_op_result(op)->type;
  int64_t shape[TC_MAX_RANK] = {rows};
  for (int i = 1; i < whole->rank; i++) shape[i] = whole->shape[i];
  TcBuilder builder = tc_builder_before(op);
  TcOpDraft draft = {
      .operands = {{0}, {0}, {0}, TC_VALUES(tc_op_operand(op, "output"))},
      .results = TC_TYPES(whole),
      .attributes =
          TC_ATTRS({"staticLowerBound", ints(context, &(int64_t){0}, 1)},
                   {"staticUpperBound", ints(context, whole->shape, 1)}, {"staticStep", ints(context, &rows, 1)}),
  };
  TcOp *loop = tc_build(&builder, TC_OP_SCF_FORALL, &draft);
  TcBlock *body = tc_region_add_block(context, loop->regions.items[0], TC_TYPES(tc_type_index(context), whole));
  TcBuilder inside = tc_builder_in(&builder, body);
  build_body(&inside, op, tc_type_shaped(context, TC_TYPE_TENSOR, whole->rank, shape, whole->element));
  tc_op_replace(op, loop->results);
}

static bool block_softmax(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    if (!tc_op_is(ops.items[i], TC_OP_LINALG_SOFTMAX)) continue;
    int64_t rows = rows_of_block(ops.items[i], tc_pass_int_option(run, "bytes"));
    if (rows > 0) cut_into_blocks(ops.items[i], rows);
  }
  return true;
}

const TcPass tc_pass_block_softmax = {
    .name = "block-softmax",
    .summary = "Computes a large linalg.softmax on tensors in blocks of rows, each of about `bytes` bytes.",
    .creates = "scf tensor",
    .options = "bytes=131072",
    .run = block_softmax,
};
