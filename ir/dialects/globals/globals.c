#include "ir/dialects/globals/globals.h"

#include "ir/text/parser.h"

void tc_parse_visibility(TcParser *parser, TcOpDraft *draft) {
  static const char *const words[] = {"public", "private", "nested"};
  for (int i = 0; i < TC_COUNT(words); i++) {
    if (tc_accept(parser, words[i]))
      tc_draft_set_attr(parser, draft, "sym_visibility", tc_attr_text(parser->context, TC_ATTR_STRING, words[i]));
  }
}

bool tc_parse_symbol_name(TcParser *parser, TcOpDraft *draft) {
  const char *name = tc_parse_symbol(parser);
  if (name) tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(parser->context, TC_ATTR_STRING, name));
  return name != NULL;
}

static bool parse_head(TcParser *parser, TcOpDraft *draft) {
  tc_parse_visibility(parser, draft);
  if (tc_accept(parser, "mutable")) tc_draft_set_attr(parser, draft, "is_mutable", tc_attr_unit(parser->context));
  return tc_parse_symbol_name(parser, draft);
}

static bool set_type(TcParser *parser, TcOpDraft *draft, const TcType *type) {
  if (type) tc_draft_set_attr(parser, draft, "type", tc_attr_type(parser->context, type));
  return type != NULL;
}

static const TcAttr *parse_initial_value(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *value = tc_parse_attr_type(parser, tc_parse_attr(parser));
  if (value) tc_draft_set_attr(parser, draft, "initial_value", value);
  return value;
}

// `@name(value) : type`
static bool parse_ml_program_global(TcParser *parser, TcOpDraft *draft) {
  if (!parse_head(parser, draft)) return false;
  if (tc_accept(parser, "(") && !(parse_initial_value(parser, draft) && tc_expect(parser, ")"))) return false;
  return tc_expect(parser, ":") && set_type(parser, draft, tc_parse_type(parser));
}

// `@name : type`, `@name = value` or `@name : type = value`
static bool parse_global(TcParser *parser, TcOpDraft *draft) {
  if (!parse_head(parser, draft)) return false;
  if (tc_at(parser, "<") && !tc_parse_bracketed(parser)) return false; // The inlining policy.
  if (!tc_parse_attr_dict(parser, &draft->attributes)) return false;
  if (tc_accept(parser, ":") && !set_type(parser, draft, tc_parse_type(parser))) return false;
  if (!tc_accept(parser, "=")) return true;
  const TcAttr *value = parse_initial_value(parser, draft);
  if (value && !tc_attr_dict_get(draft->attributes, "type")) set_type(parser, draft, value->type);
  return value != NULL;
}

static bool upgrade_ml_program_global(TcParser *parser, TcOpDraft *draft) {
  tc_draft_rename_attr(parser, draft, "value", "initial_value");
  return true;
}

// The generic form gives the shape apart from the element.
static bool upgrade_variable(TcParser *parser, TcOpDraft *draft) {
  tc_draft_set_attr(parser, draft, "is_mutable", tc_attr_unit(parser->context));
  const TcAttr *shape = tc_attr_dict_get(draft->attributes, "var_shape");
  const TcAttr *element = tc_attr_dict_get(draft->attributes, "type");
  if (!shape || !element || element->kind != TC_ATTR_TYPE || shape->kind != TC_ATTR_DENSE) return true;
  int64_t rank = tc_type_element_count(shape->type);
  if (rank > TC_MAX_RANK || (rank > 0 && !shape->dense.bytes)) return tc_parse_fail(parser, "expected a shape");
  int64_t sizes[TC_MAX_RANK] = {0};
  for (int i = 0; i < rank; i++) sizes[i] = tc_attr_bits(shape, i) < 0 ? TC_DYNAMIC : tc_attr_bits(shape, i);
  tc_draft_set_attr(parser, draft, "var_shape", NULL);
  return set_type(parser, draft, tc_type_shaped(parser->context, TC_TYPE_TENSOR, (int)rank, sizes, element->type));
}

