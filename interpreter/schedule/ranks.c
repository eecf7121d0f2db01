// The ranks of a distributed run: their signals and meetings, and the order that those give to their accesses.
#include "interpreter/schedule/ranks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "interpreter/machine.h"
#include "ir/dialects/dist/dist.h"

enum { MAX_RANKS_SHOWN = 8 };

typedef struct Notification {
  struct Notification *next;
  uint32_t clock[]; // The sender's, as it sent this.
} Notification;

// The notifications of one signal from one rank to another, oldest first.
typedef struct Queue {
  Notification *first;
  Notification *last;
} Queue;

typedef struct Arrival {
  TcProgram *program;
  TcDomain domain;
  const char *purpose;
  bool is_over;
} Arrival;

typedef struct TcRank {
  TcDomain domain;
  Queue *inbox[TC_DIST_SIGNALS]; // For each signal, NULL or a queue for each sender.
  Arrival *arrival;              // While it waits at a meeting.
  const char *waits_for;         // NULL unless it waits.
  TcSite waits_at;
  const void *offer;
  TC_LIST(TcParcel) parcels; // Oldest first.
} TcRank;

static TcRank *own_rank(const TcExec *exec) {
  return &exec->machine->ranks[tc_running_rank(exec)];
}

TcDomain *tc_current_domain(const TcExec *exec) {
  return &own_rank(exec)->domain;
}

int64_t tc_index_in_domain(const TcExec *exec, TcDomain domain) {
  int64_t distance = tc_running_rank(exec) - domain.first;
  bool is_member = distance >= 0 && distance % domain.step == 0 && distance / domain.step < domain.count;
  return is_member ? distance / domain.step : -1;
}

TcBuffer *tc_window_of(const TcExec *exec, const TcBuffer *own, int rank) {
  return exec->machine->arguments.items[rank * tc_entry_arity(exec->machine) + own->argument];
}

void tc_note_rank_waits(const TcExec *exec, const char *what) {
  TcRank *rank = own_rank(exec);
  rank->waits_for = what;
  rank->waits_at = tc_site(exec, -1);
}

static void describe_other_ranks(TcText *out, const TcMachine *machine, int64_t first_waiting) {
  int64_t shown = 1;
  for (int64_t i = 0; i < machine->program_count && shown < MAX_RANKS_SHOWN; i++) {
    if (i == first_waiting) continue;
    const char *what = machine->ranks[i].waits_for;
    tc_text_format(out, "; rank %" PRId64 " %s%s", i, what ? "waits for " : "has ended", what ? what : "");
    shown++;
  }
  if (shown < machine->program_count) tc_text_format(out, "; and %" PRId64 " more", machine->program_count - shown);
}

// The finding is placed at the first rank that waits, so that it is the same under every schedule.
bool tc_report_stuck_ranks(TcExec *exec) {
  const TcMachine *machine = exec->machine;
  int64_t first = 0;
  while (!machine->ranks[first].waits_for) first++;
  const TcRank *rank = &machine->ranks[first];
  TcText message = {0};
  tc_text_format(&message, "rank %" PRId64 " waits for ever for %s", first, rank->waits_for);
  describe_other_ranks(&message, machine, first);
  tc_undefined(exec, TC_FINDING_DEADLOCK, -1, "waits for ever");
  TcFinding *finding = exec->actor->worker->finding;
  finding->site = rank->waits_at;
  snprintf(finding->message, sizeof finding->message, "%s", message.bytes);
  tc_text_free(&message);
  for (int64_t i = first + 1; i < machine->program_count; i++) {
    if (machine->ranks[i].waits_for)
      return tc_relate_finding(exec, "while another waits at", machine->ranks[i].waits_at);
  }
  return false;
}

static int64_t notification_size(const TcMachine *machine) {
  return (int64_t)sizeof(Notification) + machine->program_count * (int64_t)sizeof(uint32_t);
}

static Queue *queue_between(TcMachine *machine, int sender, int receiver, int signal) {
  Queue **queues = &machine->ranks[receiver].inbox[signal];
  if (!*queues) *queues = TC_NEW_ARRAY(&machine->arena, Queue, machine->program_count);
  return &(*queues)[sender];
}

static void drop_oldest(TcMachine *machine, Queue *queue) {
  Notification *oldest = queue->first;
  queue->first = oldest->next;
  tc_return_memory(machine, oldest, notification_size(machine), 1);
}

