// Errors are plain values that carry their source location. They own nothing.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#include "base/text.h"

typedef enum TcErrorKind {
  TC_ERROR_NONE,
  TC_ERROR_INVALID,     // Bad usage or bad input: the verdict `error`.
  TC_ERROR_UNSUPPORTED, // Valid input that we cannot handle, or a limit: the verdict `unchecked`.
} TcErrorKind;

typedef struct TcError {
  TcErrorKind kind;
  char message[768];
  char op[64];    // The name of the op at fault, if one is.
  char file[512]; // Empty if the error has no place.
  int line;       // From 1, or 0 for a whole file.
  int column;
  char excerpt[200]; // The line, or the part of it around the column.
  int caret;         // A byte offset into the excerpt.
} TcError;

// Each of these returns false, so that a failing function can end with `return tc_error(...)`.
bool tc_error(TcError *error, const char *format, ...) TC_PRINTF(2);
bool tc_error_unsupported(TcError *error, const char *format, ...) TC_PRINTF(2);
bool tc_error_in_file(TcError *error, const char *file, const char *format, ...) TC_PRINTF(3);
bool tc_error_from_arguments(TcError *error, TcErrorKind kind, const char *format, va_list arguments);

// Points the error at a byte of a line. `line_start` is the line's text, up to a newline or NUL.
void tc_error_locate(TcError *error, const char *file, int line, const char *line_start, size_t offset);

// "file:line:column: error: message", then the line and a caret. Ends with a newline.
void tc_error_print(TcText *out, const TcError *error);
