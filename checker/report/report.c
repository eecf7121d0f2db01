#include "checker/report/report.h"

#include "checker/cases/values.h"

void tc_report_add(TcReport *report, TcStringList *list, const char *format, ...) {
  TcText text = {0};
  va_list arguments;
  va_start(arguments, format);
  tc_text_format_arguments(&text, format, arguments);
  va_end(arguments);
  TC_PUSH(&report->arena, list, tc_text_finish(&text, &report->arena));
}

const char *tc_report_keep(TcReport *report, const char *text) {
  return text ? tc_arena_string(&report->arena, text, strlen(text)) : NULL;
}

TcReportStep tc_report_keep_step(TcReport *report, TcReportStep step) {
  step.name.pass = tc_report_keep(report, step.name.pass);
  step.message = tc_report_keep(report, step.message);
  step.cause.op = tc_report_keep(report, step.cause.op);
  return step;
}

TcCause tc_cause_of_error(const TcError *error) {
  return error->op[0] ? (TcCause){TC_FINDING_UNSUPPORTED, error->op} : (TcCause){0};
}

TcCause tc_cause_of_run(const TcRunResult *result) {
  if (result->status != TC_RUN_UNCHECKED) return (TcCause){0};
  // What is said of a function is about its type.
  const TcOp *op = result->finding.site.op;
  return (TcCause){result->finding.kind, op && !tc_op_has_trait(op, TC_FUNCTION) ? tc_op_name(op) : NULL};
}

const char *tc_error_with_place(TcArena *arena, const TcError *error) {
  if (error->line == 0) return tc_arena_format(arena, "%s", error->message);
  return tc_arena_format(arena, "%s\n  at %s:%d:%d", error->message, error->file, error->line, error->column);
}

int tc_report_count(const TcReport *report, TcVerdict verdict) {
  int count = 0;
  for (int i = 0; i < report->steps.count; i++) count += report->steps.items[i].verdict == verdict;
  return count;
}

const TcReportStep *tc_report_deciding_step(const TcReport *report) {
  if (report->source.verdict != TC_VERDICT_OK) return &report->source;
  if (report->guilty >= 0) return &report->steps.items[report->guilty];
  for (int i = 0; i < report->steps.count; i++) {
    if (report->steps.items[i].verdict == TC_VERDICT_UNCHECKED) return &report->steps.items[i];
  }
  for (int i = 0; report->is_strict && i < report->steps.count; i++) {
    const TcReportStep *step = &report->steps.items[i];
    if (step->unreached > 0 || step->has_output) return step;
  }
  return NULL;
}

TcVerdict tc_report_verdict(const TcReport *report) {
  const TcReportStep *step = tc_report_deciding_step(report);
  if (step)
    return tc_verdict_is_finding(step->verdict) || step == &report->source ? step->verdict : TC_VERDICT_UNCHECKED;
  if (tc_report_count(report, TC_VERDICT_ROUNDING) > 0) return TC_VERDICT_ROUNDING;
  return tc_report_count(report, TC_VERDICT_IDENTICAL) > 0 ? TC_VERDICT_IDENTICAL : TC_VERDICT_UNCHECKED;
}

// Text

void tc_print_safely(TcText *out, TcSpan text) {
  for (size_t i = 0; i < text.length; i++) {
    char character = text.start[i];
    bool is_control = ((unsigned char)character < ' ' && character != '\n') || character == '\x7F';
    tc_text_add_char(out, (char)(is_control ? ' ' : character));
  }
}

static void print_verdict(TcText *out, const TcReportStep *step) {
  tc_text_add(out, tc_verdict_name(step->verdict));
  if (step->kind) tc_text_format(out, " (%s)", tc_finding_kind_name(step->kind));
}

