#include "interpreter/ops/llvm/lowered_values.h"

#include "interpreter/machine.h"
#include "interpreter/memory/memrefs.h"
#include "interpreter/ops/llvm/values.h"

enum { ALLOCATED, ALIGNED, OFFSET, SIZES };

static uint64_t address_at(const TcView *view, int64_t element, const TcType *type) {
  return view->buffer ? view->buffer->address + (uint64_t)element * (uint64_t)tc_memref_element(type).bytes : 0;
}

uint64_t tc_address_of_memref(const TcData *memref, const TcType *type) {
  return address_at(memref->view, memref->view->offset, type);
}

static TcData *describe_memref(TcExec *exec, const TcData *memref, const TcType *type) {
  TcData *descriptor = tc_data_create(exec, 1, &(int64_t){SIZES + 2 * type->rank});
  if (!descriptor) return NULL;
  const TcView *view = memref->view;
  TcLane *fields = descriptor->lanes;
  fields[ALLOCATED].bits = address_at(view, 0, type);
  fields[ALIGNED].bits = address_at(view, view->origin, type);
  fields[OFFSET].integer = view->offset - view->origin;
  for (int axis = 0; axis < type->rank; axis++) {
    fields[SIZES + axis].integer = memref->shape[axis];
    fields[SIZES + type->rank + axis].integer = view->strides[axis];
  }
  if (tc_lane_poison(memref, 0)) tc_data_poison_all(descriptor, memref->poison[0]);
  return descriptor;
}

static TcScalarType leaf_of(const TcType *type) {
  while (tc_llvm_member_count(type) > 0) type = tc_llvm_member(type, 0);
  return tc_lane_type(type);
}

// A float of a format that LLVM lacks travels as an integer.
static TcData *copy_leaves(TcExec *exec, const TcData *source, int64_t first, const TcType *from, const TcType *to) {
  TcData *copy = tc_llvm_is_aggregate(to) ? tc_data_create(exec, 1, &(int64_t){tc_llvm_leaf_count(to)})
                                          : tc_data_create(exec, to->rank, to->shape);
  if (copy) tc_copy_lanes(copy, 0, source, first, copy->count);
  TcLaneTypes types = {.operand = leaf_of(from), .result = leaf_of(to)};
  if (!copy || types.operand.format == types.result.format) return copy;
  TcData *cast = tc_data_create(exec, copy->rank, copy->shape);
  if (cast) tc_apply(exec, tc_lane_op(TC_OP_ARITH_BITCAST), &types, (const TcData *[]){copy}, cast);
  tc_data_release(copy);
  return cast;
}

TcData *tc_lower_value(TcExec *exec, const TcData *value, const TcType *type, const TcType *lowered) {
  return type->kind == TC_TYPE_MEMREF ? describe_memref(exec, value, type) : copy_leaves(exec, value, 0, type, lowered);
}

// The pointer by which it was allocated is left out: that of a global is a dummy.
static TcPoison read_descriptor(const TcData *source, int64_t first, const TcType *type, TcView *view, int64_t *shape) {
  const TcLane *fields = source->lanes + first;
  TcPoison poison = 0;
  for (int i = ALIGNED; i < SIZES + 2 * type->rank; i++)
    poison = tc_worse_poison(poison, tc_lane_poison(source, first + i));
  view->offset = fields[OFFSET].integer;
  for (int axis = 0; axis < type->rank; axis++) {
    shape[axis] = fields[SIZES + axis].integer;
    view->strides[axis] = fields[SIZES + type->rank + axis].integer;
  }
  return poison;
}

static TcData *make_memref(TcExec *exec, const TcData *source, int64_t first, bool is_bare, const TcType *type) {
  TcView view = {0};
  int64_t shape[TC_MAX_RANK] = {0};
  TcPoison poison = is_bare ? tc_lane_poison(source, first) : read_descriptor(source, first, type, &view, shape);
  if (is_bare) {
    for (int axis = 0; axis < type->rank; axis++) shape[axis] = type->shape[axis];
    memcpy(view.strides, tc_row_major(type->rank, shape).strides, sizeof view.strides);
  }
  uint64_t address = source->lanes[first + (is_bare ? 0 : ALIGNED)].bits;
  view.buffer = tc_buffer_at(exec, address);
  int64_t bytes = tc_memref_element(type).bytes;
  int64_t start = view.buffer ? (int64_t)(address - view.buffer->address) : 0;
  if (!poison && (!view.buffer || tc_shape_element_count(type->rank, shape) < 0))
    poison = tc_poison(exec->step->op, TC_POISON_OUT_OF_RANGE);
  if (!poison && start % bytes != 0) {
    tc_unchecked(exec, "has a memref that does not start at a multiple of its elements, which is not supported");
    return NULL;
  }
  view.origin = start / bytes;
  view.offset = (int64_t)((uint64_t)view.offset + (uint64_t)view.origin);
  TcData *memref = tc_data_create(exec, 0, NULL);
  if (!memref) return NULL;
  if (poison) memset(shape, 0, sizeof shape);
  tc_make_view(memref, &view, type->rank, shape);
  tc_data_set_poison(memref, 0, poison);
  return memref;
}

TcData *tc_raise_descriptor(TcExec *exec, const TcData *source, int64_t first, const TcType *type) {
  return make_memref(exec, source, first, false, type);
}

TcData *tc_raise_value(TcExec *exec, const TcData *source, int64_t first, const TcType *lowered, const TcType *type) {
  return type->kind == TC_TYPE_MEMREF ? make_memref(exec, source, first, tc_llvm_is_pointer(lowered), type)
                                      : copy_leaves(exec, source, first, lowered, type);
}
