#include "compiler/passes/support/counted_loop.h"

TcBuilder tc_open_counted_loop(const TcBuilder *builder, int64_t count, int64_t step, TcValueList initial) {
  TcValueList bounds =
      TC_VALUES(tc_build_index(builder, 0), tc_build_index(builder, count), tc_build_index(builder, step));
  TcOp *loop = tc_build(builder, "scf.for", &(TcOpDraft){.operands = {bounds, initial}});
  TcBlock *body = tc_region_add_block(builder->context, loop->regions.items[0], TC_TYPES(bounds.items[0]->type));
  for (int i = 0; i < initial.count; i++) tc_block_add_argument(builder->context, body, initial.items[i]->type);
  return tc_builder_in(builder, body);
}

TcValueList tc_close_counted_loop(const TcBuilder *body, TcValueList values) {
  return tc_op_parent(tc_build(body, "scf.yield", &(TcOpDraft){.operands = {values}}))->results;
}
