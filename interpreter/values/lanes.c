// Moving lanes about, with their poison and shadows.
#include <assert.h>
#include <stdlib.h>

#include "interpreter/schedule/sharing.h"
#include "interpreter/values/complex.h"
#include "interpreter/values/planes.h"

void tc_data_set_poison(TcData *data, int64_t lane, TcPoison poison) {
  assert(lane >= 0 && lane < data->count);
  if (!data->poison && !poison) return;
  if (!data->poison) data->poison = tc_allocate((size_t)data->count * sizeof(TcPoison));
  data->poison[lane] = poison;
}

void tc_data_drop_poison(TcData *data) {
  free(data->poison);
  data->poison = NULL;
}

void tc_data_poison_all(TcData *data, TcPoison poison) {
  memset(data->lanes, 0, (size_t)data->count * sizeof(TcLane));
  if (data->count > 0) tc_data_set_poison(data, 0, poison);
  TcPoison *lanes = data->poison;
  for (int64_t lane = 1; lanes && lane < data->count; lane++) lanes[lane] = poison;
}

TcShadow tc_lane_shadow(const TcData *data, int64_t lane) {
  if (data->shadows && (data->shadows[lane].flags & TC_SHADOW_KNOWN)) return data->shadows[lane];
  return tc_shadow_exact(data->lanes[lane].real);
}

void tc_data_set_shadow(TcData *data, int64_t lane, TcShadow shadow) {
  assert(lane >= 0 && lane < data->count);
  if (!data->shadows && !(shadow.flags & TC_SHADOW_KNOWN)) return;
  if (!data->shadows) data->shadows = tc_allocate((size_t)data->count * sizeof(TcShadow));
  data->shadows[lane] = shadow;
}

static bool are_plain(const TcData *a, const TcData *b) {
  return !a->poison && !b->poison && !a->shadows && !b->shadows && !a->imaginary && !b->imaginary;
}

void tc_copy_lane(TcData *to, int64_t to_lane, const TcData *from, int64_t from_lane) {
  to->lanes[to_lane] = from->lanes[from_lane];
  if (to->imaginary || from->imaginary) tc_copy_imaginary(to, to_lane, from, from_lane);
  if (to->poison || from->poison) tc_data_set_poison(to, to_lane, tc_lane_poison(from, from_lane));
  if (to->shadows || from->shadows)
    tc_data_set_shadow(to, to_lane, from->shadows ? from->shadows[from_lane] : (TcShadow){0});
}

static void copy_run(TcData *to, int64_t to_lane, int64_t to_stride, const TcData *from, int64_t from_lane,
                     int64_t from_stride, int64_t count) {
  if (!are_plain(to, from)) {
    for (int64_t i = 0; i < count; i++) tc_copy_lane(to, to_lane + i * to_stride, from, from_lane + i * from_stride);
    return;
  }
  if (count > 0) tc_copy_line(to->lanes + to_lane, to_stride, from->lanes + from_lane, from_stride, count);
}

void tc_copy_lanes(TcData *to, int64_t to_lane, const TcData *from, int64_t from_lane, int64_t count) {
  assert(count <= 0 || (to_lane >= 0 && to_lane + count <= to->count));
  assert(count <= 0 || (from_lane >= 0 && from_lane + count <= from->count));
  copy_run(to, to_lane, 1, from, from_lane, 1, count);
}

void tc_fill_lanes(TcData *to, const TcData *from, int64_t from_lane) {
  copy_run(to, 0, 1, from, from_lane, 0, to->count);
}

typedef struct Copy {
  TcData *to;
  const TcData *from;
  int64_t from_stride;
} Copy;

static void copy_part(void *state, int64_t first, int64_t count) {
  const Copy *copy = state;
  copy_run(copy->to, first, 1, copy->from, first * copy->from_stride, copy->from_stride, count);
}

static void copy_all(const TcExec *exec, Copy copy) {
  if (are_plain(copy.to, copy.from)) {
    tc_share_lanes(exec, copy_part, &copy, copy.to->count);
  } else {
    copy_part(&copy, 0, copy.to->count);
  }
}

