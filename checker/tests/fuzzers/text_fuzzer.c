// Any bytes either are refused, or print as text that reads back, and can be cut into the slices of their symbols.
#include <stdlib.h>

#include "checker/compare/version.h"
#include "checker/logs/outline.h"
#include "checker/tests/fuzzers/fuzzer.h"
#include "ir/print.h"

static void slice_each_symbol(const TcOp *module) {
  TcOutline outline;
  tc_outline_module(&outline, module);
  for (int i = 0; i < outline.segments.count; i++) {
    const TcSegment *segment = outline.segments.items[i];
    TcText slice = {0};
    if (segment->symbol) tc_slice_module(&outline, segment->name.start, &slice);
    tc_text_free(&slice);
  }
  tc_outline_free(&outline);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  TcError error = {0};
  TcVersion *first = tc_version_parse((TcSource){"input", {(const char *)bytes, size}, 1}, &error);
  if (!first) return 0;
  slice_each_symbol(first->module);
  TcText text = {0};
  tc_print(&text, first->module, (TcPrintOptions){0});
  TcVersion *second = tc_version_parse((TcSource){"printed", {text.bytes, text.length}, 1}, &error);
  if (!second) abort();
  tc_version_destroy(second);
  tc_text_free(&text);
  tc_version_destroy(first);
  return 0;
}
