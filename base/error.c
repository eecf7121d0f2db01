#include "base/error.h"

#include <stdio.h>

bool tc_error_from_arguments(TcError *error, TcErrorKind kind, const char *format, va_list arguments) {
  // The arguments may quote the error's own old message.
  TcError fresh = {.kind = kind};
  vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
  *error = fresh;
  return false;
}

bool tc_error(TcError *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tc_error_from_arguments(error, TC_ERROR_INVALID, format, arguments);
  va_end(arguments);
  return false;
}

bool tc_error_unsupported(TcError *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tc_error_from_arguments(error, TC_ERROR_UNSUPPORTED, format, arguments);
  va_end(arguments);
  return false;
}

bool tc_error_in_file(TcError *error, const char *file, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tc_error_from_arguments(error, TC_ERROR_INVALID, format, arguments);
  va_end(arguments);
  snprintf(error->file, sizeof error->file, "%s", file);
  return false;
}

static bool continues_character(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

void tc_error_locate(TcError *error, const char *file, int line, const char *line_start, size_t offset) {
  snprintf(error->file, sizeof error->file, "%s", file);
  error->line = line;
  error->column = (int)offset + 1;

  size_t room = sizeof error->excerpt - 1;
  size_t first = offset > room * 3 / 4 ? offset - room / 2 : 0;
  while (first > 0 && first < offset && continues_character(line_start[first])) first++;
  const char *shown = line_start + first;
  size_t length = 0;
  while (length < room && shown[length] && shown[length] != '\n' && shown[length] != '\r') length++;
  while (length > 0 && continues_character(shown[length])) length--;

  // Control characters would move the caret, or drive the terminal.
  for (size_t i = 0; i < length; i++) error->excerpt[i] = (char)((unsigned char)shown[i] < ' ' ? ' ' : shown[i]);
  error->excerpt[length] = '\0';
  error->caret = (int)(offset - first < length ? offset - first : length);
}

void tc_error_print(TcText *out, const TcError *error) {
  if (error->line > 0) {
    tc_text_format(out, "%s:%d:%d: ", error->file, error->line, error->column);
  } else if (error->file[0]) {
    tc_text_format(out, "%s: ", error->file);
  }
  tc_text_format(out, "%s: %s\n", error->kind == TC_ERROR_UNSUPPORTED ? "unchecked" : "error", error->message);
  if (!error->excerpt[0]) return;

  tc_text_format(out, "%s\n", error->excerpt);
  for (int i = 0; i < error->caret; i++) {
    if (!continues_character(error->excerpt[i])) tc_text_add_char(out, ' ');
  }
  tc_text_add(out, "^\n");
}
