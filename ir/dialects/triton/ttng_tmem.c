// TTGIR for NVIDIA's Blackwell: tensor memory, and the matrix products that accumulate in it.
#include "ir/dialects/triton/triton.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

// The places of the groups that the hooks read.
enum { DEP = 1, MMA_DEP = 3, MMA_USE_C, MMA_PRED, MMA_BARRIERS, SCALED_MMA_BARRIERS = MMA_BARRIERS + 2 };

// `[%token]` or `[]`, either of which means that the op gives a token too; or nothing.
static bool parse_token(TcParser *parser, TcOpDraft *draft, int group) {
  if (!tc_accept(parser, "[")) return true;
  TC_PUSH(parser->arena, &draft->results,
          tc_type_get(parser->context, &(TcType){.kind = TC_TYPE_DIALECT, .name = "ttg.async.token"}));
  return tc_parse_operands(parser, &draft->operands[group]) && tc_expect(parser, "]");
}

static void print_token(TcPrinter *printer, const TcOp *op) {
  if (tc_triton_token_result(op) < 0) return;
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
  return draft->results.items[0] && (!tc_accept(parser, ",") || tc_parse_types(parser, &draft->results));
}

static void print_load(TcPrinter *printer, const TcOp *op) {
  print_token(printer, op);
  tc_emit_attr_dict(printer, " ", op->attributes, "");
  tc_emit(printer, " : %s -> %s", op->operands.items[0]->type->spelling, tc_op_result(op)->type->spelling);
  if (tc_op_attr(op, "redOp")) tc_emit(printer, ", %s", op->results.items[op->results.count - 1]->type->spelling);
}

static bool parse_store(TcParser *parser, TcOpDraft *draft) {
  return parse_token(parser, draft, DEP);
}

// The group after `barriers` holds their predicates.
static bool parse_barriers(TcParser *parser, TcOpDraft *draft, int barriers) {
  bool ok = true;
  while (ok && tc_at(parser, ",")) {
    ok = parse_operand_after(parser, ",", draft, barriers);
    // Triton 3.3 gives its one barrier no predicate.
    if (ok && tc_at(parser, "[")) ok = parse_operand_after(parser, "[", draft, barriers + 1) && tc_expect(parser, "]");
  }
  return ok;
}

static bool parse_mma(TcParser *parser, TcOpDraft *draft) {
  return parse_token(parser, draft, MMA_DEP) && parse_operand_after(parser, ",", draft, MMA_USE_C) &&
         parse_operand_after(parser, ",", draft, MMA_PRED) && parse_barriers(parser, draft, MMA_BARRIERS);
}

// The format has `custom` twice: for the token, and after the operands' formats for the barriers.
static bool parse_scaled_mma(TcParser *parser, TcOpDraft *draft) {
  bool has_formats = tc_attr_dict_get(draft->attributes, "b_type") != NULL;
  return has_formats ? parse_barriers(parser, draft, SCALED_MMA_BARRIERS) : parse_token(parser, draft, MMA_DEP);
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
  if (tc_op_operand(op, "dep") && tc_triton_token_result(op) < 0)
    return tc_op_error(op, error, "takes a token, and so must give one");
  return tc_triton_verify_static(op, error);
}

static bool verify_load(const TcOp *op, TcError *error) {
  bool reduces = tc_op_attr(op, "redOp") != NULL;
  if (op->results.count != 1 + (tc_triton_token_result(op) == 1) + reduces)
    return tc_op_error(op, error, "gives its value, any token, and a reduction if it has 'redOp'");
  const TcType *loaded = tc_op_result(op)->type;
  const TcValue *last = op->results.items[op->results.count - 1];
  if (reduces && (loaded->rank != 2 || !loaded->element->format || last->type->element != loaded->element))
    return tc_op_error(op, error, "can reduce only a matrix of floats");
  return verify_token(op, error) && (!reduces || tc_triton_verify_shape(op, last, 1, loaded->shape, error));
}

static bool verify_mma(const TcOp *op, TcError *error) {
  int predicates = tc_op_group(op, "barrier_preds").count;
  if (predicates > 0 && predicates != tc_op_group(op, "barriers").count)
    return tc_op_error(op, error, "needs a predicate for each barrier");
  return verify_token(op, error) && (tc_op_is(op, TC_OP_TTNG_TC_GEN5_MMA_SCALED) || tc_triton_verify_dot(op, error));
}

static bool upgrade_subslice(TcParser *parser, TcOpDraft *draft) {
  tc_draft_rename_attr(parser, draft, "N", "offset");
  return true;
}

static bool verify_subslice(const TcOp *op, TcError *error) {
  int rank = op->operands.items[0]->type->rank;
  int64_t dimension = tc_op_int(op, "dim", 1);
  if (tc_op_result(op)->type->rank != rank || dimension < 0 || dimension >= rank)
    return tc_op_error(op, error, "needs a result of its source's rank, and a dimension below that");
  return tc_triton_verify_static(op, error);
}

#define MEMDESC "!ttg.memdesc"
#define TOKEN "!ttg.async.token?"

