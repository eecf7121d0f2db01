// The ops through which Triton's passes specialise warps: asynchronous references ("arefs"), and groups of warps.
#include "ir/dialects/control/function.h"
#include "ir/dialects/triton/triton.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verify.h"

// `partition0 num_warps(4) { ... } partition1 ...`. Older releases leave out the result types.
static bool parse_groups(TcParser *parser, TcOpDraft *draft) {
  TcIntList warp_counts = {0};
  while (tc_accept(parser, tc_arena_format(parser->arena, "partition%d", warp_counts.count))) {
    int64_t warps = 0;
    if (!tc_expect(parser, "num_warps") || !tc_expect(parser, "(") || !tc_parse_int(parser, &warps)) return false;
    if (!tc_expect(parser, ")") || !tc_parse_region(parser, draft, (TcArgumentList){0})) return false;
    TC_PUSH(parser->arena, &warp_counts, warps);
  }
  tc_draft_set_attr(parser, draft, "numWarps", tc_attr_int_array(parser->context, 32, warp_counts));
  if (tc_at(parser, "->")) return tc_parse_optional_results(parser, &draft->results);
  const TcBlock *first = draft->regions.count > 0 ? draft->regions.items[0]->first : NULL;
  if (!first || !first->last) return tc_parse_fail(parser, "expected a partition that ends with a terminator");
  draft->results = tc_types_of(parser->arena, first->last->operands);
  for (int i = 0; i < draft->results.count; i++) {
    if (!draft->results.items[i])
      return tc_parse_fail(parser, "the first partition yields a value that is not defined");
  }
  return true;
}

static void print_groups(TcPrinter *printer, const TcOp *op) {
  for (int i = 0; i < op->regions.count; i++) {
    tc_emit_newline(printer);
    tc_emit(printer, "partition%d num_warps(%d) ", i, (int)tc_op_ints(op, "numWarps").items[i]);
    tc_emit_region(printer, op->regions.items[i], false);
  }
}

static bool verify_groups(const TcOp *op, TcError *error) {
  if (op->regions.count == 0 || tc_op_ints(op, "numWarps").count != op->regions.count)
    return tc_op_error(op, error, "needs a number of warps for each of at least one partition");
  for (int i = 0; i < op->regions.count; i++) {
    if (!tc_verify_arguments(op, i, (TcTypeList){0}, error)) return false;
  }
  const TcOp *yield = tc_op_body(op, 0)->last;
  return tc_verify_types(yield, "operands", yield->operands, tc_types_of(&op->context->arena, op->results), error);
}

static bool verify_block_load(const TcOp *op, TcError *error) {
  return tc_triton_verify_block_access(op, tc_op_operand(op, "shared"), error);
}

static bool verify_row_load(const TcOp *op, TcError *error) {
  return tc_triton_verify_row_access(op, tc_op_operand(op, "shared"), error);
}

#define MEMDESC "!ttg.memdesc"
#define AREF "aref:!nvws.aref "
#define TOKEN "!ttg.async.token"
#define SYNCHRONISES .effects = TC_READS | TC_WRITES, .traits = TC_SYNCHRONISES
#define ENTER                                                                                                          \
  .operands = AREF "stage:i32? phase:i32?", .results = "results:" MEMDESC "|" TOKEN "*",                               \
  .syntax = "$aref{[$stage, $phase]} attr-dict : type($aref) -> type($results)", .verify = tc_triton_verify_static,    \
  SYNCHRONISES, .undefined = "The stage is out of range, or is not in the phase that is waited for."
#define EXIT                                                                                                           \
  .operands = AREF "token:" TOKEN " stage:i32?", .attributes = "async_ops:array",                                      \
  .syntax = "$aref{[$stage]}, $token $async_ops attr-dict : type($aref), type($token)", SYNCHRONISES
#define LOADS .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_READS | TC_WRITES

static const TcOpDef ops[] = {
    {"nvws.aref.create", .operands = "buffers:" MEMDESC "*", .results = "result:!nvws.aref",
     .syntax = "$buffers attr-dict : type($result)", .verify = tc_triton_verify_static, .effects = TC_ALLOCATES,
     .summary = "A channel from a producer to its consumers, through the stages of some buffers."},
    {"nvws.aref.put.enter", ENTER, .summary = "Waits until a stage is empty, and gives its buffers."},
    {"nvws.aref.get.enter", ENTER, .summary = "Waits until a stage is full, and gives its buffers."},
    {"nvws.aref.put.exit", EXIT, .summary = "Marks the stage as full."},
    {"nvws.aref.get.exit", EXIT, .summary = "Marks the stage as read."},
    {"nvws.aref.buffer", .operands = AREF "token:" TOKEN " stage:i32?", .results = "results:" MEMDESC "*",
     .syntax = "$aref{[$stage]}, $token attr-dict : type($aref), type($token) -> type($results)",
     .verify = tc_triton_verify_static, .effects = TC_READS, .summary = "The buffers of the stage that was entered."},

    {"nvws.descriptor_load", .operands = "desc:!tt.tensordesc indices:i32* shared:" MEMDESC,
     .attributes = "txCount:i32 " TC_TT_CACHE_ATTRIBUTES,
     .syntax = "$desc[$indices] $txCount $shared " TC_TT_CACHE_SYNTAX
               " attr-dict : type($desc), type($indices), type($shared)",
     .verify = verify_block_load, LOADS, .summary = "Loads a block into shared memory."},
    {"nvws.descriptor_gather", .operands = "desc:!tt.tensordesc x_offsets:tensor&int y_offset:i32 shared:" MEMDESC,
     .attributes = "txCount:i32",
     .syntax =
         "$desc[$x_offsets, $y_offset] $txCount $shared attr-dict : type($desc), type($x_offsets), type($y_offset), "
         "type($shared)",
     .verify = verify_row_load, LOADS, .summary = "Loads the listed rows into shared memory."},

    {"nvws.warp_group", .results = "results*", .attributes = "numWarps:ints", .regions = TC_VARIADIC,
     .syntax = "custom attr-dict", .parse = parse_groups, .print = print_groups, .custom_attributes = "numWarps",
     .verify = verify_groups, .effects = TC_ANY_EFFECT,
     .summary = "Runs its regions at the same time, and ends when all have.", .undefined = "They deadlock."},
    {"nvws.warp_group.yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR, .summary = "Ends the first region of a group."},
    {"nvws.warp_group.return", .syntax = "attr-dict", .traits = TC_TERMINATOR, .summary = "Ends any other region."},
};

const TcDialect tc_dialect_nvws = {"nvws", .ops = ops, .op_count = TC_COUNT(ops)};
