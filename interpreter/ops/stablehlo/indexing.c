// StableHLO's gather, scatter and select_and_scatter.
#include "interpreter/ops/stablehlo/call.h"

// Goes through the indices of a gather or a scatter, in row-major order.
typedef struct Places {
  TcHloIndexing axes;
  TcTensor indices;
  TcDims index_axes; // Those of the indices that the places run along.
  TcDims shape;
  TcWalk index_walk;
  TcWalk slice_walk;
  TcDims window_axes; // Of the operand.
  TcDims window_shape;
  TcWalk window_walk; // In the slices.
  bool must_be_sorted;

  int64_t place[TC_MAX_RANK];
  int64_t start[TC_MAX_RANK]; // In the operand.
} Places;

static Places places_of(const TcHloCall *call, TcTensor indices, const TcData *slices) {
  Places places = {tc_hlo_indexing(call->op), .indices = indices};
  TcDims index_axis = tc_dims_filled(1, places.axes.index_axis);
  TcDims slice_shape = tc_dims_of_data(slices);
  TcDims slice_axes = tc_dims_others(slices->rank, &places.axes.window, NULL);
  TcWalk dense = tc_row_major(slices->rank, slices->shape);
  places.index_axes = tc_dims_others(indices.data->rank, &index_axis, NULL);
  places.shape = tc_dims_pick(&slice_shape, &slice_axes);
  places.index_walk = tc_row_major(indices.data->rank, indices.data->shape);
  places.slice_walk = tc_walk_along(&dense, &slice_axes);
  places.window_axes = tc_dims_others(call->in[0].data->rank, &places.axes.collapsed, &places.axes.operand_batch);
  places.window_shape = tc_dims_pick(&slice_shape, &places.axes.window);
  places.window_walk = tc_walk_along(&dense, &places.axes.window);
  places.must_be_sorted = tc_op_flag(call->op, "indices_are_sorted");
  return places;
}

static int64_t index_lane(const Places *places, const int64_t *place, int part) {
  TcWalk walk = tc_walk_along(&places->index_walk, &places->index_axes);
  int64_t axis = places->axes.index_axis;
  int64_t stride = axis < places->indices.data->rank ? places->index_walk.strides[axis] : 0;
  return tc_walk_at(&walk, places->shape.count, place) + part * stride;
}

// Moves to the place before, in the same batch. False if there is none.
static bool step_back(const Places *places, int64_t *place) {
  for (int i = places->shape.count - 1; i >= 0; i--) {
    if (tc_dims_find(&places->axes.indices_batch, places->index_axes.at[i]) >= 0) continue;
    if (place[i]-- > 0) return true;
    place[i] = places->shape.at[i] - 1;
  }
  return false;
}

// Each batch is sorted by itself, which is all that vmap keeps of the promise.
static bool is_out_of_order(const Places *places) {
  int64_t before[TC_MAX_RANK];
  memcpy(before, places->place, sizeof before);
  if (!step_back(places, before)) return false;
  for (int i = 0; i < places->axes.indexed.count; i++) {
    int64_t earlier = tc_index_at(places->indices, index_lane(places, before, i));
    if (earlier != places->start[places->axes.indexed.at[i]])
      return earlier > places->start[places->axes.indexed.at[i]];
  }
  return false;
}

static bool read_start(TcExec *exec, Places *places) {
  const TcHloIndexing *axes = &places->axes;
  for (int i = 0; i < axes->indexed.count; i++)
    places->start[axes->indexed.at[i]] = tc_index_at(places->indices, index_lane(places, places->place, i));
  for (int i = 0; i < axes->operand_batch.count; i++)
    places->start[axes->operand_batch.at[i]] =
        places->place[tc_dims_find(&places->index_axes, axes->indices_batch.at[i])];
  if (places->must_be_sorted && is_out_of_order(places))
    return tc_undefined(exec, TC_FINDING_PROMISE, index_lane(places, places->place, 0),
                        "promises with indices_are_sorted that its indices are sorted");
  places->window_walk.offset = tc_walk_at(&places->slice_walk, places->shape.count, places->place);
  return true;
}

static bool next_place(Places *places) {
  return tc_next_index(places->shape.count, places->shape.at, places->place);
}

static bool gather(TcHloCall *call) {
  const TcData *operand = call->in[0].data;
  TcDims sizes = tc_hlo_slice_sizes(&call->shapes, tc_dims_of_data(operand));
  TcData *out = tc_fresh_result(call, 0);
  if (!out || !tc_require_defined(call->exec, call->in[1].data, NULL, "index")) return false;
  if (out->count == 0 || tc_dims_product(&sizes) == 0) {
    tc_data_poison_all(out, tc_poison(call->op, TC_POISON_UNSPECIFIED));
    tc_settle_open_lanes(call->exec, out, call->out[0].type);
    return true;
  }
  Places places = places_of(call, call->in[1], out);
  TcWalk dense = tc_row_major(operand->rank, operand->shape);
  TcWalk window = tc_walk_along(&dense, &places.window_axes);
  do {
    if (!read_start(call->exec, &places)) return false;
    window.offset = 0;
    for (int i = 0; i < operand->rank; i++) {
      int64_t last = operand->shape[i] - sizes.at[i];
      window.offset += (places.start[i] < 0 ? 0 : places.start[i] > last ? last : places.start[i]) * dense.strides[i];
    }
    tc_copy_box(out, &places.window_walk, operand, &window, places.window_shape.count, places.window_shape.at);
  } while (next_place(&places));
  return true;
}

