#include "checker/report/explain/ir_diff.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// Beyond this many pairs of lines, the stretch between the first and last change is shown as replaced.
enum { MAX_TABLE_SIZE = 1 << 24 };

typedef TC_LIST(TcIrLine) Lines;

static const char *skip_location(const char *at, const char *end) {
  bool in_string = false;
  for (int depth = 0; at < end; at++) {
    in_string ^= *at == '"';
    if (!in_string && *at == '(') depth++;
    if (!in_string && *at == ')' && --depth == 0) return at + 1;
  }
  return end;
}

static const char *without_locations(TcArena *arena, const char *at, const char *end) {
  TcText text = {0};
  while (at < end) {
    if (tc_starts_with(at, " loc(")) {
      at = skip_location(at, end);
    } else {
      tc_text_add_char(&text, *at++);
    }
  }
  return tc_text_finish(&text, arena);
}

// The name of a value, from its %.
static TcSpan name_at(const char *at) {
  size_t length = 1;
  while (isalnum((unsigned char)at[length]) || (at[length] && strchr("_$.-", at[length]))) length++;
  return (TcSpan){at, length};
}

static TcIrLine read_line(int number, const char *text) {
  TcText form = {0};
  for (const char *at = text + strspn(text, " \t"); *at; at += *at == '%' ? name_at(at).length : 1) {
    tc_text_add_char(&form, *at);
  }
  const char *word = tc_text_string(&form) + strspn(tc_text_string(&form), "%:0123456789,= ");
  TcIrLine line = {number, text, XXH3_64bits(form.bytes, form.length), XXH3_64bits(word, strcspn(word, " ("))};
  tc_text_free(&form);
  return line;
}

static Lines split_lines(TcArena *arena, const TcContext *context) {
  Lines lines = {0};
  int number = context->first_line;
  for (const char *at = context->text; *at; number++) {
    const char *end = at + strcspn(at, "\n");
    const char *start = at + strspn(at, " \t\r");
    if (start < end && !tc_starts_with(start, "#loc") && !tc_starts_with(start, "//")) {
      TC_PUSH(arena, &lines, read_line(number, without_locations(arena, at, end)));
    }
    at = *end ? end + 1 : end;
  }
  return lines;
}

static bool match(const TcIrLine *a, const TcIrLine *b) {
  return a->form == b->form;
}

// What it is worth to put two lines side by side.
static int affinity(const TcIrLine *a, const TcIrLine *b) {
  return match(a, b) ? 3 : a->op == b->op ? 2 : 0;
}

static int larger(int a, int b) {
  return a > b ? a : b;
}

// For each pair of starts, the worth of the best alignment of what follows. NULL if that is too large a table.
static int *best_worths(const TcIrLine *a, int a_count, const TcIrLine *b, int b_count) {
  size_t width = (size_t)b_count + 1;
  if (((size_t)a_count + 1) * width > MAX_TABLE_SIZE) return NULL;
  int *table = tc_allocate(sizeof(int) * ((size_t)a_count + 1) * width);
  for (int i = a_count - 1; i >= 0; i--) {
    int *row = table + (size_t)i * width;
    const int *below = row + width;
    for (int j = b_count - 1; j >= 0; j--) {
      row[j] = larger(below[j + 1] + affinity(&a[i], &b[j]), larger(below[j], row[j + 1]));
    }
  }
  return table;
}

static void align(TcArena *arena, TcDiffRows *rows, const TcIrLine *a, int a_count, const TcIrLine *b, int b_count) {
  int *table = best_worths(a, a_count, b, b_count);
  size_t width = (size_t)b_count + 1;
  for (int i = 0, j = 0; i < a_count || j < b_count;) {
    size_t here = (size_t)i * width + (size_t)j;
    int worth = table && i < a_count && j < b_count ? affinity(&a[i], &b[j]) : 0;
    if (worth > 0 && table[here] == table[here + width + 1] + worth) {
      TC_PUSH(arena, rows, (TcDiffRow){&a[i], &b[j], !match(&a[i], &b[j])});
      i++;
      j++;
    } else if (j == b_count || (i < a_count && (!table || table[here + width] >= table[here + 1]))) {
      TC_PUSH(arena, rows, (TcDiffRow){&a[i++], NULL, true});
    } else {
      TC_PUSH(arena, rows, (TcDiffRow){NULL, &b[j++], true});
    }
  }
  free(table);
}

// "%a = ", "%a, %b = ", "%a: f32" and "(%a = %b)" define a value.
static bool is_definition(const char *line, TcSpan name) {
  const char *after = name.start + name.length;
  const char *first = line + strspn(line, " \t");
  return *after == ':' || tc_starts_with(after, " =") || (*first == '%' && name.start < first + strcspn(first, "="));
}

// Lines of one form may still use other values. `partners` takes a later name to the earlier one that it stands for.
static bool uses_other_values(TcMap *partners, const TcDiffRow *row) {
  bool differs = false;
  const char *earlier = row->earlier ? strchr(row->earlier->text, '%') : NULL;
  for (const char *later = strchr(row->later->text, '%'); later; later = strchr(later + 1, '%')) {
    TcSpan name = name_at(later);
    const char *partner = tc_map_get(partners, name);
    if (is_definition(row->later->text, name)) {
      tc_map_put(partners, name, earlier);
    } else if (earlier && partner) {
      size_t length = name_at(partner).length;
      differs |= length != name_at(earlier).length || memcmp(partner, earlier, length) != 0;
    }
    if (earlier) earlier = strchr(earlier + 1, '%');
  }
  return differs;
}

TcDiffRows tc_diff_ir(TcArena *arena, const TcContext *earlier, const TcContext *later) {
  Lines a = split_lines(arena, earlier);
  Lines b = split_lines(arena, later);
  TcDiffRows rows = {0};
  int shorter = a.count < b.count ? a.count : b.count;
  int head = 0;
  int tail = 0;
  while (head < shorter && match(&a.items[head], &b.items[head])) head++;
  while (head + tail < shorter && match(&a.items[a.count - tail - 1], &b.items[b.count - tail - 1])) tail++;
  for (int i = 0; i < head; i++) TC_PUSH(arena, &rows, (TcDiffRow){&a.items[i], &b.items[i], false});
  align(arena, &rows, a.items + head, a.count - head - tail, b.items + head, b.count - head - tail);
  for (int i = tail; i > 0; i--)
    TC_PUSH(arena, &rows, (TcDiffRow){&a.items[a.count - i], &b.items[b.count - i], false});

  TcMap partners = {0};
  for (int i = 0; i < rows.count; i++) {
    if (rows.items[i].later && uses_other_values(&partners, &rows.items[i])) rows.items[i].has_changed = true;
  }
  tc_map_free(&partners);
  return rows;
}
