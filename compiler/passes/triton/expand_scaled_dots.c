// Decodes and scales the operands of tt.dot_scaled to f32, and multiplies those.
//
//   %d = tt.dot_scaled %a scale %s, %b, %c    =>    %x = arith.mulf %a_in_f32, %s_in_each_lane
//                                                   %d = tile.dot %x, %b_in_f32, %c
#include <math.h>

#include "compiler/build/fold.h"
#include "compiler/build/tiles.h"
#include "compiler/conversion.h"
#include "ir/dialects/triton/triton.h"

enum { F32_FRACTION_BITS = 23, F32_ONE_HALF = 0x3F000000 };

static TcValue *with_constant(const TcBuilder *builder, TcOpId id, TcValue *value, int64_t constant) {
  return tc_build_value(builder, id, NULL, TC_VALUES(value, tc_build_int(builder, value->type, constant)));
}

static TcValue *compare(const TcBuilder *builder, TcIntPredicate predicate, TcValue *value, int64_t constant) {
  return tc_build_folded_compare(builder, predicate, value, tc_build_int(builder, value->type, constant));
}

static TcValue *bytes_as_i32(const TcBuilder *builder, TcValue *value) {
  TcValue *bytes = tc_build_tile_cast(builder, TC_OP_ARITH_BITCAST, value, tc_type_integer(builder->context, 8));
  return tc_build_tile_cast(builder, TC_OP_ARITH_EXTUI, bytes, tc_type_integer(builder->context, 32));
}

static TcValue *bits_as_f32(const TcBuilder *builder, TcValue *bits) {
  return tc_build_tile_cast(builder, TC_OP_ARITH_BITCAST, bits, tc_type_float(builder->context, &tc_f32));
}

// The low four bits of each lane. Magnitudes 0 and 1 are 0 and 0.5; from 2 up, an e2m1 is the top of an f32.
static TcValue *decode_fp4(const TcBuilder *builder, TcValue *codes) {
  TcValue *magnitude = with_constant(builder, TC_OP_ARITH_ANDI, codes, 7);
  TcValue *small = with_constant(builder, TC_OP_ARITH_MULI, magnitude, F32_ONE_HALF);
  TcValue *normal =
      with_constant(builder, TC_OP_ARITH_ADDI,
                    with_constant(builder, TC_OP_ARITH_SHLI, magnitude, F32_FRACTION_BITS - 1), F32_ONE_HALF);
  TcValue *bits = tc_build_value(builder, TC_OP_ARITH_SELECT, NULL,
                                 TC_VALUES(compare(builder, TC_ULT, magnitude, 2), small, normal));
  TcValue *sign = with_constant(builder, TC_OP_ARITH_SHLI, with_constant(builder, TC_OP_ARITH_ANDI, codes, 8), 28);
  return bits_as_f32(builder, tc_build_value(builder, TC_OP_ARITH_ORI, NULL, TC_VALUES(bits, sign)));
}

// Each byte holds two neighbours along the axis, the low half first.
static TcValue *unpack_fp4(const TcBuilder *builder, TcValue *packed, int axis) {
  int64_t shape[TC_MAX_RANK];
  int64_t steps[TC_MAX_RANK];
  int rank = packed->type->rank;
  for (int i = 0; i < rank; i++) {
    steps[i] = i == axis ? 2 : 1;
    shape[i] = packed->type->shape[i] * steps[i];
  }
  TcValue *bytes = bytes_as_i32(builder, packed);
  TcValue *halves[] = {bytes, with_constant(builder, TC_OP_ARITH_SHRUI, bytes, 4)};
  TcValue *codes = tc_build_int(builder, tc_type_with_shape(builder->context, bytes->type, rank, shape), 0);
  for (int i = 0; i < TC_COUNT(halves); i++) {
    TcMixed offsets[TC_MAX_RANK] = {0};
    offsets[axis].constant = i;
    codes = tc_build_tile_insert(builder, halves[i], codes, offsets, (TcIntList){steps, rank, 0});
  }
  return decode_fp4(builder, codes);
}

static TcValue *widen(const TcBuilder *builder, TcValue *value) {
  return tc_build_tile_cast(builder, TC_OP_TILE_CONVERT, value, tc_type_float(builder->context, &tc_f32));
}

