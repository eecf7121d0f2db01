// The ops of a GPU's threads: positions, barriers, shuffles, shared memory and matrix fragments.
#include "compiler/codegen/device_emitter.h"

static LLVMValueRef i32(const TcEmitter *emitter, int64_t value) {
  return tc_llvm_int(tc_llvm_int_type(emitter, 32), value);
}

static bool emit_grid_query(TcEmitter *emitter, const TcOp *op) {
  const char *name = tc_op_is(op, TC_OP_TILE_PROGRAM_ID) ? "ctaid" : "nctaid";
  return tc_llvm_define(emitter, op, tc_llvm_special_register(emitter, name, tc_op_int(op, "axis", 0)));
}

static bool emit_thread_id(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef id = tc_llvm_special_register(emitter, "tid", tc_op_int(op, "dimension", 0));
  return tc_llvm_define(emitter, op, LLVMBuildZExt(emitter->builder, id, tc_llvm_int_type(emitter, 64), ""));
}

static bool emit_barrier(TcEmitter *emitter, const TcOp *op) {
  (void)op;
  tc_llvm_call(emitter, "llvm.nvvm.barrier.cta.sync.aligned.all", NULL, TC_LLVM_ARGUMENTS(i32(emitter, 0)));
  return true;
}

static LLVMValueRef shuffle_word(TcEmitter *emitter, TcShuffleMode mode, LLVMValueRef word, LLVMValueRef offset) {
  static const char *const names[] = {
      [TC_SHUFFLE_XOR] = "bfly", [TC_SHUFFLE_UP] = "up", [TC_SHUFFLE_DOWN] = "down", [TC_SHUFFLE_IDX] = "idx"};
  LLVMValueRef all_lanes = i32(emitter, -1);
  LLVMValueRef farthest_lane = i32(emitter, mode == TC_SHUFFLE_UP ? 0 : TC_WARP_SIZE - 1);
  return tc_llvm_call(emitter, tc_arena_format(&emitter->arena, "llvm.nvvm.shfl.sync.%s.i32", names[mode]),
                      LLVMTypeOf(word), TC_LLVM_ARGUMENTS(all_lanes, word, offset, farthest_lane));
}

static LLVMValueRef shuffle_scalar(TcEmitter *emitter, TcShuffleMode mode, const TcType *type, LLVMValueRef value,
                                   LLVMValueRef offset) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMTypeRef bits = tc_llvm_int_type(emitter, type->width);
  LLVMTypeRef padded = tc_llvm_int_type(emitter, type->width > 32 ? 64 : 32);
  LLVMTypeRef vector = LLVMVectorType(tc_llvm_int_type(emitter, 32), type->width > 32 ? 2 : 1);
  bool is_pointer = type->kind == TC_TYPE_POINTER;
  LLVMValueRef words = LLVMBuildCast(builder, is_pointer ? LLVMPtrToInt : LLVMBitCast, value, bits, "");
  words = LLVMBuildBitCast(builder, LLVMBuildZExtOrBitCast(builder, words, padded, ""), vector, "");
  for (unsigned i = 0; i < tc_llvm_lanes(vector); i++)
    words = tc_llvm_with_lane(emitter, words, i, shuffle_word(emitter, mode, tc_llvm_lane(emitter, words, i), offset));
  words = LLVMBuildTruncOrBitCast(builder, LLVMBuildBitCast(builder, words, padded, ""), bits, "");
  return LLVMBuildCast(builder, is_pointer ? LLVMIntToPtr : LLVMBitCast, words, LLVMTypeOf(value), "");
}

// The instruction's own predicate will not do, since it looks only at the low five bits of the offset.
static LLVMValueRef has_source(TcEmitter *emitter, TcShuffleMode mode, LLVMValueRef offset) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef last = i32(emitter, TC_WARP_SIZE - 1);
  LLVMValueRef lane = LLVMBuildAnd(builder, tc_llvm_special_register(emitter, "tid", 0), last, "");
  LLVMValueRef most = mode == TC_SHUFFLE_UP     ? lane
                      : mode == TC_SHUFFLE_DOWN ? LLVMBuildSub(builder, last, lane, "")
                                                : last;
  return LLVMBuildICmp(builder, LLVMIntULE, offset, most, "");
}

static bool emit_shuffle(TcEmitter *emitter, const TcOp *op) {
  int64_t width = 0;
  if (!tc_value_is_int_constant(tc_op_operand(op, "width"), &width) || width != TC_WARP_SIZE)
    return tc_op_unsupported(op, emitter->error, "can be compiled only with the constant width %d", TC_WARP_SIZE);
  TcShuffleMode mode = (TcShuffleMode)tc_op_int(op, "mode", 0);
  const TcType *type = tc_op_result(op)->type;
  LLVMValueRef offset = tc_llvm_operand(emitter, op, "offset");
  LLVMValueRef value = LLVMBuildFreeze(emitter->builder, tc_llvm_operand(emitter, op, "value"), "");
  for (unsigned i = 0; i < tc_type_element_count(type); i++) {
    LLVMValueRef lane = shuffle_scalar(emitter, mode, tc_element_type(type), tc_llvm_lane(emitter, value, i), offset);
    value = tc_llvm_with_lane(emitter, value, i, lane);
  }
  emitter->values[op->results.items[1]->id] = has_source(emitter, mode, offset);
  return tc_llvm_define(emitter, op, value);
}

