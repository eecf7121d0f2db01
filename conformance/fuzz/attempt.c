#include "conformance/fuzz/attempt.h"

#include "conformance/fuzz/examine.h"
#include "conformance/fuzz/worker.h"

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
  TcWorker worker = {0};
  if (!tc_worker_start(&worker, work, job, error)) return false;
  TcText errors = {0};
  int status = tc_worker_finish(&worker, &errors);
  if (!job->shared->is_done) tc_examine_death(job->subject, status, tc_text_string(&errors), &job->shared->record);
  tc_text_free(&errors);
  return tc_save_source(job->attempt, &job->shared->record, error);
}

void tc_attempt(const TcSubject *subject, const TcAttempt *attempt, TcOutcome *outcome) {
  Job job = {subject, attempt, tc_shared_allocate(sizeof(Shared))};
  TcError error = {0};
  bool ok = run_job(&job, &error);
  *outcome = job.shared->record.outcome;
  if (!ok)
    tc_outcome_set(outcome, TC_OUTCOME_UNCHECKED, "%s%s%s", error.file, error.file[0] ? ": " : "", error.message);
  tc_shared_free(job.shared, sizeof(Shared));
}
