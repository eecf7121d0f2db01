// Any bytes are cut into dumps, and those are put together into programs.
#include <stdlib.h>
#include <unistd.h>

#include "base/temporary.h"
#include "checker/logs/router.h"
#include "checker/tests/fuzzers/fuzzer.h"

static void check_event(void *state, const TcLogEvent *event) {
  (void)state;
  if (event->kind == TC_LOG_PROGRAM && event->program.text.start[event->program.text.length] != '\0') abort();
}

static bool is_relevant(void *state, TcSpan function) {
  (void)state;
  return function.length % 2 == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  TcError error = {0};
  FILE *file = tc_make_temporary_file((TcSpan){(const char *)bytes, size}, &error);
  if (!file) abort();
  TcRouter router = {.handler = check_event, .is_relevant = is_relevant};
  tc_router_start(&router);
  tc_read_dumps(&(TcDumpReader){.handler = tc_router_add, .state = &router}, dup(fileno(file)), "input", &error);
  tc_router_finish(&router);
  fclose(file);
  return 0;
}
