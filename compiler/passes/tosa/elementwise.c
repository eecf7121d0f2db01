// TOSA's element-wise ops, each as one linalg.generic.
#include <math.h>

#include "compiler/passes/tosa/lowering.h"

// The body that is being built.
typedef struct Body {
  const TcTosaLowering *lowering;
  const TcBuilder *builder;
  const TcOp *op;
  TcValue *in[3];
  const TcType *result;
  const TcType *wide;
} Body;

static const struct {
  TcOpId op;
  TcOpId on_floats;
  TcOpId on_integers;
} plain_ops[] = {
    {TC_OP_TOSA_ADD, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI},
    {TC_OP_TOSA_SUB, TC_OP_ARITH_SUBF, TC_OP_ARITH_SUBI},
    {TC_OP_TOSA_ABS, TC_OP_MATH_ABSF, TC_OP_MATH_ABSI},
    {TC_OP_TOSA_MUL, .on_floats = TC_OP_ARITH_MULF},
    {TC_OP_TOSA_NEGATE, .on_floats = TC_OP_ARITH_NEGF},
    {TC_OP_TOSA_POW, .on_floats = TC_OP_MATH_POWF},
    {TC_OP_TOSA_CEIL, .on_floats = TC_OP_MATH_CEIL},
    {TC_OP_TOSA_FLOOR, .on_floats = TC_OP_MATH_FLOOR},
    {TC_OP_TOSA_COS, .on_floats = TC_OP_MATH_COS},
    {TC_OP_TOSA_SIN, .on_floats = TC_OP_MATH_SIN},
    {TC_OP_TOSA_EXP, .on_floats = TC_OP_MATH_EXP},
    {TC_OP_TOSA_LOG, .on_floats = TC_OP_MATH_LOG},
    {TC_OP_TOSA_RSQRT, .on_floats = TC_OP_MATH_RSQRT},
    {TC_OP_TOSA_ERF, .on_floats = TC_OP_MATH_ERF},
    {TC_OP_TOSA_TANH, .on_floats = TC_OP_MATH_TANH},
    {TC_OP_TOSA_INTDIV, .on_integers = TC_OP_ARITH_DIVSI},
    {TC_OP_TOSA_CLZ, .on_integers = TC_OP_MATH_CTLZ},
    {TC_OP_TOSA_LOGICAL_LEFT_SHIFT, .on_integers = TC_OP_ARITH_SHLI},
    {TC_OP_TOSA_LOGICAL_RIGHT_SHIFT, .on_integers = TC_OP_ARITH_SHRUI},
    {TC_OP_TOSA_BITWISE_AND, .on_integers = TC_OP_ARITH_ANDI},
    {TC_OP_TOSA_BITWISE_OR, .on_integers = TC_OP_ARITH_ORI},
    {TC_OP_TOSA_BITWISE_XOR, .on_integers = TC_OP_ARITH_XORI},
    {TC_OP_TOSA_LOGICAL_AND, .on_integers = TC_OP_ARITH_ANDI},
    {TC_OP_TOSA_LOGICAL_OR, .on_integers = TC_OP_ARITH_ORI},
    {TC_OP_TOSA_LOGICAL_XOR, .on_integers = TC_OP_ARITH_XORI},
};

static TcValue *widen(const Body *body, TcValue *value, bool is_signed) {
  return tc_tosa_resize_number(body->builder, value, body->wide, is_signed);
}

static TcValue *centred(const Body *body, const char *zero_point) {
  bool is_signed = !tc_tosa_input_is_unsigned(body->op);
  return tc_tosa_op_on(body->builder, TC_OP_ARITH_SUBI, widen(body, body->in[0], is_signed),
                       tc_tosa_scalar_parameter(body->lowering, body->builder, zero_point, body->wide, is_signed));
}

static TcValue *multiply(const Body *body) {
  const TcBuilder *builder = body->builder;
  TcValue *shift = tc_tosa_scalar_parameter(body->lowering, builder, "shift", body->wide, true);
  const TcType *type = tc_value_equals_int(shift, 0) ? body->result : body->wide;
  TcValue *a = tc_tosa_resize_number(builder, body->in[0], type, true);
  TcValue *b = tc_tosa_resize_number(builder, body->in[1], type, true);
  if (tc_value_equals_int(shift, 0)) return tc_tosa_op_on(builder, TC_OP_ARITH_MULI, a, b);
  return tc_tosa_resize_number(builder, tc_tosa_scale(builder, a, b, shift, false), body->result, true);
}

