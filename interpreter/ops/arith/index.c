// Each op of the index dialect does what its counterpart in arith does.
#include "ir/dialects/arith/index.h"
#include "interpreter/values/borrowed.h"

static const void *prepare_counterpart(const TcOp *op, TcArena *arena) {
  TcBorrowed *borrowed = tc_borrow(op, arena, tc_lane_op(tc_index_counterpart(op)));
  if (tc_op_is(op, TC_OP_INDEX_CMP)) borrowed->types.predicate = tc_index_predicate(op);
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
    {TC_OP_INDEX_ADD, LIKE_ARITH},
    {TC_OP_INDEX_SUB, LIKE_ARITH},
    {TC_OP_INDEX_MUL, LIKE_ARITH},
    {TC_OP_INDEX_DIVS, LIKE_ARITH},
    {TC_OP_INDEX_DIVU, LIKE_ARITH},
    {TC_OP_INDEX_CEILDIVS, LIKE_ARITH},
    {TC_OP_INDEX_CEILDIVU, LIKE_ARITH},
    {TC_OP_INDEX_FLOORDIVS, LIKE_ARITH},
    {TC_OP_INDEX_REMS, LIKE_ARITH},
    {TC_OP_INDEX_REMU, LIKE_ARITH},
    {TC_OP_INDEX_MAXS, LIKE_ARITH},
    {TC_OP_INDEX_MAXU, LIKE_ARITH},
    {TC_OP_INDEX_MINS, LIKE_ARITH},
    {TC_OP_INDEX_MINU, LIKE_ARITH},
    {TC_OP_INDEX_SHL, LIKE_ARITH},
    {TC_OP_INDEX_SHRS, LIKE_ARITH},
    {TC_OP_INDEX_SHRU, LIKE_ARITH},
    {TC_OP_INDEX_AND, LIKE_ARITH},
    {TC_OP_INDEX_OR, LIKE_ARITH},
    {TC_OP_INDEX_XOR, LIKE_ARITH},
    {TC_OP_INDEX_CASTS, LIKE_ARITH},
    {TC_OP_INDEX_CASTU, LIKE_ARITH},
    {TC_OP_INDEX_CMP, LIKE_ARITH},
    {TC_OP_INDEX_CONSTANT, .run = run_constant},
    {TC_OP_INDEX_BOOL_CONSTANT, .run = run_constant},
    {TC_OP_INDEX_SIZEOF, .run = run_sizeof},
};

const TcOpTable tc_ops_index = {ops, TC_COUNT(ops)};
