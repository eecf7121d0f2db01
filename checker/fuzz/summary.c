#include "checker/fuzz/summary.h"

#include <inttypes.h>
#include <string.h>

#include "base/quote.h"
#include "checker/cases/values.h"
#include "checker/fuzz/steering.h"

enum { MOST_REASONS_SHOWN = 3 };

static const TcOutcome *outcome_of(const TcGroup *group) {
  return &group->example.record.outcome;
}

static int severity(const TcOutcome *outcome) {
  return 2 * (TC_OUTCOME_KIND_COUNT - (int)outcome->kind) + (outcome->verdict == TC_VERDICT_DIFFERS);
}

// NULL if there is no finding.
static const TcOutcome *worst_finding(const TcTally *tally) {
  const TcOutcome *worst = NULL;
  for (int i = 0; i < tally->groups.count; i++) {
    const TcOutcome *outcome = outcome_of(tally->groups.items[i]);
    if (tc_outcome_is_finding(outcome) && (!worst || severity(outcome) > severity(worst))) worst = outcome;
  }
  return worst;
}

TcVerdict tc_campaign_verdict(const TcCampaign *campaign) {
  const TcTally *tally = &campaign->tally;
  const TcOutcome *worst = worst_finding(tally);
  if (worst) return worst->verdict == TC_VERDICT_DIFFERS ? TC_VERDICT_DIFFERS : TC_VERDICT_UNDEFINED;
  if (tally->total.compared == 0) return TC_VERDICT_UNCHECKED;
  return tally->has_rounding ? TC_VERDICT_ROUNDING : TC_VERDICT_IDENTICAL;
}

// A wrong result for which no pass is named shows between the case's program and its after.mlir.
static void print_replay(TcText *out, const TcCampaign *campaign, const TcGroup *group, const char *flags) {
  const TcOutcome *outcome = outcome_of(group);
  if (campaign->subject.command && outcome->kind != TC_OUTCOME_WRONG) {
    tc_text_add(out, "sh -c ");
    tc_add_shell_word(out, campaign->subject.command);
    tc_text_add(out, " < ");
    tc_add_shell_path(out, group->folder);
    tc_text_add(out, "/program.mlir");
    return;
  }
  tc_text_add(out, "tilecheck diff ");
  tc_add_shell_path(out, group->folder);
  if (outcome->kind != TC_OUTCOME_WRONG || outcome->pass[0]) tc_text_add(out, flags);
}

static void print_count(TcText *out, const char *before, int64_t count, const char *after) {
  tc_text_add(out, before);
  tc_count_print(out, count);
  tc_text_add(out, after);
}

static void print_finding(TcText *out, const TcCampaign *campaign, const TcGroup *group, const char *flags) {
  static const char *const titles[] = {[TC_OUTCOME_WRONG] = "wrong result",
                                       [TC_OUTCOME_INVALID] = "invalid output",
                                       [TC_OUTCOME_CRASH] = "crash",
                                       [TC_OUTCOME_HANG] = "hang"};
  const TcOutcome *outcome = outcome_of(group);
  tc_text_add(out, titles[outcome->kind]);
  if (outcome->pass[0]) tc_text_format(out, " from %s", outcome->pass);
  if (outcome->op[0]) tc_text_format(out, ", at %s", outcome->op);
  print_count(out, ": ", group->count, group->count == 1 ? " program" : " programs");
  tc_text_format(out, "\n  %s\n", outcome->message);
  if (!group->folder) return;
  tc_text_add(out, "  replay: ");
  print_replay(out, campaign, group, flags);
  tc_text_add(out, "\n  shrink: tilecheck reduce ");
  tc_add_shell_path(out, group->folder);
  tc_text_format(out, "%s\n", flags);
}

// The commonest after `last`, which may be NULL. Ties go to the earlier.
static const TcGroup *next_commonest(const TcTally *tally, TcOutcomeKind kind, const TcGroup *last) {
  const TcGroup *best = NULL;
  for (int i = 0; i < tally->groups.count; i++) {
    const TcGroup *group = tally->groups.items[i];
    bool is_later = !last || group->count < last->count || (group->count == last->count && group->first > last->first);
    if (outcome_of(group)->kind == kind && is_later && (!best || group->count > best->count)) best = group;
  }
  return best;
}

static void print_reasons(TcText *out, const TcTally *tally, TcOutcomeKind kind, const char *title) {
  if (tally->outcomes[kind] == 0) return;
  print_count(out, title, tally->outcomes[kind], "\n");
  const TcGroup *group = NULL;
  for (int i = 0; i < MOST_REASONS_SHOWN && (group = next_commonest(tally, kind, group)); i++) {
    const char *message = outcome_of(group)->message;
    print_count(out, "  ", group->count, " like: ");
    tc_text_format(out, "%.*s\n", (int)strcspn(message, "\n"), message);
    if (group->folder) tc_text_format(out, "    saved in %s\n", group->folder);
  }
}

static void print_counts(TcText *out, const char *title, TcCounts counts) {
  print_count(out, title, counts.programs, counts.programs == 1 ? " program" : " programs");
  print_count(out, ", ", counts.changed, " changed");
  if (counts.programs > 0) tc_text_format(out, " (%.0f%%)", 100.0 * (double)counts.changed / (double)counts.programs);
}