// An integer scale is an e8m0: 2 to the power of itself less 127, or NaN for 255.
static TcValue *decode_scale(const TcBuilder *builder, TcValue *scale) {
  if (scale->type->element->format) return widen(builder, scale);
  TcValue *codes = bytes_as_i32(builder, scale);
  TcValue *bits = with_constant(builder, TC_OP_ARITH_SHLI, codes, F32_FRACTION_BITS);
  TcValue *power = bits_as_f32(builder, with_constant(builder, TC_OP_ARITH_MAXUI, bits, 1 << (F32_FRACTION_BITS - 1)));
  TcValueList choices =
      TC_VALUES(compare(builder, TC_EQ, codes, 255), tc_build_float(builder, power->type, NAN), power);
  return tc_build_value(builder, TC_OP_ARITH_SELECT, NULL, choices);
}

// Repeats each scale along the last dimension, until that has the given size.
static TcValue *repeat_scales(const TcBuilder *builder, TcValue *scales, int64_t depth) {
  TcContext *context = builder->context;
  const TcType *type = scales->type;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < type->rank; i++) shape[i] = i == type->rank - 1 ? depth : type->shape[i];
  int64_t groups[] = {tc_type_element_count(type), 1};
  scales = tc_build_value(builder, TC_OP_TILE_RESHAPE, tc_type_with_shape(context, type, 2, groups), TC_VALUES(scales));
  groups[1] = depth / type->shape[type->rank - 1];
  scales =
      tc_build_value(builder, TC_OP_TILE_BROADCAST, tc_type_with_shape(context, type, 2, groups), TC_VALUES(scales));
  return tc_build_value(builder, TC_OP_TILE_RESHAPE, tc_type_with_shape(context, type, type->rank, shape),
                        TC_VALUES(scales));
}

static TcValue *swap_last_dimensions(const TcBuilder *builder, TcValue *value) {
  int rank = value->type->rank;
  int64_t order[TC_MAX_RANK];
  for (int i = 0; i < rank; i++) order[i] = i < rank - 2 ? i : 2 * rank - 3 - i;
  return tc_build_tile_transpose(builder, value, order);
}

static const TcFloatFormat *format_of(const TcOp *op, bool is_lhs) {
  return tc_triton_scaled_format(tc_op_int(op, is_lhs ? "a_elem_type" : "b_elem_type", 0));
}

static TcValue *decode_side(const TcBuilder *builder, const TcOp *op, bool is_lhs) {
  TcValue *value = tc_op_operand(op, is_lhs ? "a" : "b");
  TcValue *scale = tc_op_operand(op, is_lhs ? "a_scale" : "b_scale");
  const TcFloatFormat *format = format_of(op, is_lhs);
  int last = value->type->rank - 1;
  if (format->width == 4) {
    bool packs_depth = tc_op_int(op, is_lhs ? "lhs_k_pack" : "rhs_k_pack", 1);
    value = unpack_fp4(builder, value, packs_depth == is_lhs ? last : last - 1);
  } else {
    value = widen(builder, tc_build_tile_cast(builder, TC_OP_ARITH_BITCAST, value, tc_type_float(op->context, format)));
  }
  if (!scale) return value;
  scale = repeat_scales(builder, decode_scale(builder, scale), value->type->shape[is_lhs ? last : last - 1]);
  if (!is_lhs) scale = swap_last_dimensions(builder, scale);
  return tc_build_value(builder, TC_OP_ARITH_MULF, NULL, TC_VALUES(value, scale));
}

static bool has_known_formats(const TcOp *op, bool is_lhs) {
  const TcValue *scale = tc_op_operand(op, is_lhs ? "a_scale" : "b_scale");
  return format_of(op, is_lhs)->width != 6 && (!scale || scale->type->element->width == 8);
}

static bool expand_scaled_dot(TcRewriter *rewriter, TcOp *op) {
  TcValue *c = tc_op_operand(op, "c");
  if (!has_known_formats(op, true) || !has_known_formats(op, false) || c->type->element->width < 32 ||
      c->type->rank > 3)
    return false;
  TcValue *a = decode_side(&rewriter->builder, op, true);
  TcValue *b = decode_side(&rewriter->builder, op, false);
  return tc_replace_op(rewriter, op,
                       TC_VALUES(tc_build_value(&rewriter->builder, TC_OP_TILE_DOT, NULL, TC_VALUES(a, b, c))));
}

static bool expand_scaled_dots(TcPassRun *run, TcOp *root) {
  const TcRule rule = TC_RULE(TC_OP_TT_DOT_SCALED, expand_scaled_dot);
  TcConversion conversion = {.illegal_ops = TC_OP_IDS(rule.op), .rules = &rule, .rule_count = 1};
  return tc_convert(run, root, &conversion);
}

const TcPass tc_pass_expand_scaled_dots = {
    .name = "expand-scaled-dots",
    .summary = "Decodes and scales the operands of tt.dot_scaled, and multiplies them in f32.",
    .produces = "no-tt.dot_scaled",
    .creates = "tile arith",
    .run = expand_scaled_dots,
};
