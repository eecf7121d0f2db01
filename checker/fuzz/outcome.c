#include "checker/fuzz/outcome.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

const char *tc_outcome_kind_name(TcOutcomeKind kind) {
  static const char *const names[TC_OUTCOME_KIND_COUNT] = {
      [TC_OUTCOME_NONE] = "none",       [TC_OUTCOME_PASSED] = "passed",       [TC_OUTCOME_BAD_SOURCE] = "bad-source",
      [TC_OUTCOME_REFUSED] = "refused", [TC_OUTCOME_UNCHECKED] = "unchecked", [TC_OUTCOME_WRONG] = "wrong",
      [TC_OUTCOME_INVALID] = "invalid", [TC_OUTCOME_CRASH] = "crash",         [TC_OUTCOME_HANG] = "hang",
  };
  return names[kind];
}

bool tc_same_signature(const TcOutcome *one, const TcOutcome *other) {
  return one->kind == other->kind && strcmp(one->pass, other->pass) == 0 && strcmp(one->symptom, other->symptom) == 0;
}

void tc_outcome_set(TcOutcome *outcome, TcOutcomeKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(outcome->message, sizeof outcome->message, format, arguments);
  va_end(arguments);
  outcome->kind = kind;
  outcome->verdict = TC_VERDICT_UNCHECKED;
}

static const char *after_place(const char *line) {
  static const char mark[] = "error: ";
  const char *found = strstr(line, mark);
  return found && found < line + strcspn(line, "\n") ? found + strlen(mark) : line;
}

// Words with digits or brackets are numbers, types, places and values, which differ from one program to the next.
static bool is_particular(TcSpan word) {
  for (size_t i = 0; i < word.length; i++) {
    if (isdigit((unsigned char)word.start[i]) || strchr("%@<>[]?", word.start[i])) return true;
  }
  return false;
}

void tc_outcome_set_symptom(TcOutcome *outcome, const char *complaint) {
  TcText symptom = {0};
  for (const char *at = after_place(complaint); *at && *at != '\n'; at += strspn(at, " ")) {
    TcSpan word = {at, strcspn(at, " \n")};
    if (word.length > 0 && !is_particular(word))
      tc_text_format(&symptom, "%s%.*s", symptom.length ? " " : "", TC_SPAN_ARGS(word));
    at += word.length;
  }
  snprintf(outcome->symptom, sizeof outcome->symptom, "%s", tc_text_string(&symptom));
  tc_text_free(&symptom);
}
