// Conversions between f32 or f64 and the narrower formats, which LLVM either lacks or rounds differently.
#include "compiler/codegen/emitter.h"

#include <math.h>

enum { F32_FRACTION = 23, F32_BIAS = 127, F64_FRACTION = 52, F64_BIAS = 1023 };

static bool is_named(const TcFloatFormat *format, const char *name) {
  return strcmp(format->name, name) == 0;
}

static LLVMTypeRef float_like(const TcEmitter *emitter, LLVMValueRef like, int width) {
  LLVMContextRef context = emitter->context;
  if (width == 16) return tc_llvm_shaped_like(like, LLVMHalfTypeInContext(context));
  return tc_llvm_shaped_like(like, width == 32 ? LLVMFloatTypeInContext(context) : LLVMDoubleTypeInContext(context));
}

static LLVMTypeRef int_like(const TcEmitter *emitter, LLVMValueRef like, int width) {
  return tc_llvm_shaped_like(like, tc_llvm_int_type(emitter, width));
}

static LLVMValueRef with(TcEmitter *emitter, LLVMOpcode opcode, LLVMValueRef value, int64_t constant) {
  return LLVMBuildBinOp(emitter->builder, opcode, value, tc_llvm_int(LLVMTypeOf(value), constant), "");
}

static LLVMValueRef compare(TcEmitter *emitter, LLVMValueRef value, LLVMIntPredicate predicate, int64_t constant) {
  return LLVMBuildICmp(emitter->builder, predicate, value, tc_llvm_int(LLVMTypeOf(value), constant), "");
}

static LLVMValueRef unless(TcEmitter *emitter, LLVMValueRef value, LLVMValueRef condition, int64_t constant) {
  return LLVMBuildSelect(emitter->builder, condition, tc_llvm_int(LLVMTypeOf(value), constant), value, "");
}

static LLVMValueRef bits_of(TcEmitter *emitter, LLVMValueRef value, int width) {
  return LLVMBuildBitCast(emitter->builder, value, int_like(emitter, value, width), "");
}

static LLVMValueRef from_bits(TcEmitter *emitter, LLVMValueRef bits, int width) {
  return LLVMBuildBitCast(emitter->builder, bits, float_like(emitter, bits, width), "");
}

static int64_t sign_bit(const TcFloatFormat *format) {
  return INT64_C(1) << (format->width - 1);
}

static int64_t largest_bits(const TcFloatFormat *format) {
  return (int64_t)tc_float_encode(format, format->largest);
}

// Takes and gives 32-bit integers.
static LLVMValueRef decode(TcEmitter *emitter, LLVMValueRef bits, const TcFloatFormat *format) {
  const int64_t infinity = 0x7F800000;
  const int64_t nan = 0x7FC00000;
  LLVMBuilderRef builder = emitter->builder;
  int shift = F32_FRACTION - format->fraction_bits;
  if (format->is_scale) {
    LLVMValueRef power = unless(emitter, with(emitter, LLVMShl, bits, shift), compare(emitter, bits, LLVMIntEQ, 0),
                                1 << (F32_FRACTION - 1));
    return unless(emitter, power, compare(emitter, bits, LLVMIntUGT, largest_bits(format)), nan);
  }
  if (format->bias == F32_BIAS) return with(emitter, LLVMShl, bits, shift);

  LLVMValueRef magnitude = with(emitter, LLVMAnd, bits, sign_bit(format) - 1);
  LLVMValueRef moved = with(emitter, LLVMShl, magnitude, shift);
  LLVMValueRef normal = with(emitter, LLVMAdd, moved, (int64_t)(F32_BIAS - format->bias) << F32_FRACTION);
  LLVMTypeRef f32 = float_like(emitter, bits, 32);
  LLVMValueRef smallest = tc_llvm_real(f32, ldexp(1, 1 - format->bias - format->fraction_bits));
  LLVMValueRef subnormal = LLVMBuildFMul(builder, LLVMBuildSIToFP(builder, magnitude, f32, ""), smallest, "");
  LLVMValueRef is_subnormal = compare(emitter, magnitude, LLVMIntULT, INT64_C(1) << format->fraction_bits);
  LLVMValueRef value = LLVMBuildSelect(builder, is_subnormal, bits_of(emitter, subnormal, 32), normal, "");

  LLVMValueRef is_special = compare(emitter, magnitude, LLVMIntUGT, largest_bits(format));
  if (format->specials == TC_SPECIALS_IEEE)
    value = LLVMBuildSelect(builder, is_special, with(emitter, LLVMOr, moved, infinity), value, "");
  if (format->specials == TC_SPECIALS_NAN_ALL_ONES) value = unless(emitter, value, is_special, nan);
  if (format->specials == TC_SPECIALS_NAN_MINUS_ZERO)
    value = unless(emitter, value, compare(emitter, bits, LLVMIntEQ, sign_bit(format)), nan);
  LLVMValueRef sign = with(emitter, LLVMShl, with(emitter, LLVMAnd, bits, sign_bit(format)), 32 - format->width);
  return LLVMBuildOr(builder, value, sign, "");
}

