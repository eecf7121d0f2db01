// ld and st.
#include "interpreter/simt/instructions/accesses.h"

#include "interpreter/simt/instructions/ordering.h"

static TcProgress run_load(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcAccessPlan *plan = instruction->plan;
  TcWarpAccess access;
  tc_begin_access(&access, plan->is_atomic ? TC_ACCESS_ATOMIC_READ : TC_ACCESS_READ, lanes,
                  plan->size * instruction->results.count);
  if (!tc_set_addresses(warp, &access, plan->space, instruction->sources.items[0], plan->offset) ||
      !tc_access_in_order(warp, plan, &access))
    return TC_FAILED;
  tc_unpack_lanes(warp, &access, plan->size, instruction->results);
  return plan->is_atomic ? TC_POLLED : TC_DONE;
}

static TcProgress run_store(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcAccessPlan *plan = instruction->plan;
  TcRegisters values = {instruction->sources.items + 1, instruction->sources.count - 1, 0};
  TcWarpAccess access;
  tc_begin_access(&access, plan->is_atomic ? TC_ACCESS_ATOMIC_WRITE : TC_ACCESS_WRITE, lanes,
                  plan->size * values.count);
  tc_pack_lanes(warp, &access, plan->size, values);
  if (!tc_set_addresses(warp, &access, plan->space, instruction->sources.items[0], plan->offset) ||
      !tc_access_in_order(warp, plan, &access))
    return TC_FAILED;
  return plan->is_atomic ? tc_finish_atomic(warp, access.has_changed_memory) : TC_DONE;
}

void tc_add_load(TcCodeBuilder *builder, TcAccessPlan plan, TcRegister base, TcRegisters targets) {
  TcInstructionKind kind = plan.is_atomic ? TC_EFFECT : plan.space == TC_SPACE_PARAMETER ? TC_PURE : TC_PRIVATE;
  tc_add_instruction(builder, (TcInstruction){run_load, kind, .results = targets, .sources = TC_REGISTERS(base),
                                              .plan = TC_PLAN(builder, plan)});
}

void tc_add_store(TcCodeBuilder *builder, TcAccessPlan plan, TcRegister base, TcRegisters values) {
  TcRegisters sources = TC_REGISTERS(base);
  for (int i = 0; i < values.count; i++) TC_PUSH(&builder->scratch, &sources, values.items[i]);
  TcInstructionKind kind = plan.space == TC_SPACE_LOCAL ? TC_PRIVATE : TC_EFFECT;
  tc_add_instruction(builder, (TcInstruction){run_store, kind, .sources = sources, .plan = TC_PLAN(builder, plan)});
}

void tc_relax_load_before_swap(TcCodeBuilder *builder, TcRegister base, int64_t offset) {
  enum { FARTHEST = 256 };
  for (int i = builder->code.count - 1; i >= 0 && i >= builder->code.count - FARTHEST; i--) {
    TcInstruction *load = &builder->code.items[i];
    if (load->run != run_load || load->sources.items[0] != base) continue;
    TcAccessPlan plan = *(const TcAccessPlan *)load->plan;
    if (plan.offset != offset) continue;
    plan.is_atomic = true;
    load->plan = TC_PLAN(builder, plan);
    load->kind = TC_EFFECT;
    return;
  }
}

bool tc_ptx_take_cache_hints(TcPtxSuffixes *suffixes) {
  bool has_policy = tc_ptx_take(suffixes, "L2::cache_hint");
  while (tc_ptx_take(suffixes, "ca cg cs lu cv wb wt nc") || tc_ptx_take_starting(suffixes, "L1::").length > 0 ||
         tc_ptx_take_starting(suffixes, "L2::").length > 0)
    continue;
  return has_policy;
}

void tc_ptx_take_ordering(TcPtxSuffixes *suffixes, TcAccessPlan *plan) {
  enum { WEAK, RELAXED, VOLATILE, ACQUIRE, RELEASE, BOTH };
  int ordering = tc_ptx_take_one_of(suffixes, "weak relaxed volatile acquire release acq_rel");
  plan->ordering.is_block_scoped = tc_ptx_take(suffixes, "cta cluster");
  tc_ptx_take(suffixes, "gpu sys");
  plan->is_atomic |= ordering > WEAK;
  // Code that spins on a volatile load counts on it to order what follows, as it does at tile level.
  plan->ordering.acquires = ordering == VOLATILE || ordering == ACQUIRE || ordering == BOTH;
  plan->ordering.releases = ordering >= RELEASE;
}

bool tc_decode_access(TcPtxDecoder *decoder) {
  bool is_load = tc_ptx_is(decoder, "ld") || tc_ptx_is(decoder, "ldu");
  if (!is_load && !tc_ptx_is(decoder, "st")) return false;
  TcAccessPlan plan = {0};
  tc_ptx_take_ordering(decoder->suffixes, &plan);
  int count = 2 + tc_ptx_take_cache_hints(decoder->suffixes);
  TcPtxAddress address = tc_ptx_address(decoder, is_load, tc_ptx_take_space(decoder->suffixes));
  int lanes = tc_ptx_take_vector(decoder->suffixes);
  TcPtxType type = tc_ptx_type(decoder);
  int width = type.scalar.width * type.count;
  plan.space = address.space;
  plan.offset = address.offset;
  plan.size = width / 8;
  plan.alignment = plan.size * lanes;
  TcScalarType stored = type.count == 1 ? type.scalar : (TcScalarType){.width = width};
  TcRegisters values = is_load ? tc_ptx_targets(decoder, 0, width, type.is_signed) : tc_ptx_sources(decoder, 1, stored);
  if (!tc_ptx_has_arguments(decoder, count, count) || values.count != lanes || plan.size == 0 ||
      plan.alignment > TC_WIDEST_ACCESS)
    return tc_ptx_refuse(decoder);
  (is_load ? tc_add_load : tc_add_store)(decoder->builder, plan, address.base, values);
  return true;
}
