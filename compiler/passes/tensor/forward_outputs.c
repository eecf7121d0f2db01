// Removes a temporary buffer that kernels fill only for it to be copied: they get a view of the final output instead.
//
//   %t = memref.alloc()                                     %v = memref.subview %out[4] [4] [1]
//   func.call @kernel(%x, %t)                        =>     func.call @kernel(%x, %v)
//   memref.copy %t, (memref.subview %out[4] [4] [1])

#include "compiler/analysis/aliasing.h"
#include "compiler/build/symbols.h"
#include "compiler/pass.h"

typedef struct Forwarding {
  TcArena *arena;
  TcOp *copy;
  TcValue *temporary;
  TcValue *output;
  TcOpList span;    // The ops from the first that uses the temporary up to the copy.
  TcOpList hoisted; // Those of them that the output is made by, in order.
} Forwarding;

static bool contains(TcOpList ops, const TcOp *op) {
  for (int i = 0; i < ops.count; i++) {
    if (ops.items[i] == op) return true;
  }
  return false;
}

static bool has_operand(const TcOp *op, const TcValue *value) {
  for (int i = 0; i < op->operands.count; i++) {
    if (op->operands.items[i] == value) return true;
  }
  return false;
}

// The function that an op calls, if it touches no memory but its arguments; else NULL.
static TcOp *called_kernel(TcArena *arena, const TcOp *op) {
  TcOp *callee = tc_op_is(op, TC_OP_FUNC_CALL) ? tc_callee_of(op) : NULL;
  if (!callee || callee->unread_text || !tc_op_body(callee, 0) || op->results.count > 0) return NULL;
  TcOpList ops = tc_op_collect(arena, callee);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_has_trait(ops.items[i], TC_CALL) || tc_op_is(ops.items[i], TC_OP_MEMREF_GET_GLOBAL)) return NULL;
  }
  return callee;
}

static bool takes_any_layout(const TcOp *op) {
  return tc_op_is(op, TC_OP_LINALG_GENERIC) || tc_op_is(op, TC_OP_MEMREF_LOAD) || tc_op_is(op, TC_OP_MEMREF_STORE) ||
         tc_op_is(op, TC_OP_MEMREF_COPY) || tc_op_is(op, TC_OP_MEMREF_DIM);
}

static bool can_take_view(TcArena *arena, const TcUse *use) {
  if (takes_any_layout(use->user)) return true;
  const TcOp *kernel = called_kernel(arena, use->user);
  if (!kernel || !tc_symbol_is_private(kernel) || tc_symbol_call_count(arena, kernel) != 1) return false;
  for (const TcUse *inner = tc_op_body(kernel, 0)->arguments.items[use->index]->uses; inner; inner = inner->next) {
    if (!takes_any_layout(inner->user)) return false;
  }
  return true;
}

static bool find_span(Forwarding *forwarding) {
  for (TcOp *op = forwarding->temporary->op->next; op != forwarding->copy; op = op->next) {
    if (forwarding->span.count > 0 || has_operand(op, forwarding->temporary)) {
      TC_PUSH(forwarding->arena, &forwarding->span, op);
    }
  }
  for (const TcUse *use = forwarding->temporary->uses; use; use = use->next) {
    if (use->user == forwarding->copy || tc_op_is(use->user, TC_OP_MEMREF_DEALLOC)) continue;
    if (!contains(forwarding->span, use->user) || !can_take_view(forwarding->arena, use)) return false;
  }
  return forwarding->span.count > 0;
}

// Whether a value can be had before the span starts.
static bool plan_hoisting(Forwarding *forwarding, const TcValue *value) {
  TcOp *op = value->op;
  if (value == forwarding->temporary) return false;
  if (!contains(forwarding->span, op) || contains(forwarding->hoisted, op)) return true;
  if (op->regions.count > 0 || (tc_op_effects(op) != 0 && !tc_op_is(op, TC_OP_MEMREF_ALLOC))) return false;
  for (int i = 0; i < op->operands.count; i++) {
    if (!plan_hoisting(forwarding, op->operands.items[i])) return false;
  }
  TC_PUSH(forwarding->arena, &forwarding->hoisted, op);
  return true;
}

