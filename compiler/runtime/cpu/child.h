// What the child process of a run on the CPU does.
#pragma once

#include "compiler/runtime/process.h"

typedef struct TcCpuJob {
  const TcNativeCode *code;
  const TcLaunch *launch;
  int repeat;
} TcCpuJob;

// Runs a TcCpuJob's launch `repeat` times, and sends the outputs of the first. Of a launch with ranks it runs one.
TcServe tc_serve_cpu_job;
