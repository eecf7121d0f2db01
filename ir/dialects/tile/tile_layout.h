// The encoding #tile.layout, which says which threads hold each lane of a tile. docs/reference/tile-dialect.md
// specifies it.
#pragma once

#include "ir/attr.h"

// Of a function on tiles: the threads that will run it together. 1, or a power of two from 32 to 1,024.
#define TC_BLOCK_SIZE "tile.block_size"

enum { TC_MAX_THREAD_BITS = 10 };

// A lane's position is its row-major index, once each size is rounded up to a power of two. Each bit of a thread's id
// adds its step to the positions that the thread holds.
typedef struct TcLayout {
  int bit_count;
  int64_t steps[TC_MAX_THREAD_BITS]; // Each is 0, or a power of two that no other is.
} TcLayout;

// A type with no layout has one thread, which holds all of it.
TcLayout tc_layout_of(const TcType *type);
bool tc_layout_is_valid(const TcType *tile);
const TcType *tc_type_with_layout(TcContext *context, const TcType *tile, const TcLayout *layout);

// The bits of a position that hold the coordinate along an axis.
int64_t tc_axis_bits(const TcType *tile, int axis);
// The bits of a position that tell apart the lanes of one thread.
int64_t tc_register_bits(const TcType *tile);
