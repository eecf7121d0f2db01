#include "checker/compare/move.h"

#include <math.h>

// As fractions of an element's size.
static const double tight_share = 0x1p-12;
static const double negligible_share = 0x1p-16;
static const double unproven_share = 0x1p-10; // The largest move that spreads alone may pass.
static const double stray_share = 0x1p-6;     // The same, if hardly any move is large.
static const double largest_share = 0x1p-3;   // The same, with a bound beside them.

// As multiples of a spread, for one element and for all that moved.
enum { ONE_MOVE = 32, ALL_MOVES = 6, BEYOND_REACH = 2, INTEGER_MOVE = 4 };
enum { SMOOTH_REACH = 12, MOST_SMOOTH_REACH = 256, MOVES_FOR_A_STRAY = 256 };
enum { ONE_FORMULA = 16, ONE_OTHER_FORMULA = 64, FEWEST_FOR_A_MEDIAN = 16 };
static const double all_formulas = 1.25;
static const double all_other_formulas = 2.5;

// An element that happens to lie near zero is as large as the others. One that overflowed is as large as it would be.
static double size_of(const TcMove *move) {
  double value = isfinite(move->earlier) ? move->earlier : move->before.wide;
  return fmax(isfinite(value) ? fabs(value) : 0, move->pair->moves.typical_size);
}

static bool is_tight(const TcMove *move, double bound) {
  double share = fmax(tight_share, 3 * tc_unit_roundoff(move->format));
  return bound <= share * size_of(move) + 2 * tc_float_smallest_normal(move->format);
}

static bool is_finite_move(const TcMove *move) {
  return isfinite(move->earlier) && isfinite(move->later);
}

bool tc_move_is_large(const TcMove *move) {
  return !is_tight(move, fabs(move->later - move->earlier));
}

// Formulas

static bool has_both_formulas(const TcMove *move) {
  return move->pair->earlier_wide && move->pair->later_wide;
}

static bool formulas_are_tracked(const TcMove *move) {
  return has_both_formulas(move) && !((move->before.flags | move->after.flags) & TC_SHADOW_UNTRACKED);
}

static double formula_change(const TcMove *move) {
  double a = move->before.wide;
  double b = move->after.wide;
  if (a == b || (isnan(a) && isnan(b))) return 0;
  return isnan(a - b) ? INFINITY : fabs(a - b);
}

// Without rounding the versions agree, and the later one has no coarser format. So they differ in their order alone.
static bool is_reordering(const TcMove *move) {
  double move_size = is_finite_move(move) ? fabs(move->later - move->earlier) : size_of(move);
  if (move_size == 0) move_size = size_of(move);
  return has_both_formulas(move) && !move->pair->has_coarser_format && formula_change(move) <= tight_share * move_size;
}

double tc_formula_change_over_spread(const TcMove *move) {
  const TcDeviations *const *spreads = move->pair->formula_spreads;
  if (!spreads[0] || !spreads[1]) return NAN;
  double spread = tc_deviation_at(spreads[0], move->element) + tc_deviation_at(spreads[1], move->element);
  return formula_change(move) / fmax(spread, negligible_share * size_of(move));
}

// Whether the wide values are shown to differ by no more than the approximations that only one version has.
static bool formulas_are_close(const TcMove *move) {
  if (!has_both_formulas(move) || is_reordering(move)) return true;
  double change = formula_change(move);
  double slack = move->before.slack + move->after.slack;
  if (fmin(change, slack) <= tight_share * size_of(move)) return true;
  if (move->pair->has_own_slack && is_tight(move, slack)) return true;
  // The wide values then say no more than the lanes do.
  if (!formulas_are_tracked(move)) return change <= largest_share * size_of(move);
  return tc_formula_change_over_spread(move) <= ONE_FORMULA && move->pair->moves.formula_over_spread <= all_formulas &&
         change <= largest_share * size_of(move);
}

static bool formulas_are_far(const TcMove *move) {
  if (!formulas_are_tracked(move) || move->pair->is_unstable || !isfinite(formula_change(move))) return false;
  const TcMoveSummary *moves = &move->pair->moves;
  bool are_all_far = moves->count >= FEWEST_FOR_A_MEDIAN && moves->formula_over_spread > all_other_formulas;
  return formula_change(move) > tight_share * size_of(move) &&
         tc_formula_change_over_spread(move) > (are_all_far ? all_other_formulas : ONE_OTHER_FORMULA);
}

// fastmath flags allow whatever is equal in real numbers, however it rounds.
static bool is_allowed_rewrite(const TcMove *move) {
  if (!(move->before.flags & TC_SHADOW_REWRITABLE) || !formulas_are_tracked(move) || move->pair->has_coarser_format)
    return false;
  double slack = fmin(move->before.slack + move->after.slack, tight_share * size_of(move));
  return is_reordering(move) || (!is_finite_move(move) && formula_change(move) <= slack) ||
         (formula_change(move) <= slack && fabs(move->later - move->after.wide) <= move->after.error &&
          is_tight(move, move->after.error));
}

// Spreads

double tc_move_over_spread(const TcMove *move) {
  const TcDeviations *spread = move->pair->spread;
  return spread ? move->distance / tc_deviation_at(spread, move->element) : NAN;
}

static bool is_outlier(const TcMove *move) {
  return !(tc_move_over_spread(move) <= ONE_MOVE);
}

static double reach_of(const TcMove *move) {
  return move->pair->reach ? tc_deviation_at(move->pair->reach, move->element) : NAN;
}

double tc_reach_over_spread(const TcMove *move) {
  return move->pair->spread ? reach_of(move) / tc_deviation_at(move->pair->spread, move->element) : NAN;
}

