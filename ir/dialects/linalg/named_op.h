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

typedef enum TcLinalgFunction {
  TC_LINALG_NO_FUNCTION,
  TC_LINALG_EXP,
  TC_LINALG_LOG,
  TC_LINALG_ABS,
  TC_LINALG_CEIL,
  TC_LINALG_FLOOR,
  TC_LINALG_NEGF,
  TC_LINALG_RECIPROCAL,
  TC_LINALG_ROUND,
  TC_LINALG_SQRT,
  TC_LINALG_RSQRT,
  TC_LINALG_SQUARE,
  TC_LINALG_TANH,
  TC_LINALG_ERF,
  TC_LINALG_ADD,
  TC_LINALG_SUB,
  TC_LINALG_MUL,
  TC_LINALG_DIV,
  TC_LINALG_DIV_UNSIGNED,
  TC_LINALG_MAX_SIGNED,
  TC_LINALG_MIN_SIGNED,
  TC_LINALG_MAX_UNSIGNED,
  TC_LINALG_MIN_UNSIGNED,
  TC_LINALG_POWF,
  TC_LINALG_SELECT,
} TcLinalgFunction;

// Over the inputs a to d and the output. A cast is to the output's type.
typedef enum TcBodyForm {
  TC_BODY_GIVEN,             // By the op's text.
  TC_BODY_INPUT,             // a
  TC_BODY_CAST,              // cast(a)
  TC_BODY_FUNCTION,          // function(a, ...)
  TC_BODY_KIND,              // The same, with the function that `kind` names.
  TC_BODY_FUN,               // function(cast(a), ...), unless `fun` names another.
  TC_BODY_PRODUCT,           // out + cast(a) * cast(b)
  TC_BODY_QUANTIZED_PRODUCT, // out + (cast(a) - cast(c)) * (cast(b) - cast(d))
  TC_BODY_FOLD,              // function(out, cast(a))
  TC_BODY_RANDOM,
} TcBodyForm;

typedef struct TcNamedBody {
  TcBodyForm form;
  TcLinalgFunction function;
  bool is_unsigned; // Its casts are, whatever `cast` says.
} TcNamedBody;

typedef struct TcNamedOp {
  TcMapSource source;
  // A letter for each loop, outermost first. A capital is a reduction.
  const char *loops;
  // A word for each operand, with a letter for each axis. `-` is a scalar, and `(hH)` is h * stride + H * dilation.
  const char *maps;
  TcNamedBody body;
} TcNamedOp;

// Marks a named op whose text gave it a body that its name does not imply. That body rules, and is printed.
#define TC_OWN_BODY "tilecheck.own_body"

// The body of a draft whose one output is its last operand. NULL if the two do not fit.
TcRegion *tc_named_body(TcContext *context, const TcNamedBody *named, const TcOpDraft *draft);
// Whether a block does what the body of a named op does.
bool tc_same_named_body(const TcBlock *given, const TcBlock *implied);
