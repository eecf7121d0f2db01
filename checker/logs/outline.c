#include "checker/logs/outline.h"

#include <stdlib.h>
#include <string.h>

#include "checker/logs/scan.h"

// Walks forward through a module's text as its ops are met.
typedef struct Splitter {
  TcOutline *outline;
  const char *taken; // The segments so far reach here.
  int taken_line;
  int taken_column;
  const char *line_start; // Of the last op that was looked for.
  int line;
} Splitter;

static void advance(TcSpan text, int *line, int *column) {
  for (size_t i = 0; i < text.length; i++) {
    *line += text.start[i] == '\n';
    *column = text.start[i] == '\n' ? 1 : *column + 1;
  }
}

// A public global is compared even if no function names it.
static bool is_root(const TcSegment *segment) {
  if (!segment->symbol) return segment->name.length == 0;
  if (tc_op_is(segment->symbol, TC_OP_UTIL_INITIALIZER)) return true;
  const char *visibility = tc_op_string(segment->symbol, "sym_visibility");
  return !tc_op_has_trait(segment->symbol, TC_FUNCTION) && !(visibility && strcmp(visibility, "private") == 0);
}

static void take(Splitter *splitter, const char *end, const TcOp *symbol, TcSpan name) {
  if (end == splitter->taken) return;
  TcOutline *outline = splitter->outline;
  TcSegment *segment = TC_NEW(&outline->arena, TcSegment);
  *segment = (TcSegment){.symbol = symbol,
                         .name = name,
                         .text = {splitter->taken, (size_t)(end - splitter->taken)},
                         .line = splitter->taken_line,
                         .column = splitter->taken_column,
                         .namesake = tc_map_get(&outline->by_name, name)};
  TC_PUSH(&outline->arena, &outline->segments, segment);
  if (is_root(segment)) TC_PUSH(&outline->arena, &outline->roots, segment);
  if (symbol || name.length > 0) tc_map_put(&outline->by_name, name, segment);
  advance(segment->text, &splitter->taken_line, &splitter->taken_column);
  splitter->taken = end;
}

// An alias surely ends with its line if another follows. Only those are told from the text around them.
static void take_gap(Splitter *splitter, const char *end) {
  for (const char *line = splitter->taken, *next; (next = memchr(line, '\n', (size_t)(end - line))); line = next) {
    size_t length = tc_alias_definition_length(line);
    if (!tc_alias_definition_length(++next) || length == 0) continue;
    take(splitter, line, NULL, tc_span(""));
    take(splitter, next, NULL, (TcSpan){line, length});
  }
  take(splitter, end, NULL, tc_span(""));
}

static const char *find_op(Splitter *splitter, const TcOp *op) {
  for (; splitter->line < op->origin.line; splitter->line++) {
    splitter->line_start += strcspn(splitter->line_start, "\n") + 1;
  }
  return splitter->line_start + op->origin.column - 1;
}

// An op with none after it reaches to its module's closing brace, or to the aliases and resources of the file.
static const char *find_op_end(const char *at, const char *next_op) {
  for (int depth = 0; *at && at != next_op; at = tc_skip_piece(at)) {
    bool starts_alias = *at == '\n' && tc_alias_definition_length(at + 1);
    if (depth == 0 && (*at == '}' || starts_alias || tc_starts_with(at, "{-#"))) break;
    depth += (*at == '{') - (*at == '}');
  }
  return at;
}

static void split_symbols(Splitter *splitter, const TcOp *module) {
  if (!tc_op_body(module, 0)) return;
  TC_EACH_OP (op, tc_op_body(module, 0)) {
    if (tc_op_is(op, TC_OP_BUILTIN_MODULE) && !op->unread_text) {
      split_symbols(splitter, op);
    } else if (tc_op_string(op, "sym_name")) {
      const char *start = find_op(splitter, op);
      const char *end = find_op_end(start, op->next ? find_op(splitter, op->next) : NULL);
      if (start < splitter->taken) continue;
      take_gap(splitter, start);
      TcSpan initializer = tc_initializer_name((TcSpan){start, (size_t)(end - start)});
      take(splitter, end, op, initializer.length > 0 ? initializer : tc_span(tc_op_string(op, "sym_name")));
    }
  }
}

