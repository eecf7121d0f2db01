// A log is checked on its entry and on each other public function, since a caller may use any of them. In a
// partial program that holds for private functions too: the log may show their callers only after a pass broke them.
#pragma once

#include "checker/compare/differ.h"

typedef struct TcOtherFunction {
  const char *name;
  TcDiffer *differ;
} TcOtherFunction;

// A zeroed one has none.
typedef struct TcOtherFunctions {
  TcArena arena;
  TC_LIST(TcOtherFunction) functions;
  const char *left_out; // Says why a function that no checked one reaches cannot be checked; NULL if there is none.
} TcOtherFunctions;

// Gives the entry's differ, or NULL on an error. If the options name no entry, it starts the others too, with generated
// inputs and no hooks, and warns in the report of those that cannot be checked.
TcDiffer *tc_start_all_functions(TcOtherFunctions *others, TcSource program, bool is_partial,
                                 const TcDifferOptions *options, TcReport *report, TcError *error);
void tc_other_functions_end(TcOtherFunctions *others);

// For a step that the others have just been given.
TcReportStep tc_worst_of_functions(TcOtherFunctions *others, TcReportStep of_entry);
