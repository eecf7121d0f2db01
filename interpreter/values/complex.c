#include "interpreter/values/complex.h"

#include <stdlib.h>

static void set_imaginary(TcData *data, int64_t lane, TcLane value, const TcShadow *shadow) {
  if (!data->imaginary) data->imaginary = tc_allocate((size_t)data->count * sizeof(TcLane));
  if (shadow && !data->imaginary_shadows) data->imaginary_shadows = tc_allocate((size_t)data->count * sizeof(TcShadow));
  data->imaginary[lane] = value;
  if (data->imaginary_shadows) data->imaginary_shadows[lane] = shadow ? *shadow : (TcShadow){0};
}

void tc_copy_imaginary(TcData *to, int64_t to_lane, const TcData *from, int64_t from_lane) {
  set_imaginary(to, to_lane, from->imaginary ? from->imaginary[from_lane] : (TcLane){0},
                from->imaginary_shadows ? &from->imaginary_shadows[from_lane] : NULL);
}

void tc_data_drop_imaginary(TcData *data) {
  free(data->imaginary);
  free(data->imaginary_shadows);
  data->imaginary = NULL;
  data->imaginary_shadows = NULL;
}

static void read_part(TcData *to, int64_t to_lane, const TcData *from, int64_t from_lane, bool is_imaginary) {
  const TcLane *lanes = is_imaginary ? from->imaginary : from->lanes;
  const TcShadow *shadows = is_imaginary ? from->imaginary_shadows : from->shadows;
  to->lanes[to_lane] = lanes ? lanes[from_lane] : (TcLane){0};
  if (shadows) tc_data_set_shadow(to, to_lane, shadows[from_lane]);
  if (from->poison) tc_data_set_poison(to, to_lane, from->poison[from_lane]);
}

static TcData *part_of(TcExec *exec, const TcData *data, bool is_imaginary) {
  TcData *part = tc_data_create(exec, data->rank, data->shape);
  for (int64_t i = 0; part && i < part->count; i++) read_part(part, i, data, i, is_imaginary);
  return part;
}

TcData *tc_real_part(TcExec *exec, const TcData *data) {
  return part_of(exec, data, false);
}

TcData *tc_imaginary_part(TcExec *exec, const TcData *data) {
  return part_of(exec, data, true);
}

static void write_imaginary(TcData *to, int64_t to_lane, const TcData *from, int64_t from_lane) {
  set_imaginary(to, to_lane, from->lanes[from_lane], from->shadows ? &from->shadows[from_lane] : NULL);
  if (from->poison)
    tc_data_set_poison(to, to_lane, tc_worse_poison(tc_lane_poison(to, to_lane), from->poison[from_lane]));
}

void tc_set_imaginary_part(TcData *data, const TcData *part) {
  for (int64_t i = 0; i < data->count; i++) write_imaginary(data, i, part, part->count == 1 ? 0 : i);
}

TcData *tc_data_of_parts(TcExec *exec, const TcData *data) {
  int64_t shape[TC_MAX_RANK + 1];
  memcpy(shape, data->shape, (size_t)data->rank * sizeof *shape);
  shape[data->rank] = 2;
  TcData *parts = tc_data_create(exec, data->rank + 1, shape);
  for (int64_t i = 0; parts && i < parts->count; i++) read_part(parts, i, data, i / 2, i % 2 == 1);
  return parts;
}

void tc_fill_from_parts(TcData *data, const TcData *parts) {
  for (int64_t i = 0; i < data->count; i++) {
    tc_copy_lane(data, i, parts, 2 * i);
    write_imaginary(data, i, parts, 2 * i + 1);
  }
}
