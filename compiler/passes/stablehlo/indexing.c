// StableHLO's gathers, scatters and sorts. Those that write where the data says become loops.
#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/passes/stablehlo/lowering.h"

static const TcValueList no_values = {0};

static TcValue *compare(const TcBuilder *builder, const char *predicate, TcValue *lhs, TcValue *rhs) {
  return tc_build_comparison(builder, TC_OP_ARITH_CMPI, predicate, lhs, rhs);
}

// Where an element of the slices lies in the first operand. Each part of its index is clamped to that range.
static TcValueList place_in_operand(TcHloLowering *lowering, const TcBuilder *builder, TcValue *indices,
                                    TcValueList place, TcValueList least, TcValueList most) {
  TcHloIndexing axes = tc_hlo_indexing(lowering->op);
  TcDims batch = tc_dims_others(place.count, &axes.window, NULL);
  TcValueList entry = {0};
  for (int axis = 0, next = 0; axis < indices->type->rank; axis++)
    TC_PUSH(lowering->arena, &entry, axis == axes.index_axis ? NULL : place.items[batch.at[next++]]);
  TcValueList found = {0};
  for (int axis = 0, next = 0; axis < least.count; axis++) {
    int part = tc_dims_find(&axes.indexed, axis);
    int paired = tc_dims_find(&axes.operand_batch, axis);
    TcValue *index = paired >= 0 ? entry.items[axes.indices_batch.at[paired]] : tc_build_index(builder, 0);
    if (part >= 0) {
      TcValueList at = tc_hlo_with_index(lowering->arena, entry, (int)axes.index_axis, tc_build_index(builder, part));
      index = tc_hlo_clamped_index(builder, tc_container_read(builder, indices, at), lowering->is_unsigned[indices->id],
                                   least.items[axis], most.items[axis]);
    }
    if (paired < 0 && tc_dims_find(&axes.collapsed, axis) < 0)
      index = tc_index_add(builder, index, place.items[axes.window.at[next++]]);
    TC_PUSH(lowering->arena, &found, index);
  }
  return found;
}

static TcValueList gathered_sizes(TcHloLowering *lowering, TcValueList slice) {
  TcHloIndexing axes = tc_hlo_indexing(lowering->op);
  TcDims kept = tc_dims_others(slice.count, &axes.collapsed, &axes.operand_batch);
  TcValueList sizes = {0};
  for (int axis = 0, next = 0; axis < tc_hlo_result_type(lowering)->rank; axis++) {
    int within = tc_dims_find(&axes.window, axis);
    next += next == axes.index_axis;
    TC_PUSH(lowering->arena, &sizes,
            within >= 0 ? slice.items[kept.at[within]]
                        : tc_container_size(&lowering->builder, tc_hlo_operand(lowering, 1), next++));
  }
  return sizes;
}

static TcValueList slice_sizes(TcHloLowering *lowering) {
  if (!tc_op_is(lowering->op, TC_OP_STABLEHLO_TORCH_INDEX_SELECT)) return tc_hlo_index_list(lowering, "slice_sizes");
  TcValue *operand = tc_hlo_operand(lowering, 0);
  TcDims sizes = tc_hlo_slice_sizes(&(TcHloShapes){.op = lowering->op}, tc_dims_of(operand->type));
  return tc_hlo_sizes_like(&lowering->builder, &sizes, operand);
}

static TcValueList lower_gather(TcHloLowering *lowering) {
  const TcBuilder *builder = &lowering->builder;
  TcValue *operand = tc_hlo_operand(lowering, 0);
  const TcType *type = tc_hlo_result_type(lowering);
  TcValueList slice = slice_sizes(lowering);
  TcValueList sizes = gathered_sizes(lowering, slice);
  TcValueList most = tc_container_sizes(builder, operand);
  for (int i = 0; i < most.count; i++) {
    int64_t size;
    if (tc_value_is_int_constant(slice.items[i], &size) && size == 0)
      return tc_hlo_one(lowering, tc_hlo_filled(builder, type, sizes, tc_build_number(builder, type->element, 0)));
    most.items[i] = tc_index_sub(builder, most.items[i], slice.items[i]);
  }
  TcDims zeros = tc_dims_filled(most.count, 0);
  TcValueList least = tc_hlo_constants(builder, &zeros);
  TcGenerator each = tc_hlo_generate(builder, type, sizes);
  TcValueList place = place_in_operand(lowering, &each.inside, tc_hlo_operand(lowering, 1), each.indices, least, most);
  return tc_hlo_one(lowering, tc_hlo_yield(&each.inside, tc_container_read(&each.inside, operand, place)));
}

