#include "compiler/runtime/code_generation.h"

#include "compiler/runtime/llvm_library.h"
#include "compiler/runtime/process.h"

typedef struct Request {
  const TcLlvmLibrary *library;
  const TcOp *root;
  int architecture; // 0 for the host.
} Request;

typedef struct Reply {
  bool ok;
  TcError error;
  TcNativeCode code;
} Reply;

// Sends a Reply, and then the file.
static double serve(TcChild *child, const void *state) {
  const Request *request = state;
  Reply reply = {0};
  TcText file = {0};
  reply.ok = request->architecture
                 ? request->library->emit_ptx(request->root, request->architecture, &file, &reply.error)
                 : request->library->compile(request->root, &reply.code, &file, &reply.error);
  tc_child_send_bytes(child, &reply, sizeof reply);
  tc_child_send_bytes(child, tc_text_string(&file), file.length);
  tc_text_free(&file);
  return 0;
}

static bool generate(Request request, int time_limit, TcNativeCode *code, TcText *out, TcError *error) {
  request.library = tc_load_llvm_library(error);
  TcChildJob job = {"LLVM", serve, &request, time_limit > 0 ? time_limit : TC_DEFAULT_CPU_TIME_LIMIT};
  TcCpuResult result;
  if (!request.library || !tc_run_in_child(&job, &result, error)) return false;
  if (result.fault) return tc_error_unsupported(error, "LLVM crashed on the code that was made for this program");
  Reply reply;
  memcpy(&reply, result.outputs.items[0].array.bytes, sizeof reply);
  const TcArray *file = &result.outputs.items[1].array;
  if (reply.ok)
    tc_text_add_bytes(out, file->bytes, tc_array_size(file));
  else
    *error = reply.error;
  *code = reply.code;
  tc_cpu_result_free(&result);
  return reply.ok;
}

bool tc_generate_object(const TcOp *entry, int time_limit, TcNativeCode *code, TcText *out, TcError *error) {
  return generate((Request){.root = entry}, time_limit, code, out, error);
}

bool tc_generate_ptx(const TcOp *root, int architecture, int time_limit, TcText *out, TcError *error) {
  return generate((Request){.root = root, .architecture = architecture}, time_limit, &(TcNativeCode){0}, out, error);
}
