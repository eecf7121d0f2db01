// What the parts of the mock driver share.
#pragma once

#include "compiler/runtime/cuda/cuda_driver.h"
#include "compiler/runtime/tests/mock_cuda/ptx.h"

enum {
  INVALID_VALUE = 1,
  OUT_OF_MEMORY = 2,
  NO_DEVICE = 100,
  INVALID_IMAGE = 200,
  INVALID_CONTEXT = 201,
  INVALID_PTX = 218,
  NOT_FOUND = 500
};

extern Gpu mock_gpu;

// graphs.c

bool mock_is_stream(TcCudaHandle stream);
// If the stream is being captured, adds the launch to its graph.
bool mock_capture(TcCudaHandle stream, Launch launch);
