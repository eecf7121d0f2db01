// Computing the values of a linalg.generic's body for a whole tile of its points at once.
#pragma once

#include "compiler/passes/tensor/tiling_plan.h"
#include "ir/builder.h"

// Where the tiles stand, inside the loops that step through them.
typedef struct TcTilePlace {
  const TcTilingPlan *plan;
  const TcAttr *space;
  TcValue *starts[TC_MAX_LOOPS];
  TcValue *valid[TC_MAX_LOOPS]; // The steps that are left of each loop. NULL if its tiles are never ragged.
} TcTilePlace;

// The tiles that span some loops. With no loops they are scalars. To be freed with tc_frame_close.
typedef struct TcTileFrame {
  const TcTilePlace *place;
  TcBuilder builder;
  TcIntList loops;
  TcMapping values; // From the body's values. One that is the same in all lanes stays a scalar.
} TcTileFrame;

void tc_frame_close(TcTileFrame *frame);

// The tile of a value that the body can see. The lanes beyond a ragged edge are unspecified.
TcValue *tc_frame_tile(TcTileFrame *frame, TcValue *value);
// The same, with a constant in the lanes beyond the edge of one loop.
TcValue *tc_frame_padded_tile(TcTileFrame *frame, TcValue *value, int loop, const TcAttr *padding);
void tc_frame_store(const TcTileFrame *frame, TcValue *tile, int output);
