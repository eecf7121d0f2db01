// PTX as IR, so that findings can name its statements. ir/text/parse_ptx.c makes these ops from PTX text.
#include "ir/op.h"

static bool are_strings(const TcAttr *array) {
  for (int i = 0; i < array->elements.count; i++) {
    if (array->elements.items[i]->kind != TC_ATTR_STRING) return false;
  }
  return true;
}

static bool verify_function(const TcOp *op, TcError *error) {
  const TcType *type = tc_function_type(op);
  const TcAttr *parameters = tc_op_attr(op, "parameters");
  bool fits = type && tc_op_body(op, 0) && parameters->elements.count == type->inputs.count &&
              are_strings(parameters) && are_strings(tc_op_attr(op, "returned"));
  if (!fits) return tc_op_error(op, error, "needs a body, and a declaration of each parameter");
  TC_EACH_OP (statement, tc_op_body(op, 0)) {
    if (!tc_op_is(statement, TC_OP_PTX_STATEMENT)) return tc_op_error(statement, error, "cannot stand in PTX");
  }
  return true;
}

static const TcOpDef ops[] = {
    {"ptx.func", .attributes = "sym_name:string function_type:type parameters:array returned:array", .regions = 1,
     .verify = verify_function, .traits = TC_FUNCTION | TC_ISOLATED | TC_NO_TERMINATOR,
     .summary = "A kernel or a device function, with the declarations of its parameters."},
    {"ptx.statement", .attributes = "text:string", .traits = TC_MAY_TRAP, .effects = TC_ANY_EFFECT,
     .summary = "An instruction, a declaration, a label or a brace."},
    {"ptx.variable", .attributes = "text:string", .summary = "A declaration outside any function."},
};

const TcDialect tc_dialect_ptx = {"ptx", .ops = ops, .op_count = TC_COUNT(ops)};
