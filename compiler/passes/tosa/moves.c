// TOSA's ops that move data, and tosa.resize.
#include "compiler/build/loop_nest.h"
#include "compiler/passes/tosa/lowering.h"

static TcValue *copy_through(const TcTosaLowering *lowering, TcAffineMap map) {
  int rank = lowering->type->rank;
  TcAffineMap maps[] = {map, tc_affine_identity(lowering->arena, rank)};
  TcStructured shape = {TC_VALUES(lowering->in[0]), TC_VALUES(tc_tosa_empty(lowering, lowering->type->element)), rank,
                        .maps = maps};
  TcTosaNest nest = tc_tosa_nest(lowering->builder, &shape);
  return tc_tosa_yield(&nest, nest.in[0]);
}

static TcValue *transpose(const TcTosaLowering *lowering) {
  TcIntList order = tc_tosa_list(lowering->op, lowering->operands, "perms");
  int64_t inverse[TC_MAX_RANK];
  for (int i = 0; i < order.count; i++) inverse[order.items[i]] = i;
  return copy_through(lowering,
                      tc_affine_projection(lowering->arena, order.count, (TcIntList){inverse, order.count, 0}));
}

// Each index is a sum, even with 0, so that its axis may be longer than its loop.
static TcValue *slice(const TcTosaLowering *lowering) {
  TcIntList start = tc_tosa_list(lowering->op, lowering->operands, "start");
  TcAffineMap map = {.dimension_count = start.count};
  for (int i = 0; i < start.count; i++)
    TC_PUSH(lowering->arena, &map.results,
            tc_tosa_index(lowering->arena, i, 1, tc_affine_leaf(lowering->arena, TC_AFFINE_CONSTANT, start.items[i])));
  return copy_through(lowering, map);
}

static TcValue *read_index(const TcBuilder *builder, TcValue *indices, TcValueList place) {
  return tc_tosa_resize_number(builder, tc_container_read(builder, indices, place), tc_type_index(builder->context),
                               true);
}

// A reversal, a tiling or a gather: each element is read from a place that is computed.
static TcValue *read_computed(const TcTosaLowering *lowering) {
  const TcOp *op = lowering->op;
  TcValueList sizes = tc_container_sizes(lowering->builder, lowering->in[0]);
  TcTosaNest nest = tc_tosa_map(lowering->builder, (TcValueList){0}, tc_tosa_empty(lowering, lowering->type->element));
  const TcBuilder *inside = &nest.inside;
  TcValueList place = tc_generic_indices(inside, sizes.count);
  for (int axis = 0; axis < sizes.count; axis++) {
    TcValue **index = &place.items[axis];
    if (tc_op_is(op, TC_OP_TOSA_TILE)) *index = tc_tosa_op_on(inside, TC_OP_ARITH_REMUI, *index, sizes.items[axis]);
    if (tc_op_is(op, TC_OP_TOSA_GATHER) && axis == 1)
      *index = read_index(inside, lowering->in[1], tc_values_slice(place, 0, 2));
    if (tc_op_is(op, TC_OP_TOSA_REVERSE) && axis == tc_op_int(op, "axis", 0))
      *index = tc_index_sub(inside, tc_tosa_op_with(inside, TC_OP_ARITH_SUBI, sizes.items[axis], 1), *index);
  }
  return tc_tosa_yield(&nest, tc_container_read(inside, lowering->in[0], place));
}

static TcValue *scatter(const TcTosaLowering *lowering) {
  TcValueList sizes = tc_container_sizes(lowering->builder, lowering->in[2]);
  TcLoopNest nest =
      tc_nest_open(lowering->builder, TC_VALUES(tc_container_cast(lowering->builder, lowering->in[0], lowering->type)));
  TcValue *batch = tc_nest_add_loop(&nest, sizes.items[0], 1);
  TcValue *update = tc_nest_add_loop(&nest, sizes.items[1], 1);
  TcValue *row = read_index(&nest.inside, lowering->in[1], TC_VALUES(batch, update));
  TcValue *channel = tc_nest_add_loop(&nest, sizes.items[2], 1);
  TcValue *element = tc_container_read(&nest.inside, lowering->in[2], TC_VALUES(batch, update, channel));
  return tc_nest_close(&nest, TC_VALUES(tc_container_write(&nest.inside, element, nest.carried.items[0],
                                                           TC_VALUES(batch, row, channel))))
      .items[0];
}

