// The inputs of a program: what the user asked for, and the arrays that this comes to.
#pragma once

#include "interpreter/run.h"

typedef TC_LIST(const char *) TcStringList;

// One array for each argument of the source's entry. The list and the arrays' bytes are from the heap.
typedef struct TcInputSet {
  TcArrayList arguments;
  int64_t grid[3];
} TcInputSet;

typedef TC_LIST(TcInputSet) TcInputSets; // From the heap.

typedef struct TcInputRequest TcInputRequest;
// Appends at least one set, or fails. `options` are those of the runs to come.
typedef bool TcGenerateInputs(const TcOp *entry, const TcInputRequest *request, const TcRunOptions *options,
                              TcInputSets *sets, TcError *error);

struct TcInputRequest {
  const char *entry;          // NULL for the only public function.
  int64_t grid[3];            // Zeros if none was given.
  TcStringList arguments;     // Each a number, or the path of a .npy file.
  TcGenerateInputs *generate; // For an entry that takes arguments when none were given. May be NULL.
};

// The function to run. The error for a wrong name suggests the nearest one.
const TcOp *tc_find_entry(const TcOp *module, const char *name, TcError *error);

// Reads or generates the sets, and holds each argument against its type.
bool tc_make_inputs(const TcOp *entry, const TcInputRequest *request, const TcRunOptions *options, TcInputSets *sets,
                    TcError *error);
void tc_input_set_free(TcInputSet *set);
void tc_input_sets_free(TcInputSets *sets);
