// Copying bare lanes along one axis or two. Strides may be 0 or negative.
#pragma once

#include "interpreter/values/data.h"

void tc_copy_line(TcLane *to, int64_t to_stride, const TcLane *from, int64_t from_stride, int64_t count);
void tc_copy_plane(TcLane *to, const int64_t to_strides[2], const TcLane *from, const int64_t from_strides[2],
                   const int64_t shape[2]);
