// The whole compiler, as the text of a pipeline.
#pragma once

// What all targets share: from any program to tiles on memrefs and pointers. Each line ends with a comma.
// One pipeline serves every kind of program: a pass leaves alone those that have none of its ops.
#define TC_PIPELINE_CLEAN_INPUT                                                                                        \
  "lower-globals,lower-stablehlo,tosa-to-linalg,lower-linalg-ext,lower-complex,inline,canonicalize,cse,"
// A target may add passes on tensors, and give options to tile-linalg.
#define TC_PIPELINE_TENSORS_TO_TILES(on_tensors, tiling)                                                               \
  "separate-tiles,lower-tensor-collectives,"                                                                           \
  "decompose-linalg,decompose-tensor-ops,generalize-linalg,fuse-elementwise,dce," on_tensors "bufferize,cse,"          \
  "outline-kernels,forward-outputs,reuse-buffers,tile-linalg" tiling ",stage-transfers,linalg-to-loops,"               \
  "lower-buffer-ops,lower-affine,lower-index,lower-scf,lower-vector,"
#define TC_PIPELINE_TRITON_TO_TILES                                                                                    \
  "expand-block-pointers,expand-libdevice,expand-scaled-dots,expand-prints,expand-triton-ops,triton-to-tile,"          \
  "canonicalize,cse,carry-offsets,structure-accesses,"
#define TC_PIPELINE_CLEAN_TILES "fixed-point(canonicalize,cse),licm,dce,"
#define TC_PIPELINE_TO_TILES(on_tensors, tiling)                                                                       \
  TC_PIPELINE_CLEAN_INPUT TC_PIPELINE_TENSORS_TO_TILES(on_tensors, tiling)                                             \
  TC_PIPELINE_TRITON_TO_TILES TC_PIPELINE_CLEAN_TILES

// That, and on to the CPU.
extern const char tc_default_pipeline[];
