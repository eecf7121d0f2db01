// Runs the RUN lines of existing lit tests, and checks every function of what they print. See docs/guides/lit.md.
#pragma once

#include "checker/compare/differ.h"

typedef struct TcSweptLine {
  const char *file;
  int line;
  const char *command; // NULL if the line was skipped.
  const TcReport *report;
} TcSweptLine;

typedef struct TcSweepOptions {
  TcStringList paths; // Files, and folders of .mlir files.
  TcStringList tools; // As in TcLitFile.
  int64_t timeout;    // Seconds for one command.
  TcDifferOptions differ;
  void (*on_line)(void *state, const TcSweptLine *line);
  void *state;
} TcSweepOptions;

// Fails if a file cannot be read, or none has a RUN line.
bool tc_sweep(const TcSweepOptions *options, TcError *error);

// What an unchecked step is counted under: the op at fault, or else the start of its message.
TcSpan tc_unchecked_cause(const TcReportStep *step);
