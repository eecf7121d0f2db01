// Runs the threads of a block: warp after warp up to a barrier, and within a warp, lane after lane up to its next op.
#include "interpreter/schedule/thread_block.h"

#include <stdio.h>
#include <stdlib.h>

TcThreadBlock *tc_thread_block_create(const TcFunctionCode *function) {
  return tc_thread_block_create_sized(function, (int64_t[]){tc_function_threads(function->function), 1, 1});
}

TcThreadBlock *tc_thread_block_create_sized(const TcFunctionCode *function, const int64_t size[3]) {
  int count = (int)tc_shape_element_count(3, size);
  if (count == 0) return NULL;
  TcThreadBlock *block = tc_allocate(sizeof *block);
  *block = (TcThreadBlock){.kernel = function, .size = {size[0], size[1], size[2]}, .count = count};
  block->threads = tc_allocate((size_t)count * sizeof(TcThread));
  block->execs = tc_allocate((size_t)count * sizeof(TcExec));
  for (int i = 0; i < count; i++) {
    TcData **slots = (TcData **)tc_allocate((size_t)function->slot_count * sizeof(TcData *));
    block->threads[i] = (TcThread){.block = block, .id = i, .slots = slots};
  }
  return block;
}

void tc_thread_block_free(TcMachine *machine, TcThreadBlock *block) {
  if (!block) return;
  for (int i = 0; i < block->count; i++) {
    tc_free_frame(block->threads[i].slots, block->kernel->slot_count);
    free(block->threads[i].activations.items);
  }
  tc_free_thread_accesses(machine, block);
  free((void *)block->buffers.items);
  free(block->execs);
  free(block->threads);
  free(block);
}

int tc_thread_id(const TcExec *exec) {
  return exec->actor->thread ? exec->actor->thread->id : -1;
}

int64_t tc_threads_of_block(const TcExec *exec, int axis) {
  return exec->actor->thread->block->size[axis];
}

int64_t tc_thread_index(const TcExec *exec, int axis) {
  int64_t rest = tc_thread_id(exec);
  for (int inner = 0; inner < axis; inner++) rest /= tc_threads_of_block(exec, inner);
  return rest % tc_threads_of_block(exec, axis);
}

bool tc_require_thread(TcExec *exec) {
  return exec->actor->thread || tc_unchecked(exec, "runs outside a function that has " TC_THREADS_ATTRIBUTE);
}

bool tc_meet_warp(TcExec *exec, TcWarpOp *op) {
  if (!tc_require_thread(exec)) return false;
  if (exec->actor->depth > 0 || exec->step->run_unwrapped)
    return tc_unchecked(exec, "can wait for other threads only within scf.for, scf.while, scf.if and calls");
  exec->actor->thread->stopped_at = exec->step;
  exec->actor->thread->warp_op = op;
  return true;
}

bool tc_meet_block(TcExec *exec) {
  return tc_meet_warp(exec, NULL);
}

TcBuffer *tc_block_buffer(TcExec *exec, TcScalarType element, int64_t count) {
  if (!tc_require_thread(exec)) return NULL;
  TcBufferList *buffers = &exec->actor->thread->block->buffers;
  for (int i = 0; i < buffers->count; i++) {
    if (buffers->items[i]->made_by == exec->step->op) return buffers->items[i];
  }
  TcBuffer *buffer = tc_buffer_create(exec, TC_STORAGE_LOCAL, element, count);
  if (buffer) TC_PUSH(NULL, buffers, buffer);
  return buffer;
}

void tc_fork_thread_clock(TcExec *exec) {
  TcThread *thread = exec->actor->thread;
  if (thread->clock) return;
  size_t size = (size_t)exec->machine->program_count * sizeof(uint32_t);
  exec->actor->program->clock = thread->clock = tc_allocate(size);
  if (thread->block->clock) memcpy(thread->clock, thread->block->clock, size);
}

static void pass_barrier(TcExec *host, TcThreadBlock *block) {
  TcProgram *program = host->actor->program;
  program->clock = block->clock;
  for (TcThread *thread = block->threads; thread < block->threads + block->count; thread++) {
    thread->stopped_at = NULL;
    if (!thread->clock) continue;
    tc_acquire_clock(host->machine, program, thread->clock);
    free(thread->clock);
    thread->clock = NULL;
  }
  block->clock = program->clock;
  tc_forget_thread_accesses(block);
}

static bool name_thread(const TcExec *exec) {
  char *message = exec->actor->worker->finding->message;
  size_t length = strlen(message);
  snprintf(message + length, sizeof((TcFinding){0}).message - length, " (in thread %d)", tc_thread_id(exec));
  return false;
}

// The threads of a block draw on one budget of steps.
static bool resume(TcExec *host, TcExec *exec) {
  const TcThread *thread = exec->actor->thread;
  exec->actor->program->clock = thread->clock ? thread->clock : thread->block->clock;
  exec->steps_left = host->steps_left;
  bool ok = tc_resume_thread(exec);
  host->steps_left = exec->steps_left;
  return ok || (!exec->actor->was_stopped_by_another && name_thread(exec));
}

