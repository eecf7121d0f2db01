#include "ir/edit.h"

#include <assert.h>

static void link_use(TcUse *use, TcValue *value) {
  use->next = value->uses;
  use->link = &value->uses;
  if (use->next) use->next->link = &use->next;
  value->uses = use;
}

static void unlink_use(TcUse *use) {
  if (!use->link) return;
  *use->link = use->next;
  if (use->next) use->next->link = use->link;
  use->link = NULL;
}

TcValue *tc_value_create(TcContext *context, const TcType *type) {
  TcValue *value = TC_NEW(&context->arena, TcValue);
  value->type = type;
  value->id = context->value_count++;
  return value;
}

static void add_operands(TcOp *op, const TcOpDraft *draft) {
  TcArena *arena = &op->context->arena;
  int count = 0;
  for (int group = 0; group < TC_MAX_OPERAND_GROUPS; group++) count += draft->operands[group].count;
  op->operands.items = TC_NEW_ARRAY(arena, TcValue *, count);
  op->uses = TC_NEW_ARRAY(arena, TcUse, count);

  for (int group = 0; group < TC_MAX_OPERAND_GROUPS; group++) {
    for (int i = 0; i < draft->operands[group].count; i++) {
      int index = op->operands.count++;
      op->uses[index] = (TcUse){.user = op, .index = index};
      tc_op_set_operand(op, index, draft->operands[group].items[i]);
    }
  }

  TcFieldList fields = op->info->operands;
  op->group_sizes = TC_NEW_ARRAY(arena, int, fields.count);
  if (tc_op_info_has_segments(op->info) || !tc_split_into_groups(fields, count, op->group_sizes)) {
    for (int group = 0; group < fields.count; group++) op->group_sizes[group] = draft->operands[group].count;
  }
}

static void add_results(TcOp *op, TcTypeList types) {
  op->results = (TcValueList){TC_NEW_ARRAY(&op->context->arena, TcValue *, types.count), types.count, 0};
  for (int i = 0; i < types.count; i++) {
    TcValue *result = tc_value_create(op->context, types.items[i]);
    result->op = op;
    result->index = i;
    op->results.items[i] = result;
  }
}

static void add_regions(TcOp *op, TcRegionList given) {
  for (int i = 0; i < given.count || i < op->info->def->regions; i++) {
    TcRegion *region = i < given.count ? given.items[i] : tc_region_create(op->context);
    region->op = op;
    TC_PUSH(&op->context->arena, &op->regions, region);
  }
}

TcOp *tc_op_create(TcContext *context, const TcOpInfo *info, const TcOpDraft *draft) {
  context->edit_count++;
  TcOp *op = TC_NEW(&context->arena, TcOp);
  *op = (TcOp){.info = info, .context = context, .id = context->op_count++, .origin = draft->origin};
  add_operands(op, draft);
  add_results(op, draft->results);
  add_regions(op, draft->regions);
  for (int i = 0; i < draft->attributes.count; i++) {
    tc_op_set_attr(op, draft->attributes.items[i].name, draft->attributes.items[i].value);
  }
  for (int i = 0; i < draft->successors.count; i++)
    TC_PUSH(&context->arena, &op->successors, draft->successors.items[i]);
  return op;
}

TcOpDraft tc_op_draft(const TcOp *op) {
  TcOpDraft draft = {
      .results = tc_types_of(&op->context->arena, op->results),
      .attributes = op->attributes,
      .successors = {op->successors.items, op->successors.count, 0},
      .origin = op->origin,
  };
  for (int group = 0; group < op->info->operands.count; group++) {
    draft.operands[group] = tc_op_group_values(op, (TcGroupRef){.index = group});
  }
  return draft;
}

void tc_op_detach(TcOp *op) {
  if (!op->block) return;
  op->context->edit_count++;
  *(op->previous ? &op->previous->next : &op->block->first) = op->next;
  *(op->next ? &op->next->previous : &op->block->last) = op->previous;
  op->block = NULL;
  op->previous = op->next = NULL;
}

void tc_op_move(TcOp *op, TcBlock *block, TcOp *before) {
  if (op == before) return;
  assert(!before || before->block == block);
  tc_op_detach(op);
  op->context->edit_count++;
  op->block = block;
  op->next = before;
  op->previous = before ? before->previous : block->last;
  *(op->previous ? &op->previous->next : &block->first) = op;
  *(before ? &before->previous : &block->last) = op;
}

static void drop_uses(TcOp *op) {
  for (int i = 0; i < op->operands.count; i++) unlink_use(&op->uses[i]);
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      TC_EACH_OP (inner, block) drop_uses(inner);
    }
  }
}

void tc_op_erase(TcOp *op) {
  tc_op_detach(op);
  drop_uses(op);
}

void tc_op_set_operand(TcOp *op, int index, TcValue *value) {
  assert(index >= 0 && index < op->operands.count);
  op->context->edit_count++;
  unlink_use(&op->uses[index]);
  op->operands.items[index] = value;
  link_use(&op->uses[index], value);
}

void tc_op_set_attr(TcOp *op, const char *name, const TcAttr *value) {
  op->context->edit_count++;
  tc_attr_dict_set(&op->context->arena, &op->attributes, name, value);
  if (value && value->kind == TC_ATTR_STRING && strcmp(name, "sym_name") == 0)
    tc_map_put(&op->context->symbols, tc_span(value->string), op);
}

void tc_value_replace_uses(TcValue *value, TcValue *replacement) {
  while (value != replacement && value->uses) tc_op_set_operand(value->uses->user, value->uses->index, replacement);
}

TcRegion *tc_region_create(TcContext *context) {
  return TC_NEW(&context->arena, TcRegion);
}

TcBlock *tc_block_create(TcContext *context) {
  TcBlock *block = TC_NEW(&context->arena, TcBlock);
  block->id = context->block_count++;
  return block;
}

static void count_edit(const TcRegion *region) {
  if (region && region->op) region->op->context->edit_count++;
}

void tc_region_append(TcRegion *region, TcBlock *block) {
  count_edit(region);
  block->region = region;
  block->next = NULL;
  *(region->last ? &region->last->next : &region->first) = block;
  region->last = block;
}

TcBlock *tc_region_add_block(TcContext *context, TcRegion *region, TcTypeList argument_types) {
  TcBlock *block = tc_block_create(context);
  for (int i = 0; i < argument_types.count; i++) tc_block_add_argument(context, block, argument_types.items[i]);
  tc_region_append(region, block);
  return block;
}

void tc_region_take_blocks(TcRegion *to, TcRegion *from) {
  count_edit(from);
  TcBlock *block = from->first;
  from->first = from->last = NULL;
  while (block) {
    TcBlock *next = block->next;
    tc_region_append(to, block);
    block = next;
  }
}

TcValue *tc_block_add_argument(TcContext *context, TcBlock *block, const TcType *type) {
  count_edit(block->region);
  TcValue *argument = tc_value_create(context, type);
  argument->block = block;
  argument->index = block->arguments.count;
  TC_PUSH(&context->arena, &block->arguments, argument);
  return argument;
}

void tc_block_erase_argument(TcBlock *block, int index) {
  assert(!block->arguments.items[index]->uses);
  count_edit(block->region);
  block->arguments.count--;
  for (int i = index; i < block->arguments.count; i++) {
    block->arguments.items[i] = block->arguments.items[i + 1];
    block->arguments.items[i]->index = i;
  }
}
