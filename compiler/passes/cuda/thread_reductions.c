// One thread's part of a reduction or a scan whose axis lies within a warp.
//
// Each round combines the lanes whose coordinates differ in one bit: two registers, or two threads through a shuffle.
// A reduction starts at the highest bit, which is the interpreter's order; a scan starts at the lowest.
#include "compiler/build/combiners.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/cuda/registers.h"
#include "ir/dialects/tile/threads.h"

// Each list has a vector for each operand of the op.
typedef struct Folding {
  const TcBuilder *builder;
  TcArena *arena;
  const TcOp *op;
  const TcType *tile;
  int axis;
  TcValueList totals; // Of the groups of lanes that the rounds so far have combined.
  int64_t bits;       // That the registers of the totals cover.
} Folding;

typedef struct Halves {
  TcValueList low;
  TcValueList high;
} Halves;

static TcValueList combine_lane_by_lane(const Folding *folding, TcValueList so_far, TcValueList next) {
  int result_count = next.count;
  TcValueList *lanes = TC_NEW_ARRAY(folding->arena, TcValueList, result_count);
  for (int64_t lane = 0; lane < next.items[0]->type->shape[0]; lane++) {
    TcValueList scalars = {0};
    for (int i = 0; i < 2 * result_count; i++) {
      TcValue *row = (i < result_count ? so_far : next).items[i % result_count];
      TC_PUSH(folding->arena, &scalars, tc_row_lane(folding->builder, row, lane));
    }
    scalars = tc_nest_copy_block(folding->builder, tc_op_body(folding->op, 0), scalars);
    for (int i = 0; i < result_count; i++) TC_PUSH(folding->arena, &lanes[i], scalars.items[i]);
  }
  TcValueList results = {0};
  for (int i = 0; i < result_count; i++) TC_PUSH(folding->arena, &results, tc_row_of(folding->builder, lanes[i]));
  return results;
}

static TcValueList combine(const Folding *folding, TcValueList so_far, TcValueList next) {
  if (tc_combines_lanewise(folding->op))
    return tc_build_lanewise_combination(folding->builder, folding->op, so_far, next);
  return combine_lane_by_lane(folding, so_far, next);
}

// A NULL condition is true.
static TcValueList select_each(const Folding *folding, TcValue *condition, TcValueList chosen, TcValueList other) {
  TcValueList results = {0};
  for (int i = 0; i < chosen.count; i++)
    TC_PUSH(folding->arena, &results, tc_vector_select(folding->builder, condition, chosen.items[i], other.items[i]));
  return results;
}

// The registers at the positions, each moved by `step`.
static TcValueList pick_each(const Folding *folding, TcValueList rows, int64_t bits, TcIntList positions,
                             int64_t step) {
  TcIntList moved = {0};
  for (int i = 0; i < positions.count; i++) TC_PUSH(folding->arena, &moved, positions.items[i] | step);
  TcValueList results = {0};
  for (int i = 0; i < rows.count; i++)
    TC_PUSH(folding->arena, &results, tc_registers_at(folding->builder, rows.items[i], bits, moved));
  return results;
}

static TcValue *swap_with_thread(const Folding *folding, TcValue *row, int64_t distance) {
  const TcBuilder *builder = folding->builder;
  TcContext *context = builder->context;
  const TcType *i32 = tc_type_integer(context, 32);
  TcValueList lanes = {0};
  for (int64_t lane = 0; lane < row->type->shape[0]; lane++) {
    TcOpDraft draft = {
        .operands = {TC_VALUES(tc_row_lane(builder, row, lane), tc_build_int(builder, i32, distance),
                               tc_build_int(builder, i32, TC_WARP_SIZE))},
        .attributes = TC_ATTRS({"mode", tc_attr_int(context, i32, TC_SHUFFLE_XOR)}),
    };
    TC_PUSH(folding->arena, &lanes, tc_op_result(tc_build(builder, TC_OP_GPU_SHUFFLE, &draft)));
  }
  return tc_row_of(builder, lanes);
}

static bool commutes(const TcOp *op) {
  const TcBlock *body = tc_op_body(op, 0);
  const TcOp *only = body->first;
  return op->operands.count == 1 && only->next == body->last && tc_op_has_trait(only, TC_COMMUTATIVE) &&
         only->operands.items[0]->block == body && only->operands.items[1]->block == body &&
         body->last->operands.items[0] == tc_op_result(only);
}

// The totals on each side of a bit of the positions. Unless `keeps_sides`, a thread may find them swapped.
static Halves split(Folding *folding, int64_t step, bool keeps_sides) {
  if (folding->bits & step) {
    int64_t bits = folding->bits;
    folding->bits -= step;
    TcIntList positions = tc_positions_in(folding->arena, folding->bits);
    TcValueList low = pick_each(folding, folding->totals, bits, positions, 0);
    return (Halves){low, pick_each(folding, folding->totals, bits, positions, step)};
  }
  TcLayout layout = tc_layout_of(folding->tile);
  int bit = 0;
  while (layout.steps[bit] != step) bit++;
  TcValueList partner = {0};
  for (int i = 0; i < folding->totals.count; i++)
    TC_PUSH(folding->arena, &partner, swap_with_thread(folding, folding->totals.items[i], INT64_C(1) << bit));
  TcValue *is_low = keeps_sides ? tc_thread_lacks_bits(folding->builder, INT64_C(1) << bit) : NULL;
  TcValueList low = select_each(folding, is_low, folding->totals, partner);
  return (Halves){low, select_each(folding, is_low, partner, folding->totals)};
}

