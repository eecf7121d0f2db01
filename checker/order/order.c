#include "checker/order/order.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/suggest.h"
#include "checker/cases/case.h"

typedef struct SizedCase {
  const char *folder;
  int64_t size;
} SizedCase;

static bool check_spelling(const TcPipeline *pipeline, const char *name, TcError *error) {
  TcSuggestion suggestion = {.wrong = tc_span(name)};
  for (int i = 0; i < pipeline->stages.count; i++) tc_consider(&suggestion, pipeline->stages.items[i].pass->name);
  if (!suggestion.best || suggestion.distance == 0) return true;
  return tc_error(error, "the pipeline has no pass '%s'; did you mean '%s'?", name, suggestion.best);
}

bool tc_order_find_move(const TcPipeline *pipeline, const char *pass, const char *other, TcMove *move, TcError *error) {
  move->to = -1;
  for (move->from = 0; move->from < pipeline->stages.count; move->from++) {
    const char *name = pipeline->stages.items[move->from].pass->name;
    if (move->to >= 0 && strcmp(name, pass) == 0) return true;
    if (strcmp(name, other) == 0) move->to = move->from;
  }
  return check_spelling(pipeline, pass, error) && check_spelling(pipeline, other, error) &&
         tc_error(error, "the pipeline has no pass '%s' after a pass '%s'", pass, other);
}

static int by_size(const void *left, const void *right) {
  const SizedCase *a = left;
  const SizedCase *b = right;
  if (a->size == b->size) return strcmp(a->folder, b->folder);
  return a->size < b->size ? -1 : 1;
}

static SizedCase *smallest_first(const TcOrderStudy *study) {
  SizedCase *cases = TC_NEW_ARRAY(study->arena, SizedCase, study->folders.count + 1);
  for (int i = 0; i < study->folders.count; i++) {
    struct stat status;
    cases[i].folder = study->folders.items[i];
    cases[i].size = stat(tc_program_path(study->arena, cases[i].folder), &status) == 0 ? status.st_size : 0;
  }
  qsort(cases, (size_t)study->folders.count, sizeof *cases, by_size);
  return cases;
}

static bool objects(const TcOrderStudy *study, TcExperiment *experiment, const char *folder, TcMove move,
                    TcOrderReport *report) {
  TcObjection objection = {.move = move, .folder = folder};
  if (tc_experiment_try(experiment, move, &objection.reason)) return false;
  tc_experiment_allows(experiment, move, &objection.declared);
  TC_PUSH(study->arena, &report->objections, objection);
  return true;
}

static bool is_objected_to(const TcOrderReport *report, int stage) {
  for (int i = 0; i < report->objections.count; i++) {
    if (report->objections.items[i].move.from == stage) return true;
  }
  return false;
}

// If the longest move breaks the case, the shortest one that does names the pass that is depended on.
static void audit_stage(const TcOrderStudy *study, TcExperiment *experiment, const char *folder, int stage,
                        TcOrderReport *report) {
  TcError reason;
  int earliest = stage;
  while (earliest > 0 && tc_experiment_allows(experiment, (TcMove){stage, earliest - 1}, &reason)) earliest--;
  if (earliest == stage || tc_experiment_try(experiment, (TcMove){stage, earliest}, &reason)) return;
  for (int to = stage - 1; to >= earliest; to--) {
    if (objects(study, experiment, folder, (TcMove){stage, to}, report)) return;
  }
}

// With no move, it audits.
static void study_case(const TcOrderStudy *study, TcExperiment *experiment, const char *folder, const TcMove *move,
                       TcOrderReport *report) {
  TcError reason;
  if (!tc_experiment_try(experiment, (TcMove){0, 0}, &reason)) {
    report->passed_over++;
    return;
  }
  report->tried++;
  if (move) objects(study, experiment, folder, *move, report);
  for (int stage = 1; !move && stage < study->pipeline->stages.count; stage++) {
    if (!is_objected_to(report, stage)) audit_stage(study, experiment, folder, stage, report);
  }
}

static bool study_cases(const TcOrderStudy *study, const TcMove *move, TcOrderReport *report, TcError *error) {
  const SizedCase *cases = smallest_first(study);
  bool ok = true;
  for (int i = 0; ok && i < study->folders.count && !(move && report->objections.count > 0); i++) {
    TcExperiment experiment;
    ok = tc_experiment_load(&experiment, study->pipeline, cases[i].folder, study->ranks, error);
    if (ok) study_case(study, &experiment, cases[i].folder, move, report);
    tc_experiment_free(&experiment);
  }
  return ok && (report->tried > 0 || tc_error_unsupported(error, "no case passes in the pipeline's own order"));
}

bool tc_order_try(const TcOrderStudy *study, TcMove move, TcOrderReport *report, TcError *error) {
  return study_cases(study, &move, report, error);
}

bool tc_order_audit(const TcOrderStudy *study, TcOrderReport *report, TcError *error) {
  return study_cases(study, NULL, report, error);
}
