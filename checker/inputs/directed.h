// Sets that are aimed at one version of the program: at its thresholds, and at what its pass seems to have rewritten.
#pragma once

#include "checker/inputs/search.h"

void tc_direct_at_source(TcSearch *search);
// Adds to the generated sets. The later version has run on those so far, with its goals watched.
void tc_direct_at_version(TcSearch *search, const TcLaterVersion *later, const TcOp *earlier_module);
