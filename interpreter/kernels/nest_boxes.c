// Where no order can change the result, the body of a structured op runs on a box of points at once, one lane for each.
// A box spans only loops whose points write different elements, so each element still sees its updates in loop order.
#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/kernels/combiner.h"
#include "interpreter/kernels/loop_nest.h"
#include "interpreter/kernels/nest.h"
#include "interpreter/ops/affine/affine_eval.h"
#include "interpreter/schedule/concurrency.h"
#include "interpreter/schedule/sharing.h"
#include "interpreter/values/packed.h"

enum { MAX_BOX_LANES = 1024 };

const TcNest **tc_current_nest(TcExec *exec) {
  static const char key = 0;
  return (const TcNest **)tc_program_state(exec, &key, sizeof(TcNest *));
}

bool tc_report_reach(TcExec *exec, int operand, int axis, int64_t size) {
  return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "reaches outside axis %d of operand %d, of size %" PRId64,
                      axis, operand, size);
}

// The operand's elements in the box that starts at its offset.
static TcWalk box_walk(const TcNest *nest, const TcNestOperand *operand) {
  TcWalk walk = {.offset = operand->offset};
  for (int axis = 0; axis < nest->box.rank; axis++) walk.strides[axis] = operand->walk.strides[nest->box_loops[axis]];
  return walk;
}

static TcView view_along(const TcNestOperand *operand, const TcWalk *walk) {
  TcView view = {.buffer = operand->data->view->buffer, .offset = walk->offset};
  memcpy(view.strides, walk->strides, sizeof view.strides);
  return view;
}

// Reads each element of a memref once, and then repeats it along the axes on which the walk stands still.
static bool load_memref_box(const TcNest *nest, const TcNestOperand *operand, const TcWalk *walk, TcData *elements) {
  TcShape distinct = nest->box;
  for (int axis = 0; axis < distinct.rank; axis++) {
    if (walk->strides[axis] == 0) distinct.sizes[axis] = 1;
  }
  TcView view = view_along(operand, walk);
  if (tc_shape_element_count(distinct.rank, distinct.sizes) == nest->lanes)
    return tc_load_view(nest->exec, operand->plan->element, &view, distinct.rank, distinct.sizes, elements);

  TcData *loaded = tc_data_create(nest->exec, distinct.rank, distinct.sizes);
  bool ok = loaded && tc_load_view(nest->exec, operand->plan->element, &view, distinct.rank, distinct.sizes, loaded);
  TcWalk repeat = tc_row_major(distinct.rank, distinct.sizes);
  for (int axis = 0; axis < distinct.rank; axis++) {
    if (walk->strides[axis] == 0) repeat.strides[axis] = 0;
  }
  if (ok) tc_copy_box(elements, &nest->lane_order, loaded, &repeat, nest->box.rank, nest->box.sizes);
  tc_data_release(loaded);
  return ok;
}

static bool load_element(const TcNest *nest, const TcNestOperand *operand, TcData *element) {
  if (operand->data->packed) {
    tc_unpack_lane(element->lanes, operand->data->packed, operand->offset);
    return true;
  }
  if (!operand->plan->is_memref) {
    tc_copy_lane(element, 0, operand->data, operand->offset);
    return true;
  }
  TcScalarType type = operand->plan->element;
  int64_t offset = tc_byte_offset(operand->offset, tc_scalar_size(type));
  return tc_load(nest->exec, (TcAccess){.element = type}, operand->data->view->buffer, offset, element, 0, 1);
}

static bool load_box(const TcNest *nest, int index) {
  TcNestOperand *operand = &nest->operands[index];
  bool varies = false;
  for (int axis = 0; axis < nest->box.rank; axis++) varies |= operand->walk.strides[nest->box_loops[axis]] != 0;
  TcData *elements = tc_new_argument(nest->exec, nest->body, index, varies, &nest->lanes);
  operand->held = tc_data_retain(elements);
  if (!elements) return false;
  if (!varies) return load_element(nest, operand, elements);
  TcWalk walk = box_walk(nest, operand);
  if (operand->plan->is_memref) return load_memref_box(nest, operand, &walk, elements);
  if (operand->data->packed) {
    tc_unpack_box(elements->lanes, operand->data->packed, &walk, nest->box.rank, nest->box.sizes);
  } else {
    tc_copy_box(elements, &nest->lane_order, operand->data, &walk, nest->box.rank, nest->box.sizes);
  }
  return true;
}