bool tc_notify(TcExec *exec, int peer, int signal) {
  TcMachine *machine = exec->machine;
  Notification *notification = tc_claim_memory(exec, notification_size(machine), 1);
  if (!notification) return false;
  tc_release_clock(machine, exec->actor->program, notification->clock);
  Queue *queue = queue_between(machine, tc_running_rank(exec), peer, signal);
  *(queue->first ? &queue->last->next : &queue->first) = notification;
  queue->last = notification;
  machine->progress++;
  return true;
}

static bool has_notification(const void *queue) {
  return ((const Queue *)queue)->first != NULL;
}

bool tc_wait_for_signal(TcExec *exec, int peer, int signal) {
  Queue *queue = queue_between(exec->machine, peer, tc_running_rank(exec), signal);
  char what[64];
  snprintf(what, sizeof what, "signal %d from rank %d", signal, peer);
  if (!tc_wait(exec, has_notification, queue, what)) return false;
  tc_acquire_clock(exec->machine, exec->actor->program, queue->first->clock);
  drop_oldest(exec->machine, queue);
  return true;
}

void tc_post_parcel(TcExec *exec, int receiver, TcParcel parcel) {
  tc_data_retain(parcel.data);
  TC_PUSH(&exec->machine->arena, &exec->machine->ranks[receiver].parcels, parcel);
  exec->machine->progress++;
}

typedef struct Claim {
  const TcRank *rank;
  const TcParcel *wanted;
} Claim;

static int find_parcel(const Claim *claim) {
  for (int i = 0; i < claim->rank->parcels.count; i++) {
    const TcParcel *parcel = &claim->rank->parcels.items[i];
    if (parcel->sender == claim->wanted->sender && parcel->channel == claim->wanted->channel) return i;
  }
  return -1;
}

static bool has_parcel(const void *claim) {
  return find_parcel(claim) >= 0;
}

bool tc_collect_parcel(TcExec *exec, TcParcel *parcel) {
  TcRank *rank = own_rank(exec);
  Claim claim = {rank, parcel};
  char what[64];
  snprintf(what, sizeof what, "channel %" PRId64 " from rank %d", parcel->channel, parcel->sender);
  if (!tc_wait(exec, has_parcel, &claim, what)) return false;
  int position = find_parcel(&claim);
  TcParcel *found = &rank->parcels.items[position];
  *parcel = *found;
  memmove(found, found + 1, (size_t)(--rank->parcels.count - position) * sizeof *found);
  return true;
}

static TcRank *member_of(const TcMachine *machine, TcDomain domain, int64_t index) {
  return &machine->ranks[tc_domain_member(domain, index)];
}

static bool has_come_to(const TcRank *rank, TcDomain domain) {
  return rank->arrival && memcmp(&rank->arrival->domain, &domain, sizeof domain) == 0;
}

// Afterwards, all that any member has done happened before all that any will do.
static void order_members(const TcMachine *machine, TcDomain domain) {
  uint32_t *clock = tc_allocate((size_t)machine->program_count * sizeof *clock);
  for (int64_t i = 0; i < domain.count; i++)
    tc_release_clock(machine, member_of(machine, domain, i)->arrival->program, clock);
  for (int64_t i = 0; i < domain.count; i++)
    tc_acquire_clock(machine, member_of(machine, domain, i)->arrival->program, clock);
  free(clock);
}

static void dismiss_members(TcMachine *machine, TcDomain domain) {
  order_members(machine, domain);
  for (int64_t i = 0; i < domain.count; i++) {
    TcRank *member = member_of(machine, domain, i);
    member->arrival->is_over = true;
    member->arrival = NULL;
  }
  machine->progress++;
}

static bool is_over(const void *arrival) {
  return ((const Arrival *)arrival)->is_over;
}

// Counts the members that have come, and finds one that came for something else.
static bool count_arrivals(TcExec *exec, const Arrival *own, int64_t *count) {
  for (int64_t i = 0; i < own->domain.count; i++) {
    const TcRank *member = member_of(exec->machine, own->domain, i);
    if (!has_come_to(member, own->domain)) continue;
    ++*count;
    if (strcmp(member->arrival->purpose, own->purpose) == 0) continue;
    tc_undefined(exec, TC_FINDING_COLLECTIVE, -1, "is not what the others do: rank %d is at %s, but rank %d is at %s",
                 tc_running_rank(exec), own->purpose, tc_domain_member(own->domain, i), member->arrival->purpose);
    return tc_relate_finding(exec, "while another waits at", member->waits_at);
  }
  return true;
}

