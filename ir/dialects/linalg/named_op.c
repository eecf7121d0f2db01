// Builds the body that the name of an op implies.
#include "ir/dialects/linalg/named_op.h"

#include "ir/builder.h"

typedef struct Function {
  const char *name;
  int arity;
  TcOpId on_floats;
  TcOpId on_integers;
  TcOpId on_booleans; // If not as on integers.
} Function;

static const Function functions[] = {
    [TC_LINALG_EXP] = {"exp", 1, .on_floats = TC_OP_MATH_EXP},
    [TC_LINALG_LOG] = {"log", 1, .on_floats = TC_OP_MATH_LOG},
    [TC_LINALG_ABS] = {"abs", 1, .on_floats = TC_OP_MATH_ABSF},
    [TC_LINALG_CEIL] = {"ceil", 1, .on_floats = TC_OP_MATH_CEIL},
    [TC_LINALG_FLOOR] = {"floor", 1, .on_floats = TC_OP_MATH_FLOOR},
    [TC_LINALG_NEGF] = {"negf", 1, .on_floats = TC_OP_ARITH_NEGF},
    [TC_LINALG_RECIPROCAL] = {"reciprocal", 1, .on_floats = TC_OP_ARITH_DIVF},
    [TC_LINALG_ROUND] = {"round", 1, .on_floats = TC_OP_MATH_ROUND},
    [TC_LINALG_SQRT] = {"sqrt", 1, .on_floats = TC_OP_MATH_SQRT},
    [TC_LINALG_RSQRT] = {"rsqrt", 1, .on_floats = TC_OP_MATH_RSQRT},
    [TC_LINALG_SQUARE] = {"square", 1, .on_floats = TC_OP_ARITH_MULF},
    [TC_LINALG_TANH] = {"tanh", 1, .on_floats = TC_OP_MATH_TANH},
    [TC_LINALG_ERF] = {"erf", 1, .on_floats = TC_OP_MATH_ERF},
    [TC_LINALG_ADD] = {"add", 2, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI, TC_OP_ARITH_ORI},
    [TC_LINALG_SUB] = {"sub", 2, TC_OP_ARITH_SUBF, .on_integers = TC_OP_ARITH_SUBI},
    [TC_LINALG_MUL] = {"mul", 2, TC_OP_ARITH_MULF, TC_OP_ARITH_MULI, TC_OP_ARITH_ANDI},
    [TC_LINALG_DIV] = {"div", 2, TC_OP_ARITH_DIVF, .on_integers = TC_OP_ARITH_DIVSI},
    [TC_LINALG_DIV_UNSIGNED] = {"div_unsigned", 2, .on_integers = TC_OP_ARITH_DIVUI},
    [TC_LINALG_MAX_SIGNED] = {"max_signed", 2, TC_OP_ARITH_MAXIMUMF, .on_integers = TC_OP_ARITH_MAXSI},
    [TC_LINALG_MIN_SIGNED] = {"min_signed", 2, TC_OP_ARITH_MINIMUMF, .on_integers = TC_OP_ARITH_MINSI},
    [TC_LINALG_MAX_UNSIGNED] = {"max_unsigned", 2, TC_OP_ARITH_MAXIMUMF, .on_integers = TC_OP_ARITH_MAXUI},
    [TC_LINALG_MIN_UNSIGNED] = {"min_unsigned", 2, TC_OP_ARITH_MINIMUMF, .on_integers = TC_OP_ARITH_MINUI},
    [TC_LINALG_POWF] = {"powf", 2, .on_floats = TC_OP_MATH_POWF},
    [TC_LINALG_SELECT] = {"select", 3, TC_OP_ARITH_SELECT, .on_integers = TC_OP_ARITH_SELECT},
};

typedef struct Body {
  TcBuilder builder;
  TcAttrDict attributes;
  TcValueList inputs;
  TcValue *out;
} Body;

static TcOpId cast_op(const TcType *from, const TcType *to, bool is_unsigned) {
  if (from->format && to->format && from->width != to->width)
    return from->width < to->width ? TC_OP_ARITH_EXTF : TC_OP_ARITH_TRUNCF;
  if (from->format && to->kind == TC_TYPE_INTEGER) return is_unsigned ? TC_OP_ARITH_FPTOUI : TC_OP_ARITH_FPTOSI;
  if (from->kind == TC_TYPE_INTEGER && to->format) return is_unsigned ? TC_OP_ARITH_UITOFP : TC_OP_ARITH_SITOFP;
  if (tc_type_is_int(from) && tc_type_is_int(to)) {
    if (from->kind != to->kind) return TC_OP_ARITH_INDEX_CAST;
    if (from->width > to->width) return TC_OP_ARITH_TRUNCI;
    if (from->width < to->width) return is_unsigned ? TC_OP_ARITH_EXTUI : TC_OP_ARITH_EXTSI;
  }
  return TC_OP_BUILTIN_UNREALIZED_CONVERSION_CAST;
}

