// The reference interpreter: runs a verified program, with every check on.
#pragma once

#include "interpreter/values/data.h"
#include "ir/finding_kind.h"

typedef enum TcRunStatus {
  TC_RUN_OK,
  TC_RUN_UNDEFINED,
  TC_RUN_UNCHECKED,
} TcRunStatus;

// A point in a run.
typedef struct TcSite {
  const TcOp *op;     // NULL if there is none.
  int64_t program[3]; // The first is -1 if no one program is meant.
  int64_t lane;       // -1 if no one lane is meant.
  bool is_rank;       // The run is distributed, and the first of `program` is a rank.
  bool is_thread;     // `lane` is a thread of a lowered kernel.
} TcSite;

// Of a race among the threads of one program.
typedef enum TcThreadRace { TC_NO_THREAD_RACE, TC_RACE_ON_SHARED, TC_RACE_OF_THREADS_ON_GLOBAL } TcThreadRace;

typedef struct TcFinding {
  TcFindingKind kind;
  TcThreadRace race;
  char message[768]; // Names the op, but not its place.
  TcSite site;
  TcSite related;       // The other access of a race, where poison was made, or where an address wrapped.
  const char *relation; // "made at", "races with", ...
  // For an access outside an argument: which one (else -1), and the byte just after the access (negative if before).
  int argument;
  int64_t needed_bytes;
} TcFinding;

typedef enum TcEffectKind {
  TC_NO_EFFECT,
  TC_EFFECT_PRINT,
  TC_EFFECT_CALL,
  TC_EFFECT_GLOBAL,
  TC_EFFECT_COUNT
} TcEffectKind;

// A buffer argument as the run left it, or a result. Or an effect: a value that was printed, an argument of a function
// that is only declared, or a public global.
typedef struct TcOutput {
  bool is_result; // Of a call's argument: the call has results.
  int index;
  TcArray array;
  TcPoison *poison;  // For each element; NULL if all are defined.
  TcShadow *shadows; // For each element; NULL if all are exact.
  int rank;          // Whose output it is, in a distributed run.
  TcEffectKind effect;
  const char *name; // Of the function or the global.
} TcOutput;

typedef TC_LIST(TcOutput) TcOutputList;
enum { TC_MOST_EFFECTS = 1 << 12 };
typedef TC_LIST(const char *) TcFunctionNames;

// Noise for Monte Carlo arithmetic. A zeroed one adds none.
typedef struct TcPerturbation {
  uint64_t seed;
  double scale; // 1 for as much as rounding could add. Runs with opposite scales get opposite noise.
} TcPerturbation;

// Sees each result of an op, each time that the op runs. `program` is as in a TcSite.
typedef void TcObserver(void *state, const TcValue *value, const TcData *data, const int64_t program[3]);

enum { TC_INSPECTED_OPERANDS = 3 };
// Sees each op just before it runs, with its first operands. Those that it lacks are NULL.
typedef void TcInspector(void *state, const TcOp *op, const TcData *const *operands);

// What becomes of the results that a specification leaves to the implementation.
typedef enum TcOpenResults {
  TC_OPEN_CHOSEN,       // They are our choices.
  TC_OPEN_BF16_FACTORS, // So they are, but a dot of the default precision cuts its f32 factors to bf16.
  // Those that may be anything, such as a quotient by zero, are one of these fillers.
  TC_OPEN_ZERO,
  TC_OPEN_ONE,
  TC_OPEN_MINUS_ONE,
  TC_OPEN_LEAST,
  TC_OPEN_GREATEST,
  TC_OPEN_POISON, // They are poison, as are those that are one of a few, such as the ties of a sort.
} TcOpenResults;

// Integers count as signed.
TcLane tc_open_filler(TcOpenResults filler, TcScalarType type);

struct TcExec;
struct TcStep;
// Stands in for the op by which a wrapper calls a lowered function.
typedef bool TcLoweredCaller(struct TcExec *exec, const struct TcStep *step, const void *state);

typedef enum TcFlushing {
  TC_FLUSHES_NOTHING,
  TC_FLUSHES_ROOTS,     // sqrt, rsqrt and floor read a subnormal f32 as zero, as Triton's do on a GPU.
  TC_FLUSHES_LIBDEVICE, // So may those that it takes from libdevice, which give none either.
  TC_FLUSHING_COUNT,
} TcFlushing;

