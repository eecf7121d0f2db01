// The three forms of a dispatch in Flow: a region, a region that takes buffers, and a call of an executable.
#include "ir/dialects/control/control.h"
#include "ir/dialects/control/function.h"
#include "ir/dialects/globals/globals.h"
#include "ir/dialects/iree/iree.h"
#include "ir/dialects/tensor/slices.h"
#include "ir/verify.h"

enum { WORKLOAD, ARGUMENTS, ARGUMENT_DIMS, RESULT_DIMS };

static bool parse_workload(TcParser *parser, TcValueList *values) {
  return !tc_accept(parser, "[") || (tc_parse_operands(parser, values) && tc_expect(parser, "]"));
}

// `type{sizes}`, or for a result that is an argument updated in place, `%argument as type{sizes}` or
// `%argument{sizes}`.
static bool parse_result(TcParser *parser, TcOpDraft *draft, TcValueList *sizes, TcIntList *ties) {
  const TcValue *tied = tc_at_operand(parser) || tc_at(parser, "%") ? tc_parse_operand(parser) : NULL;
  int64_t argument = -1;
  for (int i = draft->operands[ARGUMENTS].count - 1; tied && i >= 0; i--) {
    if (draft->operands[ARGUMENTS].items[i] == tied) argument = i;
  }
  if (tied && argument < 0) return tc_parse_fail(parser, "a result is tied to a value that is no argument");
  const TcType *type = tied && !tc_accept(parser, "as") ? tied->type : tc_parse_type(parser);
  if (!type) return false;
  TC_PUSH(parser->arena, &draft->results, type);
  TC_PUSH(parser->arena, ties, argument);
  return tc_parse_dynamic_sizes(parser, sizes);
}

static bool parse_results(TcParser *parser, TcOpDraft *draft, TcValueList *sizes, TcIntList *ties) {
  if (!tc_accept(parser, "->")) return true;
  if (!tc_accept(parser, "(")) return parse_result(parser, draft, sizes, ties);
  while (!tc_accept(parser, ")")) {
    if ((ties->count > 0 && !tc_expect(parser, ",")) || !parse_result(parser, draft, sizes, ties)) return false;
  }
  return true;
}

// `[workload](arguments) {attributes} : (types) -> results`
static bool parse_call(TcParser *parser, TcOpDraft *draft) {
  TcValueList *arguments = &draft->operands[ARGUMENTS];
  if (!parse_workload(parser, &draft->operands[WORKLOAD]) || !tc_expect(parser, "(") ||
      !tc_parse_operands(parser, arguments) || !tc_expect(parser, ")") ||
      !tc_parse_attr_dict(parser, &draft->attributes) || !tc_expect(parser, ":") || !tc_expect(parser, "("))
    return false;
  for (int i = 0; i < arguments->count; i++) {
    const TcType *type = i == 0 || tc_expect(parser, ",") ? tc_parse_type(parser) : NULL;
    if (!type || !tc_bind_type(parser, arguments->items[i], type) ||
        !tc_parse_dynamic_sizes(parser, &draft->operands[ARGUMENT_DIMS]))
      return false;
  }
  TcIntList ties = {0};
  if (!tc_expect(parser, ")") || !parse_results(parser, draft, &draft->operands[RESULT_DIMS], &ties)) return false;
  tc_draft_set_attr(parser, draft, "tied_operands", tc_attr_int_array(parser->context, 64, ties));
  return true;
}

static bool parse_optional_count(TcParser *parser, TcOpDraft *draft) {
  return !tc_accept(parser, "count") || tc_parse_count_region(parser, draft);
}

static bool parse_region_form(TcParser *parser, TcOpDraft *draft) {
  TcValueList workload = {0};
  TcValueList sizes = {0};
  if (!parse_workload(parser, &workload) || !parse_results(parser, draft, &sizes, &(TcIntList){0})) return false;
  draft->operands[0] = sizes;
  draft->operands[1] = workload;
  return tc_parse_keyword_attr_dict(parser, &draft->attributes) &&
         tc_parse_region(parser, draft, (TcArgumentList){0}) && parse_optional_count(parser, draft);
}

static bool parse_workgroups(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  return parse_call(parser, draft) && tc_parse_keyword_attr_dict(parser, &draft->attributes) &&
         tc_expect(parser, "=") && tc_expect(parser, "(") && tc_parse_typed_arguments(parser, &arguments) &&
         tc_parse_region(parser, draft, arguments) && parse_optional_count(parser, draft);
}

