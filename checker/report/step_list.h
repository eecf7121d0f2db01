// The lines for a series of steps, as they come. A run of steps that say nothing new is folded into one line.
#pragma once

#include "checker/report/report.h"

// `line` ends with a newline, and is the handler's to free.
typedef void TcStepLineHandler(void *state, TcText *line, TcVerdict verdict);

// A zeroed one, with its first two fields set, is ready.
typedef struct TcStepList {
  TcStepLineHandler *handler;
  void *state;
  TcReport held;      // The run so far.
  const char *reason; // That of its steps which changed the text; NULL if none did.
} TcStepList;

void tc_step_list_add(TcStepList *list, const TcReportStep *step);
// Gives the lines that were held back, and frees the list's memory.
void tc_step_list_flush(TcStepList *list);
