#include <fenv.h>
#include <math.h>

#include "interpreter/deferred.h"
#include "interpreter/machine.h"
#include "interpreter/rounding/perturb.h"
#include "interpreter/values/lanewise_step.h"
#include "interpreter/values/regular.h"

TC_VECTORISED static void make_canonical(int width, TcLane *lanes, int64_t count) {
  uint64_t mask = UINT64_MAX >> (64 - width);
  uint64_t sign = width == 1 ? 0 : UINT64_C(1) << (width - 1);
  for (int64_t i = 0; i < count; i++) lanes[i].bits = ((lanes[i].bits & mask) ^ sign) - sign;
}

static void finish_lanes(const TcLaneOp *op, const TcLaneTypes *types, TcLane *lanes, int64_t count) {
  const TcFloatFormat *format = types->result.format;
  if (!format) {
    if (types->result.width < 64) make_canonical(types->result.width, lanes, count);
    return;
  }
  if (op->keeps_bits) return;
  for (int64_t i = 0; (types->flags & TC_SATURATE) && i < count; i++) {
    if (fabs(lanes[i].real) > format->largest) lanes[i].real = copysign(format->largest, lanes[i].real);
  }
  if (types->rounding == TC_ROUND_NEAREST_EVEN) {
    tc_round_lanes(format, lanes, count);
    return;
  }
  for (int64_t i = 0; i < count; i++) lanes[i].real = tc_float_round(format, lanes[i].real, types->rounding);
}

// Two roundings in one direction give what one does, so f64 may stand in for narrower formats here too.
static int run_loop(const TcLaneOp *op, const TcLaneTypes *types, const TcLane *const *in, TcLane *out, int64_t count) {
  static const int directions[] = {
      [TC_ROUND_DOWN] = FE_DOWNWARD, [TC_ROUND_UP] = FE_UPWARD, [TC_ROUND_TOWARD_ZERO] = FE_TOWARDZERO};
  if (!tc_rounding_is_directed(types->rounding) || !tc_rule_is_arithmetic(op->rule))
    return op->loop(types, in, out, count);
  fesetround(directions[types->rounding]);
  int faults = op->loop(types, in, out, count);
  fesetround(FE_TONEAREST);
  return faults;
}

static int run_and_finish(const TcLaneOp *op, const TcLaneTypes *types, const TcLane *const *in, TcLane *out,
                          int64_t count) {
  if (op->f32_loop && types->operand.format == &tc_f32 && types->result.format == &tc_f32 &&
      types->rounding == TC_ROUND_NEAREST_EVEN && !(types->flags & TC_SATURATE))
    return op->f32_loop(types, in, out, count);
  int faults = run_loop(op, types, in, out, count);
  finish_lanes(op, types, out, count);
  return faults;
}

static int run_perturbed(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcLane **in, TcLane *out,
                         int64_t count) {
  TcLane operand[TC_LANE_CHUNK];
  int last = op->arity - 1;
  if (op->rule == TC_RULE_APPROXIMATE && types->operand.format && !(op->integer_operands >> last & 1)) {
    tc_perturb_operand(exec, types, in[last], operand, count);
    in[last] = operand;
  }
  int faults = run_loop(op, types, in, out, count);
  tc_perturb_results(exec, op, types, in, out, count);
  in[last] = NULL;
  return faults;
}

static bool is_perturbed(const TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types) {
  return tc_perturbs_lanes(exec) && types->result.format && !op->keeps_bits;
}

int tc_compute_all_lanes(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcLane **in, TcLane *out,
                         int64_t count) {
  if (!is_perturbed(exec, op, types)) return run_and_finish(op, types, in, out, count);
  int faults = run_perturbed(exec, op, types, in, out, count);
  finish_lanes(op, types, out, count);
  return faults;
}

static int run_in_chunks(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in,
                         TcData *out) {
  TcLane spread[TC_MAX_LANE_OPERANDS][TC_LANE_CHUNK];
  int faults = 0;
  for (int64_t first = 0; first < out->count; first += TC_LANE_CHUNK) {
    int64_t count = out->count - first < TC_LANE_CHUNK ? out->count - first : TC_LANE_CHUNK;
    const TcLane *lanes[TC_MAX_LANE_OPERANDS];
    for (int i = 0; i < op->arity; i++) {
      for (int64_t lane = 0; first == 0 && in[i]->count == 1 && lane < count; lane++) spread[i][lane] = in[i]->lanes[0];
      lanes[i] = in[i]->count == 1 ? spread[i] : in[i]->lanes + first;
    }
    faults |= tc_compute_all_lanes(exec, op, types, lanes, out->lanes + first, count);
  }
  return faults;
}

