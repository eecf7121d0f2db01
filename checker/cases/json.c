#include "checker/cases/json.h"

#include <stdlib.h>

#include "base/file.h"

enum { LARGEST_FILE = 16 << 20 };

json_t *tc_json_text(const char *text) {
  json_t *string = json_string(text);
  if (string) return string;
  TcText ascii = {0};
  for (; *text; text++) tc_text_add_char(&ascii, (char)((unsigned char)*text < 0x80 ? *text : '?'));
  string = json_string(tc_text_string(&ascii));
  tc_text_free(&ascii);
  return string;
}

json_t *tc_json_read(const char *path, TcError *error) {
  TcText text = {0};
  json_t *value = NULL;
  if (tc_read_file(path, LARGEST_FILE, &text, error)) {
    json_error_t failure;
    value = json_loadb(tc_text_string(&text), text.length, JSON_REJECT_DUPLICATES, &failure);
    if (!value) {
      tc_error_in_file(error, path, "this is not JSON: %s", failure.text);
      error->line = failure.line;
      error->column = failure.column;
    }
  }
  tc_text_free(&text);
  return value;
}

bool tc_json_write(const char *path, const json_t *value, TcError *error) {
  char *text = json_dumps(value, JSON_INDENT(1));
  if (!text) return tc_error_in_file(error, path, "there is not enough memory to write this");
  bool ok = tc_write_file(path, (TcSpan[]){tc_span(text), tc_span("\n")}, 2, error);
  free(text);
  return ok;
}
