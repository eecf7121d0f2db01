#include "interpreter/kernels/combiner.h"

#include <math.h>

#include "interpreter/machine.h"
#include "interpreter/values/lanewise_step.h"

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

bool tc_is_plain_combiner(const TcExec *exec, const TcCode *region) {
  if (region->step_count != 2 || region->block->arguments.count != 2 || exec->options->wide || exec->machine->is_traced)
    return false;
  const TcStep *step = &region->steps[0];
  const TcStep *terminator = &region->steps[1];
  if (!tc_step_is_plain_arithmetic(step) || step->op->operands.count != 2 || terminator->op->operands.count != 1 ||
      terminator->operands[0] != step->results[0])
    return false;
  int first = step->operands[0] != region->arguments[0];
  return step->operands[0] == region->arguments[first] && step->operands[1] == region->arguments[1 - first];
}

bool tc_combine_plainly(TcExec *exec, const TcCode *region, const TcLane *first, const TcLane *second, TcLane *out,
                        int64_t count) {
  const TcStep *step = region->steps;
  bool is_swapped = step->operands[0] != region->arguments[0];
  _Alignas(64) TcLane combined[TC_LANE_CHUNK];
  for (int64_t done = 0; done < count; done += TC_LANE_CHUNK) {
    int64_t length = count - done < TC_LANE_CHUNK ? count - done : TC_LANE_CHUNK;
    const TcLane *in[] = {(is_swapped ? second : first) + done, (is_swapped ? first : second) + done};
    tc_compute_all_lanes(exec, step->meaning->lanewise, step->plan, in, combined, length);
    memcpy(out + done, combined, (size_t)length * sizeof *combined);
  }
  exec->steps_left -= count / TC_LANES_PER_STEP;
  return tc_count_step(exec);
}
