// The ops that compute, and those that only regroup registers and so cost nothing.
#include "interpreter/simt/translate/llvm_frame.h"

static void bind_result(TcFrame *frame, const TcOp *op, TcRegisters registers) {
  tc_bind_registers(frame, tc_op_result(op), registers);
}

static TcRegisters copy_of(TcFrame *frame, const TcValue *value) {
  return tc_registers_of_all(frame, TC_VALUES((TcValue *)value));
}

static void translate_constant(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  const TcType *type = tc_op_result(op)->type;
  // Triton leaves these for the casts from its own types, whose results nothing uses.
  if (!tc_llvm_is_value_type(type)) return;
  const TcAttr *value = tc_op_attr(op, "value");
  TcLeafList leaves = tc_llvm_leaves(&builder->scratch, type);
  TcRegisters registers = {TC_NEW_ARRAY(&builder->scratch, TcRegister, leaves.count + 1), leaves.count, 0};
  for (int i = 0; i < leaves.count; i++) {
    TcScalarType leaf = leaves.items[i].type;
    if (value || tc_op_is(op, TC_OP_LLVM_MLIR_ZERO)) {
      registers.items[i] =
          tc_constant(builder, value ? tc_int_canonical(leaf.width, tc_llvm_constant_bits(value, i, leaf)) : 0);
    } else {
      registers.items[i] =
          i > 0 ? registers.items[0]
                : tc_undefined_constant(builder, tc_op_is(op, TC_OP_LLVM_MLIR_UNDEF) ? TC_POISON_UNSPECIFIED
                                                                                     : TC_POISON_EXPLICIT);
    }
  }
  bind_result(frame, op, registers);
}

static void translate_member(TcFrame *frame, const TcOp *op) {
  TcRegisters whole = copy_of(frame, op->operands.items[0]);
  int64_t first = 0;
  const TcType *member = tc_llvm_locate(op->operands.items[0]->type, tc_op_ints(op, "position"), &first);
  if (tc_leaf_count(frame, op->operands.items[0]->type) == 0) {
    bind_result(frame, op, (TcRegisters){0});
    return;
  }
  TcRegisters part = {whole.items + first, (int)tc_llvm_leaf_count(member), 0};
  if (op->operands.count > 1)
    memcpy(part.items, tc_registers_of(frame, op->operands.items[1]).items, (size_t)part.count * sizeof(TcRegister));
  bind_result(frame, op, op->operands.count > 1 ? whole : part);
}

static void translate_lane(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  bool inserts = tc_op_is(op, TC_OP_LLVM_INSERTELEMENT);
  TcRegisters lanes = copy_of(frame, op->operands.items[0]);
  TcRegister index = tc_scalar_operand(frame, op, 1 + inserts);
  int width = op->operands.items[1 + inserts]->type->width;
  TcRegister found = inserts ? tc_scalar_operand(frame, op, 1) : tc_undefined_constant(builder, TC_POISON_OUT_OF_RANGE);
  for (int i = 0; i < lanes.count; i++) {
    TcRegister is_named =
        tc_compare(builder, TC_EQUAL, width, index, tc_constant(builder, tc_int_canonical(width, (uint64_t)i)));
    if (inserts) lanes.items[i] = tc_select_register(builder, is_named, found, lanes.items[i]);
    if (!inserts) found = tc_select_register(builder, is_named, lanes.items[i], found);
  }
  bind_result(frame, op, inserts ? lanes : TC_REGISTERS(found));
}

static void translate_shuffle(TcFrame *frame, const TcOp *op) {
  TcRegisters both = tc_registers_of_all(frame, op->operands);
  TcIntList mask = tc_op_ints(op, "mask");
  TcRegisters picked = tc_new_registers(frame->builder, mask.count);
  for (int i = 0; i < mask.count; i++) {
    bool is_lane = mask.items[i] >= 0 && mask.items[i] < both.count;
    picked.items[i] = is_lane ? both.items[mask.items[i]] : tc_undefined_constant(frame->builder, TC_POISON_EXPLICIT);
  }
  bind_result(frame, op, picked);
}

static void translate_select(TcFrame *frame, const TcOp *op) {
  TcRegisters conditions = tc_registers_of(frame, op->operands.items[0]);
  TcRegisters chosen = copy_of(frame, op->operands.items[1]);
  TcRegisters others = tc_registers_of(frame, op->operands.items[2]);
  for (int i = 0; i < chosen.count && tc_leaf_count(frame, tc_op_result(op)->type) == chosen.count; i++)
    chosen.items[i] = tc_select_register(frame->builder, conditions.items[conditions.count > 1 ? i : 0],
                                         chosen.items[i], others.items[i]);
  bind_result(frame, op, chosen);
}

static void translate_cast(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  const TcType *from = tc_element_type(op->operands.items[0]->type);
  const TcType *to = tc_element_type(tc_op_result(op)->type);
  TcRegisters lanes = copy_of(frame, op->operands.items[0]);
  if (tc_op_is(op, TC_OP_LLVM_BITCAST)) {
    bind_result(frame, op, tc_regroup(builder, lanes, from->width, to->width));
    return;
  }
  for (int i = 0; i < lanes.count; i++) {
    if (tc_op_is(op, TC_OP_LLVM_ADDRSPACECAST))
      lanes.items[i] = tc_from_generic(builder, tc_to_generic(builder, lanes.items[i], tc_llvm_address_space(from)),
                                       tc_llvm_address_space(to));
    lanes.items[i] = tc_resize(builder, lanes.items[i], from->width, to->width, false);
  }
  bind_result(frame, op, lanes);
}

