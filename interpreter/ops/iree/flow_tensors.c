// IREE's ops on tensors and integers. Later stages size buffers by the `dims`, so wrong ones are undefined behaviour.
#include <inttypes.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/ops/iree/dispatch_tensors.h"
#include "interpreter/values/packed.h"

static int first_dim(const TcStep *step) {
  return tc_op_group(step->op, "dims").start;
}

static bool same_tensor(TcExec *exec, const TcStep *step) {
  bool has_dims = tc_op_group(step->op, "dims").count > 0;
  int next = first_dim(step);
  if (has_dims && tc_type_dynamic_count(step->op->operands.items[0]->type) <= step->op->operands.count - next &&
      !tc_require_dims(exec, step, 0, &next))
    return false;
  bool is_tensor = tc_op_result(step->op)->type->kind == TC_TYPE_TENSOR;
  return (!is_tensor || tc_require_result_shape(exec, step, tc_shape_of(tc_in(exec, step, 0)))) &&
         tc_run_identity(exec, step);
}

static bool import(TcExec *exec, const TcStep *step) {
  if (step->op->operands.items[0]->type->kind != TC_TYPE_TENSOR)
    return tc_unchecked(exec, "takes a buffer that is no argument");
  return same_tensor(exec, step);
}

static bool export(TcExec *exec, const TcStep *step) {
  if (tc_op_result(step->op)->type->kind != TC_TYPE_TENSOR)
    return tc_unchecked(exec, "gives a buffer that is no result");
  return same_tensor(exec, step);
}

static bool view_dim(TcExec *exec, const TcStep *step) {
  if (step->op->operands.items[0]->type->kind != TC_TYPE_TENSOR)
    return tc_unchecked(exec, "takes a buffer that is no argument");
  const TcData *tensor = tc_in(exec, step, 0);
  int64_t axis = tc_op_int(step->op, "index", 0);
  if (axis < 0 || axis >= tensor->rank)
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "names an axis that does not exist");
  return tc_out_int(exec, step, 0, tensor->shape[axis]);
}

static TcData *sized_result(TcExec *exec, const TcStep *step, int next) {
  TcShape shape;
  return tc_read_dims(exec, step, tc_op_result(step->op)->type, &next, &shape)
             ? tc_out_shaped(exec, step, 0, shape.rank, shape.sizes)
             : NULL;
}

static bool reshape(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  int next = first_dim(step);
  TcData *out = tc_require_dims(exec, step, 0, &next) ? sized_result(exec, step, next) : NULL;
  if (!out) return false;
  if (out->count != source->count) return tc_undefined(exec, TC_FINDING_SHAPE, -1, "changes the number of elements");
  tc_copy_lanes(out, 0, source, 0, out->count);
  return true;
}

static bool empty(TcExec *exec, const TcStep *step) {
  TcData *out = sized_result(exec, step, 0);
  if (out) tc_data_poison_all(out, tc_poison(step->op, TC_POISON_UNINITIALISED));
  return out != NULL;
}

static bool splat(TcExec *exec, const TcStep *step) {
  TcData *out = sized_result(exec, step, 1);
  if (out) tc_fill_lanes(out, tc_in(exec, step, 0), 0);
  return out != NULL;
}

// Flow's slices are ranges of memory, whatever their shape. Gives the first of `count` lanes.
static bool find_range(TcExec *exec, const TcStep *step, const char *group, const TcData *whole, int64_t count,
                       int64_t *lane) {
  int64_t start[TC_MAX_RANK] = {0};
  if (!tc_in_ints(exec, step, tc_op_group(step->op, group), "index", start)) return false;
  *lane = 0;
  for (int axis = 0; count > 0 && axis < whole->rank; axis++) {
    if (!tc_require_index(exec, axis, start[axis], whole->shape[axis])) return false;
    *lane = (*lane * whole->shape[axis]) + start[axis];
  }
  return *lane + count <= whole->count ||
         tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "reaches past the end of its tensor");
}

static bool load(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  int64_t lane = 0;
  TcData *out = find_range(exec, step, "indices", source, 1, &lane) ? tc_out(exec, step, 0) : NULL;
  if (out) tc_copy_lane(out, 0, source, lane);
  return out != NULL;
}

static bool slice(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  int next = first_dim(step);
  int64_t lane = 0;
  TcData *out = tc_require_dims(exec, step, 0, &next) ? sized_result(exec, step, next) : NULL;
  if (!out || !find_range(exec, step, "starts", source, out->count, &lane)) return false;
  tc_copy_lanes(out, 0, source, lane, out->count);
  return true;
}