static bool store_box(const TcNest *nest, const TcNestOperand *operand) {
  TcWalk walk = box_walk(nest, operand);
  const TcShape *box = &nest->box;
  bool is_broadcast = operand->held->count < nest->lanes;
  if (operand->result) {
    if (nest->is_shared && (operand->held->poison || operand->held->imaginary)) return false;
    TcWalk from = is_broadcast ? (TcWalk){0} : nest->lane_order;
    tc_copy_box(operand->result, &walk, operand->held, &from, box->rank, box->sizes);
    return true;
  }
  TcView view = view_along(operand, &walk);
  if (!is_broadcast)
    return tc_store_view(nest->exec, operand->plan->element, &view, box->rank, box->sizes, operand->held);
  TcData *repeated = tc_data_create(nest->exec, 1, &nest->lanes);
  if (repeated) tc_fill_lanes(repeated, operand->held, 0);
  bool ok = repeated && tc_store_view(nest->exec, operand->plan->element, &view, box->rank, box->sizes, repeated);
  tc_data_release(repeated);
  return ok;
}

static bool write_back(const TcNest *nest, TcNestOperand *operand) {
  bool ok = !operand->is_changed || store_box(nest, operand);
  tc_data_release(operand->held);
  operand->held = NULL;
  operand->is_changed = false;
  return ok;
}

static bool write_back_all(const TcNest *nest) {
  for (int i = 0; i < nest->plan->operand_count; i++) {
    if (!write_back(nest, &nest->operands[i])) return false;
  }
  return true;
}

static bool offset_at_point(const TcNest *nest, int index, int64_t *offset) {
  const TcNestOperand *operand = &nest->operands[index];
  *offset = operand->walk.offset;
  for (int loop = 0; loop < nest->plan->loop_count; loop++)
    *offset = tc_multiply_add(nest->point[loop], operand->walk.strides[loop], *offset);
  for (int axis = 0; axis < operand->plan->rank; axis++) {
    if (operand->plan->axes[axis].is_linear) continue;
    int64_t position;
    if (!tc_affine_evaluate(nest->exec, operand->plan->axes[axis].index, nest->point, NULL, &position)) return false;
    int64_t size = operand->data->shape[axis];
    if (position < 0 || position >= size) return tc_report_reach(nest->exec, index, axis, size);
    *offset = tc_multiply_add(position, operand->layout.strides[axis], *offset);
  }
  return true;
}

static bool move_to_point(const TcNest *nest, int index) {
  TcNestOperand *operand = &nest->operands[index];
  int64_t offset;
  if (!offset_at_point(nest, index, &offset)) return false;
  if (offset != operand->offset && !write_back(nest, operand)) return false;
  operand->offset = offset;
  if (!operand->plan->is_read) return true;
  if (!operand->held) return load_box(nest, index);
  tc_set_argument(nest->exec, nest->body, index, operand->held);
  return true;
}

static bool run_body(const TcNest *nest) {
  const TcNestPlan *plan = nest->plan;
  for (int i = 0; i < plan->operand_count; i++) {
    if (!move_to_point(nest, i)) return false;
  }
  tc_note_local_progress(nest->exec);
  const TcStep *yield = tc_run_code(nest->exec, nest->body);
  if (!yield) return false;
  for (int i = plan->input_count; i < plan->operand_count; i++) {
    TcNestOperand *output = &nest->operands[i];
    const TcData *yielded = tc_data_retain(tc_in(nest->exec, yield, i - plan->input_count));
    tc_data_release(output->held);
    output->held = yielded;
    output->is_changed = true;
  }
  return !nest->is_in_order || write_back_all(nest);
}

// Steps the loops that have a stride, innermost first. False after the last point.
static bool advance(TcNest *nest, const int64_t *strides) {
  for (int loop = nest->plan->loop_count - 1; loop >= 0; loop--) {
    if (strides[loop] == 0) continue;
    nest->point[loop] += strides[loop];
    if (nest->point[loop] < nest->sizes[loop]) return true;
    nest->point[loop] = 0;
  }
  return false;
}

