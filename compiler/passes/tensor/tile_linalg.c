// Cuts each linalg.generic on memrefs into tiles that fit a memory space: loops that load tiles, compute and store.
// tiling_plan.h chooses the tiles. An op that it cannot plan is left for linalg-to-loops, with a remark.
//
//   linalg.generic ins(%a) outs(%b) { math.exp }    =>    scf.parallel (%i) step (128) {
//                                                           %t = tile.load %a[%i] strides [1] valid [%left]
//                                                           tile.store (math.exp %t), %b[%i] strides [1] valid [%left]
//                                                           }

#include "compiler/build/combiners.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/parallel_loops.h"
#include "compiler/build/tile_properties.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/generic.h"
#include "compiler/passes/tensor/tile_frame.h"
#include "ir/dialects/tile/tile_ops.h"

enum { MOST_ROW_LANES = 1 << 16 };

// A frame's loops are borrowed.
static TcTileFrame open_frame(const TcTilePlace *place, const TcBuilder *builder, TcIntList loops) {
  return (TcTileFrame){.place = place, .builder = *builder, .loops = loops};
}

static TcIntList output_axes(const TcTilingPlan *plan) {
  return (TcIntList){(int64_t *)plan->axes, plan->axis_count, 0};
}

static TcValueList old_outputs(const TcTilingPlan *plan) {
  return tc_values_from(plan->generic.body->arguments, plan->generic.inputs.count);
}

static void stand_at(TcTilePlace *place, const TcBuilder *builder, int loop, TcValue *start, TcValue *extent) {
  const TcTilingPlan *plan = place->plan;
  int64_t size = plan->sizes[loop];
  place->starts[loop] = start;
  bool is_ragged = size > 1 && (plan->extents[loop] == TC_DYNAMIC || plan->extents[loop] % size != 0);
  if (is_ragged) place->valid[loop] = tc_index_sub(builder, extent, start);
}

static bool indexes_outputs(const TcTilingPlan *plan, int loop) {
  return plan->output_loops >> loop & 1;
}

static bool has_one_tile(const TcTilingPlan *plan, int loop) {
  return plan->extents[loop] > 0 && plan->extents[loop] <= plan->sizes[loop];
}

// Each tile of the outputs is an iteration of one parallel loop.
static void enter_output_loops(TcBuilder *builder, TcTilePlace *place, TcValueList extents) {
  const TcTilingPlan *plan = place->plan;
  TcValue *zero = tc_build_index(builder, 0);
  TcParallelRange range = {0};
  for (int loop = 0; loop < extents.count; loop++) {
    place->starts[loop] = zero;
    if (indexes_outputs(plan, loop) && !has_one_tile(plan, loop))
      range.axes[range.rank++] = (TcLoopRange){zero, extents.items[loop], tc_build_index(builder, plan->sizes[loop])};
  }
  TcValueList point = tc_enter_parallel_loop(builder, &range);
  for (int loop = 0, axis = 0; loop < extents.count; loop++) {
    if (indexes_outputs(plan, loop))
      stand_at(place, builder, loop, has_one_tile(plan, loop) ? zero : point.items[axis++], extents.items[loop]);
  }
}

static void add_other_loops(TcLoopNest *nest, TcTilePlace *place, TcValueList extents) {
  for (int loop = 0; loop < extents.count; loop++) {
    if (indexes_outputs(place->plan, loop)) continue;
    TcValue *start = tc_nest_add_loop(nest, extents.items[loop], place->plan->sizes[loop]);
    stand_at(place, &nest->inside, loop, start, extents.items[loop]);
  }
}

// The steps take the tiles of the outputs so far, none if there is only one step, and give the next ones.
static TcValueList step_lanes(const TcTilePlace *place, const TcBuilder *builder, TcValueList so_far) {
  const TcTilingPlan *plan = place->plan;
  TcTileFrame frame = open_frame(place, builder, output_axes(plan));
  for (int i = 0; i < so_far.count; i++) tc_mapping_put(&frame.values, old_outputs(plan).items[i], so_far.items[i]);
  TcValueList yielded = plan->generic.body->last->operands;
  TcValueList next = {0};
  for (int i = 0; i < yielded.count; i++)
    TC_PUSH(&builder->context->arena, &next, tc_frame_tile(&frame, yielded.items[i]));
  tc_frame_close(&frame);
  return next;
}

static TcValue *dot_factor(const TcTilePlace *place, const TcBuilder *builder, TcIntList loops, TcValue *factor,
                           const TcAttr *zero) {
  TcTileFrame frame = open_frame(place, builder, loops);
  TcValue *tile = tc_frame_padded_tile(&frame, factor, place->plan->folded_loop, zero);
  tc_frame_close(&frame);
  return tile;
}

