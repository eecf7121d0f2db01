// The rules for vector ops that compute.
#include "compiler/build/combiners.h"
#include "compiler/build/fold.h"
#include "compiler/build/tiles.h"
#include "compiler/build/vectors.h"
#include "ir/dialects/vector/vector.h"

static bool lower_fma(TcRewriter *rewriter, TcOp *op) {
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_value(&rewriter->builder, TC_OP_MATH_FMA, NULL, op->operands)));
}

// Reduces the marked dimensions of the terms that are on, and combines what is left with the op's accumulator.
static bool replace_with_total(TcRewriter *rewriter, TcOp *op, TcValue *terms, TcValue *mask, const bool *is_reduced) {
  const TcBuilder *builder = &rewriter->builder;
  TcOpId combiner = tc_vector_combiner(op);
  TcValue *initial = tc_op_operand(op, "acc");
  if (mask) {
    // With every lane masked off, an accumulator of -0 must keep its sign.
    TcValue *idle = initial ? tc_build_neutral(builder, combiner, terms->type)
                            : tc_build_empty_total(builder, combiner, terms->type);
    terms = tc_vector_select(builder, mask, terms, idle);
  }
  for (int axis = terms->type->rank - 1; axis >= 0; axis--) {
    if (is_reduced[axis]) terms = tc_build_combined(builder, TC_OP_TILE_REDUCE, combiner, terms, axis);
  }
  TcValue *total = tc_build_tile_reshape(builder, terms, tc_op_result(op)->type);
  if (initial) total = tc_build_value(builder, combiner, total->type, TC_VALUES(initial, total));
  return tc_replace_op(rewriter, op, TC_VALUES(total));
}

static bool lower_reduction(TcRewriter *rewriter, TcOp *op) {
  bool is_reduced[TC_MAX_RANK] = {tc_op_is(op, TC_OP_VECTOR_REDUCTION)};
  TcIntList dimensions = tc_op_ints(op, "reduction_dims");
  for (int i = 0; i < dimensions.count; i++) is_reduced[dimensions.items[i]] = true;
  return replace_with_total(rewriter, op, op->operands.items[0], tc_vector_leave_mask(rewriter, op), is_reduced);
}

// An exclusive scan is the inclusive one of the initial value followed by all the elements but the last.
static TcValue *shift_in(const TcBuilder *builder, TcValue *source, TcValue *initial, int axis) {
  const TcType *type = source->type;
  int dimensions[TC_MAX_RANK];
  for (int i = 0; i < type->rank - 1; i++) dimensions[i] = i < axis ? i : i + 1;
  TcValue *shifted = tc_vector_arrange(builder, initial, dimensions, type->rank, type->shape);
  if (type->shape[axis] == 1) return shifted;
  TcMixed offsets[TC_MAX_RANK] = {0};
  offsets[axis].constant = 1;
  TcValue *earlier = tc_build_slice_along(builder, source, axis, 0, type->shape[axis] - 1);
  return tc_build_tile_insert(builder, earlier, shifted, offsets, (TcIntList){0});
}

static bool lower_scan(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  int axis = (int)tc_op_int(op, "reduction_dim", 0);
  TcValue *terms = op->operands.items[0];
  if (!tc_op_flag(op, "inclusive")) terms = shift_in(builder, terms, op->operands.items[1], axis);
  TcValue *sums = tc_build_combined(builder, TC_OP_TILE_SCAN, tc_vector_combiner(op), terms, axis);
  TcValue *last = tc_build_slice_along(builder, sums, axis, sums->type->shape[axis] - 1, 1);
  return tc_replace_op(rewriter, op, TC_VALUES(sums, tc_build_tile_reshape(builder, last, op->results.items[1]->type)));
}

