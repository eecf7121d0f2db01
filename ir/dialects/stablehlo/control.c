// StableHLO's control flow, calls, tuples and tokens.
#include "ir/dialects/control/function.h"
#include "ir/dialects/stablehlo/rules.h"
#include "ir/verify.h"

static TcTypeList types_of(const TcOp *op, TcValueList values) {
  return tc_types_of(&op->context->arena, values);
}

static const TcType *scalar_tensor(const TcOp *op, int width) {
  return tc_type_shaped(op->context, TC_TYPE_TENSOR, 0, NULL, tc_type_integer(op->context, width));
}

static bool parse_while(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  if (!tc_parse_assignments(parser, &arguments, &draft->operands[0])) return false;
  if (arguments.count > 0 && (!tc_expect(parser, ":") || !tc_parse_types(parser, &draft->results) ||
                              !tc_bind_types(parser, draft->operands[0], draft->results)))
    return false;
  for (int i = 0; i < arguments.count; i++) arguments.items[i].type = draft->results.items[i];
  return tc_parse_keyword_attr_dict(parser, &draft->attributes) && tc_expect(parser, "cond") &&
         tc_parse_region(parser, draft, arguments) && tc_expect(parser, "do") &&
         tc_parse_region(parser, draft, arguments);
}

static bool verify_while(const TcOp *op, TcError *error) {
  TcTypeList carried = types_of(op, op->operands);
  return tc_verify_types(op, "results", op->results, carried, error) && tc_verify_arguments(op, 0, carried, error) &&
         tc_verify_arguments(op, 1, carried, error) && tc_verify_yield(op, 0, TC_TYPES(scalar_tensor(op, 1)), error) &&
         tc_verify_yield(op, 1, carried, error);
}

static bool verify_branches(const TcOp *op, TcError *error) {
  const TcType *selector = scalar_tensor(op, tc_op_is(op, TC_OP_STABLEHLO_IF) ? 1 : 32);
  bool ok = tc_verify_types(op, "operands", op->operands, TC_TYPES(selector), error) &&
            (op->regions.count > 0 || tc_op_error(op, error, "needs a branch"));
  for (int i = 0; ok && i < op->regions.count; i++)
    ok = tc_verify_arguments(op, i, (TcTypeList){0}, error) && tc_verify_yield(op, i, types_of(op, op->results), error);
  return ok;
}

static bool verify_composite(const TcOp *op, TcError *error) {
  const char *name = tc_op_string(op, "decomposition");
  const TcOp *callee = tc_symbol_lookup(op, name);
  if (callee && callee->partly_read) callee = callee->partly_read;
  if (callee && !callee->info->dialect) return true;
  if (!tc_op_is(callee, TC_OP_FUNC_FUNC) || !tc_function_type(callee))
    return tc_op_error(op, error, "needs the function @%s", name);
  return tc_verify_types(op, "operands", op->operands, tc_function_type(callee)->inputs, error) &&
         tc_verify_types(op, "results", op->results, tc_function_type(callee)->results, error);
}

static bool parse_target(TcParser *parser, TcOpDraft *draft) {
  const char *name = tc_parse_symbol(parser);
  if (name) tc_draft_set_attr(parser, draft, "call_target_name", tc_attr_text(parser->context, TC_ATTR_STRING, name));
  return name != NULL;
}

static void print_target(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " ");
  tc_emit_symbol(printer, tc_op_string(op, "call_target_name"));
}

static bool verify_tuple(const TcOp *op, TcError *error) {
  const TcType *type = tc_op_result(op)->type;
  if (!tc_type_is_tuple(type)) return tc_op_error(op, error, "needs to give a tuple");
  return tc_verify_types(op, "operands", op->operands, type->inputs, error);
}

static bool verify_member(const TcOp *op, TcError *error) {
  const TcType *tuple = op->operands.items[0]->type;
  int64_t index = tc_op_int(op, "index", 0);
  if (!tc_type_is_tuple(tuple) || index < 0 || index >= tuple->inputs.count)
    return tc_op_error(op, error, "needs a tuple that has such a member");
  return tc_verify_types(op, "results", op->results, TC_TYPES(tuple->inputs.items[index]), error);
}

