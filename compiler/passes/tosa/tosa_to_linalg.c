// Rewrites TOSA with linalg.generic, tensor and scf.
//
//   tosa.add %a, %b    =>    linalg.generic ins(%a, %b) outs(%empty) { arith.addf }

#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "compiler/passes/tosa/lowering.h"

static TcValue *size_of(const TcTosaLowering *lowering, int operand, int64_t axis) {
  return tc_container_size(lowering->builder, lowering->in[operand], (int)axis);
}

static TcValue *broadcast_size(const TcTosaLowering *lowering, int axis) {
  const TcBuilder *builder = lowering->builder;
  TcValue *size = tc_build_index(builder, 1);
  for (int i = 0; i < tc_tosa_op(lowering->op)->data_count; i++) {
    int own_axis = axis - lowering->type->rank + lowering->in[i]->type->rank;
    if (own_axis < 0 || lowering->in[i]->type->shape[own_axis] == 1) continue;
    size = tc_tosa_choose(builder, tc_build_folded_compare(builder, TC_EQ, size, tc_build_index(builder, 1)),
                          size_of(lowering, i, own_axis), size);
  }
  return size;
}

static TcValue *open_size(const TcTosaLowering *lowering, int axis) {
  TcValue *size = tc_build_index(lowering->builder, 1);
  for (int i = 0; i < lowering->in[0]->type->rank; i++)
    size = tc_index_mul(lowering->builder, size, size_of(lowering, 0, i));
  for (int i = 0; i < lowering->type->rank; i++) {
    if (i != axis && lowering->type->shape[i] > 0)
      size = tc_tosa_op_with(lowering->builder, TC_OP_ARITH_DIVUI, size, lowering->type->shape[i]);
  }
  return size;
}

static TcValue *joined_size(const TcTosaLowering *lowering, int axis) {
  TcValue *size = size_of(lowering, 0, axis);
  for (int i = 1; axis == tc_op_int(lowering->op, "axis", 0) && i < lowering->op->operands.count; i++)
    size = tc_index_add(lowering->builder, size, size_of(lowering, i, axis));
  return size;
}

static TcValue *dynamic_size(const TcTosaLowering *lowering, int axis) {
  const TcBuilder *builder = lowering->builder;
  const TcOp *op = lowering->op;
  TcTosaForm form = tc_tosa_op(op)->form;
  int from_end = lowering->type->rank - axis;
  if (form == TC_TOSA_BROADCAST || (form == TC_TOSA_MATMUL && from_end > 2)) return broadcast_size(lowering, axis);
  if (form == TC_TOSA_SEARCH) return size_of(lowering, 0, axis + (axis >= tc_op_int(op, "axis", 0)));
  if (form == TC_TOSA_MATMUL) {
    int operand = from_end == 1;
    return size_of(lowering, operand,
                   lowering->in[operand]->type->rank - (tc_op_is(op, TC_OP_TOSA_MATMUL_T) ? 2 : from_end));
  }
  const int64_t *padding = NULL;
  switch (tc_op_id(op)) {
  case TC_OP_TOSA_RESHAPE: return open_size(lowering, axis);
  case TC_OP_TOSA_CONCAT: return joined_size(lowering, axis);
  case TC_OP_TOSA_TRANSPOSE: return size_of(lowering, 0, tc_tosa_list(op, lowering->operands, "perms").items[axis]);
  case TC_OP_TOSA_GATHER: return size_of(lowering, axis == 1, axis);
  case TC_OP_TOSA_SLICE:
    return tc_tosa_op_with(builder, TC_OP_ARITH_SUBI, size_of(lowering, 0, axis),
                           tc_tosa_list(op, lowering->operands, "start").items[axis]);
  case TC_OP_TOSA_TILE:
    return tc_tosa_op_with(builder, TC_OP_ARITH_MULI, size_of(lowering, 0, axis),
                           tc_tosa_list(op, lowering->operands, "multiples").items[axis]);
  case TC_OP_TOSA_PAD:
    padding = lowering->operands[1].values.items + (INT64_C(2) * axis);
    return tc_tosa_op_with(builder, TC_OP_ARITH_ADDI, size_of(lowering, 0, axis), padding[0] + padding[1]);
  default: return size_of(lowering, 0, axis);
  }
}

