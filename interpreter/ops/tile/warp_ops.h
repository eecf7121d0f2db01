// Which element goes to which lane, in the ops that a whole warp runs together.
#pragma once

#include "interpreter/step.h"
#include "ir/dialects/tile/threads.h"

// Outside the warp if there is no such lane.
static inline int64_t tc_shuffle_source(TcShuffleMode mode, int lane, int64_t offset) {
  if (offset < 0 || offset >= TC_WARP_SIZE) return -1;
  switch (mode) {
  case TC_SHUFFLE_XOR: return lane ^ offset;
  case TC_SHUFFLE_UP: return lane - offset;
  case TC_SHUFFLE_DOWN: return lane + offset;
  default: return offset;
  }
}

// A fragment is a list of registers, each a part of a panel of 8 lines. A line is 4 registers, those of a quad of
// neighbouring threads. The panels of A and C go down first and then across; the lines of B are its columns.
enum { TC_QUAD = 4, TC_PANEL_LINES = 8, TC_LDMATRIX_ELEMENT_SIZE = 2 };
enum { TC_MMA_A, TC_MMA_B, TC_MMA_C, TC_MMA_OPERANDS };

// The position in its row-major matrix of an element of a thread's fragment.
int64_t tc_fragment_position(const TcOp *mma, int operand, int lane, int element);
// Each is to be released, even after a finding.
bool tc_make_mma_matrices(TcExec *exec, const TcOp *mma, TcData **matrices);
bool tc_multiply_fragments(TcExec *exec, const TcOp *mma, TcData *const *matrices);

// The position of an element of a thread's result among the rows that tile.ldmatrix reads, laid end to end.
static inline int tc_ldmatrix_source(bool transposes, int lane, int element) {
  int line = lane / TC_QUAD;
  int along = lane % TC_QUAD * 2 + element % 2;
  int row = element / 2 * TC_PANEL_LINES + (transposes ? along : line);
  return row * TC_PANEL_LINES + (transposes ? line : along);
}
