// %tid, %ctaid and the like. A block is a cluster by itself.
#include "interpreter/simt/machine/warp.h"
#include "interpreter/simt/translate/ptx_decoder.h"

typedef enum Quantity {
  THREAD,
  BLOCK_SIZE,
  BLOCK,
  GRID_SIZE,
  LANE,
  WARP,
  DYNAMIC_SHARED_SIZE,
  TIME,
  ZERO,
  ONE,
  LANE_COUNT
} Quantity;

typedef struct Special {
  Quantity quantity;
  int axis;
} Special;

static int64_t value_of(const TcWarp *warp, const Special *special, int lane) {
  const TcBlockState *block = warp->block;
  int64_t thread = tc_thread_of(warp, lane);
  switch (special->quantity) {
  case THREAD:
    for (int axis = 0; axis < special->axis; axis++) thread /= block->threads[axis];
    return thread < block->threads[special->axis] ? thread : thread % block->threads[special->axis];
  case BLOCK_SIZE: return block->threads[special->axis];
  case BLOCK: return warp->exec->program[special->axis];
  case GRID_SIZE: return warp->exec->grid[special->axis];
  case LANE: return lane;
  case WARP: return warp->number;
  case DYNAMIC_SHARED_SIZE:
    return block->kernel->dynamic_shared_start ? block->shared.size - block->kernel->dynamic_shared_start : 0;
  default: return warp->clock_reads;
  }
}

// The clock ticks each time that it is read, as it does at tile level.
static TcProgress run_special(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Special *special = instruction->plan;
  TcWarpLanes values;
  warp->clock_reads += special->quantity == TIME;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) values[lane].integer = value_of(warp, special, lane);
  tc_write_register(warp, instruction->results.items[0], lanes, values);
  return TC_DONE;
}

static TcRegister lane_mask(TcCodeBuilder *builder, TcSpan name) {
  static const struct {
    const char *name;
    int64_t first_lane; // The mask of lane 0, which is shifted.
    bool is_inverted;
  } masks[] = {{"%lanemask_eq", 1, false},
               {"%lanemask_ge", -1, false},
               {"%lanemask_gt", -2, false},
               {"%lanemask_lt", -1, true},
               {"%lanemask_le", -2, true}};
  for (int i = 0; i < TC_COUNT(masks); i++) {
    if (!tc_span_is(name, masks[i].name)) continue;
    TcRegister lane = tc_special_register(builder, tc_span("%laneid"));
    TcRegister mask =
        tc_compute_integer(builder, "shl", 32, TC_REGISTERS(tc_constant(builder, masks[i].first_lane), lane));
    return tc_compute_integer(builder, "arith.xori", 32,
                              TC_REGISTERS(mask, tc_constant(builder, -masks[i].is_inverted)));
  }
  return 0;
}

TcRegister tc_special_register(TcCodeBuilder *builder, TcSpan name) {
  static const struct {
    const char *name;
    Quantity quantity;
    bool has_axes;
  } specials[] = {
      {"%tid", THREAD, true},
      {"%ntid", BLOCK_SIZE, true},
      {"%ctaid", BLOCK, true},
      {"%nctaid", GRID_SIZE, true},
      {"%clusterid", BLOCK, true},
      {"%nclusterid", GRID_SIZE, true},
      {"%cluster_ctaid", ZERO, true},
      {"%cluster_nctaid", ONE, true},
      {"%cluster_ctarank", ZERO, false},
      {"%cluster_nctarank", ONE, false},
      {"%laneid", LANE, false},
      {"%warpid", WARP, false},
      {"%smid", ZERO, false},
      {"WARP_SZ", LANE_COUNT, false},
      {"%dynamic_smem_size", DYNAMIC_SHARED_SIZE, false},
      {"%globaltimer", TIME, false},
      {"%clock", TIME, false},
      {"%clock64", TIME, false},
  };
  bool has_axis = name.length > 2 && name.start[name.length - 2] == '.' && strchr("xyz", name.start[name.length - 1]);
  TcSpan stem = {name.start, name.length - (has_axis ? 2 : 0)};
  for (int i = 0; i < TC_COUNT(specials); i++) {
    if (specials[i].has_axes != has_axis || !tc_span_is(stem, specials[i].name)) continue;
    Special special = {specials[i].quantity, has_axis ? name.start[name.length - 1] - 'x' : 0};
    if (special.quantity >= ZERO)
      return tc_constant(builder, special.quantity == LANE_COUNT ? TC_WARP_SIZE : special.quantity == ONE);
    TcRegister result = tc_new_register(builder);
    tc_add_instruction(builder, (TcInstruction){run_special, TC_PURE, .results = TC_REGISTERS(result),
                                                .plan = TC_PLAN(builder, special)});
    return result;
  }
  return lane_mask(builder, name);
}
