// Kernels: the wrappers that the driver launches, their shared memory, and a host's requests to launch them.
#include <inttypes.h>

#include "compiler/codegen/device_emitter.h"
#include "ir/array.h"

static const TcOp *module_of(const TcOp *op) {
  while (tc_op_parent(op)) op = tc_op_parent(op);
  return op;
}

// Each kernel's own buffers come after those of all the functions that it might call.
bool tc_llvm_place_shared_memory(TcEmitter *emitter, const TcOp *root) {
  TcDevice *device = emitter->device;
  device->shared_offsets = TC_NEW_ARRAY(&device->arena, int64_t, root->context->op_count);
  const int64_t limit = (device->architecture >= 90 ? 227 : 163) << 10;
  TcOpList ops = tc_op_collect(&emitter->arena, module_of(root));
  int64_t common = 0;
  for (int of_kernels = 0; of_kernels <= 1; of_kernels++) {
    for (int i = 0; i < ops.count; i++) {
      const TcOp *op = ops.items[i];
      if (of_kernels && tc_op_has_trait(op, TC_FUNCTION)) device->shared_offsets[op->id] = common;
      if (!tc_op_is(op, TC_OP_TILE_SHARED) || (tc_function_threads(tc_op_parent(op)) > 0) != of_kernels) continue;
      const TcType *type = tc_op_result(op)->type;
      int64_t *end = of_kernels ? &device->shared_offsets[tc_op_parent(op)->id] : &common;
      device->shared_offsets[op->id] = (*end + TC_SHARED_ALIGNMENT - 1) / TC_SHARED_ALIGNMENT * TC_SHARED_ALIGNMENT;
      *end = device->shared_offsets[op->id] + tc_type_element_count(type) * tc_type_byte_size(type->element);
      if (*end > limit)
        return tc_op_unsupported(op, emitter->error,
                                 "brings shared memory to %" PRId64 " bytes, but sm_%d has %" PRId64, *end,
                                 device->architecture, limit);
    }
  }
  return true;
}

// Its position among the kernels.
static int kernel_for(TcDevice *device, const TcOp *function, bool is_entry) {
  for (int i = 0; i < device->kernels.count; i++) {
    if (device->kernels.items[i].function == function && device->kernels.items[i].is_entry == is_entry) return i;
  }
  int words = tc_count_words(tc_function_type(function)->inputs);
  TC_PUSH(&device->arena, &device->kernels, (TcKernel){function, is_entry, .words = words});
  return device->kernels.count - 1;
}

static bool check_interface(TcEmitter *emitter, const TcOp *function) {
  const TcType *type = tc_function_type(function);
  if (tc_count_words(type->inputs) > TC_MOST_KERNEL_WORDS || tc_count_words(type->results) > TC_MOST_KERNEL_WORDS)
    return tc_op_unsupported(function, emitter->error, "takes or gives more than a kernel's %d words",
                             TC_MOST_KERNEL_WORDS);
  return tc_llvm_check_entry(emitter, function);
}

static LLVMValueRef mailbox_word(TcEmitter *emitter, size_t field, int position) {
  return tc_llvm_mailbox(emitter, field + (size_t)position * sizeof(int64_t));
}

bool tc_llvm_emit_launch(TcEmitter *emitter, const TcOp *op) {
  const TcOp *function = tc_symbol_lookup(op, tc_op_string(op, "callee"));
  if (!tc_llvm_function(emitter, function) || !check_interface(emitter, function)) return false;
  LLVMValueRef kernel = tc_llvm_index(emitter, kernel_for(emitter->device, function, false));
  LLVMBuildStore(emitter->builder, kernel, mailbox_word(emitter, offsetof(TcMailbox, kernel), 0));
  TcMixed grid[TC_MAX_RANK];
  for (int axis = 0, count = tc_mixed_read(op, "grid", "static_grid", grid); axis < count; axis++)
    LLVMBuildStore(emitter->builder, tc_llvm_mixed(emitter, grid[axis]),
                   mailbox_word(emitter, offsetof(TcMailbox, grid), axis));
  TcValueList arguments = tc_op_operands(op, "arguments");
  for (int i = 0, word = 0; i < arguments.count; word += tc_word_count(arguments.items[i++]->type)) {
    tc_llvm_store(emitter, arguments.items[i]->type, tc_llvm_value(emitter, arguments.items[i]),
                  mailbox_word(emitter, offsetof(TcMailbox, words), word));
  }
  tc_llvm_call(emitter, TC_LLVM_LAUNCH, NULL, NULL, 0);
  return true;
}

