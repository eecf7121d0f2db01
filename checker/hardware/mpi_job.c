#include "checker/hardware/mpi_job.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/temporary.h"
#include "checker/cases/case.h"
#include "checker/cases/json.h"
#include "checker/cases/npy.h"
#include "checker/cases/outputs.h"
#include "compiler/runtime/mpi/mpiexec.h"
#include "ir/print.h"

typedef struct Job {
  TcArena arena;
  const char *folder;
  const TcLaunch *launch;
  TcRunResult *result;
  TcError *error;
  double seconds;
} Job;

static bool write_case(Job *job) {
  const TcLaunch *launch = job->launch;
  const TcOp *module = launch->entry;
  while (tc_op_parent(module)) module = tc_op_parent(module);
  TcText text = {0};
  tc_print(&text, module, (TcPrintOptions){.locations = true});
  TcInputSet set = {launch->arguments, {1, 1, 1}, .ranks = launch->ranks};
  bool ok = tc_write_text_file(tc_program_path(&job->arena, job->folder), &text, job->error) &&
            tc_case_write_inputs(job->folder, launch->entry, &set, job->error);
  tc_text_free(&text);
  return ok;
}

// The launcher may have added words of its own after the report. NULL if the rank made none.
static json_t *read_report(Job *job, int rank) {
  return json_load_file(tc_arena_format(&job->arena, "%s/printed%d", job->folder, rank), JSON_DISABLE_EOF_CHECK, NULL);
}

static const char *text_of(const json_t *report, const char *key) {
  const char *text = json_string_value(json_object_get(report, key));
  return text ? text : "";
}

// One rank's failure stops the others. So a fault counts for more than a limit, and that for more than silence.
typedef enum Ending { FINISHED, SILENT, UNCHECKED, FAULTED } Ending;

static Ending ending_of(const json_t *report) {
  if (!report) return SILENT;
  if (strcmp(text_of(report, "verdict"), "ok") == 0) return FINISHED;
  return strcmp(text_of(report, "verdict"), "undefined") == 0 ? FAULTED : UNCHECKED;
}

static bool has_failed(void *state) {
  Job *job = state;
  bool found = tc_is_interrupted();
  for (int rank = 0; rank < job->launch->ranks && !found; rank++) {
    json_t *report = read_report(job, rank);
    found = ending_of(report) > SILENT;
    json_decref(report);
  }
  return found;
}

static bool run_ranks(Job *job, TcCpuRunOptions options) {
  int time_limit = options.time_limit > 0 ? options.time_limit : TC_DEFAULT_CPU_TIME_LIMIT;
  const char *limit = tc_arena_format(&job->arena, "%d", time_limit);
  const char *repeat = tc_arena_format(&job->arena, "%d", options.repeat > 0 ? options.repeat : 1);
  const char *words[] = {"run",       job->folder, "--on", "cpu",       "--json", "--out",
                         job->folder, "--repeat",  repeat, "--timeout", limit,    NULL};
  return tc_mpiexec(&(TcMpiJob){job->launch->ranks, words, job->folder, time_limit, has_failed, job}, job->error);
}

static bool report_failure(Job *job, int rank, const json_t *report) {
  if (!report) return tc_error_unsupported(job->error, "a rank was stopped from outside, or could not be started");
  if (ending_of(report) == UNCHECKED)
    return tc_error_unsupported(job->error, "rank %d: %s", rank, text_of(report, "message"));
  TcFinding *finding = &job->result->finding;
  job->result->status = TC_RUN_UNDEFINED;
  finding->kind =
      tc_finding_kind_named(text_of(report, "kind")) == TC_FINDING_CRASH ? TC_FINDING_CRASH : TC_FINDING_ASSERT;
  snprintf(finding->message, sizeof finding->message, "rank %d: %s", rank, text_of(report, "message"));
  return true;
}

static bool read_reports(Job *job) {
  json_t *worst = NULL;
  int worst_rank = -1;
  for (int rank = 0; rank < job->launch->ranks; rank++) {
    json_t *report = read_report(job, rank);
    job->seconds = fmax(job->seconds, json_number_value(json_object_get(report, "seconds")));
    if (worst_rank < 0 || ending_of(report) > ending_of(worst)) {
      json_decref(worst);
      worst = json_incref(report);
      worst_rank = rank;
    }
    json_decref(report);
  }
  bool ok = ending_of(worst) == FINISHED || report_failure(job, worst_rank, worst);
  json_decref(worst);
  return ok;
}

static bool read_outputs(Job *job, int rank, bool are_results, TcTypeList types) {
  for (int i = 0; i < types.count; i++) {
    if (!are_results && !tc_type_is_buffer(types.items[i])) continue;
    TcOutput output = {.is_result = are_results, .index = i, .rank = rank};
    const char *path = tc_output_path(&job->arena, job->folder, &output, job->launch->ranks);
    if (!tc_npy_read(path, tc_scalar_type_of(types.items[i]), &output.array, job->error)) return false;
    TC_PUSH(NULL, &job->result->outputs, output);
  }
  return true;
}

bool tc_run_mpi_job(const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result, double *seconds,
                    TcError *error) {
  *result = (TcRunResult){0};
  Job job = {.launch = launch, .result = result, .error = error};
  tc_defer_interrupts();
  job.folder = tc_make_temporary_folder(&job.arena, "ranks", error);
  bool ok = job.folder && write_case(&job) && run_ranks(&job, options) && read_reports(&job);
  const TcType *type = tc_function_type(launch->entry);
  for (int rank = 0; ok && result->status == TC_RUN_OK && rank < launch->ranks; rank++) {
    ok = read_outputs(&job, rank, false, type->inputs) && read_outputs(&job, rank, true, type->results);
  }
  *seconds = job.seconds;
  if (job.folder) tc_remove_temporary_folder(job.folder);
  tc_allow_interrupts();
  tc_arena_free(&job.arena);
  return ok;
}
