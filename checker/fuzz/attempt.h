// Runs our passes or an outside command on one program, and says what came of it.
#pragma once

#include "checker/fuzz/subject.h"

// Works in a child process, so it survives a crash or a hang. Call it from a process that has one thread.
void tc_attempt(const TcSubject *subject, const TcAttempt *attempt, TcOutcome *outcome);
