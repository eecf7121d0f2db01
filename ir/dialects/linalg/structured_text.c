#include "ir/dialects/linalg/structured_text.h"

#include "ir/builder.h"
#include "ir/dialects/control/control.h"
#include "ir/text/parser_state.h"
#include "ir/text/printer.h"

enum { INPUTS, OUTPUTS };

static bool parse_group(TcParser *parser, const char *keyword, TcValueList *values) {
  return !tc_accept(parser, keyword) ||
         (tc_expect(parser, "(") && tc_parse_typed_operands(parser, values) && tc_expect(parser, ")"));
}

static bool parse_operands(TcParser *parser, TcOpDraft *draft) {
  return parse_group(parser, "ins", &draft->operands[INPUTS]) && parse_group(parser, "outs", &draft->operands[OUTPUTS]);
}

static bool parse_dictionaries(TcParser *parser, TcOpDraft *draft) {
  while (tc_at(parser, "<") || tc_at_attr_dict(parser)) {
    const char *start = parser->cursor;
    if (!tc_parse_attr_dict(parser, &draft->attributes)) return false;
    if (parser->cursor == start) break;
  }
  return true;
}

// `name = value`, or nothing.
static bool parse_assignment(TcParser *parser, TcOpDraft *draft, const char *name) {
  if (!tc_accept(parser, name)) return true;
  const TcAttr *value = tc_expect(parser, "=") ? tc_parse_attr(parser) : NULL;
  if (value && value->kind == TC_ATTR_ARRAY && tc_attr_is_int_list(value) && strcmp(name, "indexing_maps") != 0)
    value = tc_attr_int_array(parser->context, 64, value->ints);
  tc_draft_set_attr(parser, draft, name, value);
  return value != NULL;
}

// `#name`, for a dictionary, or nothing.
static bool parse_dictionary_alias(TcParser *parser, TcOpDraft *draft) {
  if (!tc_at(parser, "#")) return true;
  const TcAttr *dictionary = tc_parse_attr(parser);
  if (!dictionary) return false;
  if (dictionary->kind != TC_ATTR_DICTIONARY) return tc_parse_fail(parser, "expected an alias of a dictionary");
  draft->attributes = dictionary->entries;
  return true;
}

// `<add>`, as releases after 22 spell the kind, or nothing.
static bool parse_bare_kind(TcParser *parser, TcOpDraft *draft) {
  if (!tc_at(parser, "<") || parser->cursor[1] == '{') return true;
  const char *word = tc_parse_bracketed(parser);
  if (!word) return false;
  const char *kind = tc_arena_format(parser->arena, "#linalg.elementwise_kind<%s>", word);
  tc_draft_set_attr(parser, draft, "kind", tc_attr_text(parser->context, TC_ATTR_OPAQUE, kind));
  return true;
}

bool tc_parse_structured(TcParser *parser, TcOpDraft *draft) {
  if (!parse_dictionary_alias(parser, draft) || !parse_bare_kind(parser, draft)) return false;
  if (!parse_assignment(parser, draft, "kind") || !parse_assignment(parser, draft, "indexing_maps")) return false;
  if (!parse_dictionaries(parser, draft) || !parse_operands(parser, draft)) return false;
  if (tc_accept(parser, "attrs") && !(tc_expect(parser, "=") && parse_dictionaries(parser, draft))) return false;
  if (tc_at(parser, "{") && !tc_parse_region(parser, draft, (TcArgumentList){0})) return false;
  // MLIR 20 prints the maps of a matmul last.
  return tc_parse_optional_results(parser, &draft->results) && parse_assignment(parser, draft, "indexing_maps");
}

static void print_group(TcPrinter *printer, const char *keyword, TcValueList values) {
  if (values.count == 0) return;
  tc_emit(printer, " %s(", keyword);
  tc_emit_typed_values(printer, values);
  tc_emit(printer, ")");
}

static void print_operands(TcPrinter *printer, const TcOp *op) {
  print_group(printer, "ins", tc_op_operands(op, "inputs"));
  print_group(printer, "outs", tc_op_operands(op, "outputs"));
}

static void print_body(TcPrinter *printer, const TcOp *op, bool show_arguments) {
  tc_emit(printer, " ");
  tc_emit_region(printer, op->regions.items[0], show_arguments);
}

static void print_results(TcPrinter *printer, const TcOp *op) {
  if (op->results.count == 0) return;
  tc_emit(printer, " -> ");
  tc_emit_result_types(printer, op->results);
}

void tc_print_generic(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " {");
  tc_print_loop_attributes(printer, op);
  tc_emit(printer, "}");
  print_operands(printer, op);
  tc_emit_attr_dict(printer, " attrs = ", op->attributes, "indexing_maps iterator_types");
  print_body(printer, op, true);
  print_results(printer, op);
}

static void print_assignment(TcPrinter *printer, const TcOp *op, const char *name) {
  const TcAttr *value = tc_op_attr(op, name);
  if (!value) return;
  tc_emit(printer, " %s = ", name);
  if (value->kind == TC_ATTR_INT_ARRAY) {
    tc_emit_mixed(printer, "[]", (TcValueList){0}, value->ints);
  } else {
    tc_attr_print(printer->out, value);
  }
}

void tc_print_named(TcPrinter *printer, const TcOp *op) {
  print_assignment(printer, op, "kind");
  print_assignment(printer, op, "indexing_maps");
  tc_emit_attr_dict(printer, " ", op->attributes, "kind indexing_maps");
  print_operands(printer, op);
  if (tc_op_attr(op, TC_OWN_BODY)) print_body(printer, op, true);
  print_results(printer, op);
}

typedef struct Payload {
  const TcOpInfo *info;
  TcAttrDict attributes;
} Payload;

