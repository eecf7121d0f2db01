#include "compiler/analysis/buffer_sets.h"

#include "compiler/build/symbols.h"

enum { GLOBALS = 1, OTHER_BITS = 63, DEEPEST_CALL = 16 };

TcBufferSets tc_buffer_sets(TcArena *arena, const TcOp *module) {
  TcBufferSets sets = {tc_calls_by_callee(arena, module), .known_count = module->context->value_count};
  sets.known = TC_NEW_ARRAY(arena, TcBufferSet, sets.known_count);
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) sets.has_indirect_calls |= tc_op_is_named(ops.items[i], "func.constant");
  return sets;
}

static bool keeps_buffer(const TcOp *op) {
  static const TcOpId views[] = {
      TC_OP_TILE_ADDPTR,           TC_OP_TILE_POINTER,        TC_OP_TILE_BROADCAST,
      TC_OP_TILE_RESHAPE,          TC_OP_MEMREF_SUBVIEW,      TC_OP_MEMREF_CAST,
      TC_OP_MEMREF_COLLAPSE_SHAPE, TC_OP_MEMREF_EXPAND_SHAPE, TC_OP_MEMREF_REINTERPRET_CAST,
  };
  if (tc_op_is(op, TC_OP_TILE_POINTER_CAST))
    return tc_element_type(op->operands.items[0]->type)->kind == TC_TYPE_POINTER;
  for (int i = 0; i < TC_COUNT(views); i++) {
    if (tc_op_is(op, views[i])) return true;
  }
  return false;
}

static TcBufferSet new_buffer(TcBufferSets *sets) {
  return (TcBufferSet)GLOBALS << (1 + sets->buffer_count++ % OTHER_BITS);
}

static TcBufferSet trace(TcBufferSets *sets, const TcValue *base, int depth);

// What a launch gives it, and what each call does.
static TcBufferSet trace_argument(TcBufferSets *sets, const TcValue *argument, int depth) {
  const TcBlock *block = argument->block;
  const TcOp *function = block->region->op;
  if (block != block->region->first || !tc_op_has_trait(function, TC_FUNCTION) || sets->has_indirect_calls)
    return TC_ANY_BUFFER;
  TcBufferSet buffers = new_buffer(sets);
  TcOpList calls = sets->calls[function->id];
  for (int i = 0; i < calls.count; i++) {
    const TcOp *call = calls.items[i];
    if (call->operands.count != block->arguments.count) return TC_ANY_BUFFER;
    buffers |= trace(sets, call->operands.items[argument->index], depth + 1);
  }
  return buffers;
}

static TcBufferSet trace(TcBufferSets *sets, const TcValue *base, int depth) {
  while (keeps_buffer(base->op)) base = base->op->operands.items[0];
  if (base->id >= sets->known_count || depth > DEEPEST_CALL) return TC_ANY_BUFFER;
  TcBufferSet *known = &sets->known[base->id];
  if (*known) return *known;
  *known = TC_ANY_BUFFER; // A recursive call finds this.
  if (base->block) *known = trace_argument(sets, base, depth);
  if (tc_op_is(base->op, TC_OP_MEMREF_GET_GLOBAL)) *known = GLOBALS;
  if (tc_op_is(base->op, TC_OP_MEMREF_ALLOCA) || tc_op_is(base->op, TC_OP_MEMREF_ALLOC)) *known = new_buffer(sets);
  return *known;
}

TcBufferSet tc_buffers_of(TcBufferSets *sets, const TcValue *base) {
  return trace(sets, base, 0);
}
