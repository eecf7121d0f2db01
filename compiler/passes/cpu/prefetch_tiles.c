// Lets memory be fetched while a loop's body, or a program of the grid, computes. Before its busiest op come hints
// for the tiles that it has yet to touch, and for those that the next iteration or program will load first.
//
//   scf.for %k ... {                 scf.for %k ... {
//     %a = tile.load %p[%k]    =>      %a = tile.load %p[%k]
//     tile.dot %a, ...                 tile.prefetch %p[%k + step]
//                                      tile.dot %a, ...
#include "compiler/build/tiles.h"
#include "compiler/passes/cpu/prefetches.h"

enum { LEAST_BYTES = 1024, MOST_BYTES = 1 << 17, DEEPEST_FORMULA = 12, FUNCTION_COST = 10 };

static int64_t lane_count(const TcValue *tile) {
  return tc_type_element_count(tile->type);
}

static bool is_in_memory(const TcOp *access) {
  const TcValue *base = tc_op_operand(access, "base");
  return !tc_is_scratch(base) && !tc_op_is(base->op, TC_OP_MEMREF_ALLOCA);
}

// Of a lane of a fused tile; negative if it waits for memory itself.
static int64_t lane_cost(const TcValue *tile, int depth) {
  const TcOp *op = tile->op;
  if (!tc_is_tensor_tile(tile) || !op || depth > DEEPEST_FORMULA) return 0;
  if (tc_is_tile_read(op)) return is_in_memory(op) ? -1 : 1;
  int64_t cost = tc_op_in_dialect(op, TC_DIALECT_MATH) ? FUNCTION_COST : 1;
  for (int i = 0; i < op->operands.count; i++) {
    int64_t more = lane_cost(op->operands.items[i], depth + 1);
    if (more < 0) return more;
    cost += more;
  }
  return cost;
}

// What the op computes without waiting for memory.
static double work_of(const TcOp *op) {
  if (tc_op_is(op, TC_OP_TILE_DOT)) {
    const TcType *a = tc_op_operand(op, "a")->type;
    return (double)lane_count(tc_op_result(op)) * (double)a->shape[a->rank - 1];
  }
  const TcValue *tile = tc_op_is(op, TC_OP_TILE_REDUCE) ? op->operands.items[0] : NULL;
  if (tc_op_is(op, TC_OP_TILE_STORE) && !is_in_memory(op)) tile = tc_op_operand(op, "value");
  if (!tile || !tc_is_tensor_tile(tile) || !tile->op || tc_makes_whole_tiles(tile->op)) return 0;
  return (double)lane_count(tile) * (double)lane_cost(tile, 0);
}

// Finds what the scalars of a block are in this round of it, or in the next.
typedef struct Foresight {
  TcBuilder builder;
  bool is_next;
  bool varies; // Some scalar so far differs between rounds.
} Foresight;

static TcValue *foresee(Foresight *sight, TcValue *value, int depth);

static TcValue *foresee_argument(Foresight *sight, TcValue *argument, int depth) {
  const TcOp *loop = argument->block->region->op;
  if (!tc_op_is(loop, TC_OP_SCF_FOR)) return argument;
  sight->varies = true;
  if (!sight->is_next) return argument;
  if (argument->index == 0)
    return tc_build_value(&sight->builder, TC_OP_ARITH_ADDI, NULL, TC_VALUES(argument, tc_op_operand(loop, "step")));
  return foresee(&(Foresight){.builder = sight->builder}, argument->block->last->operands.items[argument->index - 1],
                 depth);
}

// Even in a round that never comes.
static bool is_always_safe(const TcOp *op) {
  if (tc_op_in_dialect(op, TC_DIALECT_ARITH)) return !tc_op_has_trait(op, TC_MAY_TRAP);
  return tc_op_is(op, TC_OP_TILE_ADDPTR) || tc_op_is(op, TC_OP_TILE_PROGRAM_ID) ||
         tc_op_is(op, TC_OP_TILE_NUM_PROGRAMS);
}

