// Finds the step from one lane to the next. Steps wrap as the lanes do, so only a widening needs care.
#include "compiler/analysis/int_range.h"
#include "compiler/analysis/lanes.h"
#include "compiler/build/fold.h"

enum { MAX_COUNTING_STEP = 1 << 20 };

typedef struct Query {
  TcLanes *lanes;
  TcValue *value;
  const TcOp *op;
  int dimension;
  TcBuilder builder;
} Query;

static const TcType *step_type(const Query *query) {
  const TcType *element = tc_element_type(query->value->type);
  return tc_type_is_int(element) ? element : tc_type_index(query->builder.context);
}

static TcStride constant_stride(const Query *query, int64_t step) {
  return (TcStride){.step = tc_build_int(&query->builder, step_type(query), step)};
}

static TcStride irregular(const Query *query) {
  return (TcStride){.blocker = query->op};
}

static TcValue *operand(const Query *query, int index) {
  return query->op->operands.items[index];
}

static TcStride operand_stride(const Query *query, int index) {
  return tc_lane_stride(query->lanes, operand(query, index), query->dimension);
}

static TcValue *compute(const Query *query, TcOpId id, TcValue *a, TcValue *b) {
  return tc_build_folded(&query->builder, id, NULL, TC_VALUES(a, b));
}

static TcStride with_step(TcStride stride, TcValue *step) {
  stride.step = step;
  return stride;
}

// What it takes for both to hold. The step is still to be set.
static TcStride both(const Query *query, TcStride a, TcStride b) {
  return (TcStride){.guard = tc_build_conjunction(&query->builder, a.guard, b.guard),
                    .may_wrap = a.may_wrap || b.may_wrap};
}

static TcStride combine(const Query *query, TcOpId id, TcStride a, TcStride b) {
  if (!a.step || !b.step) return a.step ? b : a;
  return with_step(both(query, a, b), compute(query, id, a.step, b.step));
}

static TcStride scale(const Query *query, TcOpId id, int scaled, int factor) {
  TcStride stride = operand_stride(query, scaled);
  if (!stride.step) return stride;
  TcValue *scalar = tc_lanes_uniform(query->lanes, operand(query, factor));
  return scalar ? with_step(stride, compute(query, id, stride.step, scalar)) : irregular(query);
}

static TcStride of_product(const Query *query) {
  int scaled = tc_lanes_repeat(query->lanes, operand(query, 0), query->dimension) ? 1 : 0;
  return scale(query, TC_OP_ARITH_MULI, scaled, 1 - scaled);
}

static TcStride of_resized(const Query *query, int index, bool is_signed) {
  TcStride stride = operand_stride(query, index);
  if (!stride.step) return stride;
  int width = stride.step->type->width;
  bool widens = width < step_type(query)->width && !tc_value_equals_int(stride.step, 0);
  if (widens && !tc_lanes_never_wrap(query->lanes, operand(query, index), is_signed)) {
    // A wrap of fewer bits could well stay within a buffer.
    if (width < 32) return irregular(query);
    stride.may_wrap = true;
  }
  return with_step(stride, tc_build_int_resize(&query->builder, stride.step, step_type(query), true));
}

// The bytes that a step of 1 moves by.
static int64_t unit_of(const TcValue *value) {
  const TcType *element = tc_element_type(value->type);
  return element->kind == TC_TYPE_POINTER ? tc_type_byte_size(element->element) : 1;
}

static TcStride of_pointer_cast(const Query *query) {
  TcStride stride = of_resized(query, 0, true);
  int64_t from = unit_of(operand(query, 0));
  int64_t to = unit_of(query->value);
  int64_t step = 0;
  if (!stride.step) return stride;
  if (from >= to) return combine(query, TC_OP_ARITH_MULI, stride, constant_stride(query, from / to));
  if (!tc_value_is_int_constant(stride.step, &step) || step % (to / from) != 0) return irregular(query);
  return with_step(stride, constant_stride(query, step / (to / from)).step);
}