LLVMValueRef tc_llvm_widen(TcEmitter *emitter, LLVMValueRef value, const TcFloatFormat *format, int width) {
  if (is_named(format, "f16") && emitter->host.converts_f16) {
    value = from_bits(emitter, value, 16);
  } else if (format->width < 32) {
    LLVMValueRef bits = LLVMBuildZExt(emitter->builder, value, int_like(emitter, value, 32), "");
    value = from_bits(emitter, decode(emitter, bits, format), 32);
  }
  return LLVMBuildFPCast(emitter->builder, value, float_like(emitter, value, width), "");
}

static LLVMValueRef is_nan(TcEmitter *emitter, LLVMValueRef value) {
  return LLVMBuildFCmp(emitter->builder, LLVMRealUNO, value, value, "");
}

static LLVMValueRef round_to_bf16(TcEmitter *emitter, LLVMValueRef value, const TcFloatFormat *format) {
  LLVMValueRef bits = bits_of(emitter, value, 32);
  LLVMValueRef is_odd = with(emitter, LLVMAnd, with(emitter, LLVMLShr, bits, 16), 1);
  LLVMValueRef raised = LLVMBuildAdd(emitter->builder, with(emitter, LLVMAdd, bits, 0x7FFF), is_odd, "");
  return unless(emitter, with(emitter, LLVMLShr, raised, 16), is_nan(emitter, value),
                (int64_t)tc_float_encode(format, NAN));
}

// The bits of an f64's rounded magnitude. Past the largest value they go on counting.
static LLVMValueRef round_magnitude(TcEmitter *emitter, LLVMValueRef value, const TcFloatFormat *format,
                                    TcRounding rounding) {
  static const char *const roundings[] = {
      [TC_ROUND_NEAREST_EVEN] = "llvm.roundeven", [TC_ROUND_DOWN] = "llvm.floor",         [TC_ROUND_UP] = "llvm.ceil",
      [TC_ROUND_TOWARD_ZERO] = "llvm.trunc",      [TC_ROUND_NEAREST_AWAY] = "llvm.round",
  };
  LLVMBuilderRef builder = emitter->builder;
  LLVMTypeRef f64 = LLVMTypeOf(value);
  LLVMValueRef magnitude = tc_llvm_intrinsic(emitter, "llvm.fabs", &value, 1);
  LLVMValueRef limit = tc_llvm_real(f64, 2 * format->largest);
  magnitude = LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealOLT, magnitude, limit, ""), magnitude, limit, "");

  int64_t lowest = F64_BIAS + (format->is_scale ? 0 : 1) - format->bias;
  LLVMValueRef exponent = with(emitter, LLVMLShr, bits_of(emitter, magnitude, 64), F64_FRACTION);
  exponent = unless(emitter, exponent, compare(emitter, exponent, LLVMIntSLT, lowest), lowest);
  LLVMValueRef inverse =
      with(emitter, LLVMAdd, LLVMBuildNeg(builder, exponent, ""), 2 * F64_BIAS + format->fraction_bits);
  LLVMValueRef scale = from_bits(emitter, with(emitter, LLVMShl, inverse, F64_FRACTION), 64);
  LLVMValueRef scaled = LLVMBuildFMul(builder, magnitude, scale, "");
  scaled = tc_llvm_intrinsic(emitter, "llvm.copysign", TC_LLVM_ARGUMENTS(scaled, value));
  LLVMValueRef rounded = tc_llvm_intrinsic(emitter, roundings[rounding], &scaled, 1);
  rounded = tc_llvm_intrinsic(emitter, "llvm.fabs", &rounded, 1);

  // The significand's leading one carries into the exponent field, so subnormals need no case of their own.
  LLVMValueRef significand = LLVMBuildFPToSI(builder, rounded, int_like(emitter, value, 32), "");
  LLVMValueRef field = LLVMBuildTrunc(builder, with(emitter, LLVMSub, exponent, lowest), LLVMTypeOf(significand), "");
  LLVMValueRef bits = LLVMBuildAdd(builder, with(emitter, LLVMShl, field, format->fraction_bits), significand, "");
  if (!format->is_scale) return bits;
  return tc_llvm_intrinsic(emitter, "llvm.usub.sat", TC_LLVM_ARGUMENTS(bits, tc_llvm_int(LLVMTypeOf(bits), 1)));
}

