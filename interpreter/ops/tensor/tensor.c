#include "interpreter/kernels/moves.h"
#include "interpreter/values/borrowed.h"
#include "interpreter/values/packed.h"
#include "interpreter/values/shapes.h"

static TcData *out_tensor(TcExec *exec, const TcStep *step, TcShape shape) {
  return tc_require_result_shape(exec, step, shape) ? tc_out_shaped(exec, step, 0, shape.rank, shape.sizes) : NULL;
}

static const void *prepare_empty(const TcOp *op, TcArena *arena) {
  return tc_users_overwrite(tc_op_result(op)) ? TC_NEW(arena, TcPacked) : NULL;
}

static bool run_empty(TcExec *exec, const TcStep *step) {
  if (!step->plan || exec->options->observer) return tc_run_empty(exec, step);
  const TcType *type = tc_op_result(step->op)->type;
  return tc_make_packed(tc_out_shaped(exec, step, 0, 0, NULL), step->plan, type->rank, type->shape);
}

static bool run_splat(TcExec *exec, const TcStep *step) {
  TcData *out = tc_out_dynamic(exec, step);
  if (out) tc_fill_lanes(out, tc_in(exec, step, 0), 0);
  return out;
}

// What the region yields for an index.
static const TcData *generated(TcExec *exec, const TcStep *step, int rank, const int64_t *index) {
  for (int axis = 0; axis < rank; axis++) {
    if (!tc_set_int_argument(exec, step->regions[0], axis, index[axis])) return NULL;
  }
  const TcStep *yield = tc_run_code(exec, step->regions[0]);
  return yield ? tc_in(exec, yield, 0) : NULL;
}

static bool is_inside(const TcSlice *box, const int64_t *index) {
  for (int axis = 0; axis < box->shape.rank; axis++) {
    if (index[axis] < box->offsets[axis] || index[axis] >= box->offsets[axis] + box->shape.sizes[axis]) return false;
  }
  return true;
}

static bool generate_around(TcExec *exec, const TcStep *step, TcData *out, const TcSlice *skipped) {
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < out->count; lane++, tc_next_index(out->rank, out->shape, index)) {
    if (skipped && is_inside(skipped, index)) continue;
    const TcData *element = generated(exec, step, out->rank, index);
    if (!element) return false;
    tc_copy_lane(out, lane, element, 0);
  }
  return true;
}

static bool run_generate(TcExec *exec, const TcStep *step) {
  TcData *out = tc_out_dynamic(exec, step);
  return out && generate_around(exec, step, out, NULL);
}

static bool yields_one_value(const TcOp *op) {
  const TcBlock *body = tc_op_body(op, 0);
  for (int i = 0; i < body->arguments.count; i++) {
    if (body->arguments.items[i]->uses) return false;
  }
  return tc_op_effects(op) == 0;
}

static bool fill_around(TcExec *exec, const TcStep *step, TcData *out, const TcSlice *inside) {
  if (out->count == tc_in(exec, step, 0)->count) return true;
  if (!yields_one_value(step->op)) return generate_around(exec, step, out, inside);
  const TcData *padding = generated(exec, step, out->rank, inside->offsets);
  if (padding) tc_fill_all(exec, out, padding);
  return padding;
}

static bool run_pad(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  TcSlice inside = {.shape = tc_shape_of(source)};
  TcShape shape = inside.shape;
  int64_t high[TC_MAX_RANK];
  if (!tc_in_mixed(exec, step, "low", "static_low", inside.offsets)) return false;
  if (!tc_in_mixed(exec, step, "high", "static_high", high)) return false;
  for (int axis = 0; axis < shape.rank; axis++) {
    int64_t low = inside.offsets[axis];
    if (low < 0 || high[axis] < 0) return tc_unchecked(exec, "pads axis %d by a negative amount", axis);
    if (low > TC_MAX_ELEMENTS || high[axis] > TC_MAX_ELEMENTS) return tc_unchecked(exec, "pads axis %d too far", axis);
    shape.sizes[axis] += low + high[axis];
  }
  TcData *out = out_tensor(exec, step, shape);
  if (!out || !fill_around(exec, step, out, &inside)) return false;
  tc_copy_into_box(exec, out, inside.offsets, source);
  return true;
}

