// Functions of the LLVM dialect: their values, blocks, branches and calls.
#include "interpreter/ops/triton/libdevice.h"
#include "interpreter/simt/instructions/accesses.h"
#include "interpreter/simt/translate/llvm_frame.h"

static TcSpan key_of(const int *id) {
  return (TcSpan){(const char *)id, sizeof *id};
}

TcRegisters tc_registers_of(TcFrame *frame, const TcValue *value) {
  const TcRegisters *registers = tc_map_get(&frame->values, key_of(&value->id));
  if (registers) return *registers;
  tc_refuse(frame->builder, "uses a value that could not be translated");
  return tc_new_registers(frame->builder, tc_leaf_count(frame, value->type));
}

TcRegisters tc_registers_of_all(TcFrame *frame, TcValueList values) {
  TcRegisters all = {0};
  for (int i = 0; i < values.count; i++) {
    TcRegisters own = tc_registers_of(frame, values.items[i]);
    for (int j = 0; j < own.count; j++) TC_PUSH(&frame->builder->scratch, &all, own.items[j]);
  }
  return all;
}

TcRegister tc_scalar_operand(TcFrame *frame, const TcOp *op, int operand) {
  TcRegisters registers = tc_registers_of(frame, op->operands.items[operand]);
  return registers.count == 1 ? registers.items[0] : tc_refuse(frame->builder, "needs a scalar as operand %d", operand);
}

// A cast to a type of Triton's keeps the registers as they are, however many those are.
void tc_bind_registers(TcFrame *frame, const TcValue *value, TcRegisters registers) {
  TcArena *arena = &frame->builder->scratch;
  if (tc_llvm_is_value_type(value->type) && tc_llvm_leaf_count(value->type) != registers.count) {
    tc_refuse(frame->builder, "has no meaning here for the type %s", value->type->spelling);
    registers = tc_new_registers(frame->builder, tc_llvm_leaf_count(value->type));
  }
  TcRegisters *kept = TC_NEW(arena, TcRegisters);
  kept->count = registers.count;
  kept->items = TC_NEW_ARRAY(arena, TcRegister, registers.count + 1);
  for (int i = 0; i < registers.count; i++) kept->items[i] = registers.items[i];
  tc_map_put(&frame->values, key_of(&value->id), kept);
}

int64_t tc_leaf_count(TcFrame *frame, const TcType *type) {
  if (tc_llvm_is_value_type(type)) return tc_llvm_leaf_count(type);
  if (!tc_type_is_named(type, "llvm.void"))
    tc_refuse(frame->builder, "uses the type %s, which is not supported in a lowered kernel", type->spelling);
  return 0;
}

void tc_bind_all(TcFrame *frame, TcValueList values, TcRegisters registers) {
  for (int i = 0; i < values.count; i++) {
    int64_t count = tc_leaf_count(frame, values.items[i]->type);
    TcRegisters own = {registers.items, count < registers.count ? (int)count : registers.count, 0};
    tc_bind_registers(frame, values.items[i], own);
    if (own.count > 0) registers = (TcRegisters){registers.items + own.count, registers.count - own.count, 0};
  }
}

TcRegisters tc_fresh_registers_for(TcFrame *frame, TcValueList values) {
  int64_t count = 0;
  for (int i = 0; i < values.count; i++) count += tc_leaf_count(frame, values.items[i]->type);
  TcRegisters registers = tc_new_registers(frame->builder, count);
  tc_bind_all(frame, values, registers);
  return registers;
}

// Branches

// A block gets its label and its arguments' registers when something first branches to it.
static int label_of(TcFrame *frame, const TcBlock *block) {
  const int *known = tc_map_get(&frame->labels, key_of(&block->id));
  if (known) return *known;
  int label = tc_new_label(frame->builder);
  tc_map_put(&frame->labels, key_of(&block->id), tc_arena_copy(&frame->builder->scratch, &label, sizeof label));
  tc_fresh_registers_for(frame, block->arguments);
  return label;
}

static void add_edge(TcFrame *frame, TcRegister condition, const TcBlock *target, TcValueList operands) {
  TcCodeBuilder *builder = frame->builder;
  int label = label_of(frame, target);
  if (operands.count == 0) {
    tc_add_branch(builder, condition, label);
    return;
  }
  int other = tc_new_label(builder);
  if (condition) tc_add_branch(builder, tc_negate(builder, condition), other);
  tc_add_moves(builder, tc_registers_of_all(frame, target->arguments), tc_registers_of_all(frame, operands));
  tc_add_branch(builder, 0, label);
  tc_place_label(builder, other);
}

