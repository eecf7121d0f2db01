// The assertions of StableHLO's tests.
#include "ir/dialects/stablehlo/rules.h"
#include "ir/text/parser_state.h"

// A type may follow the number, but it is the operands'.
static bool parse_tolerance(TcParser *parser, TcOpDraft *draft) {
  TcAttr tolerance = {.kind = TC_ATTR_FLOAT, .type = tc_type_float(parser->context, &tc_f64)};
  if (!tc_accept(parser, ",")) return true;
  if (!tc_expect(parser, "tolerance") || !tc_expect(parser, "=") ||
      !tc_parse_number_bits(parser, tolerance.type, &tolerance.integer))
    return false;
  tc_draft_set_attr(parser, draft, "tolerance", tc_attr_new(parser->context, tolerance));
  return true;
}

static bool verify_check(const TcOp *op, TcError *error) {
  const TcType *actual = op->operands.items[0]->type;
  const TcAttr *value = tc_op_attr(op, "value");
  const TcAttr *tolerance = tc_op_attr(op, "tolerance");
  if (tolerance && tolerance->kind != TC_ATTR_FLOAT) return tc_op_error(op, error, "needs a float as its tolerance");
  if (value && value->kind != TC_ATTR_DENSE) return tc_op_error(op, error, "needs the elements of a tensor");
  const TcType *expected = value ? value->type : op->operands.items[1]->type;
  bool is_storage = actual->element->quantization && tc_type_is_int(expected->element) &&
                    actual->element->part->width == expected->element->width;
  return (tc_shapes_agree(actual, expected) && (actual->element == expected->element || is_storage)) ||
         tc_op_error(op, error, "compares %s with %s", actual->spelling, expected->spelling);
}

#define CHECK .verify = verify_check, .effects = TC_WRITES, .undefined = "The assertion fails."

static const TcOpDef ops[] = {
    {"check.expect_eq", .operands = "lhs:tensor rhs:tensor", .syntax = "$lhs, $rhs attr-dict : type($lhs)", CHECK,
     .summary = "Asserts that all elements are equal."},
    {"check.expect_eq_const", .operands = "lhs:tensor", .attributes = "value", .syntax = "$lhs, $value attr-dict",
     CHECK, .summary = "The same, against a constant."},
    {"check.expect_almost_eq", .operands = "lhs:tensor rhs:tensor", .attributes = "tolerance?",
     .syntax = "$lhs, $rhs custom attr-dict : type($lhs)", .parse = parse_tolerance, CHECK,
     .summary = "Asserts that they differ by at most the tolerance, or 0.0001."},
    {"check.expect_almost_eq_const", .operands = "lhs:tensor", .attributes = "value tolerance?",
     .syntax = "$lhs, $value custom attr-dict", .parse = parse_tolerance, CHECK,
     .summary = "The same, against a constant."},
    {"check.expect_close", .operands = "actual:tensor expected:tensor",
     .attributes = "max_ulp_difference:i64? min_ulp_difference:i64?",
     .syntax =
         "$actual, $expected, max_ulp_difference = $max_ulp_difference {, min_ulp_difference = $min_ulp_difference}"
         " : attr-dict type($actual), type($expected)",
     CHECK, .summary = "Asserts that they differ by so many ULPs."},
};

const TcDialect tc_dialect_check = {"check", .ops = ops, .op_count = TC_COUNT(ops)};
