// Tokens, read on demand straight from the text, since shapes such as 4x8xf32 have no fixed token boundaries.
#include <ctype.h>

#include "ir/text/parser_state.h"

static bool record(TcParser *parser, const char *at, TcErrorKind kind, const char *format, va_list arguments) {
  TcParserState *state = parser->state;
  if (state->is_final || (state->error_at && at <= state->error_at && kind == TC_ERROR_INVALID)) return false;
  state->error_at = at;
  state->is_final = kind == TC_ERROR_UNSUPPORTED;
  return tc_error_from_arguments(state->error, kind, format, arguments);
}

bool tc_parse_fail(TcParser *parser, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(parser, parser->cursor, TC_ERROR_INVALID, format, arguments);
  va_end(arguments);
  return false;
}

// The text was understood, and is wrong, so this outranks what was expected further on.
bool tc_parse_fail_at(TcParser *parser, const char *at, const char *format, ...) {
  if (parser->state->is_final) return false;
  tc_forget_parse_error(parser);
  va_list arguments;
  va_start(arguments, format);
  record(parser, at, TC_ERROR_INVALID, format, arguments);
  va_end(arguments);
  parser->state->is_final = true;
  return false;
}

bool tc_parse_unsupported_at(TcParser *parser, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(parser, at, TC_ERROR_UNSUPPORTED, format, arguments);
  va_end(arguments);
  return false;
}

bool tc_fail_expecting(TcParser *parser, const char *what) {
  if (tc_peek(parser) != '\0') return tc_parse_fail(parser, "expected %s", what);
  return tc_parse_fail(parser, "expected %s, but the text ends here; was it cut short?", what);
}

void tc_forget_parse_error(TcParser *parser) {
  parser->state->error_at = NULL;
  parser->state->is_final = false;
}

void tc_locate_parse_error(TcParser *parser) {
  const char *at = parser->state->error_at ? parser->state->error_at : parser->cursor;
  if (*at == '\0') {
    while (at > parser->context->text && isspace((unsigned char)at[-1])) at--;
  }
  TcOrigin origin = tc_origin_at(parser, at);
  size_t offset = (size_t)origin.column - 1;
  tc_error_locate(parser->state->error, parser->context->file, origin.line, at - offset, offset);
}

bool tc_nest(TcParser *parser) {
  if (parser->state->depth >= TC_MAX_NESTING) {
    return tc_parse_fail_at(parser, parser->cursor, "nested deeper than the limit of %d levels", TC_MAX_NESTING);
  }
  parser->state->depth++;
  return true;
}

void tc_unnest(TcParser *parser) {
  parser->state->depth--;
}

TcOrigin tc_origin_at(TcParser *parser, const char *at) {
  TcParserState *state = parser->state;
  if (state->counted && at < state->counted) {
    for (; state->counted > at; state->counted--) state->line -= state->counted[-1] == '\n';
    state->line_start = at;
    while (state->line_start > parser->context->text && state->line_start[-1] != '\n') state->line_start--;
  }
  if (!state->counted) {
    state->counted = state->line_start = parser->context->text;
    state->line = parser->context->first_line;
  }
  const char *newline;
  while ((newline = memchr(state->counted, '\n', (size_t)(at - state->counted)))) {
    state->counted = state->line_start = newline + 1;
    state->line++;
  }
  state->counted = at;
  return (TcOrigin){.line = state->line, .column = (int)(at - state->line_start) + 1};
}

char tc_peek(TcParser *parser) {
  const char *next = parser->cursor;
  for (;;) {
    while (*next == ' ' || *next == '\n' || *next == '\t' || *next == '\r') next++;
    if (next[0] != '/' || next[1] != '/') break;
    next += strcspn(next, "\n");
  }
  parser->cursor = next;
  return *next;
}

bool tc_is_word_start(char character) {
  unsigned char byte = (unsigned char)character;
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' || byte >= 0x80;
}

static bool is_word_character(char character) {
  return tc_is_word_start(character) || (character >= '0' && character <= '9') || character == '$' || character == '.';
}

bool tc_at(TcParser *parser, const char *token) {
  if (tc_peek(parser) != token[0] || !tc_starts_with(parser->cursor, token)) return false;
  return !tc_is_word_start(token[0]) || !is_word_character(parser->cursor[strlen(token)]);
}

bool tc_accept(TcParser *parser, const char *token) {
  if (!tc_at(parser, token)) return false;
  parser->cursor += strlen(token);
  return true;
}

bool tc_expect(TcParser *parser, const char *token) {
  if (tc_accept(parser, token)) return true;
  char quoted[64] = "'";
  strncat(quoted, token, sizeof quoted - 3);
  quoted[strlen(quoted)] = '\'';
  return tc_fail_expecting(parser, quoted);
}

TcSpan tc_peek_word(TcParser *parser) {
  bool starts_word = tc_is_word_start(tc_peek(parser));
  TcSpan word = {parser->cursor, 0};
  while (starts_word && is_word_character(word.start[word.length])) word.length++;
  return word;
}

