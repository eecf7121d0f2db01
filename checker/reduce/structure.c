// Edits that take ops, results and arguments away.
#include "checker/reduce/edits.h"
#include "compiler/build/rewrite.h"

static TcOpList returns_of(const TcDraft *draft) {
  TcOpList returns = {0};
  TC_EACH_BLOCK (block, draft->entry->regions.items[0]) {
    if (tc_op_has_trait(block->last, TC_RETURN)) TC_PUSH(&draft->context->arena, &returns, block->last);
  }
  return returns;
}

static void set_returned(TcDraft *draft, TcOp *exit, TcValueList values) {
  tc_op_rebuild(exit, values, (TcTypeList){0});
  tc_op_erase(exit);
  tc_retype_function(draft->entry, tc_types_of(&draft->context->arena, values));
  tc_op_set_attr(draft->entry, "res_attrs", NULL);
}

void tc_drop_results(TcDraft *draft) {
  TcArena *arena = &draft->context->arena;
  TcIntList kept = {0};
  for (int i = 0; i < tc_function_type(draft->entry)->results.count; i++) {
    if (!tc_draft_takes(draft)) TC_PUSH(arena, &kept, i);
  }
  TcOpList returns = returns_of(draft);
  for (int i = 0; i < returns.count; i++) {
    TcValueList values = {0};
    for (int j = 0; j < kept.count; j++) TC_PUSH(arena, &values, returns.items[i]->operands.items[kept.items[j]]);
    set_returned(draft, returns.items[i], values);
  }
}

static bool is_computed(const TcValue *value) {
  return value->op && value->op->operands.count > 0;
}

void tc_return_earlier(TcDraft *draft) {
  TcOpList returns = returns_of(draft);
  if (returns.count != 1) return;
  TcValueList values = {0};
  for (int i = 0; i < returns.items[0]->operands.count; i++) {
    TcValue *value = returns.items[0]->operands.items[i];
    const TcOp *maker = value->op;
    for (int j = 0; maker && j < maker->operands.count; j++) {
      if (is_computed(maker->operands.items[j]) && tc_draft_takes(draft)) value = maker->operands.items[j];
    }
    TC_PUSH(&draft->context->arena, &values, value);
  }
  set_returned(draft, returns.items[0], values);
}

void tc_return_stored(TcDraft *draft) {
  TcOp *exit = tc_op_body(draft->entry, 0)->last;
  if (!tc_op_is(exit, TC_OP_FUNC_RETURN)) return;
  TcValueList values = tc_values_from(exit->operands, 0);
  TC_EACH_OP_SAFELY (op, exit->block) {
    bool is_store = tc_op_has_trait(op, TC_STORE) && op->operands.count > 0 && op->results.count == 0;
    if (!is_store || op->operands.items[0]->type->kind == TC_TYPE_MEMREF) continue;
    if (!is_computed(op->operands.items[0]) || !tc_draft_takes(draft)) continue;
    TC_PUSH(&draft->context->arena, &values, op->operands.items[0]);
    tc_op_erase(op);
  }
  if (tc_function_type(draft->entry)->results.count < values.count) set_returned(draft, exit, values);
}

static void drop_argument(TcDraft *draft, int index) {
  TcArrayList *arrays = &draft->inputs.arguments;
  int per_rank = tc_arguments_per_rank(&draft->inputs);
  int kept = 0;
  for (int i = 0; i < arrays->count; i++) {
    if (i % per_rank == index)
      tc_array_free(&arrays->items[i]);
    else
      arrays->items[kept++] = arrays->items[i];
  }
  arrays->count = kept;

  tc_block_erase_argument(tc_op_body(draft->entry, 0), index);
  tc_retype_function(draft->entry, tc_function_type(draft->entry)->results);
  const TcAttr *attributes = tc_op_attr(draft->entry, "arg_attrs");
  if (!attributes) return;
  TcAttrList others = {0};
  for (int i = 0; i < per_rank; i++) {
    if (i != index) TC_PUSH(&draft->context->arena, &others, attributes->elements.items[i]);
  }
  tc_op_set_attr(draft->entry, "arg_attrs", tc_attr_array(draft->context, others));
}

void tc_drop_arguments(TcDraft *draft) {
  const TcBlock *body = tc_op_body(draft->entry, 0);
  for (int i = body->arguments.count - 1; i >= 0; i--) {
    if (!body->arguments.items[i]->uses && tc_draft_takes(draft)) drop_argument(draft, i);
  }
}

static bool is_named_elsewhere(const TcDraft *draft, const TcOp *symbol) {
  const char *name = tc_op_string(symbol, "sym_name");
  for (int i = 0; name && i < draft->ops.count; i++) {
    const TcOp *op = draft->ops.items[i];
    for (int j = 0; j < op->attributes.count; j++) {
      const TcAttr *attribute = op->attributes.items[j].value;
      if (attribute->kind == TC_ATTR_SYMBOL && strcmp(attribute->string, name) == 0 && !tc_op_contains(symbol, op))
        return true;
    }
  }
  return false;
}

bool tc_can_drop(const TcDraft *draft, const TcOp *op) {
  return !draft->was_used[op->id] && !tc_op_has_trait(op, TC_TERMINATOR) && !tc_op_contains(op, draft->entry) &&
         !is_named_elsewhere(draft, op);
}

void tc_drop_unused_ops(TcDraft *draft) {
  for (int i = 0; i < draft->ops.count; i++) {
    if (tc_can_drop(draft, draft->ops.items[i]) && tc_draft_takes(draft)) tc_op_erase(draft->ops.items[i]);
  }
}

void tc_drop_dead_code(TcDraft *draft) {
  if (tc_draft_takes(draft)) tc_erase_dead_code(draft->module);
}

