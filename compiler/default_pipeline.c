#include "compiler/default_pipeline.h"

// One pipeline serves every kind of program: a pass leaves alone those that have none of its ops.
const char tc_default_pipeline[] =
    // Clean-up of the input.
    ""
    // Triton to tile.

    // Tensors to tile.

    // Clean-up at the tile level.

    // Tile to loops, vectors and memrefs.

    // Clean-up for the target.
    ;
