// Gives each access to a window its context, and hands contexts down through calls and submits.
//
//   func.func @k(%data: W)              func.func @k(%data: W, %data_ctx: !dist.context)
//   dist.submit @k(%w) ["out"]    =>    dist.submit @k(%w, (dist.get_context %w)) ["out", "in"]
//
// A host function keeps its signature, and so does one that nothing calls: a launch may start there.
#include <string.h>

#include "compiler/build/rewrite.h"
#include "compiler/build/symbols.h"
#include "compiler/pass.h"
#include "compiler/passes/dist/distributed.h"

// On a context parameter: the index of its distributed tensor, and its own name, as the printer numbers values.
static const char context_of[] = "dist.context_of";
static const char context_name[] = "dist.name";

// -1 unless the parameter is a context that this pass added.
static int64_t window_index(const TcOp *function, int parameter) {
  const TcAttr *index = tc_function_argument_attr(function, parameter, context_of);
  return index && index->kind == TC_ATTR_INTEGER ? index->integer : -1;
}

// NULL unless the window is a parameter that has one.
static TcValue *context_parameter(const TcValue *window) {
  const TcBlock *block = window->block;
  if (!block || block != block->region->first || !tc_op_has_trait(block->region->op, TC_FUNCTION)) return NULL;
  for (int i = 0; i < block->arguments.count; i++) {
    if (window_index(block->region->op, i) == window->index) return block->arguments.items[i];
  }
  return NULL;
}

static bool has_name(TcValueList values, const char *name) {
  for (int i = 0; i < values.count; i++) {
    if (values.items[i]->name && strcmp(values.items[i]->name, name) == 0) return true;
  }
  return false;
}

static bool defines_name(const TcOp *op, const char *name) {
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      if (has_name(block->arguments, name)) return true;
      TC_EACH_OP (inner, block) {
        if (has_name(inner->results, name) || defines_name(inner, name)) return true;
      }
    }
  }
  return false;
}

static const char *fresh_name(const TcOp *function, const TcValue *window) {
  TcArena *arena = &function->context->arena;
  const char *stem = window->name ? window->name : "window";
  const char *name = tc_arena_format(arena, "%s_ctx", stem);
  for (int number = 1; defines_name(function, name); number++) name = tc_arena_format(arena, "%s_ctx_%d", stem, number);
  return name;
}

// The parameter must be the last.
static void mark_parameter(TcOp *function, const TcValue *parameter, const TcValue *window) {
  TcContext *context = function->context;
  const TcAttr *old = tc_op_attr(function, "arg_attrs");
  TcAttrList all = old ? (TcAttrList){old->elements.items, old->elements.count, 0} : (TcAttrList){0};
  TcAttr marks = {.kind = TC_ATTR_DICTIONARY, .entries = {0}};
  while (all.count < parameter->index) TC_PUSH(&context->arena, &all, tc_attr_new(context, marks));
  const TcAttr *index = tc_attr_int(context, tc_type_integer(context, 32), window->index);
  tc_attr_dict_set(&context->arena, &marks.entries, context_of, index);
  tc_attr_dict_set(&context->arena, &marks.entries, context_name,
                   tc_attr_text(context, TC_ATTR_STRING, parameter->name));
  TC_PUSH(&context->arena, &all, tc_attr_new(context, marks));
  tc_op_set_attr(function, "arg_attrs", tc_attr_array(context, all));
}

static void add_parameters(TcOp *function) {
  TcContext *context = function->context;
  const TcType *context_type = tc_type_get(context, &(TcType){.kind = TC_TYPE_DIALECT, .name = "dist.context"});
  TcBlock *body = tc_op_body(function, 0);
  for (int i = 0; i < body->arguments.count; i++) {
    const TcValue *window = body->arguments.items[i];
    if (!tc_type_is_window(window->type) || context_parameter(window)) continue;
    TcValue *parameter = tc_block_add_argument(context, body, context_type);
    parameter->name = fresh_name(function, window);
    mark_parameter(function, parameter, window);
    tc_update_signature(function);
  }
}

