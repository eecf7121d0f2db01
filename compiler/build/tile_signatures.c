#include "compiler/build/tile_signatures.h"

#include "compiler/build/rewrite.h"
#include "compiler/build/scratch.h"
#include "compiler/build/symbols.h"

static const TcType *as_tensor(const TcOp *op, const TcType *tile) {
  if (tile->kind == TC_TYPE_TENSOR) return tile;
  return tc_type_shaped(op->context, TC_TYPE_TENSOR, tile->rank, tile->shape, tile->element);
}

static void make_tensors(const TcOp *op, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    if (value->type->kind == TC_TYPE_VECTOR && tc_type_is_tile(value->type))
      tc_value_set_type(value, as_tensor(op, value->type));
  }
}

static bool accesses_memref_of_vectors(const TcOp *op) {
  bool is_access = tc_op_is(op, TC_OP_MEMREF_LOAD) || tc_op_is(op, TC_OP_MEMREF_STORE);
  return is_access && tc_op_operand(op, "memref")->type->element->kind == TC_TYPE_VECTOR;
}

bool tc_turn_vectors_into_tensors(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (accesses_memref_of_vectors(op))
      return tc_op_unsupported(op, run->error, "cannot be compiled on a memref of vectors");
    make_tensors(op, op->results);
    for (int j = 0; j < op->regions.count; j++) {
      TC_EACH_BLOCK (block, op->regions.items[j]) make_tensors(op, block->arguments);
    }
    if (tc_op_is(op, TC_OP_FUNC_FUNC) && !op->unread_text) tc_retype_signature(op, tc_type_is_tile, as_tensor);
  }
  return true;
}

void tc_receive_as_memrefs(TcBuilder builder, TcValueList values, bool is_owned) {
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    if (!tc_is_tensor_tile(value)) continue;
    TcValue *pending = tc_value_create(builder.context, value->type);
    tc_value_replace_uses(value, pending);
    value->type = tc_buffer_type(builder.context, pending->type);
    tc_value_replace_uses(pending, tc_build_reload(&builder, value, pending->type));
    if (is_owned) tc_build(&builder, TC_OP_MEMREF_DEALLOC, &(TcOpDraft){.operands = {TC_VALUES(value)}});
  }
}

void tc_send_as_memrefs(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *tile = op->operands.items[i];
    if (!tc_is_tensor_tile(tile)) continue;
    TcValue *buffer =
        tc_op_is(op, TC_OP_FUNC_CALL)
            ? tc_build_stack_buffer(&builder, tile->type)
            : tc_build_value(&builder, TC_OP_MEMREF_ALLOC, tc_buffer_type(op->context, tile->type), (TcValueList){0});
    tc_build_spill(&builder, tile, buffer);
    tc_op_set_operand(op, i, buffer);
  }
}

static const TcType *as_memref(const TcOp *function, const TcType *tile) {
  return tc_buffer_type(function->context, tile);
}

void tc_take_tiles_as_memrefs(TcOp *function) {
  tc_retype_signature(function, tc_type_is_tile, as_memref);
  TcBlock *entry = tc_op_body(function, 0);
  if (entry)
    tc_receive_as_memrefs((TcBuilder){function->context, entry, entry->first, function->origin}, entry->arguments,
                          false);
}
