#include "checker/inputs/novelty.h"

#include <xxhash.h>

#include "base/map.h"

static uint64_t mix(uint64_t hash, uint64_t value) {
  return XXH3_64bits_withSeed(&value, sizeof value, hash);
}

static uint64_t hash_of_attribute(const TcAttr *attr) {
  bool is_splat = attr->kind == TC_ATTR_DENSE && attr->dense.is_splat && attr->dense.bytes;
  if (is_splat) return (uint64_t)tc_attr_bits(attr, 0);
  if (attr->kind == TC_ATTR_INTEGER || attr->kind == TC_ATTR_FLOAT) return (uint64_t)attr->integer;
  uint64_t hash = attr->string ? XXH3_64bits(attr->string, strlen(attr->string)) : 0;
  for (int i = 0; i < attr->ints.count; i++) hash = mix(hash, (uint64_t)attr->ints.items[i]);
  return hash;
}

static uint64_t hash_to_depth(const TcOp *op, int depth) {
  uint64_t hash = XXH3_64bits(tc_op_name(op), strlen(tc_op_name(op)));
  for (int i = 0; i < op->attributes.count; i++) {
    // One with a dialect's prefix is a note, which passes add freely.
    if (!strchr(op->attributes.items[i].name, '.')) hash += mix(0, hash_of_attribute(op->attributes.items[i].value));
  }
  for (int i = 0; depth > 0 && i < op->operands.count; i++) {
    const TcValue *operand = op->operands.items[i];
    hash = mix(hash, operand->op ? hash_to_depth(operand->op, depth - 1) : (uint64_t)operand->index);
  }
  return hash;
}

uint64_t tc_structure_hash(const TcOp *op) {
  return hash_to_depth(op, 1);
}

// Triton leaves blocks after a return, to which nothing branches.
static void mark_live_blocks(const TcRegion *region, bool *is_live) {
  TC_EACH_BLOCK (from, region) {
    is_live[from->id] |= from == region->first;
    for (int i = 0; from->last && i < from->last->successors.count; i++)
      is_live[from->last->successors.items[i]->id] = true;
  }
}

static bool does_work(const TcOp *op) {
  return !tc_op_has_trait(op, TC_CONSTANT | TC_TERMINATOR);
}

static void find_unreached(TcArena *arena, const TcOp *parent, const bool *reached, bool *is_live,
                           TcOpList *unreached) {
  // The second region of these counts workgroups, which does not bear on what they compute.
  bool is_dispatch = tc_op_is(parent, TC_OP_FLOW_DISPATCH_REGION) || tc_op_is(parent, TC_OP_FLOW_DISPATCH_WORKGROUPS);
  for (int i = 0; i < (is_dispatch ? 1 : parent->regions.count); i++) {
    mark_live_blocks(parent->regions.items[i], is_live);
    TC_EACH_BLOCK (block, parent->regions.items[i]) {
      if (!is_live[block->id]) continue;
      TC_EACH_OP (op, block) {
        if (does_work(op) && !reached[op->id]) {
          TC_PUSH(arena, unreached, op);
        } else if (does_work(op)) {
          find_unreached(arena, op, reached, is_live, unreached);
        }
      }
    }
  }
}

// A function that never ran is no loss in itself: if anything calls it, that call is unreached.
TcOpList tc_unreached_ops(TcArena *arena, const TcOp *module, const bool *reached) {
  TcOpList ops = tc_op_collect(arena, module);
  TcOpList unreached = {0};
  bool *is_live = TC_NEW_ARRAY(arena, bool, module->context->block_count + 1);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *function = ops.items[i];
    if (!tc_op_has_trait(function, TC_FUNCTION) || !tc_op_body(function, 0)) continue;
    bool has_run = false;
    TC_EACH_OP (op, tc_op_body(function, 0)) has_run |= reached[op->id];
    if (has_run) find_unreached(arena, function, reached, is_live, &unreached);
  }
  return unreached;
}

typedef struct Surplus {
  uint64_t hash;
  int count; // How many more the later version has.
} Surplus;

static Surplus *surplus_of(TcArena *arena, TcMap *surpluses, const TcOp *op) {
  Surplus fresh = {.hash = tc_structure_hash(op)};
  Surplus *surplus = tc_map_get(surpluses, (TcSpan){(const char *)&fresh.hash, sizeof fresh.hash});
  if (surplus) return surplus;
  surplus = tc_arena_copy(arena, &fresh, sizeof fresh);
  tc_map_put(surpluses, (TcSpan){(const char *)&surplus->hash, sizeof surplus->hash}, surplus);
  return surplus;
}

TcOpList tc_unreached_new_ops(TcArena *arena, const TcOp *module, const bool *reached, const TcOp *earlier) {
  TcOpList outermost = tc_unreached_ops(arena, module, reached);
  if (outermost.count == 0) return outermost;
  TcMap surpluses = {0};
  TcOpList own = tc_op_collect(arena, module);
  TcOpList others = tc_op_collect(arena, earlier);
  for (int i = 0; i < own.count; i++) surplus_of(arena, &surpluses, own.items[i])->count++;
  for (int i = 0; i < others.count; i++) surplus_of(arena, &surpluses, others.items[i])->count--;
  TcOpList found = {0};
  for (int i = 0; i < outermost.count; i++) {
    TcOpList ops = tc_op_collect(arena, outermost.items[i]);
    for (int j = 0; j < ops.count; j++) {
      if (does_work(ops.items[j]) && surplus_of(arena, &surpluses, ops.items[j])->count-- > 0)
        TC_PUSH(arena, &found, ops.items[j]);
    }
  }
  tc_map_free(&surpluses);
  return found;
}

int tc_count_ops(const TcOp *module, bool (*test)(const TcOp *op)) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, module);
  int count = 0;
  for (int i = 0; i < ops.count; i++) count += test(ops.items[i]);
  tc_arena_free(&arena);
  return count;
}
