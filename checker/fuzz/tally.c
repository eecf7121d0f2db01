#include "checker/fuzz/tally.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "base/temporary.h"

bool tc_was_compared(const TcOutcome *outcome) {
  return outcome->has_changed && (outcome->kind == TC_OUTCOME_PASSED || outcome->kind == TC_OUTCOME_WRONG);
}

static void count(TcCounts *counts, const TcOutcome *outcome) {
  counts->programs++;
  counts->changed += outcome->has_changed;
  counts->compared += tc_was_compared(outcome);
}

static TcGroup *find_group(TcTally *tally, const TcBatchItem *item) {
  TcOutcome outcome = item->record.outcome;
  if (!tc_outcome_is_finding(&outcome)) tc_outcome_set_symptom(&outcome, outcome.message);
  TcText key = {0};
  tc_text_format(&key, "%s\n%s\n%s\n%s", tc_outcome_kind_name(outcome.kind), outcome.pass, outcome.symptom, outcome.op);
  TcGroup *group = tc_map_get(&tally->groups_by_key, tc_span(key.bytes));
  if (!group) {
    group = TC_NEW(&tally->arena, TcGroup);
    *group = (TcGroup){.key = tc_text_finish(&key, &tally->arena), .first = item->choice.number, .example = *item};
    TC_PUSH(&tally->arena, &tally->groups, group);
    tc_map_put(&tally->groups_by_key, tc_span(group->key), group);
  }
  tc_text_free(&key);
  return group;
}

// The same in every campaign: "wrong-canonicalize-1f3a9c02". An outside tool chooses the name of its pass.
static const char *group_folder(TcArena *arena, const char *out, const TcGroup *group) {
  const TcOutcome *outcome = &group->example.record.outcome;
  TcText path = {0};
  tc_text_format(&path, "%s/%s-", out, tc_outcome_kind_name(outcome->kind));
  for (const char *at = outcome->pass; *at; at++) {
    if (isalnum((unsigned char)*at) || *at == '-') tc_text_add_char(&path, *at);
  }
  tc_text_format(&path, "%s%08x", outcome->pass[0] ? "-" : "", (unsigned)XXH3_64bits(group->key, strlen(group->key)));
  return tc_text_finish(&path, arena);
}

static bool adopt(TcTally *tally, TcGroup *group, const char *saved, const char *out, TcError *error) {
  if (!group->folder) group->folder = group_folder(&tally->arena, out, group);
  tc_remove_temporary_folder(group->folder);
  return rename(saved, group->folder) == 0 ||
         tc_error_in_file(error, group->folder, "cannot make this folder: %s", strerror(errno));
}

bool tc_tally_add(TcTally *tally, const TcBatchSetting *setting, const TcBatchItem *item, const char *out,
                  TcError *error) {
  const TcOutcome *outcome = &item->record.outcome;
  count(&tally->total, outcome);
  count(&tally->origins[item->choice.origin], outcome);
  tally->outcomes[outcome->kind]++;
  tally->stepwise += tc_item_is_stepwise(item) || setting->subject->own.target != TC_TARGET_INTERPRETER;
  tally->has_rounding |= outcome->verdict == TC_VERDICT_ROUNDING;
  if (outcome->kind == TC_OUTCOME_PASSED) return true;

  TcGroup *group = find_group(tally, item);
  group->count++;
  if (!item->is_saved) return true;
  TcArena arena = {0};
  const char *saved = tc_item_folder(&arena, setting, item);
  bool ok = true;
  if (!group->folder || item->size < group->example.size) {
    group->example = *item;
    ok = adopt(tally, group, saved, out, error);
  } else {
    tc_remove_temporary_folder(saved);
  }
  tc_arena_free(&arena);
  return ok;
}

int tc_tally_finding_count(const TcTally *tally) {
  int count = 0;
  for (int i = 0; i < tally->groups.count; i++)
    count += tc_outcome_is_finding(&tally->groups.items[i]->example.record.outcome);
  return count;
}

void tc_tally_free(TcTally *tally) {
  tc_map_free(&tally->groups_by_key);
  tc_arena_free(&tally->arena);
}
