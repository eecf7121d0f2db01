// What dialects with pointers share.
#pragma once

#include "interpreter/memory/memory.h"

// An op that moves its first operand by the number of elements in its second.
extern const struct TcLaneOp *const tc_addptr_op;
const void *tc_prepare_addptr(const TcOp *op, TcArena *arena);
bool tc_run_addptr(TcExec *exec, const TcStep *step);

// A kernel may spin on a volatile load, so that counts as an acquiring atomic. `mask` may be NULL.
bool tc_synchronise_reads(TcExec *exec, const TcData *addresses, const TcData *mask);
// Lanes that the step's `mask` turns off take its `other`, or zero. To be released; NULL after a finding.
TcData *tc_gather_or_zero(TcExec *exec, const TcStep *step, TcAccess access, const TcData *addresses);
// Makes all the lanes what a load gives where it is masked and has no fill value.
void tc_fill_as_masked(TcExec *exec, TcData *data);
