// Hands tiles across loops, branches and calls through memory, so that each tile is made and used in straight code.
//
//   %r = scf.for ... iter_args(%t = %init) {        tile.store %init, %slot
//     scf.yield %next                          =>   scf.for ... { %t = tile.load %slot  tile.store %next, %slot }
//   }                                               %r = tile.load %slot
//
// Functions take and give memrefs in place of tiles. Vectors become tensors, which leaves vectors for registers.
#include "compiler/build/rewrite.h"
#include "compiler/build/scratch.h"
#include "compiler/build/tile_signatures.h"

typedef struct Flow {
  TcPassRun *run;
  TcValue **slots; // By the id of a block argument or a result: the buffer through which its tile arrives.
} Flow;

static TcBuilder builder_at_start(const TcOp *owner, TcBlock *block) {
  return (TcBuilder){owner->context, block, block->first, owner->origin};
}

static TcValue *slot_of(Flow *flow, const TcBuilder *builder, const TcValue *tile) {
  if (!flow->slots[tile->id]) flow->slots[tile->id] = tc_build_stack_buffer(builder, tile->type);
  return flow->slots[tile->id];
}

// Stores the tiles among `values` in the slots of the `targets` that they are handed to.
static void send(Flow *flow, TcOp *op, TcValueList values, TcValueList targets) {
  TcBuilder builder = tc_builder_before(op);
  for (int i = 0; i < values.count; i++) {
    if (tc_is_tensor_tile(targets.items[i]))
      tc_build_spill(&builder, values.items[i], slot_of(flow, &builder, targets.items[i]));
  }
}

// Each tile among `values` is read from the slot of the target in the same position.
static void receive(Flow *flow, TcBuilder builder, TcValueList values, TcValueList targets) {
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    if (!tc_is_tensor_tile(value) || !value->uses) continue;
    tc_value_replace_uses(value, tc_build_reload(&builder, slot_of(flow, &builder, targets.items[i]), value->type));
  }
}

static void send_yielded(Flow *flow, const TcBlock *block, TcValueList targets) {
  if (block) send(flow, block->last, block->last->operands, targets);
}

static void carry_through_for(Flow *flow, TcOp *op) {
  TcBlock *body = tc_op_body(op, 0);
  send(flow, op, tc_op_operands(op, "initArgs"), op->results);
  send_yielded(flow, body, op->results);
  receive(flow, builder_at_start(op, body), tc_values_from(body->arguments, 1), op->results);
  receive(flow, tc_builder_after(op), op->results, op->results);
}

static void carry_through_while(Flow *flow, TcOp *op) {
  TcBlock *test = tc_op_body(op, 0);
  TcBlock *body = tc_op_body(op, 1);
  send(flow, op, op->operands, test->arguments);
  send_yielded(flow, body, test->arguments);
  send(flow, test->last, tc_values_from(test->last->operands, 1), op->results);
  receive(flow, builder_at_start(op, test), test->arguments, test->arguments);
  receive(flow, builder_at_start(op, body), body->arguments, op->results);
  receive(flow, tc_builder_after(op), op->results, op->results);
}

static void carry_through_if(Flow *flow, TcOp *op) {
  send_yielded(flow, tc_op_body(op, 0), op->results);
  send_yielded(flow, tc_op_body(op, 1), op->results);
  receive(flow, tc_builder_after(op), op->results, op->results);
}

static bool has_tiles(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (tc_is_tensor_tile(values.items[i])) return true;
  }
  return false;
}

static bool carry_through_branch(Flow *flow, TcOp *op) {
  if (!has_tiles(op->operands)) return true;
  TcBlockList targets = op->successors;
  if (tc_op_is(op, TC_OP_CF_BR)) {
    send(flow, op, op->operands, targets.items[0]->arguments);
    return true;
  }
  if (!tc_op_is(op, TC_OP_CF_COND_BR) || targets.items[0] == targets.items[1])
    return tc_op_unsupported(op, flow->run->error, "cannot be compiled when it hands on tiles");
  send(flow, op, tc_op_operands(op, "trueDestOperands"), targets.items[0]->arguments);
  send(flow, op, tc_op_operands(op, "falseDestOperands"), targets.items[1]->arguments);
  return true;
}

