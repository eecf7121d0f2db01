// arith and math, on scalars, vectors and tensors alike.
#include "checker/generate/statements.h"

static const TcGenRange modest = {-(1 << 24), 1 << 24};

static int64_t smaller(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static int width_of(const TcGenValue *value) {
  return tc_gen_scalar_type(value->type.element).width;
}

// Of a sum, a difference or a product of numbers that are too small to overflow 64 bits.
static bool exact_range(TcSpan op, TcGenRange a, TcGenRange b, TcGenRange *result) {
  if (!tc_gen_within(a, modest) || !tc_gen_within(b, modest)) return false;
  if (tc_span_is(op, "addi")) {
    *result = (TcGenRange){a.low + b.low, a.high + b.high};
  } else if (tc_span_is(op, "subi")) {
    *result = (TcGenRange){a.low - b.high, a.high - b.low};
  } else {
    result->low = smaller(smaller(a.low * b.low, a.low * b.high), smaller(a.high * b.low, a.high * b.high));
    result->high = larger(larger(a.low * b.low, a.low * b.high), larger(a.high * b.low, a.high * b.high));
    return tc_span_is(op, "muli");
  }
  return true;
}

// False if nothing is known of the result, or it may wrap.
static bool range_of(const char *name, const TcGenValue *left, const TcGenValue *right, TcGenRange *result) {
  TcSpan op = tc_span(name + strlen("arith."));
  TcGenRange a = left->range, b = right->range;
  if (tc_span_is(op, "minsi"))
    *result = (TcGenRange){smaller(a.low, b.low), smaller(a.high, b.high)};
  else if (tc_span_is(op, "maxsi"))
    *result = (TcGenRange){larger(a.low, b.low), larger(a.high, b.high)};
  else if (tc_span_is(op, "andi") && b.low >= 0)
    *result = (TcGenRange){0, b.high};
  else if (tc_span_is(op, "remui") && b.low > 0)
    *result = (TcGenRange){0, b.high - 1};
  else if (tc_span_is(op, "remsi") && b.low > 0)
    *result = (TcGenRange){a.low < 0 ? 1 - b.high : 0, b.high - 1};
  else if (tc_span_is(op, "divsi") && b.low > 0)
    *result = (TcGenRange){smaller(a.low / b.low, 0), larger(a.high / b.low, 0)};
  else if (!exact_range(op, a, b, result))
    return false;
  return tc_gen_within(*result, tc_gen_full_range(left->type.element));
}

TcGenValue *tc_gen_binary(TcGen *gen, const char *name, TcGenValue *left, TcGenValue *right) {
  TcGenValue *result = tc_gen_op(gen, left->type, "$s $v, $v : $r", name, left, right);
  TcGenRange range;
  if (range_of(name, left, right, &range)) result->range = range;
  return result;
}

static TcGenValue *with_number(TcGen *gen, const char *name, TcGenValue *left, int64_t number) {
  return tc_gen_binary(gen, name, left, tc_gen_integer(gen, left->type, number));
}

TcGenValue *tc_gen_compare(TcGen *gen, const char *predicate, TcGenValue *left, TcGenValue *right) {
  return tc_gen_op(gen, tc_gen_with_element(left->type, TC_GEN_I1), "arith.cmp$s $s, $v, $v : $t",
                   tc_gen_is_float(left->type.element) ? "f" : "i", predicate, left, right, left);
}

TcGenValue *tc_gen_select(TcGen *gen, TcGenValue *condition, TcGenValue *chosen, TcGenValue *other) {
  const char *lanes = condition->type.kind == TC_GEN_SCALAR ? "" : tc_gen_text(gen, "$t, ", condition);
  TcGenValue *result = tc_gen_op(gen, chosen->type, "arith.select $v, $v, $v : $s$r", condition, chosen, other, lanes);
  result->range =
      (TcGenRange){smaller(chosen->range.low, other->range.low), larger(chosen->range.high, other->range.high)};
  return result;
}

static TcGenValue *operand(TcGen *gen, TcGenNumbers numbers) {
  TcGenQuery query = {.kinds = tc_gen_value_kinds(gen), .numbers = numbers, .is_static = true};
  if (query.kinds != TC_GEN_SCALAR && tc_gen_chance(gen, 80)) query.kinds &= ~(unsigned)TC_GEN_SCALAR;
  // In the body of an op, what the op is given matters more than a value of the right sort from outside.
  if (gen->function->scope->is_scalar && !tc_gen_find(gen, query)) {
    TcGenValue *other = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_SCALAR});
    return tc_gen_convert(gen, other, tc_gen_element(gen, numbers));
  }
  return tc_gen_any(gen, query);
}