static bool is_call(const TcOp *op) {
  return tc_op_is(op, TC_OP_FUNC_CALL) || tc_op_is(op, TC_OP_DIST_SUBMIT);
}

// Whether something calls the function, and nothing else names it.
static bool is_only_called(const TcOp *function, TcOpList ops) {
  bool is_called = false;
  for (int i = 0; i < ops.count; i++) {
    if (!tc_may_name_symbol(ops.items[i], function)) continue;
    if (!is_call(ops.items[i])) return false;
    is_called = true;
  }
  return is_called;
}

static bool takes_contexts(const TcOp *op, TcOpList ops) {
  if (!tc_op_is(op, TC_OP_FUNC_FUNC) || op->unread_text || !tc_op_body(op, 0) || tc_is_host_level(op)) return false;
  TcTypeList inputs = tc_function_type(op)->inputs;
  for (int i = 0; i < inputs.count; i++) {
    if (tc_type_is_window(inputs.items[i])) return is_only_called(op, ops);
  }
  return false;
}

// The caller's own parameter, or else a dist.get_context where the window is defined.
static TcValue *context_for(TcValue *window) {
  TcValue *parameter = context_parameter(window);
  if (parameter) return parameter;
  TcBuilder builder = window->op ? tc_builder_after(window->op) : tc_builder_before(window->block->first);
  return tc_build_value(&builder, TC_OP_DIST_GET_CONTEXT, NULL, TC_VALUES(window));
}

static void complete_access(TcOp *op) {
  TcValueList context = TC_VALUES(context_for(tc_op_operand(op, "window")));
  TcOpDraft draft = tc_op_draft(op);
  draft.operands[tc_operand_group_index(op, "context")] = context;
  TcBuilder builder = tc_builder_before(op);
  tc_op_replace(op, tc_build(&builder, tc_op_id(op), &draft)->results);
}

static void add_direction(TcOp *submit) {
  TcContext *context = submit->context;
  TcAttrList old = tc_op_attr(submit, "directions")->elements;
  TcAttrList directions = {old.items, old.count, 0};
  TC_PUSH(&context->arena, &directions, tc_attr_text(context, TC_ATTR_STRING, "in"));
  tc_op_set_attr(submit, "directions", tc_attr_array(context, directions));
}

static void complete_call(TcArena *arena, TcOp *call) {
  const TcOp *callee = tc_callee_of(call);
  if (!callee || callee->unread_text) return;
  int count = tc_function_type(callee)->inputs.count;
  if (count == call->operands.count) return;
  TcValueList operands = tc_values_from(call->operands, 0);
  for (int i = operands.count; i < count; i++) {
    TC_PUSH(arena, &operands, context_for(call->operands.items[window_index(callee, i)]));
    if (tc_op_is(call, TC_OP_DIST_SUBMIT)) add_direction(call);
  }
  tc_op_replace(call, tc_op_rebuild(call, operands, tc_types_of(arena, call->results))->results);
}

static bool materialize_contexts(TcPassRun *run, TcOp *module) {
  TcOpList ops = tc_op_collect(run->scratch, module);
  for (int i = 0; i < ops.count; i++) {
    if (takes_contexts(ops.items[i], ops)) add_parameters(ops.items[i]);
  }
  for (int i = 0; i < ops.count; i++) {
    if (tc_lacks_context(ops.items[i])) complete_access(ops.items[i]);
    if (is_call(ops.items[i])) complete_call(run->scratch, ops.items[i]);
  }
  return true;
}

const TcPass tc_pass_materialize_contexts = {
    .name = "materialize-contexts",
    .summary = "Gives each access to a window its context, and hands contexts down through calls and submits.",
    .produces = "explicit-contexts",
    .creates = "dist",
    .needs_module = true,
    .run = materialize_contexts,
};
