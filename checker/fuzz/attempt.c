#include "checker/fuzz/attempt.h"

#include "base/sandbox.h"
#include "checker/fuzz/examine.h"

typedef struct Shared {
  TcRecord record;
  bool is_done;
} Shared;

typedef struct Job {
  const TcSubject *subject;
  const TcAttempt *attempt;
  Shared *shared;
} Job;

static void work(void *state) {
  const Job *job = state;
  tc_examine(job->subject, job->attempt, NULL, &job->shared->record);
  job->shared->is_done = true;
}

static bool run_job(Job *job, TcError *error) {
  TcSandbox worker = {0};
  if (!tc_sandbox_start(&worker, work, job, error)) return false;
  TcText errors = {0};
  int status = tc_sandbox_finish(&worker, &errors);
  if (!job->shared->is_done) tc_examine_death(job->subject, status, tc_text_string(&errors), &job->shared->record);
  tc_text_free(&errors);
  if (!job->attempt->save_folder || !tc_outcome_is_finding(&job->shared->record.outcome)) return true;
  return tc_save_source(job->subject, job->attempt, &job->shared->record, error);
}

void tc_attempt(const TcSubject *subject, const TcAttempt *attempt, TcOutcome *outcome) {
  Job job = {subject, attempt, tc_map_shared(sizeof(Shared))};
  TcError error = {0};
  bool ok = run_job(&job, &error);
  *outcome = job.shared->record.outcome;
  if (!ok)
    tc_outcome_set(outcome, TC_OUTCOME_UNCHECKED, "%s%s%s", error.file, error.file[0] ? ": " : "", error.message);
  tc_unmap_shared(job.shared, sizeof(Shared));
}
