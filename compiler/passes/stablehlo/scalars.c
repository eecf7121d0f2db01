// StableHLO's element-wise ops, as arith, math and complex ops on scalars. None of them may trap or give poison.
#include <math.h>

#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/passes/stablehlo/lowering.h"

TcValue *tc_build_like_last(const TcBuilder *builder, TcOpId id, TcValueList operands) {
  return tc_build_value(builder, id, operands.items[operands.count - 1]->type, operands);
}

TcValue *tc_build_number(const TcBuilder *builder, const TcType *type, double value) {
  if (type->kind != TC_TYPE_COMPLEX)
    return type->format ? tc_build_float(builder, type, value) : tc_build_int(builder, type, (int64_t)value);
  TcValue *real = tc_build_float(builder, type->part, value);
  return tc_build_value(builder, TC_OP_COMPLEX_CREATE, type, TC_VALUES(real, tc_build_float(builder, type->part, 0)));
}

static TcValue *compare_ints(const TcBuilder *builder, const char *predicate, TcValue *value, int64_t constant) {
  return tc_build_comparison(builder, TC_OP_ARITH_CMPI, predicate, value, tc_build_int(builder, value->type, constant));
}

static TcValue *compare_floats(const TcBuilder *builder, const char *predicate, TcValue *value, double constant) {
  return tc_build_comparison(builder, TC_OP_ARITH_CMPF, predicate, value,
                             tc_build_float(builder, value->type, constant));
}

static TcValue *unless(const TcBuilder *builder, TcValue *value, TcValue *condition, int64_t constant) {
  return TC_EMIT(builder, TC_OP_ARITH_SELECT, condition, tc_build_int(builder, value->type, constant), value);
}

static TcValue *with_constant(const TcBuilder *builder, TcOpId id, TcValue *value, int64_t constant) {
  return TC_EMIT(builder, id, value, tc_build_int(builder, value->type, constant));
}

static int64_t low_bits(int count) {
  return count == 0 ? 0 : (int64_t)(UINT64_MAX >> (64 - count));
}

static TcValue *part(const TcBuilder *builder, TcOpId id, TcValue *value) {
  return tc_build_value(builder, id, value->type->part, TC_VALUES(value));
}

static TcValue *convert_float(const TcBuilder *builder, TcValue *value, const TcType *type) {
  if (value->type == type) return value;
  if (value->type->width == type->width)
    value = convert_float(builder, value, tc_type_float(builder->context, &tc_f64));
  return tc_build_value(builder, value->type->width < type->width ? TC_OP_ARITH_EXTF : TC_OP_ARITH_TRUNCF, type,
                        TC_VALUES(value));
}

static TcValue *at_least_f32(const TcBuilder *builder, TcValue *value) {
  return value->type->width < 32 ? convert_float(builder, value, tc_type_float(builder->context, &tc_f32)) : value;
}

TcValue *tc_build_libdevice(const TcBuilder *builder, const char *name, TcValueList operands) {
  TcContext *context = builder->context;
  TcValueList wide = {0};
  for (int i = 0; i < operands.count; i++) TC_PUSH(&context->arena, &wide, at_least_f32(builder, operands.items[i]));
  const char *symbol = tc_arena_format(&context->arena, "__nv_%s%s", name, wide.items[0]->type->width == 32 ? "f" : "");
  TcOpDraft draft = {.operands = {wide},
                     .results = TC_TYPES(wide.items[0]->type),
                     .attributes = TC_ATTRS({"symbol", tc_attr_text(context, TC_ATTR_STRING, symbol)})};
  return convert_float(builder, tc_op_result(tc_build(builder, TC_OP_TILE_LIBDEVICE, &draft)), operands.items[0]->type);
}

static TcValue *saturate(const TcBuilder *builder, TcValue *value, const TcType *type, bool is_unsigned) {
  int bits = type->width - !is_unsigned;
  value = at_least_f32(builder, value);
  TcValue *is_high = compare_floats(builder, "oge", value, ldexp(1, bits));
  TcValue *is_low = compare_floats(builder, "ole", value, is_unsigned ? 0 : -ldexp(1, bits));
  TcValue *is_outside = TC_EMIT(builder, TC_OP_ARITH_ORI, is_high,
                                compare_floats(builder, "ule", value, is_unsigned ? 0 : -ldexp(1, bits)));
  TcValue *safe = TC_EMIT(builder, TC_OP_ARITH_SELECT, is_outside, tc_build_float(builder, value->type, 0), value);
  TcValue *whole =
      tc_build_value(builder, is_unsigned ? TC_OP_ARITH_FPTOUI : TC_OP_ARITH_FPTOSI, type, TC_VALUES(safe));
  return unless(builder, unless(builder, whole, is_high, low_bits(bits)), is_low, is_unsigned ? 0 : ~low_bits(bits));
}