static bool may_touch_output(const Forwarding *forwarding, const TcOp *outer) {
  TcOpList ops = tc_op_collect(forwarding->arena, outer);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (tc_op_effects(op) == 0) continue;
    if (tc_op_has_trait(op, TC_CALL) && !called_kernel(forwarding->arena, op)) return true;
    if (!op->info->dialect || tc_op_in_dialect(op, TC_DIALECT_TILE)) return true;
    for (int j = 0; j < op->operands.count; j++) {
      TcValue *operand = op->operands.items[j];
      if (operand->type->kind != TC_TYPE_MEMREF || operand == forwarding->temporary) continue;
      if (tc_may_alias(forwarding->arena, operand, forwarding->output)) return true;
    }
  }
  return false;
}

// A temporary may start as a copy of the very output that it goes back to.
static bool is_copy_from_output(const Forwarding *forwarding, const TcOp *op) {
  return op == forwarding->span.items[0] && tc_op_is(op, TC_OP_MEMREF_COPY) &&
         op->operands.items[0] == forwarding->output;
}

static bool can_forward(Forwarding *forwarding) {
  const TcOp *allocation = forwarding->temporary->op;
  const TcType *type = forwarding->output->type;
  if (!tc_op_is(allocation, TC_OP_MEMREF_ALLOC) || allocation->block != forwarding->copy->block) return false;
  if (tc_type_with_shape(allocation->context, type, forwarding->temporary->type->rank,
                         forwarding->temporary->type->shape) != type) {
    return false;
  }
  if (tc_may_overlap_itself(forwarding->output)) return false;
  if (!find_span(forwarding) || !plan_hoisting(forwarding, forwarding->output)) return false;
  for (int i = 0; i < forwarding->span.count; i++) {
    const TcOp *op = forwarding->span.items[i];
    if (!is_copy_from_output(forwarding, op) && may_touch_output(forwarding, op)) return false;
  }
  return true;
}

static void forward(const Forwarding *forwarding) {
  TcOp *first = forwarding->span.items[0];
  for (int i = 0; i < forwarding->hoisted.count; i++) tc_op_move(forwarding->hoisted.items[i], first->block, first);
  if (is_copy_from_output(forwarding, first)) tc_op_erase(first);
  tc_op_erase(forwarding->copy);
  while (forwarding->temporary->uses) {
    TcUse use = *forwarding->temporary->uses;
    if (tc_op_is(use.user, TC_OP_MEMREF_DEALLOC)) {
      tc_op_erase(use.user);
      continue;
    }
    tc_op_set_operand(use.user, use.index, forwarding->output);
    TcOp *kernel = called_kernel(forwarding->arena, use.user);
    if (!kernel) continue;
    tc_op_body(kernel, 0)->arguments.items[use.index]->type = forwarding->output->type;
    tc_update_signature(kernel);
  }
  tc_op_erase(forwarding->temporary->op);
}

static bool forward_outputs(TcPassRun *run, TcOp *module) {
  TcOpList ops = tc_op_collect(run->scratch, module);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!op->block || !tc_op_is(op, TC_OP_MEMREF_COPY)) continue;
    Forwarding forwarding = {run->scratch, op, .temporary = op->operands.items[0], .output = op->operands.items[1]};
    if (can_forward(&forwarding)) forward(&forwarding);
  }
  return true;
}

const TcPass tc_pass_forward_outputs = {
    .name = "forward-outputs",
    .summary = "Hands kernels views of the final outputs, in place of temporaries that are then copied there.",
    .needs_module = true,
    .run = forward_outputs,
};
