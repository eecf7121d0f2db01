// The faults that can be planted in one op: the slips that the author of a pass might make.
#pragma once

#include "ir/op.h"

typedef enum TcFaultKind {
  TC_FAULT_SWAPPED_OPERANDS,
  TC_FAULT_OFF_BY_ONE,
  TC_FAULT_DROPPED_MASK,
  TC_FAULT_DROPPED_STORE,
  TC_FAULT_DROPPED_WAIT,
  TC_FAULT_WRONG_STRIDE,
  TC_FAULT_NARROWED_TYPE,
  TC_FAULT_KIND_COUNT,
} TcFaultKind;

// "swapped-operands", ...
const char *tc_fault_kind_name(TcFaultKind kind);

// In how many ways a fault of this kind fits the op. It changes nothing.
int tc_count_faults(TcOp *op, TcFaultKind kind);
// Plants one of those, and says which in a few words. The result may not verify.
void tc_plant_fault(TcOp *op, TcFaultKind kind, int variant, TcText *description);
