// The rules for vector ops that make vectors and move their lanes.
#include "compiler/build/combiners.h"
#include "compiler/build/fold.h"
#include "compiler/build/tiles.h"
#include "compiler/build/vectors.h"
#include "ir/dialects/vector/vector.h"

static const TcIntList unit_steps = {0};

static bool replace(TcRewriter *rewriter, TcOp *op, TcValue *value) {
  return tc_replace_op(rewriter, op,
                       TC_VALUES(tc_build_tile_reshape(&rewriter->builder, value, tc_op_result(op)->type)));
}

static const TcType *flat_type(TcContext *context, const TcType *type) {
  return tc_vector_of(context, 1, &(int64_t){tc_type_element_count(type)}, tc_element_type(type));
}

static TcValue *flatten(const TcBuilder *builder, TcValue *value) {
  return tc_build_tile_reshape(builder, value, flat_type(builder->context, value->type));
}

static bool lower_shape_cast(TcRewriter *rewriter, TcOp *op) {
  return replace(rewriter, op, op->operands.items[0]);
}

static bool lower_broadcast(TcRewriter *rewriter, TcOp *op) {
  return replace(rewriter, op, tc_vector_repeat(&rewriter->builder, op->operands.items[0], tc_op_result(op)->type));
}

static bool lower_transpose(TcRewriter *rewriter, TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  int dimensions[TC_MAX_RANK];
  for (int i = 0; i < type->rank; i++) dimensions[tc_op_ints(op, "permutation").items[i]] = i;
  return replace(rewriter, op,
                 tc_vector_arrange(&rewriter->builder, op->operands.items[0], dimensions, type->rank, type->shape));
}

// Where the op's part starts in `whole`. An index out of range only gives poison, so any index in range may stand in.
static void read_offsets(const TcBuilder *builder, const TcOp *op, const TcType *whole, TcMixed *offsets) {
  memset(offsets, 0, TC_MAX_RANK * sizeof *offsets);
  if (tc_op_is(op, TC_OP_VECTOR_EXTRACT) || tc_op_is(op, TC_OP_VECTOR_INSERT)) {
    tc_mixed_read(op, "dynamic_position", "static_position", offsets);
  } else if (tc_op_is(op, TC_OP_VECTOR_EXTRACTELEMENT) || tc_op_is(op, TC_OP_VECTOR_INSERTELEMENT)) {
    TcValue *position = tc_op_operand(op, "position");
    if (position) offsets[0].value = tc_build_int_resize(builder, position, tc_type_index(op->context), false);
  } else {
    TcIntList given = tc_op_ints(op, "offsets");
    for (int i = 0; i < given.count; i++) offsets[i].constant = given.items[i];
  }
  for (int i = 0; i < whole->rank; i++) {
    TcValue *index = offsets[i].value;
    if (!index && offsets[i].constant < 0) offsets[i].constant = 0;
    if (!index) continue;
    TcValue *last = tc_build_index(builder, whole->shape[i] - 1);
    offsets[i].value = tc_build_folded(builder, TC_OP_ARITH_MINUI, last->type, TC_VALUES(index, last));
  }
}

// The part's type with the rank of the whole, by leading dimensions of size 1.
static const TcType *box_type(TcContext *context, const TcType *part, const TcType *whole) {
  if (tc_type_element_count(part) == 1) return whole->element;
  int64_t shape[TC_MAX_RANK];
  int leading = whole->rank - part->rank;
  for (int i = 0; i < whole->rank; i++) shape[i] = i < leading ? 1 : part->shape[i - leading];
  return tc_vector_of(context, whole->rank, shape, whole->element);
}

static bool lower_extract(TcRewriter *rewriter, TcOp *op) {
  TcValue *whole = op->operands.items[0];
  TcMixed offsets[TC_MAX_RANK];
  read_offsets(&rewriter->builder, op, whole->type, offsets);
  const TcType *box = box_type(op->context, tc_op_result(op)->type, whole->type);
  return replace(rewriter, op, tc_build_tile_slice(&rewriter->builder, whole, offsets, unit_steps, box));
}

