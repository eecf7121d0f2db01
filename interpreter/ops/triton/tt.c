// Triton IR: calls, arithmetic, regions, printing and assertions.
#include <inttypes.h>
#include <math.h>

#include "interpreter/deferred.h"
#include "interpreter/kernels/moves.h"
#include "interpreter/kernels/reduce.h"
#include "interpreter/ops/device/device_ops.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/schedule/concurrency.h"
#include "interpreter/values/borrowed.h"
#include "interpreter/values/shapes.h"
#include "ir/dialects/triton/triton.h"

static const void *prepare_fp_to_fp(const TcOp *op, TcArena *arena) {
  TcLaneTypes types = tc_lane_types_of(op);
  bool widens = types.result.width > types.operand.width;
  TcBorrowed *borrowed = tc_borrow(op, arena, tc_lane_op(widens ? TC_OP_ARITH_EXTF : TC_OP_ARITH_TRUNCF));
  bool truncates = tc_op_int(op, "rounding", TC_TT_RTNE) == TC_TT_RTZ;
  borrowed->types.rounding = truncates ? TC_ROUND_TOWARD_ZERO : TC_ROUND_NEAREST_EVEN;
  if (types.result.width <= 8) borrowed->types.flags |= TC_SATURATE;
  return borrowed;
}

// The same function, with no budget for an approximation.
static const void *correctly_rounded(const TcOp *op, TcArena *arena, TcOpId id) {
  TcLaneOp *lane_op = tc_arena_copy(arena, tc_lane_op(id), sizeof *lane_op);
  lane_op->rule = TC_RULE_ROUNDED;
  return tc_borrow(op, arena, lane_op);
}

static const void *prepare_precise_sqrt(const TcOp *op, TcArena *arena) {
  return correctly_rounded(op, arena, TC_OP_MATH_SQRT);
}

static const void *prepare_precise_divf(const TcOp *op, TcArena *arena) {
  return correctly_rounded(op, arena, TC_OP_ARITH_DIVF);
}

static const void *prepare_approx_divf(const TcOp *op, TcArena *arena) {
  return tc_borrow(op, arena, tc_device_op("div.approx", TC_ROUND_NEAREST_EVEN));
}

// `predicate` says whether a NaN goes through.
static int clampf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  double x = in[0].real;
  double low = in[1].real;
  double high = in[2].real;
  double nan_result = types->predicate ? x : low;
  out->real = isnan(x) ? nan_result : x < low ? low : x > high ? high : x;
  return low <= high ? TC_FAULT_NONE : TC_POISON_UNSPECIFIED;
}
TC_LANE_OP(clampf, 3, .rule = TC_RULE_EXACT);

static const void *prepare_clampf(const TcOp *op, TcArena *arena) {
  TcBorrowed *borrowed = tc_borrow(op, arena, &clampf_op);
  borrowed->types.predicate = (int)tc_op_int(op, "propagateNan", 0);
  return borrowed;
}

static bool map_group(TcExec *exec, const TcStep *step, int64_t first, int pack) {
  const TcCode *body = step->regions[0];
  for (int i = 0; i < step->op->operands.count * pack; i++) {
    TcData *argument = tc_new_argument(exec, body, i, 0, NULL);
    if (!argument) return false;
    tc_copy_lane(argument, 0, tc_in(exec, step, i / pack), first + i % pack);
  }
  tc_note_local_progress(exec);
  const TcStep *terminator = tc_run_code(exec, body);
  for (int i = 0; terminator && i < step->op->results.count * pack; i++)
    tc_copy_lane(exec->slots[step->results[i / pack]], first + i % pack, tc_in(exec, terminator, i), 0);
  return terminator != NULL;
}

static bool map_elementwise(TcExec *exec, const TcStep *step) {
  int pack = (int)tc_op_int(step->op, "pack", 1);
  for (int i = 0; i < step->op->results.count; i++) {
    if (!tc_out(exec, step, i)) return false;
  }
  int64_t count = tc_type_element_count(tc_op_result(step->op)->type);
  for (int64_t first = 0; first < count; first += pack) {
    if (!map_group(exec, step, first, pack)) return false;
  }
  return true;
}

static bool histogram(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcData *mask = tc_in_named(exec, step, "mask");
  TcData *bins = tc_out(exec, step, 0);
  if (!bins) return false;
  memset(bins->lanes, 0, (size_t)bins->count * sizeof *bins->lanes);

  TcPoison poison = 0;
  bool could_move = false;
  for (int64_t i = 0; i < source->count; i++) {
    if (mask) poison = tc_worse_poison(poison, tc_lane_poison(mask, i));
    could_move |= mask && tc_lane_is_unstable(mask, i);
    if (mask && !mask->lanes[i].integer) continue;
    poison = tc_worse_poison(poison, tc_lane_poison(source, i));
    could_move |= tc_lane_is_unstable(source, i);
    if (source->lanes[i].bits < (uint64_t)bins->count) bins->lanes[source->lanes[i].bits].integer++;
  }
  int width = tc_op_result(step->op)->type->element->width;
  for (int64_t i = 0; i < bins->count; i++) {
    bins->lanes[i].integer = tc_int_canonical(width, bins->lanes[i].bits);
    if (could_move) tc_data_set_shadow(bins, i, tc_shadow_unbounded((double)bins->lanes[i].integer));
  }
  if (poison) tc_data_poison_all(bins, poison);
  return true;
}

