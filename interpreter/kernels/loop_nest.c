// The meaning is that of the loops run in order, one point at a time. Where no order can change the result, the body
// runs on a box of points at once, one lane for each: a box spans only loops whose points write different elements,
// so each element still sees its updates in loop order.
#include "interpreter/kernels/loop_nest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/memory/memrefs.h"
#include "interpreter/ops/affine/affine_eval.h"
#include "interpreter/schedule/concurrency.h"
#include "ir/dialects/linalg/structured.h"

enum { MAX_BOX_LANES = 1024 };

// How one axis of an operand is indexed. If it is linear, that is `line` walked over the loops.
typedef struct AxisPlan {
  const TcAffineExpr *index;
  bool is_linear;
  TcWalk line;
} AxisPlan;

typedef struct OperandPlan {
  const AxisPlan *axes;
  int rank;
  TcScalarType element;
  bool is_memref;
  bool is_read;
  bool is_covered; // Each axis has a loop of its own, so that every element is visited.
} OperandPlan;

typedef struct Plan {
  int loop_count;
  int input_count;
  int operand_count;
  const OperandPlan *operands;
  TcOperandAxis loop_sources[TC_MAX_LOOPS];
  bool can_span[TC_MAX_LOOPS];
  bool has_effects;
  bool has_vectors;
} Plan;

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

static OperandPlan plan_operand(TcArena *arena, const TcAffineMap *map, const TcType *type, const TcValue *argument) {
  AxisPlan *axes = TC_NEW_ARRAY(arena, AxisPlan, map->results.count);
  for (int axis = 0; axis < map->results.count; axis++) {
    axes[axis].index = map->results.items[axis];
    axes[axis].is_linear = add_to_line(axes[axis].index, 1, &axes[axis].line);
  }
  return (OperandPlan){
      .axes = axes,
      .rank = map->results.count,
      .element = tc_lane_type(argument->type),
      .is_memref = type->kind == TC_TYPE_MEMREF,
      .is_read = argument->uses != NULL,
      .is_covered = __builtin_popcount(plain_loops(map)) == map->results.count,
  };
}

static bool can_span(const Plan *plan, const TcAffineMap *maps, int loop) {
  for (int i = 0; i < plan->operand_count; i++) {
    if (i >= plan->input_count && !(plain_loops(&maps[i]) >> loop & 1)) return false;
    for (int axis = 0; axis < plan->operands[i].rank; axis++) {
      const AxisPlan *indexed = &plan->operands[i].axes[axis];
      if (!indexed->is_linear && tc_affine_uses_dimension(indexed->index, loop)) return false;
    }
  }
  return true;
}

const void *tc_prepare_loop_nest(const TcOp *op, TcArena *arena) {
  TcStructured structured = tc_structured(arena, op);
  OperandPlan *operands = TC_NEW_ARRAY(arena, OperandPlan, op->operands.count);
  for (int i = 0; i < op->operands.count; i++) {
    operands[i] =
        plan_operand(arena, &structured.maps[i], op->operands.items[i]->type, structured.body->arguments.items[i]);
  }
  Plan *plan = TC_NEW(arena, Plan);
  *plan = (Plan){structured.loop_count, structured.inputs.count, op->operands.count, .operands = operands};
  for (int loop = 0; loop < plan->loop_count; loop++) {
    plan->loop_sources[loop] = tc_loop_source(&structured, loop);
    plan->can_span[loop] = can_span(plan, structured.maps, loop);
  }
  TC_EACH_OP (inner, structured.body) plan->has_effects |= tc_op_effects(inner) != 0;
  for (int i = 0; i < op->operands.count; i++)
    plan->has_vectors |= tc_type_is_shaped(structured.body->arguments.items[i]->type);
  return plan;
}

