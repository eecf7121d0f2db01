// Any text is read, and run, as the inline PTX of a Triton op.
#include "checker/tests/fuzzers/fuzzer.h"
#include "checker/tests/fuzzers/run_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  TcText text = {0};
  tc_text_add(&text, "func.func @f(%a: i32, %b: f32, %c: i64, %d: i16) -> i32 {\n%r = tt.elementwise_inline_asm \"");
  for (size_t i = 0; i < size; i++) tc_text_format(&text, "\\%02X", bytes[i]);
  tc_text_add(&text, "\" {constraints = \"=r,r,f,l,h\", packed_element = 1 : i32, pure = true} %a, %b, %c, %d"
                     " : i32, f32, i64, i16 -> i32\nreturn %r : i32\n}");
  TcInputRequest inputs = {.arguments = TC_LIST_OF(TcStringList, const char *, "-7", "1.5", "64", "33")};
  TcRunOptions options = {0};
  tc_run_text(&text, &inputs, &options);
  tc_text_free(&text);
  return 0;
}
