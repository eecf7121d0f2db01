#include "checker/compare/compare.h"

#include <math.h>
#include <stdlib.h>

#include "checker/cases/values.h"
#include "checker/compare/move.h"

static bool is_poison(const TcOutput *output, int64_t element) {
  return output->poison && output->poison[element];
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

static TcMove move_of(const TcOutputPair *pair, const TcFloatFormat *format, int64_t element) {
  double earlier = tc_array_real(&pair->earlier->array, element);
  double later = tc_array_real(&pair->later->array, element);
  TcMove move = {.pair = pair,
                 .element = element,
                 .format = format,
                 .earlier = earlier,
                 .later = later,
                 .distance = fabs(later - earlier)};
  if (format && !pair->earlier->array.element.format) {
    move.earlier = tc_float_decode(format, bits_of(pair->earlier, element));
    move.later = tc_float_decode(format, bits_of(pair->later, element));
  }
  if (!pair->earlier_wide) return move;
  move.before = tc_output_shadow(pair->earlier_wide, element, move.earlier);
  move.after = tc_output_shadow(pair->later_wide, element, move.later);
  bool has_lost_float = format && !pair->later->array.element.format && !(move.after.flags & TC_SHADOW_FLOAT_BITS);
  if (has_lost_float) move.after = tc_shadow_unbounded(move.later);
  return move;
}

static TcElementChange judge_element(const TcOutputPair *pair, int64_t element) {
  TcScalarType type = pair->earlier->array.element;
  TcShadow shadow = type.format ? (TcShadow){0} : tc_output_shadow(pair->earlier_wide, element, 0);
  bool holds_float = shadow.flags & TC_SHADOW_FLOAT_BITS;
  const TcFloatFormat *format =
      holds_float ? format_of_bits(type.width, bits_of(pair->earlier, element), shadow.wide) : type.format;
  if (holds_float && !format) return TC_ELEMENT_UNDECIDED;
  TcMove move = move_of(pair, format, element);
  if (format) return tc_judge_float(&move);
  uint64_t step = bits_of(pair->later, element) - bits_of(pair->earlier, element);
  move.distance = fabs((double)tc_int_canonical(type.width, step));
  return tc_judge_integer(&move);
}

// What the earlier version gives in one legal order is right. Where its orders disagree, others may give yet more.
static TcElementChange allow_for_orders(const TcOutputPair *pair, int64_t element, TcElementChange change) {
  enum { MARGIN = 4 };
  const TcArray *earlier = &pair->earlier->array;
  double value = tc_array_real(earlier, element);
  double distance = fabs(tc_array_real(&pair->later->array, element) - value);
  for (int i = 0; i < TC_COUNT(pair->in_other_orders); i++) {
    const TcOutput *other = pair->in_other_orders[i];
    if (!other || !tc_outputs_are_comparable(pair->earlier, other)) continue;
    if (is_poison(other, element) || bits_of(other, element) == bits_of(pair->later, element))
      return TC_ELEMENT_ROUNDED;
    if (bits_of(other, element) == bits_of(pair->earlier, element)) continue;
    double variation = fabs(tc_array_real(&other->array, element) - value);
    bool is_beyond_rounding = !(variation <= fabs(value) / MARGIN) && !(distance > MARGIN * variation);
    if (!earlier->element.format || is_beyond_rounding) change = TC_ELEMENT_UNDECIDED;
  }
  return change;
}

static bool is_near(double earlier, double later, TcTolerance tolerance) {
  return isfinite(earlier) && isfinite(later) &&
         fabs(later - earlier) <= tolerance.absolute + tolerance.relative * fabs(earlier);
}

// Which functions flush differs from one to the next, so each element may follow any of the runs that flush.
static bool is_explained_by_flushing(const TcOutputPair *pair, int64_t element) {
  const TcFloatFormat *format = pair->earlier->array.element.format;
  TcTolerance tolerance = {.relative = format ? fmax(0x1p-16, 2 * tc_unit_roundoff(format)) : 0};
  double later = tc_array_real(&pair->later->array, element);
  for (int i = 0; i < TC_COUNT(pair->flushed); i++) {
    const TcOutput *flushed = pair->flushed[i];
    if (!flushed || !tc_outputs_are_comparable(pair->earlier, flushed) ||
        bits_of(flushed, element) == bits_of(pair->earlier, element))
      continue;
    double value = tc_array_real(&flushed->array, element);
    if (is_poison(flushed, element) || bits_of(flushed, element) == bits_of(pair->later, element)) return true;
    if (format && (is_near(value, later, tolerance) || (isnan(value) && isnan(later)))) return true;
  }
  return false;
}

static inline bool has_moved(const TcOutputPair *pair, int64_t element) {
  if (is_poison(pair->earlier, element) || is_poison(pair->later, element)) return false;
  if (bits_of(pair->earlier, element) == bits_of(pair->later, element)) return false;
  return !isnan(tc_array_real(&pair->earlier->array, element)) || !isnan(tc_array_real(&pair->later->array, element));
}

TcElementChange tc_compare_element(const TcOutputPair *pair, TcTolerance tolerance, int64_t element) {
  if (!is_poison(pair->earlier, element) && is_poison(pair->later, element)) return TC_ELEMENT_POISONED;
  if (!has_moved(pair, element)) return TC_ELEMENT_SAME;
  if (tolerance.mode != TC_TOLERATE_NOTHING && is_explained_by_flushing(pair, element)) return TC_ELEMENT_ROUNDED;
  if (tolerance.mode != TC_TOLERATE_ROUNDING) {
    bool is_tolerated =
        tolerance.mode == TC_TOLERATE_DISTANCE && pair->earlier->array.element.format &&
        is_near(tc_array_real(&pair->earlier->array, element), tc_array_real(&pair->later->array, element), tolerance);
    return is_tolerated ? TC_ELEMENT_ROUNDED : TC_ELEMENT_CHANGED;
  }
  TcElementChange change = judge_element(pair, element);
  return change == TC_ELEMENT_ROUNDED ? change : allow_for_orders(pair, element, change);
}

// `ratios` has room for each element.
static void summarise_large_moves(TcOutputPair *pair, double *ratios) {
  const TcArray *earlier = &pair->earlier->array;
  TcMoveSummary *moves = &pair->moves;
  for (int64_t i = 0, count = tc_array_count(earlier); i < count; i++) {
    if (!has_moved(pair, i)) continue;
    TcMove move = move_of(pair, earlier->element.format, i);
    if (tc_move_is_large(&move)) ratios[moves->large_count++] = tc_reach_over_spread(&move);
  }
  moves->reach_over_spread = tc_median(ratios, moves->large_count);
}

void tc_summarise_moves(TcOutputPair *pair) {
  const TcArray *earlier = &pair->earlier->array;
  const TcFloatFormat *format = earlier->element.format;
  int64_t count = tc_array_count(earlier);
  double *sizes = tc_allocate((size_t)count * sizeof *sizes);
  double *formula_ratios = tc_allocate((size_t)count * sizeof *formula_ratios);
  double squares = 0;
  int64_t moved = 0;
  for (int64_t i = 0; format && i < count; i++) {
    if (!has_moved(pair, i)) continue;
    TcMove move = move_of(pair, format, i);
    double ratio = tc_move_over_spread(&move);
    squares += isfinite(ratio) ? ratio * ratio : 0;
    sizes[moved] = fabs(move.earlier);
    formula_ratios[moved++] = tc_formula_change_over_spread(&move);
  }
  pair->moves = (TcMoveSummary){.count = moved,
                                .typical_size = tc_median(sizes, moved),
                                .over_spread = moved > 0 ? sqrt(squares / (double)moved) : 0,
                                .formula_over_spread = tc_median(formula_ratios, moved)};
  if (format && pair->reach) summarise_large_moves(pair, sizes);
  free(sizes);
  free(formula_ratios);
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
    count_change(&comparison, i, change);
    double distance = fabs(tc_array_real(later, i) - tc_array_real(earlier, i));
    if (isfinite(distance) && distance > largest_distance) largest_distance = distance;
  }
  if (earlier->element.format && largest_distance > 0) {
    comparison.largest_move = largest_distance / fmax(largest_size, largest_distance);
  }
  return comparison;
}