static TcValueList clamped(TcArena *arena, const TcBuilder *builder, TcValueList place, TcValue *tensor) {
  TcValueList inside = {0};
  for (int i = 0; i < place.count; i++) {
    TcValue *zero = tc_build_index(builder, 0);
    TcValue *last = tc_index_sub(builder, tc_container_size(builder, tensor, i), tc_build_index(builder, 1));
    TC_PUSH(arena, &inside, tc_hlo_clamped_index(builder, place.items[i], false, zero, last));
  }
  return inside;
}

static TcValue *is_within(const TcBuilder *builder, TcValueList place, TcValue *tensor) {
  return place.count > 0 ? tc_index_within(builder, place, tc_container_sizes(builder, tensor))
                         : tc_build_int(builder, tc_type_integer(builder->context, 1), 1);
}

// Combines the updates into the nest's tensors, and ends it. Outside them, the nearest element is written as it was.
static TcValueList update(TcHloLowering *lowering, TcLoopNest *nest, const TcBlock *combiner, TcValueList place,
                          TcValueList updates) {
  const TcBuilder *builder = &nest->inside;
  TcValue *is_inside = is_within(builder, place, nest->carried.items[0]);
  place = clamped(lowering->arena, builder, place, nest->carried.items[0]);
  TcValueList arguments = {0};
  for (int i = 0; i < updates.count; i++)
    TC_PUSH(lowering->arena, &arguments, tc_container_read(builder, nest->carried.items[i], place));
  for (int i = 0; i < updates.count; i++) TC_PUSH(lowering->arena, &arguments, updates.items[i]);
  TcValueList next = tc_hlo_inline(lowering, builder, combiner, arguments);
  for (int i = 0; i < updates.count; i++)
    next.items[i] =
        tc_container_write(builder, TC_EMIT(builder, TC_OP_ARITH_SELECT, is_inside, next.items[i], arguments.items[i]),
                           nest->carried.items[i], place);
  return tc_nest_close(nest, next);
}

static TcValueList lower_scatter(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  const TcBlock *combiner = tc_op_body(op, 0);
  int count = op->results.count;
  TcValueList inputs = {0};
  for (int i = 0; i < count; i++) {
    TcValue *input = op->operands.items[i];
    TC_PUSH(lowering->arena, &inputs,
            tc_hlo_converted(&lowering->builder, input, lowering->is_unsigned[input->id],
                             op->results.items[i]->type->element, false));
  }
  const TcType *slices = op->operands.items[count + 1]->type;
  if (tc_type_element_count(slices) == 0) return inputs;
  TcDims window = tc_hlo_indexing(op).window;
  TcDims batch = tc_dims_others(slices->rank, &window, NULL);
  TcDims order = tc_dims_joined(&batch, &window);
  TcLoopNest nest = tc_nest_open(&lowering->builder, inputs);
  // A window that starts beyond these lies wholly outside.
  TcValueList most = tc_container_sizes(&nest.inside, inputs.items[0]);
  TcValueList least = {0};
  TcValue *zero = tc_build_index(&nest.inside, 0);
  for (int i = 0; i < most.count; i++)
    TC_PUSH(lowering->arena, &least, tc_index_sub(&nest.inside, zero, most.items[i]));
  if (!tc_type_is_static(inputs.items[0]->type)) {
    // An empty input has no nearest element.
    TcValue *rounds = tc_build_index(&nest.inside, 1);
    for (int i = 0; i < most.count; i++) rounds = TC_EMIT(&nest.inside, TC_OP_ARITH_MINSI, rounds, most.items[i]);
    tc_nest_add_loop(&nest, rounds, 1);
  }
  TcValueList extents = tc_container_sizes(&nest.inside, op->operands.items[count + 1]);
  TcValue *indices[TC_MAX_RANK];
  for (int i = 0; i < order.count; i++) indices[order.at[i]] = tc_nest_add_loop(&nest, extents.items[order.at[i]], 1);
  TcValueList place = {indices, slices->rank, 0};
  TcValueList updates = {0};
  for (int i = 0; i < count; i++) {
    TcValue *source = op->operands.items[count + 1 + i];
    TC_PUSH(lowering->arena, &updates,
            tc_hlo_promote(lowering, &nest.inside, tc_container_read(&nest.inside, source, place), source,
                           combiner->arguments.items[i]));
  }
  return update(lowering, &nest, combiner,
                place_in_operand(lowering, &nest.inside, op->operands.items[count], place, least, most), updates);
}