static void carry_into_function(Flow *flow, TcOp *op) {
  tc_take_tiles_as_memrefs(op);
  TC_EACH_BLOCK (block, op->regions.items[0]) {
    if (block != tc_op_body(op, 0)) receive(flow, builder_at_start(op, block), block->arguments, block->arguments);
  }
}

static bool carry(Flow *flow, TcOp *op) {
  if (op->successors.count > 0) return carry_through_branch(flow, op);
  if (tc_op_is(op, TC_OP_SCF_FOR)) carry_through_for(flow, op);
  if (tc_op_is(op, TC_OP_SCF_WHILE)) carry_through_while(flow, op);
  if (tc_op_is(op, TC_OP_SCF_IF)) carry_through_if(flow, op);
  if (tc_op_is(op, TC_OP_FUNC_FUNC) && !op->unread_text) carry_into_function(flow, op);
  if (tc_op_is(op, TC_OP_FUNC_CALL) || tc_op_is(op, TC_OP_FUNC_RETURN)) tc_send_as_memrefs(op);
  if (tc_op_is(op, TC_OP_FUNC_CALL)) tc_receive_as_memrefs(tc_builder_after(op), op->results, true);
  return true;
}

static TcValueList without_tiles(TcArena *arena, TcValueList values) {
  TcValueList kept = {0};
  for (int i = 0; i < values.count; i++) {
    if (!tc_is_tensor_tile(values.items[i])) TC_PUSH(arena, &kept, values.items[i]);
  }
  return kept;
}

static void drop_tile_arguments(TcOp *op) {
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      for (int j = block->arguments.count - 1; j >= 0; j--) {
        if (tc_is_tensor_tile(block->arguments.items[j])) tc_block_erase_argument(block, j);
      }
    }
  }
}

static void drop_tile_operands_and_results(TcArena *arena, TcOp *op) {
  if (!has_tiles(op->operands) && !has_tiles(op->results)) return;
  TcOpDraft draft = tc_op_draft(op);
  for (int i = 0; i < TC_MAX_OPERAND_GROUPS; i++) draft.operands[i] = without_tiles(arena, draft.operands[i]);
  TcValueList kept = without_tiles(arena, op->results);
  draft.results = tc_types_of(arena, kept);
  TcOp *rebuilt = tc_op_rebuild_from(op, &draft);
  for (int i = 0; i < kept.count; i++) tc_value_replace_uses(kept.items[i], rebuilt->results.items[i]);
  tc_op_erase(op);
}

static bool store_carried_tiles(TcPassRun *run, TcOp *root) {
  if (!tc_turn_vectors_into_tensors(run, root)) return false;
  TcOpList ops = tc_op_collect(run->scratch, root);
  Flow flow = {run, TC_NEW_ARRAY(run->scratch, TcValue *, run->context->value_count)};
  for (int i = 0; i < ops.count; i++) {
    if (!carry(&flow, ops.items[i])) return false;
  }
  for (int i = ops.count - 1; i > 0; i--) {
    TcOp *op = ops.items[i];
    bool hands_on =
        op->successors.count > 0 || (tc_op_has_trait(op, TC_TERMINATOR) && tc_is_structured_flow(tc_op_parent(op)));
    if (tc_is_structured_flow(op) || tc_op_is(op, TC_OP_FUNC_FUNC)) drop_tile_arguments(op);
    if (tc_is_structured_flow(op) || hands_on) drop_tile_operands_and_results(run->scratch, op);
  }
  return true;
}

const TcPass tc_pass_store_carried_tiles = {
    .name = "store-carried-tiles",
    .summary = "Hands tiles across loops, branches and calls through memory.",
    .needs = "no-tt no-linalg no-vector outlined-parallel-loops",
    .produces = "local-tiles",
    .invalidates = "remote-vectors fused-tiles",
    .creates = "tile memref",
    .needs_module = true,
    .run = store_carried_tiles,
};
