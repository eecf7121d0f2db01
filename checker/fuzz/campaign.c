#include "checker/fuzz/campaign.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/sandbox.h"
#include "base/temporary.h"
#include "checker/fuzz/steering.h"

// Batches are tallied in order, and planned at fixed points of that order. So the programs do not depend on the number
// of workers or on their speed. The plan runs ahead of the tally by a distance that grows between these two.
enum { SHORTEST_LEAD = 8, LONGEST_LEAD = 256 };

typedef struct Slot {
  TcBatch *batch;
  TcSandbox worker;
} Slot;

typedef struct Supervisor {
  TcCampaign *campaign;
  TcBatchSetting setting;
  TcSteering steering;
  Slot slots[LONGEST_LEAD]; // A ring.
  int64_t next_number;
  int64_t planned; // These three count batches.
  int64_t started;
  int64_t tallied;
  int running;
  sigset_t signals;
} Supervisor;

static Slot *slot_of(Supervisor *supervisor, int64_t batch) {
  return &supervisor->slots[batch % LONGEST_LEAD];
}

static void plan(Supervisor *supervisor) {
  const TcCampaign *campaign = supervisor->campaign;
  int64_t lead = SHORTEST_LEAD + supervisor->tallied;
  int64_t end = supervisor->tallied + (lead < LONGEST_LEAD ? lead : LONGEST_LEAD);
  while (supervisor->planned < end && supervisor->next_number < campaign->count) {
    TcBatch *batch = tc_map_shared(sizeof *batch);
    batch->setting = &supervisor->setting;
    for (; batch->count < TC_BATCH_SIZE && supervisor->next_number < campaign->count; batch->count++) {
      batch->items[batch->count].choice = tc_choose(&supervisor->steering, supervisor->next_number);
      supervisor->next_number += campaign->shard_count;
    }
    slot_of(supervisor, supervisor->planned++)->batch = batch;
  }
}

static bool start_workers(Supervisor *supervisor, TcError *error) {
  while (supervisor->running < supervisor->campaign->workers && supervisor->started < supervisor->planned) {
    if (supervisor->started > 0 && tc_monotonic_seconds() >= supervisor->setting.deadline) break;
    Slot *slot = slot_of(supervisor, supervisor->started++);
    if (!tc_sandbox_start(&slot->worker, tc_batch_work, slot->batch, error)) return false;
    supervisor->running++;
  }
  return true;
}

static bool replace_ended_workers(Supervisor *supervisor, TcError *error) {
  for (int64_t i = supervisor->tallied; i < supervisor->started; i++) {
    Slot *slot = slot_of(supervisor, i);
    if (!slot->worker.process.id || !tc_process_has_ended(&slot->worker.process)) continue;
    TcText errors = {0};
    int status = tc_sandbox_finish(&slot->worker, &errors);
    bool has_died = slot->batch->progress != TC_BATCH_ENDED;
    if (has_died) tc_batch_note_death(slot->batch, status, tc_text_string(&errors));
    tc_text_free(&errors);
    if (!has_died) supervisor->running--;
    if (has_died && !tc_sandbox_start(&slot->worker, tc_batch_work, slot->batch, error)) return false;
  }
  return true;
}

static bool tally_next(Supervisor *supervisor, TcError *error) {
  TcCampaign *campaign = supervisor->campaign;
  TcBatch *batch = slot_of(supervisor, supervisor->tallied++)->batch;
  bool ok = batch->error.kind == TC_ERROR_NONE;
  if (!ok) *error = batch->error;
  for (int i = 0; ok && i < batch->count && batch->items[i].progress == TC_ITEM_DONE; i++) {
    const TcBatchItem *item = &batch->items[i];
    tc_learn(&supervisor->steering, &item->choice, item->used, tc_was_compared(&item->record.outcome));
    ok = tc_tally_add(&campaign->tally, &supervisor->setting, item, campaign->out, error);
  }
  tc_unmap_shared(batch, sizeof *batch);
  return ok;
}

