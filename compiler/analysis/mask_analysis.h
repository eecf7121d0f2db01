// Takes a mask apart into valid extents and the rest. The mask itself stays, for any other users that it has.
#pragma once

#include "compiler/analysis/lanes.h"

// A lane is active if all of the parts say so. Each may be NULL, for no limit.
typedef struct TcMaskParts {
  TcValue *extents[TC_MAX_RANK]; // Indices.
  TcValue *condition;            // One i1 for all lanes.
  TcValue *rest;                 // Of the mask's type.
} TcMaskParts;

TcMaskParts tc_split_mask(TcLanes *lanes, const TcBuilder *builder, TcValue *mask);
