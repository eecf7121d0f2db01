// Some ops propose a layout: dots first, then accesses, from the largest tile down. Each proposal spreads to the tiles
// that have none yet, through the ops that tie two tiles' lanes together.
#include "compiler/passes/cuda/layout_choice.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/tiles.h"

#include <stdlib.h>

// Bounds the recursion that recomputes a tile.
enum { MAX_RECOMPUTED_DEPTH = 400 };

typedef struct Tie {
  const TcValue *follower;
  TcLaneMap map;
} Tie;

typedef struct Tile {
  int recomputed_depth; // 0 unless it is recomputed.
  bool has_layout;
  TcLayout layout;
  TC_LIST(Tie) ties;
} Tile;

typedef enum Weight { DOT, GLOBAL_ACCESS, ANY_TILE } Weight;

typedef struct Proposal {
  const TcValue *tile;
  TcLayout layout;
  Weight weight;
  int order;
} Proposal;

struct TcLayoutChoice {
  TcArena *arena;
  int thread_count;
  bool keeps_rows;
  Tile **tiles; // By value id.
  TC_LIST(Proposal) proposals;
};

// A loop's argument and its result are one tile.
static const TcValue *home_of(const TcValue *value) {
  const TcOp *owner = value->op ? NULL : value->block->region->op;
  if (tc_op_is(owner, TC_OP_SCF_FOR)) return owner->results.items[value->index - 1];
  if (tc_op_is(owner, TC_OP_SCF_WHILE) && value->block == tc_op_body(owner, 1))
    return owner->results.items[value->index];
  return value;
}

static Tile *tile_of(const TcLayoutChoice *choice, const TcValue *value) {
  Tile **tile = &choice->tiles[home_of(value)->id];
  if (!*tile) *tile = TC_NEW(choice->arena, Tile);
  return *tile;
}

bool tc_is_recomputed(const TcLayoutChoice *choice, const TcValue *tile) {
  return tile_of(choice, tile)->recomputed_depth > 0;
}

// The value that structured control flow hands an operand to; NULL for other ops.
static const TcValue *receiver_of(const TcOp *op, int operand) {
  const TcOp *owner = tc_op_has_trait(op, TC_TERMINATOR) ? tc_op_parent(op) : op;
  if (!tc_is_structured_flow(owner)) return NULL;
  bool enters_test = tc_op_is(owner, TC_OP_SCF_WHILE) && !tc_op_is(op, TC_OP_SCF_CONDITION);
  TcValueList receivers = enters_test ? tc_op_body(owner, 0)->arguments : owner->results;
  return receivers.items[operand - (op->operands.count - receivers.count)];
}

static bool is_view(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_BROADCAST) || tc_op_is(op, TC_OP_TILE_RESHAPE) || tc_op_is(op, TC_OP_TILE_TRANSPOSE);
}

static bool is_access(const TcOp *op) {
  return tc_is_tile_read(op) || tc_is_tile_write(op);
}

// The tile whose layout an op works in, if it can; NULL if there is none.
static const TcValue *leader_of(const TcLayoutChoice *choice, const TcOp *op) {
  if (op->results.count > 0 && !tc_op_is(op, TC_OP_TILE_REDUCE)) return tc_op_result(op);
  for (int i = op->operands.count - 1; i >= 0; i--) {
    const TcValue *operand = op->operands.items[i];
    if (tc_is_tensor_tile(operand) && tc_shapes_agree(operand->type, tc_worked_type(op)) &&
        !tc_is_recomputed(choice, operand))
      return operand;
  }
  return NULL;
}

static void note_if_recomputed(const TcLayoutChoice *choice, const TcOp *op) {
  bool is_source = op->operands.count == 0 && op->regions.count == 0 && tc_op_effects(op) == 0;
  if (!is_source && !is_view(op) && !tc_op_has_trait(op, TC_ELEMENTWISE)) return;
  int depth = 0;
  for (int i = 0; i < op->operands.count; i++) {
    if (!tc_is_tensor_tile(op->operands.items[i])) continue;
    int earlier = tile_of(choice, op->operands.items[i])->recomputed_depth;
    if (earlier == 0 || earlier == MAX_RECOMPUTED_DEPTH) return;
    if (earlier > depth) depth = earlier;
  }
  for (int i = 0; i < op->results.count; i++) tile_of(choice, op->results.items[i])->recomputed_depth = depth + 1;
}

