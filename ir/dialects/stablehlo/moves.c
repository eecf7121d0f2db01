// StableHLO's ops that make tensors, or move elements about.
#include "ir/dialects/stablehlo/rules.h"

static bool parse_constant(TcParser *parser, TcOpDraft *draft) {
  if (tc_accept(parser, "(")) {
    return tc_expect(parser, ")") && tc_parse_attr_dict(parser, &draft->attributes) && tc_expect(parser, ":") &&
           tc_hlo_parse_function_type(parser, draft);
  }
  const TcAttr *value = tc_parse_attr_dict(parser, &draft->attributes) ? tc_parse_attr(parser) : NULL;
  if (!value) return false;
  if (value->kind != TC_ATTR_DENSE) return tc_parse_fail(parser, "expected the elements of a tensor");
  tc_draft_set_attr(parser, draft, "value", value);
  TC_PUSH(parser->arena, &draft->results, value->type);
  return true;
}

static void print_constant(TcPrinter *printer, const TcOp *op) {
  const TcAttr *value = tc_op_attr(op, "value");
  if (value->type == tc_op_result(op)->type) {
    tc_emit_attr_dict(printer, " ", op->attributes, "value");
    tc_emit(printer, " ");
    tc_attr_print(printer->out, value);
  } else {
    tc_emit_attr_dict(printer, "() ", op->attributes, "");
    tc_emit(printer, " : () -> %s", tc_op_result(op)->type->spelling);
  }
}

static bool infer_constant(TcHloShapes *shapes) {
  const TcAttr *value = tc_op_attr(shapes->op, "value");
  const TcType *type = tc_op_result(shapes->op)->type;
  if (!tc_hlo_need(shapes, value->kind == TC_ATTR_DENSE && tc_type_is_static(type), "needs the elements of a tensor"))
    return false;
  const TcType *given = value->type->element;
  bool is_storage = type->element->quantization && tc_type_is_int(given) && given->width == type->element->part->width;
  shapes->results[0] = tc_dims_of(value->type);
  return tc_hlo_need(shapes, given == type->element || is_storage, "has a value of another type");
}

// The result has the sizes that an operand holds, or else those of its type.
static bool take_output_shape(TcHloShapes *shapes) {
  if (!((const TcHloRule *)shapes->op->info->def->details)->size_operands)
    return tc_hlo_need(shapes, tc_type_is_static(tc_op_result(shapes->op)->type), "needs a result of static shape");
  TcDims sizes = tc_hlo_list(shapes, "output_shape");
  return tc_hlo_merge_shape(shapes, &shapes->results[0], &sizes);
}

static bool infer_iota(TcHloShapes *shapes) {
  return take_output_shape(shapes) &&
         tc_hlo_need_axis(shapes, tc_op_int(shapes->op, "iota_dimension", 0), shapes->results[0].count);
}

static bool infer_rng(TcHloShapes *shapes) {
  const TcAttr *distribution = tc_op_attr(shapes->op, "rng_distribution");
  bool is_normal = tc_attr_has_word(distribution, "NORMAL");
  return tc_hlo_need(shapes, is_normal || tc_attr_has_word(distribution, "UNIFORM"), "has an unknown distribution") &&
         tc_hlo_need(shapes, shapes->operands[0].count + shapes->operands[1].count == 0, "needs two scalars") &&
         tc_hlo_need_kind(shapes, 0, is_normal ? TC_HLO_FLOAT : TC_HLO_FLOAT | TC_HLO_BITS) &&
         tc_hlo_need_one_element(shapes, 2) && take_output_shape(shapes);
}

static bool infer_random_bits(TcHloShapes *shapes) {
  const TcType *state = shapes->op->operands.items[0]->type;
  const TcType *output = shapes->op->results.items[1]->type;
  return tc_hlo_need(shapes, state == tc_op_result(shapes->op)->type && state->rank == 1,
                     "needs a list as its state") &&
         tc_hlo_need(shapes, tc_type_is_static(state) && tc_type_is_static(output), "needs static shapes");
}

