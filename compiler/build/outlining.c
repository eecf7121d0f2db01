#include "compiler/build/outlining.h"

#include "compiler/build/symbols.h"

static TcOpList ops_within(TcArena *arena, const TcOp *first, const TcOp *last) {
  TcOpList all = {0};
  for (const TcOp *op = first; op != last->next; op = op->next) {
    TcOpList ops = tc_op_collect(arena, op);
    for (int i = 0; i < ops.count; i++) TC_PUSH(arena, &all, ops.items[i]);
  }
  return all;
}

static TcSpan key_of(const TcValue *value) {
  return (TcSpan){(const char *)&value->id, sizeof value->id};
}

static void add_all(TcMap *set, TcValueList values) {
  for (int i = 0; i < values.count; i++) tc_map_put(set, key_of(values.items[i]), values.items[i]);
}

TcValueList tc_captured_values(TcArena *arena, const TcOp *first, const TcOp *last) {
  TcOpList ops = ops_within(arena, first, last);
  TcMap known = {0};
  for (int i = 0; i < ops.count; i++) {
    add_all(&known, ops.items[i]->results);
    for (int region = 0; region < ops.items[i]->regions.count; region++) {
      TC_EACH_BLOCK (block, ops.items[i]->regions.items[region]) add_all(&known, block->arguments);
    }
  }
  TcValueList captured = {0};
  for (int i = 0; i < ops.count; i++) {
    TcValueList operands = ops.items[i]->operands;
    for (int j = 0; j < operands.count; j++) {
      if (tc_map_get(&known, key_of(operands.items[j]))) continue;
      add_all(&known, tc_values_slice(operands, j, 1));
      TC_PUSH(arena, &captured, operands.items[j]);
    }
  }
  tc_map_free(&known);
  return captured;
}

static TcOp *add_function(TcArena *arena, const TcBuilder *caller, const char *role) {
  TcContext *context = caller->context;
  TcOp *function = tc_function_around(caller->before);
  const char *stem = tc_arena_format(arena, "%s_%s", tc_op_string(function, "sym_name"), role);
  const char *name = tc_symbol_fresh_name(tc_op_parent(function), stem);
  TcBuilder outside = tc_builder_before(function);
  outside.origin = caller->origin;
  TcOp *added = tc_build(&outside, TC_OP_FUNC_FUNC, &(TcOpDraft){0});
  tc_op_set_attr(added, "sym_name", tc_attr_text(context, TC_ATTR_STRING, name));
  tc_op_set_attr(added, "sym_visibility", tc_attr_text(context, TC_ATTR_STRING, "private"));
  tc_region_add_block(context, added->regions.items[0], (TcTypeList){0});
  return added;
}

static TcValueList used_results(TcArena *arena, const TcOp *op) {
  TcValueList used = {0};
  for (int i = 0; i < op->results.count; i++) {
    if (op->results.items[i]->uses) TC_PUSH(arena, &used, op->results.items[i]);
  }
  return used;
}

TcOp *tc_outline(TcArena *arena, TcOp *first, TcOp *last, const char *role) {
  TcBuilder caller = tc_builder_before(first);
  TcOp *function = add_function(arena, &caller, role);
  TcBuilder inside = tc_builder_in(&caller, tc_op_body(function, 0));
  TcValueList captured = tc_captured_values(arena, first, last);
  TcValueList passed = {0};
  TcMapping mapping = {0};
  for (int i = 0; i < captured.count; i++) {
    TcValue *value = captured.items[i];
    if (tc_op_is(value->op, TC_OP_ARITH_CONSTANT)) {
      tc_op_move(tc_op_clone(value->op, &mapping), inside.block, NULL);
    } else {
      tc_mapping_put(&mapping, value, tc_block_add_argument(caller.context, inside.block, value->type));
      TC_PUSH(arena, &passed, value);
    }
  }
  TcValueList returned = used_results(arena, last);
  TcTypeList results = tc_types_of(&caller.context->arena, returned);
  tc_set_signature(function, tc_types_of(&caller.context->arena, passed), results);
  const TcAttr *callee = tc_attr_text(caller.context, TC_ATTR_SYMBOL, tc_op_string(function, "sym_name"));
  TcOp *call =
      tc_build(&caller, TC_OP_FUNC_CALL,
               &(TcOpDraft){.operands = {passed}, .results = results, .attributes = TC_ATTRS({"callee", callee})});
  for (int i = 0; i < results.count; i++) tc_value_replace_uses(returned.items[i], call->results.items[i]);

  TcOpList ops = ops_within(arena, first, last);
  for (int i = 0; i < ops.count; i++) {
    for (int j = 0; j < ops.items[i]->operands.count; j++)
      tc_op_set_operand(ops.items[i], j, tc_mapping_get(&mapping, ops.items[i]->operands.items[j]));
  }
  tc_mapping_free(&mapping);
  while (inside.block->last != last) tc_op_move(call->next, inside.block, NULL);
  tc_build(&inside, TC_OP_FUNC_RETURN, &(TcOpDraft){.operands = {returned}});
  return function;
}
