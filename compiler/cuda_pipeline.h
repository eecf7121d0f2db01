// The whole compiler for NVIDIA GPUs, as the text of a pipeline. docs/internals/lowering.md describes it.
#pragma once

extern const char tc_cuda_pipeline[];
