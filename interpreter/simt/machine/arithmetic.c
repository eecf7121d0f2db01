#include "interpreter/simt/machine/arithmetic.h"

#include <math.h>

#include "interpreter/deferred.h"
#include "interpreter/rounding/perturb.h"
#include "interpreter/simt/machine/warp.h"

static TcLane decode(TcScalarType type, int64_t bits) {
  return type.format ? tc_lane_from_bits(type, tc_unsigned(type, bits)) : (TcLane){.integer = bits};
}

static int64_t encode(TcScalarType type, TcLane lane) {
  return type.format ? tc_int_canonical(type.width, tc_lane_to_bits(type, lane)) : lane.integer;
}

static inline float as_f32(TcLane bits) {
  uint32_t word = (uint32_t)bits.bits;
  float value;
  memcpy(&value, &word, sizeof value);
  return value;
}

static inline TcLane of_f32(float value) {
  int32_t word;
  memcpy(&word, &value, sizeof word);
  return (TcLane){.integer = word};
}

// Both give false if they met a NaN, whose payload only the plain conversion keeps.
TC_VECTORISED static bool decode_f32(const TcLane *restrict bits, TcLane *restrict lanes) {
  int has_nan = 0;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    float value = as_f32(bits[lane]);
    has_nan |= isnan(value);
    lanes[lane].real = value;
  }
  return !has_nan;
}

TC_VECTORISED static bool encode_f32(const TcLane *restrict lanes, TcLane *restrict bits) {
  int has_nan = 0;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    float value = (float)lanes[lane].real;
    has_nan |= isnan(value);
    bits[lane] = of_f32(value);
  }
  return !has_nan;
}

static const TcLane *decode_lanes(TcScalarType type, const TcLane *bits, TcLane *lanes) {
  if (!type.format || type.width == 64) return bits;
  if (type.format == &tc_f32 && decode_f32(bits, lanes)) return lanes;
  if (type.width == 16) {
    uint16_t halves[TC_WARP_SIZE];
    for (int lane = 0; lane < TC_WARP_SIZE; lane++) halves[lane] = (uint16_t)bits[lane].bits;
    tc_bytes_to_lanes(type, (const uint8_t *)halves, lanes, TC_WARP_SIZE);
    return lanes;
  }
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) lanes[lane] = decode(type, bits[lane].integer);
  return lanes;
}

static const TcLane *encode_lanes(TcScalarType type, const TcLane *lanes, TcLane *bits) {
  if (!type.format || type.width == 64) return lanes;
  if (type.format == &tc_f32 && encode_f32(lanes, bits)) return bits;
  if (type.width == 16) {
    int16_t halves[TC_WARP_SIZE];
    tc_lanes_to_bytes(type, lanes, (uint8_t *)halves, TC_WARP_SIZE);
    for (int lane = 0; lane < TC_WARP_SIZE; lane++) bits[lane].integer = halves[lane];
    return bits;
  }
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) bits[lane].integer = encode(type, lanes[lane]);
  return bits;
}

int tc_evaluate_bits(TcExec *exec, const TcArithmetic *plan, const int64_t *operands, int64_t *result) {
  TcLane lanes[TC_MAX_LANE_OPERANDS];
  const TcLane *in[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < plan->op->arity; i++) {
    lanes[i] = decode(plan->operands[i], operands[i]);
    in[i] = &lanes[i];
  }
  TcLane out = {0};
  int fault = tc_compute_all_lanes(exec, plan->op, &plan->types, in, &out, 1);
  *result = encode(plan->types.result, out);
  return fault ? fault : tc_breaks_fast_math(plan->op, &plan->types, lanes, out) ? TC_POISON_FAST_MATH : 0;
}

// Tries each operand with its undefined bits all clear and all set.
static uint64_t probe(TcExec *exec, const TcArithmetic *plan, const TcBits *in, unsigned undefined_operands) {
  uint64_t ones = 0;
  uint64_t zeros = 0;
  for (unsigned set = undefined_operands;; set = (set - 1) & undefined_operands) {
    int64_t values[TC_MAX_LANE_OPERANDS];
    for (int i = 0; i < plan->op->arity; i++) {
      uint64_t bits = set >> i & 1 ? (uint64_t)in[i].value | in[i].undefined : (uint64_t)in[i].value & ~in[i].undefined;
      values[i] = tc_int_canonical(plan->operands[i].width, bits);
    }
    int64_t result = 0;
    tc_evaluate_bits(exec, plan, values, &result);
    ones |= (uint64_t)result;
    zeros |= ~(uint64_t)result;
    if (set == 0) return ones & zeros;
  }
}

