// StableHLO's contractions, reductions, gathers and scatters.
#include "ir/dialects/stablehlo/rules.h"

static bool infer_dot(TcHloShapes *shapes) {
  TcHloDot dot = tc_hlo_dot(shapes->op);
  TcDims paired[2];
  TcDims free_sizes[2];
  for (int side = 0; side < 2; side++) {
    const TcDims *shape = &shapes->operands[side];
    TcDims axes = tc_dims_joined(&dot.batch[side], &dot.contracted[side]);
    TcDims taken = side == 1 ? tc_dims_joined(&axes, &dot.group) : axes;
    if (!tc_hlo_need_axes(shapes, &taken, shape->count)) return false;
    TcDims others = tc_dims_others(shape->count, &taken, NULL);
    paired[side] = tc_dims_pick(shape, &axes);
    free_sizes[side] = tc_dims_pick(shape, &others);
  }
  if (!tc_hlo_need(shapes, dot.batch[0].count == dot.batch[1].count, "needs its batch axes in pairs") ||
      !tc_hlo_merge_shape(shapes, &paired[0], &paired[1]))
    return false;
  paired[0].count = dot.batch[0].count;
  TcDims rows = tc_dims_joined(&paired[0], &free_sizes[0]);
  shapes->results[0] = tc_dims_joined(&rows, &free_sizes[1]);
  return true;
}

static bool infer_ragged_dot(TcHloShapes *shapes) {
  TcHloDot dot = tc_hlo_dot(shapes->op);
  const TcDims *sizes = &shapes->operands[2];
  if (!infer_dot(shapes) || !tc_hlo_need_kind(shapes, 2, TC_HLO_INTEGER) ||
      !tc_hlo_need(shapes, dot.ragged.count == 1 && sizes->count > 0, "needs a ragged axis and a list of sizes") ||
      !tc_hlo_need_axes(shapes, &dot.ragged, shapes->operands[0].count))
    return false;
  TcDims groups = tc_dims_filled(1, sizes->at[sizes->count - 1]);
  bool is_contracted = tc_dims_find(&dot.contracted[0], dot.ragged.at[0]) >= 0;
  if (is_contracted) shapes->results[0] = tc_dims_joined(&groups, &shapes->results[0]);
  TcDims matrices = tc_dims_pick(&shapes->operands[1], &dot.group);
  if (is_contracted || tc_dims_find(&dot.batch[0], dot.ragged.at[0]) >= 0) groups.count = 0;
  return tc_hlo_merge_shape(shapes, &groups, &matrices);
}

static bool is_positive(const TcDims *list, int count) {
  bool ok = list->count == count;
  for (int i = 0; ok && i < count; i++) ok = list->at[i] > 0;
  return ok;
}

// How many places a window of these sizes takes along each axis.
static bool count_windows(TcHloShapes *shapes, const TcDims *base, const TcDims *sizes, TcDims *counts) {
  int rank = base->count;
  TcHloWindow window = tc_hlo_window(shapes, rank);
  bool ok = is_positive(&window.strides, rank) && is_positive(&window.base_dilations, rank) &&
            is_positive(&window.dilations, rank) && window.low.count == rank && window.high.count == rank &&
            window.reversed.count == rank && sizes->count == rank;
  *counts = tc_dims_filled(rank, TC_DYNAMIC);
  for (int i = 0; ok && i < rank; i++) {
    int64_t dilated = tc_hlo_padded_size(base->at[i], 0, 0, window.base_dilations.at[i] - 1);
    int64_t padded = tc_hlo_padded_size(dilated, window.low.at[i], window.high.at[i], 0);
    int64_t reach = tc_hlo_padded_size(sizes->at[i], 0, 0, window.dilations.at[i] - 1);
    if (padded == TC_DYNAMIC || reach == TC_DYNAMIC) continue;
    ok = dilated >= 0 && reach >= 0;
    counts->at[i] = padded <= 0 || reach > padded ? 0 : (padded - reach) / window.strides.at[i] + 1;
  }
  return tc_hlo_need(shapes, ok, "needs a window with positive sizes, strides and dilations for each axis");
}

static bool divide_size(int64_t *size, int64_t groups) {
  if (*size == TC_DYNAMIC) return true;
  bool divides = *size % groups == 0;
  *size /= groups;
  return divides;
}

