// Turns a host into a kernel that returns at each request, and goes on from there when it is launched again. For that,
// whatever lives across a request moves from registers and the stack into global memory.
#include "compiler/codegen/device_emitter.h"

typedef TC_LIST(LLVMValueRef) Values;

static const char *const requests[] = {
    [TC_HOST_ALLOCATE] = TC_LLVM_ALLOCATE, [TC_HOST_RELEASE] = TC_LLVM_RELEASE, [TC_HOST_LAUNCH] = TC_LLVM_LAUNCH};

static LLVMValueRef function_around(LLVMValueRef instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

static bool holds(Values values, LLVMValueRef value) {
  for (int i = 0; i < values.count; i++) {
    if (values.items[i] == value) return true;
  }
  return false;
}

void tc_llvm_inline_requests(TcEmitter *emitter) {
  Values askers = {0};
  for (int request = TC_HOST_ALLOCATE; request < TC_COUNT(requests); request++) {
    LLVMValueRef function = LLVMGetNamedFunction(emitter->module, requests[request]);
    if (function) TC_PUSH(&emitter->arena, &askers, function);
  }
  for (int i = 0; i < askers.count; i++) {
    for (LLVMUseRef use = LLVMGetFirstUse(askers.items[i]); use; use = LLVMGetNextUse(use)) {
      LLVMValueRef caller = function_around(LLVMGetUser(use));
      if (holds(askers, caller)) continue;
      tc_llvm_add_attribute(emitter, caller, "alwaysinline");
      TC_PUSH(&emitter->arena, &askers, caller);
    }
  }
}

static Values instructions_of(TcEmitter *emitter, LLVMValueRef function) {
  Values all = {0};
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
    for (LLVMValueRef each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each))
      TC_PUSH(&emitter->arena, &all, each);
  }
  return all;
}

static bool calls(LLVMValueRef instruction, const char *prefix) {
  size_t length = 0;
  return LLVMIsACallInst(instruction) &&
         tc_starts_with(LLVMGetValueName2(LLVMGetCalledValue(instruction), &length), prefix);
}

// TC_HOST_FINISHED if it makes none.
static TcHostRequest request_of(LLVMValueRef instruction) {
  for (int request = TC_HOST_ALLOCATE; request < TC_COUNT(requests); request++) {
    if (calls(instruction, requests[request])) return (TcHostRequest)request;
  }
  return TC_HOST_FINISHED;
}

// `value` is NULL if the instruction gives none.
static void replace(LLVMValueRef instruction, LLVMValueRef value) {
  if (value) LLVMReplaceAllUsesWith(instruction, value);
  LLVMInstructionEraseFromParent(instruction);
}

static LLVMValueRef off_the_stack(TcEmitter *emitter, LLVMValueRef alloca) {
  LLVMTypeRef type = LLVMGetAllocatedType(alloca);
  LLVMValueRef count = LLVMGetOperand(alloca, 0);
  if (LLVMIsAConstantInt(count) && LLVMGetInstructionParent(alloca) == LLVMGetEntryBasicBlock(emitter->function)) {
    type = LLVMArrayType2(type, LLVMConstIntGetZExtValue(count));
    LLVMValueRef global = LLVMAddGlobalInAddressSpace(emitter->module, type, "frame", TC_GLOBAL_SPACE);
    LLVMSetInitializer(global, LLVMConstNull(type));
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetAlignment(global, LLVMGetAlignment(alloca));
    return LLVMConstAddrSpaceCast(global, LLVMTypeOf(alloca));
  }
  LLVMValueRef size = tc_llvm_size_of_alloca(emitter, alloca);
  return tc_llvm_call(emitter, TC_LLVM_ALLOCATE, LLVMTypeOf(alloca), &size, 1);
}

// That also lets the kernels that it launches reach its buffers.
static void empty_the_stack(TcEmitter *emitter) {
  Values all = instructions_of(emitter, emitter->function);
  for (int i = 0; i < all.count; i++) {
    LLVMValueRef each = all.items[i];
    if (calls(each, "llvm.lifetime.") || calls(each, "llvm.stackrestore")) {
      replace(each, NULL);
    } else if (calls(each, "llvm.stacksave")) {
      replace(each, LLVMConstNull(LLVMTypeOf(each)));
    } else if (LLVMIsAAllocaInst(each)) {
      replace(each, off_the_stack(emitter, each));
    }
  }
}

// A request becomes the end of a block, so that no value lives across it within one. There must be no phis.
static void end_block_after(TcEmitter *emitter, LLVMValueRef call) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMBasicBlockRef rest = tc_llvm_new_block(emitter);
  LLVMPositionBuilderAtEnd(builder, rest);
  if (request_of(call) == TC_HOST_ALLOCATE) {
    LLVMValueRef answer = tc_llvm_mailbox(emitter, offsetof(TcMailbox, words));
    LLVMReplaceAllUsesWith(call, LLVMBuildLoad2(builder, LLVMTypeOf(call), answer, ""));
  }
  for (LLVMValueRef next; (next = LLVMGetNextInstruction(call));) {
    LLVMInstructionRemoveFromParent(next);
    LLVMInsertIntoBuilder(builder, next);
  }
  LLVMPositionBuilderAtEnd(builder, LLVMGetInstructionParent(call));
  LLVMBuildBr(builder, rest);
}