static bool run_concat(TcExec *exec, const TcStep *step) {
  int axis = (int)tc_op_int(step->op, "dim", 0);
  TcShape shape = tc_shape_of(tc_in(exec, step, 0));
  for (int i = 1; i < step->op->operands.count; i++) {
    const TcData *input = tc_in(exec, step, i);
    TcShape expected = shape;
    expected.sizes[axis] = input->shape[axis];
    if (!tc_require_shape(exec, "an input", tc_shape_of(input), expected)) return false;
    shape.sizes[axis] = tc_multiply_add(input->shape[axis], 1, shape.sizes[axis]);
  }
  TcData *out = out_tensor(exec, step, shape);
  int64_t offsets[TC_MAX_RANK] = {0};
  for (int i = 0; out && i < step->op->operands.count; i++) {
    tc_copy_into_box(exec, out, offsets, tc_in(exec, step, i));
    offsets[axis] += tc_in(exec, step, i)->shape[axis];
  }
  return out;
}

// The indices follow the tensor among the operands. Each has one lane, or `count`.
static bool find_places(TcExec *exec, const TcStep *step, int operand, TcLane *places, int64_t count) {
  const TcData *tensor = tc_in(exec, step, operand);
  TcWalk walk = tensor->packed ? tensor->packed->walk : tc_row_major(tensor->rank, tensor->shape);
  for (int64_t lane = 0; lane < count; lane++) places[lane].integer = walk.offset;
  for (int axis = 0; axis < tensor->rank; axis++) {
    const TcData *indices = tc_in(exec, step, operand + 1 + axis);
    if (!tc_require_defined(exec, indices, NULL, "index")) return false;
    for (int64_t lane = 0; lane < count; lane++) {
      int64_t index = indices->lanes[indices->count > 1 ? lane : 0].integer;
      if (!tc_require_index(exec, axis, index, tensor->shape[axis])) return false;
      places[lane].integer = tc_multiply_add(index, walk.strides[axis], places[lane].integer);
    }
  }
  return true;
}

static bool run_extract(TcExec *exec, const TcStep *step) {
  const TcData *tensor = tc_in(exec, step, 0);
  int64_t count = 1;
  for (int i = 1; i < step->op->operands.count && count == 1; i++) count = tc_in(exec, step, i)->count;
  TcData *out = tc_out_shaped(exec, step, 0, count > 1, &count);
  // Each lane holds its place until the element replaces it.
  if (!out || !find_places(exec, step, 0, out->lanes, count)) return false;
  for (int64_t lane = 0; lane < count; lane++) {
    int64_t place = out->lanes[lane].integer;
    if (tensor->packed) {
      tc_unpack_lane(&out->lanes[lane], tensor->packed, place);
    } else {
      tc_copy_lane(out, lane, tensor, place);
    }
  }
  return true;
}

static bool run_insert(TcExec *exec, const TcStep *step) {
  TcLane place;
  TcData *out = find_places(exec, step, 1, &place, 1) ? tc_out_copy(exec, step, 0, 1) : NULL;
  if (out) tc_copy_lane(out, place.integer, tc_in(exec, step, 0), 0);
  return out;
}

static bool run_extract_slice(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  TcSlice slice;
  if (!tc_read_slice(exec, step, source, &slice)) return false;
  TcData *out = out_tensor(exec, step, tc_reduced_shape(step, &slice, tc_op_result(step->op)->type));
  if (!out) return false;
  TcWalk whole = tc_row_major(source->rank, source->shape);
  TcWalk from = tc_slice_walk(&slice, &whole);
  TcWalk to = tc_row_major(slice.shape.rank, slice.shape.sizes);
  tc_copy_box(out, &to, source, &from, slice.shape.rank, slice.shape.sizes);
  return true;
}

