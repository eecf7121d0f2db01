// Instructions in which the lanes of a warp exchange values. They order no memory.
#include "interpreter/simt/instructions/atomics.h"

typedef enum ShuffleMode { UP, DOWN, BUTTERFLY, INDEX } ShuffleMode;
typedef enum Vote { ALL, ANY, UNIFORM, BALLOT } Vote;

// The mask of members is the first source of each.
enum { MEMBERS, VALUE, OFFSET, CLAMP };

// The last operand has a segment's mask in its second byte, and in its first the lane at which to stop.
static int source_lane(ShuffleMode mode, int lane, int64_t offset, int64_t packed, bool *is_inside) {
  int step = (int)(offset & (TC_WARP_SIZE - 1));
  int segment = (int)(packed >> 8 & (TC_WARP_SIZE - 1));
  int limit = (lane & segment) | ((int)(packed & (TC_WARP_SIZE - 1)) & ~segment);
  int source = mode == UP          ? lane - step
               : mode == DOWN      ? lane + step
               : mode == BUTTERFLY ? lane ^ step
                                   : (lane & segment) | (step & ~segment);
  *is_inside = mode == UP ? source >= limit : source <= limit;
  return *is_inside ? source : lane;
}

static TcProgress run_shuffle(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const TcRegister *sources = instruction->sources.items;
  TcLaneMask groups[TC_WARP_SIZE];
  TcProgress progress = tc_gather_members(warp, sources[MEMBERS], lanes, groups);
  if (progress != TC_DONE) return progress;
  if (!tc_require_lanes(warp, sources[CLAMP], lanes, "clamp")) return TC_FAILED;
  bool is_plain = tc_is_plain(warp, sources[VALUE], lanes) && tc_is_plain(warp, sources[OFFSET], lanes);
  TcWarpLanes values = {0};
  TcWarpLanes inside = {0};
  TcBits unusual[TC_WARP_SIZE];
  TcLaneMask unusual_lanes = 0;
  TC_EACH_LANE (lane, lanes) {
    bool is_inside = false;
    int source =
        source_lane(*(const ShuffleMode *)instruction->plan, lane, warp->registers[sources[OFFSET]][lane].integer,
                    warp->registers[sources[CLAMP]][lane].integer, &is_inside);
    values[lane] = warp->registers[sources[VALUE]][source];
    inside[lane].integer = is_inside;
    bool takes_part = (groups[lane] & lanes) >> source & 1;
    if (is_plain && takes_part) continue;
    unusual_lanes |= UINT32_C(1) << lane;
    unusual[lane] = tc_read_lane(warp, sources[VALUE], source);
    TcPoison poison = takes_part ? tc_read_lane(warp, sources[OFFSET], lane).poison
                                 : tc_poison(instruction->op, TC_POISON_UNSPECIFIED);
    if (poison) unusual[lane] = (TcBits){0, UINT64_MAX, poison};
  }
  tc_write_register(warp, instruction->results.items[0], lanes, values);
  TC_EACH_LANE (lane, unusual_lanes) tc_write_lane(warp, instruction->results.items[0], lane, unusual[lane]);
  if (instruction->results.count > 1) tc_write_register(warp, instruction->results.items[1], lanes, inside);
  return TC_DONE;
}

typedef struct Exchange {
  // Of one lane, from all those of its group.
  TcBits (*result_of)(TcWarp *warp, const struct Exchange *plan, const TcBits *values, int lane, TcLaneMask group);
  Vote vote;
  TcArithmetic update;
} Exchange;

static TcBits vote(TcWarp *warp, const Exchange *plan, const TcBits *values, int lane, TcLaneMask group) {
  (void)warp;
  (void)lane;
  TcLaneMask ayes = 0;
  TcLaneMask unknown = 0;
  TcPoison poison = 0;
  TC_EACH_LANE (other, group) {
    ayes |= (TcLaneMask)(values[other].value & 1) << other;
    unknown |= (TcLaneMask)(values[other].undefined & 1) << other;
    poison = tc_worse_poison(poison, values[other].poison);
  }
  if (plan->vote == BALLOT) return (TcBits){(int32_t)ayes, (uint64_t)(int64_t)(int32_t)unknown, poison};
  bool holds = plan->vote == ANY ? ayes != 0 : ayes == group || (plan->vote == UNIFORM && ayes == 0);
  return (TcBits){holds, unknown != 0, poison};
}

static TcBits reduce(TcWarp *warp, const Exchange *plan, const TcBits *values, int lane, TcLaneMask group) {
  (void)lane;
  TcBits total = values[tc_next_lane(group, 0)];
  TC_EACH_LANE (other, group & (group - 1)) total = tc_combine(warp, &plan->update, total, values[other]);
  total.value = (int32_t)total.value;
  return total;
}

static TcBits match(TcWarp *warp, const Exchange *plan, const TcBits *values, int lane, TcLaneMask group) {
  (void)warp;
  TcLaneMask alike = 0;
  TcPoison poison = 0;
  TC_EACH_LANE (other, group) {
    alike |= (TcLaneMask)(values[other].value == values[lane].value) << other;
    poison = tc_worse_poison(poison, values[other].poison);
  }
  return (TcBits){plan->vote == ANY || alike == group ? (int32_t)alike : 0, poison ? UINT64_MAX : 0, poison};
}

static TcBits elect(TcWarp *warp, const Exchange *plan, const TcBits *values, int lane, TcLaneMask group) {
  (void)warp;
  (void)plan;
  (void)values;
  (void)lane;
  return (TcBits){.value = tc_next_lane(group, 0)};
}

