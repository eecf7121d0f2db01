// Taking vectors of rank 1 apart, and putting them together.
#include "compiler/codegen/emitter.h"

LLVMTypeRef tc_llvm_element(LLVMTypeRef type) {
  return tc_llvm_lanes(type) > 0 ? LLVMGetElementType(type) : type;
}

LLVMValueRef tc_llvm_lane(TcEmitter *emitter, LLVMValueRef value, unsigned lane) {
  unsigned lanes = tc_llvm_lanes(LLVMTypeOf(value));
  if (lanes == 0) return value;
  return LLVMBuildExtractElement(emitter->builder, value, tc_llvm_index(emitter, lanes > 1 ? lane : 0), "");
}

LLVMValueRef tc_llvm_with_lane(TcEmitter *emitter, LLVMValueRef whole, unsigned lane, LLVMValueRef scalar) {
  if (tc_llvm_lanes(LLVMTypeOf(whole)) == 0) return scalar;
  return LLVMBuildInsertElement(emitter->builder, whole, scalar, tc_llvm_index(emitter, lane), "");
}

// NULL if the op means the whole vector.
static LLVMValueRef position_of(TcEmitter *emitter, const TcOp *op) {
  TcMixed position[TC_MAX_RANK];
  if (tc_mixed_read(op, "dynamic_position", "static_position", position) == 0) return NULL;
  return tc_llvm_mixed(emitter, position[0]);
}

static bool emit_extract(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef source = tc_llvm_operand(emitter, op, "source");
  LLVMValueRef position = position_of(emitter, op);
  if (!position) return tc_llvm_define(emitter, op, source);
  LLVMValueRef lane = LLVMBuildExtractElement(emitter->builder, source, position, "");
  return tc_llvm_define(
      emitter, op, tc_llvm_with_lane(emitter, LLVMGetPoison(tc_llvm_type(emitter, tc_op_result(op)->type)), 0, lane));
}

static bool emit_insert(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef part = tc_llvm_operand(emitter, op, "valueToStore");
  LLVMValueRef position = position_of(emitter, op);
  if (!position) return tc_llvm_define(emitter, op, part);
  LLVMValueRef whole = tc_llvm_operand(emitter, op, "dest");
  return tc_llvm_define(emitter, op,
                        LLVMBuildInsertElement(emitter->builder, whole, tc_llvm_lane(emitter, part, 0), position, ""));
}

static bool emit_from_elements(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef vector = LLVMGetPoison(tc_llvm_type(emitter, tc_op_result(op)->type));
  for (int i = 0; i < op->operands.count; i++)
    vector = tc_llvm_with_lane(emitter, vector, (unsigned)i, tc_llvm_value(emitter, op->operands.items[i]));
  return tc_llvm_define(emitter, op, vector);
}

// An entry of -1 takes the first lane.
static LLVMValueRef shuffle_alike(TcEmitter *emitter, LLVMValueRef first, LLVMValueRef second, TcIntList mask) {
  LLVMValueRef *lanes = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, mask.count);
  for (int i = 0; i < mask.count; i++)
    lanes[i] = tc_llvm_int(tc_llvm_int_type(emitter, 32), mask.items[i] < 0 ? 0 : mask.items[i]);
  return LLVMBuildShuffleVector(emitter->builder, first, second, LLVMConstVector(lanes, (unsigned)mask.count), "");
}

// Lane by lane on a GPU, where lanes are registers, and where the two vectors differ in length.
static bool emit_shuffle(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef first = tc_llvm_operand(emitter, op, "v1");
  LLVMValueRef second = tc_llvm_operand(emitter, op, "v2");
  unsigned split = tc_llvm_lanes(LLVMTypeOf(first));
  TcIntList mask = tc_op_ints(op, "mask");
  if (!emitter->device && LLVMTypeOf(first) == LLVMTypeOf(second))
    return tc_llvm_define(emitter, op, shuffle_alike(emitter, first, second, mask));
  LLVMValueRef vector = LLVMConstNull(tc_llvm_type(emitter, tc_op_result(op)->type));
  for (int i = 0; i < mask.count; i++) {
    if (mask.items[i] < 0) continue;
    unsigned lane = (unsigned)mask.items[i];
    LLVMValueRef picked =
        lane < split ? tc_llvm_lane(emitter, first, lane) : tc_llvm_lane(emitter, second, lane - split);
    vector = tc_llvm_with_lane(emitter, vector, (unsigned)i, picked);
  }
  return tc_llvm_define(emitter, op, vector);
}

static bool emit_broadcast(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef source = tc_llvm_operand(emitter, op, "source");
  if (tc_llvm_lanes(LLVMTypeOf(source)) > 1) return tc_llvm_define(emitter, op, source);
  unsigned lanes = (unsigned)tc_op_result(op)->type->shape[0];
  return tc_llvm_define(emitter, op, tc_llvm_splat(emitter, tc_llvm_lane(emitter, source, 0), lanes));
}

const TcOpEmitter tc_llvm_vector_ops[] = {
    {TC_OP_VECTOR_EXTRACT, emit_extract},
    {TC_OP_VECTOR_INSERT, emit_insert},
    {TC_OP_VECTOR_FROM_ELEMENTS, emit_from_elements},
    {TC_OP_VECTOR_SHUFFLE, emit_shuffle},
    {TC_OP_VECTOR_BROADCAST, emit_broadcast},
    {TC_OP_TILE_BROADCAST, emit_broadcast},
    {0},
};
