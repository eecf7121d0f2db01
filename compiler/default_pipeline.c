#include "compiler/default_pipeline.h"

// Each line ends with a comma.
const char tc_default_pipeline[] = "block-softmax," TC_PIPELINE_TO_TILES("flatten-convolutions,", "{row-lanes=1024}")
    // Threads.
    "outline-parallel-loops,"

    // Composites, and the rest of a distributed program.
    "lower-composites,materialize-domain-scopes,lower-host-collectives,materialize-contexts,"
    "if-distributed(canonicalize,cse),materialize-runtime-scopes,"

    // Tile to loops, vectors and memrefs.
    "widen-dots,licm,store-carried-tiles,lower-remote-tiles,lower-tile-shuffles,fuse-tiles,prefetch-tiles,"
    "lower-tile-dots,lower-tile-reductions,vectorize-tiles,";