// NULL if that cannot be known ahead.
static TcValue *foresee(Foresight *sight, TcValue *value, int depth) {
  if (tc_value_block(value) != sight->builder.block) return value;
  if (value->block) return foresee_argument(sight, value, depth);
  const TcOp *op = value->op;
  if (depth > DEEPEST_FORMULA || !is_always_safe(op) || tc_type_is_tile(value->type)) return NULL;
  TcMapping mapping = {0};
  bool is_known = true;
  for (int i = 0; is_known && i < op->operands.count; i++) {
    TcValue *operand = foresee(sight, op->operands.items[i], depth + 1);
    tc_mapping_put(&mapping, op->operands.items[i], operand);
    is_known = operand != NULL;
  }
  TcOp *copy = is_known ? tc_op_clone(op, &mapping) : NULL;
  tc_mapping_free(&mapping);
  if (!copy) return NULL;
  tc_op_move(copy, sight->builder.block, sight->builder.before);
  value = copy->results.items[value->index];
  if (!tc_op_is(op, TC_OP_TILE_PROGRAM_ID) || tc_op_int(op, "axis", 0) != 0) return value;
  sight->varies = true;
  TcValue *distance = tc_build_int(&sight->builder, value->type, sight->is_next);
  return tc_build_value(&sight->builder, TC_OP_ARITH_ADDI, NULL, TC_VALUES(value, distance));
}

// The axis along which the access is contiguous; -1 if there is none.
static int dense_axis(const TcOp *access) {
  int axis = tc_tile_access_type(access)->rank - 1;
  while (axis >= 0 && tc_tile_access_of(access).strides[axis].constant != 1) axis--;
  return axis;
}

static bool is_worth_fetching(const TcOp *op) {
  if (!(tc_op_is(op, TC_OP_TILE_LOAD) || tc_op_is(op, TC_OP_TILE_STORE)) || !is_in_memory(op)) return false;
  const TcType *tile = tc_tile_access_type(op);
  if (tile->kind != TC_TYPE_TENSOR || tile->rank < 1 || tile->rank > 2) return false;
  int64_t count = tc_type_element_count(tile);
  int64_t element_bytes = tc_type_byte_size(tile->element);
  return count >= LEAST_BYTES / element_bytes && count <= MOST_BYTES / element_bytes && dense_axis(op) >= 0;
}

static bool plan(Foresight *sight, const TcOp *op, TcPrefetch *prefetch) {
  const TcType *tile = tc_tile_access_type(op);
  TcTileAccess access = tc_tile_access_of(op);
  int along = dense_axis(op);
  int across = tile->rank - 1 - along;
  *prefetch = (TcPrefetch){.rows = tile->rank > 1 ? tile->shape[across] : 1, .length = tile->shape[along]};
  prefetch->base = foresee(sight, access.base, 0);
  prefetch->offset = access.offset ? foresee(sight, access.offset, 0) : tc_build_index(&sight->builder, 0);
  TcMixed stride = access.strides[across];
  prefetch->stride = stride.value ? foresee(sight, stride.value, 0) : tc_mixed_value(&sight->builder, stride);
  return prefetch->base && prefetch->offset && prefetch->stride && sight->varies;
}

static TcOp *busiest_op(const TcBlock *block) {
  TcOp *busiest = NULL;
  double most = 0;
  TC_EACH_OP (op, block) {
    double work = work_of(op);
    if (work <= most) continue;
    most = work;
    busiest = op;
  }
  return busiest;
}

static void prefetch_in(TcArena *arena, const TcBlock *block) {
  TcOp *busiest = busiest_op(block);
  if (!busiest) return;
  TcBuilder builder = tc_builder_before(busiest);
  TC_LIST(TcPrefetch) prefetches = {0};
  bool has_passed = false;
  TC_EACH_OP (op, block) {
    has_passed |= op == busiest;
    if (!is_worth_fetching(op)) continue;
    const TcOp *last_kept = busiest->previous;
    TcPrefetch prefetch;
    if (plan(&(Foresight){builder, .is_next = !has_passed}, op, &prefetch))
      TC_PUSH(arena, &prefetches, prefetch);
    else
      while (busiest->previous != last_kept) tc_op_erase(busiest->previous);
  }
  for (int i = 0; i < prefetches.count; i++) tc_build_prefetch(&builder, &prefetches.items[i]);
}

static bool prefetch_tiles(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if ((tc_op_is(op, TC_OP_SCF_FOR) || tc_op_is(op, TC_OP_FUNC_FUNC)) && tc_op_body(op, 0))
      prefetch_in(run->scratch, tc_op_body(op, 0));
  }
  return true;
}

const TcPass tc_pass_prefetch_tiles = {
    .name = "prefetch-tiles",
    .summary = "Asks for the tiles that will be touched next, before the op that computes most.",
    .needs = "fused-tiles",
    .creates = "tile arith",
    .run = prefetch_tiles,
};
