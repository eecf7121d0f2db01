// The part of MLIR's shape dialect that comes with dynamic StableHLO. A shape is a tensor of so many indices.
#include "ir/dialects/control/control.h"
#include "ir/dialects/control/function.h"
#include "ir/dialects/stablehlo/rules.h"
#include "ir/verify.h"

#define WITNESS "!shape.witness"

static bool are_shapes(const TcOp *op, TcValueList values, TcError *error) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    if (type->kind != TC_TYPE_TENSOR || type->rank != 1 || !tc_type_is_static(type) || type->shape[0] > TC_MAX_RANK ||
        type->element != tc_type_index(op->context))
      return tc_op_unsupported(op, error, "has a shape of the type %s, which is not supported", type->spelling);
  }
  return true;
}

static bool gives_rank(const TcOp *op, int64_t rank, TcError *error) {
  return are_shapes(op, op->results, error) &&
         (tc_op_result(op)->type->shape[0] == rank || tc_op_error(op, error, "gives a shape of the wrong rank"));
}

static bool verify_shape_of(const TcOp *op, TcError *error) {
  return gives_rank(op, op->operands.items[0]->type->rank, error);
}

static bool verify_constant(const TcOp *op, TcError *error) {
  return gives_rank(op, tc_hlo_attr_list(op, "shape").count, error);
}

static bool verify_broadcast(const TcOp *op, TcError *error) {
  if (!are_shapes(op, op->operands, error)) return false;
  int64_t rank = 0;
  for (int i = 0; i < op->operands.count; i++) {
    if (op->operands.items[i]->type->shape[0] > rank) rank = op->operands.items[i]->type->shape[0];
  }
  return !tc_op_is(op, TC_OP_SHAPE_BROADCAST) || gives_rank(op, rank, error);
}

static bool verify_assuming(const TcOp *op, TcError *error) {
  return tc_verify_arguments(op, 0, (TcTypeList){0}, error) &&
         tc_verify_yield(op, 0, tc_types_of(&op->context->arena, op->results), error);
}

static const char mismatch[] = "The shapes do not broadcast.";

static const TcOpDef ops[] = {
    {"shape.shape_of", .operands = "arg:tensor", .results = "result",
     .syntax = "$arg attr-dict : type($arg) -> type($result)", .verify = verify_shape_of,
     .summary = "The sizes of a tensor."},
    {"shape.const_shape", .results = "result", .attributes = "shape:ints", .syntax = "attr-dict $shape : type($result)",
     .upgrade = tc_hlo_upgrade_lists, .verify = verify_constant, .summary = "Those sizes."},
    {"shape.broadcast", .operands = "shapes*", .results = "result", .hints = "error",
     .syntax = "$shapes attr-dict : type($shapes) -> type($result)", .verify = verify_broadcast, .traits = TC_MAY_TRAP,
     .summary = "The shape that its operands broadcast to.", .undefined = mismatch},
    {"shape.cstr_broadcastable", .operands = "shapes*", .results = "result:" WITNESS, .types = "result = " WITNESS,
     .syntax = "$shapes attr-dict : type($shapes)", .verify = verify_broadcast, .traits = TC_MAY_TRAP,
     .effects = TC_WRITES, .summary = "Asserts that shapes broadcast.", .undefined = mismatch},
    {"shape.assuming_all", .operands = "inputs:" WITNESS "*", .results = "result:" WITNESS,
     .types = "inputs = " WITNESS "; result = " WITNESS, .syntax = "$inputs attr-dict",
     .summary = "Stands for several such assertions."},
    {"shape.assuming", .operands = "witness:" WITNESS, .results = "results*", .types = "witness = " WITNESS,
     .regions = 1, .terminator = TC_OP_SHAPE_ASSUMING_YIELD, .syntax = "$witness custom region attr-dict",
     .parse = tc_parse_arrow_results, .print = tc_print_arrow_results, .verify = verify_assuming,
     .traits = TC_CONTROL_FLOW, .summary = "Runs its region once."},
    {"shape.assuming_yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD,
     .summary = "Hands values to the op around it."},
};

const TcDialect tc_dialect_shape = {"shape", .ops = ops, .op_count = TC_COUNT(ops)};
