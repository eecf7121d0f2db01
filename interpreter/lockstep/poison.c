// Which lanes may be poison, in lockstep.
#include "interpreter/lockstep/code.h"

TC_VECTORISED static bool add_poison(TcLane *to, const TcLane *poison, const TcLane *condition, bool wanted,
                                     int count) {
  uint64_t any = 0;
  for (int i = 0; i < count; i++) {
    to[i].bits |= poison[i].bits & (condition[i].bits == wanted);
    any |= to[i].bits;
  }
  return any != 0;
}

void tc_add_row_poison(TcLockstep *block, int row, const TcLane *poison, const TcLane *condition, bool wanted) {
  if (!poison) return;
  TcLane *to = block->poison + (ptrdiff_t)row * block->threads;
  if (!block->has_poison[row]) memset(to, 0, (size_t)block->threads * sizeof *to);
  block->has_poison[row] =
      add_poison(to, poison, condition ? condition : poison, condition ? wanted : true, block->threads);
}

static bool may_take_poison(const TcBlockOp *op, int operand) {
  if (op->run == tc_lockstep_lanewise) return !op->lane_op->traps_on_poison;
  return op->run == tc_lockstep_select || (op->run == tc_lockstep_store && operand == TC_VALUE_ROWS);
}

bool tc_misuses_poison(const TcLockstep *block, const TcBlockOp *op) {
  for (int operand = 0; operand < TC_MAX_LANE_OPERANDS; operand++) {
    for (int i = 0; !may_take_poison(op, operand) && i < op->in[operand].count; i++) {
      if (block->has_poison[op->in[operand].items[i]]) return true;
    }
  }
  return false;
}
