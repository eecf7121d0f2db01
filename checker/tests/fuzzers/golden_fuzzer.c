// A run is held against any bytes as its golden.
#include <stdlib.h>

#include "checker/cases/runner.h"
#include "checker/compare/golden.h"
#include "checker/tests/fuzzers/fuzzer.h"

static const char program[] = "func.func @f(%a: memref<4xf32>, %b: i32) -> i32 { return %b : i32 }";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static TcRunner runner;
  static TcRunResult result;
  if (!runner.module) {
    TcRunOptions options = {0};
    if (!tc_runner_parse(&runner, (TcSource){"program", tc_span(program), 1}, &(TcInputRequest){0}, &options,
                         &(TcError){0}))
      abort();
    tc_interpret(&runner.launch, &options, &result);
  }
  TcText changes = {0};
  tc_golden_print_changes(&changes, (TcSpan){(const char *)bytes, size}, &runner.launch, &result);
  tc_text_free(&changes);
  return 0;
}