static void place_box(TcNest *nest) {
  const int64_t *extents = nest->box_extents;
  nest->box.rank = 0;
  nest->lanes = 1;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) {
    int64_t left = nest->sizes[loop] - nest->point[loop];
    int64_t extent = left < extents[loop] ? left : extents[loop];
    if (extent <= 1) continue;
    nest->box_loops[nest->box.rank] = loop;
    nest->box.sizes[nest->box.rank++] = extent;
    nest->lanes *= extent;
  }
  nest->lane_order = tc_row_major(nest->box.rank, nest->box.sizes);
}

static bool is_large(const TcNest *nest) {
  enum { FEWEST_POINTS = 1 << 14 };
  return tc_shape_element_count(nest->plan->loop_count, nest->sizes) >= FEWEST_POINTS;
}

static void fit_boxes(TcNest *nest, int64_t room) {
  for (int loop = nest->plan->loop_count - 1; loop >= 0; loop--) {
    bool is_spanned = !nest->is_in_order && nest->body->is_lanewise && nest->plan->can_span[loop];
    nest->other_steps[loop] = !is_spanned;
    nest->box_extents[loop] = !is_spanned ? 0 : nest->sizes[loop] < room ? nest->sizes[loop] : room;
    if (is_spanned) room /= nest->box_extents[loop];
  }
}

// A large reduction to a few elements would fill one box, so it gets two, for two threads. One thread takes the same,
// so that the count of steps does not depend on how many there are.
static void size_boxes(TcNest *nest) {
  enum { FEWEST_SPLIT_LANES = 64 };
  fit_boxes(nest, MAX_BOX_LANES);
  if (!is_large(nest)) return;
  int64_t lanes = 1;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) lanes *= nest->box_extents[loop] ? nest->sizes[loop] : 1;
  if (lanes >= FEWEST_SPLIT_LANES && lanes <= MAX_BOX_LANES) fit_boxes(nest, lanes / 2);
}

// The one loop that boxes do not span, if the body only adds an input to the output, or the like. Else -1.
static int find_folded_loop(const TcNest *nest) {
  const TcCode *body = nest->body;
  const TcNestOperand *input = &nest->operands[0];
  const TcNestOperand *output = &nest->operands[nest->plan->operand_count - 1];
  if (nest->plan->input_count != 1 || nest->plan->operand_count != 2 || !nest->plan->is_linear || nest->is_in_order ||
      !output->result || input->data->view || input->data->packed || input->data->poison || output->data->poison ||
      nest->box.rank == TC_MAX_RANK || !tc_is_plain_combiner(nest->exec, body))
    return -1;
  int folded = -1;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) {
    if (!nest->other_steps[loop]) continue;
    if (folded >= 0 || output->walk.strides[loop] != 0) return -1;
    folded = loop;
  }
  return folded;
}

// The same as the body run for each point of the loop, without its setting up.
static bool fold_box(const TcNest *nest, int loop) {
  enum { POINTS_AT_ONCE = 8 };
  TcNestOperand *input = &nest->operands[0];
  TcNestOperand *output = &nest->operands[1];
  if (!offset_at_point(nest, 0, &input->offset) || !offset_at_point(nest, 1, &output->offset)) return false;
  TcData *totals = tc_data_create(nest->exec, 1, &nest->lanes);
  TcData *terms = totals ? tc_data_create(nest->exec, 2, (int64_t[]){POINTS_AT_ONCE, nest->lanes}) : NULL;
  TcWalk output_walk = box_walk(nest, output);
  if (terms) tc_copy_box(totals, &nest->lane_order, output->data, &output_walk, nest->box.rank, nest->box.sizes);

  TcShape shape = {.rank = nest->box.rank + 1};
  TcWalk walk = {.offset = input->offset, .strides = {input->walk.strides[loop]}};
  for (int axis = 0; axis < nest->box.rank; axis++) {
    shape.sizes[axis + 1] = nest->box.sizes[axis];
    walk.strides[axis + 1] = input->walk.strides[nest->box_loops[axis]];
  }
  bool ok = terms != NULL;
  for (int64_t left = nest->sizes[loop]; ok && left > 0; left -= POINTS_AT_ONCE) {
    shape.sizes[0] = left < POINTS_AT_ONCE ? left : POINTS_AT_ONCE;
    TcWalk in_order = tc_row_major(shape.rank, shape.sizes);
    tc_copy_box(terms, &in_order, input->data, &walk, shape.rank, shape.sizes);
    for (int64_t point = 0; ok && point < shape.sizes[0]; point++) {
      ok = tc_combine_plainly(nest->exec, nest->body, terms->lanes + point * nest->lanes, totals->lanes, totals->lanes,
                              nest->lanes);
    }
    walk.offset += POINTS_AT_ONCE * walk.strides[0];
  }
  if (ok) tc_copy_box(output->result, &output_walk, totals, &nest->lane_order, nest->box.rank, nest->box.sizes);
  tc_data_release(terms);
  tc_data_release(totals);
  return ok;
}

