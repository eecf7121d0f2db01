// IREE's util dialect, but for its globals; and the ops of hal that stand at the edge of a function.
#include "ir/dialects/control/function.h"
#include "ir/dialects/iree/iree.h"
#include "ir/text/parser_state.h"

// The interpreter runs it as a private function, which needs a name.
static bool upgrade_initializer(TcParser *parser, TcOpDraft *draft) {
  TcContext *context = parser->context;
  if (tc_attr_dict_get(draft->attributes, "sym_name")) return true;
  const char *name = tc_arena_format(parser->arena, "initializer at %d:%d", draft->origin.line, draft->origin.column);
  tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(context, TC_ATTR_STRING, name));
  tc_draft_set_attr(parser, draft, "sym_visibility", tc_attr_text(context, TC_ATTR_STRING, "private"));
  tc_draft_set_attr(parser, draft, "function_type",
                    tc_attr_type(context, tc_type_function(context, (TcTypeList){0}, (TcTypeList){0})));
  return true;
}

static bool parse_initializer(TcParser *parser, TcOpDraft *draft) {
  return tc_parse_keyword_attr_dict(parser, &draft->attributes) && tc_parse_region(parser, draft, (TcArgumentList){0});
}

static bool parse_assumption(TcParser *parser, TcAttrList *rows) {
  const char *text = tc_at(parser, "<") ? tc_parse_bracketed(parser) : NULL;
  if (!text) return tc_fail_expecting(parser, "an assumption such as <umin = 0>");
  TC_PUSH(
      parser->arena, rows,
      tc_attr_text(parser->context, TC_ATTR_OPAQUE, tc_arena_format(parser->arena, "#util.int.assumption<%s>", text)));
  return true;
}

// `%a<umin = 0>, %b[<udiv = 4>, <udiv = 8>]`
static bool parse_assumptions(TcParser *parser, TcOpDraft *draft) {
  TcAttrList all = {0};
  do {
    TcValue *value = tc_parse_operand(parser);
    if (!value) return false;
    TC_PUSH(parser->arena, &draft->operands[0], value);
    TcAttrList rows = {0};
    bool is_list = tc_accept(parser, "[");
    while (is_list ? !tc_accept(parser, "]") : rows.count == 0) {
      if ((rows.count > 0 && !tc_expect(parser, ",")) || !parse_assumption(parser, &rows)) return false;
    }
    TC_PUSH(parser->arena, &all, tc_attr_array(parser->context, rows));
  } while (tc_accept(parser, ","));
  tc_draft_set_attr(parser, draft, "assumptions", tc_attr_array(parser->context, all));
  return true;
}

static bool verify_assumptions(const TcOp *op, TcError *error) {
  TcAttrList all = tc_op_attr(op, "assumptions")->elements;
  bool ok = all.count == op->operands.count;
  for (int i = 0; ok && i < all.count; i++) ok = all.items[i]->kind == TC_ATTR_ARRAY;
  return ok || tc_op_error(op, error, "needs a list of assumptions for each operand");
}

static bool parse_constant(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *value = tc_parse_attr(parser);
  if (!value) return false;
  if (!value->type) return tc_parse_unsupported_at(parser, parser->cursor, "this constant is not supported");
  tc_draft_set_attr(parser, draft, "value", value);
  TC_PUSH(parser->arena, &draft->results, value->type);
  return true;
}

static bool verify_constant(const TcOp *op, TcError *error) {
  const TcAttr *value = tc_op_attr(op, "value");
  bool is_number = value->kind == TC_ATTR_DENSE || value->kind == TC_ATTR_INTEGER || value->kind == TC_ATTR_FLOAT;
  return (is_number && value->type == tc_op_result(op)->type) ||
         tc_op_unsupported(op, error, "has a value that is not supported");
}

#define CONSTANT                                                                                                       \
  .results = "result", .attributes = "value:any", .syntax = "attr-dict custom", .parse = parse_constant,               \
  .verify = verify_constant, .traits = TC_CONSTANT, .summary = "A constant."