static TcValueList zeros(const TcTosaLowering *lowering, int count) {
  TcValueList indices = {0};
  for (int i = 0; i < count; i++) TC_PUSH(lowering->arena, &indices, tc_build_index(lowering->builder, 0));
  return indices;
}

static TcValue *only_element(const TcTosaLowering *lowering, TcValue *tensor) {
  return tc_container_read(lowering->builder, tensor, zeros(lowering, tensor->type->rank));
}

static TcValue *concat(const TcTosaLowering *lowering) {
  const TcBuilder *builder = lowering->builder;
  int axis = (int)tc_op_int(lowering->op, "axis", 0);
  TcValue *result = tc_tosa_empty(lowering, lowering->type->element);
  TcValueList offsets = zeros(lowering, lowering->type->rank);
  for (int i = 0; i < lowering->op->operands.count; i++) {
    result = tc_container_insert(builder, lowering->in[i], result, offsets);
    offsets.items[axis] = tc_index_add(builder, offsets.items[axis], tc_container_size(builder, lowering->in[i], axis));
  }
  return result;
}

static TcValue *pad(const TcTosaLowering *lowering) {
  const TcBuilder *builder = lowering->builder;
  const TcType *element = lowering->type->element;
  TcValue *given = tc_op_operand(lowering->op, "pad_const");
  TcValue *filler =
      given ? only_element(lowering, given)
            : tc_tosa_number(builder, element, element->format ? 0 : tc_op_int(lowering->op, "input_zp", 0));
  TcValueList offsets = {0};
  for (int64_t i = 0; i < lowering->type->rank; i++)
    TC_PUSH(lowering->arena, &offsets, tc_build_index(builder, lowering->operands[1].values.items[2 * i]));
  return tc_container_insert(builder, lowering->in[0],
                             tc_generic_fill(builder, filler, tc_tosa_empty(lowering, element)), offsets);
}

// One group of all the axes.
static const TcAttr *whole_reassociation(TcContext *context, int rank) {
  TcAttrList axes = {0};
  for (int i = 0; i < rank; i++) TC_PUSH(&context->arena, &axes, tc_attr_int(context, tc_type_integer(context, 64), i));
  const TcAttr *group = tc_attr_array(context, axes);
  return tc_attr_array(context, (TcAttrList){&group, 1, 0});
}

static TcValue *reshape(const TcTosaLowering *lowering) {
  const TcBuilder *builder = lowering->builder;
  TcContext *context = builder->context;
  const TcType *type = lowering->type;
  TcValue *flat = lowering->in[0];
  if (flat->type->rank == 0 || type->rank == 0)
    return tc_generic_fill(builder, only_element(lowering, flat), tc_tosa_empty(lowering, type->element));
  if (flat->type->rank > 1) {
    const TcType *line = tc_type_with_shape(context, flat->type, 1, &(int64_t){tc_type_element_count(flat->type)});
    TcOpDraft collapse = {{TC_VALUES(flat)},
                          TC_TYPES(line),
                          .attributes = TC_ATTRS({"reassociation", whole_reassociation(context, flat->type->rank)})};
    flat = tc_op_result(tc_build(builder, TC_OP_TENSOR_COLLAPSE_SHAPE, &collapse));
  }
  flat =
      tc_container_cast(builder, flat, tc_type_with_shape(context, type, 1, &(int64_t){tc_type_element_count(type)}));
  if (type->rank == 1) return flat;
  TcOpDraft expand = {
      {TC_VALUES(flat)},
      TC_TYPES(type),
      .attributes = TC_ATTRS(
          {"reassociation", whole_reassociation(context, type->rank)},
          {"static_output_shape", tc_attr_int_array(context, 64, (TcIntList){(int64_t *)type->shape, type->rank, 0})})};
  for (int i = 0; i < type->rank; i++) {
    if (type->shape[i] == TC_DYNAMIC) TC_PUSH(lowering->arena, &expand.operands[1], lowering->sizes.items[i]);
  }
  return tc_op_result(tc_build(builder, TC_OP_TENSOR_EXPAND_SHAPE, &expand));
}

// Along one axis of an image: the two inputs around an output, and their weights. Or just the nearest.
typedef struct Sample {
  TcValue *places[2];
  TcValue *weights[2];
} Sample;