static int run_lanes(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out) {
  if (is_perturbed(exec, op, types)) return run_in_chunks(exec, op, types, in, out);
  const TcLane *lanes[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < op->arity; i++) {
    if (in[i]->count != out->count) return run_in_chunks(exec, op, types, in, out);
    lanes[i] = in[i]->lanes;
  }
  return run_and_finish(op, types, lanes, out->lanes, out->count);
}

int tc_evaluate_lane(const TcLaneOp *op, const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  const TcLane *lanes[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < op->arity; i++) lanes[i] = &in[i];
  int fault = op->loop(types, lanes, out, 1);
  if (!types->result.format) out->integer = tc_int_canonical(types->result.width, out->bits);
  return fault;
}

// `x & 0` and `x | -1` are the same whatever an unspecified x is.
static bool is_absorbed(const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, int64_t lane) {
  int64_t absorbing = op->absorbs == TC_ABSORBS_ZEROS ? 0 : tc_int_canonical(types->result.width, UINT64_MAX);
  for (int i = 0; op->absorbs != TC_ABSORBS_NOTHING && i < op->arity; i++) {
    int64_t own = tc_serving_lane(in[i], lane);
    if (!tc_lane_poison(in[i], own) && in[i]->lanes[own].integer == absorbing) return true;
  }
  return false;
}

TC_VECTORISED static void merge_poison(TcPoison *poison, int64_t count, const TcData *from) {
  const TcPoison *own = from->poison;
  if (from->count == count) {
    for (int64_t lane = 0; lane < count; lane++) poison[lane] = tc_worse_poison(poison[lane], own[lane]);
  } else {
    for (int64_t lane = 0; lane < count; lane++) poison[lane] = tc_worse_poison(poison[lane], own[0]);
  }
}

static void inherit_poison(const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out) {
  TcPoison *poison = out->poison = tc_allocate((size_t)out->count * sizeof(TcPoison));
  for (int i = 0; i < op->arity; i++) {
    if (in[i]->poison) merge_poison(poison, out->count, in[i]);
  }
  for (int64_t lane = 0; op->absorbs != TC_ABSORBS_NOTHING && lane < out->count; lane++) {
    if (poison[lane] && tc_poison_cause(poison[lane]) < TC_POISON_EXPLICIT && is_absorbed(op, types, in, lane))
      poison[lane] = 0;
  }
}

static bool breaks_fast_math(unsigned flags, double value) {
  return ((flags & TC_NO_NANS) && isnan(value)) || ((flags & TC_NO_INFINITIES) && isinf(value));
}

bool tc_breaks_fast_math(const TcLaneOp *op, const TcLaneTypes *types, const TcLane *in, TcLane out) {
  for (int i = 0; types->operand.format && i < op->arity; i++) {
    if (!(op->integer_operands >> i & 1) && breaks_fast_math(types->flags, in[i].real)) return true;
  }
  return types->result.format && breaks_fast_math(types->flags, out.real);
}

// `poison` is 0 until a lane of the op has faulted.
static bool fault_in_division(TcExec *exec, int fault, TcData *out, int64_t lane, TcPoison *poison) {
  if (!*poison) {
    const char *what = fault == TC_FAULT_DIVISION ? "by zero" : "the most negative integer by -1";
    tc_undefined(exec, TC_FINDING_DIVISION, out->count > 1 ? lane : -1, "divides %s", what);
    if (fault != TC_FAULT_DIVISION || !tc_defers_findings(exec)) return false;
    *poison = tc_defer_finding(exec);
  }
  tc_data_set_poison(out, lane, *poison);
  return true;
}

// A divisor that is poison could be zero. One that waits to be reported hands that on to the quotient.
static bool require_divisor(TcExec *exec, const TcData *divisor) {
  for (int64_t lane = 0; divisor->poison && lane < divisor->count; lane++) {
    TcPoison poison = divisor->poison[lane];
    if (poison && tc_poison_cause(poison) != TC_POISON_DEFERRED)
      return tc_poison_used(exec, poison, divisor->count > 1 ? lane : -1, "divisor");
  }
  return true;
}

// Finds which lanes faulted, one by one.
static bool judge_lanes(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in,
                        TcData *out) {
  TcPoison deferred = 0;
  for (int64_t lane = 0; lane < out->count; lane++) {
    TcLane lanes[TC_MAX_LANE_OPERANDS];
    for (int i = 0; i < op->arity; i++) lanes[i] = in[i]->lanes[tc_serving_lane(in[i], lane)];
    int fault = tc_evaluate_lane(op, types, lanes, &(TcLane){0});
    TcPoison poison = tc_lane_poison(out, lane);
    if (poison && (fault != TC_FAULT_DIVISION || tc_poison_cause(poison) == TC_POISON_DEFERRED)) continue;
    if (fault >= TC_FAULT_DIVISION) {
      if (!fault_in_division(exec, fault, out, lane, &deferred)) return false;
      continue;
    }

    if (tc_breaks_fast_math(op, types, lanes, out->lanes[lane])) fault = TC_POISON_FAST_MATH;
    if (fault) tc_data_set_poison(out, lane, tc_poison(exec->step->op, (TcPoisonCause)fault));
  }
  return true;
}