// At the same op, by way of the same calls.
static bool are_together(const TcThread *a, const TcThread *b) {
  if (a->stopped_at != b->stopped_at || a->activations.count != b->activations.count) return false;
  for (int i = 1; i < a->activations.count; i++) {
    if (a->activations.items[i].owner != b->activations.items[i].owner) return false;
  }
  return true;
}

// Finds a thread from `first` up to `end` that has stopped elsewhere than the waiting one.
static bool check_together(TcThreadBlock *block, const TcThread *waiting, int first, int end) {
  for (int i = first; i < end; i++) {
    if (are_together(waiting, &block->threads[i])) continue;
    TcExec *exec = &block->execs[waiting->id];
    tc_undefined(exec, TC_FINDING_BARRIER, -1, "is reached by thread %d but not by thread %d of its %s", waiting->id, i,
                 waiting->warp_op ? "warp" : "block");
    return tc_relate_finding(exec, "which stops at", tc_site(&block->execs[i], -1));
  }
  return true;
}

// Runs a warp until each of its threads waits for the block, or has returned.
static bool run_warp(TcExec *host, TcThreadBlock *block, int first) {
  int end = first + TC_WARP_SIZE < block->count ? first + TC_WARP_SIZE : block->count;
  for (;;) {
    const TcThread *waiting = NULL;
    for (int i = first; i < end; i++) {
      if (!resume(host, &block->execs[i])) return false;
      if (!waiting && block->threads[i].warp_op) waiting = &block->threads[i];
    }
    if (!waiting) return true;
    if (!check_together(block, waiting, first, end)) return false;
    if (end - first < TC_WARP_SIZE)
      return tc_undefined(&block->execs[first], TC_FINDING_BARRIER, -1, "needs a whole warp, but has %d threads",
                          end - first);
    if (!waiting->warp_op(&block->execs[first], waiting->stopped_at)) return false;
    for (int i = first; i < end; i++) {
      block->threads[i].stopped_at = NULL;
      block->threads[i].warp_op = NULL;
    }
  }
}

static bool run_threads(TcExec *host, TcThreadBlock *block) {
  for (;;) {
    for (int first = 0; first < block->count; first += TC_WARP_SIZE) {
      if (!run_warp(host, block, first)) return false;
    }
    const TcThread *waiting = block->threads;
    while (waiting < block->threads + block->count && waiting->activations.count == 0) waiting++;
    if (waiting == block->threads + block->count) return true;
    if (!check_together(block, waiting, 0, block->count)) return false;
    pass_barrier(host, block);
  }
}

static void prepare_thread(const TcExec *host, TcThread *thread, TcExec *exec) {
  const TcFunctionCode *kernel = thread->block->kernel;
  thread->warp_op = NULL;
  thread->actor = (TcActor){.worker = host->actor->worker,
                            .program = host->actor->program,
                            .slot_count = kernel->slot_count,
                            .thread = thread};
  *exec = *host;
  exec->actor = &thread->actor;
  exec->slots = thread->slots;
  for (int i = 0; thread->block->bind && i < kernel->slot_count; i++) {
    tc_data_release(thread->slots[i]);
    thread->slots[i] = tc_data_retain(host->slots[i]);
  }
  for (int i = 0; i < kernel->entry->block->arguments.count; i++)
    tc_set_argument(exec, kernel->entry, i, host->slots[kernel->entry->arguments[i]]);
}

static void hand_back(TcExec *host, const TcThread *thread) {
  const TcStep *terminator = thread->stopped_at;
  for (int i = 0; i < terminator->op->operands.count; i++) {
    TcData **slot = &host->slots[terminator->operands[i]];
    tc_data_release(*slot);
    *slot = tc_data_retain(thread->slots[terminator->operands[i]]);
  }
}

const TcStep *tc_run_thread_block(TcExec *exec, TcThreadBlock *block) {
  block->clock = exec->actor->program->clock;
  block->first_own_address = tc_next_buffer_address(exec);
  for (int i = 0; i < block->count; i++) prepare_thread(exec, &block->threads[i], &block->execs[i]);
  bool ok = true;
  for (int i = 0; ok && i < block->count; i++)
    ok = (!block->bind || block->bind(&block->execs[i])) && tc_start_thread(&block->execs[i]);
  const TcStep *terminator = ok && run_threads(exec, block) ? block->threads[0].stopped_at : NULL;
  if (terminator) hand_back(exec, &block->threads[0]);

  for (int i = 0; i < block->count; i++) tc_unwind_thread(&block->execs[i]);
  pass_barrier(exec, block);
  for (; block->buffers.count > 0; block->buffers.count--) {
    TcBuffer *buffer = block->buffers.items[block->buffers.count - 1];
    buffer->freed_by = block->kernel->function;
    tc_buffer_destroy(exec->machine, buffer);
  }
  return terminator;
}
