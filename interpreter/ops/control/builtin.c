#include "interpreter/ops/llvm/lowered_values.h"
#include "ir/dialects/llvm/abi.h"

// Conversions leave these between types that hold their values alike, such as index and i64.
static bool holds_alike(const TcType *from, const TcType *to) {
  TcScalarType a = tc_lane_type(from);
  TcScalarType b = tc_lane_type(to);
  bool has_lanes = (from->kind == TC_TYPE_MEMREF) == (to->kind == TC_TYPE_MEMREF);
  bool is_plain = from->kind != TC_TYPE_DIALECT && to->kind != TC_TYPE_DIALECT && from->kind != TC_TYPE_POINTER &&
                  to->kind != TC_TYPE_POINTER;
  return from == to ||
         (has_lanes && is_plain && a.width == b.width && a.format == b.format && tc_shapes_agree(from, to));
}

static bool convert(TcExec *exec, const TcStep *step, int index, const TcType *from, const TcType *to) {
  const TcData *value = tc_in(exec, step, index);
  TcData *converted = NULL;
  if (holds_alike(from, to)) {
    converted = tc_data_retain(value);
  } else if (tc_is_lowering_of(to, from)) {
    converted = tc_lower_value(exec, value, from, to);
  } else if (tc_is_lowering_of(from, to)) {
    converted = tc_raise_value(exec, value, 0, from, to);
  } else {
    return tc_unchecked(exec, "from %s to %s has no meaning here", from->spelling, to->spelling);
  }
  if (converted) tc_out_share(exec, step, index, converted);
  tc_data_release(converted);
  return converted != NULL;
}

static bool unrealized_conversion_cast(TcExec *exec, const TcStep *step) {
  const TcOp *op = step->op;
  if (op->operands.count != op->results.count)
    return tc_unchecked(exec, "changes the number of values, which has no meaning here");
  for (int i = 0; i < op->results.count; i++) {
    const TcType *from = op->operands.items[i]->type;
    const TcType *to = op->results.items[i]->type;
    if (!convert(exec, step, i, from, to)) return false;
  }
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_BUILTIN_UNREALIZED_CONVERSION_CAST, .run = unrealized_conversion_cast, .is_lanewise = true},
};

const TcOpTable tc_ops_builtin = {ops, TC_COUNT(ops)};