static bool parse_dispatch(TcParser *parser, TcOpDraft *draft) {
  if (tc_at(parser, "{"))
    return tc_parse_unsupported_at(parser, parser->cursor, "a choice of entry points is not supported");
  const char *executable = tc_parse_symbol(parser);
  const char *function = executable && tc_expect(parser, "::") ? tc_parse_symbol(parser) : NULL;
  if (!function) return false;
  const char *path = tc_arena_format(parser->arena, "%s::%s", executable, function);
  tc_draft_set_attr(parser, draft, "callee", tc_attr_text(parser->context, TC_ATTR_SYMBOL, path));
  return parse_call(parser, draft);
}

static bool parse_executable(TcParser *parser, TcOpDraft *draft) {
  tc_parse_visibility(parser, draft);
  return tc_parse_symbol_name(parser, draft);
}

static bool parse_export(TcParser *parser, TcOpDraft *draft) {
  tc_parse_visibility(parser, draft);
  return tc_parse_symbol_name(parser, draft) &&
         (!tc_accept(parser, "workgroups") || tc_parse_count_region(parser, draft));
}

static bool verify_region_form(const TcOp *op, TcError *error) {
  return tc_verify_dims(op, "result_dims", tc_types_of(&op->context->arena, op->results), error) &&
         tc_verify_arguments(op, 0, (TcTypeList){0}, error) && tc_verify_yields_results(op, 0, error);
}

static bool can_pass(const TcOp *op, const TcType *type, const TcType *parameter) {
  return type->kind == TC_TYPE_TENSOR ? tc_dispatch_tensor(op->context, parameter).tensor != NULL : type == parameter;
}

// The parameters are the arguments, and then the results that are tied to none.
static bool verify_parameters(const TcOp *op, TcTypeList parameters, TcError *error) {
  TcArena *arena = &op->context->arena;
  TcValueList arguments = tc_op_operands(op, "arguments");
  TcTypeList passed = tc_types_of(arena, arguments);
  TcIntList ties = tc_op_ints(op, "tied_operands");
  if (!tc_verify_dims(op, "argument_dims", passed, error) ||
      !tc_verify_dims(op, "result_dims", tc_types_of(arena, op->results), error))
    return false;
  for (int i = 0; i < op->results.count; i++) {
    int64_t tie = i < ties.count ? ties.items[i] : -1;
    if (tie >= arguments.count || (tie >= 0 && arguments.items[tie]->type->kind != TC_TYPE_TENSOR))
      return tc_op_error(op, error, "ties result %d to no tensor", i);
    if (tie < 0) TC_PUSH(arena, &passed, op->results.items[i]->type);
  }
  bool ok = passed.count == parameters.count;
  for (int i = 0; ok && i < passed.count; i++) ok = can_pass(op, passed.items[i], parameters.items[i]);
  return ok || tc_op_error(op, error, "has arguments and results that do not fit its body's parameters");
}

static bool verify_workgroups(const TcOp *op, TcError *error) {
  if (!tc_op_body(op, 0)) return tc_op_error(op, error, "has an empty region");
  return verify_parameters(op, tc_types_of(&op->context->arena, tc_op_body(op, 0)->arguments), error);
}

static bool verify_dispatch(const TcOp *op, TcError *error) {
  const TcOp *callee = tc_symbol_lookup(op, tc_op_string(op, "callee"));
  if (callee && callee->partly_read) callee = callee->partly_read;
  if (!callee || !(callee->unread_text || tc_function_type(callee)))
    return tc_op_unsupported(op, error, "calls @%s, which is no function of an executable", tc_op_string(op, "callee"));
  return callee->unread_text || verify_parameters(op, tc_function_type(callee)->inputs, error);
}

#define CALL_FIELDS                                                                                                    \
  .operands = "workload:index* arguments* argument_dims:index* result_dims:index*", .results = "results:tensor*",      \
  .syntax = "custom"

