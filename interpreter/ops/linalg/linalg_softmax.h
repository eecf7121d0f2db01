#pragma once

#include "interpreter/step.h"

// Takes over `x`, which may be NULL after a finding, as the result may.
const TcData *tc_softmax(TcExec *exec, TcScalarType element, int axis, const TcData *x);
