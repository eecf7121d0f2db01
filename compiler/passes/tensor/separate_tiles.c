// In a program that has both ops on whole tensors and tile ops, gives the tile ops vectors. Every tensor that is left
// can then be put in a buffer.
//
//   %d = tile.dot %a, ...      =>    %v = vector.transfer_read %a
//   linalg.generic ins(%d)           %w = tile.dot %v, ...
//                                    linalg.generic ins(vector.transfer_write %w, tensor.empty)
//
// A tile of pointers, or one that names a space, has no such vector. A program with one is left as it is.
#include "compiler/build/combiners.h"
#include "compiler/build/containers.h"
#include "compiler/build/vectors.h"

static const TcType *vector_like(TcContext *context, const TcType *tensor) {
  return tc_vector_of(context, tensor->rank, tensor->shape, tensor->element);
}

static TcValueList origin(const TcBuilder *builder, const TcType *tensor) {
  TcValueList indices = {0};
  for (int i = 0; i < tensor->rank; i++) TC_PUSH(&builder->context->arena, &indices, tc_build_index(builder, 0));
  return indices;
}

static void read_operand(TcOp *op, int index) {
  TcBuilder builder = tc_builder_before(op);
  TcValue *tensor = op->operands.items[index];
  const TcType *element = tensor->type->element;
  TcValue *padding = element->format ? tc_build_float(&builder, element, 1) : tc_build_int(&builder, element, 1);
  TcOpDraft draft = {.operands = {TC_VALUES(tensor), origin(&builder, tensor->type), TC_VALUES(padding)},
                     .results = TC_TYPES(vector_like(op->context, tensor->type))};
  tc_op_set_operand(op, index, tc_op_result(tc_build(&builder, TC_OP_VECTOR_TRANSFER_READ, &draft)));
}

static void write_result(TcValue *result) {
  TcBuilder builder = tc_builder_after(result->op);
  const TcType *tensor = result->type;
  TcValue *pending = tc_value_create(builder.context, tensor);
  tc_value_replace_uses(result, pending);
  result->type = vector_like(builder.context, tensor);
  TcValue *empty = tc_build_value(&builder, TC_OP_TENSOR_EMPTY, tensor, (TcValueList){0});
  TcOpDraft draft = {.operands = {TC_VALUES(result), TC_VALUES(empty), origin(&builder, tensor)},
                     .results = TC_TYPES(tensor)};
  tc_value_replace_uses(pending, tc_op_result(tc_build(&builder, TC_OP_VECTOR_TRANSFER_WRITE, &draft)));
}

static bool have_vectors_like(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    if (tc_value_is_tensor(values.items[i]) && (type->layout || !tc_has_constants(type->element))) return false;
  }
  return true;
}

static bool should_separate(TcOpList ops) {
  bool has_whole_tensors = false;
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (tc_op_in_dialect(op, TC_DIALECT_TILE) && !(have_vectors_like(op->operands) && have_vectors_like(op->results)))
      return false;
    has_whole_tensors |= tc_op_in_dialect(op, TC_DIALECT_TENSOR) || tc_op_in_dialect(op, TC_DIALECT_BUFFERIZATION) ||
                         (tc_op_in_dialect(op, TC_DIALECT_LINALG) && tc_values_have_tensor(op->operands));
  }
  return has_whole_tensors;
}

static bool separate_tiles(TcPassRun *run, TcOp *module) {
  TcOpList ops = tc_op_collect(run->scratch, module);
  if (!should_separate(ops)) return true;
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!tc_op_in_dialect(op, TC_DIALECT_TILE)) continue;
    for (int j = 0; j < op->operands.count; j++) {
      if (tc_value_is_tensor(op->operands.items[j])) read_operand(op, j);
    }
    for (int j = 0; j < op->results.count; j++) {
      if (tc_value_is_tensor(op->results.items[j])) write_result(op->results.items[j]);
    }
  }
  return true;
}

const TcPass tc_pass_separate_tiles = {
    .name = "separate-tiles",
    .summary = "Gives tile ops vectors in place of tensors, if the program also has ops on whole tensors.",
    .creates = "arith tensor vector",
    .needs_module = true,
    .run = separate_tiles,
};
