#include "compiler/passes/tensor/tiling_plan.h"

#include "compiler/analysis/aliasing.h"
#include "compiler/build/combiners.h"
#include "ir/dialects/tensor/slices.h"

enum {
  MAX_BODY_OPS = 1000,
  ROW_LANES = 128, // Along the last axis of a tile.
  COLUMN_LANES = 16,
  LONG_ROWS = 4,     // In a tile whose rows are longer.
  DOT_LANES = 64,    // Along each axis.
  ADDRESS_BYTES = 8, // Room in each lane for an offset or an index.
};

static bool is_number(const TcType *type) {
  return tc_type_is_int(type) || type->kind == TC_TYPE_FLOAT;
}

static bool is_strided_numbers(const TcType *type) {
  int64_t strides[TC_MAX_RANK];
  int64_t offset;
  return type->kind == TC_TYPE_MEMREF && is_number(type->element) && tc_memref_strides(type, strides, &offset);
}

static bool has_tile_form(const TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    if (!is_number(op->results.items[i]->type)) return false;
  }
  if (tc_op_is(op, TC_OP_MEMREF_LOAD)) return is_strided_numbers(op->operands.items[0]->type);
  if (tc_op_is(op, TC_OP_LINALG_INDEX) || tc_op_is(op, TC_OP_ARITH_CONSTANT)) return true;
  return tc_op_has_trait(op, TC_ELEMENTWISE) &&
         (tc_op_in_dialect(op, TC_DIALECT_ARITH) || tc_op_in_dialect(op, TC_DIALECT_MATH));
}

static const char *check_operands_and_body(TcArena *arena, const TcTilingPlan *plan) {
  for (int i = 0; i < plan->op->operands.count; i++) {
    const TcType *type = plan->op->operands.items[i]->type;
    if (!is_number(type) && !is_strided_numbers(type)) return "an operand is not a strided memref of numbers";
  }
  int count = 0;
  for (const TcOp *op = plan->generic.body->first; op->next; op = op->next) {
    if (!has_tile_form(op)) return tc_arena_format(arena, "'%s' has no form on tiles", tc_op_name(op));
    if (++count > MAX_BODY_OPS) return "its body is too long";
  }
  return tc_is_independent(arena, plan->op) ? NULL : "it may read what it writes";
}

static unsigned loops_of(const TcAffineMap *map) {
  unsigned loops = 0;
  for (int i = 0; i < map->results.count; i++) {
    for (int loop = 0; loop < map->dimension_count; loop++) {
      if (tc_affine_uses_dimension(map->results.items[i], loop)) loops |= 1U << loop;
    }
  }
  return loops;
}

static const char *find_output_loops(TcTilingPlan *plan) {
  const TcAffineMap *maps = plan->generic.maps + plan->generic.inputs.count;
  if (plan->generic.outputs.count == 0) return "it has no output";
  plan->output_loops = loops_of(&maps[0]);
  for (int i = 0; i < plan->generic.outputs.count; i++) {
    if (loops_of(&maps[i]) != plan->output_loops) return "its outputs span different loops";
    for (int j = 0; j < maps[i].results.count; j++) {
      if (maps[i].results.items[j]->lhs) return "an output is indexed by arithmetic";
    }
  }
  return NULL;
}

// The loops that a value of the body varies along.
static unsigned varying_loops(TcArena *arena, const TcTilingPlan *plan, TcValue *value) {
  TcValueList needed = {0};
  TC_PUSH(arena, &needed, value);
  unsigned loops = 0;
  for (int i = 0; i < needed.count; i++) {
    const TcValue *next = needed.items[i];
    if (tc_value_block(next) != plan->generic.body) continue;
    if (!next->op) loops |= loops_of(&plan->generic.maps[next->index]);
    if (tc_op_is(next->op, TC_OP_LINALG_INDEX)) loops |= 1U << tc_op_int(next->op, "dim", 0);
    for (int j = 0; next->op && j < next->op->operands.count; j++) {
      int seen = 0;
      while (seen < needed.count && needed.items[seen] != next->op->operands.items[j]) seen++;
      if (seen == needed.count) TC_PUSH(arena, &needed, next->op->operands.items[j]);
    }
  }
  return loops;
}

static TcValue *old_output(const TcTilingPlan *plan, int output) {
  return plan->generic.body->arguments.items[plan->generic.inputs.count + output];
}

const TcOp *tc_tiling_combiner(const TcTilingPlan *plan, int output) {
  return plan->generic.body->last->operands.items[output]->op;
}

TcValue *tc_tiling_term(const TcTilingPlan *plan, int output) {
  TcValueList operands = tc_tiling_combiner(plan, output)->operands;
  return operands.items[operands.items[0] == old_output(plan, output)];
}

