// Named linalg ops are data: the `details` of a row give its loops, its indexing maps and its body.
#pragma once

#include "ir/dialects/linalg/structured.h"

typedef enum TcMapSource {
  TC_MAPS_SPELLED,   // By `loops` and `maps`, unless the op has `indexing_maps`.
  TC_MAPS_POINTWISE, // The identity, unless the op has `indexing_maps`. A scalar is broadcast.
  TC_MAPS_GENERIC,
  TC_MAPS_CONTRACT,
  TC_MAPS_REDUCE,
  TC_MAPS_TRANSPOSE,
  TC_MAPS_BROADCAST,
} TcMapSource;

typedef struct TcNamedOp {
  TcMapSource source;
  // A letter for each loop, outermost first. A capital is a reduction.
  const char *loops;
  // A word for each operand, with a letter for each axis. `-` is a scalar, and `(hH)` is h * stride + H * dilation.
  const char *maps;
  // In postfix, over the inputs a to d and `out`: "out a cast b cast mul add". NULL if the text gives the body.
  const char *body;
} TcNamedOp;

// Marks a named op whose text gave it a body that its name does not imply. That body rules, and is printed.
#define TC_OWN_BODY "tilecheck.own_body"

// The body that the formula gives a draft whose one output is its last operand. NULL if the two do not fit.
TcRegion *tc_named_body(TcContext *context, const char *formula, const TcOpDraft *draft);
// Whether a block does what the body of a named op does.
bool tc_same_named_body(const TcBlock *given, const TcBlock *implied);
