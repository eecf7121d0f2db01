#include "compiler/passes/support/symbols.h"

#include <string.h>

const char *tc_symbol_fresh_name(const TcOp *module, const char *stem) {
  TcMap taken = {0};
  TC_EACH_OP (op, tc_op_body(module, 0)) {
    const char *name = tc_op_string(op, "sym_name");
    if (name) tc_map_put(&taken, tc_span(name), op);
  }
  TcText name = {0};
  int number = 0;
  do {
    tc_text_truncate(&name, 0);
    tc_text_format(&name, "%s_%d", stem, number++);
  } while (tc_map_get(&taken, tc_span(tc_text_string(&name))));
  tc_map_free(&taken);
  return tc_text_finish(&name, &module->context->arena);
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

void tc_symbol_update_type(TcOp *function) {
  TcContext *context = function->context;
  TcTypeList inputs = tc_types_of(&context->arena, tc_op_body(function, 0)->arguments);
  tc_op_set_attr(function, "function_type", tc_attr_type(context, tc_type_function(context, inputs, (TcTypeList){0})));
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