enum { UPDATES_AT_ONCE = 1024 };

// Combines updates into the results in their order. Those that wait have different targets, so they can go at once.
typedef struct Updater {
  TcHloCall *call;
  const TcCode *code;
  const TcTensor *updates;
  TcLane *rounds; // For each target, the last round that had it, or 0.
  int64_t round;
  bool must_be_unique;
  bool has_free_order; // Updates of one target give the same in any order.
  int count;
  int64_t targets[UPDATES_AT_ONCE];
  int64_t sources[UPDATES_AT_ONCE];
  TcTensor *terms; // The region's arguments, and then its results.
} Updater;

static Updater *start_updates(TcHloCall *call, const TcCode *code, const TcTensor *updates) {
  TcData *rounds = tc_scope_create(call->scope, &call->shapes.results[0]);
  if (!rounds) return NULL;
  memset(rounds->lanes, 0, (size_t)rounds->count * sizeof *rounds->lanes);
  Updater *updater = TC_NEW(call->arena, Updater);
  *updater = (Updater){call,
                       code,
                       updates,
                       rounds->lanes,
                       .round = 1,
                       .must_be_unique = tc_op_flag(call->op, "unique_indices"),
                       .has_free_order = code->step_count == 2 && tc_op_has_trait(code->steps[0].op, TC_COMMUTATIVE),
                       .terms = TC_NEW_ARRAY(call->arena, TcTensor, 3 * call->op->results.count)};
  return updater;
}

static bool flush_updates(Updater *updater) {
  TcHloCall *call = updater->call;
  int count = call->op->results.count;
  int mark = call->scope->held.count;
  TcDims shape = {1, {updater->count}};
  for (int i = 0; i < 2 * count; i++) {
    TcTensor from = i < count ? call->out[i] : updater->updates[i - count];
    TcData *data = tc_scope_create(call->scope, &shape);
    for (int j = 0; data && j < updater->count; j++)
      tc_copy_lane(data, j, from.data, (i < count ? updater->targets : updater->sources)[j]);
    updater->terms[i] = tc_converted_to(call->scope, (TcTensor){data, from.type}, tc_argument_type(updater->code, i));
  }
  TcTensor *combined = updater->terms + 2 * (ptrdiff_t)count;
  if (!tc_map_region(call->scope, updater->code, &shape, updater->terms, combined)) return false;
  for (int j = 0; j < updater->count; j++) {
    int64_t target = updater->targets[j];
    bool is_open = updater->rounds[target].integer < 0 && !updater->has_free_order;
    for (int i = 0; i < count; i++) {
      tc_copy_lane((TcData *)call->out[i].data, target, combined[i].data, j);
      if (is_open) tc_leave_open(call->exec, (TcData *)call->out[i].data, target);
    }
  }
  tc_scope_trim(call->scope, mark, NULL, 0);
  updater->count = 0;
  updater->round++;
  return true;
}

// The round of a target is negative from its second update on.
static bool add_update(Updater *updater, int64_t target, int64_t source) {
  int64_t last = updater->rounds[target].integer;
  if (last != 0 && updater->must_be_unique)
    return tc_undefined(updater->call->exec, TC_FINDING_PROMISE, target,
                        "promises with unique_indices that it updates no element twice");
  bool is_waiting = last == updater->round || last == -updater->round;
  if ((is_waiting || updater->count == UPDATES_AT_ONCE) && !flush_updates(updater)) return false;
  updater->rounds[target].integer = last == 0 ? updater->round : -updater->round;
  updater->targets[updater->count] = target;
  updater->sources[updater->count++] = source;
  return true;
}

static bool scatter_window(Updater *updater, const Places *places) {
  const TcData *out = updater->call->out[0].data;
  TcWalk dense = tc_row_major(out->rank, out->shape);
  int64_t within[TC_MAX_RANK] = {0};
  do {
    int64_t index[TC_MAX_RANK];
    memcpy(index, places->start, sizeof index);
    for (int i = 0; i < places->window_axes.count; i++) index[places->window_axes.at[i]] += within[i];
    bool is_inside = true;
    for (int i = 0; i < out->rank; i++) is_inside &= index[i] >= 0 && index[i] < out->shape[i];
    if (is_inside && !add_update(updater, tc_walk_at(&dense, out->rank, index),
                                 tc_walk_at(&places->window_walk, places->window_shape.count, within)))
      return false;
  } while (tc_next_index(places->window_shape.count, places->window_shape.at, within));
  return true;
}

