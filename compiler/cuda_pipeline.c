#include "compiler/cuda_pipeline.h"

#include "compiler/default_pipeline.h"

// Each line ends with a comma.
const char tc_cuda_pipeline[] = TC_PIPELINE_TO_TILES("", "")
    // Copies become tile code too, since host code has one thread.
    "generalize-copies,tile-linalg,linalg-to-loops,lower-composites,"

    // Blocks.
    "store-entry-tiles,launch-kernels,"

    // Layouts.
    "prepare-dots,stage-shuffles,assign-layouts,localize-reductions,"

    // Shared memory.
    "stage-dots,stage-exchanges,window-scratch,allocate-shared-memory,insert-barriers,"

    // Threads.
    "map-to-threads,";
