#include "interpreter/ops/triton/triton_window.h"

#include <math.h>

#include "interpreter/memory/memory.h"
#include "interpreter/memory/pointers.h"
#include "interpreter/ops/triton/triton_atomic.h"
#include "interpreter/values/shapes.h"

// The address of each lane of a window, and whether it lies within the array.
typedef struct Footprint {
  TcData *addresses;
  TcData *mask;
} Footprint;

static bool is_inside(const TcWindow *window, int dimension, int64_t place) {
  return !window->is_checked[dimension] || (place >= 0 && place < window->sizes[dimension]);
}

static void trace_line(const TcWindow *window, const int64_t *index, TcLane *addresses, TcLane *mask) {
  int last = window->rank - 1;
  uint64_t start = 0;
  bool is_line_inside = true;
  for (int i = 0; i < last; i++) {
    int64_t place = window->rows ? window->rows->lanes[index[i]].integer : window->offsets[i] + index[i];
    start += (uint64_t)tc_multiply_add(place, window->strides[i], 0);
    is_line_inside = is_line_inside && is_inside(window, i, place);
  }
  for (int64_t i = 0; i < window->block[last]; i++) {
    int64_t place = window->offsets[last] + i;
    uint64_t bytes = start + (uint64_t)tc_multiply_add(place, window->strides[last], 0);
    addresses[i].bits = tc_address_add(window->base, (int64_t)bytes);
    mask[i].integer = is_line_inside && is_inside(window, last, place);
  }
}

static bool trace(TcExec *exec, const TcWindow *window, int64_t count, Footprint *footprint) {
  footprint->addresses = tc_data_create(exec, 1, &count);
  footprint->mask = footprint->addresses ? tc_data_create(exec, 1, &count) : NULL;
  if (!footprint->mask) return false;
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < count; lane += window->block[window->rank - 1]) {
    trace_line(window, index, footprint->addresses->lanes + lane, footprint->mask->lanes + lane);
    tc_next_index(window->rank - 1, window->block, index);
  }
  return true;
}

static void release_footprint(Footprint footprint) {
  tc_data_release(footprint.addresses);
  tc_data_release(footprint.mask);
}

static void fill(TcData *data, TcLane lane) {
  for (int64_t i = 0; i < data->count; i++) data->lanes[i] = lane;
}

bool tc_load_window(TcExec *exec, const TcWindow *window, TcData *to) {
  if (window->padding == TC_TT_PAD_NOTHING) {
    tc_fill_as_masked(exec, to);
  } else {
    fill(to, (TcLane){.real = window->padding == TC_TT_PAD_NAN && window->element.format ? NAN : 0});
  }
  Footprint footprint;
  bool ok = trace(exec, window, to->count, &footprint) &&
            tc_gather(exec, (TcAccess){.element = window->element}, footprint.addresses, footprint.mask, to);
  release_footprint(footprint);
  return ok;
}

bool tc_store_window(TcExec *exec, const TcWindow *window, const TcLaneOp *update, const TcData *from) {
  Footprint footprint;
  bool ok = trace(exec, window, from->count, &footprint);
  if (ok && update) {
    TcAtomic atomic = {window->element, update, .ordering = TC_TT_RELAXED};
    ok = tc_atomic_update(exec, &atomic, footprint.addresses, footprint.mask, NULL, from, NULL);
  } else if (ok) {
    ok = tc_scatter(exec, (TcAccess){.element = window->element}, footprint.addresses, footprint.mask, from);
  }
  release_footprint(footprint);
  return ok;
}

TcData *tc_out_window_record(TcExec *exec, const TcStep *step, int64_t spare_lanes) {
  int count = step->op->operands.count;
  TcData *record = tc_out_shaped(exec, step, 0, 1, (int64_t[]){count + spare_lanes});
  for (int i = 0; record && i < count; i++) tc_copy_lane(record, i, tc_in(exec, step, i), 0);
  return record;
}

void tc_read_window_record(const TcLane *record, TcWindow *window) {
  window->base = record[0].bits;
  for (int i = 0; i < window->rank; i++) {
    window->sizes[i] = record[1 + i].integer;
    window->strides[i] = tc_multiply_add(record[1 + window->rank + i].integer, tc_scalar_size(window->element), 0);
  }
}
