#include "checker/compare/printed.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"

typedef TC_LIST(const char *) Lines;

static int compare_lines(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static Lines sorted_lines(TcArena *arena, const TcText *text) {
  Lines lines = {0};
  for (const char *next = tc_text_string(text); *next;) {
    size_t length = strcspn(next, "\n");
    TC_PUSH(arena, &lines, tc_arena_string(arena, next, length));
    next += length + (next[length] == '\n');
  }
  if (lines.count > 1) qsort((void *)lines.items, (size_t)lines.count, sizeof *lines.items, compare_lines);
  return lines;
}

static const char *first_lost_line(Lines earlier, Lines later) {
  int next = 0;
  for (int i = 0; i < earlier.count; i++) {
    const char *line = earlier.items[i];
    if (strstr(line, "poison")) continue;
    while (next < later.count && strcmp(later.items[next], line) < 0) next++;
    if (next == later.count || strcmp(later.items[next], line) != 0) return line;
    next++;
  }
  return NULL;
}

bool tc_printed_text_changed(const TcText *earlier, const TcText *later, TcText *description) {
  if (strcmp(tc_text_string(earlier), tc_text_string(later)) == 0) return false;
  TcArena arena = {0};
  Lines before = sorted_lines(&arena, earlier);
  Lines after = sorted_lines(&arena, later);
  const char *lost = first_lost_line(before, after);
  if (lost) {
    tc_text_format(description, "the program no longer prints the line '%.200s'", lost);
  } else if (before.count != after.count) {
    tc_text_format(description, "the program prints %d lines, and printed %d", after.count, before.count);
  }
  bool has_changed = lost || before.count != after.count;
  tc_arena_free(&arena);
  return has_changed;
}
