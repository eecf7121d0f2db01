// Functions, the entry that the runtime calls, and the choice of what emits each op.
#include "compiler/codegen/device_emitter.h"

static bool check_type(TcEmitter *emitter, const TcOp *op, const TcType *type) {
  return tc_llvm_has_type(type) ||
         tc_op_unsupported(op, emitter->error, "cannot be compiled for the %s with the type %s",
                           tc_llvm_target_name(emitter), type->spelling);
}

static bool check_types(TcEmitter *emitter, const TcOp *op, TcTypeList types) {
  for (int i = 0; i < types.count; i++) {
    if (!check_type(emitter, op, types.items[i])) return false;
  }
  return true;
}

static bool check_defined_types(TcEmitter *emitter, const TcOp *op) {
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      if (!check_types(emitter, op, tc_types_of(&emitter->arena, block->arguments))) return false;
    }
  }
  return check_types(emitter, op, tc_types_of(&emitter->arena, op->results));
}

// `tables` is ended by NULL.
static TcEmitOp *find_row(const TcOpEmitter *const *tables, const TcOp *op) {
  for (; *tables; tables++) {
    for (const TcOpEmitter *row = *tables; row->id; row++) {
      if (tc_op_is(op, row->id)) return row->emit;
    }
  }
  return NULL;
}

static bool emit_op(TcEmitter *emitter, const TcOp *op) {
  static const TcOpEmitter *const device[] = {tc_llvm_thread_ops, tc_llvm_device_ops, NULL};
  static const TcOpEmitter *const common[] = {tc_llvm_control_ops,
                                              tc_llvm_tile_ops,
                                              tc_llvm_atomic_ops,
                                              tc_llvm_memref_ops,
                                              tc_llvm_vector_ops,
                                              tc_llvm_dist_ops,
                                              NULL};
  if (!check_defined_types(emitter, op)) return false;
  if (emitter->device && (tc_op_in_dialect(op, TC_DIALECT_DIST) || tc_op_is(op, TC_OP_SCF_PARALLEL)))
    return tc_op_unsupported(op, emitter->error, "cannot be compiled for the GPU");
  TcEmitOp *emit = emitter->device ? find_row(device, op) : NULL;
  if (!emit) emit = find_row(common, op);
  return (emit ? emit : tc_llvm_emit_elementwise)(emitter, op);
}

bool tc_llvm_emit_block(TcEmitter *emitter, const TcBlock *block) {
  TC_EACH_OP (op, block) {
    if (!emit_op(emitter, op)) return false;
  }
  return true;
}

static LLVMTypeRef *llvm_types(TcEmitter *emitter, TcTypeList types, int first) {
  LLVMTypeRef *converted = TC_NEW_ARRAY(&emitter->arena, LLVMTypeRef, first + types.count);
  for (int i = 0; i < types.count; i++) converted[first + i] = tc_llvm_type(emitter, types.items[i]);
  return converted;
}

LLVMValueRef tc_llvm_function(TcEmitter *emitter, const TcOp *function) {
  if (emitter->symbols[function->id]) return emitter->symbols[function->id];
  if (!tc_op_is(function, TC_OP_FUNC_FUNC) || function->unread_text || !tc_op_body(function, 0)) {
    tc_op_unsupported(function, emitter->error, "has no body that can be compiled for the %s",
                      tc_llvm_target_name(emitter));
    return NULL;
  }
  if (!emitter->device && tc_function_threads(function) > 0) {
    tc_op_unsupported(function, emitter->error, "is a kernel of threads, which cannot be compiled for the CPU");
    return NULL;
  }
  const TcType *type = tc_function_type(function);
  if (!check_defined_types(emitter, function) || !check_types(emitter, function, type->results)) return NULL;
  LLVMTypeRef *inputs = llvm_types(emitter, type->inputs, 1);
  inputs[0] = tc_llvm_pointer_type(emitter);
  LLVMTypeRef results = LLVMStructTypeInContext(emitter->context, llvm_types(emitter, type->results, 0),
                                                (unsigned)type->results.count, false);
  const char *name = tc_arena_format(&emitter->arena, TC_LLVM_FUNCTION_PREFIX "%s", tc_op_string(function, "sym_name"));
  LLVMTypeRef signature = LLVMFunctionType(results, inputs, (unsigned)type->inputs.count + 1, false);
  TC_PUSH(&emitter->arena, &emitter->functions, function);
  return emitter->symbols[function->id] = LLVMAddFunction(emitter->module, name, signature);
}

void tc_llvm_start_function(TcEmitter *emitter, LLVMValueRef function) {
  emitter->function = function;
  LLVMPositionBuilderAtEnd(emitter->builder, tc_llvm_new_block(emitter));
}

