// What the files that run a block share.
#pragma once

#include "interpreter/simt/machine/warp.h"

// scheduler.c. Runs all the warps to their ends. False after a finding.
bool tc_run_warps(TcBlockState *block);

// strays.c. The first two give false after a finding.
bool tc_note_undefined_guard(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes);
bool tc_note_stray_step(TcWarp *warp, const TcInstruction *instruction, TcLaneMask strays);
// Before the lanes run the instruction at the warp's position.
void tc_rejoin_strays(TcWarp *warp, TcLaneMask lanes);
