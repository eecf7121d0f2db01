// What the definition of a StableHLO op works with. By then its shapes are known to agree, dynamic ones included, and
// quantised operands have become floats.
#pragma once

#include "interpreter/ops/stablehlo/formula.h"

typedef struct TcHloCall {
  TcScope *scope;
  TcExec *exec;
  const TcStep *step;
  const TcOp *op;
  TcArena *arena;     // Freed when the op ends.
  TcHloShapes shapes; // With those of the results.
  TcTensor *in;
  TcTensor *out; // Their types are set, and the definition gives them data.
} TcHloCall;

typedef enum TcHloStorage {
  TC_SEES_FLOATS,
  TC_MOVES_STORAGE, // It sees the stored integers, if all its types are quantised alike.
  TC_SEES_STORAGE,
} TcHloStorage;

typedef struct TcHloDefinition {
  bool (*run)(TcHloCall *call);
  TcHloStorage storage;
} TcHloDefinition;

bool tc_run_hlo(TcExec *exec, const TcStep *step);
#define TC_HLO(function, sees)                                                                                         \
  .run = tc_run_hlo, .details = &(const TcHloDefinition) {                                                             \
    function, sees                                                                                                     \
  }

// Makes a tensor the first result. False after a finding.
bool tc_give(TcHloCall *call, TcTensor result);
// A result's lanes, fresh or as a copy of a tensor, for the caller to change. NULL after a finding.
TcData *tc_fresh_result(TcHloCall *call, int result);
TcData *tc_result_copy(TcHloCall *call, int result, int operand);

// quantized.c
TcTensor tc_dequantized(TcScope *scope, TcTensor stored, const TcType *element);
TcTensor tc_quantized(TcScope *scope, TcTensor value, const TcType *element);

// elementwise.c. The one lane op that the step applies to its operands; NULL if it does more.
const TcBorrowed *tc_step_kernel(const TcStep *step);

// regions.c. Runs a region of scalars on each element of tensors that have this shape, or are scalars.
bool tc_map_region(TcScope *scope, const TcCode *code, const TcDims *shape, const TcTensor *arguments,
                   TcTensor *results);
// The element of a region's argument.
TcScalarType tc_argument_type(const TcCode *code, int argument);

// check.c and lapack.c, for custom calls.
bool tc_run_assertion(TcHloCall *call, const char *target);
bool tc_run_lapack(TcHloCall *call);