static bool run_insert_slice(TcExec *exec, const TcStep *step) {
  TcSlice slice;
  if (!tc_read_slice(exec, step, tc_in(exec, step, 1), &slice)) return false;
  const TcData *source = tc_data_retain(tc_in(exec, step, 0));
  TcData *out = tc_out_copy(exec, step, 0, 1);
  bool ok = out && tc_insert_slice(exec, step, &slice, source, out);
  tc_data_release(source);
  return ok;
}

// The slices of a tensor that gather reads and scatter writes: one for each row of coordinates.
typedef struct Coordinates {
  const TcData *indices;
  TcIntList axes;
  TcShape whole;
  TcShape slice;
  TcShape all_slices;
} Coordinates;

static Coordinates coordinates_of(const TcData *indices, TcIntList axes, const TcData *whole, int slices_rank) {
  Coordinates result = {indices, axes, tc_shape_of(whole), tc_shape_of(whole), tc_shape_of(indices)};
  bool keeps_axes = slices_rank == --result.all_slices.rank + whole->rank;
  for (int axis = 0, next = 0; axis < whole->rank; axis++) {
    bool is_indexed = next < axes.count && axes.items[next] == axis;
    next += is_indexed;
    if (is_indexed) result.slice.sizes[axis] = 1;
    if (keeps_axes || !is_indexed) result.all_slices.sizes[result.all_slices.rank++] = result.slice.sizes[axis];
  }
  return result;
}

static bool slice_at(TcExec *exec, const Coordinates *coordinates, int64_t row, TcWalk *walk) {
  *walk = tc_row_major(coordinates->whole.rank, coordinates->whole.sizes);
  for (int i = 0; i < coordinates->axes.count; i++) {
    int axis = (int)coordinates->axes.items[i];
    int64_t index = coordinates->indices->lanes[(row * coordinates->axes.count) + i].integer;
    if (!tc_require_index(exec, axis, index, coordinates->whole.sizes[axis])) return false;
    walk->offset += index * walk->strides[axis];
  }
  return true;
}

// `seen`, which is NULL if slices may repeat, has a lane for each of the whole, and is 1 where a slice starts.
static bool move_slices(TcExec *exec, const Coordinates *coordinates, TcData *to, const TcData *from, TcData *seen) {
  bool is_gather = tc_op_is(exec->step->op, TC_OP_TENSOR_GATHER);
  const TcShape *shape = &coordinates->slice;
  TcWalk in_order = tc_row_major(shape->rank, shape->sizes);
  for (int64_t row = 0; row < coordinates->indices->count / coordinates->axes.count; row++) {
    TcWalk indexed;
    if (!slice_at(exec, coordinates, row, &indexed)) return false;
    if (seen && seen->count > 0 && seen->lanes[indexed.offset].integer++ > 0)
      return tc_undefined(exec, TC_FINDING_PROMISE, row, "repeats a coordinate that must be unique");
    tc_copy_box(to, is_gather ? &in_order : &indexed, from, is_gather ? &indexed : &in_order, shape->rank,
                shape->sizes);
    in_order.offset += tc_shape_element_count(shape->rank, shape->sizes);
  }
  return true;
}

static bool move_checked_slices(TcExec *exec, const Coordinates *coordinates, TcData *to, const TcData *from) {
  if (!tc_require_defined(exec, coordinates->indices, NULL, "index")) return false;
  if (tc_op_is(exec->step->op, TC_OP_TENSOR_GATHER) && !tc_op_flag(exec->step->op, "unique"))
    return move_slices(exec, coordinates, to, from, NULL);
  TcData *seen = tc_data_create(exec, coordinates->whole.rank, coordinates->whole.sizes);
  for (int64_t lane = 0; seen && lane < seen->count; lane++) seen->lanes[lane].integer = 0;
  bool ok = seen && move_slices(exec, coordinates, to, from, seen);
  tc_data_release(seen);
  return ok;
}

