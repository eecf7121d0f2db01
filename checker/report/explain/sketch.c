#include "checker/report/explain/sketch.h"

#include <math.h>
#include <xxhash.h>

enum { FEWEST_LANES = 8, MOST_SKETCHES = 1 << 14 };

bool tc_can_sketch(const TcValue *value, const TcData *data) {
  return tc_type_is_shaped(value->type) && tc_element_type(value->type)->format && data->count >= FEWEST_LANES;
}

static TcSketch sketch_of(const TcData *data) {
  TcSketch sketch = {.count = data->count};
  for (int64_t lane = 0; lane < data->count; lane++) {
    double value = data->lanes[lane].real;
    if (!isfinite(value) || tc_lane_poison(data, lane)) continue;
    uint64_t hash = XXH3_64bits(&lane, sizeof lane);
    sketch.norm += value * value;
    sketch.sums[hash / 2 % TC_COUNT(sketch.sums)] += hash % 2 ? value : -value;
  }
  sketch.norm = sqrt(sketch.norm);
  return sketch;
}

void tc_add_sketch(TcSketches *sketches, const TcData *data) {
  if (sketches->count < MOST_SKETCHES) TC_PUSH(NULL, sketches, sketch_of(data));
}

double tc_distance_to_nearest(const TcSketches *sketches, const TcData *data) {
  TcSketch own = sketch_of(data);
  double nearest = INFINITY;
  for (int i = 0; i < sketches->count; i++) {
    const TcSketch *other = &sketches->items[i];
    if (other->count != own.count || fabs(other->norm - own.norm) > nearest) continue;
    double square = 0;
    for (int j = 0; j < TC_COUNT(own.sums); j++)
      square += (other->sums[j] - own.sums[j]) * (other->sums[j] - own.sums[j]);
    nearest = fmin(nearest, sqrt(square));
  }
  return nearest == 0 ? 0 : nearest / own.norm;
}
