// tt.elementwise_inline_asm. Lanes that follow one another in row-major order make a group.
#include <stdlib.h>

#include "interpreter/memory/memory.h"
#include "interpreter/ops/device/ptx_graph.h"

typedef struct Evaluation {
  const TcStep *step;
  int64_t pack;
  int64_t groups;
  TcData **values; // By number.
} Evaluation;

static const TcWalk all_lanes = {.strides = {1}};

// A clock that ticks each time that it is read shows the same times before and after a pass.
static TcLane next_time(TcExec *exec) {
  static const char key = 0;
  int64_t *time = tc_program_state(exec, &key, sizeof *time);
  return (TcLane){.integer = ++*time};
}

static bool fill(TcData *data, TcLane lane) {
  for (int64_t i = 0; i < data->count; i++) data->lanes[i] = lane;
  return true;
}

static bool evaluate(TcExec *exec, const Evaluation *evaluation, const TcPtxValue *value) {
  TcData *out = evaluation->values[value->number] = tc_data_create(exec, 1, &evaluation->groups);
  if (!out) return false;
  const TcData *in[TC_MAX_LANE_OPERANDS] = {0};
  for (int i = 0; i < value->in_count; i++) in[i] = evaluation->values[value->in[i]->number];
  switch (value->kind) {
  case TC_PTX_APPLY: return tc_apply(exec, value->op, &value->types, in, out);
  case TC_PTX_SELECT: return tc_select(exec, in[0], in[1], in[2], value->type, out);
  case TC_PTX_LOAD: return tc_gather(exec, (TcAccess){.element = value->type}, in[0], in[1], out);
  case TC_PTX_STORE: return tc_scatter(exec, (TcAccess){.element = value->type}, in[0], in[2], in[1]);
  case TC_PTX_TIME: return fill(out, next_time(exec));
  case TC_PTX_CONSTANT: return fill(out, value->constant);
  case TC_PTX_UNWRITTEN:
    tc_data_poison_all(out, tc_poison(evaluation->step->op, TC_POISON_UNINITIALISED));
    return fill(out, (TcLane){0});
  case TC_PTX_INPUT:
    tc_copy_box(out, &all_lanes, tc_in(exec, evaluation->step, value->operand),
                &(TcWalk){value->position, {evaluation->pack}}, 1, &evaluation->groups);
    return true;
  }
  return false;
}

static bool write_result(TcExec *exec, const Evaluation *evaluation, const TcPtxGraph *graph, int index) {
  TcData *result = tc_out(exec, evaluation->step, index);
  for (int64_t position = 0; result && position < evaluation->pack; position++) {
    const TcPtxValue *value = graph->outputs.items[index * evaluation->pack + position];
    tc_copy_box(result, &(TcWalk){position, {evaluation->pack}}, evaluation->values[value->number], &all_lanes, 1,
                &evaluation->groups);
  }
  return result != NULL;
}

static const void *prepare(const TcOp *op, TcArena *arena) {
  return tc_ptx_read(op, arena);
}

static bool inline_asm(TcExec *exec, const TcStep *step) {
  const TcPtxGraph *graph = step->plan;
  if (graph->problem) return tc_unchecked(exec, "has PTX that is not supported: %s", graph->problem);
  int64_t pack = tc_op_int(step->op, "packed_element", 1);
  Evaluation evaluation = {step, pack, tc_type_element_count(tc_op_result(step->op)->type) / pack,
                           (TcData **)tc_allocate((size_t)graph->values.count * sizeof(TcData *))};
  bool ok = true;
  for (int i = 0; ok && i < graph->values.count; i++) ok = evaluate(exec, &evaluation, graph->values.items[i]);
  for (int i = 0; ok && i < step->op->results.count; i++) ok = write_result(exec, &evaluation, graph, i);
  for (int i = 0; i < graph->values.count; i++) tc_data_release(evaluation.values[i]);
  free((void *)evaluation.values);
  return ok;
}

static const TcOpMeaning ops[] = {{TC_OP_TT_ELEMENTWISE_INLINE_ASM, inline_asm, .prepare = prepare}};

const TcOpTable tc_ops_tt_inline_asm = {ops, TC_COUNT(ops)};
