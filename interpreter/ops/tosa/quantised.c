// TOSA's fixed-point arithmetic: zero points, scales and tables.
#include "interpreter/ops/tosa/evaluation.h"

typedef __int128 Wide;

// Bits of a lane op's `predicate`.
enum { ROUNDS_TWICE = 1, IS_SCALE_32 = 2 };

static inline Wide scale(const TcLaneTypes *types, const TcLane *in) {
  int64_t shift = in[2].integer;
  Wide half = ((Wide)1 << shift) >> 1;
  if ((types->predicate & ROUNDS_TWICE) && shift > 31) half += in[0].integer >= 0 ? 1 << 30 : -(1 << 30);
  return ((Wide)in[0].integer * in[1].integer + half) >> shift;
}

static inline int apply_scale(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  if (in[2].bits > 63) return TC_POISON_SHIFT;
  out->bits = (uint64_t)scale(types, in);
  return TC_FAULT_NONE;
}
TC_LANE_OP(apply_scale, 3, .rule = TC_RULE_INTEGER);

static inline int shifted_product(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  if (in[2].bits > 63 || (in[2].integer > 0 && types->operand.width != 32)) return TC_POISON_SHIFT;
  Wide product = scale(types, in);
  out->bits = (uint64_t)product;
  return in[2].integer > 0 && (product < INT32_MIN || product > INT32_MAX) ? TC_POISON_OVERFLOW : TC_FAULT_NONE;
}
TC_LANE_OP(shifted_product, 3, .rule = TC_RULE_INTEGER);

static inline int checked_scale(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  if (in[1].integer < 0 || in[2].integer < 2 || in[2].integer > 62) return TC_POISON_SHIFT;
  Wide result = scale(types, in);
  out->bits = (uint64_t)result;
  int64_t limit = INT64_C(1) << (in[2].integer - 1);
  bool is_too_large = (types->predicate & IS_SCALE_32) && (in[0].integer < -limit || in[0].integer >= limit);
  return is_too_large || result < INT32_MIN || result > INT32_MAX ? TC_POISON_OVERFLOW : TC_FAULT_NONE;
}
TC_LANE_OP(checked_scale, 3, .rule = TC_RULE_INTEGER);

// Takes an input of i16, and the entries of the table below and above it.
static inline int interpolate(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  int64_t slope = in[2].integer - in[1].integer;
  out->integer = (in[1].integer * 128) + (slope * (in[0].integer & 127));
  return slope < INT16_MIN || slope > INT16_MAX ? TC_POISON_OVERFLOW : TC_FAULT_NONE;
}
TC_LANE_OP(interpolate, 3, .rule = TC_RULE_INTEGER);

static const TcData *zero_extended(TcTosa *tosa, const TcData *data, TcScalarType type) {
  return tc_tosa_apply(tosa, tc_lane_op(TC_OP_ARITH_EXTUI), (TcLaneTypes){.operand = type, .result = TC_TOSA_WIDE},
                       &data);
}

const TcData *tc_tosa_centred(TcTosa *tosa, int operand, const char *zero_point) {
  TcScalarType type = tc_tosa_element(tosa, operand);
  const TcData *data = tc_tosa_in(tosa, operand);
  const TcData *zero = tc_tosa_parameter(tosa, zero_point);
  if (!zero) return NULL;
  if (type.format) {
    if (zero->lanes[0].real == 0) return data;
    tc_undefined(tosa->exec, TC_FINDING_PROMISE, -1, "has floats, so '%s' must be 0", zero_point);
    return tc_tosa_own(tosa, NULL);
  }
  if (operand == 0 && tc_tosa_input_is_unsigned(tosa->op)) {
    data = zero_extended(tosa, data, type);
    zero = zero_extended(tosa, zero, type);
  }
  return tc_tosa_math(tosa, TC_OP_ARITH_SUBI, TC_TOSA_WIDE, data, zero);
}

const TcData *tc_tosa_requantised(TcTosa *tosa, const TcData *data) {
  int width = tosa->output.width;
  int64_t highest = INT64_MAX >> (64 - width);
  int64_t lowest = -highest - 1;
  const TcData *zero = tc_tosa_parameter(tosa, "output_zp");
  if (tc_tosa_output_is_unsigned(tosa->op)) {
    zero = zero_extended(tosa, zero, tosa->output);
    highest -= lowest;
    lowest = 0;
  }
  data = tc_tosa_math(tosa, TC_OP_ARITH_ADDI, width > 32 ? TC_TOSA_WIDE : TC_TOSA_I32, data, zero);
  data = tc_tosa_math(tosa, TC_OP_ARITH_MAXSI, TC_TOSA_WIDE, data, tc_tosa_integer(tosa, lowest));
  data = tc_tosa_math(tosa, TC_OP_ARITH_MINSI, TC_TOSA_WIDE, data, tc_tosa_integer(tosa, highest));
  return tc_tosa_convert(tosa, data, TC_TOSA_WIDE, tosa->output);
}

