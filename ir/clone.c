// Deep copies of ops and regions.
#include <stdlib.h>

#include "ir/edit.h"

// The list of values is a hash table by id: each slot is a pair of a value and what stands for it, and `count` is the
// number of pairs in use. So a mapping costs what it holds, however large the module is.
enum { FROM, TO, PAIR, FIRST_CAPACITY = 16 * PAIR };

static TcValue **find_pair(TcValueList table, const TcValue *from) {
  size_t mask = (size_t)table.capacity - 1;
  size_t slot = (size_t)((uint64_t)from->id * UINT64_C(0x9E3779B97F4A7C15) >> 32) * PAIR & mask;
  while (table.items[slot] && table.items[slot] != from) slot = (slot + PAIR) & mask;
  return &table.items[slot];
}

static void grow(TcMapping *mapping) {
  TcValueList old = mapping->values;
  int capacity = old.capacity > 0 ? 2 * old.capacity : FIRST_CAPACITY;
  mapping->values = (TcValueList){(TcValue **)tc_allocate(sizeof(TcValue *) * (size_t)capacity), 0, capacity};
  for (int slot = 0; slot < old.capacity; slot += PAIR) {
    if (old.items[slot]) tc_mapping_put(mapping, old.items[slot + FROM], old.items[slot + TO]);
  }
  free((void *)old.items);
}

void tc_mapping_put(TcMapping *mapping, const TcValue *from, TcValue *to) {
  if (2 * PAIR * mapping->values.count >= mapping->values.capacity) grow(mapping);
  TcValue **pair = find_pair(mapping->values, from);
  mapping->values.count += !pair[FROM];
  pair[FROM] = (TcValue *)from;
  pair[TO] = to;
}

TcValue *tc_mapping_get(const TcMapping *mapping, TcValue *value) {
  TcValue *mapped = mapping->values.count > 0 ? find_pair(mapping->values, value)[TO] : NULL;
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

// An entry block needs none of this, since no branch leads to it.
static void map_block(TcMapping *mapping, const TcBlock *original, TcBlock *copy) {
  while (mapping->blocks.count <= original->id) TC_PUSH(NULL, &mapping->blocks, NULL);
  mapping->blocks.items[original->id] = copy;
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
    if (block != from->first) map_block(mapping, block, copy);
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
