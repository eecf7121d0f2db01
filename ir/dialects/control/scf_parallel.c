// The parallel loops of scf.
#include "ir/dialects/control/control.h"
#include "ir/verify.h"

enum { LOWER_BOUNDS, UPPER_BOUNDS, STEPS, CARRIED };

static const char *const separators[] = {"=", "to", "step"};
static const char *const dynamic_bounds[] = {"dynamicLowerBound", "dynamicUpperBound", "dynamicStep"};
static const char *const static_bounds[] = {"staticLowerBound", "staticUpperBound", "staticStep"};

static bool parse_value_tuple(TcParser *parser, TcValueList *values) {
  return tc_expect(parser, "(") && tc_parse_operands(parser, values) && tc_expect(parser, ")");
}

static void print_value_tuple(TcPrinter *printer, const char *keyword, TcValueList values) {
  tc_emit(printer, " %s (", keyword);
  tc_emit_values(printer, values);
  tc_emit(printer, ")");
}

static bool parse_parallel(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  if (!tc_parse_induction_variables(parser, &arguments)) return false;
  for (int group = 0; group < CARRIED; group++) {
    if (!tc_expect(parser, separators[group]) || !parse_value_tuple(parser, &draft->operands[group])) return false;
  }
  if (tc_accept(parser, "init") && !parse_value_tuple(parser, &draft->operands[CARRIED])) return false;
  return tc_parse_arrow_results(parser, draft) && tc_bind_types(parser, draft->operands[CARRIED], draft->results) &&
         tc_parse_region(parser, draft, arguments);
}

static void print_parallel(TcPrinter *printer, const TcOp *op) {
  tc_print_induction_variables(printer, op, op->group_sizes[STEPS]);
  for (int group = 0; group < CARRIED; group++)
    print_value_tuple(printer, separators[group], tc_op_group_values(op, (TcGroupRef){.index = group}));
  if (op->results.count > 0) print_value_tuple(printer, "init", tc_op_operands(op, "initVals"));
  tc_print_arrow_results(printer, op);
  tc_print_loop_body(printer, op);
}

// Up to MLIR 17 the body held one scf.reduce for each result, and ended with scf.yield.
static bool merge_reductions(TcParser *parser, TcOpDraft *draft) {
  TcBlock *body = draft->regions.count == 1 ? draft->regions.items[0]->first : NULL;
  if (!body || !body->last) return true;
  if (tc_op_is(body->last, TC_OP_SCF_YIELD) && body->last->operands.count == 0) tc_op_erase(body->last);

  TcOpDraft merged = {.origin = draft->origin};
  TC_EACH_OP_SAFELY (op, body) {
    if (!tc_op_is(op, TC_OP_SCF_REDUCE)) continue;
    merged.origin = op->origin;
    merged.attributes = op->attributes;
    for (int i = 0; i < op->operands.count; i++) TC_PUSH(parser->arena, &merged.operands[0], op->operands.items[i]);
    for (int i = 0; i < op->regions.count; i++) TC_PUSH(parser->arena, &merged.regions, op->regions.items[i]);
    op->regions.count = 0;
    tc_op_erase(op);
  }
  const TcOpInfo *info = tc_op_info(parser->context, TC_OP_SCF_REDUCE);
  tc_op_move(tc_op_create(parser->context, info, &merged), body, NULL);
  return true;
}

static bool verify_rank(const TcOp *op, int rank, TcError *error) {
  return rank <= TC_MAX_RANK || tc_op_unsupported(op, error, "has more than the limit of %d dimensions", TC_MAX_RANK);
}

static bool verify_parallel(const TcOp *op, TcError *error) {
  int rank = op->group_sizes[STEPS];
  if (rank == 0 || op->group_sizes[LOWER_BOUNDS] != rank || op->group_sizes[UPPER_BOUNDS] != rank)
    return tc_op_error(op, error, "needs two bounds and a step for each of at least one dimension");
  return verify_rank(op, rank, error) &&
         tc_verify_loop_arguments(op, rank, tc_type_index(op->context), (TcValueList){0}, error) &&
         tc_verify_yields_results(op, 0, error);
}

