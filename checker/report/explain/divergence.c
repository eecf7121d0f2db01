#include "checker/report/explain/divergence.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "checker/report/explain/sketch.h"

// A set of hashes that is one bit for each. A collision makes a new value seem old, which only blunts the answer.
enum { FILTER_BITS = 1 << 28 };

typedef struct Trace {
  TcSketches sketches; // Of the earlier version's tensors.
  bool *is_far;        // By value id: once it had no counterpart, not even a rounded one.
  bool passes_over_rounding;
  int64_t program[3]; // The only one that is watched.
  uint8_t *seen;
  int64_t clock;
  int64_t *first_new; // By value id: when it first had no counterpart; 0 if it always had one.
  bool *is_visited;   // By op id.
  TcOpList pending;
  const TcValue *earliest;
} Trace;

static uint64_t mix(uint64_t a, uint64_t b) {
  return XXH3_64bits_withSeed(&a, sizeof a, b);
}

static void remember(Trace *trace, uint64_t hash) {
  trace->seen[hash % FILTER_BITS / 8] |= (uint8_t)(1 << hash % 8);
}

static bool recall(const Trace *trace, uint64_t hash) {
  return trace->seen[hash % FILTER_BITS / 8] >> hash % 8 & 1;
}

static uint64_t lane_hash(const TcValue *value, const TcData *data, int64_t lane) {
  bool is_float = tc_element_type(value->type)->format != NULL;
  if (tc_lane_poison(data, lane)) return mix(0, 2);
  return mix(is_float && isnan(data->lanes[lane].real) ? UINT64_MAX : data->lanes[lane].bits, is_float);
}

static uint64_t whole_hash(const TcValue *value, const TcData *data) {
  uint64_t hash = 0;
  for (int64_t lane = 0; lane < data->count; lane++) hash = mix(lane_hash(value, data, lane), hash);
  return hash;
}

static uint64_t size_hash(const TcValue *value, const TcData *data) {
  return mix((uint64_t)data->count, 3 + (uint64_t)tc_element_type(value->type)->width);
}

static bool is_watched(const Trace *trace, const TcData *data, const int64_t program[3]) {
  return data && !data->view && memcmp(program, trace->program, sizeof trace->program) == 0;
}

static bool has_rounded_counterpart(const Trace *trace, const TcValue *value, const TcData *data) {
  if (!tc_can_sketch(value, data)) return false;
  double margin = fmax(0x1p-15, tc_unit_roundoff(tc_element_type(value->type)->format));
  return tc_distance_to_nearest(&trace->sketches, data) <= 2 * margin;
}

static void observe_earlier(void *state, const TcValue *value, const TcData *data, const int64_t program[3]) {
  Trace *trace = state;
  if (!is_watched(state, data, program)) return;
  if (tc_can_sketch(value, data)) tc_add_sketch(&trace->sketches, data);
  remember(state, size_hash(value, data));
  remember(state, whole_hash(value, data));
  for (int64_t lane = 0; lane < data->count; lane++) remember(state, lane_hash(value, data, lane));
}

// A pass that tiles, unrolls or vectorises makes values of new sizes. Those are judged lane by lane.
static bool has_counterpart(const Trace *trace, const TcValue *value, const TcData *data) {
  bool is_splat = true;
  for (int64_t lane = 0; lane < data->count; lane++) {
    if (!recall(trace, lane_hash(value, data, lane))) return false;
    is_splat = is_splat && data->lanes[lane].bits == data->lanes[0].bits;
  }
  bool is_tile = tc_type_is_shaped(value->type) && !is_splat;
  return !is_tile || !recall(trace, size_hash(value, data)) || recall(trace, whole_hash(value, data));
}

static void observe_later(void *state, const TcValue *value, const TcData *data, const int64_t program[3]) {
  Trace *trace = state;
  // A wrapper's call is in no text, and gives all results at once.
  if (tc_op_is(value->op, TC_OP_ABI_CALL)) return;
  if (!is_watched(trace, data, program) || trace->is_far[value->id] || has_counterpart(trace, value, data)) return;
  if (!trace->first_new[value->id]) trace->first_new[value->id] = ++trace->clock;
  trace->is_far[value->id] = !has_rounded_counterpart(trace, value, data);
}

static TcSite rerun(const TcFailure *failure, const TcVersion *version, TcRunOptions options) {
  TcRunResult result = {0};
  const TcRunResult *earlier = &failure->earlier->trials.items[failure->set].result;
  tc_interpret_as_source(version->signature, &version->trials.items[failure->set].launch, earlier, &options, &result);
  TcSite watched = result.watched;
  tc_run_result_free(&result);
  return watched;
}