static const TcOpDef flow_ops[] = {
    {"flow.dispatch.region", .operands = "result_dims:index* workload:index*", .results = "results*", .regions = 2,
     .terminator = TC_OP_FLOW_RETURN, .syntax = "custom", .parse = parse_region_form, .verify = verify_region_form,
     .traits = TC_MAY_TRAP, .summary = "Runs its first region."},
    {"flow.dispatch.workgroups", CALL_FIELDS, .attributes = "tied_operands:ints?", .regions = 2,
     .parse = parse_workgroups, .verify = verify_workgroups, .traits = TC_ISOLATED | TC_MAY_TRAP | TC_BRANCHING_REGIONS,
     .summary = "Runs its first region once, with a buffer for each tensor."},
    {"flow.dispatch", CALL_FIELDS, .attributes = "callee:symbol tied_operands:ints?", .parse = parse_dispatch,
     .verify = verify_dispatch, .traits = TC_CALL | TC_MAY_TRAP,
     .summary = "Calls a function of an executable once, with a buffer for each tensor."},
    {"flow.executable", .attributes = "sym_name:string sym_visibility:string?", .regions = 1,
     .syntax = "custom attr-dict-with-keyword region", .parse = parse_executable,
     .traits = TC_ISOLATED | TC_NO_TERMINATOR, .summary = "Holds the functions of dispatches."},
    {"flow.executable.export", .attributes = "sym_name:string sym_visibility:string?", .regions = 1,
     .syntax = "custom attr-dict-with-keyword", .parse = parse_export, .traits = TC_ISOLATED,
     .summary = "Names a function of an executable."},
    {"flow.return", TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD, .summary = "Ends a region."},
    {"flow.dispatch.tie_shape", .operands = "operand:" TC_DISPATCH_TENSOR " dims:index*", .results = "result",
     .types = "result = operand", .syntax = "$operand attr-dict : type($operand) custom", .parse = tc_parse_dims,
     .summary = "Its operand."},
};

static bool verify_access(const TcOp *op, TcError *error) {
  bool is_store = op->results.count == 0;
  const TcType *part = is_store ? op->operands.items[0]->type : tc_op_result(op)->type;
  const TcType *whole = tc_dispatch_tensor(op->context, op->operands.items[is_store]->type).tensor;
  if (!whole || whole->element != part->element)
    return tc_op_error(op, error, "needs a dispatch tensor of %s", part->element->spelling);
  return tc_verify_dims(op, "dims", TC_TYPES(whole), error) && tc_verify_slice(op, whole, part, error);
}

#define ACCESS                                                                                                         \
  .attributes = TC_SLICE_ATTRIBUTES, .parse = tc_parse_dims, .verify = verify_access, .traits = TC_MAY_TRAP,           \
  .undefined = "The slice reaches outside the tensor."
#define SLICE                                                                                                          \
  ", offsets = mixed($offsets, $static_offsets), sizes = mixed($sizes, $static_sizes),"                                \
  " strides = mixed($strides, $static_strides) attr-dict : "

static const TcOpDef tensor_ops[] = {
    {"iree_tensor_ext.dispatch.tensor.load", .older_names = "flow.dispatch.tensor.load", ACCESS,
     .operands = "source:" TC_DISPATCH_TENSOR " dims:index* " TC_SLICE_OPERANDS, .results = "result:tensor",
     .syntax = "$source" SLICE "type($source) custom -> type($result)", .effects = TC_READS,
     .summary = "Reads a slice of a dispatch's tensor."},
    {"iree_tensor_ext.dispatch.tensor.store", .older_names = "flow.dispatch.tensor.store", ACCESS,
     .operands = "value:tensor target:" TC_DISPATCH_TENSOR " dims:index* " TC_SLICE_OPERANDS,
     .syntax = "$value, $target" SLICE "type($value) -> type($target) custom", .effects = TC_WRITES,
     .summary = "Writes a slice of a dispatch's tensor."},
    {"iree_tensor_ext.dispatch.workload.ordinal", .older_names = "flow.dispatch.workload.ordinal",
     .operands = "operand:index", .results = "result", .attributes = "ordinal:index", .types = "result = operand",
     .syntax = "attr-dict $operand, $ordinal : type($operand)", .summary = "Its operand."},
    {"iree_tensor_ext.dispatch.workgroup_count_from_slice", .older_names = "flow.dispatch.workgroup_count_from_slice",
     .operands = "operands:index*", .results = "x y z", .types = "x = index; y = index; z = index",
     .syntax = "attr-dict($operands)", .older_syntax = {"attr-dict $operands"},
     .summary = "Stands for a count of workgroups that is not yet chosen, and gives 1, 1, 1."},
};

const TcDialect tc_dialect_flow = {"flow", .ops = flow_ops, .op_count = TC_COUNT(flow_ops)};
const TcDialect tc_dialect_iree_tensor_ext = {"iree_tensor_ext", .ops = tensor_ops, .op_count = TC_COUNT(tensor_ops)};
