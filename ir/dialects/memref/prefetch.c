#include "ir/dialects/memref/prefetch.h"

#include <inttypes.h>

#include "ir/text/parser.h"
#include "ir/text/printer.h"

static bool parse_choice(TcParser *parser, TcOpDraft *draft, const char *attribute, const char *yes, const char *no) {
  bool is_yes = tc_accept(parser, yes);
  tc_draft_set_attr(parser, draft, attribute, tc_attr_bool(parser->context, is_yes));
  return is_yes || tc_expect(parser, no);
}

bool tc_parse_prefetch_hints(TcParser *parser, TcOpDraft *draft) {
  int64_t locality;
  if (!parse_choice(parser, draft, "isWrite", "write", "read") || !tc_expect(parser, ",")) return false;
  if (!tc_expect(parser, "locality") || !tc_expect(parser, "<") || !tc_parse_int(parser, &locality)) return false;
  const TcType *i32 = tc_type_integer(parser->context, 32);
  tc_draft_set_attr(parser, draft, "localityHint", tc_attr_int(parser->context, i32, locality));
  return tc_expect(parser, ">") && tc_expect(parser, ",") &&
         parse_choice(parser, draft, "isDataCache", "data", "instr");
}

void tc_print_prefetch_hints(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " %s, locality<%" PRId64 ">, %s", tc_op_flag(op, "isWrite") ? "write" : "read",
          tc_op_int(op, "localityHint", 0), tc_op_flag(op, "isDataCache") ? "data" : "instr");
}
