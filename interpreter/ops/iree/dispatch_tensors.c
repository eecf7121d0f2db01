#include "interpreter/ops/iree/dispatch_tensors.h"

#include "interpreter/kernels/moves.h"

bool tc_read_dims(TcExec *exec, const TcStep *step, const TcType *type, int *next, TcShape *shape) {
  shape->rank = type->rank;
  for (int axis = 0; axis < type->rank; axis++) {
    shape->sizes[axis] = type->shape[axis];
    if (type->shape[axis] == TC_DYNAMIC && !tc_in_int(exec, step, (*next)++, "size", &shape->sizes[axis])) return false;
  }
  return tc_shape_element_count(shape->rank, shape->sizes) >= 0 ||
         tc_undefined(exec, TC_FINDING_SHAPE, -1, "has a size that is negative or too large");
}

bool tc_require_dims(TcExec *exec, const TcStep *step, int operand, int *next) {
  TcShape shape;
  return tc_read_dims(exec, step, step->op->operands.items[operand]->type, next, &shape) &&
         tc_require_shape(exec, "an operand", tc_shape_of(tc_in(exec, step, operand)), shape);
}

TcShape tc_shape_in_memory(const TcPlacedTensor *tensor) {
  TcShape shape;
  shape.rank = tc_tiled_shape(&tensor->tiling, tensor->shape.rank, tensor->shape.sizes, shape.sizes);
  return shape;
}

// Among the lanes of its shape in memory.
static int64_t tiled_lane(const TcPlacedTensor *tensor, const TcWalk *memory, const int64_t *index) {
  const TcDataTiling *tiling = &tensor->tiling;
  int rank = tensor->shape.rank;
  int64_t outer[TC_MAX_RANK];
  memcpy(outer, index, sizeof outer);
  int64_t lane = 0;
  for (int i = 0; i < tiling->tile_count; i++) {
    outer[tiling->axes[i]] /= tiling->tiles[i];
    lane += index[tiling->axes[i]] % tiling->tiles[i] * memory->strides[rank + i];
  }
  for (int i = 0; i < rank; i++) lane += outer[tiling->outer_order[i]] * memory->strides[i];
  return lane;
}

static int64_t byte_offset(const TcPlacedTensor *tensor) {
  return tc_byte_offset(tensor->offset, tc_scalar_size(tensor->element));
}

TcData *tc_load_placed(TcExec *exec, const TcPlacedTensor *tensor) {
  TcShape shape = tc_shape_in_memory(tensor);
  TcData *data = tc_data_create(exec, shape.rank, shape.sizes);
  if (data && (data->count == 0 || tc_load(exec, (TcAccess){.element = tensor->element}, tensor->buffer,
                                           byte_offset(tensor), data, 0, data->count)))
    return data;
  tc_data_release(data);
  return NULL;
}

bool tc_store_placed(TcExec *exec, const TcPlacedTensor *tensor, const TcData *contents, TcPoison padding) {
  TcShape shape = tc_shape_in_memory(tensor);
  TcData *tiled = tc_data_create(exec, shape.rank, shape.sizes);
  if (!tiled) return false;
  memset(tiled->lanes, 0, (size_t)tiled->count * sizeof(TcLane));
  if (padding) tc_data_poison_all(tiled, padding);
  TcWalk memory = tc_row_major(shape.rank, shape.sizes);
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < contents->count; lane++, tc_next_index(contents->rank, contents->shape, index))
    tc_copy_lane(tiled, tiled_lane(tensor, &memory, index), contents, lane);
  bool ok = tiled->count == 0 || tc_store(exec, (TcAccess){.element = tensor->element}, tensor->buffer,
                                          byte_offset(tensor), tiled, 0, tiled->count);
  tc_data_release(tiled);
  return ok;
}

static TcData *load_untiled(TcExec *exec, const TcPlacedTensor *tensor) {
  TcData *tiled = tc_load_placed(exec, tensor);
  TcData *contents = tiled ? tc_data_create(exec, tensor->shape.rank, tensor->shape.sizes) : NULL;
  TcWalk memory = contents ? tc_row_major(tiled->rank, tiled->shape) : (TcWalk){0};
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; contents && lane < contents->count;
       lane++, tc_next_index(contents->rank, contents->shape, index))
    tc_copy_lane(contents, lane, tiled, tiled_lane(tensor, &memory, index));
  tc_data_release(tiled);
  return contents;
}

