// Accesses to memrefs, for the statements that loop over them.
#pragma once

#include "checker/generate/statements.h"

// One that may be read here, or also written.
TcGenValue *tc_gen_buffer(TcGen *gen, bool is_written);
void tc_gen_load(TcGen *gen);
// Stores what the region has computed.
void tc_gen_store_outcome(TcGen *gen);
// Loads a few elements, computes with them, and stores the outcome.
void tc_gen_update(TcGen *gen);
// Makes the region parallel: it writes only `memref`, where the leading indices are `counters`.
void tc_gen_own(TcGen *gen, TcGenValue *memref, TcGenValues counters);
// Makes use of the latest buffers, then copies some of the function's own to new arguments, where a wrong element
// shows.
void tc_gen_expose_buffers(TcGen *gen);

// affine.c

// The indices of an affine access, without brackets, that leave room for `width` elements in the last dimension.
// NULL if the access cannot be affine here, or by chance is not.
const char *tc_gen_affine_indices(TcGen *gen, const TcGenValue *memref, int width);
// One nest, or neighbours over the same sizes that invite fusion.
void tc_gen_affine_nests(TcGen *gen);
// Fills the memref in a nest of affine loops, if the request has those.
bool tc_gen_affine_fill(TcGen *gen, TcGenValue *memref, TcGenValue *value);
