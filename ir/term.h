// The structure of a dialect's attribute or of its type's parameters, which needs no knowledge of the dialect.
//
// `#ttg.shared<{vec = 8, order = [1, 0]}>` is the word "#ttg.shared" with two parts. The first has the key "vec" and
// the word "8", and the second has the key "order", an empty word, and two parts of its own.
#pragma once

#include "ir/context.h"

typedef struct TcTerm {
  const char *key; // NULL unless it follows `key =`.
  const char *word;
  TC_LIST(const struct TcTerm *) parts;
} TcTerm;

// A term with an empty word, whose parts are what the text lists. Any text gives one, and a context reads it once.
const TcTerm *tc_term_parse(TcContext *context, const char *text);

// These look at the term's own parts. They take NULL, and give NULL if there is no such part.
const TcTerm *tc_term_with_key(const TcTerm *term, const char *key);
const TcTerm *tc_term_with_word(const TcTerm *term, const char *word);
const TcTerm *tc_term_at(const TcTerm *term, int position);

// Both are false for NULL.
bool tc_term_is(const TcTerm *term, const char *word);
bool tc_term_is_int(const TcTerm *term, int64_t *value);