static void translate_switch(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  TcIntList sizes = tc_op_ints(op, "case_operand_segments");
  TcValueList left = tc_op_operands(op, "caseOperands");
  for (int i = 0; i < sizes.count; left = tc_values_from(left, (int)sizes.items[i++])) {
    TcRegister value = tc_constant(builder, tc_attr_bits(tc_op_attr(op, "case_values"), i));
    TcRegister matches =
        tc_compare(builder, TC_EQUAL, op->operands.items[0]->type->width, tc_scalar_operand(frame, op, 0), value);
    add_edge(frame, matches, op->successors.items[i + 1], tc_values_slice(left, 0, (int)sizes.items[i]));
  }
  add_edge(frame, 0, op->successors.items[0], tc_op_operands(op, "defaultOperands"));
}

static void translate_return(TcFrame *frame, const TcOp *op) {
  if (frame->exit_label < 0) {
    tc_dismiss_warps(frame);
    tc_add_instruction(frame->builder, (TcInstruction){.kind = TC_EXIT});
    return;
  }
  tc_add_moves(frame->builder, frame->results, tc_registers_of_all(frame, op->operands));
  tc_add_branch(frame->builder, 0, frame->exit_label);
}

// Calls

static void call_declaration(TcFrame *frame, const TcOp *op, const char *name) {
  TcCodeBuilder *builder = frame->builder;
  TcRegisters arguments = tc_registers_of_all(frame, op->operands);
  const TcBorrowed *function =
      op->results.count == 1 && op->operands.count > 0 ? tc_find_in_libdevice(op, name, &builder->scratch) : NULL;
  if (function) {
    TcArithmetic plan = {function->op, .types = function->types};
    for (int i = 0; i < op->operands.count && i < TC_MAX_LANE_OPERANDS; i++)
      plan.operands[i] = tc_lane_type(op->operands.items[i]->type);
    tc_bind_all(frame, op->results, TC_REGISTERS(tc_compute(builder, plan, arguments)));
  } else if (tc_add_runtime_call(builder, tc_span(name), arguments)) {
    tc_bind_all(frame, op->results, TC_REGISTERS(tc_constant(builder, 0)));
  } else {
    tc_refuse(builder, "calls @%s, which has no body that can be run", name);
  }
}

static void free_frame(TcFrame *frame) {
  tc_map_free(&frame->values);
  tc_map_free(&frame->labels);
}

static void translate_call(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  const TcOp *function = tc_symbol_lookup(op, tc_op_string(op, "callee"));
  if (function->partly_read) function = function->partly_read;
  if (!tc_op_has_trait(function, TC_FUNCTION) || !tc_op_body(function, 0)) {
    call_declaration(frame, op, tc_op_string(op, "callee"));
    return;
  }
  TcFrame inner = {builder, .group = frame->group};
  TcRegisters arguments = tc_registers_of_all(frame, op->operands);
  TcRegisters results = tc_fresh_registers_for(frame, op->results);
  if (tc_enter_call(builder)) tc_translate_region(&inner, function->regions.items[0], arguments, results);
  builder->depth--;
  free_frame(&inner);
}

static bool translate_control(TcFrame *frame, const TcOp *op) {
  switch (tc_op_id(op)) {
  case TC_OP_LLVM_BR:
  case TC_OP_CF_BR: add_edge(frame, 0, op->successors.items[0], op->operands); break;
  case TC_OP_LLVM_COND_BR:
  case TC_OP_CF_COND_BR:
    add_edge(frame, tc_scalar_operand(frame, op, 0), op->successors.items[0], tc_op_operands(op, "trueDestOperands"));
    add_edge(frame, 0, op->successors.items[1], tc_op_operands(op, "falseDestOperands"));
    break;
  case TC_OP_LLVM_SWITCH:
  case TC_OP_CF_SWITCH: translate_switch(frame, op); break;
  case TC_OP_LLVM_RETURN:
  case TC_OP_TTG_WARP_YIELD:
  case TC_OP_TTG_WARP_RETURN: translate_return(frame, op); break;
  case TC_OP_LLVM_UNREACHABLE: tc_add_trap(frame->builder, TC_FINDING_UNREACHABLE, "is reached"); break;
  case TC_OP_LLVM_CALL: translate_call(frame, op); break;
  case TC_OP_TTG_WARP_SPECIALIZE: tc_translate_specialisation(frame, op); break;
  default: return false;
  }
  return true;
}

