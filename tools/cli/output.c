#include "tools/cli/output.h"

void tc_flush_text(TcText *text, FILE *stream) {
  fwrite(tc_text_string(text), 1, text->length, stream);
  fflush(stream);
  tc_text_free(text);
}

void tc_flush_json(json_t *value) {
  json_dumpf(value, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
  fputc('\n', stdout);
  json_decref(value);
}