TcValue *tc_hlo_convert(const TcBuilder *builder, TcValue *value, bool is_unsigned, const TcType *type,
                        bool to_unsigned) {
  const TcType *from = value->type;
  if (from == type) return value;
  TcValue *real = from->part ? part(builder, TC_OP_COMPLEX_RE, value) : value;
  if (tc_type_is_bool(type))
    return tc_hlo_compare(builder, TC_HLO_NE, false, false, real, tc_build_number(builder, real->type, 0));
  if (type->part) {
    real = tc_hlo_convert(builder, real, is_unsigned, type->part, false);
    TcValue *imaginary = from->part ? convert_float(builder, part(builder, TC_OP_COMPLEX_IM, value), type->part)
                                    : tc_build_float(builder, type->part, 0);
    return tc_build_value(builder, TC_OP_COMPLEX_CREATE, type, TC_VALUES(real, imaginary));
  }
  if (real->type->format)
    return type->format ? convert_float(builder, real, type) : saturate(builder, real, type, to_unsigned);
  is_unsigned |= tc_type_is_bool(from);
  if (!type->format) return tc_build_int_resize(builder, value, type, !is_unsigned);
  value = from->kind == TC_TYPE_INDEX ? tc_build_int_resize(builder, value, tc_type_integer(builder->context, 64), true)
                                      : value;
  return tc_build_value(builder, is_unsigned ? TC_OP_ARITH_UITOFP : TC_OP_ARITH_SITOFP, type, TC_VALUES(value));
}

TcValue *tc_hlo_bitcast(const TcBuilder *builder, TcValue *value, const TcType *type) {
  return value->type == type ? value : tc_build_value(builder, TC_OP_ARITH_BITCAST, type, TC_VALUES(value));
}

static TcValue *bits_of(const TcBuilder *builder, TcValue *value) {
  return tc_hlo_bitcast(builder, value, tc_type_integer(builder->context, value->type->width));
}

static TcValue *total_order_key(const TcBuilder *builder, TcValue *value) {
  TcValue *bits = bits_of(builder, value);
  TcValue *flipped = with_constant(builder, TC_OP_ARITH_XORI, bits, low_bits(bits->type->width - 1));
  return TC_EMIT(builder, TC_OP_ARITH_SELECT, compare_ints(builder, "slt", bits, 0), flipped, bits);
}

TcValue *tc_hlo_compare(const TcBuilder *builder, TcHloDirection direction, bool is_total, bool is_unsigned,
                        TcValue *lhs, TcValue *rhs) {
  static const char *const of_floats[] = {"oeq", "une", "oge", "ogt", "ole", "olt"};
  static const char *const of_signed[] = {"eq", "ne", "sge", "sgt", "sle", "slt"};
  static const char *const of_unsigned[] = {"eq", "ne", "uge", "ugt", "ule", "ult"};
  if (lhs->type->part) {
    TcValue *parts[2][2];
    for (int i = 0; i < 4; i++)
      parts[i / 2][i % 2] = part(builder, i < 2 ? TC_OP_COMPLEX_RE : TC_OP_COMPLEX_IM, i % 2 ? rhs : lhs);
    TcValue *is_tie = tc_hlo_compare(builder, TC_HLO_EQ, false, false, parts[0][0], parts[0][1]);
    TcValue *by_real = tc_hlo_compare(builder, direction, false, false, parts[0][0], parts[0][1]);
    return TC_EMIT(builder, TC_OP_ARITH_SELECT, is_tie,
                   tc_hlo_compare(builder, direction, false, false, parts[1][0], parts[1][1]), by_real);
  }
  if (lhs->type->format && !is_total)
    return tc_build_comparison(builder, TC_OP_ARITH_CMPF, of_floats[direction], lhs, rhs);
  if (lhs->type->format) {
    lhs = total_order_key(builder, lhs);
    rhs = total_order_key(builder, rhs);
  }
  return tc_build_comparison(builder, TC_OP_ARITH_CMPI,
                             (is_unsigned || tc_type_is_bool(lhs->type) ? of_unsigned : of_signed)[direction], lhs,
                             rhs);
}

