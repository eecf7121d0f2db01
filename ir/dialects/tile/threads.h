// Kernels, whose bodies say what one thread does. docs/reference/tile-dialect.md specifies them.
#pragma once

#include "ir/op.h"

#define TC_THREADS_ATTRIBUTE "tile.threads"

enum { TC_WARP_SIZE = 32, TC_MAX_BLOCK_THREADS = 1024, TC_MAX_TILE_ALIGNMENT = 16 };

// The body of a gpu.launch first takes its block's ids, its thread's, the grid's sizes and the block's.
enum { TC_GPU_LAUNCH_IDS = 12 };

// The values of gpu.shuffle's `mode`.
typedef enum TcShuffleMode { TC_SHUFFLE_XOR, TC_SHUFFLE_UP, TC_SHUFFLE_DOWN, TC_SHUFFLE_IDX } TcShuffleMode;

// The threads in each block of a kernel; 0 for any other function.
static inline int tc_function_threads(const TcOp *function) {
  return (int)tc_op_int(function, TC_THREADS_ATTRIBUTE, 0);
}

// The most blocks that a launch may have along an axis.
static inline int64_t tc_max_blocks(int axis) {
  return axis == 0 ? INT32_MAX : UINT16_MAX;
}
