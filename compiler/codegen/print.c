// Compiled programs print to standard error.
#include <unistd.h>

#include "compiler/codegen/device_emitter.h"
#include "ir/dialects/tile/print_format.h"

static const char *c_format(TcArena *arena, const char *format) {
  TcText text = {0};
  while (*format) {
    TcFormatPiece piece = tc_next_format_piece(&format);
    tc_format_add_text(&text, tc_arena_string(arena, piece.text.start, piece.text.length));
    bool is_float = piece.conversion == 'f' || piece.conversion == 'g';
    if (piece.conversion) tc_text_format(&text, "%%0%d%s%c", piece.width, is_float ? "" : "ll", piece.conversion);
  }
  return tc_text_finish(&text, arena);
}

bool tc_llvm_emit_print(TcEmitter *emitter, const TcOp *op) {
  const char *format = c_format(&emitter->arena, tc_op_string(op, "format"));
  if (emitter->device) return tc_llvm_emit_device_print(emitter, op, format);
  LLVMTypeRef parameters[] = {tc_llvm_int_type(emitter, 32), tc_llvm_pointer_type(emitter)};
  LLVMTypeRef type = LLVMFunctionType(parameters[0], parameters, TC_COUNT(parameters), true);
  LLVMValueRef callee = LLVMGetNamedFunction(emitter->module, "dprintf");
  if (!callee) callee = LLVMAddFunction(emitter->module, "dprintf", type);

  int count = TC_COUNT(parameters) + op->operands.count;
  LLVMValueRef *arguments = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, count);
  arguments[0] = tc_llvm_int(parameters[0], STDERR_FILENO);
  arguments[1] = LLVMBuildGlobalString(emitter->builder, format, "");
  for (int i = 0; i < op->operands.count; i++) arguments[2 + i] = tc_llvm_value(emitter, op->operands.items[i]);
  LLVMBuildCall2(emitter->builder, type, callee, arguments, (unsigned)count, "");
  return true;
}