static bool infer_broadcast_in_dim(TcHloShapes *shapes) {
  const TcDims *operand = &shapes->operands[0];
  const TcDims *result = &shapes->results[0];
  TcDims axes = tc_hlo_list(shapes, "broadcast_dimensions");
  bool ok = take_output_shape(shapes) && tc_hlo_need_one_element(shapes, 1) &&
            tc_hlo_need_axes(shapes, &axes, result->count) &&
            tc_hlo_need(shapes, axes.count == operand->count, "needs an axis for each of its operand's");
  for (int i = 0; ok && i < axes.count; i++) {
    int64_t size = result->at[axes.at[i]];
    ok = tc_hlo_need(shapes, operand->at[i] == 1 || tc_hlo_merge_size(&size, operand->at[i]),
                     "stretches an axis whose size is not 1");
  }
  return ok;
}

static bool infer_broadcast(TcHloShapes *shapes) {
  TcDims sizes = tc_hlo_list(shapes, "broadcast_sizes");
  shapes->results[0] = tc_dims_joined(&sizes, &shapes->operands[0]);
  return tc_hlo_need_one_element(shapes, 1);
}

static int64_t element_count(const TcDims *shape) {
  return tc_dims_find(shape, TC_DYNAMIC) >= 0 ? TC_DYNAMIC : tc_shape_element_count(shape->count, shape->at);
}

static bool infer_reshape(TcHloShapes *shapes) {
  if (!take_output_shape(shapes) || !tc_hlo_need_one_element(shapes, 1)) return false;
  int64_t count = element_count(&shapes->operands[0]);
  return tc_hlo_need(shapes, tc_hlo_merge_size(&count, element_count(&shapes->results[0])),
                     "changes the number of elements");
}

static bool infer_transpose(TcHloShapes *shapes) {
  TcDims order = tc_hlo_list(shapes, "permutation");
  int rank = shapes->operands[0].count;
  if (!tc_hlo_need_axes(shapes, &order, rank) || !tc_hlo_need(shapes, order.count == rank, "leaves an axis out"))
    return false;
  shapes->results[0] = tc_dims_pick(&shapes->operands[0], &order);
  return tc_hlo_need_one_element(shapes, 1);
}

static bool infer_reverse(TcHloShapes *shapes) {
  TcDims axes = tc_hlo_list(shapes, "dimensions");
  shapes->results[0] = shapes->operands[0];
  return tc_hlo_need_axes(shapes, &axes, shapes->operands[0].count) && tc_hlo_need_one_element(shapes, 1);
}

static bool need_one_for_each_axis(TcHloShapes *shapes, int count) {
  return tc_hlo_need(shapes, count == shapes->operands[0].count, "needs a number for each axis");
}

static bool infer_slice(TcHloShapes *shapes) {
  TcDims starts = tc_hlo_list(shapes, "start_indices");
  TcDims limits = tc_hlo_list(shapes, "limit_indices");
  TcDims strides = tc_hlo_list(shapes, "strides");
  if (!need_one_for_each_axis(shapes, starts.count) || !need_one_for_each_axis(shapes, limits.count) ||
      !need_one_for_each_axis(shapes, strides.count))
    return false;
  shapes->results[0] = tc_dims_filled(starts.count, TC_DYNAMIC);
  for (int i = 0; i < starts.count && starts.at[i] != TC_DYNAMIC; i++) {
    int64_t size = shapes->operands[0].at[i];
    bool fits = starts.at[i] >= 0 && starts.at[i] <= limits.at[i] && (size == TC_DYNAMIC || limits.at[i] <= size);
    if (!tc_hlo_need(shapes, fits, "reaches outside its operand") ||
        !tc_hlo_need(shapes, strides.at[i] > 0, "needs positive strides"))
      return false;
    shapes->results[0].at[i] = (limits.at[i] - starts.at[i] + strides.at[i] - 1) / strides.at[i];
  }
  return tc_hlo_need_one_element(shapes, 1);
}

static bool need_window(TcHloShapes *shapes, const TcDims *sizes, int first_start) {
  int operand_count = shapes->op->operands.count;
  bool ok = need_one_for_each_axis(shapes, sizes->count) && need_one_for_each_axis(shapes, operand_count - first_start);
  for (int i = 0; ok && i < sizes->count; i++) {
    int64_t whole = shapes->operands[0].at[i];
    ok = tc_hlo_need(shapes, whole == TC_DYNAMIC || sizes->at[i] <= whole, "has a slice larger than its operand") &&
         tc_hlo_need(shapes, shapes->operands[first_start + i].count == 0, "needs scalar indices") &&
         tc_hlo_need_kind(shapes, first_start + i, TC_HLO_INTEGER);
  }
  return ok && tc_hlo_need_one_element(shapes, first_start);
}

