// A plug-in pass.
//
//   %y = arith.muli %x, %c8 : i32    =>    %y = arith.shli %x, %c3 : i32
#include <string.h>
#include <tilecheck.h>

static void rewrite(TcIr *ir, TcIrOp *op, void *state) {
  (void)state;
  int64_t factor = 0;
  if (!tc_ir_is(op, "arith.muli") || !tc_ir_is_integer(tc_ir_operand(op, 1), &factor)) return;
  if (factor < 2 || (factor & (factor - 1)) != 0) return;

  TcIrValue *x = tc_ir_operand(op, 0);
  const char *type = tc_ir_type(x);
  bool is_shaped = strchr(type, '<') != NULL;
  TcIrOp *shift = tc_ir_build(ir, op, (TcIrValue *[]){x, NULL},
                              "%%bits = arith.constant %s%d%s : %s\n"
                              "%%shifted = arith.shli $0, %%bits : %s",
                              is_shaped ? "dense<" : "", __builtin_ctzll(factor), is_shaped ? ">" : "", type, type);
  tc_ir_replace_uses(ir, tc_ir_result(op, 0), tc_ir_result(shift, 0));
  tc_ir_erase(ir, op);
}

static void run(TcIr *ir, TcIrOp *root) {
  tc_ir_walk(ir, root, rewrite, NULL);
}

const TcPlugin tc_plugin = {
    .abi_version = TC_ABI_VERSION,
    .name = "multiply-to-shift",
    .summary = "Turns a multiplication by a power of two into a shift.",
    .run = run,
};
