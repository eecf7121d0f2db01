#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 32 * 1024, ALIGNMENT = 8 };

typedef struct TcArenaChunk {
  struct TcArenaChunk *next;
  char bytes[];
} TcArenaChunk;

static void (*out_of_memory_handler)(void);

void tc_on_out_of_memory(void (*handler)(void)) {
  out_of_memory_handler = handler;
}

void tc_out_of_memory(void) {
  fputs("unchecked: tilecheck ran out of memory; try smaller inputs, or fewer --threads\n", stderr);
  if (out_of_memory_handler) out_of_memory_handler();
  abort();
}

void *tc_allocate(size_t size) {
  void *memory = calloc(1, size ? size : 1);
  if (!memory) tc_out_of_memory();
  return memory;
}

void *tc_reallocate(void *memory, size_t size) {
  void *moved = realloc(memory, size ? size : 1);
  if (!moved) tc_out_of_memory();
  return moved;
}

static char *add_chunk(TcArena *arena, size_t size) {
  TcArenaChunk *chunk = tc_allocate(sizeof *chunk + size);
  chunk->next = arena->chunks;
  arena->chunks = chunk;
  return chunk->bytes;
}

void *tc_arena_allocate(TcArena *arena, size_t size) {
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size > CHUNK_SIZE / 4) return add_chunk(arena, size);
  if (size > arena->left || !arena->next) {
    arena->next = add_chunk(arena, CHUNK_SIZE);
    arena->left = CHUNK_SIZE;
  }
  char *memory = arena->next;
  arena->next += size;
  arena->left -= size;
  return memory;
}

void *tc_arena_copy(TcArena *arena, const void *bytes, size_t size) {
  void *copy = tc_arena_allocate(arena, size);
  if (size > 0) memcpy(copy, bytes, size);
  return copy;
}

char *tc_arena_string(TcArena *arena, const char *text, size_t length) {
  char *copy = tc_arena_allocate(arena, length + 1);
  if (length > 0) memcpy(copy, text, length);
  return copy;
}

char *tc_arena_format(TcArena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);

  char *text = tc_arena_allocate(arena, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

void tc_arena_free(TcArena *arena) {
  while (arena->chunks) {
    TcArenaChunk *next = arena->chunks->next;
    free(arena->chunks);
    arena->chunks = next;
  }
  *arena = (TcArena){0};
}
