// Pairs the parts of a test file with those of a tool's output.
#pragma once

#include "ir/parse.h"

// Each text ends with NUL.
typedef struct TcPart {
  TcSource before;
  TcSource after;
} TcPart;

typedef TC_LIST(TcPart) TcPartList;

bool tc_pair_parts(TcArena *arena, TcSource before, TcSource after, TcPartList *parts, TcError *error);
