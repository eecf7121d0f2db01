// The stack of a GPU's thread. The driver sizes it by itself, unless there is recursion or a buffer whose size is not
// fixed. Nothing on the device notices an overflow, so such buffers are counted against a limit.
#include "compiler/codegen/device_emitter.h"

#define CLAIM_NAME "tilecheck.claim_stack"

enum { CALL_STACK_SIZE = 16 << 10, MOST_STACK_SIZE = 512 << 10, MOST_PADDING = 64 };

static bool is_dynamic_alloca(LLVMValueRef function, LLVMValueRef instruction) {
  return LLVMIsAAllocaInst(instruction) && (!LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)) ||
                                            LLVMGetInstructionParent(instruction) != LLVMGetEntryBasicBlock(function));
}

// It takes the address of the function's count of bytes, and a size. A thread that passes the limit says so, and ends.
static void define_claim(TcEmitter *emitter, LLVMValueRef claim) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMSetLinkage(claim, LLVMInternalLinkage);
  tc_llvm_start_function(emitter, claim);
  LLVMValueRef count = LLVMGetParam(claim, 0);
  LLVMValueRef size = LLVMGetParam(claim, 1);
  LLVMValueRef limit = tc_llvm_index(emitter, TC_DYNAMIC_STACK_SIZE);
  LLVMValueRef used = LLVMBuildAdd(builder, LLVMBuildLoad2(builder, LLVMTypeOf(size), count, ""), size, "");
  LLVMBuildStore(builder, LLVMBuildAdd(builder, used, tc_llvm_index(emitter, MOST_PADDING), ""), count);
  LLVMValueRef is_over = LLVMBuildOr(builder, LLVMBuildICmp(builder, LLVMIntUGT, size, limit, ""),
                                     LLVMBuildICmp(builder, LLVMIntUGT, used, limit, ""), "");
  LLVMBasicBlockRef fits = tc_llvm_only_if(emitter, is_over);
  tc_llvm_run_out_of(emitter, TC_DEVICE_STACK);
  LLVMPositionBuilderAtEnd(builder, fits);
  LLVMBuildRetVoid(builder);
}

static LLVMValueRef new_count(TcEmitter *emitter, LLVMValueRef function) {
  LLVMPositionBuilderBefore(emitter->builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
  LLVMValueRef count = LLVMBuildAlloca(emitter->builder, tc_llvm_int_type(emitter, 64), "");
  LLVMBuildStore(emitter->builder, tc_llvm_index(emitter, 0), count);
  return count;
}

static void claim_before_allocas(TcEmitter *emitter, LLVMValueRef function) {
  LLVMValueRef count = NULL;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
    for (LLVMValueRef each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each)) {
      if (!is_dynamic_alloca(function, each)) continue;
      if (!count) count = new_count(emitter, function);
      LLVMValueRef size = tc_llvm_size_of_alloca(emitter, each);
      tc_llvm_call(emitter, CLAIM_NAME, NULL, TC_LLVM_ARGUMENTS(count, size));
    }
  }
}

LLVMValueRef tc_llvm_size_of_alloca(TcEmitter *emitter, LLVMValueRef alloca) {
  LLVMPositionBuilderBefore(emitter->builder, alloca);
  int64_t each = (int64_t)LLVMABISizeOfType(LLVMGetModuleDataLayout(emitter->module), LLVMGetAllocatedType(alloca));
  LLVMValueRef count =
      LLVMBuildZExtOrBitCast(emitter->builder, LLVMGetOperand(alloca, 0), tc_llvm_int_type(emitter, 64), "");
  return LLVMBuildMul(emitter->builder, count, tc_llvm_index(emitter, each), "");
}

int tc_llvm_size_stack(TcEmitter *emitter) {
  bool may_recurse = false;
  TC_EACH_LLVM_FUNCTION (function, emitter->module) {
    size_t length = 0;
    // What was not inlined may be recursive.
    may_recurse |= tc_starts_with(LLVMGetValueName2(function, &length), TC_LLVM_FUNCTION_PREFIX);
    claim_before_allocas(emitter, function);
  }
  LLVMValueRef claim = LLVMGetNamedFunction(emitter->module, CLAIM_NAME);
  if (!claim) return may_recurse ? CALL_STACK_SIZE : 0;
  define_claim(emitter, claim);
  int64_t fixed = emitter->stack_size < MOST_STACK_SIZE ? emitter->stack_size : MOST_STACK_SIZE;
  return CALL_STACK_SIZE + TC_DYNAMIC_STACK_SIZE + (int)fixed;
}
