// The flags that say what to run and how, which several commands share.
#pragma once

#include "conformance/harness/hardware.h"
#include "tools/cli/command.h"

extern const TcFlag tc_launch_flags[];

typedef struct TcLaunchFlags {
  const char *program; // A path, or NULL if there is no operand.
  TcInputRequest inputs;
  TcRunOptions run;
  int threads;
  int schedules;
} TcLaunchFlags;

// The first operand is the program. If it is a case folder, flags take precedence over what the case says.
bool tc_read_launch_flags(TcCall *call, TcLaunchFlags *flags, TcError *error);
bool tc_read_target_flag(const TcCall *call, TcTarget *target, TcError *error);
