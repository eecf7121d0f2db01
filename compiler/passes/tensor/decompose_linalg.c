// Rewrites the linalg ops that are not structured (softmax, pack and unpack) as linalg.generic.
//
//   linalg.softmax    =>    four of them: the maximum, exp(x - maximum), its sum, and the quotient

#include <math.h>

#include "compiler/build/containers.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/generic.h"

typedef struct Softmax {
  const TcBuilder *builder;
  int axis;
  TcAffineMap whole; // The identity.
  TcAffineMap rows;  // Leaves the axis out.
} Softmax;

static TcValue *build_float_op(const TcBuilder *builder, TcOpId id, TcValueList operands) {
  return tc_build_value(builder, id, operands.items[0]->type, operands);
}

static TcValue *reduce_rows(const Softmax *softmax, TcValue *input, TcOpId combiner, double initial) {
  const TcBuilder *builder = softmax->builder;
  const TcType *type = input->type;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < type->rank - 1; i++) shape[i] = type->shape[softmax->rows.results.items[i]->value];
  TcValueList sizes = tc_index_apply(builder, &softmax->rows, tc_container_sizes(builder, input));
  TcValue *rows = tc_container_create(
      builder, tc_type_shaped(builder->context, type->kind, type->rank - 1, shape, type->element), sizes);
  rows = tc_generic_fill(builder, tc_build_float(builder, type->element, initial), rows);

  TcAffineMap maps[] = {softmax->whole, softmax->rows};
  TcStructured shaped = {TC_VALUES(input), TC_VALUES(rows), type->rank, .maps = maps};
  shaped.is_reduction[softmax->axis] = true;
  TcBuilder inside;
  TcOp *generic = tc_generic_build(builder, &shaped, &inside);
  TcValue **arguments = inside.block->arguments.items;
  tc_generic_yield(&inside, TC_VALUES(build_float_op(&inside, combiner, TC_VALUES(arguments[1], arguments[0]))));
  return tc_generic_outcome(generic);
}

// Combines each element with its row's value, then applies `function` if there is one. Frees the rows.
static TcValue *apply_rows(const Softmax *softmax, TcValueList inputs, TcValue *output, TcOpId combiner,
                           TcOpId function) {
  TcAffineMap maps[] = {softmax->whole, softmax->rows, softmax->whole};
  TcStructured shaped = {inputs, TC_VALUES(output), output->type->rank, .maps = maps};
  TcBuilder inside;
  TcOp *generic = tc_generic_build(softmax->builder, &shaped, &inside);
  TcValue *element = build_float_op(&inside, combiner, tc_values_slice(inside.block->arguments, 0, 2));
  if (function) element = build_float_op(&inside, function, TC_VALUES(element));
  tc_generic_yield(&inside, TC_VALUES(element));
  if (output->type->kind == TC_TYPE_MEMREF) {
    tc_container_free(softmax->builder, inputs.items[1]);
  }
  return tc_generic_outcome(generic);
}

static TcValue *decompose_softmax(const TcBuilder *builder, const TcOp *op) {
  TcArena *arena = &op->context->arena;
  TcValue *input = op->operands.items[0];
  int rank = input->type->rank;
  Softmax softmax = {builder, (int)tc_op_int(op, "dimension", 0), .whole = tc_affine_identity(arena, rank)};
  TcIntList kept = {0};
  for (int i = 0; i < rank; i++) {
    if (i != softmax.axis) TC_PUSH(arena, &kept, i);
  }
  softmax.rows = tc_affine_projection(arena, rank, kept);

  TcValue *largest = reduce_rows(&softmax, input, TC_OP_ARITH_MAXIMUMF, -INFINITY);
  TcValue *powers =
      apply_rows(&softmax, TC_VALUES(input, largest), op->operands.items[1], TC_OP_ARITH_SUBF, TC_OP_MATH_EXP);
  TcValue *sums = reduce_rows(&softmax, powers, TC_OP_ARITH_ADDF, 0);
  return apply_rows(&softmax, TC_VALUES(powers, sums), powers, TC_OP_ARITH_DIVF, TC_OP_UNKNOWN);
}

// How a packed container lays out a plain one: its outer dimensions in some order, then the tiles.
typedef struct Packing {
  int rank; // Of the plain one.
  TcIntList tiled_axes;
  TcIntList outer_order; // Empty for the plain order.
  TcValueList tile_sizes;
} Packing;

