// The programs that one worker takes on. If it dies, the next one goes on behind the program that it died of.
#pragma once

#include "base/clock.h"
#include "checker/fuzz/examine.h"
#include "checker/fuzz/specimen.h"
#include "checker/fuzz/tool.h"

enum { TC_BATCH_SIZE = 32 };
// One program in this many is checked pass by pass, and gets a start of an outside command to itself.
enum { TC_STEPWISE_SAMPLE = 64 };

// What all batches of a campaign share.
typedef struct TcBatchSetting {
  const TcSubject *subject;
  TcTool tool;
  const TcSeedCases *cases;
  const char *folder; // A program is saved in here, under its number.
  bool saves_unchecked;
  double deadline; // On tc_monotonic_seconds.
} TcBatchSetting;

typedef struct TcBatchItem {
  TcChoice choice;
  enum { TC_ITEM_WAITING, TC_ITEM_EXAMINED, TC_ITEM_DONE } progress;
  TcRecord record;
  TcFeatures used;
  size_t size; // Of its text.
  bool is_saved;
} TcBatchItem;

// It lies in shared memory.
typedef struct TcBatch {
  const TcBatchSetting *setting;
  TcBatchItem items[TC_BATCH_SIZE];
  int count;
  enum { TC_BATCH_NEW, TC_BATCH_TOGETHER, TC_BATCH_ONE_BY_ONE, TC_BATCH_ENDED } progress;
  TcError error; // A finding could not be saved.
} TcBatch;

// The work of a worker, whose state is a batch. At the deadline it leaves the rest of the items waiting.
void tc_batch_work(void *state);
// For the parent, when the worker has gone before the batch has ended.
void tc_batch_note_death(TcBatch *batch, int status, const char *errors);

const char *tc_item_folder(TcArena *arena, const TcBatchSetting *setting, const TcBatchItem *item);
bool tc_item_is_stepwise(const TcBatchItem *item);