static bool infer_dynamic_slice(TcHloShapes *shapes) {
  shapes->results[0] = tc_hlo_list(shapes, "slice_sizes");
  return need_window(shapes, &shapes->results[0], 1);
}

static bool infer_update(TcHloShapes *shapes) {
  shapes->results[0] = shapes->operands[0];
  return need_window(shapes, &shapes->operands[1], 2);
}

static bool infer_concatenate(TcHloShapes *shapes) {
  int count = shapes->op->operands.count;
  int64_t axis = tc_op_int(shapes->op, "dimension", 0);
  TcDims *result = &shapes->results[0];
  if (!tc_hlo_need(shapes, count > 0, "needs an operand") || !tc_hlo_need_axis(shapes, axis, result->count))
    return false;
  *result = tc_dims_filled(result->count, TC_DYNAMIC);
  int64_t total = 0;
  for (int i = 0; i < count; i++) {
    TcDims shape = shapes->operands[i];
    total = tc_hlo_padded_size(total, 0, shape.at[axis], 0);
    shape.at[axis] = TC_DYNAMIC;
    if (!tc_hlo_merge_shape(shapes, result, &shape)) return false;
  }
  result->at[axis] = total;
  return tc_hlo_need_one_element(shapes, count);
}

static bool infer_pad(TcHloShapes *shapes) {
  TcDims low = tc_hlo_list(shapes, "edge_padding_low");
  TcDims high = tc_hlo_list(shapes, "edge_padding_high");
  TcDims interior = tc_hlo_list(shapes, "interior_padding");
  if (!need_one_for_each_axis(shapes, low.count) || !need_one_for_each_axis(shapes, high.count) ||
      !need_one_for_each_axis(shapes, interior.count))
    return false;
  shapes->results[0] = shapes->operands[0];
  for (int i = 0; i < low.count; i++) {
    if (!tc_hlo_need(shapes, interior.at[i] == TC_DYNAMIC || interior.at[i] >= 0, "has negative interior padding"))
      return false;
    shapes->results[0].at[i] = tc_hlo_padded_size(shapes->operands[0].at[i], low.at[i], high.at[i], interior.at[i]);
  }
  return tc_hlo_need(shapes, shapes->operands[1].count == 0, "needs a scalar to pad with") &&
         tc_hlo_need_one_element(shapes, 2);
}

static int stored_width(const TcType *type) {
  return type->element->quantization ? type->element->part->width : type->element->width;
}

static bool infer_bitcast(TcHloShapes *shapes) {
  const TcType *from = shapes->op->operands.items[0]->type;
  const TcType *to = tc_op_result(shapes->op)->type;
  int wide = stored_width(from) > stored_width(to) ? stored_width(from) : stored_width(to);
  int narrow = stored_width(from) + stored_width(to) - wide;
  TcDims *result = &shapes->results[0];
  *result = shapes->operands[0];
  bool fits = wide % narrow == 0 && (tc_hlo_kind(from) == TC_HLO_COMPLEX) == (tc_hlo_kind(to) == TC_HLO_COMPLEX);
  if (stored_width(from) > narrow) tc_dims_add(result, wide / narrow);
  if (stored_width(to) > narrow) {
    fits = fits && result->count > 0 && tc_hlo_merge_size(&result->at[result->count - 1], wide / narrow);
    result->count -= fits;
  }
  return tc_hlo_need(shapes, fits, "has types whose bits do not match");
}

static bool infer_get_size(TcHloShapes *shapes) {
  shapes->results[0] = (TcDims){0};
  return tc_hlo_need_axis(shapes, tc_op_int(shapes->op, "dimension", 0), shapes->operands[0].count) &&
         tc_hlo_need(shapes, tc_hlo_kind(tc_op_result(shapes->op)->type) & TC_HLO_INTEGER, "gives an integer");
}

