// Rewrites the tensor ops that compute, and arithmetic on whole tensors, as linalg.generic and insertions.
//
//   tensor.pad %t low[1] high[2] { yield %x }    =>    %all = linalg.generic outs(%empty) { yield %x }
//                                                      tensor.insert_slice %t into %all[1]

#include "compiler/analysis/tensor_level.h"
#include "compiler/build/containers.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/tiles.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/generic.h"

// Each of these builds the value of an op's only result.
typedef TcValue *Decomposition(const TcBuilder *builder, TcOp *op);

static TcValue *create_result(const TcBuilder *builder, const TcOp *op, TcValueList dynamic_sizes) {
  const TcType *type = tc_op_result(op)->type;
  return tc_container_create(builder, type, tc_container_all_sizes(builder, type, dynamic_sizes));
}

static TcValue *decompose_splat(const TcBuilder *builder, TcOp *op) {
  return tc_generic_fill(builder, op->operands.items[0], create_result(builder, op, tc_values_from(op->operands, 1)));
}

static TcValue *decompose_constant(const TcBuilder *builder, TcOp *op) {
  const TcAttr *value = tc_op_attr(op, "value");
  if (value->kind != TC_ATTR_DENSE || !value->dense.is_splat || !value->dense.bytes) return NULL;
  TcValue *constant = tc_build_splat_element(builder, value);
  return tc_generic_fill(builder, constant, create_result(builder, op, (TcValueList){0}));
}

static TcValue *decompose_generate(const TcBuilder *builder, TcOp *op) {
  TcValue *empty = create_result(builder, op, op->operands);
  TcBuilder inside;
  TcOp *generic = tc_generic_build_map(builder, (TcValueList){0}, TC_VALUES(empty), &inside);
  TcValueList indices = tc_generic_indices(&inside, empty->type->rank);
  tc_generic_yield(&inside, tc_nest_copy_block(&inside, tc_op_body(op, 0), indices));
  return tc_op_result(generic);
}

static TcValueList mixed_values(const TcBuilder *builder, const TcOp *op, const char *group, const char *attribute) {
  TcMixed entries[TC_MAX_RANK];
  int count = tc_mixed_read(op, group, attribute, entries);
  TcValueList values = {0};
  for (int i = 0; i < count; i++) {
    TC_PUSH(&op->context->arena, &values, tc_mixed_value(builder, entries[i]));
  }
  return values;
}

static bool is_safe_everywhere(const TcBlock *block) {
  for (const TcOp *op = block->first; op != block->last; op = op->next) {
    if (tc_op_effects(op) || op->regions.count > 0 || tc_op_has_trait(op, TC_MAY_TRAP)) return false;
  }
  return true;
}

// The region runs for the source's elements too when that is harmless, since a plain fill and a copy are faster.
static TcValue *decompose_pad(const TcBuilder *builder, TcOp *op) {
  TcValue *source = op->operands.items[0];
  int rank = source->type->rank;
  TcValueList low = mixed_values(builder, op, "low", "static_low");
  TcValueList high = mixed_values(builder, op, "high", "static_high");
  TcValueList inner = tc_container_sizes(builder, source);
  TcValue *sizes[TC_MAX_RANK];
  for (int i = 0; i < rank; i++) {
    sizes[i] = tc_index_add(builder, tc_index_add(builder, low.items[i], inner.items[i]), high.items[i]);
  }
  TcValue *empty = tc_container_create(builder, tc_op_result(op)->type, (TcValueList){sizes, rank, 0});
  TcBuilder inside;
  TcOp *generic = tc_generic_build_map(builder, (TcValueList){0}, TC_VALUES(empty), &inside);
  TcValueList indices = tc_generic_indices(&inside, rank);
  const TcBlock *padding = tc_op_body(op, 0);
  if (is_safe_everywhere(padding)) {
    tc_generic_yield(&inside, tc_nest_copy_block(&inside, padding, indices));
    return tc_container_insert(builder, source, tc_op_result(generic), low);
  }

  TcValue *shifted[TC_MAX_RANK];
  for (int i = 0; i < rank; i++) shifted[i] = tc_index_sub(&inside, indices.items[i], low.items[i]);
  TcValueList place = {shifted, rank, 0};
  TcBuilder branches[2];
  TcValue *element = tc_nest_if(&inside, tc_index_within(&inside, place, inner), source->type->element, branches);
  tc_nest_yield(&branches[0], TC_VALUES(tc_container_read(&branches[0], source, place)));
  tc_nest_yield(&branches[1], tc_nest_copy_block(&branches[1], padding, indices));
  tc_generic_yield(&inside, TC_VALUES(element));
  return tc_op_result(generic);
}

