#include "compiler/analysis/aliasing.h"

#include "compiler/build/symbols.h"
#include "compiler/passes/tensor/generic.h"

// Whether the op's first result is a view of some of the elements of its first operand.
static bool is_view(const TcOp *op) {
  return tc_op_is(op, TC_OP_MEMREF_SUBVIEW) || tc_op_is(op, TC_OP_MEMREF_CAST) ||
         tc_op_is(op, TC_OP_MEMREF_EXPAND_SHAPE) || tc_op_is(op, TC_OP_MEMREF_COLLAPSE_SHAPE) ||
         tc_op_is(op, TC_OP_MEMREF_RESHAPE) || tc_op_is(op, TC_OP_MEMREF_TRANSPOSE);
}

// The memref that a chain of views starts from.
static TcValue *view_root(TcValue *memref) {
  while (is_view(memref->op)) memref = memref->op->operands.items[0];
  return memref;
}

static bool may_step_by_zero(const TcOp *view) {
  TcIntList steps = tc_op_ints(view, "static_strides");
  for (int i = 0; i < steps.count; i++) {
    if (steps.items[i] == 0 || steps.items[i] == TC_DYNAMIC) return true;
  }
  return false;
}

bool tc_may_overlap_itself(TcValue *memref) {
  for (; is_view(memref->op); memref = memref->op->operands.items[0]) {
    if (may_step_by_zero(memref->op)) return true;
  }
  return memref->type->layout != NULL;
}

static bool is_allocation(const TcValue *root) {
  return tc_op_is(root->op, TC_OP_MEMREF_ALLOC) || tc_op_is(root->op, TC_OP_MEMREF_ALLOCA);
}

static const TcOp *function_of_argument(const TcValue *root) {
  bool is_entry_argument = root->block && root->block == root->block->region->first;
  return is_entry_argument && tc_op_has_trait(root->block->region->op, TC_FUNCTION) ? root->block->region->op : NULL;
}

// Whether a value exists before an allocation is made, so that it cannot be a view of it.
static bool predates(const TcValue *value, const TcOp *allocation) {
  const TcOp *op = tc_op_ancestor_in(tc_value_block(value), allocation);
  if (op && !value->op) return true;
  while (op && op->previous != value->op) op = op->previous;
  return op != NULL;
}

// A launch gives each argument a buffer of its own, so only a call can make two of them overlap.
static bool is_launch_argument(TcArena *arena, const TcValue *root) {
  const TcOp *function = function_of_argument(root);
  return function && tc_op_parent(function) && tc_symbol_call_count(arena, function) == 0;
}

static bool is_apart_from(TcArena *arena, const TcValue *root, const TcValue *other) {
  bool is_global = tc_op_is(other->op, TC_OP_MEMREF_GET_GLOBAL);
  if (is_allocation(root)) return is_allocation(other) || is_global || predates(other, root->op);
  return (is_global || function_of_argument(other)) && is_launch_argument(arena, root);
}

static bool ends_before(const TcOp *view, const TcOp *other, int axis) {
  int64_t offset = tc_op_ints(view, "static_offsets").items[axis];
  int64_t size = tc_op_ints(view, "static_sizes").items[axis];
  int64_t other_offset = tc_op_ints(other, "static_offsets").items[axis];
  return tc_op_ints(view, "static_strides").items[axis] == 1 && tc_op_ints(other, "static_strides").items[axis] == 1 &&
         offset >= 0 && size >= 0 && other_offset >= 0 && size <= other_offset - offset;
}

static bool are_separate_slices(const TcOp *a, const TcOp *b) {
  if (!tc_op_is(a, TC_OP_MEMREF_SUBVIEW) || !tc_op_is(b, TC_OP_MEMREF_SUBVIEW)) return false;
  const TcValue *whole = a->operands.items[0];
  if (whole != b->operands.items[0] || whole->type->layout) return false;
  for (int axis = 0; axis < whole->type->rank; axis++) {
    if (ends_before(a, b, axis) || ends_before(b, a, axis)) return true;
  }
  return false;
}

bool tc_may_alias(TcArena *arena, TcValue *a, TcValue *b) {
  if (are_separate_slices(a->op, b->op)) return false;
  a = view_root(a);
  b = view_root(b);
  return a == b || !(is_apart_from(arena, a, b) || is_apart_from(arena, b, a));
}

static bool is_apart_from_others(TcArena *arena, const TcOp *op, const TcStructured *generic, int operand) {
  TcValue *output = op->operands.items[operand];
  const TcAffineMap *map = &generic->maps[operand];
  if (tc_may_overlap_itself(output)) return false;
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *other = op->operands.items[i];
    bool is_in_step = other == output && i < generic->inputs.count && tc_generic_map_is_bijective(map) &&
                      tc_affine_maps_equal(&generic->maps[i], map);
    if (i == operand || is_in_step || other->type->kind != TC_TYPE_MEMREF) continue;
    if (tc_may_alias(arena, output, other)) return false;
  }
  TC_EACH_OP (inner, generic->body) {
    bool is_load = tc_op_is(inner, TC_OP_MEMREF_LOAD);
    if (is_load ? tc_may_alias(arena, output, inner->operands.items[0]) : tc_op_effects(inner) != 0) return false;
  }
  return true;
}

bool tc_is_independent(TcArena *arena, const TcOp *op) {
  if (tc_op_flag(op, TC_INDEPENDENT)) return true;
  TcStructured generic = tc_structured(arena, op);
  for (int operand = generic.inputs.count; operand < op->operands.count; operand++) {
    if (!is_apart_from_others(arena, op, &generic, operand)) return false;
  }
  return true;
}