typedef struct TcRunOptions {
  bool wide;              // Carry shadows.
  const bool *is_shared;  // By op id: the other version approximates alike, so the op adds no slack. May be NULL.
  bool zero_masked_loads; // Masked lanes of a load with no fill value are zero, as NVIDIA code leaves them.
  bool has_tensor_cores;  // The bounds and the noise of a dot allow for sums that are truncated.
  TcFlushing flushing;
  // Within a dispatch too, IREE's scatter drops an update that is out of range. Otherwise that is undefined there.
  bool drops_stray_updates;
  bool warns;           // Look for what is legal but seldom meant, at some cost in time.
  int64_t step_limit;   // For one program. A block that runs is a step, and so are 64 lanes that are made. 0 for
                        // TC_DEFAULT_STEP_LIMIT.
  int64_t memory_limit; // Bytes; 0 for TC_DEFAULT_MEMORY_LIMIT.
  TcText *printed;      // Receives what the program prints; may be NULL.
  uint64_t schedule;    // 0 runs ranks in order, each until it waits. Another value seeds an interleaving.

  TcOpenResults open_results;
  TcLoweredCaller *call_lowered; // For a convention that the interpreter does not know; may be NULL.
  const void *call_state;

  bool traces_effects;
  TcFunctionNames traced_functions; // Calls of these declarations are effects, whose results are made up.
  bool finds_endless_loops;         // A loop whose state repeats is undefined, and need not wait for the step limit.
  bool *reached;                    // By op id: set for each op that runs.

  // Any of these makes the run use one thread.
  TcPerturbation perturbation;
  bool holds_fixed_decisions; // See interpreter/rounding/fixed_decisions.h.
  TcInspector *inspector;
  void *inspector_state;
  TcObserver *observer;
  void *observer_state;
  struct {
    bool is_on;
    bool is_result;
    int index;
    int rank;
    int64_t element;
  } watch; // An element of an output, whose last store the result then names.
} TcRunOptions;

#define TC_DEFAULT_STEP_LIMIT (INT64_C(1) << 27)
#define TC_DEFAULT_MEMORY_LIMIT (INT64_C(8) << 30)

typedef struct TcRunResult {
  TcRunStatus status;
  TcFinding finding;
  // Buffer arguments, then results; only if the status is ok. Poison in them is for the caller to judge.
  // In a distributed run: those of rank 0, then those of rank 1, and so on.
  TcOutputList outputs;
  // If they are traced. Printed values are the first ones only, and none if the run had to repeat itself.
  TcOutputList effects[TC_EFFECT_COUNT];
  int64_t unconsumed_signals;
  int64_t unfreed_buffers; // On the heap, with those that are returned.
  int64_t steps;           // Of all programs.
  int64_t products;        // In the contractions of linalg.
  TcSite watched;          // For a result that is no buffer, the op that defines it.
  // In a wide run: a branch, a mask or an address that rounding could have changed. The bounds then do not hold.
  const TcOp *unstable_branch;
  // Of all such masks and addresses, in order. Not of conditions, which another version may have inverted.
  uint64_t unstable_hash;
  bool has_unstable_condition;
  TcFinding warnings[TC_WARNING_COUNT]; // The first of each kind. The kind of the others is none.
  bool has_unequal_copies;  // Threads stored copies of an element that differ a little, so the order matters.
  bool zeroed_masked_loads; // As the options had it, for a replay.
} TcRunResult;

// The result points into the entry's context. The same launch always gives the same bits and the same finding.
void tc_interpret(const TcLaunch *launch, const TcRunOptions *options, TcRunResult *result);
void tc_run_result_free(TcRunResult *result);

// Describes the first poison in the outputs. False if there is none.
bool tc_find_poison_output(const TcLaunch *launch, const TcRunResult *result, TcFinding *finding);

// Adds where a poison comes from. `anywhere` is any op of the program.
void tc_describe_poison(TcFinding *finding, const TcOp *anywhere, TcPoison poison);
// Describes the first offset in a Triton function that could wrap at sizes which its signature allows.
bool tc_find_large_offset(const TcOp *entry, TcFinding *warning);

// The message, then indented lines with the places.
void tc_finding_print(TcText *out, const TcFinding *finding);
// "kernel.py:41:4 by program (0, 1, 0), lane 3"
void tc_site_print(TcText *out, TcSite site);

// Whether the interpreter has a definition of the op.
bool tc_interpreter_runs(const TcOpDef *def);
// Starts a line that names each op of the module that has none, if there are several.
void tc_print_unsupported_ops(TcText *out, const TcOp *anywhere);
// Whether the run stopped at an op that could not be read. The error then says why, and where in the text.
bool tc_finding_is_unread_op(const TcFinding *finding, TcError *error);
