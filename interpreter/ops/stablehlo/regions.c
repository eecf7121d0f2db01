// StableHLO's maps, reductions and scans. A region of scalars runs on many elements at once.
#include "interpreter/ops/stablehlo/call.h"
#include "interpreter/values/shapes.h"

TcScalarType tc_argument_type(const TcCode *code, int argument) {
  return tc_lane_type(code->block->arguments.items[argument]->type);
}

static bool runs_on_many_lanes(const TcCode *code) {
  for (int i = 0; i + 1 < code->step_count; i++) {
    const TcOp *op = code->steps[i].op;
    bool is_ours = tc_op_in_dialect(op, TC_DIALECT_STABLEHLO) || tc_op_in_dialect(op, TC_DIALECT_CHLO);
    bool is_bitcast = tc_op_is(op, TC_OP_STABLEHLO_BITCAST_CONVERT) && op->operands.items[0]->type->rank == 0;
    if (!is_ours || !(is_bitcast || tc_op_has_trait(op, TC_ELEMENTWISE | TC_CONSTANT)) ||
        tc_op_result(op)->type->rank != 0)
      return false;
  }
  return true;
}

static bool map_lane_by_lane(TcScope *scope, const TcCode *code, const TcDims *shape, const TcTensor *arguments,
                             TcTensor *results) {
  TcValueList returned = code->block->last->operands;
  for (int i = 0; i < returned.count; i++)
    results[i] = (TcTensor){tc_scope_create(scope, shape), tc_lane_type(returned.items[i]->type)};
  for (int64_t lane = 0; !scope->has_failed && lane < results[0].data->count; lane++) {
    for (int i = 0; i < code->block->arguments.count; i++) {
      TcData *argument = tc_new_argument(scope->exec, code, i, 0, NULL);
      if (!argument) return false;
      tc_copy_lane(argument, 0, arguments[i].data, arguments[i].data->count == 1 ? 0 : lane);
    }
    const TcStep *terminator = tc_run_code(scope->exec, code);
    if (!terminator) return false;
    for (int i = 0; i < returned.count; i++)
      tc_copy_lane((TcData *)results[i].data, lane, tc_in(scope->exec, terminator, i), 0);
  }
  return true;
}

static bool map_at_once(TcScope *scope, const TcCode *code, const TcDims *shape, const TcTensor *arguments,
                        TcTensor *results) {
  for (int i = 0; i < code->block->arguments.count; i++) tc_set_argument(scope->exec, code, i, arguments[i].data);
  const TcStep *terminator = tc_run_code(scope->exec, code);
  for (int i = 0; terminator && i < terminator->op->operands.count; i++) {
    const TcData *data = tc_data_retain(tc_in(scope->exec, terminator, i));
    results[i] = tc_hold(scope, data, tc_lane_type(terminator->op->operands.items[i]->type));
    if (data->rank < shape->count) results[i] = tc_repeated(scope, results[i], &(TcDims){0}, shape);
  }
  return terminator != NULL;
}

bool tc_map_region(TcScope *scope, const TcCode *code, const TcDims *shape, const TcTensor *arguments,
                   TcTensor *results) {
  if (scope->has_failed) return false;
  if (!(runs_on_many_lanes(code) ? map_at_once : map_lane_by_lane)(scope, code, shape, arguments, results))
    scope->has_failed = true;
  return !scope->has_failed;
}

static bool map(TcHloCall *call) {
  return tc_map_region(call->scope, call->step->regions[0], &call->shapes.results[0], call->in, call->out);
}

// Each element of the results takes the terms that `terms` walks to, from where `places` walks to.
typedef struct Fold {
  TcWalk places;
  TcWalk terms;
  TcDims term_shape;
  int64_t term[TC_MAX_RANK];
} Fold;

static TcWalk places_of_term(const Fold *fold) {
  TcWalk walk = fold->places;
  walk.offset = tc_walk_at(&fold->terms, fold->term_shape.count, fold->term);
  return walk;
}

static bool next_term(Fold *fold) {
  return tc_next_index(fold->term_shape.count, fold->term_shape.at, fold->term);
}

