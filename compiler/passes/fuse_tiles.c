// Chooses the tiles that are kept in scratch. Each other tile will be computed lane by lane inside the loops of its
// users, so an element-wise chain becomes one loop.
//
//   %e = math.exp %x          %e = math.exp %x
//   use %e  use %e       =>   tile.store %e, %scratch  %kept = tile.load %scratch
//                             use %kept  use %kept
#include "compiler/passes/support/scratch.h"
#include "compiler/passes/support/symbols.h"

// Costs count the vector instructions that one lane takes, roughly.
enum { COSTLY = 10, MOST_TO_REPEAT = 8, MOST_TO_FUSE = 100 };

// A set of buffers. Each argument of a function that only a launch calls is a buffer of its own, and has a bit.
typedef uint64_t Buffers;
#define STACK_BUFFERS (UINT64_C(1) << 63)
#define ANY_BUFFER UINT64_MAX

typedef struct Chain {
  int cost;
  Buffers reads; // Other than scratch. The chain may not move past a write to one of them.
} Chain;

typedef struct Fusion {
  Chain *chains; // By value id.
  int chain_count;
  Buffers *writes; // By op id, with those of the ops within.
  int op_count;
  bool is_launched; // Of the current function.
} Fusion;

static bool keeps_buffer(const TcOp *op) {
  if (tc_op_is(op, "tile.pointer_cast")) return tc_element_type(op->operands.items[0]->type)->kind == TC_TYPE_POINTER;
  return tc_op_is(op, "tile.addptr") || tc_op_is(op, "tile.pointer") || tc_op_is(op, "tile.broadcast") ||
         tc_op_is(op, "tile.reshape") || tc_op_is(op, "memref.subview") || tc_op_is(op, "memref.cast");
}

static Buffers buffers_of(const Fusion *fusion, const TcOp *access) {
  const TcValue *base = tc_op_operand(access, "base");
  if (tc_is_scratch(base)) return 0;
  while (keeps_buffer(base->op)) base = base->op->operands.items[0];
  if (tc_op_is(base->op, "memref.alloca")) return STACK_BUFFERS;
  bool is_argument =
      base->block && base->block == base->block->region->first && tc_op_has_trait(base->block->region->op, TC_FUNCTION);
  return is_argument && fusion->is_launched && base->index < 63 ? UINT64_C(1) << base->index : ANY_BUFFER;
}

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
  Chain chain = {cost_of(op), is_read(op) ? buffers_of(fusion, op) : 0};
  for (int i = 0; i < op->operands.count; i++) {
    const TcValue *operand = op->operands.items[i];
    if (!tc_is_tensor_tile(operand)) continue;
    Chain earlier = operand->id < fusion->chain_count ? fusion->chains[operand->id] : (Chain){.cost = 1};
    chain.cost += earlier.cost;
    chain.reads |= earlier.reads;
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
  if (!is_computed_once) return chain.reads != 0 || chain.cost > MOST_TO_REPEAT;
  for (const TcOp *next = op->next; chain.reads != 0 && next != user->next; next = next->next) {
    if (next->id < fusion->op_count && (fusion->writes[next->id] & chain.reads) != 0) return true;
  }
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

static void note_writes(Fusion *fusion, const TcOp *op) {
  bool is_write = tc_op_is(op, "tile.store") || tc_op_is(op, "tile.scatter");
  bool has_effect = (op->info->def->effects & (TC_WRITES | TC_FREES)) != 0;
  Buffers written = is_write ? buffers_of(fusion, op) : has_effect || tc_op_flag(op, "volatile") ? ANY_BUFFER : 0;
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

static bool fuse_function(TcPassRun *run, Fusion *fusion, const TcOp *function) {
  fusion->is_launched = tc_symbol_call_count(run->scratch, function) == 0;
  TcOpList ops = tc_op_collect(run->scratch, function);
  for (int i = 1; i < ops.count; i++) note_writes(fusion, ops.items[i]);
  for (int i = 1; i < ops.count; i++) {
    if (!fuse_op(fusion, ops.items[i], run->error)) return false;
  }
  return true;
}

static bool fuse_tiles(TcPassRun *run, TcOp *root) {
  tc_erase_unused_tiles(run, root);
  TcContext *context = run->context;
  Fusion fusion = {
      .chains = TC_NEW_ARRAY(run->scratch, Chain, context->value_count),
      .chain_count = context->value_count,
      .writes = TC_NEW_ARRAY(run->scratch, Buffers, context->op_count),
      .op_count = context->op_count,
  };
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 1; i < ops.count; i++) {
    if (tc_op_has_trait(ops.items[i], TC_FUNCTION) && !fuse_function(run, &fusion, ops.items[i])) return false;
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