// Dividing by 1 gives what an overflow should, and the remainder 0.
static TcValue *divide(const TcBuilder *builder, bool is_unsigned, bool takes_remainder, TcValue *lhs, TcValue *rhs) {
  TcValue *by_zero = compare_ints(builder, "eq", rhs, 0);
  TcValue *is_unsafe = by_zero;
  if (!is_unsigned) {
    TcValue *is_least = compare_ints(builder, "eq", lhs, ~low_bits(lhs->type->width - 1));
    is_unsafe = TC_EMIT(builder, TC_OP_ARITH_ORI, by_zero,
                        TC_EMIT(builder, TC_OP_ARITH_ANDI, is_least, compare_ints(builder, "eq", rhs, -1)));
  }
  TcValue *divisor = unless(builder, rhs, is_unsafe, 1);
  if (!takes_remainder)
    return unless(builder, TC_EMIT(builder, is_unsigned ? TC_OP_ARITH_DIVUI : TC_OP_ARITH_DIVSI, lhs, divisor), by_zero,
                  -1);
  return TC_EMIT(builder, TC_OP_ARITH_SELECT, by_zero, lhs,
                 TC_EMIT(builder, is_unsigned ? TC_OP_ARITH_REMUI : TC_OP_ARITH_REMSI, lhs, divisor));
}

static TcValue *shift(const TcBuilder *builder, TcOpId id, TcValue *lhs, TcValue *rhs) {
  int last = lhs->type->width - 1;
  TcValue *shifted = TC_EMIT(builder, id, lhs, with_constant(builder, TC_OP_ARITH_MINUI, rhs, last));
  return id == TC_OP_ARITH_SHRSI ? shifted : unless(builder, shifted, compare_ints(builder, "ugt", rhs, last), 0);
}

// One squaring for each bit of the exponent.
static TcValue *integer_power(const TcBuilder *builder, bool is_unsigned, TcValue *base, TcValue *exponent) {
  TcValue *power = tc_build_int(builder, base->type, 1);
  TcValue *square = base;
  for (int bit = 0; bit < base->type->width; bit++) {
    TcValue *is_clear = compare_ints(
        builder, "eq", with_constant(builder, TC_OP_ARITH_ANDI, exponent, (int64_t)(UINT64_C(1) << bit)), 0);
    power = TC_EMIT(builder, TC_OP_ARITH_MULI, power, unless(builder, square, is_clear, 1));
    square = TC_EMIT(builder, TC_OP_ARITH_MULI, square, square);
  }
  if (is_unsigned) return power;
  TcValue *is_large = compare_ints(builder, "ugt", with_constant(builder, TC_OP_ARITH_ADDI, base, 1), 2);
  return unless(builder, power, TC_EMIT(builder, TC_OP_ARITH_ANDI, is_large, compare_ints(builder, "slt", exponent, 0)),
                0);
}

