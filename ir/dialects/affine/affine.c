// The affine ops that compute indices and access memory. affine_loops.c has the control flow.
#include "ir/dialects/affine/affine_text.h"
#include "ir/dialects/memref/prefetch.h"
#include "ir/verify.h"

static bool parse_map(TcParser *parser, TcOpDraft *draft) {
  return tc_parse_applied_map(parser, draft, "map", &draft->operands[0]);
}

static void print_map(TcPrinter *printer, const TcOp *op) {
  tc_print_applied_map(printer, tc_op_attr(op, "map"), op->operands);
}

static bool verify_extreme(const TcOp *op, TcError *error) {
  if (tc_op_attr(op, "map")->map.results.count == 0) return tc_op_error(op, error, "needs a map with a result");
  return tc_verify_map_operands(op, "map", "operands", error);
}

static bool verify_apply(const TcOp *op, TcError *error) {
  if (tc_op_attr(op, "map")->map.results.count > 1) return tc_op_error(op, error, "needs a map with one result");
  return verify_extreme(op, error);
}

// The subscripts are the operand group after those that have been read.
static bool parse_subscripts(TcParser *parser, TcOpDraft *draft) {
  TcValueList *indices = &draft->operands[draft->operands[1].count > 0 ? 2 : 1];
  TcAffineMap map;
  if (!tc_expect(parser, "[") || !tc_parse_affine_operands(parser, "]", &map, indices)) return false;
  tc_draft_set_attr(parser, draft, "map", tc_attr_map(parser->context, map));
  return true;
}

static void print_subscripts(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, "[");
  tc_emit_affine_operands(printer, &tc_op_attr(op, "map")->map, tc_op_operands(op, "indices"));
  tc_emit(printer, "]");
}

static bool verify_subscripts(const TcOp *op, TcError *error) {
  int rank = tc_op_operand(op, "memref")->type->rank;
  if (tc_op_attr(op, "map")->map.results.count != rank) return tc_op_error(op, error, "needs %d subscripts", rank);
  return tc_verify_map_operands(op, "map", "indices", error);
}

static bool verify_vector_access(const TcOp *op, TcError *error) {
  const TcType *vector = (op->results.count > 0 ? tc_op_result(op) : op->operands.items[0])->type;
  if (vector->rank > tc_op_operand(op, "memref")->type->rank)
    return tc_op_error(op, error, "needs a vector of no higher rank than its memref");
  return verify_subscripts(op, error);
}

static bool parse_prefetch(TcParser *parser, TcOpDraft *draft) {
  return parse_subscripts(parser, draft) && tc_expect(parser, ",") && tc_parse_prefetch_hints(parser, draft);
}

static void print_prefetch(TcPrinter *printer, const TcOp *op) {
  print_subscripts(printer, op);
  tc_emit(printer, ",");
  tc_print_prefetch_hints(printer, op);
}

static bool parse_basis(TcParser *parser, TcOpDraft *draft) {
  TcIntList sizes = {0};
  if (!tc_parse_mixed(parser, "()", &draft->operands[1], &sizes)) return false;
  tc_draft_set_attr(parser, draft, "static_basis", tc_attr_int_array(parser->context, 64, sizes));
  return true;
}

static void print_basis(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " ");
  tc_emit_mixed(printer, "()", tc_op_operands(op, "dynamic_basis"), tc_op_ints(op, "static_basis"));
}

// Up to MLIR 19 every size was an operand.
static bool upgrade_basis(TcParser *parser, TcOpDraft *draft) {
  if (tc_attr_dict_get(draft->attributes, "static_basis")) return true;
  TcIntList sizes = {0};
  for (int i = 0; i < draft->operands[1].count; i++) TC_PUSH(parser->arena, &sizes, TC_DYNAMIC);
  tc_draft_set_attr(parser, draft, "static_basis", tc_attr_int_array(parser->context, 64, sizes));
  return true;
}

static bool verify_basis(const TcOp *op, int indices, TcError *error) {
  int sizes = tc_op_ints(op, "static_basis").count;
  if (indices > TC_MAX_RANK) return tc_op_unsupported(op, error, "has more than %d indices", TC_MAX_RANK);
  if (indices == 0 || (sizes != indices && sizes != indices - 1))
    return tc_op_error(op, error, "needs a size for each index, or for each but the first");
  return tc_verify_mixed(op, "dynamic_basis", "static_basis", sizes, error);
}

