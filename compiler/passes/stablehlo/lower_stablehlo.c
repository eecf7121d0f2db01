// Rewrites StableHLO and chlo with linalg, tensor, scf and arith. Unsigned types become signless.
//
//   %z = stablehlo.add %x, %y : tensor<4xui32>    =>    %z = linalg.generic ins(%x, %y) { arith.addi } : tensor<4xi32>
//
// Where the specification leaves a result open, this makes the interpreter's choice.

#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/symbols.h"
#include "compiler/passes/stablehlo/lowering.h"

static const TcValueList no_values = {0};

TcValue *tc_hlo_refuse(TcHloLowering *lowering, const TcBuilder *builder, const TcOp *op, const TcType *type) {
  if (!lowering->refused) lowering->refused = op;
  return tc_build_value(builder, TC_OP_UB_POISON, type, no_values);
}

TcValueList tc_hlo_refuse_op(TcHloLowering *lowering) {
  lowering->refused = lowering->op;
  return lowering->op->results;
}

TcValueList tc_hlo_one(const TcHloLowering *lowering, TcValue *value) {
  TcValueList list = {0};
  TC_PUSH(lowering->arena, &list, value);
  return list;
}

static bool is_ours(const TcOp *op) {
  return tc_op_in_dialect(op, TC_DIALECT_STABLEHLO) || tc_op_in_dialect(op, TC_DIALECT_CHLO) ||
         tc_op_in_dialect(op, TC_DIALECT_CHECK) || tc_op_in_dialect(op, TC_DIALECT_SDY) ||
         tc_op_in_dialect(op, TC_DIALECT_SHAPE);
}

// The region's stablehlo.return becomes an scf.yield.
static void move_branch(TcRegion *to, TcRegion *from) {
  tc_region_take_blocks(to, from);
  TcOp *terminator = to->first->last;
  TcBuilder builder = tc_builder_before(terminator);
  tc_nest_yield(&builder, terminator->operands);
  tc_op_erase(terminator);
}

static TcValueList lower_while(TcHloLowering *lowering) {
  TcOp *op = lowering->op;
  TcOp *loop = tc_build(&lowering->builder, TC_OP_SCF_WHILE,
                        &(TcOpDraft){.operands = {op->operands}, .results = tc_types_of(lowering->arena, op->results)});
  move_branch(loop->regions.items[1], op->regions.items[1]);
  tc_region_take_blocks(loop->regions.items[0], op->regions.items[0]);
  TcBlock *test = tc_op_body(loop, 0);
  TcOp *terminator = test->last;
  TcBuilder builder = tc_builder_before(terminator);
  TcValue *goes_on = tc_container_read(&builder, terminator->operands.items[0], no_values);
  tc_build(&builder, TC_OP_SCF_CONDITION, &(TcOpDraft){.operands = {TC_VALUES(goes_on), test->arguments}});
  tc_op_erase(terminator);
  return loop->results;
}

// A chain of scf.if, whose last branch takes every other index.
static TcValueList build_branches(TcHloLowering *lowering, const TcBuilder *builder, TcValue *selector, int first) {
  TcOp *op = lowering->op;
  int last = op->regions.count - 1;
  TcValue *is_taken = tc_op_is(op, TC_OP_STABLEHLO_IF)
                          ? selector
                          : tc_build_comparison(builder, TC_OP_ARITH_CMPI, "eq", selector,
                                                tc_build_int(builder, selector->type, first));
  TcOp *choice =
      tc_build(builder, TC_OP_SCF_IF,
               &(TcOpDraft){.operands = {TC_VALUES(is_taken)}, .results = tc_types_of(lowering->arena, op->results)});
  move_branch(choice->regions.items[0], op->regions.items[first]);
  if (first + 1 == last) {
    move_branch(choice->regions.items[1], op->regions.items[last]);
  } else {
    TcBuilder others =
        tc_builder_in(builder, tc_region_add_block(builder->context, choice->regions.items[1], (TcTypeList){0}));
    tc_nest_yield(&others, build_branches(lowering, &others, selector, first + 1));
  }
  return choice->results;
}

