// The three tests of docs/internals/rounding.md.
#pragma once

#include "checker/compare/pair.h"

// One element in both versions.
typedef struct TcMove {
  const TcOutputPair *pair;
  int64_t element;
  const TcFloatFormat *format; // NULL for an integer, unless it holds a float's bits.
  double earlier;
  double later;
  double distance; // In the units of the array, as deviations are.
  TcShadow before; // Both are zeroed before the wide runs. That of hardware is unbounded.
  TcShadow after;
} TcMove;

// "Rounded" says only that the float passes them, which means little if its bound is loose.
TcElementChange tc_test_bounds(const TcMove *move);
