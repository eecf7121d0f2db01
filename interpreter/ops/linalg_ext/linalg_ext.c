// Scans, sorts and scatters. Each is the loop that its own compiler makes of it.
#include "ir/dialects/linalg_ext/linalg_ext.h"

#include <stdlib.h>

#include "interpreter/machine.h"
#include "interpreter/ops/iree/dispatch_tensors.h"
#include "interpreter/ops/linalg_ext/destination.h"

static bool pass_lane(TcExec *exec, const TcStep *step, int argument, const TcData *from, int64_t lane) {
  TcData *scalar = tc_new_argument(exec, step->regions[0], argument, 0, NULL);
  if (scalar) tc_copy_lane(scalar, 0, from, lane);
  return scalar != NULL;
}

// Gives the terminator, or NULL after a finding.
static const TcStep *run_on_lanes(TcExec *exec, const TcStep *step, const TcData *a, int64_t a_lane, const TcData *b,
                                  int64_t b_lane) {
  return pass_lane(exec, step, 0, a, a_lane) && pass_lane(exec, step, 1, b, b_lane)
             ? tc_run_code(exec, step->regions[0])
             : NULL;
}

// The lines of a tensor along the op's axis.
typedef struct Lines {
  int64_t count;
  int64_t length;
  int64_t stride;
} Lines;

static Lines lines_of(const TcStep *step, const TcData *data) {
  int64_t axis = tc_op_int(step->op, "dimension", 0);
  int64_t length = data->shape[axis];
  return (Lines){length > 0 ? data->count / length : 0, length, tc_row_major(data->rank, data->shape).strides[axis]};
}

static int64_t lane_at(Lines lines, int64_t line, int64_t position) {
  return (((line / lines.stride * lines.length) + position) * lines.stride) + (line % lines.stride);
}

static bool scan(TcExec *exec, const TcStep *step, TcData *const *operands) {
  const TcData *input = operands[0];
  TcData *output = operands[1];
  TcData *totals = operands[2];
  bool is_inclusive = tc_op_flag(step->op, "inclusive");
  TcShape rest = {0};
  for (int axis = 0; axis < input->rank; axis++) {
    if (axis != tc_op_int(step->op, "dimension", 0)) rest.sizes[rest.rank++] = input->shape[axis];
  }
  if (!tc_require_shape(exec, "an output", tc_shape_of(output), tc_shape_of(input)) ||
      !tc_require_shape(exec, "an accumulator", tc_shape_of(totals), rest))
    return false;
  Lines lines = lines_of(step, input);
  for (int64_t line = 0; line < lines.count; line++) {
    int64_t lane = lane_at(lines, line, 0);
    tc_copy_lane(output, lane, is_inclusive ? input : totals, is_inclusive ? lane : line);
    for (int64_t i = 1; i < lines.length; i++, lane += lines.stride) {
      const TcStep *yield = run_on_lanes(exec, step, output, lane, input, is_inclusive ? lane + lines.stride : lane);
      if (!yield) return false;
      tc_copy_lane(output, lane + lines.stride, tc_in(exec, yield, 0), 0);
      tc_copy_lane(totals, line, tc_in(exec, yield, 0), 0);
    }
  }
  return true;
}

static bool swap_lanes(TcExec *exec, TcData *a, int64_t a_lane, TcData *b, int64_t b_lane) {
  TcData *spare = tc_data_create(exec, 0, NULL);
  if (!spare) return false;
  tc_copy_lane(spare, 0, a, a_lane);
  tc_copy_lane(a, a_lane, b, b_lane);
  tc_copy_lane(b, b_lane, spare, 0);
  tc_data_release(spare);
  return true;
}

static bool compare_lanes(TcExec *exec, const TcStep *step, TcData *const *operands, int64_t first, int64_t second,
                          int64_t *answer) {
  for (int i = 0; i < step->regions[0]->block->arguments.count; i++) {
    if (!pass_lane(exec, step, i, operands[i / 2], i % 2 == 0 ? first : second)) return false;
  }
  const TcStep *yield = tc_run_code(exec, step->regions[0]);
  return yield && tc_in_int(exec, yield, 0, "comparison", answer);
}

