// TOSA's element-wise ops, which broadcast.
#include <math.h>

#include "interpreter/ops/tosa/evaluation.h"

static const TcData *operand(TcTosa *tosa, int index) {
  const TcData *data = tc_tosa_in(tosa, index);
  bool is_whole =
      data->rank == tosa->shape.rank && data->count == tc_shape_element_count(tosa->shape.rank, tosa->shape.sizes);
  return is_whole || data->count == 1 ? data : tc_tosa_broadcast(tosa, data, tosa->shape);
}

static const TcData *unary(TcTosa *tosa) {
  return tc_tosa_math(tosa, tc_tosa_scalar_op(tosa, tosa->input), tosa->input, tc_tosa_in(tosa, 0), NULL);
}

static const TcData *binary(TcTosa *tosa) {
  return tc_tosa_math(tosa, tc_tosa_scalar_op(tosa, tosa->input), tosa->input, operand(tosa, 0), operand(tosa, 1));
}

static const TcData *absolute(TcTosa *tosa) {
  if (tosa->input.format) return unary(tosa);
  const TcData *x = tc_tosa_in(tosa, 0);
  const TcData *negated = tc_tosa_math(tosa, TC_OP_ARITH_SUBI, tosa->input, tc_tosa_integer(tosa, 0), x);
  return tc_tosa_math(tosa, TC_OP_ARITH_MAXSI, tosa->input, x, negated);
}

static const TcData *invert(TcTosa *tosa) {
  const TcData *ones = tc_tosa_integer(tosa, tc_int_canonical(tosa->input.width, UINT64_MAX));
  return tc_tosa_math(tosa, TC_OP_ARITH_XORI, tosa->input, tc_tosa_in(tosa, 0), ones);
}

static const TcData *reciprocal(TcTosa *tosa) {
  return tc_tosa_math(tosa, TC_OP_ARITH_DIVF, tosa->input, tc_tosa_real(tosa, 1), tc_tosa_in(tosa, 0));
}

static const TcData *sigmoid(TcTosa *tosa) {
  TcScalarType type = tosa->input;
  const TcData *one = tc_tosa_real(tosa, 1);
  const TcData *negated = tc_tosa_math(tosa, TC_OP_ARITH_NEGF, type, tc_tosa_in(tosa, 0), NULL);
  const TcData *power = tc_tosa_math(tosa, TC_OP_MATH_EXP, type, negated, NULL);
  return tc_tosa_math(tosa, TC_OP_ARITH_DIVF, type, one, tc_tosa_math(tosa, TC_OP_ARITH_ADDF, type, power, one));
}

static const TcData *bound(TcTosa *tosa, const char *name) {
  const TcAttr *attr = tc_op_attr(tosa->op, name);
  return tosa->input.format ? tc_tosa_real(tosa, tc_attr_real(attr, 0)) : tc_tosa_integer(tosa, attr->integer);
}

static const TcData *clamp(TcTosa *tosa) {
  TcScalarType type = tosa->input;
  const TcData *raised =
      tc_tosa_math(tosa, tc_tosa_scalar_op(tosa, type), type, tc_tosa_in(tosa, 0), bound(tosa, "min_val"));
  return tc_tosa_math(tosa, type.format ? TC_OP_ARITH_MINIMUMF : TC_OP_ARITH_MINSI, type, raised,
                      bound(tosa, "max_val"));
}

static inline int rounding_shift(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int64_t shift = in[1].integer;
  if (shift < 0 || shift >= types->operand.width) return TC_POISON_SHIFT;
  out->integer = (in[0].integer >> shift) + (shift > 0 && (in[0].integer >> (shift - 1) & 1));
  return TC_FAULT_NONE;
}
TC_LANE_OP(rounding_shift, 2, .rule = TC_RULE_INTEGER);

static const TcData *shift_right(TcTosa *tosa) {
  if (!tc_op_flag(tosa->op, "round")) return binary(tosa);
  const TcData *in[] = {operand(tosa, 0), operand(tosa, 1)};
  return tc_tosa_apply(tosa, &rounding_shift_op, (TcLaneTypes){.operand = tosa->input, .result = tosa->input}, in);
}

static const TcData *compare(TcTosa *tosa) {
  enum { EQ = 0, SGT = 4, SGE = 5, OEQ = 1, OGT = 2, OGE = 3 };
  bool is_float = tosa->input.format != NULL;
  int predicate = is_float ? OEQ : EQ;
  if (tc_op_is(tosa->op, TC_OP_TOSA_GREATER)) predicate = is_float ? OGT : SGT;
  if (tc_op_is(tosa->op, TC_OP_TOSA_GREATER_EQUAL)) predicate = is_float ? OGE : SGE;
  return tc_tosa_compare(tosa, predicate, tosa->input, operand(tosa, 0), operand(tosa, 1));
}

static const TcData *choose(TcTosa *tosa) {
  return tc_tosa_select(tosa, tosa->output, operand(tosa, 0), operand(tosa, 1), operand(tosa, 2));
}

// The predicate says whether the result is unsigned.
static inline int to_integer(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  if (isnan(in[0].real)) return TC_POISON_OUT_OF_RANGE;
  double whole = rint(in[0].real);
  uint64_t half = UINT64_C(1) << (types->result.width - 1);
  if (types->predicate) {
    out->bits = whole <= 0 ? 0 : whole >= 2 * (double)half ? UINT64_MAX : (uint64_t)whole;
  } else {
    out->bits = whole <= -(double)half ? 0 - half : whole >= (double)half ? half - 1 : (uint64_t)(int64_t)whole;
  }
  return TC_FAULT_NONE;
}
TC_LANE_OP(to_integer, 1, .rule = TC_RULE_TO_INTEGER);

