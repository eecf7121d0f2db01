// Variables that hold a tensor or a scalar: ml_program.global, util.global and tosa.variable.
//
// Each has the attributes `sym_name`, `type`, and perhaps `initial_value` and `is_mutable`. Loads and stores name it
// as `global`.
#pragma once

#include "ir/op.h"

static inline bool tc_is_value_global(const TcOp *op) {
  return tc_op_is(op, TC_OP_ML_PROGRAM_GLOBAL) || tc_op_is(op, TC_OP_UTIL_GLOBAL) || tc_op_is(op, TC_OP_TOSA_VARIABLE);
}

static inline bool tc_is_global_load(const TcOp *op) {
  return tc_op_is(op, TC_OP_ML_PROGRAM_GLOBAL_LOAD) || tc_op_is(op, TC_OP_ML_PROGRAM_GLOBAL_LOAD_CONST) ||
         tc_op_is(op, TC_OP_UTIL_GLOBAL_LOAD) || tc_op_is(op, TC_OP_TOSA_VARIABLE_READ);
}

static inline bool tc_is_global_store(const TcOp *op) {
  return tc_op_is(op, TC_OP_ML_PROGRAM_GLOBAL_STORE) || tc_op_is(op, TC_OP_UTIL_GLOBAL_STORE) ||
         tc_op_is(op, TC_OP_TOSA_VARIABLE_WRITE);
}

// Of a load or a store. It may be an op that was not read.
static inline TcOp *tc_accessed_global(const TcOp *op) {
  return tc_symbol_lookup(op, tc_op_string(op, "global"));
}

// `private`, `public` or nothing.
void tc_parse_visibility(TcParser *parser, TcOpDraft *draft);
// `@name`, as the op's `sym_name`.
bool tc_parse_symbol_name(TcParser *parser, TcOpDraft *draft);
