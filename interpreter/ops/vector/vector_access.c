#include "interpreter/ops/vector/vector_access.h"

static void view_as_scalars(const TcData *memref, const TcType *element, TcBase *base) {
  int64_t lanes = tc_type_element_count(element);
  base->buffer = memref->view->buffer;
  base->walk.offset = tc_multiply_add(memref->view->offset, lanes, 0);
  for (int i = 0; i < memref->rank; i++) base->walk.strides[i] = tc_multiply_add(memref->view->strides[i], lanes, 0);
  TcWalk inner = tc_row_major(element->rank, element->shape);
  for (int i = 0; i < element->rank; i++) {
    base->shape[base->rank] = element->shape[i];
    base->walk.strides[base->rank++] = inner.strides[i];
  }
}

bool tc_open_base(TcExec *exec, const TcStep *step, int operand, bool is_store, TcBase *base) {
  const TcType *type = step->op->operands.items[operand]->type;
  const TcData *data = tc_in(exec, step, operand);
  if (data->rank + type->element->rank > TC_MAX_RANK)
    return tc_unchecked(exec, "has more than the limit of %d dimensions", TC_MAX_RANK);
  *base = (TcBase){.element = tc_lane_type(type), .rank = data->rank};
  memcpy(base->shape, data->shape, (size_t)data->rank * sizeof *data->shape);
  if (data->view) {
    view_as_scalars(data, type->element, base);
    return tc_require_defined(exec, data, NULL, "memref");
  }
  base->walk = tc_row_major(data->rank, data->shape);
  if (is_store) data = base->written = tc_out_copy(exec, step, 0, operand);
  base->tensor = data;
  return data != NULL;
}

bool tc_base_read(TcExec *exec, const TcBase *base, int64_t position, TcData *to, int64_t lane, int64_t count) {
  if (base->tensor) {
    tc_copy_lanes(to, lane, base->tensor, position, count);
    return true;
  }
  int64_t offset = tc_byte_offset(position, tc_scalar_size(base->element));
  return tc_load(exec, (TcAccess){.element = base->element}, base->buffer, offset, to, lane, count);
}

bool tc_base_write(TcExec *exec, const TcBase *base, int64_t position, const TcData *from, int64_t lane,
                   int64_t count) {
  if (base->tensor) {
    tc_copy_lanes(base->written, position, from, lane, count);
    return true;
  }
  int64_t offset = tc_byte_offset(position, tc_scalar_size(base->element));
  return tc_store(exec, (TcAccess){.element = base->element}, base->buffer, offset, from, lane, count);
}

TcPlacement tc_minor_placement(const TcBase *base, const TcData *vector) {
  TcPlacement placement = {.mask_walk = tc_row_major(vector->rank, vector->shape)};
  for (int i = 0; i < vector->rank; i++) {
    int dimension = base->rank - vector->rank + i;
    placement.dimensions[i] = dimension >= 0 ? dimension : TC_BROADCAST;
  }
  return placement;
}

// Lanes that follow one another in both the vector and the base move together.
typedef struct Mover {
  const TcBase *base;
  const TcData *vector;
  TcData *destination; // The vector, for a read.
  int64_t position;
  int64_t lane;
  int64_t count;
} Mover;

static bool flush(TcExec *exec, const Mover *mover) {
  if (mover->count == 0) return true;
  if (mover->destination)
    return tc_base_read(exec, mover->base, mover->position, mover->destination, mover->lane, mover->count);
  return tc_base_write(exec, mover->base, mover->position, mover->vector, mover->lane, mover->count);
}

static bool move_lane(TcExec *exec, Mover *mover, int64_t position, int64_t lane) {
  bool follows =
      lane == mover->lane + mover->count && (uint64_t)position - (uint64_t)mover->position == (uint64_t)mover->count;
  if (!follows) {
    if (!flush(exec, mover)) return false;
    *mover = (Mover){mover->base, mover->vector, mover->destination, position, lane, 0};
  }
  mover->count++;
  return true;
}

static bool is_on(const TcPlacement *placement, int rank, const int64_t *index) {
  for (int i = 0; i < TC_COUNT(placement->masks); i++) {
    const TcData *mask = placement->masks[i];
    if (mask && !mask->lanes[tc_walk_at(&placement->mask_walk, rank, index)].integer) return false;
  }
  return true;
}

static bool place_lane(TcExec *exec, Mover *mover, const TcPlacement *placement, const int64_t *index, int64_t lane) {
  const TcBase *base = mover->base;
  int64_t at[TC_MAX_RANK];
  memcpy(at, placement->start, sizeof at);
  for (int i = 0; i < mover->vector->rank; i++) {
    int dimension = placement->dimensions[i];
    if (dimension != TC_BROADCAST) at[dimension] = (int64_t)((uint64_t)at[dimension] + (uint64_t)index[i]);
  }
  int outside = -1;
  for (int i = 0; i < base->rank; i++) {
    if (at[i] >= 0 && at[i] < base->shape[i]) continue;
    if (placement->may_leave[i] && at[i] >= 0) return true;
    outside = i;
  }
  if (outside >= 0) return tc_require_index(exec, outside, at[outside], base->shape[outside]);
  return move_lane(exec, mover, tc_walk_at(&base->walk, base->rank, at), lane);
}

static bool move_placed(TcExec *exec, Mover mover, const TcPlacement *placement) {
  for (int i = 0; i < TC_COUNT(placement->masks); i++) {
    if (placement->masks[i] && !tc_require_defined(exec, placement->masks[i], NULL, "mask")) return false;
  }
  const TcData *vector = mover.vector;
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < vector->count; lane++) {
    if (is_on(placement, vector->rank, index) && !place_lane(exec, &mover, placement, index, lane)) return false;
    tc_next_index(vector->rank, vector->shape, index);
  }
  return flush(exec, &mover);
}

bool tc_read_placed(TcExec *exec, const TcBase *base, const TcPlacement *placement, TcData *vector) {
  return move_placed(exec, (Mover){.base = base, .vector = vector, .destination = vector}, placement);
}

bool tc_write_placed(TcExec *exec, const TcBase *base, const TcPlacement *placement, const TcData *vector) {
  return move_placed(exec, (Mover){.base = base, .vector = vector}, placement);
}

static const TcData **mask_slot(TcExec *exec) {
  static const char key = 0;
  return (const TcData **)tc_program_state(exec, &key, sizeof(const TcData *));
}

const TcData *tc_enclosing_mask(TcExec *exec, const TcStep *step) {
  return tc_op_is(tc_op_parent(step->op), TC_OP_VECTOR_MASK) ? *mask_slot(exec) : NULL;
}

void tc_set_enclosing_mask(TcExec *exec, const TcData *mask) {
  *mask_slot(exec) = mask;
}