// Whether the region only applies one lane op to its two arguments in order, and nothing watches it do so.
static bool is_one_lane_op(const TcExec *exec, const TcCode *code) {
  const TcStep *step = code->steps;
  return !exec->options->observer && code->step_count == 2 && code->block->arguments.count == 2 &&
         tc_step_kernel(step) && step->op->operands.count == 2 && step->operands[0] == code->arguments[0] &&
         step->operands[1] == code->arguments[1] && step[1].operands[0] == step->results[0];
}

static bool fold_by_lane_op(TcHloCall *call, Fold *fold) {
  const TcDims *shape = &call->shapes.results[0];
  const TcStep *step = call->step->regions[0]->steps;
  const TcBorrowed *kernel = tc_step_kernel(step);
  TcData *terms = tc_scope_create(call->scope, shape);
  TcData *totals[] = {tc_scope_create(call->scope, shape), tc_scope_create(call->scope, shape)};
  TcWalk in_order = tc_row_major(shape->count, shape->at);
  bool ok = !call->scope->has_failed &&
            tc_count_products(call->exec, (double)terms->count * (double)tc_dims_product(&fold->term_shape));
  tc_note_reached(call->exec, call->step->regions[0]);
  call->exec->step = step;
  for (int turn = 0; ok && next_term(fold); turn ^= 1) {
    TcWalk walk = places_of_term(fold);
    tc_copy_box(terms, &in_order, call->in[0].data, &walk, shape->count, shape->at);
    ok = tc_apply(call->exec, kernel->op, &kernel->types, (const TcData *[]){call->out[0].data, terms}, totals[turn]);
    tc_settle_open_lanes(call->exec, totals[turn], kernel->types.result);
    call->out[0].data = totals[turn];
  }
  call->exec->step = call->step;
  return ok;
}

static bool run_fold(TcHloCall *call, Fold *fold) {
  TcScope *scope = call->scope;
  const TcCode *code = call->step->regions[0];
  const TcDims *shape = &call->shapes.results[0];
  int count = call->op->results.count;
  TcTensor *arguments = TC_NEW_ARRAY(call->arena, TcTensor, 2 * count);
  int mark = scope->held.count;
  for (int i = 0; i < count; i++) call->out[i] = tc_repeated(scope, call->in[count + i], &(TcDims){0}, shape);
  if (tc_dims_product(shape) == 0 || tc_dims_product(&fold->term_shape) == 0) return !scope->has_failed;
  do {
    TcWalk walk = places_of_term(fold);
    for (int i = 0; i < count; i++) {
      arguments[i] = call->out[i];
      arguments[count + i] = tc_walked(scope, call->in[i], &walk, shape);
    }
    if (!tc_map_region(scope, code, shape, arguments, call->out)) return false;
    tc_scope_trim(scope, mark, call->out, count);
    if (is_one_lane_op(call->exec, code)) return fold_by_lane_op(call, fold);
  } while (next_term(fold));
  return true;
}

// The region may compute in wider types than the operands have.
static bool promote_operands(TcHloCall *call) {
  for (int i = 0; i < call->op->operands.count; i++)
    call->in[i] = tc_converted_to(call->scope, call->in[i], tc_argument_type(call->step->regions[0], i));
  return !call->scope->has_failed;
}

static bool reduce(TcHloCall *call) {
  TcDims input = tc_dims_of_data(call->in[0].data);
  TcDims reduced = tc_hlo_list(&call->shapes, "dimensions");
  TcDims kept = tc_dims_others(input.count, &reduced, NULL);
  reduced = tc_dims_others(input.count, &kept, NULL);
  TcWalk dense = tc_row_major(input.count, input.at);
  Fold fold = {tc_walk_along(&dense, &kept), tc_walk_along(&dense, &reduced),
               .term_shape = tc_dims_pick(&input, &reduced)};
  return promote_operands(call) && run_fold(call, &fold);
}

