// Makes a loop that moves all lanes of a tile of pointers or integers alike carry one scalar offset instead, so that
// structure-accesses can see where the lanes are.
//
//   scf.for ... iter_args(%p = %start) {           scf.for ... iter_args(%n = %zero) {
//     %next = tile.addptr %p, %eights        =>      %p = tile.addptr %start, %n_in_each_lane
//     scf.yield %next                                %next = arith.addi %n, %eight
#include "compiler/analysis/lanes.h"
#include "compiler/build/fold.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "ir/dialects/tile/tile_ops.h"

// All the places at which one tile passes through a loop.
typedef struct Carried {
  TcUse *initial;
  TcValue *argument; // Of the body.
  TcUse *yielded;
  TcValue *result;
  TcValue *tested;  // For scf.while: the argument of the first region,
  TcUse *forwarded; // and where scf.condition hands it on.
} Carried;

static TcValue *used_value(const TcUse *use) {
  return use->user->operands.items[use->index];
}

static bool find_carried(const TcOp *loop, int index, Carried *carried) {
  const TcBlock *body = tc_op_body(loop, loop->regions.count - 1);
  *carried = (Carried){.yielded = &body->last->uses[index]};
  if (tc_op_is(loop, TC_OP_SCF_FOR)) {
    carried->initial = &loop->uses[tc_op_group(loop, "initArgs").start + index];
    carried->argument = body->arguments.items[index + 1];
    carried->result = loop->results.items[index];
    return true;
  }
  carried->initial = &loop->uses[index];
  carried->tested = tc_op_body(loop, 0)->arguments.items[index];
  const TcOp *condition = tc_op_body(loop, 0)->last;
  for (int i = 0; i < loop->results.count; i++) {
    if (condition->operands.items[i + 1] != carried->tested) continue;
    carried->forwarded = &condition->uses[i + 1];
    carried->argument = body->arguments.items[i];
    carried->result = loop->results.items[i];
  }
  return carried->forwarded != NULL;
}

static TcOpId addition_for(const TcType *tile) {
  return tile->element->kind == TC_TYPE_POINTER ? TC_OP_TILE_ADDPTR : TC_OP_ARITH_ADDI;
}

// Finds the scalars that the body adds to every lane. False if it does anything else to the tile.
static bool find_steps(TcLanes *lanes, const Carried *carried, TcValueList *steps) {
  for (TcValue *value = used_value(carried->yielded); value != carried->argument;) {
    if (!tc_op_is(value->op, addition_for(value->type))) return false;
    TcValue *const *operands = value->op->operands.items;
    int moved = tc_op_is(value->op, TC_OP_ARITH_ADDI) && tc_lanes_uniform(lanes, operands[0]) ? 1 : 0;
    TcValue *step = tc_lanes_uniform(lanes, operands[1 - moved]);
    if (!step) return false;
    TC_PUSH(lanes->arena, steps, step);
    value = operands[moved];
  }
  return true;
}

// Turns the tile into the offset, and gives its users the start moved by that.
static void become_offset(const TcBuilder *builder, TcValue *value, TcValue *start, const TcType *offset_type) {
  const TcType *offsets_type = tc_type_with_element(builder->context, start->type, offset_type);
  TcValue *offsets = tc_build_value(builder, TC_OP_TILE_BROADCAST, offsets_type, TC_VALUES(value));
  tc_value_replace_uses(value, tc_build_value(builder, addition_for(start->type), NULL, TC_VALUES(start, offsets)));
  tc_op_set_operand(offsets->op, 0, value);
  value->type = offset_type;
}

static void argument_becomes_offset(const TcOp *loop, TcValue *argument, TcValue *start, const TcType *offset_type) {
  become_offset(&(TcBuilder){loop->context, argument->block, argument->block->first, loop->origin}, argument, start,
                offset_type);
}

static void carry_offset(TcOp *loop, const Carried *carried, TcValueList steps) {
  TcValue *start = used_value(carried->initial);
  const TcType *type = tc_type_is_int(start->type->element) ? start->type->element : tc_type_integer(loop->context, 64);
  TcBuilder before = tc_builder_before(loop);
  TcBuilder after = tc_builder_after(loop);
  tc_op_set_operand(loop, carried->initial->index, tc_build_int(&before, type, 0));
  become_offset(&after, carried->result, start, type);
  argument_becomes_offset(loop, carried->argument, start, type);
  if (carried->tested) {
    argument_becomes_offset(loop, carried->tested, start, type);
    tc_op_set_operand(carried->forwarded->user, carried->forwarded->index, carried->tested);
  }

  TcBuilder end = tc_builder_before(carried->yielded->user);
  TcValue *next = carried->argument;
  for (int i = 0; i < steps.count; i++) {
    next = tc_build_value(&end, TC_OP_ARITH_ADDI, NULL,
                          TC_VALUES(next, tc_build_int_resize(&end, steps.items[i], type, true)));
  }
  tc_op_set_operand(carried->yielded->user, carried->yielded->index, next);
}

static void carry_offset_if_possible(TcPassRun *run, TcOp *loop, int index) {
  Carried carried;
  if (!find_carried(loop, index, &carried) || !tc_type_is_tile(carried.argument->type)) return;
  TcLanes lanes = tc_lanes_create(run->context, run->scratch);
  TcValueList steps = {0};
  if (find_steps(&lanes, &carried, &steps) && steps.count > 0) carry_offset(loop, &carried, steps);
  tc_lanes_free(&lanes);
}

// Inner loops go first: then what one does to a tile is, to the loop around it, one more addition.
static bool carry_offsets(TcPassRun *run, TcOp *root) {
  int op_count = run->context->op_count;
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = ops.count - 1; i >= 0; i--) {
    TcOp *loop = ops.items[i];
    if (!tc_op_is(loop, TC_OP_SCF_FOR) && !tc_op_is(loop, TC_OP_SCF_WHILE)) continue;
    int count = tc_op_body(loop, loop->regions.count - 1)->last->operands.count;
    for (int index = 0; index < count; index++) carry_offset_if_possible(run, loop, index);
  }
  if (run->context->op_count > op_count) tc_erase_dead_code(root);
  return true;
}

const TcPass tc_pass_carry_offsets = {
    .name = "carry-offsets",
    .summary = "Makes loops carry a scalar offset in place of a tile of pointers or integers.",
    .needs = "no-tt",
    .creates = "tile arith",
    .run = carry_offsets,
};
