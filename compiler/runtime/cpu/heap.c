#include "compiler/runtime/cpu/heap.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { ALIGNMENT = 64, LARGE = 64 << 10, HUGE_PAGE = 2 << 20, MOST_IDLE_BYTES = 256 << 20 };

static void *allocate_afresh(size_t size) {
  void *memory = NULL;
  bool is_huge = size >= HUGE_PAGE;
  if (posix_memalign(&memory, is_huge ? HUGE_PAGE : ALIGNMENT, size > 0 ? size : 1) != 0) return NULL;
  if (is_huge) madvise(memory, size, MADV_HUGEPAGE);
  return memory;
}

// The smallest that holds the size, and wastes no more than that again. NULL if there is none.
static TcHeapBlock *find_idle(const TcHeap *heap, size_t size) {
  TcHeapBlock *best = NULL;
  for (int i = 0; i < heap->blocks.count; i++) {
    TcHeapBlock *block = &heap->blocks.items[i];
    bool fits = !block->is_in_use && block->size >= size && block->size / 2 <= size;
    if (fits && (!best || block->size < best->size)) best = block;
  }
  return best;
}

static void limit_idle_blocks(TcHeap *heap) {
  size_t idle_bytes = 0;
  for (int i = heap->blocks.count - 1; i >= 0; i--) {
    TcHeapBlock *block = &heap->blocks.items[i];
    if (block->is_in_use) continue;
    if (idle_bytes + block->size <= MOST_IDLE_BYTES) {
      idle_bytes += block->size;
      continue;
    }
    free(block->memory);
    *block = heap->blocks.items[--heap->blocks.count];
  }
}

void *tc_heap_allocate(TcHeap *heap, size_t size) {
  if (size < LARGE) return allocate_afresh(size);
  pthread_mutex_lock(&heap->lock);
  TcHeapBlock *idle = find_idle(heap, size);
  void *memory = idle ? idle->memory : NULL;
  if (idle) {
    idle->is_in_use = true;
  } else {
    limit_idle_blocks(heap);
    memory = allocate_afresh(size);
    if (memory) TC_PUSH(NULL, &heap->blocks, (TcHeapBlock){memory, size, true});
  }
  pthread_mutex_unlock(&heap->lock);
  return memory;
}

static bool keep(TcHeap *heap, const void *memory) {
  bool is_kept = false;
  pthread_mutex_lock(&heap->lock);
  for (int i = heap->blocks.count - 1; i >= 0 && !is_kept; i--) {
    is_kept = heap->blocks.items[i].memory == memory;
    if (is_kept) heap->blocks.items[i].is_in_use = false;
  }
  pthread_mutex_unlock(&heap->lock);
  return is_kept;
}

void tc_heap_release(TcHeap *heap, void *memory) {
  if (malloc_usable_size(memory) < LARGE || !keep(heap, memory)) free(memory);
}

void tc_heap_reset(TcHeap *heap) {
  for (int i = 0; i < heap->blocks.count; i++) heap->blocks.items[i].is_in_use = false;
}
