// The shadows of element-wise results. Sums and products have formulas. Any other function is evaluated across the
// range of its operands, to see how far it moves.
#include <math.h>

#include "interpreter/values/lanewise_step.h"

enum { MAX_SAMPLES = 6 };

typedef struct Lane {
  const TcLaneOp *op;
  const TcLaneTypes *types;
  TcLaneTypes wide_types;
  TcLane values[TC_MAX_LANE_OPERANDS];
  TcShadow shadows[TC_MAX_LANE_OPERANDS];
  bool is_integer[TC_MAX_LANE_OPERANDS];
  bool is_known[TC_MAX_LANE_OPERANDS];
  bool repeats_operand;
  TcLane result;
} Lane;

static double evaluate(const Lane *lane, const double *point) {
  TcLane in[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < lane->op->arity; i++) {
    in[i].real = point[lane->repeats_operand ? 0 : i];
    if (!lane->is_integer[i]) continue;
    in[i] = lane->values[i];
    if (lane->is_known[i] && fabs(point[i]) < 0x1p53)
      in[i].integer = tc_int_canonical(lane->types->operand.width, (uint64_t)(int64_t)point[i]);
  }
  TcLane out = {0};
  tc_evaluate_lane(lane->op, &lane->wide_types, in, &out);
  return lane->types->result.format ? out.real : (double)out.integer;
}

static double evaluate_wide(const Lane *lane) {
  double point[TC_MAX_LANE_OPERANDS] = {0};
  for (int i = 0; i < lane->op->arity; i++) point[i] = lane->shadows[i].wide;
  return evaluate(lane, point);
}

// The ends and the middle of an operand's range, and the points within it where a function may turn or jump.
static int choose_samples(const Lane *lane, int operand, double radius, double *samples) {
  double centre = lane->shadows[operand].wide;
  int count = 0;
  samples[count++] = centre;
  if (radius == 0) return count;
  samples[count++] = centre - radius;
  samples[count++] = centre + radius;
  if (fabs(centre) < radius) samples[count++] = 0;
  if (lane->op->arity == 1 && !lane->is_integer[operand] && radius > 0x1p-6) {
    samples[count++] = centre - radius / 2;
    samples[count++] = centre + radius / 2;
  } else if (lane->op->arity == 2 && fabs(lane->shadows[1 - operand].wide - centre) <= radius) {
    samples[count++] = lane->shadows[1 - operand].wide;
  }
  return count;
}

static double distance(double a, double b) {
  if (a == b || (isnan(a) && isnan(b))) return 0;
  return isnan(a - b) ? INFINITY : fabs(a - b);
}

// How far the result can be from `centre` when each operand moves by up to its radius.
static double spread(const Lane *lane, double centre, const double *radii) {
  int arity = lane->op->arity;
  double samples[TC_MAX_LANE_OPERANDS][MAX_SAMPLES];
  int64_t counts[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < arity; i++) {
    // Three samples cover an integer's range only if it moves by one.
    if (isinf(radii[i]) || (lane->op->rule == TC_RULE_INTEGER && radii[i] > 1)) return INFINITY;
    counts[i] = choose_samples(lane, i, radii[i], samples[i]);
  }
  double furthest = 0;
  int64_t index[TC_MAX_LANE_OPERANDS] = {0};
  while (tc_next_index(arity, counts, index)) {
    double point[TC_MAX_LANE_OPERANDS] = {0};
    for (int i = 0; i < arity; i++) point[i] = samples[i][index[i]];
    double value = evaluate(lane, point);
    // A range may reach past the edge of a function's domain, as a variance's does past zero, where no run would.
    if (!isnan(value)) furthest = fmax(furthest, distance(value, centre));
  }
  // Two ranges that overlap may meet, though no pair of their samples does.
  if (arity == 2 && radii[0] + radii[1] > 0 && fabs(samples[0][0] - samples[1][0]) <= radii[0] + radii[1] &&
      lane->op->rule == TC_RULE_TO_INTEGER) {
    furthest =
        fmax(furthest, distance(evaluate(lane, (double[TC_MAX_LANE_OPERANDS]){samples[0][0], samples[0][0]}), centre));
  }
  return furthest;
}

// `operand_roundoff` lets an implementation round its operands once more, as exp does when it multiplies by log2(e).
static TcShadow sample(const Lane *lane, double operand_roundoff) {
  double errors[TC_MAX_LANE_OPERANDS] = {0};
  double slacks[TC_MAX_LANE_OPERANDS] = {0};
  uint32_t flags = 0;
  for (int i = 0; i < lane->op->arity; i++) {
    TcShadow shadow = lane->shadows[i];
    if (shadow.flags & TC_SHADOW_FLOAT_BITS)
      return tc_shadow_unbounded(lane->types->result.format ? lane->result.real : (double)lane->result.integer);
    bool may_round = !lane->is_integer[i] && isfinite(shadow.wide) && i == lane->op->arity - 1;
    double extra = may_round ? operand_roundoff * fabs(shadow.wide) : 0;
    errors[i] = shadow.error + extra;
    slacks[i] = shadow.slack + extra;
    if (fabs(shadow.wide) <= shadow.error) flags |= shadow.flags & TC_SHADOW_ANY_ZERO;
  }
  double wide = evaluate_wide(lane);
  TcShadow result = tc_shadow_bounded(wide, spread(lane, wide, errors), spread(lane, wide, slacks));
  result.flags |= flags;
  return result;
}

