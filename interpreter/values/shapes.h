// The shapes of tensors and memrefs at run time. Each function that returns false has recorded a finding.
#pragma once

#include "interpreter/step.h"

typedef struct TcShape {
  int rank;
  int64_t sizes[TC_MAX_RANK];
} TcShape;

TcShape tc_shape_of(const TcData *data);
bool tc_shape_is_empty(int rank, const int64_t *sizes);

// Finds a shape that is not `expected`. `what` completes "has ... of shape": "a source".
bool tc_require_shape(TcExec *exec, const char *what, TcShape shape, TcShape expected);
// Finds a negative size, or one that the type of the step's first result rules out.
bool tc_require_result_shape(TcExec *exec, const TcStep *step, TcShape shape);
// Finds an index outside its axis.
bool tc_require_index(TcExec *exec, int axis, int64_t index, int64_t size);

// The shape of the first result, with sizes from the group `dynamicSizes`.
bool tc_read_dynamic_shape(TcExec *exec, const TcStep *step, TcShape *shape);
// A tensor of that shape.
TcData *tc_out_dynamic(TcExec *exec, const TcStep *step);
// The results' shapes of expand_shape, collapse_shape and reshape.
bool tc_expanded_shape(TcExec *exec, const TcStep *step, TcShape *shape);
bool tc_collapsed_shape(TcExec *exec, const TcStep *step, TcShape *shape);
bool tc_reshaped_shape(TcExec *exec, const TcStep *step, const TcData *sizes, TcShape *shape);

bool tc_run_empty(TcExec *exec, const TcStep *step);
// For an op that changes no value.
bool tc_run_hint(TcExec *exec, const TcStep *step);
bool tc_run_dim(TcExec *exec, const TcStep *step);
bool tc_run_rank(TcExec *exec, const TcStep *step);

typedef struct TcSlice {
  TcShape shape; // With the rank of what it is a slice of.
  int64_t offsets[TC_MAX_RANK];
  int64_t strides[TC_MAX_RANK];
} TcSlice;

// Reads the step's offsets, sizes and strides, and finds a slice that has an element outside `whole`.
bool tc_read_slice(TcExec *exec, const TcStep *step, const TcData *whole, TcSlice *slice);
// A walk over the slice's shape, within a walk over the whole.
TcWalk tc_slice_walk(const TcSlice *slice, const TcWalk *whole);
// The slice's shape without the axes that the type `part` drops.
TcShape tc_reduced_shape(const TcStep *step, const TcSlice *slice, const TcType *part);
// Writes the step's first operand into a slice of `dest`, and finds one of another shape.
bool tc_insert_slice(TcExec *exec, const TcStep *step, const TcSlice *slice, const TcData *source, TcData *dest);

// a * b + c, wrapping: the strides of empty and one-element axes may be anything.
static inline int64_t tc_multiply_add(int64_t a, int64_t b, int64_t c) {
  return (int64_t)(((uint64_t)a * (uint64_t)b) + (uint64_t)c);
}
