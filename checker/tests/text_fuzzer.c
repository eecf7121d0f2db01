// Any bytes either are refused, or print as text that reads back.
#include <stdlib.h>

#include "checker/compare/version.h"
#include "ir/print.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  TcError error = {0};
  TcVersion *first = tc_version_parse((TcSource){"input", {(const char *)bytes, size}, 1}, &error);
  if (!first) return 0;
  TcText text = {0};
  tc_print(&text, first->module, (TcPrintOptions){0});
  TcVersion *second = tc_version_parse((TcSource){"printed", {text.bytes, text.length}, 1}, &error);
  if (!second) abort();
  tc_version_destroy(second);
  tc_text_free(&text);
  tc_version_destroy(first);
  return 0;
}
