// Branches between blocks.
#include <inttypes.h>

#include "ir/dialects/control/branches.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verify.h"

static bool verify_edge(const TcOp *op, int successor, TcValueList operands, TcError *error) {
  TcTypeList expected = tc_types_of(&op->context->arena, op->successors.items[successor]->arguments);
  return tc_verify_types(op, "operands for its target", operands, expected, error);
}

bool tc_verify_branch(const TcOp *op, TcError *error) {
  return verify_edge(op, 0, op->operands, error);
}

bool tc_verify_conditional_branch(const TcOp *op, TcError *error) {
  return verify_edge(op, 0, tc_op_operands(op, "trueDestOperands"), error) &&
         verify_edge(op, 1, tc_op_operands(op, "falseDestOperands"), error);
}

bool tc_parse_switch_cases(TcParser *parser, TcOpDraft *draft, bool follows_default) {
  TcContext *context = parser->context;
  const TcType *flag = draft->operands[0].items[0]->type;
  if (!tc_type_is_int(flag) || flag->width > 64) return tc_parse_fail(parser, "expected an integer of at most 64 bits");
  TcIntList values = {0};
  TcIntList sizes = {0};
  while (follows_default || values.count > 0 ? tc_accept(parser, ",") : !tc_at(parser, "]")) {
    int64_t value = 0;
    int before = draft->operands[2].count;
    if (!tc_parse_int(parser, &value) || !tc_expect(parser, ":")) return false;
    if (!tc_parse_branch(parser, draft, &draft->operands[2])) return false;
    TC_PUSH(parser->arena, &values, value);
    TC_PUSH(parser->arena, &sizes, draft->operands[2].count - before);
  }
  tc_draft_set_attr(parser, draft, "case_operand_segments", tc_attr_int_array(context, 32, sizes));
  if (values.count == 0) return true;
  const TcType *type = tc_type_shaped(context, TC_TYPE_VECTOR, 1, &(int64_t){values.count}, flag);
  tc_draft_set_attr(parser, draft, "case_values", tc_attr_dense(context, type, values));
  return true;
}

static bool parse_switch(TcParser *parser, TcOpDraft *draft) {
  return tc_expect(parser, "default") && tc_expect(parser, ":") &&
         tc_parse_branch(parser, draft, &draft->operands[1]) && tc_parse_switch_cases(parser, draft, true);
}

void tc_print_switch_cases(TcPrinter *printer, const TcOp *op, bool follows_default) {
  TcIntList sizes = tc_op_ints(op, "case_operand_segments");
  for (int i = 0, first = 0; i < sizes.count; first += (int)sizes.items[i++]) {
    tc_emit(printer, "%s%" PRId64 ": ", follows_default || i > 0 ? ", " : "",
            tc_attr_bits(tc_op_attr(op, "case_values"), i));
    TcValueList operands = tc_values_slice(tc_op_operands(op, "caseOperands"), first, (int)sizes.items[i]);
    tc_emit_branch(printer, op->successors.items[i + 1], operands);
  }
}

static void print_switch(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, "default: ");
  tc_emit_branch(printer, op->successors.items[0], tc_op_operands(op, "defaultOperands"));
  tc_print_switch_cases(printer, op, true);
}

static bool has_case_values(const TcOp *op, int count) {
  const TcAttr *values = tc_op_attr(op, "case_values");
  if (!values) return count == 0;
  return values->kind == TC_ATTR_DENSE && values->dense.bytes && tc_type_element_count(values->type) == count &&
         values->type->element == op->operands.items[0]->type;
}

bool tc_verify_switch(const TcOp *op, TcError *error) {
  TcIntList sizes = tc_op_ints(op, "case_operand_segments");
  if (op->successors.count != sizes.count + 1 || !has_case_values(op, sizes.count))
    return tc_op_error(op, error, "needs a default, and a value and a target for each case");
  TcValueList left = tc_op_operands(op, "caseOperands");
  for (int i = 0; i < sizes.count; i++) {
    if (sizes.items[i] < 0 || sizes.items[i] > left.count) return tc_op_error(op, error, "has too few operands");
    if (!verify_edge(op, i + 1, tc_values_slice(left, 0, (int)sizes.items[i]), error)) return false;
    left = tc_values_from(left, (int)sizes.items[i]);
  }
  return verify_edge(op, 0, tc_op_operands(op, "defaultOperands"), error);
}

static const TcOpDef ops[] = {
    {"cf.br", TC_BRANCH_FIELDS},
    {"cf.cond_br", TC_CONDITIONAL_BRANCH_FIELDS},
    {"cf.switch", TC_SWITCH_FIELDS, .syntax = "$flag : type($flag), [custom] attr-dict", .parse = parse_switch,
     .print = print_switch},
    {"cf.assert", .operands = "arg:i1", .attributes = "msg:string", .types = "arg = i1",
     .syntax = "$arg, $msg attr-dict", .traits = TC_MAY_TRAP, .effects = TC_WRITES,
     .summary = "Stops the program unless the condition holds.", .undefined = "The condition is false or poison."},
};

const TcDialect tc_dialect_cf = {"cf", .ops = ops, .op_count = TC_COUNT(ops)};
