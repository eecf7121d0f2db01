// Branches on poison. A library function may branch on a value that its thread will never use. So such a branch is a
// finding only if more than results depends on it, and what its path computes is poison too.
#include "interpreter/simt/machine/scheduler.h"

static bool use_poison(TcWarp *warp, int lane, TcPoison poison) {
  return tc_poison_used(warp->exec, poison, -1, "condition") || tc_in_lane(warp, lane);
}

bool tc_note_undefined_guard(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  bool is_branch = instruction->kind == TC_BRANCH;
  bool may_stray = is_branch ? instruction->join >= 0 : instruction->kind == TC_PURE;
  TC_EACH_LANE (lane, lanes & ~warp->strayed) {
    TcBits guard = tc_read_lane(warp, instruction->guard, lane);
    if (!guard.undefined) continue;
    bool is_real = tc_poison_cause(guard.poison) >= TC_POISON_EXPLICIT && !warp->block->kernel->is_ptx;
    if (!may_stray || is_real) return use_poison(warp, lane, guard.poison);
    warp->strayed |= UINT32_C(1) << lane;
    warp->joins[lane] = is_branch ? instruction->join : warp->position + 1;
    warp->stray_causes[lane] = guard.poison;
  }
  return true;
}

// Triton's guards turn off the threads that only hold copies, whichever way those have branched.
static TcLaneMask lanes_that_may_act(const TcWarp *warp, TcRegister guard, TcLaneMask strays) {
  return guard ? strays & (tc_true_lanes(warp, guard) | warp->states[guard].undefined) : strays;
}

bool tc_note_stray_step(TcWarp *warp, const TcInstruction *instruction, TcLaneMask strays) {
  bool shows = instruction->kind == TC_EFFECT || instruction->kind == TC_EXIT;
  TcLaneMask acting = shows ? lanes_that_may_act(warp, instruction->guard, strays) : 0;
  int first = tc_next_lane(acting, 0);
  if (acting) return use_poison(warp, first, warp->stray_causes[first]);
  for (int i = 0; i < instruction->results.count; i++) {
    TcRegister target = instruction->results.items[i];
    if (!warp->states[target].written_astray) TC_PUSH(&warp->block->arena, &warp->stray_results, target);
    warp->states[target].written_astray |= strays;
  }
  return true;
}

void tc_rejoin_strays(TcWarp *warp, TcLaneMask lanes) {
  TcLaneMask back = 0;
  TC_EACH_LANE (lane, lanes & warp->strayed) back |= (TcLaneMask)(warp->joins[lane] == warp->position) << lane;
  if (!back) return;
  warp->strayed &= ~back;
  int kept = 0;
  for (int i = 0; i < warp->stray_results.count; i++) {
    TcRegister target = warp->stray_results.items[i];
    TcRegisterState *state = &warp->states[target];
    TC_EACH_LANE (lane, state->written_astray & back)
      tc_write_lane(warp, target, lane,
                    (TcBits){warp->registers[target][lane].integer, UINT64_MAX, warp->stray_causes[lane]});
    state->written_astray &= ~back;
    if (state->written_astray) warp->stray_results.items[kept++] = target;
  }
  warp->stray_results.count = kept;
}