static TcValue *integer_arithmetic(const TcBuilder *builder, TcOpId id, bool is_unsigned, TcValue *x, TcValue *y) {
  is_unsigned |= tc_type_is_bool(x->type);
  switch (id) {
  case TC_OP_STABLEHLO_ADD:
    return TC_EMIT(builder, tc_type_is_bool(x->type) ? TC_OP_ARITH_ORI : TC_OP_ARITH_ADDI, x, y);
  case TC_OP_STABLEHLO_SUBTRACT: return TC_EMIT(builder, TC_OP_ARITH_SUBI, x, y);
  case TC_OP_STABLEHLO_MULTIPLY: return TC_EMIT(builder, TC_OP_ARITH_MULI, x, y);
  case TC_OP_STABLEHLO_MAXIMUM: return TC_EMIT(builder, is_unsigned ? TC_OP_ARITH_MAXUI : TC_OP_ARITH_MAXSI, x, y);
  case TC_OP_STABLEHLO_MINIMUM: return TC_EMIT(builder, is_unsigned ? TC_OP_ARITH_MINUI : TC_OP_ARITH_MINSI, x, y);
  case TC_OP_STABLEHLO_AND: return TC_EMIT(builder, TC_OP_ARITH_ANDI, x, y);
  case TC_OP_STABLEHLO_OR: return TC_EMIT(builder, TC_OP_ARITH_ORI, x, y);
  case TC_OP_STABLEHLO_XOR: return TC_EMIT(builder, TC_OP_ARITH_XORI, x, y);
  case TC_OP_STABLEHLO_NOT: return with_constant(builder, TC_OP_ARITH_XORI, x, -1);
  case TC_OP_STABLEHLO_NEGATE: return TC_EMIT(builder, TC_OP_ARITH_SUBI, tc_build_int(builder, x->type, 0), x);
  case TC_OP_STABLEHLO_ABS:
    return TC_EMIT(builder, TC_OP_ARITH_MAXSI, x, integer_arithmetic(builder, TC_OP_STABLEHLO_NEGATE, false, x, x));
  case TC_OP_STABLEHLO_SIGN:
    return with_constant(builder, TC_OP_ARITH_MINSI, with_constant(builder, TC_OP_ARITH_MAXSI, x, -1), 1);
  case TC_OP_STABLEHLO_POPCNT: return TC_EMIT(builder, TC_OP_MATH_CTPOP, x);
  case TC_OP_STABLEHLO_COUNT_LEADING_ZEROS: return TC_EMIT(builder, TC_OP_MATH_CTLZ, x);
  case TC_OP_STABLEHLO_DIVIDE:
  case TC_OP_STABLEHLO_REMAINDER: return divide(builder, is_unsigned, id == TC_OP_STABLEHLO_REMAINDER, x, y);
  case TC_OP_STABLEHLO_POWER: return integer_power(builder, is_unsigned, x, y);
  case TC_OP_STABLEHLO_SHIFT_LEFT: return shift(builder, TC_OP_ARITH_SHLI, x, y);
  case TC_OP_STABLEHLO_SHIFT_RIGHT_LOGICAL: return shift(builder, TC_OP_ARITH_SHRUI, x, y);
  case TC_OP_STABLEHLO_SHIFT_RIGHT_ARITHMETIC: return shift(builder, TC_OP_ARITH_SHRSI, x, y);
  case TC_OP_CHLO_MULHI:
    return tc_build(builder, is_unsigned ? TC_OP_ARITH_MULUI_EXTENDED : TC_OP_ARITH_MULSI_EXTENDED,
                    &(TcOpDraft){.operands = {TC_VALUES(x, y)}, .results = TC_TYPES(x->type, x->type)})
        ->results.items[1];
  default: return NULL;
  }
}

static TcValue *logistic(const TcBuilder *builder, TcValue *x) {
  TcValue *wide = at_least_f32(builder, x);
  TcValue *one = tc_build_float(builder, wide->type, 1);
  TcValue *power = TC_EMIT(builder, TC_OP_MATH_EXP, TC_EMIT(builder, TC_OP_ARITH_NEGF, wide));
  return convert_float(builder, TC_EMIT(builder, TC_OP_ARITH_DIVF, one, TC_EMIT(builder, TC_OP_ARITH_ADDF, one, power)),
                       x->type);
}

static TcValue *next_after(const TcBuilder *builder, TcValue *x, TcValue *y) {
  TcValue *bits = bits_of(builder, x);
  TcValue *rises = tc_build_comparison(builder, TC_OP_ARITH_CMPF, "olt", x, y);
  TcValue *shrinks = TC_EMIT(builder, TC_OP_ARITH_XORI, rises, compare_floats(builder, "ogt", x, 0));
  TcValue *step = unless(builder, tc_build_int(builder, bits->type, 1), shrinks, -1);
  TcValue *next = tc_hlo_bitcast(builder, TC_EMIT(builder, TC_OP_ARITH_ADDI, bits, step), x->type);
  TcValue *least =
      TC_EMIT(builder, TC_OP_MATH_COPYSIGN, tc_build_float(builder, x->type, tc_float_decode(x->type->format, 1)), y);
  next = TC_EMIT(builder, TC_OP_ARITH_SELECT, compare_floats(builder, "oeq", x, 0), least, next);
  next = TC_EMIT(builder, TC_OP_ARITH_SELECT, tc_build_comparison(builder, TC_OP_ARITH_CMPF, "oeq", x, y), y, next);
  TcValue *has_nan = tc_build_comparison(builder, TC_OP_ARITH_CMPF, "uno", x, y);
  return TC_EMIT(builder, TC_OP_ARITH_SELECT, has_nan, tc_build_float(builder, x->type, NAN), next);
}

