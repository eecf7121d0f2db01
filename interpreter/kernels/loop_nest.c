// The meaning is that of the loops run in order, one point at a time. Where no order can change the result, the body
// runs on a box of points at once, one lane for each: a box spans only loops whose points write different elements,
// so each element still sees its updates in loop order.
#include "interpreter/kernels/loop_nest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/kernels/contraction.h"
#include "interpreter/memory/memrefs.h"
#include "interpreter/ops/affine/affine_eval.h"
#include "interpreter/schedule/concurrency.h"
#include "interpreter/schedule/sharing.h"
#include "interpreter/values/packed.h"

enum { MAX_BOX_LANES = 1024 };

typedef struct Operand {
  const TcOperandPlan *plan;
  const TcData *data;
  TcData *result; // The same, for an output that is a tensor.
  TcWalk layout;  // Over its own axes.
  TcWalk walk;    // Over the loops, leaving out the axes that are not linear.

  // The elements of the box at `offset`, or one that stands for all. They are kept until the operand moves on.
  const TcData *held;
  int64_t offset;
  bool is_changed;
} Operand;

typedef struct Nest {
  TcExec *exec;
  const TcNestPlan *plan;
  const TcCode *body;
  Operand *operands;
  bool is_in_order; // One point at a time, with each access made when the loops make it.
  bool is_shared;   // Other threads write to the results too.
  int64_t sizes[TC_MAX_LOOPS];
  int64_t box_extents[TC_MAX_LOOPS]; // 0 for a loop that boxes do not span,
  int64_t other_steps[TC_MAX_LOOPS]; // and 1 here.
  int64_t point[TC_MAX_LOOPS];       // The first of the box.
  TcShape box;
  int box_loops[TC_MAX_LOOPS];
  int64_t lanes;
  TcWalk lane_order;
} Nest;

// The innermost nest that this program is running.
static const Nest **current_nest(TcExec *exec) {
  static const char key = 0;
  return (const Nest **)tc_program_state(exec, &key, sizeof(Nest *));
}

static bool report_reach(TcExec *exec, int operand, int axis, int64_t size) {
  return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "reaches outside axis %d of operand %d, of size %" PRId64,
                      axis, operand, size);
}

static bool line_fits(const Nest *nest, const TcWalk *line, int64_t size) {
  double lowest = (double)line->offset;
  double highest = lowest;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) {
    double reach = (double)line->strides[loop] * (double)(nest->sizes[loop] - 1);
    *(reach < 0 ? &lowest : &highest) += reach;
  }
  return lowest >= 0 && highest < (double)size;
}

static bool check_axes(const Nest *nest, int index) {
  const Operand *operand = &nest->operands[index];
  for (int axis = 0; axis < operand->plan->rank; axis++) {
    const TcAxisPlan *indexed = &operand->plan->axes[axis];
    int64_t size = operand->data->shape[axis];
    if (indexed->index->kind == TC_AFFINE_DIMENSION && size != nest->sizes[indexed->index->value]) {
      return tc_undefined(nest->exec, TC_FINDING_SHAPE, -1,
                          "needs axis %d of operand %d to have size %" PRId64 ", not %" PRId64, axis, index,
                          nest->sizes[indexed->index->value], size);
    }
    if (indexed->is_linear && !line_fits(nest, &indexed->line, size))
      return report_reach(nest->exec, index, axis, size);
  }
  return true;
}

static void find_walk(const Nest *nest, Operand *operand) {
  const TcData *data = operand->data;
  if (operand->plan->is_memref) {
    operand->layout.offset = data->view->offset;
    memcpy(operand->layout.strides, data->view->strides, sizeof operand->layout.strides);
  } else {
    operand->layout = data->packed ? data->packed->walk : tc_row_major(operand->plan->rank, data->shape);
  }
  TcWalk *walk = &operand->walk;
  walk->offset = operand->layout.offset;
  for (int axis = 0; axis < operand->plan->rank; axis++) {
    const TcAxisPlan *indexed = &operand->plan->axes[axis];
    if (!indexed->is_linear) continue;
    int64_t stride = operand->layout.strides[axis];
    walk->offset = tc_multiply_add(indexed->line.offset, stride, walk->offset);
    for (int loop = 0; loop < nest->plan->loop_count; loop++)
      walk->strides[loop] = tc_multiply_add(indexed->line.strides[loop], stride, walk->strides[loop]);
  }
}

