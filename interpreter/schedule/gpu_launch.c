// gpu.launch and gpu.launch_func. Blocks are checked against one another as the iterations of a parallel loop.
#include <stdlib.h>

#include "interpreter/ops/llvm/lowered_calls.h"
#include "interpreter/schedule/thread_block.h"

enum { AXES = 3 };

typedef struct Launch {
  const TcStep *step;
  const TcFunctionCode *kernel;
  TcThreadBlock *block; // NULL for a lowered kernel.
  TcBlockLaunch lowered;
} Launch;

// The arguments of the body that come before its own memory.
static int count_plain_arguments(const TcOp *kernel) {
  return tc_op_is(kernel, TC_OP_GPU_LAUNCH) ? TC_GPU_LAUNCH_IDS : tc_function_type(kernel)->inputs.count;
}

static TcBuffer *attribute_memory(TcExec *exec, const TcCode *body, int argument, TcStorage storage) {
  const TcType *type = body->block->arguments.items[argument]->type;
  TcView view = {.buffer = tc_buffer_create(exec, storage, tc_lane_type(type), tc_type_element_count(type))};
  memcpy(view.strides, tc_row_major(type->rank, type->shape).strides, sizeof view.strides);
  TcData *data = view.buffer ? tc_new_argument(exec, body, argument, 0, NULL) : NULL;
  if (data) tc_make_view(data, &view, type->rank, type->shape);
  return data ? view.buffer : NULL;
}

static int first_private_argument(const TcFunctionCode *kernel) {
  int64_t first = count_plain_arguments(kernel->function) + tc_op_int(kernel->function, "workgroup_attributions", 0);
  int count = kernel->entry->block->arguments.count;
  return first >= count_plain_arguments(kernel->function) && first < count ? (int)first : count;
}

static bool bind_thread(TcExec *exec) {
  const TcThreadBlock *block = exec->actor->thread->block;
  const TcCode *body = block->kernel->entry;
  bool ok = true;
  for (int axis = 0; axis < AXES && tc_op_is(block->kernel->function, TC_OP_GPU_LAUNCH); axis++) {
    int64_t values[] = {exec->program[axis], tc_thread_index(exec, axis), exec->grid[axis], block->size[axis]};
    for (int i = 0; i < TC_COUNT(values); i++) ok = ok && tc_set_int_argument(exec, body, i * AXES + axis, values[i]);
  }
  for (int i = first_private_argument(block->kernel); i < body->block->arguments.count; i++)
    ok = ok && attribute_memory(exec, body, i, TC_STORAGE_STACK);
  return ok;
}

static bool run_block(TcExec *exec, void *state) {
  Launch *launch = state;
  if (!launch->block)
    return tc_run_lowered_block(exec, launch->step, tc_op_group(launch->step->op, "arguments"), launch->lowered);
  const TcCode *body = launch->kernel->entry;
  int first = count_plain_arguments(launch->kernel->function);
  int end = first_private_argument(launch->kernel);
  for (int i = first; i < end; i++) {
    if (!attribute_memory(exec, body, i, TC_STORAGE_LOCAL)) return false;
  }
  bool ok = tc_run_thread_block(exec, launch->block) != NULL;
  for (int i = first; ok && i < end; i++) ok = tc_buffer_free(exec, exec->slots[body->arguments[i]]->view->buffer);
  return ok;
}

static bool check_known_size(TcExec *exec, const TcOp *kernel, const char *name, const int64_t *size) {
  TcIntList known = tc_op_ints(kernel, name);
  return known.count != AXES || memcmp(known.items, size, AXES * sizeof *size) == 0 ||
         tc_undefined(exec, TC_FINDING_PROMISE, -1, "has other sizes than its kernel promises with %s", name);
}

static bool read_sizes(TcExec *exec, Launch *launch, int64_t *grid) {
  const TcStep *step = launch->step;
  const TcOp *kernel = launch->kernel->function;
  int64_t *threads = launch->lowered.threads;
  TcRange shared = tc_op_is(step->op, TC_OP_GPU_LAUNCH) ? (TcRange){0} : tc_op_group(step->op, "sharedBytes");
  if (!tc_in_ints(exec, step, (TcRange){0, AXES}, "size", grid) ||
      !tc_in_ints(exec, step, (TcRange){AXES, AXES}, "size", threads) ||
      !tc_in_ints(exec, step, shared, "size", &launch->lowered.dynamic_shared_bytes))
    return false;
  int64_t count = tc_shape_element_count(AXES, threads);
  if (count < 0 || count > TC_MAX_BLOCK_THREADS)
    return tc_unchecked(exec, "has a block of more than %d threads, which no GPU runs", TC_MAX_BLOCK_THREADS);
  if (count == 0) grid[0] = 0;
  return check_known_size(exec, kernel, "known_block_size", threads) &&
         check_known_size(exec, kernel, "gpu.known_block_size", threads) &&
         (count == 0 || (check_known_size(exec, kernel, "known_grid_size", grid) &&
                         check_known_size(exec, kernel, "gpu.known_grid_size", grid)));
}

bool tc_run_gpu_launch(TcExec *exec, const TcStep *step) {
  bool has_region = tc_op_is(step->op, TC_OP_GPU_LAUNCH);
  TcFunctionCode region = {step->op, has_region ? step->regions[0] : NULL, .slot_count = exec->actor->slot_count};
  Launch launch = {step, .kernel = has_region ? &region : step->plan};
  if (!launch.kernel->entry && !launch.kernel->kernel) return tc_refuse_function(exec, launch.kernel->function);
  if (!has_region && launch.kernel->entry && !tc_op_is(launch.kernel->function, TC_OP_GPU_FUNC))
    return tc_unchecked(exec, "launches a function that is no kernel");
  TcExec inner = *exec;
  if (!read_sizes(exec, &launch, inner.grid)) return false;
  launch.lowered.kernel = launch.kernel->kernel;
  if (launch.kernel->entry) {
    launch.block = tc_thread_block_create_sized(launch.kernel, launch.lowered.threads);
    if (launch.block) launch.block->bind = bind_thread;
  }
  bool has_frame = launch.block && !has_region;
  if (has_frame) {
    inner.slots = (TcData **)tc_allocate((size_t)launch.kernel->slot_count * sizeof(TcData *));
    TcRange arguments = tc_op_group(step->op, "arguments");
    for (int i = 0; i < arguments.count; i++)
      tc_set_argument(&inner, launch.kernel->entry, i, tc_in(exec, step, arguments.start + i));
  }
  bool ok = tc_run_launched_grid(&inner, run_block, &launch);
  exec->steps_left = inner.steps_left;
  exec->noise_draws = inner.noise_draws;
  tc_thread_block_free(exec->machine, launch.block);
  if (has_frame) tc_free_frame(inner.slots, launch.kernel->slot_count);
  return ok;
}
