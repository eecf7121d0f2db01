#include "interpreter/values/regular.h"

#include "interpreter/memory/memory.h"
#include "interpreter/values/lanewise_step.h"

TC_VECTORISED static void count_from(TcLane *lanes, uint64_t first, uint64_t stride, int64_t count) {
  for (int64_t i = 0; i < count; i++) lanes[i].bits = first + (uint64_t)i * stride;
}

void tc_write_regular_lanes(const TcData *data) {
  TcData *own = (TcData *)data;
  own->lanes = own->storage;
  int last = data->rank - 1;
  int64_t index[TC_MAX_REGULAR_RANK] = {0};
  TcLane *row = own->lanes;
  do {
    count_from(row, (uint64_t)tc_regular_at(&data->regular, last, index), (uint64_t)data->regular.strides[last],
               data->shape[last]);
    row += data->shape[last];
  } while (tc_next_index(last, data->shape, index));
}

bool tc_out_regular(TcExec *exec, const TcStep *step, const TcRegular *regular, int rank, const int64_t *shape) {
  TcData *out = tc_out_shaped(exec, step, 0, rank, shape);
  if (!out) return false;
  out->regular = *regular;
  out->is_regular = true;
  out->lanes = NULL;
  return true;
}

bool tc_bound_regular(TcRegular *regular, int rank, const int64_t *shape) {
  if (rank < 1 || rank > TC_MAX_REGULAR_RANK) return false;
  regular->lowest = regular->highest = regular->first;
  for (int axis = 0; axis < rank; axis++) {
    if (shape[axis] < 1) return false;
    if (shape[axis] == 1) regular->strides[axis] = 0;
    int64_t reach;
    if (__builtin_mul_overflow(regular->strides[axis], shape[axis] - 1, &reach)) return false;
    int64_t *bound = reach < 0 ? &regular->lowest : &regular->highest;
    if (__builtin_add_overflow(*bound, reach, bound)) return false;
  }
  return true;
}

TC_VECTORISED static bool steps_evenly(const TcLane *lanes, uint64_t stride, int64_t count) {
  uint64_t mismatch = 0;
  for (int64_t i = 1; i < count; i++) mismatch |= lanes[i].bits - lanes[i - 1].bits - stride;
  return mismatch == 0;
}

bool tc_find_regular(const TcData *data, TcRegular *regular) {
  if (data->is_regular) {
    *regular = data->regular;
    return true;
  }
  if (data->poison || data->shadows || data->imaginary || data->view || data->packed || data->count < 1) return false;
  int64_t first = data->lanes[0].integer;
  *regular = (TcRegular){.first = first, .lowest = first, .highest = first};
  if (data->count == 1) return true;

  // Only a line is searched: a row or a column, before it is broadcast.
  for (int axis = 0; axis < data->rank && axis < TC_MAX_REGULAR_RANK; axis++) {
    if (data->shape[axis] != data->count) continue;
    uint64_t stride = data->lanes[1].bits - data->lanes[0].bits;
    regular->strides[axis] = (int64_t)stride;
    return steps_evenly(data->lanes, stride, data->count) && tc_bound_regular(regular, data->rank, data->shape);
  }
  return false;
}

// Adds `term` times `factor`. False if anything overflows.
static bool add_scaled(TcRegular *sum, const TcRegular *term, int64_t factor) {
  int64_t scaled;
  bool overflows = __builtin_mul_overflow(term->first, factor, &scaled);
  overflows |= __builtin_add_overflow(sum->first, scaled, &sum->first);
  for (int axis = 0; axis < TC_MAX_REGULAR_RANK; axis++) {
    overflows |= __builtin_mul_overflow(term->strides[axis], factor, &scaled);
    overflows |= __builtin_add_overflow(sum->strides[axis], scaled, &sum->strides[axis]);
  }
  return !overflows;
}

// The first lane and the strides of the result in unbounded integers.
static bool combine(const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcRegular *result) {
  const TcRegular *a = &in[0]->regular;
  const TcRegular *b = &in[op->arity - 1]->regular;
  *result = op->shortcut == TC_MULTIPLIES ? (TcRegular){0} : *a;
  switch (op->shortcut) {
  case TC_KEEPS_VALUE: return true;
  case TC_ADDS: return add_scaled(result, b, 1);
  case TC_SUBTRACTS: return add_scaled(result, b, -1);
  case TC_MOVES_ADDRESS: return add_scaled(result, b, INT64_C(1) << types->predicate);
  case TC_MULTIPLIES:
    if (tc_is_uniform(a)) return add_scaled(result, b, a->first);
    return tc_is_uniform(b) && add_scaled(result, a, b->first);
  default: return false;
  }
}

static bool fits(int width, int64_t value) {
  return tc_int_canonical(width, (uint64_t)value) == value;
}

static bool stays_near_one_buffer(const TcRegular *before, const TcRegular *after) {
  uint64_t number = tc_address_buffer_number((uint64_t)before->lowest);
  return tc_address_buffer_number((uint64_t)before->highest) == number &&
         tc_address_buffer_number((uint64_t)after->lowest) == number &&
         tc_address_buffer_number((uint64_t)after->highest) == number;
}

// Numbers of one sign are ordered alike as signed and as unsigned ones.
static bool are_apart(const TcRegular *a, const TcRegular *b) {
  return a->lowest >= 0 && b->lowest >= 0 && (a->highest < b->lowest || b->highest < a->lowest);
}

static bool is_result_uniform(const TcLaneOp *op, const TcData *const *in) {
  if (op->shortcut == TC_COMPARES && are_apart(&in[0]->regular, &in[1]->regular)) return true;
  for (int i = 0; i < op->arity; i++) {
    if (!tc_is_uniform(&in[i]->regular)) return false;
  }
  return true;
}

static bool apply_to_first_lanes(const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in,
                                 TcRegular *result) {
  TcLane firsts[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < op->arity; i++) firsts[i].integer = in[i]->regular.first;
  TcLane lane;
  if (tc_evaluate_lane(op, types, firsts, &lane) != TC_FAULT_NONE) return false;
  *result = (TcRegular){.first = lane.integer, .lowest = lane.integer, .highest = lane.integer};
  return true;
}

bool tc_apply_regularly(const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcRegular *result) {
  if (op->rule != TC_RULE_INTEGER) return false;
  for (int i = 0; i < op->arity; i++) {
    if (!in[i]->is_regular || !tc_have_one_shape(in[0], in[i])) return false;
  }
  if (is_result_uniform(op, in)) return apply_to_first_lanes(op, types, in, result);

  // Where the exact result fits, only a promise about unsigned numbers can be broken. As a signed number, true is -1.
  if ((types->flags & ~(unsigned)TC_NO_SIGNED_WRAP) || types->operand.width == 1 || types->result.width == 1)
    return false;
  if (!combine(op, types, in, result) || !tc_bound_regular(result, in[0]->rank, in[0]->shape)) return false;
  if (op->shortcut == TC_MOVES_ADDRESS) return stays_near_one_buffer(&in[0]->regular, result);
  return fits(types->result.width, result->lowest) && fits(types->result.width, result->highest);
}