static bool verify_async_start(const TcOp *op, TcError *error) {
  TcTypeList promised = {0};
  for (int i = 0; i < op->results.count; i++) {
    TcTypeList members = op->results.items[i]->type->inputs;
    if (members.count != 1) return tc_op_error(op, error, "needs futures of one tensor each");
    TC_PUSH(&op->context->arena, &promised, members.items[0]);
  }
  return tc_verify_arguments(op, 0, types_of(op, op->operands), error) && tc_verify_yield(op, 0, promised, error);
}

static bool verify_async_done(const TcOp *op, TcError *error) {
  return tc_verify_types(op, "results", op->results, op->operands.items[0]->type->inputs, error);
}

// JAX ends the comparators of its custom calls so.
static bool verify_return(const TcOp *op, TcError *error) {
  const TcOp *parent = tc_op_parent(op);
  return !parent || !tc_op_has_trait(parent, TC_FUNCTION) || tc_verify_return(op, error);
}

#define REGIONS(count) .results = "results*", .regions = (count), .terminator = TC_OP_STABLEHLO_RETURN
#define TOKEN "!stablehlo.token"

static const TcOpDef ops[] = {
    {"stablehlo.return", .operands = "results*", .syntax = "$results attr-dict {: type($results)}",
     .verify = verify_return, .traits = TC_TERMINATOR | TC_YIELD, .summary = "Hands values to the op around it."},
    {"stablehlo.while", .operands = "operand*", REGIONS(2), .syntax = "custom", .parse = parse_while,
     .verify = verify_while, .traits = TC_CONTROL_FLOW | TC_MAY_TRAP,
     .summary = "Runs its second region while the first gives true.", .undefined = "The condition is poison."},
    {"stablehlo.if", .operands = "pred", REGIONS(2), .verify = verify_branches, .traits = TC_CONTROL_FLOW,
     .summary = "Runs one of two regions.", .undefined = "The condition is poison."},
    {"stablehlo.case", .operands = "index", REGIONS(TC_VARIADIC), .verify = verify_branches, .traits = TC_CONTROL_FLOW,
     .summary = "Runs the region of that number, or else the last.", .undefined = "The index is poison."},
    {"stablehlo.composite", .operands = "inputs*", .results = "results*",
     .attributes = "name:string decomposition:symbol", .hints = "composite_attributes version",
     .syntax = "$name $inputs attr-dict : functional-type", .verify = verify_composite, .effects = TC_ANY_EFFECT,
     .summary = "Calls its decomposition."},
    {"stablehlo.custom_call", .operands = "inputs*", .results = "results*",
     .attributes = "call_target_name:string backend_config? error_message:string?",
     .hints = "has_side_effect api_version called_computations operand_layouts result_layouts output_operand_aliases "
              "result_tilings",
     .syntax = "custom($inputs) attr-dict : functional-type", .parse = parse_target, .print = print_target,
     .custom_attributes = "call_target_name", .effects = TC_WRITES,
     .summary = "A LAPACK routine, an assertion or an annotation, as JAX emits them. Other targets are unchecked.",
     .undefined = "An assertion fails."},
    {"stablehlo.optimization_barrier", .operands = "operand*", .results = "result*", .types = "result = operand",
     .syntax = "attr-dict $operand : type($operand)", .older_syntax = {"attr-dict ()"}, .summary = "Its operands."},
    {"stablehlo.tuple", .operands = "val*", .results = "result", .syntax = "$val attr-dict : type($result)",
     .verify = verify_tuple, .summary = "A tuple of its operands."},
    {"stablehlo.get_tuple_element", .operands = "operand", .results = "result", .attributes = "index:i32",
     .syntax = "$operand[$index] attr-dict : functional-type", .verify = verify_member,
     .summary = "A member of a tuple."},
    {"stablehlo.after_all", .operands = "inputs:" TOKEN "*", .results = "result:" TOKEN,
     .syntax = "$inputs attr-dict : custom", .parse = tc_hlo_parse_types, .summary = "A token that follows others."},
    {"stablehlo.create_token", .results = "result:" TOKEN, .syntax = "attr-dict : type($result)",
     .summary = "A token."},
    {"stablehlo.async_start", .operands = "operands*", .results = "results:!stablehlo.future*", .regions = 1,
     .terminator = TC_OP_STABLEHLO_RETURN, .verify = verify_async_start, .summary = "Runs its region, at once."},
    {"stablehlo.async_done", .operands = "operand:!stablehlo.future", .results = "result", .verify = verify_async_done,
     .summary = "What such a region gave."},
};

const TcDialect tc_dialect_stablehlo_control = {"stablehlo", .ops = ops, .op_count = TC_COUNT(ops)};
