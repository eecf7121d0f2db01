// For the fuzzers that make a program of their input.
#pragma once

#include "checker/cases/runner.h"

// Runs it if it can be read. The outcome does not matter.
static inline void tc_run_text(const TcText *text, const TcInputRequest *inputs, const TcRunOptions *options) {
  TcRunner runner;
  if (tc_runner_parse(&runner, (TcSource){"input", {text->bytes, text->length}, 1}, inputs, options, &(TcError){0})) {
    TcRunResult result = {0};
    tc_interpret(&runner.launch, options, &result);
    tc_run_result_free(&result);
  }
  tc_runner_free(&runner);
}