// The coordinates of the registers that cover `bits`, with all but the `kept` bits of each cleared.
static TcValue *coordinate_bits(const Folding *folding, int64_t bits, int64_t kept) {
  const TcBuilder *builder = folding->builder;
  TcValue *all = tc_padded_coordinates(builder, folding->tile, folding->axis, tc_positions_in(folding->arena, bits));
  return tc_row_apply(builder, TC_OP_ARITH_ANDI, all, tc_build_index(builder, kept));
}

// Whether the high half starts before the padding, where the low one starts at the `kept` bits. NULL if all do.
static TcValue *has_high_half(const Folding *folding, int64_t bits, int64_t kept, int64_t distance) {
  if (!tc_is_padded(folding->tile, folding->axis)) return NULL;
  TcValue *room = tc_build_index(folding->builder, folding->tile->shape[folding->axis] - distance);
  return tc_row_is_below(folding->builder, coordinate_bits(folding, bits, kept), room);
}

static bool begin(TcRewriter *rewriter, const TcOp *op, Folding *folding) {
  const TcType *tile = op->operands.items[0]->type;
  *folding =
      (Folding){&rewriter->builder, rewriter->run->scratch, op, tile, tc_axis_of(op), .bits = tc_register_bits(tile)};
  TcLayout layout = tc_layout_of(tile);
  if (tc_warp_bits(&layout) & tc_axis_bits(tile, folding->axis))
    return tc_op_unsupported(op, rewriter->run->error,
                             "combines lanes of several warps; run localize-reductions first");
  for (int i = 0; i < op->operands.count; i++)
    TC_PUSH(folding->arena, &folding->totals, tc_converted(rewriter, op->operands.items[i]));
  return true;
}

bool tc_map_reduce(TcRewriter *rewriter, TcOp *op) {
  Folding folding;
  if (!begin(rewriter, op, &folding)) return false;
  int64_t first = (tc_coordinate(folding.tile, folding.axis, -1) + 1) / 2;
  for (int64_t distance = first; distance > 0; distance /= 2) {
    // After the first round no padding is left.
    bool meets_padding = distance == first && tc_is_padded(folding.tile, folding.axis);
    Halves halves = split(&folding, tc_position(folding.tile, folding.axis, distance), meets_padding || !commutes(op));
    TcValue *has_both = meets_padding ? has_high_half(&folding, folding.bits, distance - 1, distance) : NULL;
    folding.totals = select_each(&folding, has_both, combine(&folding, halves.low, halves.high), halves.low);
  }
  for (int i = 0; folding.tile->rank == 1 && i < op->results.count; i++) {
    if (!tc_is_tensor_tile(op->results.items[i]))
      folding.totals.items[i] = tc_row_lane(folding.builder, folding.totals.items[i], 0);
  }
  return tc_replace_op(rewriter, op, folding.totals);
}

// The lanes of the half that comes later take in the total of the other.
static TcValueList scan_round(Folding *folding, TcValueList prefixes, int64_t distance) {
  const TcBuilder *builder = folding->builder;
  bool is_reversed = tc_op_flag(folding->op, "reverse");
  int64_t bits = tc_register_bits(folding->tile);
  Halves halves = split(folding, tc_position(folding->tile, folding->axis, distance), true);
  TcValueList earlier = is_reversed ? halves.high : halves.low;
  TcValueList carries = pick_each(folding, earlier, folding->bits, tc_positions_in(folding->arena, bits), 0);
  TcValueList continued = combine(folding, carries, prefixes);
  TcValue *is_low = tc_row_is_below(builder, coordinate_bits(folding, bits, distance), tc_build_index(builder, 1));
  folding->totals = combine(folding, earlier, is_reversed ? halves.low : halves.high);
  // Forwards, padding comes last, and reaches no other lane.
  if (!is_reversed) return select_each(folding, is_low, prefixes, continued);
  TcValue *has_both = has_high_half(folding, folding->bits, -2 * distance, distance);
  folding->totals = select_each(folding, has_both, folding->totals, halves.low);
  TcValue *continues = tc_and_then(builder, is_low, has_high_half(folding, bits, -2 * distance, distance));
  return select_each(folding, continues, continued, prefixes);
}

// The padding of the results holds no copies.
bool tc_map_scan(TcRewriter *rewriter, TcOp *op) {
  Folding folding;
  if (!begin(rewriter, op, &folding)) return false;
  TcValueList prefixes = folding.totals;
  for (int64_t distance = 1; distance < folding.tile->shape[folding.axis]; distance *= 2)
    prefixes = scan_round(&folding, prefixes, distance);
  return tc_replace_op(rewriter, op, prefixes);
}
