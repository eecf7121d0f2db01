// Accesses to memory on a GPU, where a vector is a list of registers, and an access must be aligned.
#include "compiler/codegen/device_emitter.h"

static void fence(TcEmitter *emitter, LLVMAtomicOrdering ordering) {
  LLVMValueRef instruction = LLVMBuildFence(emitter->builder, ordering, false, "");
  LLVMSetAtomicSyncScopeID(instruction, LLVMGetSyncScopeID(emitter->context, "device", strlen("device")));
}

typedef struct Access {
  TcTileAccess place;
  const TcType *type;
  LLVMValueRef base;
  LLVMValueRef written; // NULL for a read.
} Access;

static LLVMValueRef lane_address(TcEmitter *emitter, const Access *access, unsigned lane) {
  LLVMBuilderRef builder = emitter->builder;
  const TcType *element = tc_element_type(access->type);
  LLVMValueRef address = tc_llvm_lane(emitter, access->base, lane);
  if (access->place.offset) {
    LLVMValueRef offset = tc_llvm_lane(emitter, tc_llvm_value(emitter, access->place.offset), lane);
    offset = LLVMBuildIntCast2(builder, offset, tc_llvm_int_type(emitter, 64), true, "");
    address = tc_llvm_advance(emitter, element, address, offset);
  }
  if (lane == 0) return address;
  LLVMValueRef stride = tc_llvm_mixed(emitter, access->place.strides[0]);
  return tc_llvm_advance(emitter, element, address, LLVMBuildMul(builder, stride, tc_llvm_index(emitter, lane), ""));
}

static LLVMValueRef is_active(TcEmitter *emitter, const Access *access, unsigned lane) {
  LLVMBuilderRef builder = emitter->builder;
  const TcTileAccess *place = &access->place;
  LLVMValueRef active = tc_llvm_int(tc_llvm_int_type(emitter, 1), 1);
  if (place->mask) active = tc_llvm_lane(emitter, tc_llvm_value(emitter, place->mask), lane);
  if (place->mask && place->is_speculative) active = LLVMBuildFreeze(builder, active, "");
  if (!place->has_valid || access->type->rank == 0) return active;
  LLVMValueRef valid = tc_llvm_mixed(emitter, place->valid[0]);
  LLVMValueRef is_valid = LLVMBuildICmp(builder, LLVMIntSLT, tc_llvm_index(emitter, lane), valid, "");
  return LLVMBuildSelect(builder, is_valid, active, is_valid, "");
}

// The value of `then` if control comes from the block in which it is now, and `otherwise` if it comes from `other`.
static LLVMValueRef merge(TcEmitter *emitter, LLVMBasicBlockRef after, LLVMValueRef then, LLVMValueRef otherwise,
                          LLVMBasicBlockRef other) {
  LLVMBasicBlockRef current = LLVMGetInsertBlock(emitter->builder);
  tc_llvm_continue_in(emitter, after);
  if (!then) return NULL;
  LLVMValueRef merged = LLVMBuildPhi(emitter->builder, LLVMTypeOf(then), "");
  LLVMAddIncoming(merged, (LLVMValueRef[]){then, otherwise}, (LLVMBasicBlockRef[]){current, other}, 2);
  return merged;
}

// Narrow lanes move as whole registers, or else the back end splits the access.
static LLVMTypeRef type_in_transit(const TcEmitter *emitter, const TcType *type, int64_t alignment) {
  enum { REGISTER_SIZE = 4 };
  int lane_size = tc_type_byte_size(tc_element_type(type));
  int64_t size = lane_size * tc_type_element_count(type);
  if (lane_size >= REGISTER_SIZE || alignment < REGISTER_SIZE || size % REGISTER_SIZE != 0)
    return tc_llvm_stored_type(emitter, type);
  return LLVMVectorType(tc_llvm_int_type(emitter, 8 * REGISTER_SIZE), (unsigned)(size / REGISTER_SIZE));
}

// Each of these gives what it reads; NULL if it writes.

