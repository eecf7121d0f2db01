#include "interpreter/ops/stablehlo/formula.h"

#include <stdlib.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/values/complex.h"

TcTensor tc_hold(TcScope *scope, const TcData *data, TcScalarType type) {
  if (data) TC_PUSH(NULL, &scope->held, data);
  scope->has_failed |= !data;
  return (TcTensor){scope->has_failed ? NULL : data, type};
}

TcData *tc_scope_create(TcScope *scope, const TcDims *shape) {
  TcData *data = scope->has_failed ? NULL : tc_data_create(scope->exec, shape->count, shape->at);
  tc_hold(scope, data, (TcScalarType){0});
  return data;
}

void tc_scope_trim(TcScope *scope, int mark, const TcTensor *kept, int count) {
  for (int i = 0; i < count; i++) tc_data_retain(kept[i].data);
  while (scope->held.count > mark) tc_data_release(scope->held.items[--scope->held.count]);
  for (int i = 0; i < count; i++) tc_hold(scope, kept[i].data, kept[i].type);
}

void tc_scope_free(TcScope *scope) {
  tc_scope_trim(scope, 0, NULL, 0);
  free((void *)scope->held.items);
}

TcDims tc_dims_of_data(const TcData *data) {
  TcDims dims = {.count = data->rank};
  memcpy(dims.at, data->shape, (size_t)data->rank * sizeof *dims.at);
  return dims;
}

int64_t tc_dims_product(const TcDims *dims) {
  return tc_shape_element_count(dims->count, dims->at);
}

TcWalk tc_walk_along(const TcWalk *walk, const TcDims *axes) {
  TcWalk along = {.offset = walk->offset};
  for (int i = 0; i < axes->count; i++) along.strides[i] = walk->strides[axes->at[i]];
  return along;
}

int64_t tc_index_at(TcTensor indices, int64_t lane) {
  int64_t index = indices.data->lanes[lane].integer;
  if (index >= 0 || indices.type.is_unsigned) {
    uint64_t size = tc_unsigned(indices.type, index);
    return size > 2 * TC_MAX_ELEMENTS ? 2 * TC_MAX_ELEMENTS : (int64_t)size;
  }
  return index < -2 * TC_MAX_ELEMENTS ? -2 * TC_MAX_ELEMENTS : index;
}

TcLane tc_open_filler(TcOpenResults filler, TcScalarType type) {
  bool is_extreme = filler == TC_OPEN_LEAST || filler == TC_OPEN_GREATEST;
  int sign = filler == TC_OPEN_ZERO ? 0 : filler == TC_OPEN_ONE || filler == TC_OPEN_GREATEST ? 1 : -1;
  if (type.format) return (TcLane){.real = sign * (is_extreme ? type.format->largest : 1)};
  uint64_t least = UINT64_C(1) << (type.width - 1);
  return (TcLane){.integer = tc_int_canonical(type.width, is_extreme ? least - (sign > 0) : (uint64_t)sign)};
}

void tc_leave_open(const TcExec *exec, TcData *data, int64_t lane) {
  if (exec->options->open_results == TC_OPEN_POISON && !tc_lane_poison(data, lane))
    tc_data_set_poison(data, lane, tc_poison(exec->step->op, TC_POISON_UNSPECIFIED));
}

void tc_leave_free(const TcExec *exec, TcData *data, int64_t lane, TcScalarType type) {
  TcOpenResults choice = exec->options->open_results;
  if (choice >= TC_OPEN_ZERO && choice < TC_OPEN_POISON) data->lanes[lane] = tc_open_filler(choice, type);
  tc_leave_open(exec, data, lane);
}

void tc_settle_open_lanes(const TcExec *exec, TcData *data, TcScalarType type) {
  if (!data->poison || exec->options->open_results == TC_OPEN_POISON) return;
  TcPoison open = tc_poison(exec->step->op, TC_POISON_UNSPECIFIED);
  bool has_poison = false;
  for (int64_t i = 0; i < data->count; i++) {
    if (data->poison[i] == open) {
      data->poison[i] = 0;
      tc_leave_free(exec, data, i, type);
    }
    has_poison |= data->poison[i] != 0;
  }
  if (!has_poison) tc_data_drop_poison(data);
}

TcTensor tc_number(TcScope *scope, TcScalarType type, double value) {
  TcData *data = tc_scope_create(scope, &(TcDims){0});
  if (data && type.format) data->lanes[0].real = tc_float_round(type.format, value, TC_ROUND_NEAREST_EVEN);
  if (data && !type.format) data->lanes[0].integer = tc_int_canonical(type.width, (uint64_t)(int64_t)value);
  return (TcTensor){data, type};
}

TcTensor tc_walked(TcScope *scope, TcTensor from, const TcWalk *walk, const TcDims *shape) {
  if (scope->has_failed) return (TcTensor){NULL, from.type};
  return tc_hold(scope, tc_data_walked(scope->exec, from.data, walk, shape->count, shape->at), from.type);
}

