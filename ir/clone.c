// Deep copies of ops and regions.
#include <stdlib.h>

#include "ir/edit.h"

void tc_mapping_put(TcMapping *mapping, const TcValue *from, TcValue *to) {
  while (mapping->values.count <= from->id) TC_PUSH(NULL, &mapping->values, NULL);
  mapping->values.items[from->id] = to;
}

TcValue *tc_mapping_get(const TcMapping *mapping, TcValue *value) {
  TcValue *mapped = value->id < mapping->values.count ? mapping->values.items[value->id] : NULL;
  return mapped ? mapped : value;
}

void tc_mapping_free(TcMapping *mapping) {
  free((void *)mapping->values.items);
  free((void *)mapping->blocks.items);
  *mapping = (TcMapping){0};
}

static void map_copy(TcMapping *mapping, const TcValue *original, TcValue *copy) {
  copy->name = original->name;
  tc_mapping_put(mapping, original, copy);
}

static void copy_blocks(TcContext *context, TcRegion *to, const TcRegion *from, TcMapping *mapping);

// The copy still uses the original's operands: a later block may define a value that an earlier one uses.
static TcOp *copy_op(const TcOp *op, TcMapping *mapping) {
  TcContext *context = op->context;
  TcOpDraft draft = tc_op_draft(op);
  for (int i = 0; i < op->regions.count; i++) {
    TC_PUSH(&context->arena, &draft.regions, tc_region_create(context));
    copy_blocks(context, draft.regions.items[i], op->regions.items[i], mapping);
  }
  TcOp *copy = tc_op_create(context, op->info, &draft);
  copy->unread_text = op->unread_text;
  copy->unread_reason = op->unread_reason;
  for (int i = 0; i < op->results.count; i++) map_copy(mapping, op->results.items[i], copy->results.items[i]);
  return copy;
}

static void copy_blocks(TcContext *context, TcRegion *to, const TcRegion *from, TcMapping *mapping) {
  TC_EACH_BLOCK (block, from) {
    TcBlock *copy = tc_region_add_block(context, to, (TcTypeList){0});
    while (mapping->blocks.count <= block->id) TC_PUSH(NULL, &mapping->blocks, NULL);
    mapping->blocks.items[block->id] = copy;
    for (int i = 0; i < block->arguments.count; i++) {
      const TcValue *argument = block->arguments.items[i];
      map_copy(mapping, argument, tc_block_add_argument(context, copy, argument->type));
    }
    TC_EACH_OP (op, block) tc_op_move(copy_op(op, mapping), copy, NULL);
  }
}

static void redirect(TcOp *op, const TcMapping *mapping) {
  for (int i = 0; i < op->operands.count; i++) tc_op_set_operand(op, i, tc_mapping_get(mapping, op->operands.items[i]));
  for (int i = 0; i < op->successors.count; i++) {
    int id = op->successors.items[i]->id;
    if (id < mapping->blocks.count && mapping->blocks.items[id]) op->successors.items[i] = mapping->blocks.items[id];
  }
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      TC_EACH_OP (inner, block) redirect(inner, mapping);
    }
  }
}

TcOp *tc_op_clone(const TcOp *op, TcMapping *mapping) {
  TcMapping own = {0};
  if (!mapping) mapping = &own;
  TcOp *copy = copy_op(op, mapping);
  redirect(copy, mapping);
  tc_mapping_free(&own);
  return copy;
}
