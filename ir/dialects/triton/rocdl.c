// The few ops of ROCDL with which Triton schedules AMD's warps at tile level.
#include "ir/text/parser.h"
#include "ir/text/printer.h"

// Releases spell the mask as a number or as words. It changes no result, so it is kept as it was written.
static bool parse_mask(TcParser *parser, TcOpDraft *draft) {
  tc_peek(parser);
  size_t length = strspn(parser->cursor, "abcdefghijklmnopqrstuvwxyz0123456789_|");
  const char *mask = tc_arena_string(parser->arena, parser->cursor, length);
  parser->cursor += length;
  tc_draft_set_attr(parser, draft, "mask", tc_attr_text(parser->context, TC_ATTR_STRING, mask));
  return length > 0 || tc_parse_fail(parser, "expected a mask");
}

static void print_mask(TcPrinter *printer, const TcOp *op) {
  const TcAttr *mask = tc_op_attr(op, "mask");
  if (mask->kind == TC_ATTR_STRING) {
    tc_emit(printer, " %s", mask->string);
  } else {
    tc_emit(printer, " %d", (int)mask->integer);
  }
}

static const TcOpDef ops[] = {
    {"rocdl.sched.barrier", .attributes = "mask", .syntax = "custom attr-dict", .parse = parse_mask,
     .print = print_mask, .custom_attributes = "mask", .effects = TC_WRITES,
     .summary = "Keeps the scheduler from moving instructions past it."},
    {"rocdl.s.setprio", .attributes = "priority:i32", .syntax = "$priority attr-dict", .effects = TC_WRITES,
     .summary = "Sets the warp's priority."},
    {"rocdl.s.barrier", .syntax = "attr-dict", .effects = TC_WRITES, .traits = TC_SYNCHRONISES,
     .summary = "Waits for all warps of the program."},
    {"rocdl.workitem.id.x", .results = "result:i32", .syntax = "attr-dict : type($result)",
     .summary = "The thread's number, which has no one value at tile level.", .undefined = "Always unspecified."},
};

const TcDialect tc_dialect_rocdl = {"rocdl", .ops = ops, .op_count = TC_COUNT(ops)};
