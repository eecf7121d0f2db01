#include "tools/cli/output.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

// One that takes escape sequences.
static bool is_terminal(FILE *stream) {
  const char *terminal = getenv("TERM");
  return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void tc_clear_progress(void) {
  if (is_terminal(stderr)) fputs("\r\033[K", stderr);
}

void tc_show_progress(const char *format, ...) {
  if (!is_terminal(stderr)) return;
  tc_clear_progress();
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
}

// Names and messages come from the user's program, and must not steer a terminal, now or when a log is shown on one.
static void blank_control_characters(TcText *text) {
  for (size_t i = 0; i < text->length; i++) {
    char character = text->bytes[i];
    bool is_layout = character == '\n' || character == '\t' || (character == '\r' && text->bytes[i + 1] == '\n');
    if (iscntrl((unsigned char)character) && !is_layout) text->bytes[i] = ' ';
  }
}

void tc_flush_text(TcText *text, FILE *stream) {
  if (stream == stderr || isatty(fileno(stream))) blank_control_characters(text);
  fwrite(tc_text_string(text), 1, text->length, stream);
  fflush(stream);
  tc_text_free(text);
}

void tc_show_warning(const char *message) {
  if (!message) return;
  TcText line = {0};
  tc_text_format(&line, "warning: %s\n", message);
  tc_flush_text(&line, stderr);
}

static const char *colour_of(TcVerdict verdict) {
  if (verdict > TC_VERDICT_UNCHECKED) return "\033[1;31m";
  return verdict > TC_VERDICT_ROUNDING ? "\033[33m" : "\033[32m";
}

void tc_flush_verdict(TcText *text, TcVerdict verdict, FILE *stream) {
  blank_control_characters(text);
  const char *no_colour = getenv("NO_COLOR");
  if (text->length > 0 && is_terminal(stream) && !(no_colour && *no_colour)) {
    size_t end = text->length - 1;
    size_t start = end;
    while (start > 0 && text->bytes[start - 1] != '\n') start--;
    fwrite(text->bytes, 1, start, stream);
    fprintf(stream, "%s%.*s\033[0m\n", colour_of(verdict), (int)(end - start), text->bytes + start);
    tc_text_truncate(text, 0);
  }
  tc_flush_text(text, stream);
}

void tc_flush_json(json_t *value) {
  json_dumpf(value, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
  fputc('\n', stdout);
  json_decref(value);
}
