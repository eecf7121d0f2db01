// Barriers in shared memory. A phase ends when both its arrivals and its bytes have come.
#include "interpreter/simt/instructions/async.h"

// The hardware's word is opaque. Ours only shows that nothing has overwritten it.
#define VALID_MARK INT64_C(0x726569727261626d)

enum { ADDRESS, NUMBER, MOST_COUNT = (1 << 20) - 1 };

static bool touch_word(TcWarp *warp, TcLaneMask lanes, uint64_t address, TcAccessKind kind, int64_t *word) {
  TcWarpAccess access;
  tc_begin_access(&access, kind, 1, sizeof *word);
  access.agents = lanes;
  access.addresses[0] = address;
  tc_put_element(&access, 0, 0, sizeof *word, (TcBits){.value = *word});
  if (!tc_access_memory(warp, &access)) return false;
  *word = tc_get_element(&access, 0, 0, sizeof *word).value;
  return true;
}

static TcMbarrier *known_at(const TcBlockState *block, uint64_t address) {
  for (int i = 0; i < block->mbarriers.count; i++) {
    if (block->mbarriers.items[i].address == address) return &block->mbarriers.items[i];
  }
  return NULL;
}

static bool misuse(TcWarp *warp, TcLaneMask lanes, const char *what) {
  tc_undefined(warp->exec, TC_FINDING_BARRIER, -1, "%s", what);
  return tc_in_lane(warp, tc_next_lane(lanes, 0));
}

TcMbarrier *tc_find_mbarrier(TcWarp *warp, TcLaneMask lanes, uint64_t address) {
  int64_t word = 0;
  if (!touch_word(warp, lanes, address, TC_ACCESS_READ, &word)) return NULL;
  TcMbarrier *barrier = word == VALID_MARK ? known_at(warp->block, address) : NULL;
  if (!barrier) misuse(warp, lanes, "uses an mbarrier that is not initialised, or that has been overwritten");
  return barrier;
}

static void end_phase_if_complete(TcBlockState *block, TcMbarrier *barrier) {
  block->events++;
  if (barrier->pending != 0 || barrier->bytes != 0) return;
  barrier->phase++;
  barrier->pending = barrier->expected;
  tc_join_clocks(block, &barrier->completed, barrier->arrivals);
  for (int i = 0; i < barrier->in_flight.count; i++) TC_PUSH(NULL, &barrier->landed, barrier->in_flight.items[i]);
  barrier->in_flight.count = 0;
}

void tc_complete_bytes(TcWarp *warp, TcMbarrier *barrier, int64_t bytes) {
  barrier->bytes -= bytes;
  end_phase_if_complete(warp->block, barrier);
}

typedef struct Step Step;
// For lanes that have the same address and number.
typedef TcProgress RunStep(TcWarp *warp, const Step *plan, TcLaneMask lanes, uint64_t address, int64_t *number);

struct Step {
  RunStep *run;
  bool arrives;
  bool drops;
  int sign_of_bytes; // The number is a count of arrivals if this is 0.
  bool may_block;
};

static TcProgress initialise(TcWarp *warp, const Step *plan, TcLaneMask lanes, uint64_t address, int64_t *count) {
  (void)plan;
  TcBlockState *block = warp->block;
  if (*count < 1 || *count > MOST_COUNT) return misuse(warp, lanes, "has a count that is out of range");
  if (!touch_word(warp, lanes, address, TC_ACCESS_WRITE, &(int64_t){VALID_MARK})) return TC_FAILED;
  if (!known_at(block, address)) {
    if (block->mbarriers.count == TC_MOST_MBARRIERS)
      return tc_unchecked(warp->exec, "makes more mbarriers than the limit of %d", TC_MOST_MBARRIERS);
    TC_PUSH(NULL, &block->mbarriers, (TcMbarrier){.address = address});
  }
  TcMbarrier *barrier = known_at(block, address);
  barrier->expected = barrier->pending = *count;
  barrier->bytes = 0;
  barrier->phase = 0;
  barrier->in_flight.count = barrier->landed.count = 0;
  return TC_DONE;
}

