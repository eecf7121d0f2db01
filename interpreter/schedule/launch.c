// A grid that a program launches. Its programs are checked against one another as the iterations of a parallel loop.
#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/schedule/thread_block.h"

enum { AXES = 3 };

// `inner` has the callee's frame, and the grid.
static bool run_programs(TcExec *inner, const TcFunctionCode *callee, const TcData *const *arguments) {
  TcThreadBlock *block = tc_thread_block_create(callee);
  const int64_t sizes[AXES] = {inner->grid[2], inner->grid[1], inner->grid[0]};
  int64_t index[AXES] = {0};
  int mark = tc_stack_mark(inner);
  bool is_parallel = sizes[0] * sizes[1] * sizes[2] > 1;
  bool ok = true;
  if (is_parallel) tc_parallel_begin(inner);
  do {
    if (is_parallel) tc_parallel_iteration(inner);
    for (int axis = 0; axis < AXES; axis++) inner->program[axis] = index[AXES - 1 - axis];
    for (int i = 0; i < callee->entry->block->arguments.count; i++)
      tc_set_argument(inner, callee->entry, i, arguments[i]);
    ok = (block ? tc_run_thread_block(inner, block) : tc_run_code(inner, callee->entry)) != NULL;
    tc_stack_pop(inner, mark);
  } while (ok && tc_next_index(AXES, sizes, index));
  if (is_parallel) tc_parallel_end(inner);
  tc_thread_block_free(inner->machine, block);
  return ok;
}

bool tc_run_launch(TcExec *exec, const TcStep *step) {
  const TcFunctionCode *callee = step->plan;
  if (exec->actor->thread || exec->machine->is_distributed)
    return tc_unchecked(exec, "cannot run in a kernel or in a distributed program");
  if (!callee->entry) return tc_refuse_function(exec, callee->function);
  TcExec inner = *exec;
  if (!tc_in_mixed(exec, step, "grid", "static_grid", inner.grid)) return false;
  if (inner.grid[0] <= 0 || inner.grid[1] <= 0 || inner.grid[2] <= 0) return true;
  for (int axis = 0; axis < AXES; axis++) {
    if (inner.grid[axis] > tc_max_blocks(axis))
      return tc_undefined(exec, TC_FINDING_SHAPE, -1,
                          "has %" PRId64 " programs along axis %d, but the limit is %" PRId64, inner.grid[axis], axis,
                          tc_max_blocks(axis));
  }

  TcRange operands = tc_op_group(step->op, "arguments");
  const TcData **arguments = (const TcData **)tc_allocate((size_t)operands.count * sizeof(TcData *));
  for (int i = 0; i < operands.count; i++) arguments[i] = tc_in(exec, step, operands.start + i);
  int outer_count = exec->actor->slot_count;
  inner.slots = (TcData **)tc_allocate((size_t)callee->slot_count * sizeof(TcData *));
  exec->actor->slot_count = callee->slot_count;
  bool ok = run_programs(&inner, callee, arguments);
  exec->actor->slot_count = outer_count;
  exec->steps_left = inner.steps_left;
  tc_free_frame(inner.slots, callee->slot_count);
  free((void *)arguments);
  return ok;
}
