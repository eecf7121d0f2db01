// Reads the RUN lines of a lit test, and takes from each the commands that transform the test's own file.
#pragma once

#include "checker/cases/inputs.h"

typedef struct TcRunLine {
  int line;
  // For the shell, with every word quoted: the tools at the start of the pipeline, printing to standard output.
  // NULL unless the line starts with a tool that reads %s.
  const char *command;
} TcRunLine;

typedef TC_LIST(TcRunLine) TcRunLines;

typedef struct TcLitFile {
  const char *path;
  const char *text;
  const char *scratch; // A folder, for %t.
  TcStringList tools;  // Besides those whose names end in "opt".
} TcLitFile;

TcRunLines tc_read_run_lines(TcArena *arena, const TcLitFile *file);
