// Atomic updates, for PTX and for the LLVM dialect.
#pragma once

#include "interpreter/simt/instructions/accesses.h"
#include "interpreter/simt/machine/warp.h"

typedef struct TcAtomicPlan {
  TcAccessPlan access;
  TcArithmetic update; // Its op is NULL for an exchange.
  bool compares;
} TcAtomicPlan;

// With `compares`, the expected value comes before the new one. `targets` get what memory held, and may be empty.
void tc_add_atomic(TcCodeBuilder *builder, TcAtomicPlan plan, TcRegister base, TcRegisters values, TcRegisters targets);

#define TC_PTX_REDUCTIONS "add min max and or xor inc dec"
// `kind` is a position among those, or -1. The op is NULL if the type has no such update.
TcArithmetic tc_ptx_reduction(int kind, TcPtxType type);
// Any undefined bit spreads to all.
TcBits tc_combine(TcWarp *warp, const TcArithmetic *update, TcBits old, TcBits operand);
