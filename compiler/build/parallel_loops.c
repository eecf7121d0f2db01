#include "compiler/build/parallel_loops.h"

#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/outlining.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/scratch.h"
#include "compiler/build/tiles.h"

enum { LOWER, UPPER, STEP };

static TcValue *bound_of(const TcBuilder *builder, const TcOp *op, int bound, int axis) {
  static const char *const groups[] = {"dynamicLowerBound", "dynamicUpperBound", "dynamicStep"};
  static const char *const attributes[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
  if (tc_op_is(op, TC_OP_SCF_PARALLEL)) return tc_op_group_values(op, (TcGroupRef){.index = bound}).items[axis];
  TcMixed entries[TC_MAX_RANK];
  tc_mixed_read(op, groups[bound], attributes[bound], entries);
  return tc_mixed_value(builder, entries[axis]);
}

TcParallelRange tc_parallel_range_of(const TcBuilder *builder, const TcOp *loop) {
  TcParallelRange range = {.rank = tc_op_body(loop, 0)->arguments.count};
  for (int axis = 0; axis < range.rank; axis++) {
    range.axes[axis].lower = bound_of(builder, loop, LOWER, axis);
    range.axes[axis].upper = bound_of(builder, loop, UPPER, axis);
    range.axes[axis].step = bound_of(builder, loop, STEP, axis);
  }
  return range;
}

// Unsigned, since the distance between the bounds may not fit a signed index.
static TcValue *build_trip_count(const TcBuilder *builder, TcLoopRange range) {
  const TcType *index = range.step->type;
  TcValue *end = tc_build_folded(builder, TC_OP_ARITH_MAXSI, index, TC_VALUES(range.upper, range.lower));
  TcValue *span = tc_index_sub(builder, end, range.lower);
  return tc_build_folded(builder, TC_OP_ARITH_CEILDIVUI, index, TC_VALUES(span, range.step));
}

static TcValue *build_index_of_trip(const TcBuilder *builder, TcLoopRange range, TcValue *trip) {
  return tc_index_add(builder, range.lower, tc_index_mul(builder, trip, range.step));
}

TcValueList tc_enter_parallel_loop(TcBuilder *builder, const TcParallelRange *range) {
  if (range->rank == 0) return (TcValueList){0};
  TcContext *context = builder->context;
  TcOpDraft draft = {0};
  for (int axis = 0; axis < range->rank; axis++) {
    TC_PUSH(&context->arena, &draft.operands[LOWER], range->axes[axis].lower);
    TC_PUSH(&context->arena, &draft.operands[UPPER], range->axes[axis].upper);
    TC_PUSH(&context->arena, &draft.operands[STEP], range->axes[axis].step);
  }
  TcOp *loop = tc_build(builder, TC_OP_SCF_PARALLEL, &draft);
  TcBlock *body =
      tc_region_add_block(context, loop->regions.items[0], tc_types_of(&context->arena, draft.operands[STEP]));
  *builder = tc_builder_in(builder, body);
  builder->before = tc_build(builder, TC_OP_SCF_REDUCE, &(TcOpDraft){0});
  return body->arguments;
}

TcValueList tc_build_serial_loops(TcOp *loop) {
  TcBuilder builder = tc_builder_before(loop);
  TcParallelRange range = tc_parallel_range_of(&builder, loop);
  TcLoopNest nest = tc_nest_open(&builder, tc_op_operands(loop, "initVals"));
  TcValueList point = {0};
  for (int axis = 0; axis < range.rank; axis++) {
    TcValue *trip = tc_nest_add_loop(&nest, build_trip_count(&nest.inside, range.axes[axis]), 1);
    TC_PUSH(&loop->context->arena, &point, build_index_of_trip(&nest.inside, range.axes[axis], trip));
  }

  // The combiners may use values of the body, so they move into it first.
  const TcBlock *body = tc_op_body(loop, 0);
  TcOp *reduce = body->last;
  TcBuilder end = tc_builder_before(reduce);
  for (int i = 0; i < loop->results.count; i++) {
    TcValueList pair = TC_VALUES(nest.carried.items[i], reduce->operands.items[i]);
    tc_op_set_operand(reduce, i, tc_nest_copy_block(&end, tc_op_body(reduce, i), pair).items[0]);
  }
  return tc_nest_close(&nest, tc_nest_copy_block(&nest.inside, body, point));
}

// Inner loops go first, since a body is copied.
void tc_serialize_parallel_loops(TcArena *arena, TcOp *root) {
  TcOpList ops = tc_op_collect(arena, root);
  for (int i = ops.count - 1; i >= 0; i--) {
    if (tc_op_is(ops.items[i], TC_OP_SCF_PARALLEL)) tc_op_replace(ops.items[i], tc_build_serial_loops(ops.items[i]));
  }
}

TcOp *tc_flatten_parallel_loop(TcOp *loop) {
  TcBuilder builder = tc_builder_before(loop);
  TcParallelRange range = tc_parallel_range_of(&builder, loop);
  TcValue *trips[TC_MAX_RANK];
  TcLoopRange all = {.lower = tc_build_index(&builder, 0)};
  all.upper = all.step = tc_build_index(&builder, 1);
  for (int axis = 0; axis < range.rank; axis++) {
    trips[axis] = build_trip_count(&builder, range.axes[axis]);
    all.upper = tc_index_mul(&builder, all.upper, trips[axis]);
  }

  TcValue *rest = tc_enter_parallel_loop(&builder, &(TcParallelRange){1, {all}}).items[0];
  TcValue *point[TC_MAX_RANK];
  for (int axis = range.rank - 1; axis >= 0; axis--) {
    TcValueList division = TC_VALUES(rest, trips[axis]);
    TcValue *trip = axis > 0 ? tc_build_folded(&builder, TC_OP_ARITH_REMUI, rest->type, division) : rest;
    if (axis > 0) rest = tc_build_folded(&builder, TC_OP_ARITH_DIVUI, rest->type, division);
    point[axis] = build_index_of_trip(&builder, range.axes[axis], trip);
  }
  tc_nest_copy_block(&builder, tc_op_body(loop, 0), (TcValueList){point, range.rank, 0});
  tc_op_erase(loop);
  return builder.block->region->op;
}

void tc_reload_captured_tiles(TcArena *arena, TcOp *loop) {
  TcBlock *body = tc_op_body(loop, 0);
  TcValueList captured = tc_captured_values(arena, body->first, body->last);
  for (int i = 0; i < captured.count; i++) {
    TcValue *tile = captured.items[i];
    if (!tc_type_is_tile(tile->type) || tc_op_is(tile->op, TC_OP_ARITH_CONSTANT)) continue;
    TcBuilder outside = tc_builder_before(loop);
    TcValue *buffer = tc_build_stack_buffer(&outside, tile->type);
    tc_build_spill(&outside, tile, buffer);
    TcBuilder inside = tc_builder_before(body->first);
    tc_replace_uses_within(loop, tile, tc_build_reload(&inside, buffer, tile->type));
  }
}
