// TOSA's custom forms. MLIR 22 writes `{axis = 1 : i32, nan_mode = IGNORE}` where later ones write
// `axis(1) nan_mode<IGNORE>`. We print the generic form, which both read.
#include "ir/dialects/tosa/tosa.h"
#include "ir/text/parser_state.h"

static const TcField *find_attribute(const TcParser *parser, TcSpan name) {
  TcFieldList fields = parser->state->op->attributes;
  int index = tc_field_index(fields, name);
  return index < 0 ? NULL : &fields.items[index];
}

static const TcAttr *enum_case(TcParser *parser, const TcField *field, const char *word) {
  if (!word) return NULL;
  const char *text = tc_arena_format(parser->arena, "%.*s<%s>", (int)strcspn(field->kind, "("), field->kind, word);
  return tc_attr_text(parser->context, TC_ATTR_OPAQUE, text);
}

static bool parse_dictionary(TcParser *parser, TcOpDraft *draft) {
  if (!tc_accept(parser, "{")) return tc_parse_attr_dict(parser, &draft->attributes);
  for (int count = 0; !tc_accept(parser, "}"); count++) {
    if (count == TC_MAX_ATTRIBUTES) return tc_parse_fail(parser, "more attributes than the limit of %d", count);
    const char *name = count == 0 || tc_expect(parser, ",") ? tc_parse_name(parser) : NULL;
    if (!name) return false;
    const TcField *field = find_attribute(parser, tc_span(name));
    const TcAttr *value = tc_attr_unit(parser->context);
    if (tc_accept(parser, "=")) {
      bool is_word = field && field->kind[0] == '#' && !tc_at(parser, "#");
      value = is_word ? enum_case(parser, field, tc_parse_name(parser)) : tc_parse_attr(parser);
    }
    if (!value) return false;
    tc_draft_set_attr(parser, draft, name, value);
  }
  return true;
}

static const TcAttr *parse_bare_value(TcParser *parser, const TcField *field) {
  TcContext *context = parser->context;
  if (strcmp(field->kind, "ints") == 0) {
    TcIntList values = {0};
    int width = strcmp(field->name, "perms") == 0 ? 32 : 64;
    return tc_parse_int_list(parser, &values) ? tc_attr_int_array(context, width, values) : NULL;
  }
  if (strcmp(field->kind, "i32") != 0) return tc_parse_attr(parser);
  const TcType *type = tc_type_integer(context, 32);
  int64_t value = 0;
  return tc_parse_number_bits(parser, type, &value) ? tc_attr_int(context, type, value) : NULL;
}

static bool parse_keywords(TcParser *parser, TcOpDraft *draft) {
  for (const TcField *field; (field = find_attribute(parser, tc_peek_word(parser)));) {
    bool is_enum = field->kind[0] == '#';
    if (!tc_expect(parser, field->name) || !tc_expect(parser, is_enum ? "<" : "(")) return false;
    const TcAttr *value = is_enum ? enum_case(parser, field, tc_parse_name(parser)) : parse_bare_value(parser, field);
    if (!value || !tc_expect(parser, is_enum ? ">" : ")")) return false;
    tc_draft_set_attr(parser, draft, field->name, value);
  }
  return true;
}

bool tc_parse_tosa(TcParser *parser, TcOpDraft *draft) {
  const TcOpInfo *info = parser->state->op;
  TcValueList all = {0};
  if (!tc_parse_operands(parser, &all)) return false;
  int sizes[TC_MAX_OPERAND_GROUPS] = {0};
  if (!tc_split_into_groups(info->operands, all.count, sizes))
    return tc_parse_fail(parser, "'%s' cannot take %d operands", info->name, all.count);
  for (int i = 0, first = 0; i < info->operands.count; first += sizes[i++])
    draft->operands[i] = tc_values_slice(all, first, sizes[i]);
  return parse_keywords(parser, draft) && parse_dictionary(parser, draft);
}

// `(types) -> types`
static bool parse_signature(TcParser *parser, TcOpDraft *draft, TcValueList inputs) {
  const TcType *type = tc_at(parser, "(") ? tc_parse_type(parser) : NULL;
  if (!type) return tc_fail_expecting(parser, "a type such as (tensor<f32>) -> tensor<f32>");
  draft->results = type->results;
  return tc_bind_types(parser, inputs, type->inputs);
}

