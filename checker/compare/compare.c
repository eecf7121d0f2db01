#include "checker/compare/compare.h"

#include <math.h>

#include "checker/cases/values.h"

// The third test: by how much the later bound must have grown, and the later error too.
enum { BOUND_GROWTH = 64, INNER_GROWTH = 16, ERROR_GROWTH = 64, SLACK_MARGIN = 8 };

// One float element in both versions.
typedef struct Move {
  const TcFloatFormat *format;
  double earlier;
  double later;
  TcShadow before;
  TcShadow after; // Unbounded if the later version has no wide run.
  bool has_coarser_format;
} Move;

bool tc_outputs_are_comparable(const TcOutput *earlier, const TcOutput *later) {
  const TcArray *a = &earlier->array;
  const TcArray *b = &later->array;
  return a->element.width == b->element.width && a->element.format == b->element.format && a->rank == b->rank &&
         memcmp(a->shape, b->shape, sizeof a->shape[0] * (size_t)a->rank) == 0;
}

static bool is_poison(const TcOutput *output, int64_t element) {
  return output->poison && output->poison[element];
}

TcShadow tc_output_shadow(const TcOutput *wide, int64_t element, double value) {
  if (!wide) return tc_shadow_unbounded(value);
  bool is_known = wide->shadows && (wide->shadows[element].flags & TC_SHADOW_KNOWN);
  return is_known ? wide->shadows[element] : tc_shadow_exact(value);
}

static bool is_same_number(double a, double b) {
  return a == b || (isnan(a) && isnan(b));
}

static bool zero_may_flip(TcShadow shadow) {
  bool straddles_zero = shadow.wide != 0 && shadow.error >= fabs(shadow.wide);
  return (shadow.flags & TC_SHADOW_ANY_ZERO) || straddles_zero;
}

// The first test. A bound that reaches past the format's range admits what overflow gives.
static bool is_within_bound(const Move *move) {
  TcShadow bound = move->before;
  if (is_same_number(move->later, bound.wide)) return true;
  if (isfinite(move->later)) return fabs(move->later - bound.wide) <= bound.error;
  double above = tc_float_round(move->format, bound.wide + bound.error, TC_ROUND_NEAREST_EVEN);
  double below = tc_float_round(move->format, bound.wide - bound.error, TC_ROUND_NEAREST_EVEN);
  return is_same_number(move->later, above) || is_same_number(move->later, below);
}

typedef enum Agreement { FORMULAS_UNKNOWN, FORMULAS_AGREE, FORMULAS_DISAGREE } Agreement;

// The second test.
static Agreement compare_formulas(const Move *move) {
  double slack = move->before.slack + move->after.slack;
  if (!isfinite(slack)) return FORMULAS_UNKNOWN;
  if (is_same_number(move->before.wide, move->after.wide)) return FORMULAS_AGREE;
  // Whether an infinity or a NaN is right is the first test's to say: f64 overflows later than the program does.
  if (!isfinite(move->before.wide) || !isfinite(move->after.wide)) return FORMULAS_UNKNOWN;
  return fabs(move->before.wide - move->after.wide) <= slack ? FORMULAS_AGREE : FORMULAS_DISAGREE;
}

// A bound that holds for any order of a long sum is loose enough to hide a narrower accumulator. It may be so loose
// that narrower terms hardly add to it, so where a coarser format has come in, any growth is enough.
static bool hides_in_a_sum(const Move *move) {
  double later_error = fabs(move->later - move->before.wide);
  double growth = move->has_coarser_format ? 1 + 1.0 / BOUND_GROWTH : BOUND_GROWTH;
  return move->after.error > growth * move->before.error &&
         later_error > ERROR_GROWTH * fabs(move->earlier - move->before.wide) &&
         later_error > SLACK_MARGIN * (move->before.slack + move->after.slack);
}

// The bound without the rounding to the element's own format. Work in f32 is never held against a program.
static double error_before_last_rounding(const Move *move, TcShadow shadow) {
  double size = fmax(fabs(shadow.wide), tc_float_smallest_normal(move->format));
  return fmax(shadow.error - tc_unit_roundoff(move->format) * size, 0) + tc_unit_roundoff(&tc_f32) * size;
}