static TcValue *float_formula(const TcBuilder *builder, TcOpId id, TcValue *x, TcValue *y) {
  switch (id) {
  case TC_OP_STABLEHLO_REAL:
  case TC_OP_CHLO_CONJ: return x;
  case TC_OP_STABLEHLO_IMAG: return tc_build_float(builder, x->type, 0);
  case TC_OP_STABLEHLO_COMPLEX:
    return tc_build_value(builder, TC_OP_COMPLEX_CREATE, tc_type_complex(builder->context, x->type), TC_VALUES(x, y));
  case TC_OP_STABLEHLO_LOGISTIC: return logistic(builder, x);
  case TC_OP_STABLEHLO_SIGN: {
    TcValue *unit = TC_EMIT(builder, TC_OP_MATH_COPYSIGN, tc_build_float(builder, x->type, 1), x);
    return TC_EMIT(builder, TC_OP_ARITH_SELECT, compare_floats(builder, "ueq", x, 0), x, unit);
  }
  case TC_OP_STABLEHLO_IS_FINITE: return tc_build_value(builder, TC_OP_MATH_ISFINITE, NULL, TC_VALUES(x));
  case TC_OP_CHLO_IS_INF: return tc_build_value(builder, TC_OP_MATH_ISINF, NULL, TC_VALUES(x));
  case TC_OP_CHLO_IS_POS_INF: return compare_floats(builder, "oeq", x, INFINITY);
  case TC_OP_CHLO_IS_NEG_INF: return compare_floats(builder, "oeq", x, -INFINITY);
  case TC_OP_CHLO_NEXT_AFTER: return next_after(builder, x, y);
  case TC_OP_CHLO_DIGAMMA:
  case TC_OP_CHLO_POLYGAMMA:
  case TC_OP_CHLO_ZETA:
  case TC_OP_CHLO_BESSEL_I1E: return tc_hlo_special_function(builder, id, x, y);
  case TC_OP_CHLO_LGAMMA: return tc_build_libdevice(builder, "lgamma", TC_VALUES(x));
  case TC_OP_CHLO_ERF_INV: return tc_build_libdevice(builder, "erfinv", TC_VALUES(x));
  default: return NULL;
  }
}

static TcValue *quarter_turn(const TcBuilder *builder, TcValue *z, bool is_clockwise) {
  TcValue *parts[] = {part(builder, TC_OP_COMPLEX_IM, z), part(builder, TC_OP_COMPLEX_RE, z)};
  parts[is_clockwise] = TC_EMIT(builder, TC_OP_ARITH_NEGF, parts[is_clockwise]);
  return tc_build_value(builder, TC_OP_COMPLEX_CREATE, z->type, TC_VALUES(parts[0], parts[1]));
}

static TcValue *complex_formula(const TcBuilder *builder, TcOpId id, TcValue *z) {
  switch (id) {
  case TC_OP_CHLO_TAN: return TC_EMIT(builder, TC_OP_COMPLEX_TAN, z);
  case TC_OP_CHLO_COSH: return TC_EMIT(builder, TC_OP_COMPLEX_COS, quarter_turn(builder, z, true));
  case TC_OP_CHLO_SINH:
    return quarter_turn(builder, TC_EMIT(builder, TC_OP_COMPLEX_SIN, quarter_turn(builder, z, true)), false);
  default: return NULL;
  }
}

