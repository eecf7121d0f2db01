// The mutation score: how many of the faults planted in the passes' outputs a suite catches.
// docs/internals/contributing.md describes the method.
#pragma once

#include "checker/cases/case.h"
#include "checker/mutants/faults.h"
#include "checker/own_passes.h"

// A place for a fault.
typedef struct TcFaultSite {
  int op; // In the order of tc_op_collect.
  int variant;
} TcFaultSite;

// Cases with one and the same program are a pass's tests on that program.
typedef struct TcSuiteProgram {
  TcSource source;
  TC_LIST(TcCase) cases;
  const char *folder; // Of the first case.
} TcSuiteProgram;

// What one pass made of one program, if it changed it.
typedef struct TcPassOutput {
  int program;
  int pass; // Among the study's.
  const char *before;
  const char *after;
  TC_LIST(TcFaultSite) sites[TC_FAULT_KIND_COUNT];
} TcPassOutput;

typedef enum TcFate {
  TC_FATE_CAUGHT,     // The probes show that it changes behaviour, and the suite fails.
  TC_FATE_SURVIVED,   // They do, and the suite passes.
  TC_FATE_EQUIVALENT, // Neither tells it from the true output.
  TC_FATE_UNPROVEN,   // The suite fails, but the probes show nothing.
  TC_FATE_INVALID,    // It does not verify.
  TC_FATE_COUNT,
} TcFate;

typedef struct TcMutant {
  int output;
  TcFaultKind kind;
  TcFaultSite site;
  TcFate fate;
  const char *description; // The op and what was done to it.
  int line;                // Of the op, in the pass's output.
  // Of a survivor:
  TcVerdict verdict;   // The suite's.
  const char *witness; // What a probe saw.
  const char *folder;  // Where it was saved; may be NULL.
} TcMutant;

typedef struct TcStudy {
  // Given:
  TcOwnPasses passes;
  TcStringList folders;
  int count; // Of mutants to draw.
  uint64_t seed;
  const char *survivors_folder;             // May be NULL.
  void (*on_progress)(int done, int count); // Likewise.

  // Found:
  TcArena arena;
  TC_LIST(TcSuiteProgram) programs;
  TcStringList pass_names; // Each once, in the order in which they first changed a program.
  TC_LIST(TcPassOutput) outputs;
  TC_LIST(TcMutant) mutants; // By program, then by output.
  TcStringList left_out;     // Cases that fail with no fault planted.
} TcStudy;

// The arena is to be freed even if this fails.
bool tc_study_mutants(TcStudy *study, TcError *error);