static bool is_dispensable(const TcOp *op, const char *name) {
  int field = tc_field_index(op->info->attributes, tc_span(name));
  if (!op->info->dialect || strcmp(name, "sym_visibility") == 0) return false;
  return field < 0 || op->info->attributes.items[field].arity == TC_ARITY_OPTIONAL;
}

void tc_drop_attributes(TcDraft *draft) {
  for (int i = 0; i < draft->ops.count; i++) {
    TcOp *op = draft->ops.items[i];
    TcAttrDict attributes = op->attributes;
    for (int j = 0; j < attributes.count; j++) {
      const char *name = attributes.items[j].name;
      if (is_dispensable(op, name) && tc_draft_takes(draft)) tc_op_set_attr(op, name, NULL);
    }
  }
}

// The nth operand of the type from one end, or the furthest if there are fewer. NULL if there is none.
static TcValue *operand_of_type(const TcOp *op, const TcType *type, int nth, bool from_end) {
  TcValue *found = NULL;
  for (int i = 0; i < op->operands.count && nth >= 0; i++) {
    TcValue *operand = op->operands.items[from_end ? op->operands.count - 1 - i : i];
    if (operand->type != type) continue;
    found = operand;
    nth--;
  }
  return found;
}

// Counted from the end, the results of a loop meet their initial values.
static TcValue *operand_for(const TcOp *op, TcValueList values, int index, bool from_end) {
  int nth = 0;
  for (int i = index + 1; from_end && i < values.count; i++) nth += values.items[i]->type == values.items[index]->type;
  return operand_of_type(op, values.items[index]->type, nth, from_end);
}

static void forward_operands(TcDraft *draft, bool from_end) {
  for (int i = 0; i < draft->ops.count; i++) {
    const TcOp *op = draft->ops.items[i];
    for (int j = 0; j < op->results.count; j++) {
      TcValue *operand = op->results.items[j]->uses ? operand_for(op, op->results, j, from_end) : NULL;
      if (operand && tc_draft_takes(draft)) tc_value_replace_uses(op->results.items[j], operand);
    }
  }
}

void tc_forward_first_operands(TcDraft *draft) {
  forward_operands(draft, false);
}

void tc_forward_last_operands(TcDraft *draft) {
  forward_operands(draft, true);
}

// The last of the values that a region hands on: scf.condition has another before them.
static TcValueList yielded(const TcOp *op, const TcBlock *body) {
  return tc_values_from(body->last->operands, body->last->operands.count - op->results.count);
}

static bool can_unwrap(const TcOp *op, const TcRegion *region) {
  const TcBlock *body = region->first;
  if (!body || body->next || !body->last || !tc_op_has_trait(body->last, TC_TERMINATOR)) return false;
  if (tc_op_has_trait(op, TC_ISOLATED) || body->last->operands.count < op->results.count) return false;
  for (int i = 0; i < op->results.count; i++) {
    if (yielded(op, body).items[i]->type != op->results.items[i]->type) return false;
  }
  for (int i = 0; i < body->arguments.count; i++) {
    if (!tc_type_is_int(body->arguments.items[i]->type) && !operand_for(op, body->arguments, i, true)) return false;
  }
  return true;
}

// Counters start at the loop's first operand, or at 0, and carried values at their initial ones.
static void unwrap(TcOp *op, TcBlock *body) {
  TcBuilder builder = tc_builder_before(op);
  for (int i = 0; i < body->arguments.count; i++) {
    TcValue *argument = body->arguments.items[i];
    bool is_counter = i < body->arguments.count - op->results.count && !tc_op_is(op, TC_OP_SCF_WHILE);
    TcValue *start = operand_for(op, body->arguments, i, !is_counter);
    if (!argument->uses) continue;
    if (!start || (is_counter && tc_op_in_dialect(op, TC_DIALECT_AFFINE)))
      start = tc_build_int(&builder, argument->type, 0);
    tc_value_replace_uses(argument, start);
  }
  while (body->first != body->last) tc_op_move(body->first, op->block, op);
  tc_op_replace(op, yielded(op, body));
}

void tc_unwrap_regions(TcDraft *draft) {
  for (int i = 0; i < draft->ops.count; i++) {
    TcOp *op = draft->ops.items[i];
    for (int j = 0; j < op->regions.count && op->block; j++) {
      if (can_unwrap(op, op->regions.items[j]) && tc_draft_takes(draft)) unwrap(op, tc_op_body(op, j));
    }
  }
}

static int count_calls(const TcDraft *draft, const char *name) {
  int count = 0;
  for (int i = 0; i < draft->ops.count; i++) {
    const char *callee = tc_op_string(draft->ops.items[i], "callee");
    count += callee && strcmp(callee, name) == 0;
  }
  return count;
}

// Only a function with one call, which then goes.
void tc_inline_calls(TcDraft *draft) {
  for (int i = 0; i < draft->ops.count; i++) {
    TcOp *call = draft->ops.items[i];
    const char *name = tc_op_has_trait(call, TC_CALL) ? tc_op_string(call, "callee") : NULL;
    TcOp *callee = name && count_calls(draft, name) == 1 ? tc_symbol_lookup(call, name) : NULL;
    if (!callee || callee == draft->entry || callee->regions.count == 0 || tc_op_contains(callee, call)) continue;
    TcBlock *body = tc_op_body(callee, 0);
    if (!body || body->next || body->last->operands.count != call->results.count || !tc_draft_takes(draft)) continue;
    for (int j = 0; j < body->arguments.count; j++)
      tc_value_replace_uses(body->arguments.items[j], call->operands.items[j]);
    tc_op_replace_with_block(call, body);
    tc_op_erase(callee);
  }
}