static bool infer_convolution(TcHloShapes *shapes) {
  const TcDims *input = &shapes->operands[0];
  const TcDims *kernel = &shapes->operands[1];
  TcHloLayout layouts[3];
  int64_t feature_groups = tc_op_int(shapes->op, "feature_group_count", 1);
  int64_t batch_groups = tc_op_int(shapes->op, "batch_group_count", 1);
  bool has_layouts = kernel->count == input->count && tc_hlo_convolution_layouts(shapes->op, input->count, layouts);
  if (!has_layouts) return tc_hlo_need(shapes, false, "needs dimension numbers of its operands' rank");
  int64_t batch = input->at[layouts[0].batch];
  int64_t features = input->at[layouts[0].feature];
  int64_t outputs = kernel->at[layouts[1].batch];
  bool has_groups = feature_groups > 0 && batch_groups > 0 && (feature_groups == 1 || batch_groups == 1) &&
                    divide_size(&batch, batch_groups) && divide_size(&features, feature_groups) &&
                    divide_size(&outputs, feature_groups * batch_groups) &&
                    tc_hlo_merge_size(&features, kernel->at[layouts[1].feature]);
  TcDims base = tc_dims_pick(input, &layouts[0].spatial);
  TcDims sizes = tc_dims_pick(kernel, &layouts[1].spatial);
  TcDims counts;
  if (!tc_hlo_need(shapes, has_groups, "has features or a batch that do not fit its groups") ||
      !count_windows(shapes, &base, &sizes, &counts))
    return false;
  TcDims *result = &shapes->results[0];
  result->count = input->count;
  result->at[layouts[2].batch] = batch;
  result->at[layouts[2].feature] = kernel->at[layouts[1].batch];
  for (int i = 0; i < counts.count; i++) result->at[layouts[2].spatial.at[i]] = counts.at[i];
  return true;
}

// So many operands from `first` on have one shape.
static bool merge_operands(TcHloShapes *shapes, int first, int count, TcDims *shape) {
  *shape = shapes->operands[first];
  bool ok = true;
  for (int i = 1; ok && i < count; i++) ok = tc_hlo_merge_shape(shapes, shape, &shapes->operands[first + i]);
  return ok;
}

static bool give_all(TcHloShapes *shapes, const TcDims *shape) {
  for (int i = 0; i < shapes->op->results.count; i++) shapes->results[i] = *shape;
  return true;
}

static bool need_initial_values(TcHloShapes *shapes, TcDims *input) {
  int count = shapes->op->operands.count / 2;
  bool ok =
      tc_hlo_need(shapes, tc_op_group(shapes->op, "inputs").count == count, "needs an initial value for each input") &&
      tc_hlo_need_reducer(shapes, 0, count);
  for (int i = count; ok && i < 2 * count; i++)
    ok = tc_hlo_need(shapes, shapes->operands[i].count == 0, "needs scalars as its initial values");
  return ok && merge_operands(shapes, 0, count, input);
}

static bool infer_reduce(TcHloShapes *shapes) {
  TcDims input;
  TcDims axes = tc_hlo_list(shapes, "dimensions");
  if (!need_initial_values(shapes, &input) || !tc_hlo_need_axes(shapes, &axes, input.count)) return false;
  TcDims kept = tc_dims_others(input.count, &axes, NULL);
  TcDims result = tc_dims_pick(&input, &kept);
  return give_all(shapes, &result);
}

static bool count_reduced_windows(TcHloShapes *shapes, const TcDims *input, TcDims *counts) {
  TcDims sizes = tc_hlo_list(shapes, "window_dimensions");
  return tc_hlo_need(shapes, is_positive(&sizes, input->count), "needs a positive window size for each axis") &&
         count_windows(shapes, input, &sizes, counts);
}

static bool infer_reduce_window(TcHloShapes *shapes) {
  TcDims input;
  TcDims counts;
  return need_initial_values(shapes, &input) && count_reduced_windows(shapes, &input, &counts) &&
         give_all(shapes, &counts);
}

static bool is_scalar_of(const TcType *type, const TcType *element) {
  return type->kind == TC_TYPE_TENSOR && type->rank == 0 && type->element == element;
}

// The first region takes `each` scalars of each of the first operands in turn. Gives the one type that it returns.
static const TcType *returned_by(const TcOp *op, int count, int each) {
  const TcBlock *body = tc_op_body(op, 0);
  bool ok = body && body->arguments.count == count * each && tc_op_is(body->last, TC_OP_STABLEHLO_RETURN) &&
            body->last->operands.count == 1 && count > 0;
  for (int i = 0; ok && i < count * each; i++)
    ok = is_scalar_of(body->arguments.items[i]->type, op->operands.items[i / each]->type->element);
  return ok ? body->last->operands.items[0]->type : NULL;
}

