// Elementary functions: the exponentials of f32 in line, and the rest as calls to SLEEF on the host's vectors.
#include "compiler/targets/llvm/emitter.h"

#include <math.h>

static LLVMValueRef call(TcEmitter *emitter, const char *name, LLVMValueRef *arguments, int count, bool is_f32) {
  LLVMTypeRef type = LLVMTypeOf(arguments[0]);
  unsigned lanes = tc_llvm_lanes(type);
  const char *shape = lanes > 0 ? tc_arena_format(&emitter->arena, "%c%u", is_f32 ? 'f' : 'd', lanes)
                      : is_f32  ? "f"
                                : "";
  const char *symbol =
      tc_arena_format(&emitter->arena, "Sleef_%s%s_%s", name, shape, strcmp(name, "erfc") == 0 ? "u15" : "u10");
  LLVMTypeRef signature = LLVMFunctionType(type, (LLVMTypeRef[]){type, type}, (unsigned)count, false);
  LLVMValueRef function = LLVMGetNamedFunction(emitter->module, symbol);
  if (!function) function = LLVMAddFunction(emitter->module, symbol, signature);
  return LLVMBuildCall2(emitter->builder, signature, function, arguments, (unsigned)count, "");
}

// `whole` with its lanes from `first` on replaced by those of `part`.
static LLVMValueRef place(TcEmitter *emitter, LLVMValueRef whole, LLVMValueRef part, unsigned first) {
  unsigned count = tc_llvm_lanes(LLVMTypeOf(whole));
  LLVMValueRef *lanes = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    lanes[i] = tc_llvm_int(tc_llvm_int_type(emitter, 32), i < first ? i : count + i - first);
  LLVMValueRef stretched = tc_llvm_pick(emitter, part, 0, 1, count);
  return LLVMBuildShuffleVector(emitter->builder, whole, stretched, LLVMConstVector(lanes, count), "");
}

static LLVMValueRef multiply_add(TcEmitter *emitter, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c) {
  return tc_llvm_intrinsic(emitter, "llvm.fma", TC_LLVM_ARGUMENTS(a, b, c));
}

// The Taylor series of e^(scale * r) to degree 7.
static LLVMValueRef exponential_series(TcEmitter *emitter, LLVMValueRef r, double scale) {
  double coefficients[8] = {1};
  for (int k = 1; k < TC_COUNT(coefficients); k++) coefficients[k] = coefficients[k - 1] * scale / k;
  LLVMValueRef sum = tc_llvm_real(LLVMTypeOf(r), coefficients[TC_COUNT(coefficients) - 1]);
  for (int k = TC_COUNT(coefficients) - 2; k >= 0; k--)
    sum = multiply_add(emitter, sum, r, tc_llvm_real(LLVMTypeOf(r), coefficients[k]));
  return sum;
}

// In two factors, each of which f32 can hold.
static LLVMValueRef times_power_of_two(TcEmitter *emitter, LLVMValueRef value, LLVMValueRef exponent) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMTypeRef i32 = LLVMTypeOf(exponent);
  LLVMValueRef half = LLVMBuildAShr(builder, exponent, tc_llvm_int(i32, 1), "");
  LLVMValueRef parts[] = {half, LLVMBuildSub(builder, exponent, half, "")};
  for (int i = 0; i < TC_COUNT(parts); i++) {
    LLVMValueRef bits =
        LLVMBuildShl(builder, LLVMBuildAdd(builder, parts[i], tc_llvm_int(i32, 127), ""), tc_llvm_int(i32, 23), "");
    value = LLVMBuildFMul(builder, value, LLVMBuildBitCast(builder, bits, LLVMTypeOf(value), ""), "");
  }
  return value;
}

static LLVMValueRef exponential(TcEmitter *emitter, LLVMValueRef x, bool is_base_two) {
  const double rounder = 0x1.8p23; // Adding this leaves the nearest integer in the low bits.
  const double ln2_high = (float)M_LN2;
  LLVMBuilderRef builder = emitter->builder;
  LLVMTypeRef f32 = LLVMTypeOf(x);
  LLVMTypeRef i32 = tc_llvm_shaped_like(x, tc_llvm_int_type(emitter, 32));
  LLVMValueRef zero = LLVMConstNull(f32);
  // Lanes that vanish are computed from 0, because processors are slow to underflow. NaN passes both tests.
  LLVMValueRef limit = tc_llvm_real(f32, is_base_two ? 151 : 105);
  LLVMValueRef vanishes = LLVMBuildFCmp(builder, LLVMRealOLT, x, LLVMBuildFNeg(builder, limit, ""), "");
  x = LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealOLT, limit, x, ""), limit, x, "");
  x = LLVMBuildSelect(builder, vanishes, zero, x, "");

  LLVMValueRef shift = tc_llvm_real(f32, rounder);
  LLVMValueRef shifted = multiply_add(emitter, x, tc_llvm_real(f32, is_base_two ? 1 : M_LOG2E), shift);
  LLVMValueRef whole = LLVMBuildFSub(builder, shifted, shift, "");
  LLVMValueRef rest = multiply_add(emitter, whole, tc_llvm_real(f32, is_base_two ? -1 : -ln2_high), x);
  if (!is_base_two) rest = multiply_add(emitter, whole, tc_llvm_real(f32, ln2_high - M_LN2), rest);
  LLVMValueRef exponent =
      LLVMBuildSub(builder, LLVMBuildBitCast(builder, shifted, i32, ""), LLVMBuildBitCast(builder, shift, i32, ""), "");
  LLVMValueRef power =
      times_power_of_two(emitter, exponential_series(emitter, rest, is_base_two ? M_LN2 : 1), exponent);
  return LLVMBuildSelect(builder, vanishes, zero, power, "");
}

LLVMValueRef tc_llvm_elementary(TcEmitter *emitter, const char *name, const LLVMValueRef *arguments, int count) {
  LLVMTypeRef type = LLVMTypeOf(arguments[0]);
  unsigned lanes = tc_llvm_lanes(type);
  bool is_f32 = LLVMGetTypeKind(lanes > 0 ? LLVMGetElementType(type) : type) == LLVMFloatTypeKind;
  bool is_exp2 = strcmp(name, "exp2") == 0;
  if (is_f32 && emitter->host.has_fma && (is_exp2 || strcmp(name, "exp") == 0))
    return exponential(emitter, arguments[0], is_exp2);
  LLVMValueRef parts[2] = {arguments[0], arguments[count - 1]};
  if (lanes == 0) return call(emitter, name, parts, count, is_f32);

  unsigned native = (unsigned)emitter->host.vector_bytes / (is_f32 ? 4 : 8);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned first = 0; first < lanes; first += native) {
    for (int i = 0; i < count; i++) parts[i] = tc_llvm_pick(emitter, arguments[i], first, 1, native);
    result = place(emitter, result, call(emitter, name, parts, count, is_f32), first);
  }
  return result;
}
