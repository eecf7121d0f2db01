// What is under test, and one program to try it on.
#pragma once

#include "checker/fuzz/outcome.h"
#include "checker/own_passes.h"

#define TC_DEFAULT_TIMEOUT 10

// What is under test.
typedef struct TcSubject {
  TcOwnPasses own;     // If there is no command.
  const char *command; // For the shell. It reads a program on standard input, and prints one on standard output.
  double timeout;      // Seconds for one program; 0 for TC_DEFAULT_TIMEOUT.
} TcSubject;

typedef struct TcAttempt {
  TcSource source;
  // The inputs, limits and tolerance. The hooks are ignored.
  TcDifferOptions options;
  // The source is compared with the last output, and pass by pass only if that shows a fault. This asks for the
  // second at once, which also finds a fault that a later pass hides.
  bool is_stepwise;
  // Never go pass by pass through a command, which takes a second run of it. `pass` then stays empty.
  bool skips_blame;
  // If not NULL, a finding is saved there as a case folder: the source, with the one input set that shows the fault.
  // The command's output, if there is one, is its after.mlir.
  const char *save_folder;
} TcAttempt;
