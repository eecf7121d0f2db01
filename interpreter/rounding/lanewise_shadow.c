// The shadows of element-wise results. Sums and products have formulas. Any other function is evaluated across the
// range of its operands, to see how far it moves.
#include <math.h>

#include "interpreter/rounding/perturb.h"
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
  bool is_shared;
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
    slacks[i] = shadow.slack + (lane->is_shared ? 0 : extra);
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
  if (shadow.error == 0 && shadow.slack == 0 && lane->op->arity == 1 && types->operand.format != format) {
    // A zero is exact in every format, and its sign is as free as it was.
    if (shadow.wide == 0 && lane->result.real == 0 && (lane->shadows[0].flags & TC_SHADOW_ANY_ZERO)) return shadow;
    // But a pass may have computed in a wider format what the other version rounds at once.
    bool is_computed = lane->shadows[0].gain > 0 || (lane->shadows[0].flags & TC_SHADOW_ANY_ZERO);
    return is_computed ? tc_shadow_bounded(lane->result.real, 0, fabs(lane->result.real - shadow.wide)) : (TcShadow){0};
  }
  shadow = tc_shadow_round(format, shadow);
  return types->rounding == TC_ROUND_NEAREST_EVEN ? shadow : tc_shadow_round(format, shadow);
}

// Of exact operands there is just one right result, so a pass may not change the mode.
static TcShadow shadow_with_mode(const Lane *lane) {
  TcShadow shadow = sample(lane, 0);
  if (shadow.error == 0 && shadow.slack == 0) return (TcShadow){0};
  return tc_shadow_round(lane->types->result.format, tc_shadow_round(lane->types->result.format, shadow));
}

static TcBudget budget_of(const Lane *lane) {
  TcBudget budget = lane->op->rule == TC_RULE_QUOTIENT ? TC_QUOTIENT_BUDGET : lane->op->budget;
  budget.is_shared = lane->is_shared;
  return budget;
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
  case TC_RULE_QUOTIENT: return tc_shadow_divide(format, a, b, budget_of(lane));
  case TC_RULE_FMA: return tc_shadow_add(format, tc_shadow_multiply(format, a, b), lane->shadows[2]);
  case TC_RULE_EXACT:
  case TC_RULE_STEP: return sample(lane, 0);
  case TC_RULE_ROUNDED:
  case TC_RULE_FROM_INTEGER: return round_result(lane, sample(lane, 0));
  case TC_RULE_APPROXIMATE:
    return tc_shadow_approximate(format, sample(lane, 2 * tc_unit_roundoff(format)), budget_of(lane));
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

// What the wide value of another version with the same formula could differ by: the budget of an op that only this
// version has, and a little more than the rounding of f64.
static double wide_noise_of(TcExec *exec, const Lane *lane, double wide) {
  TcPerturbation perturbation = exec->options->perturbation;
  TcErrorRule rule = lane->op->rule;
  bool is_approximate = rule == TC_RULE_APPROXIMATE || rule == TC_RULE_QUOTIENT;
  if (!isfinite(wide) || !(is_approximate || tc_rule_is_arithmetic(rule))) return 0;
  double noise = 0x1p-48 * fabs(wide) * tc_noise_at(perturbation, tc_draw_keys(exec, 1));
  if (!is_approximate || lane->is_shared) return noise;
  TcBudget budget = budget_of(lane);
  double loss = 2 * tc_unit_roundoff(lane->types->result.format) * (budget.ulps * fabs(wide) + budget.absolute);
  return loss * tc_bias_at(perturbation, (uint64_t)exec->step->op->id);
}

static uint32_t added_flags(const Lane *lane) {
  uint32_t flags = lane->types->flags & TC_REWRITABLE ? TC_SHADOW_REWRITABLE : 0;
  for (int i = 0; i < lane->op->arity; i++) flags |= lane->shadows[i].flags & TC_SHADOW_INHERITED;
  return lane->types->result.format && has_free_zero(lane) ? flags | TC_SHADOW_ANY_ZERO : flags;
}

static bool is_constant(const TcValue *value) {
  return value->op && tc_op_has_trait(value->op, TC_CONSTANT);
}

// One correctly rounded op on constants has no other order, and nothing to fuse with.
static bool has_one_value(const TcValue *value) {
  static const TcOpId exact_ops[] = {TC_OP_ARITH_ADDF, TC_OP_ARITH_SUBF, TC_OP_ARITH_MULF, TC_OP_ARITH_TRUNCF,
                                     TC_OP_ARITH_EXTF};
  const TcOp *op = value->op;
  for (int i = 0; op && i < TC_COUNT(exact_ops); i++) {
    if (tc_op_is(op, exact_ops[i]))
      return is_constant(op->operands.items[0]) && is_constant(op->operands.items[op->operands.count - 1]);
  }
  return is_constant(value);
}

static bool compares_constants(const TcOp *op) {
  return tc_op_is(op, TC_OP_ARITH_CMPF) && has_one_value(op->operands.items[0]) && has_one_value(op->operands.items[1]);
}

void tc_shadow_lanes(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out) {
  Lane lane = {.op = op, .types = types, .wide_types = *types, .repeats_operand = op->arity == 2 && in[0] == in[1]};
  lane.is_shared = tc_step_is_shared(exec);
  if (types->result.format) lane.wide_types.result = (TcScalarType){64, .format = &tc_f64};
  bool has_shadows = out->shadows != NULL;
  for (int i = 0; i < op->arity; i++) {
    lane.is_integer[i] = !types->operand.format || (op->integer_operands >> i & 1);
    has_shadows |= in[i]->shadows != NULL;
  }
  if (!types->result.format && (!has_shadows || compares_constants(exec->step->op))) return;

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
    if (shadow.flags) shadow.flags |= added_flags(&lane);
    if (shadow.flags && types->result.format && tc_perturbs_wide_values(exec))
      shadow.wide += wide_noise_of(exec, &lane, shadow.wide);
    tc_data_set_shadow(out, index, shadow);
  }
}
