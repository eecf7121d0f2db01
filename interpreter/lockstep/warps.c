// The ops that a whole warp runs together, in lockstep.
#include "interpreter/lockstep/code.h"
#include "interpreter/ops/tile/warp_ops.h"

bool tc_lockstep_shuffle(TcLockstep *block, const TcBlockOp *op) {
  enum { VALUE, OFFSET, WIDTH };
  TcShuffleMode mode = (TcShuffleMode)tc_op_int(op->step->op, "mode", 0);
  const TcLane *values = tc_row(block, op->in[VALUE].items[0]);
  const TcLane *offsets = tc_row(block, op->in[OFFSET].items[0]);
  const TcLane *widths = tc_row(block, op->in[WIDTH].items[0]);
  TcLane *out = tc_row(block, op->out);
  TcLane *is_valid = tc_row(block, op->out + 1);
  for (int thread = 0, count = block->threads; thread < count; thread++) {
    int lane = thread % TC_WARP_SIZE;
    int64_t source = tc_shuffle_source(mode, lane, offsets[thread].integer);
    if (widths[thread].integer != TC_WARP_SIZE || source < 0 || source >= TC_WARP_SIZE) return false;
    out[thread] = values[thread - lane + source];
    is_valid[thread].integer = 1;
  }
  return !block->active;
}

// For each operand, the position in its matrix of each element of each lane.
typedef struct Fragments {
  const int *positions[TC_MMA_OPERANDS];
} Fragments;

const void *tc_plan_lockstep_mma(const TcOp *op, TcArena *arena) {
  Fragments *fragments = TC_NEW(arena, Fragments);
  for (int operand = 0; operand < TC_MMA_OPERANDS; operand++) {
    int count = (int)tc_type_element_count(op->operands.items[operand]->type) * TC_WARP_SIZE;
    int *positions = TC_NEW_ARRAY(arena, int, count);
    for (int i = 0; i < count; i++)
      positions[i] = (int)tc_fragment_position(op, operand, i % TC_WARP_SIZE, i / TC_WARP_SIZE);
    fragments->positions[operand] = positions;
  }
  return fragments;
}

static bool multiply_in_warp(TcLockstep *block, const TcBlockOp *op, TcData *const *matrices, int first) {
  const Fragments *fragments = op->plan;
  for (int operand = 0; operand < TC_MMA_OPERANDS; operand++) {
    const int *position = fragments->positions[operand];
    for (int i = 0; i < op->in[operand].count; i++) {
      const TcLane *row = tc_row(block, op->in[operand].items[i]) + first;
      for (int lane = 0; lane < TC_WARP_SIZE; lane++) matrices[operand]->lanes[*position++] = row[lane];
    }
  }
  if (!tc_multiply_fragments(block->exec, op->step->op, matrices)) return false;
  const int *position = fragments->positions[TC_MMA_C];
  for (int i = 0; i < op->out_count; i++) {
    TcLane *row = tc_row(block, op->out + i) + first;
    for (int lane = 0; lane < TC_WARP_SIZE; lane++) row[lane] = matrices[TC_MMA_C]->lanes[*position++];
  }
  return true;
}

bool tc_lockstep_mma(TcLockstep *block, const TcBlockOp *op) {
  TcData *matrices[TC_MMA_OPERANDS];
  bool ok = tc_make_mma_matrices(block->exec, op->step->op, matrices) && !block->active;
  for (int first = 0; ok && first < block->threads; first += TC_WARP_SIZE)
    ok = multiply_in_warp(block, op, matrices, first);
  for (int i = 0; i < TC_MMA_OPERANDS; i++) tc_data_release(matrices[i]);
  return ok;
}

// The thread that names a row reads all of it, and hands the elements out.
bool tc_lockstep_ldmatrix(TcLockstep *block, const TcBlockOp *op) {
  const TcLane *bases = tc_row(block, op->in[0].items[0]);
  const TcLane *offsets = op->in[1].count > 0 ? tc_row(block, op->in[1].items[0]) : NULL;
  for (int thread = 0; thread < block->threads; thread++) {
    int64_t bytes = offsets ? tc_byte_offset(offsets[thread].integer, TC_LDMATRIX_ELEMENT_SIZE) : 0;
    block->addresses[thread] = tc_address_add(bases[thread].bits, bytes);
    block->is_on[thread].integer = thread % TC_WARP_SIZE < op->out_count / 2 * TC_PANEL_LINES;
  }
  TcScalarType element = tc_lane_type(tc_op_result(op->step->op)->type);
  const TcBuffer *buffer =
      tc_lockstep_read(block, element, TC_PANEL_LINES, (uint64_t)TC_PANEL_LINES * TC_LDMATRIX_ELEMENT_SIZE);
  if (!buffer || buffer->storage != TC_STORAGE_LOCAL || block->active) return false;
  bool transposes = tc_op_flag(op->step->op, "transpose");
  for (int i = 0; i < op->out_count; i++) {
    TcLane *out = tc_row(block, op->out + i);
    for (int thread = 0; thread < block->threads; thread++) {
      int lane = thread % TC_WARP_SIZE;
      out[thread] = block->staged_lanes[(thread - lane) * TC_PANEL_LINES + tc_ldmatrix_source(transposes, lane, i)];
    }
  }
  return true;
}
