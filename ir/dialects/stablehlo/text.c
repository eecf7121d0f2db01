// The custom forms of StableHLO's ops. Most of these ops print in generic form, with the attributes that it would have.
#include <inttypes.h>
#include <stdlib.h>

#include "ir/dialects/stablehlo/rules.h"

static TcValueList all_operands(TcParser *parser, const TcOpDraft *draft) {
  TcValueList all = {0};
  for (int group = 0; group < TC_MAX_OPERAND_GROUPS; group++) {
    for (int i = 0; i < draft->operands[group].count; i++)
      TC_PUSH(parser->arena, &all, draft->operands[group].items[i]);
  }
  return all;
}

bool tc_hlo_parse_function_type(TcParser *parser, TcOpDraft *draft) {
  if (!tc_at(parser, "(")) return tc_parse_fail(parser, "expected a type such as (tensor<f32>) -> tensor<f32>");
  const TcType *type = tc_parse_type(parser);
  if (type) draft->results = type->results;
  return type && tc_bind_types(parser, all_operands(parser, draft), type->inputs);
}

static bool bind_from(TcParser *parser, const TcOpDraft *draft, int first, const TcType *type) {
  TcValueList all = all_operands(parser, draft);
  for (int i = first; i < all.count; i++) {
    if (!tc_bind_type(parser, all.items[i], type)) return false;
  }
  return true;
}

static const TcType *parse_result(TcParser *parser, TcOpDraft *draft) {
  const TcType *type = tc_parse_type(parser);
  if (type) TC_PUSH(parser->arena, &draft->results, type);
  return type;
}

bool tc_hlo_parse_types(TcParser *parser, TcOpDraft *draft) {
  if (tc_at(parser, "(")) return tc_hlo_parse_function_type(parser, draft);
  const TcType *type = parse_result(parser, draft);
  return type && bind_from(parser, draft, 0, type);
}

bool tc_hlo_parse_select_types(TcParser *parser, TcOpDraft *draft) {
  if (tc_at(parser, "(")) return tc_hlo_parse_function_type(parser, draft);
  const TcType *condition = tc_parse_type(parser);
  const TcType *type = condition && tc_expect(parser, ",") ? parse_result(parser, draft) : NULL;
  return type && tc_bind_type(parser, draft->operands[0].items[0], condition) && bind_from(parser, draft, 1, type);
}

bool tc_hlo_parse_complex_types(TcParser *parser, TcOpDraft *draft) {
  if (tc_at(parser, "(")) return tc_hlo_parse_function_type(parser, draft);
  const TcType *type = parse_result(parser, draft);
  if (!type) return false;
  if (tc_element_type(type)->kind != TC_TYPE_COMPLEX) return tc_parse_fail(parser, "expected a complex type");
  return bind_from(parser, draft, 0, tc_type_with_element(parser->context, type, tc_element_type(type)->part));
}

void tc_hlo_print_types(TcPrinter *printer, const TcOp *op) {
  const TcType *result = tc_op_result(op)->type;
  bool are_same = !tc_op_is(op, TC_OP_STABLEHLO_SELECT);
  for (int i = 0; i < op->operands.count; i++) are_same &= op->operands.items[i]->type == result;
  tc_emit(printer, " %s", are_same ? result->spelling : "");
  if (!are_same) tc_emit_function_type(printer, op->operands, op->results);
}

static const TcAttr *opaque(TcParser *parser, const char *text) {
  return tc_attr_text(parser->context, TC_ATTR_OPAQUE, text);
}

static const TcAttr *parse_enum(TcParser *parser, const char *kind) {
  TcSpan word;
  if (!tc_parse_word(parser, &word)) return NULL;
  return opaque(parser, tc_arena_format(parser->arena, "#stablehlo<%s %.*s>", kind, TC_SPAN_ARGS(word)));
}

bool tc_hlo_parse_enum(TcParser *parser, TcOpDraft *draft, const char *name, const char *kind) {
  const TcAttr *attr = parse_enum(parser, kind);
  if (attr) tc_draft_set_attr(parser, draft, name, attr);
  return attr != NULL;
}

static bool parse_operand_into(TcParser *parser, TcValueList *values) {
  TcValue *value = tc_parse_operand(parser);
  if (value) TC_PUSH(parser->arena, values, value);
  return value != NULL;
}