TcTensor tc_repeated(TcScope *scope, TcTensor from, const TcDims *axes, const TcDims *shape) {
  if (scope->has_failed) return (TcTensor){NULL, from.type};
  if (from.data->count == 1) {
    TcData *data = tc_scope_create(scope, shape);
    if (data) tc_fill_lanes(data, from.data, 0);
    return (TcTensor){data, from.type};
  }
  TcWalk dense = tc_row_major(from.data->rank, from.data->shape);
  TcWalk walk = {0};
  for (int i = 0; i < axes->count; i++) walk.strides[axes->at[i]] = from.data->shape[i] == 1 ? 0 : dense.strides[i];
  return tc_walked(scope, from, &walk, shape);
}

TcTensor tc_padded(TcScope *scope, TcTensor from, TcTensor filler, const TcDims *low, const TcDims *interior,
                   const TcDims *shape) {
  TcData *data = tc_scope_create(scope, shape);
  if (!data) return (TcTensor){NULL, from.type};
  tc_fill_lanes(data, filler.data, 0);
  TcWalk source = tc_row_major(shape->count, from.data->shape);
  TcWalk target = tc_row_major(shape->count, shape->at);
  int64_t kept[TC_MAX_RANK];
  for (int i = 0; i < shape->count; i++) {
    int64_t step = interior->at[i] + 1;
    int64_t first = low->at[i] < 0 ? (step - 1 - low->at[i]) / step : 0;
    int64_t place = low->at[i] + first * step;
    int64_t room = place < shape->at[i] ? (shape->at[i] - place + step - 1) / step : 0;
    kept[i] = from.data->shape[i] - first < room ? from.data->shape[i] - first : room;
    if (kept[i] <= 0) return (TcTensor){data, from.type};
    source.offset += first * source.strides[i];
    target.offset += place * target.strides[i];
    target.strides[i] *= kept[i] > 1 ? step : 1;
  }
  tc_copy_box(data, &target, from.data, &source, shape->count, kept);
  return (TcTensor){data, from.type};
}

TcTensor tc_window_base(TcScope *scope, TcTensor from, TcTensor filler, const TcHloWindow *window, const TcDims *axes) {
  if (scope->has_failed) return (TcTensor){NULL, from.type};
  TcDims shape = tc_dims_of_data(from.data);
  TcDims low = tc_dims_filled(shape.count, 0);
  TcDims interior = low;
  bool pads = false;
  for (int i = 0; i < axes->count; i++) {
    int64_t axis = axes->at[i];
    low.at[axis] = window->low.at[i];
    interior.at[axis] = window->base_dilations.at[i] - 1;
    pads |= low.at[axis] != 0 || interior.at[axis] != 0 || window->high.at[i] != 0;
    if (shape.at[axis] > 0) shape.at[axis] += (shape.at[axis] - 1) * interior.at[axis];
    shape.at[axis] += low.at[axis] + window->high.at[i];
  }
  return pads ? tc_padded(scope, from, filler, &low, &interior, &shape) : from;
}

static TcData *create_like(TcScope *scope, const TcTensor *in, int count) {
  if (scope->has_failed) return NULL;
  const TcData *model = in[0].data;
  for (int i = 1; i < count; i++) model = model->rank == 0 ? in[i].data : model;
  TcDims shape = tc_dims_of_data(model);
  return tc_scope_create(scope, &shape);
}

TcTensor tc_applied(TcScope *scope, const TcBorrowed *kernel, const TcTensor *in) {
  if (!kernel->op && !scope->has_failed)
    scope->has_failed = !tc_unchecked(scope->exec, "is not supported on this type");
  TcData *out = kernel->op ? create_like(scope, in, kernel->op->arity) : NULL;
  if (!out) return (TcTensor){NULL, kernel->types.result};
  const TcData *operands[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < kernel->op->arity; i++) operands[i] = in[i].data;
  scope->has_failed = !tc_apply(scope->exec, kernel->op, &kernel->types, operands, out);
  tc_settle_open_lanes(scope->exec, out, kernel->types.result);
  return (TcTensor){scope->has_failed ? NULL : out, kernel->types.result};
}

TcTensor tc_chosen(TcScope *scope, TcTensor condition, TcTensor chosen, TcTensor other) {
  TcData *out = create_like(scope, (TcTensor[]){condition, chosen, other}, 3);
  scope->has_failed = !out || !tc_select(scope->exec, condition.data, chosen.data, other.data, chosen.type, out);
  return (TcTensor){scope->has_failed ? NULL : out, chosen.type};
}

static TcScalarType part_type(TcScalarType type) {
  type.is_complex = false;
  return type;
}

TcTensor tc_real(TcScope *scope, TcTensor value) {
  if (!value.type.is_complex) return value;
  return tc_hold(scope, scope->has_failed ? NULL : tc_real_part(scope->exec, value.data), part_type(value.type));
}

TcTensor tc_imaginary(TcScope *scope, TcTensor value) {
  return tc_hold(scope, scope->has_failed ? NULL : tc_imaginary_part(scope->exec, value.data), part_type(value.type));
}

TcTensor tc_complex(TcScope *scope, TcTensor real, TcTensor imaginary) {
  TcData *out = create_like(scope, (TcTensor[]){real, imaginary}, 2);
  for (int64_t i = 0; out && i < out->count; i++) tc_copy_lane(out, i, real.data, real.data->count == 1 ? 0 : i);
  if (out) tc_set_imaginary_part(out, imaginary.data);
  real.type.is_complex = true;
  return (TcTensor){out, real.type};
}
