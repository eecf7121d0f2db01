// The flags that say what to run and how, which several commands share.
#pragma once

#include "checker/compare/differ.h"
#include "checker/hardware/hardware.h"
#include "tools/flags/flags.h"

extern const TcFlag tc_launch_flags[];
extern const TcFlag tc_tolerance_flags[];

typedef struct TcLaunchFlags {
  const char *program; // A path, or NULL if there is no operand.
  TcInputRequest inputs;
  TcRunOptions run;
  int threads;
  int schedules;
  const char *warning; // About the case folder; may be NULL.
} TcLaunchFlags;

// The first operand is the program. If it is a case folder, flags take precedence over what the case says.
bool tc_read_launch_flags(TcCall *call, TcLaunchFlags *flags, TcError *error);
// With no tolerance and no hooks.
TcDifferOptions tc_differ_options(const TcLaunchFlags *flags);
// `text` then holds the file, or standard input for "-", and is to be freed even if this fails.
bool tc_read_source(const char *path, TcText *text, TcSource *source, TcError *error);
bool tc_read_tolerance(const TcCall *call, TcTolerance *tolerance, TcError *error);
bool tc_read_target_flag(const TcCall *call, TcTarget *target, TcError *error);
