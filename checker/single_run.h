// What `run` does with a loaded program, and its report.
#pragma once

#include "checker/cases/json.h"
#include "checker/cases/runner.h"
#include "checker/hardware/hardware.h"

typedef struct TcSingleRun {
  TcTarget target;
  TcRunOptions options;
  int threads;
  int schedules;
  bool warns_of_large_offsets;
  int repeat;     // 0 runs once, and leaves the time out of the text.
  int time_limit; // As in TcCpuRunOptions.

  TcRunResult result; // It points into the runner.
  double seconds;
  int ranks;
  const TcType *type; // Of the entry, before any lowering.
  TcText printed;     // By the program, on the interpreter.
} TcSingleRun;

// Fills in the second half, which is to be freed even if this fails. A run on hardware lowers the runner's module.
bool tc_single_run(TcSingleRun *run, TcRunner *runner, TcError *error);
void tc_single_run_free(TcSingleRun *run);

json_t *tc_single_run_json(const TcSingleRun *run);
// The outputs, then the verdict.
void tc_single_run_print(TcText *out, const TcSingleRun *run);