static TcValue *decompose_concat(const TcBuilder *builder, TcOp *op) {
  int axis = (int)tc_op_int(op, "dim", 0);
  TcValueList sizes = tc_container_sizes(builder, op->operands.items[0]);
  for (int i = 1; i < op->operands.count; i++) {
    sizes.items[axis] =
        tc_index_add(builder, sizes.items[axis], tc_container_size(builder, op->operands.items[i], axis));
  }
  TcValue *result = tc_container_create(builder, tc_op_result(op)->type, sizes);
  TcValue *offsets[TC_MAX_RANK];
  for (int i = 0; i < sizes.count; i++) offsets[i] = tc_build_index(builder, 0);
  for (int i = 0; i < op->operands.count; i++) {
    result = tc_container_insert(builder, op->operands.items[i], result, (TcValueList){offsets, sizes.count, 0});
    offsets[axis] = tc_index_add(builder, offsets[axis], tc_container_size(builder, op->operands.items[i], axis));
  }
  return result;
}

// tensor.gather and tensor.scatter move slices between a `whole` tensor and a list of `slices`. A slice is picked by a
// row of `indices`, which gives its place along `axes`. The list may leave those axes out, or keep them with size 1.
typedef struct Slices {
  TcValue *whole;
  TcValue *indices;
  TcIntList axes;
  const TcType *slices;
} Slices;

static int position_among(TcIntList list, int64_t value) {
  for (int i = 0; i < list.count; i++) {
    if (list.items[i] == value) return i;
  }
  return -1;
}

static bool keeps_axes(const Slices *slices) {
  return slices->slices->rank == slices->indices->type->rank - 1 + slices->whole->type->rank;
}

static TcValueList place_in_whole(const TcBuilder *builder, const Slices *slices, TcValueList place) {
  const TcType *index = tc_type_index(builder->context);
  int next = slices->indices->type->rank - 1;
  TcValueList result = {0};
  for (int axis = 0; axis < slices->whole->type->rank; axis++) {
    int column = position_among(slices->axes, axis);
    if (column < 0) {
      TC_PUSH(&builder->context->arena, &result, place.items[next++]);
      continue;
    }
    TcValueList entry = tc_values_slice(place, 0, slices->indices->type->rank - 1);
    TC_PUSH(&builder->context->arena, &entry, tc_build_index(builder, column));
    TcValue *picked = tc_container_read(builder, slices->indices, entry);
    if (picked->type != index) picked = tc_build_value(builder, TC_OP_ARITH_INDEX_CAST, index, TC_VALUES(picked));
    TC_PUSH(&builder->context->arena, &result, picked);
    next += keeps_axes(slices);
  }
  return result;
}

static TcValue *decompose_gather(const TcBuilder *builder, TcOp *op) {
  Slices slices = {op->operands.items[0], op->operands.items[1], tc_op_ints(op, "gather_dims"), tc_op_result(op)->type};
  TcValueList sizes = tc_container_sizes(builder, slices.indices);
  sizes.count--;
  for (int axis = 0; axis < slices.whole->type->rank; axis++) {
    bool is_picked = position_among(slices.axes, axis) >= 0;
    if (is_picked && !keeps_axes(&slices)) continue;
    TC_PUSH(&op->context->arena, &sizes,
            is_picked ? tc_build_index(builder, 1) : tc_container_size(builder, slices.whole, axis));
  }
  TcValue *empty = tc_container_create(builder, slices.slices, sizes);
  TcBuilder inside;
  TcOp *generic = tc_generic_build_map(builder, (TcValueList){0}, TC_VALUES(empty), &inside);
  TcValueList place = place_in_whole(&inside, &slices, tc_generic_indices(&inside, sizes.count));
  tc_generic_yield(&inside, TC_VALUES(tc_container_read(&inside, slices.whole, place)));
  return tc_op_result(generic);
}

