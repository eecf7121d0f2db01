// What the definition of an op works with. An op's function returns false once it has recorded a finding.
#pragma once

#include "interpreter/run.h"

typedef struct TcExec TcExec;
typedef struct TcStep TcStep;
typedef bool TcRunOp(TcExec *exec, const TcStep *step);

typedef struct TcOpMeaning {
  TcOpId id;
  TcRunOp *run; // NULL for a terminator that only hands its operands to the op around it.
  // Optional. Runs once before the program does; what it returns becomes the step's `plan`, which threads share.
  const void *(*prepare)(const TcOp *op, TcArena *arena);
  // For an element-wise op, in place of `run`: see interpreter/values/lanewise.h.
  const struct TcLaneOp *lanewise;
  // `run` takes its lane count from its operands, so that a scalar op can run on many lanes at once.
  bool is_lanewise;
  TcOpId same_as;      // In place of all the above: the op means what that one does.
  TcTrait trait;       // In place of `id`, for all ops that have it.
  const void *details; // For a family of ops that shares its functions.
} TcOpMeaning;

// The build registers each tc_ops_NAME under interpreter/ops.
typedef struct TcOpTable {
  const TcOpMeaning *ops;
  int op_count;
} TcOpTable;

extern const TcOpTable *const tc_op_tables[];
// NULL if the op has none of its own.
const TcOpMeaning *tc_meaning_of(TcOpId id);

typedef struct TcCode {
  const TcBlock *block;
  const TcStep *steps;
  int step_count;
  const int *arguments; // Slots.
  // Its ops are all constants, lanewise ops on scalars or calls of such code, so its arguments may be given many
  // lanes each. What it yields then has as many lanes, or just one if it depends on no such argument.
  bool is_lanewise;
} TcCode;

// An op, resolved to its function and to slots of the frame.
struct TcStep {
  TcRunOp *run;
  const int *operands;
  const int *results;
  const void *plan;
  TcRunOp *run_unwrapped; // If `run` adds a check, such as that of the op's promises, this is the op itself.
  const TcOp *op;
  const TcOpMeaning *meaning;
  const TcCode **regions; // The entry block of each; NULL if the region is empty.
  const TcCode **successors;
  const bool *is_last_use; // For each operand.
  bool is_invariant;       // Its result is the same all through a frame, so it need only be made once.
  bool ends_lives;         // Some operand may be large, and is not needed afterwards.
};

// One program of a grid, or one of its concurrent parts.
struct TcExec {
  TcData **slots;
  const TcRunOptions *options;
  const TcStep *step; // The one that is running.
  int64_t program[3];
  int64_t grid[3];
  int64_t steps_left;
  uint64_t noise_draws;      // See interpreter/rounding/perturb.h.
  struct TcMachine *machine; // What all programs share.
  struct TcActor *actor;     // The core's own state of this program.
};

// Operands

// It may have no lanes, if it is regular.
static inline const TcData *tc_in_lazily(const TcExec *exec, const TcStep *step, int operand) {
  return exec->slots[step->operands[operand]];
}

static inline const TcData *tc_in(const TcExec *exec, const TcStep *step, int operand) {
  return tc_with_lanes(tc_in_lazily(exec, step, operand));
}

// The first operand of a group; NULL if it is empty.
const TcData *tc_in_named(const TcExec *exec, const TcStep *step, const char *group);
// A scalar integer that steers the run, so that poison in it is undefined behaviour. `role` is like "loop bound".
bool tc_in_int(TcExec *exec, const TcStep *step, int operand, const char *role, int64_t *value);
// Likewise, each operand of a range.
bool tc_in_ints(TcExec *exec, const TcStep *step, TcRange operands, const char *role, int64_t *values);
// Likewise, a pair read by `mixed`: the constants, with the operands in the dynamic places.
bool tc_in_mixed(TcExec *exec, const TcStep *step, const char *group, const char *attribute, int64_t *values);
// The same check for every lane of data that `mask` (which may be NULL) leaves on.
bool tc_require_defined(TcExec *exec, const TcData *data, const TcData *mask, const char *role);

