// Undefined behaviour that counts only once its value is used.
//
// Triton's pipeliner works out indices for a tile past the end of a loop, and then never uses them. On a GPU neither a
// division by zero nor a broken hint traps, so at Triton's level they give poison that remembers its finding.
#pragma once

#include "interpreter/step.h"

// Whether the running op is in a Triton function.
bool tc_defers_findings(const TcExec *exec);
// Takes back the finding that was just recorded, and gives the poison that will bring it up again.
TcPoison tc_defer_finding(TcExec *exec);
// False, with the finding recorded, if the poison is of that kind.
bool tc_raise_deferred(TcExec *exec, TcPoison poison);
