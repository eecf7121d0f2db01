// The memref ops that make and describe views. None touches the elements, so a freed buffer is no fault here.
#include <inttypes.h>

#include "interpreter/memory/memrefs.h"
#include "ir/dialects/tensor/slices.h"

typedef bool MakeView(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape);

// How an op changes the view and the shape of its first operand.
typedef struct ViewRule {
  MakeView *make;
} ViewRule;

static bool run_view_op(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in_memref(exec, step, 0);
  if (!source) return false;
  const ViewRule *rule = step->meaning->details;
  TcView view = *source->view;
  TcShape shape = tc_shape_of(source);
  return rule->make(exec, step, source, &view, &shape) && tc_out_memref(exec, step, view, shape);
}

static bool is_contiguous(const TcData *memref, TcRange axes, int64_t *stride) {
  if (tc_shape_is_empty(memref->rank, memref->shape)) return true;
  int64_t count = 1;
  for (int axis = axes.start + axes.count - 1; axis >= axes.start; axis--) {
    if (memref->shape[axis] == 1) continue;
    if (count == 1) *stride = memref->view->strides[axis];
    if (memref->view->strides[axis] != tc_multiply_add(*stride, count, 0)) return false;
    count = tc_multiply_add(count, memref->shape[axis], 0);
  }
  return true;
}

static bool require_row_major(TcExec *exec, const TcData *memref) {
  int64_t stride = 1;
  return (is_contiguous(memref, (TcRange){0, memref->rank}, &stride) && stride == 1) ||
         tc_undefined(exec, TC_FINDING_SHAPE, -1, "needs a source that is contiguous and in row-major order");
}

static void stride_row_major(TcView *view, const TcShape *shape, TcRange axes, int64_t stride) {
  for (int axis = axes.start + axes.count - 1; axis >= axes.start; axis--) {
    view->strides[axis] = stride;
    stride = tc_multiply_add(stride, shape->sizes[axis], 0);
  }
}

// A subview takes its dynamic strides from the source, whatever the source's type implies, and checks the static ones.
static bool is_only_sliced(const TcValue *memref) {
  for (const TcUse *use = memref->uses; use; use = use->next) {
    if (!tc_op_is(use->user, TC_OP_MEMREF_SUBVIEW)) return false;
  }
  return memref->uses != NULL;
}

static bool cast(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape) {
  (void)view;
  (void)shape;
  const TcType *type = tc_op_result(step->op)->type;
  const TcType *source_type = step->op->operands.items[0]->type;
  bool drops_layout =
      type->rank != TC_UNRANKED && !type->layout && (source_type->layout || source_type->rank == TC_UNRANKED);
  return !drops_layout || is_only_sliced(tc_op_result(step->op)) || require_row_major(exec, source);
}

static bool subview(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape) {
  TcSlice slice;
  if (!tc_read_slice(exec, step, source, &slice)) return false;
  const TcType *type = tc_op_result(step->op)->type;
  int kept[TC_MAX_RANK];
  tc_slice_kept_axes(step->op, type, kept);
  for (int axis = 0; axis < source->rank; axis++)
    view->offset = tc_multiply_add(slice.offsets[axis], source->view->strides[axis], view->offset);
  shape->rank = type->rank;
  for (int axis = 0; axis < type->rank; axis++) {
    shape->sizes[axis] = slice.shape.sizes[kept[axis]];
    view->strides[axis] = tc_multiply_add(slice.strides[kept[axis]], source->view->strides[kept[axis]], 0);
  }
  return true;
}

static bool reinterpret(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape) {
  (void)source;
  int64_t offset;
  if (!tc_in_mixed(exec, step, "offsets", "static_offsets", &offset)) return false;
  view->offset = tc_multiply_add(offset, 1, view->origin);
  shape->rank = tc_op_result(step->op)->type->rank;
  return tc_in_mixed(exec, step, "sizes", "static_sizes", shape->sizes) &&
         tc_in_mixed(exec, step, "strides", "static_strides", view->strides);
}

static bool view_bytes(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape) {
  int64_t shift;
  if (!tc_in_int(exec, step, 1, "byte shift", &shift) || !tc_read_dynamic_shape(exec, step, shape)) return false;
  int64_t size = tc_memref_element(tc_op_result(step->op)->type).bytes;
  int64_t start = tc_multiply_add(shift, 1, source->view->offset);
  if (size <= 0 || start % size != 0)
    return tc_unchecked(exec, "starts at byte %" PRId64 ", which is not a multiple of its element's size", start);
  view->offset = view->origin = start / size;
  stride_row_major(view, shape, (TcRange){0, shape->rank}, 1);
  return true;
}

static bool transpose(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape) {
  (void)exec;
  const TcAffineMap *permutation = &tc_op_attr(step->op, "permutation")->map;
  for (int axis = 0; axis < source->rank; axis++) {
    int64_t from = permutation->results.items[axis]->value;
    shape->sizes[axis] = source->shape[from];
    view->strides[axis] = source->view->strides[from];
  }
  return true;
}

static bool expand(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape) {
  if (!tc_expanded_shape(exec, step, shape)) return false;
  if (source->rank == 0) stride_row_major(view, shape, (TcRange){0, shape->rank}, 1);
  for (int axis = 0; axis < source->rank; axis++)
    stride_row_major(view, shape, tc_reassociation_group(step->op, axis), source->view->strides[axis]);
  return true;
}

