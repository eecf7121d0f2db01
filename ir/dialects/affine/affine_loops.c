// The control flow of the affine dialect.
#include <inttypes.h>

#include "ir/dialects/affine/affine.h"
#include "ir/dialects/affine/affine_text.h"
#include "ir/dialects/control/control.h"
#include "ir/dialects/control/function.h"
#include "ir/dialects/memref/atomic_kinds.h"

enum { LOWER, UPPER, CARRIED };

// The names that belong to the lower and to the upper bounds.
static const struct {
  const char *separator;
  const char *extreme;
  const char *map;
  const char *older_map;
  const char *operands;
  const char *parallel_map;
  const char *groups;
} sides[] = {
    {"=", "max", "lowerBoundMap", "lower_bound", "lowerBoundOperands", "lowerBoundsMap", "lowerBoundsGroups"},
    {"to", "min", "upperBoundMap", "upper_bound", "upperBoundOperands", "upperBoundsMap", "upperBoundsGroups"},
};

static TcAffineBound bound_of(const TcOp *op, int side, int dimension) {
  if (tc_op_is(op, TC_OP_AFFINE_FOR)) {
    const TcAffineMap *map = &tc_op_attr(op, sides[side].map)->map;
    return (TcAffineBound){map, {0, map->results.count}, tc_op_group(op, sides[side].operands).start};
  }
  const TcAttr *groups = tc_op_attr(op, sides[side].groups);
  TcAffineBound bound = {&tc_op_attr(op, sides[side].parallel_map)->map, {0, (int)tc_attr_bits(groups, dimension)}, 0};
  for (int i = 0; i < dimension; i++) bound.results.start += (int)tc_attr_bits(groups, i);
  if (side == UPPER) bound.first_operand = op->operands.count - tc_affine_input_count(bound.map);
  return bound;
}

TcAffineLoop tc_affine_loop(const TcOp *op, int dimension) {
  int64_t step = tc_op_is(op, TC_OP_AFFINE_FOR) ? tc_op_int(op, "step", 1) : tc_op_ints(op, "steps").items[dimension];
  return (TcAffineLoop){bound_of(op, LOWER, dimension), bound_of(op, UPPER, dimension), step};
}

static bool parse_bound(TcParser *parser, TcOpDraft *draft, int side) {
  if (!tc_expect(parser, sides[side].separator)) return false;
  if (tc_accept(parser, sides[side].extreme) || tc_at(parser, "#") || tc_at(parser, "affine_map"))
    return tc_parse_applied_map(parser, draft, sides[side].map, &draft->operands[side]);

  int64_t constant = 0;
  TcAffineMap map = {.symbol_count = tc_at(parser, "%")};
  if (map.symbol_count > 0 ? !tc_parse_operands(parser, &draft->operands[side]) : !tc_parse_int(parser, &constant))
    return false;
  TcAffineKind kind = map.symbol_count > 0 ? TC_AFFINE_SYMBOL : TC_AFFINE_CONSTANT;
  TC_PUSH(parser->arena, &map.results, tc_affine_leaf(parser->arena, kind, constant));
  tc_draft_set_attr(parser, draft, sides[side].map, tc_attr_map(parser->context, map));
  return true;
}

static bool parse_for(TcParser *parser, TcOpDraft *draft) {
  const TcType *index = tc_type_index(parser->context);
  TcArgumentList arguments = {0};
  TC_PUSH(parser->arena, &arguments, (TcArgument){.type = index});
  if (!tc_parse_argument_name(parser, &arguments.items[0].name) || !tc_skip_location(parser)) return false;
  if (!parse_bound(parser, draft, LOWER) || !parse_bound(parser, draft, UPPER)) return false;
  int64_t step = 1;
  if (tc_accept(parser, "step") && !tc_parse_int(parser, &step)) return false;
  tc_draft_set_attr(parser, draft, "step", tc_attr_int(parser->context, index, step));
  return tc_parse_carried_values(parser, "iter_args", draft, &draft->operands[CARRIED], &arguments) &&
         tc_parse_region(parser, draft, arguments);
}