// Escapes in a quoted name are not undone here, so such a name could be any.
static bool has_escape(TcSpan name) {
  return name.start[name.length] == '\\';
}

static bool can_change(const TcSegment *segment) {
  return segment->symbol && !tc_op_has_trait(segment->symbol, TC_FUNCTION) && !tc_op_attr(segment->symbol, "constant");
}

static void note_uses(TcOutline *outline, TcSegment *user) {
  const char *at = user->text.start;
  for (TcSpan name; tc_next_reference(&at, user->text.start + user->text.length, &name);) {
    if (has_escape(name)) TC_PUSH(&outline->arena, &outline->roots, user);
    for (TcSegment *used = tc_map_get(&outline->by_name, name); used; used = used->namesake) {
      if (can_change(used)) TC_PUSH(&outline->arena, &used->users, user);
    }
  }
}

void tc_outline_module(TcOutline *outline, const TcOp *module) {
  const TcContext *context = module->context;
  *outline = (TcOutline){.context = context};
  Splitter splitter = {outline, context->text, context->first_line, 1, context->text, context->first_line};
  split_symbols(&splitter, module);
  take_gap(&splitter, splitter.taken + strlen(splitter.taken));
  for (int i = 0; i < outline->segments.count; i++) note_uses(outline, outline->segments.items[i]);
}

void tc_outline_free(TcOutline *outline) {
  tc_map_free(&outline->by_name);
  tc_arena_free(&outline->arena);
}

// What a function needs

static void need(const TcOutline *outline, TcSegment *segment, TcSegments *needed) {
  if (segment->visit == outline->visit) return;
  segment->visit = outline->visit;
  TC_PUSH(NULL, needed, segment);
}

static void need_named(const TcOutline *outline, TcSpan name, TcSegments *needed) {
  for (TcSegment *segment = tc_map_get(&outline->by_name, name); segment; segment = segment->namesake)
    need(outline, segment, needed);
}

static void need_dependencies(const TcOutline *outline, const TcSegment *segment, TcSegments *needed) {
  const char *at = segment->text.start;
  for (TcSpan name; tc_next_reference(&at, segment->text.start + segment->text.length, &name);) {
    need_named(outline, name, needed);
    for (int i = 0; has_escape(name) && i < outline->segments.count; i++)
      need(outline, outline->segments.items[i], needed);
  }
  for (int i = 0; i < segment->users.count; i++) need(outline, segment->users.items[i], needed);
}

static int by_position(const void *a, const void *b) {
  const char *first = (*(TcSegment *const *)a)->text.start;
  const char *second = (*(TcSegment *const *)b)->text.start;
  return (first > second) - (first < second);
}

TcSegments tc_needed_segments(TcOutline *outline, const char *function) {
  TcSegments needed = {0};
  outline->visit++;
  for (int i = 0; i < outline->roots.count; i++) need(outline, outline->roots.items[i], &needed);
  need_named(outline, tc_span(function), &needed);
  for (int i = 0; i < needed.count; i++) need_dependencies(outline, needed.items[i], &needed);
  if (needed.count > 1) qsort((void *)needed.items, (size_t)needed.count, sizeof(TcSegment *), by_position);
  return needed;
}

// What is left out before the first symbol goes into the number of the first line, and so costs nothing.
TcSource tc_slice_module(TcOutline *outline, const char *function, TcText *text) {
  TcSegments needed = tc_needed_segments(outline, function);
  TcSource slice = {.file = outline->context->file};
  int line = 1;
  int column = 1;
  for (int i = 0; i < needed.count; i++) {
    const TcSegment *segment = needed.items[i];
    if (segment->symbol && slice.first_line == 0) {
      slice.first_line = segment->line - line + 1;
      line = segment->line;
    }
    for (; segment->symbol && line < segment->line; line++, column = 1) tc_text_add_char(text, '\n');
    for (; segment->symbol && column < segment->column; column++) tc_text_add_char(text, ' ');
    tc_text_add_bytes(text, segment->text.start, segment->text.length);
    advance(segment->text, &line, &column);
  }
  free((void *)needed.items);
  slice.text = (TcSpan){tc_text_string(text), text->length};
  return slice;
}
