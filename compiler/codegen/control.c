// Constants, loops, branches and calls. Values cross edges through stack slots, which LLVM turns into registers.
#include "compiler/codegen/emitter.h"

static LLVMValueRef variable(TcEmitter *emitter, const TcValue *target) {
  if (!emitter->variables[target->id])
    emitter->variables[target->id] = tc_llvm_slot(emitter, tc_llvm_type(emitter, target->type));
  return emitter->variables[target->id];
}

static void send(TcEmitter *emitter, TcValueList values, TcValueList targets) {
  for (int i = 0; i < values.count; i++)
    LLVMBuildStore(emitter->builder, tc_llvm_value(emitter, values.items[i]), variable(emitter, targets.items[i]));
}

void tc_llvm_receive(TcEmitter *emitter, TcValueList values, TcValueList targets) {
  for (int i = 0; i < values.count; i++) {
    LLVMTypeRef type = tc_llvm_type(emitter, values.items[i]->type);
    emitter->values[values.items[i]->id] =
        LLVMBuildLoad2(emitter->builder, type, variable(emitter, targets.items[i]), "");
  }
}

static LLVMValueRef constant_lane(const TcEmitter *emitter, const TcAttr *attr, const TcType *element, int64_t lane) {
  LLVMValueRef bits = tc_llvm_int(tc_llvm_int_type(emitter, element->width), tc_attr_bits(attr, lane));
  return LLVMConstBitCast(bits, tc_llvm_type(emitter, element));
}

static bool emit_constant(TcEmitter *emitter, const TcOp *op) {
  const TcAttr *attr = tc_op_attr(op, "value");
  const TcType *type = tc_op_result(op)->type;
  if (!tc_type_is_shaped(type)) return tc_llvm_define(emitter, op, constant_lane(emitter, attr, type, 0));
  if (type->kind != TC_TYPE_VECTOR || !attr->dense.bytes)
    return tc_op_unsupported(op, emitter->error, "has no elements that can be compiled");
  LLVMValueRef *lanes = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, type->shape[0]);
  for (int i = 0; i < type->shape[0]; i++) lanes[i] = constant_lane(emitter, attr, type->element, i);
  return tc_llvm_define(emitter, op, LLVMConstVector(lanes, (unsigned)type->shape[0]));
}

static bool emit_any_value(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_define(emitter, op, LLVMConstNull(tc_llvm_type(emitter, tc_op_result(op)->type)));
}

static bool emit_nothing(TcEmitter *emitter, const TcOp *op) {
  (void)emitter;
  (void)op;
  return true;
}

// Emits a region's block, and hands what it yields to the targets.
static bool emit_region(TcEmitter *emitter, const TcBlock *block, TcValueList targets) {
  if (!block) return true;
  if (!tc_llvm_emit_block(emitter, block)) return false;
  send(emitter, block->last->operands, targets);
  return true;
}

// What a trip of scf.for puts on the stack ends with the trip.
static bool emit_trip(TcEmitter *emitter, const TcOp *loop) {
  bool may_grow_stack = !emitter->device && (tc_op_effects(loop) & TC_ALLOCATES) != 0;
  LLVMValueRef top =
      may_grow_stack ? tc_llvm_call(emitter, "llvm.stacksave.p0", tc_llvm_pointer_type(emitter), NULL, 0) : NULL;
  if (!emit_region(emitter, tc_op_body(loop, 0), loop->results)) return false;
  if (top) tc_llvm_intrinsic(emitter, "llvm.stackrestore", &top, 1);
  return true;
}

static bool emit_for(TcEmitter *emitter, const TcOp *op) {
  LLVMBuilderRef builder = emitter->builder;
  const TcBlock *body = tc_op_body(op, 0);
  TcValueList index = tc_values_slice(body->arguments, 0, 1);
  LLVMValueRef upper = tc_llvm_operand(emitter, op, "upperBound");
  LLVMValueRef step = tc_llvm_operand(emitter, op, "step");
  send(emitter, tc_op_operands(op, "lowerBound"), index);
  send(emitter, tc_op_operands(op, "initArgs"), op->results);
  LLVMIntPredicate less = tc_op_flag(op, "unsignedCmp") ? LLVMIntULT : LLVMIntSLT;
  LLVMBasicBlockRef after =
      tc_llvm_only_if(emitter, LLVMBuildICmp(builder, less, tc_llvm_operand(emitter, op, "lowerBound"), upper, ""));
  LLVMBasicBlockRef start = LLVMGetInsertBlock(builder);
  tc_llvm_receive(emitter, index, index);
  tc_llvm_receive(emitter, tc_values_from(body->arguments, 1), op->results);
  if (!emit_trip(emitter, op)) return false;

  // The distance left decides, since the next index may wrap.
  LLVMValueRef current = tc_llvm_value(emitter, index.items[0]);
  LLVMBuildStore(builder, LLVMBuildAdd(builder, current, step, ""), variable(emitter, index.items[0]));
  LLVMValueRef goes_on = LLVMBuildICmp(builder, LLVMIntUGT, LLVMBuildSub(builder, upper, current, ""), step, "");
  LLVMBuildCondBr(builder, goes_on, start, after);
  LLVMPositionBuilderAtEnd(builder, after);
  tc_llvm_receive(emitter, op->results, op->results);
  return true;
}

