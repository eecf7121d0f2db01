// Addresses and accesses in the LLVM dialect.
#include "ir/dialects/llvm/llvm_memory.h"
#include "interpreter/ops/llvm/llvm_atomics.h"
#include "interpreter/simt/instructions/atomics.h"
#include "interpreter/simt/machine/memory.h"
#include "interpreter/simt/translate/llvm_frame.h"

static void bind_scalar(TcFrame *frame, const TcOp *op, TcRegister value) {
  tc_bind_registers(frame, tc_op_result(op), TC_REGISTERS(value));
}

static void translate_address(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  const TcOp *global = tc_symbol_lookup(op, tc_op_string(op, "global_name"));
  if (!tc_op_is(global, TC_OP_LLVM_MLIR_GLOBAL)) {
    tc_refuse(builder, "takes the address of a function, or of a global that cannot be read");
  } else if (tc_op_int(global, "addr_space", 0) == TC_SPACE_SHARED) {
    const TcType *type = tc_op_attr(global, "global_type")->type;
    int64_t alignment = tc_op_int(global, "alignment", 0);
    bind_scalar(
        frame, op,
        tc_shared_variable(builder, global, tc_llvm_size(type), alignment > 0 ? alignment : tc_llvm_alignment(type)));
  } else {
    bind_scalar(frame, op, tc_global_address(builder, global));
  }
}

// An address that leaves its variable is found when it is used, so `inbounds` adds only what `nusw` says.
static void translate_gep(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  TcGepTerms terms = {0};
  tc_llvm_gep_terms(op, &builder->scratch, &terms);
  int64_t promises = tc_op_int(op, "noWrapFlags", 0);
  TcLaneTypes types = {.operand.width = 64, .result.width = 64};
  types.flags = (promises & TC_GEP_NO_UNSIGNED_WRAP ? TC_NO_UNSIGNED_WRAP : 0);
  TcRegister address = tc_scalar_operand(frame, op, 0);
  for (int i = 0; i < terms.count; i++) {
    TcGepTerm term = terms.items[i];
    TcRegister bytes = tc_constant(builder, term.index);
    if (term.operand)
      bytes = tc_resize(builder, tc_scalar_operand(frame, op, term.operand),
                        op->operands.items[term.operand]->type->width, 64, true);
    if (term.size != 1)
      bytes = tc_compute_named(builder, "arith.muli", types, TC_REGISTERS(bytes, tc_constant(builder, term.size)));
    address = tc_compute_named(builder, "arith.addi", types, TC_REGISTERS(address, bytes));
  }
  bind_scalar(frame, op, address);
}

bool tc_is_block_scoped(const TcOp *op) {
  const char *scope = tc_op_string(op, "syncscope");
  return scope && (strcmp(scope, "block") == 0 || strcmp(scope, "cluster") == 0);
}

static TcAccessPlan plan_of(const TcOp *op, const TcValue *pointer, const TcType *type, const char *ordering_name) {
  int64_t ordering = tc_op_int(op, ordering_name, TC_LLVM_NOT_ATOMIC);
  int64_t alignment = tc_op_int(op, "alignment", 0);
  bool is_volatile = tc_op_flag(op, "volatile_");
  return (TcAccessPlan){
      .space = tc_llvm_address_space(pointer->type),
      .size = (int)tc_llvm_stored_size(type),
      .alignment = (int)(alignment > 0 ? alignment : tc_llvm_alignment(type)),
      .is_atomic = ordering != TC_LLVM_NOT_ATOMIC || is_volatile,
      .ordering = {tc_llvm_acquires(ordering) || is_volatile, tc_llvm_releases(ordering), tc_is_block_scoped(op)},
  };
}

// How many leaves from this one on make one access: they are of one size, and lie side by side.
static int run_length(TcLeafList leaves, int first) {
  const TcLeaf *leaf = &leaves.items[first];
  int size = tc_scalar_size(leaf->type);
  int count = 1;
  while (first + count < leaves.count && (count + 1) * size <= TC_WIDEST_ACCESS &&
         leaf[count].type.width == leaf->type.width && leaf[count].offset == leaf->offset + (int64_t)count * size)
    count++;
  return count;
}

