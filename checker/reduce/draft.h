// A program with its inputs, opened for one edit.
#pragma once

#include "checker/cases/inputs.h"
#include "ir/parse.h"

// What is being shrunk. It owns its text and arrays.
typedef struct TcSpecimen {
  TcText text;
  TcInputSet inputs;
} TcSpecimen;

TcInputSet tc_copy_inputs(const TcInputSet *inputs);
TcSpecimen tc_copy_specimen(const TcSpecimen *specimen);
TcSource tc_specimen_source(const TcSpecimen *specimen);
void tc_specimen_free(TcSpecimen *specimen);

// An edit meets its sites in a fixed order, and changes those that lie in the draft's window.
typedef struct TcDraft {
  TcContext *context;
  TcOp *module;
  TcOp *entry;
  TcOpList ops;   // As they were before the edit, users before what they use, and inner ops before outer ones.
  bool *was_used; // By op id.
  TcInputSet inputs;
  TcText text; // Set by an edit that works on the text. The module is then ignored.
  const TcRunOptions *run;

  int64_t first_site;
  int64_t end_site;
  int64_t site_count; // Met so far.
} TcDraft;

// False if the program does not parse, does not verify, or lacks the entry. The draft is to be freed even so.
bool tc_draft_open(TcDraft *draft, const TcSpecimen *specimen, const char *entry, const TcRunOptions *run);
void tc_draft_free(TcDraft *draft);

// Counts a site, and says whether to change it.
bool tc_draft_takes(TcDraft *draft);

// A module with nothing of its own to say is left implicit.
void tc_draft_print(TcText *out, const TcDraft *draft);
// The edited program, without the ops that the edit left unused.
TcSpecimen tc_draft_finish(TcDraft *draft);

TcLaunch tc_draft_launch(const TcDraft *draft);
// Gives the entry an argument, which takes over the array. The program must not be distributed.
TcValue *tc_draft_add_argument(TcDraft *draft, const TcType *type, TcArray array);
// Makes a function's type that of its arguments and these results.
void tc_retype_function(TcOp *function, TcTypeList results);

bool tc_has_used_result(const TcOp *op);
// The leading corner of an array, in place. No size may grow.
void tc_crop_array(TcArray *array, const int64_t *shape);
