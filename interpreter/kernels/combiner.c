#include "interpreter/kernels/combiner.h"

#include <math.h>

static double neutral_float(TcOpId id, const TcFloatFormat *format) {
  double highest = format->specials == TC_SPECIALS_IEEE ? INFINITY : format->largest;
  bool has_nan = format->specials != TC_SPECIALS_NONE;
  if (id == TC_OP_ARITH_MULF) return 1;
  if (id == TC_OP_ARITH_MAXIMUMF) return -highest;
  if (id == TC_OP_ARITH_MINIMUMF) return highest;
  if (id == TC_OP_ARITH_MAXNUMF) return has_nan ? NAN : -highest;
  if (id == TC_OP_ARITH_MINNUMF) return has_nan ? NAN : highest;
  return 0;
}

static uint64_t neutral_bits(TcOpId id, int width) {
  uint64_t sign = UINT64_C(1) << (width - 1);
  if (id == TC_OP_ARITH_MULI) return 1;
  if (id == TC_OP_ARITH_MAXSI) return sign;
  if (id == TC_OP_ARITH_MINSI) return sign - 1;
  return id == TC_OP_ARITH_MINUI || id == TC_OP_ARITH_ANDI ? UINT64_MAX : 0;
}

TcCombiner tc_combiner(TcOpId id, const TcType *type) {
  TcScalarType element = tc_lane_type(type);
  TcCombiner combiner = {tc_lane_op(id), {.operand = element, .result = element}, {0}};
  if (element.format) {
    combiner.neutral.real = neutral_float(id, element.format);
  } else {
    combiner.neutral.integer = tc_int_canonical(element.width, neutral_bits(id, element.width));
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