static bool scatter(TcHloCall *call) {
  int count = call->op->results.count;
  const TcTensor *updates = call->in + count + 1;
  if (!tc_require_defined(call->exec, call->in[count].data, NULL, "index")) return false;
  Places places = places_of(call, call->in[count], updates[0].data);
  for (int i = 0; i < count; i++) {
    call->in[i] = tc_converted_to(call->scope, call->in[i], call->out[i].type);
    tc_result_copy(call, i, i);
  }
  Updater *updater = start_updates(call, call->step->regions[0], updates);
  if (!updater || updates[0].data->count == 0) return updater != NULL;
  do {
    if (!read_start(call->exec, &places) || !scatter_window(updater, &places)) return false;
  } while (next_place(&places));
  return flush_updates(updater);
}

// For each window, the operand's lane at one place in it; -1 where that is padding.
static void find_candidates(const TcHloCall *call, const TcHloWindow *window, const int64_t *within,
                            TcData *candidates) {
  const TcData *operand = call->in[0].data;
  int64_t place[TC_MAX_RANK] = {0};
  for (int64_t i = 0; i < candidates->count; i++, tc_next_index(candidates->rank, candidates->shape, place)) {
    int64_t lane = 0;
    for (int axis = 0; lane >= 0 && axis < operand->rank; axis++) {
      int64_t index = place[axis] * window->strides.at[axis] + within[axis] - window->low.at[axis];
      lane = index >= 0 && index < operand->shape[axis] ? lane * operand->shape[axis] + index : -1;
    }
    candidates->lanes[i].integer = lane;
  }
}

static bool challenge(TcHloCall *call, TcData *chosen, const TcData *candidates) {
  TcDims shape = {1, {0}};
  for (int64_t i = 0; i < chosen->count; i++)
    shape.at[0] += chosen->lanes[i].integer >= 0 && candidates->lanes[i].integer >= 0;
  TcData *held = tc_scope_create(call->scope, &shape);
  TcData *offered = tc_scope_create(call->scope, &shape);
  for (int64_t i = 0, next = 0; offered && i < chosen->count; i++) {
    if (chosen->lanes[i].integer < 0 || candidates->lanes[i].integer < 0) continue;
    tc_copy_lane(held, next, call->in[0].data, chosen->lanes[i].integer);
    tc_copy_lane(offered, next++, call->in[0].data, candidates->lanes[i].integer);
  }
  TcTensor keeps = {0};
  TcTensor arguments[] = {{held, call->in[0].type}, {offered, call->in[0].type}};
  if (!tc_map_region(call->scope, call->step->regions[0], &shape, arguments, &keeps) ||
      !tc_require_defined(call->exec, keeps.data, NULL, "choice"))
    return false;
  for (int64_t i = 0, next = 0; i < chosen->count; i++) {
    if (candidates->lanes[i].integer >= 0 && (chosen->lanes[i].integer < 0 || !keeps.data->lanes[next++].integer))
      chosen->lanes[i] = candidates->lanes[i];
  }
  return true;
}

static bool select_and_scatter(TcHloCall *call) {
  TcDims sizes = tc_hlo_list(&call->shapes, "window_dimensions");
  TcHloWindow window = tc_hlo_window(&call->shapes, sizes.count);
  TcDims windows = tc_dims_of_data(call->in[1].data);
  TcData *chosen = tc_scope_create(call->scope, &windows);
  TcData *candidates = tc_scope_create(call->scope, &windows);
  TcTensor initial = tc_converted_to(call->scope, call->in[2], call->out[0].type);
  tc_give(call, tc_repeated(call->scope, initial, &(TcDims){0}, &call->shapes.results[0]));
  Updater *updater = start_updates(call, call->step->regions[1], &call->in[1]);
  if (!updater) return false;
  for (int64_t i = 0; i < chosen->count; i++) chosen->lanes[i].integer = -1;
  int mark = call->scope->held.count;
  int64_t within[TC_MAX_RANK] = {0};
  do {
    find_candidates(call, &window, within, candidates);
    if (!challenge(call, chosen, candidates)) return false;
    tc_scope_trim(call->scope, mark, NULL, 0);
  } while (tc_next_index(sizes.count, sizes.at, within));
  for (int64_t i = 0; i < chosen->count; i++) {
    if (chosen->lanes[i].integer >= 0 && !add_update(updater, chosen->lanes[i].integer, i)) return false;
  }
  return flush_updates(updater);
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_GATHER, TC_HLO(gather, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_DYNAMIC_GATHER, TC_HLO(gather, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_TORCH_INDEX_SELECT, TC_HLO(gather, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_SCATTER, TC_HLO(scatter, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_SELECT_AND_SCATTER, TC_HLO(select_and_scatter, TC_MOVES_STORAGE)},
};

const TcOpTable tc_ops_stablehlo_indexing = {ops, TC_COUNT(ops)};
