// The vector ops that compute, and vector.mask. Terms are combined one after another, in row-major order.
#include "interpreter/kernels/combiner.h"
#include "interpreter/kernels/moves.h"
#include "interpreter/ops/control/loops.h"
#include "interpreter/ops/vector/vector_access.h"
#include "interpreter/values/borrowed.h"

// The loops of a reduction. Each point of the reduced ones gives a term for every lane of the result.
typedef struct Space {
  int rank;
  int64_t sizes[TC_MAX_RANK];
  int kept_rank;
  int kept[TC_MAX_RANK]; // The loop of each dimension of the result.
  int64_t kept_sizes[TC_MAX_RANK];
  int64_t reduced_sizes[TC_MAX_RANK]; // By loop; 1 for one that is kept.
} Space;

typedef struct Plan {
  TcCombiner combiner;
  const TcLaneOp *multiply;
  const TcLaneOp *fused; // Set if the combiner adds floats.
  Space space;
  TcWalk walks[2];                // Of the first operands, by loop.
  const TcLaneOp *conversions[2]; // From their elements to the result's; NULL if those are alike.
} Plan;

static Space make_space(int rank, const int64_t *sizes, int kept_rank, const int *kept) {
  Space space = {.rank = rank, .kept_rank = kept_rank};
  for (int i = 0; i < rank; i++) space.sizes[i] = space.reduced_sizes[i] = sizes[i];
  for (int i = 0; i < kept_rank; i++) {
    space.kept[i] = kept[i];
    space.kept_sizes[i] = sizes[kept[i]];
    space.reduced_sizes[kept[i]] = 1;
  }
  return space;
}

// The lanes of `data` that belong to one point of the reduced loops, as a view of the result's shape.
static TcWalk walk_at_point(const Space *space, const TcWalk *walk, const int64_t *point) {
  TcWalk slice = {.offset = tc_walk_at(walk, space->rank, point)};
  for (int i = 0; i < space->kept_rank; i++) slice.strides[i] = walk->strides[space->kept[i]];
  return slice;
}

// A copy of those lanes, for tc_data_release.
static TcData *slice_at(TcExec *exec, const Space *space, const TcData *data, const TcWalk *walk,
                        const int64_t *point) {
  TcWalk from = walk_at_point(space, walk, point);
  return tc_data_walked(exec, data, &from, space->kept_rank, space->kept_sizes);
}

static Plan *new_plan(const TcOp *op, TcArena *arena) {
  TcOpId combiner = tc_vector_combiner(op);
  Plan *plan = TC_NEW(arena, Plan);
  plan->combiner = tc_combiner(combiner, tc_op_result(op)->type);
  plan->multiply = tc_lane_op(plan->combiner.types.result.format ? TC_OP_ARITH_MULF : TC_OP_ARITH_MULI);
  if (combiner == TC_OP_ARITH_ADDF) plan->fused = tc_lane_op(TC_OP_MATH_FMA);
  return plan;
}

static bool is_reduced(const TcOp *op, int dimension) {
  if (tc_op_is(op, TC_OP_VECTOR_REDUCTION)) return true;
  if (tc_op_is(op, TC_OP_VECTOR_SCAN)) return dimension == tc_op_int(op, "reduction_dim", 0);
  TcIntList reduced = tc_op_ints(op, "reduction_dims");
  for (int i = 0; i < reduced.count; i++) {
    if (reduced.items[i] == dimension) return true;
  }
  return false;
}

static const void *prepare_reduction(const TcOp *op, TcArena *arena) {
  const TcType *source = op->operands.items[0]->type;
  int kept[TC_MAX_RANK];
  int kept_rank = 0;
  for (int i = 0; i < source->rank; i++) {
    if (!is_reduced(op, i)) kept[kept_rank++] = i;
  }
  Plan *plan = new_plan(op, arena);
  plan->space = make_space(source->rank, source->shape, kept_rank, kept);
  plan->walks[0] = tc_row_major(source->rank, source->shape);
  if (tc_op_is(op, TC_OP_VECTOR_REDUCTION)) plan->combiner.types.flags = tc_lane_types_of(op).flags;
  return plan;
}

