// TTGIR for AMD.
#include <inttypes.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/memory/pointers.h"
#include "interpreter/ops/triton/scaled.h"
#include "interpreter/ops/triton/shared_memory.h"
#include "interpreter/ops/triton/triton_atomic.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/values/shapes.h"

static TcAccess access_of(const TcStep *step) {
  return (TcAccess){.element = tc_lane_type(tc_op_operand(step->op, "ptr")->type->element)};
}

// The hardware takes a byte offset as unsigned, and ignores a lane whose offset is 2 GiB or more.
static bool require_in_range(TcExec *exec, const TcData *offsets, const TcData *mask, int64_t size) {
  for (int64_t lane = 0; lane < offsets->count; lane++) {
    int64_t bytes = offsets->lanes[lane].integer * size;
    if ((mask && !mask->lanes[lane].integer) || (bytes >= 0 && bytes < INT32_MAX)) continue;
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, lane,
                        "has the byte offset %" PRId64 ", which a buffer instruction cannot reach", bytes);
  }
  return true;
}

// To be released. NULL after a finding.
static TcData *addresses_of(TcExec *exec, const TcStep *step, const TcData *mask) {
  const TcData *base = tc_in_named(exec, step, "ptr");
  const TcData *offsets = tc_in_named(exec, step, "offsets");
  int64_t size = tc_scalar_size(access_of(step).element);
  if (mask && !tc_require_defined(exec, mask, NULL, "mask")) return NULL;
  if (!tc_require_defined(exec, offsets, mask, "offset") || !require_in_range(exec, offsets, mask, size)) return NULL;
  tc_note_unstable_lanes(exec, base);
  TcData *addresses = tc_data_create(exec, offsets->rank, offsets->shape);
  for (int64_t lane = 0; addresses && lane < addresses->count; lane++)
    addresses->lanes[lane].bits = tc_address_add(base->lanes[0].bits, offsets->lanes[lane].integer * size);
  if (addresses && tc_lane_poison(base, 0)) tc_data_poison_all(addresses, tc_lane_poison(base, 0));
  return addresses;
}

// To be released.
static TcData *gather(TcExec *exec, const TcStep *step) {
  TcData *addresses = addresses_of(exec, step, tc_in_named(exec, step, "mask"));
  TcData *data = addresses ? tc_gather_or_zero(exec, step, access_of(step), addresses) : NULL;
  tc_data_release(addresses);
  return data;
}

static bool buffer_load(TcExec *exec, const TcStep *step) {
  return tc_out_given(exec, step, 0, gather(exec, step));
}

static bool buffer_load_to_local(TcExec *exec, const TcStep *step) {
  TcData *data = gather(exec, step);
  bool ok = data && tc_shared_write(exec, step, 0, tc_async_open_group(exec, TC_ASYNC_COPIES), data);
  tc_data_release(data);
  return ok && tc_out_int(exec, step, 0, 0);
}

static bool buffer_store(TcExec *exec, const TcStep *step) {
  const TcData *mask = tc_in_named(exec, step, "mask");
  TcData *addresses = addresses_of(exec, step, mask);
  bool ok = addresses && tc_scatter(exec, access_of(step), addresses, mask, tc_in(exec, step, 0));
  tc_data_release(addresses);
  return ok;
}

static bool buffer_atomic(TcExec *exec, const TcStep *step) {
  bool compares = tc_op_is(step->op, TC_OP_AMDG_BUFFER_ATOMIC_CAS);
  const TcData *mask = compares ? NULL : tc_in_named(exec, step, "mask");
  const TcData *expected = compares ? tc_in_named(exec, step, "cmp") : NULL;
  TcData *addresses = addresses_of(exec, step, mask);
  TcData *old = addresses ? tc_out(exec, step, 0) : NULL;
  if (old && mask) tc_data_poison_all(old, tc_poison(step->op, TC_POISON_UNSPECIFIED));
  bool ok = old && tc_atomic_update(exec, step->plan, addresses, mask, expected, tc_in_named(exec, step, "value"), old);
  tc_data_release(addresses);
  return ok;
}

static bool async_wait(TcExec *exec, const TcStep *step) {
  if (tc_op_int(step->op, "num_inst", 0) != 0)
    return tc_unchecked(exec, "counts the instructions of copies, which tile level does not show");
  tc_async_commit(exec, TC_ASYNC_COPIES);
  tc_async_wait(exec, TC_ASYNC_COPIES, 0);
  return tc_out_int(exec, step, 0, 0);
}