// Whether two indices of a memref may name one element. They cannot if each stride clears all the smaller ones.
static bool may_overlap_itself(const TcData *memref) {
  for (int axis = 0; axis < memref->rank; axis++) {
    double stride = __builtin_fabs((double)memref->view->strides[axis]);
    double smaller_reach = 0;
    for (int other = 0; other < memref->rank; other++) {
      double other_stride = __builtin_fabs((double)memref->view->strides[other]);
      if (other != axis && other_stride <= stride) smaller_reach += other_stride * (double)(memref->shape[other] - 1);
    }
    if (memref->shape[axis] > 1 && smaller_reach >= stride) return true;
  }
  return false;
}

// An input that is the output itself, in an op that visits each element once.
static bool is_updated_in_place(const Nest *nest, const Operand *input, const Operand *output) {
  for (int loop = 0; loop < nest->plan->loop_count; loop++) {
    if (!nest->plan->can_span[loop] || input->walk.strides[loop] != output->walk.strides[loop]) return false;
  }
  return input->plan->is_covered && output->plan->is_covered && input->walk.offset == output->walk.offset &&
         tc_scalar_size(input->plan->element) == tc_scalar_size(output->plan->element);
}

static bool outputs_may_alias(const Nest *nest) {
  for (int i = nest->plan->input_count; i < nest->plan->operand_count; i++) {
    const Operand *output = &nest->operands[i];
    if (!output->plan->is_memref) continue;
    if (may_overlap_itself(output->data)) return true;
    for (int earlier = 0; earlier < i; earlier++) {
      const Operand *other = &nest->operands[earlier];
      if (!other->plan->is_memref || (earlier < nest->plan->input_count && is_updated_in_place(nest, other, output)))
        continue;
      if (tc_memrefs_may_overlap(other->data, tc_scalar_size(other->plan->element), output->data,
                                 tc_scalar_size(output->plan->element)))
        return true;
    }
  }
  return false;
}

// The operand's elements in the box that starts at its offset.
static TcWalk box_walk(const Nest *nest, const Operand *operand) {
  TcWalk walk = {.offset = operand->offset};
  for (int axis = 0; axis < nest->box.rank; axis++) walk.strides[axis] = operand->walk.strides[nest->box_loops[axis]];
  return walk;
}

static TcView view_along(const Operand *operand, const TcWalk *walk) {
  TcView view = {.buffer = operand->data->view->buffer, .offset = walk->offset};
  memcpy(view.strides, walk->strides, sizeof view.strides);
  return view;
}

