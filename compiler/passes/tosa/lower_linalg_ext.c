// Rewrites the scans, sorts and scatters of tm_tensor and iree_linalg_ext as loops, and attention with linalg.
//
//   tm_tensor.scan ins(%x) outs(%y, %last)    =>    scf.for ... { tensor.extract; the region; tensor.insert }

#include <math.h>

#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "compiler/passes/tosa/lowering.h"
#include "ir/dialects/linalg_ext/linalg_ext.h"

static TcValueList add_loops(TcLoopNest *nest, TcValueList sizes) {
  TcValueList place = {0};
  for (int axis = 0; axis < sizes.count; axis++) {
    TcValue *index = tc_nest_add_loop(nest, sizes.items[axis], 1);
    TC_PUSH(&nest->inside.context->arena, &place, index);
  }
  return place;
}

// With another index on the axis, or with none if that is NULL.
static TcValueList moved(TcArena *arena, TcValueList place, int axis, TcValue *index) {
  TcValueList result = {0};
  for (int i = 0; i < place.count; i++) {
    if (i != axis || index) TC_PUSH(arena, &result, i == axis ? index : place.items[i]);
  }
  return result;
}

static TcValue *apply_region(const TcBuilder *builder, const TcOp *op, TcValueList arguments) {
  return tc_nest_copy_block(builder, tc_op_body(op, 0), arguments).items[0];
}

static TcValueList lower_scan(const TcBuilder *builder, const TcOp *op) {
  TcArena *arena = &op->context->arena;
  TcValue *input = op->operands.items[0];
  int axis = (int)tc_op_int(op, "dimension", 0);
  bool is_inclusive = tc_op_flag(op, "inclusive");
  TcValueList sizes = tc_container_sizes(builder, input);
  TcValue *steps = tc_tosa_op_with(builder, TC_OP_ARITH_SUBI, sizes.items[axis], 1);
  // The axis gets a loop of one trip, or of none if it is empty.
  sizes.items[axis] = tc_tosa_op_with(builder, TC_OP_ARITH_MINSI, sizes.items[axis], 1);
  TcLoopNest nest = tc_nest_open(builder, tc_values_from(op->operands, 1));
  TcValueList place = add_loops(&nest, sizes);
  TcValueList line = moved(arena, place, axis, NULL);
  const TcBuilder *inside = &nest.inside;
  TcValue *first =
      is_inclusive ? tc_container_read(inside, input, place) : tc_container_read(inside, nest.carried.items[1], line);
  TcLoopNest along = tc_nest_open(
      inside, TC_VALUES(tc_container_write(inside, first, nest.carried.items[0], place), nest.carried.items[1], first));
  TcValue *index = tc_nest_add_loop(&along, steps, 1);
  inside = &along.inside;
  TcValueList next = moved(arena, place, axis, tc_tosa_op_with(inside, TC_OP_ARITH_ADDI, index, 1));
  TcValue *term = tc_container_read(inside, input, is_inclusive ? next : moved(arena, place, axis, index));
  TcValue *total = apply_region(inside, op, TC_VALUES(along.carried.items[2], term));
  TcValue *output = tc_container_write(inside, total, along.carried.items[0], next);
  TcValueList ends =
      tc_nest_close(&along, TC_VALUES(output, tc_container_write(inside, total, along.carried.items[1], line), total));
  return tc_nest_close(&nest, tc_values_slice(ends, 0, 2));
}