const TcAttr *tc_tiling_neutral(const TcOp *combiner) {
  const TcType *type = tc_op_result(combiner)->type;
  // Formats below 16 bits may lack infinities, NaNs or a negative zero.
  return type->format && type->width < 16 ? NULL : tc_neutral(combiner->context, tc_op_id(combiner), type);
}

static bool may_reorder(const TcTilingPlan *plan) {
  for (int loop = 0; loop < plan->generic.loop_count; loop++) {
    if (!(plan->output_loops >> loop & 1) && !plan->generic.is_reduction[loop]) return false;
  }
  for (int i = 0; i < plan->generic.outputs.count; i++) {
    const TcOp *combiner = tc_tiling_combiner(plan, i);
    const TcValue *old = old_output(plan, i);
    if (!tc_value_has_one_use(old) || old->uses->user != combiner) return false;
    if (!tc_value_has_one_use(tc_op_result(combiner)) || !tc_tiling_neutral(combiner)) return false;
  }
  return true;
}

// Of the given loops, the one with several steps that indexes the latest axis of the first output; or -1.
static int last_output_loop(const TcTilingPlan *plan, unsigned loops) {
  const TcAffineMap *map = &plan->generic.maps[plan->generic.inputs.count];
  for (int i = map->results.count - 1; i >= 0; i--) {
    const TcAffineExpr *index = map->results.items[i];
    if (index->kind != TC_AFFINE_DIMENSION) continue;
    if (loops >> index->value & 1 && plan->extents[index->value] != 1) return (int)index->value;
  }
  return -1;
}

// Of the given loops, the longest with several steps that indexes no output; or -1.
static int longest_reduction(const TcTilingPlan *plan, unsigned loops) {
  int longest = -1;
  for (int loop = 0; loop < plan->generic.loop_count; loop++) {
    if (!((loops & ~plan->output_loops) >> loop & 1) || plan->extents[loop] == 1) continue;
    // Without its sign, an unknown extent is longer than any other.
    if (longest < 0 || (uint64_t)plan->extents[loop] >= (uint64_t)plan->extents[longest]) longest = loop;
  }
  return longest;
}

static void add_axis(TcTilingPlan *plan, int loop, int64_t lanes) {
  if (loop < 0) return;
  plan->axes[plan->axis_count++] = loop;
  plan->sizes[loop] = lanes;
}

static bool plan_dot(TcArena *arena, TcTilingPlan *plan) {
  const TcOp *sum = tc_tiling_combiner(plan, 0);
  const TcOp *product = tc_tiling_term(plan, 0)->op;
  bool is_float = tc_op_is(sum, TC_OP_ARITH_ADDF) && tc_op_is(product, TC_OP_ARITH_MULF);
  bool is_integer = tc_op_is(sum, TC_OP_ARITH_ADDI) && tc_op_is(product, TC_OP_ARITH_MULI);
  if (plan->generic.outputs.count != 1 || !(is_float || is_integer) || tc_op_result(sum)->type->width < 8) return false;

  unsigned first = varying_loops(arena, plan, product->operands.items[0]);
  unsigned second = varying_loops(arena, plan, product->operands.items[1]);
  int column = last_output_loop(plan, first ^ second);
  if (column < 0) return false;
  int swap = (int)(first >> column & 1);
  int row = last_output_loop(plan, swap ? second & ~first : first & ~second);
  plan->folded_loop = longest_reduction(plan, first & second);
  if (row < 0 || plan->folded_loop < 0) return false;

  plan->kind = TC_TILING_DOT;
  plan->factors[0] = product->operands.items[swap];
  plan->factors[1] = product->operands.items[1 - swap];
  add_axis(plan, row, DOT_LANES);
  add_axis(plan, column, DOT_LANES);
  plan->sizes[plan->folded_loop] = DOT_LANES;
  return true;
}

// The loops that step along the rows of the inputs that the body reads.
static unsigned loops_along_rows(const TcTilingPlan *plan) {
  unsigned loops = 0;
  for (int i = 0; i < plan->generic.inputs.count; i++) {
    const TcAffineMap *map = &plan->generic.maps[i];
    if (map->results.count == 0 || !plan->generic.body->arguments.items[i]->uses) continue;
    const TcAffineExpr *last = map->results.items[map->results.count - 1];
    if (last->kind == TC_AFFINE_DIMENSION) loops |= 1U << last->value;
  }
  return loops;
}

