// TTGIR at tile level. Layouts say which thread holds an element, and change no value.
#include <stdlib.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/memory/pointers.h"
#include "interpreter/ops/control/loops.h"
#include "interpreter/ops/triton/shared_memory.h"
#include "interpreter/schedule/concurrency.h"
#include "interpreter/values/shapes.h"

static bool global_scratch_alloc(TcExec *exec, const TcStep *step) {
  TcScalarType byte = {.width = 8};
  TcBuffer *buffer = tc_buffer_create(exec, TC_STORAGE_LOCAL, byte, tc_op_int(step->op, "nbytes", 0));
  return buffer && tc_out_int(exec, step, 0, (int64_t)buffer->address);
}

static bool local_dealloc(TcExec *exec, const TcStep *step) {
  const TcView *view = tc_shared_view(exec, step, 0);
  return view && tc_buffer_free(exec, view->buffer);
}

static bool local_store(TcExec *exec, const TcStep *step) {
  return tc_shared_write(exec, step, 1, NULL, tc_in(exec, step, 0));
}

static bool out_poison(TcExec *exec, const TcStep *step, int index, TcPoison poison) {
  bool is_tensor = step->op->results.items[index]->type->kind == TC_TYPE_TENSOR;
  TcData *result = is_tensor ? tc_out(exec, step, index) : tc_out_shaped(exec, step, index, 0, NULL);
  if (result) tc_data_poison_all(result, poison);
  return result != NULL;
}

// Making a view has no effect, so passes may hoist it: a bad one is poison, and only its use is undefined.
static bool view_of_part(TcExec *exec, const TcStep *step) {
  const TcType *from = step->op->operands.items[0]->type;
  const TcType *to = tc_op_result(step->op)->type;
  const TcData *source = tc_in(exec, step, 0);
  if (tc_lane_poison(source, 0) || !source->view) return tc_run_identity(exec, step);

  TcIntList constants = tc_op_ints(step->op, "offsets");
  int64_t along_one[TC_MAX_RANK] = {0};
  if (tc_op_is(step->op, TC_OP_TTNG_TMEM_SUBSLICE)) {
    along_one[tc_op_int(step->op, "dim", 1)] = tc_op_int(step->op, "offset", 0);
    constants = (TcIntList){along_one, from->rank, 0};
  }
  TcView view = *source->view;
  int dropped = from->rank - to->rank;
  for (int i = 0; i < from->rank; i++) {
    const TcData *given = 1 + i < step->op->operands.count ? tc_in(exec, step, 1 + i) : NULL;
    if (given && tc_lane_poison(given, 0)) return out_poison(exec, step, 0, tc_lane_poison(given, 0));
    int64_t offset = given ? given->lanes[0].integer : i < constants.count ? constants.items[i] : 0;
    int64_t size = i < dropped ? 1 : to->shape[i - dropped];
    if (offset < 0 || offset > from->shape[i] - size)
      return out_poison(exec, step, 0, tc_poison(step->op, TC_POISON_OUT_OF_RANGE));
    view.offset += offset * source->view->strides[i];
    if (i >= dropped) view.strides[i - dropped] = source->view->strides[i];
  }
  return tc_out_view(exec, step, 0, &view, to->rank, to->shape) != NULL;
}

// Waits count groups, so a token holds nothing.
static bool out_token(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, 0);
}

static bool async_copy(TcExec *exec, const TcStep *step) {
  TcAccess access = {.element = tc_lane_type(step->op->operands.items[1]->type->element)};
  TcData *data = tc_gather_or_zero(exec, step, access, tc_in(exec, step, 0));
  bool ok = data && tc_shared_write(exec, step, 1, tc_async_open_group(exec, TC_ASYNC_COPIES), data);
  tc_data_release(data);
  return ok && out_token(exec, step);
}

static bool async_commit_group(TcExec *exec, const TcStep *step) {
  tc_async_commit(exec, TC_ASYNC_COPIES);
  return out_token(exec, step);
}

static bool async_wait(TcExec *exec, const TcStep *step) {
  tc_async_wait(exec, TC_ASYNC_COPIES, tc_op_int(step->op, "num", 0));
  return out_token(exec, step);
}

static bool predicate_stage(TcExec *exec, const TcStep *step) {
  enum { INDEX, BOUND, STEP, COUNT };
  int64_t loop[COUNT];
  if (!tc_in_ints(exec, step, (TcRange){0, COUNT}, "loop bound", loop)) return false;
  uint64_t ahead = (uint64_t)tc_op_int(step->op, "maxStage", 0) - (uint64_t)tc_op_int(step->op, "stage", 0);
  int width = step->op->operands.items[0]->type->width;
  int64_t bound = tc_int_canonical(width, (uint64_t)loop[BOUND] - ahead * (uint64_t)loop[STEP]);
  return tc_out_int(exec, step, 0, loop[INDEX] < bound);
}