static bool lower_insert(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcValue *part = op->operands.items[0];
  TcValue *whole = op->operands.items[1];
  TcMixed offsets[TC_MAX_RANK];
  read_offsets(builder, op, whole->type, offsets);
  TcValue *box = tc_build_tile_reshape(builder, part, box_type(op->context, part->type, whole->type));
  return replace(rewriter, op, tc_build_tile_insert(builder, box, whole, offsets, unit_steps));
}

// The lanes of the operands, one operand after another or, with `takes_turns`, one lane of each in turn.
static TcValue *join_operands(const TcBuilder *builder, const TcOp *op, bool takes_turns) {
  int64_t count = 0;
  for (int i = 0; i < op->operands.count; i++) count += tc_type_element_count(op->operands.items[i]->type);
  const TcType *element = tc_op_result(op)->type->element;
  TcValue *joined = tc_vector_zeros(builder, tc_vector_of(op->context, 1, &count, element));
  TcIntList steps = takes_turns ? TC_INTS(op->operands.count) : unit_steps;
  TcMixed offset = {0};
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *part = op->operands.items[i];
    if (tc_type_is_shaped(part->type)) part = flatten(builder, part);
    joined = tc_build_tile_insert(builder, part, joined, &offset, steps);
    offset.constant += takes_turns ? 1 : tc_type_element_count(part->type);
  }
  return joined;
}

static bool lower_join(TcRewriter *rewriter, TcOp *op) {
  return replace(rewriter, op, join_operands(&rewriter->builder, op, tc_op_is(op, TC_OP_VECTOR_INTERLEAVE)));
}

static bool lower_deal(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcValue *source = flatten(builder, op->operands.items[0]);
  TcValueList parts = {0};
  for (int i = 0; i < op->results.count; i++) {
    const TcType *type = op->results.items[i]->type;
    bool is_scalar = !tc_type_is_shaped(type);
    TcIntList steps = is_scalar ? unit_steps : TC_INTS(op->results.count);
    TcValue *part = tc_build_tile_slice(builder, source, &(TcMixed){.constant = i}, steps,
                                        is_scalar ? type : flat_type(op->context, type));
    TC_PUSH(rewriter->run->scratch, &parts, tc_build_tile_reshape(builder, part, type));
  }
  return tc_replace_op(rewriter, op, parts);
}

static bool lower_shuffle(TcRewriter *rewriter, TcOp *op) {
  TcContext *context = op->context;
  const TcBuilder *builder = &rewriter->builder;
  const TcType *type = tc_op_result(op)->type;
  const TcType *i64 = tc_type_integer(context, 64);
  TcIntList mask = tc_op_ints(op, "mask");
  int64_t shape[] = {mask.count, tc_type_element_count(type) / mask.count};
  TcValue *rows = join_operands(builder, op, false);
  int64_t rows_shape[] = {rows->type->shape[0] / shape[1], shape[1]};
  rows = tc_build_tile_reshape(builder, rows, tc_vector_of(context, 2, rows_shape, type->element));
  TcValue *picks = tc_build_constant(builder, tc_attr_dense(context, tc_vector_of(context, 1, shape, i64), mask));
  TcOpDraft draft = {
      .operands = {TC_VALUES(rows, tc_vector_arrange(builder, picks, (int[]){0}, 2, shape))},
      .results = TC_TYPES(tc_vector_of(context, 2, shape, type->element)),
      .attributes = TC_ATTRS({"axis", tc_attr_int(context, tc_type_integer(context, 32), 0)}),
  };
  return replace(rewriter, op, tc_op_result(tc_build(builder, TC_OP_TILE_TAKE, &draft)));
}

static TcValue *cast_bits(const TcBuilder *builder, TcValue *value, const TcType *element) {
  bool has_index = value->type->element->kind == TC_TYPE_INDEX || element->kind == TC_TYPE_INDEX;
  return tc_build_tile_cast(builder, has_index ? TC_OP_ARITH_INDEX_CAST : TC_OP_ARITH_BITCAST, value, element);
}

