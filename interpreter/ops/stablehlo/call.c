#include "interpreter/ops/stablehlo/call.h"

#include "ir/quantization.h"

bool tc_give(TcHloCall *call, TcTensor result) {
  call->out[0].data = result.data;
  return result.data != NULL;
}

TcData *tc_fresh_result(TcHloCall *call, int result) {
  TcData *data = tc_scope_create(call->scope, &call->shapes.results[result]);
  call->out[result].data = data;
  return data;
}

TcData *tc_result_copy(TcHloCall *call, int result, int operand) {
  const TcData *source = call->in[operand].data;
  if (call->scope->has_failed) return NULL;
  TcData *copy = source == tc_in(call->exec, call->step, operand)
                     ? tc_data_retain(tc_out_copy(call->exec, call->step, result, operand))
                     : tc_data_clone(call->exec, source);
  call->out[result] = tc_hold(call->scope, copy, call->out[result].type);
  return copy;
}

static const TcValue *value_at(const TcOp *op, int position) {
  return position < op->operands.count ? op->operands.items[position]
                                       : op->results.items[position - op->operands.count];
}

static bool are_quantized_alike(const TcType *a, const TcType *b) {
  const TcQuantization *first = a->quantization;
  const TcQuantization *second = b->quantization;
  return first && second && a->part == b->part && first->steps.count == second->steps.count &&
         memcmp(first->steps.items, second->steps.items, (size_t)first->steps.count * sizeof *first->steps.items) == 0;
}

static bool needs_floats(const TcOp *op, TcHloStorage storage) {
  int count = op->operands.count + op->results.count;
  const TcType *quantized = NULL;
  for (int i = 0; i < count; i++) {
    if (tc_element_type(value_at(op, i)->type)->quantization) quantized = tc_element_type(value_at(op, i)->type);
  }
  if (!quantized || storage != TC_MOVES_STORAGE) return quantized && storage == TC_SEES_FLOATS;
  for (int i = 0; i < count; i++) {
    const TcType *type = value_at(op, i)->type;
    if (tc_hlo_kind(type) == TC_HLO_FLOAT && !are_quantized_alike(tc_element_type(type), quantized)) return true;
  }
  return false;
}

static bool read_sizes(TcHloCall *call, int operand, TcDims *sizes) {
  const TcData *data = call->in[operand].data;
  if (!tc_require_defined(call->exec, data, NULL, "size")) return false;
  for (int64_t i = 0; i < data->count; i++) tc_dims_add(sizes, tc_index_at(call->in[operand], i));
  return true;
}

// What the verifier knew to be static, it has checked.
static bool find_shapes(TcHloCall *call) {
  const TcOp *op = call->op;
  const TcHloRule *rule = op->info->def->details;
  TcHloShapes *shapes = &call->shapes;
  bool is_static = !rule || rule->size_operands == 0;
  for (int i = 0; i < op->operands.count + op->results.count; i++)
    is_static &= tc_type_is_static(value_at(op, i)->type);
  *shapes = (TcHloShapes){op, .results = TC_NEW_ARRAY(call->arena, TcDims, op->results.count)};
  for (int i = 0; i < op->results.count; i++) shapes->results[i] = tc_dims_of(op->results.items[i]->type);
  if (is_static || !rule) return true;

  TcDims *operands = TC_NEW_ARRAY(call->arena, TcDims, op->operands.count);
  TcDims *values = TC_NEW_ARRAY(call->arena, TcDims, op->operands.count);
  for (int i = 0; i < op->operands.count; i++) {
    operands[i] = tc_dims_of_data(call->in[i].data);
    if (i >= op->operands.count - rule->size_operands && !read_sizes(call, i, &values[i])) return false;
  }
  shapes->operands = operands;
  // A collective finds some sizes only as its members meet.
  shapes->values = tc_op_has_trait(op, TC_SYNCHRONISES) ? NULL : values;
  return tc_hlo_infer(shapes) || tc_undefined(call->exec, TC_FINDING_SHAPE, -1, "%s", shapes->problem);
}

static bool run_call(TcHloCall *call, const TcHloDefinition *definition) {
  const TcOp *op = call->op;
  bool sees_floats = needs_floats(op, definition->storage);
  if (sees_floats && op->regions.count > 0)
    return tc_unchecked(call->exec, "has a region and types that are not quantised alike, which is not supported");
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *element = tc_element_type(op->operands.items[i]->type);
    call->in[i] = (TcTensor){tc_in(call->exec, call->step, i), tc_lane_type(element)};
    if (sees_floats && element->quantization) call->in[i] = tc_dequantized(call->scope, call->in[i], element);
  }
  for (int i = 0; i < op->results.count; i++) {
    const TcType *type = op->results.items[i]->type;
    call->out[i].type = tc_lane_type(sees_floats ? tc_hlo_element(type) : type);
  }
  if (call->scope->has_failed || !find_shapes(call) || !definition->run(call)) return false;
  for (int i = 0; i < op->results.count; i++) {
    const TcType *element = tc_element_type(op->results.items[i]->type);
    if (sees_floats && element->quantization) call->out[i] = tc_quantized(call->scope, call->out[i], element);
  }
  for (int i = 0; i < op->results.count && !call->scope->has_failed; i++)
    tc_out_share(call->exec, call->step, i, call->out[i].data);
  return !call->scope->has_failed;
}

bool tc_run_hlo(TcExec *exec, const TcStep *step) {
  // Most ops need no more, and so leave the heap alone.
  int64_t room[128] = {0};
  TcArena arena = {.next = (char *)room, .left = sizeof room};
  TcScope scope = {.exec = exec};
  TcHloCall call = {&scope,
                    exec,
                    step,
                    step->op,
                    &arena,
                    .in = TC_NEW_ARRAY(&arena, TcTensor, step->op->operands.count),
                    .out = TC_NEW_ARRAY(&arena, TcTensor, step->op->results.count)};
  bool ok = run_call(&call, step->meaning->details);
  tc_scope_free(&scope);
  tc_arena_free(&arena);
  return ok;
}
