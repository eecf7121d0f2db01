#include <inttypes.h>

#include "ir/dialects/dist/dist.h"
#include "ir/dialects/tile/tile_ops.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

static bool parse_module_name(TcParser *parser, TcOpDraft *draft) {
  if (!tc_at(parser, "@")) return true;
  const char *name = tc_parse_symbol(parser);
  if (name) tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(parser->context, TC_ATTR_STRING, name));
  return name != NULL;
}

static void print_module_name(TcPrinter *printer, const TcOp *op) {
  const char *name = tc_op_string(op, "sym_name");
  if (!name) return;
  tc_emit(printer, " ");
  tc_emit_symbol(printer, name);
}

static bool verify_version(const TcOp *op, const char *name, int known, TcError *error) {
  const TcAttr *version = tc_op_attr(op, name);
  if (!version) return true;
  if (version->kind != TC_ATTR_INTEGER) return tc_op_error(op, error, "needs %s to be an integer", name);
  return version->integer == known ||
         tc_op_error(op, error, "has %s %" PRId64 ", but this release reads version %d", name, version->integer, known);
}

static bool verify_module(const TcOp *op, TcError *error) {
  if (!tc_op_body(op, 0)) return tc_op_error(op, error, "has an empty region");
  if (!verify_version(op, "tile.version", TC_TILE_FORMAT_VERSION, error) ||
      !verify_version(op, "dist.version", TC_DIST_FORMAT_VERSION, error))
    return false;
  TcMap symbols = {0};
  bool ok = true;
  TC_EACH_OP (inner, tc_op_body(op, 0)) {
    // The symbol of an unread op is a guess, and modules of split files may share a name.
    bool is_exempt = inner->unread_text || tc_op_has_trait(inner, TC_SYMBOL_TABLE);
    const char *name = is_exempt ? NULL : tc_op_string(inner, "sym_name");
    if (!name) continue;
    if (ok && tc_map_get(&symbols, tc_span(name))) ok = tc_op_error(inner, error, "defines @%s a second time", name);
    tc_map_put(&symbols, tc_span(name), inner);
  }
  tc_map_free(&symbols);
  return ok;
}

static const TcOpDef ops[] = {
    {"builtin.module", .older_names = "module", .attributes = "sym_name:string?", .hints = "sym_visibility",
     .regions = 1, .syntax = "custom attr-dict-with-keyword region", .parse = parse_module_name,
     .print = print_module_name, .custom_attributes = "sym_name", .verify = verify_module,
     .traits = TC_ISOLATED | TC_SYMBOL_TABLE, .summary = "Holds functions and globals."},
    {"builtin.unrealized_conversion_cast", .older_names = "unrealized_conversion_cast", .operands = "inputs*",
     .results = "outputs*", .syntax = "{$inputs : type($inputs)} to type($outputs) attr-dict",
     .summary = "A change of type that a conversion has yet to resolve."},
};

const TcDialect tc_dialect_builtin = {"builtin", .ops = ops, .op_count = TC_COUNT(ops)};