static const struct {
  TcOpId id;
  TcOpId of_floats;
  TcOpId of_complex;
} counterparts[] = {
    {TC_OP_STABLEHLO_ADD, TC_OP_ARITH_ADDF, TC_OP_COMPLEX_ADD},
    {TC_OP_STABLEHLO_SUBTRACT, TC_OP_ARITH_SUBF, TC_OP_COMPLEX_SUB},
    {TC_OP_STABLEHLO_MULTIPLY, TC_OP_ARITH_MULF, TC_OP_COMPLEX_MUL},
    {TC_OP_STABLEHLO_DIVIDE, TC_OP_ARITH_DIVF, TC_OP_COMPLEX_DIV},
    {TC_OP_STABLEHLO_REMAINDER, TC_OP_ARITH_REMF, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_MAXIMUM, TC_OP_ARITH_MAXIMUMF, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_MINIMUM, TC_OP_ARITH_MINIMUMF, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_NEGATE, TC_OP_ARITH_NEGF, TC_OP_COMPLEX_NEG},
    {TC_OP_STABLEHLO_ABS, TC_OP_MATH_ABSF, TC_OP_COMPLEX_ABS},
    {TC_OP_STABLEHLO_REAL, TC_OP_UNKNOWN, TC_OP_COMPLEX_RE},
    {TC_OP_STABLEHLO_IMAG, TC_OP_UNKNOWN, TC_OP_COMPLEX_IM},
    {TC_OP_STABLEHLO_SIGN, TC_OP_UNKNOWN, TC_OP_COMPLEX_SIGN},
    {TC_OP_CHLO_CONJ, TC_OP_UNKNOWN, TC_OP_COMPLEX_CONJ},
    {TC_OP_STABLEHLO_POWER, TC_OP_MATH_POWF, TC_OP_COMPLEX_POW},
    {TC_OP_STABLEHLO_ATAN2, TC_OP_MATH_ATAN2, TC_OP_COMPLEX_ATAN2},
    {TC_OP_STABLEHLO_FMA, TC_OP_MATH_FMA, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_CEIL, TC_OP_MATH_CEIL, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_FLOOR, TC_OP_MATH_FLOOR, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_ROUND_NEAREST_AFZ, TC_OP_MATH_ROUND, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_ROUND_NEAREST_EVEN, TC_OP_MATH_ROUNDEVEN, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_CBRT, TC_OP_MATH_CBRT, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_SQRT, TC_OP_MATH_SQRT, TC_OP_COMPLEX_SQRT},
    {TC_OP_STABLEHLO_RSQRT, TC_OP_MATH_RSQRT, TC_OP_COMPLEX_RSQRT},
    {TC_OP_STABLEHLO_EXPONENTIAL, TC_OP_MATH_EXP, TC_OP_COMPLEX_EXP},
    {TC_OP_STABLEHLO_EXPONENTIAL_MINUS_ONE, TC_OP_MATH_EXPM1, TC_OP_COMPLEX_EXPM1},
    {TC_OP_STABLEHLO_EXP2, TC_OP_MATH_EXP2, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_LOG, TC_OP_MATH_LOG, TC_OP_COMPLEX_LOG},
    {TC_OP_STABLEHLO_LOG2, TC_OP_MATH_LOG2, TC_OP_UNKNOWN},
    {TC_OP_STABLEHLO_LOG_PLUS_ONE, TC_OP_MATH_LOG1P, TC_OP_COMPLEX_LOG1P},
    {TC_OP_STABLEHLO_SINE, TC_OP_MATH_SIN, TC_OP_COMPLEX_SIN},
    {TC_OP_STABLEHLO_COSINE, TC_OP_MATH_COS, TC_OP_COMPLEX_COS},
    {TC_OP_STABLEHLO_TAN, TC_OP_MATH_TAN, TC_OP_COMPLEX_TAN},
    {TC_OP_STABLEHLO_TANH, TC_OP_MATH_TANH, TC_OP_COMPLEX_TANH},
    {TC_OP_CHLO_ACOS, TC_OP_MATH_ACOS, TC_OP_UNKNOWN},
    {TC_OP_CHLO_ACOSH, TC_OP_MATH_ACOSH, TC_OP_UNKNOWN},
    {TC_OP_CHLO_ASIN, TC_OP_MATH_ASIN, TC_OP_UNKNOWN},
    {TC_OP_CHLO_ASINH, TC_OP_MATH_ASINH, TC_OP_UNKNOWN},
    {TC_OP_CHLO_ATAN, TC_OP_MATH_ATAN, TC_OP_UNKNOWN},
    {TC_OP_CHLO_ATANH, TC_OP_MATH_ATANH, TC_OP_UNKNOWN},
    {TC_OP_CHLO_COSH, TC_OP_MATH_COSH, TC_OP_UNKNOWN},
    {TC_OP_CHLO_SINH, TC_OP_MATH_SINH, TC_OP_UNKNOWN},
    {TC_OP_CHLO_ERF, TC_OP_MATH_ERF, TC_OP_UNKNOWN},
    {TC_OP_CHLO_ERFC, TC_OP_MATH_ERFC, TC_OP_UNKNOWN},
};

TcValue *tc_hlo_arithmetic(const TcBuilder *builder, TcOpId id, bool is_unsigned, TcValueList operands) {
  TcValue *x = operands.items[0];
  TcValue *y = operands.items[operands.count - 1];
  const TcType *type = x->type;
  if (id == TC_OP_CHLO_SQUARE)
    return tc_hlo_arithmetic(builder, TC_OP_STABLEHLO_MULTIPLY, is_unsigned, TC_VALUES(x, x));
  if (tc_type_is_int(type)) return integer_arithmetic(builder, id, is_unsigned, x, y);
  if (type->part && (id == TC_OP_STABLEHLO_MAXIMUM || id == TC_OP_STABLEHLO_MINIMUM))
    return TC_EMIT(builder, TC_OP_ARITH_SELECT,
                   tc_hlo_compare(builder, id == TC_OP_STABLEHLO_MAXIMUM ? TC_HLO_GT : TC_HLO_LT, false, false, x, y),
                   x, y);
  for (int i = 0; i < TC_COUNT(counterparts); i++) {
    TcOpId counterpart = type->part ? counterparts[i].of_complex : counterparts[i].of_floats;
    if (counterparts[i].id != id || !counterpart) continue;
    bool gives_part =
        counterpart == TC_OP_COMPLEX_ABS || counterpart == TC_OP_COMPLEX_RE || counterpart == TC_OP_COMPLEX_IM;
    return tc_build_value(builder, counterpart, gives_part ? type->part : type, operands);
  }
  return type->part ? complex_formula(builder, id, x) : float_formula(builder, id, x, y);
}