static TcStride of_select(const Query *query) {
  TcValue *condition = tc_lanes_uniform(query->lanes, operand(query, 0));
  if (!condition) return irregular(query);
  TcStride a = operand_stride(query, 1);
  TcStride b = operand_stride(query, 2);
  if (!a.step || !b.step) return a.step ? b : a;
  TcValue *step = tc_build_folded(&query->builder, TC_OP_ARITH_SELECT, NULL, TC_VALUES(condition, a.step, b.step));
  return with_step(both(query, a, b), step);
}

// The distance from the first lane to the last, if the lanes count up by constants. Otherwise -1.
static int64_t counted_span(TcLanes *lanes, TcValue *value) {
  int64_t span = 0;
  for (int i = 0; i < value->type->rank; i++) {
    TcStride stride = tc_lane_stride(lanes, value, i);
    int64_t step = 0;
    if (!stride.step || stride.guard || stride.may_wrap || !tc_value_is_int_constant(stride.step, &step)) return -1;
    if (step < 0 || step > MAX_COUNTING_STEP) return -1;
    span += step * (value->type->shape[i] - 1);
  }
  return span;
}

// Where all lanes have one quotient, the quotient is uniform and the remainder steps as the dividend does. Wrapping an
// index by modulo seldom does anything, so that is worth a test at run time.
static TcStride of_division(const Query *query, TcOpId division, bool is_remainder) {
  TcValue *dividend = operand(query, 0);
  TcValue *divisor = tc_lanes_uniform(query->lanes, operand(query, 1));
  int64_t span = counted_span(query->lanes, dividend);
  int64_t modulus = 0;
  if (!divisor || span < 0 || span >> (step_type(query)->width - 1) != 0) return irregular(query);
  if (tc_value_is_int_constant(divisor, &modulus) && modulus <= span) return irregular(query);

  const TcBuilder *builder = &query->builder;
  TcValue *first = tc_lanes_first(query->lanes, dividend);
  TcValue *last = compute(query, TC_OP_ARITH_ADDI, first, constant_stride(query, span).step);
  TcValue *guard = tc_build_folded_compare(builder, TC_EQ, compute(query, division, first, divisor),
                                           compute(query, division, last, divisor));
  // Both ends are then from 0 up, so no lane between them has wrapped.
  TcValue *ends = compute(query, TC_OP_ARITH_ORI, first, last);
  guard = compute(query, TC_OP_ARITH_ANDI, guard,
                  tc_build_folded_compare(builder, TC_SGE, ends, constant_stride(query, 0).step));
  TcStride stride = is_remainder ? operand_stride(query, 0) : constant_stride(query, 0);
  if (tc_value_equals_int(guard, 0)) return irregular(query);
  stride.guard = tc_value_equals_int(guard, -1) ? NULL : guard;
  return stride;
}

// A reshape that splits one long dimension.
static TcStride of_reshape(const Query *query) {
  if (operand(query, 0)->type->rank != 1) return irregular(query);
  const TcType *type = query->value->type;
  int64_t inner = tc_shape_element_count(type->rank - query->dimension - 1, type->shape + query->dimension + 1);
  return combine(query, TC_OP_ARITH_MULI, tc_lane_stride(query->lanes, operand(query, 0), 0),
                 constant_stride(query, inner));
}

static bool operands_repeat(const Query *query) {
  for (int i = 0; i < query->op->operands.count; i++) {
    if (!tc_lanes_repeat(query->lanes, operand(query, i), query->dimension)) return false;
  }
  return true;
}

