// The whole compiler for NVIDIA GPUs, as the text of a pipeline. docs/cuda-passes.md describes it.
#pragma once

extern const char tc_cuda_pipeline[];
