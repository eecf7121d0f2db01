// Elementary functions: those that polynomials.c lacks, as calls to SLEEF on the host's vectors.
#include "compiler/codegen/emitter.h"

static LLVMValueRef call(TcEmitter *emitter, const char *name, LLVMValueRef *arguments, int count, bool is_f32) {
  LLVMTypeRef type = LLVMTypeOf(arguments[0]);
  unsigned lanes = tc_llvm_lanes(type);
  const char *shape = lanes > 0 ? tc_arena_format(&emitter->arena, "%c%u", is_f32 ? 'f' : 'd', lanes)
                      : is_f32  ? "f"
                                : "";
  const char *symbol =
      tc_arena_format(&emitter->arena, "Sleef_%s%s_%s", name, shape, strcmp(name, "erfc") == 0 ? "u15" : "u10");
  return tc_llvm_call(emitter, symbol, type, arguments, (unsigned)count);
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

LLVMValueRef tc_llvm_elementary(TcEmitter *emitter, const char *name, const LLVMValueRef *arguments, int count) {
  LLVMTypeRef type = LLVMTypeOf(arguments[0]);
  unsigned lanes = tc_llvm_lanes(type);
  bool is_f32 = LLVMGetTypeKind(tc_llvm_element(type)) == LLVMFloatTypeKind;
  LLVMValueRef in_line = is_f32 && emitter->host.has_fma ? tc_llvm_polynomial(emitter, name, arguments[0]) : NULL;
  if (in_line) return in_line;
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
