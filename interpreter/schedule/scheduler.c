// Takes turns among programs, and parts of programs, that wait for one another.
//
// Each task has a thread, for the sake of its stack, but only the one whose turn it is ever runs.
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <xxhash.h>

#include "interpreter/machine.h"

enum {
  MAX_TASKS = 4096,
  STACK_SIZE = 16 << 20,
  POLLS_PER_CHECK = 8,
  PATIENT_POLLS = 1 << 16,        // A loop whose state keeps changing gives way after this many.
  PATIENT_THREAD_POLLS = 1 << 10, // In a kernel, each trip of such a loop may run the whole block.
};

typedef struct Task {
  struct Task *next;
  sem_t turn;
  pthread_t thread;
  TcMachine *machine;
  int64_t stuck_at; // The machine's progress when this task last found that it could not go on.
  TcSite site;      // Where it did so.
  bool is_finished;
  bool (*is_ready)(const void *state); // Set while it is in tc_wait.
  const void *awaited;
  int64_t program;
  void (*body)(struct Task *task);
  TcExec exec;
  const TcCode *code;
  const TcStep **terminator;
  int *running_parts;
  TcWorker *worker;
} Task;

typedef struct TcScheduler {
  Task first;
  Task *current;
  int live_count;
  uint64_t draws; // From the seed of the schedule.
  TC_LIST(Task *) ended;
  TC_LIST(TcWorker *) workers;
} TcScheduler;

static TcScheduler *scheduler_of(TcMachine *machine) {
  if (machine->scheduler) return machine->scheduler;
  TcScheduler *scheduler = tc_allocate(sizeof *scheduler);
  scheduler->first = (Task){.next = &scheduler->first, .stuck_at = -1};
  sem_init(&scheduler->first.turn, 0, 0);
  scheduler->current = &scheduler->first;
  scheduler->live_count = 1;
  return machine->scheduler = scheduler;
}

static void wait_for_turn(Task *task) {
  while (sem_wait(&task->turn) != 0) {
    // A signal interrupted the wait.
  }
}

static void give_turn(TcScheduler *scheduler, Task *task) {
  scheduler->current = task;
  sem_post(&task->turn);
}

static uint64_t draw(const TcMachine *machine, uint64_t choices) {
  uint64_t count = machine->scheduler->draws++;
  return XXH3_64bits_withSeed(&count, sizeof count, machine->options->schedule) % choices;
}

// Ranks are many and mostly waiting, so those that cannot go on are passed over without being woken.
static Task *choose_next(const TcMachine *machine) {
  Task *self = machine->scheduler->current;
  if (!machine->is_distributed || machine->has_stopped) return self->next;
  Task *start = self;
  uint64_t skipped = machine->options->schedule ? draw(machine, (uint64_t)machine->scheduler->live_count) : 0;
  for (; skipped > 0; skipped--) start = start->next;
  Task *task = start;
  do {
    task = task->next;
    if (task == self || task->is_finished) continue;
    if (!task->is_ready || task->is_ready(task->awaited)) return task;
    task->stuck_at = machine->progress;
  } while (task != start);
  return self->next;
}

static void yield(const TcMachine *machine) {
  TcScheduler *scheduler = machine->scheduler;
  Task *self = scheduler->current;
  if (self->next == self) return;
  give_turn(scheduler, choose_next(machine));
  wait_for_turn(self);
}

static void reap(TcScheduler *scheduler) {
  for (; scheduler->ended.count > 0; scheduler->ended.count--) {
    Task *task = scheduler->ended.items[scheduler->ended.count - 1];
    pthread_join(task->thread, NULL);
    sem_destroy(&task->turn);
    free(task);
  }
}

static void *run_task(void *argument) {
  Task *task = argument;
  wait_for_turn(task);
  TcScheduler *scheduler = task->machine->scheduler;
  if (!task->machine->has_stopped) task->body(task);
  if (task->running_parts) (*task->running_parts)--;
  task->machine->progress++;

  Task *before = task;
  while (before->next != task) before = before->next;
  before->next = task->next;
  scheduler->live_count--;
  TC_PUSH(NULL, &scheduler->ended, task);
  give_turn(scheduler, task->next);
  return NULL;
}