static bool order_neighbours(TcExec *exec, const TcStep *step, TcData *const *operands, int64_t lane, int64_t next,
                             bool *has_swapped) {
  int count = step->regions[0]->block->arguments.count / 2;
  int64_t are_in_order = 0;
  bool ok = compare_lanes(exec, step, operands, lane, next, &are_in_order);
  if (ok && !are_in_order && tc_op_flag(step->op, "is_stable")) {
    int64_t are_reversed = 0;
    ok = compare_lanes(exec, step, operands, next, lane, &are_reversed);
    are_in_order = !are_reversed;
  }
  for (int i = 0; ok && !are_in_order && i < count; i++) ok = swap_lanes(exec, operands[i], lane, operands[i], next);
  *has_swapped |= !are_in_order;
  return ok;
}

static bool sort(TcExec *exec, const TcStep *step, TcData *const *operands) {
  for (int i = 1; i < step->op->operands.count; i++) {
    if (!tc_require_shape(exec, "an output", tc_shape_of(operands[i]), tc_shape_of(operands[0]))) return false;
  }
  int inputs = tc_op_group(step->op, "inputs").count;
  for (int i = 0; i < inputs; i++) {
    for (int64_t lane = 0; lane < operands[i]->count; lane++)
      tc_copy_lane(operands[inputs + i], lane, operands[i], lane);
  }
  Lines lines = lines_of(step, operands[0]);
  for (int64_t line = 0; line < lines.count; line++) {
    bool has_swapped = true;
    for (int64_t sweep = 0; has_swapped && sweep < lines.length; sweep++) {
      has_swapped = false;
      for (int64_t i = 0; i + 1 < lines.length; i++) {
        int64_t lane = lane_at(lines, line, i);
        if (!order_neighbours(exec, step, operands + inputs, lane, lane + lines.stride, &has_swapped)) return false;
      }
    }
  }
  return true;
}

static bool precedes(TcExec *exec, const TcStep *step, const TcData *a, int64_t a_lane, const TcData *b, int64_t b_lane,
                     int64_t *answer) {
  const TcStep *yield = run_on_lanes(exec, step, a, a_lane, b, b_lane);
  return yield && tc_in_int(exec, yield, 0, "comparison", answer);
}

// `carried` and `kept` are each values and their indices. What is displaced is carried on.
static bool insert_into_line(TcExec *exec, const TcStep *step, TcData *const *carried, TcData *const *kept,
                             int64_t line) {
  Lines lines = lines_of(step, kept[0]);
  for (int64_t i = 0; i < lines.length; i++) {
    int64_t lane = lane_at(lines, line, i);
    int64_t wins = 0;
    int64_t loses = 0;
    if (!precedes(exec, step, carried[0], 0, kept[0], lane, &wins) ||
        !precedes(exec, step, kept[0], lane, carried[0], 0, &loses))
      return false;
    bool is_earlier_equal = wins == loses && carried[1]->lanes[0].integer < kept[1]->lanes[lane].integer;
    TcPoison poison = wins == loses ? tc_worse_poison(tc_lane_poison(carried[1], 0), tc_lane_poison(kept[1], lane)) : 0;
    if (wins && !swap_lanes(exec, carried[0], 0, kept[0], lane)) return false;
    if ((wins || is_earlier_equal) && !swap_lanes(exec, carried[1], 0, kept[1], lane)) return false;
    if (poison) tc_data_set_poison(kept[1], lane, poison);
    if (poison) tc_data_set_poison(carried[1], 0, poison);
  }
  return true;
}

