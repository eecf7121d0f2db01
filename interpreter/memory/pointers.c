#include "interpreter/memory/pointers.h"

#include "interpreter/schedule/concurrency.h"
#include "interpreter/values/lanewise.h"

// `predicate` is the base-2 logarithm of the size of an element.
static int addptr(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = tc_address_add(in[0].bits, (int64_t)(in[1].bits << types->predicate));
  return TC_FAULT_NONE;
}
TC_LANE_OP(addptr, 2, .rule = TC_RULE_INTEGER, .shortcut = TC_MOVES_ADDRESS);
const TcLaneOp *const tc_addptr_op = &addptr_op;

const void *tc_prepare_addptr(const TcOp *op, TcArena *arena) {
  const TcType *pointer = tc_element_type(tc_op_result(op)->type);
  TcLaneTypes *types = TC_NEW(arena, TcLaneTypes);
  types->operand = types->result = tc_lane_type(pointer);
  types->predicate = __builtin_ctz((unsigned)tc_type_byte_size(pointer->element));
  return types;
}

bool tc_run_addptr(TcExec *exec, const TcStep *step) {
  return tc_apply_to_operands(exec, step, &addptr_op, step->plan);
}

bool tc_synchronise_reads(TcExec *exec, const TcData *addresses, const TcData *mask) {
  for (int64_t lane = 0; lane < addresses->count; lane++) {
    TcBuffer *buffer;
    int64_t offset;
    if (mask && !mask->lanes[lane].integer) continue;
    if (!tc_resolve_address(exec, addresses, lane, &buffer, &offset)) return false;
    tc_acquire(exec, buffer, offset);
  }
  return tc_poll(exec, false);
}

TcData *tc_gather_or_zero(TcExec *exec, const TcStep *step, TcAccess access, const TcData *addresses) {
  const TcData *other = tc_in_named(exec, step, "other");
  TcData *data = other ? tc_data_clone(exec, other) : tc_data_create(exec, addresses->rank, addresses->shape);
  if (!data) return NULL;
  if (!other) memset(data->lanes, 0, (size_t)data->count * sizeof *data->lanes);
  if (tc_gather(exec, access, addresses, tc_in_named(exec, step, "mask"), data)) return data;
  tc_data_release(data);
  return NULL;
}

void tc_fill_as_masked(TcExec *exec, TcData *data) {
  if (exec->options->zero_masked_loads) {
    memset(data->lanes, 0, (size_t)data->count * sizeof(TcLane));
  } else {
    tc_data_poison_all(data, tc_poison(exec->step->op, TC_POISON_MASKED_LOAD));
  }
}
