// Runs the warps of a block in turn, each until it waits. Lanes that have parted run in the order of their places, so
// that they meet again soon.
#include "interpreter/simt/machine/scheduler.h"

#include <xxhash.h>

enum { PATIENT_POLLS = 4 };

typedef struct Turn {
  bool has_moved;
  bool has_polled;
  TcLaneMask set_aside; // Lanes that wait or spin.
} Turn;

TcProgress tc_gather_warp(TcWarp *warp, TcLaneMask lanes) {
  warp->awaited = NULL;
  if (lanes != warp->live) return TC_WAITING;
  if (lanes == TC_ALL_LANES) return TC_DONE;
  tc_undefined(warp->exec, TC_FINDING_BARRIER, -1, "needs a whole warp, but thread %d has ended or does not exist",
               tc_thread_of(warp, tc_next_lane(~lanes, 0)));
  return tc_in_lane(warp, tc_next_lane(lanes, 0));
}

TcProgress tc_gather_members(TcWarp *warp, TcRegister members, TcLaneMask lanes, TcLaneMask *groups) {
  if (!tc_require_lanes(warp, members, lanes, "mask of members")) return TC_FAILED;
  TcLaneMask named = 0;
  TcLaneMask left_out = 0;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    groups[lane] = lanes >> lane & 1 ? (TcLaneMask)warp->registers[members][lane].bits : 0;
    named |= groups[lane];
    left_out |= ~groups[lane] & lanes & UINT32_C(1) << lane;
  }
  if (left_out) {
    tc_undefined(warp->exec, TC_FINDING_BARRIER, -1, "is run by a lane that its own mask leaves out");
    return tc_in_lane(warp, tc_next_lane(left_out, 0));
  }
  warp->awaited = NULL;
  return named & warp->live & ~lanes ? TC_WAITING : TC_DONE;
}

static void park(TcWarp *warp, TcLaneMask lanes, int position) {
  TC_EACH_LANE (lane, lanes) warp->positions[lane] = position;
}

// Gives the lanes whose guard holds.
static bool begin_instruction(TcWarp *warp, const TcInstruction *instruction, TcLaneMask active, TcLaneMask *lanes) {
  *lanes = active;
  if (warp->strayed) tc_rejoin_strays(warp, active);
  if (instruction->guard) {
    if (!tc_is_plain(warp, instruction->guard, active) && !tc_note_undefined_guard(warp, instruction, active))
      return false;
    *lanes &= tc_true_lanes(warp, instruction->guard);
  }
  return !(warp->strayed & active) || tc_note_stray_step(warp, instruction, warp->strayed & active);
}

// Runs lanes that are at one place until they part, wait, or come to `limit`, where others are.
static bool run_lanes(TcWarp *warp, TcLaneMask active, int position, int limit, Turn *turn) {
  TcBlockState *block = warp->block;
  while (position < limit) {
    const TcInstruction *instruction = &block->kernel->code.items[position];
    warp->position = position++;
    block->step.op = instruction->op;
    block->reached[instruction->stretch] = true;
    block->exec.steps_left--;
    TcLaneMask lanes = 0;
    if (!begin_instruction(warp, instruction, active, &lanes)) return false;
    TcProgress progress = lanes && instruction->run ? instruction->run(warp, instruction, lanes) : TC_DONE;
    if (progress == TC_FAILED) return false;
    turn->has_moved |= progress != TC_WAITING || lanes != active;
    if (progress == TC_DONE && (!lanes || instruction->run)) continue;
    if (progress == TC_POLLED && ++warp->idle_polls % PATIENT_POLLS != 0) continue;

    if (instruction->kind == TC_BRANCH && !tc_count_step(warp->exec)) return false;
    if (instruction->kind == TC_BRANCH && lanes == warp->live) {
      position = instruction->target;
      continue;
    }
    park(warp, active, position);
    if (instruction->kind == TC_BRANCH) park(warp, lanes, instruction->target);
    if (instruction->kind == TC_EXIT) warp->live &= ~lanes;
    if (progress == TC_WAITING) park(warp, lanes, warp->position);
    turn->set_aside |= progress == TC_WAITING ? lanes : progress == TC_POLLED ? active : 0;
    turn->has_polled |= progress == TC_POLLED;
    return true;
  }
  park(warp, active, position);
  return true;
}