static bool need_comparator(TcHloShapes *shapes, int count) {
  const TcType *returned = returned_by(shapes->op, count, 2);
  return tc_hlo_need(shapes,
                     returned && is_scalar_of(returned, returned->element) && tc_type_is_bool(returned->element),
                     "needs a region that compares two scalars of each operand");
}

static bool infer_select_and_scatter(TcHloShapes *shapes) {
  TcDims counts;
  return need_comparator(shapes, 1) && tc_hlo_need_reducer(shapes, 1, 1) &&
         tc_hlo_need(shapes, shapes->operands[2].count == 0, "needs a scalar as its initial value") &&
         count_reduced_windows(shapes, &shapes->operands[0], &counts) &&
         tc_hlo_merge_shape(shapes, &counts, &shapes->operands[1]) && give_all(shapes, &shapes->operands[0]);
}

static bool infer_sort(TcHloShapes *shapes) {
  const TcOp *op = shapes->op;
  TcDims shape;
  if (!need_comparator(shapes, op->operands.count) || !merge_operands(shapes, 0, op->operands.count, &shape))
    return false;
  bool ok = op->results.count == op->operands.count;
  for (int i = 0; ok && i < op->results.count; i++)
    ok = op->results.items[i]->type->element == op->operands.items[i]->type->element;
  int64_t axis = tc_op_int(op, "dimension", -1);
  return tc_hlo_need(shapes, ok, "needs a result like each operand") &&
         tc_hlo_need_axis(shapes, axis < 0 ? axis + shape.count : axis, shape.count) && give_all(shapes, &shape);
}

static bool infer_map(TcHloShapes *shapes) {
  const TcOp *op = shapes->op;
  const TcType *returned = returned_by(op, op->operands.count, 1);
  return tc_hlo_need(shapes, returned && is_scalar_of(returned, tc_op_result(op)->type->element),
                     "needs a region from a scalar of each operand to one of the result") &&
         merge_operands(shapes, 0, op->operands.count, &shapes->results[0]);
}

static bool is_ascending(const TcDims *axes) {
  for (int i = 1; i < axes->count; i++) {
    if (axes->at[i - 1] >= axes->at[i]) return false;
  }
  return true;
}

// Gives the shape of the slices, with dynamic sizes along the window.
static bool check_indexing(TcHloShapes *shapes, const TcHloIndexing *indexing, int indices_operand, TcDims *slices) {
  const TcDims *operand = &shapes->operands[0];
  const TcDims *indices = &shapes->operands[indices_operand];
  TcDims dropped = tc_dims_joined(&indexing->collapsed, &indexing->operand_batch);
  TcDims placed = tc_dims_joined(&indexing->indexed, &indexing->operand_batch);
  if (!tc_hlo_need_kind(shapes, indices_operand, TC_HLO_INTEGER) ||
      !tc_hlo_need_axis(shapes, indexing->index_axis, indices->count + 1) ||
      !tc_hlo_need_axes(shapes, &dropped, operand->count) || !tc_hlo_need_axes(shapes, &placed, operand->count) ||
      !tc_hlo_need_axes(shapes, &indexing->indices_batch, indices->count))
    return false;
  TcDims index_axis = tc_dims_filled(1, indexing->index_axis);
  TcDims batch_axes = tc_dims_others(indices->count, &index_axis, NULL);
  int rank = batch_axes.count + indexing->window.count;
  int64_t parts = indexing->index_axis < indices->count ? indices->at[indexing->index_axis] : 1;
  bool fits = tc_hlo_merge_size(&parts, indexing->indexed.count) && is_ascending(&indexing->window) &&
              indexing->window.count + dropped.count == operand->count && rank <= TC_MAX_RANK &&
              tc_dims_find(&indexing->indices_batch, indexing->index_axis) < 0;
  TcDims operand_batch = tc_dims_pick(operand, &indexing->operand_batch);
  TcDims indices_batch = tc_dims_pick(indices, &indexing->indices_batch);
  if (!tc_hlo_need(shapes, fits, "has dimension numbers that do not fit its operands") ||
      !tc_hlo_need_axes(shapes, &indexing->window, rank) || !tc_hlo_merge_shape(shapes, &operand_batch, &indices_batch))
    return false;
  TcDims places = tc_dims_others(rank, &indexing->window, NULL);
  *slices = tc_dims_filled(rank, TC_DYNAMIC);
  for (int i = 0; i < places.count; i++) slices->at[places.at[i]] = indices->at[batch_axes.at[i]];
  return true;
}

