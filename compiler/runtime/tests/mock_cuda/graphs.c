// Streams and CUDA graphs, which the bundle times kernels with. There is one stream, and work on it is done at once.

#include "compiler/runtime/tests/mock_cuda/driver.h"

enum { STREAM_CAPTURE_UNMATCHED = 903 };

typedef TC_LIST(Launch) Graph;

static Graph *capture; // NULL unless the stream is being captured. The stream's handle is the address of this.

bool mock_is_stream(TcCudaHandle stream) {
  return !stream || stream == (void *)&capture;
}

bool mock_capture(TcCudaHandle stream, Launch launch) {
  if (!stream || !capture) return false;
  int count = launch.kernel->parameters.count;
  void **copies = TC_NEW_ARRAY(&mock_gpu.arena, void *, count);
  for (int i = 0; i < count; i++)
    copies[i] = tc_arena_copy(&mock_gpu.arena, launch.parameters[i], (size_t)launch.kernel->parameters.items[i].number);
  launch.parameters = copies;
  TC_PUSH(&mock_gpu.arena, capture, launch);
  return true;
}

TcCudaStatus cuStreamCreate(TcCudaHandle *stream, unsigned flags) {
  *stream = (void *)&capture;
  return flags > 1 ? INVALID_VALUE : 0;
}

TcCudaStatus cuStreamBeginCapture_v2(TcCudaHandle stream, int mode) {
  if (!stream || !mock_is_stream(stream) || capture || mode > 2) return INVALID_VALUE;
  capture = TC_NEW(&mock_gpu.arena, Graph);
  return 0;
}

TcCudaStatus cuStreamEndCapture(TcCudaHandle stream, TcCudaHandle *graph) {
  if (!stream || !capture) return STREAM_CAPTURE_UNMATCHED;
  *graph = capture;
  capture = NULL;
  return 0;
}

TcCudaStatus cuGraphInstantiateWithFlags(TcCudaHandle *executable, TcCudaHandle graph, unsigned long long flags) {
  *executable = graph;
  return graph && !flags ? 0 : INVALID_VALUE;
}

TcCudaStatus cuGraphLaunch(TcCudaHandle executable, TcCudaHandle stream) {
  const Graph *graph = executable;
  if (capture || !mock_is_stream(stream)) return INVALID_VALUE;
  for (int i = 0; i < graph->count; i++) ptx_launch(&mock_gpu, &graph->items[i]);
  return 0;
}