typedef struct Operand {
  const OperandPlan *plan;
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
  const Plan *plan;
  const TcCode *body;
  Operand *operands;
  bool is_in_order; // One point at a time, with each access made when the loops make it.
  int64_t sizes[TC_MAX_LOOPS];
  int64_t point[TC_MAX_LOOPS]; // The first of the box.
  TcShape box;
  int box_loops[TC_MAX_LOOPS];
  int64_t lanes;
  TcWalk lane_order;
} Nest;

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
    const AxisPlan *indexed = &operand->plan->axes[axis];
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
    operand->layout = tc_row_major(operand->plan->rank, data->shape);
  }
  TcWalk *walk = &operand->walk;
  walk->offset = operand->layout.offset;
  for (int axis = 0; axis < operand->plan->rank; axis++) {
    const AxisPlan *indexed = &operand->plan->axes[axis];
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
  tc_copy_box(elements, &nest->lane_order, operand->data, &walk, nest->box.rank, nest->box.sizes);
  return true;
}

static bool store_box(const Nest *nest, const Operand *operand) {
  TcWalk walk = box_walk(nest, operand);
  const TcShape *box = &nest->box;
  bool is_broadcast = operand->held->count < nest->lanes;
  if (operand->result) {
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
  const Plan *plan = nest->plan;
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

static void place_box(Nest *nest, const int64_t *extents) {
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

static bool run_loops(Nest *nest) {
  int64_t box_extents[TC_MAX_LOOPS] = {0};
  int64_t other_steps[TC_MAX_LOOPS] = {0};
  int64_t room = MAX_BOX_LANES;
  for (int loop = nest->plan->loop_count - 1; loop >= 0; loop--) {
    if (!nest->is_in_order && nest->body->is_lanewise && nest->plan->can_span[loop]) {
      box_extents[loop] = nest->sizes[loop] < room ? nest->sizes[loop] : room;
      room /= box_extents[loop];
    } else {
      other_steps[loop] = 1;
    }
  }
  do {
    place_box(nest, box_extents);
    do {
      if (!run_body(nest)) return false;
    } while (advance(nest, other_steps));
    if (!write_back_all(nest)) return false;
  } while (advance(nest, box_extents));
  return true;
}

// A result starts as its output does, unless all of that is overwritten unread.
static bool start_result(const Nest *nest, const TcStep *step, int index, bool is_empty) {
  Operand *output = &nest->operands[index];
  const TcData *start = output->data;
  output->result = tc_out_shaped(nest->exec, step, index - nest->plan->input_count, start->rank, start->shape);
  if (!output->result) return false;
  if (is_empty || output->plan->is_read || !output->plan->is_covered)
    tc_copy_lanes(output->result, 0, start, 0, start->count);
  output->data = output->result;
  return true;
}

static bool run_nest(Nest *nest, const TcStep *step) {
  const Plan *plan = nest->plan;
  for (int i = 0; i < plan->operand_count; i++) {
    const TcData *data = plan->operands[i].is_memref ? tc_in_memref(nest->exec, step, i) : tc_in(nest->exec, step, i);
    if (!data) return false;
    nest->operands[i] = (Operand){&plan->operands[i], .data = data};
  }
  for (int loop = 0; loop < plan->loop_count; loop++)
    nest->sizes[loop] = nest->operands[plan->loop_sources[loop].operand].data->shape[plan->loop_sources[loop].axis];
  bool is_empty = tc_shape_is_empty(plan->loop_count, nest->sizes);
  for (int i = 0; i < plan->operand_count; i++) {
    if (!is_empty && !check_axes(nest, i)) return false;
    if (i >= plan->input_count && !plan->operands[i].is_memref && !start_result(nest, step, i, is_empty)) return false;
    find_walk(nest, &nest->operands[i]);
  }
  nest->is_in_order = plan->has_effects || outputs_may_alias(nest);
  return is_empty || run_loops(nest);
}

// The innermost nest that this program is running.
static const Nest **current_nest(TcExec *exec) {
  static const char key = 0;
  return (const Nest **)tc_program_state(exec, &key, sizeof(Nest *));
}

bool tc_run_loop_nest(TcExec *exec, const TcStep *step) {
  const Plan *plan = step->plan;
  if (plan->has_vectors) return tc_unchecked(exec, "has elements that are not scalars");
  Nest nest = {exec, plan, step->regions[0], .operands = tc_allocate((size_t)plan->operand_count * sizeof(Operand))};
  const Nest **current = current_nest(exec);
  const Nest *outer = *current;
  *current = &nest;
  bool ok = run_nest(&nest, step);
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
