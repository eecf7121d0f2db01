#include "compiler/build/rewrite.h"

// The ops of a block that came before, by key, and the scope whose ops dominate them.
typedef struct Scope {
  TcMap ops;
  const struct Scope *outer;
} Scope;

// Constants may be large, so the key holds only their first element.
static TcSpan key_of(TcArena *arena, const TcOp *op) {
  TcIntList key = {0};
  TC_PUSH(arena, &key, (int64_t)(intptr_t)op->info);
  for (int i = 0; i < op->operands.count; i++) TC_PUSH(arena, &key, op->operands.items[i]->id);
  for (int i = 0; i < op->info->operands.count; i++) TC_PUSH(arena, &key, op->group_sizes[i]);
  for (int i = 0; i < op->results.count; i++) TC_PUSH(arena, &key, (int64_t)(intptr_t)op->results.items[i]->type);
  for (int i = 0; i < op->attributes.count; i++) {
    const TcAttr *attr = op->attributes.items[i].value;
    bool has_elements = attr->kind == TC_ATTR_DENSE && attr->dense.bytes && tc_type_element_count(attr->type) > 0;
    TC_PUSH(arena, &key, has_elements ? tc_attr_bits(attr, 0) : attr->integer);
    for (int j = 0; j < attr->ints.count; j++) TC_PUSH(arena, &key, attr->ints.items[j]);
  }
  return (TcSpan){(const char *)key.items, (size_t)key.count * sizeof key.items[0]};
}

static void merge_or_record(TcArena *arena, Scope *scope, TcOp *op) {
  TcSpan key = key_of(arena, op);
  for (const Scope *around = scope; around; around = around->outer) {
    const TcOp *earlier = tc_map_get(&around->ops, key);
    if (!earlier || !tc_attr_dicts_equal(earlier->attributes, op->attributes)) continue;
    tc_op_replace(op, earlier->results);
    return;
  }
  tc_map_put(&scope->ops, key, op);
}

static void merge_within(TcArena *arena, const TcOp *op, const Scope *outer);

static void merge_in_block(TcArena *arena, TcBlock *block, Scope *scope) {
  TC_EACH_OP_SAFELY (op, block) {
    if (op->regions.count > 0)
      merge_within(arena, op, scope);
    else if (tc_op_is_pure(op))
      merge_or_record(arena, scope, op);
  }
}

// Only control flow shares what came before it: the bodies of other ops stay self-contained.
static void merge_within(TcArena *arena, const TcOp *op, const Scope *outer) {
  bool is_control_flow = tc_op_in_dialect(op, TC_DIALECT_SCF) || tc_op_in_dialect(op, TC_DIALECT_AFFINE);
  for (int i = 0; i < op->regions.count; i++) {
    Scope entry = {.outer = is_control_flow ? outer : NULL};
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      Scope later = {.outer = &entry};
      merge_in_block(arena, block, block == tc_op_body(op, i) ? &entry : &later);
      tc_map_free(&later.ops);
    }
    tc_map_free(&entry.ops);
  }
}

void tc_merge_common_ops(TcArena *arena, TcOp *root) {
  merge_within(arena, root, NULL);
}