// Here and below, a value is NULL where the op's operands do not fit its body.
static TcValue *input(const Body *body, int index) {
  return index < body->inputs.count ? body->inputs.items[index] : NULL;
}

static TcValue *convert(const Body *body, TcValue *value, const TcType *to, bool is_unsigned) {
  if (!value || value->type == to) return value;
  return tc_build_value(&body->builder, cast_op(value->type, to, is_unsigned), to, TC_VALUES(value));
}

static TcValue *cast(const Body *body, const TcNamedBody *named, TcValue *value) {
  bool is_unsigned =
      named->is_unsigned || tc_attr_has_word(tc_attr_dict_get(body->attributes, "cast"), "cast_unsigned");
  return convert(body, value, body->out->type, is_unsigned);
}

static TcValue *apply(const Body *body, TcLinalgFunction which, TcValueList operands) {
  const Function *function = &functions[which];
  if (!function->name || operands.count != function->arity) return NULL;
  for (int i = 0; i < operands.count; i++) {
    if (!operands.items[i]) return NULL;
  }
  TcValue *last = operands.items[operands.count - 1];
  const TcType *type = last->type;
  TcOpId id = tc_type_is_int(type) ? function->on_integers : function->on_floats;
  if (tc_type_is_bool(type) && function->on_booleans) id = function->on_booleans;
  if (!id || (which == TC_LINALG_RECIPROCAL && !type->format)) return NULL;

  const TcBuilder *builder = &body->builder;
  if (which == TC_LINALG_RECIPROCAL)
    return tc_build_value(builder, id, type, TC_VALUES(tc_build_float(builder, type, 1), last));
  return tc_build_value(builder, id, type, which == TC_LINALG_SQUARE ? TC_VALUES(last, last) : operands);
}

static TcLinalgFunction function_named_by(const TcAttr *attribute) {
  for (int i = 0; i < TC_COUNT(functions); i++) {
    if (functions[i].name && tc_attr_has_word(attribute, functions[i].name)) return (TcLinalgFunction)i;
  }
  return TC_LINALG_NO_FUNCTION;
}

static TcValue *apply_fun(const Body *body, const TcNamedBody *named) {
  const TcAttr *choice = tc_attr_dict_get(body->attributes, "fun");
  TcValue *operands[2] = {0};
  int arity = functions[named->function].arity;
  for (int i = 0; i < arity; i++) operands[i] = cast(body, named, input(body, i));
  return apply(body, choice ? function_named_by(choice) : named->function, (TcValueList){operands, arity, 0});
}

static TcValue *factor(const Body *body, const TcNamedBody *named, int index) {
  TcValue *value = cast(body, named, input(body, index));
  if (named->form != TC_BODY_QUANTIZED_PRODUCT) return value;
  return apply(body, TC_LINALG_SUB, TC_VALUES(value, cast(body, named, input(body, 2 + index))));
}

static TcValue *multiply_add(const Body *body, const TcNamedBody *named) {
  TcValue *left = factor(body, named, 0);
  TcValue *product = apply(body, TC_LINALG_MUL, TC_VALUES(left, factor(body, named, 1)));
  return apply(body, TC_LINALG_ADD, TC_VALUES(body->out, product));
}

static TcValue *loop_index(const Body *body, int loop) {
  TcContext *context = body->builder.context;
  TcOpDraft draft = {.attributes = TC_ATTRS({"dim", tc_attr_int(context, tc_type_integer(context, 64), loop)})};
  TcValue *index = tc_op_result(tc_build(&body->builder, TC_OP_LINALG_INDEX, &draft));
  return convert(body, index, tc_type_integer(context, 32), false);
}

// One step of a linear congruential generator.
static TcValue *scramble(const Body *body, TcValue *index, TcValue *seed) {
  const TcBuilder *builder = &body->builder;
  TcValue *sum = apply(body, TC_LINALG_ADD, TC_VALUES(index, seed));
  TcValue *product = apply(body, TC_LINALG_MUL, TC_VALUES(sum, tc_build_int(builder, index->type, 1103515245)));
  return apply(body, TC_LINALG_ADD, TC_VALUES(product, tc_build_int(builder, index->type, 12345)));
}

