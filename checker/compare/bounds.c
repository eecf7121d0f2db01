// What the wide runs prove of a float that moved.
#include "checker/compare/bounds.h"

#include <math.h>

// The third test: by how much the later bound must have grown, and the later error too.
enum { BOUND_GROWTH = 64, INNER_GROWTH = 16, ERROR_GROWTH = 64, SLACK_MARGIN = 8 };

static bool is_same_number(double a, double b) {
  return a == b || (isnan(a) && isnan(b));
}

static bool zero_may_flip(TcShadow shadow) {
  bool straddles_zero = shadow.wide != 0 && shadow.error >= fabs(shadow.wide);
  return (shadow.flags & TC_SHADOW_ANY_ZERO) || straddles_zero;
}

// The first test. A bound that reaches past the format's range admits what overflow gives.
static bool is_within_bound(const TcMove *move) {
  TcShadow bound = move->before;
  if (is_same_number(move->later, bound.wide)) return true;
  if (isfinite(move->later)) return fabs(move->later - bound.wide) <= bound.error;
  double above = tc_float_round(move->format, bound.wide + bound.error, TC_ROUND_NEAREST_EVEN);
  double below = tc_float_round(move->format, bound.wide - bound.error, TC_ROUND_NEAREST_EVEN);
  return is_same_number(move->later, above) || is_same_number(move->later, below);
}

typedef enum Agreement { FORMULAS_UNKNOWN, FORMULAS_AGREE, FORMULAS_DISAGREE } Agreement;

// The second test.
static Agreement compare_formulas(const TcMove *move) {
  double slack = move->before.slack + move->after.slack;
  if (!isfinite(slack)) return FORMULAS_UNKNOWN;
  if (is_same_number(move->before.wide, move->after.wide)) return FORMULAS_AGREE;
  // Whether an infinity or a NaN is right is the first test's to say: f64 overflows later than the program does.
  if (!isfinite(move->before.wide) || !isfinite(move->after.wide)) return FORMULAS_UNKNOWN;
  return fabs(move->before.wide - move->after.wide) <= slack ? FORMULAS_AGREE : FORMULAS_DISAGREE;
}

// A bound that holds for any order of a long sum is loose enough to hide a narrower accumulator. It may be so loose
// that narrower terms hardly add to it, so where a coarser format has come in, any growth is enough.
static bool hides_in_a_sum(const TcMove *move) {
  double later_error = fabs(move->later - move->before.wide);
  double growth = move->pair->has_coarser_format ? 1 + 1.0 / BOUND_GROWTH : BOUND_GROWTH;
  return move->after.error > growth * move->before.error &&
         later_error > ERROR_GROWTH * fabs(move->earlier - move->before.wide) &&
         later_error > SLACK_MARGIN * (move->before.slack + move->after.slack);
}

// The bound without the rounding to the element's own format. Work in f32 is never held against a program.
static double error_before_last_rounding(const TcMove *move, TcShadow shadow) {
  double size = fmax(fabs(shadow.wide), tc_float_smallest_normal(move->format));
  return fmax(shadow.error - tc_unit_roundoff(move->format) * size, 0) + tc_unit_roundoff(&tc_f32) * size;
}

// The last rounding of a narrow output hides all smaller losses in the bound. But it flips only for a value that is
// near the tie between the two results, and the earlier version could not have come near.
static bool hides_in_last_rounding(const TcMove *move) {
  double before = error_before_last_rounding(move, move->before);
  double distance_to_tie = (fabs(move->later - move->before.wide) - fabs(move->earlier - move->before.wide)) / 2;
  return error_before_last_rounding(move, move->after) > INNER_GROWTH * before &&
         distance_to_tie > before + move->before.slack + move->after.slack;
}

// The third test.
static bool lost_precision(const TcMove *move) {
  return hides_in_a_sum(move) || hides_in_last_rounding(move);
}

static TcElementChange judge_zeros(const TcMove *move) {
  if (!isfinite(move->before.error)) return TC_ELEMENT_UNDECIDED;
  return zero_may_flip(move->before) ? TC_ELEMENT_ROUNDED : TC_ELEMENT_ZERO_FLIPPED;
}

TcElementChange tc_test_bounds(const TcMove *move) {
  if (move->earlier == move->later) return judge_zeros(move);
  bool is_bounded = isfinite(move->before.error);
  if (is_bounded && !is_within_bound(move)) return TC_ELEMENT_OUT_OF_BOUND;
  if (compare_formulas(move) == FORMULAS_DISAGREE) return TC_ELEMENT_OTHER_FORMULA;
  if (!is_bounded) return TC_ELEMENT_UNDECIDED;
  return lost_precision(move) ? TC_ELEMENT_LESS_PRECISE : TC_ELEMENT_ROUNDED;
}
