#include <limits.h>
#include <stdlib.h>

#include "base/quote.h"
#include "checker/lit/sweep.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"
#include "tools/flags/launch_flags.h"

// Tests often hold loop nests that nobody meant to run, so a sweep gives up on one sooner than diff does.
enum { DEFAULT_TIMEOUT = 60, DEFAULT_STEP_LIMIT = 1 << 21 };

static const TcFlag flags[] = {
    {.name = "--tool",
     .value = "NAME",
     .help = "a program to run, besides those whose names end in opt",
     .repeats = true},
    {.name = "--timeout", .value = "SECONDS", .help = "for one RUN line's tools; default: 60"},
    {.name = "--step-limit", .value = "N", .help = "for one function; default: 2097152"},
    {.name = "--json", .help = "print one JSON object"},
    {0},
};

typedef struct Counts {
  int checked;
  int failed;
  int unchecked;
  int skipped;
} Counts;

typedef struct Cause {
  const char *name;
  int count;
} Cause;

typedef struct Summary {
  TcCall *call;
  TcVerdict verdict;
  Counts counts;
  TC_LIST(Cause) causes;
  json_t *lines; // NULL without --json.
} Summary;

static void add_counts(Counts *counts, const TcReport *report) {
  counts->checked += tc_report_count(report, TC_VERDICT_IDENTICAL) + tc_report_count(report, TC_VERDICT_ROUNDING);
  counts->failed += tc_report_count(report, TC_VERDICT_DIFFERS) + tc_report_count(report, TC_VERDICT_UNDEFINED);
  counts->unchecked += tc_report_count(report, TC_VERDICT_UNCHECKED);
  counts->skipped += tc_report_count(report, TC_VERDICT_SKIPPED);
}

static void print_counts(TcText *out, Counts counts) {
  tc_text_format(out, "%d checked, %d failed, %d unchecked, %d skipped\n", counts.checked, counts.failed,
                 counts.unchecked, counts.skipped);
}

static void count_cause(Summary *summary, TcSpan name) {
  for (int i = 0; i < summary->causes.count; i++) {
    if (!tc_span_is(name, summary->causes.items[i].name)) continue;
    summary->causes.items[i].count++;
    return;
  }
  TcArena *arena = &summary->call->arena;
  TC_PUSH(arena, &summary->causes, (Cause){tc_arena_string(arena, name.start, name.length), 1});
}

static void print_line(const TcSweptLine *line) {
  Counts counts = {0};
  add_counts(&counts, line->report);
  TcText out = {0};
  tc_print_safely(&out, tc_span(line->file));
  tc_text_format(&out, ":%d: ", line->line);
  print_counts(&out, counts);
  tc_flush_text(&out, stdout);
  for (int i = 0; i < line->report->steps.count; i++) {
    const TcReportStep *step = &line->report->steps.items[i];
    if (step->verdict <= TC_VERDICT_ROUNDING) continue;
    tc_report_print_step(&out, step);
    tc_flush_verdict(&out, step->verdict, stdout);
  }
  if (counts.failed == 0) return;
  tc_text_format(&out, "      replay: %s | tilecheck diff ", line->command);
  tc_add_shell_path(&out, line->file);
  tc_text_add(&out, " -\n");
  tc_flush_text(&out, stdout);
}

static json_t *line_json(const TcSweptLine *line) {
  json_t *object = tc_report_json(line->report);
  json_object_set_new(object, "file", tc_json_text(line->file));
  json_object_set_new(object, "line", json_integer(line->line));
  if (line->command) json_object_set_new(object, "command", tc_json_text(line->command));
  return object;
}

static void note_line(void *state, const TcSweptLine *line) {
  Summary *summary = state;
  add_counts(&summary->counts, line->report);
  for (int i = 0; i < line->report->steps.count; i++) {
    const TcReportStep *step = &line->report->steps.items[i];
    if (step->verdict == TC_VERDICT_UNCHECKED) count_cause(summary, tc_unchecked_cause(step));
    bool counts = step->verdict != TC_VERDICT_SKIPPED;
    if (counts && tc_verdict_outranks(step->verdict, summary->verdict)) summary->verdict = step->verdict;
  }
  if (summary->lines) {
    json_array_append_new(summary->lines, line_json(line));
  } else {
    print_line(line);
  }
}

static int compare_causes(const void *first, const void *second) {
  const Cause *a = first;
  const Cause *b = second;
  return a->count != b->count ? b->count - a->count : strcmp(a->name, b->name);
}

static void print_json(const Summary *summary) {
  json_t *causes = json_array();
  for (int i = 0; i < summary->causes.count; i++) {
    Cause cause = summary->causes.items[i];
    json_array_append_new(causes, json_pack("{s:o, s:i}", "cause", tc_json_text(cause.name), "count", cause.count));
  }
  Counts counts = summary->counts;
  tc_flush_json(json_pack("{s:s, s:i, s:i, s:i, s:i, s:o, s:O}", "verdict", tc_verdict_name(summary->verdict),
                          "checked", counts.checked, "failed", counts.failed, "unchecked", counts.unchecked, "skipped",
                          counts.skipped, "causes", causes, "lines", summary->lines));
}

static void print_summary(const Summary *summary) {
  TcText out = {0};
  if (summary->causes.count > 0) tc_text_add(&out, "\nunchecked, by op or other cause:\n");
  for (int i = 0; i < summary->causes.count; i++) {
    tc_text_format(&out, "%6d  ", summary->causes.items[i].count);
    tc_print_safely(&out, tc_span(summary->causes.items[i].name));
    tc_text_add_char(&out, '\n');
  }
  tc_text_format(&out, "\n%s: ", tc_verdict_name(summary->verdict));
  print_counts(&out, summary->counts);
  tc_flush_verdict(&out, summary->verdict, stdout);
}

static void conclude(Summary *summary) {
  if (summary->verdict == TC_VERDICT_OK) summary->verdict = TC_VERDICT_UNCHECKED;
  if (summary->causes.count > 0) {
    qsort(summary->causes.items, (size_t)summary->causes.count, sizeof(Cause), compare_causes);
  }
  (summary->lines ? print_json : print_summary)(summary);
  tc_conclude_checks(summary->call, summary->verdict, summary->counts.checked);
}

static bool sweep(TcCall *call, TcError *error) {
  Summary summary = {.call = call, .lines = tc_has_flag(call, "--json") ? json_array() : NULL};
  TcSweepOptions options = {
      .paths = call->operands,
      .tools = tc_flag_texts(call, "--tool"),
      .timeout = DEFAULT_TIMEOUT,
      .differ.run.step_limit = DEFAULT_STEP_LIMIT,
      .on_line = note_line,
      .state = &summary,
  };
  bool ok = tc_flag_int(call, "--timeout", 1, INT32_MAX, &options.timeout, error) &&
            tc_flag_int(call, "--step-limit", 1, INT64_MAX, &options.differ.run.step_limit, error) &&
            tc_read_tolerance(call, &options.differ.tolerance, error) && tc_sweep(&options, error);
  if (ok) conclude(&summary);
  json_decref(summary.lines);
  return ok;
}

const TcCommand tc_command_lit = {
    .name = "lit",
    .summary = "Run the RUN lines of lit tests, and check that each function still computes the same.",
    .usage = "FILE|DIR...",
    .examples = "test/Transforms\ntest --tool my-compiler --allow-unchecked",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .flags = {flags, tc_unchecked_flags, tc_tolerance_flags},
    .run = sweep,
};