static TcValueList lower_branches(TcHloLowering *lowering) {
  enum { MOST_BRANCHES = 64 };
  TcOp *op = lowering->op;
  if (op->regions.count > MOST_BRANCHES) return tc_hlo_refuse_op(lowering);
  if (op->regions.count > 1)
    return build_branches(lowering, &lowering->builder,
                          tc_container_read(&lowering->builder, op->operands.items[0], no_values), 0);
  TcOp *only = tc_build(&lowering->builder, TC_OP_SCF_EXECUTE_REGION,
                        &(TcOpDraft){.results = tc_types_of(lowering->arena, op->results)});
  move_branch(only->regions.items[0], op->regions.items[0]);
  return only->results;
}

static TcValueList lower_composite(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  TcOpDraft draft = {.operands = {op->operands},
                     .results = tc_types_of(lowering->arena, op->results),
                     .attributes = TC_ATTRS({"callee", tc_op_attr(op, "decomposition")})};
  return tc_build(&lowering->builder, TC_OP_FUNC_CALL, &draft)->results;
}

static TcValueList give_operands(TcHloLowering *lowering) {
  return tc_hlo_with_index(lowering->arena, lowering->op->operands, -1, NULL);
}

static TcValueList lower_return(TcHloLowering *lowering) {
  return tc_build(&lowering->builder, TC_OP_FUNC_RETURN, &(TcOpDraft){.operands = {lowering->op->operands}})->results;
}

static TcValueList lower_custom_call(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  if (tc_hlo_is_annotation(op)) return give_operands(lowering);
  if (!tc_hlo_is_shape_assertion(op)) return tc_lower_lapack(lowering);
  const TcAttr *message = tc_op_attr(op, "error_message");
  TcOpDraft draft = {.operands = {TC_VALUES(tc_container_read(&lowering->builder, op->operands.items[0], no_values))},
                     .attributes = TC_ATTRS({"msg", message ? message : tc_op_attr(op, "call_target_name")})};
  return tc_build(&lowering->builder, TC_OP_CF_ASSERT, &draft)->results;
}

static const TcHloRoute control_routes[] = {
    {TC_OP_STABLEHLO_WHILE, lower_while, true},
    {TC_OP_STABLEHLO_IF, lower_branches, true},
    {TC_OP_STABLEHLO_CASE, lower_branches, true},
    {TC_OP_SHAPE_ASSUMING, lower_branches, true},
    {TC_OP_STABLEHLO_COMPOSITE, lower_composite, true},
    {TC_OP_STABLEHLO_OPTIMIZATION_BARRIER, give_operands, true},
    {TC_OP_SDY_SHARDING_CONSTRAINT, give_operands, true},
    {TC_OP_SDY_MESH, give_operands, true},
    {TC_OP_STABLEHLO_RETURN, lower_return, true},
    {TC_OP_STABLEHLO_CUSTOM_CALL, lower_custom_call, true},
    {0},
};

static TcHloRoute route_of(const TcOp *op) {
  static const TcHloRoute *const tables[] = {control_routes,         tc_hlo_move_routes,    tc_hlo_structured_routes,
                                             tc_hlo_indexing_routes, tc_hlo_numeric_routes, tc_hlo_shape_routes};
  for (int i = 0; i < TC_COUNT(tables); i++) {
    for (const TcHloRoute *route = tables[i]; route->op; route++) {
      if (tc_op_is(op, route->op)) return *route;
    }
  }
  bool is_elementwise = tc_op_has_trait(op, TC_ELEMENTWISE);
  return (TcHloRoute){tc_op_id(op),
                      is_elementwise || tc_hlo_applied_op(op) != tc_op_id(op) ? tc_lower_hlo_elementwise : NULL,
                      is_elementwise};
}

static bool are_compilable(TcValueList values, bool may_be_dynamic) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    if (tc_type_is_named(type, "shape.witness")) continue;
    if (type->kind != TC_TYPE_TENSOR || !tc_hlo_kind(type) || type->element->quantization ||
        (!may_be_dynamic && !tc_type_is_static(type)))
      return false;
  }
  return true;
}

static bool gives_nothing(const TcOp *op) {
  bool is_empty = op->results.count > 0 && !tc_op_effects(op) && !tc_op_has_trait(op, TC_CONTROL_FLOW);
  for (int i = 0; is_empty && i < op->results.count; i++)
    is_empty = tc_type_element_count(op->results.items[i]->type) == 0;
  return is_empty;
}

static TcValueList give_empty_tensors(TcHloLowering *lowering) {
  TcValueList results = {0};
  for (int i = 0; i < lowering->op->results.count; i++)
    TC_PUSH(lowering->arena, &results,
            tc_build_value(&lowering->builder, TC_OP_TENSOR_EMPTY, lowering->op->results.items[i]->type, no_values));
  return results;
}

