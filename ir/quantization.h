// The parameters of `!quant.uniform<i8:f32, 0.5:-3>`, whose integer q stands for (q - zero point) * scale.
#pragma once

#include "ir/type.h"

typedef struct TcQuantizationStep {
  double scale;
  int64_t zero_point;
} TcQuantizationStep;

typedef struct TcQuantization {
  const TcType *expressed; // A float.
  int64_t least;           // Of the stored integers.
  int64_t most;
  int64_t axis; // -1 if one step serves the whole tensor; else there is one for each index along it.
  TC_LIST(TcQuantizationStep) steps;
} TcQuantization;

struct TcParser;

// Reads `<...>` into the draft, and leaves the cursor where it was. A draft of another form, such as one with a step
// for each block, gets no quantization.
bool tc_peek_quantization(struct TcParser *parser, TcType *draft);