// The place that the first region chooses in a window; outside the operand if the window is all padding.
static TcValueList choose_in_window(TcHloLowering *lowering, const TcBuilder *builder, TcValueList window_place) {
  TcValue *operand = tc_hlo_operand(lowering, 0);
  TcDims sizes = tc_hlo_attr_list(lowering->op, "window_dimensions");
  TcHloWindow window = tc_hlo_window(&(TcHloShapes){.op = lowering->op}, sizes.count);
  TcDims nowhere = tc_dims_filled(sizes.count, -1);
  TcLoopNest nest = tc_nest_open(builder, tc_hlo_constants(builder, &nowhere));
  const TcBuilder *inside = &nest.inside;
  TcValueList offered = {0};
  for (int i = 0; i < sizes.count; i++) {
    TcValue *within = tc_nest_add_loop(&nest, tc_build_index(inside, sizes.at[i]), 1);
    TcValue *start = tc_index_mul(inside, window_place.items[i], tc_build_index(inside, window.strides.at[i]));
    start = tc_index_sub(inside, start, tc_build_index(inside, window.low.at[i]));
    TC_PUSH(lowering->arena, &offered, tc_index_add(inside, start, within));
  }
  TcValue *held = tc_container_read(inside, operand, clamped(lowering->arena, inside, nest.carried, operand));
  TcValue *rival = tc_container_read(inside, operand, clamped(lowering->arena, inside, offered, operand));
  TcValue *keeps = tc_hlo_inline(lowering, inside, tc_op_body(lowering->op, 0), TC_VALUES(held, rival)).items[0];
  keeps = TC_EMIT(inside, TC_OP_ARITH_ANDI, keeps, is_within(inside, nest.carried, operand));
  TcValue *takes = tc_hlo_arithmetic(inside, TC_OP_STABLEHLO_NOT, false, TC_VALUES(keeps));
  takes = TC_EMIT(inside, TC_OP_ARITH_ANDI, takes, is_within(inside, offered, operand));
  for (int i = 0; i < sizes.count; i++)
    offered.items[i] = TC_EMIT(inside, TC_OP_ARITH_SELECT, takes, offered.items[i], nest.carried.items[i]);
  return tc_nest_close(&nest, offered);
}

static TcValueList lower_select_and_scatter(TcHloLowering *lowering) {
  const TcBuilder *builder = &lowering->builder;
  TcValue *source = tc_hlo_operand(lowering, 1);
  TcValue *initial = tc_hlo_operand(lowering, 2);
  TcValue *result = tc_op_result(lowering->op);
  initial = tc_hlo_promote(lowering, builder, tc_container_read(builder, initial, no_values), initial, result);
  TcLoopNest nest =
      tc_nest_open(builder, tc_hlo_one(lowering, tc_hlo_filled(builder, result->type, no_values, initial)));
  TcValueList place = tc_container_sizes(builder, source);
  for (int i = 0; i < place.count; i++) place.items[i] = tc_nest_add_loop(&nest, place.items[i], 1);
  TcValueList chosen = choose_in_window(lowering, &nest.inside, place);
  TcValue *element =
      tc_hlo_promote(lowering, &nest.inside, tc_container_read(&nest.inside, source, place), source, result);
  return update(lowering, &nest, tc_op_body(lowering->op, 1), chosen, TC_VALUES(element));
}

