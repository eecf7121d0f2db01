#include "ir/dialects/control/function.h"

#include "ir/dialects/tile/threads.h"
#include "ir/dialects/tile/tile_layout.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verify.h"

static const char *const visibilities[] = {"public", "private", "nested"};

// The arguments or the results of a signature.
typedef struct Side {
  TcTypeList types;
  TcAttrList dictionaries;
  bool has_attributes;
  TcArgumentList arguments;
} Side;

static bool parse_entry(TcParser *parser, Side *side) {
  TcSpan name = {0};
  if (tc_at(parser, "%") && !(tc_parse_argument_name(parser, &name) && tc_expect(parser, ":"))) return false;
  const TcType *type = tc_parse_type(parser);
  TcAttr dictionary = {.kind = TC_ATTR_DICTIONARY, .entries = {0}};
  if (!type || !tc_parse_attr_dict(parser, &dictionary.entries) || !tc_skip_location(parser)) return false;
  if (name.start) TC_PUSH(parser->arena, &side->arguments, (TcArgument){name, type});
  TC_PUSH(parser->arena, &side->types, type);
  TC_PUSH(parser->arena, &side->dictionaries, tc_attr_new(parser->context, dictionary));
  side->has_attributes |= dictionary.entries.count > 0;
  return true;
}

static bool parse_side(TcParser *parser, TcOpDraft *draft, const char *attribute, Side *side) {
  if (!tc_expect(parser, "(")) return false;
  if (tc_accept(parser, ")")) return true;
  do {
    if (!parse_entry(parser, side)) return false;
  } while (tc_accept(parser, ","));
  if (side->has_attributes)
    tc_draft_set_attr(parser, draft, attribute, tc_attr_array(parser->context, side->dictionaries));
  return tc_expect(parser, ")");
}

bool tc_parse_function(TcParser *parser, TcOpDraft *draft) {
  TcContext *context = parser->context;
  for (int i = 0; i < TC_COUNT(visibilities); i++) {
    if (tc_accept(parser, visibilities[i]))
      tc_draft_set_attr(parser, draft, "sym_visibility", tc_attr_text(context, TC_ATTR_STRING, visibilities[i]));
  }
  const char *name = tc_parse_symbol(parser);
  Side inputs = {0};
  Side results = {0};
  if (!name || !parse_side(parser, draft, "arg_attrs", &inputs)) return false;
  if (tc_accept(parser, "->")) {
    bool ok = tc_at(parser, "(") ? parse_side(parser, draft, "res_attrs", &results)
                                 : tc_parse_result_types(parser, &results.types);
    if (!ok) return false;
  }
  tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(context, TC_ATTR_STRING, name));
  tc_draft_set_attr(parser, draft, "function_type",
                    tc_attr_type(context, tc_type_function(context, inputs.types, results.types)));
  if (!tc_parse_keyword_attr_dict(parser, &draft->attributes)) return false;
  bool has_body = inputs.arguments.count > 0 && tc_peek(parser) == '\0';
  has_body |= tc_at(parser, "{") && !tc_at(parser, "{-#");
  return !has_body || tc_parse_region(parser, draft, inputs.arguments);
}

static void print_side(TcPrinter *printer, TcTypeList types, const TcAttr *dictionaries, const TcBlock *body) {
  tc_emit(printer, "(");
  for (int i = 0; i < types.count; i++) {
    if (i > 0) tc_emit(printer, ", ");
    if (body) {
      tc_emit_value(printer, body->arguments.items[i]);
      tc_emit(printer, ": ");
    }
    tc_emit(printer, "%s", types.items[i]->spelling);
    if (dictionaries) tc_emit_attr_dict(printer, " ", dictionaries->elements.items[i]->entries, "");
  }
  tc_emit(printer, ")");
}

void tc_print_function(TcPrinter *printer, const TcOp *op) {
  const char *visibility = tc_op_string(op, "sym_visibility");
  if (visibility) tc_emit(printer, " %s", visibility);
  tc_emit(printer, " ");
  tc_emit_symbol(printer, tc_op_string(op, "sym_name"));

  const TcType *type = tc_function_type(op);
  print_side(printer, type->inputs, tc_op_attr(op, "arg_attrs"), tc_op_body(op, 0));
  if (type->results.count > 0) {
    tc_emit(printer, " -> ");
    if (tc_op_attr(op, "res_attrs")) {
      print_side(printer, type->results, tc_op_attr(op, "res_attrs"), NULL);
    } else {
      tc_result_types_print(printer->out, type->results);
    }
  }
  tc_emit_attr_dict(printer, " attributes ", op->attributes,
                    "sym_name sym_visibility function_type arg_attrs res_attrs linkage");
  if (!tc_op_body(op, 0)) return;
  tc_emit(printer, " ");
  tc_emit_region(printer, op->regions.items[0], false);
}

