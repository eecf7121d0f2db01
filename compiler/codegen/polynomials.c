// The commonest elementary functions of f32, in line and with no branch. Each is within 2 ULPs of the true value.
// The coefficients are minimax fits on the stated ranges, lowest degree first; each fit's own error is below 0.25 ULP.
#include "compiler/codegen/emitter.h"

#include <float.h>
#include <math.h>

enum { FRACTION_BITS = 23, BIAS = 127 };

// Adding this leaves the nearest integer in the low bits.
static const double rounder = 0x1.8p23;
static const double ln2_high = (float)M_LN2;
static const double ln2_low = M_LN2 - (float)M_LN2;

typedef struct Lanes {
  TcEmitter *emitter;
  LLVMBuilderRef builder;
  LLVMTypeRef f32;
  LLVMTypeRef i32;
} Lanes;

static LLVMValueRef real(const Lanes *lanes, double value) {
  return tc_llvm_real(lanes->f32, value);
}

static LLVMValueRef with(const Lanes *lanes, LLVMOpcode opcode, LLVMValueRef integer, int64_t constant) {
  return LLVMBuildBinOp(lanes->builder, opcode, integer, tc_llvm_int(lanes->i32, constant), "");
}

static LLVMValueRef bits_of(const Lanes *lanes, LLVMValueRef value) {
  return LLVMBuildBitCast(lanes->builder, value, lanes->i32, "");
}

static LLVMValueRef from_bits(const Lanes *lanes, LLVMValueRef bits) {
  return LLVMBuildBitCast(lanes->builder, bits, lanes->f32, "");
}

static LLVMValueRef times(const Lanes *lanes, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildFMul(lanes->builder, a, b, "");
}

static LLVMValueRef minus(const Lanes *lanes, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildFSub(lanes->builder, a, b, "");
}

static LLVMValueRef multiply_add(const Lanes *lanes, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c) {
  return tc_llvm_intrinsic(lanes->emitter, "llvm.fma", TC_LLVM_ARGUMENTS(a, b, c));
}

static LLVMValueRef compare(const Lanes *lanes, LLVMValueRef x, LLVMRealPredicate predicate, double bound) {
  return LLVMBuildFCmp(lanes->builder, predicate, x, real(lanes, bound), "");
}

static LLVMValueRef choose(const Lanes *lanes, LLVMValueRef condition, LLVMValueRef chosen, LLVMValueRef other) {
  return LLVMBuildSelect(lanes->builder, condition, chosen, other, "");
}

// NaN stays.
static LLVMValueRef at_most(const Lanes *lanes, LLVMValueRef x, double limit) {
  return choose(lanes, compare(lanes, x, LLVMRealOGT, limit), real(lanes, limit), x);
}

static LLVMValueRef horner(const Lanes *lanes, LLVMValueRef x, const double *coefficients, int count) {
  LLVMValueRef sum = real(lanes, coefficients[count - 1]);
  for (int k = count - 2; k >= 0; k--) sum = multiply_add(lanes, sum, x, real(lanes, coefficients[k]));
  return sum;
}

#define POLYNOMIAL(lanes, x, coefficients) horner(lanes, x, coefficients, TC_COUNT(coefficients))

static LLVMValueRef times_power_of_two(const Lanes *lanes, LLVMValueRef value, LLVMValueRef exponent) {
  return times(lanes, value,
               from_bits(lanes, with(lanes, LLVMShl, with(lanes, LLVMAdd, exponent, BIAS), FRACTION_BITS)));
}

