#include "compiler/build/split_values.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/symbols.h"

static TcTypeList part_types(const TcSplitter *splitter, const TcType *type) {
  return splitter->part_types(splitter->run->context, type);
}

TcValueList tc_parts_of(TcSplitter *splitter, const TcValue *value) {
  TcSpan key = {(const char *)&value->id, sizeof value->id};
  TcValueList *parts = tc_map_get(&splitter->parts, key);
  if (parts) return *parts;
  parts = TC_NEW(splitter->run->scratch, TcValueList);
  TcTypeList types = part_types(splitter, value->type);
  for (int i = 0; i < types.count; i++) {
    TC_PUSH(splitter->run->scratch, parts, tc_value_create(splitter->run->context, types.items[i]));
  }
  tc_map_put(&splitter->parts, key, parts);
  return *parts;
}

void tc_define_parts(TcSplitter *splitter, const TcValue *value, TcValueList parts) {
  TcValueList stand_ins = tc_parts_of(splitter, value);
  for (int i = 0; i < stand_ins.count; i++) {
    tc_value_replace_uses(stand_ins.items[i], parts.items[i]);
    stand_ins.items[i] = parts.items[i];
  }
}

bool tc_splits_any(const TcSplitter *splitter, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (part_types(splitter, values.items[i]->type).count > 0) return true;
  }
  return false;
}

static TcValueList flat_values(TcSplitter *splitter, TcValueList values) {
  TcValueList flat = {0};
  for (int i = 0; i < values.count; i++) {
    TcValueList parts = tc_parts_of(splitter, values.items[i]);
    if (parts.count == 0) parts = tc_values_slice(values, i, 1);
    for (int j = 0; j < parts.count; j++) TC_PUSH(splitter->run->scratch, &flat, parts.items[j]);
  }
  return flat;
}

static TcTypeList flat_types(const TcSplitter *splitter, TcTypeList types) {
  TcTypeList flat = {0};
  for (int i = 0; i < types.count; i++) {
    TcTypeList parts = part_types(splitter, types.items[i]);
    if (parts.count == 0) parts = (TcTypeList){&types.items[i], 1, 0};
    for (int j = 0; j < parts.count; j++) TC_PUSH(&splitter->run->context->arena, &flat, parts.items[j]);
  }
  return flat;
}

static void define_flat(TcSplitter *splitter, TcValueList values, TcValueList flat) {
  for (int i = 0, next = 0; i < values.count; i++) {
    int count = part_types(splitter, values.items[i]->type).count;
    if (count == 0)
      tc_value_replace_uses(values.items[i], flat.items[next]);
    else
      tc_define_parts(splitter, values.items[i], tc_values_slice(flat, next, count));
    next += count == 0 ? 1 : count;
  }
}

static void split_arguments(TcSplitter *splitter, TcBlock *block) {
  TcValueList arguments = block->arguments;
  if (!tc_splits_any(splitter, arguments)) return;
  TcTypeList types = flat_types(splitter, tc_types_of(splitter->run->scratch, arguments));
  block->arguments = (TcValueList){0};
  for (int i = 0; i < types.count; i++) tc_block_add_argument(splitter->run->context, block, types.items[i]);
  define_flat(splitter, arguments, block->arguments);
}

static void split_signature(const TcSplitter *splitter, TcOp *function) {
  const TcType *old_type = tc_function_type(function);
  tc_set_signature(function, flat_types(splitter, old_type->inputs), flat_types(splitter, old_type->results));
  if (tc_function_type(function) == old_type) return;
  tc_op_set_attr(function, "arg_attrs", NULL);
  tc_op_set_attr(function, "res_attrs", NULL);
}

// For an op that has one result, such as a select or a poison: one such op for each part.
static void repeat_for_each_part(TcSplitter *splitter, TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  TcTypeList types = part_types(splitter, tc_op_result(op)->type);
  TcValueList results = {0};
  for (int part = 0; part < types.count; part++) {
    TcValueList operands = {0};
    for (int i = 0; i < op->operands.count; i++) {
      TcValueList parts = tc_parts_of(splitter, op->operands.items[i]);
      TC_PUSH(splitter->run->scratch, &operands, parts.count > 0 ? parts.items[part] : op->operands.items[i]);
    }
    TC_PUSH(splitter->run->scratch, &results, tc_build_value(&builder, tc_op_id(op), types.items[part], operands));
  }
  tc_define_parts(splitter, tc_op_result(op), results);
}

static void rebuild_flat(TcSplitter *splitter, TcOp *op) {
  TcOpDraft draft = tc_op_draft(op);
  for (int i = 0; i < op->info->operands.count; i++) draft.operands[i] = flat_values(splitter, draft.operands[i]);
  draft.results = flat_types(splitter, draft.results);
  TcOp *flat = tc_op_rebuild_from(op, &draft);
  define_flat(splitter, op->results, flat->results);
}

void tc_split_through(TcSplitter *splitter, TcOp *op) {
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) split_arguments(splitter, block);
  }
  if (tc_op_has_trait(op, TC_FUNCTION) && !op->unread_text) split_signature(splitter, op);
  if (!tc_splits_any(splitter, op->operands) && !tc_splits_any(splitter, op->results)) return;
  bool has_one_result = op->info->results.count == 1 && op->info->results.items[0].arity == TC_ARITY_ONE;
  if (has_one_result)
    repeat_for_each_part(splitter, op);
  else
    rebuild_flat(splitter, op);
  tc_op_erase(op);
}
