// Makes a program of one of IREE's dispatches: a function whose arguments and results are the dispatch's bindings.
#pragma once

#include "ir/parse.h"

#define TC_LAUNCHER_NAME "tilecheck_launch"

// All that a dispatch's first version says of its bindings, as text. A zeroed one is empty.
typedef struct TcLauncher {
  TcText parameters;
  TcText arguments;
  TcText attributes;
  TcText input_types;
  TcText output_types;
  int output_count;
} TcLauncher;

// Chooses push constants that meet the function's assumptions. Fails if they do not give each binding its place.
bool tc_launcher_plan(TcLauncher *launcher, TcSource program, const char *function, TcError *error);
// The text to add to any version of the dispatch. `is_in_module` says that a module stands around the function.
void tc_launcher_print(TcText *out, const TcLauncher *launcher, const char *program, const char *function,
                       bool is_in_module);
void tc_launcher_free(TcLauncher *launcher);
