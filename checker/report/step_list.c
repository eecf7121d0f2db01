#include "checker/report/step_list.h"

enum { SHORTEST_FOLD = 3 };

static void show(const TcStepList *list, const TcReportStep *step) {
  TcText line = {0};
  tc_report_print_step(&line, step);
  list->handler(list->state, &line, step->verdict);
}

void tc_step_list_flush(TcStepList *list) {
  TcReport *held = &list->held;
  if (held->steps.count >= SHORTEST_FOLD) {
    TcReportStep all = held->steps.items[0];
    all.name.pass = tc_arena_format(&held->arena, "%s and %d more", all.name.pass, held->steps.count - 1);
    if (list->reason) all.message = list->reason;
    show(list, &all);
  } else {
    for (int i = 0; i < held->steps.count; i++) show(list, &held->steps.items[i]);
  }
  tc_arena_free(&held->arena);
  *list = (TcStepList){.handler = list->handler, .state = list->state};
}

// A step with no header is a function or a run on hardware, and is always named.
static bool can_be_folded(const TcReportStep *step) {
  bool was_not_run = step->verdict == TC_VERDICT_SKIPPED || step->verdict == TC_VERDICT_UNCHECKED;
  return step->name.header > 0 && (step->is_unchanged || (was_not_run && step->message));
}

static bool continues_run(const TcStepList *list, const TcReportStep *step) {
  if (list->held.steps.count == 0 || list->held.steps.items[0].verdict != step->verdict) return false;
  return step->is_unchanged || !list->reason || strcmp(list->reason, step->message) == 0;
}

void tc_step_list_add(TcStepList *list, const TcReportStep *step) {
  if (!can_be_folded(step)) {
    tc_step_list_flush(list);
    show(list, step);
    return;
  }
  if (!continues_run(list, step)) tc_step_list_flush(list);
  TcReportStep kept = tc_report_keep_step(&list->held, *step);
  TC_PUSH(&list->held.arena, &list->held.steps, kept);
  if (!kept.is_unchanged) list->reason = kept.message;
}
