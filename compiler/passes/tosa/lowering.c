#include "compiler/passes/tosa/lowering.h"

TcTosaNest tc_tosa_nest(const TcBuilder *builder, const TcStructured *shape) {
  TcTosaNest nest;
  nest.op = tc_generic_build(builder, shape, &nest.inside);
  nest.in = nest.inside.block->arguments.items;
  return nest;
}

TcTosaNest tc_tosa_map(const TcBuilder *builder, TcValueList inputs, TcValue *output) {
  TcTosaNest nest;
  nest.op = tc_generic_build_map(builder, inputs, TC_VALUES(output), &nest.inside);
  nest.in = nest.inside.block->arguments.items;
  return nest;
}

TcValue *tc_tosa_yield(const TcTosaNest *nest, TcValue *element) {
  tc_generic_yield(&nest->inside, TC_VALUES(element));
  return tc_op_result(nest->op);
}

TcValue *tc_tosa_empty(const TcTosaLowering *lowering, const TcType *element) {
  return tc_container_create(
      lowering->builder, tc_type_with_element(lowering->builder->context, lowering->type, element), lowering->sizes);
}

TcValue *tc_tosa_empty_of(const TcBuilder *builder, TcValueList sizes, const TcType *element) {
  int64_t shape[TC_MAX_RANK] = {0};
  for (int i = 0; i < sizes.count; i++) {
    if (!tc_value_is_int_constant(sizes.items[i], &shape[i])) shape[i] = TC_DYNAMIC;
  }
  return tc_container_create(builder, tc_type_shaped(builder->context, TC_TYPE_TENSOR, sizes.count, shape, element),
                             sizes);
}

TcAffineMap tc_tosa_broadcast_map(TcArena *arena, const TcType *type, int loop_count) {
  TcAffineMap map = {.dimension_count = loop_count};
  for (int axis = 0; axis < type->rank; axis++) {
    int loop = loop_count - type->rank + axis;
    bool is_repeated = type->shape[axis] == 1 || loop < 0;
    TC_PUSH(arena, &map.results,
            tc_affine_leaf(arena, is_repeated ? TC_AFFINE_CONSTANT : TC_AFFINE_DIMENSION, is_repeated ? 0 : loop));
  }
  return map;
}

const TcAffineExpr *tc_tosa_index(TcArena *arena, int loop, int64_t factor, const TcAffineExpr *rest) {
  const TcAffineExpr *index = tc_affine_leaf(arena, TC_AFFINE_DIMENSION, loop);
  if (factor != 1)
    index = tc_affine_binary(arena, TC_AFFINE_MUL, index, tc_affine_leaf(arena, TC_AFFINE_CONSTANT, factor));
  return rest ? tc_affine_binary(arena, TC_AFFINE_ADD, index, rest) : index;
}

TcValue *tc_tosa_op_on(const TcBuilder *builder, TcOpId id, TcValue *a, TcValue *b) {
  TcValueList operands = b ? TC_VALUES(a, b) : TC_VALUES(a);
  return a->type->format ? tc_build_value(builder, id, a->type, operands)
                         : tc_build_folded(builder, id, a->type, operands);
}

TcValue *tc_tosa_number(const TcBuilder *builder, const TcType *type, int64_t value) {
  return type->format ? tc_build_float(builder, type, (double)value) : tc_build_int(builder, type, value);
}

TcValue *tc_tosa_op_with(const TcBuilder *builder, TcOpId id, TcValue *a, int64_t b) {
  return tc_tosa_op_on(builder, id, a, tc_tosa_number(builder, a->type, b));
}

TcValue *tc_tosa_choose(const TcBuilder *builder, TcValue *condition, TcValue *chosen, TcValue *other) {
  return tc_build_folded(builder, TC_OP_ARITH_SELECT, chosen->type, TC_VALUES(condition, chosen, other));
}

