// TTGIR for NVIDIA's Blackwell: tensor memory, and the matrix products that accumulate in it.
#include "ir/dialects/triton/triton.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

// The places of the groups that the hooks read.
enum { DEP = 1, MMA_DEP = 3, MMA_USE_C, MMA_PRED, MMA_BARRIERS, MMA_BARRIER_PREDS };

// `[%token]` or `[]`, either of which means that the op gives a token too; or nothing.
static bool parse_token(TcParser *parser, TcOpDraft *draft, int group) {
  if (!tc_accept(parser, "[")) return true;
  TC_PUSH(parser->arena, &draft->results,
          tc_type_get(parser->context, &(TcType){.kind = TC_TYPE_DIALECT, .name = "ttg.async.token"}));
  return tc_parse_operands(parser, &draft->operands[group]) && tc_expect(parser, "]");
}

static void print_token(TcPrinter *printer, const TcOp *op) {
  if (op->results.count < op->info->results.count) return;
  tc_emit(printer, "[");
  tc_emit_values(printer, tc_op_operands(op, "dep"));
  tc_emit(printer, "]");
}

static bool parse_operand_after(TcParser *parser, const char *token, TcOpDraft *draft, int group) {
  TcValue *value = tc_expect(parser, token) ? tc_parse_operand(parser) : NULL;
  if (value) TC_PUSH(parser->arena, &draft->operands[group], value);
  return value != NULL;
}

// The loaded value comes before the token among the results, but after it in the text.
static bool parse_load(TcParser *parser, TcOpDraft *draft) {
  TC_PUSH(parser->arena, &draft->results, NULL);
  if (!parse_token(parser, draft, DEP) || !tc_parse_attr_dict(parser, &draft->attributes)) return false;
  const TcType *source = tc_expect(parser, ":") ? tc_parse_type(parser) : NULL;
  if (!source || !tc_bind_type(parser, draft->operands[0].items[0], source) || !tc_expect(parser, "->")) return false;
  draft->results.items[0] = tc_parse_type(parser);
  return draft->results.items[0] != NULL;
}

static void print_load(TcPrinter *printer, const TcOp *op) {
  print_token(printer, op);
  tc_emit_attr_dict(printer, " ", op->attributes, "");
  tc_emit(printer, " : %s -> %s", op->operands.items[0]->type->spelling, tc_op_result(op)->type->spelling);
}

static bool parse_store(TcParser *parser, TcOpDraft *draft) {
  return parse_token(parser, draft, DEP);
}

static bool parse_mma(TcParser *parser, TcOpDraft *draft) {
  bool ok = parse_token(parser, draft, MMA_DEP) && parse_operand_after(parser, ",", draft, MMA_USE_C) &&
            parse_operand_after(parser, ",", draft, MMA_PRED);
  while (ok && tc_at(parser, ",")) {
    ok = parse_operand_after(parser, ",", draft, MMA_BARRIERS);
    // Triton 3.3 gives its one barrier no predicate.
    if (ok && tc_at(parser, "["))
      ok = parse_operand_after(parser, "[", draft, MMA_BARRIER_PREDS) && tc_expect(parser, "]");
  }
  return ok;
}

static void print_mma(TcPrinter *printer, const TcOp *op) {
  print_token(printer, op);
  tc_emit(printer, ", ");
  tc_emit_values(printer, TC_VALUES(tc_op_operand(op, "useC"), tc_op_operand(op, "pred")));
  TcValueList barriers = tc_op_operands(op, "barriers");
  TcValueList predicates = tc_op_operands(op, "barrier_preds");
  for (int i = 0; i < barriers.count; i++) {
    tc_emit(printer, ", ");
    tc_emit_value(printer, barriers.items[i]);
    if (predicates.count == 0) continue;
    tc_emit(printer, "[");
    tc_emit_value(printer, predicates.items[i]);
    tc_emit(printer, "]");
  }
}

