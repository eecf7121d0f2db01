#include "checker/logs/header.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

static const char title[] = " IR Dump ";

const char *tc_header_find(const char *line) {
  static const char *const openers[] = {"// -----//", "// ***"};
  const char *found = strstr(line, title);
  if (!found) return NULL;
  const char *moment = found + strlen(title);
  if (!tc_starts_with(moment, "Before ") && !tc_starts_with(moment, "After ")) return NULL;
  for (int i = 0; i < TC_COUNT(openers); i++) {
    size_t length = strlen(openers[i]);
    if ((size_t)(found - line) >= length && tc_starts_with(found - length, openers[i])) return found - length;
  }
  return NULL;
}

// Ends the text where the marker starts, and says whether it was there.
static bool cut_at(char *text, const char *marker) {
  char *found = strstr(text, marker);
  if (found) *found = '\0';
  return found != NULL;
}

// Of "Class (argument)", "Class: argument{options}" or "Class". A class may start with "(anonymous namespace)::".
static const char *pass_name(char *text) {
  cut_at(text, "{");
  char *colon = strstr(text, ": ");
  if (colon) return colon + 2;
  char *bracket = strrchr(text, '(');
  if (!bracket || bracket == text || bracket[-1] != ' ') return text;
  bracket[-1] = '\0';
  cut_at(bracket, ")");
  return bracket[1] ? bracket + 1 : text;
}

TcHeader tc_header_parse(const char *start) {
  static const char failed[] = " Failed";
  const char *moment = strstr(start, title) + strlen(title);
  TcHeader header = {.is_after = tc_starts_with(moment, "After")};
  char text[1024];
  snprintf(text, sizeof text, "%s", strchr(moment, ' ') + 1);
  header.is_nested = strstr(start, "' operation") && !strstr(start, "module' operation");
  static const char on_function[] = "('func.func' operation: @";
  const char *function = strstr(start, on_function);
  if (function) function += strlen(on_function);
  if (function) snprintf(header.function, sizeof header.function, "%.*s", (int)strcspn(function, ")"), function);
  cut_at(text, " ('");
  cut_at(text, " //-");
  cut_at(text, " ***");
  char *failure = strstr(text, failed);
  if (failure) memmove(failure, failure + strlen(failed), strlen(failure + strlen(failed)) + 1);
  header.has_failed = failure != NULL;
  snprintf(header.pass, sizeof header.pass, "%s", pass_name(text));
  return header;
}
