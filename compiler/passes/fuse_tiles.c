// Chooses the tiles that are kept in scratch. Each other tile will be computed lane by lane inside the loops of its
// users, so an element-wise chain becomes one loop.
//
//   %e = math.exp %x          %e = math.exp %x
//   use %e  use %e       =>   tile.store %e, %scratch  %kept = tile.load %scratch
//                             use %kept  use %kept
#include "compiler/passes/support/scratch.h"

// Costs count the vector instructions that one lane takes, roughly.
enum { COSTLY = 10, MOST_TO_REPEAT = 8, MOST_TO_FUSE = 100 };

typedef struct Chain {
  int cost;
  bool reads_memory; // Other than scratch, so it may not move past a write.
} Chain;

typedef struct Fusion {
  Chain *chains; // By value id.
  int chain_count;
  int *writes_before; // By op id: the writes in its block, other than to scratch, up to and including the op.
} Fusion;

static bool is_read(const TcOp *op) {
  return tc_op_is(op, "tile.load") || tc_op_is(op, "tile.gather");
}

static int cost_of_read(const TcOp *op) {
  TcTileAccess access = tc_tile_access_of(op);
  int axis = tc_lane_axis(tc_op_result(op)->type);
  bool is_contiguous = tc_op_is(op, "tile.load") && (axis < 0 || access.strides[axis].constant == 1);
  return is_contiguous && tc_is_scratch(access.base) ? 1 : COSTLY;
}

static int cost_of(const TcOp *op) {
  if (is_read(op)) return cost_of_read(op);
  if (op->operands.count == 0 || tc_op_is(op, "tile.broadcast") || tc_op_is(op, "tile.reshape")) return 0;
  bool is_narrow = tc_element_type(tc_op_result(op)->type)->format && tc_op_result(op)->type->element->width < 32;
  bool is_costly = is_narrow || tc_op_in_dialect(op, "math") || tc_op_has_trait(op, TC_MAY_TRAP) ||
                   tc_op_is(op, "arith.divf") || tc_op_is(op, "arith.remf");
  return is_costly ? COSTLY : 1;
}

static Chain chain_of(const Fusion *fusion, const TcOp *op) {
  Chain chain = {cost_of(op), is_read(op) && !tc_is_scratch(tc_op_operand(op, "base"))};
  for (int i = 0; i < op->operands.count; i++) {
    const TcValue *operand = op->operands.items[i];
    if (!tc_is_tensor_tile(operand)) continue;
    Chain earlier = operand->id < fusion->chain_count ? fusion->chains[operand->id] : (Chain){.cost = 1};
    chain.cost += earlier.cost;
    chain.reads_memory |= earlier.reads_memory;
  }
  return chain;
}

static bool repeats_lanes(const TcUse *use) {
  const TcOp *user = use->user;
  const TcType *type = user->operands.items[use->index]->type;
  if (tc_op_is(user, "tile.broadcast")) return !tc_shapes_agree(type, tc_op_result(user)->type);
  if (tc_op_is(user, "tile.gather") || tc_op_is(user, "tile.scatter"))
    return !tc_shapes_agree(type, tc_tile_access_type(user));
  return false;
}

static bool is_dot_factor(const TcValue *tile) {
  for (const TcUse *use = tile->uses; use; use = use->next) {
    if (tc_op_is(use->user, "tile.dot") && use->index < 2) return true;
  }
  return false;
}

static bool should_keep(const Fusion *fusion, const TcValue *tile, Chain chain) {
  const TcOp *op = tile->op;
  if (tc_makes_whole_tiles(op) || tc_op_flag(op, "volatile")) return true;
  if (is_dot_factor(tile) && chain.cost > 1) return true;
  const TcOp *user = tile->uses->user;
  bool is_computed_once = tc_value_has_one_use(tile) && user->block == op->block && !repeats_lanes(tile->uses);
  if (!is_computed_once) return chain.reads_memory || chain.cost > MOST_TO_REPEAT;
  if (chain.reads_memory && fusion->writes_before[user->id] != fusion->writes_before[op->id]) return true;
  return chain.cost > MOST_TO_FUSE;
}

static void keep(TcValue *tile) {
  TcBuilder builder = tc_builder_after(tile->op);
  TcValue *pending = tc_value_create(builder.context, tile->type);
  tc_value_replace_uses(tile, pending);
  TcValue *scratch = tc_build_scratch(&builder, tile->type);
  tc_build_spill(&builder, tile, scratch);
  tc_value_replace_uses(pending, tc_build_reload(&builder, scratch, tile->type));
}

static int count_writes(const Fusion *fusion, const TcOp *op) {
  bool fills_scratch = tc_op_is(op, "tile.store") && tc_is_scratch(tc_op_operand(op, "base"));
  bool writes = !fills_scratch && (tc_op_effects(op) & (TC_WRITES | TC_FREES)) != 0;
  return (op->previous ? fusion->writes_before[op->previous->id] : 0) + writes;
}

static bool fuse_tiles(TcPassRun *run, TcOp *root) {
  tc_erase_unused_tiles(run, root);
  TcContext *context = run->context;
  Fusion fusion = {
      .chains = TC_NEW_ARRAY(run->scratch, Chain, context->value_count),
      .chain_count = context->value_count,
      .writes_before = TC_NEW_ARRAY(run->scratch, int, context->op_count),
  };
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 1; i < ops.count; i++) fusion.writes_before[ops.items[i]->id] = count_writes(&fusion, ops.items[i]);
  for (int i = 1; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    for (int j = 0; j < op->results.count; j++) {
      TcValue *tile = op->results.items[j];
      if (tc_makes_whole_tiles(op) && tc_element_type(tile->type)->kind == TC_TYPE_POINTER)
        return tc_op_unsupported(op, run->error, "cannot be compiled when it gives pointers");
      if (!tc_is_tensor_tile(tile) || !tile->uses) continue;
      fusion.chains[tile->id] = chain_of(&fusion, op);
      if (should_keep(&fusion, tile, fusion.chains[tile->id])) keep(tile);
    }
  }
  return true;
}

const TcPass tc_pass_fuse_tiles = {
    .name = "fuse-tiles",
    .summary = "Chooses the tiles that are kept in scratch; the rest are computed where they are used.",
    .needs = "local-tiles no-tile.transpose no-tile.slice no-tile.insert no-tile.take",
    .produces = "fused-tiles",
    .creates = "tile memref",
    .run = fuse_tiles,
};
