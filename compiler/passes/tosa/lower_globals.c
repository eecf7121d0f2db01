// Puts the globals that hold tensors in memref globals, or makes them constants.
//
//   ml_program.global_load @g    =>    linalg.generic { memref.load of memref.get_global @g }

#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "compiler/passes/tosa/lowering.h"
#include "ir/dialects/globals/globals.h"

static TcValue *get_global(const TcBuilder *builder, const TcOp *global) {
  TcContext *context = builder->context;
  TcOpDraft draft = {.results = TC_TYPES(tc_contiguous_memref(context, tc_op_attr(global, "type")->type)),
                     .attributes =
                         TC_ATTRS({"name", tc_attr_text(context, TC_ATTR_SYMBOL, tc_op_string(global, "sym_name"))})};
  return tc_op_result(tc_build(builder, TC_OP_MEMREF_GET_GLOBAL, &draft));
}

static TcValue *load(const TcBuilder *builder, const TcOp *global) {
  TcValue *memref = get_global(builder, global);
  TcTosaNest nest = tc_tosa_map(builder, (TcValueList){0},
                                tc_container_create_like(builder, tc_op_attr(global, "type")->type, memref));
  return tc_tosa_yield(&nest,
                       tc_container_read(&nest.inside, memref, tc_generic_indices(&nest.inside, memref->type->rank)));
}

static void store(const TcBuilder *builder, const TcOp *global, TcValue *tensor) {
  TcValue *memref = get_global(builder, global);
  TcValueList place = tc_container_sizes(builder, memref);
  TcLoopNest nest = tc_nest_open(builder, (TcValueList){0});
  for (int axis = 0; axis < place.count; axis++) place.items[axis] = tc_nest_add_loop(&nest, place.items[axis], 1);
  tc_container_write(&nest.inside, tc_container_read(&nest.inside, tensor, place), memref, place);
  tc_nest_close(&nest, (TcValueList){0});
}

// It is public, so that what the program leaves in it is still compared.
static void declare_memref(TcOp *global) {
  TcContext *context = global->context;
  TcBuilder builder = tc_builder_after(global);
  const TcAttr *value = tc_op_attr(global, "initial_value");
  TcOpDraft draft = {
      .attributes = TC_ATTRS(
          {"initial_value", value ? value : tc_attr_unit(context)}, {"sym_name", tc_op_attr(global, "sym_name")},
          {"type", tc_attr_type(context, tc_contiguous_memref(context, tc_op_attr(global, "type")->type))})};
  tc_build(&builder, TC_OP_MEMREF_GLOBAL, &draft);
}

static bool lower_global(TcPassRun *run, TcOp *global, TcOpList ops) {
  TcOpList accesses = {0};
  bool is_stored = false;
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!(tc_is_global_load(op) || tc_is_global_store(op)) || !op->block || tc_accessed_global(op) != global) continue;
    TC_PUSH(run->scratch, &accesses, op);
    is_stored |= tc_is_global_store(op);
  }
  const TcType *type = tc_op_attr(global, "type")->type;
  const TcAttr *value = tc_op_attr(global, "initial_value");
  bool has_contents =
      value ? value->kind == TC_ATTR_DENSE && value->type == type : is_stored && tc_op_is(global, TC_OP_TOSA_VARIABLE);
  if (accesses.count > 0 && !(has_contents && tc_type_is_tensor(type) && tc_type_is_static(type)))
    return tc_op_unsupported(global, run->error, "needs to be a tensor with a static shape and an initial value");
  for (int i = 0; i < accesses.count; i++) {
    TcOp *op = accesses.items[i];
    TcBuilder builder = tc_builder_before(op);
    if (tc_is_global_store(op)) {
      store(&builder, global, op->operands.items[0]);
      tc_op_erase(op);
    } else {
      TcValue *contents = is_stored ? load(&builder, global) : tc_build_constant(&builder, value);
      tc_op_replace(op, TC_VALUES(tc_container_cast(&builder, contents, tc_op_result(op)->type)));
    }
  }
  if (is_stored) declare_memref(global);
  tc_op_erase(global);
  return true;
}

static bool lower_globals(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_UTIL_INITIALIZER))
      return tc_op_unsupported(ops.items[i], run->error, "is not supported by the compiler");
  }
  for (int i = 0; i < ops.count; i++) {
    if (tc_is_value_global(ops.items[i]) && !lower_global(run, ops.items[i], ops)) return false;
  }
  return true;
}

const TcPass tc_pass_lower_globals = {
    .name = "lower-globals",
    .summary = "Puts the globals of ml_program, util and TOSA in memref globals, or makes them constants.",
    .produces = "no-ml_program",
    .invalidates = "linalg-on-buffers",
    .creates = "arith linalg memref scf tensor",
    .needs_module = true,
    .run = lower_globals,
};