// The layout of a smaller tile says too little about a larger one, so such a tie runs one way.
static void tie(const TcLayoutChoice *choice, const TcValue *leader, const TcValue *follower, TcLaneMap map) {
  if (tc_is_recomputed(choice, leader) || tc_is_recomputed(choice, follower)) return;
  TC_PUSH(choice->arena, &tile_of(choice, leader)->ties, (Tie){follower, map});
  if (tc_type_element_count(map.from) == tc_type_element_count(map.to))
    TC_PUSH(choice->arena, &tile_of(choice, follower)->ties, (Tie){leader, tc_inverse_map(&map)});
}

static TcLaneMap result_map(const TcValue *result) {
  const TcOp *op = result->op;
  int axis = tc_op_is(op, TC_OP_TILE_REDUCE) ? tc_axis_of(op) : TC_MAX_RANK;
  return tc_without_axis(tc_worked_type(op), result->type, axis);
}

static bool is_factor(const TcOp *op, int operand) {
  return tc_op_is(op, TC_OP_TILE_DOT) && operand < 2;
}

static void tie_tiles_of(const TcLayoutChoice *choice, const TcOp *op) {
  const TcValue *leader = tc_works_on_lanes(op) ? leader_of(choice, op) : NULL;
  for (int i = 0; i < op->operands.count; i++) {
    const TcValue *operand = op->operands.items[i];
    if (!tc_is_tensor_tile(operand) || is_factor(op, i)) continue;
    const TcValue *other = leader ? leader : receiver_of(op, i);
    if (other) tie(choice, other, operand, tc_operand_map(op, other->type, i));
  }
  for (int i = 0; leader && i < op->results.count; i++) {
    const TcValue *result = op->results.items[i];
    if (tc_is_tensor_tile(result) && result != leader) tie(choice, leader, result, result_map(result));
  }
}

static void propose(TcLayoutChoice *choice, const TcValue *tile, TcLayout layout, Weight weight) {
  if (!tc_is_recomputed(choice, tile))
    TC_PUSH(choice->arena, &choice->proposals, (Proposal){tile, layout, weight, choice->proposals.count});
}

static void propose_defaults(TcLayoutChoice *choice, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const TcValue *value = values.items[i];
    if (tc_is_tensor_tile(value))
      propose(choice, value, tc_default_layout(value->type, choice->thread_count), ANY_TILE);
  }
}

static bool is_global_access(const TcOp *op) {
  return is_access(op) && !tc_is_scratch(tc_op_operand(op, "base"));
}

static void propose_for(TcLayoutChoice *choice, const TcOp *op) {
  if (tc_op_is(op, TC_OP_TILE_DOT)) propose(choice, tc_op_result(op), tc_dot_layout(op, choice->keeps_rows), DOT);
  const TcValue *moved = is_global_access(op) || tc_is_atomic(op) ? leader_of(choice, op) : NULL;
  if (moved && tc_is_tensor_tile(moved)) propose(choice, moved, tc_access_layout(op), GLOBAL_ACCESS);
  propose_defaults(choice, op->results);
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) propose_defaults(choice, block->arguments);
  }
}

static int compare_proposals(const void *left, const void *right) {
  const Proposal *a = left;
  const Proposal *b = right;
  int64_t a_size = tc_type_element_count(a->tile->type);
  int64_t b_size = tc_type_element_count(b->tile->type);
  if (a_size != b_size && (a->weight == DOT) == (b->weight == DOT)) return a_size > b_size ? -1 : 1;
  return a->weight != b->weight ? (int)a->weight - (int)b->weight : a->order - b->order;
}

typedef TC_LIST(Tile *) TileList;

static void settle(const TcLayoutChoice *choice, TileList *settled, const TcValue *value, TcLayout layout) {
  Tile *tile = tile_of(choice, value);
  if (tile->has_layout) return;
  tile->has_layout = true;
  tile->layout = layout;
  TC_PUSH(choice->arena, settled, tile);
}