static bool parse_reduce(TcParser *parser, TcOpDraft *draft) {
  TcValueList *values = &draft->operands[0];
  if (!tc_accept(parser, "(")) return true;
  if (!tc_parse_operands(parser, values)) return false;
  bool is_older = tc_accept(parser, ")");
  TcTypeList types = {0};
  if (!tc_expect(parser, ":") || !tc_parse_types(parser, &types) || !tc_bind_types(parser, *values, types))
    return false;
  if (!is_older && !tc_expect(parser, ")")) return false;
  do {
    if (!tc_parse_region(parser, draft, (TcArgumentList){0})) return false;
  } while (tc_accept(parser, ","));
  return true;
}

static void print_reduce(TcPrinter *printer, const TcOp *op) {
  if (op->operands.count == 0) return;
  tc_emit(printer, "(");
  tc_emit_typed_values(printer, op->operands);
  tc_emit(printer, ")");
  for (int i = 0; i < op->regions.count; i++) {
    tc_emit(printer, i > 0 ? ", " : " ");
    tc_emit_region(printer, op->regions.items[i], true);
  }
}

static bool verify_reduce(const TcOp *op, TcError *error) {
  if (!tc_op_is(tc_op_parent(op), TC_OP_SCF_PARALLEL)) return tc_op_error(op, error, "must end an 'scf.parallel'");
  if (op->regions.count != op->operands.count) return tc_op_error(op, error, "needs one region for each operand");
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *type = op->operands.items[i]->type;
    if (!tc_verify_arguments(op, i, TC_TYPES(type, type), error) || !tc_verify_yield(op, i, TC_TYPES(type), error))
      return false;
  }
  return true;
}

static void set_uniform_bounds(TcParser *parser, TcOpDraft *draft, int group, int rank, int64_t value) {
  TcIntList values = {0};
  for (int i = 0; i < rank; i++) TC_PUSH(parser->arena, &values, value);
  tc_draft_set_attr(parser, draft, static_bounds[group], tc_attr_int_array(parser->context, 64, values));
}

static bool parse_forall(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  if (!tc_parse_induction_variables(parser, &arguments)) return false;
  bool is_normalised = tc_accept(parser, "in");
  for (int group = 0; group < CARRIED; group++) {
    if (is_normalised && group != UPPER_BOUNDS) {
      set_uniform_bounds(parser, draft, group, arguments.count, group == STEPS);
      continue;
    }
    TcIntList constants = {0};
    if (!is_normalised && !tc_expect(parser, separators[group])) return false;
    if (!tc_parse_mixed(parser, "()", &draft->operands[group], &constants)) return false;
    tc_draft_set_attr(parser, draft, static_bounds[group], tc_attr_int_array(parser->context, 64, constants));
  }
  return tc_parse_carried_values(parser, "shared_outs", draft, &draft->operands[CARRIED], &arguments) &&
         tc_parse_region(parser, draft, arguments);
}

static bool all_are(TcIntList values, int64_t value) {
  for (int i = 0; i < values.count; i++) {
    if (values.items[i] != value) return false;
  }
  return true;
}

static void print_forall(TcPrinter *printer, const TcOp *op) {
  TcIntList steps = tc_op_ints(op, static_bounds[STEPS]);
  bool is_normalised = all_are(tc_op_ints(op, static_bounds[LOWER_BOUNDS]), 0) && all_are(steps, 1);
  tc_print_induction_variables(printer, op, steps.count);
  for (int group = 0; group < CARRIED; group++) {
    if (is_normalised && group != UPPER_BOUNDS) continue;
    tc_emit(printer, " %s ", is_normalised ? "in" : separators[group]);
    tc_emit_mixed(printer, "()", tc_op_operands(op, dynamic_bounds[group]), tc_op_ints(op, static_bounds[group]));
  }
  tc_print_carried_values(printer, "shared_outs", op, tc_op_operands(op, "outputs"));
  tc_print_loop_body(printer, op);
}

// The generic form of MLIR 16 has two groups: the numbers of threads, and the outputs.
static bool upgrade_forall(TcParser *parser, TcOpDraft *draft) {
  if (tc_attr_dict_get(draft->attributes, static_bounds[UPPER_BOUNDS])) return true;
  int rank = draft->operands[0].count;
  draft->operands[CARRIED] = draft->operands[1];
  draft->operands[UPPER_BOUNDS] = draft->operands[0];
  draft->operands[LOWER_BOUNDS] = (TcValueList){0};
  set_uniform_bounds(parser, draft, LOWER_BOUNDS, rank, 0);
  set_uniform_bounds(parser, draft, UPPER_BOUNDS, rank, TC_DYNAMIC);
  set_uniform_bounds(parser, draft, STEPS, rank, 1);
  return true;
}

