// Small well-typed programs that are free of undefined behaviour, made from a seed. docs/guides/fuzzing.md lists
// the families and their features.
#pragma once

#include "checker/inputs/generate.h"

typedef enum TcFamily {
  TC_FAMILY_ARITH,  // Scalar arith and math at edge values.
  TC_FAMILY_LOOPS,  // affine and scf loop nests over memrefs.
  TC_FAMILY_VECTOR, // Vector code, with transfers from and to tensors and memrefs.
  TC_FAMILY_LINALG, // linalg and tensor ops.
  TC_FAMILY_TRITON,
  TC_FAMILY_DISTRIBUTED,
  TC_FAMILY_TOSA,
  TC_FAMILY_STABLEHLO,
  TC_FAMILY_COUNT,
} TcFamily;

// Bit N allows feature N of a family: one kind of statement, or one habit such as aliasing views.
// Every set is valid, the empty one too.
typedef uint64_t TcFeatures;

typedef struct TcProgramRequest {
  TcFamily family;
  uint64_t seed;
  TcFeatures features;
  int mlir_version; // The release whose spellings to use, from 16 up; 0 for the newest. Triton has just one.
  int set_count;    // Of inputs; 0 for one.
} TcProgramRequest;

#define TC_GENERATED_ENTRY "main"

typedef struct TcGeneratedProgram {
  TcText text;
  TC_LIST(TcGeneratedSet) sets; // The program is defined on each, and leaves no poison in its outputs.
  TcFeatures used;              // The features that it came to have.
} TcGeneratedProgram;

const char *tc_family_name(TcFamily family);
int tc_feature_count(TcFamily family);
// A swarm: few features for some seeds and many for others.
TcFeatures tc_random_features(TcFamily family, uint64_t seed);

// The same request gives the same bytes on every machine. Nothing is parsed or run.
void tc_generate_program(const TcProgramRequest *request, TcGeneratedProgram *program);
void tc_generated_program_free(TcGeneratedProgram *program);
