// The structure that all ops share: definitions dominate uses, and blocks end with terminators.
#include "ir/verify.h"

#include <stdlib.h>

#include "ir/dominance.h"
#include "ir/verify_row.h"

typedef struct Verifier {
  TcError *error;
  int *positions;      // Of each op in its block, by id.
  TcDominance *blocks; // By id.
} Verifier;

static bool dominates(Verifier *verifier, const TcValue *value, const TcOp *user) {
  const TcBlock *home = tc_value_block(value);
  if (!home || !home->region) return false;
  while (user->block && user->block->region != home->region) {
    user = tc_op_parent(user);
    if (!user || tc_op_has_trait(user, TC_ISOLATED)) return false;
  }
  if (!user->block) return false;
  if (user->block != home) return tc_dominates(verifier->blocks[home->id], verifier->blocks[user->block->id]);
  return !value->op || verifier->positions[value->op->id] < verifier->positions[user->id];
}

static bool verify_placement(const TcOp *op, TcError *error) {
  if (tc_op_has_trait(op, TC_TERMINATOR) && op->next) return tc_op_error(op, error, "must be the last op of its block");
  if (op->successors.count > 0 && op->next) return tc_op_error(op, error, "branches, so it must end its block");
  for (int i = 0; i < op->successors.count; i++) {
    const TcBlock *target = op->successors.items[i];
    if (!op->block || target->region != op->block->region || target == target->region->first) {
      return tc_op_error(op, error, "branches to an entry block, or out of its region");
    }
  }
  return true;
}

static bool verify_op(Verifier *verifier, const TcOp *op);

static bool verify_block(Verifier *verifier, const TcOp *parent, const TcBlock *block) {
  int position = 0;
  TC_EACH_OP (op, block) verifier->positions[op->id] = position++;
  TC_EACH_OP (op, block) {
    if (!verify_op(verifier, op)) return false;
  }
  if (!parent->info->dialect || tc_op_has_trait(parent, TC_SYMBOL_TABLE) || tc_op_has_trait(parent, TC_NO_TERMINATOR))
    return true;
  const TcOp *last = block->last;
  if (last && (tc_op_has_trait(last, TC_TERMINATOR) || !last->info->dialect)) return true;
  return tc_op_error(parent, verifier->error, "has a block that does not end with a terminator");
}

static bool verify_op(Verifier *verifier, const TcOp *op) {
  if (op->partly_read && !verify_op(verifier, op->partly_read)) return false;
  for (int i = 0; i < op->operands.count; i++) {
    if (dominates(verifier, op->operands.items[i], op)) continue;
    return tc_op_error(op, verifier->error, "uses operand %d where its definition does not reach", i);
  }
  if (!verify_placement(op, verifier->error) || !tc_verify_row(op, verifier->error)) return false;
  for (int i = 0; i < op->regions.count; i++) {
    const TcRegion *region = op->regions.items[i];
    if (region->first != region->last) tc_find_dominance(region, verifier->blocks);
    TC_EACH_BLOCK (block, region) {
      if (!verify_block(verifier, op, block)) return false;
    }
  }
  return !op->info->def->verify || op->info->def->verify(op, verifier->error);
}

bool tc_verify(const TcOp *root, TcError *error) {
  Verifier verifier = {
      .error = error,
      .positions = tc_allocate((size_t)root->context->op_count * sizeof(int)),
      .blocks = tc_allocate((size_t)root->context->block_count * sizeof(TcDominance)),
  };
  bool ok = verify_op(&verifier, root);
  free(verifier.positions);
  free(verifier.blocks);
  return ok;
}

bool tc_verify_types(const TcOp *op, const char *what, TcValueList values, TcTypeList expected, TcError *error) {
  if (values.count != expected.count)
    return tc_op_error(op, error, "has %d %s, not %d", values.count, what, expected.count);
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    if (type == expected.items[i]) continue;
    return tc_op_error(op, error, "has %s where %s is needed, at position %d of its %s", type->spelling,
                       expected.items[i]->spelling, i, what);
  }
  return true;
}

bool tc_verify_arguments(const TcOp *op, int region, TcTypeList expected, TcError *error) {
  const TcBlock *body = tc_op_body(op, region);
  if (!body) return tc_op_error(op, error, "has an empty region");
  return tc_verify_types(op, "block arguments", body->arguments, expected, error);
}

bool tc_verify_yield(const TcOp *op, int region, TcTypeList expected, TcError *error) {
  const TcBlock *body = tc_op_body(op, region);
  if (body && body->last && body->last->unread_text) return true;
  TcOpId terminator = op->info->def->terminator;
  if (!body || !tc_op_is(body->last, terminator))
    return tc_op_error(op, error, "needs its region to end with '%s'", tc_op_id_name(terminator));
  return tc_verify_types(body->last, "operands", body->last->operands, expected, error);
}

bool tc_verify_mixed(const TcOp *op, const char *group, const char *attribute, int count, TcError *error) {
  TcIntList constants = tc_op_ints(op, attribute);
  if (constants.count != count) return tc_op_error(op, error, "has %d %s, not %d", constants.count, group, count);
  int dynamic = 0;
  for (int i = 0; i < count; i++) dynamic += constants.items[i] == TC_DYNAMIC;
  int given = tc_op_group(op, group).count;
  return given == dynamic || tc_op_error(op, error, "has %d values for %d dynamic %s", given, dynamic, group);
}

bool tc_verify_permutation(const TcOp *op, const char *attribute, int count, TcError *error) {
  TcIntList order = tc_op_ints(op, attribute);
  bool ok = order.count == count && count <= 64;
  uint64_t seen = 0;
  for (int i = 0; ok && i < count; i++) {
    ok = order.items[i] >= 0 && order.items[i] < count && !(seen >> order.items[i] & 1);
    if (ok) seen |= UINT64_C(1) << order.items[i];
  }
  return ok || tc_op_error(op, error, "needs '%s' to be a permutation of %d dimensions", attribute, count);
}