static bool apply(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out) {
  bool has_poison = false;
  for (int i = 0; i < op->arity; i++) {
    has_poison |= in[i]->poison != NULL;
    if (in[i]->count != out->count && in[i]->count != 1)
      return tc_undefined(exec, TC_FINDING_SHAPE, -1, "has operands of different sizes");
  }
  if (types->rounding == TC_ROUND_NEAREST_AWAY && types->result.format == &tc_f64 && tc_rule_is_arithmetic(op->rule))
    return tc_unchecked(exec, "rounds ties in f64 away from zero, which is not supported");
  if (out->poison) tc_data_drop_poison(out);
  if (has_poison && op->traps_on_poison && !require_divisor(exec, in[op->arity - 1])) return false;

  int faults = run_lanes(exec, op, types, in, out);
  if (has_poison) inherit_poison(op, types, in, out);
  if ((faults || (types->flags & (TC_NO_NANS | TC_NO_INFINITIES))) && !judge_lanes(exec, op, types, in, out))
    return false;
  if (exec->options->wide) tc_shadow_lanes(exec, op, types, in, out);
  return true;
}

static bool may_flush(const TcOp *op, TcFlushing flushing) {
  if (tc_op_is(op, TC_OP_MATH_SQRT) || tc_op_is(op, TC_OP_MATH_RSQRT) || tc_op_is(op, TC_OP_MATH_FLOOR)) return true;
  // Triton has instructions of its own for these.
  bool is_native = tc_op_is(op, TC_OP_MATH_EXP) || tc_op_is(op, TC_OP_MATH_FMA) || tc_op_is(op, TC_OP_MATH_ABSF);
  return flushing == TC_FLUSHES_LIBDEVICE &&
         (tc_op_is(op, TC_OP_TT_EXTERN_ELEMENTWISE) || (tc_op_in_dialect(op, TC_DIALECT_MATH) && !is_native));
}

static void flush(TcData *data) {
  for (int64_t i = 0; i < data->count; i++) {
    double *lane = &data->lanes[i].real;
    if (!(fabs(*lane) < tc_float_smallest_normal(&tc_f32))) continue;
    *lane = copysign(0, *lane);
    if (data->shadows) tc_data_set_shadow(data, i, tc_shadow_exact(*lane));
  }
}

static bool apply_flushed(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in,
                          TcData *out) {
  TcData *flushed[TC_MAX_LANE_OPERANDS] = {0};
  bool ok = true;
  for (int i = 0; ok && i < op->arity; i++) {
    flushed[i] = tc_data_clone(exec, in[i]);
    ok = flushed[i] != NULL;
    if (ok && !(op->integer_operands >> i & 1)) flush(flushed[i]);
  }
  ok = ok && apply(exec, op, types, (const TcData *const *)flushed, out);
  if (ok && types->result.format == &tc_f32) flush(out);
  for (int i = 0; i < op->arity; i++) tc_data_release(flushed[i]);
  return ok;
}

bool tc_apply(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out) {
  TcFlushing flushing = exec->options->flushing;
  bool flushes = flushing && types->operand.format == &tc_f32 && exec->step && may_flush(exec->step->op, flushing);
  return flushes ? apply_flushed(exec, op, types, in, out) : apply(exec, op, types, in, out);
}

TcData *tc_out_lanewise(TcExec *exec, const TcStep *step, int result, const TcData *const *in, int count) {
  const TcData *model = in[0];
  for (int i = 1; i < count; i++) {
    if (in[i]->rank == 0) continue;
    // In a region that runs on many lanes at once, the values are scalars to the IR, and only their counts matter.
    bool is_shaped = tc_type_is_shaped(step->op->results.items[result]->type);
    if (model->rank > 0 && is_shaped && !tc_have_one_shape(model, in[i])) {
      tc_undefined(exec, TC_FINDING_SHAPE, -1, "has operands of different shapes");
      return NULL;
    }
    if (model->rank == 0 || model->count == 1) model = in[i];
  }
  return tc_out_shaped(exec, step, result, model->rank, model->shape);
}

bool tc_apply_to_result(TcExec *exec, const TcStep *step, int result, const TcLaneOp *op, const TcLaneTypes *types,
                        const TcData *const *in) {
  TcData *out = tc_out_lanewise(exec, step, result, in, op->arity);
  return out && tc_apply(exec, op, types, in, out);
}

