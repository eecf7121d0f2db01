// A plug-in that uses each function of the interface, rightly or wrongly as its option says.
#include <stdio.h>
#include <string.h>
#include <tilecheck.h>

static void describe(TcIr *ir, TcIrOp *op, void *state) {
  (void)ir;
  (void)state;
  const char *value = tc_ir_attribute(op, "value");
  const char *type = tc_ir_type(tc_ir_result(op, 0));
  int users = 0;
  while (tc_ir_user(tc_ir_result(op, 0), users)) users++;
  fprintf(stderr, "%s in %s: type %s, value %s, %d users, %s\n", tc_ir_name(op), tc_ir_name(tc_ir_parent(op)),
          type ? type : "none", value ? value : "none", users, tc_ir_is_pure(op) ? "pure" : "not pure");
}

// Builds a loop that counts the other way, and moves the body into it.
static void reverse(TcIr *ir, TcIrOp *loop, void *state) {
  (void)state;
  if (!tc_ir_is(loop, "scf.for")) return;
  TcIrValue *bounds[] = {tc_ir_operand(loop, 0), tc_ir_operand(loop, 1), tc_ir_operand(loop, 2), NULL};
  TcIrOp *reversed = tc_ir_build(ir, loop, bounds,
                                 "scf.for %%j = $0 to $1 step $2 {\n"
                                 "  %%last = arith.subi $1, $2 : index\n"
                                 "  %%i = arith.subi %%last, %%j : index\n"
                                 "}");
  TcIrOp *index = tc_ir_next(tc_ir_first(reversed, 0));
  TcIrOp *yield = tc_ir_next(index);
  tc_ir_replace_uses(ir, tc_ir_argument(loop, 0, 0), tc_ir_result(index, 0));
  while (tc_ir_next(tc_ir_first(loop, 0))) tc_ir_move(ir, tc_ir_first(loop, 0), yield);
  tc_ir_erase(ir, loop);
}

static void change(TcIr *ir, TcIrOp *op, void *action) {
  if (!tc_ir_is(op, "arith.muli")) return;
  TcIrOp *constant = tc_ir_definition(tc_ir_operand(op, 1));
  if (!strcmp(action, "triple")) {
    TcIrOp *copy = tc_ir_clone(ir, constant, op);
    tc_ir_set_attribute(ir, copy, "value", "3 : i32");
    tc_ir_set_operand(ir, op, 1, tc_ir_result(copy, 0));
  }
  if (!strcmp(action, "give-up")) tc_ir_give_up(ir, op, "is too hard");
  if (!strcmp(action, "erase-used")) tc_ir_erase(ir, op);
  if (!strcmp(action, "move-inside")) tc_ir_move(ir, tc_ir_parent(op), op);
  if (!strcmp(action, "no-operand")) tc_ir_set_operand(ir, op, 2, tc_ir_operand(op, 0));
  if (!strcmp(action, "bad-attribute")) tc_ir_set_attribute(ir, op, "value", "1 2");
  if (!strcmp(action, "bad-text")) tc_ir_erase(ir, tc_ir_build(ir, op, NULL, "%%x = arith.addi $0, $0 : i32"));
  if (!strcmp(action, "no-text")) tc_ir_build(ir, op, NULL, " ");
  if (!strcmp(action, "new-dialect")) tc_ir_build(ir, op, NULL, "%%x = index.constant 1");
  if (!strcmp(action, "too-late")) tc_ir_move(ir, constant, tc_ir_next(op));
}

static void run(TcIr *ir, TcIrOp *root) {
  const char *action = tc_ir_option(ir, "do");
  tc_ir_walk(ir, root,
             !strcmp(action, "describe")  ? describe
             : !strcmp(action, "reverse") ? reverse
                                          : change,
             (void *)action);
}

const TcPlugin tc_plugin = {.abi_version = TC_ABI_VERSION, .name = "exercise", .options = "do=describe", .run = run};
