#include "checker/compare/hazards.h"

#include <stdio.h>

#include "base/map.h"
#include "checker/compare/owners.h"
#include "checker/compare/shared_buffers.h"

typedef enum Direction { LOAD, STORE, DIRECTION_COUNT } Direction;

typedef struct Access {
  TcSite site;
  TcOwner owner;
  uint64_t stored;
  int64_t phase; // 0 if there was none.
} Access;

typedef struct Address {
  int64_t key;
  Access last[DIRECTION_COUNT];
  // An address counts once, so that a pass may repeat an access.
  bool was_counted[DIRECTION_COUNT][DIRECTION_COUNT][TC_HAZARD_COUNT];
} Address;

typedef struct Tracker {
  const TcOp *entry;
  bool counts_implied_barriers;
  TcArena arena;
  TcMap addresses; // Of the running program.
  int64_t finished_programs;
  TcHazards hazards;
  Access race[2]; // The first of two warps, with the earlier access first.
} Tracker;

bool tc_is_triton_barrier(const TcOp *op) {
  return tc_op_is(op, TC_OP_GPU_BARRIER) || tc_op_is(op, TC_OP_TTG_BARRIER);
}

bool tc_is_triton_store(const TcOp *op) {
  return tc_op_is(op, TC_OP_TT_STORE) || tc_op_is(op, TC_OP_TT_DESCRIPTOR_STORE);
}

bool tc_is_triton_access(const TcOp *op) {
  return tc_is_triton_store(op) || tc_op_is(op, TC_OP_TT_LOAD) || tc_op_is(op, TC_OP_TT_DESCRIPTOR_LOAD);
}

static bool is_followed(const TcOp *access) {
  bool takes_pointers = tc_op_is(access, TC_OP_TT_LOAD) || tc_op_is(access, TC_OP_TT_STORE);
  return takes_pointers && access->operands.items[0]->type->element->kind != TC_TYPE_TENSOR;
}

static Address *find_address(Tracker *tracker, int64_t key) {
  Address *address = tc_map_get(&tracker->addresses, (TcSpan){(const char *)&key, sizeof key});
  if (address) return address;
  address = TC_NEW(&tracker->arena, Address);
  address->key = key;
  tc_map_put(&tracker->addresses, (TcSpan){(const char *)&address->key, sizeof key}, address);
  return address;
}

static TcHazard hazard_between(TcOwner a, TcOwner b) {
  if (!a.is_known || !b.is_known) return TC_PERHAPS_TWO_THREADS;
  if (a.warp != b.warp) return TC_TWO_WARPS;
  return a.lane == b.lane && !a.has_copies && !b.has_copies ? TC_ANY_THREADS : TC_PERHAPS_TWO_THREADS;
}

static void note_access(Tracker *tracker, int64_t key, Direction direction, Access access) {
  Address *address = find_address(tracker, key);
  for (Direction earlier = direction == STORE ? LOAD : STORE; earlier < DIRECTION_COUNT; earlier++) {
    const Access *last = &address->last[earlier];
    if (last->phase != access.phase) continue;
    TcHazard worst = hazard_between(last->owner, access.owner);
    for (TcHazard hazard = TC_ANY_THREADS; hazard <= worst; hazard++) {
      bool *was_counted = &address->was_counted[earlier][direction][hazard];
      tracker->hazards.counts[hazard] += !*was_counted;
      *was_counted = true;
    }
    bool stores_the_same = earlier == direction && last->stored == access.stored;
    if (worst != TC_TWO_WARPS || stores_the_same || tracker->race[0].phase) continue;
    tracker->race[0] = *last;
    tracker->race[1] = access;
  }
  address->last[direction] = access;
}

static void note_lanes(Tracker *tracker, const TcOp *op, const TcData *const *operands) {
  Direction direction = tc_is_triton_store(op) ? STORE : LOAD;
  const TcData *pointers = operands[0];
  const TcData *mask = tc_op_operand(op, "mask") ? operands[direction == STORE ? 2 : 1] : NULL;
  TcOwners owners = tc_owners_of(op->operands.items[0]->type);
  for (int64_t lane = 0; lane < pointers->count; lane++) {
    if (mask && !mask->lanes[mask->count == 1 ? 0 : lane].integer) continue;
    Access access = {.site = {op, {tracker->finished_programs}, .lane = lane},
                     .owner = tc_owner_of(&owners, lane),
                     .stored = direction == STORE ? operands[1]->lanes[lane].bits : 0,
                     .phase = tracker->hazards.barriers + 1};
    note_access(tracker, pointers->lanes[lane].integer, direction, access);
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
  TcHazards *hazards = &tracker->hazards;
  if (tc_is_triton_access(op)) {
    hazards->accesses++;
    hazards->barriers_before[tc_is_triton_store(op)] += (uint64_t)hazards->barriers;
    hazards->has_block_access |= !is_followed(op);
    if (is_followed(op)) note_lanes(tracker, op, operands);
  } else if (tc_is_triton_barrier(op) || (tracker->counts_implied_barriers && tc_may_meet_other_warps(op))) {
    hazards->barriers++;
  } else if (tc_op_is(op, TC_OP_TT_RETURN) && tc_op_parent(op) == tracker->entry) {
    forget_addresses(tracker);
    tracker->finished_programs++;
  }
}

static void track(Tracker *tracker, TcRunOptions options, TcTrackedRun *run, const void *state) {
  options.inspector = inspect;
  options.inspector_state = tracker;
  TcRunResult result = {0};
  run(state, &options, &result);
  tc_run_result_free(&result);
  forget_addresses(tracker);
}

TcHazards tc_find_hazards(const TcOp *entry, TcRunOptions options, TcTrackedRun *run, const void *state) {
  Tracker tracker = {.entry = entry};
  track(&tracker, options, run, state);
  return tracker.hazards;
}

static void interpret(const void *launch, const TcRunOptions *options, TcRunResult *result) {
  tc_interpret(launch, options, result);
}

// Programs run in order, with the first axis fastest.
static TcSite site_in_grid(TcSite site, const int64_t grid[3]) {
  int64_t number = site.program[0];
  for (int axis = 0; axis < 3; axis++) {
    site.program[axis] = number % grid[axis];
    number /= grid[axis];
  }
  return site;
}

bool tc_find_race_of_warps(const TcLaunch *launch, const TcRunOptions *options, TcFinding *finding) {
  const TcOp *entry = launch->entry;
  bool has_layouts = tc_op_is(entry, TC_OP_TT_FUNC) && tc_op_int(tc_op_parent(entry), "ttg.num-warps", 1) > 1;
  if (!has_layouts || !tc_may_revisit_stored_buffer(entry)) return false;
  Tracker tracker = {.entry = entry, .counts_implied_barriers = true};
  track(&tracker, *options, interpret, launch);
  const Access *race = tracker.race;
  if (!race[0].phase) return false;
  *finding = (TcFinding){.kind = TC_FINDING_RACE,
                         .race = TC_RACE_OF_THREADS_ON_GLOBAL,
                         .site = site_in_grid(race[1].site, launch->grid),
                         .related = site_in_grid(race[0].site, launch->grid),
                         .relation = "races with",
                         .argument = -1};
  snprintf(finding->message, sizeof finding->message,
           "'%s' in warp %d %s an element that warp %d %s, with no barrier between them; add tl.debug_barrier()",
           tc_op_name(race[1].site.op), race[1].owner.warp, tc_is_triton_store(race[1].site.op) ? "writes" : "reads",
           race[0].owner.warp, tc_is_triton_store(race[0].site.op) ? "wrote" : "read");
  return true;
}
