// The line that announces a dump, such as: // -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //
#pragma once

#include <stdbool.h>

typedef struct TcHeader {
  char pass[160];     // As on a command line, if the header gives that; else the name of its class.
  char function[320]; // The func.func that the pass ran on, if the header says; else empty.
  int number;         // Its position in the log, from 1.
  bool is_after;
  bool has_failed;
  bool is_nested; // The pass runs on something inside the module.
} TcHeader;

// Where a header starts in the line; NULL if it has none.
const char *tc_header_find(const char *line);
// Reads a header that tc_header_find found. Its number is left 0.
TcHeader tc_header_parse(const char *start);
