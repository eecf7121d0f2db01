#include "base/list.h"

#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void *tc_list_grow(TcArena *arena, void *items, int count, int *capacity, size_t item_size) {
  if (count > INT_MAX / 2) tc_out_of_memory();
  bool owns_items = !arena && *capacity > 0;
  *capacity = count < 2 ? 2 : count * 2;
  size_t size = (size_t)*capacity * item_size;
  if (owns_items) return tc_reallocate(items, size);

  void *grown = arena ? tc_arena_allocate(arena, size) : tc_allocate(size);
  if (count > 0) memcpy(grown, items, (size_t)count * item_size);
  return grown;
}