static TcValue *rescale(const Body *body) {
  bool rounds_twice =
      tc_op_flag(body->op, "scale32") && tc_attr_has_word(tc_op_attr(body->op, "rounding_mode"), "DOUBLE_ROUND");
  TcValue *scaled = tc_tosa_scale(body->builder, centred(body, "input_zp"), widen(body, body->in[1], true),
                                  widen(body, body->in[2], true), rounds_twice);
  return tc_tosa_requantise(body->lowering, body->builder, scaled);
}

static TcValue *shift_right(const Body *body) {
  const TcBuilder *builder = body->builder;
  TcValue *shifted = tc_tosa_op_on(builder, TC_OP_ARITH_SHRSI, body->in[0], body->in[1]);
  if (!tc_op_flag(body->op, "round")) return shifted;
  // Doubled, the operand has the last bit that is shifted out at the place of the shift, and 0 there for no shift.
  TcValue *doubled = tc_tosa_op_with(builder, TC_OP_ARITH_SHLI, body->in[0], 1);
  TcValue *last_bit =
      tc_tosa_op_with(builder, TC_OP_ARITH_ANDI, tc_tosa_op_on(builder, TC_OP_ARITH_SHRUI, doubled, body->in[1]), 1);
  return tc_tosa_op_on(builder, TC_OP_ARITH_ADDI, shifted, last_bit);
}

static TcValue *table_entry(const Body *body, TcValue *position, int64_t first) {
  const TcBuilder *builder = body->builder;
  TcValue *index = tc_tosa_resize_number(builder, position, tc_type_index(builder->context), true);
  TcValue *entry = tc_container_read(builder, body->lowering->in[1],
                                     TC_VALUES(tc_tosa_op_with(builder, TC_OP_ARITH_ADDI, index, first)));
  return tc_tosa_resize_number(builder, entry, body->result, true);
}

static TcValue *table(const Body *body) {
  const TcBuilder *builder = body->builder;
  if (body->in[0]->type->width == 8) return table_entry(body, body->in[0], 128);
  TcValue *position = tc_tosa_op_with(builder, TC_OP_ARITH_SHRSI, body->in[0], 7);
  TcValue *fraction =
      tc_tosa_resize_number(builder, tc_tosa_op_with(builder, TC_OP_ARITH_ANDI, body->in[0], 127), body->result, true);
  TcValue *base = table_entry(body, position, 256);
  TcValue *slope = tc_tosa_op_on(builder, TC_OP_ARITH_SUBI, table_entry(body, position, 257), base);
  return tc_tosa_op_on(builder, TC_OP_ARITH_ADDI, tc_tosa_op_with(builder, TC_OP_ARITH_MULI, base, 128),
                       tc_tosa_op_on(builder, TC_OP_ARITH_MULI, slope, fraction));
}

static TcValue *compare(const Body *body, TcValue *other, const char *of_floats, const char *of_integers) {
  bool is_float = other->type->format != NULL;
  return tc_build_comparison(body->builder, is_float ? TC_OP_ARITH_CMPF : TC_OP_ARITH_CMPI,
                             is_float ? of_floats : of_integers, body->in[0], other);
}

// A conversion that is out of range is poison, and is then not chosen.
static TcValue *to_integer(const Body *body) {
  const TcBuilder *builder = body->builder;
  const TcType *type = body->in[0]->type->width < 32 ? tc_type_float(builder->context, &tc_f32) : body->in[0]->type;
  TcValue *whole =
      tc_tosa_op_on(builder, TC_OP_MATH_ROUNDEVEN, tc_tosa_resize_number(builder, body->in[0], type, true), NULL);
  double limit = ldexp(1, body->result->width - 1);
  int64_t highest = INT64_MAX >> (64 - body->result->width);
  TcValue *value = tc_build_value(builder, TC_OP_ARITH_FPTOSI, body->result, TC_VALUES(whole));
  TcValue *is_high = tc_build_comparison(builder, TC_OP_ARITH_CMPF, "oge", whole, tc_build_float(builder, type, limit));
  value = tc_tosa_choose(builder, is_high, tc_build_int(builder, body->result, highest), value);
  TcValue *is_low = tc_build_comparison(builder, TC_OP_ARITH_CMPF, "olt", whole, tc_build_float(builder, type, -limit));
  return tc_tosa_choose(builder, is_low, tc_build_int(builder, body->result, -highest - 1), value);
}