// The hardware reads only the exponent of a bf16 scale.
static void spread_powers(const TcData *scales, TcScalarType type, TcData *to) {
  TcWalk walk = tc_row_major(scales->rank, scales->shape);
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < to->count; lane++) {
    int64_t own = 0;
    for (int i = 0; i < to->rank; i++) own += index[i] / (to->shape[i] / scales->shape[i]) * walk.strides[i];
    uint64_t bits = tc_lane_to_bits(type, scales->lanes[own]) >> (type.width == 8 ? 0 : tc_bf16.fraction_bits);
    to->lanes[lane].real = tc_float_decode(&tc_f8e8m0fnu, bits & UINT8_MAX);
    if (tc_lane_poison(scales, own)) tc_data_set_poison(to, lane, tc_lane_poison(scales, own));
    if (scales->shadows && scales->shadows[own].error > 0)
      tc_data_set_shadow(to, lane, tc_shadow_unbounded(to->lanes[lane].real));
    tc_next_index(to->rank, to->shape, index);
  }
}

static bool scaled_upcast(TcExec *exec, const TcStep *step) {
  const TcOp *op = step->op;
  TcScalarType input = tc_lane_type(op->operands.items[0]->type);
  TcLaneTypes types = {.operand = {32, .format = &tc_f32}, .result = tc_lane_type(tc_op_result(op)->type)};
  TcData *result = tc_out(exec, step, 0);
  TcData *values = result ? tc_data_create(exec, result->rank, result->shape) : NULL;
  TcData *powers = values ? tc_data_create(exec, result->rank, result->shape) : NULL;
  if (powers) {
    const TcFloatFormat *format = input.format ? input.format : &tc_f4e2m1fn;
    tc_unpack_floats(tc_in(exec, step, 0), input, format, (int)tc_op_int(op, "axis", 0), values);
    spread_powers(tc_in(exec, step, 1), tc_lane_type(op->operands.items[1]->type), powers);
  }
  bool ok = powers && tc_apply(exec, step->plan, &types, (const TcData *[]){values, powers}, result);
  tc_data_release(values);
  tc_data_release(powers);
  return ok;
}

static bool extract_slice(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  TcWalk walk = tc_row_major(source->rank, source->shape);
  walk.offset = tc_walk_at(&walk, source->rank, tc_op_ints(step->op, "static_offsets").items);
  return tc_out_walked(exec, step, 0, &walk);
}

static bool thread_number(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  if (result) tc_data_poison_all(result, tc_poison(step->op, TC_POISON_UNSPECIFIED));
  return result != NULL;
}

static const TcOpMeaning ops[] = {
    {TC_OP_AMDG_BUFFER_LOAD, .run = buffer_load},
    {TC_OP_AMDG_BUFFER_STORE, .run = buffer_store},
    {TC_OP_AMDG_BUFFER_LOAD_TO_LOCAL, .run = buffer_load_to_local},
    {TC_OP_AMDG_BUFFER_ATOMIC_RMW, buffer_atomic, .prepare = tc_prepare_atomic},
    {TC_OP_AMDG_BUFFER_ATOMIC_CAS, buffer_atomic, .prepare = tc_prepare_atomic},
    {TC_OP_AMDG_ASYNC_WAIT, .run = async_wait},
    {TC_OP_AMDG_SCALED_UPCAST_FP4, scaled_upcast, .prepare = tc_prepare_scaling},
    {TC_OP_AMDG_SCALED_UPCAST_FP8, scaled_upcast, .prepare = tc_prepare_scaling},
    {TC_OP_AMDG_IN_THREAD_TRANSPOSE, .run = tc_run_identity},
    {TC_OP_AMDG_EXTRACT_SLICE, .run = extract_slice},
    {TC_OP_AMDG_COND_BARRIER, .run = tc_run_hint},
    {TC_OP_AMDG_MEMORY_COUNTER_WAIT, .run = tc_run_hint},
    {TC_OP_AMDG_INSTRUCTION_SCHED_HINT, .run = tc_run_hint},
    {TC_OP_ROCDL_SCHED_BARRIER, .run = tc_run_hint},
    {TC_OP_ROCDL_S_SETPRIO, .run = tc_run_hint},
    {TC_OP_ROCDL_S_BARRIER, .run = tc_run_hint},
    {TC_OP_ROCDL_WORKITEM_ID_X, .run = thread_number},
};

const TcOpTable tc_ops_amdg = {ops, TC_COUNT(ops)};
