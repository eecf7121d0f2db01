// Turns affine maps into arithmetic, and affine loops and accesses into those of scf, memref and vector.
//
//   affine.for %i = 0 to 8 {                    scf.for %i = %c0 to %c8 step %c1 {
//     affine.store %x, %m[%i * 2]        =>       %j = arith.muli %i, %c2
//   }                                             memref.store %x, %m[%j]
#include "compiler/build/combiners.h"
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/parallel_loops.h"
#include "compiler/build/tiles.h"
#include "compiler/conversion.h"
#include "ir/dialects/affine/affine.h"

static const TcAffineExpr *symbols_as_dimensions(TcArena *arena, const TcAffineExpr *expression, int first) {
  if (expression->kind == TC_AFFINE_SYMBOL)
    return tc_affine_leaf(arena, TC_AFFINE_DIMENSION, first + expression->value);
  if (!expression->lhs) return expression;
  return tc_affine_binary(arena, expression->kind, symbols_as_dimensions(arena, expression->lhs, first),
                          symbols_as_dimensions(arena, expression->rhs, first));
}

static TcValue *build_result(TcRewriter *rewriter, const TcAffineMap *map, int result, TcValueList operands) {
  const TcAffineExpr *expression =
      symbols_as_dimensions(rewriter->run->scratch, map->results.items[result], map->dimension_count);
  if (map->dimension_count + map->symbol_count == 0) operands = (TcValueList){0};
  return tc_index_evaluate(&rewriter->builder, expression, operands);
}

static TcValue *build_bound(TcRewriter *rewriter, const TcOp *op, TcAffineBound bound, TcOpId extreme) {
  TcValueList operands = tc_values_from(op->operands, bound.first_operand);
  TcValue *value = build_result(rewriter, bound.map, bound.results.start, operands);
  for (int i = 1; i < bound.results.count; i++) {
    TcValue *next = build_result(rewriter, bound.map, bound.results.start + i, operands);
    value = tc_build_folded(&rewriter->builder, extreme, value->type, TC_VALUES(value, next));
  }
  return value;
}

static bool lower_extreme(TcRewriter *rewriter, TcOp *op) {
  const TcAffineMap *map = &tc_op_attr(op, "map")->map;
  TcOpId extreme = tc_op_is(op, TC_OP_AFFINE_MAX) ? TC_OP_ARITH_MAXSI : TC_OP_ARITH_MINSI;
  TcValue *value = build_bound(rewriter, op, (TcAffineBound){map, {0, map->results.count}, 0}, extreme);
  return tc_replace_op(rewriter, op, TC_VALUES(value));
}

static bool lower_access(TcRewriter *rewriter, TcOp *op) {
  const TcAffineMap *map = &tc_op_attr(op, "map")->map;
  TcValueList indices = {0};
  for (int i = 0; i < map->results.count; i++)
    TC_PUSH(rewriter->run->scratch, &indices, build_result(rewriter, map, i, tc_op_operands(op, "indices")));
  TcOpDraft draft = tc_op_draft(op);
  draft.attributes = (TcAttrDict){0};
  draft.operands[op->info->operands.count - 1] = indices;
  bool is_load = op->results.count > 0;
  TcOpId id = is_load ? TC_OP_MEMREF_LOAD : TC_OP_MEMREF_STORE;
  if (tc_op_is(op, TC_OP_AFFINE_VECTOR_LOAD)) id = TC_OP_VECTOR_LOAD;
  if (tc_op_is(op, TC_OP_AFFINE_VECTOR_STORE)) id = TC_OP_VECTOR_STORE;
  return tc_replace_op(rewriter, op, tc_build(&rewriter->builder, id, &draft)->results);
}

// Builds the op's successor, which takes over its regions. They now end with its own kind of terminator.
static TcOp *build_with_regions(TcRewriter *rewriter, TcOp *op, TcOpId id, TcOpDraft *draft) {
  draft->results = tc_types_of(rewriter->run->scratch, op->results);
  TcOp *built = tc_build(&rewriter->builder, id, draft);
  for (int i = 0; i < op->regions.count; i++) {
    tc_region_take_blocks(built->regions.items[i], op->regions.items[i]);
    if (!tc_op_body(built, i)) continue;
    TcOp *yield = tc_op_body(built, i)->last;
    TcBuilder end = tc_builder_before(yield);
    tc_build(&end, built->info->def->terminator, &(TcOpDraft){.operands = {yield->operands}});
    tc_op_erase(yield);
  }
  return built;
}

// Appends to the first three groups, which are the bounds and steps of scf.for and scf.parallel alike.
static void add_loop(TcRewriter *rewriter, const TcOp *op, int dimension, TcOpDraft *draft) {
  TcArena *arena = rewriter->run->scratch;
  TcAffineLoop loop = tc_affine_loop(op, dimension);
  TC_PUSH(arena, &draft->operands[0], build_bound(rewriter, op, loop.lower, TC_OP_ARITH_MAXSI));
  TC_PUSH(arena, &draft->operands[1], build_bound(rewriter, op, loop.upper, TC_OP_ARITH_MINSI));
  TC_PUSH(arena, &draft->operands[2], tc_build_index(&rewriter->builder, loop.step));
}

static bool lower_for(TcRewriter *rewriter, TcOp *op) {
  TcOpDraft draft = {.operands[3] = tc_op_operands(op, "inits")};
  add_loop(rewriter, op, 0, &draft);
  return tc_replace_op(rewriter, op, build_with_regions(rewriter, op, TC_OP_SCF_FOR, &draft)->results);
}

