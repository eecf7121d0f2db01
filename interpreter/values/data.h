// The values of a running program.
//
// Every element type takes one 64-bit lane, so an op that moves data is written once for all of them.
#pragma once

#include "interpreter/rounding/shadow.h"
#include "ir/array.h"

// An integer is in canonical form (tc_int_canonical). A float is the double of the same value (tc_float_decode).
// A pointer is its address (interpreter/memory/memory.h).
typedef union TcLane {
  int64_t integer;
  uint64_t bits;
  double real;
} TcLane;

// Why a lane has no defined value. The earlier ones are merely unspecified: `x & 0` and `x | -1` define them.
typedef enum TcPoisonCause {
  TC_POISON_MASKED_LOAD = 1,
  TC_POISON_UNINITIALISED,
  TC_POISON_UNWRITTEN_REGISTER,
  TC_POISON_UNSPECIFIED,
  TC_POISON_IN_FLIGHT,
  TC_POISON_DEFERRED, // See interpreter/deferred.h.
  TC_POISON_EXPLICIT, // This and the later ones are real poison.
  TC_POISON_OVERFLOW,
  TC_POISON_SHIFT,
  TC_POISON_INEXACT,
  TC_POISON_OUT_OF_RANGE,
  TC_POISON_FAST_MATH,
  TC_POISON_BROKEN_PROMISE,
} TcPoisonCause;

// 0 for a defined lane; else the cause and the op that made it. Of two, the larger is the one to keep.
typedef uint32_t TcPoison;
enum { TC_POISON_OP_BITS = 28 };

static inline TcPoison tc_poison(const TcOp *op, TcPoisonCause cause) {
  return (uint32_t)cause << TC_POISON_OP_BITS | (uint32_t)op->id;
}

static inline TcPoisonCause tc_poison_cause(TcPoison poison) {
  return (TcPoisonCause)(poison >> TC_POISON_OP_BITS);
}

static inline TcPoison tc_worse_poison(TcPoison a, TcPoison b) {
  return a > b ? a : b;
}

// Where a memref or a shared-memory descriptor points. Its sizes are the shape of the data that holds it.
typedef struct TcView {
  struct TcBuffer *buffer;
  int64_t offset; // In elements, as are the strides.
  int64_t strides[TC_MAX_RANK];
  int64_t origin; // The element that the offset of a memref's type counts from: 0, except after memref.view.
} TcView;

enum { TC_MAX_REGULAR_RANK = 4 };

// Integers whose lane at an index is `first` + the sum of index * stride. See interpreter/values/regular.h.
typedef struct TcRegular {
  int64_t first;
  int64_t strides[TC_MAX_REGULAR_RANK]; // 0 on an axis of size 1, and past the rank.
  int64_t lowest;
  int64_t highest;
} TcRegular;

// Counted by references, and never changed once it is shared. A scalar has rank 0 and one lane.
// A record, such as a block pointer or a token, is a list of integer lanes whose meaning its dialect chooses.
typedef struct TcData {
  TcLane *lanes;     // Row-major. Poison lanes hold some valid value. NULL while regular data has not been read.
  TcPoison *poison;  // NULL while all lanes are defined.
  TcShadow *shadows; // NULL while all lanes are exact, as they always are outside a wide run.
  TcLane *imaginary; // Of complex numbers, whose real parts are the lanes. NULL while all are zero.
  TcShadow *imaginary_shadows;
  TcView *view;            // NULL unless this is a view, which has one lane, for its poison alone.
  struct TcPacked *packed; // NULL unless this is a packed tensor, whose one lane means nothing.
  int64_t count;
  int rank;
  int references;
  TcLane *storage;
  int64_t capacity;
  struct TcRunHeap *heap;
  bool is_regular;
  TcRegular regular;
  int64_t shape[TC_MAX_RANK];
} TcData;

void tc_write_regular_lanes(const TcData *data);

// For data that comes straight from a slot. Takes NULL.
static inline const TcData *tc_with_lanes(const TcData *data) {
  if (data && !data->lanes) tc_write_regular_lanes(data);
  return data;
}

static inline bool tc_have_one_shape(const TcData *a, const TcData *b) {
  bool is_same = a->rank == b->rank;
  for (int axis = 0; is_same && axis < a->rank; axis++) is_same = a->shape[axis] == b->shape[axis];
  return is_same;
}

// These take NULL.
TcData *tc_data_retain(const TcData *data);
void tc_data_release(const TcData *data);

static inline TcPoison tc_lane_poison(const TcData *data, int64_t lane) {
  return data->poison ? data->poison[lane] : 0;
}

void tc_data_set_poison(TcData *data, int64_t lane, TcPoison poison);
// Makes every lane defined.
void tc_data_drop_poison(TcData *data);
// Zeroes the lanes too.
void tc_data_poison_all(TcData *data, TcPoison poison);

// The shadow of a float lane, exact if it has none.
TcShadow tc_lane_shadow(const TcData *data, int64_t lane);
void tc_data_set_shadow(TcData *data, int64_t lane, TcShadow shadow);

// These move poison, shadows and imaginary parts along with the lanes. Move data through them, never through `lanes`
// alone.
void tc_copy_lane(TcData *to, int64_t to_lane, const TcData *from, int64_t from_lane);
void tc_copy_lanes(TcData *to, int64_t to_lane, const TcData *from, int64_t from_lane, int64_t count);
void tc_fill_lanes(TcData *to, const TcData *from, int64_t from_lane);

// A walk over lanes: the one for an index is at offset + the sum of index * stride. Strides may be 0 or negative.
typedef struct TcWalk {
  int64_t offset;
  int64_t strides[TC_MAX_RANK];
} TcWalk;

TcWalk tc_row_major(int rank, const int64_t *shape);
// Copies a box of the given shape. This is slice, insert, transpose, broadcast and concatenate. It checks no bounds.
void tc_copy_box(TcData *to, const TcWalk *to_walk, const TcData *from, const TcWalk *from_walk, int rank,
                 const int64_t *shape);

// Steps a row-major index, which starts as zeros. False after the last one.
static inline bool tc_next_index(int rank, const int64_t *shape, int64_t *index) {
  for (int i = rank - 1; i >= 0; i--) {
    if (++index[i] < shape[i]) return true;
    index[i] = 0;
  }
  return false;
}

int64_t tc_walk_at(const TcWalk *walk, int rank, const int64_t *index);

// Between lanes and the bits that memory holds.
TcLane tc_lane_from_bits(TcScalarType type, uint64_t bits);
uint64_t tc_lane_to_bits(TcScalarType type, TcLane lane);
// The type of a lane of this scalar or container type. Unlike tc_scalar_type_of, a pointer is a 64-bit integer.
TcScalarType tc_lane_type(const TcType *type);