static bool lower_outer_product(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcValue *mask = tc_vector_leave_mask(rewriter, op);
  const TcType *type = tc_op_result(op)->type;
  TcValue *lhs = tc_vector_arrange(builder, op->operands.items[0], (int[]){0}, type->rank, type->shape);
  TcValue *rhs = tc_vector_repeat(builder, op->operands.items[1], type);
  TcValue *initial = tc_op_operand(op, "acc");
  TcOpId combiner = tc_vector_combiner(op);
  TcValue *result;
  if (initial && combiner == TC_OP_ARITH_ADDF) {
    result = tc_build_value(builder, TC_OP_MATH_FMA, type, TC_VALUES(lhs, rhs, initial));
  } else {
    result =
        tc_build_value(builder, type->element->format ? TC_OP_ARITH_MULF : TC_OP_ARITH_MULI, type, TC_VALUES(lhs, rhs));
    if (initial) result = tc_build_value(builder, combiner, type, TC_VALUES(initial, result));
  }
  return tc_replace_op(rewriter, op, TC_VALUES(initial ? tc_vector_select(builder, mask, result, initial) : result));
}

enum { LHS, RHS, ACC, OPERAND_COUNT };

// A factor in the element type of the result.
static TcValue *convert_factor(const TcBuilder *builder, const TcOp *op, int operand) {
  TcValue *value = op->operands.items[operand];
  const TcType *from = value->type->element;
  const TcType *to = tc_element_type(tc_op_result(op)->type);
  if (from == to) return value;
  if (!to->format) return tc_build_int_resize(builder, value, to, true);
  TcOpId id = from->format ? TC_OP_TILE_CONVERT : TC_OP_ARITH_SITOFP;
  return tc_build_value(builder, id, tc_type_with_element(op->context, value->type, to), TC_VALUES(value));
}

static bool accumulates_floats_in_integer(const TcOp *op) {
  bool has_floats = op->operands.items[LHS]->type->element->format || op->operands.items[RHS]->type->element->format;
  return has_floats && !tc_element_type(tc_op_result(op)->type)->format;
}

// The loops of a matrix product, named by the operands that vary along them.
enum {
  BATCH = 1 << LHS | 1 << RHS | 1 << ACC,
  ROWS = 1 << LHS | 1 << ACC,
  COLUMNS = 1 << RHS | 1 << ACC,
  TERMS = 1 << LHS | 1 << RHS,
};

// An operand's dimensions, regrouped as a batch of matrices.
typedef struct Matrices {
  int places[TC_MAX_RANK]; // Of each dimension, once they are sorted by role.
  int origins[TC_MAX_RANK];
  int64_t sorted[TC_MAX_RANK];
  int64_t shape[3];
} Matrices;

static Matrices as_matrices(const TcOp *op, const TcContraction *space, const int *roles, int operand) {
  static const int orders[OPERAND_COUNT][3] = {{BATCH, ROWS, TERMS}, {BATCH, TERMS, COLUMNS}, {BATCH, ROWS, COLUMNS}};
  Matrices matrices = {.shape = {1, 1, 1}};
  int next = 0;
  for (int group = 0; group < TC_COUNT(matrices.shape); group++) {
    for (int loop = 0; loop < space->rank; loop++) {
      if (roles[loop] != orders[operand][group]) continue;
      int dimension = 0;
      while (dimension < op->operands.items[operand]->type->rank && space->dimensions[operand][dimension] != loop)
        dimension++;
      matrices.places[dimension] = next;
      matrices.origins[next] = dimension;
      matrices.sorted[next++] = space->sizes[loop];
      matrices.shape[group] *= space->sizes[loop];
    }
  }
  return matrices;
}

static bool find_roles(const TcOp *op, const TcContraction *space, int *roles) {
  for (int operand = 0; operand < OPERAND_COUNT; operand++) {
    for (int i = 0; i < op->operands.items[operand]->type->rank; i++)
      roles[space->dimensions[operand][i]] |= 1 << operand;
  }
  for (int loop = 0; loop < space->rank; loop++) {
    if (space->is_reduction[loop] && roles[loop] != TERMS) return false;
  }
  return true;
}