static bool topk(TcExec *exec, const TcStep *step, TcData *const *operands) {
  int inputs = step->op->operands.count - 2;
  TcData *const *kept = operands + inputs;
  int64_t axis = tc_op_int(step->op, "dimension", 0);
  TcShape shape = tc_shape_of(operands[0]);
  if (!tc_require_shape(exec, "indices", tc_shape_of(operands[inputs - 1]), shape)) return false;
  shape.sizes[axis] = kept[0]->shape[axis];
  if (!tc_require_shape(exec, "an output", tc_shape_of(kept[0]), shape) ||
      !tc_require_shape(exec, "an output", tc_shape_of(kept[1]), shape))
    return false;
  Lines lines = lines_of(step, operands[0]);
  bool ok = true;
  for (int64_t i = 0; ok && i < operands[0]->count; i++) {
    int64_t lane = lane_at(lines, i / lines.length, i % lines.length);
    TcData *carried[] = {tc_data_create(exec, 0, NULL), tc_data_create(exec, 0, NULL)};
    ok = carried[0] && carried[1];
    if (ok) carried[1]->lanes[0].integer = i % lines.length;
    for (int j = 0; ok && j < inputs; j++) tc_copy_lane(carried[j], 0, operands[j], lane);
    ok = ok && insert_into_line(exec, step, carried, kept, i / lines.length);
    for (int j = 0; j < TC_COUNT(carried); j++) tc_data_release(carried[j]);
  }
  return ok;
}

// A scatter or a gather.
typedef struct Indexed {
  TcIndexing indexing;
  const TcData *indices;
  const TcData *mask; // May be NULL.
  const TcData *slices;
  const TcData *whole;
} Indexed;

static bool start_indexed(TcExec *exec, const TcStep *step, TcData *const *operands, int whole, Indexed *indexed) {
  int last = step->op->operands.count - 1;
  *indexed = (Indexed){tc_indexing_of(step->op), operands[1], last == 3 ? operands[2] : NULL, operands[last - whole],
                       operands[whole]};
  TcShape shape = tc_shape_of(indexed->slices);
  shape.rank = indexed->indexing.batch_rank;
  if (indexed->mask && !(tc_require_shape(exec, "a mask", tc_shape_of(indexed->mask), shape) &&
                         tc_require_defined(exec, indexed->mask, NULL, "mask")))
    return false;
  if (indexed->indexing.has_depth_axis) shape.sizes[shape.rank++] = indexed->indexing.axes.count;
  return tc_require_shape(exec, "indices", tc_shape_of(indexed->indices), shape) &&
         tc_require_defined(exec, indexed->indices, NULL, "index");
}

static bool lane_of_place(TcExec *exec, const TcData *data, const int64_t *place, int64_t *lane) {
  *lane = 0;
  for (int axis = 0; axis < data->rank; axis++) {
    if (!tc_require_index(exec, axis, place[axis], data->shape[axis])) return false;
    *lane = (*lane * data->shape[axis]) + place[axis];
  }
  return true;
}

// IREE's scatter is TensorFlow's, and stands for StableHLO's, so it drops what is out of range. The loops that IREE
// makes of it do not. That is a fault only if the program gives the dispatch such indices.
static bool drops_update(TcExec *exec, const TcData *whole, const int64_t *place) {
  if (!tc_op_is(exec->step->op, TC_OP_IREE_LINALG_EXT_SCATTER)) return false;
  int axis = 0;
  while (axis < whole->rank && place[axis] >= 0 && place[axis] < whole->shape[axis]) axis++;
  if (axis == whole->rank || (tc_is_in_dispatch(exec) && !exec->options->drops_stray_updates)) return false;
  tc_warn(
      exec, TC_FINDING_STRAY_UPDATE,
      "drops an update at index %lld on axis %d, of size %lld; the code that IREE generates stores it out of bounds",
      (long long)place[axis], axis, (long long)whole->shape[axis]);
  return true;
}

// The lane of the whole that goes with a lane of the slices; -1 if there is none.
static bool find_indexed(TcExec *exec, const Indexed *indexed, int64_t slice_lane, int64_t *lane) {
  const TcData *slices = indexed->slices;
  int64_t place[TC_MAX_RANK] = {0};
  int64_t batch = slice_lane;
  for (int axis = slices->rank - 1; axis >= indexed->indexing.batch_rank; batch /= slices->shape[axis--])
    place[axis + indexed->whole->rank - slices->rank] = batch % slices->shape[axis];
  *lane = -1;
  if (indexed->mask && !(indexed->mask->lanes[batch].integer & 1)) return true;
  TcIntList axes = indexed->indexing.axes;
  for (int i = 0; i < axes.count; i++)
    place[axes.items[i]] =
        tc_multiply_add(indexed->indices->lanes[(batch * axes.count) + i].integer, 1, place[axes.items[i]]);
  return drops_update(exec, indexed->whole, place) || lane_of_place(exec, indexed->whole, place, lane);
}

