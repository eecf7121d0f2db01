// A program, made ready to run once.
#pragma once

#include "checker/cases/inputs.h"
#include "ir/parse.h"

typedef struct TcRunner {
  TcContext *context;
  TcOp *module;
  TcInputs inputs;
  TcLaunch launch;
} TcRunner;

// Of generated inputs it takes the first set. The runner is to be freed even if this fails.
bool tc_runner_load(TcRunner *runner, const char *path, const TcInputRequest *request, const TcRunOptions *options,
                    TcError *error);
// Likewise, from text.
bool tc_runner_parse(TcRunner *runner, TcSource source, const TcInputRequest *request, const TcRunOptions *options,
                     TcError *error);
void tc_runner_free(TcRunner *runner);

// Makes a finished run undefined if there is poison in its outputs.
void tc_forbid_poison_outputs(const TcLaunch *launch, TcRunResult *result);
