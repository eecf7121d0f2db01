// A pass that goes wrong at each op of one name, in a way that an option picks.
#include <stdlib.h>
#include <string.h>

#include "tilecheck.h"

static void visit(TcIr *ir, TcIrOp *op, void *state) {
  (void)state;
  if (!tc_ir_is(op, tc_ir_option(ir, "op"))) return;
  const char *fault = tc_ir_option(ir, "fault");
  TcIrValue *first = tc_ir_operand(op, 0);
  if (strcmp(fault, "crash") == 0) abort();
  if (strcmp(fault, "erase") == 0) tc_ir_erase(ir, op);
  if (strcmp(fault, "cycle") == 0) tc_ir_set_operand(ir, op, 0, tc_ir_result(op, 0));
  if (strcmp(fault, "swap") == 0) {
    tc_ir_set_operand(ir, op, 0, tc_ir_operand(op, 1));
    tc_ir_set_operand(ir, op, 1, first);
  }
}

static void run(TcIr *ir, TcIrOp *root) {
  tc_ir_walk(ir, root, visit, NULL);
}

const TcPlugin tc_plugin = {
    .abi_version = TC_ABI_VERSION,
    .name = "faulty",
    .summary = "Is wrong.",
    .options = "op=arith.subi fault=swap",
    .run = run,
};