static bool emit_while(TcEmitter *emitter, const TcOp *op) {
  const TcBlock *test = tc_op_body(op, 0);
  const TcBlock *body = tc_op_body(op, 1);
  LLVMBasicBlockRef start = tc_llvm_new_block(emitter);
  send(emitter, op->operands, test->arguments);
  tc_llvm_continue_in(emitter, start);
  tc_llvm_receive(emitter, test->arguments, test->arguments);
  if (!tc_llvm_emit_block(emitter, test)) return false;
  send(emitter, tc_values_from(test->last->operands, 1), op->results);
  LLVMBasicBlockRef after = tc_llvm_only_if(emitter, tc_llvm_operand(emitter, test->last, "condition"));
  tc_llvm_receive(emitter, body->arguments, op->results);
  if (!emit_region(emitter, body, test->arguments)) return false;
  LLVMBuildBr(emitter->builder, start);
  LLVMPositionBuilderAtEnd(emitter->builder, after);
  tc_llvm_receive(emitter, op->results, op->results);
  return true;
}

static bool emit_if(TcEmitter *emitter, const TcOp *op) {
  LLVMBasicBlockRef otherwise = tc_llvm_only_if(emitter, tc_llvm_operand(emitter, op, "condition"));
  if (!emit_region(emitter, tc_op_body(op, 0), op->results)) return false;
  LLVMBasicBlockRef after = tc_llvm_new_block(emitter);
  LLVMBuildBr(emitter->builder, after);
  LLVMPositionBuilderAtEnd(emitter->builder, otherwise);
  if (!emit_region(emitter, tc_op_body(op, 1), op->results)) return false;
  tc_llvm_continue_in(emitter, after);
  tc_llvm_receive(emitter, op->results, op->results);
  return true;
}

static bool jump(TcEmitter *emitter, const TcOp *op, int successor, TcValueList operands) {
  const TcBlock *target = op->successors.items[successor];
  if (!emitter->blocks[target->id]) {
    emitter->blocks[target->id] = tc_llvm_new_block(emitter);
    TC_PUSH(&emitter->arena, &emitter->reached, target);
  }
  send(emitter, operands, target->arguments);
  LLVMBuildBr(emitter->builder, emitter->blocks[target->id]);
  return true;
}

static void jump_if(TcEmitter *emitter, LLVMValueRef condition, const TcOp *op, int successor, TcValueList operands) {
  LLVMBasicBlockRef otherwise = tc_llvm_only_if(emitter, condition);
  jump(emitter, op, successor, operands);
  LLVMPositionBuilderAtEnd(emitter->builder, otherwise);
}

static bool emit_br(TcEmitter *emitter, const TcOp *op) {
  return jump(emitter, op, 0, op->operands);
}

static bool emit_cond_br(TcEmitter *emitter, const TcOp *op) {
  jump_if(emitter, tc_llvm_operand(emitter, op, "condition"), op, 0, tc_op_operands(op, "trueDestOperands"));
  return jump(emitter, op, 1, tc_op_operands(op, "falseDestOperands"));
}

static bool emit_switch(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef flag = tc_llvm_operand(emitter, op, "flag");
  TcIntList sizes = tc_op_ints(op, "case_operand_segments");
  TcValueList left = tc_op_operands(op, "caseOperands");
  for (int i = 0; i < sizes.count; i++) {
    LLVMValueRef value = tc_llvm_int(LLVMTypeOf(flag), tc_attr_bits(tc_op_attr(op, "case_values"), i));
    LLVMValueRef matches = LLVMBuildICmp(emitter->builder, LLVMIntEQ, flag, value, "");
    jump_if(emitter, matches, op, i + 1, tc_values_slice(left, 0, (int)sizes.items[i]));
    left = tc_values_from(left, (int)sizes.items[i]);
  }
  return jump(emitter, op, 0, tc_op_operands(op, "defaultOperands"));
}

