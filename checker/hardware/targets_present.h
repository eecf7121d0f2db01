// What this machine can run programs on.
#pragma once

#include "checker/cases/json.h"

// Sets "targets", "llvm", "gpu" and "driver", as docs/reference/command-line.md has them.
void tc_describe_targets(json_t *into);
