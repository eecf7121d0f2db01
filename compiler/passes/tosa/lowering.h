// What the lowerings of TOSA's ops share.
#pragma once

#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/passes/tensor/generic.h"
#include "ir/dialects/tosa/tosa.h"

typedef struct TcTosaLowering {
  const TcBuilder *builder; // Stands before the op.
  TcArena *arena;
  const TcOp *op;
  TcValue *const *in;
  const TcTosaOperand *operands;
  const TcType *type; // Of the results, with all the sizes that are known.
  TcValueList sizes;  // Likewise.
} TcTosaLowering;

// Each builds the op's first result, with the lowering's type. NULL if the op is none of its own.
TcValue *tc_lower_tosa_elementwise(const TcTosaLowering *lowering);
TcValue *tc_lower_tosa_move(const TcTosaLowering *lowering);
TcValue *tc_lower_tosa_reduction(const TcTosaLowering *lowering);
TcValueList tc_lower_tosa_fourier(const TcTosaLowering *lowering);

// A linalg.generic that is being built, and the arguments of its body.
typedef struct TcTosaNest {
  TcOp *op;
  TcBuilder inside;
  TcValue *const *in;
} TcTosaNest;

TcTosaNest tc_tosa_nest(const TcBuilder *builder, const TcStructured *shape);
// Over the elements of an output, with inputs of its shape.
TcTosaNest tc_tosa_map(const TcBuilder *builder, TcValueList inputs, TcValue *output);
// Ends the body, and gives the first result.
TcValue *tc_tosa_yield(const TcTosaNest *nest, TcValue *element);

// An empty tensor with the shape of the results.
TcValue *tc_tosa_empty(const TcTosaLowering *lowering, const TcType *element);
// One whose sizes are static where they are constants.
TcValue *tc_tosa_empty_of(const TcBuilder *builder, TcValueList sizes, const TcType *element);
// Reads a tensor over `loop_count` loops, with its axes on the last, and at 0 along those of size 1.
TcAffineMap tc_tosa_broadcast_map(TcArena *arena, const TcType *type, int loop_count);
// loop * factor + rest, where `rest` may be NULL.
const TcAffineExpr *tc_tosa_index(TcArena *arena, int loop, int64_t factor, const TcAffineExpr *rest);

// An op whose result has the type of its first operand. `b` is NULL if it is unary.
TcValue *tc_tosa_op_on(const TcBuilder *builder, TcOpId id, TcValue *a, TcValue *b);
// The same, with a constant.
TcValue *tc_tosa_op_with(const TcBuilder *builder, TcOpId id, TcValue *a, int64_t b);
TcValue *tc_tosa_number(const TcBuilder *builder, const TcType *type, int64_t value);
TcValue *tc_tosa_choose(const TcBuilder *builder, TcValue *condition, TcValue *chosen, TcValue *other);
// Between floats, or between integers and indices.
TcValue *tc_tosa_resize_number(const TcBuilder *builder, TcValue *value, const TcType *type, bool is_signed);
// The arith op for the larger or the smaller, as the op's `nan_mode` says.
TcOpId tc_tosa_extremum(const TcOp *op, const TcType *type, bool is_maximum);

// A zero point or a shift, as an integer of the type.
TcValue *tc_tosa_scalar_parameter(const TcTosaLowering *lowering, const TcBuilder *inside, const char *name,
                                  const TcType *type, bool is_signed);
// The specification's apply_scale on values of i64.
TcValue *tc_tosa_scale(const TcBuilder *builder, TcValue *value, TcValue *multiplier, TcValue *shift,
                       bool rounds_twice);
// Adds `output_zp` to a value of i64, and saturates it to the result's type.
TcValue *tc_tosa_requantise(const TcTosaLowering *lowering, const TcBuilder *inside, TcValue *value);
