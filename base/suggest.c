#include "base/suggest.h"

enum { LONGEST_NAME = 128 };

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

// The fewest insertions, deletions and replacements that turn one into the other.
static size_t edit_distance(TcSpan a, TcSpan b) {
  size_t row[LONGEST_NAME + 1];
  for (size_t j = 0; j <= b.length; j++) row[j] = j;
  for (size_t i = 0; i < a.length; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.length; j++) {
      size_t replaced = diagonal + (a.start[i] != b.start[j]);
      diagonal = row[j + 1];
      row[j + 1] = smaller(replaced, smaller(row[j], row[j + 1]) + 1);
    }
  }
  return row[b.length];
}

void tc_consider(TcSuggestion *suggestion, const char *candidate) {
  TcSpan name = tc_span(candidate);
  if (name.length > LONGEST_NAME || suggestion->wrong.length > LONGEST_NAME) return;
  size_t distance = edit_distance(suggestion->wrong, name);
  if (distance > 1 + name.length / 3 || (suggestion->best && distance >= suggestion->distance)) return;
  suggestion->best = candidate;
  suggestion->distance = distance;
}