static LLVMValueRef move(TcEmitter *emitter, const Access *access, const TcType *type, LLVMValueRef written,
                         LLVMValueRef address, int64_t alignment) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMTypeRef stored = tc_llvm_stored_type(emitter, type);
  LLVMTypeRef moved = type_in_transit(emitter, type, alignment);
  // One poison lane must not spoil those that share its register.
  if (written && moved != stored) written = LLVMBuildFreeze(builder, written, "");
  if (written) written = LLVMBuildBitCast(builder, LLVMBuildZExtOrBitCast(builder, written, stored, ""), moved, "");
  LLVMValueRef instruction =
      written ? LLVMBuildStore(builder, written, address) : LLVMBuildLoad2(builder, moved, address, "");
  int size = tc_type_byte_size(tc_element_type(type));
  LLVMSetAlignment(instruction, (unsigned)(alignment > size ? alignment : size));
  LLVMSetVolatile(instruction, access->place.is_volatile);
  if (written) return NULL;
  return LLVMBuildTruncOrBitCast(builder, LLVMBuildBitCast(builder, instruction, stored, ""),
                                 tc_llvm_type(emitter, type), "");
}

static LLVMValueRef move_each_lane(TcEmitter *emitter, const Access *access) {
  const TcType *element = tc_element_type(access->type);
  LLVMValueRef fill =
      access->place.fill ? tc_llvm_value(emitter, access->place.fill) : LLVMConstNull(tc_llvm_type(emitter, element));
  LLVMValueRef all = LLVMGetPoison(tc_llvm_type(emitter, access->type));
  for (unsigned lane = 0; lane < tc_type_element_count(access->type); lane++) {
    LLVMValueRef active = is_active(emitter, access, lane);
    LLVMBasicBlockRef before = LLVMGetInsertBlock(emitter->builder);
    LLVMBasicBlockRef after =
        LLVMIsAConstantInt(active) && !LLVMIsNull(active) ? NULL : tc_llvm_only_if(emitter, active);
    LLVMValueRef written = access->written ? tc_llvm_lane(emitter, access->written, lane) : NULL;
    LLVMValueRef read = move(emitter, access, element, written, lane_address(emitter, access, lane), 1);
    if (after) read = merge(emitter, after, read, fill, before);
    if (read) all = tc_llvm_with_lane(emitter, all, lane, read);
  }
  return access->written ? NULL : all;
}

// One wide access if all the lanes turn out to be active.
static LLVMValueRef move_aligned(TcEmitter *emitter, const Access *access, int64_t alignment) {
  LLVMValueRef are_active = is_active(emitter, access, 0);
  for (unsigned lane = 1; lane < access->type->shape[0]; lane++)
    are_active = LLVMBuildAnd(emitter->builder, are_active, is_active(emitter, access, lane), "");
  bool is_certain = LLVMIsAConstantInt(are_active) && !LLVMIsNull(are_active);
  LLVMBasicBlockRef otherwise = is_certain ? NULL : tc_llvm_only_if(emitter, are_active);
  LLVMValueRef whole =
      move(emitter, access, access->type, access->written, lane_address(emitter, access, 0), alignment);
  if (is_certain) return whole;
  LLVMBasicBlockRef end_of_whole = LLVMGetInsertBlock(emitter->builder);
  LLVMBasicBlockRef after = tc_llvm_new_block(emitter);
  LLVMBuildBr(emitter->builder, after);
  LLVMPositionBuilderAtEnd(emitter->builder, otherwise);
  return merge(emitter, after, move_each_lane(emitter, access), whole, end_of_whole);
}

static bool is_contiguous(const Access *access) {
  const TcTileAccess *place = &access->place;
  return access->type->rank == 1 && !place->strides[0].value && place->strides[0].constant == 1 &&
         place->base->type->kind != TC_TYPE_VECTOR && !(place->offset && tc_type_is_shaped(place->offset->type));
}

static bool emit_access(TcEmitter *emitter, const TcOp *op) {
  Access access = {tc_tile_access_of(op), tc_tile_access_type(op), .base = tc_llvm_base(emitter, op)};
  if (op->results.count == 0) access.written = tc_llvm_operand(emitter, op, "value");
  int64_t alignment = tc_op_int(op, "alignment", 1);
  LLVMValueRef read = alignment > 1 && is_contiguous(&access) ? move_aligned(emitter, &access, alignment)
                                                              : move_each_lane(emitter, &access);
  if (access.place.is_volatile) {
    fence(emitter, LLVMAtomicOrderingSequentiallyConsistent);
    emitter->depends_on_order = true;
  }
  return !read || tc_llvm_define(emitter, op, read);
}

