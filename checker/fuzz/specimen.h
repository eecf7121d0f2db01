// The programs of a campaign: generated ones, and mutants of the user's cases.
#pragma once

#include "checker/compare/version.h"
#include "checker/generate/program.h"

// Mutants count as one more family.
enum { TC_FAMILY_CASES = TC_FAMILY_COUNT, TC_ORIGIN_COUNT };

typedef struct TcSeedCase {
  TcVersion *version;
  TcInputs inputs;
} TcSeedCase;

typedef TC_LIST(TcSeedCase) TcSeedCases;

// All that a program is made from.
typedef struct TcChoice {
  int64_t number; // In the campaign, from 0.
  int origin;     // A TcFamily, or TC_FAMILY_CASES.
  int seed_case;
  uint64_t seed;
  TcFeatures features;
} TcChoice;

typedef struct TcFuzzSpecimen {
  TcGeneratedProgram program; // Of a mutant only the text, which is empty if no mutant was found.
  TcInputRequest inputs;
} TcFuzzSpecimen;

const char *tc_origin_name(int origin);

// Adds a program, a case folder, or all the cases under a folder. The list is to be freed even if this fails.
bool tc_load_seed_cases(TcSeedCases *cases, const char *path, TcError *error);
void tc_seed_cases_free(TcSeedCases *cases);

// Its program is to be freed.
TcFuzzSpecimen tc_make_specimen(const TcChoice *choice, const TcSeedCases *cases, int mlir_version);
TcSpan tc_specimen_text(const TcFuzzSpecimen *specimen);
