#include "compiler/passes/cuda/blocks.h"
#include "compiler/build/symbols.h"

int tc_block_size(const TcOp *op) {
  return (int)tc_op_int(tc_function_around(op), TC_BLOCK_SIZE, 1);
}

TcOpList tc_functions_in(TcArena *arena, const TcOp *module) {
  TcOpList ops = tc_op_collect(arena, module);
  TcOpList functions = {0};
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_op_is(op, TC_OP_FUNC_FUNC) && !op->unread_text && tc_op_body(op, 0)) TC_PUSH(arena, &functions, op);
  }
  return functions;
}

bool tc_is_atomic(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_ATOMIC) || tc_op_is(op, TC_OP_TILE_COMPARE_EXCHANGE) ||
         tc_op_is(op, TC_OP_MEMREF_ATOMIC_RMW);
}

bool tc_is_scratch_allocation(const TcOp *op) {
  return tc_op_is(op, TC_OP_MEMREF_ALLOCA) && tc_op_flag(op, TC_SCRATCH_MARK);
}

int64_t tc_byte_count(const TcType *type) {
  return tc_type_element_count(type) * tc_type_byte_size(tc_element_type(type));
}

TcTileAccess tc_build_padded_scratch(const TcBuilder *builder, const TcType *type, int contiguous_axis) {
  const TcType *element = tc_element_type(type);
  TcTileAccess access = {0};
  int64_t count = 1;
  if (contiguous_axis >= 0) {
    access.strides[contiguous_axis].constant = 1;
    count = type->shape[contiguous_axis];
    int64_t unit = TC_ACCESS_BYTES / tc_type_byte_size(element);
    if (count < tc_type_element_count(type) && unit > 0 && count % (2 * unit) == 0) count += unit;
  }
  for (int axis = type->rank - 1; axis >= 0; axis--) {
    if (axis == contiguous_axis) continue;
    access.strides[axis].constant = count;
    count *= type->shape[axis];
  }
  access.base = tc_build_scratch(builder, tc_type_shaped(builder->context, TC_TYPE_TENSOR, 1, &count, element));
  return access;
}

bool tc_is_check(const TcOp *op) {
  return tc_op_is(op, TC_OP_CF_ASSERT) || tc_op_is(op, TC_OP_LLVM_INTR_ASSUME) ||
         tc_op_is(op, TC_OP_MEMREF_ASSUME_ALIGNMENT) || tc_op_is(op, TC_OP_UB_UNREACHABLE);
}

bool tc_is_called(TcArena *arena, const TcOp *function) {
  TcOpList ops = tc_op_collect(arena, tc_op_parent(function));
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (tc_op_is(op, TC_OP_FUNC_CALL) && strcmp(tc_op_string(op, "callee"), tc_op_string(function, "sym_name")) == 0)
      return true;
  }
  return false;
}

TcValue *tc_build_thread_id(const TcBuilder *builder) {
  const TcAttr *x = tc_attr_int(builder->context, tc_type_integer(builder->context, 32), 0);
  return tc_op_result(tc_build(builder, TC_OP_GPU_THREAD_ID, &(TcOpDraft){.attributes = TC_ATTRS({"dimension", x})}));
}

bool tc_is_shared_view(const TcOp *op) {
  return tc_op_is(op, TC_OP_MEMREF_VIEW) && tc_op_flag(op, TC_SCRATCH_MARK);
}
