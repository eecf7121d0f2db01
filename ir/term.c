#include "ir/term.h"

#include <stdlib.h>
#include <string.h>

#include "ir/size_limits.h"

static const char openers[] = "<[({";
static const char closers[] = ">])}";
static const char separators[] = ", \t\r\n";

typedef struct Reader {
  TcArena *arena;
  const char *cursor;
  int depth;
} Reader;

static bool is_at(const Reader *reader, const char *characters) {
  return *reader->cursor != '\0' && strchr(characters, *reader->cursor);
}

static void skip_string(Reader *reader) {
  do {
    reader->cursor += reader->cursor[0] == '\\' && reader->cursor[1] != '\0' ? 2 : 1;
  } while (*reader->cursor != '\0' && *reader->cursor != '"');
  if (*reader->cursor == '"') reader->cursor++;
}

static const char *read_word(Reader *reader) {
  const char *start = reader->cursor;
  if (*start == '"') {
    skip_string(reader);
  } else if (tc_starts_with(start, "->") || tc_starts_with(start, "<=")) {
    reader->cursor += 2;
  } else {
    reader->cursor += strcspn(start, "<[({>])}=, \t\r\n");
  }
  return tc_arena_string(reader->arena, start, (size_t)(reader->cursor - start));
}

static void read_parts(Reader *reader, TcTerm *parent);

// Braces only group the parts around them.
static void read_brackets(Reader *reader, TcTerm *term) {
  reader->cursor++;
  if (reader->depth == TC_MAX_NESTING) return;
  reader->depth++;
  read_parts(reader, term);
  reader->depth--;
  if (is_at(reader, closers)) reader->cursor++;
}

static const TcTerm *read_term(Reader *reader) {
  TcTerm *term = TC_NEW(reader->arena, TcTerm);
  term->word = read_word(reader);
  const char *next = reader->cursor + strspn(reader->cursor, " ");
  if (*next == '=') {
    term->key = term->word;
    reader->cursor = next + 1 + strspn(next + 1, " ");
    term->word = read_word(reader);
  }
  if (is_at(reader, openers)) read_brackets(reader, term);
  return term;
}

static void read_parts(Reader *reader, TcTerm *parent) {
  for (;;) {
    reader->cursor += strspn(reader->cursor, separators);
    if (*reader->cursor == '\0' || is_at(reader, closers)) return;
    if (*reader->cursor == '{') {
      read_brackets(reader, parent);
    } else {
      const TcTerm *part = read_term(reader);
      TC_PUSH(reader->arena, &parent->parts, part);
    }
  }
}

const TcTerm *tc_term_parse(TcContext *context, const char *text) {
  TcTerm *term = tc_map_get(&context->terms, tc_span(text));
  if (term) return term;
  const char *kept = tc_arena_string(&context->arena, text, strlen(text));
  term = tc_arena_copy(&context->arena, &(TcTerm){.word = ""}, sizeof *term);
  read_parts(&(Reader){.arena = &context->arena, .cursor = kept}, term);
  tc_map_put(&context->terms, tc_span(kept), term);
  return term;
}

const TcTerm *tc_term_with_key(const TcTerm *term, const char *key) {
  for (int i = 0; term && i < term->parts.count; i++) {
    const TcTerm *part = term->parts.items[i];
    if (part->key && strcmp(part->key, key) == 0) return part;
  }
  return NULL;
}

const TcTerm *tc_term_with_word(const TcTerm *term, const char *word) {
  for (int i = 0; term && i < term->parts.count; i++) {
    if (tc_term_is(term->parts.items[i], word)) return term->parts.items[i];
  }
  return NULL;
}

const TcTerm *tc_term_at(const TcTerm *term, int position) {
  return term && position < term->parts.count ? term->parts.items[position] : NULL;
}

bool tc_term_is(const TcTerm *term, const char *word) {
  return term && strcmp(term->word, word) == 0;
}

bool tc_term_is_int(const TcTerm *term, int64_t *value) {
  if (!term) return false;
  char *end = NULL;
  *value = strtoll(term->word, &end, 10);
  return end != term->word && *end == '\0';
}
