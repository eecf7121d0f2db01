#include "conformance/harness/json.h"

#include "ir/support/text.h"

json_t *tc_json_text(const char *text) {
  json_t *string = json_string(text);
  if (string) return string;
  TcText ascii = {0};
  for (; *text; text++) tc_text_add_char(&ascii, (char)((unsigned char)*text < 0x80 ? *text : '?'));
  string = json_string(tc_text_string(&ascii));
  tc_text_free(&ascii);
  return string;
}