bool tc_parse_word(TcParser *parser, TcSpan *word) {
  *word = tc_peek_word(parser);
  parser->cursor += word->length;
  return word->length > 0 || tc_fail_expecting(parser, "a name");
}

bool tc_parse_sigil_name(TcParser *parser, char sigil, TcSpan *name) {
  bool has_sigil = tc_peek(parser) == sigil;
  *name = (TcSpan){parser->cursor, has_sigil};
  bool is_number = has_sigil && isdigit((unsigned char)name->start[1]);
  for (const char *next = name->start + name->length; has_sigil; next++) {
    bool continues = is_word_character(*next) || (*next == '-' && next[1] != '>' && next[1] != '%' && !is_number);
    if (!continues) break;
    name->length++;
  }
  if (name->length < 2) return tc_fail_expecting(parser, sigil == '%' ? "a value such as %0" : "a name");
  parser->cursor += name->length;
  return true;
}

bool tc_parse_magnitude(TcParser *parser, uint64_t *magnitude) {
  if (!isdigit((unsigned char)tc_peek(parser))) return tc_fail_expecting(parser, "an integer");
  const char *next = parser->cursor;
  int base = next[0] == '0' && next[1] == 'x' && tc_hex_digit(next[2]) >= 0 ? 16 : 10;
  if (base == 16) next += 2;
  *magnitude = 0;
  for (int digit; (digit = tc_hex_digit(*next)) >= 0 && digit < base; next++) {
    if (__builtin_mul_overflow(*magnitude, base, magnitude) || __builtin_add_overflow(*magnitude, digit, magnitude)) {
      return tc_parse_unsupported_at(parser, parser->cursor, "integers of more than 64 bits are not supported");
    }
  }
  parser->cursor = next;
  return true;
}

bool tc_parse_int(TcParser *parser, int64_t *value) {
  bool is_negative = tc_accept(parser, "-");
  uint64_t magnitude = 0;
  if (!tc_parse_magnitude(parser, &magnitude)) return false;
  if (magnitude > (uint64_t)INT64_MAX + is_negative) return tc_parse_fail(parser, "the integer does not fit in i64");
  *value = (int64_t)(is_negative ? 0 - magnitude : magnitude);
  return true;
}

bool tc_parse_int_list(TcParser *parser, TcIntList *values) {
  if (!tc_expect(parser, "[")) return false;
  if (tc_accept(parser, "]")) return true;
  do {
    int64_t value = 0;
    if (!tc_parse_int(parser, &value)) return false;
    TC_PUSH(parser->arena, values, value);
  } while (tc_accept(parser, ","));
  return tc_expect(parser, "]");
}

bool tc_parse_raw_string(TcParser *parser, TcSpan *contents) {
  if (tc_peek(parser) != '"') return tc_fail_expecting(parser, "a string");
  const char *start = parser->cursor + 1;
  const char *end = start + strcspn(start, "\"\\\n");
  while (end[0] == '\\' && end[1]) end += 2 + strcspn(end + 2, "\"\\\n");
  if (*end != '"') return tc_parse_fail_at(parser, parser->cursor, "this string never ends; was the text cut short?");
  *contents = (TcSpan){start, (size_t)(end - start)};
  parser->cursor = end + 1;
  return true;
}

const char *tc_parse_string(TcParser *parser) {
  TcSpan raw = {0};
  if (!tc_parse_raw_string(parser, &raw)) return NULL;
  char *string = tc_arena_allocate(parser->arena, raw.length + 1);
  char *out = string;
  for (const char *next = raw.start; next < raw.start + raw.length; next++) {
    if (*next != '\\') {
      *out++ = *next;
    } else if (tc_hex_digit(next[1]) >= 0 && tc_hex_digit(next[2]) >= 0) {
      *out++ = (char)(tc_hex_digit(next[1]) * 16 + tc_hex_digit(next[2]));
      next += 2;
    } else {
      next++;
      *out++ = (char)(*next == 'n' ? '\n' : *next == 't' ? '\t' : *next);
    }
  }
  return string;
}

const char *tc_parse_symbol(TcParser *parser) {
  if (tc_peek(parser) != '@') {
    tc_fail_expecting(parser, "a symbol such as @main");
    return NULL;
  }
  if (parser->cursor[1] == '"') {
    parser->cursor++;
    return tc_parse_string(parser);
  }
  TcSpan name;
  return tc_parse_sigil_name(parser, '@', &name) ? tc_arena_string(parser->arena, name.start + 1, name.length - 1)
                                                 : NULL;
}

const char *tc_parse_name(TcParser *parser) {
  if (tc_at(parser, "\"")) return tc_parse_string(parser);
  TcSpan word;
  return tc_parse_word(parser, &word) ? tc_arena_string(parser->arena, word.start, word.length) : NULL;
}
