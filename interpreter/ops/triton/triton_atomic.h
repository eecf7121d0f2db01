// Triton's atomic updates of memory, one lane after another.
#pragma once

#include "interpreter/values/lanewise.h"
#include "ir/dialects/triton/triton.h"

typedef struct TcAtomic {
  TcScalarType element;
  const TcLaneOp *update; // Of the old value and the operand. NULL stores the operand itself.
  TcTritonOrdering ordering;
  bool is_local; // Its scope is one program, so it orders none against another.
} TcAtomic;

// Lanes that `mask` turns off, or whose memory differs from `expected`, store nothing. `old` receives what memory
// held. Any of the three may be NULL.
bool tc_atomic_update(TcExec *exec, const TcAtomic *atomic, const TcData *addresses, const TcData *mask,
                      const TcData *expected, const TcData *operand, TcData *old);

// The step's plan is a TcAtomic. Its operands are the addresses, any expected value, the operand, and any `mask`.
bool tc_run_atomic(TcExec *exec, const TcStep *step);
bool tc_run_compare_exchange(TcExec *exec, const TcStep *step);
bool tc_run_atomic_load(TcExec *exec, const TcStep *step);
bool tc_run_atomic_store(TcExec *exec, const TcStep *step);
bool tc_run_atomic_poll(TcExec *exec, const TcStep *step);
const void *tc_prepare_atomic(const TcOp *op, TcArena *arena);
