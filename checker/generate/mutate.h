// Variants of a user's own program.
#pragma once

#include "checker/inputs/generate.h"
#include "ir/parse.h"

// Appends to `mutant` a text that differs from the source in a few constants, operands or ops. It verifies, keeps the
// entry's signature, and is defined on `inputs`. False, with nothing appended, if the seed led to no such text.
bool tc_mutate_program(TcSource source, const char *entry, const TcGeneratedSet *inputs, uint64_t seed, TcText *mutant);
