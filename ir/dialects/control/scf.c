// Structured control flow that runs in order. scf_parallel.c has the rest.
#include <inttypes.h>

#include "ir/dialects/control/control.h"
#include "ir/dialects/control/function.h"
#include "ir/verify.h"

static bool parse_for(TcParser *parser, TcOpDraft *draft) {
  static const char *const separators[] = {"=", "to", "step"};
  TcArgumentList arguments = {0};
  TC_PUSH(parser->arena, &arguments, (TcArgument){0});
  if (!tc_parse_argument_name(parser, &arguments.items[0].name) || !tc_skip_location(parser)) return false;
  for (int i = 0; i < TC_COUNT(separators); i++) {
    TcValue *bound = tc_expect(parser, separators[i]) ? tc_parse_operand(parser) : NULL;
    if (!bound) return false;
    TC_PUSH(parser->arena, &draft->operands[i], bound);
  }
  if (!tc_parse_carried_values(parser, "iter_args", draft, &draft->operands[3], &arguments)) return false;

  const TcType *type = tc_accept(parser, ":") ? tc_parse_type(parser) : tc_type_index(parser->context);
  if (!type) return false;
  for (int i = 0; i < TC_COUNT(separators); i++) {
    if (!tc_bind_type(parser, draft->operands[i].items[0], type)) return false;
  }
  arguments.items[0].type = type;
  return tc_parse_region(parser, draft, arguments);
}

static void print_for(TcPrinter *printer, const TcOp *op) {
  static const char *const separators[] = {" = ", " to ", " step "};
  const TcValue *variable = tc_op_body(op, 0)->arguments.items[0];
  tc_emit(printer, " ");
  tc_emit_value(printer, variable);
  for (int i = 0; i < TC_COUNT(separators); i++) {
    tc_emit(printer, "%s", separators[i]);
    tc_emit_value(printer, op->operands.items[i]);
  }
  tc_print_carried_values(printer, "iter_args", op, tc_op_operands(op, "initArgs"));
  if (variable->type->kind != TC_TYPE_INDEX) tc_emit(printer, " : %s", variable->type->spelling);
  tc_print_loop_body(printer, op);
}

static bool verify_for(const TcOp *op, TcError *error) {
  return tc_verify_loop_arguments(op, 1, op->operands.items[0]->type, op->results, error) &&
         tc_verify_yields_results(op, 0, error);
}

static bool parse_while(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  if (tc_at(parser, "(") && !tc_parse_assignments(parser, &arguments, &draft->operands[0])) return false;
  const TcType *type = tc_expect(parser, ":") ? tc_parse_type(parser) : NULL;
  if (!type) return false;
  if (type->kind != TC_TYPE_FUNCTION) return tc_parse_fail(parser, "expected a type such as (f32) -> f32");
  if (!tc_bind_types(parser, draft->operands[0], type->inputs)) return false;
  for (int i = 0; i < arguments.count; i++) arguments.items[i].type = type->inputs.items[i];
  draft->results = type->results;
  return tc_parse_region(parser, draft, arguments) && tc_expect(parser, "do") &&
         tc_parse_region(parser, draft, (TcArgumentList){0});
}

static void print_while(TcPrinter *printer, const TcOp *op) {
  if (op->operands.count > 0) {
    tc_emit(printer, " ");
    tc_emit_assignments(printer, tc_op_body(op, 0)->arguments, op->operands);
  }
  tc_emit(printer, " : ");
  tc_emit_function_type(printer, op->operands, op->results);
  tc_print_loop_body(printer, op);
  tc_emit(printer, " do ");
  tc_emit_region(printer, op->regions.items[1], true);
}

static bool verify_while(const TcOp *op, TcError *error) {
  TcTypeList carried = tc_types_of(&op->context->arena, op->operands);
  TcTypeList results = tc_types_of(&op->context->arena, op->results);
  if (!tc_verify_arguments(op, 0, carried, error) || !tc_verify_arguments(op, 1, results, error)) return false;
  const TcOp *condition = tc_op_body(op, 0)->last;
  if (condition->unread_text) return tc_verify_yield(op, 1, carried, error);
  if (!tc_op_is(condition, TC_OP_SCF_CONDITION))
    return tc_op_error(op, error, "needs its first region to end with 'scf.condition'");
  return tc_verify_types(condition, "operands", tc_op_operands(condition, "args"), results, error) &&
         tc_verify_yield(op, 1, carried, error);
}

static bool parse_index_switch(TcParser *parser, TcOpDraft *draft) {
  if (tc_accept(parser, "->") &&
      !(tc_at(parser, "(") ? tc_parse_result_types : tc_parse_types)(parser, &draft->results))
    return false;
  TcIntList cases = {0};
  while (tc_accept(parser, "case")) {
    int64_t value = 0;
    if (!tc_parse_int(parser, &value) || !tc_parse_region(parser, draft, (TcArgumentList){0})) return false;
    TC_PUSH(parser->arena, &cases, value);
  }
  if (!tc_expect(parser, "default") || !tc_parse_region(parser, draft, (TcArgumentList){0})) return false;
  tc_draft_set_attr(parser, draft, "cases", tc_attr_int_array(parser->context, 64, cases));

  // The default is written last and kept first.
  TcRegion *fallback = draft->regions.items[cases.count];
  for (int i = cases.count; i > 0; i--) draft->regions.items[i] = draft->regions.items[i - 1];
  draft->regions.items[0] = fallback;
  return true;
}

