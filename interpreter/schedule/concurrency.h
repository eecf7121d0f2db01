// What orders accesses: atomics between programs, iterations of parallel loops, and concurrent parts of a program.
// One deterministic scheduler runs them all. Programs run in order, each until it ends or waits.
#pragma once

#include "interpreter/memory/memory.h"

// Around an atomic access: release before its store, acquire after its load.
void tc_release(TcExec *exec, TcBuffer *buffer, int64_t offset);
void tc_acquire(TcExec *exec, TcBuffer *buffer, int64_t offset);
// Call after each atomic or volatile op, and after each failed try of a wait. If the op changed no memory, this
// program may be spinning, and others get to run. False on a deadlock.
bool tc_poll(TcExec *exec, bool changed_memory);
// Call as a loop moves on in a way that no value shows, so that its polls do not pass for spinning.
void tc_note_local_progress(TcExec *exec);

// Whether nothing else could touch memory beside this program.
bool tc_runs_alone(const TcExec *exec);

// Iterations between begin and end may not touch the same bytes with a write. They nest.
void tc_parallel_begin(TcExec *exec);
void tc_parallel_iteration(TcExec *exec);
void tc_parallel_end(TcExec *exec);
// For an iteration that has its own copy of the program's stack and heap, as a workgroup has.
void tc_privatise_buffers(TcExec *exec);

// Runs regions whose arguments are set as concurrent parts of this program, until all have ended. They share the
// frame, and take turns at tc_wait. Their accesses are not checked against one another. Gives each one's terminator.
bool tc_run_concurrently(TcExec *exec, const TcCode *const *parts, int count, const TcStep **terminators);
// Lets others run until `is_ready` holds. `what` completes "waits for ...". False on a deadlock.
bool tc_wait(TcExec *exec, bool (*is_ready)(const void *state), const void *state, const char *what);
// A point at which a seeded schedule may run other ranks first. False if the run has stopped.
bool tc_interleave(TcExec *exec);
