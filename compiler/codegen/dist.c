// The ops of the dist dialect that are left after lowering. Each becomes a request to the rank's runtime.
// A distributed tensor and its context are both the address of this rank's window, and a domain is a word.
#include "compiler/codegen/emitter.h"

static LLVMValueRef request(TcEmitter *emitter, TcRankRequest kind, const LLVMValueRef *words, unsigned count) {
  LLVMTypeRef word = tc_llvm_int_type(emitter, 64);
  LLVMValueRef slot = tc_llvm_slot(emitter, LLVMArrayType2(word, count));
  for (unsigned i = 0; i < count; i++)
    LLVMBuildStore(emitter->builder, words[i], tc_llvm_word_at(emitter, slot, (int)i));
  return tc_llvm_service(emitter, offsetof(TcNativeProgram, communicate), word,
                         TC_LLVM_ARGUMENTS(tc_llvm_index(emitter, kind), slot));
}

static bool emit_rank(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_define(emitter, op, request(emitter, TC_RANK_POSITION, NULL, 0));
}

static bool emit_size(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_define(emitter, op, request(emitter, TC_RANK_SIZE, NULL, 0));
}

static bool emit_address(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_define(emitter, op, tc_llvm_operand(emitter, op, "window"));
}

static bool emit_signal(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef signal = tc_llvm_index(emitter, tc_op_int(op, "signal", 0));
  request(emitter, tc_op_is(op, TC_OP_DIST_WAIT) ? TC_RANK_WAIT : TC_RANK_NOTIFY,
          TC_LLVM_ARGUMENTS(tc_llvm_operand(emitter, op, "peer"), signal));
  return true;
}

static bool emit_domain(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef words[] = {tc_llvm_operand(emitter, op, "first"), tc_llvm_operand(emitter, op, "step"),
                          tc_llvm_operand(emitter, op, "count")};
  return tc_llvm_define(emitter, op, request(emitter, TC_RANK_MAKE_DOMAIN, words, TC_COUNT(words)));
}

// A task runs when it is submitted, so a runtime scope has nothing to wait for.
static bool emit_region(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_emit_block(emitter, tc_op_body(op, 0));
}

static bool emit_domain_scope(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef outer =
      request(emitter, TC_RANK_ENTER_DOMAIN, TC_LLVM_ARGUMENTS(tc_llvm_operand(emitter, op, "domain")));
  LLVMValueRef is_member =
      LLVMBuildICmp(emitter->builder, LLVMIntNE, outer, tc_llvm_index(emitter, TC_NOT_A_MEMBER), "");
  LLVMBasicBlockRef after = tc_llvm_only_if(emitter, is_member);
  if (!emit_region(emitter, op)) return false;
  request(emitter, TC_RANK_ENTER_DOMAIN, &outer, 1);
  tc_llvm_continue_in(emitter, after);
  return true;
}

static LLVMValueRef first_mixed(const TcEmitter *emitter, const TcOp *op, const char *values, const char *constants) {
  TcMixed entries[TC_MAX_RANK];
  tc_mixed_read(op, values, constants, entries);
  return tc_llvm_mixed(emitter, entries[0]);
}

static LLVMValueRef active_lanes(TcEmitter *emitter, const TcOp *op, const TcType *type) {
  LLVMValueRef all = tc_llvm_index(emitter, type->shape[0]);
  if (!tc_op_attr(op, "static_valid")) return all;
  return tc_llvm_intrinsic(emitter, "llvm.smin",
                           TC_LLVM_ARGUMENTS(all, first_mixed(emitter, op, "valid", "static_valid")));
}

// The lanes pass through a stack slot, which starts out as `lanes` unless that is NULL.
static bool emit_transfer(TcEmitter *emitter, const TcOp *op, const TcType *type, LLVMValueRef lanes) {
  if (!tc_op_operand(op, "context"))
    return tc_op_unsupported(op, emitter->error, "has no explicit context, so no code can be made for it");
  if (type->kind != TC_TYPE_VECTOR)
    return tc_op_unsupported(op, emitter->error, "cannot be compiled for the CPU with the type %s", type->spelling);
  LLVMValueRef slot = tc_llvm_slot(emitter, tc_llvm_stored_type(emitter, type));
  if (lanes) tc_llvm_store(emitter, type, lanes, slot);
  LLVMValueRef peer = tc_llvm_operand(emitter, op, "peer");
  LLVMValueRef words[] = {
      [TC_TRANSFER_PEER] = peer ? peer : request(emitter, TC_RANK_POSITION, NULL, 0),
      [TC_TRANSFER_CONTEXT] = tc_llvm_operand(emitter, op, "context"),
      [TC_TRANSFER_LOCAL] = slot,
      [TC_TRANSFER_ELEMENT_SIZE] = tc_llvm_index(emitter, tc_type_byte_size(type->element)),
      [TC_TRANSFER_OFFSET] = tc_llvm_operand(emitter, op, "offset"),
      [TC_TRANSFER_STRIDE] = first_mixed(emitter, op, "strides", "static_strides"),
      [TC_TRANSFER_COUNT] = active_lanes(emitter, op, type),
  };
  bool is_put = op->results.count == 0;
  request(emitter, is_put ? TC_RANK_PUT : TC_RANK_GET, words, TC_COUNT(words));
  return is_put || tc_llvm_define(emitter, op, tc_llvm_load(emitter, type, slot));
}

static bool emit_tile_move(TcEmitter *emitter, const TcOp *op) {
  const TcValue *tile = tc_op_operand(op, op->results.count > 0 ? "staging" : "value");
  return emit_transfer(emitter, op, tile->type, tc_llvm_value(emitter, tile));
}

static bool emit_remote_load(TcEmitter *emitter, const TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  LLVMValueRef fill = tc_llvm_operand(emitter, op, "fill");
  LLVMValueRef lanes = fill ? tc_llvm_splat(emitter, fill, (unsigned)type->shape[0]) : NULL;
  return emit_transfer(emitter, op, type, lanes);
}

const TcOpEmitter tc_llvm_dist_ops[] = {
    {TC_OP_DIST_RANK, emit_rank},
    {TC_OP_DIST_SIZE, emit_size},
    {TC_OP_DIST_POINTER, emit_address},
    {TC_OP_DIST_GET_CONTEXT, emit_address},
    {TC_OP_DIST_TILE_GET, emit_tile_move},
    {TC_OP_DIST_TILE_PUT, emit_tile_move},
    {TC_OP_DIST_REMOTE_LOAD, emit_remote_load},
    {TC_OP_DIST_NOTIFY, emit_signal},
    {TC_OP_DIST_WAIT, emit_signal},
    {TC_OP_DIST_DOMAIN, emit_domain},
    {TC_OP_DIST_DOMAIN_SCOPE, emit_domain_scope},
    {TC_OP_DIST_RUNTIME_SCOPE, emit_region},

    {0},
};
