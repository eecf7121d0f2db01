// The loadable library's interface: from IR to LLVM's module, through its optimiser, to code for this host.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr.
#include <dlfcn.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <sleef.h>

#include "compiler/codegen/device_emitter.h"

// The code arrives as vectors in their final loops. Unrolling the short ones still pays, most of all in reductions.
// A model repeats its layers, so kernels that are alike are merged first.
static const char optimisations[] = "mergefunc,default<O2>";

// Takes over LLVM's error, if there is one.
static bool check(LLVMErrorRef failure, TcError *error) {
  if (!failure) return true;
  char *message = LLVMGetErrorMessage(failure);
  tc_error_unsupported(error, "LLVM failed: %s", message);
  LLVMDisposeErrorMessage(message);
  return false;
}

static LLVMTargetMachineRef host_machine(TcHost *host, TcError *error) {
  char *triple = LLVMGetDefaultTargetTriple();
  char *processor = LLVMGetHostCPUName();
  char *features = LLVMGetHostCPUFeatures();
  LLVMTargetRef target = NULL;
  LLVMTargetMachineRef machine = NULL;
  if (LLVMInitializeNativeTarget() || LLVMInitializeNativeAsmPrinter() ||
      LLVMGetTargetFromTriple(triple, &target, NULL))
    tc_error_unsupported(error, "LLVM cannot make code for %s", triple);
  else
    machine = LLVMCreateTargetMachine(target, triple, processor, features, LLVMCodeGenLevelDefault, LLVMRelocPIC,
                                      LLVMCodeModelSmall);
  host->vector_bytes = strstr(features, "+avx2") ? 32 : 16;
  host->masked_bytes = strstr(features, "+avx512bw") ? 1 : strstr(features, "+avx2") ? 4 : 0;
  host->converts_f16 = strstr(features, "+f16c") || tc_starts_with(triple, "aarch64");
  host->has_fma = strstr(features, "+fma") || tc_starts_with(triple, "aarch64");
  LLVMDisposeMessage(features);
  LLVMDisposeMessage(processor);
  LLVMDisposeMessage(triple);
  return machine;
}

bool tc_llvm_verify(LLVMModuleRef module, TcError *error) {
  char *message = NULL;
  bool is_broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
  if (is_broken)
    tc_error_unsupported(error, "LLVM rejects the code made for it: %.*s", (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
  return !is_broken;
}

bool tc_llvm_build_module(TcEmitter *emitter, LLVMTargetMachineRef machine, const TcOp *root) {
  emitter->context = LLVMContextCreate();
  if (emitter->device) tc_llvm_keep_errors(emitter);
  emitter->module = LLVMModuleCreateWithNameInContext("tilecheck", emitter->context);
  emitter->builder = LLVMCreateBuilderInContext(emitter->context);
  char *triple = LLVMGetTargetMachineTriple(machine);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetTarget(emitter->module, triple);
  LLVMSetModuleDataLayout(emitter->module, layout);
  LLVMDisposeTargetData(layout);
  LLVMDisposeMessage(triple);

  bool ok = tc_llvm_emit(emitter, root) && tc_llvm_verify(emitter->module, emitter->error);
  LLVMDisposeBuilder(emitter->builder);
  tc_arena_free(&emitter->arena);
  if (!ok) LLVMContextDispose(emitter->context);
  return ok;
}

static bool print(const TcOp *module, TcText *out, TcError *error) {
  TcEmitter emitter = {.error = error};
  LLVMTargetMachineRef machine = host_machine(&emitter.host, error);
  if (!machine) return false;
  bool ok = tc_llvm_build_module(&emitter, machine, module);
  LLVMDisposeTargetMachine(machine);
  if (!ok) return false;
  char *text = LLVMPrintModuleToString(emitter.module);
  tc_text_add(out, text);
  LLVMDisposeMessage(text);
  LLVMContextDispose(emitter.context);
  return true;
}

bool tc_llvm_run_passes(LLVMModuleRef module, LLVMValueRef function, const char *passes, LLVMTargetMachineRef machine,
                        TcError *error) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(options, false);
  bool ok = check(function ? LLVMRunPassesOnFunction(function, passes, machine, options)
                           : LLVMRunPasses(module, passes, machine, options),
                  error);
  LLVMDisposePassBuilderOptions(options);
  return ok;
}

LLVMMemoryBufferRef tc_llvm_make_file(LLVMModuleRef module, LLVMTargetMachineRef machine, LLVMCodeGenFileType type,
                                      TcError *error) {
  char *message = NULL;
  LLVMMemoryBufferRef file = NULL;
  if (!LLVMTargetMachineEmitToMemoryBuffer(machine, module, type, &message, &file)) return file;
  tc_error_unsupported(error, "LLVM failed: %s", message);
  LLVMDisposeMessage(message);
  return NULL;
}

// Compiled code may call this library, and those that it links, such as SLEEF.
static bool link_runtime(LLVMOrcLLJITRef jit, TcError *error) {
  Dl_info library;
  if (!dladdr((const void *)link_runtime, &library)) return tc_error_unsupported(error, "the runtime cannot be found");
  LLVMOrcDefinitionGeneratorRef symbols = NULL;
  char prefix = LLVMOrcLLJITGetGlobalPrefix(jit);
  if (!check(LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(&symbols, library.dli_fname, prefix, NULL, NULL), error))
    return false;
  LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(jit), symbols);
  return true;
}