// The last rounding of a narrow output hides all smaller losses in the bound. But it flips only for a value that is
// near the tie between the two results, and the earlier version could not have come near.
static bool hides_in_last_rounding(const Move *move) {
  double before = error_before_last_rounding(move, move->before);
  double distance_to_tie = (fabs(move->later - move->before.wide) - fabs(move->earlier - move->before.wide)) / 2;
  return error_before_last_rounding(move, move->after) > INNER_GROWTH * before &&
         distance_to_tie > before + move->before.slack + move->after.slack;
}

// The third test.
static bool lost_precision(const Move *move) {
  return hides_in_a_sum(move) || hides_in_last_rounding(move);
}

static TcElementChange judge_move(const Move *move) {
  bool is_bounded = isfinite(move->before.error);
  if (move->earlier == move->later) {
    if (zero_may_flip(move->before) && is_bounded) return TC_ELEMENT_ROUNDED;
    return is_bounded ? TC_ELEMENT_ZERO_FLIPPED : TC_ELEMENT_UNDECIDED;
  }
  if (is_bounded && !is_within_bound(move)) return TC_ELEMENT_OUT_OF_BOUND;
  Agreement agreement = compare_formulas(move);
  if (agreement == FORMULAS_DISAGREE) return TC_ELEMENT_OTHER_FORMULA;
  if (is_bounded) return lost_precision(move) ? TC_ELEMENT_LESS_PRECISE : TC_ELEMENT_ROUNDED;
  // One formula may overflow in one order and not in another.
  bool has_overflowed = !isfinite(move->earlier) || !isfinite(move->later);
  return has_overflowed && agreement == FORMULAS_AGREE ? TC_ELEMENT_ROUNDED : TC_ELEMENT_UNDECIDED;
}

// Of the formats as wide as the integer, the one in which its bits come nearest to the float that they came from.
static const TcFloatFormat *format_of_bits(int width, uint64_t bits, double wide) {
  static const TcFloatFormat *const formats[] = {&tc_f64, &tc_f32, &tc_f16, &tc_bf16, &tc_f8e5m2, &tc_f8e4m3fn};
  const TcFloatFormat *best = NULL;
  double least = INFINITY;
  for (int i = 0; i < TC_COUNT(formats); i++) {
    if (formats[i]->width != width) continue;
    double distance = fabs(tc_float_decode(formats[i], bits) - wide);
    if (best && !(distance < least)) continue;
    best = formats[i];
    least = isnan(distance) ? INFINITY : distance;
  }
  return best;
}

static uint64_t bits_of(const TcOutput *output, int64_t element) {
  return (uint64_t)tc_array_get(&output->array, element) & (UINT64_MAX >> (64 - output->array.element.width));
}

static TcElementChange judge_floats(const TcOutputPair *pair, const TcFloatFormat *format, int64_t element) {
  Move move = {
      .format = format,
      .earlier = tc_float_decode(format, bits_of(pair->earlier, element)),
      .later = tc_float_decode(format, bits_of(pair->later, element)),
      .has_coarser_format = pair->has_coarser_format,
  };
  move.before = tc_output_shadow(pair->earlier_wide, element, move.earlier);
  move.after = tc_output_shadow(pair->later_wide, element, move.later);
  bool holds_float = pair->later->array.element.format || (move.after.flags & TC_SHADOW_FLOAT_BITS);
  if (!holds_float) move.after = tc_shadow_unbounded(move.later);
  return judge_move(&move);
}

// An integer may change only as far as the floats that it was made from could move it.
static TcElementChange judge_integers(const TcOutputPair *pair, int64_t element) {
  TcShadow shadow = tc_output_shadow(pair->earlier_wide, element, 0);
  if (shadow.flags & TC_SHADOW_FLOAT_BITS) {
    const TcFloatFormat *format =
        format_of_bits(pair->earlier->array.element.width, bits_of(pair->earlier, element), shadow.wide);
    return format ? judge_floats(pair, format, element) : TC_ELEMENT_UNDECIDED;
  }
  if (!isfinite(shadow.error)) return TC_ELEMENT_UNDECIDED;
  uint64_t step = bits_of(pair->later, element) - bits_of(pair->earlier, element);
  double distance = fabs((double)tc_int_canonical(pair->earlier->array.element.width, step));
  return distance <= shadow.error ? TC_ELEMENT_ROUNDED : TC_ELEMENT_CHANGED;
}

static bool is_near(double earlier, double later, TcTolerance tolerance) {
  return isfinite(earlier) && isfinite(later) &&
         fabs(later - earlier) <= tolerance.absolute + tolerance.relative * fabs(earlier);
}

