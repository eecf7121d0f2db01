// A hash map from bytes to pointers.
#pragma once

#include <stdint.h>

#include "base/text.h"

// A zeroed TcMap is empty and ready.
typedef struct TcMap {
  struct TcMapEntry *entries;
  size_t count;
  size_t capacity;
} TcMap;

// NULL if the key is absent.
void *tc_map_get(const TcMap *map, TcSpan key);
// The key's bytes are borrowed, and must outlive the map.
void tc_map_put(TcMap *map, TcSpan key, const void *value);
void tc_map_free(TcMap *map);