static TcValue *cast(const Body *body) {
  TcValue *x = body->in[0];
  bool is_signed = x->type->width > 1 && !tc_tosa_input_is_unsigned(body->op);
  if (body->result->width == 1) return compare(body, tc_tosa_number(body->builder, x->type, 0), "une", "ne");
  if (x->type->format && !body->result->format) return to_integer(body);
  if (!x->type->format && body->result->format)
    return tc_build_value(body->builder, is_signed ? TC_OP_ARITH_SITOFP : TC_OP_ARITH_UITOFP, body->result,
                          TC_VALUES(x));
  return tc_tosa_resize_number(body->builder, x, body->result, is_signed);
}

static TcValue *extremum(const Body *body, bool is_maximum, TcValue *a, TcValue *b) {
  return tc_tosa_op_on(body->builder, tc_tosa_extremum(body->op, a->type, is_maximum), a, b);
}

static TcValue *reciprocal(const Body *body, TcValue *value) {
  return tc_tosa_op_on(body->builder, TC_OP_ARITH_DIVF, tc_tosa_number(body->builder, value->type, 1), value);
}

static TcValue *build_element(const Body *body) {
  const TcBuilder *builder = body->builder;
  TcValue *const *in = body->in;
  for (int i = 0; i < TC_COUNT(plain_ops); i++) {
    TcOpId id = in[0]->type->format ? plain_ops[i].on_floats : plain_ops[i].on_integers;
    if (tc_op_is(body->op, plain_ops[i].op) && id) return tc_tosa_op_on(builder, id, in[0], in[1]);
  }
  TcValue *part = NULL;
  switch (tc_op_id(body->op)) {
  case TC_OP_TOSA_MUL: return multiply(body);
  case TC_OP_TOSA_RESCALE: return rescale(body);
  case TC_OP_TOSA_ARITHMETIC_RIGHT_SHIFT: return shift_right(body);
  case TC_OP_TOSA_TABLE: return table(body);
  case TC_OP_TOSA_CAST: return cast(body);
  case TC_OP_TOSA_MAXIMUM: return extremum(body, true, in[0], in[1]);
  case TC_OP_TOSA_MINIMUM: return extremum(body, false, in[0], in[1]);
  case TC_OP_TOSA_EQUAL: return compare(body, in[1], "oeq", "eq");
  case TC_OP_TOSA_GREATER: return compare(body, in[1], "ogt", "sgt");
  case TC_OP_TOSA_GREATER_EQUAL: return compare(body, in[1], "oge", "sge");
  case TC_OP_TOSA_SELECT: return tc_tosa_choose(builder, in[0], in[1], in[2]);
  case TC_OP_TOSA_BITWISE_NOT:
  case TC_OP_TOSA_LOGICAL_NOT: return tc_tosa_op_with(builder, TC_OP_ARITH_XORI, in[0], -1);
  case TC_OP_TOSA_RECIPROCAL: return reciprocal(body, in[0]);
  case TC_OP_TOSA_SIGMOID:
    part = tc_tosa_op_on(builder, TC_OP_MATH_EXP, tc_tosa_op_on(builder, TC_OP_ARITH_NEGF, in[0], NULL), NULL);
    return reciprocal(body, tc_tosa_op_with(builder, TC_OP_ARITH_ADDF, part, 1));
  case TC_OP_TOSA_CLAMP:
    part = extremum(body, true, in[0], tc_build_constant(builder, tc_op_attr(body->op, "min_val")));
    return extremum(body, false, part, tc_build_constant(builder, tc_op_attr(body->op, "max_val")));
  case TC_OP_TOSA_NEGATE:
    part = tc_tosa_op_on(builder, TC_OP_ARITH_SUBI, tc_build_int(builder, body->wide, 0), centred(body, "input1_zp"));
    return tc_tosa_requantise(body->lowering, builder, part);
  default: return in[0];
  }
}