// Results. New lanes are defined and exact, but hold anything. NULL means that a finding has been recorded.

// With the static shape of the result's type.
TcData *tc_out(TcExec *exec, const TcStep *step, int result);
TcData *tc_out_shaped(TcExec *exec, const TcStep *step, int result, int rank, const int64_t *shape);
bool tc_out_int(TcExec *exec, const TcStep *step, int result, int64_t value);
// The very same data.
void tc_out_share(TcExec *exec, const TcStep *step, int result, const TcData *data);
// A copy of an operand, to be changed. At the operand's last use it is the operand's own storage, so read the other
// operands through pointers taken before, and this one not at all.
TcData *tc_out_copy(TcExec *exec, const TcStep *step, int result, int operand);
// The operands of a terminator, from `first` on, become the results.
void tc_out_yielded(TcExec *exec, const TcStep *step, const TcStep *terminator, int first);

// Temporaries, for tc_data_release.
TcData *tc_data_create(TcExec *exec, int rank, const int64_t *shape);
TcData *tc_data_clone(TcExec *exec, const TcData *data);
// As tc_copy_lanes and tc_fill_lanes into all of fresh data, on threads if it is large.
void tc_copy_all(const TcExec *exec, TcData *to, const TcData *from);
void tc_fill_all(const TcExec *exec, TcData *to, const TcData *scalar);
// Likewise, all of `from` into the box that starts at the offsets.
void tc_copy_into_box(const TcExec *exec, TcData *to, const int64_t *offsets, const TcData *from);
// The value of an integer, float or dense attribute, into data of its shape.
bool tc_data_from_attr(TcExec *exec, const TcAttr *attr, TcData *data);

// Regions

void tc_set_argument(TcExec *exec, const TcCode *code, int argument, const TcData *data);
// Fresh data for an argument, to be filled in.
TcData *tc_new_argument(TcExec *exec, const TcCode *code, int argument, int rank, const int64_t *shape);
bool tc_set_int_argument(TcExec *exec, const TcCode *code, int argument, int64_t value);
// Hands operands of `from` to arguments, all at once, so that a loop may swap them. Operands at their last use move.
void tc_pass_arguments(TcExec *exec, const TcStep *from, TcRange operands, const TcCode *code, int first_argument);
// Runs a region whose arguments are set, following its branches. Gives the terminator that left it, whose operands
// tc_in reads; NULL after a finding. Each call counts towards the step limit.
const TcStep *tc_run_code(TcExec *exec, const TcCode *code);
// For a kernel that does a block's work without running it.
void tc_note_reached(const TcExec *exec, const TcCode *code);
// For a kernel that is about to form so many products. They count towards the step limit.
bool tc_count_products(TcExec *exec, double count);
// For the function of a branch.
void tc_branch(TcExec *exec, const TcStep *step, int successor, TcRange operands);
// The function of any op with the trait TC_CALL.
bool tc_run_call(TcExec *exec, const TcStep *step);

// Findings, placed at the running step. The message follows the op's name: "divides by zero". All return false.

bool tc_undefined(TcExec *exec, TcFindingKind kind, int64_t lane, const char *format, ...) TC_PRINTF(4);
// "uses poison as its ROLE", with where the poison was made.
bool tc_poison_used(TcExec *exec, TcPoison poison, int64_t lane, const char *role);
bool tc_unchecked(TcExec *exec, const char *format, ...) TC_PRINTF(2);
// Adds a second place to the finding just recorded.
bool tc_relate_finding(TcExec *exec, const char *relation, TcSite site);
TcSite tc_site(const TcExec *exec, int64_t lane);

const TcLaunch *tc_launch_of(const TcExec *exec);

// Adds to what the program prints. The text shows the operands of the running step.
bool tc_program_print(TcExec *exec, const char *text);

// Zeroed memory that a dialect keeps for the life of one program, or one concurrent part, such as its pending copies.
// `key` is the address of any static object. `tc_program_arena` lives as long.
void *tc_program_state(TcExec *exec, const void *key, size_t size);
TcArena *tc_program_arena(TcExec *exec);
