#include "base/map.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct TcMapEntry {
  TcSpan key;
  uint64_t hash;
  const void *value;
} TcMapEntry;

static TcMapEntry *find_entry(const TcMap *map, TcSpan key, uint64_t hash) {
  size_t mask = map->capacity - 1;
  for (size_t i = hash & mask;; i = (i + 1) & mask) {
    TcMapEntry *entry = &map->entries[i];
    if (!entry->key.start) return entry;
    if (entry->hash == hash && entry->key.length == key.length && !memcmp(entry->key.start, key.start, key.length)) {
      return entry;
    }
  }
}

static void grow(TcMap *map) {
  TcMap old = *map;
  map->capacity = old.capacity ? old.capacity * 2 : 32;
  map->entries = tc_allocate(map->capacity * sizeof *map->entries);
  for (size_t i = 0; i < old.capacity; i++) {
    TcMapEntry entry = old.entries[i];
    if (entry.key.start) *find_entry(map, entry.key, entry.hash) = entry;
  }
  free(old.entries);
}

void *tc_map_get(const TcMap *map, TcSpan key) {
  if (map->count == 0) return NULL;
  return (void *)find_entry(map, key, XXH3_64bits(key.start, key.length))->value;
}

void tc_map_put(TcMap *map, TcSpan key, const void *value) {
  if (map->count * 2 >= map->capacity) grow(map);
  uint64_t hash = XXH3_64bits(key.start, key.length);
  TcMapEntry *entry = find_entry(map, key, hash);
  if (!entry->key.start) map->count++;
  *entry = (TcMapEntry){key, hash, value};
}

void tc_map_free(TcMap *map) {
  free(map->entries);
  *map = (TcMap){0};
}