static TcProgress invalidate(TcWarp *warp, const Step *plan, TcLaneMask lanes, uint64_t address, int64_t *number) {
  (void)plan;
  *number = 0;
  return touch_word(warp, lanes, address, TC_ACCESS_WRITE, number);
}

static bool count_arrivals(TcWarp *warp, TcLaneMask lanes, TcMbarrier *barrier, int64_t count) {
  if (count < 0 || count > barrier->pending)
    return misuse(warp, lanes, "arrives at an mbarrier that expects no more arrivals in this phase");
  barrier->pending -= count;
  end_phase_if_complete(warp->block, barrier);
  return true;
}

// The number becomes the state that a wait may be given.
static TcProgress arrive(TcWarp *warp, const Step *plan, TcLaneMask lanes, uint64_t address, int64_t *number) {
  TcMbarrier *barrier = tc_find_mbarrier(warp, lanes, address);
  if (!barrier) return TC_FAILED;
  int64_t count = !plan->arrives ? 0 : plan->sign_of_bytes ? 1 : *number;
  int64_t bytes = plan->sign_of_bytes * *number;
  *number = (int64_t)barrier->phase;
  if (plan->arrives) tc_release_lanes(warp, lanes, &barrier->arrivals);
  TC_EACH_LANE (lane, lanes) {
    barrier->bytes += bytes;
    if (plan->drops) barrier->expected -= count;
    if (!count_arrivals(warp, UINT32_C(1) << lane, barrier, count)) return TC_FAILED;
  }
  return TC_DONE;
}

static TcProgress arrive_with_copies(TcWarp *warp, const Step *plan, TcLaneMask lanes, uint64_t address,
                                     int64_t *number) {
  *number = plan->arrives;
  TcMbarrier *barrier = tc_find_mbarrier(warp, lanes, address);
  if (!barrier) return TC_FAILED;
  // A copy may still be waited for in its group, but not once a later arrival has come: nothing may ever commit it.
  TcTransfers *pending = &warp->pending[TC_COPIES];
  int kept = 0;
  for (int i = 0; i < pending->count; i++) {
    TcTransfer transfer = pending->items[i];
    bool is_own = transfer.lanes & lanes;
    if (is_own) TC_PUSH(NULL, &barrier->in_flight, transfer);
    if (is_own && transfer.has_arrived && transfer.group == warp->committed[TC_COPIES][tc_next_lane(transfer.lanes, 0)])
      continue;
    transfer.has_arrived |= is_own;
    pending->items[kept++] = transfer;
  }
  pending->count = kept;
  TC_EACH_LANE (lane, plan->arrives ? lanes : 0) {
    if (!count_arrivals(warp, UINT32_C(1) << lane, barrier, 1)) return TC_FAILED;
  }
  return TC_DONE;
}

// The number becomes whether the phase has ended.
static TcProgress wait_for_phase(TcWarp *warp, const Step *plan, TcLaneMask lanes, uint64_t address, int64_t *number) {
  TcBlockState *block = warp->block;
  TcMbarrier *barrier = tc_find_mbarrier(warp, lanes, address);
  if (!barrier) return TC_FAILED;
  *number = (barrier->phase & 1) != ((uint64_t)*number & 1);
  warp->awaited = "a phase of an mbarrier that never ends";
  if (!*number) return !plan->may_block ? TC_POLLED : block->is_stalled && !warp->has_timed_out ? TC_DONE : TC_WAITING;
  int agent = block->warp_count * TC_WARP_SIZE + (int)(barrier - block->mbarriers.items);
  for (int i = 0; i < barrier->landed.count; i++) tc_land(warp, &barrier->landed.items[i], agent);
  if (barrier->landed.count > 0) tc_advance_clock(block, &barrier->completed, agent, block->now++);
  barrier->landed.count = 0;
  tc_acquire_lanes(warp, lanes, barrier->completed);
  return TC_DONE;
}

