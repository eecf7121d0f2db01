// From IR to PTX, through LLVM's optimiser and its NVPTX back end.
#include <llvm-c/Target.h>

#include "compiler/codegen/device_emitter.h"

// A thread's vectors are registers, so they are taken apart first.
static const char optimisations[] = "function(sroa,scalarizer),default<O2>";

static LLVMTargetMachineRef device_machine(TcDevice *device, TcError *error) {
  static const char triple[] = "nvptx64-nvidia-cuda";
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  LLVMTargetRef target = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, NULL)) {
    tc_error_unsupported(error, "LLVM cannot make code for %s", triple);
    return NULL;
  }
  // PTX 7.8 is the first to know sm_90, and any driver since 520 takes it.
  return LLVMCreateTargetMachine(target, triple, tc_arena_format(&device->arena, "sm_%d", device->architecture),
                                 "+ptx78", LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
}

static void print_header(const TcEmitter *emitter, int stack_size, TcText *out) {
  const TcDevice *device = emitter->device;
  tc_text_add(out, TC_PTX_HEADER);
  for (int i = 0; i < device->kernels.count; i++) {
    const TcKernel *kernel = &device->kernels.items[i];
    size_t length = 0;
    tc_text_format(out, TC_PTX_KERNEL_LINE("%s"), LLVMGetValueName2(kernel->wrapper, &length), kernel->words,
                   tc_kernel_threads(kernel), (int)device->shared_offsets[kernel->function->id], stack_size,
                   kernel->is_host, emitter->depends_on_order);
  }
}

static void keep_error(LLVMDiagnosticInfoRef diagnostic, void *error) {
  if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError) return;
  char *message = LLVMGetDiagInfoDescription(diagnostic);
  tc_error_unsupported(error, "LLVM failed: %.*s", (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
}

void tc_llvm_keep_errors(const TcEmitter *emitter) {
  LLVMContextSetDiagnosticHandler(emitter->context, keep_error, &emitter->device->diagnosis);
}

// LLVM would take many minutes over more.
static bool check_size(const TcEmitter *emitter) {
  enum { MOST_INSTRUCTIONS = 200000 };
  int64_t count = 0;
  TC_EACH_LLVM_FUNCTION (function, emitter->module) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
      for (LLVMValueRef each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each)) {
        unsigned lanes = LLVMIsAInsertElementInst(each) ? 0 : tc_llvm_lanes(LLVMTypeOf(each));
        count += lanes > 0 ? lanes : 1;
      }
    }
  }
  return count <= MOST_INSTRUCTIONS ||
         tc_error_unsupported(emitter->error, "the code for the GPU has over %d instructions, which is the limit",
                              MOST_INSTRUCTIONS);
}

static bool finish(TcEmitter *emitter, LLVMTargetMachineRef machine, TcText *out) {
  // Naming each lane of each vector takes longer than splitting them.
  LLVMContextSetDiscardValueNames(emitter->context, true);
  if (!check_size(emitter)) return false;
  if (!tc_llvm_run_passes(emitter->module, NULL, optimisations, machine, emitter->error)) return false;
  emitter->builder = LLVMCreateBuilderInContext(emitter->context);
  bool ok = tc_llvm_serve_requests(emitter, machine);
  int stack_size = ok ? tc_llvm_size_stack(emitter) : 0;
  ok = ok && tc_llvm_verify(emitter->module, emitter->error);
  LLVMDisposeBuilder(emitter->builder);
  tc_arena_free(&emitter->arena);
  if (!ok) return false;

  print_header(emitter, stack_size, out);
  LLVMMemoryBufferRef ptx = tc_llvm_make_file(emitter->module, machine, LLVMAssemblyFile, emitter->error);
  if (!ptx) return false;
  tc_text_add_bytes(out, LLVMGetBufferStart(ptx), LLVMGetBufferSize(ptx));
  LLVMDisposeMemoryBuffer(ptx);
  const TcError *diagnosis = &emitter->device->diagnosis;
  if (diagnosis->kind) *emitter->error = *diagnosis;
  return !diagnosis->kind;
}

bool tc_llvm_emit_ptx(const TcOp *root, int architecture, TcText *out, TcError *error) {
  if (tc_llvm_release() < TC_LLVM_FOR_PTX)
    return tc_error_unsupported(error, "making PTX needs LLVM %d or later, and this is LLVM %u", TC_LLVM_FOR_PTX,
                                tc_llvm_release());
  TcDevice device = {.architecture = architecture};
  TcEmitter emitter = {.host.converts_f16 = true, .device = &device, .error = error};
  LLVMTargetMachineRef machine = device_machine(&device, error);
  bool is_built = machine && tc_llvm_build_module(&emitter, machine, root);
  bool ok = is_built && finish(&emitter, machine, out);
  if (is_built) LLVMContextDispose(emitter.context);
  if (machine) LLVMDisposeTargetMachine(machine);
  tc_arena_free(&device.arena);
  return ok;
}
