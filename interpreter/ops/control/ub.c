// Values that are not defined, and promises: the ub dialect and its kin in the LLVM dialect.
#include "interpreter/ops/llvm/values.h"

// More than any dialect keeps in a record, so that whatever reads one finds poison.
static const int64_t record_lanes = 128;

static TcData *out_any(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  if (type->kind == TC_TYPE_MEMREF || tc_type_is_named(type, "ttg.memdesc")) {
    int64_t shape[TC_MAX_RANK] = {0};
    for (int i = 0; i < type->rank; i++) shape[i] = type->shape[i] == TC_DYNAMIC ? 0 : type->shape[i];
    return tc_out_view(exec, step, 0, &(TcView){0}, type->rank > 0 ? type->rank : 0, shape);
  }
  if (tc_llvm_is_value_type(type)) return tc_out_leaves(exec, step);
  if (type->kind == TC_TYPE_DIALECT || (type->kind == TC_TYPE_POINTER && tc_type_is_shaped(type->element)))
    return tc_out_shaped(exec, step, 0, 1, &record_lanes);
  if (tc_type_is_static(type)) return tc_out(exec, step, 0);
  tc_unchecked(exec, "makes a tensor of unknown shape");
  return NULL;
}

static bool out_undefined(TcExec *exec, const TcStep *step, TcPoisonCause cause) {
  TcData *result = out_any(exec, step);
  if (result) tc_data_poison_all(result, tc_poison(step->op, cause));
  return result != NULL;
}

static bool run_poison(TcExec *exec, const TcStep *step) {
  return out_undefined(exec, step, TC_POISON_EXPLICIT);
}

static bool run_undef(TcExec *exec, const TcStep *step) {
  return out_undefined(exec, step, TC_POISON_UNSPECIFIED);
}

static bool run_unreachable(TcExec *exec, const TcStep *step) {
  (void)step;
  return tc_undefined(exec, TC_FINDING_UNREACHABLE, -1, "is reached");
}

static bool run_assume(TcExec *exec, const TcStep *step) {
  int64_t holds = 0;
  if (!tc_in_int(exec, step, 0, "condition", &holds)) return false;
  int64_t bundle[] = {0, 1}; // A pointer, and its alignment.
  if (!tc_in_ints(exec, step, tc_op_group(step->op, "bundle"), "alignment", bundle)) return false;
  if (bundle[1] > 0 && bundle[0] % bundle[1] != 0) holds = false;
  return holds || tc_undefined(exec, TC_FINDING_PROMISE, -1, "assumes something that is false");
}

static const TcOpMeaning ops[] = {
    {TC_OP_UB_POISON, .run = run_poison},        {TC_OP_UB_UNREACHABLE, .run = run_unreachable},
    {TC_OP_LLVM_MLIR_POISON, .run = run_poison}, {TC_OP_LLVM_MLIR_UNDEF, .run = run_undef},
    {TC_OP_LLVM_INTR_ASSUME, .run = run_assume},
};

const TcOpTable tc_ops_ub = {ops, TC_COUNT(ops)};