// Beyond the edge the factors are -0 and 0, whose product changes no sum, not even the sign of a zero.
static TcValueList step_dot(const TcTilePlace *place, const TcBuilder *builder, TcValueList so_far) {
  const TcTilingPlan *plan = place->plan;
  const TcAttr *neutral = tc_tiling_neutral(tc_tiling_combiner(plan, 0));
  const TcAttr *zero = neutral->type->format ? tc_attr_float(builder->context, neutral->type, 0) : neutral;
  TcValue *lhs = dot_factor(place, builder, TC_INTS(plan->axes[0], plan->folded_loop), plan->factors[0], neutral);
  TcValue *rhs = dot_factor(place, builder, TC_INTS(plan->folded_loop, plan->axes[1]), plan->factors[1], zero);
  return tc_build_value(builder, TC_OP_TILE_DOT, NULL, TC_VALUES(lhs, rhs, so_far.items[0]))->op->results;
}

// The combiner's flags are dropped, since they were promises about another order.
static TcValueList step_reduce(const TcTilePlace *place, const TcBuilder *builder, TcValueList so_far) {
  const TcTilingPlan *plan = place->plan;
  TcArena *arena = &builder->context->arena;
  TcIntList loops = output_axes(plan);
  TC_PUSH(arena, &loops, plan->folded_loop);
  TcTileFrame frame = open_frame(place, builder, loops);
  TcValueList next = {0};
  for (int i = 0; i < so_far.count; i++) {
    const TcOp *combiner = tc_tiling_combiner(plan, i);
    TcValue *terms =
        tc_frame_padded_tile(&frame, tc_tiling_term(plan, i), plan->folded_loop, tc_tiling_neutral(combiner));
    TcValue *part = tc_build_combined(builder, TC_OP_TILE_REDUCE, tc_op_id(combiner), terms, loops.count - 1);
    TC_PUSH(arena, &next, tc_build_value(builder, tc_op_id(combiner), part->type, TC_VALUES(so_far.items[i], part)));
  }
  tc_frame_close(&frame);
  return next;
}

static void tile(const TcTilingPlan *plan, const TcAttr *space) {
  TcBuilder builder = tc_builder_before(plan->op);
  TcValueList extents = tc_generic_extents(&builder, plan->op, &plan->generic);
  TcTilePlace place = {.plan = plan, .space = space};
  enter_output_loops(&builder, &place, extents);

  TcTileFrame outputs = open_frame(&place, &builder, output_axes(plan));
  TcValueList tiles = {0};
  bool accumulates = plan->output_loops + 1 != 1U << extents.count;
  for (int i = 0; accumulates && i < plan->generic.outputs.count; i++) {
    TC_PUSH(&builder.context->arena, &tiles, tc_frame_tile(&outputs, old_outputs(plan).items[i]));
  }
  TcTilePlace inner_place = place;
  TcLoopNest inner = tc_nest_open(&builder, tiles);
  add_other_loops(&inner, &inner_place, extents);
  tiles = plan->kind == TC_TILING_DOT      ? step_dot(&inner_place, &inner.inside, inner.carried)
          : plan->kind == TC_TILING_REDUCE ? step_reduce(&inner_place, &inner.inside, inner.carried)
                                           : step_lanes(&inner_place, &inner.inside, inner.carried);
  tiles = tc_nest_close(&inner, tiles);

  for (int i = 0; i < tiles.count; i++) tc_frame_store(&outputs, tiles.items[i], i);
  tc_frame_close(&outputs);
  tc_op_erase(plan->op);
}

static bool tile_linalg(TcPassRun *run, TcOp *root) {
  int64_t capacity = tc_pass_int_option(run, "capacity");
  if (capacity < 1) return tc_error(run->error, "capacity is a number of bytes, and must be positive");
  TcTilingLimits limits = {capacity, tc_pass_int_option(run, "row-lanes")};
  if (limits.row_lanes < 1 || limits.row_lanes > MOST_ROW_LANES)
    return tc_error(run->error, "row-lanes must be from 1 to %d", MOST_ROW_LANES);
  const TcAttr *space = tc_tile_space(run->context, "local", capacity);
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    if (!tc_op_is(ops.items[i], TC_OP_LINALG_GENERIC)) continue;
    TcTilingPlan plan;
    const char *obstacle = tc_tiling_plan(run->scratch, ops.items[i], limits, &plan);
    if (obstacle) {
      tc_pass_remark(run, ops.items[i], "not tiled: %s", obstacle);
    } else {
      tile(&plan, space);
    }
  }
  return true;
}

const TcPass tc_pass_tile_linalg = {
    .name = "tile-linalg",
    .summary = "Cuts linalg.generic on memrefs into tiles that fit a memory space of `capacity` bytes.",
    .needs = "only-generics linalg-on-buffers",
    .invalidates = TC_LOWERED_TILE_PROPERTIES " " TC_PARALLEL_LOOP_PROPERTIES,
    .creates = "arith memref scf tile",
    .options = "capacity=131072 row-lanes=128",
    .run = tile_linalg,
};
