// Values that rounding upstream could have changed, in a wide run.
#pragma once

#include "interpreter/step.h"

// Whether rounding upstream could have changed an integer lane.
static inline bool tc_lane_is_unstable(const TcData *data, int64_t lane) {
  return data->shadows && (data->shadows[lane].flags & TC_SHADOW_KNOWN);
}

// For data that steers the run, but whose poison is handed on and is no finding yet. It may be NULL.
void tc_note_unstable_lanes(TcExec *exec, const TcData *data);
