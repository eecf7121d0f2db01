// ttg.warp_specialize, in the dumps before its own lowering. As there, the extra warps wait at a barrier for work, and
// learn of it through shared memory. That memory is apart from the kernel's.
#include "interpreter/simt/instructions/accesses.h"
#include "interpreter/simt/translate/llvm_frame.h"

enum { WORD = 8, BLOCK_BARRIER = 1, FIRST_PARTITION_BARRIER = 2 };

static const TcAccessPlan word_access = {TC_SPACE_SHARED, .size = WORD, .alignment = WORD};

static TcRegister warp_number(TcCodeBuilder *builder) {
  return tc_special_register(builder, tc_span("%warpid"));
}

static void meet_block(TcCodeBuilder *builder) {
  tc_decode_inline_ptx(builder, tc_arena_format(&builder->scratch, "barrier.sync %d", BLOCK_BARRIER),
                       (TcAsmOperands){0});
}

// Which op the extra warps are to run, from 1, or 0 for none.
static TcRegister address_of_order(TcFrame *frame) {
  return tc_shared_variable(frame->builder, frame->builder->kernel->function, WORD, WORD);
}

static void give_order(TcFrame *frame, int order) {
  TcCodeBuilder *builder = frame->builder;
  tc_add_store(builder, word_access, address_of_order(frame), TC_REGISTERS(tc_constant(builder, order)));
  meet_block(builder);
}

void tc_part_warps(TcFrame *frame, const TcOp *function) {
  TcCodeBuilder *builder = frame->builder;
  TcOpList ops = tc_op_collect(&builder->scratch, function);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_TTG_WARP_SPECIALIZE))
      TC_PUSH(&builder->scratch, &frame->specialisations, ops.items[i]);
  }
  if (frame->specialisations.count == 0) return;
  frame->group = (TcWarpGroup){.warp_count = (int)tc_op_int(tc_op_parent(function), "ttg.num-warps", 0)};
  int start = tc_new_label(builder);
  frame->idle_label = tc_new_label(builder);
  tc_add_branch(
      builder,
      tc_compare(builder, TC_UNSIGNED_LESS, 32, warp_number(builder), tc_constant(builder, frame->group.warp_count)),
      start);
  tc_place_label(builder, frame->idle_label);
  int first_entry = builder->label_count;
  for (int i = 0; i < frame->specialisations.count; i++) tc_new_label(builder);
  meet_block(builder);
  TcRegister order = tc_new_register(builder);
  tc_add_load(builder, word_access, address_of_order(frame), TC_REGISTERS(order));
  for (int i = 0; i < frame->specialisations.count; i++)
    tc_add_branch(builder, tc_compare(builder, TC_EQUAL, 64, order, tc_constant(builder, i + 1)), first_entry + i);
  tc_add_instruction(builder, (TcInstruction){.kind = TC_EXIT});
  tc_place_label(builder, start);
}

void tc_dismiss_warps(TcFrame *frame) {
  if (frame->specialisations.count > 0) give_order(frame, 0);
}

// Stores the registers, or loads them.
static void pass_captures(TcFrame *frame, const TcOp *op, TcRegisters captures, bool is_load) {
  TcCodeBuilder *builder = frame->builder;
  TcAccessPlan plan = word_access;
  for (int i = 0; i < captures.count; i++, plan.offset += WORD) {
    TcRegister base = tc_shared_variable(builder, op, (int64_t)captures.count * WORD, WORD);
    (is_load ? tc_add_load : tc_add_store)(builder, plan, base, TC_REGISTERS(captures.items[i]));
  }
}

static void translate_partitions(TcFrame *frame, const TcOp *op, int capture_count) {
  TcCodeBuilder *builder = frame->builder;
  TcIntList counts = tc_op_ints(op, "partitionNumWarps");
  TcIntList starts = tc_op_ints(op, "warpGroupStartIds");
  if (starts.count != counts.count) tc_refuse(builder, "does not say which warps run its partitions");
  TcRegisters captures = tc_new_registers(builder, capture_count);
  pass_captures(frame, op, captures, true);
  meet_block(builder);
  TcWarpGroup outer = frame->group;
  for (int i = 0; i < counts.count && i < starts.count; i++) {
    frame->group = (TcWarpGroup){(int)starts.items[i], (int)counts.items[i], FIRST_PARTITION_BARRIER + i};
    TcRegister own = tc_compute_integer(
        builder, "arith.subi", 32, TC_REGISTERS(warp_number(builder), tc_constant(builder, frame->group.first_warp)));
    int after = tc_new_label(builder);
    tc_add_branch(builder,
                  tc_negate(builder, tc_compare(builder, TC_UNSIGNED_LESS, 32, own,
                                                tc_constant(builder, frame->group.warp_count))),
                  after);
    tc_translate_region(frame, op->regions.items[i + 1], captures, (TcRegisters){0});
    tc_place_label(builder, after);
  }
  frame->group = outer;
  meet_block(builder);
  tc_add_branch(builder, 0, frame->idle_label);
}

void tc_translate_specialisation(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  int index = 0;
  while (index < frame->specialisations.count && frame->specialisations.items[index] != op) index++;
  if (index == frame->specialisations.count || frame->exit_label >= 0) {
    tc_refuse(builder, "is supported only in the kernel's own body");
    return;
  }
  TcRegisters captures = tc_registers_of_all(frame, op->operands);
  pass_captures(frame, op, captures, false);
  give_order(frame, index + 1);
  meet_block(builder);
  tc_translate_region(frame, op->regions.items[0], (TcRegisters){0}, tc_fresh_registers_for(frame, op->results));
  meet_block(builder);
  int after = tc_new_label(builder);
  tc_add_branch(builder, 0, after);
  tc_place_label(builder, frame->idle_label + 1 + index);
  translate_partitions(frame, op, captures.count);
  tc_place_label(builder, after);
}