static bool update(TcExec *exec, const TcStep *step) {
  const TcData *part = tc_in(exec, step, 0);
  int64_t lane = 0;
  const char *group = tc_op_is(step->op, TC_OP_FLOW_TENSOR_STORE) ? "indices" : "starts";
  if (!find_range(exec, step, group, tc_in(exec, step, 1), part->count, &lane)) return false;
  TcData *out = tc_out_copy(exec, step, 0, 1);
  if (out) tc_copy_lanes(out, lane, part, 0, part->count);
  return out != NULL;
}

static bool same_values(TcExec *exec, const TcStep *step) {
  for (int i = 0; i < step->op->results.count; i++) tc_out_share(exec, step, i, tc_in(exec, step, i));
  return true;
}

static bool meets(const TcTerm *assumption, uint64_t value) {
  int64_t bound = 0;
  if (tc_term_is_int(tc_term_with_key(assumption, "umin"), &bound) && value < (uint64_t)bound) return false;
  if (tc_term_is_int(tc_term_with_key(assumption, "umax"), &bound) && value > (uint64_t)bound) return false;
  return !tc_term_is_int(tc_term_with_key(assumption, "udiv"), &bound) || bound == 0 || value % (uint64_t)bound == 0;
}

static bool assume(TcExec *exec, const TcStep *step) {
  for (int i = 0; i < step->op->operands.count; i++) {
    TcAttrList rows = tc_op_attr(step->op, "assumptions")->elements.items[i]->elements;
    int64_t value = 0;
    if (!tc_in_int(exec, step, i, "operand", &value)) return false;
    int width = step->op->operands.items[i]->type->width;
    bool is_met = rows.count == 0;
    for (int row = 0; row < rows.count; row++)
      is_met |= meets(rows.items[row]->term, (uint64_t)value & (UINT64_MAX >> (64 - width)));
    if (!is_met)
      return tc_undefined(exec, TC_FINDING_PROMISE, -1, "assumes what is not true of operand %d, which is %" PRId64, i,
                          value);
  }
  return same_values(exec, step);
}

static const TcOpMeaning ops[] = {
    {TC_OP_UTIL_CALL, .run = tc_run_call},
    {TC_OP_UTIL_RETURN, .run = NULL},
    {TC_OP_UTIL_OPTIMIZATION_BARRIER, .run = same_values},
    {TC_OP_UTIL_ASSUME_INT, .run = assume},
    {TC_OP_UTIL_UNFOLDABLE_CONSTANT, .run = tc_run_constant},
    {TC_OP_HAL_TENSOR_IMPORT, .run = import},
    {TC_OP_HAL_TENSOR_EXPORT, .run = export},
    {TC_OP_HAL_BUFFER_VIEW_DIM, .run = view_dim},
    {TC_OP_FLOW_TENSOR_CONSTANT, .run = tc_run_constant},
    {TC_OP_FLOW_TENSOR_CLONE, .run = same_tensor},
    {TC_OP_FLOW_TENSOR_TIE_SHAPE, .run = same_tensor},
    {TC_OP_FLOW_TENSOR_BARRIER, .run = same_tensor},
    {TC_OP_FLOW_TENSOR_TRANSFER, .run = same_tensor},
    {TC_OP_FLOW_TENSOR_ENCODE, .run = same_tensor},
    {TC_OP_FLOW_TENSOR_RESHAPE, .run = reshape},
    {TC_OP_FLOW_TENSOR_EMPTY, .run = empty},
    {TC_OP_FLOW_TENSOR_ALLOCA, .run = empty},
    {TC_OP_FLOW_TENSOR_SPLAT, .run = splat},
    {TC_OP_FLOW_TENSOR_LOAD, .run = load},
    {TC_OP_FLOW_TENSOR_STORE, .run = update},
    {TC_OP_FLOW_TENSOR_SLICE, .run = slice},
    {TC_OP_FLOW_TENSOR_UPDATE, .run = update},
    {TC_OP_IREE_TENSOR_EXT_COMPUTE_BARRIER_START, .run = same_tensor},
    {TC_OP_IREE_TENSOR_EXT_COMPUTE_BARRIER_END, .run = same_tensor},
    {TC_OP_IREE_TENSOR_EXT_DISPATCH_WORKLOAD_ORDINAL, .run = tc_run_identity},
    {TC_OP_IREE_ENCODING_SET_ENCODING, .run = same_tensor},
    {TC_OP_IREE_ENCODING_UNSET_ENCODING, .run = same_tensor},
    {TC_OP_IREE_CODEGEN_FUSION_BARRIER, .run = tc_run_identity},
};

const TcOpTable tc_ops_flow_tensors = {ops, TC_COUNT(ops)};