// Gives the exponential divided by 2^*exponent, which is near 1. |x| must be below 2^22.
static LLVMValueRef exponential_fraction(const Lanes *lanes, LLVMValueRef x, bool is_base_two, LLVMValueRef *exponent) {
  // e^r for |r| <= ln(2) / 2, and 2^r for |r| <= 1/2.
  static const double natural[] = {1, 1, 0.49999994, 0.166665211, 0.0416682772, 0.00836868677, 0.00138198223};
  static const double binary[] = {
      1, 0.693147182, 0.240226477, 0.0555035956, 0.00961849932, 0.00133909704, 0.000153293106};
  LLVMValueRef shift = real(lanes, rounder);
  LLVMValueRef shifted = multiply_add(lanes, x, real(lanes, is_base_two ? 1 : M_LOG2E), shift);
  LLVMValueRef whole = minus(lanes, shifted, shift);
  *exponent = LLVMBuildSub(lanes->builder, bits_of(lanes, shifted), bits_of(lanes, shift), "");
  if (is_base_two) return POLYNOMIAL(lanes, minus(lanes, x, whole), binary);
  LLVMValueRef rest = multiply_add(lanes, whole, real(lanes, -ln2_high), x);
  return POLYNOMIAL(lanes, multiply_add(lanes, whole, real(lanes, -ln2_low), rest), natural);
}

// For results that are normal numbers.
static LLVMValueRef moderate_exponential(const Lanes *lanes, LLVMValueRef x, bool is_base_two) {
  LLVMValueRef exponent = NULL;
  LLVMValueRef fraction = exponential_fraction(lanes, x, is_base_two, &exponent);
  return times_power_of_two(lanes, fraction, exponent);
}

static LLVMValueRef exponential(const Lanes *lanes, LLVMValueRef x, bool is_base_two) {
  // Lanes that vanish are computed from 0, because processors are slow to underflow.
  double limit = is_base_two ? 151 : 105;
  LLVMValueRef zero = real(lanes, 0);
  LLVMValueRef vanishes = compare(lanes, x, LLVMRealOLT, -limit);
  LLVMValueRef exponent = NULL;
  LLVMValueRef power =
      exponential_fraction(lanes, choose(lanes, vanishes, zero, at_most(lanes, x, limit)), is_base_two, &exponent);
  // In two factors, each of which f32 can hold.
  LLVMValueRef half = with(lanes, LLVMAShr, exponent, 1);
  power = times_power_of_two(lanes, power, half);
  power = times_power_of_two(lanes, power, LLVMBuildSub(lanes->builder, exponent, half, ""));
  return choose(lanes, vanishes, zero, power);
}

// x = 2^exponent * (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
static LLVMValueRef logarithm(const Lanes *lanes, LLVMValueRef x, bool is_base_two) {
  // (log(1 + f) - f) / f^2
  static const double series[] = {-0.499999881, 0.333333254,  -0.250016004, 0.200020015,  -0.166087642,
                                  0.141811773,  -0.132446274, 0.129087865,  -0.0762339756};
  const int64_t root_of_half = 0x3F3504F3;
  LLVMValueRef is_tiny = compare(lanes, x, LLVMRealOLT, FLT_MIN);
  LLVMValueRef bits = bits_of(lanes, choose(lanes, is_tiny, times(lanes, x, real(lanes, 1 << FRACTION_BITS)), x));
  LLVMValueRef whole = with(lanes, LLVMAShr, with(lanes, LLVMSub, bits, root_of_half), FRACTION_BITS);
  bits = LLVMBuildSub(lanes->builder, bits, with(lanes, LLVMShl, whole, FRACTION_BITS), "");
  LLVMValueRef exponent = minus(lanes, LLVMBuildSIToFP(lanes->builder, whole, lanes->f32, ""),
                                choose(lanes, is_tiny, real(lanes, FRACTION_BITS), real(lanes, 0)));

  LLVMValueRef f = minus(lanes, from_bits(lanes, bits), real(lanes, 1));
  LLVMValueRef value = multiply_add(lanes, times(lanes, f, f), POLYNOMIAL(lanes, f, series), f);
  value = is_base_two ? multiply_add(lanes, value, real(lanes, M_LOG2E), exponent)
                      : multiply_add(lanes, exponent, real(lanes, ln2_high),
                                     multiply_add(lanes, exponent, real(lanes, ln2_low), value));
  value = choose(lanes, compare(lanes, x, LLVMRealOEQ, INFINITY), x, value);
  value = choose(lanes, compare(lanes, x, LLVMRealOEQ, 0), real(lanes, -INFINITY), value);
  return choose(lanes, compare(lanes, x, LLVMRealULT, 0), real(lanes, NAN), value);
}