static void print_bound(TcPrinter *printer, const TcOp *op, int side) {
  const TcAttr *map = tc_op_attr(op, sides[side].map);
  TcValueList operands = tc_op_operands(op, sides[side].operands);
  const TcAffineExpr *only = map->map.results.count == 1 ? map->map.results.items[0] : NULL;
  tc_emit(printer, " %s", sides[side].separator);
  if (only && only->kind == TC_AFFINE_CONSTANT && operands.count == 0) {
    tc_emit(printer, " %" PRId64, only->value);
  } else if (only && only->kind == TC_AFFINE_SYMBOL && operands.count == 1) {
    tc_emit(printer, " ");
    tc_emit_values(printer, operands);
  } else {
    if (!only) tc_emit(printer, " %s", sides[side].extreme);
    tc_print_applied_map(printer, map, operands);
  }
}

static void print_for(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " ");
  tc_emit_value(printer, tc_op_body(op, 0)->arguments.items[0]);
  print_bound(printer, op, LOWER);
  print_bound(printer, op, UPPER);
  if (tc_op_int(op, "step", 1) != 1) tc_emit(printer, " step %" PRId64, tc_op_int(op, "step", 1));
  tc_print_carried_values(printer, "iter_args", op, tc_op_operands(op, "inits"));
  tc_print_loop_body(printer, op);
}

// Up to MLIR 17 the maps had other names, and they alone told the operands apart.
static bool upgrade_for(TcParser *parser, TcOpDraft *draft) {
  for (int side = LOWER; side <= UPPER; side++) {
    const TcAttr *map = tc_attr_dict_get(draft->attributes, sides[side].older_map);
    if (!map || map->kind != TC_ATTR_AFFINE_MAP) continue;
    int count = tc_affine_input_count(&map->map);
    if (count > draft->operands[side].count) return tc_parse_fail(parser, "a bound has too few operands");
    draft->operands[side + 1] = tc_values_from(draft->operands[side], count);
    draft->operands[side].count = count;
    tc_draft_rename_attr(parser, draft, sides[side].older_map, sides[side].map);
  }
  return true;
}

static bool verify_loop(const TcOp *op, int dimension, TcError *error) {
  TcAffineLoop loop = tc_affine_loop(op, dimension);
  if (loop.lower.results.count == 0 || loop.upper.results.count == 0) return tc_op_error(op, error, "lacks a bound");
  return loop.step > 0 || tc_op_error(op, error, "needs a positive step");
}

static bool verify_for(const TcOp *op, TcError *error) {
  for (int side = LOWER; side <= UPPER; side++) {
    if (!tc_verify_map_operands(op, sides[side].map, sides[side].operands, error)) return false;
  }
  return verify_loop(op, 0, error) && tc_verify_loop_arguments(op, 1, tc_type_index(op->context), op->results, error) &&
         tc_verify_yields_results(op, 0, error);
}

static bool parse_if(TcParser *parser, TcOpDraft *draft) {
  return tc_parse_applied_map(parser, draft, "condition", &draft->operands[0]) && tc_parse_arrow_results(parser, draft);
}

static void print_if(TcPrinter *printer, const TcOp *op) {
  tc_print_applied_map(printer, tc_op_attr(op, "condition"), op->operands);
  tc_print_arrow_results(printer, op);
}

static bool verify_if(const TcOp *op, TcError *error) {
  return tc_verify_map_operands(op, "condition", "operands", error) && tc_verify_if(op, error);
}

static const TcAffineReduction reductions[] = {
    {"addf", TC_OP_ARITH_ADDF, true},         {"addi", TC_OP_ARITH_ADDI, false},
    {"mulf", TC_OP_ARITH_MULF, true},         {"muli", TC_OP_ARITH_MULI, false},
    {"maximumf", TC_OP_ARITH_MAXIMUMF, true}, {"minimumf", TC_OP_ARITH_MINIMUMF, true},
    {"maxf", TC_OP_ARITH_MAXIMUMF, true},     {"minf", TC_OP_ARITH_MINIMUMF, true},
    {"maxnumf", TC_OP_ARITH_MAXNUMF, true},   {"minnumf", TC_OP_ARITH_MINNUMF, true},
    {"maxs", TC_OP_ARITH_MAXSI, false},       {"mins", TC_OP_ARITH_MINSI, false},
    {"maxu", TC_OP_ARITH_MAXUI, false},       {"minu", TC_OP_ARITH_MINUI, false},
    {"andi", TC_OP_ARITH_ANDI, false},        {"ori", TC_OP_ARITH_ORI, false},
    {"xori", TC_OP_ARITH_XORI, false},
};

