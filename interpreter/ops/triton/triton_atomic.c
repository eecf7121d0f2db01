#include "interpreter/ops/triton/triton_atomic.h"

#include "interpreter/schedule/concurrency.h"

typedef struct Update {
  const TcAtomic *atomic;
  const TcData *addresses;
  const TcData *expected;
  const TcData *operands;
  // One lane each.
  TcData *old;
  TcData *operand;
  TcData *updated;
  bool changed_memory;
} Update;

static bool have_same_bits(TcScalarType type, TcLane a, TcLane b) {
  return tc_lane_to_bits(type, a) == tc_lane_to_bits(type, b);
}

static bool acquires(const TcAtomic *atomic) {
  return !atomic->is_local && (atomic->ordering == TC_TT_ACQUIRE || atomic->ordering == TC_TT_ACQ_REL);
}

static bool releases(const TcAtomic *atomic) {
  return !atomic->is_local && (atomic->ordering == TC_TT_RELEASE || atomic->ordering == TC_TT_ACQ_REL);
}

static bool load_lane(TcExec *exec, const TcAtomic *atomic, TcBuffer *buffer, int64_t offset, TcData *to,
                      int64_t lane) {
  if (!tc_load(exec, (TcAccess){atomic->element, .is_atomic = true}, buffer, offset, to, lane, 1)) return false;
  if (acquires(atomic)) tc_acquire(exec, buffer, offset);
  return true;
}

static bool store_update(TcExec *exec, Update *update, int64_t lane, TcBuffer *buffer, int64_t offset) {
  const TcAtomic *atomic = update->atomic;
  TcLaneTypes types = {.operand = atomic->element, .result = atomic->element};
  const TcData *stored = atomic->update ? update->updated : update->operand;
  tc_copy_lane(update->operand, 0, update->operands, lane);
  if (atomic->update &&
      !tc_apply(exec, atomic->update, &types, (const TcData *[]){update->old, update->operand}, update->updated))
    return false;
  update->changed_memory |= !have_same_bits(atomic->element, update->old->lanes[0], stored->lanes[0]);
  if (!tc_store(exec, (TcAccess){atomic->element, .is_atomic = true}, buffer, offset, stored, 0, 1)) return false;
  // The release covers the write itself, so the program that takes the last ticket may reset the counter.
  if (releases(atomic)) tc_release(exec, buffer, offset);
  return true;
}

static bool update_lane(TcExec *exec, Update *update, int64_t lane) {
  const TcAtomic *atomic = update->atomic;
  TcBuffer *buffer;
  int64_t offset;
  if (!tc_resolve_address(exec, update->addresses, lane, &buffer, &offset)) return false;
  if (!load_lane(exec, atomic, buffer, offset, update->old, 0)) return false;
  if (update->expected) {
    if (!tc_require_defined(exec, update->old, NULL, "compared value")) return false;
    if (!have_same_bits(atomic->element, update->old->lanes[0], update->expected->lanes[lane])) return true;
  }
  return store_update(exec, update, lane, buffer, offset);
}

bool tc_atomic_update(TcExec *exec, const TcAtomic *atomic, const TcData *addresses, const TcData *mask,
                      const TcData *expected, const TcData *operand, TcData *old) {
  if (mask && !tc_require_defined(exec, mask, NULL, "mask")) return false;
  if (expected && !tc_require_defined(exec, expected, mask, "compared value")) return false;
  Update update = {atomic, addresses, expected, operand, .old = tc_data_create(exec, 0, NULL)};
  update.operand = tc_data_create(exec, 0, NULL);
  update.updated = tc_data_create(exec, 0, NULL);

  bool ok = update.old && update.operand && update.updated;
  for (int64_t lane = 0; ok && lane < addresses->count; lane++) {
    if (mask && !mask->lanes[lane].integer) continue;
    ok = update_lane(exec, &update, lane);
    if (ok && old) tc_copy_lane(old, lane, update.old, 0);
  }
  tc_data_release(update.old);
  tc_data_release(update.operand);
  tc_data_release(update.updated);
  return ok && tc_poll(exec, update.changed_memory);
}

bool tc_run_atomic(TcExec *exec, const TcStep *step) {
  const TcData *mask = tc_in_named(exec, step, "mask");
  TcData *old = tc_out(exec, step, 0);
  if (!old) return false;
  if (mask) tc_data_poison_all(old, tc_poison(step->op, TC_POISON_UNSPECIFIED));
  return tc_atomic_update(exec, step->plan, tc_in(exec, step, 0), mask, NULL, tc_in(exec, step, 1), old);
}

bool tc_run_compare_exchange(TcExec *exec, const TcStep *step) {
  TcData *old = tc_out(exec, step, 0);
  return old && tc_atomic_update(exec, step->plan, tc_in(exec, step, 0), NULL, tc_in(exec, step, 1),
                                 tc_in(exec, step, 2), old);
}