static bool verify_dictionaries(const TcOp *op, const char *name, int count, TcError *error) {
  const TcAttr *all = tc_op_attr(op, name);
  bool ok = !all || all->elements.count == count;
  for (int i = 0; ok && all && i < count; i++) ok = all->elements.items[i]->kind == TC_ATTR_DICTIONARY;
  return ok || tc_op_error(op, error, "needs '%s' to hold %d dictionaries", name, count);
}

static bool verify_visibility(const TcOp *op, TcError *error) {
  const char *visibility = tc_op_string(op, "sym_visibility");
  bool ok = !visibility;
  for (int i = 0; !ok && i < TC_COUNT(visibilities); i++) ok = strcmp(visibility, visibilities[i]) == 0;
  return ok || tc_op_error(op, error, "needs its visibility to be public, private or nested");
}

static bool verify_threads(const TcOp *op, TcError *error) {
  const TcAttr *threads = tc_op_attr(op, TC_THREADS_ATTRIBUTE);
  if (!threads) return true;
  if (threads->kind != TC_ATTR_INTEGER || threads->integer < 1 || threads->integer > TC_MAX_BLOCK_THREADS)
    return tc_op_error(op, error, "needs " TC_THREADS_ATTRIBUTE " to be from 1 to %d", TC_MAX_BLOCK_THREADS);
  return true;
}

static bool verify_block_size(const TcOp *op, TcError *error) {
  const TcAttr *attr = tc_op_attr(op, TC_BLOCK_SIZE);
  if (!attr) return true;
  int64_t size = attr->kind == TC_ATTR_INTEGER ? attr->integer : 0;
  if (size == 1 || (size >= TC_WARP_SIZE && size <= TC_MAX_BLOCK_THREADS && (size & (size - 1)) == 0)) return true;
  return tc_op_error(op, error, "needs " TC_BLOCK_SIZE " to be 1, or a power of two from %d to %d", TC_WARP_SIZE,
                     TC_MAX_BLOCK_THREADS);
}

bool tc_verify_function(const TcOp *op, TcError *error) {
  const TcType *type = tc_function_type(op);
  if (!type) return tc_op_error(op, error, "needs a function type");
  if (!verify_visibility(op, error) || !verify_threads(op, error) || !verify_block_size(op, error)) return false;
  if (!verify_dictionaries(op, "arg_attrs", type->inputs.count, error)) return false;
  if (!verify_dictionaries(op, "res_attrs", type->results.count, error)) return false;
  TC_EACH_BLOCK (block, op->regions.items[0]) {
    const TcOp *last = block->last;
    bool is_stray_yield = last->info->dialect && !last->info->def->verify && last->successors.count == 0 &&
                          !tc_op_has_trait(last, TC_MAY_TRAP);
    if (is_stray_yield) return tc_op_error(last, error, "cannot end a function");
  }
  return !tc_op_body(op, 0) || tc_verify_arguments(op, 0, type->inputs, error);
}

const TcOp *tc_called_symbol(const TcOp *call) {
  const char *module = tc_op_string(call, "callee_module");
  const TcOp *scope = module ? tc_symbol_lookup(call, module) : call;
  return scope ? tc_symbol_lookup(scope, tc_op_string(call, "callee")) : NULL;
}

bool tc_verify_call(const TcOp *op, TcError *error) {
  const char *name = tc_op_string(op, "callee");
  const TcOp *callee = tc_symbol_lookup(op, name);
  if (!callee) return tc_op_error(op, error, "calls @%s, which the module does not have", name);
  if (callee->partly_read) callee = callee->partly_read;
  if (!callee->info->dialect) return true;
  const TcType *type = tc_function_type(callee);
  if (!type) return tc_op_error(op, error, "calls @%s, which is not a function", name);
  if (tc_op_attr(callee, TC_THREADS_ATTRIBUTE)) return tc_op_error(op, error, "calls @%s, which needs a launch", name);
  return tc_verify_types(op, "operands", op->operands, type->inputs, error) &&
         tc_verify_types(op, "results", op->results, type->results, error);
}

bool tc_verify_return(const TcOp *op, TcError *error) {
  const TcOp *function = tc_op_parent(op);
  const TcType *type = function ? tc_function_type(function) : NULL;
  if (!type) return tc_op_error(op, error, "must stand directly in a function");
  return tc_verify_types(op, "operands", op->operands, type->results, error);
}
