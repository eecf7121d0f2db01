#include "interpreter/ops/triton/async_groups.h"

#include <stdlib.h>

typedef struct Queue {
  TcAsyncGroup *open;
  TC_LIST(TcAsyncGroup *) committed; // Those that have not ended, oldest first.
} Queue;

static Queue *queue_of(TcExec *exec, TcAsyncQueue which) {
  static const char key = 0;
  Queue *queues = tc_program_state(exec, &key, TC_ASYNC_QUEUE_COUNT * sizeof(Queue));
  return &queues[which];
}

TcAsyncGroup *tc_async_open_group(TcExec *exec, TcAsyncQueue which) {
  Queue *queue = queue_of(exec, which);
  if (!queue->open) queue->open = TC_NEW(tc_program_arena(exec), TcAsyncGroup);
  return queue->open;
}

void tc_async_commit(TcExec *exec, TcAsyncQueue which) {
  Queue *queue = queue_of(exec, which);
  TC_PUSH(tc_program_arena(exec), &queue->committed, tc_async_open_group(exec, which));
  queue->open = NULL;
}

void tc_async_end(TcAsyncGroup *group) {
  TC_LIST(TcAsyncGroup *) ending = {0};
  TC_PUSH(NULL, &ending, group);
  while (ending.count > 0) {
    TcAsyncGroup *next = ending.items[--ending.count];
    for (int i = 0; !next->is_done && i < next->covers.count; i++) TC_PUSH(NULL, &ending, next->covers.items[i]);
    next->is_done = true;
  }
  free((void *)ending.items);
}

void tc_async_wait(TcExec *exec, TcAsyncQueue which, int64_t pending) {
  Queue *queue = queue_of(exec, which);
  int kept = 0;
  for (int i = 0; i < queue->committed.count; i++) {
    TcAsyncGroup *group = queue->committed.items[i];
    if (queue->committed.count - i > pending) {
      tc_async_end(group);
    } else {
      queue->committed.items[kept++] = group;
    }
  }
  queue->committed.count = kept;
}

void tc_async_tie(TcExec *exec, TcAsyncQueue which, TcAsyncGroup *group) {
  TcArena *arena = tc_program_arena(exec);
  Queue *queue = queue_of(exec, which);
  for (int i = 0; i < queue->committed.count; i++) TC_PUSH(arena, &group->covers, queue->committed.items[i]);
  // The open group goes on as a new one, so that the ops which join it later are not covered.
  TcAsyncGroup *so_far = tc_async_open_group(exec, which);
  TC_PUSH(arena, &group->covers, so_far);
  queue->open = TC_NEW(arena, TcAsyncGroup);
  TC_PUSH(arena, &queue->open->covers, so_far);
}