static TcValue *read_along(TcArena *arena, const TcBuilder *builder, TcValue *tensor, TcValueList place, int axis,
                           TcValue *index) {
  return tc_container_read(builder, tensor, tc_hlo_with_index(arena, place, axis, index));
}

static TcValue *comes_before(TcHloLowering *lowering, const TcBuilder *builder, TcValueList place, int axis,
                             TcValue *const positions[2]) {
  const TcOp *op = lowering->op;
  TcValueList arguments = {0};
  for (int i = 0; i < 2 * op->operands.count; i++)
    TC_PUSH(lowering->arena, &arguments,
            read_along(lowering->arena, builder, op->operands.items[i / 2], place, axis, positions[i % 2]));
  if (op->regions.count > 0) return tc_hlo_inline(lowering, builder, tc_op_body(op, 0), arguments).items[0];
  return tc_hlo_compare(builder, TC_HLO_GT, true, lowering->is_unsigned[op->operands.items[0]->id], arguments.items[0],
                        arguments.items[1]);
}

// Merges each two neighbouring runs of that width in one line. The loop carries the heads of the two runs.
static TcValue *merge_line(TcHloLowering *lowering, const TcBuilder *builder, TcValueList tensors, TcValueList place,
                           int axis, TcValue *width) {
  TcValue *order = tensors.items[0];
  TcValue *zero = tc_build_index(builder, 0);
  TcValue *one = tc_build_index(builder, 1);
  TcValue *length = tc_build_index(builder, order->type->shape[axis]);
  TcValue *last = tc_index_sub(builder, length, one);
  TcValueList initial = TC_VALUES(tensors.items[1], zero, zero);
  TcLoopNest nest = tc_nest_open(builder, initial);
  TcValue *position = tc_nest_add_loop(&nest, length, 1);
  const TcBuilder *inside = &nest.inside;
  TcValue *start =
      tc_index_sub(inside, position, TC_EMIT(inside, TC_OP_ARITH_REMUI, position, tc_index_add(inside, width, width)));
  TcValue *middle = TC_EMIT(inside, TC_OP_ARITH_MINSI, tc_index_add(inside, start, width), length);
  TcValue *end = TC_EMIT(inside, TC_OP_ARITH_MINSI, tc_index_add(inside, middle, width), length);
  TcValue *begins = compare(inside, "eq", position, start);
  TcValue *right = TC_EMIT(inside, TC_OP_ARITH_SELECT, begins, middle, nest.carried.items[2]);
  TcValue *left = TC_EMIT(inside, TC_OP_ARITH_SELECT, begins, start, nest.carried.items[1]);
  TcValue *heads[2];
  for (int i = 0; i < 2; i++)
    heads[i] = read_along(lowering->arena, inside, order, place, axis,
                          TC_EMIT(inside, TC_OP_ARITH_MINSI, i == 0 ? right : left, last));
  TcValue *takes_right = comes_before(lowering, inside, place, axis, heads);
  takes_right = TC_EMIT(inside, TC_OP_ARITH_ORI, takes_right, compare(inside, "eq", left, middle));
  takes_right = TC_EMIT(inside, TC_OP_ARITH_ANDI, takes_right, compare(inside, "slt", right, end));
  TcValue *taken = TC_EMIT(inside, TC_OP_ARITH_SELECT, takes_right, heads[0], heads[1]);
  TcValue *merged = tc_container_write(inside, taken, nest.carried.items[0],
                                       tc_hlo_with_index(lowering->arena, place, axis, position));
  left = TC_EMIT(inside, TC_OP_ARITH_SELECT, takes_right, left, tc_index_add(inside, left, one));
  right = TC_EMIT(inside, TC_OP_ARITH_SELECT, takes_right, tc_index_add(inside, right, one), right);
  return tc_nest_close(&nest, TC_VALUES(merged, left, right)).items[0];
}

