// The special functions of the tile dialect.
#include "ir/op.h"

static bool verify_call(const TcOp *op, TcError *error) {
  return op->operands.count > 0 || tc_op_error(op, error, "needs an operand");
}

static const TcOpDef ops[] = {
    {"tile.libdevice", .operands = "operands:int|float*", .results = "result:int|float", .attributes = "symbol:string",
     .types = "operands = shape(result)", .syntax = "$symbol($operands) attr-dict : functional-type",
     .verify = verify_call, .traits = TC_ELEMENTWISE,
     .summary = "A function of libdevice that arith and math lack, on each lane."},
};

const TcDialect tc_dialect_tile_libdevice = {"tile", .ops = ops, .op_count = TC_COUNT(ops)};