// Whether it, or a function that it calls, asks for its place in the grid.
static bool uses_grid(TcArena *arena, const TcOp *function) {
  bool *is_seen = TC_NEW_ARRAY(arena, bool, function->context->op_count);
  TcOpList pending = {0};
  TC_PUSH(arena, &pending, (TcOp *)function);
  for (int i = 0; i < pending.count; i++) {
    TcOpList ops = tc_op_collect(arena, pending.items[i]);
    for (int j = 0; j < ops.count; j++) {
      const TcOp *op = ops.items[j];
      if (tc_op_is(op, TC_OP_TILE_PROGRAM_ID) || tc_op_is(op, TC_OP_TILE_NUM_PROGRAMS)) return true;
      TcOp *callee = tc_op_is(op, TC_OP_FUNC_CALL) ? tc_symbol_lookup(op, tc_op_string(op, "callee")) : NULL;
      if (!callee || is_seen[callee->id]) continue;
      is_seen[callee->id] = true;
      TC_PUSH(arena, &pending, callee);
    }
  }
  return false;
}

static const char *unused_name(TcEmitter *emitter, const char *role, const TcOp *function) {
  const char *name = tc_ptx_name(&emitter->arena, role, function);
  // Functions of nested modules may share a name.
  return LLVMGetNamedFunction(emitter->module, name) ? tc_arena_format(&emitter->arena, "%s$$%d", name, function->id)
                                                     : name;
}

// Addresses are parameters of pointer type, which tells the back end that they are in global memory.
static LLVMValueRef declare_wrapper(TcEmitter *emitter, const TcKernel *kernel) {
  TcTypeList inputs = tc_function_type(kernel->function)->inputs;
  LLVMTypeRef *words = TC_NEW_ARRAY(&emitter->arena, LLVMTypeRef, kernel->words);
  for (int i = 0; i < kernel->words; i++) words[i] = tc_llvm_int_type(emitter, 64);
  for (int i = 0, word = 0; i < inputs.count; word += tc_word_count(inputs.items[i++])) {
    if (tc_type_is_buffer(inputs.items[i])) words[word] = tc_llvm_pointer_type(emitter);
  }
  LLVMTypeRef signature =
      LLVMFunctionType(LLVMVoidTypeInContext(emitter->context), words, (unsigned)kernel->words, false);
  const char *name = unused_name(emitter, kernel->is_entry ? "entry" : "kernel", kernel->function);
  LLVMValueRef wrapper = LLVMAddFunction(emitter->module, name, signature);
  LLVMSetFunctionCallConv(wrapper, LLVMPTXKernelCallConv);
  static const char key[] = "nvvm.reqntid";
  const char *threads = tc_arena_format(&emitter->arena, "%d", tc_kernel_threads(kernel));
  LLVMAddAttributeAtIndex(
      wrapper, LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(emitter->context, key, strlen(key), threads, (unsigned)strlen(threads)));
  return wrapper;
}

static LLVMValueRef is_first_thread(TcEmitter *emitter) {
  LLVMValueRef any = tc_llvm_special_register(emitter, "tid", 0);
  for (int axis = 0; axis < 3; axis++)
    any = LLVMBuildOr(emitter->builder, any, tc_llvm_special_register(emitter, "ctaid", axis), "");
  return LLVMBuildIsNull(emitter->builder, any, "");
}