// For ops that are defined on next to no values of i1.
static TcGenValue *wide_operand(TcGen *gen) {
  TcGenValue *value = operand(gen, TC_GEN_INTEGERS);
  return value->type.element == TC_GEN_I1 ? tc_gen_convert(gen, value, TC_GEN_I32) : value;
}

static TcGenValue *partner(TcGen *gen, TcGenValue *first) {
  if (tc_gen_chance(gen, 4)) return first;
  if (tc_gen_chance(gen, 25)) return tc_gen_constant(gen, first->type);
  TcGenValue *second = tc_gen_value(gen, first->type);
  return second != first ? second : tc_gen_fresh(gen, first->type);
}

static TcGenValue *compare_with(TcGen *gen, TcGenValue *left, TcGenValue *right) {
  const char *predicates = tc_gen_is_float(left->type.element)
                               ? "olt ogt ole oge oeq one ult ugt ule uge ueq une ord uno"
                               : "slt sgt sle sge slt sgt eq ne ult ugt ule uge";
  return tc_gen_compare(gen, tc_gen_word(gen, predicates), left, right);
}

TcGenValue *tc_gen_condition(TcGen *gen, TcGenType type) {
  TcGenType wanted = tc_gen_with_element(type, TC_GEN_I1);
  TcGenValue *found = tc_gen_chance(gen, 50) ? tc_gen_find(gen, (TcGenQuery){.type = &wanted}) : NULL;
  if (found) return found;
  TcGenValue *left = type.kind == TC_GEN_SCALAR
                         ? tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_SCALAR, .numbers = TC_GEN_INTEGERS})
                         : tc_gen_value(gen, type);
  return compare_with(gen, left, partner(gen, left));
}

static TcGenValue *cast(TcGen *gen, const char *name, TcGenValue *value, TcGenElement element) {
  TcGenValue *result =
      tc_gen_op(gen, tc_gen_with_element(value->type, element), "arith.$s $v : $t to $r", name, value, value);
  bool is_unsigned = strstr(name, "ui") != NULL;
  bool stays_integer = !tc_gen_is_float(element) && !tc_gen_is_float(value->type.element);
  if (stays_integer && tc_gen_within(value->range, result->range) && (!is_unsigned || value->range.low >= 0)) {
    result->range = value->range;
  }
  return result;
}

// Values that the integer could not hold become zero first.
static TcGenValue *float_to_integer(TcGen *gen, TcGenValue *value, TcGenElement element) {
  bool is_signed = tc_gen_chance(gen, 70);
  TcGenValue *size = tc_gen_op(gen, value->type, "math.absf $v : $r", value);
  TcGenValue *fits = tc_gen_compare(gen, "olt", size, tc_gen_splat(gen, value->type, "100.0"));
  TcGenValue *safe = tc_gen_select(gen, fits, is_signed ? value : size, tc_gen_splat(gen, value->type, "0.0"));
  return cast(gen, is_signed ? "fptosi" : "fptoui", safe, element);
}

