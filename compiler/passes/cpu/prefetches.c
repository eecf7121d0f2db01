#include "compiler/passes/cpu/prefetches.h"

// A longer burst would only wait for the cache to take it.
enum { LINE_BYTES = 64, MOST_LINES_AT_ONCE = 16 };

void tc_build_prefetch(const TcBuilder *builder, const TcPrefetch *prefetch) {
  TcContext *context = builder->context;
  const TcType *i32 = tc_type_integer(context, 32);
  TcOpDraft draft = {.operands = {TC_VALUES(prefetch->base, prefetch->offset, prefetch->stride)},
                     .attributes = TC_ATTRS({"rows", tc_attr_int(context, i32, prefetch->rows)},
                                            {"length", tc_attr_int(context, i32, prefetch->length)})};
  tc_build(builder, TC_OP_TILE_PREFETCH, &draft);
}

TcOpList tc_prefetches_before(TcArena *arena, const TcOp *op) {
  TcOpList prefetches = {0};
  for (TcOp *before = op->previous; tc_op_is(before, TC_OP_TILE_PREFETCH); before = before->previous)
    TC_PUSH(arena, &prefetches, before);
  return prefetches;
}

static TcValue *divide(TcLaneBuilder *lanes, TcOpId id, TcValue *index, int64_t divisor) {
  return tc_lane_arithmetic(lanes, id, TC_VALUES(index, tc_lane_index(lanes, divisor)));
}

void tc_build_prefetch_share(TcLaneBuilder *lanes, const TcOp *prefetch, TcValue *step, int64_t count) {
  TcPrefetch line = {tc_op_operand(prefetch, "base"), .stride = tc_op_operand(prefetch, "stride"), .rows = 1,
                     .length = 1};
  int64_t element_bytes = tc_type_byte_size(line.base->type->element);
  if (element_bytes <= 0 || element_bytes > LINE_BYTES) return;
  int64_t line_length = LINE_BYTES / element_bytes;
  int64_t rows = tc_op_int(prefetch, "rows", 0);
  int64_t row_lines = (tc_op_int(prefetch, "length", 0) + line_length - 1) / line_length;
  int64_t share = rows > 0 && row_lines > 0 ? (rows * row_lines + count - 1) / count : 0;
  for (int64_t i = 0; i < share && share <= MOST_LINES_AT_ONCE; i++) {
    TcValue *number = tc_lane_add_multiple(lanes, tc_lane_index(lanes, i), step, share);
    line.offset = tc_op_operand(prefetch, "offset");
    if (rows > 1) {
      TcValue *row = divide(lanes, TC_OP_ARITH_DIVUI, number, row_lines);
      TcValue *distance = tc_lane_arithmetic(lanes, TC_OP_ARITH_MULI, TC_VALUES(row, line.stride));
      line.offset = tc_lane_arithmetic(lanes, TC_OP_ARITH_ADDI, TC_VALUES(line.offset, distance));
      number = divide(lanes, TC_OP_ARITH_REMUI, number, row_lines);
    }
    line.offset = tc_lane_add_multiple(lanes, line.offset, number, line_length);
    tc_build_prefetch(&lanes->builder, &line);
  }
}
