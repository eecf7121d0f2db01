#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TcSpan tc_span(const char *text) {
  return (TcSpan){text, strlen(text)};
}

bool tc_span_is(TcSpan span, const char *text) {
  return strlen(text) == span.length && (span.length == 0 || memcmp(span.start, text, span.length) == 0);
}

bool tc_starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void make_room(TcText *text, size_t length) {
  size_t needed = text->length + length + 1;
  if (needed <= text->capacity) return;
  text->capacity = needed < 64 ? 128 : needed + needed / 2;
  text->bytes = tc_reallocate(text->bytes, text->capacity);
}

void tc_text_add_bytes(TcText *text, const void *bytes, size_t length) {
  make_room(text, length);
  if (length > 0) memcpy(text->bytes + text->length, bytes, length);
  text->length += length;
  text->bytes[text->length] = '\0';
}

void tc_text_add(TcText *text, const char *string) {
  tc_text_add_bytes(text, string, strlen(string));
}

void tc_text_add_char(TcText *text, char character) {
  tc_text_add_bytes(text, &character, 1);
}

void tc_text_format_arguments(TcText *text, const char *format, va_list arguments) {
  enum { USUAL_LENGTH = 48 };
  size_t length = USUAL_LENGTH;
  for (;;) {
    make_room(text, length);
    size_t room = text->capacity - text->length;
    va_list attempt;
    va_copy(attempt, arguments);
    length = (size_t)vsnprintf(text->bytes + text->length, room, format, attempt);
    va_end(attempt);
    if (length < room) break;
  }
  text->length += length;
}

void tc_text_format(TcText *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tc_text_format_arguments(text, format, arguments);
  va_end(arguments);
}

const char *tc_text_string(const TcText *text) {
  return text->bytes ? text->bytes : "";
}

void tc_text_truncate(TcText *text, size_t length) {
  if (length >= text->length) return;
  text->length = length;
  text->bytes[length] = '\0';
}

char *tc_text_finish(TcText *text, TcArena *arena) {
  char *copy = tc_arena_string(arena, text->bytes, text->length);
  tc_text_free(text);
  return copy;
}

void tc_text_free(TcText *text) {
  free(text->bytes);
  *text = (TcText){0};
}
