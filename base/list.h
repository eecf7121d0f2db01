// Growable arrays. A list with no capacity is a view of someone else's items; pushing to it copies them first.
#pragma once

#include <stdint.h>

#include "base/arena.h"

#define TC_LIST(Type)                                                                                                  \
  struct {                                                                                                             \
    Type *items;                                                                                                       \
    int count;                                                                                                         \
    int capacity;                                                                                                      \
  }

// Appends in the arena. With a NULL arena the items live on the heap, and the list's owner frees them.
#define TC_PUSH(arena, list, ...)                                                                                      \
  do {                                                                                                                 \
    if ((list)->count >= (list)->capacity) {                                                                           \
      (list)->items = (__typeof__((list)->items))tc_list_grow(arena, (void *)(list)->items, (list)->count,             \
                                                              &(list)->capacity, sizeof(__typeof__(*(list)->items)));  \
    }                                                                                                                  \
    (list)->items[(list)->count] = (__VA_ARGS__);                                                                      \
    (list)->count++;                                                                                                   \
  } while (0)

// A view of the given items, which lives as long as the enclosing block.
#define TC_LIST_OF(List, Type, ...)                                                                                    \
  ((List){(Type[]){__VA_ARGS__}, (int)(sizeof((Type[]){__VA_ARGS__}) / sizeof(Type)), 0})

typedef TC_LIST(int64_t) TcIntList;
typedef TC_LIST(const char *) TcStringList;
#define TC_INTS(...) TC_LIST_OF(TcIntList, int64_t, __VA_ARGS__)

void *tc_list_grow(TcArena *arena, void *items, int count, int *capacity, size_t item_size);
