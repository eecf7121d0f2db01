// Gives each outermost parallel loop the form that the CPU runs on threads: one index that counts from 0, and one call.
// The stack buffers that later passes make then belong to an iteration.
//
//   scf.parallel (%i, %j) = ... { BODY }    =>    scf.parallel (%n) = (%c0) to (%count) step (%c1) {
//                                                   func.call @main_iteration_0(%n, ...) }
//
// Inner loops become serial. So does a loop that reduces, or whose results may show the order of its iterations.
#include "compiler/passes/support/fold.h"
#include "compiler/passes/support/index_math.h"
#include "compiler/passes/support/loop_nest.h"
#include "compiler/passes/support/outlining.h"
#include "compiler/passes/support/parallel_loops.h"
#include "compiler/passes/support/scratch.h"

static bool shows_order(const TcOp *op) {
  return tc_op_in_dialect(op, "dist") || tc_op_is(op, "tile.print") || tc_op_is(op, "tile.compare_exchange") ||
         strstr(tc_op_name(op), "atomic") || tc_op_flag(op, "volatile") || op->unread_text;
}

// The first such op in the loop or in a function that it calls. NULL if there is none.
static const TcOp *find_op_that_shows_order(TcArena *arena, TcOp *loop) {
  TcOpList roots = {0};
  TC_PUSH(arena, &roots, loop);
  for (int next = 0; next < roots.count; next++) {
    TcOpList ops = tc_op_collect(arena, roots.items[next]);
    for (int i = 0; i < ops.count; i++) {
      const TcOp *op = ops.items[i];
      if (shows_order(op)) return op;
      if (!tc_op_has_trait(op, TC_CALL)) continue;
      const char *name = tc_op_string(op, "callee");
      TcOp *callee = name ? tc_symbol_lookup(op, name) : NULL;
      if (!callee) return op;
      int known = 0;
      while (known < roots.count && roots.items[known] != callee) known++;
      if (known == roots.count) TC_PUSH(arena, &roots, callee);
    }
  }
  return NULL;
}

// Gives the loop with one index that takes its place.
static TcOp *flatten(TcOp *loop) {
  TcBuilder builder = tc_builder_before(loop);
  TcParallelRange range = tc_parallel_range_of(&builder, loop);
  TcValue *trips[TC_MAX_RANK];
  TcLoopRange all = {.lower = tc_build_index(&builder, 0)};
  all.upper = all.step = tc_build_index(&builder, 1);
  for (int axis = 0; axis < range.rank; axis++) {
    trips[axis] = tc_build_trip_count(&builder, range.axes[axis]);
    all.upper = tc_index_mul(&builder, all.upper, trips[axis]);
  }

  TcValue *rest = tc_enter_parallel_loop(&builder, &(TcParallelRange){1, {all}}).items[0];
  TcValue *point[TC_MAX_RANK];
  for (int axis = range.rank - 1; axis >= 0; axis--) {
    TcValueList division = TC_VALUES(rest, trips[axis]);
    TcValue *trip = axis > 0 ? tc_build_folded(&builder, "arith.remui", rest->type, division) : rest;
    if (axis > 0) rest = tc_build_folded(&builder, "arith.divui", rest->type, division);
    point[axis] = tc_build_index_of_trip(&builder, range.axes[axis], trip);
  }
  tc_nest_copy_block(&builder, tc_op_body(loop, 0), (TcValueList){point, range.rank, 0});
  tc_op_erase(loop);
  return builder.block->region->op;
}

// A tile from outside is stored once before the loop, since iterations cannot share a buffer that each of them fills.
static void reload_captured_tiles(TcArena *arena, TcOp *loop) {
  TcBlock *body = tc_op_body(loop, 0);
  TcValueList captured = tc_captured_values(arena, body->first, body->last);
  for (int i = 0; i < captured.count; i++) {
    TcValue *tile = captured.items[i];
    if (!tc_type_is_tile(tile->type) || tc_op_is(tile->op, "arith.constant")) continue;
    TcBuilder outside = tc_builder_before(loop);
    TcValue *buffer = tc_build_stack_buffer(&outside, tile->type);
    tc_build_spill(&outside, tile, buffer);
    TcBuilder inside = tc_builder_before(body->first);
    TcValue *copy = tc_build_reload(&inside, buffer, tile->type);
    for (const TcUse *use = tile->uses, *next = NULL; use; use = next) {
      next = use->next;
      if (tc_op_contains(loop, use->user)) tc_op_set_operand(use->user, use->index, copy);
    }
  }
}

static bool may_run_on_threads(const TcPassRun *run, TcOp *loop) {
  if (loop->results.count > 0 || !tc_op_body(loop, 0)->first->next) return false;
  const TcOp *obstacle = find_op_that_shows_order(run->scratch, loop);
  if (obstacle) tc_pass_remark(run, loop, "runs on one thread, because of '%s'", tc_op_name(obstacle));
  return !obstacle;
}

static void outline(TcArena *arena, TcOp *loop) {
  TC_EACH_OP_SAFELY (op, tc_op_body(loop, 0)) tc_serialize_parallel_loops(arena, op);
  loop = flatten(loop);
  reload_captured_tiles(arena, loop);
  const TcBlock *body = tc_op_body(loop, 0);
  tc_outline(arena, body->first, body->last->previous, "iteration");
}

static void visit(const TcPassRun *run, const TcOp *parent) {
  for (int i = 0; i < parent->regions.count; i++) {
    TC_EACH_BLOCK (block, parent->regions.items[i]) {
      TC_EACH_OP_SAFELY (op, block) {
        if (!tc_op_is(op, "scf.parallel"))
          visit(run, op);
        else if (may_run_on_threads(run, op))
          outline(run->scratch, op);
        else
          tc_serialize_parallel_loops(run->scratch, op);
      }
    }
  }
}

static bool outline_parallel_loops(TcPassRun *run, TcOp *module) {
  visit(run, module);
  return true;
}

const TcPass tc_pass_outline_parallel_loops = {
    .name = "outline-parallel-loops",
    .summary = "Moves the body of each outermost parallel loop into a function, which threads then call.",
    .needs = "no-tt no-linalg no-vector no-affine no-scf.forall",
    .produces = "outlined-parallel-loops",
    .invalidates = "no-func.call fused-tiles",
    .creates = "func arith memref tile",
    .needs_module = true,
    .run = outline_parallel_loops,
};
