// What happened before what: vector clocks between programs, and times within a program's parallel loops.
#include "interpreter/races/races.h"
#include "interpreter/schedule/thread_block.h"
#include "interpreter/values/lanewise.h"

TC_VECTORISED static void join(uint32_t *to, const uint32_t *from, int64_t count) {
  for (int64_t i = 0; i < count; i++) to[i] = to[i] > from[i] ? to[i] : from[i];
}

void tc_join_epochs(uint32_t *to, const uint32_t *from, int64_t count) {
  if (count > 0) join(to, from, count);
}

uint32_t *tc_find_release_clock(const TcExec *exec, uint64_t address, int64_t count) {
  const uint64_t key[] = {address, (uint64_t)count};
  return tc_map_get(&exec->machine->release_clocks, (TcSpan){(const char *)key, sizeof key});
}

uint32_t *tc_make_release_clock(const TcExec *exec, uint64_t address, int64_t count) {
  TcMachine *machine = exec->machine;
  uint32_t *clock = tc_find_release_clock(exec, address, count);
  int64_t size = count * (int64_t)sizeof *clock;
  if (clock || atomic_fetch_sub(&machine->memory_left, size) < size) return clock;
  const uint64_t key[] = {address, (uint64_t)count};
  clock = TC_NEW_ARRAY(&machine->arena, uint32_t, count);
  tc_map_put(&machine->release_clocks, (TcSpan){tc_arena_copy(&machine->arena, key, sizeof key), sizeof key}, clock);
  return clock;
}

void tc_release_clock(const TcMachine *machine, TcProgram *program, uint32_t *clock) {
  if (program->clock) join(clock, program->clock, machine->program_count);
  if (clock[program->number] < program->epoch) clock[program->number] = program->epoch;
  program->epoch++;
}

void tc_acquire_clock(const TcMachine *machine, TcProgram *program, const uint32_t *clock) {
  if (!program->clock) program->clock = TC_NEW_ARRAY(&program->arena, uint32_t, machine->program_count);
  join(program->clock, clock, machine->program_count);
}

void tc_release(TcExec *exec, TcBuffer *buffer, int64_t offset) {
  const TcMachine *machine = exec->machine;
  if (!machine->contested) return;
  uint32_t *clock = tc_make_release_clock(exec, buffer->address + (uint64_t)offset, machine->program_count);
  if (clock) tc_release_clock(machine, exec->actor->program, clock);
}

void tc_acquire(TcExec *exec, TcBuffer *buffer, int64_t offset) {
  const TcMachine *machine = exec->machine;
  if (!machine->contested) return;
  const uint32_t *clock = tc_find_release_clock(exec, buffer->address + (uint64_t)offset, machine->program_count);
  if (!clock) return;
  if (exec->actor->thread) tc_fork_thread_clock(exec);
  tc_acquire_clock(machine, exec->actor->program, clock);
}

void tc_parallel_begin(TcExec *exec) {
  TcProgram *program = exec->actor->program;
  program->time++;
  TC_PUSH(&program->arena, &program->loops, (TcParallelLoop){program->time, program->time});
}

void tc_parallel_iteration(TcExec *exec) {
  TcProgram *program = exec->actor->program;
  program->loops.items[program->loops.count - 1].iteration_began = ++program->time;
}

void tc_privatise_buffers(TcExec *exec) {
  TcBufferList buffers = exec->actor->program->buffers;
  for (int i = 0; i < buffers.count; i++) {
    TcBuffer *buffer = buffers.items[i];
    if (buffer->bytes && buffer->storage != TC_STORAGE_LOCAL) tc_free_race_cells(exec->machine, buffer);
  }
}

void tc_parallel_end(TcExec *exec) {
  exec->actor->program->loops.count--;
}