// All of it is one dynamic array, which alone may be larger than 48 KiB.
static bool emit_shared(TcEmitter *emitter, const TcOp *op) {
  static const char name[] = "tilecheck_shared";
  LLVMTypeRef byte = tc_llvm_int_type(emitter, 8);
  LLVMValueRef all = LLVMGetNamedGlobal(emitter->module, name);
  if (!all) {
    all = LLVMAddGlobalInAddressSpace(emitter->module, LLVMArrayType2(byte, 0), name, TC_SHARED_SPACE);
    LLVMSetAlignment(all, TC_SHARED_ALIGNMENT);
  }
  LLVMValueRef offset = tc_llvm_index(emitter, emitter->device->shared_offsets[op->id]);
  LLVMValueRef start = LLVMConstGEP2(byte, all, &offset, 1);
  return tc_llvm_define_dense(emitter, op, LLVMConstAddrSpaceCast(start, tc_llvm_pointer_type(emitter)));
}

// Appends the 32-bit registers of a fragment, each as the type that the intrinsic takes.
static unsigned add_registers(TcEmitter *emitter, const TcValue *fragment, LLVMTypeRef type, LLVMValueRef *registers) {
  unsigned count = (unsigned)(fragment->type->shape[0] * fragment->type->element->width / 32);
  LLVMValueRef lanes = LLVMBuildFreeze(emitter->builder, tc_llvm_value(emitter, fragment), "");
  for (unsigned i = 0, each = (unsigned)fragment->type->shape[0] / count; i < count; i++)
    registers[i] = LLVMBuildBitCast(emitter->builder, tc_llvm_pick(emitter, lanes, i * each, 1, each), type, "");
  return count;
}

static LLVMTypeRef struct_of(const TcEmitter *emitter, LLVMTypeRef field, unsigned count) {
  return LLVMStructTypeInContext(emitter->context, (LLVMTypeRef[]){field, field, field, field}, count, false);
}

// `registers` is a struct of them, or just one.
static bool define_fragment(TcEmitter *emitter, const TcOp *op, LLVMValueRef registers) {
  LLVMTypeRef type = LLVMTypeOf(registers);
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
    unsigned count = LLVMCountStructElementTypes(type);
    LLVMValueRef vector = LLVMGetPoison(LLVMVectorType(LLVMStructGetTypeAtIndex(type, 0), count));
    for (unsigned i = 0; i < count; i++)
      vector = tc_llvm_with_lane(emitter, vector, i, LLVMBuildExtractValue(emitter->builder, registers, i, ""));
    registers = vector;
  }
  return tc_llvm_define(
      emitter, op, LLVMBuildBitCast(emitter->builder, registers, tc_llvm_type(emitter, tc_op_result(op)->type), ""));
}

static bool emit_mma(TcEmitter *emitter, const TcOp *op) {
  const TcValue *lhs = tc_op_operand(op, "lhs");
  bool is_f16 = strcmp(lhs->type->element->format->name, "f16") == 0;
  const char *name = is_f16                            ? "llvm.nvvm.mma.m16n8k16.row.col.f32.f32"
                     : lhs->type->element->width == 16 ? "llvm.nvvm.mma.m16n8k16.row.col.bf16"
                                                       : "llvm.nvvm.mma.m16n8k8.row.col.tf32";
  LLVMTypeRef factor =
      is_f16 ? LLVMVectorType(LLVMHalfTypeInContext(emitter->context), 2) : tc_llvm_int_type(emitter, 32);
  LLVMTypeRef f32 = LLVMFloatTypeInContext(emitter->context);
  LLVMValueRef registers[4 + 2 + 4];
  unsigned count = add_registers(emitter, lhs, factor, registers);
  count += add_registers(emitter, tc_op_operand(op, "rhs"), factor, registers + count);
  count += add_registers(emitter, tc_op_operand(op, "acc"), f32, registers + count);
  return define_fragment(emitter, op, tc_llvm_call(emitter, name, struct_of(emitter, f32, 4), registers, count));
}

static bool emit_ldmatrix(TcEmitter *emitter, const TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  unsigned count = (unsigned)type->shape[0] / 2;
  LLVMValueRef address = tc_llvm_base(emitter, op);
  LLVMValueRef offset = tc_llvm_operand(emitter, op, "offset");
  if (offset) address = tc_llvm_advance(emitter, type->element, address, offset);
  address = LLVMBuildAddrSpaceCast(emitter->builder, address,
                                   LLVMPointerTypeInContext(emitter->context, TC_SHARED_SPACE), "");
  const char *name = tc_arena_format(&emitter->arena, "llvm.nvvm.ldmatrix.sync.aligned.m8n8.x%u%s.b16.p%d", count,
                                     tc_op_flag(op, "transpose") ? ".trans" : "", TC_SHARED_SPACE);
  LLVMTypeRef word = tc_llvm_int_type(emitter, 32);
  return define_fragment(emitter, op,
                         tc_llvm_call(emitter, name, count > 1 ? struct_of(emitter, word, count) : word, &address, 1));
}

const TcOpEmitter tc_llvm_thread_ops[] = {
    {TC_OP_TILE_PROGRAM_ID, emit_grid_query},
    {TC_OP_TILE_NUM_PROGRAMS, emit_grid_query},
    {TC_OP_TILE_LAUNCH, tc_llvm_emit_launch},
    {TC_OP_TILE_SHARED, emit_shared},
    {TC_OP_TILE_MMA, emit_mma},
    {TC_OP_TILE_LDMATRIX, emit_ldmatrix},
    {TC_OP_GPU_THREAD_ID, emit_thread_id},
    {TC_OP_GPU_BARRIER, emit_barrier},
    {TC_OP_GPU_SHUFFLE, emit_shuffle},
    {0},
};
