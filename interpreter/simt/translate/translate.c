#include "interpreter/simt/translate/translate.h"

bool tc_enter_call(TcCodeBuilder *builder) {
  enum { DEEPEST_CALL = 32 };
  if (++builder->depth > DEEPEST_CALL)
    tc_refuse(builder, "is recursive, or nests calls deeper than the limit of %d", DEEPEST_CALL);
  return !builder->kernel->problem;
}

bool tc_is_for_kernels_alone(const TcOpDef *def) {
  static const char *const prefixes[] = {
      "nvvm.", "nvg.", "ptx.", "ttg.warp_id", "llvm.inline_asm", "llvm.call_intrinsic"};
  for (int i = 0; i < TC_COUNT(prefixes); i++) {
    if (tc_starts_with(def->name, prefixes[i])) return true;
  }
  return false;
}

bool tc_require_runnable(const TcKernel *kernel, TcError *error) {
  return !kernel->problem || tc_op_unsupported(kernel->problem_op, error, "%s", kernel->problem);
}

static bool has_clusters(const TcOp *function) {
  TcIntList sizes = tc_op_ints(function, "nvvm.cluster_dim");
  return tc_shape_element_count(sizes.count, sizes.items) > 1 ||
         tc_op_int(tc_op_parent(function), "ttg.num-ctas", 1) > 1;
}

const TcKernel *tc_translate_kernel(const TcOp *function) {
  TcContext *context = function->context;
  TcSpan key = {(const char *)&function->id, sizeof function->id};
  TcKernel *kernel = tc_map_get(&context->translations, key);
  if (kernel) return kernel;
  kernel = TC_NEW(&context->arena, TcKernel);
  kernel->function = function;
  tc_map_put(&context->translations, key, kernel);

  TcCodeBuilder builder = {kernel, &context->arena, .op = function};
  if (has_clusters(function)) tc_refuse(&builder, "runs in clusters of blocks, which are not supported");
  (tc_op_is(function, TC_OP_PTX_FUNC) ? tc_translate_ptx : tc_translate_llvm)(&builder, function);
  builder.op = function;
  tc_finish_code(&builder);
  tc_map_free(&builder.constants_by_value);
  tc_map_free(&builder.lane_ops);
  tc_map_free(&builder.variables);
  tc_arena_free(&builder.scratch);
  return kernel;
}
