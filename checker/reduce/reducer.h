// The state of a reduction, and the tests that a smaller candidate must pass.
#pragma once

#include "checker/reduce/reduction.h"

typedef struct TcReducer {
  const TcReduceOptions *options;
  TcReduction *reduction;
  TcReproducer *best;
  const char *folder; // Temporary. Attempts save their findings here.
  double deadline;
  TcRunOptions run;       // With a step limit that the source is well within.
  bool source_has_poison; // In its outputs. If not, no candidate may.
  TcMap rejected;         // Hashes of the candidates that the subject was tried on in vain.
  bool is_replaying;      // Only inputs change, so the subject's last output stands in for it.
} TcReducer;

// Finds the fault, and the one set of inputs that shows it. The reducer is to be ended even if this fails.
bool tc_reducer_start(TcReducer *reducer, TcSource source, TcError *error);
void tc_reducer_end(TcReducer *reducer);
bool tc_reducer_has_time(const TcReducer *reducer);

// These make the candidate the best one if it fails in the same way. The first two take it over.
bool tc_try_smaller(TcReducer *reducer, TcSpecimen candidate);
bool tc_try_any_size(TcReducer *reducer, TcSpecimen candidate, const char *pass_list);
bool tc_try_pass_list(TcReducer *reducer, const char *pass_list);

// The program as the guilty pass received it. False if that cannot be had.
bool tc_input_of_guilty_pass(TcReducer *reducer, TcSpecimen *specimen);

// Our passes, or the command.
const char *tc_pass_list_of(const TcSubject *subject);
TcReproducer tc_copy_reproducer(const TcReproducer *reproducer);
void tc_reproducer_free(TcReproducer *reproducer);
