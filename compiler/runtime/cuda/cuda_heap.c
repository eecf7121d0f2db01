// Reading the device's own heap. The driver refuses to copy from there, so a kernel first copies to a buffer.
#include "compiler/runtime/cuda/cuda_child.h"

enum { THREADS = 256 };

// Each thread copies one byte.
static const char copy_kernel[] = ".version 7.8\n"
                                  ".target sm_80\n"
                                  ".address_size 64\n"
                                  ".visible .entry copy_bytes(.param .u64 to, .param .u64 from, .param .u64 size)\n"
                                  ".reqntid 256\n"
                                  "{\n"
                                  "  .reg .pred %is_past_end;\n"
                                  "  .reg .b16 %byte;\n"
                                  "  .reg .b32 %block, %thread;\n"
                                  "  .reg .b64 %to, %from, %size, %i;\n"
                                  "  ld.param.u64 %to, [to];\n"
                                  "  ld.param.u64 %from, [from];\n"
                                  "  ld.param.u64 %size, [size];\n"
                                  "  mov.u32 %block, %ctaid.x;\n"
                                  "  mov.u32 %thread, %tid.x;\n"
                                  "  cvt.u64.u32 %i, %thread;\n"
                                  "  mad.wide.u32 %i, %block, 256, %i;\n"
                                  "  setp.ge.u64 %is_past_end, %i, %size;\n"
                                  "  @%is_past_end ret;\n"
                                  "  add.u64 %from, %from, %i;\n"
                                  "  add.u64 %to, %to, %i;\n"
                                  "  ld.u8 %byte, [%from];\n"
                                  "  st.u8 [%to], %byte;\n"
                                  "  ret;\n"
                                  "}\n";

static bool is_in_a_buffer(const TcCudaSession *session, uint64_t address) {
  for (int i = 0; i < session->buffers.count; i++) {
    if (address - session->buffers.items[i].address < session->buffers.items[i].size) return true;
  }
  return false;
}

void tc_cuda_download_anywhere(TcCudaSession *session, void *to, uint64_t from, size_t size) {
  if (size == 0 || is_in_a_buffer(session, from)) {
    tc_cuda_download(session, to, from, size);
    return;
  }
  const TcCudaDriver *driver = &session->driver;
  TcCudaHandle kernel = NULL;
  tc_cuda_check(session, driver->module_function(&kernel, tc_cuda_load_module(session, copy_kernel), "copy_bytes"),
                "find a kernel");
  uint64_t buffer = tc_cuda_allocate(session, size, -1);
  void *parameters[] = {&buffer, &from, &size};
  unsigned blocks = (unsigned)((size + THREADS - 1) / THREADS);
  TcCudaStatus status = driver->launch(kernel, blocks, 1, 1, THREADS, 1, 1, 0, NULL, parameters, NULL);
  tc_cuda_check(session, status ? status : driver->synchronize(), "copy a result");
  tc_cuda_download(session, to, buffer, size);
  tc_cuda_release(session, buffer);
}