static const TcLaneOp *conversion(const TcType *from, const TcType *to) {
  if (from == to) return NULL;
  if (from->format) return tc_lane_op(from->width < to->width ? TC_OP_ARITH_EXTF : TC_OP_ARITH_TRUNCF);
  bool is_unsigned = from->signedness == 'u';
  if (to->format) return tc_lane_op(is_unsigned ? TC_OP_ARITH_UITOFP : TC_OP_ARITH_SITOFP);
  if (from->width >= to->width) return tc_lane_op(TC_OP_ARITH_TRUNCI);
  return tc_lane_op(is_unsigned ? TC_OP_ARITH_EXTUI : TC_OP_ARITH_EXTSI);
}

static const void *prepare_contract(const TcOp *op, TcArena *arena) {
  const TcType *result = tc_op_result(op)->type;
  TcContraction contraction = tc_vector_contraction(op);
  Plan *plan = new_plan(op, arena);
  plan->space = make_space(contraction.rank, contraction.sizes, result->rank, contraction.dimensions[2]);
  for (int operand = 0; operand < TC_COUNT(plan->walks); operand++) {
    const TcType *type = op->operands.items[operand]->type;
    TcWalk dense = tc_row_major(type->rank, type->shape);
    for (int i = 0; i < type->rank; i++)
      plan->walks[operand].strides[contraction.dimensions[operand][i]] = dense.strides[i];
    plan->conversions[operand] = conversion(type->element, tc_element_type(result));
  }
  return plan;
}

static const void *prepare_outer_product(const TcOp *op, TcArena *arena) {
  const TcType *result = tc_op_result(op)->type;
  Plan *plan = new_plan(op, arena);
  plan->space = make_space(result->rank, result->shape, result->rank, (int[]){0, 1});
  plan->walks[0].strides[0] = plan->walks[1].strides[1] = 1;
  return plan;
}

// New data, for tc_data_release. NULL after a finding, such as that which left an operand NULL.
static TcData *compute(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in) {
  for (int i = 0; i < op->arity; i++) {
    if (!in[i]) return NULL;
  }
  TcData *out = tc_data_create(exec, in[0]->rank, in[0]->shape);
  if (out && tc_apply(exec, op, types, in, out)) return out;
  tc_data_release(out);
  return NULL;
}

static const TcData *factor_at(TcExec *exec, const TcStep *step, int operand, const int64_t *point) {
  const Plan *plan = step->plan;
  const TcData *slice = slice_at(exec, &plan->space, tc_in(exec, step, operand), &plan->walks[operand], point);
  if (!plan->conversions[operand]) return slice;
  TcLaneTypes types = {.operand = tc_lane_type(step->op->operands.items[operand]->type),
                       .result = plan->combiner.types.result};
  const TcData *converted = compute(exec, plan->conversions[operand], &types, &slice);
  tc_data_release(slice);
  return converted;
}

// The product of the first two operands, plus `addend` with one rounding unless that is NULL.
static const TcData *product_at(TcExec *exec, const TcStep *step, const int64_t *point, const TcData *addend) {
  const Plan *plan = step->plan;
  const TcData *in[] = {factor_at(exec, step, 0, point), NULL, addend};
  if (in[0]) in[1] = factor_at(exec, step, 1, point);
  const TcData *product = compute(exec, addend ? plan->fused : plan->multiply, &plan->combiner.types, in);
  tc_data_release(in[0]);
  tc_data_release(in[1]);
  return product;
}

static bool fold_point(TcExec *exec, const TcStep *step, bool multiplies, const int64_t *point, const TcData **total) {
  const Plan *plan = step->plan;
  const TcData *mask = tc_enclosing_mask(exec, step);
  TcWalk mask_walk = tc_row_major(plan->space.rank, plan->space.sizes);
  const TcData *term = multiplies ? product_at(exec, step, point, NULL) : factor_at(exec, step, 0, point);
  const TcData *on = term && mask ? slice_at(exec, &plan->space, mask, &mask_walk, point) : NULL;
  bool ok = term && (on || !mask) && tc_accumulate(exec, &plan->combiner, total, term, on);
  tc_data_release(term);
  tc_data_release(on);
  return ok;
}

static bool fold(TcExec *exec, const TcStep *step, bool multiplies) {
  const Plan *plan = step->plan;
  const Space *space = &plan->space;
  const TcData *initial = tc_in_named(exec, step, "acc");
  const TcData *total = initial ? tc_data_retain(initial) : tc_neutral_data(exec, &plan->combiner, 0, NULL);
  bool ok = total != NULL;
  int64_t point[TC_MAX_RANK] = {0};
  bool is_more = tc_shape_element_count(space->rank, space->sizes) > 0;
  for (; ok && is_more; is_more = tc_next_index(space->rank, space->reduced_sizes, point))
    ok = fold_point(exec, step, multiplies, point, &total);
  return tc_out_given(exec, step, 0, total) && ok;
}