TcGenValue *tc_gen_convert(TcGen *gen, TcGenValue *value, TcGenElement element) {
  TcGenElement from = value->type.element;
  if (from == element) return value;
  int growth = tc_gen_scalar_type(element).width - width_of(value);
  bool has_index = from == TC_GEN_INDEX || element == TC_GEN_INDEX;
  if (tc_gen_is_float(from) && tc_gen_is_float(element)) {
    if (growth == 0) return tc_gen_convert(gen, cast(gen, "extf", value, TC_GEN_F32), element);
    return cast(gen, growth > 0 ? "extf" : "truncf", value, element);
  }
  if (tc_gen_is_float(from) || tc_gen_is_float(element)) {
    if (has_index || element == TC_GEN_I1) return tc_gen_convert(gen, tc_gen_convert(gen, value, TC_GEN_I32), element);
    if (tc_gen_is_float(from)) return float_to_integer(gen, value, element);
    return cast(gen, tc_gen_word(gen, "sitofp sitofp uitofp"), value, element);
  }
  if (has_index) return cast(gen, tc_gen_word(gen, "index_cast index_cast index_castui"), value, element);
  return cast(gen, growth < 0 ? "trunci" : tc_gen_word(gen, "extsi extui"), value, element);
}

const char *tc_gen_combiner(TcGen *gen, TcGenElement element) {
  const char *names = "addi addi addi addi muli andi ori xori maxsi minsi maxui minui";
  if (tc_gen_is_float(element)) {
    names = tc_gen_since(gen, 18) ? "addf addf addf mulf maximumf minimumf" : "addf addf addf mulf maxf minf";
  }
  return tc_gen_text(gen, "arith.$s", tc_gen_word(gen, names));
}

void tc_gen_combining_block(TcGen *gen, TcGenType type, const char *terminator) {
  TcGenValues pair = TC_GEN_VALUES(tc_gen_name(gen, type));
  tc_gen_add(&pair, tc_gen_name(gen, type));
  tc_gen_line(gen, "^bb0($A):", pair);
  TcGenValue *combined = tc_gen_binary(gen, tc_gen_combiner(gen, type.element), pair.at[0], pair.at[1]);
  tc_gen_terminator(gen, terminator, TC_GEN_VALUES(combined));
}

TcGenValue *tc_gen_mix(TcGen *gen, TcGenValue *left, TcGenValue *right) {
  const char *names = tc_gen_is_float(left->type.element) ? "arith.addf arith.addf arith.subf arith.mulf"
                                                          : "arith.addi arith.addi arith.subi arith.xori arith.muli";
  return tc_gen_binary(gen, tc_gen_word(gen, names), left, right);
}

TcGenValue *tc_gen_outcome(TcGen *gen, TcGenType type) {
  TcGenValues unused = tc_gen_unused(gen, type.kind, 3);
  TcGenValue *outcome = NULL;
  for (int i = 0; i < unused.count; i++) {
    TcGenValue *value = unused.at[i];
    if (!tc_gen_same_type(tc_gen_with_element(value->type, type.element), type)) continue;
    if ((value->is_counter && tc_gen_chance(gen, 70)) || (type.dynamic && outcome)) continue;
    if (type.dynamic && value->type.element != type.element) continue;
    value = tc_gen_convert(gen, value, type.element);
    outcome = outcome ? tc_gen_mix(gen, value, outcome) : value;
  }
  return outcome ? outcome : tc_gen_value(gen, type);
}

static void write_integer_op(TcGen *gen) {
  TcGenValue *left = operand(gen, TC_GEN_INTEGERS);
  TcGenValue *right = partner(gen, left);
  const char *name = tc_gen_word(gen, "addi addi addi subi subi muli muli andi ori xori minsi maxsi minui maxui");
  bool is_swapped = tc_gen_chance(gen, 25);
  tc_gen_binary(gen, tc_gen_text(gen, "arith.$s", name), is_swapped ? right : left, is_swapped ? left : right);
}

// An operand that is cut down to a few bits, as range analyses like it.
static TcGenValue *bounded(TcGen *gen, TcGenValue *value) {
  int most_bits = width_of(value) < 22 ? width_of(value) - 1 : 21;
  int64_t limit = (INT64_C(1) << tc_gen_draw(gen, 1, most_bits)) - 1;
  switch (tc_gen_draw(gen, 0, 3)) {
  case 0: return with_number(gen, "arith.andi", value, limit);
  case 1: return with_number(gen, "arith.remui", value, limit);
  case 2: return with_number(gen, "arith.remsi", value, limit);
  default: return with_number(gen, "arith.minsi", with_number(gen, "arith.maxsi", value, -limit - 1), limit);
  }
}