static bool emit_function(TcEmitter *emitter, const TcOp *function) {
  tc_llvm_start_function(emitter, emitter->symbols[function->id]);
  const TcBlock *entry = tc_op_body(function, 0);
  for (int i = 0; i < entry->arguments.count; i++)
    emitter->values[entry->arguments.items[i]->id] = LLVMGetParam(emitter->function, (unsigned)i + 1);
  emitter->reached.count = 0;
  if (!tc_llvm_emit_block(emitter, entry)) return false;
  // In the order in which branches reach them, each block follows those that dominate it.
  for (int i = 0; i < emitter->reached.count; i++) {
    const TcBlock *block = emitter->reached.items[i];
    LLVMPositionBuilderAtEnd(emitter->builder, emitter->blocks[block->id]);
    tc_llvm_receive(emitter, block->arguments, block->arguments);
    if (!tc_llvm_emit_block(emitter, block)) return false;
  }
  return true;
}

static bool check_entry_types(TcEmitter *emitter, const TcOp *function, TcTypeList types, TcTypeKind refused) {
  for (int i = 0; i < types.count; i++) {
    bool is_window_result = refused == TC_TYPE_POINTER && types.items[i]->kind == TC_TYPE_DIALECT;
    if (types.items[i]->kind == TC_TYPE_VECTOR || types.items[i]->kind == refused || is_window_result)
      return tc_op_unsupported(function, emitter->error, "cannot exchange %s with the %s", types.items[i]->spelling,
                               tc_llvm_target_name(emitter));
  }
  return true;
}

bool tc_llvm_check_entry(TcEmitter *emitter, const TcOp *function) {
  const TcType *type = tc_function_type(function);
  return check_entry_types(emitter, function, type->inputs, TC_TYPE_VECTOR) &&
         check_entry_types(emitter, function, type->results, TC_TYPE_POINTER);
}

LLVMValueRef tc_llvm_call_with_words(TcEmitter *emitter, const TcOp *function, LLVMValueRef program,
                                     LLVMValueRef words) {
  TcTypeList inputs = tc_function_type(function)->inputs;
  LLVMValueRef *arguments = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, inputs.count + 1);
  arguments[0] = program;
  for (int i = 0, word = 0; i < inputs.count; word += tc_word_count(inputs.items[i++]))
    arguments[i + 1] = tc_llvm_load(emitter, inputs.items[i], tc_llvm_word_at(emitter, words, word));
  LLVMValueRef callee = emitter->symbols[function->id];
  return LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(callee), callee, arguments, (unsigned)inputs.count + 1,
                        "");
}

void tc_llvm_store_results(TcEmitter *emitter, const TcOp *function, LLVMValueRef results, LLVMValueRef words) {
  TcTypeList types = tc_function_type(function)->results;
  for (int i = 0, word = 0; i < types.count; word += tc_word_count(types.items[i++])) {
    LLVMValueRef result = LLVMBuildExtractValue(emitter->builder, results, (unsigned)i, "");
    tc_llvm_store(emitter, types.items[i], result, tc_llvm_word_at(emitter, words, word));
  }
}

static bool emit_entry(TcEmitter *emitter, const TcOp *function) {
  enum { PROGRAM, ARGUMENTS, RESULTS };
  if (!tc_llvm_check_entry(emitter, function)) return false;
  LLVMTypeRef pointer = tc_llvm_pointer_type(emitter);
  LLVMTypeRef signature =
      LLVMFunctionType(LLVMVoidTypeInContext(emitter->context), (LLVMTypeRef[]){pointer, pointer, pointer}, 3, false);
  LLVMValueRef entry = LLVMAddFunction(emitter->module, TC_LLVM_ENTRY_NAME, signature);
  tc_llvm_start_function(emitter, entry);
  LLVMValueRef results =
      tc_llvm_call_with_words(emitter, function, LLVMGetParam(entry, PROGRAM), LLVMGetParam(entry, ARGUMENTS));
  tc_llvm_store_results(emitter, function, results, LLVMGetParam(entry, RESULTS));
  LLVMBuildRetVoid(emitter->builder);
  return true;
}

static bool declare_all(TcEmitter *emitter, const TcOp *module) {
  TcOpList ops = tc_op_collect(&emitter->arena, module);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    // A transform script says how to compile the module, and is no part of what runs.
    if (op->unread_text && tc_starts_with(op->unread_text, "transform.")) continue;
    bool has_code = op->unread_text || (tc_op_has_trait(op, TC_FUNCTION) && tc_op_body(op, 0));
    if (has_code && !tc_llvm_function(emitter, op)) return false;
  }
  return true;
}

bool tc_llvm_emit(TcEmitter *emitter, const TcOp *root) {
  const TcContext *context = root->context;
  emitter->values = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, context->value_count);
  emitter->variables = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, context->value_count);
  emitter->blocks = TC_NEW_ARRAY(&emitter->arena, LLVMBasicBlockRef, context->block_count);
  emitter->symbols = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, context->op_count);
  bool is_declared = tc_op_has_trait(root, TC_SYMBOL_TABLE)
                         ? declare_all(emitter, root)
                         : tc_llvm_function(emitter, root) && (emitter->device || emit_entry(emitter, root));
  if (!is_declared || (emitter->device && !tc_llvm_place_shared_memory(emitter, root))) return false;
  for (int i = 0; i < emitter->functions.count; i++) {
    if (!emit_function(emitter, emitter->functions.items[i])) return false;
  }
  return !emitter->device || tc_llvm_emit_kernels(emitter, root);
}
