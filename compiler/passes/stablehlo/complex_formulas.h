// The ops of the complex dialect, on real and imaginary parts.
#pragma once

#include "ir/builder.h"

// A real number has no second part.
typedef struct TcParts {
  TcValue *real;
  TcValue *imaginary;
} TcParts;

// It has neither part if the op has no formula here.
TcParts tc_build_complex_formula(const TcBuilder *builder, TcOpId id, TcParts z, TcParts w);