void tc_copy_all(const TcExec *exec, TcData *to, const TcData *from) {
  assert(to->count <= from->count);
  copy_all(exec, (Copy){to, from, 1});
}

void tc_fill_all(const TcExec *exec, TcData *to, const TcData *scalar) {
  copy_all(exec, (Copy){to, scalar, 0});
}

TcWalk tc_row_major(int rank, const int64_t *shape) {
  TcWalk walk = {0};
  uint64_t stride = 1;
  for (int i = rank - 1; i >= 0; i--) {
    walk.strides[i] = (int64_t)stride;
    stride *= (uint64_t)shape[i];
  }
  return walk;
}

int64_t tc_walk_at(const TcWalk *walk, int rank, const int64_t *index) {
  uint64_t lane = (uint64_t)walk->offset;
  for (int i = 0; i < rank; i++) lane += (uint64_t)index[i] * (uint64_t)walk->strides[i];
  return (int64_t)lane;
}

void tc_copy_box(TcData *to, const TcWalk *to_walk, const TcData *from, const TcWalk *from_walk, int rank,
                 const int64_t *shape) {
  if (rank == 0) {
    tc_copy_lane(to, to_walk->offset, from, from_walk->offset);
    return;
  }
  if (tc_shape_element_count(rank, shape) <= 0) return;
  int64_t index[TC_MAX_RANK] = {0};
  if (rank >= 2 && are_plain(to, from)) {
    int outer = rank - 2;
    do {
      tc_copy_plane(to->lanes + tc_walk_at(to_walk, outer, index), to_walk->strides + outer,
                    from->lanes + tc_walk_at(from_walk, outer, index), from_walk->strides + outer, shape + outer);
    } while (tc_next_index(outer, shape, index));
    return;
  }
  int last = rank - 1;
  do {
    copy_run(to, tc_walk_at(to_walk, last, index), to_walk->strides[last], from, tc_walk_at(from_walk, last, index),
             from_walk->strides[last], shape[last]);
  } while (tc_next_index(last, shape, index));
}

typedef struct BoxCopy {
  TcData *to;
  const TcData *from;
  TcWalk to_walk;
  TcWalk from_walk;
  int axis; // Along which it is shared.
} BoxCopy;

static void copy_slabs(void *state, int thread, int64_t first, int64_t end) {
  (void)thread;
  BoxCopy copy = *(const BoxCopy *)state;
  int64_t shape[TC_MAX_RANK];
  memcpy(shape, copy.from->shape, sizeof shape);
  shape[copy.axis] = end - first;
  copy.to_walk.offset += first * copy.to_walk.strides[copy.axis];
  copy.from_walk.offset += first * copy.from_walk.strides[copy.axis];
  tc_copy_box(copy.to, &copy.to_walk, copy.from, &copy.from_walk, copy.from->rank, shape);
}

void tc_copy_into_box(const TcExec *exec, TcData *to, const int64_t *offsets, const TcData *from) {
  BoxCopy copy = {to, from, tc_row_major(to->rank, to->shape), .from_walk = tc_row_major(from->rank, from->shape)};
  copy.to_walk.offset = tc_walk_at(&copy.to_walk, to->rank, offsets);
  if (from->count < TC_FEWEST_SHARED_LANES || !are_plain(to, from)) {
    tc_copy_box(to, &copy.to_walk, from, &copy.from_walk, from->rank, from->shape);
    return;
  }
  while (from->shape[copy.axis] == 1) copy.axis++;
  tc_share(exec, copy_slabs, &copy, from->shape[copy.axis]);
}

TcScalarType tc_lane_type(const TcType *type) {
  while (tc_type_is_shaped(type)) type = type->element;
  if (type->part || type->signedness) return tc_scalar_type_of(type);
  return (TcScalarType){type->width > 0 ? type->width : 64, .format = type->format};
}
