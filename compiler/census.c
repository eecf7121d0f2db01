#include "compiler/census.h"

#include "base/map.h"

TcCensus tc_census_take(const TcOp *root) {
  TcCensus census = {0};
  census.ops = tc_op_collect(&census.arena, root);
  TcMap seen = {0};
  for (int i = 0; i < census.ops.count; i++) {
    TcOp *op = census.ops.items[i];
    TcSpan name = tc_span(tc_op_name(op));
    if (tc_map_get(&seen, name)) continue;
    tc_map_put(&seen, name, op);
    TC_PUSH(&census.arena, &census.kinds, op);
  }
  tc_map_free(&seen);
  return census;
}

void tc_census_free(TcCensus *census) {
  tc_arena_free(&census->arena);
}