TcValue *tc_tosa_resize_number(const TcBuilder *builder, TcValue *value, const TcType *type, bool is_signed) {
  if (value->type == type) return value;
  if (!type->format) return tc_build_int_resize(builder, value, type, is_signed);
  if (value->type->width == type->width)
    value = tc_tosa_resize_number(builder, value, tc_type_float(builder->context, &tc_f32), true);
  return tc_build_value(builder, value->type->width < type->width ? TC_OP_ARITH_EXTF : TC_OP_ARITH_TRUNCF, type,
                        TC_VALUES(value));
}

TcOpId tc_tosa_extremum(const TcOp *op, const TcType *type, bool is_maximum) {
  if (!type->format) return is_maximum ? TC_OP_ARITH_MAXSI : TC_OP_ARITH_MINSI;
  if (tc_tosa_ignores_nan(op)) return is_maximum ? TC_OP_ARITH_MAXNUMF : TC_OP_ARITH_MINNUMF;
  return is_maximum ? TC_OP_ARITH_MAXIMUMF : TC_OP_ARITH_MINIMUMF;
}

TcValue *tc_tosa_scalar_parameter(const TcTosaLowering *lowering, const TcBuilder *inside, const char *name,
                                  const TcType *type, bool is_signed) {
  TcValue *tensor = tc_op_operand(lowering->op, name);
  if (!tensor) return tc_build_int(inside, type, tc_op_int(lowering->op, name, 0));
  int64_t constant = 0;
  if (tc_value_is_int_constant(tensor, &constant)) {
    uint64_t mask = UINT64_MAX >> (64 - tensor->type->element->width);
    return tc_build_int(inside, type, is_signed ? constant : (int64_t)((uint64_t)constant & mask));
  }
  TcValueList zeros = {0};
  for (int i = 0; i < tensor->type->rank; i++) TC_PUSH(lowering->arena, &zeros, tc_build_index(inside, 0));
  return tc_tosa_resize_number(inside, tc_container_read(inside, tensor, zeros), type, is_signed);
}

TcValue *tc_tosa_scale(const TcBuilder *builder, TcValue *value, TcValue *multiplier, TcValue *shift,
                       bool rounds_twice) {
  const TcType *type = value->type;
  TcValue *half = tc_tosa_op_with(builder, TC_OP_ARITH_SHRUI,
                                  tc_tosa_op_on(builder, TC_OP_ARITH_SHLI, tc_build_int(builder, type, 1), shift), 1);
  if (rounds_twice) {
    TcValue *is_negative = tc_build_folded_compare(builder, TC_SLT, value, tc_build_int(builder, type, 0));
    TcValue *nudge = tc_tosa_choose(builder, is_negative, tc_build_int(builder, type, -(1 << 30)),
                                    tc_build_int(builder, type, 1 << 30));
    TcValue *is_long = tc_build_folded_compare(builder, TC_SGT, shift, tc_build_int(builder, type, 31));
    half = tc_tosa_choose(builder, is_long, tc_tosa_op_on(builder, TC_OP_ARITH_ADDI, half, nudge), half);
  }
  TcValue *product = tc_tosa_op_on(builder, TC_OP_ARITH_MULI, value, multiplier);
  return tc_tosa_op_on(builder, TC_OP_ARITH_SHRSI, tc_tosa_op_on(builder, TC_OP_ARITH_ADDI, product, half), shift);
}

TcValue *tc_tosa_requantise(const TcTosaLowering *lowering, const TcBuilder *inside, TcValue *value) {
  const TcType *element = lowering->type->element;
  bool is_unsigned = tc_tosa_output_is_unsigned(lowering->op);
  int64_t highest = INT64_MAX >> (64 - element->width);
  value = tc_tosa_op_on(inside, TC_OP_ARITH_ADDI, value,
                        tc_tosa_scalar_parameter(lowering, inside, "output_zp", value->type, !is_unsigned));
  value = tc_tosa_op_with(inside, TC_OP_ARITH_MAXSI, value, is_unsigned ? 0 : -highest - 1);
  value = tc_tosa_op_with(inside, TC_OP_ARITH_MINSI, value, is_unsigned ? (2 * highest) + 1 : highest);
  return tc_tosa_resize_number(inside, value, element, true);
}