static bool infer_set_size(TcHloShapes *shapes) {
  int64_t axis = tc_op_int(shapes->op, "dimension", 0);
  TcDims size = tc_hlo_list(shapes, "size");
  if (!tc_hlo_need_axis(shapes, axis, shapes->operands[0].count) ||
      !tc_hlo_need(shapes, size.count == 1, "needs one size"))
    return false;
  shapes->results[0] = shapes->operands[0];
  shapes->results[0].at[axis] = size.at[0];
  return tc_hlo_need_one_element(shapes, 1);
}

static bool parse_distribution(TcParser *parser, TcOpDraft *draft) {
  return tc_hlo_parse_enum(parser, draft, "rng_distribution", "rng_distribution");
}

static bool parse_algorithm(TcParser *parser, TcOpDraft *draft) {
  return tc_hlo_parse_enum(parser, draft, "rng_algorithm", "rng_algorithm");
}

#define TYPED(text)                                                                                                    \
  .results = "result:tensor", .syntax = text " attr-dict : functional-type", .upgrade = tc_hlo_upgrade_lists
#define CONSTANT_FIELDS                                                                                                \
  .results = "output:tensor", .attributes = "value", .syntax = "custom", .parse = parse_constant,                      \
  .print = print_constant, .traits = TC_CONSTANT, TC_HLO_RULE(.infer = infer_constant), .summary = "A constant."

static const char sizes_disagree[] = "The sizes do not agree at run time.";

