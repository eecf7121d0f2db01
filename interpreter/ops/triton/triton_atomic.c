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

static bool store_update(TcExec *exec, Update *update, int64_t lane, TcBuffer *buffer, int64_t offset) {
  const TcAtomic *atomic = update->atomic;
  TcLaneTypes types = {.operand = atomic->element, .result = atomic->element};
  const TcData *stored = atomic->update ? update->updated : update->operand;
  tc_copy_lane(update->operand, 0, update->operands, lane);
  if (atomic->update &&
      !tc_apply(exec, atomic->update, &types, (const TcData *[]){update->old, update->operand}, update->updated))
    return false;
  update->changed_memory |= !have_same_bits(atomic->element, update->old->lanes[0], stored->lanes[0]);
  if (atomic->ordering == TC_TT_RELEASE || atomic->ordering == TC_TT_ACQ_REL) tc_release(exec, buffer, offset);
  return tc_store(exec, (TcAccess){atomic->element, .is_atomic = true}, buffer, offset, stored, 0, 1);
}

static bool update_lane(TcExec *exec, Update *update, int64_t lane) {
  const TcAtomic *atomic = update->atomic;
  TcBuffer *buffer;
  int64_t offset;
  if (!tc_resolve_address(exec, update->addresses, lane, &buffer, &offset)) return false;
  if (!tc_load(exec, (TcAccess){atomic->element, .is_atomic = true}, buffer, offset, update->old, 0, 1)) return false;
  if (atomic->ordering == TC_TT_ACQUIRE || atomic->ordering == TC_TT_ACQ_REL) tc_acquire(exec, buffer, offset);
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