void tc_report_print_step(TcText *out, const TcReportStep *step) {
  enum { NAME_WIDTH = 40 };
  tc_text_format(out, "%4.0d  ", step->name.header);
  tc_print_safely(out, tc_span(step->name.pass));
  int padding = NAME_WIDTH - (int)strlen(step->name.pass);
  tc_text_format(out, "%*s", padding > 1 ? padding : 1, "");
  print_verdict(out, step);
  if (step->verdict == TC_VERDICT_IDENTICAL && step->is_unchanged) {
    tc_text_add(out, " (same text)");
  } else if (step->verdict == TC_VERDICT_ROUNDING) {
    tc_text_add(out, " (");
    tc_count_print(out, step->moved);
    tc_text_format(out, " moved, by up to %.1e of the largest)", step->largest_move);
  } else if (step->message) {
    tc_text_add(out, ": ");
    tc_print_safely(out, (TcSpan){step->message, strcspn(step->message, "\n")});
  }
  if (step->unreached > 0)
    tc_text_format(out, "; %d new op%s never ran", step->unreached, step->unreached == 1 ? "" : "s");
  tc_text_add_char(out, '\n');
}

static void print_indented(TcText *out, const char *lines) {
  for (bool is_first = true; *lines; is_first = false) {
    size_t length = strcspn(lines, "\n");
    tc_text_add(out, is_first || lines[0] != ' ' ? "  " : "");
    tc_print_safely(out, (TcSpan){lines, length});
    tc_text_add_char(out, '\n');
    lines += length + (lines[length] == '\n');
  }
}

static void print_culprit(TcText *out, const TcReport *report, const TcReportStep *step) {
  if (step == &report->source) {
    tc_text_add(out, "the source program");
    return;
  }
  int position = (int)(step - report->steps.items);
  if (position == report->guilty && report->first_suspect < position) {
    tc_text_format(out, "one of passes %d to %d of %d, from ", report->first_suspect + 1, position + 1,
                   report->steps.count);
    tc_print_safely(out, tc_span(report->steps.items[report->first_suspect].name.pass));
    tc_text_add(out, " to ");
  } else if (step->name.header > 0) {
    tc_text_format(out, "pass %d of %d, ", position + 1, report->steps.count);
  }
  tc_print_safely(out, tc_span(step->name.pass));
}

static void print_deciding_step(TcText *out, const TcReport *report, const TcReportStep *step) {
  tc_text_add_char(out, '\n');
  print_culprit(out, report, step);
  tc_text_add(out, ": ");
  print_verdict(out, step);
  tc_text_add_char(out, '\n');
  if (step->message) print_indented(out, step->message);
  if (step->unreached > 0)
    tc_text_format(out, "  no input reached %d of the ops that it made, which --strict does not allow\n",
                   step->unreached);
  for (int i = 0; i < report->explanation.count; i++) {
    tc_text_add(out, "  ");
    tc_print_safely(out, tc_span(report->explanation.items[i]));
    tc_text_add_char(out, '\n');
  }
  if (report->replay) tc_text_format(out, "  replay: %s\n", report->replay);
}

// How many steps come before those at the end that were skipped though the log has their output; -1 if there are none.
static int steps_within_reach(const TcReport *report) {
  int count = report->steps.count;
  bool has_output = false;
  for (; count > 0 && report->steps.items[count - 1].verdict == TC_VERDICT_SKIPPED; count--)
    has_output |= report->steps.items[count - 1].has_output;
  return has_output ? count : -1;
}

// What the last of Triton's passes does is in its PTX, though no dump shows it.
static bool has_unseen_step(const TcReport *report) {
  for (int i = 0; i < report->steps.count; i++) {
    const TcReportStep *step = &report->steps.items[i];
    bool precedes_ptx = i + 1 < report->steps.count && strcmp(step[1].name.pass, "ptx") == 0;
    if (step->verdict == TC_VERDICT_SKIPPED && !precedes_ptx) return true;
  }
  return false;
}

