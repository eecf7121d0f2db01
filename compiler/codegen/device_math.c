// Elementary and special functions on a GPU, which come from NVIDIA's libdevice.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr.
#include <dlfcn.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <stdlib.h>

#include "base/file.h"
#include "compiler/codegen/device_emitter.h"

#define PREFIX "__nv_"
#define FILE_NAME "libdevice/libdevice.10.bc"

static LLVMValueRef call_on_lanes(TcEmitter *emitter, const char *symbol, LLVMTypeRef result,
                                  const LLVMValueRef *arguments, int count) {
  unsigned lanes = tc_llvm_lanes(result);
  LLVMValueRef *scalars = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, count);
  LLVMValueRef all = LLVMGetPoison(result);
  for (unsigned lane = 0; lane == 0 || lane < lanes; lane++) {
    for (int i = 0; i < count; i++) scalars[i] = tc_llvm_lane(emitter, arguments[i], lane);
    LLVMValueRef one = tc_llvm_call(emitter, symbol, tc_llvm_element(result), scalars, (unsigned)count);
    all = tc_llvm_with_lane(emitter, all, lane, one);
  }
  return all;
}

LLVMValueRef tc_llvm_device_math(TcEmitter *emitter, const char *name, const LLVMValueRef *arguments, int count) {
  LLVMTypeRef type = LLVMTypeOf(arguments[0]);
  bool is_f32 = LLVMGetTypeKind(tc_llvm_element(type)) == LLVMFloatTypeKind;
  const char *symbol = tc_arena_format(&emitter->arena, PREFIX "%s%s", name, is_f32 ? "f" : "");
  return call_on_lanes(emitter, symbol, type, arguments, count);
}

// The toolkit that the user names, then that of LLVM's own conda environment, then the usual places.
static const char *find_libdevice(TcArena *arena) {
  Dl_info llvm;
  const char *end = dladdr((const void *)LLVMContextCreate, &llvm) ? strrchr(llvm.dli_fname, '/') : NULL;
  const char *home = getenv("CUDA_HOME");
  const char *const places[] = {
      home ? tc_arena_format(arena, "%s/nvvm/" FILE_NAME, home) : "",
      end ? tc_arena_format(arena, "%.*s/../nvvm/" FILE_NAME, (int)(end - llvm.dli_fname), llvm.dli_fname) : "",
      "/usr/local/cuda/nvvm/" FILE_NAME,
      "/usr/lib/nvidia-cuda-toolkit/" FILE_NAME,
  };
  for (int i = 0; i < TC_COUNT(places); i++) {
    if (tc_path_exists(places[i])) return places[i];
  }
  return NULL;
}

static bool read_libdevice(TcEmitter *emitter) {
  if (emitter->device->libdevice) return true;
  const char *path = find_libdevice(&emitter->arena);
  if (!path) {
    return tc_error_unsupported(emitter->error, "this program's math functions need libdevice: install the CUDA "
                                                "toolkit, and set CUDA_HOME if it is not in /usr/local/cuda");
  }
  LLVMMemoryBufferRef bytes = NULL;
  char *message = NULL;
  bool failed = LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message) ||
                LLVMGetBitcodeModuleInContext2(emitter->context, bytes, &emitter->device->libdevice);
  LLVMDisposeMessage(message);
  if (failed && bytes) LLVMDisposeMemoryBuffer(bytes);
  return !failed || tc_error_unsupported(emitter->error, "%s cannot be read", path);
}

bool tc_llvm_emit_device_libdevice(TcEmitter *emitter, const TcOp *op) {
  if (!read_libdevice(emitter)) return false;
  const char *symbol = tc_op_string(op, "symbol");
  int count = op->operands.count;
  LLVMValueRef *arguments = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, count);
  LLVMTypeRef *types = TC_NEW_ARRAY(&emitter->arena, LLVMTypeRef, count);
  for (int i = 0; i < count; i++) {
    arguments[i] = tc_llvm_value(emitter, op->operands.items[i]);
    types[i] = tc_llvm_element(LLVMTypeOf(arguments[i]));
  }
  LLVMTypeRef result = tc_llvm_type(emitter, tc_op_result(op)->type);
  LLVMValueRef function =
      tc_starts_with(symbol, PREFIX) ? LLVMGetNamedFunction(emitter->device->libdevice, symbol) : NULL;
  if (!function ||
      LLVMGlobalGetValueType(function) != LLVMFunctionType(tc_llvm_element(result), types, (unsigned)count, false))
    return tc_op_unsupported(op, emitter->error, "calls '%s', which libdevice lacks for these types", symbol);
  return tc_llvm_define(emitter, op, call_on_lanes(emitter, symbol, result, arguments, count));
}

static bool is_of_libdevice(LLVMValueRef function) {
  size_t length = 0;
  return tc_starts_with(LLVMGetValueName2(function, &length), PREFIX);
}

bool tc_llvm_link_libdevice(TcEmitter *emitter) {
  bool is_needed = false;
  TC_EACH_LLVM_FUNCTION (function, emitter->module) is_needed |= is_of_libdevice(function);
  if (!is_needed) return true;
  if (!read_libdevice(emitter)) return false;
  LLVMModuleRef libdevice = emitter->device->libdevice;
  emitter->device->libdevice = NULL;
  LLVMSetTarget(libdevice, LLVMGetTarget(emitter->module));
  LLVMSetDataLayout(libdevice, LLVMGetDataLayoutStr(emitter->module));
  // With this linkage, only what is called gets read.
  TC_EACH_LLVM_FUNCTION (function, libdevice) {
    if (is_of_libdevice(function) && !LLVMIsDeclaration(function)) LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
  }
  if (LLVMLinkModules2(emitter->module, libdevice))
    return tc_error_unsupported(emitter->error, "libdevice cannot be linked");
  TC_EACH_LLVM_FUNCTION (function, emitter->module) {
    if (LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage) LLVMSetLinkage(function, LLVMInternalLinkage);
  }
  LLVMValueRef yes = tc_llvm_int(tc_llvm_int_type(emitter, 32), 1);
  static const char precise_roots[] = "nvvm-reflect-prec-sqrt";
  LLVMAddModuleFlag(emitter->module, LLVMModuleFlagBehaviorOverride, precise_roots, strlen(precise_roots),
                    LLVMValueAsMetadata(yes));
  return true;
}