static bool verify_token(const TcOp *op, TcError *error) {
  if (tc_op_operand(op, "dep") && op->results.count < op->info->results.count)
    return tc_op_error(op, error, "takes a token, and so must give one");
  return tc_triton_verify_static(op, error);
}

static bool verify_mma(const TcOp *op, TcError *error) {
  int predicates = tc_op_group(op, "barrier_preds").count;
  if (predicates > 0 && predicates != tc_op_group(op, "barriers").count)
    return tc_op_error(op, error, "needs a predicate for each barrier");
  return verify_token(op, error) && tc_triton_verify_dot(op, error);
}

static bool verify_subslice(const TcOp *op, TcError *error) {
  return (op->operands.items[0]->type->rank == 2 && tc_op_result(op)->type->rank == 2)
             ? tc_triton_verify_static(op, error)
             : tc_op_error(op, error, "needs matrices");
}

#define MEMDESC "!ttg.memdesc"
#define TOKEN "!ttg.async.token?"

static const TcOpDef ops[] = {
    {"ttng.tmem_alloc", .operands = "src:tensor?", .results = "result:" MEMDESC " token:" TOKEN,
     .types = "src = shape(result); src = elements(result)", .syntax = "$src attr-dict : functional-type",
     .verify = tc_triton_verify_static, .effects = TC_ALLOCATES | TC_WRITES,
     .summary = "Tensor memory, holding the operand or uninitialised."},
    {"ttng.tmem_load", .operands = "src:" MEMDESC " dep:" TOKEN, .results = "result:tensor token:" TOKEN,
     .types = "result = shape(src); result = elements(src)", .syntax = "$src custom", .parse = parse_load,
     .print = print_load, .verify = verify_token, .effects = TC_READS, .summary = "Loads from tensor memory."},
    {"ttng.tmem_store", .operands = "dst:" MEMDESC " dep:" TOKEN " src:tensor pred:i1", .results = "token:" TOKEN,
     .types = "src = shape(dst); src = elements(dst)",
     .syntax = "$src, $dst custom, $pred attr-dict : type($src) -> type($dst)", .parse = parse_store,
     .print = print_token, .verify = verify_token, .effects = TC_WRITES, .traits = TC_STORE,
     .summary = "Stores to tensor memory."},
    {"ttng.tmem_subslice", .operands = "src:" MEMDESC, .results = "result:" MEMDESC, .attributes = "N:i32",
     .types = "result = elements(src)", .syntax = "$src attr-dict : type($src) -> type($result)",
     .verify = verify_subslice, .summary = "A view of the columns from `N` on.",
     .undefined = "Poison if out of range."},
    {"ttng.tc_gen5_mma",
     .operands = "a:" MEMDESC " b:" MEMDESC " c:" MEMDESC " dep:" TOKEN " useC:i1 pred:i1 barriers:" MEMDESC
                 "* barrier_preds:i1*",
     .results = "token:" TOKEN, .attributes = "is_async:unit?",
     .syntax = "$a, $b, $c custom attr-dict : type($a), type($b), type($c){, type($barriers)}",
     .older_syntax = {"$a, $b, $c custom attr-dict : functional-type"}, .parse = parse_mma, .print = print_mma,
     .verify = verify_mma, .effects = TC_READS | TC_WRITES, .traits = TC_CONTRACTION,
     .summary = "Adds a * b to c in tensor memory, and arrives at the mbarriers when that is done."},
    {"ttng.tc_gen5_commit", .operands = "barrier:" MEMDESC " pred:i1?",
     .syntax = "$barrier{, $pred} attr-dict : type($barrier)", .effects = TC_READS | TC_WRITES,
     .summary = "Arrives at an mbarrier when the products started so far are done."},
};

const TcDialect tc_dialect_ttng_tmem = {"ttng", .ops = ops, .op_count = TC_COUNT(ops)};