static TcProgress run_exchange(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Exchange *plan = instruction->plan;
  TcLaneMask groups[TC_WARP_SIZE];
  TcProgress progress = tc_gather_members(warp, instruction->sources.items[MEMBERS], lanes, groups);
  if (progress != TC_DONE) return progress;
  TcBits values[TC_WARP_SIZE] = {0};
  TC_EACH_LANE (lane, lanes) values[lane] = tc_read_lane(warp, instruction->sources.items[VALUE], lane);
  TcBits result = {0};
  TcLaneMask last_group = 0;
  TC_EACH_LANE (lane, lanes) {
    if (groups[lane] != last_group || plan->result_of == match)
      result = plan->result_of(warp, plan, values, lane, groups[lane] & lanes);
    last_group = groups[lane];
    tc_write_lane(warp, instruction->results.items[0], lane, result);
  }
  return TC_DONE;
}

static TcRegister add_exchange(TcPtxDecoder *decoder, Exchange plan, TcRegister members, TcRegister value) {
  TcRegister result = tc_new_register(decoder->builder);
  if (!tc_ptx_take(decoder->suffixes, "sync")) tc_ptx_refuse(decoder);
  tc_add_instruction(decoder->builder,
                     (TcInstruction){run_exchange, .may_meet_elsewhere = true, .results = TC_REGISTERS(result),
                                     .sources = TC_REGISTERS(members, value), .plan = TC_PLAN(decoder->builder, plan)});
  return result;
}

static void decode_shuffle(TcPtxDecoder *decoder) {
  ShuffleMode mode = (ShuffleMode)tc_ptx_take_one_of(decoder->suffixes, "up down bfly idx");
  const TcPtxArgument *targets = tc_ptx_argument(decoder, 0);
  int count = tc_ptx_part_count(targets);
  if ((int)mode < 0 || !tc_ptx_take(decoder->suffixes, "sync") || !tc_ptx_take(decoder->suffixes, "b32") || count < 1 ||
      count > 2) {
    tc_ptx_refuse(decoder);
    return;
  }
  TcRegister results[2];
  for (int i = 0; i < count; i++)
    results[i] = tc_ptx_target(decoder, tc_ptx_part_of(targets, i), i == 0 ? 32 : 1, false);
  TcRegisters sources = TC_REGISTERS(tc_ptx_source(decoder, 4, 32), tc_ptx_source(decoder, 1, 32),
                                     tc_ptx_source(decoder, 2, 32), tc_ptx_source(decoder, 3, 32));
  tc_add_instruction(decoder->builder,
                     (TcInstruction){run_shuffle, .may_meet_elsewhere = true, .results = {results, count, 0},
                                     .sources = sources, .plan = TC_PLAN(decoder->builder, mode)});
}

static void decode_election(TcPtxDecoder *decoder) {
  TcCodeBuilder *builder = decoder->builder;
  const TcPtxArgument *targets = tc_ptx_argument(decoder, 0);
  TcRegister members = tc_ptx_source(decoder, 1, 32);
  TcRegister leader = add_exchange(decoder, (Exchange){.result_of = elect}, members, members);
  if (tc_ptx_part_count(targets) != 2) {
    tc_ptx_refuse(decoder);
    return;
  }
  TcRegister is_leader = tc_compare(builder, TC_EQUAL, 32, leader, tc_special_register(builder, tc_span("%laneid")));
  tc_ptx_assign(decoder, tc_ptx_part_of(targets, 0), leader, 32, false);
  tc_ptx_assign(decoder, tc_ptx_part_of(targets, 1), is_leader, 1, false);
}

static TcProgress run_active_mask(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  tc_write_uniform(warp, instruction->results.items[0], lanes, (int32_t)lanes);
  return TC_DONE;
}

bool tc_decode_collective(TcPtxDecoder *decoder) {
  bool is_vote = tc_ptx_is(decoder, "vote");
  bool is_match = tc_ptx_is(decoder, "match");
  if (is_vote || is_match || tc_ptx_is(decoder, "redux")) {
    TcPtxType type = tc_ptx_type(decoder);
    Exchange plan = {.result_of = is_vote ? vote : is_match ? match : reduce};
    if (is_vote || is_match)
      plan.vote = (Vote)tc_ptx_take_one_of(decoder->suffixes, is_vote ? "all any uni ballot" : "all any");
    if (!is_vote && !is_match)
      plan.update = tc_ptx_reduction(tc_ptx_take_one_of(decoder->suffixes, TC_PTX_REDUCTIONS), type);
    if ((int)plan.vote < 0 || (plan.result_of == reduce && (!plan.update.op || type.scalar.width != 32)))
      return tc_ptx_refuse(decoder);
    TcRegister value = tc_ptx_source(decoder, 1, is_vote ? 1 : type.scalar.width);
    TcRegister result = add_exchange(decoder, plan, tc_ptx_source(decoder, 2, 32), value);
    tc_ptx_assign(decoder, tc_ptx_argument(decoder, 0), result, is_vote ? type.scalar.width : 32, false);
  } else if (tc_ptx_is(decoder, "shfl")) {
    decode_shuffle(decoder);
  } else if (tc_ptx_is(decoder, "elect")) {
    decode_election(decoder);
  } else if (tc_ptx_is(decoder, "activemask") && tc_ptx_take(decoder->suffixes, "b32")) {
    TcRegister target = tc_ptx_target(decoder, tc_ptx_argument(decoder, 0), 32, false);
    tc_add_instruction(decoder->builder, (TcInstruction){run_active_mask, TC_PRIVATE, .results = TC_REGISTERS(target)});
  } else {
    return false;
  }
  return true;
}
