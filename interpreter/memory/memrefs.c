#include "interpreter/memory/memrefs.h"

#include <inttypes.h>
#include <stdlib.h>

#include "ir/dialects/tensor/slices.h"

TcMemrefElement tc_memref_element(const TcType *memref) {
  TcScalarType scalar = tc_lane_type(memref->element);
  int64_t lanes = tc_type_element_count(memref->element);
  return (TcMemrefElement){scalar, lanes, lanes * tc_scalar_size(scalar)};
}

bool tc_locate_element(TcExec *exec, const TcStep *step, int operand, int64_t *position) {
  const TcData *memref = tc_in_memref(exec, step, operand);
  if (!memref) return false;
  *position = memref->view->offset;
  for (int axis = 0; axis < memref->rank; axis++) {
    int64_t index;
    if (!tc_in_int(exec, step, operand + 1 + axis, "index", &index)) return false;
    if (!tc_require_index(exec, axis, index, memref->shape[axis])) return false;
    *position = tc_multiply_add(index, memref->view->strides[axis], *position);
  }
  return true;
}

static bool report_layout(TcExec *exec, const char *what, int64_t actual, const TcType *type) {
  return tc_undefined(exec, TC_FINDING_SHAPE, -1, "has a result with %s %" PRId64 " where it needs %s", what, actual,
                      type->spelling);
}

// A stride that no element depends on is taken from the type.
static bool conform_to_layout(TcExec *exec, const TcType *type, TcShape shape, TcView *view) {
  TcWalk promised;
  if (type->rank == TC_UNRANKED || !tc_memref_strides(type, promised.strides, &promised.offset)) return true;
  bool is_empty = tc_shape_is_empty(shape.rank, shape.sizes);
  for (int axis = 0; axis < shape.rank; axis++) {
    if (promised.strides[axis] == TC_DYNAMIC || promised.strides[axis] == view->strides[axis]) continue;
    if (!is_empty && shape.sizes[axis] > 1) return report_layout(exec, "stride", view->strides[axis], type);
    view->strides[axis] = promised.strides[axis];
  }
  int64_t offset = tc_multiply_add(view->origin, -1, view->offset);
  return is_empty || promised.offset == TC_DYNAMIC || promised.offset == offset ||
         report_layout(exec, "offset", offset, type);
}

bool tc_out_memref(TcExec *exec, const TcStep *step, TcView view, TcShape shape) {
  return tc_require_result_shape(exec, step, shape) &&
         conform_to_layout(exec, tc_op_result(step->op)->type, shape, &view) &&
         tc_out_view(exec, step, 0, &view, shape.rank, shape.sizes);
}

static int64_t at_most_limit(__int128 count) {
  return count > TC_MAX_ELEMENTS ? TC_MAX_ELEMENTS : (int64_t)count;
}

int64_t tc_lay_out_memref(const TcType *type, TcShape shape, TcView *view) {
  if (type->rank == TC_UNRANKED || !tc_memref_strides(type, view->strides, &view->offset)) {
    view->offset = 0;
    for (int axis = 0; axis < shape.rank; axis++) view->strides[axis] = TC_DYNAMIC;
  }
  if (view->offset == TC_DYNAMIC) view->offset = 0;
  int64_t span = 1;
  for (int axis = 0; axis < shape.rank; axis++) {
    if (view->strides[axis] > 0 && shape.sizes[axis] > 0)
      span = at_most_limit(span + ((__int128)view->strides[axis] * (shape.sizes[axis] - 1)));
  }
  for (int axis = shape.rank - 1; axis >= 0; axis--) {
    if (view->strides[axis] != TC_DYNAMIC) continue;
    view->strides[axis] = span;
    span = at_most_limit((__int128)span * shape.sizes[axis]);
  }
  if (tc_shape_is_empty(shape.rank, shape.sizes)) return 0;
  int64_t elements = at_most_limit((__int128)span + (view->offset > 0 ? view->offset : 0));
  return at_most_limit((__int128)elements * tc_memref_element(type).lanes);
}

const TcData *tc_out_allocated(TcExec *exec, const TcStep *step, TcStorage storage, TcShape shape) {
  const TcType *type = tc_op_result(step->op)->type;
  if (tc_type_is_shaped(type->element) && type->element->kind != TC_TYPE_VECTOR) {
    tc_unchecked(exec, "makes a memref of %s", type->element->spelling);
    return NULL;
  }
  if (!tc_require_result_shape(exec, step, shape)) return NULL;
  TcMemrefElement element = tc_memref_element(type);
  TcView view = {0};
  int64_t count = tc_lay_out_memref(type, shape, &view);
  view.buffer = tc_buffer_create(exec, storage, element.scalar, count);
  return view.buffer ? tc_out_view(exec, step, 0, &view, shape.rank, shape.sizes) : NULL;
}

