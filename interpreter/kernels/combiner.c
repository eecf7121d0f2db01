#include "interpreter/kernels/combiner.h"

#include <math.h>

static double neutral_float(TcSpan name, const TcFloatFormat *format) {
  double highest = format->specials == TC_SPECIALS_IEEE ? INFINITY : format->largest;
  bool has_nan = format->specials != TC_SPECIALS_NONE;
  if (tc_span_is(name, "arith.mulf")) return 1;
  if (tc_span_is(name, "arith.maximumf")) return -highest;
  if (tc_span_is(name, "arith.minimumf")) return highest;
  if (tc_span_is(name, "arith.maxnumf")) return has_nan ? NAN : -highest;
  if (tc_span_is(name, "arith.minnumf")) return has_nan ? NAN : highest;
  return 0;
}

static uint64_t neutral_bits(TcSpan name, int width) {
  uint64_t sign = UINT64_C(1) << (width - 1);
  if (tc_span_is(name, "arith.muli")) return 1;
  if (tc_span_is(name, "arith.maxsi")) return sign;
  if (tc_span_is(name, "arith.minsi")) return sign - 1;
  return tc_span_is(name, "arith.minui") || tc_span_is(name, "arith.andi") ? UINT64_MAX : 0;
}

TcCombiner tc_combiner(const char *name, const TcType *type) {
  TcScalarType element = tc_lane_type(type);
  TcCombiner combiner = {tc_lane_op_named(name), {.operand = element, .result = element}, {0}};
  if (element.format) {
    combiner.neutral.real = neutral_float(tc_span(name), element.format);
  } else {
    combiner.neutral.integer = tc_int_canonical(element.width, neutral_bits(tc_span(name), element.width));
  }
  return combiner;
}

TcData *tc_neutral_data(TcExec *exec, const TcCombiner *combiner, int rank, const int64_t *shape) {
  TcData *data = tc_data_create(exec, rank, shape);
  for (int64_t lane = 0; data && lane < data->count; lane++) data->lanes[lane] = combiner->neutral;
  return data;
}

bool tc_accumulate(TcExec *exec, const TcCombiner *combiner, const TcData **total, const TcData *term,
                   const TcData *mask) {
  const TcData *before = *total;
  TcData *after = tc_data_create(exec, before->rank, before->shape);
  bool ok = after && tc_apply(exec, combiner->op, &combiner->types, (const TcData *[]){before, term}, after);
  for (int64_t lane = 0; ok && mask && lane < after->count; lane++) {
    if (!mask->lanes[lane].integer) tc_copy_lane(after, lane, before, lane);
  }
  tc_data_release(before);
  *total = after;
  return ok;
}
