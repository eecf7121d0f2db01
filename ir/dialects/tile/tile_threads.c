// The ops of the tile dialect that launch kernels, and those that only a kernel's threads run.
#include "ir/dialects/tile/threads.h"
#include "ir/verify.h"

static bool verify_launch(const TcOp *op, TcError *error) {
  const char *name = tc_op_string(op, "callee");
  const TcOp *callee = tc_symbol_lookup(op, name);
  if (!callee) return tc_op_error(op, error, "launches @%s, which the module does not have", name);
  if (!tc_verify_mixed(op, "grid", "static_grid", 3, error)) return false;
  if (!callee->info->dialect) return true;
  const TcType *type = tc_function_type(callee);
  if (!type || type->results.count > 0)
    return tc_op_error(op, error, "needs @%s to be a function with no results", name);
  return tc_verify_types(op, "arguments", tc_op_operands(op, "arguments"), type->inputs, error);
}

static bool verify_shared(const TcOp *op, TcError *error) {
  const TcType *type = tc_op_result(op)->type;
  const TcOp *parent = tc_op_parent(op);
  if (!tc_type_is_static(type) || type->layout || tc_type_is_shaped(type->element))
    return tc_op_error(op, error, "needs a memref of scalars with a static shape and no layout");
  return (parent && tc_op_has_trait(parent, TC_FUNCTION) && op->block == op->block->region->first) ||
         tc_op_error(op, error, "must stand in the entry block of a function");
}

static bool has_lanes(const TcType *vector, int64_t count) {
  return vector->rank == 1 && vector->shape[0] == count;
}

static bool verify_mma(const TcOp *op, TcError *error) {
  const TcType *lhs = tc_op_operand(op, "lhs")->type;
  const TcType *sum = tc_op_result(op)->type;
  const TcFloatFormat *format = lhs->element->format;
  int per_register = format == &tc_f32 ? 1 : 2;
  bool fits = (format == &tc_f16 || format == &tc_bf16 || format == &tc_f32) && has_lanes(lhs, 4 * per_register) &&
              has_lanes(tc_op_operand(op, "rhs")->type, 2 * per_register) && has_lanes(sum, 4) &&
              sum->element->format == &tc_f32;
  return fits || tc_op_error(op, error, "needs 8 and 4 lanes of f16 or bf16, or 4 and 2 of f32, and sums 4 of f32");
}

static bool verify_ldmatrix(const TcOp *op, TcError *error) {
  const TcType *type = tc_op_result(op)->type;
  if (type->element->width != 16 || !(has_lanes(type, 2) || has_lanes(type, 4) || has_lanes(type, 8)))
    return tc_op_error(op, error, "needs to give 2, 4 or 8 lanes of 16 bits");
  return tc_op_operand(op, "base")->type->element == type->element ||
         tc_op_error(op, error, "needs a base that holds %s", type->element->spelling);
}

static const TcOpDef ops[] = {
    {"tile.launch", .operands = "grid:index* arguments*", .attributes = "callee:symbol static_grid:ints",
     .syntax = "$callee grid mixed($grid, $static_grid) ($arguments) attr-dict : (type($arguments))",
     .verify = verify_launch, .traits = TC_CALL | TC_MAY_TRAP, .effects = TC_ANY_EFFECT,
     .summary = "Runs a function once for each program of a grid, and waits for them all.",
     .undefined = "Two programs race, or the grid is over the limits."},
    {"tile.shared", .results = "result:memref", .syntax = "attr-dict : type($result)", .verify = verify_shared,
     .effects = TC_ALLOCATES, .summary = "Memory that the threads of a block share."},
    {"tile.mma", .operands = "lhs:vector rhs:vector acc:vector", .results = "result",
     .types = "rhs = elements(lhs); result = acc",
     .syntax = "$lhs, $rhs, $acc attr-dict : type($lhs), type($rhs) -> type($acc)", .verify = verify_mma,
     .effects = TC_WRITES, .traits = TC_CONTRACTION,
     .summary = "A warp's matrix product, from and to the fragments of PTX's mma.sync.",
     .undefined = "Some lanes of the warp do not reach it."},
    {"tile.ldmatrix", .operands = "base:scalar&pointer|memref offset:index?", .results = "result:vector",
     .attributes = "transpose:unit?",
     .syntax = "$base{[$offset]} {transpose$transpose} attr-dict : type($base) -> type($result)",
     .verify = verify_ldmatrix, .traits = TC_MAY_TRAP, .effects = TC_READS | TC_WRITES,
     .summary = "Loads 8x8 matrices from shared memory as a warp's fragments, as PTX's ldmatrix does.",
     .undefined = "Some lanes of the warp do not reach it, or a row is not 16 aligned bytes of shared memory."},
};

const TcDialect tc_dialect_tile_threads = {"tile", .ops = ops, .op_count = TC_COUNT(ops)};