static bool load_lanes(TcExec *exec, const TcAtomic *atomic, const TcData *addresses, const TcData *mask, TcData *to) {
  for (int64_t lane = 0; lane < addresses->count; lane++) {
    TcBuffer *buffer;
    int64_t offset;
    if (mask && !mask->lanes[lane].integer) continue;
    if (!tc_resolve_address(exec, addresses, lane, &buffer, &offset)) return false;
    if (!load_lane(exec, atomic, buffer, offset, to, lane)) return false;
  }
  return true;
}

bool tc_run_atomic_load(TcExec *exec, const TcStep *step) {
  const TcData *mask = tc_in_named(exec, step, "mask");
  TcData *result = tc_out(exec, step, 0);
  if (!result || (mask && !tc_require_defined(exec, mask, NULL, "mask"))) return false;
  if (mask) tc_data_poison_all(result, tc_poison(step->op, TC_POISON_UNSPECIFIED));
  return load_lanes(exec, step->plan, tc_in(exec, step, 0), mask, result) && tc_poll(exec, false);
}

bool tc_run_atomic_store(TcExec *exec, const TcStep *step) {
  return tc_atomic_update(exec, step->plan, tc_in(exec, step, 0), tc_in_named(exec, step, "mask"), NULL,
                          tc_in(exec, step, 1), NULL);
}

// Loads the lanes that are still `waiting`, and turns off those that hold their expected value.
static bool poll_once(TcExec *exec, const TcStep *step, TcData *waiting, TcData *seen, bool *is_done) {
  const TcData *expected = tc_in(exec, step, 1);
  if (!load_lanes(exec, step->plan, tc_in(exec, step, 0), waiting, seen)) return false;
  if (!tc_require_defined(exec, seen, waiting, "compared value")) return false;
  *is_done = true;
  for (int64_t lane = 0; lane < waiting->count; lane++) {
    if (seen->lanes[lane].bits == expected->lanes[lane].bits) waiting->lanes[lane].integer = 0;
    if (waiting->lanes[lane].integer) *is_done = false;
  }
  return true;
}

// How long a try takes is unknown, so a poll with a timeout gives up after the one try that is promised.
bool tc_run_atomic_poll(TcExec *exec, const TcStep *step) {
  const TcData *expected = tc_in(exec, step, 1);
  if (!tc_require_defined(exec, expected, NULL, "compared value")) return false;
  TcData *waiting = tc_out(exec, step, 0);
  TcData *seen = waiting ? tc_data_clone(exec, expected) : NULL;
  if (!seen) return false;
  for (int64_t lane = 0; lane < waiting->count; lane++) waiting->lanes[lane].integer = 1;

  bool has_timeout = tc_in_named(exec, step, "timeout") != NULL;
  bool is_done = false;
  bool ok;
  do {
    ok = poll_once(exec, step, waiting, seen, &is_done) && tc_poll(exec, false);
  } while (ok && !is_done && !has_timeout);
  for (int64_t lane = 0; lane < waiting->count; lane++) waiting->lanes[lane].integer ^= 1;
  tc_data_release(seen);
  return ok;
}

const void *tc_prepare_atomic(const TcOp *op, TcArena *arena) {
  static const TcOpId updates[TC_TT_ATOMIC_EXCH + 1] = {
      [TC_TT_ATOMIC_AND] = TC_OP_ARITH_ANDI,   [TC_TT_ATOMIC_OR] = TC_OP_ARITH_ORI,
      [TC_TT_ATOMIC_XOR] = TC_OP_ARITH_XORI,   [TC_TT_ATOMIC_ADD] = TC_OP_ARITH_ADDI,
      [TC_TT_ATOMIC_FADD] = TC_OP_ARITH_ADDF,  [TC_TT_ATOMIC_MAX] = TC_OP_ARITH_MAXSI,
      [TC_TT_ATOMIC_MIN] = TC_OP_ARITH_MINSI,  [TC_TT_ATOMIC_UMAX] = TC_OP_ARITH_MAXUI,
      [TC_TT_ATOMIC_UMIN] = TC_OP_ARITH_MINUI,
  };
  TcScalarType element = tc_lane_type(tc_element_type(op->operands.items[0]->type)->element);
  int64_t kind = tc_op_int(op, "atomic_rmw_op", TC_TT_ATOMIC_EXCH);
  TcOpId update = updates[kind];
  if (element.format && kind == TC_TT_ATOMIC_MAX) update = TC_OP_ARITH_MAXNUMF;
  if (element.format && kind == TC_TT_ATOMIC_MIN) update = TC_OP_ARITH_MINNUMF;
  TcAtomic *atomic = TC_NEW(arena, TcAtomic);
  *atomic =
      (TcAtomic){element, update ? tc_lane_op(update) : NULL, (TcTritonOrdering)tc_op_int(op, "sem", TC_TT_ACQ_REL),
                 tc_op_int(op, "scope", TC_TT_GPU) == TC_TT_CTA};
  return atomic;
}