// These two take x >= 0.
static LLVMValueRef hyperbolic_tangent(const Lanes *lanes, LLVMValueRef x) {
  // (tanh(x) / x - 1) / x^2 in x^2, for x <= 0.625.
  static const double series[] = {-0.333332837, 0.133314863, -0.0537431724, 0.0206497088, -0.00571620278};
  x = at_most(lanes, x, 10);
  LLVMValueRef square = times(lanes, x, x);
  LLVMValueRef small = multiply_add(lanes, x, times(lanes, square, POLYNOMIAL(lanes, square, series)), x);
  LLVMValueRef power = moderate_exponential(lanes, times(lanes, x, real(lanes, 2)), false);
  LLVMValueRef shortfall =
      LLVMBuildFDiv(lanes->builder, real(lanes, 2), LLVMBuildFAdd(lanes->builder, power, real(lanes, 1), ""), "");
  return choose(lanes, compare(lanes, x, LLVMRealOLT, 0.625), small, minus(lanes, real(lanes, 1), shortfall));
}

static LLVMValueRef error_function(const Lanes *lanes, LLVMValueRef x) {
  // erf(x) / x - 1 in x^2, for x <= 1; and log2(erfc(x)) in x - 1, for x from 1 to 4.
  static const double series[] = {0.128379166,  -0.37612626,    0.112835787,   -0.0268533472,
                                  0.0051871622, -0.00079978531, 7.80690316e-05};
  static const double tail[] = {-2.66841674,  -3.80721951,    -1.21642733,   -0.0596028268,
                                0.0138161341, -0.00231835409, 0.000192998705};
  LLVMValueRef one = real(lanes, 1);
  x = at_most(lanes, x, 4);
  LLVMValueRef small = multiply_add(lanes, x, POLYNOMIAL(lanes, times(lanes, x, x), series), x);
  LLVMValueRef shortfall = moderate_exponential(lanes, POLYNOMIAL(lanes, minus(lanes, x, one), tail), true);
  return choose(lanes, compare(lanes, x, LLVMRealOLT, 1), small, minus(lanes, one, shortfall));
}

static LLVMValueRef odd_function(const Lanes *lanes, LLVMValueRef x,
                                 LLVMValueRef (*of_magnitude)(const Lanes *, LLVMValueRef)) {
  LLVMValueRef value = of_magnitude(lanes, tc_llvm_intrinsic(lanes->emitter, "llvm.fabs", &x, 1));
  return tc_llvm_intrinsic(lanes->emitter, "llvm.copysign", TC_LLVM_ARGUMENTS(value, x));
}

LLVMValueRef tc_llvm_polynomial(TcEmitter *emitter, const char *name, LLVMValueRef x) {
  Lanes lanes = {emitter, emitter->builder, LLVMTypeOf(x), tc_llvm_shaped_like(x, tc_llvm_int_type(emitter, 32))};
  if (strcmp(name, "exp") == 0) return exponential(&lanes, x, false);
  if (strcmp(name, "exp2") == 0) return exponential(&lanes, x, true);
  if (strcmp(name, "log") == 0) return logarithm(&lanes, x, false);
  if (strcmp(name, "log2") == 0) return logarithm(&lanes, x, true);
  if (strcmp(name, "tanh") == 0) return odd_function(&lanes, x, hyperbolic_tangent);
  if (strcmp(name, "erf") == 0) return odd_function(&lanes, x, error_function);
  return NULL;
}
