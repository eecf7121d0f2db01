// Takes apart the ops that stand for many simpler ones.
//
//   %y = tile.sin %x    =>    a range reduction and polynomials: see support/sines.h
//   dist.allreduce %w   =>    remote loads and tile stores, outside host functions: see support/collectives.h
#include "compiler/conversion.h"
#include "compiler/passes/dist/collectives.h"
#include "compiler/passes/dist/distributed.h"
#include "compiler/passes/dist/sines.h"
#include "compiler/passes/dist/staging.h"

static bool lower_composite(TcRewriter *rewriter, TcOp *op) {
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_sine_or_cosine(&rewriter->builder, op)));
}

static bool lower_allreduces(TcPassRun *run, TcOp *root) {
  int64_t capacity = 0;
  if (!tc_staging_capacity(run, &capacity)) return false;
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_op_is(op, TC_OP_DIST_ALLREDUCE) && !tc_is_host_level(op)) tc_lower_allreduce(op, capacity);
  }
  return true;
}

static bool lower_composites(TcPassRun *run, TcOp *root) {
  if (!lower_allreduces(run, root)) return false;
  static const TcRule rules[] = {TC_RULE(TC_ANY_OP, lower_composite)};
  TcConversion conversion = {
      .illegal_ops = TC_OP_IDS(TC_OP_TILE_SIN, TC_OP_TILE_COS), .rules = rules, .rule_count = TC_COUNT(rules)};
  return tc_convert(run, root, &conversion);
}

const TcPass tc_pass_lower_composites = {
    .name = "lower-composites",
    .summary = "Takes sin and cos apart into a range reduction and polynomials, and allreduce into tile accesses.",
    .produces = "no-tile.sin no-tile.cos",
    .invalidates = "remote-vectors fused-tiles local-tiles explicit-contexts no-dist.remote_load",
    .creates = "arith math scf tile",
    .options = TC_STAGING_OPTION,
    .run = lower_composites,
};
