// The dist dialect: ranks, domains, signals and tasks.
#include "ir/dialects/dist/dist.h"

#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/ops/dist/dist_operands.h"
#include "interpreter/schedule/concurrency.h"

static bool run_rank(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, tc_index_in_domain(exec, *tc_current_domain(exec)));
}

static bool run_size(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, tc_current_domain(exec)->count);
}

static bool run_signal(TcExec *exec, const TcStep *step, bool (*act)(TcExec *exec, int peer, int signal)) {
  int peer = 0;
  return tc_in_member(exec, step, "peer", *tc_current_domain(exec), &peer) && tc_interleave(exec) &&
         act(exec, peer, (int)tc_op_int(step->op, "signal", 0));
}

static bool run_notify(TcExec *exec, const TcStep *step) {
  return run_signal(exec, step, tc_notify);
}

static bool run_wait(TcExec *exec, const TcStep *step) {
  return run_signal(exec, step, tc_wait_for_signal);
}

static bool lies_within(TcDomain part, int64_t size) {
  return part.first >= 0 && part.first < size && part.step > 0 && part.count > 0 &&
         part.count - 1 <= (size - 1 - part.first) / part.step;
}

static bool run_domain(TcExec *exec, const TcStep *step) {
  int64_t fields[TC_DOMAIN_LANES];
  if (!tc_in_ints(exec, step, (TcRange){0, TC_DOMAIN_LANES}, "domain", fields)) return false;
  TcDomain part = {fields[0], fields[1], fields[2]};
  TcDomain whole = *tc_current_domain(exec);
  if (!lies_within(part, whole.count)) {
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1,
                        "cannot take first %" PRId64 " step %" PRId64 " count %" PRId64 " from %" PRId64 " members",
                        part.first, part.step, part.count, whole.count);
  }
  TcData *record = tc_out_shaped(exec, step, 0, 1, (int64_t[]){TC_DOMAIN_LANES});
  if (!record) return false;
  record->lanes[0].integer = tc_domain_member(whole, part.first);
  record->lanes[1].integer = part.count > 1 ? part.step * whole.step : 1;
  record->lanes[2].integer = part.count;
  return true;
}

static bool run_region(TcExec *exec, const TcStep *step) {
  return tc_run_code(exec, step->regions[0]) != NULL;
}

static bool run_domain_scope(TcExec *exec, const TcStep *step) {
  TcDomain inner;
  if (!tc_in_domain(exec, step, &inner)) return false;
  if (tc_index_in_domain(exec, inner) < 0) return true;
  TcDomain *current = tc_current_domain(exec);
  TcDomain outer = *current;
  *current = inner;
  bool ok = run_region(exec, step);
  *current = outer;
  return ok;
}

// NULL if the argument is not a buffer.
static TcBuffer *buffer_in(TcExec *exec, const TcStep *step, int argument) {
  const TcData *data = tc_in(exec, step, argument);
  if (data->view) return data->view->buffer;
  const TcType *type = step->op->operands.items[argument]->type;
  bool is_address = tc_type_is_window(type) || (type->kind == TC_TYPE_POINTER && data->count == 1);
  return is_address ? tc_buffer_at(exec, data->lanes[0].bits) : NULL;
}

static bool is_only_input(TcExec *exec, const TcStep *step, const TcBuffer *buffer) {
  for (int i = 0; i < step->op->operands.count; i++) {
    if (buffer_in(exec, step, i) == buffer && strcmp(tc_dist_direction(step->op, i), "in") != 0) return false;
  }
  return true;
}

static bool run_submit(TcExec *exec, const TcStep *step) {
  TC_LIST(TcBuffer *) inputs = {0};
  for (int i = 0; i < step->op->operands.count; i++) {
    TcBuffer *buffer = buffer_in(exec, step, i);
    if (buffer && is_only_input(exec, step, buffer)) TC_PUSH(NULL, &inputs, buffer);
  }
  bool ok = tc_run_task(exec, step, inputs.items, inputs.count);
  free((void *)inputs.items);
  return ok;
}

static const TcOpMeaning ops[] = {
    {TC_OP_DIST_RANK, .run = run_rank},
    {TC_OP_DIST_SIZE, .run = run_size},
    {TC_OP_DIST_POINTER, .run = tc_run_identity},
    {TC_OP_DIST_GET_CONTEXT, .run = tc_run_identity},
    {TC_OP_DIST_NOTIFY, .run = run_notify},
    {TC_OP_DIST_WAIT, .run = run_wait},
    {TC_OP_DIST_DOMAIN, .run = run_domain},
    {TC_OP_DIST_DOMAIN_SCOPE, .run = run_domain_scope},
    {TC_OP_DIST_RUNTIME_SCOPE, .run = run_region},
    {TC_OP_DIST_END, .run = NULL},
    {TC_OP_DIST_SUBMIT, .run = run_submit},
};

const TcOpTable tc_ops_dist = {ops, TC_COUNT(ops)};
