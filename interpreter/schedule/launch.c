// A grid that a program launches. Its programs are checked against one another as the iterations of a parallel loop.
#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/schedule/thread_block.h"

enum { AXES = 3 };

bool tc_run_launched_grid(TcExec *inner, bool (*run_program)(TcExec *exec, void *state), void *state) {
  if (inner->actor->thread || inner->machine->is_distributed)
    return tc_unchecked(inner, "cannot run in a kernel or in a distributed program");
  if (inner->grid[0] <= 0 || inner->grid[1] <= 0 || inner->grid[2] <= 0) return true;
  for (int axis = 0; axis < AXES; axis++) {
    if (inner->grid[axis] > tc_max_blocks(axis))
      return tc_undefined(inner, TC_FINDING_SHAPE, -1,
                          "has %" PRId64 " programs along axis %d, but the limit is %" PRId64, inner->grid[axis], axis,
                          tc_max_blocks(axis));
  }
  const int64_t sizes[AXES] = {inner->grid[2], inner->grid[1], inner->grid[0]};
  int64_t index[AXES] = {0};
  int mark = tc_stack_mark(inner);
  bool is_parallel = sizes[0] * sizes[1] * sizes[2] > 1;
  bool ok = true;
  if (is_parallel) tc_parallel_begin(inner);
  do {
    if (is_parallel) tc_parallel_iteration(inner);
    for (int axis = 0; axis < AXES; axis++) inner->program[axis] = index[AXES - 1 - axis];
    ok = run_program(inner, state);
    tc_stack_pop(inner, mark);
  } while (ok && tc_next_index(AXES, sizes, index));
  if (is_parallel) tc_parallel_end(inner);
  return ok;
}

typedef struct Launch {
  const TcFunctionCode *callee;
  TcThreadBlock *block; // NULL unless the callee is a kernel.
  const TcData **arguments;
} Launch;

static bool run_callee(TcExec *inner, void *state) {
  const Launch *launch = state;
  const TcCode *entry = launch->callee->entry;
  for (int i = 0; i < entry->block->arguments.count; i++) tc_set_argument(inner, entry, i, launch->arguments[i]);
  return (launch->block ? tc_run_thread_block(inner, launch->block) : tc_run_code(inner, entry)) != NULL;
}

bool tc_run_launch(TcExec *exec, const TcStep *step) {
  const TcFunctionCode *callee = step->plan;
  if (!callee->entry) return tc_refuse_function(exec, callee->function);
  TcExec inner = *exec;
  if (!tc_in_mixed(exec, step, "grid", "static_grid", inner.grid)) return false;

  TcRange operands = tc_op_group(step->op, "arguments");
  Launch launch = {callee, tc_thread_block_create(callee),
                   (const TcData **)tc_allocate((size_t)operands.count * sizeof(TcData *))};
  for (int i = 0; i < operands.count; i++) launch.arguments[i] = tc_in(exec, step, operands.start + i);
  int outer_count = exec->actor->slot_count;
  inner.slots = (TcData **)tc_allocate((size_t)callee->slot_count * sizeof(TcData *));
  exec->actor->slot_count = callee->slot_count;
  bool ok = tc_run_launched_grid(&inner, run_callee, &launch);
  exec->actor->slot_count = outer_count;
  exec->steps_left = inner.steps_left;
  tc_thread_block_free(exec->machine, launch.block);
  tc_free_frame(inner.slots, callee->slot_count);
  free((void *)launch.arguments);
  return ok;
}
