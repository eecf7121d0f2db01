// Moves each linalg.generic on memrefs into a kernel: a private function of its own. The function that it came from
// is left to orchestrate: it allocates, makes views, copies and calls.
//
//   linalg.generic ins(%a) outs(%b) { ... }    =>    func.call @main_kernel_0(%a, %b)

#include "compiler/pass.h"
#include "compiler/passes/support/aliasing.h"
#include "compiler/passes/support/generic.h"
#include "compiler/passes/support/symbols.h"

static const char kernel_mark[] = "tile.kernel";

static bool contains(TcValueList values, const TcValue *value) {
  for (int i = 0; i < values.count; i++) {
    if (values.items[i] == value) return true;
  }
  return false;
}

static TcValueList captured_values(TcArena *arena, const TcOp *op) {
  TcOpList ops = tc_op_collect(arena, op);
  TcValueList captured = {0};
  for (int i = 0; i < ops.count; i++) {
    for (int j = 0; j < ops.items[i]->operands.count; j++) {
      TcValue *value = ops.items[i]->operands.items[j];
      if (!tc_value_is_defined_inside(value, op) && !contains(captured, value)) TC_PUSH(arena, &captured, value);
    }
  }
  return captured;
}

// Constants are copied into the kernel. The other values that the op uses become arguments, and are returned.
static TcValueList fill_kernel(TcArena *arena, TcOp *op, const TcBuilder *inside) {
  TcValueList captured = captured_values(arena, op);
  TcValueList passed = {0};
  TcMapping mapping = {0};
  for (int i = 0; i < captured.count; i++) {
    TcValue *value = captured.items[i];
    if (tc_op_is(value->op, "arith.constant")) {
      tc_op_move(tc_op_clone(value->op, &mapping), inside->block, NULL);
    } else {
      tc_mapping_put(&mapping, value, tc_block_add_argument(op->context, inside->block, value->type));
      TC_PUSH(arena, &passed, value);
    }
  }
  tc_op_move(tc_op_clone(op, &mapping), inside->block, NULL);
  tc_mapping_free(&mapping);
  tc_build(inside, "func.return", &(TcOpDraft){0});
  return passed;
}

static void outline(TcArena *arena, TcOp *op, TcOp *function) {
  TcContext *context = op->context;
  // Inside the kernel nothing tells where its arguments come from.
  if (tc_is_independent(arena, op)) tc_op_set_attr(op, TC_INDEPENDENT, tc_attr_unit(context));
  const char *stem = tc_arena_format(arena, "%s_kernel", tc_op_string(function, "sym_name"));
  const char *name = tc_symbol_fresh_name(tc_op_parent(function), stem);

  TcBuilder outside = tc_builder_before(function);
  outside.origin = op->origin;
  TcOpDraft draft = {.attributes = TC_ATTRS({"sym_name", tc_attr_text(context, TC_ATTR_STRING, name)},
                                            {"sym_visibility", tc_attr_text(context, TC_ATTR_STRING, "private")},
                                            {kernel_mark, tc_attr_unit(context)})};
  TcOp *kernel = tc_build(&outside, "func.func", &draft);
  TcBuilder inside = tc_builder_in(&outside, tc_region_add_block(context, kernel->regions.items[0], (TcTypeList){0}));
  TcValueList passed = fill_kernel(arena, op, &inside);
  tc_symbol_update_type(kernel);

  TcBuilder builder = tc_builder_before(op);
  const TcAttr *callee = tc_attr_text(context, TC_ATTR_SYMBOL, name);
  tc_build(&builder, "func.call", &(TcOpDraft){.operands = {passed}, .attributes = TC_ATTRS({"callee", callee})});
  tc_op_erase(op);
}

static void outline_within(TcArena *arena, const TcOp *parent, TcOp *function) {
  for (int i = 0; i < parent->regions.count; i++) {
    TC_EACH_BLOCK (block, parent->regions.items[i]) {
      TC_EACH_OP_SAFELY (op, block) {
        if (tc_op_is(op, "linalg.generic")) {
          outline(arena, op, function);
        } else if (!tc_op_in_dialect(op, "linalg")) {
          outline_within(arena, op, function);
        }
      }
    }
  }
}

static bool outline_kernels(TcPassRun *run, TcOp *module) {
  TcOpList ops = tc_op_collect(run->scratch, module);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_op_is(op, "func.func") && !tc_op_flag(op, kernel_mark)) outline_within(run->scratch, op, op);
  }
  return true;
}

const TcPass tc_pass_outline_kernels = {
    .name = "outline-kernels",
    .summary = "Moves each linalg.generic on memrefs into a function of its own, and calls that.",
    .needs = "linalg-on-buffers",
    .invalidates = "no-func.call",
    .creates = "func",
    .needs_module = true,
    .run = outline_kernels,
};