typedef struct AccessPlan {
  const TcType *whole;
  TcDataTiling tiling;
} AccessPlan;

static const void *prepare_access(const TcOp *op, TcArena *arena) {
  const TcType *whole = tc_dispatch_tensor(op->context, op->operands.items[op->results.count == 0]->type).tensor;
  return tc_arena_copy(arena, &(AccessPlan){whole, tc_data_tiling(whole)}, sizeof(AccessPlan));
}

typedef struct Access {
  TcPlacedTensor tensor;
  TcSlice slice;
  TcView view; // Of the slice, unless the tensor is tiled.
} Access;

static bool start_access(TcExec *exec, const TcStep *step, int operand, Access *access) {
  const AccessPlan *plan = step->plan;
  const TcData *start = tc_in_memref(exec, step, operand);
  if (!start) return false;
  if (!start->view) return tc_unchecked(exec, "takes a tensor that no dispatch has bound");
  TcPlacedTensor *tensor = &access->tensor;
  *tensor =
      (TcPlacedTensor){start->view->buffer, start->view->offset, tc_lane_type(plan->whole), .tiling = plan->tiling};
  if (!tc_read_dims(exec, step, plan->whole, &(int){operand + 1}, &tensor->shape)) return false;
  TcData whole = {.rank = tensor->shape.rank};
  memcpy(whole.shape, tensor->shape.sizes, sizeof whole.shape);
  if (!tc_read_slice(exec, step, &whole, &access->slice)) return false;
  TcWalk dense = tc_row_major(whole.rank, whole.shape);
  dense.offset = tensor->offset;
  TcWalk walk = tc_slice_walk(&access->slice, &dense);
  access->view = (TcView){.buffer = tensor->buffer, .offset = walk.offset};
  memcpy(access->view.strides, walk.strides, sizeof walk.strides);
  bool is_whole = memcmp(access->slice.shape.sizes, whole.shape, (size_t)whole.rank * sizeof(int64_t)) == 0;
  return plan->tiling.tile_count == 0 || is_whole || tc_unchecked(exec, "takes a part of a tiled tensor");
}

static bool load(TcExec *exec, const TcStep *step) {
  Access access = {0};
  if (!start_access(exec, step, 0, &access)) return false;
  TcShape shape = tc_reduced_shape(step, &access.slice, tc_op_result(step->op)->type);
  TcData *out = tc_out_shaped(exec, step, 0, shape.rank, shape.sizes);
  if (!out || access.tensor.tiling.tile_count == 0)
    return out && tc_load_view(exec, access.tensor.element, &access.view, access.slice.shape.rank,
                               access.slice.shape.sizes, out);
  TcData *contents = load_untiled(exec, &access.tensor);
  if (contents) tc_copy_lanes(out, 0, contents, 0, out->count);
  tc_data_release(contents);
  return contents != NULL;
}

// Encoding a tensor pads its tiles with zeros, which a product then relies on. Other ops leave anything there.
static bool store(TcExec *exec, const TcStep *step) {
  const TcValue *source = step->op->operands.items[0];
  const TcData *value = tc_in(exec, step, 0);
  Access access = {0};
  if (!start_access(exec, step, 1, &access) ||
      !tc_require_shape(exec, "a value", tc_shape_of(value), tc_reduced_shape(step, &access.slice, source->type)))
    return false;
  if (access.tensor.tiling.tile_count == 0)
    return tc_store_view(exec, access.tensor.element, &access.view, access.slice.shape.rank, access.slice.shape.sizes,
                         value);
  if (value->rank != access.tensor.shape.rank) return tc_unchecked(exec, "drops an axis of a tiled tensor");
  bool pads = tc_op_is(source->op, TC_OP_IREE_ENCODING_SET_ENCODING);
  return tc_store_placed(exec, &access.tensor, value, pads ? 0 : tc_poison(step->op, TC_POISON_UNSPECIFIED));
}

static const TcOpMeaning ops[] = {
    {TC_OP_IREE_TENSOR_EXT_DISPATCH_TENSOR_LOAD, load, .prepare = prepare_access},
    {TC_OP_IREE_TENSOR_EXT_DISPATCH_TENSOR_STORE, store, .prepare = prepare_access},
    {TC_OP_FLOW_DISPATCH_TIE_SHAPE, .run = tc_run_identity},
};

const TcOpTable tc_ops_dispatch_tensors = {ops, TC_COUNT(ops)};
