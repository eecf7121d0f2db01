// Moving the lanes of a vector to and from a tensor or a memref.
#pragma once

#include "interpreter/memory/memory.h"
#include "interpreter/values/shapes.h"
#include "ir/dialects/vector/vector.h"

// A tensor or a memref, seen as scalars: the dimensions of any vector element follow its own.
typedef struct TcBase {
  const TcData *tensor; // NULL for a memref.
  TcData *written;      // Where stores to a tensor go.
  TcBuffer *buffer;
  TcScalarType element;
  int rank;
  int64_t shape[TC_MAX_RANK];
  TcWalk walk;
} TcBase;

// An operand as a base. With `is_store`, a tensor becomes the step's result, as in tc_out_copy.
bool tc_open_base(TcExec *exec, const TcStep *step, int operand, bool is_store, TcBase *base);

// Neighbouring elements, from a position in the base's walk.
bool tc_base_read(TcExec *exec, const TcBase *base, int64_t position, TcData *to, int64_t lane, int64_t count);
bool tc_base_write(TcExec *exec, const TcBase *base, int64_t position, const TcData *from, int64_t lane, int64_t count);

// Where the lanes of a vector lie in a base.
typedef struct TcPlacement {
  int64_t start[TC_MAX_RANK];  // By dimension of the base.
  bool may_leave[TC_MAX_RANK]; // Likewise: lanes past its end are skipped, and not undefined behaviour.
  int dimensions[TC_MAX_RANK]; // By dimension of the vector: that of the base, or TC_BROADCAST.
  const TcData *masks[2];      // Either may be NULL. Lanes that one turns off are skipped.
  TcWalk mask_walk;
} TcPlacement;

// Lays a vector along the last dimensions of the base, with no mask. The start is left to the caller.
TcPlacement tc_minor_placement(const TcBase *base, const TcData *vector);
// These leave skipped lanes, and the elements that they stand for, as they are.
bool tc_read_placed(TcExec *exec, const TcBase *base, const TcPlacement *placement, TcData *vector);
bool tc_write_placed(TcExec *exec, const TcBase *base, const TcPlacement *placement, const TcData *vector);

// The mask of the vector.mask directly around the step; NULL if there is none.
const TcData *tc_enclosing_mask(TcExec *exec, const TcStep *step);
void tc_set_enclosing_mask(TcExec *exec, const TcData *mask);