// Flat integers as narrower or wider ones. Each wide one is a row of narrow ones, the lowest first.
static TcValue *regroup_bits(const TcBuilder *builder, TcValue *value, const TcType *to) {
  const TcType *from = value->type->element;
  bool splits = from->width > to->width;
  const TcType *wide = splits ? from : to;
  const TcType *narrow = splits ? to : from;
  int64_t parts = wide->width / narrow->width;
  int64_t shape[] = {splits ? value->type->shape[0] : value->type->shape[0] / parts, parts};
  const TcType *rows = tc_vector_of(builder->context, 2, shape, wide);
  TcValue *places =
      tc_build_value(builder, TC_OP_ARITH_MULI, rows,
                     TC_VALUES(tc_build_tile_iota(builder, rows, 1), tc_build_int(builder, rows, narrow->width)));
  if (splits) {
    value = tc_vector_arrange(builder, value, (int[]){0}, 2, shape);
    return tc_build_int_resize(builder, tc_build_value(builder, TC_OP_ARITH_SHRUI, rows, TC_VALUES(value, places)), to,
                               false);
  }
  value = tc_build_tile_reshape(builder, tc_build_int_resize(builder, value, wide, false), rows);
  value = tc_build_value(builder, TC_OP_ARITH_SHLI, rows, TC_VALUES(value, places));
  return tc_build_combined(builder, TC_OP_TILE_REDUCE, TC_OP_ARITH_ORI, value, 1);
}

static bool lower_bitcast(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  int from = op->operands.items[0]->type->element->width;
  const TcType *to = tc_op_result(op)->type->element;
  if (from % to->width != 0 && to->width % from != 0) return false;
  TcValue *bits = cast_bits(builder, flatten(builder, op->operands.items[0]), tc_type_integer(op->context, from));
  if (from != to->width) bits = regroup_bits(builder, bits, tc_type_integer(op->context, to->width));
  return replace(rewriter, op, cast_bits(builder, bits, to));
}

static bool lower_leading_box(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcType *type = tc_op_result(op)->type;
  if (type->rank == 0) type = flat_type(op->context, type);
  const TcType *indices = tc_type_with_element(op->context, type, tc_type_index(op->context));
  TcValue *all = NULL;
  for (int i = 0; i < type->rank; i++) {
    TcValue *size = op->operands.count > 0 ? tc_vector_repeat(builder, op->operands.items[i], type)
                                           : tc_build_int(builder, indices, tc_op_ints(op, "mask_dim_sizes").items[i]);
    TcValue *is_inside = tc_build_folded_compare(builder, TC_SLT, tc_build_tile_iota(builder, indices, i), size);
    all = all ? tc_build_value(builder, TC_OP_ARITH_ANDI, type, TC_VALUES(all, is_inside)) : is_inside;
  }
  return replace(rewriter, op, all);
}

static bool lower_step(TcRewriter *rewriter, TcOp *op) {
  return replace(rewriter, op,
                 tc_build_tile_iota(&rewriter->builder, flat_type(op->context, tc_op_result(op)->type), 0));
}

// Adds the lanes from `dimension` inwards, at the given indices of the outer dimensions, to a tile.print.
static void add_printed(const TcBuilder *builder, TcValue *value, TcMixed *index, int dimension, TcText *format,
                        TcValueList *printed) {
  TcContext *context = builder->context;
  if (dimension < value->type->rank) {
    for (int64_t i = 0; i < value->type->shape[dimension]; i++) {
      tc_text_add(format, i > 0 ? ", " : "( ");
      index[dimension].constant = i;
      add_printed(builder, value, index, dimension + 1, format, printed);
    }
    tc_text_add(format, " )");
    return;
  }
  const TcType *type = tc_element_type(value->type);
  TcValue *lane = type == value->type ? value : tc_build_tile_slice(builder, value, index, unit_steps, type);
  if (!type->format) {
    lane = tc_build_int_resize(builder, lane, tc_type_integer(context, 64), !tc_type_is_bool(type));
  } else if (type->format != &tc_f64) {
    lane = tc_build_value(builder, TC_OP_ARITH_EXTF, tc_type_float(context, &tc_f64), TC_VALUES(lane));
  }
  tc_text_add(format, type->format ? "%g" : "%d");
  TC_PUSH(&context->arena, printed, lane);
}