// For each place, the position along the axis of the element that belongs there: a merge sort, from the bottom up.
static TcValue *sorted_order(TcHloLowering *lowering, int axis) {
  const TcBuilder *builder = &lowering->builder;
  const TcType *type =
      tc_type_with_element(builder->context, tc_hlo_operand(lowering, 0)->type, tc_type_index(builder->context));
  TcGenerator each = tc_hlo_generate(builder, type, tc_container_sizes(builder, tc_hlo_operand(lowering, 0)));
  TcValueList unsorted = tc_hlo_one(lowering, tc_hlo_yield(&each.inside, each.indices.items[axis]));
  int64_t levels = 0;
  while (INT64_C(1) << levels < type->shape[axis]) levels++;
  if (levels == 0) return unsorted.items[0];
  TcLoopNest passes = tc_nest_open(builder, unsorted);
  TcValue *level = tc_nest_add_loop(&passes, tc_build_index(builder, levels), 1);
  TcValue *width = TC_EMIT(&passes.inside, TC_OP_ARITH_SHLI, tc_build_index(&passes.inside, 1), level);
  TcValue *order = passes.carried.items[0];
  TcLoopNest lines =
      tc_nest_open(&passes.inside, tc_hlo_one(lowering, tc_container_create_like(&passes.inside, type, order)));
  TcValueList place = tc_container_sizes(&passes.inside, order);
  for (int i = 0; i < place.count; i++) place.items[i] = i == axis ? NULL : tc_nest_add_loop(&lines, place.items[i], 1);
  TcValue *merged = merge_line(lowering, &lines.inside, TC_VALUES(order, lines.carried.items[0]), place, axis, width);
  return tc_nest_close(&passes, tc_nest_close(&lines, tc_hlo_one(lowering, merged))).items[0];
}

// The results of top_k are the start of its sorted operand, and of the order itself.
static TcValueList lower_sort(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  int rank = op->operands.items[0]->type->rank;
  int axis = (int)(tc_op_int(op, "dimension", -1) + rank) % rank;
  bool has_length = op->operands.items[0]->type->shape[axis] != TC_DYNAMIC;
  for (int i = 0; i < op->results.count; i++) has_length &= op->results.items[i]->type->shape[axis] != TC_DYNAMIC;
  if (!has_length) return tc_hlo_refuse_op(lowering);
  TcValue *order = sorted_order(lowering, axis);
  TcValueList results = {0};
  for (int i = 0; i < op->results.count; i++) {
    const TcType *type = op->results.items[i]->type;
    TcDims shape = tc_dims_of(type);
    TcGenerator each = tc_hlo_generate(&lowering->builder, type, tc_hlo_sizes_like(&lowering->builder, &shape, order));
    TcValue *position = tc_container_read(&each.inside, order, each.indices);
    TcValue *element = i < op->operands.count ? read_along(lowering->arena, &each.inside, op->operands.items[i],
                                                           each.indices, axis, position)
                                              : tc_build_int_resize(&each.inside, position, type->element, true);
    TC_PUSH(lowering->arena, &results, tc_hlo_yield(&each.inside, element));
  }
  return results;
}

const TcHloRoute tc_hlo_indexing_routes[] = {
    {TC_OP_STABLEHLO_GATHER, lower_gather, true},
    {TC_OP_STABLEHLO_TORCH_INDEX_SELECT, lower_gather, true},
    {TC_OP_STABLEHLO_DYNAMIC_GATHER, lower_gather, true},
    {TC_OP_STABLEHLO_SCATTER, lower_scatter, true},
    {TC_OP_STABLEHLO_SELECT_AND_SCATTER, lower_select_and_scatter, false},
    {TC_OP_STABLEHLO_SORT, lower_sort, true},
    {TC_OP_CHLO_TOP_K, lower_sort, true},
    {0},
};