static bool mask(TcExec *exec, const TcStep *step) {
  int64_t is_on;
  if (!tc_in_int(exec, step, 0, "predicate", &is_on)) return false;
  if (is_on) return tc_run_chosen_region(exec, step, 0);
  for (int i = 0; i < step->op->results.count; i++) {
    if (!out_poison(exec, step, i, tc_poison(step->op, TC_POISON_UNSPECIFIED))) return false;
  }
  return true;
}

static bool warp_specialize(TcExec *exec, const TcStep *step) {
  int count = step->op->regions.count;
  for (int part = 1; part < count; part++) {
    for (int i = 0; i < step->op->operands.count; i++)
      tc_set_argument(exec, step->regions[part], i, tc_in(exec, step, i));
  }
  const TcStep **terminators = (const TcStep **)tc_allocate((size_t)count * sizeof(const TcStep *));
  bool ok = tc_run_concurrently(exec, step->regions, count, terminators);
  if (ok) tc_out_yielded(exec, step, terminators[0], 0);
  free((void *)terminators);
  return ok;
}

// The threads of a program are not told apart, so barriers and fences have nothing to order.
static const TcOpMeaning ops[] = {
    {TC_OP_TTG_LOCAL_BARRIER, .run = tc_run_hint},
    {TC_OP_TTG_BARRIER, .run = tc_run_hint},
    {TC_OP_TTNG_TMEM_WAIT, .run = tc_run_hint},
    {TC_OP_TTNG_FENCE_ASYNC_SHARED, .run = tc_run_hint},
    {TC_OP_TTNG_TENSORMAP_FENCEPROXY_ACQUIRE, .run = tc_run_hint},
    {TC_OP_TTNG_CLUSTER_ARRIVE, .run = tc_run_hint},
    {TC_OP_TTNG_CLUSTER_WAIT, .run = tc_run_hint},
    {TC_OP_TTNG_CLUSTER_BARRIER, .run = tc_run_hint},
    {TC_OP_TTNG_FENCE_MBARRIER_INIT_RELEASE_CLUSTER, .run = tc_run_hint},
    {TC_OP_TTG_CONVERT_LAYOUT, .run = tc_run_identity},
    {TC_OP_TTNG_REINTERPRET_TENSOR_DESCRIPTOR, .run = tc_run_identity},
    {TC_OP_TTNG_TENSOR_DESC_TO_TMA_PTR, .run = tc_run_identity},
    {TC_OP_TTG_GLOBAL_SCRATCH_ALLOC, .run = global_scratch_alloc},
    {TC_OP_TTG_LOCAL_ALLOC, .run = tc_shared_allocate},
    {TC_OP_TTG_LOCAL_DEALLOC, .run = local_dealloc},
    {TC_OP_TTG_LOCAL_LOAD, .run = tc_shared_load},
    {TC_OP_TTG_LOCAL_STORE, .run = local_store},
    {TC_OP_TTG_MEMDESC_INDEX, .run = view_of_part},
    {TC_OP_TTG_MEMDESC_SUBVIEW, .run = view_of_part},
    {TC_OP_TTG_MEMDESC_SUBSLICE, .run = view_of_part},
    {TC_OP_TTNG_TMEM_SUBSLICE, .run = view_of_part},
    {TC_OP_TTG_MEMDESC_TRANS, .run = tc_shared_transpose},
    {TC_OP_TTG_MEMDESC_RESHAPE, .run = tc_shared_reshape},
    {TC_OP_TTG_ASYNC_COPY_GLOBAL_TO_LOCAL, .run = async_copy},
    {TC_OP_TTG_ASYNC_COMMIT_GROUP, .run = async_commit_group},
    {TC_OP_TTG_ASYNC_WAIT, .run = async_wait},
    {TC_OP_TTG_PREDICATE_STAGE, .run = predicate_stage},
    {TC_OP_TTG_MASK, .run = mask},
    {.id = TC_OP_TTG_MASK_RETURN},
    {TC_OP_TTG_WARP_SPECIALIZE, .run = warp_specialize},
    {.id = TC_OP_TTG_WARP_YIELD},
    {.id = TC_OP_TTG_WARP_RETURN},
    {TC_OP_NVWS_WARP_GROUP, .run = warp_specialize},
    {.id = TC_OP_NVWS_WARP_GROUP_YIELD},
    {.id = TC_OP_NVWS_WARP_GROUP_RETURN},
};

const TcOpTable tc_ops_ttg = {ops, TC_COUNT(ops)};
