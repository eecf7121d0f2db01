// What a run of compiled code is given, and what it gives back.
#pragma once

#include "ir/array.h"
#include "ir/finding_kind.h"

typedef struct TcCpuOutput {
  bool is_result;
  int index;
  int rank;
  TcArray array;
} TcCpuOutput;

typedef struct TcCpuResult {
  // None if the run finished. Else the program did something undefined, which `message` names.
  TcFindingKind fault;
  char message[512];
  TC_LIST(TcCpuOutput) outputs; // Buffer arguments, then results; only if the run finished.
  double seconds;               // Of the fastest execution, without compiling or copying.
} TcCpuResult;

typedef struct TcCpuRunOptions {
  int repeat;     // Executions, each on fresh inputs; 0 for one.
  int time_limit; // Seconds for them all, and as many for compiling; 0 for TC_DEFAULT_CPU_TIME_LIMIT.
} TcCpuRunOptions;

enum { TC_DEFAULT_CPU_TIME_LIMIT = 600 };

void tc_cpu_result_free(TcCpuResult *result);
