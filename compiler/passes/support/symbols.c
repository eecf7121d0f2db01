#include "compiler/passes/support/symbols.h"

const char *tc_symbol_fresh_name(const TcOp *module, const char *stem) {
  TcMap taken = {0};
  TC_EACH_OP(op, tc_op_body(module, 0)) {
    const char *name = tc_op_string(op, "sym_name");
    if (name) tc_map_put(&taken, tc_span(name), op);
  }
  TcText name = {0};
  int number = 0;
  do {
    tc_text_truncate(&name, 0);
    tc_text_format(&name, "%s_%d", stem, number++);
  } while (tc_map_get(&taken, tc_span(tc_text_string(&name))));
  tc_map_free(&taken);
  return tc_text_finish(&name, &module->context->arena);
}
