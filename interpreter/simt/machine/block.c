// The life of a block's state. A worker keeps one for all the blocks of a kernel.
#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/simt/machine/memory.h"
#include "interpreter/simt/machine/releases.h"
#include "interpreter/simt/machine/scheduler.h"

static int64_t lane_count(const TcBlockState *block) {
  return (int64_t)block->warp_count * block->kernel->register_count;
}

static void end_block(TcBlockState *block) {
  for (int i = 0; i < block->mbarriers.count; i++) {
    free(block->mbarriers.items[i].in_flight.items);
    free(block->mbarriers.items[i].landed.items);
  }
  block->mbarriers.count = 0;
  tc_free_releases(block);
  tc_arena_free(&block->arena);
  block->arena = (TcArena){0};
}

void tc_block_state_free(TcBlockState *block) {
  if (!block) return;
  end_block(block);
  for (int i = 0; i < block->warp_count; i++) {
    free(block->warps[i].states);
    for (int queue = 0; queue < TC_QUEUE_COUNT; queue++) free(block->warps[i].pending[queue].items);
  }
  tc_return_memory(block->exec.machine, block->warps[0].registers, lane_count(block), sizeof(TcWarpLanes));
  tc_free_history(block);
  tc_free_chip_memory(&block->shared);
  tc_free_chip_memory(&block->local);
  tc_free_chip_memory(&block->parameters);
  free(block->mbarriers.items);
  free(block->first_states);
  free(block->reached);
  free(block);
}

static TcBlockState *create_block(TcExec *exec, const TcKernel *kernel, int thread_count) {
  TcBlockState *block = tc_allocate(sizeof *block);
  block->kernel = kernel;
  block->exec = *exec;
  block->thread_count = thread_count;
  block->warp_count = (thread_count + TC_WARP_SIZE - 1) / TC_WARP_SIZE;
  TcWarpLanes *registers = tc_claim_memory(exec, lane_count(block), sizeof(TcWarpLanes));
  if (!registers) {
    free(block);
    return NULL;
  }
  size_t count = (size_t)kernel->register_count;
  block->reached = tc_allocate((size_t)kernel->stretch_count);
  block->first_states = tc_allocate(count * sizeof(TcRegisterState));
  for (size_t i = 0; i < count; i++) block->first_states[i].undefined = TC_ALL_LANES;
  for (int i = 0; i < block->warp_count; i++) {
    block->warps[i].registers = registers + i * count;
    block->warps[i].states = tc_allocate(count * sizeof(TcRegisterState));
  }
  for (int i = 0; i < kernel->constants.count; i++) {
    TcConstant constant = kernel->constants.items[i];
    block->first_states[constant.target].undefined = 0;
    for (int warp = 0; warp < block->warp_count; warp++)
      tc_write_uniform(&block->warps[warp], constant.target, TC_ALL_LANES, constant.value);
  }
  return block;
}

static void start_warp(TcBlockState *block, int number) {
  TcWarp *warp = &block->warps[number];
  TcWarp fresh = {block, &block->exec, number, .registers = warp->registers, .states = warp->states};
  int count = block->thread_count - number * TC_WARP_SIZE;
  fresh.members = fresh.live = count >= TC_WARP_SIZE ? TC_ALL_LANES : (UINT32_C(1) << count) - 1;
  for (int queue = 0; queue < TC_QUEUE_COUNT; queue++)
    fresh.pending[queue] = (TcTransfers){warp->pending[queue].items, 0, warp->pending[queue].capacity};
  *warp = fresh;
  const TcKernel *kernel = block->kernel;
  memcpy(warp->states, block->first_states, (size_t)kernel->register_count * sizeof(TcRegisterState));
  for (int i = 0; i < kernel->constants.count; i++) {
    TcConstant constant = kernel->constants.items[i];
    TC_EACH_LANE (lane, constant.poison ? TC_ALL_LANES : 0)
      tc_write_lane(warp, constant.target, lane, (TcBits){0, UINT64_MAX, constant.poison});
  }
}

static void pass_arguments(TcBlockState *block, const TcKernelArgument *arguments) {
  static const uint64_t all_bits = UINT64_MAX;
  const TcKernel *kernel = block->kernel;
  tc_reset_chip_memory(&block->parameters, kernel->parameter_bytes);
  for (int i = 0; i < kernel->parameters.count; i++) {
    TcExtent extent = kernel->parameters.items[i];
    const TcKernelArgument *argument = &arguments[i];
    int64_t given = argument->tensor_map ? TC_TENSOR_MAP_BYTES : (int64_t)sizeof argument->bits;
    const uint8_t *bytes = argument->tensor_map ? argument->tensor_map : (const uint8_t *)&argument->bits;
    for (int64_t byte = 0; byte < extent.size && byte < given; byte++) {
      tc_write_chip_memory(&block->parameters, extent.start + byte, 1, bytes + byte,
                           argument->poison ? (const uint8_t *)&all_bits : NULL, argument->poison);
    }
  }
}

