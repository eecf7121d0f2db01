// Checks the operands of a structured op, and chooses how to run it. Its meaning is that of the loops run in order, one
// point at a time.
#include "interpreter/kernels/loop_nest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/kernels/contraction.h"
#include "interpreter/kernels/nest.h"
#include "interpreter/memory/memrefs.h"
#include "interpreter/schedule/concurrency.h"
#include "interpreter/values/packed.h"

static bool line_fits(const TcNest *nest, const TcWalk *line, int64_t size) {
  double lowest = (double)line->offset;
  double highest = lowest;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) {
    double reach = (double)line->strides[loop] * (double)(nest->sizes[loop] - 1);
    *(reach < 0 ? &lowest : &highest) += reach;
  }
  return lowest >= 0 && highest < (double)size;
}

static bool check_axes(const TcNest *nest, int index) {
  const TcNestOperand *operand = &nest->operands[index];
  for (int axis = 0; axis < operand->plan->rank; axis++) {
    const TcAxisPlan *indexed = &operand->plan->axes[axis];
    int64_t size = operand->data->shape[axis];
    if (indexed->index->kind == TC_AFFINE_DIMENSION && size != nest->sizes[indexed->index->value]) {
      return tc_undefined(nest->exec, TC_FINDING_SHAPE, -1,
                          "needs axis %d of operand %d to have size %" PRId64 ", not %" PRId64, axis, index,
                          nest->sizes[indexed->index->value], size);
    }
    if (indexed->is_linear && !line_fits(nest, &indexed->line, size))
      return tc_report_reach(nest->exec, index, axis, size);
  }
  return true;
}

static void find_walk(const TcNest *nest, TcNestOperand *operand) {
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
static bool is_updated_in_place(const TcNest *nest, const TcNestOperand *input, const TcNestOperand *output) {
  for (int loop = 0; loop < nest->plan->loop_count; loop++) {
    if (!nest->plan->can_span[loop] || input->walk.strides[loop] != output->walk.strides[loop]) return false;
  }
  return input->plan->is_covered && output->plan->is_covered && input->walk.offset == output->walk.offset &&
         tc_scalar_size(input->plan->element) == tc_scalar_size(output->plan->element);
}

static bool outputs_may_alias(const TcNest *nest) {
  for (int i = nest->plan->input_count; i < nest->plan->operand_count; i++) {
    const TcNestOperand *output = &nest->operands[i];
    if (!output->plan->is_memref) continue;
    if (may_overlap_itself(output->data)) return true;
    for (int earlier = 0; earlier < i; earlier++) {
      const TcNestOperand *other = &nest->operands[earlier];
      if (!other->plan->is_memref || (earlier < nest->plan->input_count && is_updated_in_place(nest, other, output)))
        continue;
      if (tc_memrefs_may_overlap(other->data, tc_scalar_size(other->plan->element), output->data,
                                 tc_scalar_size(output->plan->element)))
        return true;
    }
  }
  return false;
}

// A result starts as its output does, unless all of that is overwritten unread. A contraction never has to start again,
// so it may take the output's storage.
static bool start_result(const TcNest *nest, const TcStep *step, int index, bool is_empty) {
  TcNestOperand *output = &nest->operands[index];
  const TcData *start = output->data;
  if (nest->plan->is_contraction) {
    output->data = output->result = tc_out_copy(nest->exec, step, 0, index);
    return output->result != NULL;
  }
  output->result = tc_out_shaped(nest->exec, step, index - nest->plan->input_count, start->rank, start->shape);
  if (!output->result) return false;
  if (!start->packed && (is_empty || output->plan->is_read || !output->plan->is_covered))
    tc_copy_all(nest->exec, output->result, start);
  output->data = output->result;
  return true;
}

// A transpose or a broadcast of packed data is the same data, walked otherwise.
static bool give_packed_view(TcNest *nest, const TcStep *step) {
  TcNestOperand *input = &nest->operands[0];
  const TcNestOperand *output = &nest->operands[1];
  if (!check_axes(nest, 0) || !check_axes(nest, 1)) return false;
  tc_note_reached(nest->exec, nest->body);
  find_walk(nest, input);
  TcPacked view = *input->data->packed;
  view.walk.offset = input->walk.offset;
  for (int axis = 0; axis < output->plan->rank; axis++)
    view.walk.strides[axis] = input->walk.strides[output->plan->axes[axis].index->value];
  return tc_make_packed(tc_out_shaped(nest->exec, step, 0, 0, NULL), &view, output->plan->rank, output->data->shape);
}

// Reading all of a memref that the loops only touch in part could race with another program.
static bool is_worth_contracting(const TcNest *nest) {
  enum { FEWEST_POINTS = 1 << 10 };
  double points = 1;
  for (int loop = 0; loop < nest->plan->loop_count; loop++) points *= (double)nest->sizes[loop];
  for (int i = 0; i < nest->plan->operand_count; i++) {
    const TcNestOperand *operand = &nest->operands[i];
    if (operand->plan->is_memref ? !operand->plan->is_covered && !tc_runs_alone(nest->exec)
                                 : operand->data->poison != NULL)
      return false;
  }
  return nest->plan->is_contraction && !nest->is_in_order && points >= FEWEST_POINTS;
}

// As a tensor that tc_contract takes, to be released.
static TcNestOperand as_tensor(const TcNest *nest, const TcNestOperand *operand, TcOperandPlan *plan) {
  const TcData *data = operand->data;
  *plan = *operand->plan;
  plan->is_memref = false;
  TcNestOperand tensor = {.plan = plan};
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

static bool run_contraction(TcNest *nest) {
  enum { SUM = 2, OPERAND_COUNT };
  tc_note_reached(nest->exec, nest->body);
  TcOperandPlan plans[OPERAND_COUNT];
  TcNestOperand tensors[OPERAND_COUNT] = {0};
  bool ok = true;
  bool has_poison = false;
  for (int i = 0; ok && i < OPERAND_COUNT; i++) {
    tensors[i] = as_tensor(nest, &nest->operands[i], &plans[i]);
    ok = tensors[i].data != NULL;
    has_poison |= ok && tensors[i].data->poison;
  }
  if (ok && has_poison) {
    ok = tc_run_boxes(nest);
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

static bool run_nest(TcNest *nest, const TcStep *step, bool may_share) {
  const TcNestPlan *plan = nest->plan;
  for (int i = 0; i < plan->operand_count; i++) {
    const TcData *data = plan->operands[i].is_memref ? tc_in_memref(nest->exec, step, i) : tc_in(nest->exec, step, i);
    if (!data) return false;
    nest->operands[i] = (TcNestOperand){&plan->operands[i], .data = data};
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
  int64_t box_count = may_share && !plan->is_contraction ? tc_count_shared_boxes(nest) : 0;
  if (box_count == 0) return tc_run_boxes(nest);
  return tc_share_boxes(nest, box_count) || run_nest(nest, step, false);
}

bool tc_run_loop_nest(TcExec *exec, const TcStep *step) {
  const TcNestPlan *plan = step->plan;
  if (plan->has_vectors) return tc_unchecked(exec, "has elements that are not scalars");
  TcNest nest = {exec, plan, step->regions[0],
                 .operands = tc_allocate((size_t)plan->operand_count * sizeof(TcNestOperand))};
  const TcNest **current = tc_current_nest(exec);
  const TcNest *outer = *current;
  *current = &nest;
  bool ok = run_nest(&nest, step, true);
  *current = outer;
  for (int i = 0; i < plan->operand_count; i++) tc_data_release(nest.operands[i].held);
  free(nest.operands);
  return ok;
}
