// StableHLO leaves some results to the implementation. A later version may choose otherwise than the interpreter does.
#pragma once

#include "checker/compare/judge.h"

// Clears a finding that another choice is shown to explain, and makes one that some choice might explain unchecked.
// So does a clean verdict become, if the later version leaves open what the earlier one did not.
void tc_allow_open_results(TcJudgement *judgement);
