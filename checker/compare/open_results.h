// StableHLO leaves some results to the implementation. A later version may choose otherwise than the interpreter does.
#pragma once

#include "checker/compare/judge.h"

// Clears a finding about elements that may be anything, and makes one about other open results unchecked.
void tc_allow_open_results(TcJudgement *judgement);
