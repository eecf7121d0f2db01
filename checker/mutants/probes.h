// Tells whether a mutant changes behaviour, with neither the suite's inputs nor the code that gives verdicts:
// on generated inputs, grids, numbers of ranks and schedules, bit for bit.
#pragma once

#include "checker/compare/version.h"

typedef struct TcProbe {
  TcInputSet inputs;
  uint64_t schedule;
} TcProbe;

// Runs are made when they are first needed, and kept.
typedef struct TcProbes {
  TcVersion *source;
  TcGenerated generated;
  TC_LIST(TcProbe) list;
  TcVersion *original; // The output of a pass, with no fault.
} TcProbes;

// There may be no probes, if the program is defined on no generated input.
void tc_probes_create(TcProbes *probes, TcSource source, const TcInputRequest *request, uint64_t seed);
void tc_probes_free(TcProbes *probes);

void tc_probes_set_original(TcProbes *probes, const char *text);
// The first probe on which the original is defined and the mutant does something else, or NULL. Says what that is.
const TcProbe *tc_find_witness(TcProbes *probes, TcVersion *mutant, TcText *difference);