// Whether a value past the largest is rounded back to it.
static LLVMValueRef stays_finite(TcEmitter *emitter, LLVMValueRef value, TcRounding rounding, bool saturates) {
  LLVMBuilderRef builder = emitter->builder;
  bool is_directed = rounding != TC_ROUND_NEAREST_EVEN && rounding != TC_ROUND_NEAREST_AWAY;
  if (saturates || !is_directed) return tc_llvm_int(int_like(emitter, value, 1), saturates);
  LLVMValueRef low = tc_llvm_real(LLVMTypeOf(value), rounding == TC_ROUND_DOWN ? 0 : -INFINITY);
  LLVMValueRef high = tc_llvm_real(LLVMTypeOf(value), rounding == TC_ROUND_UP ? 0 : INFINITY);
  return LLVMBuildAnd(builder, LLVMBuildFCmp(builder, LLVMRealOGT, value, low, ""),
                      LLVMBuildFCmp(builder, LLVMRealOLT, value, high, ""), "");
}

// From f64 to a 32-bit integer.
static LLVMValueRef encode(TcEmitter *emitter, LLVMValueRef value, const TcFloatFormat *format, TcRounding rounding,
                           bool saturates) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef magnitude = round_magnitude(emitter, value, format, rounding);
  LLVMValueRef overflows = compare(emitter, magnitude, LLVMIntUGT, largest_bits(format));
  LLVMValueRef is_clamped = stays_finite(emitter, value, rounding, saturates || format->specials == TC_SPECIALS_NONE);
  LLVMValueRef escapes = LLVMBuildAnd(builder, overflows, LLVMBuildNot(builder, is_clamped, ""), "");
  magnitude = unless(emitter, magnitude, overflows, largest_bits(format));
  LLVMValueRef gives_nan = format->is_scale
                               ? LLVMBuildFCmp(builder, LLVMRealULE, value, LLVMConstNull(LLVMTypeOf(value)), "")
                               : is_nan(emitter, value);
  if (format->specials == TC_SPECIALS_IEEE)
    magnitude = unless(emitter, magnitude, escapes, largest_bits(format) + 1);
  else
    gives_nan = LLVMBuildOr(builder, gives_nan, escapes, "");

  LLVMValueRef is_negative = compare(emitter, bits_of(emitter, value, 64), LLVMIntSLT, 0);
  if (format->specials == TC_SPECIALS_NAN_MINUS_ZERO)
    is_negative = LLVMBuildAnd(builder, is_negative, compare(emitter, magnitude, LLVMIntNE, 0), "");
  LLVMValueRef bits =
      LLVMBuildSelect(builder, is_negative, with(emitter, LLVMOr, magnitude, sign_bit(format)), magnitude, "");
  return unless(emitter, bits, gives_nan,
                format->specials == TC_SPECIALS_NONE ? 0 : (int64_t)tc_float_encode(format, NAN));
}