static bool collapse(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape) {
  if (!tc_collapsed_shape(exec, step, shape)) return false;
  for (int axis = 0; axis < shape->rank; axis++) {
    TcRange group = tc_reassociation_group(step->op, axis);
    view->strides[axis] = source->view->strides[group.start + group.count - 1];
    if (!is_contiguous(source, group, &view->strides[axis]))
      return tc_undefined(exec, TC_FINDING_SHAPE, -1, "merges axes that are not contiguous into axis %d", axis);
  }
  return true;
}

static bool reshape(TcExec *exec, const TcStep *step, const TcData *source, TcView *view, TcShape *shape) {
  const TcData *memref = tc_in_memref(exec, step, 1);
  TcData *sizes = memref ? tc_read_memref(exec, step->op->operands.items[1]->type, memref) : NULL;
  bool ok = sizes && tc_reshaped_shape(exec, step, sizes, shape) && require_row_major(exec, source);
  tc_data_release(sizes);
  if (ok) stride_row_major(view, shape, (TcRange){0, shape->rank}, 1);
  return ok;
}

static bool run_strided_metadata(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in_memref(exec, step, 0);
  if (!source) return false;
  const TcView *view = source->view;
  TcView base = {.buffer = view->buffer, .offset = view->origin, .origin = view->origin};
  bool ok = tc_out_view(exec, step, 0, &base, 0, source->shape) &&
            tc_out_int(exec, step, 1, tc_multiply_add(view->origin, -1, view->offset));
  for (int axis = 0; ok && axis < source->rank; axis++) {
    ok = tc_out_int(exec, step, 2 + axis, source->shape[axis]) &&
         tc_out_int(exec, step, 2 + source->rank + axis, view->strides[axis]);
  }
  return ok;
}

static int64_t address_of(const TcStep *step, const TcView *view, int64_t element) {
  int64_t size = tc_memref_element(step->op->operands.items[0]->type).bytes;
  return tc_multiply_add(element, size, (int64_t)view->buffer->address);
}

static bool run_aligned_pointer(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in_memref(exec, step, 0);
  return source && tc_out_int(exec, step, 0, address_of(step, source->view, source->view->origin));
}

static bool run_assume_alignment(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in_memref(exec, step, 0);
  if (!source || step->op->results.count == 0) return source;
  TcData *out = tc_out_view(exec, step, 0, source->view, source->rank, source->shape);
  if (out && address_of(step, source->view, source->view->offset) % tc_op_int(step->op, "alignment", 1) != 0)
    tc_data_set_poison(out, 0, tc_poison(step->op, TC_POISON_BROKEN_PROMISE));
  return out;
}

static bool run_distinct_objects(TcExec *exec, const TcStep *step) {
  for (int i = 0; i < step->op->operands.count; i++) {
    const TcData *memref = tc_in_memref(exec, step, i);
    if (!memref) return false;
    for (int earlier = 0; earlier < i; earlier++) {
      bool overlap = false;
      bool is_comparable = tc_memref_element(step->op->operands.items[earlier]->type).bytes ==
                           tc_memref_element(step->op->operands.items[i]->type).bytes;
      if (is_comparable && !tc_memrefs_overlap(exec, tc_in(exec, step, earlier), memref, &overlap)) return false;
      if (overlap)
        return tc_undefined(exec, TC_FINDING_PROMISE, -1, "has operands %d and %d share an element", earlier, i);
    }
    tc_out_share(exec, step, i, memref);
  }
  return true;
}

#define VIEW_OP(name, function)                                                                                        \
  {                                                                                                                    \
    name, run_view_op, .details = &(const ViewRule) {                                                                  \
      function                                                                                                         \
    }                                                                                                                  \
  }

static const TcOpMeaning ops[] = {
    VIEW_OP(TC_OP_MEMREF_CAST, cast),
    VIEW_OP(TC_OP_MEMREF_MEMORY_SPACE_CAST, cast),
    VIEW_OP(TC_OP_MEMREF_SUBVIEW, subview),
    VIEW_OP(TC_OP_MEMREF_REINTERPRET_CAST, reinterpret),
    VIEW_OP(TC_OP_MEMREF_VIEW, view_bytes),
    VIEW_OP(TC_OP_MEMREF_TRANSPOSE, transpose),
    VIEW_OP(TC_OP_MEMREF_EXPAND_SHAPE, expand),
    VIEW_OP(TC_OP_MEMREF_COLLAPSE_SHAPE, collapse),
    VIEW_OP(TC_OP_MEMREF_RESHAPE, reshape),
    {TC_OP_MEMREF_DIM, .run = tc_run_dim},
    {TC_OP_MEMREF_RANK, .run = tc_run_rank},
    {TC_OP_MEMREF_EXTRACT_STRIDED_METADATA, .run = run_strided_metadata},
    {TC_OP_MEMREF_EXTRACT_ALIGNED_POINTER_AS_INDEX, .run = run_aligned_pointer},
    {TC_OP_MEMREF_ASSUME_ALIGNMENT, .run = run_assume_alignment},
    {TC_OP_MEMREF_DISTINCT_OBJECTS, .run = run_distinct_objects},
};

const TcOpTable tc_ops_memref_views = {ops, TC_COUNT(ops)};
