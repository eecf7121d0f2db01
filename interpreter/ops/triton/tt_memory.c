// Triton IR: pointers, loads, stores and atomics.
#include "interpreter/memory/memory.h"
#include "interpreter/memory/pointers.h"
#include "interpreter/ops/triton/triton_atomic.h"
#include "interpreter/ops/triton/triton_block.h"
#include "interpreter/ops/triton/triton_descriptor.h"

typedef struct Transfer {
  TcAccess access;
  bool has_block_pointer;
  int mask; // Operand numbers, or 0.
  int other;
} Transfer;

static int operand_number(const TcOp *op, const char *group) {
  TcRange range = tc_op_group(op, group);
  return range.count > 0 ? range.start : 0;
}

static const void *prepare_transfer(const TcOp *op, TcArena *arena) {
  bool is_load = op->results.count > 0;
  const TcValue *value = is_load ? tc_op_result(op) : tc_op_operand(op, "value");
  Transfer *transfer = TC_NEW(arena, Transfer);
  *transfer = (Transfer){
      .access = {tc_lane_type(value->type), .is_atomic = tc_op_flag(op, "isVolatile")},
      .has_block_pointer = tc_triton_block_type(op->operands.items[0]->type) != NULL,
      .mask = operand_number(op, "mask"),
      .other = is_load ? operand_number(op, "other") : 0,
  };
  return transfer;
}

TC_VECTORISED static bool all_true(const TcLane *lanes, int64_t count) {
  // A mask that guards the end of a row shows it at once.
  if (count > 0 && !lanes[count - 1].bits) return false;
  uint64_t all = 1;
  for (int64_t i = 0; i < count; i++) all &= lanes[i].bits;
  return all != 0;
}

// NULL if every lane is certainly on, as in most programs of a grid.
static const TcData *mask_of(const TcExec *exec, const TcStep *step) {
  const Transfer *transfer = step->plan;
  const TcData *mask = transfer->mask ? tc_in_lazily(exec, step, transfer->mask) : NULL;
  if (mask && mask->is_regular) return mask->regular.lowest == 1 ? NULL : tc_with_lanes(mask);
  return mask && (mask->poison || mask->shadows || !all_true(mask->lanes, mask->count)) ? mask : NULL;
}

// ttng.tensor_desc_to_tma_ptr can pass off a descriptor's record as a pointer.
static bool has_addresses_for(TcExec *exec, const TcStep *step, int64_t lane_count) {
  return tc_in_lazily(exec, step, 0)->count == lane_count || tc_unchecked(exec, "accesses the bytes of a descriptor");
}

static bool load(TcExec *exec, const TcStep *step) {
  const Transfer *transfer = step->plan;
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  if (transfer->has_block_pointer) return tc_block_pointer_load(exec, step, result);
  if (!has_addresses_for(exec, step, result->count)) return false;

  const TcData *addresses = tc_in_lazily(exec, step, 0);
  const TcData *mask = mask_of(exec, step);
  if (mask && transfer->other) {
    tc_copy_lanes(result, 0, tc_in(exec, step, transfer->other), 0, result->count);
  } else if (mask) {
    tc_fill_as_masked(exec, result);
  }
  if (!tc_gather(exec, transfer->access, addresses, mask, result)) return false;
  return !transfer->access.is_atomic || tc_synchronise_reads(exec, tc_with_lanes(addresses), mask);
}

static bool store(TcExec *exec, const TcStep *step) {
  const Transfer *transfer = step->plan;
  const TcData *value = tc_in(exec, step, 1);
  if (transfer->has_block_pointer) return tc_block_pointer_store(exec, step, value);
  return has_addresses_for(exec, step, value->count) &&
         tc_scatter(exec, transfer->access, tc_in_lazily(exec, step, 0), mask_of(exec, step), value);
}

static bool atomic_rmw(TcExec *exec, const TcStep *step) {
  return has_addresses_for(exec, step, tc_in(exec, step, 1)->count) && tc_run_atomic(exec, step);
}

static bool atomic_cas(TcExec *exec, const TcStep *step) {
  return has_addresses_for(exec, step, tc_in(exec, step, 1)->count) && tc_run_compare_exchange(exec, step);
}

static bool load_atomically(TcExec *exec, const TcStep *step) {
  return has_addresses_for(exec, step, tc_type_element_count(tc_op_result(step->op)->type)) &&
         tc_run_atomic_load(exec, step);
}

static bool store_atomically(TcExec *exec, const TcStep *step) {
  return has_addresses_for(exec, step, tc_in(exec, step, 1)->count) && tc_run_atomic_store(exec, step);
}

static bool atomic_poll(TcExec *exec, const TcStep *step) {
  return has_addresses_for(exec, step, tc_in(exec, step, 1)->count) && tc_run_atomic_poll(exec, step);
}

static bool descriptor_load(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  return result && tc_descriptor_load(exec, step, tc_op_result(step->op)->type, result);
}

static bool descriptor_store(TcExec *exec, const TcStep *step) {
  return tc_descriptor_store(exec, step, tc_op_operand(step->op, "src")->type, tc_in_named(exec, step, "src"));
}

static const TcOpMeaning ops[] = {
    {TC_OP_TT_ADDPTR, tc_run_addptr, tc_prepare_addptr, .is_lanewise = true},
    {TC_OP_TT_LOAD, load, .prepare = prepare_transfer},
    {TC_OP_TT_STORE, store, .prepare = prepare_transfer},
    {TC_OP_TT_ATOMIC_RMW, atomic_rmw, .prepare = tc_prepare_atomic},
    {TC_OP_TT_ATOMIC_CAS, atomic_cas, .prepare = tc_prepare_atomic},
    {TC_OP_TT_ATOMIC_LOAD, load_atomically, .prepare = tc_prepare_atomic},
    {TC_OP_TT_ATOMIC_STORE, store_atomically, .prepare = tc_prepare_atomic},
    {TC_OP_TT_ATOMIC_POLL, atomic_poll, .prepare = tc_prepare_atomic},
    {TC_OP_TT_MAKE_TENSOR_PTR, .run = tc_block_pointer_make},
    {TC_OP_TT_ADVANCE, .run = tc_block_pointer_advance},
    {TC_OP_TT_MAKE_TENSOR_DESCRIPTOR, .run = tc_descriptor_make},
    {TC_OP_TT_DESCRIPTOR_LOAD, .run = descriptor_load},
    {TC_OP_TT_DESCRIPTOR_GATHER, .run = descriptor_load},
    {TC_OP_TT_DESCRIPTOR_STORE, .run = descriptor_store},
    {TC_OP_TT_DESCRIPTOR_SCATTER, .run = descriptor_store},
    {TC_OP_TT_DESCRIPTOR_REDUCE, descriptor_store, .prepare = tc_descriptor_prepare_reduce},
};

const TcOpTable tc_ops_tt_memory = {ops, TC_COUNT(ops)};