static const TcData *scaled(TcTosa *tosa, int mode, const TcData *const *in) {
  return tc_tosa_apply(tosa, &checked_scale_op, (TcLaneTypes){TC_TOSA_WIDE, TC_TOSA_I32, .predicate = mode}, in);
}

const TcData *tc_tosa_scaled(TcTosa *tosa, const TcData *data, const TcData *multiplier, const TcData *shift) {
  return scaled(tosa, IS_SCALE_32, (const TcData *[]){data, multiplier, shift});
}

static int rounding_of(const TcOp *op) {
  return tc_attr_has_word(tc_op_attr(op, "rounding_mode"), "DOUBLE_ROUND") ? ROUNDS_TWICE : 0;
}

static const TcData *rescale(TcTosa *tosa) {
  const TcData *in[] = {tc_tosa_centred(tosa, 0, "input_zp"),
                        tc_tosa_broadcast(tosa, tc_tosa_parameter(tosa, "multiplier"), tosa->shape),
                        tc_tosa_broadcast(tosa, tc_tosa_parameter(tosa, "shift"), tosa->shape)};
  int mode = tc_op_flag(tosa->op, "scale32") ? IS_SCALE_32 | rounding_of(tosa->op) : 0;
  return tc_tosa_requantised(tosa, scaled(tosa, mode, in));
}

static const TcData *multiply(TcTosa *tosa) {
  const TcData *in[] = {tc_tosa_broadcast(tosa, tc_tosa_in(tosa, 0), tosa->shape),
                        tc_tosa_broadcast(tosa, tc_tosa_in(tosa, 1), tosa->shape), tc_tosa_parameter(tosa, "shift")};
  if (tosa->has_failed) return NULL;
  if (!tosa->input.format)
    return tc_tosa_apply(tosa, &shifted_product_op, (TcLaneTypes){.operand = tosa->input, .result = tosa->output}, in);
  if (in[2]->lanes[0].integer != 0) return tc_tosa_unpredictable(tosa, -1);
  bool is_square = tc_tosa_in(tosa, 0) == tc_tosa_in(tosa, 1);
  return tc_tosa_math(tosa, TC_OP_ARITH_MULF, tosa->input, in[0], in[is_square ? 0 : 1]);
}

static const TcData *negate(TcTosa *tosa) {
  const TcData *value = tc_tosa_centred(tosa, 0, "input1_zp");
  if (tosa->input.format) return tc_tosa_math(tosa, TC_OP_ARITH_NEGF, tosa->input, value, NULL);
  TcScalarType type = tosa->input.width > 32 ? TC_TOSA_WIDE : TC_TOSA_I32;
  return tc_tosa_requantised(tosa, tc_tosa_math(tosa, TC_OP_ARITH_SUBI, type, tc_tosa_integer(tosa, 0), value));
}

static const TcData *entries(TcTosa *tosa, int shift, int64_t first) {
  const TcData *input = tc_tosa_in(tosa, 0);
  TcData *found = tc_tosa_create(tosa, tosa->shape);
  for (int64_t lane = 0; found && lane < found->count; lane++)
    tc_copy_lane(found, lane, tc_tosa_in(tosa, 1), first + (input->lanes[lane].integer >> shift));
  return found;
}

static const TcData *table(TcTosa *tosa) {
  const TcData *input = tc_tosa_in(tosa, 0);
  if (!tc_require_defined(tosa->exec, input, NULL, "index")) return tc_tosa_own(tosa, NULL);
  if (tosa->input.width == 8) return tc_tosa_convert(tosa, entries(tosa, 0, 128), tosa->input, tosa->output);
  const TcData *in[] = {input, entries(tosa, 7, 256), entries(tosa, 7, 257)};
  return tc_tosa_apply(tosa, &interpolate_op, (TcLaneTypes){.operand = tosa->input, .result = tosa->output}, in);
}

static const void *prepare_apply_scale(const TcOp *op, TcArena *arena) {
  TcLaneTypes types = {TC_TOSA_WIDE, tc_lane_type(tc_op_result(op)->type), .predicate = rounding_of(op)};
  return tc_arena_copy(arena, &types, sizeof types);
}

static const TcOpMeaning ops[] = {
    TC_TOSA_MEANING(RESCALE, rescale),
    TC_TOSA_MEANING(MUL, multiply),
    TC_TOSA_MEANING(NEGATE, negate),
    TC_TOSA_MEANING(TABLE, table),
    {TC_OP_TOSA_APPLY_SCALE, .prepare = prepare_apply_scale, .lanewise = &apply_scale_op},
};

const TcOpTable tc_ops_tosa_quantised = {ops, TC_COUNT(ops)};
