// What code on a GPU calls in place of the CPU's runtime.
#include "compiler/codegen/device_emitter.h"

LLVMValueRef tc_llvm_special_register(TcEmitter *emitter, const char *name, int64_t axis) {
  const char *intrinsic = tc_arena_format(&emitter->arena, "llvm.nvvm.read.ptx.sreg.%s.%c", name, "xyz"[axis]);
  return tc_llvm_call(emitter, intrinsic, tc_llvm_int_type(emitter, 32), NULL, 0);
}

LLVMValueRef tc_llvm_mailbox(TcEmitter *emitter, size_t offset) {
  LLVMTypeRef word = tc_llvm_int_type(emitter, 64);
  LLVMValueRef mailbox = LLVMGetNamedGlobal(emitter->module, TC_MAILBOX_NAME);
  if (!mailbox) {
    LLVMTypeRef type = LLVMArrayType2(word, sizeof(TcMailbox) / sizeof(int64_t));
    mailbox = LLVMAddGlobalInAddressSpace(emitter->module, type, TC_MAILBOX_NAME, TC_GLOBAL_SPACE);
    LLVMSetInitializer(mailbox, LLVMConstNull(type));
    LLVMSetExternallyInitialized(mailbox, true);
    LLVMSetAlignment(mailbox, sizeof(int64_t));
  }
  LLVMValueRef position = tc_llvm_index(emitter, (int64_t)(offset / sizeof(int64_t)));
  return LLVMConstGEP2(word, LLVMConstAddrSpaceCast(mailbox, tc_llvm_pointer_type(emitter)), &position, 1);
}

void tc_llvm_run_out_of(TcEmitter *emitter, TcDeviceMemory memory) {
  LLVMValueRef field = tc_llvm_mailbox(emitter, offsetof(TcMailbox, exhausted));
  LLVMBuildStore(emitter->builder, tc_llvm_index(emitter, memory), field);
  tc_llvm_call(emitter, "llvm.nvvm.exit", NULL, NULL, 0);
  LLVMBuildUnreachable(emitter->builder);
}

// The driver prints the message, and the launch ends with an error.
static LLVMValueRef fail(TcEmitter *emitter, LLVMValueRef message) {
  LLVMValueRef nothing = LLVMBuildGlobalString(emitter->builder, "", "");
  LLVMValueRef line = tc_llvm_int(tc_llvm_int_type(emitter, 32), 0);
  LLVMValueRef character_size = tc_llvm_index(emitter, 1);
  return tc_llvm_call(emitter, "__assertfail", NULL,
                      TC_LLVM_ARGUMENTS(message, nothing, line, nothing, character_size));
}

LLVMValueRef tc_llvm_device_service(TcEmitter *emitter, size_t offset, LLVMValueRef *arguments) {
  switch (offset) {
  case offsetof(TcNativeProgram, allocate):
    return tc_llvm_call(emitter, TC_LLVM_ALLOCATE, tc_llvm_pointer_type(emitter), arguments, 1);
  case offsetof(TcNativeProgram, release): return tc_llvm_call(emitter, TC_LLVM_RELEASE, NULL, arguments, 1);
  case offsetof(TcNativeProgram, fail): return fail(emitter, arguments[0]);
  default: return NULL; // Blocks run side by side, so one that polls need not give way.
  }
}

bool tc_llvm_emit_device_print(TcEmitter *emitter, const TcOp *op, const char *format) {
  enum { MOST_VALUES = 32 };
  if (op->operands.count > MOST_VALUES)
    return tc_op_unsupported(op, emitter->error, "prints more than %d values, which a GPU cannot", MOST_VALUES);
  LLVMTypeRef word = tc_llvm_int_type(emitter, 64);
  LLVMValueRef words = tc_llvm_slot(emitter, LLVMArrayType2(word, (uint64_t)op->operands.count + 1));
  for (int i = 0; i < op->operands.count; i++) {
    LLVMValueRef place = tc_llvm_word_at(emitter, words, i);
    LLVMBuildStore(emitter->builder, tc_llvm_value(emitter, op->operands.items[i]), place);
  }
  LLVMValueRef text = LLVMBuildGlobalString(emitter->builder, format, "");
  tc_llvm_call(emitter, "vprintf", tc_llvm_int_type(emitter, 32), TC_LLVM_ARGUMENTS(text, words));
  return true;
}
