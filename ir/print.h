// IR to MLIR text.
#pragma once

#include "ir/op.h"

typedef struct TcPrintOptions {
  bool generic;
  bool locations;
} TcPrintOptions;

// Ends with a newline. Values defined outside the op keep the names that the text gave them.
void tc_print(TcText *out, const TcOp *op, TcPrintOptions options);