void tc_observe_failure(const TcFailure *failure, TcObserver *of_earlier, TcObserver *of_later, void *state) {
  TcRunOptions options = failure->run;
  options.observer_state = state;
  options.observer = of_earlier;
  rerun(failure, failure->earlier, options);
  options.observer = of_later;
  rerun(failure, failure->later, options);
}

static TcSite find_symptom(const TcFailure *failure) {
  const TcRunResult *result = &failure->later->trials.items[failure->set].result;
  if (result->status != TC_RUN_OK) return result->finding.site;
  if (!failure->outputs.earlier) return (TcSite){0};
  return rerun(failure, failure->later, tc_watching(failure->run, failure->outputs.earlier, failure->element));
}

static void visit(Trace *trace, TcOp *op) {
  if (!op || trace->is_visited[op->id] || tc_op_has_trait(op, TC_FUNCTION)) return;
  trace->is_visited[op->id] = true;
  TC_PUSH(NULL, &trace->pending, op);
}

static bool is_new(const Trace *trace, const TcValue *value) {
  return trace->passes_over_rounding ? trace->is_far[value->id] : trace->first_new[value->id] != 0;
}

static void follow_operand(Trace *trace, const TcOp *user, const TcValue *value) {
  if (value->type->kind == TC_TYPE_MEMREF && tc_op_effects(user) & TC_READS) {
    for (const TcUse *use = value->uses; use; use = use->next) {
      if (tc_op_effects(use->user) & TC_WRITES) visit(trace, use->user);
    }
  }
  if (!value->op) {
    visit(trace, value->block->region->op);
  } else if (is_new(trace, value)) {
    visit(trace, value->op);
  }
}

// The op that makes something of a constant says more than it does, and a combiner's values depend on the order.
static bool can_be_suspect(const TcOp *op) {
  const TcOp *parent = tc_op_parent(op);
  return !tc_op_has_trait(op, TC_CONSTANT) && !tc_op_is(parent, TC_OP_TT_REDUCE) && !tc_op_is(parent, TC_OP_TT_SCAN);
}

static void consider_results(Trace *trace, const TcOp *op) {
  for (int i = 0; i < op->results.count && can_be_suspect(op); i++) {
    int64_t time = is_new(trace, op->results.items[i]) ? trace->first_new[op->results.items[i]->id] : 0;
    if (time && (!trace->earliest || time < trace->first_new[trace->earliest->id]))
      trace->earliest = op->results.items[i];
  }
}

static void walk_back(Trace *trace, const TcOp *symptom) {
  memset(trace->is_visited, 0, (size_t)symptom->context->op_count);
  visit(trace, (TcOp *)symptom);
  while (trace->pending.count > 0) {
    const TcOp *op = trace->pending.items[--trace->pending.count];
    consider_results(trace, op);
    for (int i = 0; i < op->operands.count; i++) follow_operand(trace, op, op->operands.items[i]);
    for (int i = 0; i < op->regions.count; i++) {
      TC_EACH_BLOCK (block, op->regions.items[i]) visit(trace, block->last);
    }
  }
}

TcDivergence tc_find_divergence(const TcFailure *failure) {
  TcSite symptom = find_symptom(failure);
  if (!symptom.op) return (TcDivergence){0};
  const TcContext *context = failure->later->context;
  Trace trace = {.seen = tc_allocate(FILTER_BITS / 8),
                 .first_new = tc_allocate(sizeof(int64_t) * (size_t)(context->value_count + 1)),
                 .is_far = tc_allocate((size_t)context->value_count + 1),
                 .passes_over_rounding = true,
                 .is_visited = tc_allocate((size_t)context->op_count)};
  if (symptom.program[0] >= 0) memcpy(trace.program, symptom.program, sizeof trace.program);
  tc_observe_failure(failure, observe_earlier, observe_later, &trace);
  walk_back(&trace, symptom.op);
  // The fault may be as small as rounding is.
  trace.passes_over_rounding = false;
  if (!trace.earliest) walk_back(&trace, symptom.op);
  free(trace.sketches.items);
  free(trace.is_far);
  free(trace.seen);
  free(trace.first_new);
  free(trace.is_visited);
  free((void *)trace.pending.items);
  return (TcDivergence){symptom, trace.earliest};
}
