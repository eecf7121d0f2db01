// The host's side of a plug-in pass.
#pragma once

#include "compiler/pass.h"
#include "tools/api/tilecheck.h"

// TcIrOp and TcIrValue are never defined: they are other names for TcOp and TcValue.
struct TcIr {
  TcPassRun *run;
  TcOp *root;
  bool has_failed;
};

// Gives `others`, which may be NULL, and the plug-in's pass, ended by NULL. The list lives in the arena, and the
// plug-in stays loaded. NULL on failure.
const TcPass *const *tc_plugin_load(TcArena *arena, const char *path, const TcPass *const *others, TcError *error);
