#include "checker/fuzz/batch.h"

#include <inttypes.h>

#include "base/clock.h"

// Far above what a generated program needs, and low enough that a loop made endless costs little.
#define STEP_LIMIT (INT64_C(1) << 22)
#define MEMORY_LIMIT (INT64_C(1) << 30)

const char *tc_item_folder(TcArena *arena, const TcBatchSetting *setting, const TcBatchItem *item) {
  return tc_arena_format(arena, "%s/%" PRId64, setting->folder, item->choice.number);
}

bool tc_item_is_stepwise(const TcBatchItem *item) {
  return item->choice.seed % TC_STEPWISE_SAMPLE == 0;
}

// What a shared start of the command gave is trusted only if it is no finding.
static void examine(const TcSubject *subject, const TcAttempt *attempt, const TcPart *part, TcRecord *record) {
  if (attempt->source.text.length == 0) {
    tc_outcome_set(&record->outcome, TC_OUTCOME_BAD_SOURCE, "no defined mutant was found");
    return;
  }
  if (part->refusal.length > 0) {
    tc_outcome_set(&record->outcome, TC_OUTCOME_REFUSED, "%s", part->refusal.bytes);
    return;
  }
  if (part->output.length > 0 && !attempt->is_stepwise) {
    TcAttempt glance = {.source = attempt->source, .options = attempt->options, .skips_blame = true};
    tc_examine(subject, &glance, &(TcSpan){part->output.bytes, part->output.length}, record);
    if (!tc_outcome_is_finding(&record->outcome)) return;
  }
  tc_examine(subject, attempt, NULL, record);
}

static void save(TcBatch *batch, TcBatchItem *item, const TcAttempt *attempt) {
  const TcBatchSetting *setting = batch->setting;
  if (tc_outcome_is_finding(&item->record.outcome)) {
    item->is_saved = tc_save_source(setting->subject, attempt, &item->record, &batch->error);
  } else if (setting->saves_unchecked && item->record.outcome.kind != TC_OUTCOME_PASSED) {
    // A source that does not parse is saved without inputs.
    tc_save_source(setting->subject, attempt, &item->record, &(TcError){0});
    item->is_saved = true;
  }
}

static void handle_item(TcBatch *batch, TcBatchItem *item, const TcPart *part) {
  const TcBatchSetting *setting = batch->setting;
  tc_enter_phase(setting->subject, &item->record, TC_PHASE_PREPARING);
  TcFuzzSpecimen specimen = tc_make_specimen(&item->choice, setting->cases, setting->tool.mlir_version);
  item->used = specimen.program.used;
  item->size = specimen.program.text.length;
  TcArena arena = {0};
  TcAttempt attempt = {
      .source = {"program.mlir", tc_specimen_text(&specimen), 1},
      .options = {.inputs = specimen.inputs,
                  .run = {.step_limit = STEP_LIMIT, .memory_limit = MEMORY_LIMIT},
                  .threads = 1},
      .is_stepwise = tc_item_is_stepwise(item),
      .save_folder = tc_item_folder(&arena, setting, item),
  };
  if (item->progress == TC_ITEM_WAITING) examine(setting->subject, &attempt, part, &item->record);
  item->progress = TC_ITEM_EXAMINED;
  save(batch, item, &attempt);
  item->progress = TC_ITEM_DONE;
  tc_arena_free(&arena);
  tc_generated_program_free(&specimen.program);
}

static void transform_together(const TcBatch *batch, TcPart *parts) {
  const TcBatchSetting *setting = batch->setting;
  TcFuzzSpecimen specimens[TC_BATCH_SIZE];
  tc_enter_phase(setting->subject, &(TcRecord){0}, TC_PHASE_PREPARING);
  for (int i = 0; i < batch->count; i++) {
    specimens[i] = tc_make_specimen(&batch->items[i].choice, setting->cases, setting->tool.mlir_version);
    parts[i].source = tc_specimen_text(&specimens[i]);
  }
  tc_transform_together(setting->subject, parts, batch->count);
  for (int i = 0; i < batch->count; i++) tc_generated_program_free(&specimens[i].program);
}

void tc_batch_work(void *state) {
  TcBatch *batch = state;
  TcPart parts[TC_BATCH_SIZE] = {0};
  if (batch->progress == TC_BATCH_NEW && batch->setting->tool.splits) {
    batch->progress = TC_BATCH_TOGETHER;
    transform_together(batch, parts);
  }
  batch->progress = TC_BATCH_ONE_BY_ONE;
  for (int i = 0; i < batch->count; i++) {
    TcBatchItem *item = &batch->items[i];
    if (i > 0 && item->progress == TC_ITEM_WAITING && tc_monotonic_seconds() >= batch->setting->deadline) break;
    if (item->progress != TC_ITEM_DONE) handle_item(batch, item, &parts[i]);
  }
  batch->progress = TC_BATCH_ENDED;
  for (int i = 0; i < batch->count; i++) {
    tc_text_free(&parts[i].output);
    tc_text_free(&parts[i].refusal);
  }
}

void tc_batch_note_death(TcBatch *batch, int status, const char *errors) {
  bool was_at_an_item = batch->progress == TC_BATCH_ONE_BY_ONE;
  batch->progress = TC_BATCH_ONE_BY_ONE;
  for (int i = 0; was_at_an_item && i < batch->count; i++) {
    TcBatchItem *item = &batch->items[i];
    if (item->progress == TC_ITEM_DONE) continue;
    if (item->progress == TC_ITEM_WAITING) tc_examine_death(batch->setting->subject, status, errors, &item->record);
    item->progress = item->progress == TC_ITEM_WAITING ? TC_ITEM_EXAMINED : TC_ITEM_DONE;
    return;
  }
}
