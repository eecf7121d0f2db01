// The dist dialect: one-sided gets and puts.
#include <inttypes.h>

#include "interpreter/memory/memrefs.h"
#include "interpreter/ops/dist/dist_operands.h"
#include "interpreter/schedule/concurrency.h"

// Where the active lanes of a tensor or a tile lie in some rank's window.
typedef struct Place {
  const TcType *type;
  TcBuffer *window;
  TcWalk walk;
  int64_t valid[TC_MAX_RANK];
} Place;

static bool check_context(TcExec *exec, const TcStep *step, const TcBuffer *window) {
  const TcData *context = tc_in_named(exec, step, "context");
  if (!context) return true;
  if (!tc_require_defined(exec, context, NULL, "context")) return false;
  return context->lanes[0].bits == window->address ||
         tc_undefined(exec, TC_FINDING_CONTEXT, -1, "reaches arg%d through the context of another distributed tensor",
                      window->argument);
}

static bool find_window(TcExec *exec, const TcStep *step, Place *place) {
  const TcOp *op = step->op;
  place->type = (op->results.count > 0 ? tc_op_result(op) : tc_op_operand(op, "value"))->type;
  for (int i = 0; i < place->type->rank; i++) place->valid[i] = place->type->shape[i];
  place->window = tc_in_window(exec, step, "window");
  if (!place->window || !check_context(exec, step, place->window) || !tc_interleave(exec)) return false;
  if (!tc_op_operand(op, "peer")) return true;
  int peer = 0;
  if (!tc_in_member(exec, step, "peer", *tc_current_domain(exec), &peer)) return false;
  place->window = tc_window_of(exec, place->window, peer);
  return true;
}

static bool find_box(TcExec *exec, const TcStep *step, Place *place) {
  int64_t offsets[TC_MAX_RANK];
  if (!find_window(exec, step, place) || !tc_in_mixed(exec, step, "offsets", "static_offsets", offsets)) return false;
  const TcType *window = tc_op_operand(step->op, "window")->type;
  TcWalk dense = tc_row_major(window->rank, window->shape);
  int added = window->rank - place->type->rank;
  for (int i = 0; i < window->rank; i++) {
    int64_t size = i < added ? 1 : place->type->shape[i - added];
    if (offsets[i] < 0 || offsets[i] > window->shape[i] - size) {
      return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1,
                          "has offset %" PRId64 " and size %" PRId64 " in dimension %d of arg%d of rank %d, which has "
                          "%" PRId64,
                          offsets[i], size, i, place->window->argument, place->window->rank, window->shape[i]);
    }
    place->walk.offset += offsets[i] * dense.strides[i];
    if (i >= added) place->walk.strides[i - added] = dense.strides[i];
  }
  return true;
}

static bool find_tile(TcExec *exec, const TcStep *step, Place *place) {
  if (!find_window(exec, step, place) ||
      !tc_in_int(exec, step, tc_op_group(step->op, "offset").start, "offset", &place->walk.offset) ||
      !tc_in_mixed(exec, step, "strides", "static_strides", place->walk.strides) ||
      !tc_in_mixed(exec, step, "valid", "static_valid", place->valid))
    return false;
  for (int i = 0; i < place->type->rank; i++) {
    if (place->valid[i] < 0) place->valid[i] = 0;
    if (place->valid[i] > place->type->shape[i]) place->valid[i] = place->type->shape[i];
  }
  return true;
}

// Loads the active lanes of `to`, or stores those of `from`.
static bool transfer(TcExec *exec, const Place *place, TcData *to, const TcData *from) {
  int rank = place->type->rank;
  if (tc_shape_element_count(rank, place->valid) == 0) return true;
  TcWalk lanes = tc_row_major(rank, place->type->shape);
  int64_t run = rank > 0 && place->walk.strides[rank - 1] == 1 ? place->valid[--rank] : 1;
  TcAccess access = {.element = tc_lane_type(place->type)};
  int64_t index[TC_MAX_RANK] = {0};
  do {
    int64_t element = place->walk.offset;
    for (int i = 0; i < rank; i++) element = tc_multiply_add(index[i], place->walk.strides[i], element);
    int64_t offset = tc_byte_offset(element, tc_scalar_size(access.element));
    int64_t lane = tc_walk_at(&lanes, rank, index);
    if (!(to ? tc_load(exec, access, place->window, offset, to, lane, run)
             : tc_store(exec, access, place->window, offset, from, lane, run)))
      return false;
  } while (tc_next_index(rank, place->valid, index));
  return true;
}

static bool run_get(TcExec *exec, const TcStep *step) {
  Place place = {0};
  TcData *out = find_box(exec, step, &place) ? tc_out(exec, step, 0) : NULL;
  return out && transfer(exec, &place, out, NULL);
}

static bool run_put(TcExec *exec, const TcStep *step) {
  Place place = {0};
  return find_box(exec, step, &place) && transfer(exec, &place, NULL, tc_in_named(exec, step, "value"));
}

static bool run_tile_get(TcExec *exec, const TcStep *step) {
  Place place = {0};
  if (!find_tile(exec, step, &place)) return false;
  TcData *out = tc_out_copy(exec, step, 0, tc_op_group(step->op, "staging").start);
  return out && transfer(exec, &place, out, NULL);
}

static bool run_tile_put(TcExec *exec, const TcStep *step) {
  Place place = {0};
  return find_tile(exec, step, &place) && transfer(exec, &place, NULL, tc_in_named(exec, step, "value"));
}

static bool run_remote_load(TcExec *exec, const TcStep *step) {
  Place place = {0};
  TcData *out = find_tile(exec, step, &place) ? tc_out(exec, step, 0) : NULL;
  if (!out) return false;
  const TcData *fill = tc_in_named(exec, step, "fill");
  if (fill) {
    tc_fill_lanes(out, fill, 0);
  } else if (tc_shape_element_count(out->rank, place.valid) < out->count) {
    tc_data_poison_all(out, tc_poison(step->op, TC_POISON_UNSPECIFIED));
  }
  return transfer(exec, &place, out, NULL);
}

static const TcOpMeaning ops[] = {
    {TC_OP_DIST_GET, .run = run_get},
    {TC_OP_DIST_PUT, .run = run_put},
    {TC_OP_DIST_TILE_GET, .run = run_tile_get},
    {TC_OP_DIST_TILE_PUT, .run = run_tile_put},
    {TC_OP_DIST_REMOTE_LOAD, .run = run_remote_load},
};

const TcOpTable tc_ops_dist_access = {ops, TC_COUNT(ops)};