static bool parse_payload(TcParser *parser, Payload *payload) {
  if (!tc_accept(parser, "{")) return true;
  const char *name = tc_parse_name(parser);
  if (!name) return false;
  payload->info = tc_op_info_get(parser->context, tc_span(name));
  return tc_parse_attr_dict(parser, &payload->attributes) && tc_expect(parser, "}");
}

// A map applies the payload to its inputs; a reduction to its accumulator, then its inputs.
static bool build_payload_body(TcParser *parser, TcOpDraft *draft, Payload payload) {
  TcContext *context = parser->context;
  if (draft->operands[OUTPUTS].count != 1) return tc_parse_fail(parser, "the short form needs one output");
  TcRegion *region = tc_region_create(context);
  TcBlock *block = tc_region_add_block(context, region, (TcTypeList){0});
  for (int group = INPUTS; group <= OUTPUTS; group++) {
    for (int i = 0; i < draft->operands[group].count; i++)
      tc_block_add_argument(context, block, tc_element_type(draft->operands[group].items[i]->type));
  }
  int input_count = draft->operands[INPUTS].count;
  TcValue *out = block->arguments.items[input_count];
  TcOpDraft call = {.results = TC_TYPES(out->type), .attributes = payload.attributes, .origin = draft->origin};
  if (tc_attr_dict_get(draft->attributes, "dimensions")) TC_PUSH(parser->arena, &call.operands[0], out);
  for (int i = 0; i < input_count; i++) TC_PUSH(parser->arena, &call.operands[0], block->arguments.items[i]);
  TcOp *op = tc_op_create(context, payload.info, &call);
  tc_op_move(op, block, NULL);
  tc_build(&(TcBuilder){context, block, NULL, draft->origin}, TC_OP_LINALG_YIELD,
           &(TcOpDraft){.operands = {op->results}});
  TC_PUSH(parser->arena, &draft->regions, region);
  return true;
}

static bool parse_body_with_arguments(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  if (!tc_parse_typed_arguments(parser, &arguments)) return false;
  return tc_parse_region(parser, draft, arguments);
}

bool tc_parse_short_form(TcParser *parser, TcOpDraft *draft) {
  Payload payload = {0};
  if (!parse_payload(parser, &payload) || !parse_operands(parser, draft)) return false;
  if (!parse_assignment(parser, draft, "dimensions") || !parse_assignment(parser, draft, "permutation")) return false;
  if (!parse_dictionaries(parser, draft)) return false;
  for (int i = 0; i < draft->operands[OUTPUTS].count; i++) {
    const TcType *type = draft->operands[OUTPUTS].items[i]->type;
    if (type->kind == TC_TYPE_TENSOR) TC_PUSH(parser->arena, &draft->results, type);
  }
  if (payload.info) return build_payload_body(parser, draft, payload);
  return !tc_accept(parser, "(") || parse_body_with_arguments(parser, draft);
}

void tc_print_short_form(TcPrinter *printer, const TcOp *op) {
  print_operands(printer, op);
  print_assignment(printer, op, "dimensions");
  print_assignment(printer, op, "permutation");
  tc_emit_attr_dict(printer, " ", op->attributes, "dimensions permutation");
  const TcNamedOp *named = op->info->def->details;
  if (named->body.form != TC_BODY_GIVEN && !tc_op_attr(op, TC_OWN_BODY)) return;
  TcValueList arguments = tc_op_body(op, 0)->arguments;
  if (tc_op_is(op, TC_OP_LINALG_MAP) && !arguments.items[arguments.count - 1]->uses) arguments.count--;
  tc_emit(printer, " ");
  tc_emit_arguments(printer, arguments);
  print_body(printer, op, false);
}

// The custom form spells iterator types as strings.
bool tc_upgrade_generic(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *given = tc_attr_dict_get(draft->attributes, "iterator_types");
  if (!given || given->kind != TC_ATTR_ARRAY) return true;
  TcAttrList iterators = {0};
  for (int i = 0; i < given->elements.count; i++) {
    bool is_reduction = tc_attr_has_word(given->elements.items[i], "reduction");
    if (!is_reduction && !tc_attr_has_word(given->elements.items[i], "parallel"))
      return tc_parse_fail(parser, "an iterator type is \"parallel\" or \"reduction\"");
    TC_PUSH(parser->arena, &iterators, tc_iterator_type(parser->context, is_reduction));
  }
  tc_draft_set_attr(parser, draft, "iterator_types", tc_attr_array(parser->context, iterators));
  return true;
}

// Before MLIR 22 the body had no argument for the output.
bool tc_upgrade_map(TcParser *parser, TcOpDraft *draft) {
  TcBlock *body = draft->regions.count == 1 ? draft->regions.items[0]->first : NULL;
  if (body && draft->operands[OUTPUTS].count == 1 && body->arguments.count == draft->operands[INPUTS].count)
    tc_block_add_argument(parser->context, body, tc_element_type(draft->operands[OUTPUTS].items[0]->type));
  return true;
}

bool tc_upgrade_named(TcParser *parser, TcOpDraft *draft) {
  const TcOpDef *def = parser->state->op->def;
  const TcNamedOp *named = def->details;
  TcRegion *implied = tc_named_body(parser->context, &named->body, draft);
  if (draft->regions.count == 0) {
    if (!implied) return tc_parse_fail(parser, "'%s' does not take these operands", def->name);
    TC_PUSH(parser->arena, &draft->regions, implied);
    return true;
  }
  const TcBlock *given = draft->regions.items[0]->first;
  bool is_implied = implied && given && tc_same_named_body(given, implied->first);
  tc_draft_set_attr(parser, draft, TC_OWN_BODY, is_implied ? NULL : tc_attr_unit(parser->context));
  return true;
}
