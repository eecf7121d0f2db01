// The dist dialect: collectives, each defined directly. The last member to arrive moves all the data.
#include <inttypes.h>
#include <stdio.h>

#include "interpreter/ops/dist/dist_operands.h"
#include "interpreter/schedule/concurrency.h"
#include "interpreter/values/lanewise.h"
#include "ir/dialects/dist/dist.h"

typedef struct Collective {
  TcDomain domain;
  const TcBuffer *source; // This rank's windows, which may be the same one.
  const TcBuffer *target;
  int root;
  const TcLaneOp *combine; // NULL unless it reduces.
  TcScalarType element;
  int64_t row_length; // The elements of the smaller window.
} Collective;

// Rows to work in.
typedef struct Scratch {
  TcData *total;
  TcData *next;
  TcData *combined;
} Scratch;

typedef bool Effect(TcExec *exec, const Collective *collective, Scratch *scratch);

static int64_t row_offset(const Collective *collective, int64_t row) {
  return row * collective->row_length * tc_scalar_size(collective->element);
}

static bool read_row(TcExec *exec, const Collective *collective, int rank, int64_t row, TcData *to) {
  return tc_load(exec, (TcAccess){.element = collective->element}, tc_window_of(exec, collective->source, rank),
                 row_offset(collective, row), to, 0, to->count);
}

static bool write_row(TcExec *exec, const Collective *collective, int rank, int64_t row, const TcData *from) {
  return tc_store(exec, (TcAccess){.element = collective->element}, tc_window_of(exec, collective->target, rank),
                  row_offset(collective, row), from, 0, from->count);
}

// A broadcast leaves its root's window untouched.
static bool write_to_members(TcExec *exec, const Collective *collective, int64_t row, const TcData *from) {
  for (int64_t i = 0; i < collective->domain.count; i++) {
    int rank = tc_domain_member(collective->domain, i);
    if (rank != collective->root && !write_row(exec, collective, rank, row, from)) return false;
  }
  return true;
}

static bool reduce_row(TcExec *exec, const Collective *collective, int64_t row, Scratch *scratch) {
  TcLaneTypes types = {.operand = collective->element, .result = collective->element};
  if (!read_row(exec, collective, tc_domain_member(collective->domain, 0), row, scratch->total)) return false;
  for (int64_t i = 1; i < collective->domain.count; i++) {
    const TcData *operands[] = {scratch->total, scratch->next};
    if (!read_row(exec, collective, tc_domain_member(collective->domain, i), row, scratch->next) ||
        !tc_apply(exec, collective->combine, &types, operands, scratch->combined))
      return false;
    *scratch = (Scratch){.total = scratch->combined, .next = scratch->next, .combined = scratch->total};
  }
  return true;
}

static bool broadcast(TcExec *exec, const Collective *collective, Scratch *scratch) {
  return read_row(exec, collective, collective->root, 0, scratch->next) &&
         write_to_members(exec, collective, 0, scratch->next);
}

static bool allreduce(TcExec *exec, const Collective *collective, Scratch *scratch) {
  return reduce_row(exec, collective, 0, scratch) && write_to_members(exec, collective, 0, scratch->total);
}

static bool allgather(TcExec *exec, const Collective *collective, Scratch *scratch) {
  for (int64_t i = 0; i < collective->domain.count; i++) {
    if (!read_row(exec, collective, tc_domain_member(collective->domain, i), 0, scratch->next) ||
        !write_to_members(exec, collective, i, scratch->next))
      return false;
  }
  return true;
}

static bool reduce_scatter(TcExec *exec, const Collective *collective, Scratch *scratch) {
  for (int64_t i = 0; i < collective->domain.count; i++) {
    if (!reduce_row(exec, collective, i, scratch) ||
        !write_row(exec, collective, tc_domain_member(collective->domain, i), 0, scratch->total))
      return false;
  }
  return true;
}

// The `details` of a collective's meaning.
typedef struct Definition {
  Effect *effect;
  const char *source; // Operand groups.
  const char *target;
} Definition;

