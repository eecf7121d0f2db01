// Any text is read, and run, as the body of a PTX kernel and what follows it.
#include "checker/tests/fuzzers/fuzzer.h"
#include "checker/tests/fuzzers/run_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  TcText text = {0};
  tc_text_add(&text, ".version 8.0\n.extern .shared .align 16 .b8 global_smem[];\n"
                     ".entry k(.param .u64 .ptr x, .param .u32 n) {\n"
                     ".reg .pred %p<64>; .reg .b16 %rs<256>; .reg .b32 %r<1024>; .reg .b64 %rd<256>;\n");
  tc_text_add_bytes(&text, (const char *)bytes, size);
  tc_text_add(&text, "\n}");
  float elements[256] = {1, 2, 3};
  TcArray arguments[] = {{{32, .format = &tc_f32}, 1, {TC_COUNT(elements)}, (uint8_t *)elements},
                         {{.width = 32}, .bytes = (uint8_t *)&(int32_t){100}}};
  TcInputSet set = {.arguments = {arguments, TC_COUNT(arguments), 0}, .grid = {2, 1, 1}};
  TcInputRequest inputs = {
      .entry = "k", .block = {128, 1, 1}, .shared_bytes = 4096, .has_shared_bytes = true, .sets = &set, .set_count = 1};
  TcRunOptions options = {.step_limit = 1 << 12, .memory_limit = 1 << 26};
  tc_run_text(&text, &inputs, &options);
  tc_text_free(&text);
  return 0;
}
