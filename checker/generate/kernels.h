// What the statements of Triton kernels share.
#pragma once

#include "checker/generate/statements.h"

// tiles.c

TcGenType tc_gen_tile_type(TcGenElement element, TcGenInts shape);
// Of a number or a pointer. With no dimensions, it is the scalar itself.
TcGenValue *tc_gen_splat_tile(TcGen *gen, TcGenValue *scalar, TcGenInts shape);
TcGenValue *tc_gen_range_tile(TcGen *gen, int size);
// Adds a dimension of size 1.
TcGenValue *tc_gen_expand_tile(TcGen *gen, TcGenValue *tile, int axis);
TcGenValue *tc_gen_broadcast_tile(TcGen *gen, TcGenValue *tile, TcGenInts shape);
TcGenValue *tc_gen_program_id(TcGen *gen, int axis);
// The types of the two factors and the sum of a dot.
void tc_gen_dot_types(TcGen *gen, TcGenType types[3]);
TcGenValue *tc_gen_dot(TcGen *gen, TcGenValue *left, TcGenValue *right, TcGenValue *sum);

// addresses.c

// The pointers of one access, in an argument that grows to hold the active lanes and no more.
typedef struct TcGenAddresses {
  TcGenValue *argument;
  TcGenValue *pointers;
  TcGenValue *mask; // May be NULL.
  int end;          // Past the last element that a lane may touch.
} TcGenAddresses;

typedef enum TcGenSharing {
  TC_GEN_READ_ONLY, // Lanes may coincide, in a buffer that nothing writes.
  TC_GEN_CONTENDED, // Lanes may coincide, in a buffer of their own.
  TC_GEN_PRIVATE,   // No two lanes of the grid coincide, in a buffer of their own.
} TcGenSharing;

TcGenAddresses tc_gen_addresses(TcGen *gen, TcGenType tile, TcGenSharing sharing);
TcGenValue *tc_gen_pointer_argument(TcGen *gen, TcGenElement element, TcGenSharing sharing, int length);
TcGenValue *tc_gen_advance(TcGen *gen, TcGenValue *pointers, TcGenValue *offsets);

// kernel_accesses.c

TcGenValue *tc_gen_fresh_tile(TcGen *gen, TcGenType type);
void tc_gen_irregular_load(TcGen *gen);
// Stores the values that nothing uses.
void tc_gen_store_results(TcGen *gen);
