// The command line, with passes that exercise the pass manager and the conversion driver, most of them by misbehaving.
#include <stdlib.h>

#include "compiler/conversion.h"
#include "compiler/property.h"
#include "tools/cli/main.h"

static bool do_nothing(TcPassRun *run, TcOp *root) {
  (void)run;
  (void)root;
  return true;
}

static bool decline(TcRewriter *rewriter, TcOp *op) {
  (void)rewriter;
  (void)op;
  return false;
}

static bool build_then_decline(TcRewriter *rewriter, TcOp *op) {
  tc_build_index(&rewriter->builder, 1);
  return decline(rewriter, op);
}

static bool edit_then_decline(TcRewriter *rewriter, TcOp *op) {
  tc_op_set_operand(op, 1, op->operands.items[0]);
  return decline(rewriter, op);
}

static bool rewire_user_then_decline(TcRewriter *rewriter, TcOp *op) {
  TcOp *user = tc_op_result(op)->uses->user;
  tc_op_set_operand(user, 1, op->operands.items[0]);
  return decline(rewriter, op);
}

static bool erase_in_use(TcRewriter *rewriter, TcOp *op) {
  return tc_erase_op(rewriter, op);
}

static bool replace_with_nothing(TcRewriter *rewriter, TcOp *op) {
  return tc_replace_op(rewriter, op, (TcValueList){0});
}

static bool replace_with(TcRewriter *rewriter, TcOp *op, TcOpId id) {
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_value(&rewriter->builder, id, NULL, op->operands)));
}

static bool make_again(TcRewriter *rewriter, TcOp *op) {
  return replace_with(rewriter, op, TC_OP_ARITH_ADDI);
}

static bool make_power(TcRewriter *rewriter, TcOp *op) {
  return replace_with(rewriter, op, TC_OP_MATH_IPOWI);
}

static bool make_invalid(TcRewriter *rewriter, TcOp *op) {
  return replace_with(rewriter, op, TC_OP_ARITH_ADDF);
}

// Applies the rule that the option names to each addition.
static bool apply_rule(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {
      TC_RULE(TC_ANY_OP, decline),
      TC_RULE(TC_ANY_OP, build_then_decline),
      TC_RULE(TC_ANY_OP, edit_then_decline),
      TC_RULE(TC_ANY_OP, erase_in_use),
      TC_RULE(TC_ANY_OP, replace_with_nothing),
      TC_RULE(TC_ANY_OP, make_again),
      TC_RULE(TC_ANY_OP, make_power),
      TC_RULE(TC_ANY_OP, make_invalid),
      TC_RULE(TC_ANY_OP, rewire_user_then_decline),
  };
  for (int i = 0; i < TC_COUNT(rules); i++) {
    if (!tc_span_is(tc_span(rules[i].name), tc_pass_option(run, "rule"))) continue;
    TcConversion conversion = {.illegal_ops = TC_OP_IDS(TC_OP_ARITH_ADDI), .rules = &rules[i], .rule_count = 1};
    return tc_convert(run, root, &conversion);
  }
  return tc_error(run->error, "there is no such rule");
}

static const TcType *widened(TcContext *context, const TcType *type) {
  return type == tc_type_integer(context, 32) ? tc_type_integer(context, 64) : type;
}

static TcValue *resize(const TcBuilder *builder, TcValue *value, const TcType *type) {
  return tc_build_value(builder, type->width > value->type->width ? TC_OP_ARITH_EXTSI : TC_OP_ARITH_TRUNCI, type,
                        TC_VALUES(value));
}

static bool is_product(const TcOp *op) {
  return tc_op_is(op, TC_OP_ARITH_MULI);
}

// Products stay narrow, so converted and unconverted code meet around them.
static bool widen(TcPassRun *run, TcOp *root) {
  TcConversion conversion = {
      .is_illegal = is_product,
      .is_partial = true,
      .convert_type = widened,
      .materialize = tc_pass_flag(run, "materialize") ? resize : NULL,
  };
  return tc_convert(run, root, &conversion);
}

static bool abort_on_calls(TcPassRun *run, TcOp *root) {
  if (tc_property_violation("no-func.call", root)) abort();
  return do_nothing(run, root);
}

static const TcPass *const passes[] = {
    &(const TcPass){.name = "apply", .options = "rule=", .run = apply_rule},
    &(const TcPass){.name = "widen", .options = "materialize=true", .creates = "arith", .run = widen},
    &(const TcPass){.name = "may-create-math", .creates = "math", .options = "rule=make_power", .run = apply_rule},
    &(const TcPass){.name = "needs-no-math", .needs = "no-math", .run = do_nothing},
    &(const TcPass){.name = "claims-no-arith", .produces = "no-arith", .run = do_nothing},
    &(const TcPass){.name = "claims-no-powers", .produces = "no-math.ipowi", .run = do_nothing},
    &(const TcPass){.name = "misspells", .needs = "no-such-thing", .run = do_nothing},
    &(const TcPass){.name = "claims-to-need-nothing", .run = abort_on_calls},
    NULL,
};

int main(int argc, char **argv) {
  return tc_main(argc, argv, passes);
}
