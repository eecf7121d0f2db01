// The groups in which TTGIR's async ops end, and the waits that end them.
#pragma once

#include "interpreter/step.h"

// Async ops that end together.
typedef struct TcAsyncGroup {
  bool is_done;
  bool is_store;                         // To global memory.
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