// Rounds the bits to nearest even, and then sends what the exponent cannot hold to infinity or to zero.
static TcValue *reduce_precision(const TcBuilder *builder, const TcOp *op, TcValue *x) {
  const TcFloatFormat *format = x->type->format;
  int64_t exponent_bits = tc_op_int(op, "exponent_bits", 0);
  int64_t dropped = format->fraction_bits - tc_op_int(op, "mantissa_bits", 0);
  TcValue *rounded = x;
  if (dropped > 0) {
    TcValue *bits = bits_of(builder, x);
    TcValue *is_odd =
        with_constant(builder, TC_OP_ARITH_ANDI, with_constant(builder, TC_OP_ARITH_SHRUI, bits, dropped), 1);
    bits = with_constant(builder, TC_OP_ARITH_ADDI, TC_EMIT(builder, TC_OP_ARITH_ADDI, bits, is_odd),
                         low_bits((int)dropped - 1));
    rounded = tc_hlo_bitcast(builder, with_constant(builder, TC_OP_ARITH_ANDI, bits, ~low_bits((int)dropped)), x->type);
  }
  if (exponent_bits < format->width - 1 - format->fraction_bits) {
    int bias = (1 << (exponent_bits - 1)) - 1;
    TcValue *size = TC_EMIT(builder, TC_OP_MATH_ABSF, rounded);
    TcValue *overflows = compare_floats(builder, "oge", size, ldexp(1, bias + 1));
    TcValue *underflows = compare_floats(builder, "olt", size, ldexp(1, 1 - bias));
    size = TC_EMIT(builder, TC_OP_ARITH_SELECT, overflows, tc_build_float(builder, x->type, INFINITY), size);
    size = TC_EMIT(builder, TC_OP_ARITH_SELECT, underflows, tc_build_float(builder, x->type, 0), size);
    rounded = TC_EMIT(builder, TC_OP_MATH_COPYSIGN, size, x);
  }
  TcValue *for_nan = dropped == format->fraction_bits ? tc_build_float(builder, x->type, INFINITY) : x;
  return TC_EMIT(builder, TC_OP_ARITH_SELECT, compare_floats(builder, "uno", x, 0), for_nan, rounded);
}

TcValue *tc_hlo_promote(const TcHloLowering *lowering, const TcBuilder *builder, TcValue *element, const TcValue *from,
                        const TcValue *to) {
  return tc_hlo_convert(builder, element, lowering->is_unsigned[from->id], tc_element_type(to->type),
                        lowering->is_unsigned[to->id]);
}

TcValue *tc_hlo_scalar(TcHloLowering *lowering, const TcBuilder *builder, const TcOp *op, TcValueList operands) {
  TcValue **in = operands.items;
  bool is_unsigned = lowering->is_unsigned[op->operands.items[0]->id];
  const TcType *type = tc_op_result(op)->type->element;
  TcValue *value = NULL;
  switch (tc_hlo_applied_op(op)) {
  case TC_OP_STABLEHLO_CONVERT:
    return tc_hlo_promote(lowering, builder, in[0], op->operands.items[0], tc_op_result(op));
  case TC_OP_STABLEHLO_SELECT: return tc_build_like_last(builder, TC_OP_ARITH_SELECT, operands);
  case TC_OP_STABLEHLO_COMPARE:
    return tc_hlo_compare(builder, tc_hlo_direction(op), tc_attr_has_word(tc_op_attr(op, "compare_type"), "TOTALORDER"),
                          is_unsigned, in[0], in[1]);
  case TC_OP_STABLEHLO_CLAMP:
    value = tc_hlo_arithmetic(builder, TC_OP_STABLEHLO_MAXIMUM, is_unsigned, TC_VALUES(in[1], in[0]));
    return tc_hlo_arithmetic(builder, TC_OP_STABLEHLO_MINIMUM, is_unsigned, TC_VALUES(value, in[2]));
  case TC_OP_STABLEHLO_REDUCE_PRECISION:
    value = type->format->specials == TC_SPECIALS_IEEE ? reduce_precision(builder, op, in[0]) : NULL;
    break;
  case TC_OP_STABLEHLO_BITCAST_CONVERT:
    value = type->part && type != in[0]->type ? NULL : tc_hlo_bitcast(builder, in[0], type);
    break;
  case TC_OP_STABLEHLO_RESHAPE:
  case TC_OP_STABLEHLO_BROADCAST_IN_DIM: return in[0];
  default: value = tc_hlo_arithmetic(builder, tc_hlo_applied_op(op), is_unsigned, operands);
  }
  return value ? value : tc_hlo_refuse(lowering, builder, op, type);
}