static bool verify_delinearize(const TcOp *op, TcError *error) {
  return verify_basis(op, op->results.count, error);
}

static bool verify_linearize(const TcOp *op, TcError *error) {
  return verify_basis(op, tc_op_group(op, "multi_index").count, error);
}

#define MAP_FIELDS                                                                                                     \
  .operands = "operands*", .results = "result", .attributes = "map:map", .types = "operands = index; result = index",  \
  .syntax = "custom attr-dict", .parse = parse_map, .print = print_map, .custom_attributes = "map",                    \
  .traits = TC_MAY_TRAP, .undefined = "A divisor is not positive."
#define ACCESS_FIELDS(effect, trait)                                                                                   \
  .attributes = "map:map", .parse = parse_subscripts, .print = print_subscripts, .custom_attributes = "map",           \
  .traits = TC_MAY_TRAP | (trait), .effects = (effect), .undefined = "The access lies outside the memref."
#define BASIS_FIELDS .parse = parse_basis, .print = print_basis, .custom_attributes = "static_basis"

static const TcOpDef ops[] = {
    {"affine.apply", MAP_FIELDS, .verify = verify_apply, .summary = "The value of an affine expression."},
    {"affine.min", MAP_FIELDS, .verify = verify_extreme, .summary = "The smallest result of a map."},
    {"affine.max", MAP_FIELDS, .verify = verify_extreme, .summary = "The largest result of a map."},
    {"affine.load", .hints = "alignment", ACCESS_FIELDS(TC_READS, 0), .operands = "memref:memref indices*",
     .results = "result", .types = "indices = index; result = element(memref)",
     .syntax = "$memref custom attr-dict : type($memref)", .verify = verify_subscripts, .summary = "Reads an element."},
    {"affine.store", .hints = "alignment", ACCESS_FIELDS(TC_WRITES, TC_STORE),
     .operands = "value memref:memref indices*", .types = "indices = index; value = element(memref)",
     .syntax = "$value, $memref custom attr-dict : type($memref)", .verify = verify_subscripts,
     .summary = "Writes an element."},
    {"affine.vector_load", .hints = "alignment", ACCESS_FIELDS(TC_READS, 0), .operands = "memref:memref indices*",
     .results = "result:vector", .types = "indices = index; result = elements(memref)",
     .syntax = "$memref custom attr-dict : type($memref), type($result)", .verify = verify_vector_access,
     .summary = "Reads a box."},
    {"affine.vector_store", .hints = "alignment", ACCESS_FIELDS(TC_WRITES, TC_STORE),
     .operands = "value:vector memref:memref indices*", .types = "indices = index; value = elements(memref)",
     .syntax = "$value, $memref custom attr-dict : type($memref), type($value)", .verify = verify_vector_access,
     .summary = "Writes a box."},
    {"affine.prefetch", .operands = "memref:memref indices*",
     .attributes = "map:map isWrite:bool localityHint:i32 isDataCache:bool", .types = "indices = index",
     .syntax = "$memref custom attr-dict : type($memref)", .parse = parse_prefetch, .print = print_prefetch,
     .custom_attributes = "map isWrite localityHint isDataCache", .verify = verify_subscripts,
     .summary = "A hint, with no meaning."},
    {"affine.delinearize_index", BASIS_FIELDS, .operands = "linear_index:index dynamic_basis:index*",
     .results = "multi_index:index*", .attributes = "static_basis:ints",
     .syntax = "$linear_index into custom attr-dict : type($multi_index)", .upgrade = upgrade_basis,
     .verify = verify_delinearize, .summary = "Splits an index into digits of the given sizes.", .traits = TC_MAY_TRAP,
     .undefined = "A size is not positive."},
    {"affine.linearize_index", BASIS_FIELDS, .operands = "multi_index:index* dynamic_basis:index*",
     .results = "linear_index:index", .attributes = "static_basis:ints disjoint:unit?",
     .syntax = "{disjoint$disjoint} [$multi_index] by custom attr-dict : type($linear_index)",
     .verify = verify_linearize, .summary = "Joins digits of the given sizes into an index.",
     .undefined = "Poison if it is disjoint and a digit is out of range."},
};

const TcDialect tc_dialect_affine = {"affine", .ops = ops, .op_count = TC_COUNT(ops)};
