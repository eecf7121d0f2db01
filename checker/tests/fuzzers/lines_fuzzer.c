// Any text is read as the RUN lines of a lit test, and as a pipeline.
#include "checker/lit/run_lines.h"
#include "checker/tests/fuzzers/fuzzer.h"
#include "compiler/pipeline.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  TcArena arena = {0};
  TcText text = {0};
  tc_text_add_bytes(&text, bytes, size);
  tc_read_run_lines(&arena, &(TcLitFile){.path = "test/input.mlir", .text = text.bytes, .scratch = "scratch"});
  TcPipeline pipeline;
  tc_pipeline_parse(&pipeline, text.bytes, NULL, &(TcError){0});
  tc_pipeline_free(&pipeline);
  tc_text_free(&text);
  tc_arena_free(&arena);
  return 0;
}