static bool run_box(TcNest *nest) {
  place_box(nest);
  int folded = find_folded_loop(nest);
  if (folded >= 0) return fold_box(nest, folded);
  do {
    if (!run_body(nest)) return false;
  } while (advance(nest, nest->other_steps));
  return write_back_all(nest);
}

bool tc_run_boxes(TcNest *nest) {
  size_boxes(nest);
  do {
    if (!run_box(nest)) return false;
  } while (advance(nest, nest->box_extents));
  return true;
}

static int64_t boxes_along(const TcNest *nest, int loop) {
  return nest->box_extents[loop] ? (nest->sizes[loop] - 1) / nest->box_extents[loop] + 1 : 1;
}

static bool run_shared_boxes(TcExec *exec, void *state, int64_t first, int64_t end) {
  TcNest nest = *(const TcNest *)state;
  size_t size = (size_t)nest.plan->operand_count * sizeof(TcNestOperand);
  nest.operands = memcpy(tc_reallocate(NULL, size), nest.operands, size);
  nest.exec = exec;
  nest.is_shared = true;
  *tc_current_nest(exec) = &nest;
  int64_t rest = first;
  for (int loop = nest.plan->loop_count - 1; loop >= 0; rest /= boxes_along(&nest, loop--))
    nest.point[loop] = rest % boxes_along(&nest, loop) * nest.box_extents[loop];
  bool ok = true;
  for (int64_t box = first; ok && box < end; box++) {
    ok = run_box(&nest);
    advance(&nest, nest.box_extents);
  }
  for (int i = 0; i < nest.plan->operand_count; i++) tc_data_release(nest.operands[i].held);
  free(nest.operands);
  *tc_current_nest(exec) = NULL;
  return ok;
}

int64_t tc_count_shared_boxes(TcNest *nest) {
  if (!is_large(nest) || nest->is_in_order) return 0;
  for (int i = 0; i < nest->plan->operand_count; i++) {
    const TcNestOperand *operand = &nest->operands[i];
    bool is_used = operand->plan->is_read || operand->result;
    if (operand->plan->is_memref || (is_used && (operand->data->poison || operand->data->imaginary))) return 0;
  }
  if (!nest->body->is_lanewise || !tc_may_share_bodies(nest->exec)) return 0;
  size_boxes(nest);
  int64_t count = 1;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) count *= boxes_along(nest, loop);
  return count > 1 ? count : 0;
}

bool tc_share_boxes(TcNest *nest, int64_t count) {
  return tc_share_body(nest->exec, nest->body, run_shared_boxes, nest, count);
}

bool tc_run_loop_index(TcExec *exec, const TcStep *step) {
  const TcNest *nest = *tc_current_nest(exec);
  int64_t loop = tc_op_int(step->op, "dim", 0);
  if (loop >= nest->plan->loop_count) return tc_unchecked(exec, "names a loop that does not exist");
  int64_t repeats = 1;
  for (int axis = nest->box.rank - 1; axis >= 0; axis--) {
    if (nest->box_loops[axis] == loop) {
      TcData *out = tc_out_shaped(exec, step, 0, 1, &nest->lanes);
      for (int64_t lane = 0; out && lane < nest->lanes; lane++)
        out->lanes[lane].integer = nest->point[loop] + (lane / repeats % nest->box.sizes[axis]);
      return out;
    }
    repeats *= nest->box.sizes[axis];
  }
  return tc_out_int(exec, step, 0, nest->point[loop]);
}
