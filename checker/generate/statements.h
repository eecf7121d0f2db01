// A statement writes a few ops that are defined whatever their operands hold. Each is one feature of the families that
// take its group.
#pragma once

#include "checker/generate/values.h"

enum {
  TC_GEN_IN_BODIES = 1,  // May stand in a scalar region.
  TC_GEN_NESTS = 2,      // Holds other statements.
  TC_GEN_SEQUENTIAL = 4, // May not stand in a parallel loop.
  TC_GEN_OUTERMOST = 8,  // Stands only in the entry's own body.
};

typedef struct TcGenStatement {
  const char *name;
  void (*write)(TcGen *gen);
  int weight;
  unsigned traits;
  int since; // The first MLIR release that has its ops.
} TcGenStatement;

// Each group ends with a zeroed row.
extern const TcGenStatement tc_gen_arithmetic[], tc_gen_index_arithmetic[], tc_gen_control[], tc_gen_upstream_control[],
    tc_gen_affine[], tc_gen_buffers[], tc_gen_views[], tc_gen_slices[], tc_gen_vectors[], tc_gen_transfers[],
    tc_gen_linalg[], tc_gen_tensors[], tc_gen_tiles[], tc_gen_kernel_accesses[], tc_gen_communication[], tc_gen_tosa[],
    tc_gen_stablehlo[];

// Writes from `least` to `most` statements that the request allows and that may stand here.
void tc_gen_statements(TcGen *gen, int least, int most);
// Whether the request allows the statement. Asking counts as using it.
bool tc_gen_allows(TcGen *gen, void (*write)(TcGen *gen));

// arithmetic.c

// An op whose operands and result have one type. It works out the range of the result.
TcGenValue *tc_gen_binary(TcGen *gen, const char *name, TcGenValue *left, TcGenValue *right);
TcGenValue *tc_gen_compare(TcGen *gen, const char *predicate, TcGenValue *left, TcGenValue *right);
TcGenValue *tc_gen_select(TcGen *gen, TcGenValue *condition, TcGenValue *chosen, TcGenValue *other);
// An i1 value shaped like the type.
TcGenValue *tc_gen_condition(TcGen *gen, TcGenType type);
// Any of the casts that lead to the element type.
TcGenValue *tc_gen_convert(TcGen *gen, TcGenValue *value, TcGenElement element);
// The name of an op that is commutative and associative, but for rounding.
const char *tc_gen_combiner(TcGen *gen, TcGenElement element);
// Writes a block that joins its two arguments with such an op.
void tc_gen_combining_block(TcGen *gen, TcGenType type, const char *terminator);
// An op of two operands, such as those or a subtraction, that is defined on all values.
TcGenValue *tc_gen_mix(TcGen *gen, TcGenValue *left, TcGenValue *right);
// A value of the type that depends on the latest unused values of the region, so that they are not dead.
TcGenValue *tc_gen_outcome(TcGen *gen, TcGenType type);

// control.c

// Up to `most` values for a loop to carry.
TcGenValues tc_gen_carried(TcGen *gen, int least, int most);
// " iter_args(%a = %b) -> (i32)", or nothing.
const char *tc_gen_iter_args(TcGen *gen, TcGenValues arguments, TcGenValues initial);
// What a loop hands to its next iteration.
TcGenValues tc_gen_next_values(TcGen *gen, TcGenValues carried);
// A counter that takes values from `low` to `high`, if any.
TcGenValue *tc_gen_counter(TcGen *gen, TcGenElement element, int64_t low, int64_t high);
// Opens an scf.for over these bounds, and offers its counter and what it carries.
TcGenValue *tc_gen_open_for(TcGen *gen, TcGenValues bounds, TcGenValues initial, TcGenValues *carried);
void tc_gen_close_for(TcGen *gen, TcGenValues next);
// A lower bound, an upper bound and a step for a counter below `limit`. The range may be empty or reversed.
TcGenValues tc_gen_bounds(TcGen *gen, int limit);

// linalg.c and tensors.c

// Its elements are unspecified, so it is not offered.
TcGenValue *tc_gen_empty(TcGen *gen, TcGenType type);
// A tensor for an op to overwrite: an empty one, or one in scope.
TcGenValue *tc_gen_destination(TcGen *gen, TcGenType type);
TcGenValue *tc_gen_filled(TcGen *gen, TcGenType type);
// A linalg.generic on tensors or on memrefs.
void tc_gen_generic(TcGen *gen, TcGenKind kind);
void tc_gen_reduce(TcGen *gen, TcGenValue *input, TcGenInts dimensions, TcGenType type);
TcGenValue *tc_gen_extract(TcGen *gen, TcGenValue *tensor);
// Casts away any dynamic sizes.
TcGenValue *tc_gen_static(TcGen *gen, TcGenValue *tensor);

// vectors.c

TcGenValue *tc_gen_mask(TcGen *gen, TcGenInts shape);
TcGenValue *tc_gen_shuffle(TcGen *gen, TcGenValue *first, TcGenValue *second, int rows);

// buffers.c

// A new memref whose elements are all defined.
TcGenValue *tc_gen_allocate(TcGen *gen, TcGenType type);
