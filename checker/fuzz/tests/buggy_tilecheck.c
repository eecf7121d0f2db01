// The command line, with one more pass, which goes wrong at each op of one kind in the way that its option names.
#include <assert.h>
#include <string.h>
#include <unistd.h>

#include "compiler/pass.h"
#include "ir/edit.h"
#include "tools/cli/main.h"

static void swap_operands(TcOp *op) {
  TcValue *first = op->operands.items[0];
  tc_op_set_operand(op, 0, op->operands.items[1]);
  tc_op_set_operand(op, 1, first);
}

static bool misbehave(TcPassRun *run, TcOp *root) {
  const char *how = tc_pass_option(run, "how");
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!tc_op_is(op, tc_op_id_named(tc_pass_option(run, "at")))) continue;
    assert(strcmp(how, "crash") != 0);
    if (strcmp(how, "exit") == 0) _exit(0);
    if (strcmp(how, "refuse") == 0) return tc_op_unsupported(op, run->error, "is too hard");
    if (strcmp(how, "swap") == 0) swap_operands(op);
    if (strcmp(how, "break") == 0) tc_op_set_operand(op, 0, op->results.items[0]);
    for (volatile bool hangs = strcmp(how, "hang") == 0; hangs;) continue;
  }
  return true;
}

int main(int argc, char **argv) {
  static const TcPass buggy = {.name = "buggy", .options = "how=swap at=arith.subi", .run = misbehave};
  return tc_main(argc, argv, (const TcPass *const[]){&buggy, NULL});
}