static TcValue *scalar_constant(const TcBuilder *builder, const TcAttr *value, const TcType *type) {
  if (!type->part)
    return type->format
               ? tc_build_constant(builder, tc_attr_new(builder->context, (TcAttr){TC_ATTR_FLOAT, type,
                                                                                   .integer = tc_attr_bits(value, 0)}))
               : tc_build_int(builder, type, tc_attr_bits(value, 0));
  TcValue *real = tc_build_float(builder, type->part, tc_attr_real(value, 0));
  return tc_build_value(builder, TC_OP_COMPLEX_CREATE, type,
                        TC_VALUES(real, tc_build_float(builder, type->part, tc_attr_real(value, 1))));
}

static bool are_scalar_tensors(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (values.items[i]->type->kind != TC_TYPE_TENSOR || values.items[i]->type->rank != 0) return false;
  }
  return true;
}

static TcValueList inline_block(TcHloLowering *lowering, const TcBuilder *builder, const TcBlock *block,
                                TcValueList arguments, int depth);

// Empty if the op has no such lowering.
static TcValueList inline_op(TcHloLowering *lowering, const TcBuilder *builder, const TcOp *op, TcValueList operands,
                             int depth) {
  enum { DEEPEST_CALL = 4 };
  const TcOp *callee = tc_op_is(op, TC_OP_FUNC_CALL) ? tc_symbol_lookup(op, tc_op_string(op, "callee")) : NULL;
  const TcBlock *body = callee && !callee->unread_text && depth < DEEPEST_CALL ? tc_op_body(callee, 0) : NULL;
  if (body && !body->next) return inline_block(lowering, builder, body, operands, depth + 1);
  bool is_ours = tc_op_in_dialect(op, TC_DIALECT_STABLEHLO) || tc_op_in_dialect(op, TC_DIALECT_CHLO);
  if (is_ours && tc_op_has_trait(op, TC_CONSTANT) && tc_op_attr(op, "value")->dense.bytes)
    return tc_hlo_one(lowering, scalar_constant(builder, tc_op_attr(op, "value"), tc_op_result(op)->type->element));
  bool is_mapped =
      is_ours && op->info->def->details && operands.count > 0 && op->results.count == 1 && op->regions.count == 0;
  return is_mapped ? tc_hlo_one(lowering, tc_hlo_scalar(lowering, builder, op, operands)) : (TcValueList){0};
}

static TcValueList inline_block(TcHloLowering *lowering, const TcBuilder *builder, const TcBlock *block,
                                TcValueList arguments, int depth) {
  TcMapping mapping = {0};
  for (int i = 0; i < arguments.count; i++) tc_mapping_put(&mapping, block->arguments.items[i], arguments.items[i]);
  TcValueList operands = {0};
  TC_EACH_OP (op, block) {
    bool is_scalar = are_scalar_tensors(op->operands) && are_scalar_tensors(op->results);
    operands = (TcValueList){0};
    for (int i = 0; is_scalar && i < op->operands.count; i++) {
      TcValue *value = tc_mapping_get(&mapping, op->operands.items[i]);
      TC_PUSH(lowering->arena, &operands,
              tc_value_is_tensor(value) ? tc_container_read(builder, value, (TcValueList){0}) : value);
    }
    if (op == block->last) break;
    TcValueList results = is_scalar ? inline_op(lowering, builder, op, operands, depth) : (TcValueList){0};
    if (results.count == 0 && !lowering->refused) lowering->refused = op;
    for (int i = 0; i < op->results.count; i++) {
      TcValue *result = op->results.items[i];
      tc_mapping_put(&mapping, result,
                     results.count > 0 ? results.items[i] : tc_hlo_refuse(lowering, builder, op, result->type));
    }
  }
  tc_mapping_free(&mapping);
  return operands;
}

TcValueList tc_hlo_inline(TcHloLowering *lowering, const TcBuilder *builder, const TcBlock *block,
                          TcValueList arguments) {
  return inline_block(lowering, builder, block, arguments, 0);
}
