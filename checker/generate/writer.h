// Writes a program line by line, and remembers enough about each value to use it without undefined behaviour.
//
// Formats use `$` and a letter, since MLIR is full of `%`:
//   $v, $t, $e  a TcGenValue *: its name (which counts as a use), its type, its element type
//   $V, $T, $A  a TcGenValues: names, types, or "name: type", with commas between
//   $l          a TcGenInts, with commas between
//   $y          a TcGenType
//   $d, $s      an int, a string
//   $r          takes nothing: the type of the op's result
#pragma once

#include "checker/generate/program.h"
#include "checker/generate/types.h"

typedef enum TcGenAffineRole {
  TC_GEN_NOT_AFFINE,
  TC_GEN_DIMENSION,
  TC_GEN_SYMBOL,
} TcGenAffineRole;

typedef struct TcGenValue {
  const char *name;
  TcGenType type;
  TcGenRange range; // Holds every element of an integer value, on every input.
  TcGenAffineRole role;
  const struct TcGenValue *buffer; // Two memrefs may overlap only if they have the same.
  const char *literal;             // Of a constant.
  const char *symbol;              // Of a global.
  bool is_on_heap;
  bool is_read_only;   // A pointer argument that several loads may share.
  bool has_fixed_bits; // A float that no arithmetic made, so that even a NaN's bits are known.
  bool is_counter;     // Of an enclosing loop.
  int length;          // The elements that a pointer argument needs.
  int uses;
  int touched; // When it was last made or used.
} TcGenValue;

typedef struct TcGenValues {
  int count;
  TcGenValue *at[TC_GEN_LIST_LIMIT];
} TcGenValues;

#define TC_GEN_VALUES(...)                                                                                             \
  ((TcGenValues){(int)(sizeof((TcGenValue *[]){__VA_ARGS__}) / sizeof(TcGenValue *)), {__VA_ARGS__}})
#define TC_GEN_NO_VALUES ((TcGenValues){0})

typedef TC_LIST(TcGenValue *) TcGenPool;

// An open region. It starts as a copy of the one around it.
typedef struct TcGenScope {
  struct TcGenScope *outer;
  TcGenValues results; // Of the op that holds it.
  int first_value;
  int depth;
  bool is_scalar; // The body of a linalg op or the like: scalar arithmetic only.
  // In a parallel loop, the one memref that may be written, and the leading indices of every access to it.
  bool is_parallel;
  TcGenValue *owned;
  TcGenValues owned_indices;
} TcGenScope;

typedef struct TcGenFunction {
  bool is_entry; // Only the entry gains arguments as it is written.
  TcGenPool arguments;
  TcGenPool constants;
  TcGenPool values; // Those in scope.
  TcText body;
  TcGenScope *scope;
} TcGenFunction;

// Features that colour all statements. They come first in each family.
typedef enum TcGenHabit {
  TC_GEN_FLOATS,
  TC_GEN_NARROW_FLOATS,
  TC_GEN_MIXED_WIDTHS,
  TC_GEN_EDGE_CONSTANTS,
  TC_GEN_RUNTIME_SIZES,
  TC_GEN_UNIT_SIZES,
  TC_GEN_HABIT_COUNT,
} TcGenHabit;

typedef struct TcGen {
  TcArena arena;
  TcProgramRequest request;
  TcFeatures used;
  uint64_t draws;
  int clock;
  int name_count;
  int statements_left;
  TcGenElement usual_element;
  TcText module; // Globals, and the functions that are finished.
  TcGenFunction *function;
  int64_t grid[3];
  int ranks;
  bool is_host; // The entry of a distributed program is a host function.
} TcGen;

// From `low` to `high`, both included.
int tc_gen_draw(TcGen *gen, int low, int high);
uint64_t tc_gen_bits(TcGen *gen);
bool tc_gen_chance(TcGen *gen, int percent);
// Like a chance, but never unless the request allows the habit.
bool tc_gen_habit(TcGen *gen, TcGenHabit habit, int percent);
// One of the words, which single spaces part.
const char *tc_gen_word(TcGen *gen, const char *words);
TcGenInts tc_gen_permutation(TcGen *gen, int count);
#define TC_GEN_ONE_OF(gen, array) ((array)[tc_gen_draw(gen, 0, TC_COUNT(array) - 1)])

// Whether the text is for this release of MLIR or a later one.
bool tc_gen_since(const TcGen *gen, int version);
bool tc_gen_is_kernel(const TcGen *gen);

void tc_gen_add(TcGenValues *values, TcGenValue *value);
// A name, which no statement may use until it is offered.
TcGenValue *tc_gen_name(TcGen *gen, TcGenType type);
TcGenValues tc_gen_names_like(TcGen *gen, TcGenValues models);
TcGenValue *tc_gen_offer(TcGen *gen, TcGenValue *value);
void tc_gen_offer_all(TcGen *gen, TcGenValues values);
// Takes back the value that was offered last, because it is not defined throughout, and returns it.
TcGenValue *tc_gen_withdraw(TcGen *gen);

const char *tc_gen_text(TcGen *gen, const char *format, ...);
// Joins with a comma, unless the list is still empty.
void tc_gen_join(TcGen *gen, const char **list, const char *item);
void tc_gen_line(TcGen *gen, const char *format, ...);
// Writes "%name = ...", and offers the result.
TcGenValue *tc_gen_op(TcGen *gen, TcGenType type, const char *format, ...);
void tc_gen_results(TcGen *gen, TcGenValues results, const char *format, ...);
// Writes the first line of an op with a region. Its results are offered when it is closed.
void tc_gen_open(TcGen *gen, TcGenValues results, const char *format, ...);
// Goes on to the op's next region or block, as with "} else {".
void tc_gen_reopen(TcGen *gen, const char *format, ...);
void tc_gen_close(TcGen *gen, const char *format, ...);
// "scf.yield %a, %b : i32, f32", or just the name.
void tc_gen_terminator(TcGen *gen, const char *name, TcGenValues values);

// Makes `function` the one being written, and returns the one that was.
TcGenFunction *tc_gen_begin_function(TcGen *gen, TcGenFunction *function);
// `heading` is such as "private @f", and `attributes` may be empty.
void tc_gen_end_function(TcGen *gen, const char *heading, const char *attributes, TcGenValues results,
                         TcGenFunction *outer);
