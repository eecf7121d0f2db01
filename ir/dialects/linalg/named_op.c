// Builds the body of a named op from its formula.
#include "ir/dialects/linalg/named_op.h"

#include <ctype.h>
#include <stdlib.h>

#include "ir/builder.h"

typedef struct Function {
  const char *name;
  int arity;
  TcOpId on_floats;
  TcOpId on_integers;
  TcOpId on_booleans; // If not as on integers.
} Function;

static const Function functions[] = {
    {"exp", 1, .on_floats = TC_OP_MATH_EXP},
    {"log", 1, .on_floats = TC_OP_MATH_LOG},
    {"abs", 1, .on_floats = TC_OP_MATH_ABSF},
    {"ceil", 1, .on_floats = TC_OP_MATH_CEIL},
    {"floor", 1, .on_floats = TC_OP_MATH_FLOOR},
    {"negf", 1, .on_floats = TC_OP_ARITH_NEGF},
    {"reciprocal", 1, .on_floats = TC_OP_ARITH_DIVF},
    {"round", 1, .on_floats = TC_OP_MATH_ROUND},
    {"sqrt", 1, .on_floats = TC_OP_MATH_SQRT},
    {"rsqrt", 1, .on_floats = TC_OP_MATH_RSQRT},
    {"square", 1, .on_floats = TC_OP_ARITH_MULF},
    {"tanh", 1, .on_floats = TC_OP_MATH_TANH},
    {"erf", 1, .on_floats = TC_OP_MATH_ERF},
    {"add", 2, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI, TC_OP_ARITH_ORI},
    {"sub", 2, TC_OP_ARITH_SUBF, .on_integers = TC_OP_ARITH_SUBI},
    {"mul", 2, TC_OP_ARITH_MULF, TC_OP_ARITH_MULI, TC_OP_ARITH_ANDI},
    {"div", 2, TC_OP_ARITH_DIVF, .on_integers = TC_OP_ARITH_DIVSI},
    {"div_unsigned", 2, .on_integers = TC_OP_ARITH_DIVUI},
    {"max_signed", 2, TC_OP_ARITH_MAXIMUMF, .on_integers = TC_OP_ARITH_MAXSI},
    {"min_signed", 2, TC_OP_ARITH_MINIMUMF, .on_integers = TC_OP_ARITH_MINSI},
    {"max_unsigned", 2, TC_OP_ARITH_MAXIMUMF, .on_integers = TC_OP_ARITH_MAXUI},
    {"min_unsigned", 2, TC_OP_ARITH_MINIMUMF, .on_integers = TC_OP_ARITH_MINUI},
    {"powf", 2, .on_floats = TC_OP_MATH_POWF},
    {"select", 3, TC_OP_ARITH_SELECT, .on_integers = TC_OP_ARITH_SELECT},
};

typedef struct Body {
  TcBuilder builder;
  TcAttrDict attributes;
  TcValueList inputs;
  TcValue *out;
  TcValueList stack;
} Body;

static bool push(Body *body, TcValue *value) {
  TC_PUSH(&body->builder.context->arena, &body->stack, value);
  return true;
}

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

static bool cast(Body *body, const TcType *to, bool is_unsigned) {
  TcValue **top = &body->stack.items[body->stack.count - 1];
  if ((*top)->type != to)
    *top = tc_build_value(&body->builder, cast_op((*top)->type, to, is_unsigned), to, TC_VALUES(*top));
  return true;
}

static bool apply(Body *body, const Function *function) {
  if (!function || body->stack.count < function->arity) return false;
  TcValue *last = body->stack.items[body->stack.count - 1];
  const TcType *type = last->type;
  TcOpId id = tc_type_is_int(type) ? function->on_integers : function->on_floats;
  if (tc_type_is_bool(type) && function->on_booleans) id = function->on_booleans;
  if (!id) return false;

  body->stack.count -= function->arity;
  TcValueList operands = {body->stack.items + body->stack.count, function->arity, 0};
  TcValue *pair[] = {last, last};
  bool is_reciprocal = strcmp(function->name, "reciprocal") == 0;
  if (is_reciprocal && !type->format) return false;
  if (is_reciprocal) pair[0] = tc_build_float(&body->builder, type, 1);
  if (is_reciprocal || strcmp(function->name, "square") == 0) operands = (TcValueList){pair, 2, 0};
  return push(body, tc_build_value(&body->builder, id, type, operands));
}