static bool is_fourier(const TcOp *op) {
  return tc_op_is(op, TC_OP_TOSA_FFT2D) || tc_op_is(op, TC_OP_TOSA_RFFT2D);
}

// The operands of an op on images may have a dynamic batch, and no other dynamic size.
static bool has_dynamic_image(const TcOp *op) {
  TcTosaForm form = tc_tosa_op(op)->form;
  if (form != TC_TOSA_CONVOLUTION && form != TC_TOSA_POOL && !tc_op_is(op, TC_OP_TOSA_RESIZE) && !is_fourier(op))
    return false;
  for (int i = 0; i < tc_tosa_op(op)->data_count; i++) {
    const TcType *type = op->operands.items[i]->type;
    bool is_batched = i == 0 || is_fourier(op);
    if (tc_type_dynamic_count(type) > (is_batched && type->shape[0] == TC_DYNAMIC)) return true;
  }
  return false;
}

// Whether a dynamic batch of one factor could be 1 where the other's is not.
static bool may_broadcast_batch(const TcOp *op) {
  if (tc_tosa_op(op)->form != TC_TOSA_MATMUL) return false;
  const TcType *a = op->operands.items[0]->type;
  const TcType *b = op->operands.items[1]->type;
  for (int back = 3; back <= a->rank && back <= b->rank; back++) {
    int64_t sizes[] = {a->shape[a->rank - back], b->shape[b->rank - back]};
    if (sizes[0] != 1 && sizes[1] != 1 && (sizes[0] == TC_DYNAMIC || sizes[1] == TC_DYNAMIC)) return true;
  }
  return false;
}

static bool has_signedness(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (tc_element_type(values.items[i]->type)->signedness) return true;
  }
  return false;
}

static bool lower_tensor_op(TcPassRun *run, TcOp *op) {
  TcArena *arena = &op->context->arena;
  TcBuilder builder = tc_builder_before(op);
  TcTosaLowering lowering = {&builder, arena, op, op->operands.items, .operands = tc_tosa_static_operands(arena, op)};
  TcTosaShape shape;
  if (!lowering.operands) return tc_op_unsupported(op, run->error, "has no rank, or a shape that is not a constant");
  if (!tc_tosa_infer(op, lowering.operands, &shape, run->error)) return false;
  if (has_dynamic_image(op) || may_broadcast_batch(op))
    return tc_op_unsupported(op, run->error, "has a dynamic size that the compiler does not support");
  if (has_signedness(op->operands) || has_signedness(op->results))
    return tc_op_unsupported(op, run->error, "has integers that are not signless");
  lowering.type = tc_type_shaped(op->context, TC_TYPE_TENSOR, shape.rank, shape.sizes, tc_op_result(op)->type->element);
  for (int axis = 0; axis < shape.rank; axis++)
    TC_PUSH(arena, &lowering.sizes,
            shape.sizes[axis] == TC_DYNAMIC ? dynamic_size(&lowering, axis)
                                            : tc_build_index(&builder, shape.sizes[axis]));

  TcValue *result = tc_lower_tosa_elementwise(&lowering);
  if (!result) result = tc_lower_tosa_move(&lowering);
  if (!result) result = tc_lower_tosa_reduction(&lowering);
  TcValueList results = result ? TC_VALUES(result) : tc_lower_tosa_fourier(&lowering);
  TcValueList cast = {0};
  for (int i = 0; i < results.count; i++)
    TC_PUSH(arena, &cast, tc_container_cast(&builder, results.items[i], op->results.items[i]->type));
  tc_op_replace(op, cast);
  return true;
}