static void print_index_switch(TcPrinter *printer, const TcOp *op) {
  if (op->results.count > 0) tc_emit(printer, " -> ");
  tc_emit_types(printer, op->results);
  TcIntList cases = tc_op_ints(op, "cases");
  for (int i = 0; i < cases.count; i++) {
    tc_emit_newline(printer);
    tc_emit(printer, "case %" PRId64 " ", cases.items[i]);
    tc_emit_region(printer, op->regions.items[i + 1], false);
  }
  tc_emit_newline(printer);
  tc_emit(printer, "default");
  tc_print_loop_body(printer, op);
}

static bool verify_index_switch(const TcOp *op, TcError *error) {
  int cases = tc_op_ints(op, "cases").count;
  if (op->regions.count != cases + 1)
    return tc_op_error(op, error, "has %d regions for %d cases and a default", op->regions.count, cases);
  if (cases > 0 && !tc_op_body(op, 1)) return tc_op_error(op, error, "has an empty region");
  return tc_verify_if(op, error);
}

static bool verify_execute_region(const TcOp *op, TcError *error) {
  if (!tc_verify_arguments(op, 0, (TcTypeList){0}, error)) return false;
  TcTypeList results = tc_types_of(&op->context->arena, op->results);
  TC_EACH_BLOCK (block, op->regions.items[0]) {
    const TcOp *last = block->last;
    if (last->successors.count > 0 || !last->info->dialect || tc_op_has_trait(last, TC_MAY_TRAP)) continue;
    if (!tc_op_is(last, TC_OP_SCF_YIELD)) return tc_op_error(last, error, "cannot end 'scf.execute_region'");
    if (!tc_verify_types(last, "operands", last->operands, results, error)) return false;
  }
  return true;
}

static const TcOpDef ops[] = {
    {"scf.for", .operands = "lowerBound:integer upperBound step initArgs*", .results = "results*",
     .attributes = "unsignedCmp:unit?", .types = "upperBound = lowerBound; step = lowerBound; results = initArgs",
     .regions = 1, .terminator = TC_OP_SCF_YIELD, .syntax = "{unsigned$unsignedCmp} custom attr-dict",
     .parse = parse_for, .print = print_for, .verify = verify_for, .traits = TC_CONTROL_FLOW,
     .summary = "A counted loop that carries values.", .undefined = "The step is not positive, or a bound is poison."},
    {"scf.if", .operands = "condition:i1", .results = "results*", .types = "condition = i1", .regions = 2,
     .terminator = TC_OP_SCF_YIELD, .syntax = "$condition custom region {else region} attr-dict",
     .parse = tc_parse_arrow_results, .print = tc_print_arrow_results, .verify = tc_verify_if,
     .traits = TC_CONTROL_FLOW, .summary = "Runs one of two regions.", .undefined = "The condition is poison."},
    {"scf.while", .operands = "inits*", .results = "results*", .regions = 2, .terminator = TC_OP_SCF_YIELD,
     .syntax = "custom attr-dict-with-keyword", .parse = parse_while, .print = print_while, .verify = verify_while,
     .traits = TC_CONTROL_FLOW | TC_MAY_TRAP, .summary = "Runs its two regions in turn while the first says so.",
     .undefined = "The condition is poison."},
    {"scf.condition", .operands = "condition:i1 args*", .types = "condition = i1",
     .syntax = "($condition) attr-dict {$args : type($args)}", .traits = TC_TERMINATOR,
     .summary = "Hands values to the body of a while loop, or makes them its results."},
    {"scf.index_switch", .operands = "arg:index", .results = "results*", .attributes = "cases:ints",
     .types = "arg = index", .regions = TC_VARIADIC, .terminator = TC_OP_SCF_YIELD, .syntax = "$arg attr-dict custom",
     .parse = parse_index_switch, .print = print_index_switch, .custom_attributes = "cases",
     .verify = verify_index_switch, .traits = TC_CONTROL_FLOW,
     .summary = "Runs the region of the matching case, or the default.", .undefined = "The index is poison."},
    {"scf.execute_region", .results = "results*", .attributes = "no_inline:unit?", .regions = 1,
     .syntax = "custom {no_inline$no_inline} region attr-dict", .parse = tc_parse_arrow_results,
     .print = tc_print_arrow_results, .verify = verify_execute_region, .traits = TC_BRANCHING_REGIONS | TC_CONTROL_FLOW,
     .summary = "Runs its region once."},
    {"scf.yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD, .summary = "Hands values to the op around it."},
};

const TcDialect tc_dialect_scf = {"scf", .ops = ops, .op_count = TC_COUNT(ops)};
