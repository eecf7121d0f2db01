// Arithmetic on indices, which have 64 bits here.
#include "ir/dialects/arith/index.h"

#include "ir/dialects/arith/elementwise.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

static const char predicates[] = "enum64(eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge)";
static const char predicate_prefix[] = "#index<cmp_predicate ";

static TcSpan predicate_word(const TcOp *op) {
  const TcTerm *term = tc_op_attr(op, "pred")->term;
  const TcTerm *predicate = tc_term_is(tc_term_at(term, 0), "cmp_predicate") ? tc_term_at(term, 1) : NULL;
  return tc_span(predicate ? predicate->word : "");
}

int tc_index_predicate(const TcOp *op) {
  return tc_enum_value(predicates, predicate_word(op));
}

TcOpId tc_index_counterpart(const TcOp *op) {
  const char *name = tc_op_in_dialect(op, TC_DIALECT_INDEX) ? op->info->def->details : NULL;
  return name ? tc_op_id_named(name) : TC_OP_UNKNOWN;
}

static bool parse_predicate(TcParser *parser, TcOpDraft *draft) {
  TcSpan word;
  if (!tc_parse_word(parser, &word)) return false;
  const char *text = tc_arena_format(parser->arena, "%s%.*s>", predicate_prefix, TC_SPAN_ARGS(word));
  tc_draft_set_attr(parser, draft, "pred", tc_attr_text(parser->context, TC_ATTR_OPAQUE, text));
  return true;
}

static void print_predicate(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " %.*s", TC_SPAN_ARGS(predicate_word(op)));
}

static bool verify_cmp(const TcOp *op, TcError *error) {
  return tc_index_predicate(op) >= 0 || tc_op_error(op, error, "needs a predicate from %s", strchr(predicates, '('));
}

static bool verify_constant(const TcOp *op, TcError *error) {
  return tc_op_attr(op, "value")->type == tc_op_result(op)->type ||
         tc_op_error(op, error, "needs a value of its result's type");
}

#define BINARY(counterpart, more_traits)                                                                               \
  .operands = "lhs rhs", .results = "result", .types = "lhs = index; rhs = index; result = index",                     \
  .syntax = "$lhs, $rhs attr-dict", .traits = TC_ELEMENTWISE | (more_traits), .details = (counterpart),                \
  .summary = "Like " counterpart "."
#define DIVISION(counterpart) BINARY(counterpart, TC_MAY_TRAP), .undefined = "As for " counterpart "."
#define SHIFT(counterpart) BINARY(counterpart, 0), .undefined = "Poison if the amount is 64 or more."
#define CAST(counterpart)                                                                                              \
  TC_CAST_FIELDS("integer", "integer", NULL, ""), .traits = TC_ELEMENTWISE, .details = (counterpart),                  \
      .summary = "Like " counterpart "."
#define CONSTANT(kind, type)                                                                                           \
  .results = "result", .attributes = "value:" kind, .types = "result = " type, .syntax = "attr-dict $value",           \
  .verify = verify_constant, .traits = TC_CONSTANT, .details = "arith.constant"

static const TcOpDef ops[] = {
    {"index.add", BINARY("arith.addi", TC_COMMUTATIVE)},
    {"index.sub", BINARY("arith.subi", 0)},
    {"index.mul", BINARY("arith.muli", TC_COMMUTATIVE)},
    {"index.divs", DIVISION("arith.divsi")},
    {"index.divu", DIVISION("arith.divui")},
    {"index.ceildivs", DIVISION("arith.ceildivsi")},
    {"index.ceildivu", DIVISION("arith.ceildivui")},
    {"index.floordivs", DIVISION("arith.floordivsi")},
    {"index.rems", DIVISION("arith.remsi")},
    {"index.remu", DIVISION("arith.remui")},
    {"index.maxs", BINARY("arith.maxsi", TC_COMMUTATIVE)},
    {"index.maxu", BINARY("arith.maxui", TC_COMMUTATIVE)},
    {"index.mins", BINARY("arith.minsi", TC_COMMUTATIVE)},
    {"index.minu", BINARY("arith.minui", TC_COMMUTATIVE)},
    {"index.shl", SHIFT("arith.shli")},
    {"index.shrs", SHIFT("arith.shrsi")},
    {"index.shru", SHIFT("arith.shrui")},
    {"index.and", BINARY("arith.andi", TC_COMMUTATIVE)},
    {"index.or", BINARY("arith.ori", TC_COMMUTATIVE)},
    {"index.xor", BINARY("arith.xori", TC_COMMUTATIVE)},
    {"index.casts", CAST("arith.index_cast")},
    {"index.castu", CAST("arith.index_castui")},
    {"index.cmp", .operands = "lhs rhs", .results = "result", .attributes = "pred:any",
     .types = "lhs = index; rhs = index; result = i1", .syntax = "custom($lhs, $rhs) attr-dict",
     .parse = parse_predicate, .print = print_predicate, .custom_attributes = "pred", .verify = verify_cmp,
     .traits = TC_ELEMENTWISE, .details = "arith.cmpi", .summary = "Like arith.cmpi."},
    {"index.constant", CONSTANT("index", "index"), .summary = "A constant index."},
    {"index.bool.constant", CONSTANT("bool", "i1"), .summary = "A constant boolean."},
    {"index.sizeof", .results = "result", .types = "result = index", .syntax = "attr-dict",
     .summary = "The number of bits in an index."},
};

const TcDialect tc_dialect_index = {"index", .ops = ops, .op_count = TC_COUNT(ops)};