static bool run_gather(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  Coordinates coordinates = coordinates_of(tc_in(exec, step, 1), tc_op_ints(step->op, "gather_dims"), source,
                                           tc_op_result(step->op)->type->rank);
  TcData *out = out_tensor(exec, step, coordinates.all_slices);
  return out && move_checked_slices(exec, &coordinates, out, source);
}

static TcData *out_reshaped(TcExec *exec, const TcStep *step, const TcData *source, TcShape shape) {
  TcData *out = out_tensor(exec, step, shape);
  if (out) tc_copy_all(exec, out, source);
  return out;
}

static bool run_scatter(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcData *dest = tc_in(exec, step, 1);
  Coordinates coordinates =
      coordinates_of(tc_in(exec, step, 2), tc_op_ints(step->op, "scatter_dims"), dest, source->rank);
  if (!tc_require_shape(exec, "a source", tc_shape_of(source), coordinates.all_slices)) return false;
  TcData *out = out_reshaped(exec, step, dest, coordinates.whole);
  return out && move_checked_slices(exec, &coordinates, out, source);
}

static bool run_cast(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  if (!tc_require_result_shape(exec, step, tc_shape_of(source))) return false;
  tc_out_share(exec, step, 0, source);
  return true;
}

static bool run_bitcast(TcExec *exec, const TcStep *step) {
  return tc_require_result_shape(exec, step, tc_shape_of(tc_in(exec, step, 0))) && tc_run_borrowed(exec, step);
}

static bool run_expand_shape(TcExec *exec, const TcStep *step) {
  TcShape shape;
  return tc_expanded_shape(exec, step, &shape) && out_reshaped(exec, step, tc_in(exec, step, 0), shape);
}

static bool run_collapse_shape(TcExec *exec, const TcStep *step) {
  TcShape shape;
  return tc_collapsed_shape(exec, step, &shape) && out_reshaped(exec, step, tc_in(exec, step, 0), shape);
}

static bool run_reshape(TcExec *exec, const TcStep *step) {
  TcShape shape;
  return tc_reshaped_shape(exec, step, tc_in(exec, step, 1), &shape) &&
         out_reshaped(exec, step, tc_in(exec, step, 0), shape);
}

// tensor.parallel_insert_slice is defined with scf.forall, which applies it.
static const TcOpMeaning ops[] = {
    {TC_OP_TENSOR_EMPTY, run_empty, .prepare = prepare_empty},
    {TC_OP_TENSOR_SPLAT, .run = run_splat},
    {TC_OP_TENSOR_FROM_ELEMENTS, .run = tc_run_from_elements},
    {TC_OP_TENSOR_GENERATE, .run = run_generate},
    {.id = TC_OP_TENSOR_YIELD},
    {TC_OP_TENSOR_DIM, .run = tc_run_dim},
    {TC_OP_TENSOR_RANK, .run = tc_run_rank},
    {TC_OP_TENSOR_EXTRACT, .run = run_extract, .is_lanewise = true},
    {TC_OP_TENSOR_INSERT, .run = run_insert},
    {TC_OP_TENSOR_EXTRACT_SLICE, .run = run_extract_slice},
    {TC_OP_TENSOR_INSERT_SLICE, .run = run_insert_slice},
    {TC_OP_TENSOR_GATHER, .run = run_gather},
    {TC_OP_TENSOR_SCATTER, .run = run_scatter},
    {TC_OP_TENSOR_CAST, .run = run_cast},
    {TC_OP_TENSOR_BITCAST, run_bitcast, .prepare = tc_prepare_bitcast},
    {TC_OP_TENSOR_EXPAND_SHAPE, .run = run_expand_shape},
    {TC_OP_TENSOR_COLLAPSE_SHAPE, .run = run_collapse_shape},
    {TC_OP_TENSOR_RESHAPE, .run = run_reshape},
    {TC_OP_TENSOR_CONCAT, .run = run_concat},
    {TC_OP_TENSOR_PAD, .run = run_pad},
};

const TcOpTable tc_ops_tensor = {ops, TC_COUNT(ops)};