static const TcData *cast(TcTosa *tosa) {
  enum { NE = 1, UNE = 13 };
  TcLaneTypes types = {.operand = tosa->input, .result = tosa->output};
  const TcData *x = tc_tosa_in(tosa, 0);
  bool is_unsigned = tosa->input.width == 1 || tc_tosa_input_is_unsigned(tosa->op);
  if (tosa->output.width == 1)
    return tc_tosa_compare(tosa, tosa->input.format ? UNE : NE, tosa->input, x, tc_tosa_integer(tosa, 0));
  if (tosa->input.format && !tosa->output.format) {
    types.predicate = tc_tosa_output_is_unsigned(tosa->op);
    return tc_tosa_apply(tosa, &to_integer_op, types, &x);
  }
  if (!tosa->input.format && tosa->output.format)
    return tc_tosa_apply(tosa, tc_lane_op(is_unsigned ? TC_OP_ARITH_UITOFP : TC_OP_ARITH_SITOFP), types, &x);
  if (!tosa->input.format && is_unsigned) return tc_tosa_apply(tosa, tc_lane_op(TC_OP_ARITH_EXTUI), types, &x);
  return tc_tosa_convert(tosa, x, tosa->input, tosa->output);
}

static const TcOpMeaning ops[] = {
    TC_TOSA_MEANING(ADD, binary, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI),
    TC_TOSA_MEANING(SUB, binary, TC_OP_ARITH_SUBF, TC_OP_ARITH_SUBI),
    TC_TOSA_MEANING(POW, binary, TC_OP_MATH_POWF),
    TC_TOSA_MEANING(MAXIMUM, binary, TC_OP_ARITH_MAXIMUMF, TC_OP_ARITH_MAXSI),
    TC_TOSA_MEANING(MINIMUM, binary, TC_OP_ARITH_MINIMUMF, TC_OP_ARITH_MINSI),
    TC_TOSA_MEANING(INTDIV, binary, .on_integers = TC_OP_ARITH_DIVSI),
    TC_TOSA_MEANING(ARITHMETIC_RIGHT_SHIFT, shift_right, .on_integers = TC_OP_ARITH_SHRSI),
    TC_TOSA_MEANING(LOGICAL_LEFT_SHIFT, binary, .on_integers = TC_OP_ARITH_SHLI),
    TC_TOSA_MEANING(LOGICAL_RIGHT_SHIFT, binary, .on_integers = TC_OP_ARITH_SHRUI),
    TC_TOSA_MEANING(BITWISE_AND, binary, .on_integers = TC_OP_ARITH_ANDI),
    TC_TOSA_MEANING(BITWISE_OR, binary, .on_integers = TC_OP_ARITH_ORI),
    TC_TOSA_MEANING(BITWISE_XOR, binary, .on_integers = TC_OP_ARITH_XORI),
    TC_TOSA_MEANING(LOGICAL_AND, binary, .on_integers = TC_OP_ARITH_ANDI),
    TC_TOSA_MEANING(LOGICAL_OR, binary, .on_integers = TC_OP_ARITH_ORI),
    TC_TOSA_MEANING(LOGICAL_XOR, binary, .on_integers = TC_OP_ARITH_XORI),
    TC_TOSA_MEANING(BITWISE_NOT, invert),
    TC_TOSA_MEANING(LOGICAL_NOT, invert),
    TC_TOSA_MEANING(CLZ, unary, .on_integers = TC_OP_MATH_CTLZ),
    TC_TOSA_MEANING(ABS, absolute, TC_OP_MATH_ABSF),
    TC_TOSA_MEANING(CEIL, unary, TC_OP_MATH_CEIL),
    TC_TOSA_MEANING(FLOOR, unary, TC_OP_MATH_FLOOR),
    TC_TOSA_MEANING(COS, unary, TC_OP_MATH_COS),
    TC_TOSA_MEANING(SIN, unary, TC_OP_MATH_SIN),
    TC_TOSA_MEANING(EXP, unary, TC_OP_MATH_EXP),
    TC_TOSA_MEANING(LOG, unary, TC_OP_MATH_LOG),
    TC_TOSA_MEANING(RSQRT, unary, TC_OP_MATH_RSQRT),
    TC_TOSA_MEANING(ERF, unary, TC_OP_MATH_ERF),
    TC_TOSA_MEANING(TANH, unary, TC_OP_MATH_TANH),
    TC_TOSA_MEANING(RECIPROCAL, reciprocal),
    TC_TOSA_MEANING(SIGMOID, sigmoid),
    TC_TOSA_MEANING(CLAMP, clamp, TC_OP_ARITH_MAXIMUMF, TC_OP_ARITH_MAXSI),
    TC_TOSA_MEANING(EQUAL, compare),
    TC_TOSA_MEANING(GREATER, compare),
    TC_TOSA_MEANING(GREATER_EQUAL, compare),
    TC_TOSA_MEANING(SELECT, choose),
    TC_TOSA_MEANING(CAST, cast),
};

const TcOpTable tc_ops_tosa_elementwise = {ops, TC_COUNT(ops)};
