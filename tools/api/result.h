// What the library's calls fill in.
#pragma once

#include "checker/report/report.h"
#include "tools/api/tilecheck.h"

typedef struct TcNamedOutput {
  const char *name;
  const char *type;
  TcArray array;
} TcNamedOutput;

struct TcResult {
  TcArena arena;
  TcVerdict verdict;
  json_t *report;
  char *json; // The report, as text from the heap.
  TcText text;
  TC_LIST(TcNamedOutput) outputs;
};

// These take over the report, the text and the outputs' arrays.
TcResult *tc_new_result(TcVerdict verdict, json_t *report, TcText *text);
void tc_take_outputs(TcResult *result, TcRunResult *run, int ranks);

TcResult *tc_new_error_result(const TcError *error);
