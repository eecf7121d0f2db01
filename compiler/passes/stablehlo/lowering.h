// What the files of lower-stablehlo share.
#pragma once

#include "compiler/pass.h"
#include "ir/dialects/stablehlo/stablehlo.h"

typedef struct TcHloLowering {
  TcPassRun *run;
  TcArena *arena;
  TcOp *op;
  TcBuilder builder; // Stands before the op.
  // By the id of a value that the program had. Types are signless from the start, and users are lowered before the ops
  // that they use, so an op's operands are still those values.
  const bool *is_unsigned;
  const TcOp *refused; // The first op that could not be lowered. What is built after that is of no use.
} TcHloLowering;

// Each gives the values of the op's results.
typedef TcValueList TcHloLowerer(TcHloLowering *lowering);

typedef struct TcHloRoute {
  TcOpId op; // TC_OP_UNKNOWN ends a table.
  TcHloLowerer *lower;
  bool takes_dynamic_shapes;
} TcHloRoute;

extern const TcHloRoute tc_hlo_move_routes[], tc_hlo_structured_routes[], tc_hlo_indexing_routes[],
    tc_hlo_numeric_routes[], tc_hlo_shape_routes[];
TcValueList tc_lower_hlo_elementwise(TcHloLowering *lowering);
// The numbers of an attribute, or of the operand that has its name.
TcValueList tc_hlo_index_list(TcHloLowering *lowering, const char *name);
TcValueList tc_lower_lapack(TcHloLowering *lowering);

// Notes that an op cannot be lowered, and gives a stand-in of the type.
TcValue *tc_hlo_refuse(TcHloLowering *lowering, const TcBuilder *builder, const TcOp *op, const TcType *type);
TcValueList tc_hlo_refuse_op(TcHloLowering *lowering);
TcValueList tc_hlo_one(const TcHloLowering *lowering, TcValue *value);

static inline TcValue *tc_hlo_operand(const TcHloLowering *lowering, int operand) {
  return lowering->op->operands.items[operand];
}

static inline const TcType *tc_hlo_result_type(const TcHloLowering *lowering) {
  return tc_op_result(lowering->op)->type;
}

// scalars.c

// An op whose result has the type of its last operand.
#define TC_EMIT(builder, id, ...) tc_build_like_last(builder, id, TC_VALUES(__VA_ARGS__))
TcValue *tc_build_like_last(const TcBuilder *builder, TcOpId id, TcValueList operands);
// Of an integer, a float or a complex type.
TcValue *tc_build_number(const TcBuilder *builder, const TcType *type, double value);
TcValue *tc_build_libdevice(const TcBuilder *builder, const char *name, TcValueList operands);
TcValue *tc_hlo_convert(const TcBuilder *builder, TcValue *value, bool is_unsigned, const TcType *type,
                        bool to_unsigned);
TcValue *tc_hlo_bitcast(const TcBuilder *builder, TcValue *value, const TcType *type);
TcValue *tc_hlo_compare(const TcBuilder *builder, TcHloDirection direction, bool is_total, bool is_unsigned,
                        TcValue *lhs, TcValue *rhs);
// What the op of that id computes from scalars. NULL if there is no such lowering.
TcValue *tc_hlo_arithmetic(const TcBuilder *builder, TcOpId id, bool is_unsigned, TcValueList operands);
// The same for an element-wise op of the program, and for a region of scalars.
TcValue *tc_hlo_scalar(TcHloLowering *lowering, const TcBuilder *builder, const TcOp *op, TcValueList operands);
TcValueList tc_hlo_inline(TcHloLowering *lowering, const TcBuilder *builder, const TcBlock *block,
                          TcValueList arguments);
// An element of a value of the program, as one of another.
TcValue *tc_hlo_promote(const TcHloLowering *lowering, const TcBuilder *builder, TcValue *element, const TcValue *from,
                        const TcValue *to);

// special_functions.c. digamma, polygamma, zeta or bessel_i1e.
TcValue *tc_hlo_special_function(const TcBuilder *builder, TcOpId id, TcValue *x, TcValue *y);

// tensors.c

TcValueList tc_hlo_constants(const TcBuilder *builder, const TcDims *numbers);
const TcType *tc_hlo_tensor_type(TcContext *context, const TcDims *shape, const TcType *element);
TcValue *tc_hlo_filled(const TcBuilder *builder, const TcType *type, TcValueList sizes, TcValue *scalar);
// An integer as an index from `least` to `most`.
TcValue *tc_hlo_clamped_index(const TcBuilder *builder, TcValue *integer, bool is_unsigned, TcValue *least,
                              TcValue *most);

// A linalg.generic that computes each element from its indices. `sizes` may be empty if the type is static.
typedef struct TcGenerator {
  TcBuilder inside;
  TcValueList indices;
} TcGenerator;

TcGenerator tc_hlo_generate(const TcBuilder *builder, const TcType *type, TcValueList sizes);
// Ends the body of a linalg.generic, and gives its result.
TcValue *tc_hlo_yield(const TcBuilder *inside, TcValue *element);
// The indices with one of them replaced.
TcValueList tc_hlo_with_index(TcArena *arena, TcValueList indices, int axis, TcValue *index);
// Axis i of a tensor goes to loop `loops[i]`, unless it has size 1 where that loop's size is another.
TcAffineMap tc_hlo_broadcast_map(TcArena *arena, const TcType *type, const TcDims *loops, const TcType *result);
TcValue *tc_hlo_converted(const TcBuilder *builder, TcValue *tensor, bool is_unsigned, const TcType *element,
                          bool to_unsigned);
TcValue *tc_hlo_reshaped(const TcBuilder *builder, TcValue *tensor, const TcType *type, TcValueList sizes);
// A tensor.extract_slice. Its sizes are constants wherever the type's are.
TcValue *tc_hlo_slice(const TcBuilder *builder, TcValue *tensor, const TcType *type, TcValueList offsets,
                      TcValueList sizes, TcValueList strides);
// The sizes of `shape`. Each dynamic one is that of the same axis of `model`.
TcValueList tc_hlo_sizes_like(const TcBuilder *builder, const TcDims *shape, TcValue *model);
// A dynamic axis must stay as it is.
TcValue *tc_hlo_padded(const TcBuilder *builder, TcValue *tensor, TcValue *filler, const TcDims *low,
                       const TcDims *interior, const TcDims *shape);