static void translate_conversion_cast(TcFrame *frame, const TcOp *op) {
  if (op->operands.count != 1 || op->results.count != 1) return;
  const TcType *from = op->operands.items[0]->type;
  const TcType *to = tc_op_result(op)->type;
  // One that has no meaning is refused only if its result is used.
  const TcRegisters *known =
      tc_map_get(&frame->values, (TcSpan){(const char *)&op->operands.items[0]->id, sizeof(int)});
  if (!known || (tc_llvm_is_value_type(to) && tc_llvm_leaf_count(to) != known->count)) return;
  bool resizes = tc_type_is_int(from) && tc_type_is_int(to);
  bind_result(frame, op,
              resizes ? TC_REGISTERS(tc_resize(frame->builder, known->items[0], from->width, to->width, true))
                      : *known);
}

static void translate_lanewise(TcFrame *frame, const TcOp *op, const TcLaneOp *lane_op) {
  TcCodeBuilder *builder = frame->builder;
  TcArithmetic plan = {lane_op, .types = tc_lane_types_of(op)};
  TcRegisters operands[TC_MAX_LANE_OPERANDS];
  TcRegisters results = tc_new_registers(builder, tc_leaf_count(frame, tc_op_result(op)->type));
  for (int i = 0; i < lane_op->arity; i++) {
    plan.operands[i] = tc_lane_type(op->operands.items[i]->type);
    operands[i] = tc_registers_of(frame, op->operands.items[i]);
    tc_leaf_count(frame, op->operands.items[i]->type);
  }
  for (int lane = 0; lane < results.count && !builder->kernel->problem; lane++) {
    TcRegister in[TC_MAX_LANE_OPERANDS];
    for (int i = 0; i < lane_op->arity; i++) in[i] = operands[i].items[operands[i].count > 1 ? lane : 0];
    results.items[lane] = tc_compute(builder, plan, (TcRegisters){in, lane_op->arity, 0});
  }
  bind_result(frame, op, results);
}

static bool is_double_word(const TcValue *value) {
  return tc_type_is_int(value->type) && value->type->width == 128;
}

// NULL unless that op made the value.
static const TcOp *made_by(const TcValue *value, TcOpId id) {
  return value->op && tc_op_is(value->op, id) ? value->op : NULL;
}

// An i128 is run only on its way to the high half of a product: trunc(lshr(mul(zext a, zext b), 64)).
static void translate_high_product(TcFrame *frame, const TcOp *op) {
  const TcOp *shift = made_by(op->operands.items[0], TC_OP_LLVM_LSHR);
  const TcOp *product = shift ? made_by(shift->operands.items[0], TC_OP_LLVM_MUL) : NULL;
  const TcOp *distance = shift ? made_by(shift->operands.items[1], TC_OP_LLVM_MLIR_CONSTANT) : NULL;
  bool fits = product && distance && tc_op_int(distance, "value", 0) == 64 && tc_op_result(op)->type->width == 64;
  TcRegisters factors = {0};
  for (int i = 0; fits && i < 2; i++) {
    const TcOp *extension = made_by(product->operands.items[i], TC_OP_LLVM_ZEXT);
    fits = extension && extension->operands.items[0]->type->width == 64;
    if (fits) TC_PUSH(&frame->builder->scratch, &factors, tc_scalar_operand(frame, extension, 0));
  }
  bind_result(frame, op,
              TC_REGISTERS(fits ? tc_compute_integer(frame->builder, "tt.mulhiui", 64, factors)
                                : tc_refuse(frame->builder, "uses i128, which is not supported")));
}

// False if the op has no i128.
static bool translate_double_word(TcFrame *frame, const TcOp *op) {
  bool may_be_part = tc_op_is(op, TC_OP_LLVM_ZEXT) || tc_op_is(op, TC_OP_LLVM_MUL) || tc_op_is(op, TC_OP_LLVM_LSHR);
  if (may_be_part) return is_double_word(tc_op_result(op));
  if (!tc_op_is(op, TC_OP_LLVM_TRUNC) || !is_double_word(op->operands.items[0])) return false;
  translate_high_product(frame, op);
  return true;
}

bool tc_translate_value_op(TcFrame *frame, const TcOp *op) {
  if (translate_double_word(frame, op)) return true;
  switch (tc_op_id(op)) {
  case TC_OP_LLVM_MLIR_CONSTANT:
  case TC_OP_ARITH_CONSTANT:
  case TC_OP_LLVM_MLIR_ZERO:
  case TC_OP_LLVM_MLIR_UNDEF:
  case TC_OP_LLVM_MLIR_POISON:
  case TC_OP_UB_POISON: translate_constant(frame, op); return true;
  case TC_OP_LLVM_EXTRACTVALUE:
  case TC_OP_LLVM_INSERTVALUE: translate_member(frame, op); return true;
  case TC_OP_LLVM_EXTRACTELEMENT:
  case TC_OP_LLVM_INSERTELEMENT: translate_lane(frame, op); return true;
  case TC_OP_LLVM_SHUFFLEVECTOR: translate_shuffle(frame, op); return true;
  case TC_OP_LLVM_SELECT:
  case TC_OP_ARITH_SELECT: translate_select(frame, op); return true;
  case TC_OP_LLVM_BITCAST:
  case TC_OP_LLVM_PTRTOINT:
  case TC_OP_LLVM_INTTOPTR:
  case TC_OP_LLVM_ADDRSPACECAST: translate_cast(frame, op); return true;
  case TC_OP_BUILTIN_UNREALIZED_CONVERSION_CAST: translate_conversion_cast(frame, op); return true;
  default: break;
  }
  const TcLaneOp *lane_op = op->results.count == 1 ? tc_lane_op(tc_op_id(op)) : NULL;
  if (lane_op) translate_lanewise(frame, op, lane_op);
  return lane_op != NULL;
}
