// Types, constants and small pieces of code that all parts of the emitter use.
#include "compiler/codegen/device_emitter.h"

#include "ir/dialects/dist/dist.h"
#include "ir/dialects/tensor/slices.h"

enum { MOST_LANES = 1024, MOST_SERVICE_ARGUMENTS = 5 };

static bool is_scalar(const TcType *type) {
  return (tc_type_is_int(type) && type->width > 0 && type->width <= 64) || type->format ||
         (type->kind == TC_TYPE_POINTER && is_scalar(type->element));
}

static bool is_dist_address(const TcType *type) {
  return tc_type_is_window(type) || tc_type_is_named(type, "dist.context");
}

bool tc_llvm_has_type(const TcType *type) {
  if (is_dist_address(type) || tc_type_is_named(type, "dist.domain")) return true;
  if (type->kind == TC_TYPE_VECTOR)
    return type->rank == 1 && type->shape[0] > 0 && type->shape[0] <= MOST_LANES && is_scalar(type->element);
  if (type->kind != TC_TYPE_MEMREF) return is_scalar(type);
  int64_t strides[TC_MAX_RANK];
  int64_t offset = 0;
  return type->rank != TC_UNRANKED && is_scalar(type->element) && tc_memref_strides(type, strides, &offset);
}

LLVMTypeRef tc_llvm_int_type(const TcEmitter *emitter, int width) {
  return LLVMIntTypeInContext(emitter->context, (unsigned)width);
}

LLVMTypeRef tc_llvm_pointer_type(const TcEmitter *emitter) {
  return LLVMPointerTypeInContext(emitter->context, 0);
}

LLVMTypeRef tc_llvm_type(const TcEmitter *emitter, const TcType *type) {
  if (type->kind == TC_TYPE_VECTOR)
    return LLVMVectorType(tc_llvm_type(emitter, type->element), (unsigned)type->shape[0]);
  if (type->kind == TC_TYPE_MEMREF) {
    LLVMTypeRef words[TC_MEMREF_SIZES + 2 * TC_MAX_RANK] = {[TC_MEMREF_BUFFER] = tc_llvm_pointer_type(emitter)};
    for (int i = TC_MEMREF_OFFSET; i < tc_word_count(type); i++) words[i] = tc_llvm_int_type(emitter, 64);
    return LLVMStructTypeInContext(emitter->context, words, (unsigned)tc_word_count(type), false);
  }
  if (type->kind == TC_TYPE_POINTER || is_dist_address(type)) return tc_llvm_pointer_type(emitter);
  if (tc_type_is_named(type, "dist.domain")) return tc_llvm_int_type(emitter, 64);
  if (type->format && type->width == 32) return LLVMFloatTypeInContext(emitter->context);
  if (type->format && type->width == 64) return LLVMDoubleTypeInContext(emitter->context);
  return tc_llvm_int_type(emitter, type->width);
}

unsigned tc_llvm_lanes(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 0;
}

LLVMTypeRef tc_llvm_shaped_like(LLVMValueRef like, LLVMTypeRef element) {
  unsigned lanes = tc_llvm_lanes(LLVMTypeOf(like));
  return lanes > 0 ? LLVMVectorType(element, lanes) : element;
}

static LLVMValueRef repeated(LLVMValueRef constant, unsigned count) {
  LLVMValueRef lanes[MOST_LANES];
  for (unsigned i = 0; i < count; i++) lanes[i] = constant;
  return LLVMConstVector(lanes, count);
}

LLVMValueRef tc_llvm_int(LLVMTypeRef type, int64_t value) {
  if (tc_llvm_lanes(type) > 0) return repeated(tc_llvm_int(LLVMGetElementType(type), value), tc_llvm_lanes(type));
  unsigned width = LLVMGetIntTypeWidth(type);
  return LLVMConstInt(type, width < 64 ? (uint64_t)value & ((UINT64_C(1) << width) - 1) : (uint64_t)value, false);
}

LLVMValueRef tc_llvm_real(LLVMTypeRef type, double value) {
  if (tc_llvm_lanes(type) > 0) return repeated(tc_llvm_real(LLVMGetElementType(type), value), tc_llvm_lanes(type));
  return LLVMConstReal(type, value);
}

LLVMValueRef tc_llvm_index(const TcEmitter *emitter, int64_t value) {
  return tc_llvm_int(tc_llvm_int_type(emitter, 64), value);
}

LLVMValueRef tc_llvm_iota(TcEmitter *emitter, LLVMTypeRef vector) {
  unsigned count = tc_llvm_lanes(vector);
  LLVMValueRef *lanes = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++) lanes[i] = tc_llvm_int(LLVMGetElementType(vector), i);
  return LLVMConstVector(lanes, count);
}

LLVMValueRef tc_llvm_pick(TcEmitter *emitter, LLVMValueRef vector, unsigned first, unsigned step, unsigned count) {
  unsigned last = tc_llvm_lanes(LLVMTypeOf(vector)) - 1;
  LLVMValueRef *lanes = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    lanes[i] = tc_llvm_int(tc_llvm_int_type(emitter, 32), first + i * step < last ? first + i * step : last);
  LLVMValueRef unused = LLVMGetPoison(LLVMTypeOf(vector));
  return LLVMBuildShuffleVector(emitter->builder, vector, unused, LLVMConstVector(lanes, count), "");
}

