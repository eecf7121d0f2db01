// Keeps a buffer in place of freeing it, when its block goes on to allocate one just like it.
//
//   memref.dealloc %a; %b = memref.alloc(); use(%b)    =>    use(%a)

#include "compiler/build/rewrite.h"
#include "compiler/pass.h"

static bool are_alike(const TcOp *a, const TcOp *b) {
  if (tc_op_result(a)->type != tc_op_result(b)->type || !tc_attr_dicts_equal(a->attributes, b->attributes))
    return false;
  for (int i = 0; i < a->operands.count; i++) {
    if (a->operands.items[i] != b->operands.items[i]) return false;
  }
  return true;
}

// The buffer that was freed last is the likeliest to be in the cache.
static void reuse_one_of(TcOpList frees, TcOp *allocation) {
  for (int i = frees.count - 1; i >= 0; i--) {
    TcValue *freed = frees.items[i]->operands.items[0];
    if (!frees.items[i]->block || !are_alike(freed->op, allocation)) continue;
    tc_op_erase(frees.items[i]);
    tc_op_replace(allocation, TC_VALUES(freed));
    return;
  }
}

static void reuse_in_block(TcArena *arena, const TcBlock *block) {
  TcOpList frees = {0};
  TC_EACH_OP_SAFELY (op, block) {
    if (tc_op_is(op, TC_OP_MEMREF_ALLOC)) reuse_one_of(frees, op);
    if (!tc_op_is(op, TC_OP_MEMREF_DEALLOC)) continue;
    const TcOp *maker = op->operands.items[0]->op;
    if (tc_op_is(maker, TC_OP_MEMREF_ALLOC) && maker->block == block) TC_PUSH(arena, &frees, op);
  }
}

static bool reuse_buffers(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    for (int j = 0; j < ops.items[i]->regions.count; j++) {
      TC_EACH_BLOCK (block, ops.items[i]->regions.items[j]) reuse_in_block(run->scratch, block);
    }
  }
  return true;
}

const TcPass tc_pass_reuse_buffers = {
    .name = "reuse-buffers",
    .summary = "Reuses a buffer that is about to be freed for a later allocation of the same type and sizes.",
    .run = reuse_buffers,
};
