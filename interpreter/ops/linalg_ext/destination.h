// Runs an op that updates its `outputs`, whether they are tensors or memrefs.
#pragma once

#include "interpreter/values/shapes.h"

// The `details` of a meaning. `update` gets the contents of each operand, and changes those of the outputs.
typedef struct TcDestinationOp {
  bool (*update)(TcExec *exec, const TcStep *step, TcData *const *operands);
} TcDestinationOp;

bool tc_run_destination_op(TcExec *exec, const TcStep *step);
#define TC_DESTINATION_MEANING(id, update)                                                                             \
  {                                                                                                                    \
    id, tc_run_destination_op, .details = &(const TcDestinationOp) {                                                   \
      update                                                                                                           \
    }                                                                                                                  \
  }
