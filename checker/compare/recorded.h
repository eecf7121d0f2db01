// Judges the outputs of a run that took place elsewhere, such as on a GPU.
#pragma once

#include "checker/compare/differ.h"

// Starts the differ on the source, and adds a step named `device`, whose outputs are the files in the folder. They are
// named as by `run --out`. The inputs must be given, not generated.
bool tc_diff_recorded_outputs(TcDiffer *differ, TcSource source, const char *folder, TcError *error);
