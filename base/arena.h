// Memory. An arena frees all that it gave out at once.
//
// These allocators never return NULL: they serve sizes that stated limits already bound, and end the process if even
// those cannot be had. Sizes that a program chooses (buffers, tensors) go through the interpreter's memory limit.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define TC_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define TC_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Says so on standard error, calls the handler if there is one, and aborts if that returns.
_Noreturn void tc_out_of_memory(void);
// The handler must allocate nothing.
void tc_on_out_of_memory(void (*handler)(void));

// Zeroed heap memory, for free().
void *tc_allocate(size_t size);
void *tc_reallocate(void *memory, size_t size);

enum { TC_CACHE_LINE = 64 };

// The first aligned address in `storage`, which needs `alignment` bytes to spare.
static inline void *tc_align_pointer(void *storage, size_t alignment) {
  return (char *)storage + -(uintptr_t)storage % alignment;
}

// A zeroed TcArena is empty and ready.
typedef struct TcArena {
  struct TcArenaChunk *chunks;
  char *next;
  size_t left;
} TcArena;

// Zeroed, and aligned for any scalar.
void *tc_arena_allocate(TcArena *arena, size_t size);
void *tc_arena_copy(TcArena *arena, const void *bytes, size_t size);
char *tc_arena_string(TcArena *arena, const char *text, size_t length);
char *tc_arena_format(TcArena *arena, const char *format, ...) TC_PRINTF(2);
void tc_arena_free(TcArena *arena);

#define TC_NEW(arena, Type) ((Type *)tc_arena_allocate(arena, sizeof(Type)))
#define TC_NEW_ARRAY(arena, Type, count) ((Type *)tc_arena_allocate(arena, sizeof(Type) * (size_t)(count)))
