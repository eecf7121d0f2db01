#include "interpreter/values/shapes.h"

#include <inttypes.h>

#include "ir/dialects/tensor/slices.h"

TcShape tc_shape_of(const TcData *data) {
  TcShape shape = {.rank = data->rank};
  for (int axis = 0; axis < data->rank; axis++) shape.sizes[axis] = data->shape[axis];
  return shape;
}

bool tc_shape_is_empty(int rank, const int64_t *sizes) {
  for (int axis = 0; axis < rank; axis++) {
    if (sizes[axis] == 0) return true;
  }
  return false;
}

static void print_shape(TcText *out, TcShape shape) {
  tc_text_add_char(out, '[');
  for (int axis = 0; axis < shape.rank; axis++) tc_text_format(out, "%s%" PRId64, axis ? ", " : "", shape.sizes[axis]);
  tc_text_add_char(out, ']');
}

static bool report_shape(TcExec *exec, const char *what, TcShape shape, const char *expected) {
  TcText text = {0};
  print_shape(&text, shape);
  tc_undefined(exec, TC_FINDING_SHAPE, -1, "has %s of shape %s where it needs %s", what, tc_text_string(&text),
               expected);
  tc_text_free(&text);
  return false;
}

bool tc_require_shape(TcExec *exec, const char *what, TcShape shape, TcShape expected) {
  if (shape.rank == expected.rank && memcmp(shape.sizes, expected.sizes, (size_t)shape.rank * sizeof(int64_t)) == 0)
    return true;
  TcText text = {0};
  print_shape(&text, expected);
  report_shape(exec, what, shape, tc_text_string(&text));
  tc_text_free(&text);
  return false;
}

bool tc_require_result_shape(TcExec *exec, const TcStep *step, TcShape shape) {
  const TcType *type = tc_op_result(step->op)->type;
  bool is_ranked = type->rank != TC_UNRANKED;
  bool ok = !is_ranked || type->rank == shape.rank;
  for (int axis = 0; ok && axis < shape.rank; axis++) {
    int64_t size = shape.sizes[axis];
    ok = size >= 0 && (!is_ranked || type->shape[axis] == TC_DYNAMIC || type->shape[axis] == size);
  }
  return ok || report_shape(exec, "a result", shape, type->spelling);
}

bool tc_require_index(TcExec *exec, int axis, int64_t index, int64_t size) {
  return (index >= 0 && index < size) ||
         tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "uses index %" PRId64 " on axis %d, of size %" PRId64, index,
                      axis, size);
}

bool tc_read_dynamic_shape(TcExec *exec, const TcStep *step, TcShape *shape) {
  const TcType *type = tc_op_result(step->op)->type;
  int operand = tc_op_group(step->op, "dynamicSizes").start;
  shape->rank = type->rank;
  for (int axis = 0; axis < type->rank; axis++) {
    shape->sizes[axis] = type->shape[axis];
    if (type->shape[axis] == TC_DYNAMIC && !tc_in_int(exec, step, operand++, "size", &shape->sizes[axis])) return false;
  }
  return tc_require_result_shape(exec, step, *shape);
}

static int64_t product_of(int count, const int64_t *sizes) {
  return tc_shape_is_empty(count, sizes) ? 0 : tc_shape_element_count(count, sizes);
}

static TcShape collapse(const TcOp *op, int rank, const int64_t *sizes) {
  TcShape shape = {.rank = rank};
  for (int axis = 0; axis < rank; axis++) {
    TcRange group = tc_reassociation_group(op, axis);
    shape.sizes[axis] = product_of(group.count, sizes + group.start);
  }
  return shape;
}

// With no output shape in the text, a group has at most one dynamic size, which takes what is left.
static bool infer_expansion(TcExec *exec, const TcOp *op, const TcData *source, TcShape *shape) {
  const TcType *type = tc_op_result(op)->type;
  for (int axis = 0; axis < type->rank; axis++) shape->sizes[axis] = type->shape[axis];
  for (int axis = 0; axis < source->rank; axis++) {
    TcRange group = tc_reassociation_group(op, axis);
    int64_t *unknown = NULL;
    for (int i = group.start; i < group.start + group.count; i++) {
      if (shape->sizes[i] != TC_DYNAMIC) continue;
      if (unknown) return tc_unchecked(exec, "splits an axis into several whose sizes it does not give");
      unknown = &shape->sizes[i];
      *unknown = 1;
    }
    int64_t known = product_of(group.count, shape->sizes + group.start);
    if (unknown && known > 0) *unknown = source->shape[axis] / known;
  }
  return true;
}

bool tc_expanded_shape(TcExec *exec, const TcStep *step, TcShape *shape) {
  const TcData *source = tc_in(exec, step, 0);
  shape->rank = tc_op_result(step->op)->type->rank;
  bool ok = tc_op_attr(step->op, "static_output_shape")
                ? tc_in_mixed(exec, step, "output_shape", "static_output_shape", shape->sizes)
                : infer_expansion(exec, step->op, source, shape);
  return ok && tc_require_result_shape(exec, step, *shape) &&
         tc_require_shape(exec, "a source", tc_shape_of(source), collapse(step->op, source->rank, shape->sizes));
}

bool tc_collapsed_shape(TcExec *exec, const TcStep *step, TcShape *shape) {
  *shape = collapse(step->op, tc_op_result(step->op)->type->rank, tc_in(exec, step, 0)->shape);
  return tc_require_result_shape(exec, step, *shape);
}

