// Replaces calls with the callee's body, and erases private functions that this leaves unused.
//
//   %y = func.call @double(%x)    =>    %y = arith.addf %x, %x
//
// A call stays if the callee is recursive, has several blocks, is too large, says `noinline` or `no_inline`, or has a
// `dist.kind`. So does one that may be repeated with nothing else to free the callee's stack buffers.

#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/stack_scopes.h"
#include "compiler/build/symbols.h"
#include "compiler/pass.h"

// Bounds the recursion of this pass, and how deeply the regions that it makes can nest.
enum { MAX_CALL_DEPTH = 16 };

typedef enum Progress { UNSEEN, OPEN, DONE } Progress;

typedef struct Function {
  Progress progress;
  bool is_recursive;
  bool was_inlined;
} Function;

typedef struct Inliner {
  TcPassRun *run;
  Function *functions; // By the id of the op.
} Inliner;

static bool has_plain_body(const TcOp *function) {
  if (function->unread_text || function->regions.count == 0) return false;
  const TcBlock *body = tc_op_body(function, 0);
  return body && !body->next && (tc_op_is(body->last, TC_OP_FUNC_RETURN) || tc_op_is(body->last, TC_OP_TT_RETURN));
}

static bool may_inline(const Inliner *inliner, const TcOp *callee) {
  if (inliner->functions[callee->id].is_recursive || !has_plain_body(callee)) return false;
  if (tc_op_flag(callee, "noinline") || tc_op_flag(callee, "no_inline") || tc_op_attr(callee, "dist.kind"))
    return false;
  return tc_op_collect(inliner->run->scratch, callee).count <= tc_pass_int_option(inliner->run, "max-ops");
}

static void inline_call(TcOp *call, const TcBlock *body) {
  TcBuilder builder = tc_builder_before(call);
  tc_op_replace(call, tc_nest_copy_block(&builder, body, call->operands));
}

// Callees go first, so that a body is copied with its own calls already inlined.
static void inline_into(Inliner *inliner, const TcOp *function, int depth) {
  Function *state = &inliner->functions[function->id];
  state->is_recursive |= state->progress == OPEN;
  if (state->progress != UNSEEN) return;
  state->progress = OPEN;
  TcOpList ops = tc_op_collect(inliner->run->scratch, function);
  for (int i = 0; i < ops.count && depth < MAX_CALL_DEPTH; i++) {
    const TcOp *callee = tc_op_is(ops.items[i], TC_OP_TILE_LAUNCH) ? NULL : tc_callee_of(ops.items[i]);
    if (!callee) continue;
    inline_into(inliner, callee, depth + 1);
    if (!may_inline(inliner, callee) || tc_needs_own_stack(inliner->run->scratch, callee, ops.items[i])) continue;
    inline_call(ops.items[i], tc_op_body(callee, 0));
    inliner->functions[callee->id].was_inlined = true;
  }
  state->progress = DONE;
}

// False if an op that could not be read may name any symbol.
static bool gather_named_symbols(TcOpList ops, TcMap *names) {
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (op->unread_text) return false;
    for (int j = 0; j < op->attributes.count; j++) {
      const TcAttr *attr = op->attributes.items[j].value;
      if (attr->kind == TC_ATTR_SYMBOL) tc_map_put(names, tc_span(attr->string), op);
    }
  }
  return true;
}

static bool inline_calls(TcPassRun *run, TcOp *module) {
  Inliner inliner = {run, TC_NEW_ARRAY(run->scratch, Function, run->context->op_count)};
  TcOpList functions = {0};
  TcOpList ops = tc_op_collect(run->scratch, module);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_has_trait(ops.items[i], TC_FUNCTION)) TC_PUSH(run->scratch, &functions, ops.items[i]);
  }
  for (int i = 0; i < functions.count; i++) inline_into(&inliner, functions.items[i], 0);

  TcMap names = {0};
  bool knows_all_uses = gather_named_symbols(tc_op_collect(run->scratch, module), &names);
  for (int i = 0; knows_all_uses && i < functions.count; i++) {
    TcOp *function = functions.items[i];
    if (!tc_symbol_is_private(function) || !inliner.functions[function->id].was_inlined) continue;
    if (!tc_map_get(&names, tc_span(tc_op_string(function, "sym_name")))) tc_op_erase(function);
  }
  tc_map_free(&names);
  return true;
}

const TcPass tc_pass_inline = {
    .name = "inline",
    .summary = "Replaces calls with the callee's body.",
    .options = "max-ops=2000",
    .needs_module = true,
    .run = inline_calls,
};
