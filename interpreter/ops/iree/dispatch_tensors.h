// The tensors of a dispatch, which live in buffers. The value of one is a view of rank 0 that says where it starts.
// Each access gives its shape anew.
#pragma once

#include "interpreter/memory/memrefs.h"
#include "ir/dialects/iree/iree.h"

// A tensor in a buffer.
typedef struct TcPlacedTensor {
  TcBuffer *buffer;
  int64_t offset; // In elements.
  TcScalarType element;
  TcShape shape;
  TcDataTiling tiling;
} TcPlacedTensor;

// Whether a tilecheck.dispatch is running.
bool tc_is_in_dispatch(TcExec *exec);

// With its tiles and their padding.
TcShape tc_shape_in_memory(const TcPlacedTensor *tensor);
// All that it takes up in memory, to be released. NULL after a finding.
TcData *tc_load_placed(TcExec *exec, const TcPlacedTensor *tensor);
// Stores the whole tensor, and `padding` or zeros in the rest of its tiles.
bool tc_store_placed(TcExec *exec, const TcPlacedTensor *tensor, const TcData *contents, TcPoison padding);

// The type's shape, with its dynamic sizes from the operands that start at `*next`, which moves past them.
bool tc_read_dims(TcExec *exec, const TcStep *step, const TcType *type, int *next, TcShape *shape);
// Likewise, and finds sizes that are not those of the data.
bool tc_require_dims(TcExec *exec, const TcStep *step, int operand, int *next);
