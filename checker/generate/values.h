// Finds operands among the values in scope, or makes them. The latest are favoured, so that neighbouring ops feed each
// other as the patterns of a pass expect.
#pragma once

#include "checker/generate/writer.h"

typedef enum TcGenNumbers {
  TC_GEN_ANY_NUMBERS,
  TC_GEN_INTEGERS,
  TC_GEN_REALS,
} TcGenNumbers;

// A zeroed field asks for nothing.
typedef struct TcGenQuery {
  unsigned kinds;
  TcGenNumbers numbers;
  const TcGenType *type;
  const TcGenElement *element;
  const TcGenRange *range;
  int least_rank;
  int most_rank;
  bool is_static;
  bool is_counter;
  bool is_writable;
  bool is_whole; // A memref that may be accessed anywhere.
  TcGenAffineRole least_role;
} TcGenQuery;

// NULL if no value in scope matches. Constants are not considered.
TcGenValue *tc_gen_find(TcGen *gen, TcGenQuery query);
// Makes a value if need be. The query may ask for kinds, numbers, an element, ranks, and a static shape.
TcGenValue *tc_gen_any(TcGen *gen, TcGenQuery query);
TcGenValue *tc_gen_value(TcGen *gen, TcGenType type);
TcGenValues tc_gen_values_like(TcGen *gen, TcGenValues models);
// One that was not in scope: an argument, a constant, a load. A memref overlaps no other.
TcGenValue *tc_gen_fresh(TcGen *gen, TcGenType type);
TcGenValue *tc_gen_argument(TcGen *gen, TcGenType type);
// The latest values of the innermost region that nothing uses.
TcGenValues tc_gen_unused(TcGen *gen, unsigned kinds, int limit);

// A scalar that lies from `low` to `high`. If it is to be a symbol, it is a constant or comes from outside all loops.
TcGenValue *tc_gen_between(TcGen *gen, TcGenElement element, int low, int high, TcGenAffineRole role);
// For each size, an index below it.
TcGenValues tc_gen_indices(TcGen *gen, TcGenInts shape);
// An index that is this number on every input, but that a pass may be unable to see.
TcGenValue *tc_gen_hidden_index(TcGen *gen, int number);
// The dynamic sizes of the type.
TcGenValues tc_gen_sizes(TcGen *gen, TcGenType type);
// Offers the value again in this region, where it is known to lie in a narrower range.
void tc_gen_narrow(TcGen *gen, const TcGenValue *value, TcGenRange range);

// Constants of scalars, vectors and static tensors.
TcGenValue *tc_gen_integer(TcGen *gen, TcGenType type, int64_t number);
TcGenValue *tc_gen_index(TcGen *gen, int number);
TcGenValue *tc_gen_splat(TcGen *gen, TcGenType type, const char *literal);
TcGenValue *tc_gen_constant(TcGen *gen, TcGenType type);
// "dense<[[1, 2], [3, 4]]>"
const char *tc_gen_dense(TcGen *gen, TcGenType type);

TcGenElement tc_gen_any_element(TcGen *gen, TcGenNumbers numbers);
// Mostly the one that the program favours.
TcGenElement tc_gen_element(TcGen *gen, TcGenNumbers numbers);
TcGenInts tc_gen_shape(TcGen *gen, int least_rank, int most_rank);
// Another shape with as many elements.
TcGenInts tc_gen_reshaped(TcGen *gen, TcGenInts shape);
// The kinds that arithmetic and loops may take here.
unsigned tc_gen_value_kinds(const TcGen *gen);
// The type of loop counters: kernels have no `index`.
TcGenElement tc_gen_counter_element(const TcGen *gen);
