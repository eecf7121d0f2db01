// TTGIR's shared memory, and the async ops that go on using it after they have started.
//
// An async op does its work at once. Until its group has been waited for, touching what it writes, or writing what it
// reads, is a race.
#pragma once

#include "interpreter/memory.h"

// Async ops that end together.
typedef struct TcAsyncGroup {
  bool is_done;
  bool keeps_order;                      // Its ops run after those of earlier such groups, and never race with them.
  TC_LIST(struct TcAsyncGroup *) covers; // Those that have ended if this one has.
} TcAsyncGroup;

void tc_async_end(TcAsyncGroup *group);

// The groups of each queue end in order. Each concurrent part of a program has queues of its own.
typedef enum TcAsyncQueue {
  TC_ASYNC_COPIES,
  TC_ASYNC_DOTS,
  TC_ASYNC_STORES,
  TC_ASYNC_MMAS,
  TC_ASYNC_QUEUE_COUNT
} TcAsyncQueue;

// The group that the next commit closes.
TcAsyncGroup *tc_async_open_group(TcExec *exec, TcAsyncQueue which);
void tc_async_commit(TcExec *exec, TcAsyncQueue which);
// Ends all but the last `pending` of the committed groups.
void tc_async_wait(TcExec *exec, TcAsyncQueue which, int64_t pending);
// Makes `group` cover all that the queue has started.
void tc_async_tie(TcExec *exec, TcAsyncQueue which, TcAsyncGroup *group);

// The view that an operand holds. NULL after a finding, if it is poison.
const TcView *tc_shared_view(TcExec *exec, const TcStep *step, int operand);
// All the elements of an operand's view. `group` is NULL for an access that ends at once. The caller releases the data.
TcData *tc_shared_read(TcExec *exec, const TcStep *step, int operand, const TcAsyncGroup *group);
bool tc_shared_write(TcExec *exec, const TcStep *step, int operand, const TcAsyncGroup *group, const TcData *from);

// The functions of ops whose first result comes from their first operand, if they have one.
bool tc_shared_allocate(TcExec *exec, const TcStep *step);
bool tc_shared_load(TcExec *exec, const TcStep *step);
bool tc_shared_reshape(TcExec *exec, const TcStep *step);
bool tc_shared_transpose(TcExec *exec, const TcStep *step);

// The state of the mbarrier that an operand's view starts with, zeroed at first. NULL after a finding.
void *tc_shared_barrier(TcExec *exec, const TcStep *step, int operand, size_t size);