// The new task has the next turn.
static bool start_task(TcExec *exec, Task draft) {
  TcScheduler *scheduler = scheduler_of(exec->machine);
  reap(scheduler);
  Task *task = tc_allocate(sizeof *task);
  *task = draft;
  task->machine = exec->machine;
  task->stuck_at = -1;
  task->next = scheduler->current->next;
  sem_init(&task->turn, 0, 0);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  // In a distributed run, the first task runs no program.
  int running = scheduler->live_count - exec->machine->is_distributed;
  bool started = running < MAX_TASKS && pthread_create(&task->thread, &attributes, run_task, task) == 0;
  pthread_attr_destroy(&attributes);
  if (!started) {
    free(task);
    return tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "waits while %d others do, which is the limit",
                            scheduler->live_count - 1);
  }
  scheduler->current->next = task;
  scheduler->live_count++;
  return true;
}

static void run_more_programs(Task *task) {
  tc_run_programs(task->machine, task->worker);
}

static bool start_next_program(TcExec *exec) {
  TcWorker *worker = tc_allocate(sizeof *worker);
  tc_worker_init(worker, exec->machine, exec->actor->worker->finding);
  TC_PUSH(NULL, &scheduler_of(exec->machine)->workers, worker);
  return start_task(exec, (Task){.body = run_more_programs, .worker = worker});
}

static void run_one_program(Task *task) {
  int slot_count = task->machine->entry->slot_count;
  TcData **slots = (TcData **)tc_allocate((size_t)slot_count * sizeof(TcData *));
  tc_run_program(task->machine, task->worker, slots, task->program);
  tc_free_frame(slots, slot_count);
}

bool tc_start_all_programs(TcExec *host) {
  TcMachine *machine = host->machine;
  machine->next_program = machine->program_count;
  for (int64_t program = machine->program_count - 1; program >= 0; program--) {
    if (!start_task(host, (Task){.body = run_one_program, .worker = host->actor->worker, .program = program}))
      return false;
  }
  return true;
}

static bool all_are_stuck(const TcMachine *machine) {
  const Task *self = machine->scheduler->current;
  for (const Task *task = self->next; task != self; task = task->next) {
    if (!task->is_finished && task->stuck_at != machine->progress) return false;
  }
  return true;
}

static bool report_deadlock(TcExec *exec, const char *what) {
  if (exec->machine->is_distributed) return tc_report_stuck_ranks(exec);
  if (exec->actor->thread) return tc_unchecked(exec, "waits for %s, unless another thread of its block does", what);
  const Task *self = exec->machine->scheduler->current;
  tc_undefined(exec, TC_FINDING_DEADLOCK, -1, "waits for ever for %s", what);
  for (const Task *task = self->next; task != self; task = task->next) {
    if (task->site.op) return tc_relate_finding(exec, "while another waits at", task->site);
  }
  return false;
}

// Lets the others have a turn. `what` is NULL if this task could still go on by itself.
static bool give_way(TcExec *exec, const char *what) {
  TcMachine *machine = exec->machine;
  if (!tc_needs_order(exec)) return false;
  TcScheduler *scheduler = scheduler_of(machine);
  scheduler->current->stuck_at = what ? machine->progress : -1;
  scheduler->current->site = tc_site(exec, -1);
  if (machine->is_distributed) tc_note_rank_waits(exec, what);
  bool is_blocked = what && all_are_stuck(machine);
  if (machine->next_program >= machine->program_count) {
    if (is_blocked) return report_deadlock(exec, what);
  } else if ((is_blocked || !what) && !start_next_program(exec)) {
    return false;
  }
  yield(machine);
  if (machine->is_distributed) tc_note_rank_waits(exec, NULL);
  exec->actor->was_stopped_by_another = machine->has_stopped;
  return !machine->has_stopped;
}

bool tc_interleave(TcExec *exec) {
  return exec->options->schedule == 0 || draw(exec->machine, 2) == 0 || give_way(exec, NULL);
}

