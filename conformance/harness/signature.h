// Follows a function's inputs and outputs as passes change its signature.
#pragma once

#include "ir/op.h"

// An argument or a result of a function.
typedef struct TcPort {
  bool is_result;
  int index; // -1 if there is none.
} TcPort;

typedef TC_LIST(TcPort) TcPortList;

// How one version of the entry stands to the source's entry.
typedef struct TcBinding {
  // For each argument of this version: the source's argument that it is given, or the source's result that it is an
  // out-parameter for.
  TcPortList arguments;
  // For each result of the source: the result or argument of this version that holds it. If none does, a step that
  // loses it is unchecked.
  TcPortList results;
} TcBinding;

// The binding of `later`, in its context's arena. The error is the reason why the step is unchecked.
bool tc_follow_signature(const TcOp *earlier, const TcBinding *earlier_binding, const TcOp *later, TcBinding *binding,
                         TcError *error);