static bool scatter(TcExec *exec, const TcStep *step, TcData *const *operands) {
  int last = step->op->operands.count - 1;
  TcData *whole = operands[last];
  Indexed indexed;
  bool ok = start_indexed(exec, step, operands, last, &indexed);
  bool *is_updated = tc_op_flag(step->op, "unique_indices") ? tc_allocate((size_t)whole->count + 1) : NULL;
  for (int64_t update = 0; ok && update < indexed.slices->count; update++) {
    int64_t lane = 0;
    ok = find_indexed(exec, &indexed, update, &lane);
    if (!ok || lane < 0) continue;
    const TcStep *yield = run_on_lanes(exec, step, indexed.slices, update, whole, lane);
    ok = yield != NULL;
    if (ok) tc_copy_lane(whole, lane, tc_in(exec, yield, 0), 0);
    if (is_updated && is_updated[lane]) tc_data_set_poison(whole, lane, tc_poison(step->op, TC_POISON_UNSPECIFIED));
    if (is_updated) is_updated[lane] = true;
  }
  free(is_updated);
  return ok;
}

static bool gather(TcExec *exec, const TcStep *step, TcData *const *operands) {
  TcData *output = operands[step->op->operands.count - 1];
  Indexed indexed;
  bool ok = start_indexed(exec, step, operands, 0, &indexed);
  for (int64_t i = 0; ok && i < output->count; i++) {
    int64_t lane = 0;
    ok = find_indexed(exec, &indexed, i, &lane);
    if (ok && lane >= 0) tc_copy_lane(output, i, indexed.whole, lane);
  }
  return ok;
}

static bool map_store(TcExec *exec, const TcStep *step, TcData *const *operands) {
  const TcData *input = operands[0];
  TcData *output = operands[1];
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t i = 0; i < input->count; i++, tc_next_index(input->rank, input->shape, index)) {
    for (int axis = 0; axis < input->rank; axis++) {
      if (!tc_set_int_argument(exec, step->regions[0], axis, index[axis])) return false;
    }
    const TcStep *yield = tc_run_code(exec, step->regions[0]);
    int64_t is_on = 0;
    if (!yield || !tc_in_int(exec, yield, output->rank, "mask", &is_on)) return false;
    if (!is_on) continue;
    int64_t place[TC_MAX_RANK] = {0};
    int64_t lane = 0;
    if (!tc_in_ints(exec, yield, (TcRange){0, output->rank}, "index", place) ||
        !lane_of_place(exec, output, place, &lane))
      return false;
    tc_copy_lane(output, lane, input, i);
  }
  return true;
}

static const TcOpMeaning ops[] = {
    TC_DESTINATION_MEANING(TC_OP_TM_TENSOR_SCAN, scan),
    TC_DESTINATION_MEANING(TC_OP_TM_TENSOR_SORT, sort),
    TC_DESTINATION_MEANING(TC_OP_TM_TENSOR_SCATTER, scatter),
    TC_DESTINATION_MEANING(TC_OP_IREE_LINALG_EXT_SCAN, scan),
    TC_DESTINATION_MEANING(TC_OP_IREE_LINALG_EXT_SORT, sort),
    TC_DESTINATION_MEANING(TC_OP_IREE_LINALG_EXT_SCATTER, scatter),
    TC_DESTINATION_MEANING(TC_OP_IREE_LINALG_EXT_GATHER, gather),
    TC_DESTINATION_MEANING(TC_OP_IREE_LINALG_EXT_TOPK, topk),
    TC_DESTINATION_MEANING(TC_OP_IREE_LINALG_EXT_MAP_STORE, map_store),
    {.id = TC_OP_TM_TENSOR_YIELD},
    {.id = TC_OP_IREE_LINALG_EXT_YIELD},
};

const TcOpTable tc_ops_linalg_ext = {ops, TC_COUNT(ops)};
