// A parallel loop, as outline-parallel-loops leaves it. The runtime shares its iterations among threads.
#include "compiler/codegen/emitter.h"

enum { PROGRAM, CAPTURES, FIRST, END };

static bool is_int(const TcValue *value, int64_t expected) {
  int64_t constant = 0;
  return tc_value_is_int_constant(value, &constant) && constant == expected;
}

static bool is_outlined(const TcOp *loop) {
  const TcBlock *body = tc_op_body(loop, 0);
  return loop->results.count == 0 && body->arguments.count == 1 && is_int(tc_op_operand(loop, "lowerBound"), 0) &&
         is_int(tc_op_operand(loop, "step"), 1) && tc_op_is(body->first, TC_OP_FUNC_CALL) &&
         body->first->next == body->last;
}

static bool is_index(const TcOp *call, int operand) {
  return call->operands.items[operand]->block == call->block;
}

// A struct with a field for each operand of the call. That of the index is not set.
static LLVMValueRef capture(TcEmitter *emitter, const TcOp *call) {
  LLVMTypeRef *types = TC_NEW_ARRAY(&emitter->arena, LLVMTypeRef, call->operands.count);
  for (int i = 0; i < call->operands.count; i++) types[i] = tc_llvm_type(emitter, call->operands.items[i]->type);
  LLVMValueRef captures =
      LLVMGetPoison(LLVMStructTypeInContext(emitter->context, types, (unsigned)call->operands.count, false));
  for (int i = 0; i < call->operands.count; i++) {
    if (is_index(call, i)) continue;
    LLVMValueRef value = tc_llvm_value(emitter, call->operands.items[i]);
    captures = LLVMBuildInsertValue(emitter->builder, captures, value, (unsigned)i, "");
  }
  return captures;
}

static void emit_calls(TcEmitter *emitter, const TcOp *call, LLVMValueRef callee, LLVMTypeRef captures_type) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef function = emitter->function;
  LLVMBasicBlockRef entry = tc_llvm_new_block(emitter);
  LLVMPositionBuilderAtEnd(builder, entry);
  LLVMValueRef captures = LLVMBuildLoad2(builder, captures_type, LLVMGetParam(function, CAPTURES), "");
  LLVMBasicBlockRef repeat = tc_llvm_new_block(emitter);
  tc_llvm_continue_in(emitter, repeat);

  LLVMValueRef index = LLVMBuildPhi(builder, tc_llvm_int_type(emitter, 64), "");
  LLVMValueRef *arguments = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, call->operands.count + 1);
  arguments[0] = LLVMGetParam(function, PROGRAM);
  for (int i = 0; i < call->operands.count; i++)
    arguments[i + 1] = is_index(call, i) ? index : LLVMBuildExtractValue(builder, captures, (unsigned)i, "");
  LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, arguments, (unsigned)call->operands.count + 1, "");
  LLVMValueRef next = LLVMBuildAdd(builder, index, tc_llvm_index(emitter, 1), "");
  LLVMAddIncoming(index, (LLVMValueRef[]){LLVMGetParam(function, FIRST), next}, (LLVMBasicBlockRef[]){entry, repeat},
                  2);
  LLVMBasicBlockRef after = tc_llvm_new_block(emitter);
  LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntSLT, next, LLVMGetParam(function, END), ""), repeat, after);
  LLVMPositionBuilderAtEnd(builder, after);
  LLVMBuildRetVoid(builder);
}

// Gives a TcNativeIterations.
static LLVMValueRef emit_iterations(TcEmitter *emitter, const TcOp *call, LLVMValueRef callee,
                                    LLVMTypeRef captures_type) {
  LLVMTypeRef pointer = tc_llvm_pointer_type(emitter);
  LLVMTypeRef index = tc_llvm_int_type(emitter, 64);
  LLVMTypeRef inputs[] = {pointer, pointer, index, index};
  LLVMTypeRef signature = LLVMFunctionType(LLVMVoidTypeInContext(emitter->context), inputs, TC_COUNT(inputs), false);
  LLVMValueRef iterations = LLVMAddFunction(emitter->module, "iterations", signature);
  LLVMSetLinkage(iterations, LLVMInternalLinkage);

  LLVMValueRef caller = emitter->function;
  LLVMBasicBlockRef place = LLVMGetInsertBlock(emitter->builder);
  emitter->function = iterations;
  emit_calls(emitter, call, callee, captures_type);
  emitter->function = caller;
  LLVMPositionBuilderAtEnd(emitter->builder, place);
  return iterations;
}

// An iteration may be as small as one element, and then a call would cost more than the work.
static void mark_for_inlining(const TcEmitter *emitter, LLVMValueRef function) {
  tc_llvm_add_attribute(emitter, function, "alwaysinline");
  LLVMSetLinkage(function, LLVMInternalLinkage);
}

bool tc_llvm_emit_parallel(TcEmitter *emitter, const TcOp *op) {
  const TcOp *call = tc_op_body(op, 0)->first;
  const TcOp *function = is_outlined(op) ? tc_symbol_lookup(op, tc_op_string(call, "callee")) : NULL;
  if (!function)
    return tc_op_unsupported(op, emitter->error, "can be compiled only as outline-parallel-loops leaves it");
  LLVMValueRef callee = tc_llvm_function(emitter, function);
  if (!callee) return false;
  mark_for_inlining(emitter, callee);

  LLVMValueRef captures = capture(emitter, call);
  LLVMValueRef slot = tc_llvm_slot(emitter, LLVMTypeOf(captures));
  LLVMBuildStore(emitter->builder, captures, slot);
  LLVMValueRef iterations = emit_iterations(emitter, call, callee, LLVMTypeOf(captures));
  tc_llvm_service(emitter, offsetof(TcNativeProgram, share), NULL,
                  TC_LLVM_ARGUMENTS(iterations, slot, tc_llvm_operand(emitter, op, "upperBound")));
  return true;
}
