#include "compiler/passes/cpu/transposed_lanes.h"

static bool is_unit(TcMixed stride) {
  return !stride.value && stride.constant == 1;
}

bool tc_lies_by_columns(const TcValue *tile) {
  if (!tc_is_tensor_tile(tile)) return false;
  const TcOp *op = tile->op;
  if (tc_op_is(op, TC_OP_TILE_LOAD)) {
    TcTileAccess access = tc_tile_access_of(op);
    return is_unit(access.strides[tile->type->rank - 2]) && !is_unit(access.strides[tile->type->rank - 1]);
  }
  for (int i = 0; tc_op_has_trait(op, TC_ELEMENTWISE) && i < op->operands.count; i++) {
    if (tc_lies_by_columns(op->operands.items[i])) return true;
  }
  return false;
}

// The first or the second halves of two vectors, with their lanes in turn.
static TcValue *interleave(TcLaneBuilder *lanes, TcValue *a, TcValue *b, int half) {
  int64_t count = a->type->shape[0];
  TcIntList mask = {0};
  for (int64_t i = 0; i < count; i++) TC_PUSH(lanes->run->scratch, &mask, (half * count + i) / 2 + i % 2 * count);
  TcOpDraft draft = {.operands = {TC_VALUES(a), TC_VALUES(b)},
                     .results = TC_TYPES(a->type),
                     .attributes = TC_ATTRS({"mask", tc_attr_int_array(lanes->builder.context, 64, mask)})};
  return tc_op_result(tc_build(&lanes->builder, TC_OP_VECTOR_SHUFFLE, &draft));
}

// Each round moves one bit of a lane's position into the vector's number, and one bit the other way.
void tc_transpose_vectors(TcLaneBuilder *lanes, TcValue **vectors, int count) {
  TcValue **next = TC_NEW_ARRAY(lanes->run->scratch, TcValue *, count);
  for (int done = 1; done < count; done *= 2) {
    for (int i = 0; i < count; i++) next[i] = interleave(lanes, vectors[i / 2], vectors[(count + i) / 2], i % 2);
    for (int i = 0; i < count; i++) vectors[i] = next[i];
  }
}