static void spread(const TcLayoutChoice *choice, const Proposal *proposal) {
  TileList settled = {0};
  settle(choice, &settled, proposal->tile, proposal->layout);
  for (int next = 0; next < settled.count; next++) {
    const Tile *tile = settled.items[next];
    for (int i = 0; i < tile->ties.count; i++)
      settle(choice, &settled, tile->ties.items[i].follower, tc_map_layout(&tile->ties.items[i].map, &tile->layout));
  }
}

const TcLayoutChoice *tc_choose_layouts(TcArena *arena, const TcOp *function) {
  TcLayoutChoice *choice = TC_NEW(arena, TcLayoutChoice);
  *choice = (TcLayoutChoice){arena, tc_block_size(function),
                             .tiles = TC_NEW_ARRAY(arena, Tile *, function->context->value_count)};
  TcOpList ops = tc_op_collect(arena, function);
  for (int i = 0; i < ops.count; i++) {
    note_if_recomputed(choice, ops.items[i]);
    choice->keeps_rows |= tc_op_is(ops.items[i], TC_OP_TILE_REDUCE);
  }
  for (int i = 0; i < ops.count; i++) {
    tie_tiles_of(choice, ops.items[i]);
    propose_for(choice, ops.items[i]);
  }
  if (choice->proposals.count > 0)
    qsort(choice->proposals.items, (size_t)choice->proposals.count, sizeof(Proposal), compare_proposals);
  for (int i = 0; i < choice->proposals.count; i++) spread(choice, &choice->proposals.items[i]);
  return choice;
}

// Lanes that meet at an address show the order in which they came.
static bool shows_order(const TcOp *op) {
  if (tc_op_is(op, TC_OP_TILE_COMPARE_EXCHANGE)) return true;
  return tc_op_is(op, TC_OP_TILE_ATOMIC) && (tc_op_result(op)->uses || tc_span_is(tc_tile_atomic_kind(op), "exchange"));
}

static TcLayout working_layout(const TcLayoutChoice *choice, const TcOp *op) {
  const TcType *type = tc_worked_type(op);
  if (tc_op_is(op, TC_OP_TILE_DOT)) return tc_dot_layout(op, choice->keeps_rows);
  if (shows_order(op)) return tc_ordered_layout(type, choice->thread_count);
  const TcValue *leader = leader_of(choice, op);
  if (!leader) return is_access(op) ? tc_access_layout(op) : tc_default_layout(type, choice->thread_count);
  TcLayout layout = tile_of(choice, leader)->layout;
  if (!is_global_access(op) || tc_contiguous_axis(op) < 0) return layout;
  // A trip through shared memory costs less than an access that does not coalesce.
  TcLayout coalesced = tc_access_layout(op);
  int axis = tc_fastest_axis(type, &layout);
  return axis < 0 || axis == tc_contiguous_axis(op) || axis == tc_fastest_axis(type, &coalesced) ? layout : coalesced;
}

TcLayout tc_defined_layout(const TcLayoutChoice *choice, const TcValue *tile) {
  if (tc_is_structured_flow(tile->op ? tile->op : tile->block->region->op)) return tile_of(choice, tile)->layout;
  if (!tc_works_on_lanes(tile->op)) return tc_default_layout(tile->type, choice->thread_count);
  TcLaneMap map = result_map(tile);
  TcLayout layout = working_layout(choice, tile->op);
  return tc_map_layout(&map, &layout);
}

TcLayout tc_needed_layout(const TcLayoutChoice *choice, const TcOp *op, int operand) {
  const TcValue *tile = op->operands.items[operand];
  const TcValue *receiver = receiver_of(op, operand);
  if (receiver) return tile_of(choice, receiver)->layout;
  if (!tc_works_on_lanes(op)) return tc_default_layout(tile->type, choice->thread_count);
  TcLayout layout = working_layout(choice, op);
  if (!is_factor(op, operand)) {
    TcLaneMap map = tc_operand_map(op, tc_worked_type(op), operand);
    return tc_map_layout(&map, &layout);
  }
  if (tc_uses_tensor_cores(op)) return tc_factor_layout(op, operand, &layout);
  return tc_is_recomputed(choice, tile) ? tc_default_layout(tile->type, choice->thread_count)
                                        : tc_defined_layout(choice, tile);
}
