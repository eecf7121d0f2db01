// Reading StableHLO's ops. One function for each op finds the shapes of its results and checks its constraints: the
// verifier calls it on types, and the interpreter again on the shapes that dynamic ones turn out to have.
#pragma once

#include "ir/op.h"

enum { TC_MAX_DIMS = 2 * TC_MAX_RANK };

// A shape, or a list with a number or two for each axis. The count is -1 if it is too long or a number too large.
typedef struct TcDims {
  int count;
  int64_t at[TC_MAX_DIMS];
} TcDims;

TcDims tc_dims_of(const TcType *type);
TcDims tc_dims_filled(int count, int64_t value);
TcDims tc_dims_up_to(int count);
void tc_dims_add(TcDims *dims, int64_t value);
// -1 if it is not there.
int tc_dims_find(const TcDims *dims, int64_t value);
// The axes below `rank` that are in neither list. The second may be NULL.
TcDims tc_dims_others(int rank, const TcDims *some, const TcDims *more);
// The items at these positions.
TcDims tc_dims_pick(const TcDims *dims, const TcDims *positions);
TcDims tc_dims_joined(const TcDims *first, const TcDims *second);

typedef struct TcHloShapes {
  const TcOp *op;
  const TcDims *operands;
  const TcDims *values; // What the operands that hold sizes have in them. NULL before the run.
  TcDims *results;      // They start as those of the types.
  const char *problem;  // Completes "the op ...".
} TcHloShapes;

typedef enum TcHloKind {
  TC_HLO_BOOL = 1 << 0,
  TC_HLO_SIGNED = 1 << 1,
  TC_HLO_UNSIGNED = 1 << 2,
  TC_HLO_FLOAT = 1 << 3, // Or quantised.
  TC_HLO_COMPLEX = 1 << 4,
  TC_HLO_INTEGER = TC_HLO_SIGNED | TC_HLO_UNSIGNED,
  TC_HLO_BITS = TC_HLO_BOOL | TC_HLO_INTEGER,
  TC_HLO_INEXACT = TC_HLO_FLOAT | TC_HLO_COMPLEX,
  TC_HLO_NUMBER = TC_HLO_INTEGER | TC_HLO_INEXACT,
  TC_HLO_ANY = TC_HLO_BOOL | TC_HLO_NUMBER,
} TcHloKind;

// The element of an element-wise op's result, given that of its operands.
typedef enum TcHloYield { TC_YIELDS_SAME, TC_YIELDS_BOOL, TC_YIELDS_PART, TC_YIELDS_COMPLEX, TC_YIELDS_ANY } TcHloYield;

// The `details` of a row.
typedef struct TcHloRule {
  bool (*infer)(TcHloShapes *shapes);
  int size_operands; // So many of the last operands hold sizes, in place of attributes of the same names.
  unsigned kinds;    // What an element-wise op takes.
  TcHloYield yields;
  TcOpId applies; // The op that a broadcasting one, or one of the complex dialect, computes.
} TcHloRule;

// The op whose arithmetic this one has: mostly itself.
TcOpId tc_hlo_applied_op(const TcOp *op);
// False if a constraint is broken, or the results' types rule out what follows.
bool tc_hlo_infer(TcHloShapes *shapes);

// The element that arithmetic sees: of a quantised type, the float that it expresses.
const TcType *tc_hlo_element(const TcType *type);
// Of a tensor or a scalar. 0 if it holds no numbers.
TcHloKind tc_hlo_kind(const TcType *type);

// An attribute, empty if it is absent; or an operand that holds sizes, which are TC_DYNAMIC before the run.
TcDims tc_hlo_list(const TcHloShapes *shapes, const char *name);
TcDims tc_hlo_attr_list(const TcOp *op, const char *name);