static TcProgress run_step(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Step *plan = instruction->plan;
  const TcRegister *sources = instruction->sources.items;
  if (!tc_require_lanes(warp, sources[ADDRESS], lanes, "address") ||
      !tc_require_lanes(warp, sources[NUMBER], lanes, "count or phase"))
    return TC_FAILED;
  const TcLane *addresses = warp->registers[sources[ADDRESS]];
  const TcLane *numbers = warp->registers[sources[NUMBER]];
  TcWarpLanes results = {0};
  TcProgress progress = TC_DONE;
  for (TcLaneMask left = lanes, group = 0; left; left &= ~group) {
    int first = tc_next_lane(left, 0);
    group = 0;
    TC_EACH_LANE (lane, left)
      group |= (TcLaneMask)(addresses[lane].bits == addresses[first].bits && numbers[lane].bits == numbers[first].bits)
               << lane;
    int64_t number = numbers[first].integer;
    TcProgress own = plan->run(warp, plan, group, addresses[first].bits, &number);
    if (own == TC_FAILED || own == TC_WAITING) return own;
    if (own == TC_POLLED) progress = own;
    if (plan->run == wait_for_phase) warp->has_timed_out = !number;
    TC_EACH_LANE (lane, group) results[lane].integer = number;
  }
  if (instruction->results.count > 0) tc_write_register(warp, instruction->results.items[0], lanes, results);
  return progress;
}

static void add_step(TcCodeBuilder *builder, Step plan, TcRegister address, TcRegister number, TcRegisters results) {
  builder->kernel->has_mbarriers = true;
  tc_add_instruction(builder, (TcInstruction){run_step, .results = results, .sources = TC_REGISTERS(address, number),
                                              .plan = TC_PLAN(builder, plan)});
}

void tc_add_copy_arrival(TcCodeBuilder *builder, TcRegister address, bool counts) {
  add_step(builder, (Step){arrive_with_copies, .arrives = counts}, address, tc_constant(builder, 0), (TcRegisters){0});
}

bool tc_decode_mbarrier(TcPtxDecoder *decoder) {
  enum { INIT, INVAL, ARRIVE, ARRIVE_DROP, TEST_WAIT, TRY_WAIT, EXPECT_TX, COMPLETE_TX };
  if (!tc_ptx_is(decoder, "mbarrier")) return false;
  TcPtxSuffixes *suffixes = decoder->suffixes;
  int form = tc_ptx_take_one_of(suffixes, "init inval arrive arrive_drop test_wait try_wait expect_tx complete_tx");
  bool waits = form == TEST_WAIT || form == TRY_WAIT;
  Step plan = {form == INIT    ? initialise
               : form == INVAL ? invalidate
               : waits         ? wait_for_phase
                               : arrive,
               .arrives = form == ARRIVE || form == ARRIVE_DROP, .drops = form == ARRIVE_DROP,
               .may_block = form == TRY_WAIT};
  plan.sign_of_bytes = form == COMPLETE_TX ? -1 : form == EXPECT_TX || tc_ptx_take(suffixes, "expect_tx");
  tc_ptx_take(suffixes, "parity noComplete");
  tc_ptx_take_ordering(suffixes, &(TcAccessPlan){0});
  if (form < 0 || !tc_ptx_take(suffixes, "b64")) return tc_ptx_refuse(decoder);

  int first = plan.arrives || waits;
  TcRegisters results = first ? tc_ptx_targets(decoder, 0, waits ? 1 : 64, false) : (TcRegisters){0};
  TcRegister address = tc_ptx_generic_address(decoder, first, tc_ptx_take_space(suffixes));
  bool has_number = decoder->statement.arguments.count > first + 1;
  add_step(decoder->builder, plan, address,
           has_number ? tc_ptx_source(decoder, first + 1, 32) : tc_constant(decoder->builder, 1), results);
  return true;
}
