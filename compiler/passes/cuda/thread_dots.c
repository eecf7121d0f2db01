// One thread's part of a dot on tensor cores: a tile.mma for each 16 x 8 piece of its warp's accumulator, and each step
// along the summed axis. The layouts are such that the thread holds its share of each.
#include "compiler/passes/cuda/registers.h"

enum { LHS, RHS, PIECE_ROWS = 16 };

typedef struct Dot {
  const TcBuilder *builder;
  const TcOp *op;
  TcValue *factors[2];
  int64_t run;   // The neighbours along the summed axis that fill 32 bits.
  int64_t depth; // The terms that one tile.mma sums.
} Dot;

// Beyond the edge the factors are -0 and 0, whose product changes no sum, not even the sign of a zero.
static TcValue *clear_padding(const Dot *dot, int factor, TcValue *fragment, TcIntList terms, int64_t term_count) {
  const TcBuilder *builder = dot->builder;
  TcValue *first = tc_build_value(builder, TC_OP_ARITH_MULI, NULL,
                                  TC_VALUES(tc_thread_bits(builder, 3), tc_build_index(builder, dot->run)));
  TcValue *own = tc_row_apply(builder, TC_OP_ARITH_ADDI, tc_row_constant(builder, terms), first);
  TcValue *is_term = tc_row_is_below(builder, own, tc_build_index(builder, term_count));
  return tc_vector_select(builder, is_term, fragment,
                          tc_build_float(builder, fragment->type, factor == LHS ? -0.0 : 0.0));
}

// A factor's operand of the tile.mma for the piece at a position, from a term on.
static TcValue *fragment_of(const Dot *dot, int factor, int64_t piece, int64_t first_term) {
  TcArena *arena = &dot->builder->context->arena;
  TcLaneMap map = tc_factor_map(dot->op, factor);
  const TcType *tile = map.to;
  int summed = tile->rank - 1 - factor;
  int64_t halves = factor == LHS ? 2 : 1;
  TcIntList positions = {0};
  TcIntList terms = {0};
  for (int64_t i = 0; i < 2 * halves * dot->run; i++) {
    int64_t term = first_term + i % dot->run + i / (halves * dot->run) * (dot->depth / 2);
    int64_t row = tc_position(tile, tile->rank - 2, i / dot->run % halves * (PIECE_ROWS / 2));
    TC_PUSH(arena, &terms, term);
    TC_PUSH(arena, &positions, tc_map_position(&map, piece) + row + tc_position(tile, summed, term));
  }
  TcValue *fragment = tc_registers_at(dot->builder, dot->factors[factor], tc_register_bits(tile), positions);
  bool is_whole = first_term + dot->depth <= tile->shape[summed];
  return is_whole ? fragment : clear_padding(dot, factor, fragment, terms, tile->shape[summed]);
}

static bool has_fragment_layouts(const TcOp *op) {
  const TcType *tile = tc_op_result(op)->type;
  TcLayout layout = tc_layout_of(tile);
  TcLayout expected = layout;
  tc_place_fragment(&expected, tile, tile->rank - 1, 2, tile->rank - 2);
  bool fits = tc_uses_tensor_cores(op) && layout.bit_count > 0 && tc_layouts_equal(&layout, &expected);
  for (int factor = LHS; fits && factor <= RHS; factor++) {
    TcLayout actual = tc_layout_of(op->operands.items[factor]->type);
    expected = tc_factor_layout(op, factor, &layout);
    fits = tc_layouts_equal(&actual, &expected);
  }
  return fits;
}

bool tc_map_dot(TcRewriter *rewriter, TcOp *op) {
  if (!has_fragment_layouts(op)) return false;
  const TcBuilder *builder = &rewriter->builder;
  TcArena *arena = rewriter->run->scratch;
  const TcType *lhs = op->operands.items[LHS]->type;
  Dot dot = {builder, op, .run = 32 / lhs->element->width, .depth = 256 / lhs->element->width};
  for (int factor = LHS; factor <= RHS; factor++)
    dot.factors[factor] = tc_converted(rewriter, op->operands.items[factor]);

  const TcType *tile = tc_op_result(op)->type;
  TcValue *accumulator = tc_converted(rewriter, tc_op_operand(op, "c"));
  int64_t right = tc_position(tile, tile->rank - 1, 1);
  int64_t down = tc_position(tile, tile->rank - 2, PIECE_ROWS / 2);
  TcIntList pieces = tc_positions_in(arena, tc_register_bits(tile) & ~(right | down));
  TcIntList positions = {0};
  TcValueList sums = {0};
  for (int i = 0; i < pieces.count; i++) {
    int64_t piece = pieces.items[i];
    TcIntList own = TC_INTS(piece, piece + right, piece + down, piece + down + right);
    for (int j = 0; j < own.count; j++) TC_PUSH(arena, &positions, own.items[j]);
    TC_PUSH(arena, &sums, tc_registers_at(builder, accumulator, tc_register_bits(tile), own));
  }
  for (int64_t term = 0; term < lhs->shape[lhs->rank - 1]; term += dot.depth) {
    for (int i = 0; i < pieces.count; i++) {
      TcValue *a = fragment_of(&dot, LHS, pieces.items[i], term);
      TcValue *b = fragment_of(&dot, RHS, pieces.items[i], term);
      sums.items[i] = tc_build_value(builder, TC_OP_TILE_MMA, sums.items[i]->type, TC_VALUES(a, b, sums.items[i]));
    }
  }
  return tc_replace_op(rewriter, op,
                       TC_VALUES(tc_sort_registers(builder, tc_row_join(builder, sums), tile, positions)));
}
