// Chooses the tiles that are kept in scratch. Each other tile will be computed lane by lane inside the loops of its
// users, so an element-wise chain becomes one loop.
//
//   %e = math.exp %x          %e = math.exp %x
//   use %e  use %e       =>   tile.store %e, %scratch  %kept = tile.load %scratch
//                             use %kept  use %kept
//
// A tile that is updated lane by lane needs no scratch. Nor does a dot that a loop carries: it sums where it is
// carried.
#include "compiler/analysis/buffer_sets.h"
#include "compiler/build/scratch.h"
#include "compiler/build/tiles.h"

// Costs count the vector instructions that one lane takes, roughly.
enum { COSTLY = 10, MOST_TO_REPEAT = 8, MOST_TO_FUSE = 100 };

typedef struct Chain {
  int cost;
  TcBufferSet reads; // Other than scratch. The chain may not move past a write to one of them.
} Chain;

typedef struct Fusion {
  Chain *chains; // By value id.
  int chain_count;
  TcBufferSet *writes; // By op id, with those of the ops within.
  int op_count;
  TcBufferSets *sets;
} Fusion;

static TcBufferSet buffers_of(const Fusion *fusion, const TcOp *access) {
  const TcValue *base = tc_op_operand(access, "base");
  return tc_is_scratch(base) ? 0 : tc_buffers_of(fusion->sets, base);
}

static int cost_of_read(const TcOp *op) {
  TcTileAccess access = tc_tile_access_of(op);
  int axis = tc_lane_axis(tc_op_result(op)->type);
  bool is_contiguous = tc_op_is(op, TC_OP_TILE_LOAD) && (axis < 0 || access.strides[axis].constant == 1);
  return is_contiguous && tc_is_scratch(access.base) ? 1 : COSTLY;
}

static int cost_of(const TcOp *op) {
  if (tc_is_tile_read(op)) return cost_of_read(op);
  if (op->operands.count == 0 || tc_op_is(op, TC_OP_TILE_BROADCAST) || tc_op_is(op, TC_OP_TILE_RESHAPE)) return 0;
  bool is_narrow = tc_element_type(tc_op_result(op)->type)->format && tc_op_result(op)->type->element->width < 32;
  bool is_costly = is_narrow || tc_op_in_dialect(op, TC_DIALECT_MATH) || tc_op_has_trait(op, TC_MAY_TRAP) ||
                   tc_op_is(op, TC_OP_ARITH_DIVF) || tc_op_is(op, TC_OP_ARITH_REMF);
  return is_costly ? COSTLY : 1;
}

static Chain known_chain(const Fusion *fusion, const TcValue *tile) {
  return tile->id < fusion->chain_count ? fusion->chains[tile->id] : (Chain){.cost = 1};
}

static Chain chain_of(const Fusion *fusion, const TcOp *op) {
  Chain chain = {cost_of(op), tc_is_tile_read(op) ? buffers_of(fusion, op) : 0};
  for (int i = 0; i < op->operands.count; i++) {
    const TcValue *operand = op->operands.items[i];
    if (!tc_is_tensor_tile(operand)) continue;
    Chain earlier = known_chain(fusion, operand);
    chain.cost += earlier.cost;
    chain.reads |= earlier.reads;
  }
  return chain;
}

static bool repeats_lanes(const TcUse *use) {
  const TcOp *user = use->user;
  const TcType *type = user->operands.items[use->index]->type;
  if (tc_op_is(user, TC_OP_TILE_BROADCAST)) return !tc_shapes_agree(type, tc_op_result(user)->type);
  if (tc_op_is(user, TC_OP_TILE_GATHER) || tc_op_is(user, TC_OP_TILE_SCATTER))
    return !tc_shapes_agree(type, tc_tile_access_type(user));
  return false;
}

// Each of its lanes is read once for each panel of the second factor.
static bool is_first_dot_factor(const TcValue *tile) {
  for (const TcUse *use = tile->uses; use; use = use->next) {
    if (tc_op_is(use->user, TC_OP_TILE_DOT) && use->index == 0) return true;
  }
  return false;
}

// Whether the load and the store put each lane at one same address, which no other lane has.
static bool touch_same_lanes(const TcOp *load, const TcOp *store) {
  const TcType *tile = tc_tile_access_type(store);
  TcTileAccess read = tc_tile_access_of(load);
  TcTileAccess written = tc_tile_access_of(store);
  if (read.base != written.base || read.offset != written.offset || read.mask) return false;
  int64_t span = 1;
  for (int i = tile->rank - 1; i >= 0; i--) {
    int64_t stride = written.strides[i].constant;
    if (tile->shape[i] == 1) continue;
    if (read.strides[i].value || written.strides[i].value || read.strides[i].constant != stride) return false;
    if (stride < span || __builtin_mul_overflow(stride, tile->shape[i], &span)) return false;
  }
  return true;
}

// Whether a lane of the tile reads nothing that the store writes, except in that lane.
static bool updates_in_place(const Fusion *fusion, const TcValue *tile, const TcOp *store) {
  if (!tc_is_tensor_tile(tile) || (known_chain(fusion, tile).reads & buffers_of(fusion, store)) == 0) return true;
  const TcOp *op = tile->op;
  if (tc_op_is(op, TC_OP_TILE_LOAD)) return touch_same_lanes(op, store);
  for (int i = 0; tc_op_has_trait(op, TC_ELEMENTWISE) && i < op->operands.count; i++) {
    if (!updates_in_place(fusion, op->operands.items[i], store)) return false;
  }
  return tc_op_has_trait(op, TC_ELEMENTWISE);
}

