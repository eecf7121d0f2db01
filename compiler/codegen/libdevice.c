// tile.libdevice, as one call for each lane.
#include "compiler/codegen/emitter.h"
#include "compiler/codegen/special_functions.h"

static bool all_fit_a_double(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const TcType *element = tc_element_type(values.items[i]->type);
    if (element->width != 32 && !(element->format && element->width == 64)) return false;
  }
  return true;
}

static bool is_float(const TcValue *value) {
  return tc_element_type(value->type)->format != NULL;
}

static void store_arguments(TcEmitter *emitter, const TcOp *op, unsigned lane, LLVMValueRef array) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMTypeRef f64 = LLVMDoubleTypeInContext(emitter->context);
  for (int i = 0; i < op->operands.count; i++) {
    LLVMValueRef value = tc_llvm_lane(emitter, tc_llvm_value(emitter, op->operands.items[i]), lane);
    value = is_float(op->operands.items[i]) ? LLVMBuildFPCast(builder, value, f64, "")
                                            : LLVMBuildSIToFP(builder, value, f64, "");
    LLVMBuildStore(builder, value, tc_llvm_word_at(emitter, array, i));
  }
}

bool tc_llvm_emit_libdevice(TcEmitter *emitter, const TcOp *op) {
  const char *name = tc_special_function(tc_op_string(op, "symbol"), op->operands.count);
  if (!name || !all_fit_a_double(op->operands) || !all_fit_a_double(op->results)) {
    return tc_op_unsupported(op, emitter->error, "calls '%s', which cannot be compiled", tc_op_string(op, "symbol"));
  }
  LLVMBuilderRef builder = emitter->builder;
  LLVMTypeRef f64 = LLVMDoubleTypeInContext(emitter->context);
  LLVMValueRef array = tc_llvm_slot(emitter, LLVMArrayType2(f64, (uint64_t)op->operands.count));

  LLVMTypeRef element = tc_llvm_type(emitter, tc_element_type(tc_op_result(op)->type));
  LLVMValueRef result = LLVMGetPoison(tc_llvm_type(emitter, tc_op_result(op)->type));
  unsigned lanes = tc_llvm_lanes(LLVMTypeOf(result));
  for (unsigned i = 0; i == 0 || i < lanes; i++) {
    store_arguments(emitter, op, i, array);
    LLVMValueRef value = tc_llvm_call(emitter, name, f64, &array, 1);
    value = is_float(tc_op_result(op)) ? LLVMBuildFPCast(builder, value, element, "")
                                       : LLVMBuildFPToSI(builder, value, element, "");
    result = tc_llvm_with_lane(emitter, result, i, value);
  }
  return tc_llvm_define(emitter, op, result);
}
