// What a pass declares, and what it may ask of the pass manager while it runs. See docs/pass-reference.md.
#pragma once

#include "ir/builder.h"

typedef struct TcPassRun {
  TcContext *context;
  TcArena *scratch; // Freed when the pass ends.
  TcError *error;
  const struct TcStage *stage;
  struct TcManager *manager;
  const struct TcFacts *facts;
} TcPassRun;

// compiler/passes/FAMILY/NAME.c defines tc_pass_NAME, and the build registers it. Lists are separated by spaces.
typedef struct TcPass {
  const char *name;
  const char *summary;

  const char *needs;       // Properties, as in compiler/property.h: "no-tt no-func.call".
  const char *produces;    // Likewise.
  const char *invalidates; // Likewise. All others are preserved, except no-D for each dialect D that it creates.
  const char *creates;     // Dialects: "tile arith". It may also make ops of the dialects that the root already holds.

  const char *options;   // With their defaults: "tile-size=64 force=false".
  const char *pipeline;  // If it runs a nested pipeline: the one to run when the text gives none. May be "".
  bool nests_everywhere; // It runs that pipeline on all of the root, so it produces what the nested passes do.
  bool needs_module;     // It looks across functions, so it cannot be nested on one.

  // The root is the module, or a function in a nested pipeline. It fails by setting run->error and returning false:
  // with tc_op_unsupported for a program that it cannot handle.
  bool (*run)(TcPassRun *run, TcOp *root);
} TcPass;

// Ended by NULL.
extern const TcPass *const tc_passes[];

// The value of a declared option. One whose default is a number, or true or false, always has a value of that kind.
const char *tc_pass_option(const TcPassRun *run, const char *name);
int64_t tc_pass_int_option(const TcPassRun *run, const char *name);
bool tc_pass_flag(const TcPassRun *run, const char *name);

// Tells the user of a decision about an op, such as why it took a slow path.
void tc_pass_remark(const TcPassRun *run, const TcOp *op, const char *format, ...) TC_PRINTF(3);

// Runs the pass's nested pipeline on the root or on a function within it.
bool tc_pass_run_nested(TcPassRun *run, TcOp *root);