// Whether what the tile reads may change before its one user has taken all its lanes.
static bool may_go_stale(const Fusion *fusion, const TcValue *tile, TcBufferSet reads) {
  const TcOp *user = tile->uses->user;
  for (const TcOp *next = tile->op->next; reads != 0 && next != user; next = next->next) {
    if (next->id < fusion->op_count && (fusion->writes[next->id] & reads) != 0) return true;
  }
  bool is_dot = tc_sums_in_place(user);
  const TcOp *writer = is_dot ? user->next : user;
  if ((fusion->writes[writer->id] & reads) == 0) return false;
  bool is_written = tc_op_is(writer, TC_OP_TILE_STORE) && tile == tc_op_operand(user, is_dot ? "c" : "value");
  return !is_written || !updates_in_place(fusion, tile, writer);
}

static bool should_keep(const Fusion *fusion, const TcValue *tile, Chain chain) {
  const TcOp *op = tile->op;
  if (tc_makes_whole_tiles(op)) return !tc_sums_in_place(op);
  if (tc_op_flag(op, "volatile") || (is_first_dot_factor(tile) && chain.cost > 1)) return true;
  const TcOp *user = tile->uses->user;
  bool is_computed_once = tc_value_has_one_use(tile) && user->block == op->block && !repeats_lanes(tile->uses);
  if (!is_computed_once) return chain.reads != 0 || chain.cost > MOST_TO_REPEAT;
  return chain.cost > MOST_TO_FUSE || may_go_stale(fusion, tile, chain.reads);
}

// Whether the op holds an access to a buffer, all of whose users are plain loads and stores. True if they are not.
static bool may_access(const TcOp *op, const TcValue *buffer) {
  for (const TcUse *use = buffer->uses; use; use = use->next) {
    bool is_plain = tc_op_is(use->user, TC_OP_TILE_LOAD) || tc_op_is(use->user, TC_OP_TILE_STORE);
    if (!is_plain || tc_op_contains(op, use->user)) return true;
  }
  return false;
}

// If a dot only goes to fill a stack buffer, that store moves up to it, which lets the dot sum there.
static void store_at_once(TcOp *dot) {
  const TcValue *tile = tc_op_result(dot);
  TcOp *store = tc_value_has_one_use(tile) ? tile->uses->user : NULL;
  if (!store || store->block != dot->block || store == dot->next || !tc_fills_stack_buffer(store)) return;
  const TcValue *buffer = tc_op_operand(store, "base");
  for (const TcOp *op = dot->next; op != store; op = op->next) {
    if (op == buffer->op || may_access(op, buffer)) return;
  }
  tc_op_move(store, dot->block, dot->next);
}

static void keep(TcValue *tile) {
  TcBuilder builder = tc_builder_after(tile->op);
  TcValue *pending = tc_value_create(builder.context, tile->type);
  tc_value_replace_uses(tile, pending);
  TcValue *scratch = tc_build_scratch(&builder, tile->type);
  tc_build_spill(&builder, tile, scratch);
  tc_value_replace_uses(pending, tc_build_reload(&builder, scratch, tile->type));
}

static void note_writes(Fusion *fusion, const TcOp *op) {
  bool is_write = tc_is_tile_write(op);
  bool has_effect = (op->info->def->effects & (TC_WRITES | TC_FREES)) != 0;
  TcBufferSet written = is_write                                   ? buffers_of(fusion, op)
                        : has_effect || tc_op_flag(op, "volatile") ? TC_ANY_BUFFER
                                                                   : 0;
  for (; op; op = tc_op_parent(op)) fusion->writes[op->id] |= written;
}

static bool fuse_op(Fusion *fusion, const TcOp *op, TcError *error) {
  for (int i = 0; i < op->results.count; i++) {
    TcValue *tile = op->results.items[i];
    if (tc_makes_whole_tiles(op) && tc_element_type(tile->type)->kind == TC_TYPE_POINTER)
      return tc_op_unsupported(op, error, "cannot be compiled when it gives pointers");
    if (!tc_is_tensor_tile(tile) || !tile->uses) continue;
    fusion->chains[tile->id] = chain_of(fusion, op);
    if (should_keep(fusion, tile, fusion->chains[tile->id])) keep(tile);
  }
  return true;
}

static bool fuse_tiles(TcPassRun *run, TcOp *root) {
  tc_erase_unused_tiles(run, root);
  TcContext *context = run->context;
  TcBufferSets sets = tc_buffer_sets(run->scratch, root);
  Fusion fusion = {
      .chains = TC_NEW_ARRAY(run->scratch, Chain, context->value_count),
      .chain_count = context->value_count,
      .writes = TC_NEW_ARRAY(run->scratch, TcBufferSet, context->op_count),
      .op_count = context->op_count,
      .sets = &sets,
  };
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 1; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_TILE_DOT)) store_at_once(ops.items[i]);
    note_writes(&fusion, ops.items[i]);
  }
  for (int i = 1; i < ops.count; i++) {
    if (!fuse_op(&fusion, ops.items[i], run->error)) return false;
  }
  return true;
}

const TcPass tc_pass_fuse_tiles = {
    .name = "fuse-tiles",
    .summary = "Chooses the tiles that are kept in scratch; the rest are computed where they are used.",
    .needs = "local-tiles no-tile.transpose no-tile.slice no-tile.insert no-tile.take",
    .produces = "fused-tiles",
    .creates = "tile memref",
    .needs_module = true,
    .run = fuse_tiles,
};
