// Moves each linalg.generic on memrefs into a kernel: a private function of its own. The function that it came from
// is left to orchestrate: it allocates, makes views, copies and calls.
//
//   linalg.generic ins(%a) outs(%b) { ... }    =>    func.call @main_kernel_0(%a, %b)

#include "compiler/analysis/aliasing.h"
#include "compiler/build/outlining.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/generic.h"

static const char kernel_mark[] = "tile.kernel";

static void outline(TcArena *arena, TcOp *op) {
  // Inside the kernel nothing tells where its arguments come from.
  if (tc_is_independent(arena, op)) tc_op_set_attr(op, TC_INDEPENDENT, tc_attr_unit(op->context));
  tc_op_set_attr(tc_outline(arena, op, op, "kernel"), kernel_mark, tc_attr_unit(op->context));
}

static void outline_within(TcArena *arena, const TcOp *parent) {
  for (int i = 0; i < parent->regions.count; i++) {
    TC_EACH_BLOCK (block, parent->regions.items[i]) {
      TC_EACH_OP_SAFELY (op, block) {
        if (tc_op_is(op, TC_OP_LINALG_GENERIC)) {
          outline(arena, op);
        } else if (!tc_op_in_dialect(op, TC_DIALECT_LINALG)) {
          outline_within(arena, op);
        }
      }
    }
  }
}

static bool outline_kernels(TcPassRun *run, TcOp *module) {
  TcOpList ops = tc_op_collect(run->scratch, module);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_op_is(op, TC_OP_FUNC_FUNC) && !tc_op_flag(op, kernel_mark)) outline_within(run->scratch, op);
  }
  return true;
}

const TcPass tc_pass_outline_kernels = {
    .name = "outline-kernels",
    .summary = "Moves each linalg.generic on memrefs into a function of its own, and calls that.",
    .needs = "linalg-on-buffers",
    .invalidates = "no-func.call",
    .creates = "func",
    .needs_module = true,
    .run = outline_kernels,
};