static const TcOpDef ops[] = {
    {"ttng.tmem_alloc", .hints = "tensor_memory_col_offset tensor_memory_row_offset", .operands = "src:tensor?",
     .results = "result:" MEMDESC " token:" TOKEN, .types = "src = shape(result); src = elements(result)",
     .syntax = "$src attr-dict : functional-type", .verify = tc_triton_verify_static,
     .effects = TC_ALLOCATES | TC_WRITES, .summary = "Tensor memory, holding the operand or uninitialised."},
    {"ttng.tmem_load", .operands = "src:" MEMDESC " dep:" TOKEN,
     .results = "result:tensor others:tensor|!ttg.async.token*",
     .attributes = "redOp:#ttng.redOp(min,max)? abs:bool? NaN:bool?",
     .types = "result = shape(src); result = elements(src)", .syntax = "$src custom", .parse = parse_load,
     .print = print_load, .verify = verify_load, .effects = TC_READS,
     .summary = "Loads from tensor memory, and may reduce each row."},
    {"ttng.tmem_store", .operands = "dst:" MEMDESC " dep:" TOKEN " src:tensor pred:i1", .results = "token:" TOKEN,
     .types = "src = shape(dst); src = elements(dst)",
     .syntax = "$src, $dst custom, $pred attr-dict : type($src) -> type($dst)", .parse = parse_store,
     .print = print_token, .verify = verify_token, .effects = TC_WRITES, .traits = TC_STORE,
     .summary = "Stores to tensor memory."},
    {"ttng.tmem_wait", .attributes = "kind:enum32(load,store)", .syntax = "$kind attr-dict",
     .effects = TC_READS | TC_WRITES, .traits = TC_SYNCHRONISES,
     .summary = "Waits for the thread's loads from tensor memory, or for its stores."},
    {"ttng.tmem_subslice", .operands = "src:" MEMDESC, .results = "result:" MEMDESC,
     .attributes = "offset:i32 dim:i32?", .upgrade = upgrade_subslice, .types = "result = elements(src)",
     .syntax = "$src attr-dict : type($src) -> type($result)", .verify = verify_subslice,
     .summary = "A view from `offset` on, along the columns or along `dim`.", .undefined = "Poison if out of range."},
    {"ttng.tc_gen5_mma",
     .operands = "a:" MEMDESC " b:" MEMDESC " c:" MEMDESC " dep:" TOKEN " useC:i1 pred:i1 barriers:" MEMDESC
                 "* barrier_preds:i1*",
     .results = "token:" TOKEN, .attributes = "is_async:unit? is_unsigned:unit?", .hints = "two_ctas multicast",
     .syntax = "$a, $b, $c custom attr-dict : type($a), type($b), type($c){, type($barriers)}",
     .older_syntax = {"$a, $b, $c custom attr-dict : functional-type"}, .parse = parse_mma, .print = print_mma,
     .verify = verify_mma, .effects = TC_READS | TC_WRITES, .traits = TC_CONTRACTION,
     .summary = "Adds a * b to c in tensor memory, and arrives at the mbarriers when that is done."},
    {"ttng.tc_gen5_mma_scaled",
     .operands = "a:" MEMDESC " b:" MEMDESC " c:" MEMDESC " dep:" TOKEN " a_scale:" MEMDESC " b_scale:" MEMDESC
                 " useC:i1 pred:i1 barriers:" MEMDESC "* barrier_preds:i1*",
     .results = "token:" TOKEN, .hints = "two_ctas multicast",
     .attributes = "a_type:" TC_TT_SCALED_FORMAT " b_type:" TC_TT_SCALED_FORMAT " is_async:unit?",
     .syntax = "$a, $b, $c custom, $a_scale, $b_scale, $useC, $pred lhs = $a_type rhs = $b_type custom attr-dict : "
               "type($a), type($b), type($c), type($a_scale), type($b_scale){, type($barriers)}",
     .parse = parse_scaled_mma, .verify = verify_mma, .effects = TC_READS | TC_WRITES, .traits = TC_CONTRACTION,
     .summary = "The same for packed narrow floats, with a scale for each group."},
    {"ttng.tmem_copy", .operands = "src:" MEMDESC " dst:" MEMDESC " barrier:" MEMDESC "?",
     .types = "dst = elements(src)",
     .syntax = "$src, $dst{, $barrier} attr-dict : type($src), type($dst){, type($barrier)}",
     .verify = tc_triton_verify_static, .effects = TC_READS | TC_WRITES, .traits = TC_STORE,
     .summary = "Starts a copy from shared memory, in order with the products."},
    {"ttng.tc_gen5_commit", .operands = "barrier:" MEMDESC " pred:i1? descs:" MEMDESC "*",
     .syntax = "$barrier{, $pred} {descs $descs} attr-dict : type($barrier){, type($descs)}",
     .effects = TC_READS | TC_WRITES, .summary = "Arrives at an mbarrier when the products started so far are done."},
};

const TcDialect tc_dialect_ttng_tmem = {"ttng", .ops = ops, .op_count = TC_COUNT(ops)};
