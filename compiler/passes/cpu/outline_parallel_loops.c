// Gives each outermost parallel loop the form that the CPU runs on threads: one index that counts from 0, and one call.
// The stack buffers that later passes make then belong to an iteration.
//
//   scf.parallel (%i, %j) = ... { BODY }    =>    scf.parallel (%n) = (%c0) to (%count) step (%c1) {
//                                                   func.call @main_iteration_0(%n, ...) }
//
// Inner loops become serial. So does a loop that reduces, or whose results may show the order of its iterations.
#include "compiler/build/outlining.h"
#include "compiler/build/parallel_loops.h"
#include "compiler/build/symbols.h"
#include "compiler/pass.h"

#include <string.h>

static bool shows_order(const TcOp *op) {
  return tc_op_in_dialect(op, TC_DIALECT_DIST) || tc_op_is(op, TC_OP_TILE_PRINT) ||
         tc_op_is(op, TC_OP_TILE_COMPARE_EXCHANGE) || tc_op_has_trait(op, TC_ATOMIC) || tc_op_flag(op, "volatile") ||
         op->unread_text;
}

// The first such op in the loop or in a function that it calls. NULL if there is none.
static const TcOp *find_op_that_shows_order(TcArena *arena, TcOp *loop) {
  TcOpList ops = tc_reachable_ops(arena, loop);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (shows_order(op) || (tc_op_has_trait(op, TC_CALL) && !tc_callee_of(op))) return op;
  }
  return NULL;
}

static bool may_run_on_threads(const TcPassRun *run, TcOp *loop) {
  if (loop->results.count > 0 || !tc_op_body(loop, 0)->first->next) return false;
  const TcOp *obstacle = find_op_that_shows_order(run->scratch, loop);
  if (obstacle) tc_pass_remark(run, loop, "runs on one thread, because of '%s'", tc_op_name(obstacle));
  return !obstacle;
}

static void outline(TcArena *arena, TcOp *loop) {
  TC_EACH_OP_SAFELY (op, tc_op_body(loop, 0)) tc_serialize_parallel_loops(arena, op);
  loop = tc_flatten_parallel_loop(loop);
  tc_reload_captured_tiles(arena, loop);
  const TcBlock *body = tc_op_body(loop, 0);
  tc_outline(arena, body->first, body->last->previous, "iteration");
}

static void visit(const TcPassRun *run, const TcOp *parent) {
  for (int i = 0; i < parent->regions.count; i++) {
    TC_EACH_BLOCK (block, parent->regions.items[i]) {
      TC_EACH_OP_SAFELY (op, block) {
        if (!tc_op_is(op, TC_OP_SCF_PARALLEL))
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