// The inputs are the least value, the greatest and a seed.
static TcValue *random_number(const Body *body, const TcNamedBody *named) {
  const TcBuilder *builder = &body->builder;
  const TcType *f64 = tc_type_float(builder->context, &tc_f64);
  TcValue *middle = tc_build_float(builder, f64, INT32_MAX);
  TcValue *column = loop_index(body, 1);
  TcValue *bits = scramble(body, column, scramble(body, loop_index(body, 0), input(body, 2)));
  TcValue *count = apply(body, TC_LINALG_ADD, TC_VALUES(middle, convert(body, bits, f64, false)));
  TcValue *range = apply(body, TC_LINALG_SUB, TC_VALUES(input(body, 1), input(body, 0)));
  TcValue *step = apply(body, TC_LINALG_MUL, TC_VALUES(range, tc_build_float(builder, f64, 2.3283064e-10)));
  TcValue *offset = apply(body, TC_LINALG_MUL, TC_VALUES(count, step));
  return cast(body, named, apply(body, TC_LINALG_ADD, TC_VALUES(offset, input(body, 0))));
}

static TcValue *build_result(const Body *body, const TcNamedBody *named) {
  int arity = functions[named->function].arity;
  switch (named->form) {
  case TC_BODY_GIVEN: return NULL;
  case TC_BODY_INPUT: return input(body, 0);
  case TC_BODY_CAST: return cast(body, named, input(body, 0));
  case TC_BODY_FUNCTION:
    return arity <= body->inputs.count ? apply(body, named->function, tc_values_slice(body->inputs, 0, arity)) : NULL;
  case TC_BODY_KIND: return apply(body, function_named_by(tc_attr_dict_get(body->attributes, "kind")), body->inputs);
  case TC_BODY_FUN: return apply_fun(body, named);
  case TC_BODY_PRODUCT:
  case TC_BODY_QUANTIZED_PRODUCT: return multiply_add(body, named);
  case TC_BODY_FOLD: return apply(body, named->function, TC_VALUES(body->out, cast(body, named, input(body, 0))));
  case TC_BODY_RANDOM: return random_number(body, named);
  }
  return NULL;
}

TcRegion *tc_named_body(TcContext *context, const TcNamedBody *named, const TcOpDraft *draft) {
  if (draft->operands[1].count != 1) return NULL;
  TcRegion *region = tc_region_create(context);
  TcBlock *block = tc_region_add_block(context, region, (TcTypeList){0});
  Body body = {.builder = {context, block, NULL, draft->origin}, .attributes = draft->attributes};
  for (int i = 0; i < draft->operands[0].count; i++)
    tc_block_add_argument(context, block, tc_element_type(draft->operands[0].items[i]->type));
  body.out = tc_block_add_argument(context, block, tc_element_type(draft->operands[1].items[0]->type));
  body.inputs = tc_values_slice(block->arguments, 0, draft->operands[0].count);

  TcValue *result = build_result(&body, named);
  if (!result) return NULL;
  tc_build(&body.builder, TC_OP_LINALG_YIELD, &(TcOpDraft){.operands = {TC_VALUES(result)}});
  return region;
}

static int position_in_block(const TcOp *op) {
  int position = 0;
  for (; op->previous; op = op->previous) position++;
  return position;
}

static bool same_value(const TcValue *given, const TcValue *implied, const TcBlock *block) {
  if (tc_value_block(given) != block || given->type != implied->type) return false;
  if (given->op && implied->op) return position_in_block(given->op) == position_in_block(implied->op);
  return !given->op && !implied->op && given->index == implied->index;
}

static bool same_op(const TcOp *given, const TcOp *implied) {
  if (given->info != implied->info || given->operands.count != implied->operands.count) return false;
  for (int i = 0; i < given->attributes.count; i++) {
    TcNamedAttr attr = given->attributes.items[i];
    if (!tc_attr_has_word(attr.value, "none") && !tc_attrs_equal(attr.value, tc_op_attr(implied, attr.name)))
      return false;
  }
  for (int i = 0; i < given->operands.count; i++) {
    const TcValue *operand = given->operands.items[i];
    bool is_defined = operand->op || operand->block;
    if (!is_defined || !same_value(operand, implied->operands.items[i], given->block)) return false;
  }
  return true;
}

bool tc_same_named_body(const TcBlock *given, const TcBlock *implied) {
  const TcOp *a = given->first;
  const TcOp *b = implied->first;
  for (; a && b && same_op(a, b); a = a->next) b = b->next;
  return !a && !b;
}