// A multiplier or a shift for each channel. Before TOSA 1.0 it was an attribute.
static TcValue *channel_parameter(const TcTosaLowering *lowering, const char *name) {
  if (tc_op_operand(lowering->op, name)) return tc_op_operand(lowering->op, name);
  TcContext *context = lowering->builder->context;
  TcIntList values = tc_op_ints(lowering->op, name);
  const TcType *type =
      tc_type_shaped(context, TC_TYPE_TENSOR, 1, &(int64_t){values.count}, tc_type_integer(context, 64));
  return tc_build_constant(lowering->builder, tc_attr_dense(context, type, values));
}

// Whether a dynamic size of the operand may turn out to be 1 where another operand's is not.
static bool may_broadcast(TcValueList inputs, int operand) {
  const TcType *type = inputs.items[operand]->type;
  for (int back = 1; back <= type->rank; back++) {
    for (int i = 0; type->shape[type->rank - back] == TC_DYNAMIC && i < inputs.count; i++) {
      const TcType *other = inputs.items[i]->type;
      if (inputs.items[i] != inputs.items[operand] && back <= other->rank && other->shape[other->rank - back] != 1)
        return true;
    }
  }
  return false;
}

static TcValue *read_broadcast(const TcBuilder *inside, TcValue *tensor, TcValueList sizes, int loop_count) {
  TcValueList indices = tc_values_from(tc_generic_indices(inside, loop_count), loop_count - sizes.count);
  for (int axis = 0; axis < sizes.count; axis++) {
    TcValue *is_repeated = tc_build_folded_compare(inside, TC_EQ, sizes.items[axis], tc_build_index(inside, 1));
    indices.items[axis] = tc_tosa_choose(inside, is_repeated, tc_build_index(inside, 0), indices.items[axis]);
  }
  return tc_container_read(inside, tensor, indices);
}

TcValue *tc_lower_tosa_elementwise(const TcTosaLowering *lowering) {
  const TcOp *op = lowering->op;
  const TcTosaOp *kind = tc_tosa_op(op);
  bool is_rescale = tc_op_is(op, TC_OP_TOSA_RESCALE);
  if (kind->form != TC_TOSA_BROADCAST && kind->form != TC_TOSA_LIKE_INPUT && !is_rescale &&
      !tc_op_is(op, TC_OP_TOSA_TABLE))
    return NULL;
  TcValueList inputs = is_rescale ? TC_VALUES(lowering->in[0], channel_parameter(lowering, "multiplier"),
                                              channel_parameter(lowering, "shift"))
                                  : tc_values_slice(op->operands, 0, kind->data_count);
  int rank = lowering->type->rank;
  TcAffineMap maps[4];
  TcValueList sizes[3] = {0};
  TcStructured shape = {
      .outputs = TC_VALUES(tc_tosa_empty(lowering, lowering->type->element)), .loop_count = rank, .maps = maps};
  for (int i = 0; i < inputs.count; i++) {
    if (!is_rescale && may_broadcast(inputs, i)) {
      sizes[i] = tc_container_sizes(lowering->builder, inputs.items[i]);
    } else {
      maps[shape.inputs.count] = tc_tosa_broadcast_map(lowering->arena, inputs.items[i]->type, rank);
      TC_PUSH(lowering->arena, &shape.inputs, inputs.items[i]);
    }
  }
  maps[shape.inputs.count] = tc_affine_identity(lowering->arena, rank);
  TcTosaNest nest = tc_tosa_nest(lowering->builder, &shape);
  Body body = {lowering, &nest.inside, op, .result = lowering->type->element, .wide = tc_type_integer(op->context, 64)};
  for (int i = 0, next = 0; i < inputs.count; i++)
    body.in[i] = sizes[i].count > 0 ? read_broadcast(&nest.inside, inputs.items[i], sizes[i], rank) : nest.in[next++];
  return tc_tosa_yield(&nest, build_element(&body));
}