// Reads each element of a memref once, and then repeats it along the axes on which the walk stands still.
static bool load_memref_box(const Nest *nest, const Operand *operand, const TcWalk *walk, TcData *elements) {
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

static bool load_element(const Nest *nest, const Operand *operand, TcData *element) {
  if (operand->data->packed) {
    tc_unpack_box(element->lanes, operand->data->packed, &(TcWalk){.offset = operand->offset}, 0, NULL);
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

static bool load_box(const Nest *nest, int index) {
  Operand *operand = &nest->operands[index];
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

static bool store_box(const Nest *nest, const Operand *operand) {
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

static bool write_back(const Nest *nest, Operand *operand) {
  bool ok = !operand->is_changed || store_box(nest, operand);
  tc_data_release(operand->held);
  operand->held = NULL;
  operand->is_changed = false;
  return ok;
}

static bool write_back_all(const Nest *nest) {
  for (int i = 0; i < nest->plan->operand_count; i++) {
    if (!write_back(nest, &nest->operands[i])) return false;
  }
  return true;
}

static bool offset_at_point(const Nest *nest, int index, int64_t *offset) {
  const Operand *operand = &nest->operands[index];
  *offset = operand->walk.offset;
  for (int loop = 0; loop < nest->plan->loop_count; loop++)
    *offset = tc_multiply_add(nest->point[loop], operand->walk.strides[loop], *offset);
  for (int axis = 0; axis < operand->plan->rank; axis++) {
    if (operand->plan->axes[axis].is_linear) continue;
    int64_t position;
    if (!tc_affine_evaluate(nest->exec, operand->plan->axes[axis].index, nest->point, NULL, &position)) return false;
    int64_t size = operand->data->shape[axis];
    if (position < 0 || position >= size) return report_reach(nest->exec, index, axis, size);
    *offset = tc_multiply_add(position, operand->layout.strides[axis], *offset);
  }
  return true;
}

static bool move_to_point(const Nest *nest, int index) {
  Operand *operand = &nest->operands[index];
  int64_t offset;
  if (!offset_at_point(nest, index, &offset)) return false;
  if (offset != operand->offset && !write_back(nest, operand)) return false;
  operand->offset = offset;
  if (!operand->plan->is_read) return true;
  if (!operand->held) return load_box(nest, index);
  tc_set_argument(nest->exec, nest->body, index, operand->held);
  return true;
}

static bool run_body(const Nest *nest) {
  const TcNestPlan *plan = nest->plan;
  for (int i = 0; i < plan->operand_count; i++) {
    if (!move_to_point(nest, i)) return false;
  }
  tc_note_local_progress(nest->exec);
  const TcStep *yield = tc_run_code(nest->exec, nest->body);
  if (!yield) return false;
  for (int i = plan->input_count; i < plan->operand_count; i++) {
    Operand *output = &nest->operands[i];
    const TcData *yielded = tc_data_retain(tc_in(nest->exec, yield, i - plan->input_count));
    tc_data_release(output->held);
    output->held = yielded;
    output->is_changed = true;
  }
  return !nest->is_in_order || write_back_all(nest);
}

// Steps the loops that have a stride, innermost first. False after the last point.
static bool advance(Nest *nest, const int64_t *strides) {
  for (int loop = nest->plan->loop_count - 1; loop >= 0; loop--) {
    if (strides[loop] == 0) continue;
    nest->point[loop] += strides[loop];
    if (nest->point[loop] < nest->sizes[loop]) return true;
    nest->point[loop] = 0;
  }
  return false;
}

static void place_box(Nest *nest) {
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

static void size_boxes(Nest *nest) {
  int64_t room = MAX_BOX_LANES;
  for (int loop = nest->plan->loop_count - 1; loop >= 0; loop--) {
    bool is_spanned = !nest->is_in_order && nest->body->is_lanewise && nest->plan->can_span[loop];
    nest->other_steps[loop] = !is_spanned;
    nest->box_extents[loop] = !is_spanned ? 0 : nest->sizes[loop] < room ? nest->sizes[loop] : room;
    if (is_spanned) room /= nest->box_extents[loop];
  }
}

static bool run_box(Nest *nest) {
  place_box(nest);
  do {
    if (!run_body(nest)) return false;
  } while (advance(nest, nest->other_steps));
  return write_back_all(nest);
}

static bool run_loops(Nest *nest) {
  size_boxes(nest);
  do {
    if (!run_box(nest)) return false;
  } while (advance(nest, nest->box_extents));
  return true;
}

static int64_t boxes_along(const Nest *nest, int loop) {
  return nest->box_extents[loop] ? (nest->sizes[loop] - 1) / nest->box_extents[loop] + 1 : 1;
}

static bool run_shared_boxes(TcExec *exec, void *state, int64_t first, int64_t end) {
  Nest nest = *(const Nest *)state;
  size_t size = (size_t)nest.plan->operand_count * sizeof(Operand);
  nest.operands = memcpy(tc_reallocate(NULL, size), nest.operands, size);
  nest.exec = exec;
  nest.is_shared = true;
  *current_nest(exec) = &nest;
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
  *current_nest(exec) = NULL;
  return ok;
}

// 0 unless threads should share them.
static int64_t count_shared_boxes(Nest *nest) {
  enum { FEWEST_POINTS = 1 << 14 };
  if (tc_shape_element_count(nest->plan->loop_count, nest->sizes) < FEWEST_POINTS || nest->is_in_order) return 0;
  for (int i = 0; i < nest->plan->operand_count; i++) {
    const Operand *operand = &nest->operands[i];
    bool is_used = operand->plan->is_read || operand->result;
    if (operand->plan->is_memref || (is_used && (operand->data->poison || operand->data->imaginary))) return 0;
  }
  if (!nest->body->is_lanewise || !tc_may_share_bodies(nest->exec)) return 0;
  size_boxes(nest);
  int64_t count = 1;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) count *= boxes_along(nest, loop);
  return count > 1 ? count : 0;
}

// A result starts as its output does, unless all of that is overwritten unread.
static bool start_result(const Nest *nest, const TcStep *step, int index, bool is_empty) {
  Operand *output = &nest->operands[index];
  const TcData *start = output->data;
  output->result = tc_out_shaped(nest->exec, step, index - nest->plan->input_count, start->rank, start->shape);
  if (!output->result) return false;
  if (!start->packed && (is_empty || output->plan->is_read || !output->plan->is_covered))
    tc_copy_all(nest->exec, output->result, start);
  output->data = output->result;
  return true;
}

// A transpose or a broadcast of packed data is the same data, walked otherwise.
static bool give_packed_view(Nest *nest, const TcStep *step) {
  Operand *input = &nest->operands[0];
  const Operand *output = &nest->operands[1];
  if (!check_axes(nest, 0) || !check_axes(nest, 1)) return false;
  find_walk(nest, input);
  TcPacked view = *input->data->packed;
  view.walk.offset = input->walk.offset;
  for (int axis = 0; axis < output->plan->rank; axis++)
    view.walk.strides[axis] = input->walk.strides[output->plan->axes[axis].index->value];
  return tc_make_packed(tc_out_shaped(nest->exec, step, 0, 0, NULL), &view, output->plan->rank, output->data->shape);
}

// Reading all of a memref that the loops only touch in part could race with another program.
static bool is_worth_contracting(const Nest *nest) {
  enum { FEWEST_POINTS = 1 << 10 };
  double points = 1;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) points *= (double)nest->sizes[loop];
  for (int i = 0; i < nest->plan->operand_count; i++) {
    const Operand *operand = &nest->operands[i];
    if (operand->plan->is_memref ? !operand->plan->is_covered && !tc_runs_alone(nest->exec)
                                 : operand->data->poison != NULL)
      return false;
  }
  return nest->plan->is_contraction && !nest->is_in_order && points >= FEWEST_POINTS;
}

// As a tensor that tc_contract takes, to be released.
static Operand as_tensor(const Nest *nest, const Operand *operand, TcOperandPlan *plan) {
  const TcData *data = operand->data;
  *plan = *operand->plan;
  plan->is_memref = false;
  Operand tensor = {.plan = plan};
  if (!data->view && (!data->packed || plan->element.format == &tc_f32)) {
    tensor.result = tc_data_retain(data);
  } else {
    tensor.result = tc_data_create(nest->exec, data->rank, data->shape);
    if (tensor.result && data->packed)
      tc_unpack_box(tensor.result->lanes, data->packed, &data->packed->walk, data->rank, data->shape);
    if (tensor.result && data->view &&
        !tc_load_view(nest->exec, plan->element, data->view, data->rank, data->shape, tensor.result))
      return tensor;
  }
  tensor.data = tensor.result;
  if (tensor.data) find_walk(nest, &tensor);
  return tensor;
}

static bool run_contraction(Nest *nest) {
  enum { SUM = 2, OPERAND_COUNT };
  TcOperandPlan plans[OPERAND_COUNT];
  Operand tensors[OPERAND_COUNT] = {0};
  bool ok = true;
  bool has_poison = false;
  for (int i = 0; ok && i < OPERAND_COUNT; i++) {
    tensors[i] = as_tensor(nest, &nest->operands[i], &plans[i]);
    ok = tensors[i].data != NULL;
    has_poison |= ok && tensors[i].data->poison;
  }
  if (ok && has_poison) {
    ok = run_loops(nest);
  } else if (ok) {
    TcContraction contraction = {nest->plan->loop_count,
                                 nest->sizes,
                                 {tensors[0].data, tensors[1].data},
                                 tensors[SUM].result,
                                 {tensors[0].walk, tensors[1].walk},
                                 tensors[SUM].walk};
    const TcData *output = nest->operands[SUM].data;
    ok = tc_contract(nest->exec, &contraction) &&
         (!output->view ||
          tc_store_view(nest->exec, plans[SUM].element, output->view, output->rank, output->shape, contraction.sum));
  }
  for (int i = 0; i < OPERAND_COUNT; i++) tc_data_release(tensors[i].result);
  return ok;
}

static bool run_nest(Nest *nest, const TcStep *step, bool may_share) {
  const TcNestPlan *plan = nest->plan;
  for (int i = 0; i < plan->operand_count; i++) {
    const TcData *data = plan->operands[i].is_memref ? tc_in_memref(nest->exec, step, i) : tc_in(nest->exec, step, i);
    if (!data) return false;
    nest->operands[i] = (Operand){&plan->operands[i], .data = data};
  }
  for (int loop = 0; loop < plan->loop_count; loop++)
    nest->sizes[loop] = nest->operands[plan->loop_sources[loop].operand].data->shape[plan->loop_sources[loop].axis];
  bool is_empty = tc_shape_is_empty(plan->loop_count, nest->sizes);
  for (int loop = 0; !is_empty && loop < plan->loop_count; loop++) {
    if (plan->is_racy[loop] && nest->sizes[loop] > 1)
      return tc_undefined(nest->exec, TC_FINDING_RACE, -1,
                          "marks loop %d as parallel, but all its points update the same element", loop);
  }
  if (plan->is_packed_view && nest->operands[0].data->packed && !is_empty) return give_packed_view(nest, step);
  for (int i = 0; i < plan->operand_count; i++) {
    if (!is_empty && !check_axes(nest, i)) return false;
    if (i >= plan->input_count && !plan->operands[i].is_memref && !start_result(nest, step, i, is_empty)) return false;
    find_walk(nest, &nest->operands[i]);
  }
  nest->is_in_order = plan->has_effects || outputs_may_alias(nest);
  if (is_empty) return true;
  if (is_worth_contracting(nest)) return run_contraction(nest);
  int64_t box_count = may_share ? count_shared_boxes(nest) : 0;
  if (box_count == 0) return run_loops(nest);
  return tc_share_body(nest->exec, nest->body, run_shared_boxes, nest, box_count) || run_nest(nest, step, false);
}

bool tc_run_loop_nest(TcExec *exec, const TcStep *step) {
  const TcNestPlan *plan = step->plan;
  if (plan->has_vectors) return tc_unchecked(exec, "has elements that are not scalars");
  Nest nest = {exec, plan, step->regions[0], .operands = tc_allocate((size_t)plan->operand_count * sizeof(Operand))};
  const Nest **current = current_nest(exec);
  const Nest *outer = *current;
  *current = &nest;
  bool ok = run_nest(&nest, step, true);
  *current = outer;
  for (int i = 0; i < plan->operand_count; i++) tc_data_release(nest.operands[i].held);
  free(nest.operands);
  return ok;
}

bool tc_run_loop_index(TcExec *exec, const TcStep *step) {
  const Nest *nest = *current_nest(exec);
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
