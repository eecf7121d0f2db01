// Reading and writing registers, with their undefined bits.
#include <inttypes.h>

#include "interpreter/simt/machine/warp.h"
#include "interpreter/values/lanewise.h"

typedef struct TcUndefinedLanes {
  uint64_t bits[TC_WARP_SIZE];
  TcPoison poison[TC_WARP_SIZE];
} TcUndefinedLanes;

static TcBits read_settled_lane(const TcWarp *warp, TcRegister source, int lane) {
  const TcRegisterState *state = &warp->states[source];
  int64_t value = warp->registers[source][lane].integer;
  if (!(state->undefined >> lane & 1)) return (TcBits){.value = value};
  if (state->described >> lane & 1) return (TcBits){value, state->details->bits[lane], state->details->poison[lane]};
  return (TcBits){0, UINT64_MAX, tc_poison(warp->block->step.op, TC_POISON_UNWRITTEN_REGISTER)};
}

TcBits tc_read_lane(const TcWarp *warp, TcRegister source, int lane) {
  if (!tc_is_in_flight(warp, &warp->states[source])) return read_settled_lane(warp, source, lane);
  return (TcBits){0, UINT64_MAX, tc_poison(warp->block->step.op, TC_POISON_IN_FLIGHT)};
}

void tc_write_lane(TcWarp *warp, TcRegister target, int lane, TcBits bits) {
  TcRegisterState *state = &warp->states[target];
  TcLaneMask own = UINT32_C(1) << lane;
  warp->registers[target][lane].integer = bits.value;
  tc_mark_defined(warp, target, own);
  if (!bits.undefined) return;
  if (!state->details) state->details = TC_NEW(&warp->block->arena, TcUndefinedLanes);
  state->undefined |= own;
  state->described |= own;
  state->details->bits[lane] = bits.undefined;
  state->details->poison[lane] = bits.poison;
}

TC_VECTORISED static void blend(TcLane *restrict to, const TcLane *restrict from, uint64_t lanes) {
  for (uint64_t lane = 0; lane < TC_WARP_SIZE; lane++) {
    uint64_t mask = 0 - (lanes >> lane & 1);
    to[lane].bits = (from[lane].bits & mask) | (to[lane].bits & ~mask);
  }
}

void tc_write_register(TcWarp *warp, TcRegister target, TcLaneMask lanes, const TcLane *values) {
  TcLane *own = warp->registers[target];
  if (own != values && lanes == TC_ALL_LANES) memcpy(own, values, sizeof(TcWarpLanes));
  if (own != values && lanes != TC_ALL_LANES) blend(own, values, lanes);
  tc_mark_defined(warp, target, lanes);
}

void tc_write_uniform(TcWarp *warp, TcRegister target, TcLaneMask lanes, int64_t value) {
  TcWarpLanes values;
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) values[lane].integer = value;
  tc_write_register(warp, target, lanes, values);
}

TC_VECTORISED static TcLaneMask gather_bits(const TcLane *values) {
  uint64_t lanes = 0;
  for (uint64_t lane = 0; lane < TC_WARP_SIZE; lane++) lanes |= (values[lane].bits & 1) << lane;
  return (TcLaneMask)lanes;
}

TcLaneMask tc_true_lanes(const TcWarp *warp, TcRegister predicate) {
  return gather_bits(warp->registers[predicate]);
}

bool tc_in_lane(TcWarp *warp, int lane) {
  TcFinding *finding = warp->exec->actor->worker->finding;
  // A deferred finding has its own thread, and this is where its value was used.
  TcSite *site = finding->site.is_thread ? &finding->related : &finding->site;
  site->lane = tc_thread_of(warp, lane);
  site->is_thread = true;
  return false;
}

TcSite tc_thread_site(const TcWarp *warp, int position, int thread) {
  TcSite site = tc_site(warp->exec, thread);
  site.op = warp->block->kernel->code.items[position].op;
  site.is_thread = true;
  return site;
}

bool tc_require_lanes(TcWarp *warp, TcRegister source, TcLaneMask lanes, const char *role) {
  if (tc_is_plain(warp, source, lanes)) return true;
  TC_EACH_LANE (lane, lanes & ~warp->strayed) {
    TcBits bits = tc_read_lane(warp, source, lane);
    if (bits.undefined) return tc_poison_used(warp->exec, bits.poison, -1, role) || tc_in_lane(warp, lane);
  }
  return true;
}

bool tc_read_uniform(TcWarp *warp, TcRegister source, TcLaneMask lanes, const char *role, int64_t *value) {
  if (!tc_require_lanes(warp, source, lanes, role)) return false;
  int first = tc_next_lane(lanes, 0);
  *value = warp->registers[source][first].integer;
  TC_EACH_LANE (lane, lanes) {
    if (warp->registers[source][lane].integer == *value) continue;
    tc_undefined(warp->exec, TC_FINDING_BARRIER, -1, "needs the same %s in all its lanes, but thread %d has another",
                 role, tc_thread_of(warp, first));
    return tc_in_lane(warp, lane);
  }
  return true;
}

// A product that is in flight may move between registers, as the copies at the ends of loops make it.
TcProgress tc_run_move(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  TcRegister source = instruction->sources.items[0];
  TcRegister target = instruction->results.items[0];
  uint32_t product = warp->states[source].product;
  if (warp->states[source].undefined & lanes) {
    TC_EACH_LANE (lane, lanes) tc_write_lane(warp, target, lane, read_settled_lane(warp, source, lane));
  } else {
    tc_write_register(warp, target, lanes, warp->registers[source]);
  }
  warp->states[target].product = product;
  return TC_DONE;
}

TcProgress tc_run_select(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcRegister *sources = instruction->sources.items;
  TcRegister target = instruction->results.items[0];
  TcLaneMask chosen = tc_true_lanes(warp, sources[0]);
  if (tc_is_plain(warp, sources[0], lanes) && tc_is_plain(warp, sources[1], lanes & chosen) &&
      tc_is_plain(warp, sources[2], lanes & ~chosen)) {
    TcWarpLanes values;
    memcpy(values, warp->registers[sources[2]], sizeof values);
    blend(values, warp->registers[sources[1]], chosen);
    tc_write_register(warp, target, lanes, values);
    return TC_DONE;
  }
  TC_EACH_LANE (lane, lanes) {
    TcBits condition = tc_read_lane(warp, sources[0], lane);
    TcBits bits = tc_read_lane(warp, sources[chosen >> lane & 1 ? 1 : 2], lane);
    if (condition.undefined) {
      // Bits in which the two choices agree do not depend on the condition.
      TcBits other = tc_read_lane(warp, sources[chosen >> lane & 1 ? 2 : 1], lane);
      bool is_real = tc_poison_cause(condition.poison) >= TC_POISON_EXPLICIT;
      bits.undefined |= is_real ? UINT64_MAX : other.undefined | (uint64_t)(bits.value ^ other.value);
      bits.poison = tc_worse_poison(bits.poison, condition.poison);
    }
    tc_write_lane(warp, target, lane, bits);
  }
  return TC_DONE;
}