static void write_bounded_op(TcGen *gen) {
  TcGenValue *left = wide_operand(gen);
  if (!tc_gen_within(left->range, modest) || width_of(left) <= 16) left = bounded(gen, left);
  TcGenValue *right = partner(gen, left);
  if (!right->literal && !tc_gen_within(right->range, modest)) right = bounded(gen, right);
  const char *name = tc_gen_word(gen, "arith.addi arith.subi arith.muli");
  TcGenRange range;
  if (!range_of(name, left, right, &range) || !tc_gen_since(gen, 18) || tc_gen_chance(gen, 30)) {
    tc_gen_binary(gen, name, left, right);
    return;
  }
  bool is_positive = range.low >= 0 && left->range.low >= 0 && right->range.low >= 0;
  const char *flags = is_positive ? tc_gen_word(gen, "nsw nuw nsw,nuw") : "nsw";
  tc_gen_op(gen, left->type, "$s $v, $v overflow<$s> : $r", name, left, right, flags)->range = range;
}

static TcGenValue *divisor_for(TcGen *gen, TcGenType type) {
  TcGenRange positive = {1, INT64_MAX};
  TcGenValue *divisor = tc_gen_find(gen, (TcGenQuery){.type = &type, .range = &positive});
  if (divisor && tc_gen_chance(gen, 80)) return divisor;
  divisor = tc_gen_chance(gen, 55) ? tc_gen_constant(gen, type) : tc_gen_value(gen, type);
  if (divisor->range.low > 0 || divisor->range.high < 0) return divisor;
  if (divisor->literal && divisor->range.high == 0) return tc_gen_integer(gen, type, 2);
  if (tc_gen_chance(gen, 40)) return with_number(gen, "arith.ori", divisor, 1);
  TcGenValue *is_zero = tc_gen_compare(gen, "eq", divisor, tc_gen_integer(gen, type, 0));
  return tc_gen_select(gen, is_zero, tc_gen_integer(gen, type, 3), divisor);
}

static void write_division(TcGen *gen) {
  TcGenValue *dividend = wide_operand(gen);
  if (tc_gen_chance(gen, 15)) dividend = tc_gen_constant(gen, dividend->type);
  TcGenValue *divisor = divisor_for(gen, dividend->type);
  const char *name = tc_gen_word(gen, tc_gen_is_kernel(gen) ? "divsi remsi divui remui"
                                                            : "divsi remsi divui remui ceildivsi floordivsi ceildivui");
  int64_t least = tc_gen_full_range(dividend->type.element).low;
  if (strstr(name, "si") && dividend->range.low == least && tc_gen_within((TcGenRange){-1, -1}, divisor->range)) {
    dividend = with_number(gen, "arith.maxsi", dividend, least + 1);
  }
  tc_gen_binary(gen, tc_gen_text(gen, "arith.$s", name), dividend, divisor);
}

static void write_shift(TcGen *gen) {
  TcGenValue *value = wide_operand(gen);
  const char *name = tc_gen_word(gen, "arith.shli arith.shrsi arith.shrui");
  int width = width_of(value);
  if (tc_gen_chance(gen, 55)) {
    with_number(gen, name, value, tc_gen_chance(gen, 50) ? tc_gen_draw(gen, 0, 4) : width - tc_gen_draw(gen, 1, width));
    return;
  }
  TcGenValue *amount = partner(gen, value);
  if (tc_gen_chance(gen, 70)) {
    tc_gen_binary(gen, name, value, with_number(gen, "arith.andi", amount, width - 1));
    return;
  }
  // Poison that is selected away.
  TcGenValue *fits = tc_gen_compare(gen, "ult", amount, tc_gen_integer(gen, value->type, width));
  tc_gen_binary(gen, name, value, amount);
  TcGenValue *shifted = tc_gen_withdraw(gen);
  tc_gen_select(gen, fits, shifted, tc_gen_value(gen, value->type));
}