static const TcAffineReduction *find_reduction(TcSpan kind, const TcType *type) {
  const TcType *element = tc_element_type(type);
  for (int i = 0; i < TC_COUNT(reductions); i++) {
    bool suits = reductions[i].is_float ? element->format != NULL : tc_type_is_int(element);
    if (suits && tc_span_is(kind, reductions[i].kind)) return &reductions[i];
  }
  return NULL;
}

// Of the two kinds that a number may mean, the type often rules one out.
const TcAffineReduction *tc_affine_reduction(const TcOp *op, int result) {
  const TcAttr *kind = tc_op_attr(op, "reductions")->elements.items[result];
  const TcType *type = op->results.items[result]->type;
  if (kind->kind == TC_ATTR_STRING) return find_reduction(tc_span(kind->string), type);
  if (kind->kind != TC_ATTR_INTEGER) return NULL;
  const TcAffineReduction *one = find_reduction(tc_enum_word(TC_RMW_KINDS_BEFORE, kind->integer), type);
  const TcAffineReduction *other = find_reduction(tc_enum_word(TC_RMW_KINDS_TODAY, kind->integer), type);
  if (one && other && one != other) return NULL;
  return one ? one : other;
}

static bool parse_parallel_bounds(TcParser *parser, TcOpDraft *draft, int side) {
  TcContext *context = parser->context;
  TcAffineMap map;
  TcIntList groups = {0};
  if (!tc_expect(parser, sides[side].separator) || !tc_expect(parser, "(")) return false;
  if (!tc_parse_affine_groups(parser, sides[side].extreme, &map, &draft->operands[0], &groups)) return false;
  const TcType *type =
      tc_type_shaped(context, TC_TYPE_TENSOR, 1, &(int64_t){groups.count}, tc_type_integer(context, 32));
  tc_draft_set_attr(parser, draft, sides[side].parallel_map, tc_attr_map(context, map));
  tc_draft_set_attr(parser, draft, sides[side].groups, tc_attr_dense(context, type, groups));
  return true;
}

// `keyword (a, b)`, or nothing.
static bool parse_attr_tuple(TcParser *parser, const char *keyword, TcAttrList *elements) {
  if (!tc_accept(parser, keyword)) return true;
  if (!tc_expect(parser, "(")) return false;
  do {
    const TcAttr *element = tc_parse_attr(parser);
    if (!element) return false;
    TC_PUSH(parser->arena, elements, element);
  } while (tc_accept(parser, ","));
  return tc_expect(parser, ")");
}

static bool parse_parallel(TcParser *parser, TcOpDraft *draft) {
  TcContext *context = parser->context;
  TcArgumentList arguments = {0};
  TcAttrList steps = {0};
  TcAttrList kinds = {0};
  if (!tc_parse_induction_variables(parser, &arguments)) return false;
  if (!parse_parallel_bounds(parser, draft, LOWER) || !parse_parallel_bounds(parser, draft, UPPER)) return false;
  if (!parse_attr_tuple(parser, "step", &steps) || !parse_attr_tuple(parser, "reduce", &kinds)) return false;
  while (steps.count < arguments.count)
    TC_PUSH(parser->arena, &steps, tc_attr_int(context, tc_type_integer(context, 64), 1));
  tc_draft_set_attr(parser, draft, "steps", tc_attr_array(context, steps));
  tc_draft_set_attr(parser, draft, "reductions", tc_attr_array(context, kinds));
  return tc_parse_arrow_results(parser, draft) && tc_parse_region(parser, draft, arguments);
}

static void print_parallel_bounds(TcPrinter *printer, const TcOp *op, int side) {
  tc_emit(printer, " %s (", sides[side].separator);
  for (int i = 0; i < tc_op_ints(op, "steps").count; i++) {
    TcAffineBound bound = bound_of(op, side, i);
    TcAffineMap group = *bound.map;
    group.results.items += bound.results.start;
    group.results.count = bound.results.count;
    if (i > 0) tc_emit(printer, ", ");
    if (group.results.count > 1) tc_emit(printer, "%s(", sides[side].extreme);
    tc_emit_affine_operands(printer, &group, tc_values_from(op->operands, bound.first_operand));
    if (group.results.count > 1) tc_emit(printer, ")");
  }
  tc_emit(printer, ")");
}