static bool lower_parallel(TcRewriter *rewriter, TcOp *op) {
  TcContext *context = op->context;
  const TcBuilder *builder = &rewriter->builder;
  int rank = tc_op_ints(op, "steps").count;
  if (rank == 0) return false;
  for (int i = 0; i < op->results.count; i++) {
    if (!tc_has_constants(op->results.items[i]->type)) return false;
  }
  TcOpDraft draft = {0};
  for (int i = 0; i < rank; i++) add_loop(rewriter, op, i, &draft);
  for (int i = 0; i < op->results.count; i++) {
    TcValue *start = tc_build_empty_total(builder, tc_affine_reduction(op, i)->combiner, op->results.items[i]->type);
    TC_PUSH(rewriter->run->scratch, &draft.operands[3], start);
  }
  TcOp *loop = build_with_regions(rewriter, op, TC_OP_SCF_PARALLEL, &draft);
  TcOp *reduce = tc_op_body(loop, 0)->last;
  for (int i = 0; i < op->results.count; i++) {
    TcRegion *region = tc_region_create(context);
    region->op = reduce;
    TC_PUSH(&context->arena, &reduce->regions, region);
    tc_fill_combiner_region(builder, region, tc_affine_reduction(op, i)->combiner, op->results.items[i]->type);
  }
  return tc_replace_op(rewriter, op, loop->results);
}

static bool lower_if(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcAffineMap *set = &tc_op_attr(op, "condition")->map;
  TcValue *all = tc_build_int(builder, tc_type_integer(op->context, 1), 1);
  for (int i = 0; i < set->results.count; i++) {
    TcValue *value = build_result(rewriter, set, i, op->operands);
    TcValue *holds =
        tc_build_folded_compare(builder, set->is_equality.items[i] ? TC_EQ : TC_SGE, value, tc_build_index(builder, 0));
    all = tc_build_folded(builder, TC_OP_ARITH_ANDI, all->type, TC_VALUES(all, holds));
  }
  TcOpDraft draft = {.operands = {TC_VALUES(all)}};
  return tc_replace_op(rewriter, op, build_with_regions(rewriter, op, TC_OP_SCF_IF, &draft)->results);
}

// The size of a digit after the first, of `count`.
static TcValue *digit_size(const TcBuilder *builder, const TcOp *op, int digit, int count) {
  TcMixed basis[TC_MAX_RANK];
  int given = tc_mixed_read(op, "dynamic_basis", "static_basis", basis);
  return tc_mixed_value(builder, basis[digit - (count - given)]);
}

static bool lower_delinearize(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcValue *digits[TC_MAX_RANK] = {op->operands.items[0]};
  for (int i = op->results.count - 1; i > 0; i--) {
    TcValue *size = digit_size(builder, op, i, op->results.count);
    TcValue *quotient = tc_build_folded(builder, TC_OP_ARITH_FLOORDIVSI, size->type, TC_VALUES(digits[0], size));
    digits[i] = tc_index_sub(builder, digits[0], tc_index_mul(builder, quotient, size));
    digits[0] = quotient;
  }
  return tc_replace_op(rewriter, op, (TcValueList){digits, op->results.count, 0});
}

static bool lower_linearize(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcValueList digits = tc_op_operands(op, "multi_index");
  TcValue *linear = digits.items[0];
  for (int i = 1; i < digits.count; i++)
    linear =
        tc_index_add(builder, tc_index_mul(builder, linear, digit_size(builder, op, i, digits.count)), digits.items[i]);
  return tc_replace_op(rewriter, op, TC_VALUES(linear));
}

static bool lower_affine(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {
      TC_RULE(TC_OP_AFFINE_APPLY, lower_extreme),
      TC_RULE(TC_OP_AFFINE_MIN, lower_extreme),
      TC_RULE(TC_OP_AFFINE_MAX, lower_extreme),
      TC_RULE(TC_OP_AFFINE_LOAD, lower_access),
      TC_RULE(TC_OP_AFFINE_STORE, lower_access),
      TC_RULE(TC_OP_AFFINE_VECTOR_LOAD, lower_access),
      TC_RULE(TC_OP_AFFINE_VECTOR_STORE, lower_access),
      TC_RULE(TC_OP_AFFINE_PREFETCH, tc_erase_op),
      TC_RULE(TC_OP_AFFINE_FOR, lower_for),
      TC_RULE(TC_OP_AFFINE_PARALLEL, lower_parallel),
      TC_RULE(TC_OP_AFFINE_IF, lower_if),
      TC_RULE(TC_OP_AFFINE_DELINEARIZE_INDEX, lower_delinearize),
      TC_RULE(TC_OP_AFFINE_LINEARIZE_INDEX, lower_linearize),
  };
  TcConversion conversion = {
      .illegal_dialects = TC_DIALECTS(TC_DIALECT_AFFINE), .rules = rules, .rule_count = TC_COUNT(rules)};
  return tc_convert(run, root, &conversion);
}

const TcPass tc_pass_lower_affine = {
    .name = "lower-affine",
    .summary = "Turns the affine dialect into scf, memref and arithmetic.",
    .produces = "no-affine",
    .invalidates = TC_PARALLEL_LOOP_PROPERTIES,
    .creates = "arith memref scf vector",
    .run = lower_affine,
};