static TcValueList lower_sort(const TcBuilder *builder, const TcOp *op) {
  TcArena *arena = &op->context->arena;
  int axis = (int)tc_op_int(op, "dimension", 0);
  TcValueList sizes = tc_container_sizes(builder, op->operands.items[0]);
  TcValue *pairs = tc_tosa_op_with(builder, TC_OP_ARITH_SUBI, sizes.items[axis], 1);
  TcValueList unsorted = {op->operands.items, op->results.count, 0};
  TcLoopNest nest = tc_nest_open(builder, unsorted);
  TcValueList place = add_loops(&nest, sizes);
  TcValue *index = tc_nest_add_loop(&nest, pairs, 1);
  const TcBuilder *inside = &nest.inside;
  TcValueList places[] = {moved(arena, place, axis, index),
                          moved(arena, place, axis, tc_tosa_op_with(inside, TC_OP_ARITH_ADDI, index, 1))};
  TcValueList elements = {0};
  for (int i = 0; i < 2 * unsorted.count; i++)
    TC_PUSH(arena, &elements, tc_container_read(inside, nest.carried.items[i / 2], places[i % 2]));
  TcValue *are_in_order = apply_region(inside, op, elements);
  if (tc_op_flag(op, "is_stable")) {
    TcValueList swapped = {0};
    for (int i = 0; i < elements.count; i++) TC_PUSH(arena, &swapped, elements.items[i ^ 1]);
    TcValue *are_not_reversed = tc_tosa_op_with(inside, TC_OP_ARITH_XORI, apply_region(inside, op, swapped), 1);
    are_in_order = tc_tosa_choose(inside, are_in_order, are_in_order, are_not_reversed);
  }
  TcValueList sorted = {0};
  for (int i = 0; i < elements.count; i++) {
    if (i % 2 == 0) TC_PUSH(arena, &sorted, nest.carried.items[i / 2]);
    TcValue *element = tc_tosa_choose(inside, are_in_order, elements.items[i], elements.items[i ^ 1]);
    sorted.items[i / 2] = tc_container_write(inside, element, sorted.items[i / 2], places[i % 2]);
  }
  return tc_nest_close(&nest, sorted);
}

static TcValueList lower_scatter(const TcBuilder *builder, const TcOp *op) {
  TcArena *arena = &op->context->arena;
  TcValue *updates = op->operands.items[0];
  TcIndexing indexing = tc_indexing_of(op);
  TcValueList sizes = tc_container_sizes(builder, updates);
  TcLoopNest nest = tc_nest_open(builder, tc_values_from(op->operands, 2));
  TcValueList place = add_loops(&nest, sizes);
  const TcBuilder *inside = &nest.inside;
  TcValue *whole = nest.carried.items[0];
  TcValueList target = {0};
  for (int axis = 0; axis < whole->type->rank; axis++) {
    int own = axis + place.count - whole->type->rank;
    TC_PUSH(arena, &target, own >= indexing.batch_rank ? place.items[own] : tc_build_index(inside, 0));
  }
  for (int i = 0; i < indexing.axes.count; i++) {
    TcValueList entry = moved(arena, tc_values_slice(place, 0, indexing.batch_rank), -1, NULL);
    if (indexing.has_depth_axis) TC_PUSH(arena, &entry, tc_build_index(inside, i));
    TcValue *start = tc_tosa_resize_number(inside, tc_container_read(inside, op->operands.items[1], entry),
                                           tc_type_index(op->context), true);
    target.items[indexing.axes.items[i]] = tc_index_add(inside, start, target.items[indexing.axes.items[i]]);
  }
  TcValue *update = tc_container_read(inside, updates, place);
  TcValue *element = apply_region(inside, op, TC_VALUES(update, tc_container_read(inside, whole, target)));
  return tc_nest_close(&nest, TC_VALUES(tc_container_write(inside, element, whole, target)));
}

