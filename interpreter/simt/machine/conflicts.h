// What follows when two accesses conflict and nothing orders them. Some correct kernels have such pairs.
#pragma once

#include "interpreter/simt/machine/cells.h"

// The earlier of the two.
typedef struct TcRival {
  TcAccessKind kind;
  int agent; // A thread, an mbarrier or TC_IN_FLIGHT.
  int position;
  uint32_t time;
  uint32_t known; // The last of its times that the later one knows of.
} TcRival;

// Part of a use, as far as one cell goes.
typedef struct TcUsePiece {
  TcMemoryUse *use;
  int lane;
  int start; // From the start of the use.
  int size;
} TcUsePiece;

// Whether a write only repeats its rival, which is a write too.
bool tc_is_copy(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival);
// False after a finding. A load from global memory is only marked, since a thread that holds a copy may never use it.
bool tc_resolve_conflict(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival);
// Marks a load that an earlier run found to race with a store that is yet to come.
bool tc_foresee_conflict(TcWarp *warp, const TcUsePiece *piece);
bool tc_report_missing_fence(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival);