static void translate_access(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  bool is_load = tc_op_is(op, TC_OP_LLVM_LOAD);
  const TcValue *value = is_load ? tc_op_result(op) : op->operands.items[0];
  TcRegisters registers = is_load ? tc_new_registers(builder, tc_leaf_count(frame, value->type))
                                  : tc_registers_of_all(frame, tc_values_slice(op->operands, 0, 1));
  if (tc_leaf_count(frame, value->type) != registers.count || builder->kernel->problem) return;
  TcRegister base = tc_scalar_operand(frame, op, !is_load);
  TcAccessPlan plan = plan_of(op, op->operands.items[!is_load], value->type, "ordering");
  TcLeafList leaves = tc_llvm_leaves(&builder->scratch, value->type);
  for (int first = 0, count = 0; first < leaves.count; first += count, plan.alignment = 1) {
    TcLeaf leaf = leaves.items[first];
    if (leaf.bit >= 0 && leaves.count > 1)
      tc_refuse(builder, "accesses a vector of elements narrower than a byte, which is not supported");
    count = run_length(leaves, first);
    plan.size = tc_scalar_size(leaf.type);
    plan.offset = leaf.offset;
    TcRegisters run = {registers.items + first, count, 0};
    for (int i = 0; !is_load && i < count; i++)
      run.items[i] = tc_resize(builder, run.items[i], leaf.type.width, plan.size * 8, false);
    (is_load ? tc_add_load : tc_add_store)(builder, plan, base, run);
    for (int i = 0; is_load && i < count; i++)
      run.items[i] = tc_resize(builder, run.items[i], plan.size * 8, leaf.type.width, false);
  }
  if (is_load) tc_bind_registers(frame, value, registers);
}

static void translate_atomic(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  bool compares = tc_op_is(op, TC_OP_LLVM_CMPXCHG);
  const TcType *type = op->operands.items[1]->type;
  TcScalarType scalar = tc_lane_type(type);
  TcAtomicPlan plan = {plan_of(op, op->operands.items[0], type, compares ? "success_ordering" : "ordering"),
                       .compares = compares};
  plan.update = (TcArithmetic){
      compares ? NULL : tc_llvm_atomic_update(op), {.operand = scalar, .result = scalar}, .operands = {scalar, scalar}};
  if (scalar.width != plan.access.size * 8) tc_refuse(builder, "works on part of a byte, which is not supported");
  TcRegisters values = tc_registers_of_all(frame, tc_values_from(op->operands, 1));
  TcRegister old = tc_new_register(builder);
  tc_add_atomic(builder, plan, tc_scalar_operand(frame, op, 0), values, TC_REGISTERS(old));
  TcRegister has_stored = compares ? tc_compare(builder, TC_EQUAL, scalar.width, old, values.items[0]) : 0;
  tc_bind_registers(frame, tc_op_result(op), compares ? TC_REGISTERS(old, has_stored) : TC_REGISTERS(old));
}

static void translate_alloca(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  const TcType *type = tc_op_attr(op, "elem_type")->type;
  int64_t count = 0;
  if (!tc_is_constant(builder, tc_scalar_operand(frame, op, 0), &count) || count < 0 || count > TC_MOST_LOCAL_BYTES)
    count = !tc_refuse(builder, "has a size that is too large or not constant, which is not supported in a kernel");
  int64_t alignment = tc_op_int(op, "alignment", 0);
  TcRegister offset = tc_constant(builder, tc_reserve_local(builder, count * tc_llvm_size(type),
                                                            alignment > 0 ? alignment : tc_llvm_alignment(type)));
  bool is_generic = tc_llvm_address_space(tc_op_result(op)->type) == TC_SPACE_GENERIC;
  bind_scalar(frame, op, is_generic ? tc_to_generic(builder, offset, TC_SPACE_LOCAL) : offset);
}

static void translate_assumption(TcFrame *frame, const TcOp *op) {
  TcCodeBuilder *builder = frame->builder;
  TcRegister holds = tc_scalar_operand(frame, op, 0);
  if (op->operands.count > 1) {
    TcRegister rest = tc_compute_integer(
        builder, "arith.remui", 64, TC_REGISTERS(tc_scalar_operand(frame, op, 1), tc_scalar_operand(frame, op, 2)));
    holds = tc_compute_integer(builder, "arith.andi", 1,
                               TC_REGISTERS(holds, tc_compare(builder, TC_EQUAL, 64, rest, tc_constant(builder, 0))));
  }
  builder->guard = tc_negate(builder, holds);
  tc_add_trap(builder, TC_FINDING_PROMISE, "assumes something that is false");
  builder->guard = 0;
}

bool tc_translate_memory_op(TcFrame *frame, const TcOp *op) {
  switch (tc_op_id(op)) {
  case TC_OP_LLVM_MLIR_ADDRESSOF: translate_address(frame, op); break;
  case TC_OP_LLVM_GETELEMENTPTR: translate_gep(frame, op); break;
  case TC_OP_LLVM_LOAD:
  case TC_OP_LLVM_STORE: translate_access(frame, op); break;
  case TC_OP_LLVM_ATOMICRMW:
  case TC_OP_LLVM_CMPXCHG: translate_atomic(frame, op); break;
  case TC_OP_LLVM_ALLOCA: translate_alloca(frame, op); break;
  case TC_OP_LLVM_INTR_ASSUME: translate_assumption(frame, op); break;
  default: return false;
  }
  return true;
}