static TcShadow shadow_bitcast(const Lane *lane) {
  TcShadow shadow = lane->shadows[0];
  const TcFloatFormat *from = lane->types->operand.format;
  const TcFloatFormat *to = lane->types->result.format;
  if (from == to) return lane->is_known[0] ? shadow : (TcShadow){0};
  // Hardware chooses the bits of a NaN that it computes.
  bool is_computed_nan = from && !to && lane->is_known[0] && isnan(shadow.wide);
  if (shadow.error == 0 && !is_computed_nan) return (TcShadow){0};
  if (from && !to) {
    shadow.flags |= TC_SHADOW_FLOAT_BITS;
    return shadow;
  }
  if (!(shadow.flags & TC_SHADOW_FLOAT_BITS)) return tc_shadow_unbounded(lane->result.real);
  shadow.flags &= ~(uint32_t)TC_SHADOW_FLOAT_BITS;
  return shadow;
}

static TcShadow shadow_integer(const Lane *lane) {
  bool is_known = false;
  for (int i = 0; i < lane->op->arity; i++) is_known |= lane->shadows[i].error > 0 || lane->shadows[i].slack > 0;
  if (!is_known) return (TcShadow){0};
  TcShadow shadow = sample(lane, 0);
  if (lane->types->result.width == 1)
    shadow = tc_shadow_bounded(shadow.wide, fmin(shadow.error, 1), fmin(shadow.slack, 1));
  return shadow.error > 0 ? shadow : (TcShadow){0};
}

static TcShadow round_result(const Lane *lane, TcShadow shadow) {
  const TcLaneTypes *types = lane->types;
  const TcFloatFormat *format = types->result.format;
  if ((types->flags & TC_SATURATE) &&
      fabs(shadow.wide) + shadow.error > format->largest * (1 - 2 * tc_unit_roundoff(format))) {
    double clamped = fmax(-format->largest, fmin(format->largest, shadow.wide));
    return tc_shadow_bounded(clamped, shadow.error + 2 * tc_unit_roundoff(format) * format->largest, shadow.slack);
  }
  // An exact value has just one right rounding, so a pass may neither drop it nor change its mode.
  if (shadow.error == 0 && shadow.slack == 0 && lane->op->arity == 1 && types->operand.format != format)
    return (TcShadow){0};
  shadow = tc_shadow_round(format, shadow);
  return types->rounding == TC_ROUND_NEAREST_EVEN ? shadow : tc_shadow_round(format, shadow);
}

// Of exact operands there is just one right result, so a pass may not change the mode.
static TcShadow shadow_with_mode(const Lane *lane) {
  TcShadow shadow = sample(lane, 0);
  if (shadow.error == 0 && shadow.slack == 0) return (TcShadow){0};
  return tc_shadow_round(lane->types->result.format, tc_shadow_round(lane->types->result.format, shadow));
}

static TcShadow shadow_of(const Lane *lane) {
  if (lane->types->rounding != TC_ROUND_NEAREST_EVEN && tc_rule_is_arithmetic(lane->op->rule))
    return shadow_with_mode(lane);
  const TcFloatFormat *format = lane->types->result.format;
  TcShadow a = lane->shadows[0];
  TcShadow b = lane->shadows[1];
  switch (lane->op->rule) {
  case TC_RULE_SUM: return tc_shadow_add(format, a, b);
  case TC_RULE_DIFFERENCE: b.wide = -b.wide; return tc_shadow_add(format, a, b);
  case TC_RULE_PRODUCT: return tc_shadow_multiply(format, a, b);
  case TC_RULE_QUOTIENT: return tc_shadow_divide(format, a, b);
  case TC_RULE_FMA: return tc_shadow_add(format, tc_shadow_multiply(format, a, b), lane->shadows[2]);
  case TC_RULE_EXACT:
  case TC_RULE_STEP: return sample(lane, 0);
  case TC_RULE_ROUNDED:
  case TC_RULE_FROM_INTEGER: return round_result(lane, sample(lane, 0));
  case TC_RULE_APPROXIMATE:
    return tc_shadow_approximate(format, sample(lane, 2 * tc_unit_roundoff(format)), lane->op->budget);
  case TC_RULE_BITCAST: return shadow_bitcast(lane);
  case TC_RULE_INTEGER:
  case TC_RULE_TO_INTEGER: return shadow_integer(lane);
  }
  return (TcShadow){0};
}

static bool has_free_zero(const Lane *lane) {
  if (lane->types->flags & TC_NO_SIGNED_ZEROS) return true;
  return lane->op->orders_zeros_freely && lane->values[0].real == 0 && lane->values[1].real == 0;
}

void tc_shadow_lanes(const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out) {
  Lane lane = {.op = op, .types = types, .wide_types = *types, .repeats_operand = op->arity == 2 && in[0] == in[1]};
  if (types->result.format) lane.wide_types.result = (TcScalarType){64, &tc_f64};
  bool has_shadows = out->shadows != NULL;
  for (int i = 0; i < op->arity; i++) {
    lane.is_integer[i] = !types->operand.format || (op->integer_operands >> i & 1);
    has_shadows |= in[i]->shadows != NULL;
  }
  if (!has_shadows && !types->result.format) return;

  for (int64_t index = 0; index < out->count; index++) {
    for (int i = 0; i < op->arity; i++) {
      int64_t own = tc_serving_lane(in[i], index);
      lane.values[i] = in[i]->lanes[own];
      lane.is_known[i] = in[i]->shadows && (in[i]->shadows[own].flags & TC_SHADOW_KNOWN);
      bool is_exact_integer = lane.is_integer[i] && !lane.is_known[i];
      lane.shadows[i] = is_exact_integer ? tc_shadow_exact((double)lane.values[i].integer) : tc_lane_shadow(in[i], own);
    }
    lane.result = out->lanes[index];
    TcShadow shadow = shadow_of(&lane);
    if (shadow.flags && types->result.format && has_free_zero(&lane)) shadow.flags |= TC_SHADOW_ANY_ZERO;
    tc_data_set_shadow(out, index, shadow);
  }
}
