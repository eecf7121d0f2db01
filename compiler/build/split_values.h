// Replaces each value of some types with several, through functions, calls, branches, loops and selects.
#pragma once

#include "compiler/pass.h"

typedef struct TcSplitter {
  TcPassRun *run;
  // The types of a type's parts; empty for a type that stays whole.
  TcTypeList (*part_types)(TcContext *context, const TcType *type);
  TcMap parts; // By value.
} TcSplitter;

// Before the value's parts are defined, these are stand-ins that tc_define_parts replaces.
TcValueList tc_parts_of(TcSplitter *splitter, const TcValue *value);
void tc_define_parts(TcSplitter *splitter, const TcValue *value, TcValueList parts);

bool tc_splits_any(const TcSplitter *splitter, TcValueList values);
// Rewrites an op that only hands values on, and the arguments of its blocks.
void tc_split_through(TcSplitter *splitter, TcOp *op);
