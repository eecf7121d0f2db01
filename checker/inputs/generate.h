// Inputs and grids for a program that comes with none. docs/reference/generated-inputs.md describes the method.
#pragma once

#include "checker/inputs/sets.h"

// The same entry and options always give the same sets. Fails only if an argument's type can have no input.
bool tc_generate_inputs(const TcOp *entry, const TcGenerateOptions *options, TcGenerated *generated, TcError *error);
// Also after a failure.
void tc_generated_free(TcGenerated *generated);