bool tc_hlo_parse_compare(TcParser *parser, TcOpDraft *draft) {
  return tc_hlo_parse_enum(parser, draft, "comparison_direction", "comparison_direction") && tc_expect(parser, ",") &&
         parse_operand_into(parser, &draft->operands[0]) && tc_expect(parser, ",") &&
         parse_operand_into(parser, &draft->operands[1]) &&
         (!tc_accept(parser, ",") || tc_hlo_parse_enum(parser, draft, "compare_type", "comparison_type"));
}

// `e5m10 {attributes} : types`
bool tc_hlo_parse_format(TcParser *parser, TcOpDraft *draft) {
  static const char *const names[] = {"exponent_bits", "mantissa_bits"};
  enum { MOST_DIGITS = 9 };
  tc_peek(parser);
  for (int i = 0; i < TC_COUNT(names); i++) {
    size_t digits = *parser->cursor == names[i][0] ? strspn(parser->cursor + 1, "0123456789") : 0;
    if (digits == 0 || digits > MOST_DIGITS) return tc_parse_fail(parser, "expected a format such as e5m10");
    int64_t bits = strtoll(parser->cursor + 1, NULL, 10);
    tc_draft_set_attr(parser, draft, names[i],
                      tc_attr_int(parser->context, tc_type_integer(parser->context, 32), bits));
    parser->cursor += 1 + digits;
  }
  return tc_parse_attr_dict(parser, &draft->attributes) && tc_expect(parser, ":") && tc_hlo_parse_types(parser, draft);
}

static void set_list(TcParser *parser, TcOpDraft *draft, const char *name, TcIntList values) {
  tc_draft_set_attr(parser, draft, name, tc_attr_int_array(parser->context, 64, values));
}

// `[0:4, 1:8:2]`
bool tc_hlo_parse_slice(TcParser *parser, TcOpDraft *draft) {
  static const char *const names[] = {"start_indices", "limit_indices", "strides"};
  TcIntList lists[TC_COUNT(names)] = {0};
  if (!tc_expect(parser, "[")) return false;
  while (!tc_accept(parser, "]")) {
    int64_t numbers[] = {0, 0, 1};
    if ((lists[0].count > 0 && !tc_expect(parser, ",")) || !tc_parse_int(parser, &numbers[0]) ||
        !tc_expect(parser, ":") || !tc_parse_int(parser, &numbers[1]) ||
        (tc_accept(parser, ":") && !tc_parse_int(parser, &numbers[2])))
      return false;
    for (int i = 0; i < TC_COUNT(names); i++) TC_PUSH(parser->arena, &lists[i], numbers[i]);
  }
  for (int i = 0; i < TC_COUNT(names); i++) set_list(parser, draft, names[i], lists[i]);
  return true;
}

static const char *parse_list_text(TcParser *parser) {
  if (tc_at(parser, "[")) return tc_parse_bracketed(parser);
  tc_expect(parser, "[");
  return NULL;
}

// `= [0] x [1]`
static const char *parse_axis_pairs(TcParser *parser, const char *role) {
  const char *lhs = tc_expect(parser, "=") ? parse_list_text(parser) : NULL;
  const char *rhs = lhs && tc_expect(parser, "x") ? parse_list_text(parser) : NULL;
  return rhs ? tc_arena_format(parser->arena, "lhs_%s_dimensions = [%s], rhs_%s_dimensions = [%s]", role, lhs, role,
                               rhs)
             : NULL;
}

static bool parse_precisions(TcParser *parser, TcOpDraft *draft) {
  TcAttrList precisions = {0};
  if (!tc_expect(parser, "[")) return false;
  while (!tc_accept(parser, "]")) {
    const TcAttr *precision = precisions.count == 0 || tc_expect(parser, ",") ? parse_enum(parser, "precision") : NULL;
    if (!precision) return false;
    TC_PUSH(parser->arena, &precisions, precision);
  }
  tc_draft_set_attr(parser, draft, "precision_config", tc_attr_array(parser->context, precisions));
  return true;
}

