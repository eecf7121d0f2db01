// A reduced finding as a case folder, with the text of a bug report.
#pragma once

#include "checker/reduce/reduce.h"

typedef struct TcWriteUp {
  const char *folder;
  const char *target; // As --on takes it; may be NULL.
  const char *flags;  // The others that it takes to see the fault again, each after a space.
} TcWriteUp;

// Adds the report's text to `report`. The folder appears whole or not at all, and may exist only if it is empty.
bool tc_write_reduction(const TcReduction *reduction, const TcWriteUp *options, TcText *report, TcError *error);