static bool tally_ended_batches(Supervisor *supervisor, TcError *error) {
  while (supervisor->tallied < supervisor->started && !slot_of(supervisor, supervisor->tallied)->worker.process.id) {
    if (!tally_next(supervisor, error)) return false;
    plan(supervisor);
  }
  return true;
}

// As with a mistyped flag. The user had better hear of it now.
static bool refuses_everything(const Supervisor *supervisor) {
  const TcTally *tally = &supervisor->campaign->tally;
  return supervisor->setting.tool.refuses_empty_module && tally->total.programs >= TC_BATCH_SIZE &&
         tally->outcomes[TC_OUTCOME_REFUSED] == tally->total.programs;
}

static bool supervise(Supervisor *supervisor, TcError *error) {
  TcCampaign *campaign = supervisor->campaign;
  plan(supervisor);
  while (start_workers(supervisor, error)) {
    if (supervisor->running == 0) return true;
    int number = sigtimedwait(&supervisor->signals, NULL, &(struct timespec){.tv_sec = 1});
    campaign->was_interrupted = number > 0 && number != SIGCHLD;
    if (campaign->was_interrupted) return true;
    if (!replace_ended_workers(supervisor, error) || !tally_ended_batches(supervisor, error)) break;
    if (refuses_everything(supervisor)) return true;
    if (campaign->on_progress) campaign->on_progress(&campaign->tally);
  }
  return false;
}

// Tallies what the workers had done when they were stopped. The first error stays.
static bool wind_up(Supervisor *supervisor, bool ok, TcError *error) {
  for (int i = 0; i < LONGEST_LEAD; i++) tc_sandbox_kill(&supervisor->slots[i].worker);
  while (supervisor->tallied < supervisor->planned) ok = tally_next(supervisor, ok ? error : &(TcError){0}) && ok;
  return ok;
}

// Signals are taken as events, which needs no handler and so no global state.
static bool run_with_signals_held(Supervisor *supervisor, TcError *error) {
  static const int held[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
  sigset_t before;
  sigemptyset(&supervisor->signals);
  for (int i = 0; i < TC_COUNT(held); i++) sigaddset(&supervisor->signals, held[i]);
  sigprocmask(SIG_BLOCK, &supervisor->signals, &before);
  bool ok = wind_up(supervisor, supervise(supervisor, error), error);
  tc_remove_temporary_folder(supervisor->setting.folder);
  while (sigtimedwait(&supervisor->signals, NULL, &(struct timespec){0}) > 0) continue;
  sigprocmask(SIG_SETMASK, &before, NULL);
  return ok;
}

bool tc_campaign_run(TcCampaign *campaign, TcError *error) {
  double start = tc_monotonic_seconds();
  Supervisor supervisor = {
      .campaign = campaign,
      .setting = {.subject = &campaign->subject,
                  .cases = &campaign->cases,
                  .saves_unchecked = campaign->saves_unchecked,
                  .deadline = start + campaign->seconds},
      .steering = {.seed = campaign->seed, .case_count = campaign->cases.count},
      .next_number = campaign->shard,
  };
  if (campaign->subject.command && !tc_probe_tool(&campaign->subject, &supervisor.setting.tool, error)) return false;
  TcArena *arena = &campaign->tally.arena;
  memcpy(supervisor.steering.allows, campaign->allows, sizeof campaign->allows);
  supervisor.steering.cases = TC_NEW_ARRAY(arena, TcYield, campaign->cases.count + 1);
  supervisor.setting.folder = mkdtemp(tc_arena_format(arena, "%s/.unsorted-XXXXXX", campaign->out));
  if (!supervisor.setting.folder)
    return tc_error_in_file(error, campaign->out, "cannot write here: %s", strerror(errno));
  bool ok = run_with_signals_held(&supervisor, error);
  campaign->elapsed = tc_monotonic_seconds() - start;
  return ok;
}