static bool run_warp(TcWarp *warp, Turn *turn) {
  turn->set_aside = 0;
  while (warp->live & ~turn->set_aside) {
    int position = INT32_MAX;
    TC_EACH_LANE (lane, warp->live & ~turn->set_aside) {
      if (warp->positions[lane] < position) position = warp->positions[lane];
    }
    TcLaneMask active = 0;
    int limit = INT32_MAX;
    TC_EACH_LANE (lane, warp->live) {
      int own = warp->positions[lane];
      active |= (TcLaneMask)(own == position) << lane;
      if (own > position && own < limit) limit = own;
    }
    turn->set_aside &= ~active;
    if (!run_lanes(warp, active, position, limit, turn)) return false;
  }
  return true;
}

// A block is stuck only if it comes back to a state that it has been in. The scheduler of programs tells.
static bool poll_grid(TcBlockState *block) {
  uint64_t hash = 0;
  for (int i = 0; i < block->warp_count; i++) {
    const TcWarp *warp = &block->warps[i];
    hash = XXH3_64bits_withSeed(warp->registers, (size_t)block->kernel->register_count * sizeof(TcWarpLanes), hash);
    hash = XXH3_64bits_withSeed(warp->positions, sizeof warp->positions, hash);
  }
  block->exec.actor->local_progress = (int64_t)hash;
  return tc_poll(&block->exec, false);
}

static bool stop_at(TcWarp *warp, int lane) {
  warp->block->step.op = warp->block->kernel->code.items[warp->positions[lane]].op;
  return false;
}

static bool report_parted_warp(TcWarp *warp) {
  int first = tc_next_lane(warp->live, 0);
  TC_EACH_LANE (lane, warp->live) {
    if (warp->positions[lane] == warp->positions[first]) continue;
    stop_at(warp, first);
    const TcInstruction *code = warp->block->kernel->code.items;
    const TcInstruction *own = &code[warp->positions[first]];
    if (own->may_meet_elsewhere && own->run == code[warp->positions[lane]].run)
      return tc_unchecked(warp->exec,
                          "meets the other lanes of its warp at another instruction, which is not supported");
    tc_undefined(warp->exec, TC_FINDING_BARRIER, -1, "is reached by thread %d but not by thread %d of its warp",
                 tc_thread_of(warp, first), tc_thread_of(warp, lane));
    tc_in_lane(warp, first);
    return tc_relate_finding(warp->exec, "which stops at",
                             tc_thread_site(warp, warp->positions[lane], tc_thread_of(warp, lane)));
  }
  return true;
}

static bool report_deadlock(TcBlockState *block) {
  TcWarp *first = NULL;
  TcWarp *other = NULL;
  for (TcWarp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
    if (!warp->live) continue;
    if (!report_parted_warp(warp)) return false;
    int position = warp->positions[tc_next_lane(warp->live, 0)];
    if (first && !other && position != first->positions[tc_next_lane(first->live, 0)]) other = warp;
    if (!first) first = warp;
  }
  int lane = tc_next_lane(first->live, 0);
  stop_at(first, lane);
  tc_undefined(&block->exec, TC_FINDING_DEADLOCK, -1, "waits for ever for %s",
               first->awaited ? first->awaited : "its warp");
  tc_in_lane(first, lane);
  if (!other) return false;
  lane = tc_next_lane(other->live, 0);
  return tc_relate_finding(&block->exec, "while another waits at",
                           tc_thread_site(other, other->positions[lane], tc_thread_of(other, lane)));
}

bool tc_run_warps(TcBlockState *block) {
  int64_t events_at_stall = -1;
  for (;;) {
    Turn turn = {0};
    bool is_live = false;
    for (int i = 0; i < block->warp_count; i++) {
      if (!run_warp(&block->warps[i], &turn)) return false;
      is_live |= block->warps[i].live != 0;
    }
    if (!is_live) return true;
    if (turn.has_polled && !poll_grid(block)) return false;
    if (block->now > INT32_MAX)
      return tc_limit_reached(&block->exec, TC_FINDING_STEP_LIMIT, "synchronises more than 2^31 times");
    if (!turn.has_moved && events_at_stall == block->events) return report_deadlock(block);
    if (!turn.has_moved) events_at_stall = block->events;
    block->is_stalled = !turn.has_moved;
  }
}