static bool lower_print(TcRewriter *rewriter, TcOp *op) {
  enum { MOST_LANES = 4096 };
  TcValue *source = tc_op_operand(op, "source");
  if (source && (!tc_has_constants(source->type) || tc_type_element_count(source->type) > MOST_LANES)) return false;
  TcText format = {0};
  TcOpDraft draft = {0};
  if (source) add_printed(&rewriter->builder, source, (TcMixed[TC_MAX_RANK]){0}, 0, &format, &draft.operands[0]);
  for (const char *next = tc_vector_print_ending(op); *next; next++) {
    if (*next == '%') tc_text_add_char(&format, '%');
    tc_text_add_char(&format, *next);
  }
  draft.attributes = TC_ATTRS({"format", tc_attr_text(op->context, TC_ATTR_STRING, tc_text_string(&format))});
  tc_text_free(&format);
  tc_build(&rewriter->builder, TC_OP_TILE_PRINT, &draft);
  return tc_erase_op(rewriter, op);
}

// The op that it masked has taken the mask out with it.
static bool lower_empty_mask(TcRewriter *rewriter, TcOp *op) {
  const TcOp *yield = tc_op_body(op, 0)->first;
  if (yield->next) return false;
  TcValue *passthru = tc_op_operand(op, "passthru");
  if (!passthru) return tc_replace_op(rewriter, op, yield->operands);
  return replace(rewriter, op,
                 tc_vector_select(&rewriter->builder, op->operands.items[0], yield->operands.items[0], passthru));
}

bool tc_lower_vector_shapes(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {
      TC_RULE(TC_OP_VECTOR_SHAPE_CAST, lower_shape_cast),
      TC_RULE(TC_OP_VECTOR_BROADCAST, lower_broadcast),
      TC_RULE(TC_OP_VECTOR_TRANSPOSE, lower_transpose),
      TC_RULE(TC_OP_VECTOR_EXTRACT, lower_extract),
      TC_RULE(TC_OP_VECTOR_EXTRACTELEMENT, lower_extract),
      TC_RULE(TC_OP_VECTOR_EXTRACT_STRIDED_SLICE, lower_extract),
      TC_RULE(TC_OP_VECTOR_INSERT, lower_insert),
      TC_RULE(TC_OP_VECTOR_INSERTELEMENT, lower_insert),
      TC_RULE(TC_OP_VECTOR_INSERT_STRIDED_SLICE, lower_insert),
      TC_RULE(TC_OP_VECTOR_INTERLEAVE, lower_join),
      TC_RULE(TC_OP_VECTOR_FROM_ELEMENTS, lower_join),
      TC_RULE(TC_OP_VECTOR_DEINTERLEAVE, lower_deal),
      TC_RULE(TC_OP_VECTOR_TO_ELEMENTS, lower_deal),
      TC_RULE(TC_OP_VECTOR_SHUFFLE, lower_shuffle),
      TC_RULE(TC_OP_VECTOR_BITCAST, lower_bitcast),
      TC_RULE(TC_OP_VECTOR_CONSTANT_MASK, lower_leading_box),
      TC_RULE(TC_OP_VECTOR_CREATE_MASK, lower_leading_box),
      TC_RULE(TC_OP_VECTOR_STEP, lower_step),
      TC_RULE(TC_OP_VECTOR_MASK, lower_empty_mask),
      TC_RULE(TC_OP_VECTOR_PRINT, lower_print),
  };
  TcConversion conversion = {
      .illegal_dialects = TC_DIALECTS(TC_DIALECT_VECTOR), .rules = rules, .rule_count = TC_COUNT(rules)};
  return tc_convert(run, root, &conversion);
}
