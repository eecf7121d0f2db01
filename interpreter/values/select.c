// Choosing between lanes. Poison in the lane that is not chosen is harmless.
#include <math.h>

#include "interpreter/values/complex.h"
#include "interpreter/values/lanewise_step.h"

static TcShadow shadow_of(const TcData *data, int64_t lane, TcScalarType type) {
  lane = tc_serving_lane(data, lane);
  if (type.format || (data->shadows && data->shadows[lane].flags)) return tc_lane_shadow(data, lane);
  return tc_shadow_exact((double)data->lanes[lane].integer);
}

// If rounding could have flipped the condition, the bound has to reach the other choice.
static TcShadow either(TcShadow condition, TcShadow chosen, TcShadow other) {
  TcShadow taken = condition.wide != 0 ? chosen : other;
  TcShadow left = condition.wide != 0 ? other : chosen;
  bool are_alike = taken.wide == left.wide || (isnan(taken.wide) && isnan(left.wide));
  double distance = are_alike ? 0 : fabs(taken.wide - left.wide);
  if (isnan(distance) || ((taken.flags | left.flags) & TC_SHADOW_FLOAT_BITS)) distance = INFINITY;
  double slack = condition.slack > 0 ? fmax(taken.slack, distance + left.slack) : taken.slack;
  TcShadow result = tc_shadow_bounded(taken.wide, fmax(taken.error, distance + left.error), slack);
  result.flags |= TC_SHADOW_ANY_ZERO | ((condition.flags | taken.flags) & TC_SHADOW_INHERITED);
  return result;
}

static void select_shadows(const TcData *condition, const TcData *chosen, const TcData *other, TcScalarType type,
                           TcData *out) {
  for (int64_t lane = 0; lane < out->count; lane++) {
    int64_t own = tc_serving_lane(condition, lane);
    const TcData *taken = condition->lanes[own].integer ? chosen : other;
    TcShadow shadow = taken->shadows ? taken->shadows[tc_serving_lane(taken, lane)] : (TcShadow){0};
    if (condition->shadows && condition->shadows[own].error > 0) {
      shadow = either(condition->shadows[own], shadow_of(chosen, lane, type), shadow_of(other, lane, type));
    }
    tc_data_set_shadow(out, lane, shadow);
  }
}

static void select_poison(const TcData *condition, const TcData *chosen, const TcData *other, TcData *out) {
  for (int64_t lane = 0; lane < out->count; lane++) {
    int64_t own = tc_serving_lane(condition, lane);
    const TcData *taken = condition->lanes[own].integer ? chosen : other;
    TcPoison poison =
        tc_worse_poison(tc_lane_poison(condition, own), tc_lane_poison(taken, tc_serving_lane(taken, lane)));
    if (poison) tc_data_set_poison(out, lane, poison);
  }
}

TC_VECTORISED static void select_lanes(const TcData *condition, const TcData *chosen, const TcData *other,
                                       TcData *out) {
  const TcLane *conditions = condition->lanes;
  const TcLane *if_true = chosen->lanes;
  const TcLane *if_false = other->lanes;
  TcLane *lanes = out->lanes;
  int64_t count = out->count;
  if (condition->count == count && chosen->count == count && other->count == count) {
    for (int64_t i = 0; i < count; i++) lanes[i] = tc_choose_lane(conditions[i], if_true[i], if_false[i]);
    return;
  }
  for (int64_t i = 0; i < count; i++) {
    lanes[i] = conditions[tc_serving_lane(condition, i)].integer ? if_true[tc_serving_lane(chosen, i)]
                                                                 : if_false[tc_serving_lane(other, i)];
  }
}

static bool select_imaginary(TcExec *exec, const TcData *condition, const TcData *chosen, const TcData *other,
                             TcScalarType type, TcData *out) {
  type.is_complex = false;
  TcData *parts[] = {tc_imaginary_part(exec, chosen), tc_imaginary_part(exec, other),
                     tc_data_create(exec, out->rank, out->shape)};
  bool ok = parts[0] && parts[1] && parts[2] && tc_select(exec, condition, parts[0], parts[1], type, parts[2]);
  if (ok) tc_set_imaginary_part(out, parts[2]);
  for (int i = 0; i < TC_COUNT(parts); i++) tc_data_release(parts[i]);
  return ok;
}

bool tc_select(TcExec *exec, const TcData *condition, const TcData *chosen, const TcData *other, TcScalarType type,
               TcData *out) {
  const TcData *in[] = {condition, chosen, other};
  for (int i = 0; i < TC_COUNT(in); i++) {
    if (in[i]->count != out->count && in[i]->count != 1)
      return tc_undefined(exec, TC_FINDING_SHAPE, -1, "has operands of different sizes");
  }
  select_lanes(condition, chosen, other, out);
  tc_data_drop_poison(out);
  if (condition->poison || chosen->poison || other->poison) select_poison(condition, chosen, other, out);
  if (exec->options->wide) select_shadows(condition, chosen, other, type, out);
  return !type.is_complex || select_imaginary(exec, condition, chosen, other, type, out);
}