bool tc_reshaped_shape(TcExec *exec, const TcStep *step, const TcData *sizes, TcShape *shape) {
  if (sizes->count > TC_MAX_RANK) return tc_unchecked(exec, "makes more than %d axes", TC_MAX_RANK);
  if (!tc_require_defined(exec, sizes, NULL, "size")) return false;
  shape->rank = (int)sizes->count;
  for (int axis = 0; axis < shape->rank; axis++) shape->sizes[axis] = sizes->lanes[axis].integer;
  if (!tc_require_result_shape(exec, step, *shape)) return false;
  const TcData *source = tc_in(exec, step, 0);
  return product_of(shape->rank, shape->sizes) == product_of(source->rank, source->shape) ||
         report_shape(exec, "a result", *shape, "as many elements as its source");
}

TcData *tc_out_dynamic(TcExec *exec, const TcStep *step) {
  TcShape shape;
  return tc_read_dynamic_shape(exec, step, &shape) ? tc_out_shaped(exec, step, 0, shape.rank, shape.sizes) : NULL;
}

bool tc_run_empty(TcExec *exec, const TcStep *step) {
  TcData *out = tc_out_dynamic(exec, step);
  if (out) tc_data_poison_all(out, tc_poison(step->op, TC_POISON_UNINITIALISED));
  return out;
}

bool tc_run_hint(TcExec *exec, const TcStep *step) {
  (void)exec;
  (void)step;
  return true;
}

// A tensor has a shape whatever its elements are, but a memref may be poison as a whole.
static bool has_shape(TcExec *exec, const TcStep *step) {
  TcPoison poison =
      step->op->operands.items[0]->type->kind == TC_TYPE_MEMREF ? tc_lane_poison(tc_in(exec, step, 0), 0) : 0;
  return !poison || tc_poison_used(exec, poison, -1, "memref");
}

bool tc_run_dim(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  int64_t axis;
  if (!has_shape(exec, step) || !tc_in_int(exec, step, 1, "axis", &axis)) return false;
  if (axis < 0 || axis >= source->rank)
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "asks for axis %" PRId64 " of rank %d", axis, source->rank);
  return tc_out_int(exec, step, 0, source->shape[axis]);
}

bool tc_run_rank(TcExec *exec, const TcStep *step) {
  return has_shape(exec, step) && tc_out_int(exec, step, 0, tc_in(exec, step, 0)->rank);
}

static bool axis_fits(const TcSlice *slice, int axis, int64_t extent) {
  int64_t first = slice->offsets[axis];
  __int128 last = first + ((__int128)(slice->shape.sizes[axis] - 1) * slice->strides[axis]);
  return first >= 0 && first < extent && last >= 0 && last < extent;
}

bool tc_read_slice(TcExec *exec, const TcStep *step, const TcData *whole, TcSlice *slice) {
  int64_t *sizes = slice->shape.sizes;
  slice->shape.rank = whole->rank;
  if (!tc_in_mixed(exec, step, "offsets", "static_offsets", slice->offsets) ||
      !tc_in_mixed(exec, step, "sizes", "static_sizes", sizes) ||
      !tc_in_mixed(exec, step, "strides", "static_strides", slice->strides))
    return false;
  bool is_empty = tc_shape_is_empty(whole->rank, sizes);
  for (int axis = 0; axis < whole->rank; axis++) {
    if (sizes[axis] >= 0 && (is_empty || axis_fits(slice, axis, whole->shape[axis]))) continue;
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1,
                        "takes %" PRId64 " elements from %" PRId64 " in steps of %" PRId64
                        " on axis %d, of size %" PRId64,
                        sizes[axis], slice->offsets[axis], slice->strides[axis], axis, whole->shape[axis]);
  }
  return true;
}

TcWalk tc_slice_walk(const TcSlice *slice, const TcWalk *whole) {
  TcWalk walk = {.offset = whole->offset};
  for (int axis = 0; axis < slice->shape.rank; axis++) {
    walk.offset = tc_multiply_add(slice->offsets[axis], whole->strides[axis], walk.offset);
    walk.strides[axis] = tc_multiply_add(slice->strides[axis], whole->strides[axis], 0);
  }
  return walk;
}

TcShape tc_reduced_shape(const TcStep *step, const TcSlice *slice, const TcType *part) {
  int kept[TC_MAX_RANK];
  tc_slice_kept_axes(step->op, part, kept);
  TcShape shape = {.rank = part->rank};
  for (int axis = 0; axis < part->rank; axis++) shape.sizes[axis] = slice->shape.sizes[kept[axis]];
  return shape;
}

bool tc_insert_slice(TcExec *exec, const TcStep *step, const TcSlice *slice, const TcData *source, TcData *dest) {
  TcShape expected = tc_reduced_shape(step, slice, step->op->operands.items[0]->type);
  if (!tc_require_shape(exec, "a source", tc_shape_of(source), expected)) return false;
  TcWalk whole = tc_row_major(dest->rank, dest->shape);
  TcWalk to = tc_slice_walk(slice, &whole);
  TcWalk from = tc_row_major(slice->shape.rank, slice->shape.sizes);
  tc_copy_box(dest, &to, source, &from, slice->shape.rank, slice->shape.sizes);
  return true;
}
