// The one instruction that computes. It applies the lane op of the interpreter's element-wise driver to a warp.
#pragma once

#include "interpreter/simt/machine/code.h"
#include "interpreter/values/lanewise.h"

// Which bits of a result depend on an operand's undefined bits.
typedef enum TcSpreadOfBits {
  TC_SPREADS_TO_ALL,
  TC_SPREADS_UPWARD,  // To the bits from the lowest on, as in a sum or a product.
  TC_SPREADS_BY_BITS, // To those that change when they do: the op moves bits, or combines them one by one.
} TcSpreadOfBits;

typedef struct TcArithmetic {
  const TcLaneOp *op;
  TcLaneTypes types;
  TcScalarType operands[TC_MAX_LANE_OPERANDS];
  bool is_packed; // Of an atomic update: it works on the two halves of a word.
  TcSpreadOfBits spread;
  unsigned steering; // A bit for each operand that says where the bits go, and so spreads to all.
} TcArithmetic;

// Its plan is a TcArithmetic.
TcRunInstruction tc_run_arithmetic;
// One lane, from and to the bits that registers hold. Gives the fault.
int tc_evaluate_bits(TcExec *exec, const TcArithmetic *plan, const int64_t *operands, int64_t *result);
