#include "checker/compare/barriers.h"

#include "base/map.h"
#include "checker/compare/owners.h"
#include "checker/inputs/novelty.h"
#include "interpreter/values/data.h"

typedef enum Direction { LOAD, STORE, DIRECTION_COUNT } Direction;
// How much is known of two accesses to one address, one of them a store, with no barrier between them.
typedef enum Hazard { ANY_THREADS, PERHAPS_TWO_THREADS, TWO_WARPS, HAZARD_COUNT } Hazard;

typedef struct Address {
  int64_t key;
  struct {
    int64_t phase; // 0 if there was none.
    TcOwner owner;
  } last[DIRECTION_COUNT];
  // An address counts once, so that a pass may repeat an access.
  bool was_counted[DIRECTION_COUNT][DIRECTION_COUNT][HAZARD_COUNT];
} Address;

typedef struct Tracker {
  const TcOp *entry;
  TcArena arena;
  TcMap addresses; // Of the running program.
  int64_t barriers;
  int64_t hazards[HAZARD_COUNT];
  int64_t accesses;
  uint64_t barriers_before[DIRECTION_COUNT]; // Summed over the accesses, so it changes when one crosses a barrier.
  bool has_block_access; // Through a block pointer or a descriptor, whose addresses are not followed.
} Tracker;

static bool is_barrier(const TcOp *op) {
  return tc_op_is(op, TC_OP_GPU_BARRIER) || tc_op_is(op, TC_OP_TTG_BARRIER);
}

static bool is_access(const TcOp *op) {
  return tc_op_is(op, TC_OP_TT_LOAD) || tc_op_is(op, TC_OP_TT_STORE);
}

static bool is_block_access(const TcOp *op) {
  if (!is_access(op)) return tc_op_is(op, TC_OP_TT_DESCRIPTOR_LOAD) || tc_op_is(op, TC_OP_TT_DESCRIPTOR_STORE);
  return op->operands.items[0]->type->element->kind == TC_TYPE_TENSOR;
}

static Direction direction_of(const TcOp *access) {
  return tc_op_is(access, TC_OP_TT_STORE) || tc_op_is(access, TC_OP_TT_DESCRIPTOR_STORE) ? STORE : LOAD;
}

static Address *find_address(Tracker *tracker, int64_t key) {
  Address *address = tc_map_get(&tracker->addresses, (TcSpan){(const char *)&key, sizeof key});
  if (address) return address;
  address = TC_NEW(&tracker->arena, Address);
  address->key = key;
  tc_map_put(&tracker->addresses, (TcSpan){(const char *)&address->key, sizeof key}, address);
  return address;
}

static Hazard hazard_between(TcOwner a, TcOwner b) {
  if (!a.is_known || !b.is_known) return PERHAPS_TWO_THREADS;
  if (a.warp != b.warp) return TWO_WARPS;
  return a.lane == b.lane && !a.has_copies && !b.has_copies ? ANY_THREADS : PERHAPS_TWO_THREADS;
}

static void note_access(Tracker *tracker, int64_t key, Direction direction, TcOwner owner) {
  Address *address = find_address(tracker, key);
  int64_t phase = tracker->barriers + 1;
  for (Direction earlier = direction == STORE ? LOAD : STORE; earlier < DIRECTION_COUNT; earlier++) {
    if (address->last[earlier].phase != phase) continue;
    for (Hazard hazard = ANY_THREADS; hazard <= hazard_between(address->last[earlier].owner, owner); hazard++) {
      bool *was_counted = &address->was_counted[earlier][direction][hazard];
      tracker->hazards[hazard] += !*was_counted;
      *was_counted = true;
    }
  }
  address->last[direction].phase = phase;
  address->last[direction].owner = owner;
}

