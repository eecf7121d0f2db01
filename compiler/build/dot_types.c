#include "compiler/build/dot_types.h"

#include "compiler/build/tiles.h"
#include "compiler/property.h"

static TcValue *widen(const TcBuilder *builder, TcValue *tile, const TcType *element) {
  if (element->format) return tc_build_tile_cast(builder, TC_OP_ARITH_EXTF, tile, element);
  bool has_index = element->kind == TC_TYPE_INDEX || tile->type->element->kind == TC_TYPE_INDEX;
  return tc_build_tile_cast(builder, has_index ? TC_OP_ARITH_INDEX_CAST : TC_OP_ARITH_EXTSI, tile, element);
}

static TcValue *drop_to_tf32(const TcBuilder *builder, TcValue *tile) {
  TcValue *bits = tc_build_tile_cast(builder, TC_OP_ARITH_BITCAST, tile, tc_type_integer(builder->context, 32));
  TcValue *kept = tc_build_int(builder, bits->type, -(1 << (tc_f32.fraction_bits - tc_tf32.fraction_bits)));
  return tc_build_tile_cast(builder, TC_OP_ARITH_BITCAST,
                            tc_build_value(builder, TC_OP_ARITH_ANDI, NULL, TC_VALUES(bits, kept)),
                            tile->type->element);
}

static bool sums_in_narrow_floats(const TcOp *op) {
  const TcType *element = tc_op_result(op)->type->element;
  return element->format && element->width < 32;
}

TcValue *tc_build_widened_dot(const TcBuilder *builder, const TcOp *op) {
  const TcType *result = tc_op_result(op)->type->element;
  const TcType *element = sums_in_narrow_floats(op) ? tc_type_float(op->context, &tc_f32) : result;
  TcValue *operands[3];
  for (int i = 0; i < TC_COUNT(operands); i++) {
    TcValue *operand = op->operands.items[i];
    bool is_tf32 = i < 2 && tc_op_flag(op, "tf32") && operand->type->element->format == &tc_f32;
    operands[i] = widen(builder, is_tf32 ? drop_to_tf32(builder, operand) : operand, element);
  }
  TcValue *product = tc_build_value(builder, TC_OP_TILE_DOT, NULL, (TcValueList){operands, TC_COUNT(operands), 0});
  return tc_build_tile_cast(builder, TC_OP_ARITH_TRUNCF, product, result);
}

bool tc_dot_needs_widening(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_DOT) && (sums_in_narrow_floats(op) || tc_property_violation("uniform-dots", op));
}