static void write_comparison(TcGen *gen) {
  TcGenValue *left = operand(gen, TC_GEN_ANY_NUMBERS);
  TcGenValue *right = partner(gen, left);
  TcGenValue *condition = tc_gen_chance(gen, 70) ? compare_with(gen, left, right) : tc_gen_condition(gen, left->type);
  if (tc_gen_chance(gen, 15)) condition = with_number(gen, "arith.xori", condition, 1);
  if (tc_gen_chance(gen, 25)) return;
  if (tc_gen_chance(gen, 40)) right = tc_gen_value(gen, left->type);
  if (tc_gen_chance(gen, 25)) left = tc_gen_constant(gen, left->type);
  tc_gen_select(gen, condition, left, right);
}

// Often there and back, which is what folders look for.
static void cast_about(TcGen *gen, TcGenValue *value, TcGenElement element) {
  TcGenValue *result = tc_gen_convert(gen, value, element);
  if (tc_gen_chance(gen, 25)) result = tc_gen_mix(gen, result, tc_gen_convert(gen, partner(gen, value), element));
  if (tc_gen_chance(gen, 50)) tc_gen_convert(gen, result, value->type.element);
}

static void write_integer_cast(TcGen *gen) {
  TcGenValue *value = operand(gen, TC_GEN_INTEGERS);
  bool has_index = value->type.kind == TC_GEN_SCALAR && !tc_gen_is_kernel(gen);
  TcGenElement element = value->type.element;
  while (element == value->type.element) {
    element = (TcGenElement)tc_gen_draw(gen, TC_GEN_I1, has_index ? TC_GEN_INDEX : TC_GEN_I64);
  }
  cast_about(gen, value, element);
}

static void write_float_cast(TcGen *gen) {
  TcGenValue *value = operand(gen, TC_GEN_ANY_NUMBERS);
  bool is_float = tc_gen_is_float(value->type.element);
  bool is_bits = value->type.element == TC_GEN_I32 || (value->type.element == TC_GEN_F32 && value->has_fixed_bits);
  if (is_bits && tc_gen_chance(gen, 25)) {
    cast(gen, "bitcast", value, is_float ? TC_GEN_I32 : TC_GEN_F32);
    return;
  }
  TcGenElement element = tc_gen_element(gen, is_float && tc_gen_chance(gen, 40) ? TC_GEN_INTEGERS : TC_GEN_REALS);
  if (element == value->type.element) element = element == TC_GEN_F32 ? TC_GEN_F64 : TC_GEN_F32;
  cast_about(gen, value, element);
}

static void write_bit_op(TcGen *gen) {
  TcGenValue *left = wide_operand(gen);
  if (left->type.element == TC_GEN_INDEX || tc_gen_is_kernel(gen)) left = tc_gen_convert(gen, left, TC_GEN_I32);
  if (tc_gen_is_kernel(gen)) {
    tc_gen_op(gen, left->type, "tt.mulhiui $v, $v : $r", left, partner(gen, left));
  } else if (tc_gen_chance(gen, 45)) {
    tc_gen_op(gen, left->type, "math.$s $v : $r", tc_gen_word(gen, "ctlz cttz ctpop absi"), left);
  } else {
    const char *name = tc_gen_word(gen, "addui mului mulsi");
    bool is_sum = name[0] == 'a';
    TcGenValue *right = partner(gen, left);
    TcGenValues results = TC_GEN_VALUES(tc_gen_name(gen, left->type));
    tc_gen_add(&results, tc_gen_name(gen, is_sum ? tc_gen_with_element(left->type, TC_GEN_I1) : left->type));
    tc_gen_results(gen, results, "arith.$s_extended $v, $v : $T", name, left, right,
                   is_sum ? results : TC_GEN_VALUES(left));
  }
}

