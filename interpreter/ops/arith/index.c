// Each op of the index dialect does what its counterpart in arith does.
#include "ir/dialects/arith/index.h"
#include "interpreter/values/borrowed.h"

static const void *prepare_counterpart(const TcOp *op, TcArena *arena) {
  TcBorrowed *borrowed = tc_borrow(op, arena, tc_lane_op_named(tc_index_counterpart(op)));
  if (tc_op_is(op, "index.cmp")) borrowed->types.predicate = tc_index_predicate(op);
  return borrowed;
}

static bool run_constant(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, tc_op_int(step->op, "value", 0));
}

static bool run_sizeof(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, tc_op_result(step->op)->type->width);
}

#define LIKE_ARITH .run = tc_run_borrowed, .prepare = prepare_counterpart, .is_lanewise = true

static const TcOpMeaning ops[] = {
    {"index.add", LIKE_ARITH},
    {"index.sub", LIKE_ARITH},
    {"index.mul", LIKE_ARITH},
    {"index.divs", LIKE_ARITH},
    {"index.divu", LIKE_ARITH},
    {"index.ceildivs", LIKE_ARITH},
    {"index.ceildivu", LIKE_ARITH},
    {"index.floordivs", LIKE_ARITH},
    {"index.rems", LIKE_ARITH},
    {"index.remu", LIKE_ARITH},
    {"index.maxs", LIKE_ARITH},
    {"index.maxu", LIKE_ARITH},
    {"index.mins", LIKE_ARITH},
    {"index.minu", LIKE_ARITH},
    {"index.shl", LIKE_ARITH},
    {"index.shrs", LIKE_ARITH},
    {"index.shru", LIKE_ARITH},
    {"index.and", LIKE_ARITH},
    {"index.or", LIKE_ARITH},
    {"index.xor", LIKE_ARITH},
    {"index.casts", LIKE_ARITH},
    {"index.castu", LIKE_ARITH},
    {"index.cmp", LIKE_ARITH},
    {"index.constant", .run = run_constant},
    {"index.bool.constant", .run = run_constant},
    {"index.sizeof", .run = run_sizeof},
};

const TcOpTable tc_ops_index = {ops, TC_COUNT(ops)};