static bool lower_op(TcHloLowering *lowering, TcOp *op) {
  TcHloRoute route = route_of(op);
  lowering->op = op;
  lowering->builder = tc_builder_before(op);
  if (!route.lower || !are_compilable(op->operands, route.takes_dynamic_shapes) ||
      !are_compilable(op->results, route.takes_dynamic_shapes))
    lowering->refused = op;
  TcValueList results =
      lowering->refused ? no_values : (gives_nothing(op) ? give_empty_tensors : route.lower)(lowering);
  if (lowering->refused) {
    const char *target = tc_op_string(lowering->refused, "call_target_name");
    return tc_op_unsupported(lowering->refused, lowering->run->error, "%s%s%scannot be compiled", target ? "of @" : "",
                             target ? target : "", target ? " " : "");
  }
  for (int i = 0; i < results.count; i++) {
    TcValue *result = tc_container_cast(&lowering->builder, results.items[i], op->results.items[i]->type);
    tc_value_replace_uses(op->results.items[i], result);
  }
  tc_op_erase(op);
  return true;
}

// The regions of scalars go with their ops.
static bool is_in_scalar_region(const TcOp *op) {
  for (const TcOp *around = tc_op_parent(op); around; around = tc_op_parent(around)) {
    if (is_ours(around) && !tc_op_has_trait(around, TC_CONTROL_FLOW)) return true;
  }
  return false;
}

static bool has_sign(const TcType *type) {
  return tc_element_type(type)->signedness != 0;
}

static const TcType *signless(const TcOp *op, const TcType *type) {
  return tc_type_with_element(op->context, type, tc_type_integer(op->context, tc_element_type(type)->width));
}

static void drop_signs(const TcOp *op, TcValueList values, bool *is_unsigned) {
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    is_unsigned[value->id] = tc_element_type(value->type)->signedness == 'u';
    if (has_sign(value->type)) tc_value_set_type(value, signless(op, value->type));
  }
}

static const bool *make_signless(TcPassRun *run, TcOpList ops) {
  bool *is_unsigned = TC_NEW_ARRAY(run->scratch, bool, run->context->value_count);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    drop_signs(op, op->results, is_unsigned);
    for (int region = 0; region < op->regions.count; region++) {
      TC_EACH_BLOCK (block, op->regions.items[region]) drop_signs(op, block->arguments, is_unsigned);
    }
    if (tc_op_is(op, TC_OP_FUNC_FUNC) && !op->unread_text) tc_retype_signature(op, has_sign, signless);
  }
  return is_unsigned;
}

static bool lower_stablehlo(TcPassRun *run, TcOp *module) {
  TcOpList ops = tc_op_collect(run->scratch, module);
  TcOpList ours = {0};
  // A function that a region of scalars calls is copied into it, so it stays as it is until the second round.
  bool *waits = TC_NEW_ARRAY(run->scratch, bool, run->context->op_count);
  for (int i = ops.count - 1; i >= 0; i--) {
    TcOp *op = ops.items[i];
    bool is_inner = is_in_scalar_region(op);
    TcOpList called = is_inner && tc_callee_of(op) ? tc_reachable_ops(run->scratch, op) : (TcOpList){0};
    for (int j = 0; j < called.count; j++) waits[called.items[j]->id] = true;
    bool goes_with_parent = is_inner || (tc_op_has_trait(op, TC_TERMINATOR) && is_ours(tc_op_parent(op)));
    if (is_ours(op) && !goes_with_parent) TC_PUSH(run->scratch, &ours, op);
  }
  if (ours.count == 0) return true;
  TcHloLowering lowering = {run, &run->context->arena, .is_unsigned = make_signless(run, ops)};
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < ours.count; i++) {
      if (waits[ours.items[i]->id] == round && !lower_op(&lowering, ours.items[i])) return false;
    }
  }
  return true;
}

const TcPass tc_pass_lower_stablehlo = {
    .name = "lower-stablehlo",
    .summary = "Rewrites StableHLO and chlo with linalg, tensor, scf and arith.",
    .produces = "no-stablehlo no-chlo",
    .invalidates = "only-generics linalg-on-buffers",
    .creates = "arith cf complex func linalg math scf tensor tile",
    .needs_module = true,
    .run = lower_stablehlo,
};
