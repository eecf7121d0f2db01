// The ways of looking at an array that tensors and memrefs share.
#pragma once

#include "checker/generate/values.h"

typedef struct TcGenSlice {
  TcGenInts sizes;
  TcGenInts strides;
  TcGenInts offsets; // Negative where only a run tells.
  const char *text;  // "[0, %i] [2, 2] [1, 1]"
} TcGenSlice;

// A box with these sizes, somewhere in an array of that shape.
TcGenSlice tc_gen_place_slice(TcGen *gen, TcGenInts sizes, TcGenInts shape, bool may_stride);
TcGenInts tc_gen_smaller_shape(TcGen *gen, TcGenInts shape);
// "2, %n": those that `dynamic` has a bit for are values.
const char *tc_gen_mixed_list(TcGen *gen, TcGenInts numbers, unsigned dynamic);
// At times, a dimension of size 1 that a slice may drop; else -1.
int tc_gen_dropped_dimension(TcGen *gen, TcGenInts sizes);
// Chooses one or more dimensions to reduce, and returns the sizes of the others.
TcGenInts tc_gen_split_dimensions(TcGen *gen, TcGenInts shape, TcGenInts *reduced);
// Collapses or expands a tensor, or a static memref with no layout.
TcGenValue *tc_gen_regroup(TcGen *gen, TcGenValue *value);
// "d0, d2"
const char *tc_gen_dimension_names(TcGen *gen, TcGenInts dimensions);
// "affine_map<(d0, d1) -> (RESULTS)>"
const char *tc_gen_map(TcGen *gen, int dimension_count, const char *results);
// "affine_map<(d0, d1, d2) -> (d0, d2)>"
const char *tc_gen_projection(TcGen *gen, int dimension_count, TcGenInts dimensions);
// "\"parallel\", \"reduction\""
const char *tc_gen_iterators(TcGen *gen, int count, unsigned reductions);
