// One rank of a distributed run: its windows, its signals and its current domain, over MPI one-sided communication.
// This belongs in a process of its own, which an MPI launcher started.
#pragma once

#include "compiler/codegen/native.h"

typedef struct TcRank TcRank;

// NULL on failure. The rank lives in the arena.
TcRank *tc_rank_join(TcArena *arena, int ranks, TcError *error);
int tc_rank_number(const TcRank *rank);

// All ranks call these together.

uint8_t *tc_rank_add_window(TcRank *rank, size_t size);
// Gives every rank the others' inputs, with no signal pending.
void tc_rank_begin_run(TcRank *rank);
// After this, no other rank touches this one's windows.
void tc_rank_end_run(TcRank *rank);
void tc_rank_leave(TcRank *rank);

// Carries out a request of compiled code. Gives what is undefined about it, or NULL.
const char *tc_rank_serve(TcRank *rank, TcRankRequest request, const int64_t *words, int64_t *answer);