static void print_value(TcText *out, const TcOp *op, int operand, TcLane lane) {
  const TcType *element = tc_element_type(op->operands.items[operand]->type);
  TcScalarType type = tc_lane_type(element);
  TcIntList signs = tc_op_ints(op, "isSigned");
  if (tc_op_flag(op, "hex") || element->kind == TC_TYPE_POINTER) {
    tc_text_format(out, "0x%0*" PRIx64, (type.width + 3) / 4, tc_unsigned(type, (int64_t)tc_lane_to_bits(type, lane)));
  } else if (type.format) {
    tc_text_format(out, "%f", lane.real);
  } else if (operand < signs.count && !signs.items[operand]) {
    tc_text_format(out, "%" PRIu64, tc_unsigned(type, lane.integer));
  } else {
    tc_text_format(out, "%" PRId64, lane.integer);
  }
}

static void print_program(TcText *out, const TcExec *exec) {
  tc_text_format(out, "pid (%" PRId64 ", %" PRId64 ", %" PRId64 ")", exec->program[0], exec->program[1],
                 exec->program[2]);
}

static void print_operand(TcText *out, const TcExec *exec, const TcStep *step, int operand) {
  const TcData *data = tc_in(exec, step, operand);
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < data->count; lane++) {
    print_program(out, exec);
    tc_text_add(out, " idx (");
    for (int i = 0; i < data->rank; i++) tc_text_format(out, "%s%" PRId64, i > 0 ? ", " : "", index[i]);
    tc_text_format(out, ")%s", tc_op_string(step->op, "prefix"));
    if (step->op->operands.count > 1) tc_text_format(out, "(operand %d) ", operand);
    if (tc_lane_poison(data, lane)) {
      tc_text_add(out, "poison");
    } else {
      print_value(out, step->op, operand, data->lanes[lane]);
    }
    tc_text_add_char(out, '\n');
    tc_next_index(data->rank, data->shape, index);
  }
}

static bool print(TcExec *exec, const TcStep *step) {
  for (int i = 0; i < step->op->operands.count; i++) {
    const TcData *data = tc_in(exec, step, i);
    for (int64_t lane = 0; data->poison && lane < data->count; lane++) {
      if (!tc_raise_deferred(exec, data->poison[lane])) return false;
    }
  }
  if (!exec->options->printed) return true;
  TcText text = {0};
  if (step->op->operands.count == 0) {
    print_program(&text, exec);
    tc_text_format(&text, "%s\n", tc_op_string(step->op, "prefix"));
  }
  for (int i = 0; i < step->op->operands.count; i++) print_operand(&text, exec, step, i);
  bool ok = tc_program_print(exec, tc_text_string(&text));
  tc_text_free(&text);
  return ok;
}

static bool run_assert(TcExec *exec, const TcStep *step) {
  const TcData *condition = tc_in(exec, step, 0);
  if (!tc_require_defined(exec, condition, NULL, "condition")) return false;
  for (int64_t i = 0; i < condition->count; i++) {
    if (!condition->lanes[i].integer)
      return tc_undefined(exec, TC_FINDING_ASSERT, condition->rank > 0 ? i : -1, "fails: %s",
                          tc_op_string(step->op, "message"));
  }
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_TT_CALL, .run = tc_run_call},
    {.id = TC_OP_TT_RETURN},
    {TC_OP_TT_BITCAST, tc_run_borrowed, tc_prepare_bitcast, .is_lanewise = true},
    {TC_OP_TT_INT_TO_PTR, tc_run_identity, .is_lanewise = true},
    {TC_OP_TT_PTR_TO_INT, tc_run_identity, .is_lanewise = true},
    {TC_OP_TT_FP_TO_FP, tc_run_borrowed, prepare_fp_to_fp, .is_lanewise = true},
    {TC_OP_TT_PRECISE_SQRT, tc_run_borrowed, prepare_precise_sqrt, .is_lanewise = true},
    {TC_OP_TT_PRECISE_DIVF, tc_run_borrowed, prepare_precise_divf, .is_lanewise = true},
    {TC_OP_TT_APPROX_DIVF, tc_run_borrowed, prepare_approx_divf, .is_lanewise = true},
    {TC_OP_TT_CLAMPF, tc_run_borrowed, prepare_clampf, .is_lanewise = true},
    {TC_OP_TT_REDUCE, .run = tc_run_reduce},
    {.id = TC_OP_TT_REDUCE_RETURN},
    {TC_OP_TT_SCAN, .run = tc_run_scan},
    {.id = TC_OP_TT_SCAN_RETURN},
    {TC_OP_TT_MAP_ELEMENTWISE, .run = map_elementwise},
    {.id = TC_OP_TT_MAP_ELEMENTWISE_RETURN},
    {TC_OP_TT_HISTOGRAM, .run = histogram},
    // Grids run one after another.
    {TC_OP_TT_GRID_DEPENDENCY_WAIT, .run = tc_run_hint},
    {TC_OP_TT_GRID_DEPENDENCY_LAUNCH_DEPENDENTS, .run = tc_run_hint},
    {TC_OP_TT_PRINT, .run = print},
    {TC_OP_TT_ASSERT, .run = run_assert},
};

const TcOpTable tc_ops_tt = {ops, TC_COUNT(ops)};