static TcStride of_elementwise(const Query *query) {
  const TcOp *op = query->op;
  if (operands_repeat(query)) return constant_stride(query, 0);
  if (tc_op_is(op, TC_OP_ARITH_ADDI) || tc_op_is(op, TC_OP_ARITH_SUBI)) {
    return combine(query, tc_op_id(op), operand_stride(query, 0), operand_stride(query, 1));
  }
  if (tc_op_is(op, TC_OP_TILE_ADDPTR))
    return combine(query, TC_OP_ARITH_ADDI, operand_stride(query, 0), of_resized(query, 1, true));
  if (tc_op_is(op, TC_OP_TILE_POINTER_CAST)) return of_pointer_cast(query);
  if (tc_op_is(op, TC_OP_ARITH_MULI)) return of_product(query);
  if (tc_op_is(op, TC_OP_ARITH_SHLI)) return scale(query, TC_OP_ARITH_SHLI, 0, 1);
  if (tc_op_is(op, TC_OP_ARITH_EXTSI) || tc_op_is(op, TC_OP_ARITH_TRUNCI) || tc_op_is(op, TC_OP_ARITH_INDEX_CAST)) {
    return of_resized(query, 0, true);
  }
  if (tc_op_is(op, TC_OP_ARITH_EXTUI) || tc_op_is(op, TC_OP_ARITH_INDEX_CASTUI)) return of_resized(query, 0, false);
  if (tc_op_is(op, TC_OP_ARITH_SELECT)) return of_select(query);
  if (tc_op_is(op, TC_OP_ARITH_REMSI) || tc_op_is(op, TC_OP_ARITH_DIVSI))
    return of_division(query, TC_OP_ARITH_DIVSI, tc_op_is(op, TC_OP_ARITH_REMSI));
  if (tc_op_is(op, TC_OP_ARITH_REMUI) || tc_op_is(op, TC_OP_ARITH_DIVUI))
    return of_division(query, TC_OP_ARITH_DIVUI, tc_op_is(op, TC_OP_ARITH_REMUI));
  return irregular(query);
}

static TcStride find_stride(const Query *query) {
  const TcOp *op = query->op;
  const TcType *type = query->value->type;
  if (!tc_type_is_shaped(type) || type->shape[query->dimension] == 1 || tc_uniform_constant(query->value)) {
    return constant_stride(query, 0);
  }
  if (!op || query->lanes->depth >= TC_MAX_LANE_DEPTH) return irregular(query);
  if (tc_op_is(op, TC_OP_TILE_IOTA)) return constant_stride(query, tc_op_int(op, "axis", 0) == query->dimension);
  if (tc_is_dimension_view(op)) {
    int dimension = tc_view_source_dimension(op, query->dimension);
    return dimension < 0 ? constant_stride(query, 0) : tc_lane_stride(query->lanes, operand(query, 0), dimension);
  }
  if (tc_op_is(op, TC_OP_TILE_RESHAPE)) return of_reshape(query);
  return tc_op_has_trait(op, TC_ELEMENTWISE) && tc_op_effects(op) == 0 ? of_elementwise(query) : irregular(query);
}

TcStride tc_lane_stride(TcLanes *lanes, TcValue *value, int dimension) {
  TcSpan key = tc_lanes_key(lanes, value, (unsigned)dimension);
  const TcStride *known = tc_map_get(&lanes->strides, key);
  if (known) return *known;
  lanes->depth++;
  TcStride stride = find_stride(&(Query){lanes, value, value->op, dimension, tc_lanes_builder(lanes, value)});
  lanes->depth--;
  tc_map_put(&lanes->strides, key, tc_arena_copy(lanes->arena, &stride, sizeof stride));
  return stride;
}

bool tc_lanes_repeat(TcLanes *lanes, TcValue *value, int dimension) {
  TcStride stride = tc_lane_stride(lanes, value, dimension);
  return stride.step && !stride.guard && !stride.may_wrap && tc_value_equals_int(stride.step, 0);
}

TcValue *tc_lanes_uniform(TcLanes *lanes, TcValue *value) {
  for (int i = 0; i < value->type->rank; i++) {
    if (!tc_lanes_repeat(lanes, value, i)) return NULL;
  }
  return tc_lanes_first(lanes, value);
}

bool tc_lanes_never_wrap(TcLanes *lanes, TcValue *value, bool is_signed) {
  int64_t span = counted_span(lanes, value);
  return span >= 0 && tc_adds_without_wrapping(tc_lanes_first(lanes, value), span, is_signed);
}