// The GPU's own float additions flush subnormals, so floats take a loop of exchanges, as on the CPU.
LLVMValueRef tc_llvm_device_atomic(TcEmitter *emitter, const char *kind, const TcType *type, LLVMValueRef pointer,
                                   LLVMValueRef value) {
  static const struct {
    const char *kind;
    LLVMAtomicRMWBinOp operation;
  } rows[] = {
      {"exchange", LLVMAtomicRMWBinOpXchg}, {"addi", LLVMAtomicRMWBinOpAdd},   {"andi", LLVMAtomicRMWBinOpAnd},
      {"ori", LLVMAtomicRMWBinOpOr},        {"xori", LLVMAtomicRMWBinOpXor},   {"maxsi", LLVMAtomicRMWBinOpMax},
      {"minsi", LLVMAtomicRMWBinOpMin},     {"maxui", LLVMAtomicRMWBinOpUMax}, {"minui", LLVMAtomicRMWBinOpUMin},
  };
  if (!tc_type_is_int(type) || (type->width != 32 && type->width != 64)) return NULL;
  for (int i = 0; i < TC_COUNT(rows); i++) {
    if (strcmp(kind, rows[i].kind) != 0) continue;
    // The back end drops the ordering of these instructions, so fences give it.
    fence(emitter, LLVMAtomicOrderingSequentiallyConsistent);
    LLVMValueRef old =
        LLVMBuildAtomicRMW(emitter->builder, rows[i].operation, pointer, value, LLVMAtomicOrderingMonotonic, false);
    fence(emitter, LLVMAtomicOrderingAcquireRelease);
    return old;
  }
  return NULL;
}

// Copies along the axes from this one on.
static void copy_from_axis(TcEmitter *emitter, const TcOp *op, int axis, LLVMValueRef from, LLVMValueRef to) {
  LLVMBuilderRef builder = emitter->builder;
  const TcType *type = op->operands.items[0]->type;
  if (axis == type->rank) {
    tc_llvm_store(emitter, type->element, tc_llvm_load(emitter, type->element, from), to);
    return;
  }
  LLVMValueRef source = tc_llvm_value(emitter, op->operands.items[0]);
  LLVMValueRef target = tc_llvm_value(emitter, op->operands.items[1]);
  LLVMValueRef size = LLVMBuildExtractValue(builder, source, (unsigned)(TC_MEMREF_SIZES + axis), "");
  LLVMValueRef counter = tc_llvm_slot(emitter, LLVMTypeOf(size));
  LLVMBuildStore(builder, tc_llvm_index(emitter, 0), counter);
  LLVMBasicBlockRef test = tc_llvm_new_block(emitter);
  tc_llvm_continue_in(emitter, test);
  LLVMValueRef index = LLVMBuildLoad2(builder, LLVMTypeOf(size), counter, "");
  LLVMBasicBlockRef after = tc_llvm_only_if(emitter, LLVMBuildICmp(builder, LLVMIntSLT, index, size, ""));
  unsigned stride = (unsigned)(TC_MEMREF_SIZES + type->rank + axis);
  LLVMValueRef source_step = LLVMBuildMul(builder, index, LLVMBuildExtractValue(builder, source, stride, ""), "");
  LLVMValueRef target_step = LLVMBuildMul(builder, index, LLVMBuildExtractValue(builder, target, stride, ""), "");
  copy_from_axis(emitter, op, axis + 1, tc_llvm_advance(emitter, type->element, from, source_step),
                 tc_llvm_advance(emitter, type->element, to, target_step));
  LLVMBuildStore(builder, LLVMBuildAdd(builder, index, tc_llvm_index(emitter, 1), ""), counter);
  LLVMBuildBr(builder, test);
  LLVMPositionBuilderAtEnd(builder, after);
}

static bool emit_copy(TcEmitter *emitter, const TcOp *op) {
  copy_from_axis(emitter, op, 0, tc_llvm_first_element(emitter, op->operands.items[0]),
                 tc_llvm_first_element(emitter, op->operands.items[1]));
  return true;
}

const TcOpEmitter tc_llvm_device_ops[] = {
    {TC_OP_TILE_LOAD, emit_access},
    {TC_OP_TILE_STORE, emit_access},
    {TC_OP_TILE_GATHER, emit_access},
    {TC_OP_TILE_SCATTER, emit_access},
    {TC_OP_MEMREF_COPY, emit_copy},
    {TC_OP_TILE_LIBDEVICE, tc_llvm_emit_device_libdevice},
    {0},
};
