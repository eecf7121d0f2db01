// What the ops of a distributed program work with. Each rank is one program of the scheduler.
#pragma once

#include "interpreter/memory/memory.h"

// The ranks first, first + step, and so on, by their numbers among all ranks.
typedef struct TcDomain {
  int64_t first;
  int64_t step; // 1 if there is one member.
  int64_t count;
} TcDomain;

static inline int tc_domain_member(TcDomain domain, int64_t index) {
  return (int)(domain.first + index * domain.step);
}

// This rank's current domain, which a scope may replace.
TcDomain *tc_current_domain(const TcExec *exec);
// This rank's number in a domain; -1 if it is not a member.
int64_t tc_index_in_domain(const TcExec *exec, TcDomain domain);

// A rank's window of the same distributed tensor as `own`.
TcBuffer *tc_window_of(const TcExec *exec, const TcBuffer *own, int rank);

bool tc_notify(TcExec *exec, int peer, int signal);
bool tc_wait_for_signal(TcExec *exec, int peer, int signal);

// What one rank sends to another. The receiver releases the data.
typedef struct TcParcel {
  int sender;
  int64_t channel;
  const TcType *type;
  const TcData *data;
} TcParcel;

void tc_post_parcel(TcExec *exec, int receiver, TcParcel parcel);
// Waits for the oldest with this sender and channel, and fills in the rest. False on a deadlock.
bool tc_collect_parcel(TcExec *exec, TcParcel *parcel);

// Waits until all members of the domain have come with the same `purpose`, which is text such as "dist.barrier". The
// last to come runs `act`, after all that any member did before and before all that any does afterwards.
bool tc_meet(TcExec *exec, TcDomain domain, const char *purpose, bool (*act)(TcExec *exec, const void *state),
             const void *state);

// What a rank shows the others between two meetings. A run without ranks has one process, which meets nobody.
void tc_offer(const TcExec *exec, const void *offer);
const void *tc_offer_of(const TcExec *exec, int rank);
int tc_process_count(const TcExec *exec);
int tc_own_process(const TcExec *exec);

// Runs a call during which the buffers may not be written. A window stands for those of all ranks.
bool tc_run_task(TcExec *exec, const TcStep *call, TcBuffer *const *inputs, int count);
bool tc_check_direction(TcExec *exec, const TcBuffer *written);
