// What atomic accesses order, and how a thread that spins on one lets others run.
#pragma once

#include "interpreter/simt/instructions/accesses.h"
#include "interpreter/simt/machine/memory.h"

// A fence makes the relaxed atomics after it release. They acquire wherever it stands, since CUDA's own reduction has
// none on the reading side.
static inline void tc_order_access(const TcWarp *warp, const TcAccessPlan *plan, TcWarpAccess *access) {
  const TcBlockState *block = warp->block;
  access->alignment = plan->alignment;
  if (!plan->is_atomic) return;
  access->is_block_scoped = plan->is_block_scoped;
  access->is_relaxed = !plan->releases;
  if (access->kind == TC_ACCESS_ATOMIC_READ) access->acquires = plan->acquires || block->kernel->has_fence;
  if (access->kind == TC_ACCESS_ATOMIC_WRITE) access->releases = plan->releases || block->has_fenced;
}

static inline TcProgress tc_finish_atomic(TcWarp *warp, bool has_changed_memory) {
  if (!has_changed_memory) return TC_POLLED;
  warp->block->events++;
  warp->idle_polls = 0;
  return tc_poll(warp->exec, true);
}