static bool view_scalars(TcExec *exec, const TcType *type, const TcData *memref, TcView *view, TcShape *shape) {
  *view = *memref->view;
  *shape = tc_shape_of(memref);
  if (type->element->kind != TC_TYPE_VECTOR) return true;
  if (shape->rank == TC_MAX_RANK) return tc_unchecked(exec, "has more than %d axes", TC_MAX_RANK);
  int64_t lanes = tc_memref_element(type).lanes;
  view->offset = tc_multiply_add(view->offset, lanes, 0);
  for (int axis = 0; axis < shape->rank; axis++) view->strides[axis] = tc_multiply_add(view->strides[axis], lanes, 0);
  view->strides[shape->rank] = 1;
  shape->sizes[shape->rank++] = lanes;
  return true;
}

TcData *tc_read_memref(TcExec *exec, const TcType *type, const TcData *memref) {
  TcView view;
  TcShape shape;
  TcData *contents =
      view_scalars(exec, type, memref, &view, &shape) ? tc_data_create(exec, shape.rank, shape.sizes) : NULL;
  if (contents && tc_load_view(exec, tc_memref_element(type).scalar, &view, shape.rank, shape.sizes, contents))
    return contents;
  tc_data_release(contents);
  return NULL;
}

bool tc_write_memref(TcExec *exec, const TcType *type, const TcData *memref, const TcData *contents) {
  TcView view;
  TcShape shape;
  return view_scalars(exec, type, memref, &view, &shape) &&
         tc_store_view(exec, tc_memref_element(type).scalar, &view, shape.rank, shape.sizes, contents);
}

bool tc_copy_memref(TcExec *exec, const TcType *type, const TcData *from, const TcData *to) {
  TcData *contents = tc_read_memref(exec, type, from);
  bool ok = contents && tc_write_memref(exec, type, to, contents);
  tc_data_release(contents);
  return ok;
}

// In elements, which are near enough as doubles: no buffer has 2^53 of them.
typedef struct Span {
  double start;
  double end;
} Span;

static Span span_of(const TcData *memref) {
  Span span = {(double)memref->view->offset, (double)memref->view->offset + 1};
  for (int axis = 0; axis < memref->rank; axis++) {
    double reach = (double)memref->view->strides[axis] * (double)(memref->shape[axis] - 1);
    *(reach < 0 ? &span.start : &span.end) += reach;
  }
  return span;
}

bool tc_memrefs_may_overlap(const TcData *a, int64_t a_element_bytes, const TcData *b, int64_t b_element_bytes) {
  if (a->view->buffer != b->view->buffer) return false;
  if (tc_shape_is_empty(a->rank, a->shape) || tc_shape_is_empty(b->rank, b->shape)) return false;
  Span first = span_of(a);
  Span second = span_of(b);
  return first.start * (double)a_element_bytes < second.end * (double)b_element_bytes &&
         second.start * (double)b_element_bytes < first.end * (double)a_element_bytes;
}

static int64_t element_at(const TcData *memref, const int64_t *index) {
  int64_t offset = memref->view->offset;
  for (int axis = 0; axis < memref->rank; axis++)
    offset = tc_multiply_add(index[axis], memref->view->strides[axis], offset);
  return offset;
}

static int compare_offsets(const void *a, const void *b) {
  int64_t first = ((const TcLane *)a)->integer;
  int64_t second = ((const TcLane *)b)->integer;
  return (first > second) - (first < second);
}

static TcData *sorted_offsets(TcExec *exec, const TcData *memref) {
  TcData *offsets = tc_data_create(exec, memref->rank, memref->shape);
  if (!offsets) return NULL;
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < offsets->count; lane++) {
    offsets->lanes[lane].integer = element_at(memref, index);
    tc_next_index(memref->rank, memref->shape, index);
  }
  qsort(offsets->lanes, (size_t)offsets->count, sizeof(TcLane), compare_offsets);
  return offsets;
}

bool tc_memrefs_overlap(TcExec *exec, const TcData *a, const TcData *b, bool *overlap) {
  *overlap = false;
  if (!tc_memrefs_may_overlap(a, 1, b, 1)) return true;
  TcData *first = sorted_offsets(exec, a);
  TcData *second = first ? sorted_offsets(exec, b) : NULL;
  for (int64_t lane = 0; second && lane < second->count && !*overlap; lane++)
    *overlap = bsearch(&second->lanes[lane], first->lanes, (size_t)first->count, sizeof(TcLane), compare_offsets);
  tc_data_release(first);
  tc_data_release(second);
  return second != NULL;
}
