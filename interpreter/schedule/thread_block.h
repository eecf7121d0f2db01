// The core's own state of a block of threads.
#pragma once

#include "interpreter/ops/control/loops.h"
#include "interpreter/races/races.h"
#include "interpreter/schedule/threads.h"

// A region or a function that a thread is in.
typedef struct TcActivation {
  const TcStep *owner; // NULL for the kernel itself.
  const TcCode *code;
  const TcStep *next;
  TcLoop loop;
  uint64_t trip;
  int stack_mark;
  TcData **caller_slots;
  int caller_slot_count;
} TcActivation;

typedef struct TcThread {
  struct TcThreadBlock *block;
  int id;
  TcActor actor;
  TcData **slots; // The kernel's frame, which is kept from block to block.
  TC_LIST(TcActivation) activations;
  const TcStep *stopped_at; // Where it waits for others, or returned. NULL while it can go on.
  TcWarpOp *warp_op;        // NULL unless it waits for its warp.
  uint32_t *clock;          // NULL unless it has acquired something since the last barrier.
} TcThread;

typedef struct TcThreadBlock {
  const TcFunctionCode *kernel;
  int64_t size[3];
  int count;
  // NULL unless each thread starts with the whole frame of the launch. Sets the thread's own arguments.
  bool (*bind)(TcExec *exec);
  TcThread *threads;
  TcExec *execs; // Of each thread.
  TcBufferList buffers;
  uint64_t first_own_address; // Stack buffers from here on belong to one thread each.
  uint32_t *clock;            // The program's, as of the last barrier.
  struct TcThreadAccesses *accesses;
} TcThreadBlock;

// thread_block.c. One of these serves all the programs of a launch, one after another. NULL if it is no kernel.
TcThreadBlock *tc_thread_block_create(const TcFunctionCode *function);
TcThreadBlock *tc_thread_block_create_sized(const TcFunctionCode *function, const int64_t size[3]);
void tc_thread_block_free(TcMachine *machine, TcThreadBlock *block);
// Like tc_run_code for the kernel's body. What its first thread returns is left in the frame.
const TcStep *tc_run_thread_block(TcExec *exec, TcThreadBlock *block);
// Before an acquire, which the other threads hear of only at the next barrier.
void tc_fork_thread_clock(TcExec *exec);

// launch.c. Runs each program of the state's grid in turn.
bool tc_run_launched_grid(TcExec *inner, bool (*run_program)(TcExec *exec, void *state), void *state);

// thread_steps.c
bool tc_start_thread(TcExec *exec);
// Runs the thread until it stops.
bool tc_resume_thread(TcExec *exec);
// Frees the frames of the calls that a finding left unfinished.
void tc_unwind_thread(TcExec *exec);

// thread_races.c
bool tc_check_thread_races(TcExec *exec, const TcTouch *touch);
// All accesses so far come before all that follow.
void tc_forget_thread_accesses(TcThreadBlock *block);
void tc_free_thread_accesses(TcMachine *machine, TcThreadBlock *block);