bool tc_apply_to_operands(TcExec *exec, const TcStep *step, const TcLaneOp *op, const TcLaneTypes *types) {
  const TcData *in[TC_MAX_LANE_OPERANDS] = {tc_in_lazily(exec, step, 0)};
  for (int i = 1; i < op->arity; i++) in[i] = tc_in_lazily(exec, step, i);
  TcRegular regular;
  if (in[0]->is_regular && tc_apply_regularly(op, types, in, &regular))
    return tc_out_regular(exec, step, &regular, in[0]->rank, in[0]->shape);
  for (int i = 0; i < op->arity; i++) tc_with_lanes(in[i]);
  return tc_apply_to_result(exec, step, 0, op, types, in);
}

static unsigned flags_of(const TcOp *op) {
  const TcAttr *overflow = tc_op_attr(op, "overflowFlags");
  const TcAttr *fast_math = tc_op_attr(op, "fastmath");
  if (!fast_math) fast_math = tc_op_attr(op, "fastmathFlags");
  bool is_fast = tc_attr_has_word(fast_math, "fast");
  unsigned flags = 0;
  if (tc_attr_has_word(overflow, "nsw")) flags |= TC_NO_SIGNED_WRAP;
  if (tc_attr_has_word(overflow, "nuw")) flags |= TC_NO_UNSIGNED_WRAP;
  if (tc_op_flag(op, "isExact")) flags |= TC_EXACT;
  if (tc_op_flag(op, "isDisjoint") || tc_op_flag(op, "is_zero_poison") || tc_op_flag(op, "is_int_min_poison"))
    flags |= TC_PROMISED;
  if (tc_op_flag(op, "nonNeg")) flags |= TC_NON_NEGATIVE;
  if (is_fast || tc_attr_has_word(fast_math, "nnan")) flags |= TC_NO_NANS;
  if (is_fast || tc_attr_has_word(fast_math, "ninf")) flags |= TC_NO_INFINITIES;
  if (is_fast || tc_attr_has_word(fast_math, "nsz")) flags |= TC_NO_SIGNED_ZEROS;
  if (is_fast || tc_attr_has_word(fast_math, "reassoc") || tc_attr_has_word(fast_math, "arcp")) flags |= TC_REWRITABLE;
  return flags;
}

TcLaneTypes tc_lane_types_of(const TcOp *op) {
  return (TcLaneTypes){
      .operand = tc_lane_type(op->operands.items[0]->type),
      .result = tc_lane_type(tc_op_result(op)->type),
      .flags = flags_of(op),
      .predicate = (int)tc_op_int(op, tc_op_is(op, TC_OP_LLVM_INTR_IS_FPCLASS) ? "bit" : "predicate", 0),
      .rounding = (TcRounding)tc_op_int(op, "roundingmode", TC_ROUND_NEAREST_EVEN),
  };
}

static bool run_lanewise(TcExec *exec, const TcStep *step) {
  return tc_apply_to_operands(exec, step, step->meaning->lanewise, step->plan);
}

// Scalar loop nests spend their time here. Anything out of the ordinary is left to the general path.
static bool run_scalar(TcExec *exec, const TcStep *step) {
  const TcLaneOp *op = step->meaning->lanewise;
  const TcLaneTypes *types = step->plan;
  TcData *out = exec->slots[step->results[0]];
  if (!tc_is_reusable_scalar(out) || exec->options->wide || tc_perturbs_lanes(exec)) return run_lanewise(exec, step);
  const TcLane *lanes[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < op->arity; i++) {
    const TcData *in = tc_in_lazily(exec, step, i);
    if (!tc_is_plain_scalar(in)) return run_lanewise(exec, step);
    lanes[i] = in->lanes;
  }
  if (op->loop(types, lanes, out->lanes, 1)) return run_lanewise(exec, step);
  if (types->result.format == &tc_f32 && !op->keeps_bits && !isnan(out->lanes->real)) {
    out->lanes->real = (float)out->lanes->real;
  } else {
    finish_lanes(op, types, out->lanes, 1);
  }
  return true;
}

bool tc_step_is_plain_arithmetic(const TcStep *step) {
  if (step->run != run_scalar) return false;
  TcErrorRule rule = step->meaning->lanewise->rule;
  return tc_rule_is_arithmetic(rule) || rule == TC_RULE_EXACT;
}

void tc_prepare_lanewise(TcStep *step, TcArena *arena) {
  TcLaneTypes types = tc_lane_types_of(step->op);
  step->plan =
      step->meaning->prepare ? step->meaning->prepare(step->op, arena) : tc_arena_copy(arena, &types, sizeof types);
  const TcLaneTypes *plan = step->plan;
  bool is_ordinary = plan->flags == 0 && plan->rounding == TC_ROUND_NEAREST_EVEN;
  step->run = is_ordinary && !tc_type_is_shaped(tc_op_result(step->op)->type) ? run_scalar : run_lanewise;
}