static bool make_shared_memory(TcExec *exec, TcBlockState *block, int64_t dynamic_bytes) {
  const TcKernel *kernel = block->kernel;
  if (dynamic_bytes > TC_MOST_SHARED_BYTES)
    return tc_unchecked(exec, "has %" PRId64 " bytes of shared memory, and the limit is %d", dynamic_bytes,
                        TC_MOST_SHARED_BYTES);
  int64_t size = kernel->dynamic_shared_start + (dynamic_bytes < 0 ? TC_MOST_SHARED_BYTES : dynamic_bytes);
  tc_reset_chip_memory(&block->shared, kernel->dynamic_shared_start ? size : kernel->shared_end);
  return true;
}

static void start_block(TcExec *exec, TcBlockState *block, const TcBlockLaunch *launch) {
  block->exec = *exec;
  block->exec.step = &block->step;
  memcpy(block->threads, launch->threads, sizeof block->threads);
  for (int i = 0; i < block->warp_count; i++) start_warp(block, i);
  pass_arguments(block, launch->arguments);
  tc_reset_chip_memory(&block->local, block->kernel->local_bytes * block->thread_count);
  memset(&block->now, 0, offsetof(TcBlockState, mbarriers) - offsetof(TcBlockState, now));
  block->now = 1;
  tc_start_history(block);
}

// The shared memory that it reads may go to the next block.
static bool check_bulk_copies_ended(TcBlockState *block) {
  for (TcWarp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
    if (warp->pending[TC_BULK_READS].count == 0) continue;
    const TcTransfer *transfer = &warp->pending[TC_BULK_READS].items[0];
    block->step.op = block->kernel->code.items[transfer->position].op;
    tc_undefined(warp->exec, TC_FINDING_RACE, -1,
                 "may still be reading shared memory when its block ends: no cp.async.bulk.wait_group covers it");
    warp->exec->actor->worker->finding->race = TC_RACE_ON_SHARED;
    return tc_in_lane(warp, tc_next_lane(transfer->lanes, 0));
  }
  return true;
}

// While a block runs, its threads stand for the program in the check between programs.
static bool run_as_program(TcBlockState *block) {
  TcProgram *program = block->exec.actor->program;
  const TcMachine *machine = block->exec.machine;
  uint32_t epoch = program->epoch;
  uint32_t *clock = program->clock;
  program->agent_count = machine->contested ? block->warp_count + 1 : 0;
  program->clock = NULL;
  program->has_fences = block->kernel->has_fence;
  block->grid_agents = machine->program_count * program->agent_count;
  bool ok = tc_run_warps(block) && check_bulk_copies_ended(block);
  program->agent = program->agent_count = 0;
  program->has_fences = false;
  program->epoch = epoch;
  program->clock = clock;
  return ok;
}

static void note_reached(const TcBlockState *block, bool *reached) {
  const TcKernel *kernel = block->kernel;
  for (int i = 0; i < kernel->op_places.count; i++) {
    TcOpPlace place = kernel->op_places.items[i];
    if (block->reached[place.stretch]) __atomic_store_n(&reached[place.op->id], true, __ATOMIC_RELAXED);
  }
}

static bool refuse(TcExec *exec, const TcKernel *kernel) {
  TcExec own = *exec;
  own.step = &(TcStep){.op = kernel->problem_op};
  return tc_unchecked(&own, "%s", kernel->problem);
}

bool tc_run_block(TcExec *exec, const TcBlockLaunch *launch) {
  const TcKernel *kernel = launch->kernel;
  if (kernel->problem) return refuse(exec, kernel);
  if (exec->options->wide) return tc_unchecked(exec, "runs a kernel below tile level, which has no wide run");
  int64_t thread_count = tc_shape_element_count(3, launch->threads);
  if (thread_count < 1 || thread_count > TC_MAX_BLOCK_THREADS)
    return tc_undefined(exec, TC_FINDING_SHAPE, -1, "needs from 1 to %d threads in a block", TC_MAX_BLOCK_THREADS);
  TcBlockState **kept = &exec->actor->worker->kernel_block;
  if (!*kept || (*kept)->kernel != kernel || (*kept)->thread_count != thread_count) {
    tc_block_state_free(*kept);
    *kept = create_block(exec, kernel, (int)thread_count);
  }
  TcBlockState *block = *kept;
  if (!block || !make_shared_memory(exec, block, launch->dynamic_shared_bytes)) return false;
  start_block(exec, block, launch);
  bool ok = run_as_program(block);
  exec->steps_left = block->exec.steps_left;
  exec->noise_draws = block->exec.noise_draws;
  if (exec->options->reached) note_reached(block, exec->options->reached);
  end_block(block);
  return ok;
}