// Noise may flip a decision, such as an index that is cut from a whole number. The spread is then the size of that
// jump, which would hide any smaller fault, and more noise hardly widens it. In narrow formats each rounding is a jump.
static bool has_smooth_spread(const TcMove *move) {
  return move->pair->has_narrow_format || move->pair->moves.reach_over_spread >= SMOOTH_REACH;
}

// One flipped decision flips others, as in a quantised model. A few runs then show how far that moves some element, but
// not which.
static double safe_reach_of(const TcMove *move) {
  double ratio = move->pair->moves.reach_over_spread;
  bool has_jumps = !move->pair->has_narrow_format && (ratio < SMOOTH_REACH || ratio > MOST_SMOOTH_REACH);
  if (!move->pair->reach || !has_jumps || !tc_move_is_large(move)) return reach_of(move);
  return fmax(reach_of(move), move->pair->reach->largest);
}

// No noise comes near an overflow that another order meets. But f64 does not overflow where a narrower format does.
static bool is_beyond_reach(const TcMove *move) {
  if (is_finite_move(move)) return move->distance > BEYOND_REACH * safe_reach_of(move);
  // A long product can pass the range of f64 too.
  if (move->before.gain > move->format->largest) return false;
  bool has_lost_its_number = has_both_formulas(move) && isfinite(move->earlier) && !isfinite(move->after.wide);
  return has_lost_its_number && move->format != &tc_f64 && isfinite(reach_of(move));
}

// The largest move that a usual spread explains.
static double largest_move(const TcMove *move) {
  const TcMoveSummary *moves = &move->pair->moves;
  double share = largest_share;
  if (!move->pair->earlier_wide) {
    // A trained model has a few outputs that are far less steady than the rest.
    bool is_stray = !move->pair->has_narrow_format && moves->large_count <= moves->count / MOVES_FOR_A_STRAY;
    share = is_stray ? stray_share : unproven_share;
  }
  if (!has_smooth_spread(move) && !formulas_are_tracked(move)) share = tight_share;
  // What is left of a sum that cancels is as uncertain as its terms are large.
  bool is_sound_sum = isfinite(move->before.magnitude) && move->before.error <= move->before.magnitude * largest_share;
  return fmax(share * size_of(move), is_sound_sum ? move->before.error : 0);
}

static TcElementChange judge_by_spreads(const TcMove *move) {
  if (formulas_are_far(move)) return TC_ELEMENT_OTHER_FORMULA;
  if (is_reordering(move)) {
    bool is_explained = !is_outlier(move) || move->distance <= reach_of(move);
    return is_explained ? TC_ELEMENT_ROUNDED : TC_ELEMENT_UNDECIDED;
  }
  if (is_beyond_reach(move)) return TC_ELEMENT_BEYOND_REACH;
  bool is_usual = !is_outlier(move) && move->pair->moves.over_spread <= ALL_MOVES && move->earlier != move->later;
  bool is_small = fabs(move->later - move->earlier) <= largest_move(move);
  return is_usual && is_small && formulas_are_close(move) ? TC_ELEMENT_ROUNDED : TC_ELEMENT_UNDECIDED;
}

static bool is_proven(const TcMove *move, TcElementChange by_bounds) {
  if (move->earlier == move->later) return by_bounds == TC_ELEMENT_ROUNDED || is_reordering(move);
  // One formula may overflow or underflow in one order and not in another.
  bool may_underflow =
      by_bounds == TC_ELEMENT_ROUNDED && move->before.loss * tc_float_smallest_normal(move->format) > 1;
  if (is_reordering(move) && (may_underflow || !is_finite_move(move))) return true;
  if (is_reordering(move) && fabs(move->later - move->earlier) <= negligible_share * size_of(move)) return true;
  return by_bounds == TC_ELEMENT_ROUNDED && is_tight(move, move->before.error) && formulas_are_close(move);
}

TcElementChange tc_judge_float(const TcMove *move) {
  if (!move->pair->earlier_wide) return judge_by_spreads(move);
  if (is_allowed_rewrite(move) && move->earlier != move->later) return TC_ELEMENT_ROUNDED;
  TcElementChange by_bounds = tc_test_bounds(move);
  if (!tc_element_is_wrong(by_bounds)) return is_proven(move, by_bounds) ? TC_ELEMENT_ROUNDED : judge_by_spreads(move);
  if (!move->pair->is_unstable) return by_bounds;
  // Perturbed runs take the branches that bounds cannot follow.
  return !is_reordering(move) && is_beyond_reach(move) ? TC_ELEMENT_BEYOND_REACH : TC_ELEMENT_UNDECIDED;
}

// An integer may change only as far as the floats that it was made from could move it.
TcElementChange tc_judge_integer(const TcMove *move) {
  const TcOutputPair *pair = move->pair;
  if (!pair->earlier_wide) return TC_ELEMENT_UNDECIDED;
  bool is_within_bound = move->distance <= move->before.error;
  if (!is_within_bound && !pair->is_unstable) return TC_ELEMENT_CHANGED;
  if (is_within_bound && formulas_are_tracked(move) && !pair->has_coarser_format && formula_change(move) == 0)
    return TC_ELEMENT_ROUNDED;
  if (!pair->reach || (move->before.flags & TC_SHADOW_UNTRACKED)) return TC_ELEMENT_UNDECIDED;
  if (pair->reach->elements[move->element] == 0) return TC_ELEMENT_BEYOND_REACH;
  bool is_usual = pair->spread && move->distance <= INTEGER_MOVE * pair->spread->elements[move->element];
  return is_within_bound && (move->before.error <= 1 || is_usual) ? TC_ELEMENT_ROUNDED : TC_ELEMENT_UNDECIDED;
}
