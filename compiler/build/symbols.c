#include "compiler/build/symbols.h"
#include "compiler/build/containers.h"

#include <stdlib.h>
#include <string.h>

// The number in a name of the form STEM_NUMBER; -1 if it has another form.
static int64_t number_after(const char *name, const char *stem, size_t length) {
  if (!name || strncmp(name, stem, length) != 0 || name[length] != '_') return -1;
  char *end = NULL;
  int64_t number = strtoll(name + length + 1, &end, 10);
  return *end ? -1 : number;
}

const char *tc_symbol_fresh_name(const TcOp *module, const char *stem) {
  int count = 0;
  TC_EACH_OP (op, tc_op_body(module, 0)) count++;
  bool *is_taken = tc_allocate((size_t)count + 1);
  size_t length = strlen(stem);
  TC_EACH_OP (op, tc_op_body(module, 0)) {
    int64_t number = number_after(tc_op_string(op, "sym_name"), stem, length);
    if (number >= 0 && number < count) is_taken[number] = true;
  }
  int number = 0;
  while (is_taken[number]) number++;
  free(is_taken);
  return tc_arena_format(&module->context->arena, "%s_%d", stem, number);
}

int tc_symbol_call_count(TcArena *arena, const TcOp *function) {
  const char *name = tc_op_string(function, "sym_name");
  TcOpList ops = tc_op_collect(arena, tc_op_parent(function));
  int count = 0;
  for (int i = 0; i < ops.count; i++) {
    const char *callee = tc_op_has_trait(ops.items[i], TC_CALL) ? tc_op_string(ops.items[i], "callee") : NULL;
    count += callee && strcmp(callee, name) == 0;
  }
  return count;
}

TcOpList *tc_calls_by_callee(TcArena *arena, const TcOp *module) {
  TcOpList *calls = TC_NEW_ARRAY(arena, TcOpList, module->context->op_count);
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *callee = tc_callee_of(ops.items[i]);
    if (callee) TC_PUSH(arena, &calls[callee->id], ops.items[i]);
  }
  return calls;
}

bool tc_may_name_symbol(const TcOp *op, const TcOp *symbol) {
  for (int i = 0; i < op->attributes.count; i++) {
    const TcAttr *attr = op->attributes.items[i].value;
    if (attr->kind == TC_ATTR_SYMBOL && strcmp(attr->string, tc_op_string(symbol, "sym_name")) == 0) return true;
  }
  return op->unread_text != NULL;
}

bool tc_symbol_is_private(const TcOp *symbol) {
  return tc_attr_has_word(tc_op_attr(symbol, "sym_visibility"), "private");
}

TcOp *tc_function_around(const TcOp *op) {
  while (!tc_op_has_trait(op, TC_FUNCTION) && tc_op_parent(op)) op = tc_op_parent(op);
  return (TcOp *)op;
}

void tc_set_signature(TcOp *function, TcTypeList inputs, TcTypeList results) {
  TcContext *context = function->context;
  tc_op_set_attr(function, "function_type", tc_attr_type(context, tc_type_function(context, inputs, results)));
}

void tc_update_signature(TcOp *function) {
  TcTypeList inputs = tc_types_of(&function->context->arena, tc_op_body(function, 0)->arguments);
  tc_set_signature(function, inputs, tc_function_type(function)->results);
}

static TcTypeList retype_all(const TcOp *function, TcTypeList types, bool (*applies)(const TcType *type),
                             TcRetyper *retype) {
  TcTypeList changed = {0};
  for (int i = 0; i < types.count; i++) {
    const TcType *type = types.items[i];
    TC_PUSH(&function->context->arena, &changed, applies(type) ? retype(function, type) : type);
  }
  return changed;
}

void tc_retype_signature(TcOp *function, bool (*applies)(const TcType *type), TcRetyper *retype) {
  const TcType *type = tc_function_type(function);
  tc_set_signature(function, retype_all(function, type->inputs, applies, retype),
                   retype_all(function, type->results, applies, retype));
}

TcValue *tc_build_constant_global(const TcBuilder *builder, const char *stem, const TcAttr *elements) {
  TcContext *context = builder->context;
  TcOp *function = tc_function_around(builder->block->region->op);
  const char *name = tc_symbol_fresh_name(tc_op_parent(function), stem);
  const TcType *type = tc_contiguous_memref(context, elements->type);
  TcBuilder outside = tc_builder_before(function);
  outside.origin = builder->origin;
  TcAttrDict attributes =
      TC_ATTRS({"sym_name", tc_attr_text(context, TC_ATTR_STRING, name)},
               {"sym_visibility", tc_attr_text(context, TC_ATTR_STRING, "private")},
               {"type", tc_attr_type(context, type)}, {"initial_value", elements}, {"constant", tc_attr_unit(context)});
  tc_build(&outside, TC_OP_MEMREF_GLOBAL, &(TcOpDraft){.attributes = attributes});
  TcOpDraft draft = {.results = TC_TYPES(type),
                     .attributes = TC_ATTRS({"name", tc_attr_text(context, TC_ATTR_SYMBOL, name)})};
  return tc_op_result(tc_build(builder, TC_OP_MEMREF_GET_GLOBAL, &draft));
}

TcOp *tc_callee_of(const TcOp *op) {
  const char *name = tc_op_has_trait(op, TC_CALL) ? tc_op_string(op, "callee") : NULL;
  return name ? tc_symbol_lookup(op, name) : NULL;
}

TcOpList tc_reachable_ops(TcArena *arena, const TcOp *root) {
  TcOpList ops = tc_op_collect(arena, root);
  TcMap reached = {0};
  for (int i = 0; i < ops.count; i++) {
    const TcOp *callee = tc_callee_of(ops.items[i]);
    if (!callee || callee == root || tc_map_get(&reached, tc_span(tc_op_string(callee, "sym_name")))) continue;
    tc_map_put(&reached, tc_span(tc_op_string(callee, "sym_name")), callee);
    TcOpList more = tc_op_collect(arena, callee);
    for (int j = 0; j < more.count; j++) TC_PUSH(arena, &ops, more.items[j]);
  }
  tc_map_free(&reached);
  return ops;
}
