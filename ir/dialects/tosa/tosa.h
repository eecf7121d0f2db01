// What the verifier, the interpreter and the compiler need to know of a TOSA op.
#pragma once

#include "ir/text/parser.h"

// How the shape of an op's results follows from its operands.
typedef enum TcTosaForm {
  TC_TOSA_BROADCAST,
  TC_TOSA_LIKE_INPUT,
  TC_TOSA_REDUCE,
  TC_TOSA_SEARCH, // A reduction that drops its axis.
  TC_TOSA_CONVOLUTION,
  TC_TOSA_POOL,
  TC_TOSA_MATMUL,
  TC_TOSA_OWN, // The op has a rule of its own.
} TcTosaForm;

typedef struct TcTosaOp {
  TcTosaForm form;
  int data_count; // The operands that are broadcast, or that must have one shape. Parameters follow them.
  bool takes_unsigned;
} TcTosaOp;

static inline const TcTosaOp *tc_tosa_op(const TcOp *op) {
  return op->info->def->details;
}

// Before a run, a size may be TC_DYNAMIC.
typedef struct TcTosaOperand {
  int rank;
  const int64_t *sizes;
  TcIntList values; // Of one that tc_tosa_is_list.
} TcTosaOperand;

typedef struct TcTosaShape {
  int rank;
  int64_t sizes[TC_MAX_RANK];
} TcTosaShape;

// Whether the operand is a list of sizes or axes.
bool tc_tosa_is_list(const TcOp *op, int operand);
// What the types and constants say of each operand. NULL if one has no rank, or a list is not a constant.
const TcTosaOperand *tc_tosa_static_operands(TcArena *arena, const TcOp *op);
// A list that is an operand today and was an attribute before TOSA 1.0, or the other way round.
TcIntList tc_tosa_list(const TcOp *op, const TcTosaOperand *operands, const char *name);
// Checks the shapes and attributes, and gives the shape that all the results have. The verifier calls it with what the
// types say, and the interpreter with the real sizes.
bool tc_tosa_infer(const TcOp *op, const TcTosaOperand *operands, TcTosaShape *shape, TcError *error);

enum { TC_TOSA_MAX_WINDOW = 3 };

// Of a convolution or a pool, for each spatial axis.
typedef struct TcTosaWindow {
  int rank;
  int64_t kernel[TC_TOSA_MAX_WINDOW];
  int64_t stride[TC_TOSA_MAX_WINDOW];
  int64_t dilation[TC_TOSA_MAX_WINDOW];
  int64_t before[TC_TOSA_MAX_WINDOW]; // Padding: of the result, in a transposed convolution.
  int64_t after[TC_TOSA_MAX_WINDOW];
} TcTosaWindow;

// Of an op that tc_tosa_infer accepts. A pool has no weights.
TcTosaWindow tc_tosa_window(const TcOp *op, const int64_t *weight_sizes);
// The type in which a convolution, a matrix product, an average or a reduction adds up.
const TcType *tc_tosa_accumulator(const TcOp *op);

static inline bool tc_tosa_ignores_nan(const TcOp *op) {
  return tc_attr_has_word(tc_op_attr(op, "nan_mode"), "IGNORE");
}

// Whether the integers of the first operand, or of the result, are unsigned.
bool tc_tosa_input_is_unsigned(const TcOp *op);
bool tc_tosa_output_is_unsigned(const TcOp *op);

// The hooks of the rows.
bool tc_parse_tosa(TcParser *parser, TcOpDraft *draft);
bool tc_parse_tosa_if(TcParser *parser, TcOpDraft *draft);
bool tc_parse_tosa_while(TcParser *parser, TcOpDraft *draft);
bool tc_upgrade_tosa(TcParser *parser, TcOpDraft *draft);
