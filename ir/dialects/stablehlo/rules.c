#include "ir/dialects/stablehlo/rules.h"

bool tc_hlo_need(TcHloShapes *shapes, bool condition, const char *problem) {
  if (!condition && !shapes->problem) shapes->problem = problem;
  return condition;
}

bool tc_hlo_merge_size(int64_t *size, int64_t other) {
  if (*size == TC_DYNAMIC) *size = other;
  return other == TC_DYNAMIC || *size == other;
}

static bool merge(TcDims *shape, const TcDims *other) {
  bool agree = shape->count == other->count;
  for (int i = 0; agree && i < shape->count; i++) agree = tc_hlo_merge_size(&shape->at[i], other->at[i]);
  return agree;
}

bool tc_hlo_merge_shape(TcHloShapes *shapes, TcDims *shape, const TcDims *other) {
  return tc_hlo_need(shapes, merge(shape, other), "has operands whose shapes do not agree");
}

bool tc_hlo_need_axis(TcHloShapes *shapes, int64_t axis, int rank) {
  return tc_hlo_need(shapes, axis >= 0 && axis < rank, "names an axis that does not exist");
}

bool tc_hlo_need_axes(TcHloShapes *shapes, const TcDims *axes, int rank) {
  bool ok = tc_hlo_need(shapes, axes->count >= 0, "has a malformed list of axes");
  for (int i = 0; ok && i < axes->count; i++) {
    ok = tc_hlo_need_axis(shapes, axes->at[i], rank) &&
         tc_hlo_need(shapes, tc_dims_find(axes, axes->at[i]) == i, "names an axis twice");
  }
  return ok;
}

bool tc_hlo_need_one_element(TcHloShapes *shapes, int count) {
  const TcType *result = tc_op_result(shapes->op)->type;
  bool ok = true;
  for (int i = 0; ok && i < count; i++)
    ok = tc_hlo_element(shapes->op->operands.items[i]->type) == tc_hlo_element(result);
  return tc_hlo_need(shapes, ok, "needs its operands and its result to have one element type");
}

bool tc_hlo_need_kind(TcHloShapes *shapes, int operand, unsigned kinds) {
  return tc_hlo_need(shapes, tc_hlo_kind(shapes->op->operands.items[operand]->type) & kinds,
                     "has an operand of an element type that it does not take");
}

int64_t tc_hlo_padded_size(int64_t size, int64_t low, int64_t high, int64_t interior) {
  if (size == TC_DYNAMIC || low == TC_DYNAMIC || high == TC_DYNAMIC || interior == TC_DYNAMIC) return TC_DYNAMIC;
  double gaps = size > 0 ? (double)(size - 1) * (double)interior : 0;
  return interior < 0 || gaps > (double)TC_MAX_ELEMENTS ? -1 : size + (int64_t)gaps + low + high;
}

static bool is_scalar_tensor(const TcType *type) {
  return type->kind == TC_TYPE_TENSOR && type->rank == 0;
}

bool tc_hlo_need_reducer(TcHloShapes *shapes, int region, int count) {
  const TcOp *op = shapes->op;
  const TcBlock *body = tc_op_body(op, region);
  bool ok = body && body->arguments.count == 2 * count && tc_op_is(body->last, TC_OP_STABLEHLO_RETURN) &&
            body->last->operands.count == count && op->results.count == count && count > 0;
  for (int i = 0; ok && i < count; i++) {
    const TcType *type = body->arguments.items[i]->type;
    const TcType *operand = op->operands.items[i]->type;
    bool are_integers = (tc_hlo_kind(type) & TC_HLO_INTEGER) && (tc_hlo_kind(operand) & TC_HLO_INTEGER);
    ok = is_scalar_tensor(type) && body->arguments.items[count + i]->type == type &&
         body->last->operands.items[i]->type == type && op->results.items[i]->type->element == type->element &&
         (are_integers || tc_hlo_kind(type) == tc_hlo_kind(operand));
  }
  return tc_hlo_need(shapes, ok, "needs a region that combines two scalars of each result's element type");
}

bool tc_hlo_infer(TcHloShapes *shapes) {
  const TcOp *op = shapes->op;
  for (int i = 0; i < op->results.count; i++) shapes->results[i] = tc_dims_of(op->results.items[i]->type);
  if (!((const TcHloRule *)op->info->def->details)->infer(shapes)) return false;
  for (int i = 0; i < op->results.count; i++) {
    TcDims *shape = &shapes->results[i];
    TcDims declared = tc_dims_of(op->results.items[i]->type);
    if (!tc_hlo_need(shapes, merge(shape, &declared), "has a result whose shape does not follow from its operands"))
      return false;
    for (int axis = 0; axis < shape->count; axis++) {
      bool is_open = shape->at[axis] == TC_DYNAMIC && !shapes->values;
      if (!tc_hlo_need(shapes, is_open || shape->at[axis] >= 0, "gives a negative size")) return false;
    }
  }
  return true;
}

static const TcType *find_unknown_element(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (!tc_hlo_kind(values.items[i]->type)) return values.items[i]->type;
  }
  return NULL;
}

bool tc_hlo_verify(const TcOp *op, TcError *error) {
  const TcType *unknown = find_unknown_element(op->operands);
  if (!unknown) unknown = find_unknown_element(op->results);
  if (unknown) return tc_op_unsupported(op, error, "uses the type %s, which is not supported", unknown->spelling);
  TcArena arena = {0};
  TcDims *operands = TC_NEW_ARRAY(&arena, TcDims, op->operands.count);
  for (int i = 0; i < op->operands.count; i++) operands[i] = tc_dims_of(op->operands.items[i]->type);
  TcHloShapes shapes = {op, operands, .results = TC_NEW_ARRAY(&arena, TcDims, op->results.count)};
  bool ok = tc_hlo_infer(&shapes);
  tc_arena_free(&arena);
  return ok || tc_op_error(op, error, "%s", shapes.problem);
}