static bool fits_in(int64_t size, int64_t whole) {
  return size == TC_DYNAMIC || (size >= 0 && (whole == TC_DYNAMIC || size <= whole));
}

static bool infer_gather(TcHloShapes *shapes) {
  const TcDims *operand = &shapes->operands[0];
  TcHloIndexing indexing = tc_hlo_indexing(shapes->op);
  TcDims sizes = tc_hlo_slice_sizes(shapes, *operand);
  if (!check_indexing(shapes, &indexing, 1, &shapes->results[0])) return false;
  TcDims kept = tc_dims_others(operand->count, &indexing.collapsed, &indexing.operand_batch);
  bool fits = sizes.count == operand->count;
  for (int axis = 0; fits && axis < sizes.count; axis++) {
    int place = tc_dims_find(&kept, axis);
    fits = fits_in(sizes.at[axis], operand->at[axis]) && (place >= 0 || fits_in(sizes.at[axis], 1));
    if (place >= 0) shapes->results[0].at[indexing.window.at[place]] = sizes.at[axis];
  }
  return tc_hlo_need(shapes, fits, "has slice sizes that do not fit its operand") && tc_hlo_need_one_element(shapes, 1);
}

static bool infer_scatter(TcHloShapes *shapes) {
  int count = shapes->op->operands.count / 2;
  TcHloIndexing indexing = tc_hlo_indexing(shapes->op);
  TcDims input;
  TcDims updates;
  TcDims slices;
  if (!tc_hlo_need(shapes, tc_op_group(shapes->op, "inputs").count == count, "needs updates for each input") ||
      !tc_hlo_need_reducer(shapes, 0, count) || !merge_operands(shapes, 0, count, &input) ||
      !merge_operands(shapes, count + 1, count, &updates) || !check_indexing(shapes, &indexing, count, &slices) ||
      !tc_hlo_merge_shape(shapes, &updates, &slices))
    return false;
  TcDims kept = tc_dims_others(input.count, &indexing.collapsed, &indexing.operand_batch);
  bool fits = true;
  for (int i = 0; i < kept.count; i++) fits &= fits_in(updates.at[indexing.window.at[i]], input.at[kept.at[i]]);
  return tc_hlo_need(shapes, fits, "has a window larger than its input") && give_all(shapes, &input);
}

#define REGIONS(count) .regions = (count), .terminator = TC_OP_STABLEHLO_RETURN, .upgrade = tc_hlo_upgrade_lists
#define PRODUCT(text)                                                                                                  \
  .results = "result:tensor", .hints = "precision_config", .traits = TC_CONTRACTION,                                   \
  .syntax = text " attr-dict : functional-type"
#define CONVOLUTION                                                                                                    \
  "dimension_numbers feature_group_count:i64 batch_group_count:i64 window_strides:ints? lhs_dilation:ints? "           \
  "rhs_dilation:ints? window_reversal:ints?"
#define REDUCTION                                                                                                      \
  .operands = "inputs:tensor* init_values:tensor*", .results = "results:tensor*", .traits = TC_EQUAL_GROUPS

static const char unsorted[] = "The indices are promised to be sorted, and are not.";

