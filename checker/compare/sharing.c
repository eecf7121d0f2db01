#include "checker/compare/sharing.h"

#include <xxhash.h>

#include "base/map.h"
#include "ir/array.h"

typedef struct Kind {
  uint64_t hash;
  int own_count;
  int other_count;
} Kind;

// NULL unless the op gives constant floats.
static const TcAttr *constant_of(const TcOp *op) {
  const TcOp *global = tc_op_is(op, TC_OP_MEMREF_GET_GLOBAL) ? tc_symbol_lookup(op, tc_op_string(op, "name")) : NULL;
  const TcAttr *value = global ? tc_op_attr(global, "initial_value") : tc_constant_value(op);
  bool has_bits = value && (value->kind == TC_ATTR_FLOAT || (value->kind == TC_ATTR_DENSE && value->dense.bytes));
  return has_bits && tc_element_type(value->type)->format ? value : NULL;
}

// The same in any order, with any signs and in any format, since passes change those freely.
static uint64_t hash_of_constant(const TcAttr *value) {
  const TcFloatFormat *format = tc_element_type(value->type)->format;
  int64_t count = value->kind == TC_ATTR_DENSE && !value->dense.is_splat ? tc_type_element_count(value->type) : 1;
  uint64_t hash = 0;
  for (int64_t i = 0; i < count; i++) {
    double size = __builtin_fabs(tc_float_decode(format, (uint64_t)tc_attr_bits(value, i)));
    hash += XXH3_64bits(&size, sizeof size);
  }
  return hash;
}

static uint64_t hash_of(const TcOp *op) {
  const TcAttr *constant = constant_of(op);
  if (constant) return hash_of_constant(constant);
  const TcValue *typed = op->results.count > 0    ? tc_op_result(op)
                         : op->operands.count > 0 ? op->operands.items[0]
                                                  : NULL;
  const TcFloatFormat *format = typed ? tc_scalar_type_of(typed->type).format : NULL;
  const char *parts[] = {tc_op_name(op), format ? format->name : NULL, tc_op_string(op, "symbol"),
                         tc_op_string(op, "asm_string")};
  uint64_t hash = 0;
  for (int i = 0; i < TC_COUNT(parts); i++) {
    if (parts[i]) hash = XXH3_64bits_withSeed(parts[i], strlen(parts[i]), hash);
  }
  return hash;
}

static Kind *kind_of(TcArena *arena, TcMap *kinds, const TcOp *op) {
  uint64_t hash = hash_of(op);
  Kind *kind = tc_map_get(kinds, (TcSpan){(const char *)&hash, sizeof hash});
  if (kind) return kind;
  kind = TC_NEW(arena, Kind);
  kind->hash = hash;
  tc_map_put(kinds, (TcSpan){(const char *)&kind->hash, sizeof hash}, kind);
  return kind;
}

static bool takes_only_constants(const TcOp *op) {
  for (int i = 0; i < op->operands.count; i++) {
    const TcOp *source = op->operands.items[i]->op;
    if (!source || !tc_op_has_trait(source, TC_CONSTANT)) return false;
  }
  return true;
}

static bool could_be_folded(const TcOp *constant) {
  for (const TcUse *use = tc_op_result(constant)->uses; use; use = use->next) {
    if (tc_op_has_trait(use->user, TC_ELEMENTWISE) && takes_only_constants(use->user)) return true;
  }
  return false;
}

bool *tc_find_shared_ops(const TcOp *module, const TcOp *other, bool is_earlier) {
  TcArena arena = {0};
  TcMap kinds = {0};
  TcOpList others = tc_op_collect(&arena, other);
  for (int i = 0; i < others.count; i++) kind_of(&arena, &kinds, others.items[i])->other_count++;
  TcOpList ops = tc_op_collect(&arena, module);
  Kind **own = TC_NEW_ARRAY(&arena, Kind *, ops.count);
  for (int i = 0; i < ops.count; i++) {
    own[i] = kind_of(&arena, &kinds, ops.items[i]);
    own[i]->own_count++;
  }

  bool *is_shared = tc_allocate((size_t)module->context->op_count * sizeof *is_shared);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    bool is_constant = constant_of(op) != NULL;
    int needed = is_earlier && !is_constant ? own[i]->own_count : 1;
    is_shared[op->id] = own[i]->other_count >= needed && !(is_constant && could_be_folded(op));
  }
  tc_map_free(&kinds);
  tc_arena_free(&arena);
  return is_shared;
}