static TcValue *read_condition(const TcBuilder *builder, TcValue *tensor) {
  TcValueList zeros = {0};
  for (int i = 0; i < tensor->type->rank; i++) TC_PUSH(&builder->context->arena, &zeros, tc_build_index(builder, 0));
  return tc_container_read(builder, tensor, zeros);
}

static void lower_yield(TcOp *yield) {
  TcBuilder builder = tc_builder_before(yield);
  const TcOp *parent = tc_op_parent(yield);
  if (tc_op_is(parent, TC_OP_SCF_WHILE) && yield->block == tc_op_body(parent, 0)) {
    tc_build(&builder, TC_OP_SCF_CONDITION,
             &(TcOpDraft){
                 .operands = {TC_VALUES(read_condition(&builder, yield->operands.items[0])), yield->block->arguments}});
  } else {
    tc_build(&builder, TC_OP_SCF_YIELD, &(TcOpDraft){.operands = {yield->operands}});
  }
  tc_op_erase(yield);
}

static void lower_control_flow(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  bool is_loop = tc_op_is(op, TC_OP_TOSA_WHILE_LOOP);
  for (int region = 0; !is_loop && region < op->regions.count; region++) {
    TcBlock *block = tc_op_body(op, region);
    for (int i = block ? block->arguments.count - 1 : -1; i >= 0; i--) {
      tc_value_replace_uses(block->arguments.items[i], op->operands.items[1 + i]);
      tc_block_erase_argument(block, i);
    }
  }
  TcOpDraft draft = {.operands = {is_loop ? op->operands : TC_VALUES(read_condition(&builder, op->operands.items[0]))},
                     .results = tc_types_of(&op->context->arena, op->results)};
  TcOp *lowered = tc_build(&builder, is_loop ? TC_OP_SCF_WHILE : TC_OP_SCF_IF, &draft);
  tc_op_take_regions(lowered, op);
  tc_op_replace(op, lowered->results);
}

static bool lower(TcPassRun *run, TcOp *op) {
  if (tc_op_is(op, TC_OP_TOSA_COND_IF) || tc_op_is(op, TC_OP_TOSA_WHILE_LOOP)) {
    lower_control_flow(op);
  } else if (tc_op_is(op, TC_OP_TOSA_YIELD)) {
    lower_yield(op);
  } else if (!tc_op_has_trait(op, TC_CONSTANT)) {
    return tc_tosa_op(op) ? lower_tensor_op(run, op)
                          : tc_op_unsupported(op, run->error, "is not supported by the compiler");
  }
  return true;
}

// Constants go last, since the other ops read their values.
static bool lower_constant(TcPassRun *run, TcOp *op) {
  if (!tc_op_result(op)->uses) {
    tc_op_erase(op);
    return true;
  }
  if (tc_op_is(op, TC_OP_TOSA_CONST_SHAPE) || has_signedness(op->results))
    return tc_op_unsupported(op, run->error, "is used as a value of a type that arith lacks");
  TcBuilder builder = tc_builder_before(op);
  tc_op_replace(op, TC_VALUES(tc_build_constant(&builder, tc_constant_value(op))));
  return true;
}

static bool tosa_to_linalg(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_in_dialect(ops.items[i], TC_DIALECT_TOSA) && !lower(run, ops.items[i])) return false;
  }
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_op_in_dialect(op, TC_DIALECT_TOSA) && tc_op_has_trait(op, TC_CONSTANT) && !lower_constant(run, op))
      return false;
  }
  return true;
}

const TcPass tc_pass_tosa_to_linalg = {
    .name = "tosa-to-linalg",
    .summary = "Rewrites TOSA with linalg.generic, tensor and scf.",
    .produces = "no-tosa",
    .invalidates = "linalg-on-buffers",
    .creates = "arith linalg math scf tensor",
    .run = tosa_to_linalg,
};
