#include "interpreter/kernels/nest_plan.h"

#include "interpreter/values/lanewise.h"
#include "interpreter/values/packed.h"

static bool add_to_line(const TcAffineExpr *term, int64_t factor, TcWalk *line) {
  int64_t scaled;
  switch (term->kind) {
  case TC_AFFINE_CONSTANT:
    return !__builtin_mul_overflow(factor, term->value, &scaled) &&
           !__builtin_add_overflow(line->offset, scaled, &line->offset);
  case TC_AFFINE_DIMENSION:
    return !__builtin_add_overflow(line->strides[term->value], factor, &line->strides[term->value]);
  case TC_AFFINE_ADD: return add_to_line(term->lhs, factor, line) && add_to_line(term->rhs, factor, line);
  case TC_AFFINE_MUL: {
    bool is_constant_first = term->lhs->kind == TC_AFFINE_CONSTANT;
    const TcAffineExpr *constant = is_constant_first ? term->lhs : term->rhs;
    return constant->kind == TC_AFFINE_CONSTANT && !__builtin_mul_overflow(factor, constant->value, &scaled) &&
           add_to_line(is_constant_first ? term->rhs : term->lhs, scaled, line);
  }
  default: return false;
  }
}

// Bits for the loops that index an axis on their own.
static unsigned plain_loops(const TcAffineMap *map) {
  unsigned loops = 0;
  for (int axis = 0; axis < map->results.count; axis++) {
    if (map->results.items[axis]->kind == TC_AFFINE_DIMENSION) loops |= 1U << map->results.items[axis]->value;
  }
  return loops;
}

static TcOperandPlan plan_operand(TcArena *arena, const TcAffineMap *map, const TcType *type, const TcValue *argument) {
  TcAxisPlan *axes = TC_NEW_ARRAY(arena, TcAxisPlan, map->results.count);
  for (int axis = 0; axis < map->results.count; axis++) {
    axes[axis].index = map->results.items[axis];
    axes[axis].is_linear = add_to_line(axes[axis].index, 1, &axes[axis].line);
  }
  return (TcOperandPlan){
      .axes = axes,
      .rank = map->results.count,
      .element = tc_lane_type(argument->type),
      .is_memref = type->kind == TC_TYPE_MEMREF,
      .is_read = argument->uses != NULL,
      .is_covered = __builtin_popcount(plain_loops(map)) == map->results.count,
  };
}

static bool can_span(const TcNestPlan *plan, const TcAffineMap *maps, int loop) {
  for (int i = 0; i < plan->operand_count; i++) {
    if (i >= plan->input_count && !(plain_loops(&maps[i]) >> loop & 1)) return false;
    for (int axis = 0; axis < plan->operands[i].rank; axis++) {
      const TcAxisPlan *indexed = &plan->operands[i].axes[axis];
      if (!indexed->is_linear && tc_affine_uses_dimension(indexed->index, loop)) return false;
    }
  }
  return true;
}

static bool updates_one_element(const TcNestPlan *plan, int loop) {
  for (int i = plan->input_count; i < plan->operand_count; i++) {
    const TcOperandPlan *output = &plan->operands[i];
    bool moves = false;
    for (int axis = 0; axis < output->rank; axis++) moves |= tc_affine_uses_dimension(output->axes[axis].index, loop);
    if (output->is_read && !moves) return true;
  }
  return false;
}

static bool is_plain_f32(const TcValue *value, TcOpId id) {
  if (!tc_op_is(value->op, id) || value->type->format != &tc_f32) return false;
  TcLaneTypes types = tc_lane_types_of(value->op);
  return types.flags == 0 && types.rounding == TC_ROUND_NEAREST_EVEN;
}

static const TcValue *before_widening(const TcValue *value) {
  return is_plain_f32(value, TC_OP_ARITH_EXTF) ? value->op->operands.items[0] : value;
}

// Whether the body is out + a * b in some order, and does nothing else.
static bool multiplies_and_adds(const TcBlock *body) {
  TcValue *const *arguments = body->arguments.items;
  if (body->arguments.count != 3 || body->last->operands.count != 1) return false;
  TC_EACH_OP (op, body) {
    if (op->next && (op->results.count != 1 || !tc_op_result(op)->uses)) return false;
  }
  const TcValue *sum = body->last->operands.items[0];
  if (!is_plain_f32(sum, TC_OP_ARITH_ADDF)) return false;
  TcValue *const *terms = sum->op->operands.items;
  const TcValue *product = terms[0] == arguments[2] ? terms[1] : terms[1] == arguments[2] ? terms[0] : NULL;
  if (!product || !is_plain_f32(product, TC_OP_ARITH_MULF)) return false;
  const TcValue *left = before_widening(product->op->operands.items[0]);
  const TcValue *right = before_widening(product->op->operands.items[1]);
  return (left == arguments[0] && right == arguments[1]) || (left == arguments[1] && right == arguments[0]);
}

static bool is_linear(const TcNestPlan *plan) {
  for (int i = 0; i < plan->operand_count; i++) {
    for (int axis = 0; axis < plan->operands[i].rank; axis++) {
      if (!plan->operands[i].axes[axis].is_linear) return false;
    }
  }
  return true;
}

static void find_shortcuts(TcNestPlan *plan, const TcOp *op, const TcBlock *body) {
  const TcOperandPlan *output = &plan->operands[plan->operand_count - 1];
  if (plan->operand_count != plan->input_count + 1 || !output->is_covered || !plan->is_linear) return;
  plan->is_contraction = plan->input_count == 2 && multiplies_and_adds(body);
  bool copies =
      plan->input_count == 1 && body->first == body->last && body->last->operands.items[0] == body->arguments.items[0];
  plan->is_packed_view =
      copies && output->rank == plan->loop_count && op->results.count == 1 && tc_users_take_packed(tc_op_result(op));
}

const void *tc_prepare_loop_nest(const TcOp *op, TcArena *arena) {
  TcStructured structured = tc_structured(arena, op);
  TcOperandPlan *operands = TC_NEW_ARRAY(arena, TcOperandPlan, op->operands.count);
  for (int i = 0; i < op->operands.count; i++) {
    operands[i] =
        plan_operand(arena, &structured.maps[i], op->operands.items[i]->type, structured.body->arguments.items[i]);
  }
  TcNestPlan *plan = TC_NEW(arena, TcNestPlan);
  *plan = (TcNestPlan){structured.loop_count, structured.inputs.count, op->operands.count, .operands = operands};
  for (int loop = 0; loop < plan->loop_count; loop++) {
    plan->loop_sources[loop] = tc_loop_source(&structured, loop);
    plan->can_span[loop] = can_span(plan, structured.maps, loop);
    plan->is_racy[loop] = !structured.is_reduction[loop] && updates_one_element(plan, loop);
  }
  // An assertion that fails ends the run, whichever point comes first.
  TC_EACH_OP (inner, structured.body) plan->has_effects |= tc_op_effects(inner) && !tc_op_is(inner, TC_OP_CF_ASSERT);
  for (int i = 0; i < op->operands.count; i++)
    plan->has_vectors |= tc_type_is_shaped(structured.body->arguments.items[i]->type);
  plan->is_linear = is_linear(plan);
  find_shortcuts(plan, op, structured.body);
  return plan;
}