static bool wait_for_members(TcExec *exec, const Arrival *arrival) {
  TcText what = {0};
  tc_text_format(&what, "all %" PRId64 " members to reach %s", arrival->domain.count, arrival->purpose);
  bool ok = tc_wait(exec, is_over, arrival, what.bytes);
  tc_text_free(&what);
  return ok;
}

bool tc_meet(TcExec *exec, TcDomain domain, const char *purpose, bool (*act)(TcExec *exec, const void *state),
             const void *state) {
  TcRank *rank = own_rank(exec);
  if (rank->arrival) return tc_unchecked(exec, "runs beside another collective of its rank, which is not supported");
  Arrival arrival = {exec->actor->program, domain, purpose, false};
  rank->arrival = &arrival;
  int64_t count = 0;
  bool ok = count_arrivals(exec, &arrival, &count);
  if (ok && count < domain.count) {
    ok = wait_for_members(exec, &arrival);
  } else if (ok) {
    order_members(exec->machine, domain);
    ok = act(exec, state);
    dismiss_members(exec->machine, domain);
  }
  rank->arrival = NULL;
  return ok;
}

void tc_offer(const TcExec *exec, const void *offer) {
  own_rank(exec)->offer = offer;
}

const void *tc_offer_of(const TcExec *exec, int rank) {
  return exec->machine->ranks[rank].offer;
}

int tc_process_count(const TcExec *exec) {
  return exec->machine->is_distributed ? (int)exec->machine->program_count : 1;
}

int tc_own_process(const TcExec *exec) {
  return tc_own_rank(exec);
}

bool tc_run_task(TcExec *exec, const TcStep *call, TcBuffer *const *inputs, int count) {
  TcProgram *program = exec->actor->program;
  for (int i = 0; i < count; i++) TC_PUSH(&program->arena, &program->task_inputs, inputs[i]);
  bool ok = tc_run_call(exec, call);
  program->task_inputs.count -= count;
  return ok;
}

bool tc_check_direction(TcExec *exec, const TcBuffer *written) {
  TcBufferList inputs = exec->actor->program->task_inputs;
  for (int i = 0; i < inputs.count; i++) {
    if (inputs.items[i] != written && (written->argument < 0 || inputs.items[i]->argument != written->argument))
      continue;
    TcText name = {0};
    tc_buffer_print(&name, written);
    tc_undefined(exec, TC_FINDING_DIRECTION, -1, "writes %s, which its task was given only as \"in\"", name.bytes);
    tc_text_free(&name);
    return false;
  }
  return true;
}

static void drop_notifications(TcMachine *machine, const TcRank *rank) {
  for (int i = 0; i < rank->parcels.count; i++) tc_data_release(rank->parcels.items[i].data);
  machine->result->unconsumed_signals += rank->parcels.count;
  for (int signal = 0; signal < TC_DIST_SIGNALS; signal++) {
    for (int64_t sender = 0; rank->inbox[signal] && sender < machine->program_count; sender++) {
      for (Queue *queue = &rank->inbox[signal][sender]; queue->first; drop_oldest(machine, queue))
        machine->result->unconsumed_signals++;
    }
  }
}

// Windows are all that ranks share.
static const TcByteRange *contest_windows(TcMachine *machine) {
  int arity = tc_entry_arity(machine);
  TcByteRange *contested = TC_NEW_ARRAY(&machine->arena, TcByteRange, arity);
  for (int i = 0; i < arity; i++) {
    if (tc_type_is_window(tc_function_type(machine->launch->entry)->inputs.items[i])) contested[i].end = INT64_MAX;
  }
  return contested;
}

void tc_run_ranks(TcExec *host) {
  TcMachine *machine = host->machine;
  if (machine->program_count != 1) {
    tc_unchecked(host, "is distributed and has a grid, which is not supported");
    return;
  }
  if (!tc_make_argument_buffers(host)) return;
  int count = machine->launch->ranks > 0 ? machine->launch->ranks : 1;
  machine->program_count = count;
  machine->contested = contest_windows(machine);
  machine->ranks = TC_NEW_ARRAY(&machine->arena, TcRank, count);
  for (int i = 0; i < count; i++) machine->ranks[i].domain = (TcDomain){0, 1, count};
  tc_start_all_programs(host);
  tc_finish_tasks(machine, host->actor->worker);
  for (int i = 0; i < count; i++) drop_notifications(machine, &machine->ranks[i]);
}