static const TcOpDef util_ops[] = {
    {"util.func", TC_FUNCTION_FIELDS, .upgrade = tc_unwrap_buffer_views},
    {"util.call", TC_CALL_FIELDS},
    {"util.return", TC_RETURN_FIELDS},
    {"util.initializer", .attributes = "sym_name:string function_type:type sym_visibility:string", .regions = 1,
     .syntax = "custom", .parse = parse_initializer, .upgrade = upgrade_initializer, .verify = tc_verify_function,
     .traits = TC_FUNCTION | TC_ISOLATED | TC_BRANCHING_REGIONS, .summary = "Runs before the entry, to set globals."},
    {"util.optimization_barrier", .operands = "operands*", .results = "results*", .types = "results = operands",
     .syntax = "attr-dict {$operands : type($operands)}", .effects = TC_READS, .summary = "Its operands."},
    {"util.assume.int", .operands = "operands:integer*", .results = "results*", .attributes = "assumptions:array",
     .types = "results = operands", .syntax = "custom : type($operands) attr-dict", .parse = parse_assumptions,
     .verify = verify_assumptions, .traits = TC_MAY_TRAP, .summary = "Its operands.",
     .undefined = "An operand meets none of its assumptions."},
    {"util.unfoldable_constant", CONSTANT},
};

static const TcOpDef flow_ops[] = {
    {"flow.tensor.constant", CONSTANT},
};

// `tensor<4xui8> as tensor<4xi8>{%size}`, of which the second is the type within the program.
static const TcType *parse_aliased_type(TcParser *parser, TcOpDraft *draft) {
  const TcType *type = tc_parse_type(parser);
  if (type && tc_accept(parser, "as")) type = tc_parse_type(parser);
  return type && tc_parse_dims(parser, draft) ? type : NULL;
}

static bool parse_imported(TcParser *parser, TcOpDraft *draft) {
  const TcType *type = parse_aliased_type(parser, draft);
  if (type) TC_PUSH(parser->arena, &draft->results, type);
  return type != NULL;
}

static bool parse_exported(TcParser *parser, TcOpDraft *draft) {
  const TcType *type = parse_aliased_type(parser, draft);
  return type && tc_bind_type(parser, draft->operands[0].items[0], type);
}

static bool verify_import(const TcOp *op, TcError *error) {
  const TcType *source = op->operands.items[0]->type;
  const TcType *target = tc_op_result(op)->type;
  if (source->kind == TC_TYPE_TENSOR && source != target)
    return tc_op_unsupported(op, error, "takes one buffer as two types");
  return tc_verify_dims(op, "dims", TC_TYPES(target), error);
}

static bool verify_export(const TcOp *op, TcError *error) {
  return tc_verify_dims(op, "dims", TC_TYPES(op->operands.items[0]->type), error);
}

static const TcOpDef hal_ops[] = {
    {"hal.tensor.import", .operands = "source dims:index*", .results = "target:tensor",
     .attributes = "name:string? affinity:any? consume:unit?", .hints = "target_encoding",
     .syntax = "{on($affinity)} {consume$consume} $source {$name} : type($source) -> custom attr-dict",
     .parse = parse_imported, .verify = verify_import, .traits = TC_MAY_TRAP,
     .summary = "An argument. The function is read as if it took the tensor in place of the buffer view."},
    {"hal.tensor.export", .operands = "source:tensor dims:index*", .results = "target",
     .attributes = "name:string? affinity:any?", .hints = "source_encoding",
     .syntax = "{on($affinity)} $source {$name} : custom -> type($target) attr-dict", .parse = parse_exported,
     .verify = verify_export, .traits = TC_MAY_TRAP,
     .summary = "A result. The function is read as if it gave the tensor."},
    {"hal.buffer_view.dim", .operands = "buffer_view", .results = "result:index", .attributes = "index:index",
     .syntax = "<$buffer_view : type($buffer_view)>[$index] : type($result) attr-dict-with-keyword",
     .traits = TC_MAY_TRAP, .summary = "The size of an axis of an argument."},
};

const TcDialect tc_dialect_util = {"util", .ops = util_ops, .op_count = TC_COUNT(util_ops)};
const TcDialect tc_dialect_flow_constants = {"flow", .ops = flow_ops, .op_count = TC_COUNT(flow_ops)};
const TcDialect tc_dialect_hal_tensors = {"hal", .ops = hal_ops, .op_count = TC_COUNT(hal_ops)};