static Packing packing_of(const TcBuilder *builder, const TcOp *op, TcValue *packed) {
  Packing packing = {.tiled_axes = tc_op_ints(op, "inner_dims_pos"), .outer_order = tc_op_ints(op, "outer_dims_perm")};
  packing.rank = packed->type->rank - packing.tiled_axes.count;
  packing.tile_sizes = tc_values_from(tc_container_sizes(builder, packed), packing.rank);
  return packing;
}

static int plain_axis(const Packing *packing, int outer) {
  return packing->outer_order.count > 0 ? (int)packing->outer_order.items[outer] : outer;
}

static TcValue *decompose_pack(const TcBuilder *builder, const TcOp *op) {
  TcValue *source = op->operands.items[0];
  TcValue *packed = op->operands.items[1];
  Packing packing = packing_of(builder, op, packed);
  TcValueList sizes = tc_container_sizes(builder, source);
  TcBuilder inside;
  TcOp *generic = tc_generic_build_map(builder, (TcValueList){0}, TC_VALUES(packed), &inside);
  TcValueList indices = tc_generic_indices(&inside, packed->type->rank);

  TcValue *plain[TC_MAX_RANK];
  for (int i = 0; i < packing.rank; i++) plain[plain_axis(&packing, i)] = indices.items[i];
  for (int i = 0; i < packing.tiled_axes.count; i++) {
    TcValue **index = &plain[packing.tiled_axes.items[i]];
    TcValue *start = tc_index_mul(&inside, *index, packing.tile_sizes.items[i]);
    *index = tc_index_add(&inside, start, indices.items[packing.rank + i]);
  }
  TcValueList place = {plain, packing.rank, 0};
  TcValue *padding = tc_op_operand(op, "padding_value");
  TcBuilder branches[2] = {inside};
  TcValue *chosen =
      padding ? tc_nest_if(&inside, tc_index_within(&inside, place, sizes), padding->type, branches) : NULL;
  TcValue *element = tc_container_read(&branches[0], source, place);
  if (padding) {
    tc_nest_yield(&branches[0], TC_VALUES(element));
    tc_nest_yield(&branches[1], TC_VALUES(padding));
  }
  tc_generic_yield(&inside, TC_VALUES(padding ? chosen : element));
  return tc_generic_outcome(generic);
}

static TcValue *decompose_unpack(const TcBuilder *builder, const TcOp *op) {
  TcValue *packed = op->operands.items[0];
  Packing packing = packing_of(builder, op, packed);
  TcBuilder inside;
  TcOp *generic = tc_generic_build_map(builder, (TcValueList){0}, TC_VALUES(op->operands.items[1]), &inside);
  TcValueList outer = tc_generic_indices(&inside, packing.rank);

  TcValue *place[TC_MAX_RANK];
  for (int i = 0; i < packing.tiled_axes.count; i++) {
    TcValue **index = &outer.items[packing.tiled_axes.items[i]];
    TcValueList operands = TC_VALUES(*index, packing.tile_sizes.items[i]);
    place[packing.rank + i] = tc_build_value(&inside, TC_OP_ARITH_REMUI, (*index)->type, operands);
    *index = tc_build_value(&inside, TC_OP_ARITH_DIVUI, (*index)->type, operands);
  }
  for (int i = 0; i < packing.rank; i++) place[i] = outer.items[plain_axis(&packing, i)];
  tc_generic_yield(&inside, TC_VALUES(tc_container_read(&inside, packed, (TcValueList){place, packed->type->rank, 0})));
  return tc_generic_outcome(generic);
}

static bool decompose_linalg(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    TcBuilder builder = tc_builder_before(op);
    TcValue *outcome = tc_op_is(op, TC_OP_LINALG_SOFTMAX)  ? decompose_softmax(&builder, op)
                       : tc_op_is(op, TC_OP_LINALG_PACK)   ? decompose_pack(&builder, op)
                       : tc_op_is(op, TC_OP_LINALG_UNPACK) ? decompose_unpack(&builder, op)
                                                           : NULL;
    if (outcome) tc_op_replace(op, TC_VALUES(outcome));
  }
  return true;
}

const TcPass tc_pass_decompose_linalg = {
    .name = "decompose-linalg",
    .summary = "Rewrites linalg.softmax, pack and unpack as linalg.generic.",
    .produces = "no-linalg.softmax no-linalg.pack no-linalg.unpack",
    .creates = "arith math memref scf tensor",
    .run = decompose_linalg,
};
