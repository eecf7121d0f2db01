// The PTX that Triton prints under NVPTX_ENABLE_DUMP=1. Nothing marks its end, and a script's own output may follow.
#pragma once

#include "base/text.h"

typedef struct TcPtxDump {
  bool is_open;
  int depth; // Of braces and parentheses.
  int first_line;
  TcText text;
} TcPtxDump;

bool tc_starts_ptx_dump(const char *line);
// False if the line is no longer PTX.
bool tc_add_ptx_line(TcPtxDump *dump, const char *line);
