#pragma once

#include "interpreter/data.h"

// Whether rounding upstream could have changed an integer lane, in a wide run.
static inline bool tc_lane_is_unsteady(const TcData *data, int64_t lane) {
  return data->shadows && (data->shadows[lane].flags & TC_SHADOW_KNOWN);
}
