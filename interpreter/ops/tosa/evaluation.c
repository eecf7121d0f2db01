#include "interpreter/ops/tosa/evaluation.h"

#include "interpreter/kernels/moves.h"

TcData *tc_tosa_own(TcTosa *tosa, const TcData *data) {
  tosa->has_failed |= !data;
  if (data) TC_PUSH(&tosa->arena, &tosa->owned, data);
  return (TcData *)data;
}

void tc_tosa_release_since(TcTosa *tosa, int mark, const TcData *const *kept, int kept_count) {
  for (int i = 0; i < kept_count; i++) tc_data_retain(kept[i]);
  while (tosa->owned.count > mark) tc_data_release(tosa->owned.items[--tosa->owned.count]);
  for (int i = 0; i < kept_count; i++) tc_tosa_own(tosa, kept[i]);
}

const TcData *tc_tosa_unpredictable(TcTosa *tosa, int64_t lane) {
  const char *condition = tosa->op->info->def->undefined;
  tc_undefined(tosa->exec, TC_FINDING_PROMISE, lane, "is unpredictable. %s",
               condition ? condition : "An integer overflows.");
  return tc_tosa_own(tosa, NULL);
}

TcData *tc_tosa_create(TcTosa *tosa, TcShape shape) {
  return tosa->has_failed ? NULL : tc_tosa_own(tosa, tc_data_create(tosa->exec, shape.rank, shape.sizes));
}

const TcData *tc_tosa_integer(TcTosa *tosa, int64_t value) {
  TcData *data = tc_tosa_create(tosa, (TcShape){0});
  if (data) data->lanes[0].integer = value;
  return data;
}

const TcData *tc_tosa_real(TcTosa *tosa, double value) {
  return tc_tosa_integer(tosa, (int64_t)tc_double_bits(value));
}

const TcData *tc_tosa_parameter(TcTosa *tosa, const char *name) {
  const TcData *operand = tc_in_named(tosa->exec, tosa->step, name);
  const TcAttr *attr = tc_op_attr(tosa->op, name);
  if (operand) return tc_tosa_walked(tosa, operand, &(TcWalk){.strides = {1}}, (TcShape){1, {operand->count}});
  if (!attr || attr->kind == TC_ATTR_INTEGER) return tc_tosa_integer(tosa, attr ? attr->integer : 0);
  TcData *list = tc_tosa_create(tosa, (TcShape){1, {attr->ints.count}});
  for (int i = 0; list && i < attr->ints.count; i++) list->lanes[i].integer = attr->ints.items[i];
  return list;
}

TcData *tc_tosa_walked(TcTosa *tosa, const TcData *data, const TcWalk *walk, TcShape shape) {
  if (tosa->has_failed) return NULL;
  return tc_tosa_own(tosa, tc_data_walked(tosa->exec, data, walk, shape.rank, shape.sizes));
}

TcWalk tc_tosa_broadcast_walk(const TcData *data, int rank) {
  TcWalk dense = tc_row_major(data->rank, data->shape);
  TcWalk walk = {0};
  for (int i = 0; i < data->rank; i++) walk.strides[rank - data->rank + i] = data->shape[i] == 1 ? 0 : dense.strides[i];
  return walk;
}

TcData *tc_tosa_broadcast(TcTosa *tosa, const TcData *data, TcShape shape) {
  if (tosa->has_failed) return NULL;
  TcWalk walk = data->count == 1 ? (TcWalk){0} : tc_tosa_broadcast_walk(data, shape.rank);
  return tc_tosa_walked(tosa, data, &walk, shape);
}

static TcData *create_like_largest(TcTosa *tosa, const TcData *const *in, int count) {
  if (tosa->has_failed) return NULL;
  const TcData *model = in[0];
  for (int i = 1; i < count; i++) {
    if (model->count == 1 && (in[i]->count != 1 || in[i]->rank > model->rank)) model = in[i];
  }
  return tc_tosa_create(tosa, tc_shape_of(model));
}

const TcData *tc_tosa_apply(TcTosa *tosa, const TcLaneOp *op, TcLaneTypes types, const TcData *const *in) {
  TcData *out = create_like_largest(tosa, in, op->arity);
  if (!out || !tc_apply(tosa->exec, op, &types, in, out)) return tc_tosa_own(tosa, NULL);
  for (int64_t lane = 0; out->poison && lane < out->count; lane++) {
    TcPoison poison = out->poison[lane];
    if (poison == tc_poison(tosa->op, TC_POISON_OVERFLOW) || poison == tc_poison(tosa->op, TC_POISON_SHIFT))
      return tc_tosa_unpredictable(tosa, out->count > 1 ? lane : -1);
  }
  return out;
}

