// Accesses to a block of a strided array, which is what Triton's block pointers and tensor descriptors describe.
#pragma once

#include "interpreter/values/lanewise.h"
#include "ir/dialects/triton/triton.h"

// A block of a strided array. Strides count bytes.
typedef struct TcWindow {
  uint64_t base;
  TcScalarType element;
  TcTritonPadding padding;
  int rank;
  const int64_t *block;
  int64_t sizes[TC_MAX_RANK];
  int64_t strides[TC_MAX_RANK];
  int64_t offsets[TC_MAX_RANK];
  bool is_checked[TC_MAX_RANK];
  const TcData *rows; // If given, the places along the first dimension, one block for each.
} TcWindow;

bool tc_load_window(TcExec *exec, const TcWindow *window, TcData *to);
// With an `update`, each lane is combined atomically with what memory holds.
bool tc_store_window(TcExec *exec, const TcWindow *window, const TcLaneOp *update, const TcData *from);

// The first result: a record of the step's operands, which start with a base address, the sizes and the strides.
TcData *tc_out_window_record(TcExec *exec, const TcStep *step, int64_t spare_lanes);
// Reads those three into a window that has its rank and its element.
void tc_read_window_record(const TcLane *record, TcWindow *window);
