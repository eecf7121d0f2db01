// The inputs of a program: what the user asked for, and the arrays that this comes to.
#pragma once

#include "checker/inputs/generate.h"
#include "checker/inputs/rank_inputs.h"

// One array for each argument of the source's entry, and a grid.
typedef TcGeneratedSet TcInputSet;

#define TC_LARGEST_GRID INT32_MAX // Along one axis.
#define TC_MOST_RANKS 4096
#define TC_RANK_PLACEHOLDER "{rank}"
const char *tc_path_for_rank(TcArena *arena, const char *text, int rank);

typedef struct TcInputRequest {
  const char *entry;      // NULL for the only public function that nothing calls.
  int64_t grid[3];        // Zeros if none was given.
  int64_t block[3];       // The threads of a lowered kernel's block. Likewise.
  int64_t shared_bytes;   // Its dynamic shared memory,
  bool has_shared_bytes;  // if that was given.
  TcStringList arguments; // Each a number, or the path of a .npy file. With none, they are generated.
  int set_limit;          // Of generated sets; 0 for all.
  int ranks;              // 0 for a program that is not distributed.
  bool avoids_extremes;   // A diff leaves out the generated sets with a float that is not from -100 to 100.
  bool may_alias;         // Generated buffers may overlap.
  TcChoices choices;      // For the given arguments.
  // Sets in memory, which take the place of all the above but the entry. They are borrowed.
  const TcInputSet *sets;
  int set_count;
} TcInputRequest;

typedef struct TcInputs {
  TcInputSet given;
  const TcInputSet *borrowed;
  TcGenerated generated;
  bool are_generated;
  int set_count; // If 0, the program is defined on no generated set, and `generated` says why.
} TcInputs;

// The function to run. The error for a wrong name suggests the nearest one.
const TcOp *tc_find_entry(const TcOp *module, const char *name, TcError *error);
// For the interpreter, which can run a function up to an op that was not read.
const TcOp *tc_find_entry_to_run(const TcOp *module, const char *name, TcError *error);

bool tc_is_public(const TcOp *function);
// The names that the ops call, other than from within the function of that name. The map is to be freed.
TcMap tc_called_functions(TcOpList ops);

// Reads or generates the inputs, and holds each argument against its type. They are to be freed even if this fails.
bool tc_make_inputs(const TcOp *entry, const TcInputRequest *request, const TcRunOptions *options, TcInputs *inputs,
                    TcError *error);
void tc_inputs_free(TcInputs *inputs);

const TcInputSet *tc_input_set(const TcInputs *inputs, int set);
// How many of the set's arrays are one rank's.
int tc_arguments_per_rank(const TcInputSet *set);
TcLaunch tc_launch_on(const TcOp *entry, const TcInputSet *set, int threads);
// For inputs with no set.
void tc_print_why_no_inputs(TcText *out, const TcInputs *inputs);