static void write_float_op(TcGen *gen) {
  TcGenValue *left = operand(gen, TC_GEN_REALS);
  if (!tc_gen_is_kernel(gen) && tc_gen_chance(gen, 12)) {
    tc_gen_op(gen, left->type, "arith.negf $v : $r", left);
    return;
  }
  TcGenValue *right = partner(gen, left);
  const char *name = tc_gen_word(gen, "arith.addf arith.subf arith.subf arith.mulf arith.mulf arith.divf");
  if (tc_gen_chance(gen, 25)) name = tc_gen_combiner(gen, left->type.element);
  if (tc_gen_since(gen, 18) && tc_gen_chance(gen, 10)) name = tc_gen_word(gen, "arith.maxnumf arith.minnumf");
  if (tc_gen_chance(gen, 4)) name = "arith.remf";
  bool is_swapped = tc_gen_chance(gen, 25);
  tc_gen_binary(gen, name, is_swapped ? right : left, is_swapped ? left : right);
}

static void write_exact_function(TcGen *gen) {
  TcGenValue *value = operand(gen, TC_GEN_REALS);
  TcGenValue *other = tc_gen_chance(gen, 30) ? partner(gen, value) : NULL;
  if (other && other->has_fixed_bits && !tc_gen_is_kernel(gen) && tc_gen_chance(gen, 60)) {
    tc_gen_op(gen, value->type, "math.copysign $v, $v : $r", value, other);
  } else if (other) {
    tc_gen_op(gen, value->type, "math.fma $v, $v, $v : $r", value, other, partner(gen, value));
  } else {
    const char *names = tc_gen_is_kernel(gen) ? "absf floor ceil" : "absf floor ceil round roundeven trunc";
    tc_gen_op(gen, value->type, "math.$s $v : $r", tc_gen_word(gen, names), value);
  }
}

static void write_elementary_function(TcGen *gen) {
  TcGenValue *value = operand(gen, TC_GEN_REALS);
  if (tc_gen_is_kernel(gen)) {
    value = tc_gen_convert(gen, value, TC_GEN_F32);
    tc_gen_op(gen, value->type, "math.$s $v : $r", tc_gen_word(gen, "exp exp2 log log2 sin cos sqrt rsqrt erf"), value);
  } else if (tc_gen_chance(gen, 20)) {
    TcGenValue *other = partner(gen, value);
    tc_gen_op(gen, value->type, "math.$s $v, $v : $r", tc_gen_word(gen, "powf powf atan2"), value, other);
  } else if (tc_gen_chance(gen, 10)) {
    TcGenValue *power = tc_gen_integer(gen, tc_gen_with_element(value->type, TC_GEN_I32), tc_gen_draw(gen, -3, 5));
    tc_gen_op(gen, value->type, "math.fpowi $v, $v : $r, $t", value, power, power);
  } else {
    const char *names = "exp exp2 expm1 log log2 log10 log1p sin cos tan tanh atan sqrt rsqrt cbrt erf";
    if (tc_gen_since(gen, 19) && tc_gen_chance(gen, 25)) names = "sinh cosh asin acos asinh acosh atanh";
    tc_gen_op(gen, value->type, "math.$s $v : $r", tc_gen_word(gen, names), value);
  }
}

const TcGenStatement tc_gen_arithmetic[] = {
    {"integer-ops", write_integer_op, 6, TC_GEN_IN_BODIES, 0},
    {"bounded-integers", write_bounded_op, 2, TC_GEN_IN_BODIES, 0},
    {"divisions", write_division, 3, TC_GEN_IN_BODIES, 0},
    {"shifts", write_shift, 2, TC_GEN_IN_BODIES, 0},
    {"comparisons", write_comparison, 3, TC_GEN_IN_BODIES, 0},
    {"integer-casts", write_integer_cast, 3, TC_GEN_IN_BODIES, 0},
    {"bit-ops", write_bit_op, 1, TC_GEN_IN_BODIES, 0},
    {"float-ops", write_float_op, 2, TC_GEN_IN_BODIES, 0},
    {"float-casts", write_float_cast, 1, TC_GEN_IN_BODIES, 0},
    {"exact-functions", write_exact_function, 1, TC_GEN_IN_BODIES, 0},
    {"elementary-functions", write_elementary_function, 1, TC_GEN_IN_BODIES, 0},
    {0},
};
