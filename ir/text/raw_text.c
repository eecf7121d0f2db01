// Text that is carried along without being understood: the bodies of dialect attributes and types, and unknown ops.
#include "ir/text/parser_state.h"

typedef struct Brackets {
  char closers[TC_MAX_NESTING];
  int count;
} Brackets;

// Angle brackets are comparisons too, so only the others have to match.
static bool track_bracket(TcParser *parser, Brackets *open) {
  static const char openers[] = "([{<";
  static const char closers[] = ")]}>";
  char character = *parser->cursor;
  const char *opener = strchr(openers, character);
  if (opener && open->count == TC_MAX_NESTING) {
    return tc_parse_fail_at(parser, parser->cursor, "nested deeper than the limit of %d levels", TC_MAX_NESTING);
  }
  if (opener) open->closers[open->count++] = closers[opener - openers];
  if (!strchr(closers, character)) return true;
  while (character != '>' && open->count > 1 && open->closers[open->count - 1] == '>') open->count--;
  bool matches = open->count > 0 && open->closers[open->count - 1] == character;
  open->count -= matches;
  return matches || character == '>' || tc_parse_fail_at(parser, parser->cursor, "this '%c' closes nothing", character);
}

// Passes over one character, string or comment. `open` may be NULL.
static bool skip_piece(TcParser *parser, Brackets *open) {
  const char *at = parser->cursor;
  if (*at == '\0') return tc_fail_expecting(parser, "a closing bracket");
  if (*at == '"') return tc_parse_raw_string(parser, &(TcSpan){0});
  if (at[0] == '/' && at[1] == '/') {
    parser->cursor += strcspn(at, "\n");
  } else if (tc_starts_with(at, "->") || tc_starts_with(at, ">=") || tc_starts_with(at, "<=")) {
    parser->cursor += 2;
  } else {
    if (open && !track_bracket(parser, open)) return false;
    parser->cursor++;
  }
  return true;
}

bool tc_skip_bracketed(TcParser *parser) {
  char opener = tc_peek(parser);
  if (opener == '\0' || !strchr("([{<", opener)) return tc_fail_expecting(parser, "an opening bracket");
  Brackets open;
  open.count = 0;
  track_bracket(parser, &open);
  parser->cursor++;
  while (open.count > 0) {
    if (!skip_piece(parser, &open)) return false;
  }
  return true;
}

bool tc_skip_op(TcParser *parser) {
  Brackets open = {0};
  while (open.count > 0 || (*parser->cursor && !strchr("\n}", *parser->cursor))) {
    if (!skip_piece(parser, &open)) return false;
  }
  return true;
}

bool tc_add_weight(TcParser *parser, size_t weight) {
  parser->state->weight += weight;
  if (parser->state->weight <= TC_MAX_TEXT_SIZE) return true;
  return tc_parse_fail_at(parser, parser->cursor, "aliases expand to more than the limit of %zu MiB",
                          TC_MAX_TEXT_SIZE >> 20);
}

static const char *alias_spelling(TcParser *parser, TcAlias *alias) {
  if (alias->type) return alias->type->spelling;
  if (!alias->spelling) {
    TcText text = {0};
    tc_attr_print(&text, alias->attr);
    alias->spelling = tc_text_finish(&text, parser->arena);
  }
  return alias->spelling;
}

static bool expand_piece(TcParser *parser, TcText *out) {
  const char *start = parser->cursor;
  TcSpan name = {0};
  if ((*start == '#' || *start == '!') && tc_is_word_start(start[1])) {
    if (!tc_parse_sigil_name(parser, *start, &name)) return false;
    TcAlias *alias = tc_map_get(&parser->state->aliases, name);
    if (alias && (alias->attr || alias->type)) {
      if (!tc_add_weight(parser, alias->weight)) return false;
      tc_text_add(out, alias_spelling(parser, alias));
      return true;
    }
  } else if (tc_starts_with(start, " loc(")) {
    return tc_skip_location(parser);
  } else {
    if (!skip_piece(parser, NULL)) return false;
    if (*start == '\r' && start[1] != '\n') tc_text_add_char(out, ' '); // It may be all that parts two words.
    if (*start == '\r' || tc_starts_with(start, "//")) return true;
  }
  tc_text_add_bytes(out, start, (size_t)(parser->cursor - start));
  return true;
}

const char *tc_expand_text(TcParser *parser, const char *start, const char *end) {
  const char *resume = parser->cursor;
  TcText text = {0};
  bool ok = true;
  for (parser->cursor = start; ok && parser->cursor < end;) ok = expand_piece(parser, &text);
  parser->cursor = resume;
  const char *expanded = tc_text_finish(&text, parser->arena);
  return ok ? expanded : NULL;
}

const char *tc_parse_bracketed(TcParser *parser) {
  tc_peek(parser);
  const char *start = parser->cursor;
  return tc_skip_bracketed(parser) ? tc_expand_text(parser, start + 1, parser->cursor - 1) : NULL;
}
