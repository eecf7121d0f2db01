// The inputs of a generated program.
#pragma once

#include "checker/generate/writer.h"

// Keeps each argument in the range that the program counts on. Sets other than the first lean harder to edge values.
TcGeneratedSet tc_gen_input_set(TcGen *gen, TcGenPool arguments, bool is_first);
