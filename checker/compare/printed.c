#include "checker/compare/printed.h"

#include <stdlib.h>
#include <string.h>

#include "checker/compare/outputs.h"

typedef TC_LIST(const char *) Lines;

static int compare_lines(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *without_padding(char *line) {
  char *end = line;
  for (const char *at = line; *at; at++) {
    if (*at != ' ' || end == line || (end[-1] != ' ' && end[-1] != '(')) *end++ = *at;
  }
  *end = '\0';
  return line;
}

static Lines without_repeats(Lines lines) {
  int count = 0;
  for (int i = 0; i < lines.count; i++) {
    if (count == 0 || strcmp(lines.items[i], lines.items[count - 1]) != 0) lines.items[count++] = lines.items[i];
  }
  lines.count = count;
  return lines;
}

static Lines sorted_lines(TcArena *arena, const TcText *text, bool has_copies) {
  Lines lines = {0};
  for (const char *next = tc_text_string(text); *next;) {
    size_t length = strcspn(next, "\n");
    char *line = tc_arena_string(arena, next, length);
    TC_PUSH(arena, &lines, has_copies ? without_padding(line) : line);
    next += length + (next[length] == '\n');
  }
  if (lines.count > 1) qsort((void *)lines.items, (size_t)lines.count, sizeof *lines.items, compare_lines);
  return has_copies ? without_repeats(lines) : lines;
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

bool tc_printed_text_changed(const TcText *earlier, const TcText *later, bool has_copies, TcText *description) {
  if (strcmp(tc_text_string(earlier), tc_text_string(later)) == 0) return false;
  TcArena arena = {0};
  Lines before = sorted_lines(&arena, earlier, has_copies);
  Lines after = sorted_lines(&arena, later, has_copies);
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

static bool holds_the_same(const TcOutput *a, const TcOutput *b) {
  return memcmp(a->array.bytes, b->array.bytes, tc_array_size(&a->array)) == 0 && !a->poison == !b->poison;
}

static bool differ_only_in_numbers(const char *a, const char *b) {
  while (*a || *b) {
    char *after_a = NULL;
    char *after_b = NULL;
    (void)strtod(a, &after_a);
    (void)strtod(b, &after_b);
    bool are_numbers = after_a != a && after_b != b;
    if (!are_numbers && *a != *b) return false;
    a = are_numbers ? after_a : a + 1;
    b = are_numbers ? after_b : b + 1;
  }
  return true;
}

bool tc_prints_other_numbers(const TcText *earlier_text, const TcRunResult *earlier, const TcText *later_text,
                             const TcRunResult *later) {
  TcOutputList before = earlier->effects[TC_EFFECT_PRINT];
  TcOutputList after = later->effects[TC_EFFECT_PRINT];
  if (before.count != after.count || before.count == TC_MOST_EFFECTS) return false;
  bool has_moved = false;
  for (int i = 0; i < before.count; i++) {
    if (!tc_outputs_are_comparable(&before.items[i], &after.items[i])) return false;
    has_moved |= !holds_the_same(&before.items[i], &after.items[i]);
  }
  return has_moved && differ_only_in_numbers(tc_text_string(earlier_text), tc_text_string(later_text));
}
