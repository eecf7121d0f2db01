// What the declarations of a pipeline's passes say about the program at some point of it.
#pragma once

#include "compiler/pipeline.h"

// A zeroed one stands before the first pass. A property in neither list is as it was in the input.
typedef struct TcFacts {
  TcNameList holding;
  TcNameList lost;
} TcFacts;

TcFacts tc_facts_after(TcArena *arena, TcFacts before, const TcStage *stage);