static uint64_t spread_undefined(TcExec *exec, const TcArithmetic *plan, const TcBits *in, TcPoison poison) {
  unsigned undefined_operands = 0;
  uint64_t any = 0;
  for (int i = 0; i < plan->op->arity; i++) {
    undefined_operands |= (unsigned)(in[i].undefined != 0) << i;
    any |= in[i].undefined;
  }
  bool is_real = tc_poison_cause(poison) >= TC_POISON_EXPLICIT;
  if (is_real || plan->spread == TC_SPREADS_TO_ALL || (undefined_operands & plan->steering)) return UINT64_MAX;
  return plan->spread == TC_SPREADS_UPWARD ? any | (0 - any) : probe(exec, plan, in, undefined_operands);
}

// A GPU does not trap, so a division by zero counts only once its value is used.
static bool defer_division(TcWarp *warp, int lane, int fault, TcPoison *deferred) {
  if (*deferred) return true;
  tc_undefined(warp->exec, TC_FINDING_DIVISION, -1, "divides %s",
               fault == TC_FAULT_DIVISION ? "by zero" : "the most negative integer by -1");
  tc_in_lane(warp, lane);
  if (warp->exec->machine->is_threaded) return false;
  *deferred = tc_defer_finding(warp->exec);
  return true;
}

static bool run_lane_by_lane(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcArithmetic *plan = instruction->plan;
  TcPoison deferred = 0;
  TC_EACH_LANE (lane, lanes) {
    TcBits in[TC_MAX_LANE_OPERANDS] = {0};
    int64_t values[TC_MAX_LANE_OPERANDS] = {0};
    TcBits out = {0};
    for (int i = 0; i < plan->op->arity; i++) {
      in[i] = tc_read_lane(warp, instruction->sources.items[i], lane);
      values[i] = in[i].value;
      out.poison = tc_worse_poison(out.poison, in[i].poison);
    }
    int fault = tc_evaluate_bits(warp->exec, plan, values, &out.value);
    if (out.poison) {
      out.undefined =
          (uint64_t)tc_int_canonical(plan->types.result.width, spread_undefined(warp->exec, plan, in, out.poison));
    } else if (fault) {
      if (fault >= TC_FAULT_DIVISION && !defer_division(warp, lane, fault, &deferred)) return false;
      out.poison = fault >= TC_FAULT_DIVISION ? deferred : tc_poison(instruction->op, (TcPoisonCause)fault);
      out.undefined = UINT64_MAX;
    }
    tc_write_lane(warp, instruction->results.items[0], lane, out);
  }
  return true;
}

// False if it made a NaN, whose payload is the plain definition's to choose.
TC_WITH_FMA static bool fuse_f32(const TcLane *a, const TcLane *b, const TcLane *c, TcLane *restrict out) {
  int has_nan = 0;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    float value = fmaf(as_f32(a[lane]), as_f32(b[lane]), as_f32(c[lane]));
    has_nan |= isnan(value);
    out[lane] = of_f32(value);
  }
  return !has_nan;
}

// A product without tensor cores is little but this instruction, so it has a path at its own width.
static bool try_plain_fma(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcArithmetic *plan = instruction->plan;
  const TcRegister *sources = instruction->sources.items;
  if (plan->op->rule != TC_RULE_FMA || plan->types.result.format != &tc_f32 || plan->types.flags ||
      plan->types.rounding != TC_ROUND_NEAREST_EVEN || tc_perturbs_lanes(warp->exec))
    return false;
  for (int i = 0; i < plan->op->arity; i++) {
    if (!tc_is_plain(warp, sources[i], lanes)) return false;
  }
  TcWarpLanes out;
  if (!fuse_f32(warp->registers[sources[0]], warp->registers[sources[1]], warp->registers[sources[2]], out))
    return false;
  tc_write_register(warp, instruction->results.items[0], lanes, out);
  return true;
}

// Lanes that are off compute too, on whatever they hold.
TcProgress tc_run_arithmetic(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcArithmetic *plan = instruction->plan;
  if (try_plain_fma(warp, instruction, lanes)) return TC_DONE;
  TcWarpLanes decoded[TC_MAX_LANE_OPERANDS];
  const TcLane *in[TC_MAX_LANE_OPERANDS];
  TcLaneMask unusual = plan->types.flags & (TC_NO_NANS | TC_NO_INFINITIES) ? lanes : 0;
  for (int i = 0; i < plan->op->arity; i++) {
    TcRegister source = instruction->sources.items[i];
    const TcRegisterState *state = &warp->states[source];
    unusual |= tc_is_in_flight(warp, state) ? lanes : state->undefined & lanes;
    in[i] = decode_lanes(plan->operands[i], warp->registers[source], decoded[i]);
  }
  TcWarpLanes out;
  if (tc_compute_all_lanes(warp->exec, plan->op, &plan->types, in, out, TC_WARP_SIZE)) unusual = lanes;
  if (unusual && !run_lane_by_lane(warp, instruction, unusual)) return TC_FAILED;
  if (unusual != lanes)
    tc_write_register(warp, instruction->results.items[0], lanes & ~unusual,
                      encode_lanes(plan->types.result, out, decoded[0]));
  return TC_DONE;
}
