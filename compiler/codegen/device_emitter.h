// What the emitter does otherwise when its target is an NVIDIA GPU.
#pragma once

#include "compiler/codegen/device.h"
#include "compiler/codegen/emitter.h"
#include "ir/dialects/tile/threads.h"

// Calls to these stand for requests. Once everything is inlined, suspend.c gives them their meaning.
#define TC_LLVM_ALLOCATE "tilecheck.allocate"
#define TC_LLVM_RELEASE "tilecheck.release"
#define TC_LLVM_LAUNCH "tilecheck.launch"

enum { TC_GLOBAL_SPACE = 1, TC_SHARED_SPACE = 3, TC_SHARED_ALIGNMENT = 128 };

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name being declared.
#define TC_EACH_LLVM_FUNCTION(name, module)                                                                            \
  for (LLVMValueRef name = LLVMGetFirstFunction(module); name; name = LLVMGetNextFunction(name))
// NOLINTEND(bugprone-macro-parentheses)

// What the driver can launch: a wrapper around a function.
typedef struct TcKernel {
  const TcOp *function;
  bool is_entry; // Else it is what tile.launch names.
  bool is_host;
  int words;
  LLVMValueRef wrapper;
} TcKernel;

static inline int tc_kernel_threads(const TcKernel *kernel) {
  int threads = tc_function_threads(kernel->function);
  return threads > 0 ? threads : 1;
}

typedef struct TcDevice {
  int architecture; // 80 or 90.
  TC_LIST(TcKernel) kernels;
  int64_t *shared_offsets; // Of each tile.shared, and the bytes that each function's block needs. By op id.
  LLVMModuleRef libdevice; // Read on first use.
  TcError diagnosis;       // An error that LLVM reported by itself.
  TcArena arena;           // Outlives the emitter's.
} TcDevice;

extern const TcOpEmitter tc_llvm_thread_ops[], tc_llvm_device_ops[];

// device_calls.c

// "tid", "ctaid" or "nctaid", as an i32.
LLVMValueRef tc_llvm_special_register(TcEmitter *emitter, const char *name, int64_t axis);
// The address of the word at that byte offset of TcMailbox.
LLVMValueRef tc_llvm_mailbox(TcEmitter *emitter, size_t offset);
// Ends the block, and the thread, which tells the runtime why.
void tc_llvm_run_out_of(TcEmitter *emitter, TcDeviceMemory memory);
// In place of the service at that offset in TcNativeProgram.
LLVMValueRef tc_llvm_device_service(TcEmitter *emitter, size_t offset, LLVMValueRef *arguments);
bool tc_llvm_emit_device_print(TcEmitter *emitter, const TcOp *op, const char *format);

// device_math.c

// A function of libdevice on each f32 or f64 lane. `name` is like "exp".
LLVMValueRef tc_llvm_device_math(TcEmitter *emitter, const char *name, const LLVMValueRef *arguments, int count);
bool tc_llvm_emit_device_libdevice(TcEmitter *emitter, const TcOp *op);
bool tc_llvm_link_libdevice(TcEmitter *emitter);

// device_memory.c

// NULL if the GPU has no instruction that gives exactly what the kind means.
LLVMValueRef tc_llvm_device_atomic(TcEmitter *emitter, const char *kind, const TcType *type, LLVMValueRef pointer,
                                   LLVMValueRef value);

// device_stack.c

// In bytes. The builder is left before the instruction.
LLVMValueRef tc_llvm_size_of_alloca(TcEmitter *emitter, LLVMValueRef alloca);
// Last of all. Gives the bytes of stack to ask the driver for, or 0 to leave that to it.
int tc_llvm_size_stack(TcEmitter *emitter);

// kernels.c

// Before any function is emitted.
bool tc_llvm_place_shared_memory(TcEmitter *emitter, const TcOp *root);
bool tc_llvm_emit_launch(TcEmitter *emitter, const TcOp *op);
// After all functions are. The root is a module, or the one entry.
bool tc_llvm_emit_kernels(TcEmitter *emitter, const TcOp *root);

// ptx.c

// Without this, LLVM ends the process at an error.
void tc_llvm_keep_errors(const TcEmitter *emitter);
bool tc_llvm_emit_ptx(const TcOp *root, int architecture, TcText *out, TcError *error);

// suspend.c

// Marks for inlining each function that makes a request, or calls one that does.
void tc_llvm_inline_requests(TcEmitter *emitter);
// Makes hosts return at each request and resume after it. Elsewhere, memory comes from the device's own heap.
bool tc_llvm_serve_requests(TcEmitter *emitter, LLVMTargetMachineRef machine);