// `, precision = [DEFAULT, HIGH], algorithm = <...>`, or either, or nothing.
bool tc_hlo_parse_precision(TcParser *parser, TcOpDraft *draft) {
  while (tc_accept(parser, ",")) {
    if (tc_accept(parser, "precision")) {
      if (!tc_expect(parser, "=") || !parse_precisions(parser, draft)) return false;
      continue;
    }
    const char *algorithm =
        tc_expect(parser, "algorithm") && tc_expect(parser, "=") ? tc_parse_bracketed(parser) : NULL;
    if (!algorithm) return false;
    tc_draft_set_attr(parser, draft, "algorithm",
                      opaque(parser, tc_arena_format(parser->arena, "#stablehlo.dot_algorithm<%s>", algorithm)));
  }
  return true;
}

bool tc_hlo_parse_dot(TcParser *parser, TcOpDraft *draft) {
  const char *batch = "";
  if (tc_accept(parser, "batching_dims")) {
    batch = parse_axis_pairs(parser, "batching");
    if (!batch || !tc_expect(parser, ",")) return false;
  }
  const char *contracted = tc_expect(parser, "contracting_dims") ? parse_axis_pairs(parser, "contracting") : NULL;
  if (!contracted) return false;
  const char *text = tc_arena_format(parser->arena, "#stablehlo.dot<%s%s%s>", batch, *batch ? ", " : "", contracted);
  tc_draft_set_attr(parser, draft, "dot_dimension_numbers", opaque(parser, text));
  return tc_hlo_parse_precision(parser, draft);
}

// NULL unless it is a list of pairs.
static const TcAttr *as_padding(TcParser *parser, const TcAttr *pairs) {
  TcIntList numbers = {0};
  for (int i = 0; i < pairs->elements.count; i++) {
    const TcAttr *pair = pairs->elements.items[i];
    if (!tc_attr_is_int_list(pair) || pair->ints.count != 2) return NULL;
    for (int side = 0; side < 2; side++) TC_PUSH(parser->arena, &numbers, pair->ints.items[side]);
  }
  TcContext *context = parser->context;
  int64_t shape[] = {pairs->elements.count, 2};
  return tc_attr_dense(context, tc_type_shaped(context, TC_TYPE_TENSOR, 2, shape, tc_type_integer(context, 64)),
                       numbers);
}

static bool parse_window_entry(TcParser *parser, TcOpDraft *draft) {
  static const char *const names[][2] = {{"stride", "window_strides"},
                                         {"pad", "padding"},
                                         {"lhs_dilate", "lhs_dilation"},
                                         {"rhs_dilate", "rhs_dilation"},
                                         {"reverse", "window_reversal"}};
  for (int i = 0; i < TC_COUNT(names); i++) {
    if (!tc_accept(parser, names[i][0])) continue;
    const TcAttr *list = tc_expect(parser, "=") ? tc_parse_attr(parser) : NULL;
    if (!list) return false;
    const TcAttr *value = NULL;
    if (list->kind == TC_ATTR_ARRAY && strcmp(names[i][0], "pad") == 0) {
      value = as_padding(parser, list);
    } else if (tc_attr_is_int_list(list)) {
      value = tc_attr_int_array(parser->context, strcmp(names[i][0], "reverse") == 0 ? 1 : 64, list->ints);
    }
    tc_draft_set_attr(parser, draft, names[i][1], value);
    return value || tc_parse_fail(parser, "'%s' is malformed", names[i][0]);
  }
  return tc_parse_fail(parser, "expected stride, pad, lhs_dilate, rhs_dilate or reverse");
}

// `[b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]}`
bool tc_hlo_parse_convolution(TcParser *parser, TcOpDraft *draft) {
  const char *input = parse_list_text(parser);
  const char *kernel = input && tc_expect(parser, "x") ? parse_list_text(parser) : NULL;
  const char *output = kernel && tc_expect(parser, "->") ? parse_list_text(parser) : NULL;
  if (!output) return false;
  const char *text = tc_arena_format(parser->arena, "#stablehlo.conv<[%s]x[%s]->[%s]>", input, kernel, output);
  tc_draft_set_attr(parser, draft, "dimension_numbers", opaque(parser, text));
  if (!tc_expect(parser, ",") || !tc_expect(parser, "window") || !tc_expect(parser, "=") || !tc_expect(parser, "{"))
    return false;
  while (!tc_accept(parser, "}")) {
    if (!parse_window_entry(parser, draft)) return false;
    tc_accept(parser, ",");
  }
  return true;
}