// These are -1 for a word that is not listed.
typedef enum TcHloDirection { TC_HLO_EQ, TC_HLO_NE, TC_HLO_GE, TC_HLO_GT, TC_HLO_LE, TC_HLO_LT } TcHloDirection;
int tc_hlo_direction(const TcOp *op);
typedef enum TcHloTransform { TC_HLO_FFT, TC_HLO_IFFT, TC_HLO_RFFT, TC_HLO_IRFFT } TcHloTransform;
int tc_hlo_transform(const TcOp *op);
typedef enum TcHloTranspose { TC_HLO_NO_TRANSPOSE, TC_HLO_TRANSPOSE, TC_HLO_ADJOINT } TcHloTranspose;
int tc_hlo_transpose(const TcOp *op);

// The axes of the result that those of an operand go to, in a chlo op that broadcasts.
TcDims tc_hlo_broadcast_axes(const TcOp *op, int rank, int result_rank);

// Each pair is of the left operand and the right one.
typedef struct TcHloDot {
  TcDims batch[2];
  TcDims contracted[2];
  TcDims ragged; // These two are of a ragged dot: the axis of the left operand that the groups share out,
  TcDims group;  // and any of the right one that runs over the groups.
} TcHloDot;

TcHloDot tc_hlo_dot(const TcOp *op);
// The format to which a dot's `algorithm` rounds an operand; NULL if it leaves the operand whole.
const TcFloatFormat *tc_hlo_dot_operand_format(const TcOp *op, int operand);

// Whether the op is a dot or a convolution that asks for no more than the fastest arithmetic.
bool tc_hlo_has_default_precision(const TcOp *op);

// The loop that each axis of each operand runs along. The first loops are the axes of the result.
typedef struct TcHloEinsum {
  TcDims loops[2];
  int loop_count;
} TcHloEinsum;

// False if the config does not fit the op's types.
bool tc_hlo_einsum(const TcOp *op, TcHloEinsum *einsum);

// Of the input, the kernel or the output of a convolution. A kernel's batch is its output feature.
typedef struct TcHloLayout {
  int batch;
  int feature;
  TcDims spatial;
} TcHloLayout;

// Gives those three in order. False if they are not layouts of that rank.
bool tc_hlo_convolution_layouts(const TcOp *op, int rank, TcHloLayout layouts[3]);

// Each has a number for every axis that the window moves along, if the op is valid.
typedef struct TcHloWindow {
  TcDims strides;
  TcDims low;
  TcDims high;
  TcDims base_dilations;
  TcDims dilations;
  TcDims reversed;
} TcHloWindow;

TcHloWindow tc_hlo_window(const TcHloShapes *shapes, int rank);

// Of a gather or a scatter. The "slices" are the gather's result or the scatter's updates.
typedef struct TcHloIndexing {
  TcDims window;        // Axes of the slices that run along a window.
  TcDims collapsed;     // Axes of the operand that the slices lack.
  TcDims operand_batch; // These two go in pairs.
  TcDims indices_batch; //
  TcDims indexed;       // The axis of the operand that each part of an index is for.
  int64_t index_axis;   // Of the indices; their rank, if each is one number.
} TcHloIndexing;

TcHloIndexing tc_hlo_indexing(const TcOp *op);
// Of a gather, for each axis of its operand.
TcDims tc_hlo_slice_sizes(const TcHloShapes *shapes, TcDims operand);

// A flag of a LAPACK custom call, which is a letter such as 'L'. 0 if it is absent.
int tc_hlo_lapack_flag(const TcOp *op, const char *name);
typedef enum TcLapackRoutine {
  TC_NO_ROUTINE,
  TC_POTRF,
  TC_TRSM,
  TC_GETRF,
  TC_GEQRF,
  TC_ORGQR,
  TC_GTSV,
  TC_SYEVD,
  TC_GESDD
} TcLapackRoutine;
// What a custom call runs, and on how many leading axes of a batch. None unless its types and layouts are that one's.
TcLapackRoutine tc_hlo_lapack_routine(const TcOp *op, int *batch_rank);
bool tc_hlo_is_shape_assertion(const TcOp *op);
// Whether a custom call only annotates its operands, which are then its results.
bool tc_hlo_is_annotation(const TcOp *op);