static bool reduce_window(TcHloCall *call) {
  int count = call->op->results.count;
  TcDims axes = tc_dims_up_to(call->in[0].data->rank);
  TcHloWindow window = tc_hlo_window(&call->shapes, axes.count);
  if (!promote_operands(call)) return false;
  for (int i = 0; i < count && tc_dims_product(&call->shapes.results[0]) != 0; i++)
    call->in[i] = tc_window_base(call->scope, call->in[i], call->in[count + i], &window, &axes);
  if (call->scope->has_failed) return false;
  TcWalk dense = tc_row_major(axes.count, call->in[0].data->shape);
  Fold fold = {.term_shape = tc_hlo_list(&call->shapes, "window_dimensions")};
  for (int i = 0; i < axes.count; i++) {
    fold.places.strides[i] = tc_multiply_add(dense.strides[i], window.strides.at[i], 0);
    fold.terms.strides[i] = tc_multiply_add(dense.strides[i], window.dilations.at[i], 0);
  }
  return run_fold(call, &fold);
}

// The slice of a tensor at one index along an axis.
static TcWalk slice_at(const TcData *whole, int64_t axis, int64_t index, TcDims *shape) {
  TcDims dropped = tc_dims_filled(1, axis);
  TcDims kept = tc_dims_others(whole->rank, &dropped, NULL);
  TcDims sizes = tc_dims_of_data(whole);
  TcWalk dense = tc_row_major(whole->rank, whole->shape);
  dense.offset = index * dense.strides[axis];
  *shape = tc_dims_pick(&sizes, &kept);
  return tc_walk_along(&dense, &kept);
}

static bool scan_step(TcHloCall *call, int carried, int64_t axis, int64_t index) {
  const TcCode *code = call->step->regions[0];
  int inputs = call->op->operands.count - carried;
  int outputs = call->op->results.count - carried;
  TcDims shape;
  for (int i = 0; i < inputs; i++) {
    TcWalk walk = slice_at(call->in[i].data, axis, index, &shape);
    tc_set_argument(call->exec, code, i, tc_walked(call->scope, call->in[i], &walk, &shape).data);
  }
  for (int i = 0; i < carried; i++) tc_set_argument(call->exec, code, inputs + i, call->out[outputs + i].data);
  const TcStep *terminator = call->scope->has_failed ? NULL : tc_run_code(call->exec, code);
  for (int i = 0; terminator && i < outputs; i++) {
    TcWalk walk = slice_at(call->out[i].data, axis, index, &shape);
    TcWalk in_order = tc_row_major(shape.count, shape.at);
    tc_copy_box((TcData *)call->out[i].data, &walk, tc_in(call->exec, terminator, i), &in_order, shape.count, shape.at);
  }
  for (int i = outputs; terminator && i < outputs + carried; i++)
    call->out[i] = tc_hold(call->scope, tc_data_retain(tc_in(call->exec, terminator, i)), call->out[i].type);
  return terminator != NULL;
}

static bool scan(TcHloCall *call) {
  TcRange inits = tc_op_group(call->op, "inits");
  int outputs = call->op->results.count - inits.count;
  int64_t axis = tc_op_int(call->op, "dimension", 0);
  int64_t length = inits.start > 0 ? call->in[0].data->shape[axis]
                   : outputs > 0   ? call->shapes.results[0].at[axis]
                                   : tc_op_int(call->op, "scan_dim_size", 0);
  for (int i = 0; i < outputs; i++) tc_fresh_result(call, i);
  for (int i = 0; i < inits.count; i++) call->out[outputs + i] = call->in[inits.start + i];
  int mark = call->scope->held.count;
  for (int64_t i = 0; i < length && !call->scope->has_failed; i++) {
    if (!scan_step(call, inits.count, axis, tc_op_flag(call->op, "is_reverse") ? length - 1 - i : i)) return false;
    tc_scope_trim(call->scope, mark, call->out + outputs, inits.count);
  }
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_MAP, TC_HLO(map, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_REDUCE, TC_HLO(reduce, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_REDUCE_WINDOW, TC_HLO(reduce_window, TC_MOVES_STORAGE)},
    {TC_OP_CHLO_SCAN, TC_HLO(scan, TC_SEES_STORAGE)},
};

const TcOpTable tc_ops_stablehlo_regions = {ops, TC_COUNT(ops)};
