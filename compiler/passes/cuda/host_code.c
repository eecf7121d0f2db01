#include "compiler/passes/cuda/host_code.h"

#include "compiler/build/parallel_loops.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/symbols.h"
#include "compiler/build/tiles.h"

enum { FEW_LANES = 64 };

static int64_t largest_among(TcValueList values, int64_t largest) {
  for (int i = 0; i < values.count; i++) {
    const TcValue *value = values.items[i];
    if (tc_is_tensor_tile(value) && tc_type_element_count(value->type) > largest)
      largest = tc_type_element_count(value->type);
  }
  return largest;
}

int64_t tc_largest_tile(TcOpList ops) {
  int64_t largest = 0;
  for (int i = 0; i < ops.count; i++)
    largest = largest_among(ops.items[i]->results, largest_among(ops.items[i]->operands, largest));
  return largest;
}

static bool suits_blocks(const TcOp *op, bool is_grid_kernel) {
  if (op->unread_text || !op->info->dialect || tc_op_is(op, TC_OP_GPU_THREAD_ID)) return false;
  if (tc_op_is(op, TC_OP_FUNC_FUNC)) return tc_op_body(op, 0) != NULL;
  if (tc_op_is(op, TC_OP_TILE_SCATTER) || tc_op_is(op, TC_OP_TILE_PRINT) || tc_op_is(op, TC_OP_GPU_BARRIER))
    return is_grid_kernel;
  return (op->info->def->effects & ~(unsigned)TC_READS) == 0 || tc_is_tile_write(op) || tc_is_atomic(op) ||
         tc_op_is(op, TC_OP_MEMREF_STORE) || tc_op_is(op, TC_OP_FUNC_CALL) || tc_is_check(op);
}

const TcOp *tc_obstacle_to_blocks(TcArena *arena, TcOp *root, bool is_grid_kernel) {
  TcOpList ops = tc_reachable_ops(arena, root);
  for (int i = 0; i < ops.count; i++) {
    if (!suits_blocks(ops.items[i], is_grid_kernel)) return ops.items[i];
  }
  return NULL;
}

// What launches kernels of its own ends a stretch, and so does a loop on scalars, which would only gain barriers.
static bool ends_stretch(TcArena *arena, TcOp *op) {
  if (tc_op_has_trait(op, TC_TERMINATOR) || tc_obstacle_to_blocks(arena, op, false)) return true;
  TcOpList ops = tc_op_collect(arena, op);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_SCF_PARALLEL) || tc_op_is(ops.items[i], TC_OP_FUNC_CALL)) return true;
  }
  return op->regions.count > 0 && tc_op_effects(op) != 0 && tc_largest_tile(ops) == 0;
}

// A little arithmetic is not worth a launch.
static bool is_tile_work(const TcOp *op, int64_t lanes) {
  return tc_op_effects(op) != 0 || tc_makes_whole_tiles(op) ||
         (lanes > FEW_LANES && !tc_op_is(op, TC_OP_ARITH_CONSTANT));
}

static bool has_user_outside(const TcValue *value, const TcOp *loop) {
  for (const TcUse *use = value->uses; use; use = use->next) {
    if (!tc_op_contains(loop, use->user)) return true;
  }
  return false;
}

static bool needs_nothing_from(const TcOp *op, const TcOp *loop) {
  for (int i = 0; i < op->operands.count; i++) {
    if (tc_value_is_defined_inside(op->operands.items[i], loop)) return false;
  }
  return op->regions.count == 0 && tc_op_is_pure(op);
}

// Each later user, which may well be in another kernel, reads the value from a buffer on the host's stack.
static void hand_out(TcValue *value, TcOp *loop) {
  TcBuilder end = tc_builder_before(tc_op_body(loop, 0)->last);
  const TcType *type = value->type;
  TcValue *buffer = tc_build_stack_buffer(
      &end, tc_type_shaped(loop->context, TC_TYPE_TENSOR, type->rank, type->shape, tc_element_type(type)));
  for (const TcUse *use = value->uses, *next = NULL; use; use = next) {
    next = use->next;
    if (tc_op_contains(loop, use->user)) continue;
    // A scalar may be used within a combiner, which is no place for a load.
    TcBuilder builder = tc_is_tensor_tile(value) ? tc_builder_before(use->user) : tc_builder_after(loop);
    tc_op_set_operand(use->user, use->index, tc_build_reload(&builder, buffer, type));
  }
  tc_build_spill(&end, value, buffer);
}

static bool hands_out_only_lanes(const TcOp *loop) {
  TC_EACH_OP (op, tc_op_body(loop, 0)) {
    for (int i = 0; i < op->results.count; i++) {
      const TcValue *value = op->results.items[i];
      bool is_lane = tc_type_is_int(value->type) || value->type->format;
      if (!is_lane && !tc_is_tensor_tile(value) && has_user_outside(value, loop)) return false;
    }
  }
  return true;
}

static void wrap(TcOp *first, const TcOp *last) {
  TcBuilder builder = tc_builder_before(first);
  TcValue *zero = tc_build_index(&builder, 0);
  TcValue *one = tc_build_index(&builder, 1);
  tc_enter_parallel_loop(&builder, &(TcParallelRange){1, {{zero, one, one}}});
  TcOp *loop = builder.block->region->op;
  for (const TcOp *end = last->next; loop->next != end;) {
    TcOp *op = loop->next;
    bool stays =
        needs_nothing_from(op, loop) && (!tc_is_tensor_tile(tc_op_result(op)) || tc_op_is(op, TC_OP_ARITH_CONSTANT));
    tc_op_move(op, stays ? loop->block : builder.block, stays ? loop : builder.before);
  }
  if (!hands_out_only_lanes(loop)) {
    tc_op_replace_with_block(loop, builder.block);
    return;
  }
  TC_EACH_OP (op, builder.block) {
    for (int i = 0; i < op->results.count; i++) {
      if (has_user_outside(op->results.items[i], loop)) hand_out(op->results.items[i], loop);
    }
  }
}

void tc_wrap_tile_code(TcArena *arena, TcBlock *block) {
  TcOp *first = NULL;
  const TcOp *last = NULL;
  TC_EACH_OP (op, block) {
    if (ends_stretch(arena, op)) {
      if (last) wrap(first, last);
      first = NULL;
      last = NULL;
      continue;
    }
    int64_t lanes = tc_largest_tile(tc_op_collect(arena, op));
    if (lanes == 0) continue;
    if (!first) first = op;
    if (last || is_tile_work(op, lanes)) last = op;
  }
}