static void print_parallel(TcPrinter *printer, const TcOp *op) {
  TcIntList steps = tc_op_ints(op, "steps");
  tc_print_induction_variables(printer, op, steps.count);
  print_parallel_bounds(printer, op, LOWER);
  print_parallel_bounds(printer, op, UPPER);
  if (steps.count > 0) {
    tc_emit(printer, " step ");
    tc_emit_mixed(printer, "()", (TcValueList){0}, steps);
  }
  for (int i = 0; i < op->results.count; i++)
    tc_emit(printer, "%s\"%s\"", i > 0 ? ", " : " reduce (", tc_affine_reduction(op, i)->kind);
  if (op->results.count > 0) tc_emit(printer, ")");
  tc_print_arrow_results(printer, op);
  tc_print_loop_body(printer, op);
}

static bool groups_fit(const TcOp *op, int side, int rank) {
  const TcAttr *groups = tc_op_attr(op, sides[side].groups);
  if (groups->kind != TC_ATTR_DENSE || !groups->dense.bytes || tc_type_element_count(groups->type) != rank)
    return false;
  int64_t left = tc_op_attr(op, sides[side].parallel_map)->map.results.count;
  for (int i = 0; i < rank; i++) {
    int64_t size = tc_attr_bits(groups, i);
    if (size < 0 || size > left) return false;
    left -= size;
  }
  return left == 0;
}

static bool verify_parallel(const TcOp *op, TcError *error) {
  int rank = tc_op_ints(op, "steps").count;
  if (rank > TC_MAX_RANK) return tc_op_unsupported(op, error, "has more than %d loops", TC_MAX_RANK);
  int inputs = 0;
  for (int side = LOWER; side <= UPPER; side++) {
    if (!groups_fit(op, side, rank)) return tc_op_error(op, error, "needs two bounds and a step for each loop");
    inputs += tc_affine_input_count(&tc_op_attr(op, sides[side].parallel_map)->map);
  }
  if (inputs != op->operands.count) return tc_op_error(op, error, "needs %d operands for its bounds", inputs);
  for (int i = 0; i < rank; i++) {
    if (!verify_loop(op, i, error)) return false;
  }
  if (tc_op_attr(op, "reductions")->elements.count != op->results.count)
    return tc_op_error(op, error, "needs one reduction for each result");
  for (int i = 0; i < op->results.count; i++) {
    if (!tc_affine_reduction(op, i))
      return tc_op_unsupported(op, error, "has an unknown reduction, or one whose number differs between releases");
  }
  return tc_verify_loop_arguments(op, rank, tc_type_index(op->context), (TcValueList){0}, error) &&
         tc_verify_yields_results(op, 0, error);
}

static const TcOpDef ops[] = {
    {"affine.for", .operands = "lowerBoundOperands* upperBoundOperands* inits*", .results = "results*",
     .attributes = "lowerBoundMap:map upperBoundMap:map step:index",
     .types = "lowerBoundOperands = index; upperBoundOperands = index; results = inits", .regions = 1,
     .terminator = TC_OP_AFFINE_YIELD, .syntax = "custom attr-dict", .parse = parse_for, .print = print_for,
     .custom_attributes = "lowerBoundMap upperBoundMap step", .upgrade = upgrade_for, .verify = verify_for,
     .summary = "A loop between affine bounds that carries values.", .undefined = "A bound is poison."},
    {"affine.if", .operands = "operands*", .results = "results*", .attributes = "condition:set",
     .types = "operands = index", .regions = 2, .terminator = TC_OP_AFFINE_YIELD,
     .syntax = "custom region {else region} attr-dict", .parse = parse_if, .print = print_if,
     .custom_attributes = "condition", .verify = verify_if,
     .summary = "Runs its first region if the operands lie in a set, else its second.",
     .undefined = "A constraint is poison."},
    {"affine.parallel", .operands = "mapOperands*", .results = "results*",
     .attributes = "lowerBoundsMap:map lowerBoundsGroups upperBoundsMap:map upperBoundsGroups steps:ints "
                   "reductions:array",
     .types = "mapOperands = index", .regions = 1, .terminator = TC_OP_AFFINE_YIELD, .syntax = "custom attr-dict",
     .parse = parse_parallel, .print = print_parallel,
     .custom_attributes = "lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups steps reductions",
     .verify = verify_parallel, .summary = "A loop nest whose iterations may run in any order.",
     .undefined = "Two iterations touch the same memory with a write."},
    {"affine.yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD,
     .summary = "Hands values to the op around it."},
};

const TcDialect tc_dialect_affine_loops = {"affine", .ops = ops, .op_count = TC_COUNT(ops)};