static const TcOpDef ops[] = {
    {"stablehlo.constant", .older_names = "chlo.constant", CONSTANT_FIELDS},
    {"stablehlo.iota", .results = "output:tensor", .attributes = "iota_dimension:i64",
     .syntax = "dim = $iota_dimension attr-dict : type($output)", TC_HLO_RULE(.infer = infer_iota),
     .summary = "Each element's index along an axis."},
    {"stablehlo.dynamic_iota", .operands = "output_shape:tensor", .attributes = "iota_dimension:i64",
     TYPED("$output_shape, dim = $iota_dimension"), TC_HLO_RULE(infer_iota, .size_operands = 1),
     .summary = "The same, in a shape that an operand holds.", .undefined = sizes_disagree},
    {"stablehlo.rng", .operands = "a:tensor b:tensor output_shape:tensor", .attributes = "rng_distribution",
     TYPED("$a, $b, $output_shape, distribution = custom"), .parse = parse_distribution,
     TC_HLO_RULE(infer_rng, .size_operands = 1), .effects = TC_WRITES,
     .summary = "Random numbers, from a generator of ours.",
     .undefined = "The range is empty, or the deviation negative."},
    {"stablehlo.rng_bit_generator", .operands = "initial_state:tensor", .results = "output_state:tensor output:tensor",
     .attributes = "rng_algorithm", .syntax = "$initial_state, algorithm = custom attr-dict : functional-type",
     .parse = parse_algorithm, TC_HLO_RULE(.infer = infer_random_bits), .summary = "Random bits, and the next state."},

    {"stablehlo.broadcast_in_dim", .operands = "operand:tensor", .attributes = "broadcast_dimensions:ints",
     TYPED("$operand, dims = $broadcast_dimensions"), TC_HLO_RULE(.infer = infer_broadcast_in_dim),
     .summary = "Repeats along new axes, and along those of size 1."},
    {"stablehlo.dynamic_broadcast_in_dim", .operands = "operand:tensor output_shape:tensor",
     .attributes = "broadcast_dimensions:ints", .hints = "known_expanding_dimensions known_nonexpanding_dimensions",
     TYPED("$operand, $output_shape, dims = $broadcast_dimensions"),
     TC_HLO_RULE(infer_broadcast_in_dim, .size_operands = 1), .summary = "The same, to a shape that an operand holds.",
     .undefined = sizes_disagree},
    {"stablehlo.broadcast", .operands = "operand:tensor", .attributes = "broadcast_sizes:ints",
     TYPED("$operand, sizes = $broadcast_sizes"), TC_HLO_RULE(.infer = infer_broadcast),
     .summary = "Repeats along new leading axes."},
    {"stablehlo.reshape", .operands = "operand:tensor", TYPED("$operand"), TC_HLO_RULE(.infer = infer_reshape),
     .summary = "The same elements in another shape."},
    {"stablehlo.dynamic_reshape", .operands = "operand:tensor output_shape:tensor", TYPED("$operand, $output_shape"),
     TC_HLO_RULE(infer_reshape, .size_operands = 1), .summary = "The same, in a shape that an operand holds.",
     .undefined = sizes_disagree},
    {"stablehlo.transpose", .operands = "operand:tensor", .attributes = "permutation:ints",
     TYPED("$operand, dims = $permutation"), TC_HLO_RULE(.infer = infer_transpose), .summary = "Reorders axes."},
    {"stablehlo.reverse", .operands = "operand:tensor", .results = "result:tensor", .attributes = "dimensions:ints",
     .syntax = "$operand, dims = $dimensions attr-dict : custom", .parse = tc_hlo_parse_types,
     .print = tc_hlo_print_types, .upgrade = tc_hlo_upgrade_lists, TC_HLO_RULE(.infer = infer_reverse),
     .summary = "Reverses the order along axes."},
    {"stablehlo.slice", .operands = "operand:tensor",
     .attributes = "start_indices:ints limit_indices:ints strides:ints", TYPED("$operand custom"),
     .parse = tc_hlo_parse_slice, TC_HLO_RULE(.infer = infer_slice), .summary = "A strided box of elements."},
    {"stablehlo.real_dynamic_slice",
     .operands = "operand:tensor start_indices:tensor limit_indices:tensor strides:tensor",
     TYPED("$operand, $start_indices, $limit_indices, $strides"), TC_HLO_RULE(infer_slice, .size_operands = 3),
     .summary = "The same, with bounds that operands hold.", .undefined = "It reaches outside its operand."},
    {"stablehlo.dynamic_slice", .operands = "operand:tensor start_indices:tensor*", .attributes = "slice_sizes:ints",
     TYPED("$operand {, $start_indices}, sizes = $slice_sizes"), TC_HLO_RULE(.infer = infer_dynamic_slice),
     .summary = "A box at a computed start, which is clamped so that the box fits."},
    {"stablehlo.dynamic_update_slice", .operands = "operand:tensor update:tensor start_indices:tensor*",
     TYPED("$operand, $update {, $start_indices}"), TC_HLO_RULE(.infer = infer_update),
     .summary = "Replaces such a box."},
    {"stablehlo.concatenate", .operands = "inputs:tensor*", .attributes = "dimension:i64",
     TYPED("$inputs, dim = $dimension"), TC_HLO_RULE(.infer = infer_concatenate), .summary = "Joins along an axis."},
    {"stablehlo.pad", .operands = "operand:tensor padding_value:tensor",
     .attributes = "edge_padding_low:ints edge_padding_high:ints interior_padding:ints",
     TYPED(
         "$operand, $padding_value, low = $edge_padding_low, high = $edge_padding_high, interior = $interior_padding"),
     TC_HLO_RULE(.infer = infer_pad), .summary = "Pads at the ends and between elements. Negative padding cuts."},
    {"stablehlo.dynamic_pad",
     .operands =
         "operand:tensor padding_value:tensor edge_padding_low:tensor edge_padding_high:tensor interior_padding:tensor",
     TYPED("$operand, $padding_value, $edge_padding_low, $edge_padding_high, $interior_padding"),
     TC_HLO_RULE(infer_pad, .size_operands = 3), .summary = "The same, by amounts that operands hold.",
     .undefined = sizes_disagree},
    {"stablehlo.bitcast_convert", .operands = "operand:tensor", TYPED("$operand"), TC_HLO_RULE(.infer = infer_bitcast),
     .summary = "The same bits as another type. The narrower side has one more axis, with the low bits first."},
    {"stablehlo.get_dimension_size", .operands = "operand:tensor", .attributes = "dimension:i64",
     TYPED("$operand, dim = $dimension"), TC_HLO_RULE(.infer = infer_get_size), .summary = "The size of an axis."},
    {"stablehlo.set_dimension_size", .operands = "operand:tensor size:tensor", .attributes = "dimension:i64",
     TYPED("$operand, $size, dim = $dimension"), TC_HLO_RULE(infer_set_size, .size_operands = 1),
     .summary = "Keeps the start of an axis.", .undefined = "Elements that it adds are unspecified."},
};

const TcDialect tc_dialect_stablehlo_moves = {"stablehlo", .ops = ops, .op_count = TC_COUNT(ops)};
