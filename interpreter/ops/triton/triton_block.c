#include "interpreter/ops/triton/triton_block.h"

#include "interpreter/ops/triton/triton_window.h"
#include "interpreter/rounding/unstable.h"

bool tc_block_pointer_make(TcExec *exec, const TcStep *step) {
  return tc_out_window_record(exec, step, 0) != NULL;
}

bool tc_block_pointer_advance(TcExec *exec, const TcStep *step) {
  int rank = step->op->operands.count - 1;
  TcData *record = tc_out_copy(exec, step, 0, 0);
  // A block pointer with no record is poison as a whole, and stays so.
  for (int i = 0; record && record->count == 1 + 3 * rank && i < rank; i++) {
    const TcData *distance = tc_in(exec, step, 1 + i);
    int64_t lane = 1 + 2 * rank + i;
    record->lanes[lane].integer = tc_int_canonical(32, record->lanes[lane].bits + distance->lanes[0].bits);
    if (tc_lane_poison(distance, 0)) tc_data_set_poison(record, lane, tc_lane_poison(distance, 0));
    if (tc_lane_is_unstable(distance, 0)) tc_data_set_shadow(record, lane, distance->shadows[0]);
  }
  return record != NULL;
}

static bool block_pointer_window(TcExec *exec, const TcStep *step, TcWindow *window) {
  const TcType *block = tc_triton_block_type(step->op->operands.items[0]->type);
  const TcData *record = tc_in(exec, step, 0);
  *window = (TcWindow){.element = tc_lane_type(block), .rank = block->rank, .block = block->shape};
  if (!tc_require_defined(exec, record, NULL, "block pointer")) return false;
  if (block->rank < 1 || record->count != 1 + 3 * block->rank)
    return tc_unchecked(exec, "uses a block pointer that the program did not make");

  tc_read_window_record(record->lanes, window);
  for (int i = 0; i < block->rank; i++) window->offsets[i] = record->lanes[1 + 2 * block->rank + i].integer;
  TcIntList checked = tc_op_ints(step->op, "boundaryCheck");
  for (int i = 0; i < checked.count; i++) window->is_checked[checked.items[i]] = true;
  window->padding = (TcTritonPadding)tc_op_int(step->op, "padding", TC_TT_PAD_NOTHING);
  return true;
}

bool tc_block_pointer_load(TcExec *exec, const TcStep *step, TcData *to) {
  TcWindow window;
  return block_pointer_window(exec, step, &window) && tc_load_window(exec, &window, to);
}

bool tc_block_pointer_store(TcExec *exec, const TcStep *step, const TcData *from) {
  TcWindow window;
  return block_pointer_window(exec, step, &window) && tc_store_window(exec, &window, NULL, from);
}