static void note_lanes(Tracker *tracker, const TcOp *op, const TcData *const *operands) {
  Direction direction = direction_of(op);
  const TcData *pointers = operands[0];
  const TcData *mask = tc_op_operand(op, "mask") ? operands[direction == STORE ? 2 : 1] : NULL;
  TcOwners owners = tc_owners_of(op->operands.items[0]->type);
  for (int64_t lane = 0; lane < pointers->count; lane++) {
    if (!mask || mask->lanes[mask->count == 1 ? 0 : lane].integer)
      note_access(tracker, pointers->lanes[lane].integer, direction, tc_owner_of(&owners, lane));
  }
}

static void forget_addresses(Tracker *tracker) {
  tc_map_free(&tracker->addresses);
  tc_arena_free(&tracker->arena);
  tracker->addresses = (TcMap){0};
  tracker->arena = (TcArena){0};
}

static void inspect(void *state, const TcOp *op, const TcData *const *operands) {
  Tracker *tracker = state;
  if (is_access(op) || is_block_access(op)) {
    tracker->accesses++;
    tracker->barriers_before[direction_of(op)] += (uint64_t)tracker->barriers;
  }
  if (is_barrier(op)) {
    tracker->barriers++;
  } else if (is_block_access(op)) {
    tracker->has_block_access = true;
  } else if (is_access(op)) {
    note_lanes(tracker, op, operands);
  } else if (tc_op_is(op, TC_OP_TT_RETURN) && tc_op_parent(op) == tracker->entry) {
    forget_addresses(tracker);
  }
}

static Tracker track(TcSide side, TcRunOptions options) {
  Tracker tracker = {.entry = side.version->entry};
  options.inspector = inspect;
  options.inspector_state = &tracker;
  TcRunResult result;
  tc_trial_rerun(side.version, side.trial, &options, &result);
  tc_run_result_free(&result);
  forget_addresses(&tracker);
  return tracker;
}

// A letter for each access, barrier and op with regions, in the order of the text.
static const char *outline(TcArena *arena, const TcOp *module) {
  TcText letters = {0};
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (is_barrier(op)) tc_text_add_char(&letters, 'b');
    if (is_access(op) || is_block_access(op)) tc_text_add_char(&letters, direction_of(op) == STORE ? 's' : 'l');
    if (op->regions.count > 0) tc_text_add_char(&letters, '{');
    if (!op->next) tc_text_add_char(&letters, '}');
  }
  return tc_text_finish(&letters, arena);
}

static bool may_have_reordered(const TcVersion *earlier, const TcVersion *later) {
  if (!tc_op_is(later->entry, TC_OP_TT_FUNC) || tc_count_ops(earlier->module, is_barrier) == 0) return false;
  TcArena arena = {0};
  bool differs = strcmp(outline(&arena, earlier->module), outline(&arena, later->module)) != 0;
  tc_arena_free(&arena);
  return differs;
}

TcOrderLoss tc_loss_of_barriers(const TcEvidence *evidence) {
  if (!may_have_reordered(evidence->earlier.version, evidence->later.version)) return TC_ORDER_KEPT;
  Tracker before = track(evidence->earlier, evidence->run);
  Tracker after = track(evidence->later, evidence->run);
  bool has_crossed = after.barriers == before.barriers && after.accesses == before.accesses &&
                     memcmp(after.barriers_before, before.barriers_before, sizeof after.barriers_before) != 0;
  bool has_block_access = before.has_block_access || after.has_block_access;
  if (has_block_access && (after.barriers < before.barriers || has_crossed)) return TC_ORDER_MAY_BE_LOST;
  if (before.has_block_access != after.has_block_access) return TC_ORDER_KEPT;
  // Where the author left two accesses unordered, a pass that gives them other layouts is not to blame.
  if (after.hazards[ANY_THREADS] <= before.hazards[ANY_THREADS]) return TC_ORDER_KEPT;
  if (after.hazards[TWO_WARPS] > before.hazards[TWO_WARPS]) return TC_ORDER_LOST;
  return after.hazards[PERHAPS_TWO_THREADS] > before.hazards[PERHAPS_TWO_THREADS] ? TC_ORDER_MAY_BE_LOST
                                                                                  : TC_ORDER_KEPT;
}
