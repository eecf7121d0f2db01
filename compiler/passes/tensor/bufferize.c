// Puts every tensor in a buffer. Functions keep the order of their arguments, never write them, and return buffers
// that the caller owns. support/buffers.h says when a buffer is updated in place and when it is freed.
//
//   %r = tensor.insert %x into %t[%i]    =>    %r = memref.alloc(); memref.copy %t, %r; memref.store %x, %r[%i]

#include "compiler/analysis/tensor_level.h"
#include "compiler/build/containers.h"
#include "compiler/build/symbols.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/buffer_rules.h"
#include "compiler/property.h"

// Control flow hands buffers on with their ownership: into regions, out of them, and out of functions.
static bool is_control_flow(const TcOp *op) {
  return tc_op_in_dialect(op, TC_DIALECT_SCF) || tc_op_in_dialect(op, TC_DIALECT_AFFINE) ||
         tc_op_is(op, TC_OP_FUNC_RETURN) || tc_op_is(op, TC_OP_MEMREF_ALLOCA_SCOPE) ||
         tc_op_is(op, TC_OP_MEMREF_ALLOCA_SCOPE_RETURN);
}

static bool convert_regions(TcBuffers *buffers, TcOp *op);

static void convert_passed_operands(TcBuffers *buffers, TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *tensor = op->operands.items[i];
    if (!tc_value_is_tensor(tensor)) continue;
    TcValue *memref = is_control_flow(op)        ? tc_buffers_take(buffers, &builder, tensor)
                      : op->successors.count > 0 ? tc_buffers_pin(buffers, &builder, tensor)
                                                 : tc_buffers_contiguous(buffers, &builder, tensor);
    tc_op_set_operand(op, i, memref);
  }
}

static bool convert_op(TcBuffers *buffers, TcOp *op) {
  if (!tc_values_have_tensor(op->operands) && !tc_values_have_tensor(op->results)) return convert_regions(buffers, op);
  TcBufferRule *rule = tc_buffer_rule(op);
  if (rule) {
    TcBuilder builder = tc_builder_before(op);
    TcOp *holder = rule(buffers, &builder, op);
    if (holder != op) tc_op_erase(op);
    return !holder || convert_regions(buffers, holder);
  }
  if (!is_control_flow(op) && op->successors.count == 0 && !tc_op_has_trait(op, TC_CALL)) {
    return tc_op_unsupported(op, buffers->error, "has no form on buffers");
  }
  const TcOp *callee = tc_callee_of(op);
  if (callee && callee->unread_text) return tc_op_unsupported(op, buffers->error, "calls a function that was not read");
  convert_passed_operands(buffers, op);
  tc_buffers_retype(buffers, op->results, op->block);
  return convert_regions(buffers, op);
}

static bool convert_block(TcBuffers *buffers, TcBlock *block) {
  bool owns_arguments = block == block->region->first && is_control_flow(block->region->op);
  tc_buffers_retype(buffers, block->arguments, owns_arguments ? block : NULL);
  TC_EACH_OP_SAFELY (op, block) {
    TcBuilder after = op->next ? tc_builder_after(op) : tc_builder_before(op);
    if (!convert_op(buffers, op) || buffers->error->kind != TC_ERROR_NONE) return false;
    tc_buffers_free_unused(buffers, &after);
  }
  return true;
}

static void list_in_postorder(TcArena *arena, TcBlock *block, TcBlockList *seen, TcBlockList *order) {
  for (int i = 0; i < seen->count; i++) {
    if (seen->items[i] == block) return;
  }
  TC_PUSH(arena, seen, block);
  for (int i = 0; block->last && i < block->last->successors.count; i++) {
    list_in_postorder(arena, block->last->successors.items[i], seen, order);
  }
  TC_PUSH(arena, order, block);
}

// Definitions come before their uses: the blocks that the entry reaches go first, in reverse postorder.
static bool convert_regions(TcBuffers *buffers, TcOp *op) {
  for (int i = 0; i < op->regions.count; i++) {
    TcBlockList seen = {0};
    TC_EACH_BLOCK (start, op->regions.items[i]) {
      TcBlockList order = {0};
      list_in_postorder(buffers->arena, start, &seen, &order);
      for (int j = order.count - 1; j >= 0; j--) {
        if (!convert_block(buffers, order.items[j])) return false;
      }
    }
  }
  return true;
}

static const TcType *as_memref(const TcOp *function, const TcType *tensor) {
  return tc_contiguous_memref(function->context, tensor);
}

static bool convert_function(TcPassRun *run, TcOp *function) {
  tc_retype_signature(function, tc_type_is_tensor, as_memref);
  TcBuffers buffers = {.arena = run->scratch, .error = run->error, .function = function};
  return convert_regions(&buffers, function);
}

static bool bufferize(TcPassRun *run, TcOp *module) {
  TcOpList ops = tc_tensor_level_ops(run->scratch, module);
  const TcOp *stranded = ops.count == 0 ? tc_property_violation("linalg-on-buffers", module) : NULL;
  if (stranded)
    return tc_op_unsupported(stranded, run->error,
                             "cannot be compiled on tensors in a program whose tiles are tensors too");
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_op_is(op, TC_OP_FUNC_FUNC) && !op->unread_text && !convert_function(run, op)) return false;
  }
  return true;
}

const TcPass tc_pass_bufferize = {
    .name = "bufferize",
    .summary = "Puts tensors in buffers, updating in place where nothing reads the old value, and frees them.",
    .needs = "only-generics no-linalg.softmax no-linalg.pack no-linalg.unpack no-tensor.pad no-tensor.concat "
             "no-tensor.generate no-tensor.gather no-tensor.scatter",
    .produces = "linalg-on-buffers foralls-on-buffers",
    .creates = "arith bufferization memref",
    .needs_module = true,
    .run = bufferize,
};