const TcData *tc_tosa_math(TcTosa *tosa, TcOpId id, TcScalarType type, const TcData *a, const TcData *b) {
  TcLaneOp op = *tc_lane_op(id);
  op.orders_zeros_freely |= id == TC_OP_ARITH_MAXIMUMF || id == TC_OP_ARITH_MINIMUMF;
  bool is_checked = (id == TC_OP_ARITH_ADDI || id == TC_OP_ARITH_SUBI) && type.width > 1;
  TcLaneTypes types = {type, type, .flags = is_checked ? TC_NO_SIGNED_WRAP : 0};
  return tc_tosa_apply(tosa, &op, types, (const TcData *[]){a, b});
}

const TcData *tc_tosa_compare(TcTosa *tosa, int predicate, TcScalarType type, const TcData *a, const TcData *b) {
  return tc_tosa_apply(tosa, tc_lane_op(type.format ? TC_OP_ARITH_CMPF : TC_OP_ARITH_CMPI),
                       (TcLaneTypes){type, TC_TOSA_BOOL, .predicate = predicate}, (const TcData *[]){a, b});
}

const TcData *tc_tosa_select(TcTosa *tosa, TcScalarType type, const TcData *condition, const TcData *chosen,
                             const TcData *other) {
  TcData *out = create_like_largest(tosa, (const TcData *[]){condition, chosen, other}, 3);
  return out && tc_select(tosa->exec, condition, chosen, other, type, out) ? out : tc_tosa_own(tosa, NULL);
}

TcOpId tc_tosa_scalar_op(const TcTosa *tosa, TcScalarType type) {
  const TcTosaMeaning *meaning = tosa->step->meaning->details;
  if (!type.format) return meaning->on_integers;
  if (!tc_tosa_ignores_nan(tosa->op)) return meaning->on_floats;
  return meaning->on_floats == TC_OP_ARITH_MAXIMUMF ? TC_OP_ARITH_MAXNUMF : TC_OP_ARITH_MINNUMF;
}

const TcData *tc_tosa_convert(TcTosa *tosa, const TcData *data, TcScalarType from, TcScalarType to) {
  if (from.format == to.format && (from.format || from.width <= to.width)) return data;
  TcOpId id = !from.format ? TC_OP_ARITH_TRUNCI : from.width < to.width ? TC_OP_ARITH_EXTF : TC_OP_ARITH_TRUNCF;
  return tc_tosa_apply(tosa, tc_lane_op(id), (TcLaneTypes){.operand = from, .result = to}, &data);
}

// The accumulator's type. Asking for it may make a type, which a run on threads must not do.
const void *tc_prepare_tosa(const TcOp *op, TcArena *arena) {
  TcScalarType sum = tc_lane_type(tc_tosa_accumulator(op));
  return tc_arena_copy(arena, &sum, sizeof sum);
}

static bool find_shape(TcTosa *tosa) {
  const TcOp *op = tosa->op;
  TcTosaOperand *operands = TC_NEW_ARRAY(&tosa->arena, TcTosaOperand, op->operands.count);
  tosa->operands = operands;
  for (int i = 0; i < op->operands.count; i++) {
    const TcData *data = tc_tosa_in(tosa, i);
    operands[i] = (TcTosaOperand){data->rank, data->shape, {0}};
    if (!tc_tosa_is_list(op, i)) continue;
    if (!tc_require_defined(tosa->exec, data, NULL, "size")) return false;
    for (int64_t lane = 0; lane < data->count; lane++)
      TC_PUSH(&tosa->arena, &operands[i].values, data->lanes[lane].integer);
  }
  TcTosaShape shape;
  TcError error = {0};
  if (!tc_tosa_infer(op, operands, &shape, &error)) {
    const char *message = strchr(error.message, ' ') + 1; // After the op's name.
    return error.kind == TC_ERROR_UNSUPPORTED ? tc_unchecked(tosa->exec, "%s", message)
                                              : tc_undefined(tosa->exec, TC_FINDING_SHAPE, -1, "%s", message);
  }
  tosa->shape.rank = shape.rank;
  memcpy(tosa->shape.sizes, shape.sizes, (size_t)shape.rank * sizeof *shape.sizes);
  return true;
}

bool tc_run_tosa(TcExec *exec, const TcStep *step) {
  const TcTosaMeaning *meaning = step->meaning->details;
  TcTosa tosa = {exec,
                 step,
                 step->op,
                 .input = tc_lane_type(step->op->operands.items[0]->type),
                 .output = tc_lane_type(tc_op_result(step->op)->type),
                 .sum = *(const TcScalarType *)step->plan};
  bool ok = find_shape(&tosa);
  if (ok && tc_shape_is_empty(tosa.shape.rank, tosa.shape.sizes)) {
    for (int i = 0; ok && i < step->op->results.count; i++)
      ok = tc_out_shaped(exec, step, i, tosa.shape.rank, tosa.shape.sizes);
  } else if (ok) {
    const TcData *result = meaning->evaluate(&tosa);
    if (!tosa.has_failed && result->count == 1) result = tc_tosa_broadcast(&tosa, result, tosa.shape);
    ok = !tosa.has_failed;
    if (ok) tc_out_share(exec, step, 0, result);
  }
  tc_tosa_release_since(&tosa, 0, NULL, 0);
  tc_arena_free(&tosa.arena);
  return ok;
}
