#include "interpreter/ops/llvm/globals.h"

#include "interpreter/effects.h"
#include "interpreter/ops/llvm/values.h"

TcArray tc_llvm_global_form(const TcOp *global) {
  TcArray form = {0};
  const TcType *type = tc_op_attr(global, "global_type")->type;
  for (; tc_type_is_named(type, "llvm.array") || type->kind == TC_TYPE_VECTOR; type = tc_llvm_member(type, 0)) {
    if (form.rank < TC_MAX_RANK) form.shape[form.rank++] = 1;
    form.shape[form.rank - 1] *= tc_llvm_member_count(type);
  }
  form.element = tc_lane_type(type);
  return form;
}

TcData *tc_llvm_global_value(TcExec *exec, const TcOp *global) {
  TcArray form = tc_llvm_global_form(global);
  TcData *data = tc_data_create(exec, form.rank, form.shape);
  if (data)
    tc_fill_from_llvm_constant(exec, tc_op_attr(global, "value"), tc_op_attr(global, "global_type")->type, data);
  return data;
}

TcBuffer *tc_llvm_global_buffer(TcExec *exec, const TcOp *global) {
  int64_t size = tc_llvm_size(tc_op_attr(global, "global_type")->type);
  bool has_value = tc_op_attr(global, "value") != NULL;
  TcArray form = tc_llvm_global_form(global);
  TcScalarType element = has_value ? form.element : (TcScalarType){.width = 8};
  bool is_new = false;
  TcBuffer *buffer = tc_global_buffer(exec, global, element, size / tc_scalar_size(element), &is_new);
  if (!buffer || !is_new) return buffer;
  bool ok =
      has_value ? (int64_t)tc_array_size(&form) == size : !tc_attr_has_word(tc_op_attr(global, "linkage"), "external");
  if (!ok) tc_unchecked(exec, "uses a global that is defined elsewhere, or has padding, which is not supported");
  TcData *contents = ok && has_value ? tc_initial_contents(exec, global) : NULL;
  ok = ok && (!has_value ||
              (contents && tc_store(exec, (TcAccess){.element = element}, buffer, 0, contents, 0, contents->count)));
  tc_data_release(contents);
  tc_end_initialising(buffer, tc_op_flag(global, "constant"));
  return ok ? buffer : NULL;
}

static const void *find_global(const TcOp *op, TcArena *arena) {
  (void)arena;
  return tc_symbol_lookup(op, tc_op_string(op, "global_name"));
}

static bool address_of(TcExec *exec, const TcStep *step) {
  if (!tc_op_is(step->plan, TC_OP_LLVM_MLIR_GLOBAL))
    return tc_unchecked(exec, "takes the address of a function, or of a global that cannot be read");
  const TcBuffer *buffer = tc_llvm_global_buffer(exec, step->plan);
  return buffer && tc_out_int(exec, step, 0, (int64_t)buffer->address);
}

static const TcOpMeaning ops[] = {
    {TC_OP_LLVM_MLIR_ADDRESSOF, address_of, .prepare = find_global},
    {.id = TC_OP_LLVM_MLIR_GLOBAL},
};

const TcOpTable tc_ops_llvm_globals = {ops, TC_COUNT(ops)};