static TcValue *decompose_scatter(const TcBuilder *builder, TcOp *op) {
  TcValue *source = op->operands.items[0];
  Slices slices = {op->operands.items[1], op->operands.items[2], tc_op_ints(op, "scatter_dims"), source->type};
  TcValueList place = tc_container_sizes(builder, source);
  TcValueList initial = TC_VALUES(slices.whole);
  TcLoopNest nest = tc_nest_open(builder, initial);
  for (int i = 0; i < place.count; i++) place.items[i] = tc_nest_add_loop(&nest, place.items[i], 1);
  TcValue *element = tc_container_read(&nest.inside, source, place);
  TcValue *next =
      tc_container_write(&nest.inside, element, nest.carried.items[0], place_in_whole(&nest.inside, &slices, place));
  return tc_nest_close(&nest, TC_VALUES(next)).items[0];
}

// The two tensors of a select with one condition need not have the same dynamic sizes.
static TcValue *decompose_select(const TcBuilder *builder, TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  if (tc_type_is_shaped(op->operands.items[0]->type) || tc_type_is_static(type)) return NULL;
  TcBuilder branches[2];
  TcValue *result = tc_nest_if(builder, op->operands.items[0], type, branches);
  for (int i = 0; i < 2; i++) tc_nest_yield(&branches[i], TC_VALUES(op->operands.items[1 + i]));
  return result;
}

static void decompose_elementwise(const TcBuilder *builder, TcOp *op) {
  TcArena *arena = &op->context->arena;
  TcValueList outputs = {0};
  TcOpDraft draft = {.attributes = op->attributes};
  for (int i = 0; i < op->results.count; i++) {
    const TcType *type = op->results.items[i]->type;
    TC_PUSH(arena, &outputs, tc_container_create_like(builder, type, op->operands.items[op->operands.count - 1]));
    TC_PUSH(arena, &draft.results, type->element);
  }
  TcBuilder inside;
  TcOp *generic = tc_generic_build_map(builder, op->operands, outputs, &inside);
  draft.operands[0] = tc_values_slice(inside.block->arguments, 0, op->operands.count);
  TcOpId id = tc_op_is(op, TC_OP_TENSOR_BITCAST) ? TC_OP_ARITH_BITCAST : tc_op_id(op);
  tc_generic_yield(&inside, tc_build(&inside, id, &draft)->results);
  tc_op_replace(op, generic->results);
}

static const struct {
  TcOpId op;
  Decomposition *decompose;
} decompositions[] = {
    {TC_OP_ARITH_CONSTANT, decompose_constant},  {TC_OP_ARITH_SELECT, decompose_select},
    {TC_OP_TENSOR_CONCAT, decompose_concat},     {TC_OP_TENSOR_GATHER, decompose_gather},
    {TC_OP_TENSOR_GENERATE, decompose_generate}, {TC_OP_TENSOR_PAD, decompose_pad},
    {TC_OP_TENSOR_SCATTER, decompose_scatter},   {TC_OP_TENSOR_SPLAT, decompose_splat},
};

static void decompose(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  for (int i = 0; i < TC_COUNT(decompositions); i++) {
    TcValue *result = tc_op_is(op, decompositions[i].op) ? decompositions[i].decompose(&builder, op) : NULL;
    if (!result) continue;
    tc_op_replace(op, TC_VALUES(result));
    return;
  }
  bool is_elementwise = tc_op_has_trait(op, TC_ELEMENTWISE) || tc_op_is(op, TC_OP_TENSOR_BITCAST);
  if (is_elementwise && op->operands.count > 0 && tc_op_result(op)->type->rank != TC_UNRANKED) {
    decompose_elementwise(&builder, op);
  }
}

static bool decompose_tensor_ops(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_tensor_level_ops(run->scratch, root);
  for (int i = ops.count - 1; i >= 0; i--) {
    TcOp *op = ops.items[i];
    if (op->results.count > 0 && tc_op_result(op)->type->kind == TC_TYPE_TENSOR) decompose(op);
  }
  return true;
}

const TcPass tc_pass_decompose_tensor_ops = {
    .name = "decompose-tensor-ops",
    .summary = "Rewrites pad, concat, gather and the like, and arithmetic on whole tensors, with linalg.generic.",
    .produces = "no-tensor.pad no-tensor.concat no-tensor.generate no-tensor.gather no-tensor.scatter",
    .invalidates = "linalg-on-buffers",
    .creates = "arith linalg scf tensor",
    .run = decompose_tensor_ops,
};