// The region that `applies stablehlo.add` stands for.
static bool build_reducer(TcParser *parser, TcOpDraft *draft, TcSpan name) {
  TcContext *context = parser->context;
  const TcOpInfo *info = tc_op_info_find(context, name);
  if (!info || info->operands.count != 2 || !(info->def->traits & TC_ELEMENTWISE) || draft->operands[0].count != 1)
    return tc_parse_fail(parser, "expected one input, and an element-wise op of two operands");
  const TcType *type =
      tc_type_shaped(context, TC_TYPE_TENSOR, 0, NULL, tc_element_type(draft->operands[0].items[0]->type));
  TcRegion *region = tc_region_create(context);
  TC_PUSH(parser->arena, &draft->regions, region);
  TcBlock *body = tc_region_add_block(context, region, TC_TYPES(type, type));
  TcOpDraft applied = {.operands = {tc_values_slice(body->arguments, 0, 1), tc_values_from(body->arguments, 1)},
                       .results = TC_TYPES(type),
                       .origin = draft->origin};
  TcOp *op = tc_op_create(context, info, &applied);
  tc_op_move(op, body, NULL);
  TcOpDraft returned = {.operands = {op->results}, .origin = draft->origin};
  tc_op_move(tc_op_create(context, tc_op_info(context, TC_OP_STABLEHLO_RETURN), &returned), body, NULL);
  return true;
}

// `(%a0: T, %b0: T) (%a1: U, %b1: U) {...}`, whose block takes %a0, %a1, %b0 and %b1.
static bool parse_reducer(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  TcArgumentList seconds = {0};
  while (tc_accept(parser, "(")) {
    TcArgumentList pair = {0};
    if (!tc_parse_typed_arguments(parser, &pair)) return false;
    if (pair.count != 2) return tc_parse_fail(parser, "expected a pair of arguments");
    TC_PUSH(parser->arena, &arguments, pair.items[0]);
    TC_PUSH(parser->arena, &seconds, pair.items[1]);
  }
  for (int i = 0; i < seconds.count; i++) TC_PUSH(parser->arena, &arguments, seconds.items[i]);
  return tc_parse_region(parser, draft, arguments);
}

bool tc_hlo_parse_reduce(TcParser *parser, TcOpDraft *draft) {
  do {
    if (!tc_expect(parser, "(") || !parse_operand_into(parser, &draft->operands[0]) || !tc_expect(parser, "init") ||
        !tc_expect(parser, ":") || !parse_operand_into(parser, &draft->operands[1]) || !tc_expect(parser, ")"))
      return false;
  } while (tc_accept(parser, ","));
  TcSpan applied = {0};
  TcIntList axes = {0};
  if ((tc_accept(parser, "applies") && !tc_parse_word(parser, &applied)) || !tc_expect(parser, "across") ||
      !tc_expect(parser, "dimensions") || !tc_expect(parser, "=") || !tc_parse_int_list(parser, &axes))
    return false;
  set_list(parser, draft, "dimensions", axes);
  if (!tc_parse_attr_dict(parser, &draft->attributes) || !tc_expect(parser, ":") ||
      !tc_hlo_parse_function_type(parser, draft))
    return false;
  return applied.start ? build_reducer(parser, draft, applied)
                       : tc_expect(parser, "reducer") && parse_reducer(parser, draft);
}

bool tc_hlo_upgrade_lists(TcParser *parser, TcOpDraft *draft) {
  TcAttrDict attributes = draft->attributes;
  for (int i = 0; i < attributes.count; i++) {
    const TcAttr *attr = attributes.items[i].value;
    if (attr->kind != TC_ATTR_DENSE || !attr->dense.bytes || attr->type->rank != 1 ||
        !tc_type_is_int(attr->type->element) || attr->type->shape[0] > TC_MAX_DIMS)
      continue;
    TcIntList values = {0};
    for (int j = 0; j < attr->type->shape[0]; j++) TC_PUSH(parser->arena, &values, tc_attr_bits(attr, j));
    tc_draft_set_attr(parser, draft, attributes.items[i].name,
                      tc_attr_int_array(parser->context, attr->type->element->width, values));
  }
  return true;
}