static void release(TcNativeCode *code) {
  if (code->jit) LLVMConsumeError(LLVMOrcDisposeLLJIT(code->jit));
  code->jit = NULL;
}

static bool load(TcSpan file, TcNativeCode *code, TcError *error) {
  LLVMInitializeNativeTarget();
  LLVMOrcLLJITRef jit = NULL;
  if (!check(LLVMOrcCreateLLJIT(&jit, NULL), error)) return false;
  code->jit = jit;
  LLVMMemoryBufferRef object = LLVMCreateMemoryBufferWithMemoryRangeCopy(file.start, file.length, "tilecheck");
  LLVMOrcExecutorAddress address = 0;
  bool ok = check(LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), object), error) &&
            link_runtime(jit, error) && check(LLVMOrcLLJITLookup(jit, &address, TC_LLVM_ENTRY_NAME), error);
  memcpy((void *)&code->entry, &address, sizeof code->entry);
  if (!ok) release(code);
  return ok;
}

// Only the entry is called from outside, so a function that is inlined need not be compiled again by itself.
static void hide_functions(LLVMModuleRef module) {
  TC_EACH_LLVM_FUNCTION (function, module) {
    size_t length = 0;
    if (tc_starts_with(LLVMGetValueName2(function, &length), TC_LLVM_FUNCTION_PREFIX))
      LLVMSetLinkage(function, LLVMInternalLinkage);
    LLVMSetUnnamedAddress(function, LLVMGlobalUnnamedAddr);
  }
}

static bool compile(const TcOp *entry, TcNativeCode *code, TcText *out, TcError *error) {
  TcEmitter emitter = {.error = error};
  LLVMTargetMachineRef machine = host_machine(&emitter.host, error);
  if (!machine) return false;
  LLVMMemoryBufferRef object = NULL;
  if (tc_llvm_build_module(&emitter, machine, entry)) {
    hide_functions(emitter.module);
    if (tc_llvm_run_passes(emitter.module, NULL, optimisations, machine, error))
      object = tc_llvm_make_file(emitter.module, machine, LLVMObjectFile, error);
    LLVMContextDispose(emitter.context);
  }
  LLVMDisposeTargetMachine(machine);
  *code = (TcNativeCode){.stack_size = emitter.stack_size, .depends_on_order = emitter.depends_on_order};
  if (!object) return false;
  tc_text_add_bytes(out, LLVMGetBufferStart(object), LLVMGetBufferSize(object));
  LLVMDisposeMemoryBuffer(object);
  return true;
}

const TcLlvmLibrary tc_llvm_library = {
    .version = TC_LLVM_LIBRARY_VERSION,
    .compile = compile,
    .load = load,
    .release = release,
    .print = print,
    .emit_ptx = tc_llvm_emit_ptx,
    .get_llvm_version = LLVMGetVersion,
};
