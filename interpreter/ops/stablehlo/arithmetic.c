// StableHLO's element-wise arithmetic on tensors of any element type.
#include "interpreter/ops/device/device_ops.h"
#include "interpreter/ops/stablehlo/formula.h"

typedef struct Parts {
  TcTensor real;
  TcTensor imaginary;
} Parts;

static Parts parts_of(TcScope *scope, TcTensor value) {
  TcTensor real = tc_real(scope, value);
  return (Parts){real, tc_imaginary(scope, value)};
}

static TcTensor complex_unary(TcScope *scope, TcOpId id, TcTensor operand) {
  if (id != TC_OP_STABLEHLO_NEGATE && id != TC_OP_CHLO_CONJ && id != TC_OP_STABLEHLO_ABS && id != TC_OP_COMPLEX_ANGLE)
    return tc_complex_function(scope, id, operand, (TcTensor){0});
  Parts z = parts_of(scope, operand);
  if (id == TC_OP_COMPLEX_ANGLE) return tc_binary(scope, TC_OP_STABLEHLO_ATAN2, z.imaginary, z.real);
  if (id == TC_OP_STABLEHLO_ABS) {
    TcBorrowed hypot = {tc_device_op("hypot", TC_ROUND_NEAREST_EVEN), {.operand = z.real.type, .result = z.real.type}};
    return tc_applied(scope, &hypot, (TcTensor[]){z.real, z.imaginary});
  }
  if (id == TC_OP_STABLEHLO_NEGATE) z.real = tc_unary(scope, id, z.real);
  return tc_complex(scope, z.real, tc_unary(scope, TC_OP_STABLEHLO_NEGATE, z.imaginary));
}

TcTensor tc_unary(TcScope *scope, TcOpId id, TcTensor operand) {
  if (id == TC_OP_CHLO_SQUARE) return tc_binary(scope, TC_OP_STABLEHLO_MULTIPLY, operand, operand);
  if (id == TC_OP_STABLEHLO_REAL) return tc_real(scope, operand);
  if (id == TC_OP_STABLEHLO_IMAG) return tc_imaginary(scope, operand);
  if (operand.type.is_complex) return complex_unary(scope, id, operand);
  if (id == TC_OP_CHLO_CONJ) return operand;
  TcBorrowed kernel = tc_lane_kernel(id, operand.type);
  return tc_applied(scope, &kernel, &operand);
}

// The order of these steps is fixed, since each draws noise in a perturbed run.
static TcTensor combine_products(TcScope *scope, TcOpId id, const TcTensor factors[4]) {
  TcTensor first = tc_binary(scope, TC_OP_STABLEHLO_MULTIPLY, factors[0], factors[1]);
  return tc_binary(scope, id, first, tc_binary(scope, TC_OP_STABLEHLO_MULTIPLY, factors[2], factors[3]));
}

static TcTensor complex_binary(TcScope *scope, TcOpId id, TcTensor lhs, TcTensor rhs) {
  if (id == TC_OP_STABLEHLO_MAXIMUM || id == TC_OP_STABLEHLO_MINIMUM)
    return tc_chosen(scope, tc_compared(scope, id == TC_OP_STABLEHLO_MAXIMUM ? TC_HLO_GT : TC_HLO_LT, lhs, rhs), lhs,
                     rhs);
  if (id != TC_OP_STABLEHLO_ADD && id != TC_OP_STABLEHLO_SUBTRACT && id != TC_OP_STABLEHLO_MULTIPLY)
    return tc_complex_function(scope, id, lhs, rhs);
  Parts a = parts_of(scope, lhs);
  Parts b = parts_of(scope, rhs);
  if (id != TC_OP_STABLEHLO_MULTIPLY) {
    TcTensor real = tc_binary(scope, id, a.real, b.real);
    return tc_complex(scope, real, tc_binary(scope, id, a.imaginary, b.imaginary));
  }
  TcTensor real =
      combine_products(scope, TC_OP_STABLEHLO_SUBTRACT, (TcTensor[]){a.real, b.real, a.imaginary, b.imaginary});
  return tc_complex(
      scope, real,
      combine_products(scope, TC_OP_STABLEHLO_ADD, (TcTensor[]){a.real, b.imaginary, a.imaginary, b.real}));
}

TcTensor tc_binary(TcScope *scope, TcOpId id, TcTensor lhs, TcTensor rhs) {
  if (id == TC_OP_STABLEHLO_COMPLEX) return tc_complex(scope, lhs, rhs);
  if (lhs.type.is_complex) return complex_binary(scope, id, lhs, rhs);
  TcBorrowed kernel = tc_lane_kernel(id, lhs.type);
  return tc_applied(scope, &kernel, (TcTensor[]){lhs, rhs});
}

// Complex numbers go by their real parts, and then by the imaginary ones.
TcTensor tc_compared(TcScope *scope, TcHloDirection direction, TcTensor lhs, TcTensor rhs) {
  if (!lhs.type.is_complex) {
    TcBorrowed kernel = tc_comparison_kernel(direction, false, lhs.type);
    return tc_applied(scope, &kernel, (TcTensor[]){lhs, rhs});
  }
  Parts a = parts_of(scope, lhs);
  Parts b = parts_of(scope, rhs);
  return tc_chosen(scope, tc_compared(scope, TC_HLO_EQ, a.real, b.real),
                   tc_compared(scope, direction, a.imaginary, b.imaginary),
                   tc_compared(scope, direction, a.real, b.real));
}

TcTensor tc_converted_to(TcScope *scope, TcTensor value, TcScalarType type) {
  if (value.type.width == type.width && value.type.format == type.format && value.type.is_complex == type.is_complex)
    return (TcTensor){value.data, type};
  if (type.is_complex) {
    type.is_complex = false;
    TcTensor real = tc_converted_to(scope, tc_real(scope, value), type);
    return tc_complex(scope, real,
                      value.type.is_complex ? tc_converted_to(scope, tc_imaginary(scope, value), type)
                                            : tc_number(scope, type, 0));
  }
  if (value.type.is_complex) return tc_converted_to(scope, tc_real(scope, value), type);
  TcBorrowed kernel = tc_conversion_kernel(value.type, type);
  return tc_applied(scope, &kernel, &value);
}