static Sample find_sample(const TcTosaLowering *lowering, const TcBuilder *inside, int64_t axis, TcValue *index,
                          bool takes_nearest) {
  const int64_t *scale = tc_tosa_list(lowering->op, lowering->operands, "scale").items + (2 * axis);
  const TcType *type = lowering->type->element;
  TcValue *place = tc_tosa_op_with(inside, TC_OP_ARITH_ADDI, tc_tosa_op_with(inside, TC_OP_ARITH_MULI, index, scale[1]),
                                   tc_tosa_list(lowering->op, lowering->operands, "offset").items[axis] +
                                       (takes_nearest ? scale[0] / 2 : 0));
  TcValue *below = tc_tosa_op_with(inside, TC_OP_ARITH_FLOORDIVSI, place, scale[0]);
  Sample sample = {0};
  for (int side = 0; side < 2; side++) {
    TcValue *within =
        tc_tosa_op_with(inside, TC_OP_ARITH_MAXSI, tc_tosa_op_with(inside, TC_OP_ARITH_ADDI, below, side), 0);
    sample.places[side] =
        tc_tosa_op_with(inside, TC_OP_ARITH_MINSI, within, lowering->in[0]->type->shape[1 + axis] - 1);
  }
  if (takes_nearest) return sample;
  TcValue *remainder = tc_index_sub(inside, place, tc_tosa_op_with(inside, TC_OP_ARITH_MULI, below, scale[0]));
  TcValue *weight =
      tc_tosa_resize_number(inside, remainder, type->format ? tc_type_integer(inside->context, 32) : type, true);
  if (type->format) {
    weight = tc_build_value(inside, TC_OP_ARITH_SITOFP,
                            type->width < 32 ? tc_type_float(inside->context, &tc_f32) : type, TC_VALUES(weight));
    weight = tc_tosa_resize_number(inside, tc_tosa_op_with(inside, TC_OP_ARITH_DIVF, weight, scale[0]), type, true);
  }
  sample.weights[1] = weight;
  sample.weights[0] = tc_tosa_op_on(inside, type->format ? TC_OP_ARITH_SUBF : TC_OP_ARITH_SUBI,
                                    tc_tosa_number(inside, type, type->format ? 1 : scale[0]), weight);
  return sample;
}

static TcValue *resize(const TcTosaLowering *lowering) {
  const TcType *type = lowering->type->element;
  bool takes_nearest = !tc_attr_has_word(tc_op_attr(lowering->op, "mode"), "BILINEAR");
  TcTosaNest nest = tc_tosa_map(lowering->builder, (TcValueList){0}, tc_tosa_empty(lowering, type));
  const TcBuilder *inside = &nest.inside;
  TcValue *const *index = tc_generic_indices(inside, 4).items;
  Sample rows = find_sample(lowering, inside, 0, index[1], takes_nearest);
  Sample columns = find_sample(lowering, inside, 1, index[2], takes_nearest);
  TcOpId multiply = type->format ? TC_OP_ARITH_MULF : TC_OP_ARITH_MULI;
  TcValue *total = NULL;
  for (int corner = 0; corner < 4; corner++) {
    TcValueList place = TC_VALUES(index[0], rows.places[corner / 2], columns.places[corner % 2], index[3]);
    TcValue *term = tc_tosa_resize_number(inside, tc_container_read(inside, lowering->in[0], place), type, true);
    if (takes_nearest) return tc_tosa_yield(&nest, term);
    term = tc_tosa_op_on(inside, multiply, tc_tosa_op_on(inside, multiply, term, rows.weights[corner / 2]),
                         columns.weights[corner % 2]);
    total = total ? tc_tosa_op_on(inside, type->format ? TC_OP_ARITH_ADDF : TC_OP_ARITH_ADDI, total, term) : term;
  }
  return tc_tosa_yield(&nest, total);
}

TcValue *tc_lower_tosa_move(const TcTosaLowering *lowering) {
  switch (tc_op_id(lowering->op)) {
  case TC_OP_TOSA_TRANSPOSE: return transpose(lowering);
  case TC_OP_TOSA_SLICE: return slice(lowering);
  case TC_OP_TOSA_REVERSE:
  case TC_OP_TOSA_TILE:
  case TC_OP_TOSA_GATHER: return read_computed(lowering);
  case TC_OP_TOSA_SCATTER: return scatter(lowering);
  case TC_OP_TOSA_CONCAT: return concat(lowering);
  case TC_OP_TOSA_PAD: return pad(lowering);
  case TC_OP_TOSA_RESHAPE: return reshape(lowering);
  case TC_OP_TOSA_RESIZE: return resize(lowering);
  default: return NULL;
  }
}
