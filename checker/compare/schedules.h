// Tries a distributed program under other interleavings of its ranks.
#pragma once

#include "checker/inputs/signature.h"

// `result` is the run under schedule 0. If that finished, this tries the seeds from 1 to `count` - 1. The first run
// that fails, or gives other outputs, takes its place, with the seed in its message. `signature` is NULL for a source.
void tc_try_schedules(const TcSignature *signature, const TcLaunch *launch, const TcRunOptions *options, int count,
                      TcRunResult *result);
