// atom and red.
#include "interpreter/simt/instructions/atomics.h"

#include "interpreter/ops/device/device_ops.h"
#include "interpreter/simt/instructions/ordering.h"

TcBits tc_combine(TcWarp *warp, const TcArithmetic *update, TcBits old, TcBits operand) {
  int width = update->types.result.width;
  TcBits result = {.poison = tc_worse_poison(old.poison, operand.poison)};
  result.undefined = result.poison ? UINT64_MAX : 0;
  // A word may hold two halves, each of which is combined by itself.
  for (int shift = 0; shift < (update->is_packed ? 2 * width : width); shift += width) {
    int64_t operands[] = {tc_int_canonical(width, (uint64_t)old.value >> shift),
                          tc_int_canonical(width, (uint64_t)operand.value >> shift)};
    int64_t part = 0;
    tc_evaluate_bits(warp->exec, update, operands, &part);
    result.value |= (int64_t)(tc_unsigned(update->types.result, part) << shift);
  }
  return result;
}

// Gives whether the lane stores.
static bool update_lane(TcWarp *warp, const TcInstruction *instruction, TcWarpAccess *access, int lane, TcBits *old) {
  const TcAtomicPlan *plan = instruction->plan;
  int size = plan->access.size;
  int count = access->size / size;
  for (int i = 0; i < count; i++) old[i] = tc_get_element(access, lane, i * size, size);
  if (plan->compares && old[0].value != warp->registers[instruction->sources.items[1]][lane].integer) return false;
  access->undefined_lanes = 0;
  for (int i = 0; i < count; i++) {
    TcBits operand = tc_read_lane(warp, instruction->sources.items[1 + plan->compares + i], lane);
    tc_put_element(access, lane, i * size, size,
                   plan->update.op ? tc_combine(warp, &plan->update, old[i], operand) : operand);
  }
  return true;
}

static TcProgress run_atomic(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcAtomicPlan *plan = instruction->plan;
  TcWarpAccess access;
  tc_begin_access(&access, TC_ACCESS_ATOMIC_READ, lanes,
                  plan->access.size * (instruction->sources.count - 1 - plan->compares));
  if (!tc_set_addresses(warp, &access, plan->access.space, instruction->sources.items[0], plan->access.offset) ||
      (plan->compares && !tc_require_lanes(warp, instruction->sources.items[1], lanes, "compared value")))
    return TC_FAILED;
  bool has_changed_memory = false;
  bool is_reversed = tc_launch_of(warp->exec)->choices.order % 2 == 1;
  TC_EACH_LANE (turn, is_reversed ? __builtin_bitreverse32(lanes) : lanes) {
    int lane = is_reversed ? TC_WARP_SIZE - 1 - turn : turn;
    TcBits old[TC_WIDEST_ACCESS];
    tc_begin_access(&access, TC_ACCESS_ATOMIC_READ, UINT32_C(1) << lane, access.size);
    if (!tc_access_in_order(warp, &plan->access, &access) ||
        (plan->compares && !tc_require_bytes(warp, &access, "compared value")))
      return TC_FAILED;
    if (update_lane(warp, instruction, &access, lane, old)) {
      access.kind = TC_ACCESS_ATOMIC_WRITE;
      if (!tc_access_in_order(warp, &plan->access, &access)) return TC_FAILED;
      has_changed_memory |= access.has_changed_memory;
    }
    for (int i = 0; i < instruction->results.count; i++) {
      old[i].value = tc_int_canonical(plan->access.size * 8, (uint64_t)old[i].value);
      tc_write_lane(warp, instruction->results.items[i], lane, old[i]);
    }
  }
  return tc_finish_atomic(warp, has_changed_memory);
}

void tc_add_atomic(TcCodeBuilder *builder, TcAtomicPlan plan, TcRegister base, TcRegisters values,
                   TcRegisters targets) {
  TcRegisters sources = TC_REGISTERS(base);
  for (int i = 0; i < values.count; i++) TC_PUSH(&builder->scratch, &sources, values.items[i]);
  plan.access.is_atomic = true;
  if (plan.compares) tc_relax_load_before_swap(builder, base, plan.access.offset);
  tc_add_instruction(
      builder, (TcInstruction){run_atomic, .results = targets, .sources = sources, .plan = TC_PLAN(builder, plan)});
}

TcArithmetic tc_ptx_reduction(int kind, TcPtxType type) {
  static const char *const ops[][3] = {
      {"arith.addi", "arith.addi", "arith.addf"},
      {"arith.minui", "arith.minsi", "arith.minnumf"},
      {"arith.maxui", "arith.maxsi", "arith.maxnumf"},
      {"arith.andi", "arith.andi", NULL},
      {"arith.ori", "arith.ori", NULL},
      {"arith.xori", "arith.xori", NULL},
      {"inc", NULL, NULL},
      {"dec", NULL, NULL},
  };
  TcScalarType scalar = type.scalar;
  const char *name = kind < 0 ? NULL : ops[kind][scalar.format ? 2 : type.is_signed];
  return (TcArithmetic){name ? tc_device_op(name, TC_ROUND_NEAREST_EVEN) : NULL,
                        {.operand = scalar, .result = scalar},
                        {scalar, scalar},
                        .is_packed = type.count == 2};
}

bool tc_decode_atomic(TcPtxDecoder *decoder) {
  bool has_result = tc_ptx_is(decoder, "atom");
  if (!has_result && !tc_ptx_is(decoder, "red")) return false;
  TcAtomicPlan plan = {.compares = tc_ptx_take(decoder->suffixes, "cas")};
  bool exchanges = plan.compares || tc_ptx_take(decoder->suffixes, "exch");
  tc_ptx_take_ordering(decoder->suffixes, &plan.access);
  tc_ptx_take(decoder->suffixes, "noftz");
  int count = has_result + 2 + plan.compares + tc_ptx_take_cache_hints(decoder->suffixes);
  TcPtxAddress address = tc_ptx_address(decoder, has_result, tc_ptx_take_space(decoder->suffixes));
  int lanes = tc_ptx_take_vector(decoder->suffixes);
  TcPtxType type = tc_ptx_type(decoder);
  if (!exchanges) plan.update = tc_ptx_reduction(tc_ptx_take_one_of(decoder->suffixes, TC_PTX_REDUCTIONS), type);
  int width = type.scalar.width * type.count;
  plan.access.space = address.space;
  plan.access.offset = address.offset;
  plan.access.size = width / 8;
  plan.access.alignment = plan.access.size * lanes;

  TcRegisters values =
      tc_ptx_sources(decoder, has_result + 1, type.count == 1 ? type.scalar : (TcScalarType){.width = width});
  TcRegisters targets = has_result ? tc_ptx_targets(decoder, 0, width, false) : (TcRegisters){0};
  bool fits = values.count == lanes && targets.count == has_result * lanes && width >= 16 &&
              plan.access.alignment <= TC_WIDEST_ACCESS && (exchanges ? lanes == 1 : plan.update.op != NULL);
  if (!tc_ptx_has_arguments(decoder, count, count) || !fits) return tc_ptx_refuse(decoder);
  if (plan.compares) {
    TcRegister replacement = tc_ptx_source(decoder, has_result + 2, width);
    TC_PUSH(&decoder->builder->scratch, &values, replacement);
  }
  tc_add_atomic(decoder->builder, plan, address.base, values, targets);
  return true;
}
