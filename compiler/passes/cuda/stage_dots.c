// Turns each dot that tensor cores cannot take into a loop over its terms. The factors wait in scratch, and the
// accumulator stays in registers.
//
//   %d = tile.dot %a, %b, %c    =>    tile.store %a, %columns    tile.store %b, %rows
//                                     %d = scf.for %k ... iter_args(%sum = %c) {
//                                       scf.yield math.fma (column %k of a), (row %k of b), %sum }
#include "compiler/build/dot_types.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/conversion.h"
#include "compiler/passes/cuda/layouts.h"

// One term's line of a factor, repeated over the accumulator.
static TcValue *read_term(const TcBuilder *builder, const TcOp *dot, int factor, TcTileAccess scratch, TcValue *term) {
  const TcType *tile = tc_op_result(dot)->type;
  int summed = tile->rank - 1 - factor;
  scratch.offset = tc_index_mul(builder, term, tc_build_index(builder, scratch.strides[summed].constant));
  TcValue *lanes = tc_build_tile_read(builder, &scratch, tc_collapsed_type(dot->context, tile, summed));
  return tc_build_value(builder, TC_OP_TILE_BROADCAST, tile, TC_VALUES(lanes));
}

static TcValue *multiply_add(const TcBuilder *builder, TcValue *a, TcValue *b, TcValue *sum) {
  if (sum->type->element->format) return tc_build_value(builder, TC_OP_MATH_FMA, NULL, TC_VALUES(a, b, sum));
  TcValue *product = tc_build_value(builder, TC_OP_ARITH_MULI, NULL, TC_VALUES(a, b));
  return tc_build_value(builder, TC_OP_ARITH_ADDI, NULL, TC_VALUES(product, sum));
}

static bool stage_dot(TcRewriter *rewriter, TcOp *op) {
  if (tc_dot_needs_widening(op)) return false;
  const TcBuilder *builder = &rewriter->builder;
  const TcType *lhs = op->operands.items[0]->type;
  TcTileAccess scratch[2];
  for (int factor = 0; factor < 2; factor++) {
    TcValue *tile = op->operands.items[factor];
    scratch[factor] = tc_build_padded_scratch(builder, tile->type, lhs->rank - 2 + factor);
    tc_build_tile_write(builder, &scratch[factor], tile);
  }
  TcValueList initial = TC_VALUES(op->operands.items[2]);
  TcLoopNest nest = tc_nest_open(builder, initial);
  TcValue *term = tc_nest_add_loop(&nest, tc_build_index(builder, lhs->shape[lhs->rank - 1]), 1);
  TcValue *a = read_term(&nest.inside, op, 0, scratch[0], term);
  TcValue *b = read_term(&nest.inside, op, 1, scratch[1], term);
  TcValueList next = TC_VALUES(multiply_add(&nest.inside, a, b, nest.carried.items[0]));
  return tc_replace_op(rewriter, op, tc_nest_close(&nest, next));
}

static bool stage_dots(TcPassRun *run, TcOp *root) {
  const TcRule rule = TC_RULE(TC_OP_TILE_DOT, stage_dot);
  return tc_convert(run, root, &(TcConversion){.is_illegal = tc_is_plain_dot, .rules = &rule, .rule_count = 1});
}

const TcPass tc_pass_stage_dots = {
    .name = "stage-dots",
    .summary = "Turns the dots that tensor cores cannot take into loops over factors in scratch.",
    .needs = "no-tt no-linalg no-vector no-scf.parallel laid-out-tiles",
    .invalidates = "placed-scratch ordered-accesses",
    .creates = "tile arith math memref scf",
    .run = stage_dots,
};