TcElementChange tc_compare_element(const TcOutputPair *pair, TcTolerance tolerance, int64_t element) {
  if (is_poison(pair->earlier, element)) return TC_ELEMENT_SAME;
  if (is_poison(pair->later, element)) return TC_ELEMENT_POISONED;
  if (bits_of(pair->earlier, element) == bits_of(pair->later, element)) return TC_ELEMENT_SAME;
  const TcFloatFormat *format = pair->earlier->array.element.format;
  double earlier = tc_array_real(&pair->earlier->array, element);
  double later = tc_array_real(&pair->later->array, element);
  if (isnan(earlier) && isnan(later)) return TC_ELEMENT_SAME;

  if (tolerance.mode != TC_TOLERATE_ROUNDING) {
    bool is_tolerated = tolerance.mode == TC_TOLERATE_DISTANCE && format && is_near(earlier, later, tolerance);
    return is_tolerated ? TC_ELEMENT_ROUNDED : TC_ELEMENT_CHANGED;
  }
  if (!pair->earlier_wide) return TC_ELEMENT_UNDECIDED;
  TcElementChange change = format ? judge_floats(pair, format, element) : judge_integers(pair, element);
  return pair->is_unstable && tc_element_is_wrong(change) ? TC_ELEMENT_UNDECIDED : change;
}

static double largest_finite_size(const TcOutput *output) {
  double largest = 0;
  int64_t count = tc_array_count(&output->array);
  for (int64_t i = 0; i < count; i++) {
    double size = fabs(tc_array_real(&output->array, i));
    if (isfinite(size) && size > largest && !is_poison(output, i)) largest = size;
  }
  return largest;
}

// A value that lies just on a step, as a whole number does for floor, has a bound and a slack as large as the step.
// The tests then pass anything, so formulas that far apart are not shown to be the same.
static bool is_too_far_to_tell(const TcOutputPair *pair, int64_t element, double largest_size) {
  enum { SHARE = 8 };
  if (!pair->earlier_wide || !pair->later_wide || !pair->earlier->array.element.format) return false;
  TcShadow before = tc_output_shadow(pair->earlier_wide, element, tc_array_real(&pair->earlier->array, element));
  TcShadow after = tc_output_shadow(pair->later_wide, element, tc_array_real(&pair->later->array, element));
  double distance = fabs(before.wide - after.wide);
  return isfinite(distance) && distance > fmax(largest_size, before.magnitude) / SHARE;
}

static void count_change(TcComparison *comparison, int64_t element, TcElementChange change) {
  bool is_wrong = tc_element_is_wrong(change);
  bool is_undecided = change == TC_ELEMENT_UNDECIDED;
  if ((is_wrong && comparison->wrong == 0) || (is_undecided && comparison->first < 0)) {
    comparison->first = element;
    comparison->first_change = change;
  }
  if (is_wrong) comparison->last_wrong = element;
  comparison->moved++;
  comparison->wrong += is_wrong;
  comparison->undecided += is_undecided;
}

TcComparison tc_compare_outputs(const TcOutputPair *pair, TcTolerance tolerance) {
  TcComparison comparison = {.first = -1, .last_wrong = -1};
  const TcArray *earlier = &pair->earlier->array;
  const TcArray *later = &pair->later->array;
  if (!pair->later->poison && memcmp(earlier->bytes, later->bytes, tc_array_size(earlier)) == 0) return comparison;

  double largest_size = earlier->element.format ? largest_finite_size(pair->earlier) : 0;
  double largest_distance = 0;
  int64_t count = tc_array_count(earlier);
  for (int64_t i = 0; i < count; i++) {
    TcElementChange change = tc_compare_element(pair, tolerance, i);
    if (change == TC_ELEMENT_SAME) continue;
    if (change == TC_ELEMENT_ROUNDED && is_too_far_to_tell(pair, i, largest_size)) change = TC_ELEMENT_UNDECIDED;
    count_change(&comparison, i, change);
    double distance = fabs(tc_array_real(later, i) - tc_array_real(earlier, i));
    if (isfinite(distance) && distance > largest_distance) largest_distance = distance;
  }
  if (earlier->element.format && largest_distance > 0) {
    comparison.largest_move = largest_distance / fmax(largest_size, largest_distance);
  }
  return comparison;
}