static bool verify_forall(const TcOp *op, TcError *error) {
  int rank = tc_op_ints(op, static_bounds[STEPS]).count;
  for (int group = 0; group < CARRIED; group++) {
    if (!tc_verify_mixed(op, dynamic_bounds[group], static_bounds[group], rank, error)) return false;
  }
  return verify_rank(op, rank, error) &&
         tc_verify_loop_arguments(op, rank, tc_type_index(op->context), op->results, error) &&
         tc_verify_yield(op, 0, (TcTypeList){0}, error);
}

static bool verify_in_parallel(const TcOp *op, TcError *error) {
  const TcOp *loop = tc_op_parent(op);
  if (!tc_op_is(loop, TC_OP_SCF_FORALL)) return tc_op_error(op, error, "must end an 'scf.forall'");
  if (!tc_op_body(op, 0)) return true;
  TC_EACH_OP (insert, tc_op_body(op, 0)) {
    if (!tc_op_is(insert, TC_OP_TENSOR_PARALLEL_INSERT_SLICE))
      return tc_op_unsupported(insert, error, "is not supported in 'scf.forall.in_parallel'");
    if (insert->operands.items[1]->block != op->block)
      return tc_op_error(insert, error, "must insert into a shared output of the loop");
  }
  return true;
}

static const char races[] = "Two iterations touch the same memory with a write, or a step is not positive.";

static const TcOpDef ops[] = {
    {"scf.parallel", .operands = "lowerBound* upperBound* step* initVals*", .results = "results*",
     .attributes = "unsignedCmp:unit?", .hints = "mapping",
     .types = "lowerBound = index; upperBound = index; step = index; results = initVals", .regions = 1,
     .terminator = TC_OP_SCF_REDUCE, .syntax = "{unsigned$unsignedCmp} custom attr-dict", .parse = parse_parallel,
     .print = print_parallel, .upgrade = merge_reductions, .verify = verify_parallel,
     .summary = "A loop nest whose iterations may run in any order.", .undefined = races},
    {"scf.reduce", .operands = "operands*", .regions = TC_VARIADIC, .terminator = TC_OP_SCF_REDUCE_RETURN,
     .syntax = "custom attr-dict", .parse = parse_reduce, .print = print_reduce, .verify = verify_reduce,
     .traits = TC_TERMINATOR, .summary = "Combines an iteration's values into the results of a parallel loop."},
    {"scf.reduce.return", .operands = "result", .syntax = "$result attr-dict : type($result)", .traits = TC_TERMINATOR,
     .summary = "Gives the combination of two values."},
    {"scf.forall", .hints = "mapping", .older_names = "scf.foreach_thread",
     .operands = "dynamicLowerBound* dynamicUpperBound* dynamicStep* outputs:tensor*", .results = "results*",
     .attributes = "staticLowerBound:ints staticUpperBound:ints staticStep:ints",
     .types = "dynamicLowerBound = index; dynamicUpperBound = index; dynamicStep = index; results = outputs",
     .regions = 1, .terminator = TC_OP_SCF_FORALL_IN_PARALLEL, .syntax = "custom attr-dict", .parse = parse_forall,
     .print = print_forall, .custom_attributes = "staticLowerBound staticUpperBound staticStep",
     .upgrade = upgrade_forall, .verify = verify_forall,
     .summary = "A parallel loop nest whose iterations insert slices into shared tensors.", .undefined = races},
    {"scf.forall.in_parallel", .older_names = "scf.foreach_thread.perform_concurrently", .regions = 1,
     .syntax = "region attr-dict", .verify = verify_in_parallel, .traits = TC_TERMINATOR | TC_NO_TERMINATOR,
     .summary = "Holds the insertions of one iteration.", .undefined = "Two insertions overlap."},
};

const TcDialect tc_dialect_scf_parallel = {"scf", .ops = ops, .op_count = TC_COUNT(ops)};