static void fail(TcEmitter *emitter, const TcOp *op, const char *reason) {
  TcText message = {0};
  tc_text_format(&message, "'%s' fails at ", tc_op_name(op));
  tc_origin_print(&message, op->context, op->origin);
  tc_text_format(&message, ": %s", reason);
  LLVMValueRef text = LLVMBuildGlobalString(emitter->builder, tc_text_string(&message), "");
  tc_text_free(&message);
  tc_llvm_service(emitter, offsetof(TcNativeProgram, fail), NULL, &text, 1);
  LLVMBuildUnreachable(emitter->builder);
}

static bool emit_assert(TcEmitter *emitter, const TcOp *op) {
  LLVMBasicBlockRef after =
      tc_llvm_only_if(emitter, LLVMBuildNot(emitter->builder, tc_llvm_operand(emitter, op, "arg"), ""));
  fail(emitter, op, tc_op_string(op, "msg"));
  LLVMPositionBuilderAtEnd(emitter->builder, after);
  return true;
}

static bool emit_unreachable(TcEmitter *emitter, const TcOp *op) {
  if (!tc_op_is(tc_op_parent(op), TC_OP_FUNC_FUNC))
    return tc_op_unsupported(op, emitter->error, "cannot be compiled here");
  fail(emitter, op, "it was reached");
  return true;
}

static bool emit_call(TcEmitter *emitter, const TcOp *op) {
  const TcOp *function = tc_symbol_lookup(op, tc_op_string(op, "callee"));
  if (!function) return tc_op_unsupported(op, emitter->error, "calls a function that the module lacks");
  LLVMValueRef callee = tc_llvm_function(emitter, function);
  if (!callee) return false;
  LLVMValueRef *arguments = TC_NEW_ARRAY(&emitter->arena, LLVMValueRef, op->operands.count + 1);
  arguments[0] = LLVMGetParam(emitter->function, 0);
  for (int i = 0; i < op->operands.count; i++) arguments[i + 1] = tc_llvm_value(emitter, op->operands.items[i]);
  LLVMValueRef results = LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(callee), callee, arguments,
                                        (unsigned)op->operands.count + 1, "");
  for (int i = 0; i < op->results.count; i++)
    emitter->values[op->results.items[i]->id] = LLVMBuildExtractValue(emitter->builder, results, (unsigned)i, "");
  return true;
}

static bool emit_return(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef results = LLVMGetPoison(LLVMGetReturnType(LLVMGlobalGetValueType(emitter->function)));
  for (int i = 0; i < op->operands.count; i++)
    results =
        LLVMBuildInsertValue(emitter->builder, results, tc_llvm_value(emitter, op->operands.items[i]), (unsigned)i, "");
  LLVMBuildRet(emitter->builder, results);
  return true;
}

const TcOpEmitter tc_llvm_control_ops[] = {
    {TC_OP_ARITH_CONSTANT, emit_constant},
    {TC_OP_UB_POISON, emit_any_value},
    {TC_OP_UB_UNREACHABLE, emit_unreachable},
    {TC_OP_LLVM_MLIR_UNDEF, emit_any_value},
    {TC_OP_LLVM_MLIR_POISON, emit_any_value},
    {TC_OP_LLVM_INTR_ASSUME, emit_nothing},
    {TC_OP_SCF_FOR, emit_for},
    {TC_OP_SCF_PARALLEL, tc_llvm_emit_parallel},
    {TC_OP_SCF_WHILE, emit_while},
    {TC_OP_SCF_IF, emit_if},
    {TC_OP_SCF_YIELD, emit_nothing},
    {TC_OP_SCF_CONDITION, emit_nothing},
    {TC_OP_DIST_END, emit_nothing},
    {TC_OP_CF_BR, emit_br},
    {TC_OP_CF_COND_BR, emit_cond_br},
    {TC_OP_CF_SWITCH, emit_switch},
    {TC_OP_CF_ASSERT, emit_assert},
    {TC_OP_TILE_PRINT, tc_llvm_emit_print},
    {TC_OP_TILE_LIBDEVICE, tc_llvm_emit_libdevice},
    {TC_OP_FUNC_CALL, emit_call},
    {TC_OP_DIST_SUBMIT, emit_call},
    {TC_OP_FUNC_RETURN, emit_return},
    {0},
};