// A power of two, which grows only as far as the loop is known to.
static int64_t lanes_along(const TcTilingPlan *plan, int loop, int64_t most_lanes) {
  int64_t lanes = most_lanes < ROW_LANES ? most_lanes : ROW_LANES;
  while (2 * lanes <= most_lanes && lanes < plan->extents[loop]) lanes *= 2;
  return lanes;
}

static int64_t rows_for(int64_t row_lanes) {
  return row_lanes > ROW_LANES ? LONG_ROWS : COLUMN_LANES;
}

// A tile.reduce pays when only the reduction runs along rows, or when there is no other loop for a tile to span.
static bool plan_reduce(TcTilingPlan *plan, int64_t most_lanes) {
  int row = last_output_loop(plan, ~0U);
  unsigned candidates = row < 0 ? ~0U : loops_along_rows(plan);
  if (row >= 0 && candidates >> row & 1) return false;
  plan->folded_loop = longest_reduction(plan, candidates);
  if (plan->folded_loop < 0) return false;
  plan->kind = TC_TILING_REDUCE;
  plan->sizes[plan->folded_loop] = lanes_along(plan, plan->folded_loop, most_lanes);
  add_axis(plan, row, rows_for(plan->sizes[plan->folded_loop]));
  return true;
}

// Whether an input steps along the loop by other than its last axis.
static bool crosses_rows(const TcTilingPlan *plan, int loop) {
  for (int i = 0; i < plan->generic.inputs.count; i++) {
    const TcAffineMap *map = &plan->generic.maps[i];
    for (int axis = 0; axis + 1 < map->results.count; axis++) {
      if (tc_affine_uses_dimension(map->results.items[axis], loop)) return true;
    }
  }
  return false;
}

static bool plan_lanes(TcTilingPlan *plan, int64_t most_lanes) {
  int column = last_output_loop(plan, ~0U);
  if (column < 0) return false;
  plan->kind = TC_TILING_LANES;
  int64_t lanes =
      lanes_along(plan, column, crosses_rows(plan, column) && most_lanes > ROW_LANES ? ROW_LANES : most_lanes);
  add_axis(plan, last_output_loop(plan, ~(1U << column)), rows_for(lanes));
  add_axis(plan, column, lanes);
  return true;
}

static int64_t bytes_of(TcValueList values) {
  int64_t bytes = 0;
  for (int i = 0; i < values.count; i++) bytes += tc_type_byte_size(values.items[i]->type);
  return bytes;
}

// Halves the longest side until the largest tile, which spans the two longest, has room for every value of the body.
static bool fit_sizes(TcTilingPlan *plan, int64_t capacity) {
  int64_t lane_bytes = ADDRESS_BYTES + bytes_of(plan->generic.body->arguments);
  TC_EACH_OP (op, plan->generic.body) lane_bytes += bytes_of(op->results);
  int64_t *sizes = plan->sizes;
  for (int loop = 0; loop < plan->generic.loop_count; loop++) {
    // A long fold is padded instead, so that it halves evenly.
    if (plan->kind == TC_TILING_REDUCE && sizes[loop] > ROW_LANES) continue;
    if (plan->extents[loop] > 0 && plan->extents[loop] < sizes[loop]) sizes[loop] = plan->extents[loop];
  }
  while (true) {
    int longest = 0;
    int64_t second = 1;
    for (int loop = 1; loop < plan->generic.loop_count; loop++) {
      int64_t shorter = sizes[loop] > sizes[longest] ? sizes[longest] : sizes[loop];
      if (shorter > second) second = shorter;
      if (sizes[loop] > sizes[longest]) longest = loop;
    }
    if (sizes[longest] * second * lane_bytes <= capacity) return true;
    if (sizes[longest] == 1) return false;
    sizes[longest] = (sizes[longest] + 1) / 2;
  }
}

const char *tc_tiling_plan(TcArena *arena, TcOp *op, TcTilingLimits limits, TcTilingPlan *plan) {
  *plan = (TcTilingPlan){.op = op, .generic = tc_structured(arena, op)};
  for (int loop = 0; loop < plan->generic.loop_count; loop++) {
    plan->extents[loop] = tc_loop_static_size(&plan->generic, loop);
    plan->sizes[loop] = 1;
  }
  const char *obstacle = check_operands_and_body(arena, plan);
  if (!obstacle) obstacle = find_output_loops(plan);
  if (obstacle) return obstacle;
  bool is_folded = may_reorder(plan) && (plan_dot(arena, plan) || plan_reduce(plan, limits.row_lanes));
  if (!is_folded && !plan_lanes(plan, limits.row_lanes)) return "it has no loop for a tile to span";
  return fit_sizes(plan, limits.capacity) ? NULL : "one lane of its values is more than the memory space holds";
}
