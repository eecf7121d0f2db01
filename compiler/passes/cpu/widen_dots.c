// Gives each dot one element type, in which a CPU can multiply and add: floats narrower than f32 become f32.
//
//   tile.dot %a, %b, %c : f16, f16 -> f32   =>   tile.dot (extf %a), (extf %b), %c : f32, f32 -> f32
//
// Under tf32 the operands lose their low 13 bits, as they do on the hardware that has that format.
#include "compiler/build/dot_types.h"
#include "compiler/conversion.h"

static bool widen_dot(TcRewriter *rewriter, TcOp *op) {
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_widened_dot(&rewriter->builder, op)));
}

static bool widen_dots(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {TC_RULE(TC_OP_TILE_DOT, widen_dot)};
  return tc_convert(
      run, root, &(TcConversion){.is_illegal = tc_dot_needs_widening, .rules = rules, .rule_count = TC_COUNT(rules)});
}

const TcPass tc_pass_widen_dots = {
    .name = "widen-dots",
    .summary = "Converts the operands of each dot to the type in which it sums.",
    .needs = "no-tt no-linalg no-vector",
    .produces = "uniform-dots",
    .invalidates = "fused-tiles",
    .creates = "tile arith",
    .run = widen_dots,
};