void tc_report_print_totals(TcText *out, const TcReport *report) {
  TcVerdict verdict = tc_report_verdict(report);
  int reach = verdict <= TC_VERDICT_ROUNDING ? steps_within_reach(report) : -1;
  tc_text_format(out, "\n%s", tc_verdict_name(verdict));
  if (reach >= 0) tc_text_format(out, " through pass %d of %d; the rest was not checked", reach, report->steps.count);
  tc_text_format(out, ": %d step%s", report->steps.count, report->steps.count == 1 ? "" : "s");
  if (report->input_set_count > 1) tc_text_format(out, " on %d input sets", report->input_set_count);
  const char *separator = "; ";
  for (TcVerdict counted = TC_VERDICT_IDENTICAL; counted <= TC_VERDICT_UNDEFINED; counted++) {
    int count = tc_report_count(report, counted);
    if (count == 0) continue;
    tc_text_format(out, "%s%d %s", separator, count, tc_verdict_name(counted));
    separator = ", ";
  }
  bool has_gaps = reach < 0 && !tc_verdict_is_finding(verdict) && has_unseen_step(report);
  tc_text_add(out, has_gaps ? ". A fault could still lie in the skipped steps.\n" : "\n");
}

void tc_report_print_summary(TcText *out, const TcReport *report) {
  for (int i = 0; i < report->warnings.count; i++) {
    tc_text_add(out, "\nwarning: ");
    tc_print_safely(out, tc_span(report->warnings.items[i]));
    tc_text_add_char(out, '\n');
  }
  const TcReportStep *step = tc_report_deciding_step(report);
  if (step) print_deciding_step(out, report, step);
  tc_report_print_totals(out, report);
}

void tc_report_print(TcText *out, const TcReport *report) {
  for (int i = 0; i < report->steps.count; i++) tc_report_print_step(out, &report->steps.items[i]);
  tc_report_print_summary(out, report);
}

// JSON

static json_t *name_json(TcStepName name) {
  return json_pack("{s:o, s:o}", "pass", tc_json_text(name.pass), "header",
                   name.header > 0 ? json_integer(name.header) : json_null());
}

static void set_text(json_t *object, const char *key, const char *text) {
  if (text) json_object_set_new(object, key, tc_json_text(text));
}

static json_t *step_json(const TcReportStep *step) {
  json_t *object = name_json(step->name);
  set_text(object, "verdict", tc_verdict_name(step->verdict));
  set_text(object, "kind", tc_finding_kind_name(step->kind));
  set_text(object, "message", step->message);
  if (step->is_unchanged) json_object_set_new(object, "unchanged", json_true());
  if (step->unreached > 0) json_object_set_new(object, "unreached", json_integer(step->unreached));
  if (step->moved > 0) {
    json_object_set_new(object, "moved", json_integer(step->moved));
    json_object_set_new(object, "largest_move", json_real(step->largest_move));
  }
  return object;
}

static json_t *guilty_json(const TcReport *report) {
  if (report->guilty < 0) return json_null();
  json_t *object = name_json(report->steps.items[report->guilty].name);
  if (report->first_suspect < report->guilty) {
    json_object_set_new(object, "since", name_json(report->steps.items[report->first_suspect].name));
  }
  return object;
}

static void set_texts(json_t *object, const char *key, TcStringList texts) {
  if (texts.count == 0) return;
  json_t *array = json_array();
  for (int i = 0; i < texts.count; i++) json_array_append_new(array, tc_json_text(texts.items[i]));
  json_object_set_new(object, key, array);
}

json_t *tc_report_json(const TcReport *report) {
  json_t *root = json_pack("{s:s, s:o, s:i}", "verdict", tc_verdict_name(tc_report_verdict(report)), "guilty",
                           guilty_json(report), "input_sets", report->input_set_count);
  const TcReportStep *deciding = tc_report_deciding_step(report);
  if (deciding) {
    set_text(root, "kind", tc_finding_kind_name(deciding->kind));
    set_text(root, "message", deciding->message);
  }
  set_texts(root, "explanation", report->explanation);
  set_text(root, "replay", report->replay);
  set_texts(root, "warnings", report->warnings);
  json_t *steps = json_array();
  for (int i = 0; i < report->steps.count; i++) json_array_append_new(steps, step_json(&report->steps.items[i]));
  json_object_set_new(root, "steps", steps);
  return root;
}
