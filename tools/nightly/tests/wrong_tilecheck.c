// A tilecheck with one more pass, which turns each math.exp into math.exp2.
#include "compiler/conversion.h"
#include "tools/cli/main.h"

static bool use_base_two(TcRewriter *rewriter, TcOp *op) {
  TcValue *power = tc_build_value(&rewriter->builder, TC_OP_MATH_EXP2, NULL, TC_VALUES(op->operands.items[0]));
  return tc_replace_op(rewriter, op, TC_VALUES(power));
}

static bool mistake_base(TcPassRun *run, TcOp *root) {
  const TcRule rule = TC_RULE(TC_OP_MATH_EXP, use_base_two);
  TcConversion conversion = {.illegal_ops = TC_OP_IDS(TC_OP_MATH_EXP), .rules = &rule, .rule_count = 1};
  return tc_convert(run, root, &conversion);
}

static const TcPass *const passes[] = {&(const TcPass){.name = "mistake-base", .run = mistake_base}, NULL};

int main(int argc, char **argv) {
  return tc_main(argc, argv, passes);
}