void tc_note_local_progress(TcExec *exec) {
  exec->actor->local_progress++;
}

static uint64_t hash_state(const TcExec *exec) {
  int64_t outside[] = {exec->step->op->id, exec->actor->local_progress, exec->machine->progress};
  uint64_t hash = XXH3_64bits(outside, sizeof outside);
  for (int i = 0; i < exec->actor->slot_count; i++) {
    const TcData *data = tc_with_lanes(exec->slots[i]);
    if (data) hash = XXH3_64bits_withSeed(data->lanes, (size_t)data->count * sizeof(TcLane), hash);
    if (data && data->view) hash = XXH3_64bits_withSeed(data->view, sizeof *data->view, hash);
  }
  return hash;
}

// A program is stuck only when it comes back to a state that it has been in, with memory as it was.
bool tc_poll(TcExec *exec, bool changed_memory) {
  TcActor *actor = exec->actor;
  if (!tc_needs_order(exec)) return false;
  if (changed_memory) {
    exec->machine->progress++;
    actor->idle_polls = 0;
    return true;
  }
  if (++actor->idle_polls % POLLS_PER_CHECK != 0) return true;
  scheduler_of(exec->machine);
  uint64_t state = hash_state(exec);
  bool is_stuck = state == actor->polled_state;
  // Comparing with the state at the last power of two finds a cycle of any length.
  if ((actor->idle_polls & (actor->idle_polls - 1)) == 0) actor->polled_state = state;
  if (is_stuck) {
    actor->idle_polls = 0;
    return give_way(exec, "memory that nothing will change");
  }
  return actor->idle_polls % (actor->thread ? PATIENT_THREAD_POLLS : PATIENT_POLLS) != 0 || give_way(exec, NULL);
}

bool tc_wait(TcExec *exec, bool (*is_ready)(const void *state), const void *state, const char *what) {
  // Whatever this task did since its last wait may be what another waits for.
  if (!exec->machine->is_threaded) exec->machine->progress++;
  if (is_ready(state)) return true;
  if (!tc_needs_order(exec)) return false;
  Task *self = scheduler_of(exec->machine)->current;
  self->is_ready = is_ready;
  self->awaited = state;
  bool ok = give_way(exec, what);
  while (ok && !is_ready(state)) ok = give_way(exec, what);
  self->is_ready = NULL;
  return ok;
}

static void run_part(Task *task) {
  TcActor actor = {.worker = task->exec.actor->worker,
                   .program = task->exec.actor->program,
                   .slot_count = task->exec.actor->slot_count};
  task->exec.actor = &actor;
  *task->terminator = tc_run_code(&task->exec, task->code);
}

static bool is_zero(const void *count) {
  return *(const int *)count == 0;
}

bool tc_run_concurrently(TcExec *exec, const TcCode *const *parts, int count, const TcStep **terminators) {
  if (!tc_needs_order(exec)) return false;
  int running = 0;
  bool ok = true;
  for (int i = count - 1; ok && i >= 0; i--) {
    ok = start_task(exec, (Task){.body = run_part,
                                 .exec = *exec,
                                 .code = parts[i],
                                 .terminator = &terminators[i],
                                 .running_parts = &running});
    running += ok;
  }
  ok = ok && tc_wait(exec, is_zero, &running, "its parts to end");
  // After a finding, the parts must still unwind before their frame goes.
  while (running > 0) yield(exec->machine);
  return ok && !exec->machine->has_stopped;
}

void tc_finish_tasks(TcMachine *machine, TcWorker *first) {
  TcScheduler *scheduler = machine->scheduler;
  if (!scheduler) return;
  scheduler->first.site = (TcSite){0};
  scheduler->first.is_finished = true;
  while (scheduler->live_count > 1) yield(machine);
  reap(scheduler);
  for (int i = 0; i < scheduler->workers.count; i++) {
    tc_worker_finish(scheduler->workers.items[i], first);
    free(scheduler->workers.items[i]);
  }
  sem_destroy(&scheduler->first.turn);
  free((void *)scheduler->ended.items);
  free((void *)scheduler->workers.items);
  free(scheduler);
  machine->scheduler = NULL;
}
