// What compiled code allocates. Large blocks are kept for reuse, since faulting pages in can take longer than computing
// what they hold. The heap lasts as long as its process.
#pragma once

#include <pthread.h>
#include <stdbool.h>

#include "base/list.h"

typedef struct TcHeapBlock {
  void *memory;
  size_t size;
  bool is_in_use;
} TcHeapBlock;

typedef struct TcHeap {
  pthread_mutex_t lock;
  TC_LIST(TcHeapBlock) blocks; // The large ones.
} TcHeap;

// NULL if there is not enough memory.
void *tc_heap_allocate(TcHeap *heap, size_t size);
void tc_heap_release(TcHeap *heap, void *memory);
// Takes back the large blocks that a run has left, such as its results.
void tc_heap_reset(TcHeap *heap);