bool tc_parse_tosa_if(TcParser *parser, TcOpDraft *draft) {
  TcValue *condition = tc_parse_operand(parser);
  if (!condition) return false;
  TC_PUSH(parser->arena, &draft->operands[0], condition);
  // The regions name their arguments again.
  TcArgumentList arguments = {0};
  if (tc_at(parser, "(") && !tc_parse_assignments(parser, &arguments, &draft->operands[1])) return false;
  if (tc_accept(parser, ":")) {
    const TcType *type = tc_parse_type(parser);
    if (!type || !tc_bind_type(parser, condition, type)) return false;
  }
  bool ok = arguments.count > 0 ? parse_signature(parser, draft, draft->operands[1])
                                : tc_parse_optional_results(parser, &draft->results);
  if (!ok || !tc_parse_region(parser, draft, (TcArgumentList){0})) return false;
  return !tc_accept(parser, "else") || tc_parse_region(parser, draft, (TcArgumentList){0});
}

bool tc_parse_tosa_while(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  if (tc_at(parser, "(") && !tc_parse_assignments(parser, &arguments, &draft->operands[0])) return false;
  return tc_expect(parser, ":") && parse_signature(parser, draft, draft->operands[0]) &&
         tc_parse_region(parser, draft, arguments) && tc_expect(parser, "do") &&
         tc_parse_region(parser, draft, (TcArgumentList){0});
}

// Before TOSA 1.0: `quantization_info = #tosa.conv_quant<input_zp = 1, weight_zp = 2>`.
static void upgrade_zero_points(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *info = tc_attr_dict_get(draft->attributes, "quantization_info");
  if (!info || !info->term) return;
  for (int i = 0; i < info->term->parts.count; i++) {
    const TcTerm *part = info->term->parts.items[i];
    int64_t value = 0;
    if (!part->key || !tc_term_is_int(part, &value)) return;
    tc_draft_set_attr(parser, draft, part->key,
                      tc_attr_int(parser->context, tc_type_integer(parser->context, 64), value));
  }
  tc_draft_set_attr(parser, draft, "quantization_info", NULL);
}

// Before TOSA 1.0 a clamp had one pair of bounds for floats, and one for integers.
static void upgrade_bound(TcParser *parser, TcOpDraft *draft, const char *name, const char *of_floats,
                          const char *of_integers) {
  const TcType *element = tc_element_type(draft->results.items[0]);
  const TcAttr *bound = tc_attr_dict_get(draft->attributes, element->format ? of_floats : of_integers);
  if (!bound || bound->kind != (element->format ? TC_ATTR_FLOAT : TC_ATTR_INTEGER)) return;
  if (element->format) {
    bound = tc_attr_float(parser->context, element, tc_attr_real(bound, 0));
  } else if (tc_type_is_int(element) && element->width <= 64) {
    int64_t highest = INT64_MAX >> (64 - element->width);
    int64_t value = bound->integer > highest ? highest : bound->integer;
    bound = tc_attr_int(parser->context, element, value < -highest ? -highest - 1 : value);
  }
  tc_draft_set_attr(parser, draft, name, bound);
  tc_draft_set_attr(parser, draft, of_floats, NULL);
  tc_draft_set_attr(parser, draft, of_integers, NULL);
}

bool tc_upgrade_tosa(TcParser *parser, TcOpDraft *draft) {
  const TcOpInfo *info = parser->state->op;
  for (int i = 0; i < info->attributes.count; i++) {
    const TcField *field = &info->attributes.items[i];
    const TcAttr *attr = tc_attr_dict_get(draft->attributes, field->name);
    if (field->kind[0] == '#' && attr && attr->kind == TC_ATTR_STRING)
      tc_draft_set_attr(parser, draft, field->name, enum_case(parser, field, attr->string));
  }
  upgrade_zero_points(parser, draft);
  if (info->id == TC_OP_TOSA_CONST || info->id == TC_OP_TOSA_CONST_SHAPE)
    tc_draft_rename_attr(parser, draft, "value", "values");
  if (info->id == TC_OP_TOSA_RESHAPE) tc_draft_rename_attr(parser, draft, "new_shape", "shape");
  if (info->id == TC_OP_TOSA_NEGATE) tc_draft_rename_attr(parser, draft, "input_zp", "input1_zp");
  if (info->id == TC_OP_TOSA_CLAMP && draft->results.count == 1) {
    upgrade_bound(parser, draft, "min_val", "min_fp", "min_int");
    upgrade_bound(parser, draft, "max_val", "max_fp", "max_int");
  }
  const TcAttr *doubly = tc_attr_dict_get(draft->attributes, "double_round");
  const TcField *mode = find_attribute(parser, tc_span("rounding_mode"));
  if (doubly && mode) {
    tc_draft_set_attr(parser, draft, mode->name,
                      enum_case(parser, mode, doubly->integer ? "DOUBLE_ROUND" : "SINGLE_ROUND"));
    tc_draft_set_attr(parser, draft, "double_round", NULL);
  }
  return true;
}
