// Slices of text, and text under construction.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"

// Borrowed bytes, not ended by NUL. Print one with "%.*s" and TC_SPAN_ARGS.
typedef struct TcSpan {
  const char *start;
  size_t length;
} TcSpan;

#define TC_SPAN_ARGS(span) (int)(span).length, (span).start

TcSpan tc_span(const char *text);
bool tc_span_is(TcSpan span, const char *text);
bool tc_starts_with(const char *text, const char *prefix);

// A zeroed TcText is empty and ready. It owns its bytes.
typedef struct TcText {
  char *bytes;
  size_t length;
  size_t capacity;
} TcText;

void tc_text_add(TcText *text, const char *string);
void tc_text_add_bytes(TcText *text, const void *bytes, size_t length);
void tc_text_add_char(TcText *text, char character);
void tc_text_format(TcText *text, const char *format, ...) TC_PRINTF(2);
void tc_text_format_arguments(TcText *text, const char *format, va_list arguments);
// Never NULL, and valid until the text next changes.
const char *tc_text_string(const TcText *text);
void tc_text_truncate(TcText *text, size_t length);
// Copies the text into the arena and frees it.
char *tc_text_finish(TcText *text, TcArena *arena);
void tc_text_free(TcText *text);