LLVMValueRef tc_llvm_splat(TcEmitter *emitter, LLVMValueRef scalar, unsigned lanes) {
  if (lanes == 0) return scalar;
  LLVMValueRef empty = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), lanes));
  LLVMValueRef first = LLVMBuildInsertElement(emitter->builder, empty, scalar, tc_llvm_index(emitter, 0), "");
  return tc_llvm_pick(emitter, first, 0, 0, lanes);
}

void tc_llvm_add_attribute(const TcEmitter *emitter, LLVMValueRef function, const char *name) {
  unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(emitter->context, kind, 0));
}

LLVMValueRef tc_llvm_slot(TcEmitter *emitter, LLVMTypeRef type) {
  LLVMBasicBlockRef current = LLVMGetInsertBlock(emitter->builder);
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(emitter->function);
  LLVMPositionBuilder(emitter->builder, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef slot = LLVMBuildAlloca(emitter->builder, type, "");
  LLVMPositionBuilderAtEnd(emitter->builder, current);
  return slot;
}

LLVMBasicBlockRef tc_llvm_new_block(TcEmitter *emitter) {
  return LLVMAppendBasicBlockInContext(emitter->context, emitter->function, "");
}

void tc_llvm_continue_in(TcEmitter *emitter, LLVMBasicBlockRef block) {
  LLVMBuildBr(emitter->builder, block);
  LLVMPositionBuilderAtEnd(emitter->builder, block);
}

LLVMBasicBlockRef tc_llvm_only_if(TcEmitter *emitter, LLVMValueRef condition) {
  LLVMBasicBlockRef taken = tc_llvm_new_block(emitter);
  LLVMBasicBlockRef otherwise = tc_llvm_new_block(emitter);
  LLVMBuildCondBr(emitter->builder, condition, taken, otherwise);
  LLVMPositionBuilderAtEnd(emitter->builder, taken);
  return otherwise;
}

LLVMValueRef tc_llvm_intrinsic(TcEmitter *emitter, const char *name, LLVMValueRef *arguments, unsigned count) {
  LLVMTypeRef type = LLVMTypeOf(arguments[0]);
  LLVMValueRef function =
      LLVMGetIntrinsicDeclaration(emitter->module, LLVMLookupIntrinsicID(name, strlen(name)), &type, 1);
  return LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
}

LLVMValueRef tc_llvm_service(TcEmitter *emitter, size_t offset, LLVMTypeRef result, LLVMValueRef *arguments,
                             unsigned count) {
  if (emitter->device) return tc_llvm_device_service(emitter, offset, arguments);
  LLVMValueRef program = LLVMGetParam(emitter->function, 0);
  LLVMValueRef all[MOST_SERVICE_ARGUMENTS] = {program};
  LLVMTypeRef types[MOST_SERVICE_ARGUMENTS] = {LLVMTypeOf(program)};
  for (unsigned i = 0; i < count; i++) {
    all[i + 1] = arguments[i];
    types[i + 1] = LLVMTypeOf(arguments[i]);
  }
  LLVMValueRef distance = tc_llvm_index(emitter, (int64_t)offset);
  LLVMValueRef field = LLVMBuildGEP2(emitter->builder, tc_llvm_int_type(emitter, 8), program, &distance, 1, "");
  LLVMValueRef service = LLVMBuildLoad2(emitter->builder, tc_llvm_pointer_type(emitter), field, "");
  if (!result) result = LLVMVoidTypeInContext(emitter->context);
  return LLVMBuildCall2(emitter->builder, LLVMFunctionType(result, types, count + 1, false), service, all, count + 1,
                        "");
}

LLVMValueRef tc_llvm_slot_holding(TcEmitter *emitter, LLVMValueRef value) {
  LLVMValueRef slot = tc_llvm_slot(emitter, LLVMTypeOf(value));
  LLVMBuildStore(emitter->builder, value, slot);
  return slot;
}

LLVMValueRef tc_llvm_call(TcEmitter *emitter, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                          unsigned count) {
  LLVMTypeRef *types = TC_NEW_ARRAY(&emitter->arena, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(arguments[i]);
  LLVMTypeRef signature =
      LLVMFunctionType(result ? result : LLVMVoidTypeInContext(emitter->context), types, count, false);
  LLVMValueRef function = LLVMGetNamedFunction(emitter->module, name);
  if (!function) function = LLVMAddFunction(emitter->module, name, signature);
  return LLVMBuildCall2(emitter->builder, signature, function, arguments, count, "");
}

LLVMValueRef tc_llvm_word_at(TcEmitter *emitter, LLVMValueRef words, int position) {
  LLVMValueRef index = tc_llvm_index(emitter, position);
  return LLVMBuildGEP2(emitter->builder, tc_llvm_int_type(emitter, 64), words, &index, 1, "");
}