static LLVMValueRef clamp_infinity(TcEmitter *emitter, LLVMValueRef value, double largest) {
  value =
      tc_llvm_intrinsic(emitter, "llvm.minimum", TC_LLVM_ARGUMENTS(value, tc_llvm_real(LLVMTypeOf(value), largest)));
  return tc_llvm_intrinsic(emitter, "llvm.maximum",
                           TC_LLVM_ARGUMENTS(value, tc_llvm_real(LLVMTypeOf(value), -largest)));
}

LLVMValueRef tc_llvm_narrow(TcEmitter *emitter, LLVMValueRef value, const TcFloatFormat *format, TcRounding rounding,
                            bool saturates) {
  LLVMBuilderRef builder = emitter->builder;
  bool is_plain = rounding == TC_ROUND_NEAREST_EVEN && !saturates;
  if (format->width == 64 || (format->width == 32 && is_plain)) {
    value = LLVMBuildFPCast(builder, value, float_like(emitter, value, format->width), "");
    return saturates ? clamp_infinity(emitter, value, format->largest) : value;
  }
  bool is_plain_f32 = is_plain && LLVMTypeOf(value) == float_like(emitter, value, 32);
  if (is_plain_f32 && is_named(format, "f16") && emitter->host.converts_f16)
    return bits_of(emitter, LLVMBuildFPTrunc(builder, value, float_like(emitter, value, 16), ""), 16);

  LLVMValueRef bits = is_plain_f32 && is_named(format, "bf16")
                          ? round_to_bf16(emitter, value, format)
                          : encode(emitter, LLVMBuildFPCast(builder, value, float_like(emitter, value, 64), ""), format,
                                   rounding, saturates);
  if (format->width == 32) return from_bits(emitter, bits, 32);
  return LLVMBuildTrunc(builder, bits, int_like(emitter, value, format->width), "");
}

LLVMValueRef tc_llvm_sum_to_odd(TcEmitter *emitter, LLVMValueRef a, LLVMValueRef b) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef sum = LLVMBuildFAdd(builder, a, b, "");
  LLVMValueRef b_part = LLVMBuildFSub(builder, sum, a, "");
  LLVMValueRef a_lost = LLVMBuildFSub(builder, a, LLVMBuildFSub(builder, sum, b_part, ""), "");
  LLVMValueRef lost = LLVMBuildFAdd(builder, a_lost, LLVMBuildFSub(builder, b, b_part, ""), "");
  LLVMValueRef bits = bits_of(emitter, sum, 64);
  LLVMValueRef signs = LLVMBuildXor(builder, bits, bits_of(emitter, lost, 64), "");
  LLVMValueRef truncated = LLVMBuildAdd(builder, bits, with(emitter, LLVMAShr, signs, 63), "");
  LLVMValueRef is_inexact = LLVMBuildFCmp(builder, LLVMRealONE, lost, LLVMConstNull(LLVMTypeOf(lost)), "");
  return LLVMBuildSelect(builder, is_inexact, from_bits(emitter, with(emitter, LLVMOr, truncated, 1), 64), sum, "");
}

LLVMValueRef tc_llvm_int_to_odd(TcEmitter *emitter, LLVMValueRef value, bool is_signed) {
  const int64_t exact = INT64_C(1) << 53;
  const int64_t dropped = 0x7FF;
  LLVMBuilderRef builder = emitter->builder;
  value = LLVMBuildIntCast2(builder, value, int_like(emitter, value, 64), is_signed, "");
  LLVMValueRef sticky = with(emitter, LLVMAdd, with(emitter, LLVMAnd, value, dropped), dropped);
  LLVMValueRef odd = with(emitter, LLVMAnd, LLVMBuildOr(builder, value, sticky, ""), ~dropped);
  LLVMValueRef is_exact = is_signed ? compare(emitter, with(emitter, LLVMAdd, value, exact), LLVMIntULT, 2 * exact)
                                    : compare(emitter, value, LLVMIntULT, exact);
  value = LLVMBuildSelect(builder, is_exact, value, odd, "");
  return LLVMBuildCast(builder, is_signed ? LLVMSIToFP : LLVMUIToFP, value, float_like(emitter, value, 64), "");
}