static void translate_op(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  builder->op = op;
  tc_mark_op(builder);
  if (op->unread_reason) {
    tc_refuse(builder, "stops here: %s", op->unread_reason->message);
  } else if (!tc_translate_value_op(frame, op) && !translate_control(frame, op) && !tc_translate_memory_op(frame, op) &&
             !tc_translate_assembly_op(frame, op)) {
    tc_refuse(builder, "is not supported in a lowered kernel");
  }
}

// In reverse post-order each block follows those that dominate it. A loop's exit comes after its body, so that lanes
// which leave early wait there.
static TcBlockList order_blocks(TcArena *arena, const TcRegion *region) {
  TcBlockList order = {0};
  TcBlockList stack = {0};
  TcMap visits = {0};
  TC_PUSH(arena, &stack, region->first);
  while (stack.count > 0) {
    TcBlock *block = stack.items[stack.count - 1];
    int *visited = tc_map_get(&visits, key_of(&block->id));
    if (!visited) tc_map_put(&visits, key_of(&block->id), visited = TC_NEW(arena, int));
    TcBlockList successors = block->last->successors;
    if (*visited == successors.count) {
      TC_PUSH(arena, &order, block);
      stack.count--;
      continue;
    }
    TcBlock *next = successors.items[successors.count - ++*visited];
    if (!tc_map_get(&visits, key_of(&next->id))) TC_PUSH(arena, &stack, next);
  }
  tc_map_free(&visits);
  return order;
}

static void translate_blocks(TcFrame *frame, const TcRegion *region) {
  TcCodeBuilder *builder = frame->builder;
  TcBlockList order = order_blocks(&builder->scratch, region);
  for (int i = order.count - 1; i >= 0; i--) {
    if (order.items[i] != region->first) tc_place_label(builder, label_of(frame, order.items[i]));
    for (const TcOp *op = order.items[i]->first; op && !builder->kernel->problem; op = op->next)
      translate_op(frame, op);
  }
}

void tc_translate_region(TcFrame *frame, const TcRegion *region, TcRegisters arguments, TcRegisters results) {
  TcCodeBuilder *builder = frame->builder;
  const TcOp *owner = builder->op;
  int outer_label = frame->exit_label;
  TcRegisters outer_results = frame->results;
  frame->exit_label = tc_new_label(builder);
  frame->results = results;
  tc_bind_all(frame, region->first->arguments, arguments);
  translate_blocks(frame, region);
  builder->op = owner;
  tc_place_label(builder, frame->exit_label);
  frame->exit_label = outer_label;
  frame->results = outer_results;
}

static TcRegister load_argument(TcFrame *frame, const TcOp *function, const TcValue *argument) {
  TcCodeBuilder *builder = frame->builder;
  if (tc_function_argument_attr(function, argument->index, "llvm.byval")) {
    int64_t offset = tc_reserve_parameter(builder, TC_TENSOR_MAP_BYTES, TC_TENSOR_MAP_BYTES);
    return tc_to_generic(builder, tc_constant(builder, offset), TC_SPACE_PARAMETER);
  }
  if (tc_leaf_count(frame, argument->type) != 1 || argument->type->width == 0)
    return tc_refuse(builder, "takes %s, which is not supported", argument->type->spelling);
  int size = tc_type_byte_size(argument->type);
  TcRegister address = tc_constant(builder, tc_reserve_parameter(builder, size, size));
  TcRegister value = tc_new_register(builder);
  tc_add_load(builder, (TcAccessPlan){TC_SPACE_PARAMETER, .size = size, .alignment = size}, address,
              TC_REGISTERS(value));
  return tc_resize(builder, value, size * 8, argument->type->width, false);
}

void tc_translate_llvm(TcCodeBuilder *builder, const TcOp *function) {
  TcFrame frame = {builder, .exit_label = -1};
  const TcBlock *body = tc_op_body(function, 0);
  if (!body) {
    tc_refuse(builder, "has no body");
    return;
  }
  builder->kernel->has_copies = tc_op_attr(tc_op_parent(function), "ttg.num-warps") != NULL;
  builder->kernel->has_whole_warps = builder->kernel->has_copies;
  for (int i = 0; i < body->arguments.count; i++) {
    TcRegister value = load_argument(&frame, function, body->arguments.items[i]);
    tc_bind_registers(&frame, body->arguments.items[i], TC_REGISTERS(value));
  }
  tc_part_warps(&frame, function);
  translate_blocks(&frame, function->regions.items[0]);
  free_frame(&frame);
}