static bool run_reduction(TcExec *exec, const TcStep *step) {
  return fold(exec, step, false);
}

static bool run_contract(TcExec *exec, const TcStep *step) {
  const TcType *result = tc_element_type(tc_op_result(step->op)->type);
  bool has_floats =
      step->op->operands.items[0]->type->element->format || step->op->operands.items[1]->type->element->format;
  if (has_floats && !result->format) return tc_unchecked(exec, "accumulates floats in an integer");
  return fold(exec, step, true);
}

static bool run_outer_product(TcExec *exec, const TcStep *step) {
  const Plan *plan = step->plan;
  const TcData *initial = tc_in_named(exec, step, "acc");
  if (initial && !plan->fused) return fold(exec, step, true);
  if (!tc_out_given(exec, step, 0, product_at(exec, step, (int64_t[]){0, 0}, initial))) return false;
  const TcData *mask = tc_enclosing_mask(exec, step);
  for (int64_t lane = 0; mask && initial && lane < mask->count; lane++) {
    if (!mask->lanes[lane].integer) tc_copy_lane(exec->slots[step->results[0]], lane, initial, lane);
  }
  return true;
}

// An inclusive scan does not use the initial value. An exclusive one starts from it, and never takes the last element.
static bool run_scan(TcExec *exec, const TcStep *step) {
  const Plan *plan = step->plan;
  const Space *space = &plan->space;
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  int axis = (int)tc_op_int(step->op, "reduction_dim", 0);
  bool is_inclusive = tc_op_flag(step->op, "inclusive") && result->count > 0;
  int64_t point[TC_MAX_RANK] = {0};
  const TcData *total = is_inclusive ? factor_at(exec, step, 0, point) : tc_data_retain(tc_in(exec, step, 1));
  TcWalk dense = tc_row_major(space->kept_rank, space->kept_sizes);
  bool ok = total != NULL;
  for (int64_t i = 0; ok && i < space->sizes[axis]; i++) {
    point[axis] = is_inclusive ? i : i - 1;
    ok = i == 0 || fold_point(exec, step, false, point, &total);
    point[axis] = i;
    TcWalk walk = walk_at_point(space, &plan->walks[0], point);
    if (ok) tc_copy_box(result, &walk, total, &dense, space->kept_rank, space->kept_sizes);
  }
  return tc_out_given(exec, step, 1, total) && ok;
}

static const void *prepare_fma(const TcOp *op, TcArena *arena) {
  return tc_borrow(op, arena, tc_lane_op(TC_OP_MATH_FMA));
}

static bool run_mask(TcExec *exec, const TcStep *step) {
  const TcData *mask = tc_in(exec, step, 0);
  if (!tc_require_defined(exec, mask, NULL, "mask")) return false;
  tc_set_enclosing_mask(exec, mask);
  if (!tc_run_chosen_region(exec, step, 0)) return false;
  const TcData *passthru = tc_in_named(exec, step, "passthru");
  if (!passthru) return true;
  TcData *result = tc_data_clone(exec, tc_with_lanes(exec->slots[step->results[0]]));
  for (int64_t lane = 0; result && lane < result->count; lane++) {
    if (!mask->lanes[lane].integer) tc_copy_lane(result, lane, passthru, lane);
  }
  return tc_out_given(exec, step, 0, result);
}

static const TcOpMeaning ops[] = {
    {TC_OP_VECTOR_FMA, .run = tc_run_borrowed, .prepare = prepare_fma},
    {TC_OP_VECTOR_REDUCTION, .run = run_reduction, .prepare = prepare_reduction},
    {TC_OP_VECTOR_MULTI_REDUCTION, .run = run_reduction, .prepare = prepare_reduction},
    {TC_OP_VECTOR_SCAN, .run = run_scan, .prepare = prepare_reduction},
    {TC_OP_VECTOR_CONTRACT, .run = run_contract, .prepare = prepare_contract},
    {TC_OP_VECTOR_OUTERPRODUCT, .run = run_outer_product, .prepare = prepare_outer_product},
    {TC_OP_VECTOR_MASK, .run = run_mask},
    {TC_OP_VECTOR_YIELD, .run = NULL},
};

const TcOpTable tc_ops_vector_math = {ops, TC_COUNT(ops)};
