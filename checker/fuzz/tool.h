// Finds out what an outside command can do, and shares one start of it among many programs.
#pragma once

#include "checker/fuzz/attempt.h"

typedef struct TcTool {
  bool splits; // With --split-input-file it treats each part of its input on its own, as mlir-opt does.
  bool refuses_empty_module;
  int mlir_version; // 0 if it does not say.
} TcTool;

// Fails if the shell cannot run the command.
bool tc_probe_tool(const TcSubject *subject, TcTool *tool, TcError *error);

typedef struct TcPart {
  TcSpan source;
  // If it is neither, the program must be run alone.
  TcText output;
  TcText refusal;
} TcPart;

// For a worker, and a tool that splits. The texts of the parts are to be freed.
void tc_transform_together(const TcSubject *subject, TcPart *parts, int count);
