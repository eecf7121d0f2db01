// Turns each linalg.generic on memrefs into loops that take one element at a time, in the op's own order.
// It takes any body and any aliasing, so it follows tile-linalg and handles what that leaves.
//
//   linalg.generic ins(%a) outs(%b) { BODY }    =>    scf.for %i { memref.load %a[%i]; BODY; memref.store %b[%i] }

#include "compiler/build/containers.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/generic.h"

static TcValueList load_elements(const TcBuilder *builder, const TcOp *op, const TcStructured *generic,
                                 TcValueList point) {
  TcValueList elements = {0};
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *element = op->operands.items[i];
    if (element->type->kind == TC_TYPE_MEMREF && generic->body->arguments.items[i]->uses) {
      element = tc_container_read(builder, element, tc_index_apply(builder, &generic->maps[i], point));
    }
    TC_PUSH(&op->context->arena, &elements, element);
  }
  return elements;
}

static void lower(TcArena *scratch, TcOp *op) {
  TcStructured generic = tc_structured(scratch, op);
  TcBuilder builder = tc_builder_before(op);
  TcValueList point = tc_generic_extents(&builder, op, &generic);
  TcLoopNest nest = tc_nest_open(&builder, (TcValueList){0});
  for (int i = 0; i < point.count; i++) point.items[i] = tc_nest_add_loop(&nest, point.items[i], 1);

  TcOpList indices = tc_generic_index_ops(scratch, op);
  for (int i = 0; i < indices.count; i++) {
    tc_op_replace(indices.items[i], TC_VALUES(point.items[tc_op_int(indices.items[i], "dim", 0)]));
  }
  TcValueList yielded =
      tc_nest_copy_block(&nest.inside, generic.body, load_elements(&nest.inside, op, &generic, point));
  for (int i = 0; i < generic.outputs.count; i++) {
    TcValueList place = tc_index_apply(&nest.inside, &generic.maps[generic.inputs.count + i], point);
    tc_container_write(&nest.inside, yielded.items[i], generic.outputs.items[i], place);
  }
  tc_nest_close(&nest, (TcValueList){0});
  tc_op_erase(op);
}

static bool linalg_to_loops(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = ops.count - 1; i >= 0; i--) {
    TcOp *op = ops.items[i];
    if (!tc_op_is(op, TC_OP_LINALG_GENERIC)) continue;
    if (tc_values_have_tensor(op->operands)) return tc_op_unsupported(op, run->error, "is on tensors, not on memrefs");
    lower(run->scratch, op);
  }
  return true;
}

const TcPass tc_pass_linalg_to_loops = {
    .name = "linalg-to-loops",
    .summary = "Turns linalg.generic on memrefs into scalar loops.",
    .needs = "only-generics linalg-on-buffers no-linalg.softmax no-linalg.pack no-linalg.unpack",
    .produces = "no-linalg",
    .creates = "arith memref scf",
    .run = linalg_to_loops,
};