static bool upgrade_variable_access(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *name = tc_attr_dict_get(draft->attributes, "name");
  if (!name || name->kind != TC_ATTR_STRING) return true;
  tc_draft_set_attr(parser, draft, "global", tc_attr_text(parser->context, TC_ATTR_SYMBOL, name->string));
  tc_draft_set_attr(parser, draft, "name", NULL);
  return true;
}

static bool verify_global(const TcOp *op, TcError *error) {
  const TcAttr *value = tc_op_attr(op, "initial_value");
  const TcType *type = tc_op_attr(op, "type")->type;
  bool is_number =
      value && (value->kind == TC_ATTR_DENSE || value->kind == TC_ATTR_INTEGER || value->kind == TC_ATTR_FLOAT);
  return !is_number || (tc_shapes_agree(value->type, type) && tc_element_type(value->type) == tc_element_type(type)) ||
         tc_op_error(op, error, "has an initial value of type %s", value->type->spelling);
}

static bool verify_access(const TcOp *op, TcError *error) {
  const TcOp *global = tc_accessed_global(op);
  if (global && global->unread_text) return true;
  const TcAttr *declared = tc_is_value_global(global) ? tc_op_attr(global, "type") : NULL;
  if (!declared || declared->kind != TC_ATTR_TYPE)
    return tc_op_error(op, error, "names @%s, which is no global of the module", tc_op_string(op, "global"));
  const TcType *type = op->results.count > 0 ? tc_op_result(op)->type : op->operands.items[0]->type;
  return (tc_shapes_agree(type, declared->type) && tc_element_type(type) == tc_element_type(declared->type)) ||
         tc_op_error(op, error, "takes a global of type %s for %s", declared->type->spelling, type->spelling);
}

#define GLOBAL                                                                                                         \
  .attributes = "sym_name:string type:type initial_value:any? is_mutable:unit? sym_visibility:string?",                \
  .hints = "inlining_policy noinline", .syntax = "custom attr-dict", .verify = verify_global,                          \
  .summary = "A variable of the module."
#define LOAD .results = "result", .verify = verify_access, .effects = TC_READS, .summary = "The value of a global."
#define PLAIN_LOAD LOAD, .attributes = "global:symbol", .syntax = "$global attr-dict : type($result)"
#define STORE                                                                                                          \
  .operands = "value", .attributes = "global:symbol", .verify = verify_access, .effects = TC_WRITES,                   \
  .summary = "Sets a global."

static const TcOpDef ml_program_ops[] = {
    {"ml_program.global", GLOBAL, .parse = parse_ml_program_global, .upgrade = upgrade_ml_program_global},
    {"ml_program.global_load", PLAIN_LOAD, .older_syntax = {"$global : type($result) attr-dict"}},
    {"ml_program.global_load_const", PLAIN_LOAD, .older_syntax = {"$global : type($result) attr-dict"}},
    {"ml_program.global_store", STORE, .syntax = "$global = $value : type($value) attr-dict"},
};

static const TcOpDef util_ops[] = {
    {"util.global", GLOBAL, .parse = parse_global},
    {"util.global.load", LOAD, .attributes = "global:symbol is_immutable:unit?",
     .syntax = "{immutable$is_immutable} $global attr-dict : type($result)"},
    {"util.global.store", STORE, .syntax = "$value, $global attr-dict : type($value)"},
};

static const TcOpDef tosa_ops[] = {
    {"tosa.variable", GLOBAL, .parse = parse_global, .upgrade = upgrade_variable},
    {"tosa.variable_read", PLAIN_LOAD, .upgrade = upgrade_variable_access},
    {"tosa.variable_write", STORE, .syntax = "$global attr-dict, $value : type($value)",
     .upgrade = upgrade_variable_access},
};

const TcDialect tc_dialect_ml_program = {"ml_program", .ops = ml_program_ops, .op_count = TC_COUNT(ml_program_ops)};
const TcDialect tc_dialect_util_globals = {"util", .ops = util_ops, .op_count = TC_COUNT(util_ops)};
const TcDialect tc_dialect_tosa_variables = {"tosa", .ops = tosa_ops, .op_count = TC_COUNT(tosa_ops)};
