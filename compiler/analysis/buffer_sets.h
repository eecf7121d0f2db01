// Which buffers a pointer or a memref may lead to. Each argument of a launch is a buffer of its own.
#pragma once

#include "ir/op.h"

// A bit stands for one buffer, or for several if there are many. Sets that share no bit share no buffer.
typedef uint64_t TcBufferSet;
#define TC_ANY_BUFFER UINT64_MAX

typedef struct TcBufferSets {
  const TcOpList *calls; // By the id of the callee.
  bool has_indirect_calls;
  TcBufferSet *known; // By value id; 0 until it is asked for.
  int known_count;
  unsigned buffer_count;
} TcBufferSets;

// Of the values that the module has now.
TcBufferSets tc_buffer_sets(TcArena *arena, const TcOp *module);
TcBufferSet tc_buffers_of(TcBufferSets *sets, const TcValue *base);