static const Function *function_named(TcSpan name) {
  for (int i = 0; i < TC_COUNT(functions); i++) {
    if (tc_span_is(name, functions[i].name)) return &functions[i];
  }
  return NULL;
}

// The function that an attribute names. Without `fun`, it is exp of one input and add of two.
static const Function *chosen_function(const Body *body, const char *attribute) {
  const TcAttr *choice = tc_attr_dict_get(body->attributes, attribute);
  if (!choice && strcmp(attribute, "kind") == 0) return NULL;
  if (!choice) return function_named(tc_span(body->inputs.count == 1 ? "exp" : "add"));
  for (int i = 0; i < TC_COUNT(functions); i++) {
    if (tc_attr_has_word(choice, functions[i].name)) return &functions[i];
  }
  return NULL;
}

static bool push_loop_index(Body *body, int loop) {
  TcContext *context = body->builder.context;
  TcOpDraft draft = {.attributes = TC_ATTRS({"dim", tc_attr_int(context, tc_type_integer(context, 64), loop)})};
  return push(body, tc_op_result(tc_build(&body->builder, TC_OP_LINALG_INDEX, &draft)));
}

// A number with a point is an f64, and any other an i32.
static bool push_number(Body *body, TcSpan word, const TcType *i32, const TcType *f64) {
  double value = strtod(word.start, NULL);
  if (memchr(word.start, '.', word.length)) return push(body, tc_build_float(&body->builder, f64, value));
  return push(body, tc_build_int(&body->builder, i32, (int64_t)value));
}

static bool run_word(Body *body, TcSpan word) {
  TcContext *context = body->builder.context;
  const TcType *i32 = tc_type_integer(context, 32);
  const TcType *f64 = tc_type_float(context, &tc_f64);
  if (isdigit((unsigned char)word.start[0])) return push_number(body, word, i32, f64);
  if (word.length == 1) {
    int input = word.start[0] - 'a';
    return input < body->inputs.count && push(body, body->inputs.items[input]);
  }
  if (tc_span_is(word, "inputs")) {
    for (int i = 0; i < body->inputs.count; i++) push(body, body->inputs.items[i]);
    return true;
  }
  if (tc_span_is(word, "out")) return push(body, body->out);
  if (tc_span_is(word, "row") || tc_span_is(word, "column")) return push_loop_index(body, word.start[0] == 'c');
  if (tc_span_is(word, "cast"))
    return cast(body, body->out->type, tc_attr_has_word(tc_attr_dict_get(body->attributes, "cast"), "cast_unsigned"));
  if (tc_span_is(word, "cast_unsigned")) return cast(body, body->out->type, true);
  if (tc_span_is(word, "i32")) return cast(body, i32, false);
  if (tc_span_is(word, "f64")) return cast(body, f64, false);
  if (tc_span_is(word, "fun")) return apply(body, chosen_function(body, "fun"));
  if (tc_span_is(word, "kind")) return apply(body, chosen_function(body, "kind"));
  return apply(body, function_named(word));
}

TcRegion *tc_named_body(TcContext *context, const char *formula, const TcOpDraft *draft) {
  if (draft->operands[1].count != 1) return NULL;
  TcRegion *region = tc_region_create(context);
  TcBlock *block = tc_region_add_block(context, region, (TcTypeList){0});
  Body body = {.builder = {context, block, NULL, draft->origin}, .attributes = draft->attributes};
  for (int i = 0; i < draft->operands[0].count; i++)
    tc_block_add_argument(context, block, tc_element_type(draft->operands[0].items[i]->type));
  body.out = tc_block_add_argument(context, block, tc_element_type(draft->operands[1].items[0]->type));
  body.inputs = tc_values_slice(block->arguments, 0, draft->operands[0].count);

  for (const char *next = formula; *next; next += strspn(next, " ")) {
    TcSpan word = {next, strcspn(next, " ")};
    if (!run_word(&body, word)) return NULL;
    next += word.length;
  }
  if (body.stack.count != 1) return NULL;
  tc_build(&body.builder, TC_OP_LINALG_YIELD, &(TcOpDraft){.operands = {body.stack}});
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
