// Atomics, and the polling that lets a program wait for another.
#include "compiler/codegen/device_emitter.h"

bool tc_llvm_may_repeat_forever(const TcOp *op) {
  for (; !tc_op_has_trait(op, TC_FUNCTION); op = tc_op_parent(op)) {
    if (tc_op_is(op, TC_OP_SCF_WHILE) || op->block != op->block->region->first) return true;
  }
  return false;
}

void tc_llvm_poll_if_waiting(TcEmitter *emitter, const TcOp *op) {
  bool is_in_callee = emitter->function != emitter->symbols[emitter->functions.items[0]->id];
  if (tc_op_result(op)->uses && (is_in_callee || tc_llvm_may_repeat_forever(op)))
    tc_llvm_service(emitter, offsetof(TcNativeProgram, poll), NULL, NULL, 0);
}

static LLVMValueRef to_memory_bits(TcEmitter *emitter, const TcType *type, LLVMValueRef value) {
  LLVMTypeRef bits = tc_llvm_int_type(emitter, 8 * tc_type_byte_size(type));
  if (type->kind == TC_TYPE_POINTER) return LLVMBuildPtrToInt(emitter->builder, value, bits, "");
  return LLVMBuildZExtOrBitCast(emitter->builder, value, bits, "");
}

static LLVMValueRef from_memory_bits(TcEmitter *emitter, const TcType *type, LLVMValueRef bits) {
  if (type->kind == TC_TYPE_POINTER)
    return LLVMBuildIntToPtr(emitter->builder, bits, tc_llvm_pointer_type(emitter), "");
  return LLVMBuildTruncOrBitCast(emitter->builder, bits, tc_llvm_type(emitter, type), "");
}

// Gives the old bits, and whether they were replaced.
static LLVMValueRef try_exchange(TcEmitter *emitter, LLVMValueRef pointer, LLVMValueRef expected, LLVMValueRef bits) {
  const LLVMAtomicOrdering order = LLVMAtomicOrderingSequentiallyConsistent;
  return LLVMBuildAtomicCmpXchg(emitter->builder, pointer, expected, bits, order, order, false);
}

LLVMValueRef tc_llvm_atomic(TcEmitter *emitter, const TcOp *op, const char *kind, LLVMValueRef pointer,
                            LLVMValueRef value) {
  LLVMBuilderRef builder = emitter->builder;
  const TcType *type = tc_op_result(op)->type;
  bool is_exchange = strcmp(kind, "exchange") == 0;
  emitter->depends_on_order |= is_exchange || tc_op_result(op)->uses;
  tc_llvm_poll_if_waiting(emitter, op);
  LLVMValueRef at_once = emitter->device ? tc_llvm_device_atomic(emitter, kind, type, pointer, value) : NULL;
  if (at_once) return at_once;
  LLVMTypeRef bits = tc_llvm_int_type(emitter, 8 * tc_type_byte_size(type));
  LLVMValueRef first_guess = LLVMBuildLoad2(builder, bits, pointer, "");
  LLVMSetOrdering(first_guess, LLVMAtomicOrderingMonotonic);
  LLVMValueRef guess = tc_llvm_slot_holding(emitter, first_guess);
  LLVMBasicBlockRef retry = tc_llvm_new_block(emitter);
  tc_llvm_continue_in(emitter, retry);

  LLVMValueRef expected = LLVMBuildLoad2(builder, bits, guess, "");
  LLVMValueRef old = from_memory_bits(emitter, type, expected);
  if (!is_exchange)
    value =
        tc_llvm_combine(emitter, tc_op_id_named(tc_arena_format(&emitter->arena, "arith.%s", kind)), type, old, value);
  if (!value) {
    tc_op_unsupported(op, emitter->error, "cannot be compiled with the kind %s", kind);
    return NULL;
  }
  LLVMValueRef outcome = try_exchange(emitter, pointer, expected, to_memory_bits(emitter, type, value));
  LLVMBuildStore(builder, LLVMBuildExtractValue(builder, outcome, 0, ""), guess);
  LLVMBasicBlockRef after = tc_llvm_new_block(emitter);
  LLVMBuildCondBr(builder, LLVMBuildExtractValue(builder, outcome, 1, ""), after, retry);
  LLVMPositionBuilderAtEnd(builder, after);
  return old;
}

static bool require_scalar(TcEmitter *emitter, const TcOp *op) {
  return !tc_type_is_shaped(tc_op_result(op)->type) ||
         tc_op_unsupported(op, emitter->error, "can be compiled only on scalars");
}

static bool emit_atomic(TcEmitter *emitter, const TcOp *op) {
  if (!require_scalar(emitter, op)) return false;
  LLVMTypeRef type = tc_llvm_type(emitter, tc_op_result(op)->type);
  LLVMValueRef result = tc_llvm_slot_holding(emitter, LLVMConstNull(type));
  LLVMValueRef mask = tc_llvm_operand(emitter, op, "mask");
  LLVMBasicBlockRef after = mask ? tc_llvm_only_if(emitter, mask) : NULL;
  TcSpan kind = tc_tile_atomic_kind(op);
  LLVMValueRef old = tc_llvm_atomic(emitter, op, tc_arena_string(&emitter->arena, kind.start, kind.length),
                                    tc_llvm_operand(emitter, op, "pointers"), tc_llvm_operand(emitter, op, "value"));
  if (!old) return false;
  LLVMBuildStore(emitter->builder, old, result);
  if (after) tc_llvm_continue_in(emitter, after);
  return tc_llvm_define(emitter, op, LLVMBuildLoad2(emitter->builder, type, result, ""));
}

static bool emit_compare_exchange(TcEmitter *emitter, const TcOp *op) {
  if (!require_scalar(emitter, op)) return false;
  const TcType *type = tc_op_result(op)->type;
  emitter->depends_on_order = true;
  tc_llvm_poll_if_waiting(emitter, op);
  LLVMValueRef expected = to_memory_bits(emitter, type, tc_llvm_operand(emitter, op, "expected"));
  LLVMValueRef bits = to_memory_bits(emitter, type, tc_llvm_operand(emitter, op, "value"));
  LLVMValueRef outcome = try_exchange(emitter, tc_llvm_operand(emitter, op, "pointers"), expected, bits);
  return tc_llvm_define(emitter, op,
                        from_memory_bits(emitter, type, LLVMBuildExtractValue(emitter->builder, outcome, 0, "")));
}

const TcOpEmitter tc_llvm_atomic_ops[] = {
    {TC_OP_TILE_ATOMIC, emit_atomic},
    {TC_OP_TILE_COMPARE_EXCHANGE, emit_compare_exchange},
    {0},
};
