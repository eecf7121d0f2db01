#include "compiler/named_pipelines.h"

#include "compiler/cuda_pipeline.h"
#include "compiler/default_pipeline.h"

const TcNamedPipeline tc_named_pipelines[] = {
    {"default", "The whole compiler, for the CPU.", tc_default_pipeline, .verify_each = false},
    {"debug", "The same, verifying the IR and its properties after each pass.", tc_default_pipeline,
     .verify_each = true},
    {"cuda", "The whole compiler, for NVIDIA GPUs.", tc_cuda_pipeline, .verify_each = false},
    {0},
};