// Of two factors, over the loops that their maps use. Those that the third does not use are summed.
static TcValue *contract(const TcBuilder *builder, TcValueList factors, const TcAffineMap *given, TcValue *empty) {
  TcArena *arena = &builder->context->arena;
  unsigned used = tc_loops_of_map(&given[0]) | tc_loops_of_map(&given[1]);
  TcAffineMap maps[3] = {0};
  const TcType *type = empty->type->element;
  TcStructured shape = {factors, TC_VALUES(tc_generic_fill(builder, tc_tosa_number(builder, type, 0), empty)),
                        __builtin_popcount(used), .maps = maps};
  for (int loop = 0; loop < shape.loop_count; loop++) shape.is_reduction[loop] = true;
  for (int i = 0; i < TC_COUNT(maps); i++) {
    maps[i].dimension_count = shape.loop_count;
    for (int axis = 0; axis < given[i].results.count; axis++) {
      int loop = __builtin_popcount(used & ((1U << given[i].results.items[axis]->value) - 1));
      TC_PUSH(arena, &maps[i].results, tc_tosa_index(arena, loop, 1, NULL));
      if (i == 2) shape.is_reduction[loop] = false;
    }
  }
  TcTosaNest nest = tc_tosa_nest(builder, &shape);
  TcValue *a = tc_tosa_resize_number(&nest.inside, nest.in[0], type, true);
  TcValue *product =
      tc_tosa_op_on(&nest.inside, TC_OP_ARITH_MULF, a, tc_tosa_resize_number(&nest.inside, nest.in[1], type, true));
  return tc_tosa_yield(&nest, tc_tosa_op_on(&nest.inside, TC_OP_ARITH_ADDF, nest.in[2], product));
}

static TcValue *scale_and_mask(const TcBuilder *builder, const TcOp *op, TcValue *products, TcValue *mask) {
  TcArena *arena = &op->context->arena;
  const TcType *type = products->type;
  TcValue *query = op->operands.items[TC_QUERY];
  TcValue *features = tc_tosa_resize_number(builder, tc_container_size(builder, query, type->rank - 1),
                                            tc_type_integer(op->context, 64), true);
  TcValue *scale = tc_tosa_op_on(builder, TC_OP_MATH_RSQRT,
                                 tc_build_value(builder, TC_OP_ARITH_SITOFP, type->element, TC_VALUES(features)), NULL);
  TcAffineMap identity = tc_affine_identity(arena, type->rank);
  TcAffineMap maps[] = {identity, mask ? tc_tosa_broadcast_map(arena, mask->type, type->rank) : identity, identity};
  TcStructured shape = {mask ? TC_VALUES(products, mask) : TC_VALUES(products),
                        TC_VALUES(tc_container_create_like(builder, type, products)), type->rank, .maps = maps};
  TcTosaNest nest = tc_tosa_nest(builder, &shape);
  const TcBuilder *inside = &nest.inside;
  TcValue *score = tc_tosa_op_on(inside, TC_OP_ARITH_MULF, nest.in[0], scale);
  if (!mask) return tc_tosa_yield(&nest, score);
  bool is_boolean = !mask->type->element->format;
  TcValue *bias =
      tc_tosa_resize_number(inside, nest.in[1], is_boolean ? tc_type_integer(op->context, 1) : type->element, true);
  if (is_boolean)
    bias = tc_tosa_choose(inside, bias, tc_build_float(inside, type->element, 0),
                          tc_build_float(inside, type->element, -INFINITY));
  return tc_tosa_yield(&nest, tc_tosa_op_on(inside, TC_OP_ARITH_ADDF, score, bias));
}

// A masked key has no weight, even where all are masked and the softmax gives NaN.
static TcValue *weigh(const TcBuilder *builder, TcValue *scores, const TcType *element) {
  TcContext *context = builder->context;
  const TcType *type = scores->type;
  TcOpDraft draft = {{TC_VALUES(scores), TC_VALUES(tc_container_create_like(builder, type, scores))},
                     TC_TYPES(type),
                     .attributes =
                         TC_ATTRS({"dimension", tc_attr_int(context, tc_type_integer(context, 64), type->rank - 1)})};
  TcValue *weights = tc_op_result(tc_build(builder, TC_OP_LINALG_SOFTMAX, &draft));
  TcTosaNest nest =
      tc_tosa_map(builder, TC_VALUES(scores, weights),
                  tc_container_create_like(builder, tc_type_with_element(context, type, element), scores));
  const TcBuilder *inside = &nest.inside;
  TcValue *is_masked = tc_build_comparison(inside, TC_OP_ARITH_CMPF, "oeq", nest.in[0],
                                           tc_build_float(inside, type->element, -INFINITY));
  TcValue *weight = tc_tosa_choose(inside, is_masked, tc_build_float(inside, type->element, 0), nest.in[1]);
  return tc_tosa_yield(&nest, tc_tosa_resize_number(inside, weight, element, true));
}

