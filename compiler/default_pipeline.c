#include "compiler/default_pipeline.h"

// One pipeline serves every kind of program: a pass leaves alone those that have none of its ops.
// Each line ends with a comma.
const char tc_default_pipeline[] =
    // Clean-up of the input.
    "inline,canonicalize,cse,"
    // Collectives to get, put, notify and wait.
    "lower-tensor-collectives,"
    // Tensors to tile.
    "decompose-linalg,decompose-tensor-ops,generalize-linalg,fuse-elementwise,dce,bufferize,cse,"
    "outline-kernels,forward-outputs,reuse-buffers,tile-linalg,stage-transfers,linalg-to-loops,lower-buffer-ops,"
    // Control flow and vectors.
    "lower-affine,lower-index,lower-scf,lower-vector,"
    // Triton to tile.
    "expand-block-pointers,expand-libdevice,expand-scaled-dots,expand-prints,expand-triton-ops,"
    "triton-to-tile,"
    "canonicalize,cse,carry-offsets,structure-accesses,"

    // Clean-up at the tile level.
    "canonicalize,cse,licm,dce,"

    // Composites, and the rest of a distributed program.
    "lower-composites,materialize-domain-scopes,lower-host-collectives,materialize-contexts,"
    "if-distributed(canonicalize,cse),materialize-runtime-scopes,"

    // Tile to loops, vectors and memrefs.
    "widen-dots,store-carried-tiles,lower-remote-tiles,lower-tile-shuffles,fuse-tiles,"
    "lower-tile-dots,lower-tile-reductions,vectorize-tiles,"

    // Clean-up for the target.
    ;
