// What atomic accesses order, and how a thread that spins on one lets others run.
#pragma once

#include "interpreter/simt/instructions/accesses.h"
#include "interpreter/simt/machine/memory.h"
#include "interpreter/simt/machine/releases.h"

// Makes the access, and then acquires or releases as the plan says. False after a finding.
static inline bool tc_access_in_order(TcWarp *warp, const TcAccessPlan *plan, TcWarpAccess *access) {
  access->alignment = plan->alignment;
  if (!tc_access_memory(warp, access)) return false;
  TC_EACH_LANE (lane, plan->is_atomic ? access->lanes : 0) {
    if (access->kind == TC_ACCESS_ATOMIC_READ) {
      tc_acquire_at(warp, lane, access->addresses[lane], plan->ordering);
    } else if (!tc_release_at(warp, lane, access->addresses[lane], plan->ordering)) {
      return false;
    }
  }
  return true;
}

static inline TcProgress tc_finish_atomic(TcWarp *warp, bool has_changed_memory) {
  if (!has_changed_memory) return TC_POLLED;
  warp->block->events++;
  warp->idle_polls = 0;
  return tc_poll(warp->exec, true);
}