static void print_totals(TcText *out, const TcCampaign *campaign) {
  const TcTally *tally = &campaign->tally;
  tc_text_format(out, "seed %" PRIu64 ": ", campaign->seed);
  print_counts(out, "", tally->total);
  print_count(out, ", ", tally->total.compared, " of those compared");
  tc_text_format(out, ", in %.1f s%s\n", campaign->elapsed, campaign->was_interrupted ? "; interrupted" : "");
  for (int i = 0; i < TC_ORIGIN_COUNT; i++) {
    if (tally->origins[i].programs == 0) continue;
    tc_text_format(out, "  %s", tc_origin_name(i));
    print_counts(out, ": ", tally->origins[i]);
    tc_text_add_char(out, '\n');
  }
  if (tc_is_rare(tally->total.changed, tally->total.programs))
    tc_text_add(out,
                "warning: under 1% of the programs changed, so little was tested; give cases that the pass changes\n");
  print_reasons(out, tally, TC_OUTCOME_REFUSED, "refused: ");
  print_reasons(out, tally, TC_OUTCOME_UNCHECKED, "unchecked: ");
  print_reasons(out, tally, TC_OUTCOME_BAD_SOURCE, "unfit as a source: ");
}

static void print_verdict(TcText *out, const TcCampaign *campaign) {
  const TcTally *tally = &campaign->tally;
  TcVerdict verdict = tc_campaign_verdict(campaign);
  tc_text_add(out, tc_verdict_name(verdict));
  if (verdict == TC_VERDICT_UNCHECKED) {
    tc_text_add(out, tally->total.changed ? ": no changed program could be compared" : ": no program was changed");
  } else if (tc_verdict_is_finding(verdict)) {
    int count = tc_tally_finding_count(tally);
    print_count(out, ": ", count, count == 1 ? " finding" : " findings");
    tc_text_format(out, ", saved in %s", campaign->out);
  }
  tc_text_add_char(out, '\n');
}

void tc_campaign_print(TcText *out, const TcCampaign *campaign, const char *flags) {
  for (TcOutcomeKind kind = TC_OUTCOME_WRONG; kind < TC_OUTCOME_KIND_COUNT; kind++) {
    for (const TcGroup *group = NULL; (group = next_commonest(&campaign->tally, kind, group));) {
      print_finding(out, campaign, group, flags);
    }
  }
  print_totals(out, campaign);
  print_verdict(out, campaign);
}

// NULL, which leaves a field out, for no text.
static json_t *text_if_any(const char *text) {
  return text && text[0] ? tc_json_text(text) : NULL;
}

static json_t *group_json(const TcCampaign *campaign, const TcGroup *group, const char *flags) {
  const TcOutcome *outcome = outcome_of(group);
  json_t *object = json_pack("{s:s, s:o*, s:I, s:I, s:s, s:o, s:o*}", "kind", tc_outcome_kind_name(outcome->kind),
                             "pass", text_if_any(outcome->pass), "count", (json_int_t)group->count, "first",
                             (json_int_t)group->first, "family", tc_origin_name(group->example.choice.origin),
                             "message", tc_json_text(outcome->message), "folder", text_if_any(group->folder));
  if (!tc_outcome_is_finding(outcome)) return object;
  TcText replay = {0};
  if (group->folder) print_replay(&replay, campaign, group, flags);
  json_object_update_new(object, json_pack("{s:o, s:o*, s:o*}", "symptom", tc_json_text(outcome->symptom), "op",
                                           text_if_any(outcome->op), "replay", text_if_any(replay.bytes)));
  tc_text_free(&replay);
  return object;
}

static json_t *counts_json(TcCounts counts) {
  return json_pack("{s:I, s:I, s:I}", "programs", (json_int_t)counts.programs, "changed", (json_int_t)counts.changed,
                   "compared", (json_int_t)counts.compared);
}

static json_t *verdict_json(const TcCampaign *campaign) {
  const TcOutcome *worst = worst_finding(&campaign->tally);
  TcVerdict verdict = tc_campaign_verdict(campaign);
  json_t *guilty = worst && worst->pass[0] ? json_pack("{s:o}", "pass", tc_json_text(worst->pass)) : json_null();
  json_t *root = json_pack("{s:s, s:o}", "verdict", tc_verdict_name(verdict), "guilty", guilty);
  if (worst && verdict == TC_VERDICT_UNDEFINED) {
    const char *kind = worst->kind == TC_OUTCOME_WRONG ? worst->symptom : tc_outcome_kind_name(worst->kind);
    json_object_set_new(root, "kind", tc_json_text(kind));
  }
  return root;
}

json_t *tc_campaign_json(const TcCampaign *campaign, const char *flags) {
  const TcTally *tally = &campaign->tally;
  json_t *outcomes = json_object();
  for (TcOutcomeKind kind = TC_OUTCOME_PASSED; kind < TC_OUTCOME_KIND_COUNT; kind++) {
    json_object_set_new(outcomes, tc_outcome_kind_name(kind), json_integer(tally->outcomes[kind]));
  }
  json_t *families = json_object();
  for (int i = 0; i < TC_ORIGIN_COUNT; i++) {
    if (campaign->allows[i]) json_object_set_new(families, tc_origin_name(i), counts_json(tally->origins[i]));
  }
  json_t *findings = json_array();
  json_t *reasons = json_array();
  for (int i = 0; i < tally->groups.count; i++) {
    const TcGroup *group = tally->groups.items[i];
    json_t *list = tc_outcome_is_finding(outcome_of(group)) ? findings : reasons;
    json_array_append_new(list, group_json(campaign, group, flags));
  }
  json_t *root = verdict_json(campaign);
  json_object_update_new(root, counts_json(tally->total));
  json_object_update_new(root, json_pack("{s:I, s:I, s:f, s:b, s:o, s:o, s:o, s:o}", "pass_by_pass",
                                         (json_int_t)tally->stepwise, "seed", (json_int_t)campaign->seed, "seconds",
                                         campaign->elapsed, "interrupted", campaign->was_interrupted, "outcomes",
                                         outcomes, "families", families, "findings", findings, "not_checked", reasons));
  return root;
}