static bool take_effect(TcExec *exec, const void *state) {
  const Collective *collective = state;
  const Definition *definition = exec->step->meaning->details;
  if (!definition) return true;
  Scratch scratch = {tc_data_create(exec, 1, &collective->row_length), tc_data_create(exec, 1, &collective->row_length),
                     tc_data_create(exec, 1, &collective->row_length)};
  bool ok = scratch.total && scratch.next && scratch.combined && definition->effect(exec, collective, &scratch);
  tc_data_release(scratch.total);
  tc_data_release(scratch.next);
  tc_data_release(scratch.combined);
  return ok;
}

static bool read_windows(TcExec *exec, const TcStep *step, const Definition *definition, Collective *collective) {
  collective->source = tc_in_window(exec, step, definition->source);
  collective->target = collective->source ? tc_in_window(exec, step, definition->target) : NULL;
  if (!collective->target || !tc_check_direction(exec, collective->target)) return false;
  const TcType *source = tc_op_operand(step->op, definition->source)->type;
  const TcType *target = tc_op_operand(step->op, definition->target)->type;
  collective->element = tc_scalar_type_of(source);
  collective->row_length = tc_type_element_count(source->rank < target->rank ? source : target);
  if (source == target) return true;
  int64_t rows = (source->rank < target->rank ? target : source)->shape[0];
  return rows >= collective->domain.count ||
         tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "has %" PRId64 " rows for %" PRId64 " members", rows,
                      collective->domain.count);
}

static bool read_root(TcExec *exec, const TcStep *step, Collective *collective) {
  return !tc_op_is(step->op, TC_OP_DIST_BROADCAST) ||
         tc_in_member(exec, step, "root", collective->domain, &collective->root);
}

// All that members must agree on.
static void describe(TcText *out, const TcOp *op, const Collective *collective) {
  tc_text_add(out, tc_op_name(op));
  if (collective->combine) tc_text_format(out, " %.*s", TC_SPAN_ARGS(tc_dist_reduction(op)));
  if (collective->source) tc_text_format(out, " of arg%d", collective->source->argument);
  if (collective->target != collective->source) tc_text_format(out, " into arg%d", collective->target->argument);
  if (collective->root >= 0) tc_text_format(out, " from rank %d", collective->root);
}

static bool run_collective(TcExec *exec, const TcStep *step) {
  Collective collective = {.root = -1, .combine = step->plan};
  const Definition *definition = step->meaning->details;
  if (!tc_in_domain(exec, step, &collective.domain)) return false;
  if (tc_index_in_domain(exec, collective.domain) < 0) return true;
  if (definition && !read_windows(exec, step, definition, &collective)) return false;
  if (!read_root(exec, step, &collective) || !tc_interleave(exec)) return false;
  TcText purpose = {0};
  describe(&purpose, step->op, &collective);
  bool ok = tc_meet(exec, collective.domain, purpose.bytes, take_effect, &collective);
  tc_text_free(&purpose);
  return ok;
}

static const void *find_combiner(const TcOp *op, TcArena *arena) {
  (void)arena;
  char name[32];
  snprintf(name, sizeof name, "arith.%.*s", TC_SPAN_ARGS(tc_dist_reduction(op)));
  return tc_lane_op(tc_op_id_named(name));
}

#define DEFINED_BY(effect, source, target)                                                                             \
  .run = run_collective, .details = &(const Definition) {                                                              \
    effect, source, target                                                                                             \
  }

static const TcOpMeaning ops[] = {
    {TC_OP_DIST_BARRIER, .run = run_collective},
    {TC_OP_DIST_BROADCAST, DEFINED_BY(broadcast, "window", "window")},
    {TC_OP_DIST_ALLREDUCE, DEFINED_BY(allreduce, "window", "window"), .prepare = find_combiner},
    {TC_OP_DIST_ALLGATHER, DEFINED_BY(allgather, "source", "target")},
    {TC_OP_DIST_REDUCE_SCATTER, DEFINED_BY(reduce_scatter, "source", "target"), .prepare = find_combiner},
};

const TcOpTable tc_ops_dist_collectives = {ops, TC_COUNT(ops)};
