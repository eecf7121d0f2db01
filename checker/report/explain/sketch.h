// A few numbers that stand for a tensor of floats, and tell how far it is from another: a count sketch.
#pragma once

#include "interpreter/run.h"

typedef struct TcSketch {
  int64_t count;
  double norm;
  double sums[32]; // Each lane is added to one of these, with a random sign.
} TcSketch;

// On the heap.
typedef TC_LIST(TcSketch) TcSketches;

bool tc_can_sketch(const TcValue *value, const TcData *data);
// Does nothing once there are very many.
void tc_add_sketch(TcSketches *sketches, const TcData *data);
// An estimate of the Euclidean distance to the nearest tensor of that size, over this one's norm. Infinite if there is
// none.
double tc_distance_to_nearest(const TcSketches *sketches, const TcData *data);