static TcValue *lower_attention(const TcBuilder *builder, const TcOp *op) {
  TcArena *arena = &op->context->arena;
  TcValue *const *in = op->operands.items;
  TcAttention form = tc_attention_of(arena, op);
  const TcType *f32 = tc_type_float(op->context, &tc_f32);
  int last = in[TC_QUERY]->type->rank - 1;
  TcAffineMap score_map = tc_affine_identity(arena, last + 1);
  score_map.results.items[last] = form.maps[TC_KEY].results.items[last - 1];
  TcValueList sizes = tc_container_sizes(builder, in[TC_QUERY]);
  sizes.items[last] = tc_container_size(builder, in[TC_KEY], last - 1);
  TcValue *products = contract(builder, TC_VALUES(in[TC_QUERY], in[TC_KEY]),
                               (TcAffineMap[]){form.maps[TC_QUERY], form.maps[TC_KEY], score_map},
                               tc_tosa_empty_of(builder, sizes, f32));
  TcValue *weights = weigh(builder, scale_and_mask(builder, op, products, form.mask >= 0 ? in[form.mask] : NULL),
                           in[TC_VALUE]->type->element);
  TcValue *output = in[form.output];
  TcValue *mixed =
      contract(builder, TC_VALUES(weights, in[TC_VALUE]),
               (TcAffineMap[]){score_map, form.maps[TC_VALUE], form.maps[form.output]},
               tc_container_create_like(builder, tc_type_with_element(op->context, output->type, f32), output));
  TcTosaNest nest = tc_tosa_map(builder, TC_VALUES(mixed), output);
  return tc_tosa_yield(&nest, tc_tosa_resize_number(&nest.inside, nest.in[0], output->type->element, true));
}

static bool lower(TcPassRun *run, TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  switch (op->results.count > 0 ? tc_op_id(op) : TC_OP_UNKNOWN) {
  case TC_OP_TM_TENSOR_SCAN:
  case TC_OP_IREE_LINALG_EXT_SCAN: tc_op_replace(op, lower_scan(&builder, op)); return true;
  case TC_OP_TM_TENSOR_SORT:
  case TC_OP_IREE_LINALG_EXT_SORT: tc_op_replace(op, lower_sort(&builder, op)); return true;
  case TC_OP_TM_TENSOR_ATTENTION: tc_op_replace(op, TC_VALUES(lower_attention(&builder, op))); return true;
  case TC_OP_TM_TENSOR_SCATTER:
  case TC_OP_IREE_LINALG_EXT_SCATTER:
    if (op->operands.count > 3) break;
    tc_op_replace(op, lower_scatter(&builder, op));
    return true;
  default: break;
  }
  return tc_op_unsupported(op, run->error, "is not supported by the compiler");
}

static bool lower_linalg_ext(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = ops.count - 1; i >= 0; i--) {
    TcOp *op = ops.items[i];
    bool is_ours = tc_op_in_dialect(op, TC_DIALECT_TM_TENSOR) || tc_op_in_dialect(op, TC_DIALECT_IREE_LINALG_EXT);
    if (is_ours && !tc_op_has_trait(op, TC_TERMINATOR) && !lower(run, op)) return false;
  }
  return true;
}

const TcPass tc_pass_lower_linalg_ext = {
    .name = "lower-linalg-ext",
    .summary = "Rewrites the scans, sorts, scatters and attention of tm_tensor with loops and linalg.",
    .produces = "no-tm_tensor no-iree_linalg_ext",
    .invalidates = "linalg-on-buffers",
    .creates = "arith linalg math scf tensor",
    .run = lower_linalg_ext,
};