static void return_at(TcEmitter *emitter, LLVMValueRef call, LLVMValueRef dispatch, int point) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef jump = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(call));
  LLVMAddCase(dispatch, tc_llvm_index(emitter, point), LLVMGetSuccessor(jump, 0));
  LLVMPositionBuilderBefore(builder, jump);
  if (LLVMGetNumArgOperands(call) > 0)
    LLVMBuildStore(builder, LLVMGetOperand(call, 0), tc_llvm_mailbox(emitter, offsetof(TcMailbox, words)));
  LLVMBuildStore(builder, tc_llvm_index(emitter, request_of(call)),
                 tc_llvm_mailbox(emitter, offsetof(TcMailbox, request)));
  LLVMBuildStore(builder, tc_llvm_index(emitter, point), tc_llvm_mailbox(emitter, offsetof(TcMailbox, resume_point)));
  LLVMBuildRetVoid(builder);
  replace(jump, NULL);
  replace(call, NULL);
}

static Values requests_in(TcEmitter *emitter, LLVMValueRef function) {
  Values all = instructions_of(emitter, function);
  Values found = {0};
  for (int i = 0; i < all.count; i++) {
    if (request_of(all.items[i]) != TC_HOST_FINISHED) TC_PUSH(&emitter->arena, &found, all.items[i]);
  }
  return found;
}

static bool make_resumable(TcEmitter *emitter, LLVMTargetMachineRef machine) {
  LLVMValueRef host = emitter->function;
  empty_the_stack(emitter);
  Values stops = requests_in(emitter, host);
  if (stops.count == 0) return true;
  if (!tc_llvm_run_passes(emitter->module, host, "reg2mem", machine, emitter->error)) return false;
  for (int i = 0; i < stops.count; i++) end_block_after(emitter, stops.items[i]);
  if (!tc_llvm_run_passes(emitter->module, host, "reg2mem", machine, emitter->error)) return false;
  empty_the_stack(emitter);

  LLVMBasicBlockRef start = LLVMGetEntryBasicBlock(host);
  LLVMPositionBuilderAtEnd(emitter->builder, LLVMInsertBasicBlockInContext(emitter->context, start, ""));
  LLVMValueRef point = LLVMBuildLoad2(emitter->builder, tc_llvm_int_type(emitter, 64),
                                      tc_llvm_mailbox(emitter, offsetof(TcMailbox, resume_point)), "");
  LLVMValueRef dispatch = LLVMBuildSwitch(emitter->builder, point, start, (unsigned)stops.count);
  for (int i = 0; i < stops.count; i++) return_at(emitter, stops.items[i], dispatch, i + 1);
  return true;
}

// A thread that finds the heap empty says so, and ends.
static void define_as_malloc(TcEmitter *emitter, LLVMValueRef allocate) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMSetLinkage(allocate, LLVMInternalLinkage);
  tc_llvm_start_function(emitter, allocate);
  LLVMValueRef size = LLVMBuildOr(builder, LLVMGetParam(allocate, 0), tc_llvm_index(emitter, 1), "");
  LLVMValueRef memory = tc_llvm_call(emitter, "malloc", tc_llvm_pointer_type(emitter), &size, 1);
  LLVMBasicBlockRef has_memory = tc_llvm_only_if(emitter, LLVMBuildIsNull(builder, memory, ""));
  tc_llvm_run_out_of(emitter, TC_DEVICE_HEAP);
  LLVMPositionBuilderAtEnd(builder, has_memory);
  LLVMBuildRet(builder, memory);
}

// NULL if nothing makes the request any more.
static LLVMValueRef unserved(const TcEmitter *emitter, TcHostRequest request) {
  LLVMValueRef function = LLVMGetNamedFunction(emitter->module, requests[request]);
  return function && LLVMGetFirstUse(function) ? function : NULL;
}

bool tc_llvm_serve_requests(TcEmitter *emitter, LLVMTargetMachineRef machine) {
  bool has_host = false;
  for (int i = 0; i < emitter->device->kernels.count; i++) {
    const TcKernel *kernel = &emitter->device->kernels.items[i];
    emitter->function = kernel->wrapper;
    has_host |= kernel->is_host;
    if (kernel->is_host && !make_resumable(emitter, machine)) return false;
  }
  if (unserved(emitter, TC_HOST_LAUNCH))
    return tc_error_unsupported(emitter->error, "a kernel or a recursive function cannot launch a kernel on a GPU");
  LLVMValueRef allocate = unserved(emitter, TC_HOST_ALLOCATE);
  if (allocate) define_as_malloc(emitter, allocate);
  LLVMValueRef release = unserved(emitter, TC_HOST_RELEASE);
  if (!release) return true;
  LLVMSetLinkage(release, LLVMInternalLinkage);
  tc_llvm_start_function(emitter, release);
  // What a host allocated is not the heap's to free.
  if (!has_host) tc_llvm_call(emitter, "free", NULL, TC_LLVM_ARGUMENTS(LLVMGetParam(release, 0)));
  LLVMBuildRetVoid(emitter->builder);
  return true;
}
