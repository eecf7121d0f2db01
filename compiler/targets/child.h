// The process in which compiled code runs, and the messages that it sends back through a pipe.
#pragma once

#include "compiler/targets/cpu.h"
#include "compiler/targets/grid.h"

typedef enum TcChildMessageKind { TC_CHILD_OUTPUT, TC_CHILD_FAILED, TC_CHILD_FINISHED } TcChildMessageKind;

typedef struct TcChildMessage {
  TcChildMessageKind kind;
  TcCpuOutput output; // Its bytes follow the message.
  TcGridFailure failure;
  char text[512];
  double seconds;
} TcChildMessage;

// Runs the launch `repeat` times, sends the outputs of the first, and ends the process. Of a launch with
// ranks it runs one.
_Noreturn void tc_serve_launch(const TcNativeCode *code, const TcLaunch *whole, int repeat, int pipe);

// The words of a memref over dense elements in the array's shape.
void tc_describe_dense(const TcArray *array, const uint8_t *bytes, int64_t *words);