static bool lower_matrix_product(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *result = tc_op_result(op)->type;
  TcContraction space = tc_vector_contraction(op);
  int roles[TC_MAX_RANK] = {0};
  bool is_sum = tc_vector_combiner(op) == TC_OP_ARITH_ADDF || tc_vector_combiner(op) == TC_OP_ARITH_ADDI;
  if (result->rank == 0 || !is_sum || !find_roles(op, &space, roles) || tc_op_is(tc_op_parent(op), TC_OP_VECTOR_MASK) ||
      accumulates_floats_in_integer(op))
    return false;

  TcValue *operands[OPERAND_COUNT];
  Matrices matrices;
  for (int i = 0; i < OPERAND_COUNT; i++) {
    matrices = as_matrices(op, &space, roles, i);
    TcValue *value = i == ACC ? op->operands.items[ACC] : convert_factor(builder, op, i);
    value = tc_vector_arrange(builder, value, matrices.places, value->type->rank, matrices.sorted);
    int first = matrices.shape[0] == 1;
    operands[i] = tc_build_tile_reshape(builder, value,
                                        tc_vector_of(op->context, 3 - first, matrices.shape + first, result->element));
  }
  TcValue *sum =
      tc_build_value(builder, TC_OP_TILE_DOT, operands[ACC]->type, (TcValueList){operands, OPERAND_COUNT, 0});
  sum = tc_build_tile_reshape(builder, sum, tc_vector_of(op->context, result->rank, matrices.sorted, result->element));
  return tc_replace_op(rewriter, op,
                       TC_VALUES(tc_vector_arrange(builder, sum, matrices.origins, result->rank, result->shape)));
}

// Any contraction: all the products, with the result's loops first, and then a reduction over the others.
static bool lower_contract(TcRewriter *rewriter, TcOp *op) {
  if (accumulates_floats_in_integer(op)) return false;
  const TcBuilder *builder = &rewriter->builder;
  TcValue *mask = tc_vector_leave_mask(rewriter, op);
  TcContraction space = tc_vector_contraction(op);
  int places[TC_MAX_RANK];
  int64_t shape[TC_MAX_RANK];
  bool is_reduced[TC_MAX_RANK] = {0};
  int next = 0;
  for (; next < tc_op_result(op)->type->rank; next++) places[space.dimensions[ACC][next]] = next;
  for (int loop = 0; loop < space.rank; loop++) {
    if (space.is_reduction[loop]) places[loop] = next++;
    shape[places[loop]] = space.sizes[loop];
    is_reduced[places[loop]] = space.is_reduction[loop];
  }
  TcValue *factors[2];
  for (int operand = LHS; operand <= RHS; operand++) {
    TcValue *factor = convert_factor(builder, op, operand);
    int dimensions[TC_MAX_RANK];
    for (int i = 0; i < factor->type->rank; i++) dimensions[i] = places[space.dimensions[operand][i]];
    factors[operand] = tc_vector_arrange(builder, factor, dimensions, space.rank, shape);
  }
  TcOpId multiply = factors[LHS]->type->element->format ? TC_OP_ARITH_MULF : TC_OP_ARITH_MULI;
  TcValue *products = tc_build_value(builder, multiply, NULL, TC_VALUES(factors[LHS], factors[RHS]));
  if (mask) mask = tc_vector_arrange(builder, mask, places, space.rank, shape);
  return replace_with_total(rewriter, op, products, mask, is_reduced);
}

bool tc_lower_vector_math(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {
      TC_RULE(TC_OP_VECTOR_FMA, lower_fma),
      TC_RULE(TC_OP_VECTOR_REDUCTION, lower_reduction),
      TC_RULE(TC_OP_VECTOR_MULTI_REDUCTION, lower_reduction),
      TC_RULE(TC_OP_VECTOR_SCAN, lower_scan),
      TC_RULE(TC_OP_VECTOR_OUTERPRODUCT, lower_outer_product),
      TC_RULE(TC_OP_VECTOR_CONTRACT, lower_matrix_product),
      TC_RULE(TC_OP_VECTOR_CONTRACT, lower_contract),
  };
  TcConversion conversion = {.illegal_dialects = TC_DIALECTS(TC_DIALECT_VECTOR),
                             .rules = rules,
                             .rule_count = TC_COUNT(rules),
                             .is_partial = true};
  return tc_convert(run, root, &conversion);
}