static const TcOpDef ops[] = {
    {"stablehlo.dot_general", .operands = "lhs:tensor rhs:tensor", .attributes = "dot_dimension_numbers algorithm?",
     PRODUCT("$lhs, $rhs, custom"), .parse = tc_hlo_parse_dot, TC_HLO_RULE(.infer = infer_dot),
     .summary = "Sums products over pairs of axes, for each index of a batch."},
    {"stablehlo.dot", .operands = "lhs:tensor rhs:tensor", PRODUCT("$lhs, $rhs custom"),
     .parse = tc_hlo_parse_precision, TC_HLO_RULE(.infer = infer_dot),
     .summary = "The product of vectors or matrices."},
    {"stablehlo.convolution", .operands = "lhs:tensor rhs:tensor", .attributes = CONVOLUTION " padding?",
     PRODUCT("($lhs, $rhs) dim_numbers = custom"), .parse = tc_hlo_parse_convolution, .upgrade = tc_hlo_upgrade_lists,
     TC_HLO_RULE(.infer = infer_convolution), .summary = "A convolution, with strides, padding, dilation and groups."},
    {"stablehlo.dynamic_conv", .operands = "lhs:tensor rhs:tensor padding:tensor", .results = "result:tensor",
     .attributes = CONVOLUTION, .hints = "precision_config", .traits = TC_CONTRACTION, .upgrade = tc_hlo_upgrade_lists,
     TC_HLO_RULE(infer_convolution, .size_operands = 1), .summary = "The same, with padding that an operand holds."},

    {"stablehlo.reduce", REDUCTION, .attributes = "dimensions:ints", REGIONS(1), .syntax = "custom",
     .parse = tc_hlo_parse_reduce, TC_HLO_RULE(.infer = infer_reduce),
     .summary = "Folds axes away, in row-major order."},
    {"stablehlo.reduce_window", REDUCTION,
     .attributes = "window_dimensions:ints window_strides:ints? base_dilations:ints? window_dilations:ints? padding?",
     REGIONS(1), TC_HLO_RULE(.infer = infer_reduce_window),
     .summary = "Folds each window of the input, which is padded with the initial value."},
    {"stablehlo.select_and_scatter", .operands = "operand:tensor source:tensor init_value:tensor",
     .results = "result:tensor", .attributes = "window_dimensions:ints? window_strides:ints? padding?", REGIONS(2),
     TC_HLO_RULE(.infer = infer_select_and_scatter),
     .summary = "Chooses an element of each window, and combines the source's element into that place."},
    {"stablehlo.sort", .operands = "inputs:tensor*", .results = "results:tensor*",
     .attributes = "dimension:i64? is_stable:bool?", REGIONS(1), TC_HLO_RULE(.infer = infer_sort),
     .summary = "Sorts its operands together along an axis, keeping the order of ties."},
    {"stablehlo.map", .operands = "inputs:tensor*", .results = "result:tensor", .hints = "dimensions", REGIONS(1),
     TC_HLO_RULE(.infer = infer_map), .summary = "Runs its region on each element."},

    {"stablehlo.gather", .operands = "operand:tensor start_indices:tensor", .results = "result:tensor",
     .attributes = "dimension_numbers slice_sizes:ints indices_are_sorted:bool?", .upgrade = tc_hlo_upgrade_lists,
     TC_HLO_RULE(.infer = infer_gather), .summary = "A slice at each index, which is clamped so that the slice fits.",
     .undefined = unsorted},
    {"stablehlo.dynamic_gather", .operands = "operand:tensor start_indices:tensor slice_sizes:tensor",
     .results = "result:tensor", .attributes = "dimension_numbers indices_are_sorted:bool?",
     TC_HLO_RULE(infer_gather, .size_operands = 1), .summary = "The same, with sizes that an operand holds.",
     .undefined = unsorted},
    {"stablehlo.torch_index_select", .operands = "operand:tensor index:tensor", .results = "result:tensor",
     .attributes = "dim:i64 batch_dims:i64", TC_HLO_RULE(.infer = infer_gather),
     .summary = "A gather along one axis, of slices that are whole along the others."},
    {"stablehlo.scatter", .operands = "inputs:tensor* scatter_indices:tensor updates:tensor*",
     .results = "results:tensor*",
     .attributes = "scatter_dimension_numbers indices_are_sorted:bool? unique_indices:bool?", REGIONS(1),
     .traits = TC_EQUAL_GROUPS, TC_HLO_RULE(.infer = infer_scatter),
     .summary = "Combines a slice into the inputs at each index. Elements that fall outside are dropped.",
     .undefined = "The indices are promised to be sorted or unique, and are not."},
};

const TcDialect tc_dialect_stablehlo_structured = {"stablehlo", .ops = ops, .op_count = TC_COUNT(ops)};

static const TcOpDef chlo_ops[] = {
    {"chlo.ragged_dot", .operands = "lhs:tensor rhs:tensor group_sizes:tensor", .results = "result:tensor",
     .attributes = "ragged_dot_dimension_numbers", .hints = "precision_config", .traits = TC_CONTRACTION,
     TC_HLO_RULE(.infer = infer_ragged_dot),
     .summary = "A dot for each group of indices along an axis. Rows that are in no group give zeros."},
};

const TcDialect tc_dialect_chlo_structured = {"chlo", .ops = chlo_ops, .op_count = TC_COUNT(chlo_ops)};