static void emit_wrapper(TcEmitter *emitter, TcKernel *kernel) {
  LLVMBuilderRef builder = emitter->builder;
  const TcOp *function = kernel->function;
  kernel->is_host = kernel->is_entry && tc_function_threads(function) == 0 && !uses_grid(&emitter->arena, function);
  kernel->wrapper = declare_wrapper(emitter, kernel);
  tc_llvm_start_function(emitter, kernel->wrapper);
  LLVMTypeRef word = tc_llvm_int_type(emitter, 64);
  LLVMValueRef words = tc_llvm_slot(emitter, LLVMArrayType2(word, (uint64_t)kernel->words));
  for (int i = 0; i < kernel->words; i++) {
    LLVMValueRef place = tc_llvm_word_at(emitter, words, i);
    LLVMBuildStore(builder, LLVMGetParam(kernel->wrapper, (unsigned)i), place);
  }
  tc_llvm_add_attribute(emitter, emitter->symbols[function->id], "alwaysinline");
  LLVMValueRef results =
      tc_llvm_call_with_words(emitter, function, LLVMConstNull(tc_llvm_pointer_type(emitter)), words);

  LLVMBasicBlockRef end = tc_llvm_only_if(emitter, is_first_thread(emitter));
  tc_llvm_store_results(emitter, function, results, tc_llvm_mailbox(emitter, offsetof(TcMailbox, words)));
  if (kernel->is_host)
    LLVMBuildStore(builder, tc_llvm_index(emitter, TC_HOST_FINISHED),
                   tc_llvm_mailbox(emitter, offsetof(TcMailbox, request)));
  tc_llvm_continue_in(emitter, end);
  LLVMBuildRetVoid(builder);
}

typedef enum Use { UNUSED, CALLED, LAUNCHED } Use;

static Use *find_uses(TcArena *arena, const TcOp *module) {
  Use *uses = TC_NEW_ARRAY(arena, Use, module->context->op_count);
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    const TcOp *callee = tc_op_has_trait(op, TC_CALL) ? tc_symbol_lookup(op, tc_op_string(op, "callee")) : NULL;
    if (callee && !tc_op_contains(callee, op)) uses[callee->id] = tc_op_is(op, TC_OP_TILE_LAUNCH) ? LAUNCHED : CALLED;
  }
  return uses;
}

// Any function that a run might start at. One that cannot be launched, for its types, stays as a device function.
static void add_entries(TcEmitter *emitter, const TcOp *module) {
  const Use *uses = find_uses(&emitter->arena, module);
  for (int i = 0; i < emitter->functions.count; i++) {
    const TcOp *function = emitter->functions.items[i];
    const char *visibility = tc_op_string(function, "sym_visibility");
    bool is_public = !visibility || strcmp(visibility, "public") == 0;
    if (uses[function->id] == LAUNCHED || (uses[function->id] == CALLED && !is_public)) continue;
    if (check_interface(emitter, function)) {
      kernel_for(emitter->device, function, true);
      continue;
    }
    *emitter->error = (TcError){0};
    const char *name = unused_name(emitter, "function", function);
    LLVMSetValueName2(emitter->symbols[function->id], name, strlen(name));
    LLVMSetLinkage(emitter->symbols[function->id], LLVMExternalLinkage);
  }
}

bool tc_llvm_emit_kernels(TcEmitter *emitter, const TcOp *root) {
  TcDevice *device = emitter->device;
  for (int i = 0; i < emitter->functions.count; i++) {
    LLVMValueRef function = emitter->symbols[emitter->functions.items[i]->id];
    LLVMSetLinkage(function, LLVMInternalLinkage);
    tc_llvm_add_attribute(emitter, function, "convergent");
  }
  if (tc_op_has_trait(root, TC_SYMBOL_TABLE)) {
    add_entries(emitter, root);
  } else {
    if (!check_interface(emitter, root)) return false;
    kernel_for(device, root, true);
  }
  for (int i = 0; i < device->kernels.count; i++) emit_wrapper(emitter, &device->kernels.items[i]);
  tc_llvm_inline_requests(emitter);
  return tc_llvm_link_libdevice(emitter);
}
