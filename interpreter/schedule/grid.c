// Runs the programs of a grid, in order or on threads.
#include <pthread.h>
#include <stdlib.h>

#include "interpreter/frames.h"
#include "interpreter/lockstep/lockstep.h"
#include "interpreter/ops/triton/shared_memory.h"
#include "interpreter/schedule/thread_block.h"

void tc_program_coordinates(const TcMachine *machine, int64_t number, int64_t program[3]) {
  int order = machine->launch->choices.order;
  if (order >= 2) number = (number + machine->program_count / 2) % machine->program_count;
  if (order % 2 == 1) number = machine->program_count - 1 - number;
  for (int axis = 0; axis < 3; axis++) {
    program[axis] = number % machine->launch->grid[axis];
    number /= machine->launch->grid[axis];
  }
}

void tc_worker_init(TcWorker *worker, TcMachine *machine, TcFinding *finding) {
  *worker = (TcWorker){.heap.machine = machine, .finding = finding};
  if (machine->program_count > 1 && !machine->contested && !machine->is_distributed)
    worker->footprints = tc_footprints_create(machine->launch->arguments.count);
}

void tc_worker_finish(TcWorker *worker, TcWorker *first) {
  if (worker->footprints) tc_footprints_merge(first->footprints, worker->footprints);
  tc_block_state_free(worker->kernel_block);
  tc_heap_free(&worker->heap);
}

static TcExec make_exec(TcMachine *machine, TcActor *actor) {
  const int64_t *grid = machine->launch->grid;
  return (TcExec){
      .options = machine->options,
      .grid = {grid[0], grid[1], grid[2]},
      .steps_left = machine->options->step_limit > 0 ? machine->options->step_limit : TC_DEFAULT_STEP_LIMIT,
      .machine = machine,
      .actor = actor,
  };
}

static const TcStep *run_entry(TcExec *exec, const TcWorker *worker) {
  const TcFunctionCode *entry = exec->machine->entry;
  if (worker->lockstep) return tc_run_in_lockstep(exec, worker->lockstep);
  if (worker->block) return tc_run_thread_block(exec, worker->block);
  if (tc_function_threads(entry->function) == 0) return tc_run_code(exec, entry->entry);
  tc_unchecked(exec, "is a kernel, and cannot be the entry of a distributed program");
  return NULL;
}

static bool may_end(TcExec exec, const TcStep *terminator) {
  TcBufferList buffers = exec.actor->program->buffers;
  exec.step = terminator;
  for (int i = 0; i < buffers.count; i++) {
    if (!tc_check_stores_ended(&exec, buffers.items[i])) return false;
  }
  return true;
}

void tc_run_program(TcMachine *machine, TcWorker *worker, TcData **slots, int64_t number) {
  TcProgram program = {.number = number, .epoch = 1};
  TcActor actor = {.worker = worker, .program = &program, .slot_count = machine->entry->slot_count};
  TcExec exec = make_exec(machine, &actor);
  exec.slots = slots;
  exec.noise_draws = (uint64_t)number << 32;
  int64_t step_limit = exec.steps_left;
  if (!machine->is_distributed) tc_program_coordinates(machine, number, exec.program);

  const TcStep *terminator = tc_run_initializers(&exec) && tc_bind_arguments(&exec) ? run_entry(&exec, worker) : NULL;
  if (terminator && !may_end(exec, terminator)) terminator = NULL;
  tc_stack_pop(&exec, 0);
  machine->steps += step_limit - exec.steps_left;
  if (terminator && (number == 0 || machine->is_distributed)) tc_collect_results(&exec, terminator);

  if (worker->footprints) tc_footprints_end_program(worker->footprints, number);
  for (int i = 0; i < program.buffers.count; i++) {
    TcBuffer *buffer = program.buffers.items[i];
    if (buffer->storage == TC_STORAGE_HEAP && buffer->bytes) machine->unfreed_buffers++;
    tc_buffer_destroy(machine, buffer);
  }
  tc_arena_free(&program.arena);
}

void tc_run_programs(TcMachine *machine, TcWorker *worker) {
  // Programs share a frame, so that each finds its constants made and its storage ready.
  int slot_count = machine->entry->slot_count;
  TcData **slots = (TcData **)tc_allocate((size_t)slot_count * sizeof(TcData *));
  worker->lockstep = machine->may_run_in_lockstep ? tc_lockstep_create(machine->entry) : NULL;
  worker->block = worker->lockstep ? NULL : tc_thread_block_create(machine->entry);
  if (worker->lockstep) machine->has_run_in_lockstep = true;
  while (!machine->has_stopped && machine->next_program < machine->program_count) {
    int64_t number = machine->next_program++;
    if (number < machine->program_count) tc_run_program(machine, worker, slots, number);
  }
  tc_lockstep_free(worker->lockstep);
  tc_thread_block_free(machine, worker->block);
  tc_free_frame(slots, slot_count);
}

bool tc_runs_alone(const TcExec *exec) {
  const TcMachine *machine = exec->machine;
  return machine->program_count == 1 && !machine->is_distributed && !exec->actor->thread &&
         exec->actor->program->loops.count == 0;
}

typedef struct Thread {
  pthread_t handle;
  bool has_started;
  TcWorker worker;
  TcFinding finding; // Never shown: the run starts again in order to find the first one.
} Thread;

static void *run_thread(void *argument) {
  Thread *thread = argument;
  tc_run_programs(thread->worker.heap.machine, &thread->worker);
  return NULL;
}

static void run_on_threads(TcMachine *machine, TcWorker *first, int helper_count) {
  Thread *threads = tc_allocate((size_t)helper_count * sizeof *threads);
  for (int i = 0; i < helper_count; i++) {
    tc_worker_init(&threads[i].worker, machine, &threads[i].finding);
    threads[i].has_started = pthread_create(&threads[i].handle, NULL, run_thread, &threads[i]) == 0;
  }
  tc_run_programs(machine, first);
  for (int i = 0; i < helper_count; i++) {
    if (threads[i].has_started) pthread_join(threads[i].handle, NULL);
    tc_worker_finish(&threads[i].worker, first);
  }
  free(threads);
}

bool tc_run_grid(TcMachine *machine, int threads, TcByteRange *contested) {
  TcWorker worker;
  tc_worker_init(&worker, machine, &machine->result->finding);
  TcProgram host = {0};
  TcActor actor = {.worker = &worker, .program = &host};
  TcExec exec = make_exec(machine, &actor);
  exec.program[0] = -1;

  if (machine->is_distributed) {
    tc_run_ranks(&exec);
  } else if (tc_make_argument_buffers(&exec)) {
    machine->is_threaded = threads > 1;
    run_on_threads(machine, &worker, threads - 1);
    tc_finish_tasks(machine, &worker);
  }
  bool may_race = worker.footprints && tc_footprints_find_overlaps(worker.footprints, contested);
  worker.footprints = NULL;
  machine->contested = NULL;
  if (!machine->has_stopped && !may_race) tc_collect_arguments(&exec);
  tc_block_state_free(worker.kernel_block);
  tc_heap_free(&worker.heap);
  return may_race;
}
