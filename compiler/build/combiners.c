#include "compiler/build/combiners.h"

#include "compiler/build/loop_nest.h"
#include "compiler/build/tiles.h"

#include <math.h>

bool tc_has_constants(const TcType *type) {
  const TcType *element = tc_element_type(type);
  bool is_number = element->format || (tc_type_is_int(element) && element->width <= 64 && !element->signedness);
  return is_number && (type == element || type->kind == TC_TYPE_VECTOR);
}

static const TcAttr *neutral_float(TcContext *context, TcOpId combiner, const TcType *type) {
  const TcFloatFormat *format = type->format;
  double extreme = format->specials == TC_SPECIALS_IEEE ? INFINITY : format->largest;
  bool has_nan = format->specials != TC_SPECIALS_NONE;
  const struct {
    TcOpId combiner;
    double value;
  } rows[] = {
      {TC_OP_ARITH_ADDF, -0.0},
      {TC_OP_ARITH_MULF, 1},
      {TC_OP_ARITH_MAXIMUMF, -extreme},
      {TC_OP_ARITH_MINIMUMF, extreme},
      {TC_OP_ARITH_MAXNUMF, has_nan ? NAN : -extreme},
      {TC_OP_ARITH_MINNUMF, has_nan ? NAN : extreme},
  };
  for (int i = 0; i < TC_COUNT(rows); i++) {
    if (combiner == rows[i].combiner) return tc_attr_float(context, type, rows[i].value);
  }
  return NULL;
}

static const TcAttr *neutral_int(TcContext *context, TcOpId combiner, const TcType *type) {
  uint64_t sign = UINT64_C(1) << (type->width - 1);
  const struct {
    TcOpId combiner;
    uint64_t bits;
  } rows[] = {
      {TC_OP_ARITH_ADDI, 0},           {TC_OP_ARITH_MULI, 1},          {TC_OP_ARITH_ORI, 0},
      {TC_OP_ARITH_XORI, 0},           {TC_OP_ARITH_ANDI, UINT64_MAX}, {TC_OP_ARITH_MAXUI, 0},
      {TC_OP_ARITH_MINUI, UINT64_MAX}, {TC_OP_ARITH_MAXSI, sign},      {TC_OP_ARITH_MINSI, sign - 1},
  };
  for (int i = 0; i < TC_COUNT(rows); i++) {
    if (combiner == rows[i].combiner) return tc_attr_int(context, type, tc_int_canonical(type->width, rows[i].bits));
  }
  return NULL;
}

const TcAttr *tc_neutral(TcContext *context, TcOpId combiner, const TcType *type) {
  if (!tc_has_constants(type)) return NULL;
  return (type->format ? neutral_float : neutral_int)(context, combiner, type);
}

TcValue *tc_build_neutral(const TcBuilder *builder, TcOpId combiner, const TcType *type) {
  const TcAttr *neutral = tc_neutral(builder->context, combiner, tc_element_type(type));
  if (!tc_type_is_shaped(type)) return tc_build_constant(builder, neutral);
  return tc_build_constant(builder, tc_attr_dense(builder->context, type, TC_INTS(tc_attr_bits(neutral, 0))));
}

TcValue *tc_build_empty_total(const TcBuilder *builder, TcOpId combiner, const TcType *type) {
  return combiner == TC_OP_ARITH_ADDF ? tc_build_float(builder, type, 0) : tc_build_neutral(builder, combiner, type);
}

void tc_fill_combiner_region(const TcBuilder *builder, TcRegion *region, TcOpId combiner, const TcType *type) {
  TcBlock *block = tc_region_add_block(builder->context, region, TC_TYPES(type, type));
  TcBuilder inside = tc_builder_in(builder, block);
  TcValue *combined = tc_build_value(&inside, combiner, type, block->arguments);
  tc_build(&inside, region->op->info->def->terminator, &(TcOpDraft){.operands = {TC_VALUES(combined)}});
}

static const TcType *type_without_axis(TcContext *context, const TcType *tile, int axis) {
  if (tile->rank == 1) return tile->element;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < tile->rank - 1; i++) shape[i] = tile->shape[i < axis ? i : i + 1];
  return tc_type_with_shape(context, tile, tile->rank - 1, shape);
}

TcValue *tc_build_combined(const TcBuilder *builder, TcOpId id, TcOpId combiner, TcValue *tile, int axis) {
  TcContext *context = builder->context;
  const TcType *type = id == TC_OP_TILE_SCAN ? tile->type : type_without_axis(context, tile->type, axis);
  TcOpDraft draft = {
      .operands = {TC_VALUES(tile)},
      .results = TC_TYPES(type),
      .attributes = TC_ATTRS({"axis", tc_attr_int(context, tc_type_integer(context, 32), axis)}),
  };
  TcOp *op = tc_build(builder, id, &draft);
  tc_fill_combiner_region(builder, op->regions.items[0], combiner, tile->type->element);
  return tc_op_result(op);
}

bool tc_combines_lanewise(const TcOp *op) {
  TC_EACH_OP (inner, tc_op_body(op, 0)) {
    if (inner->next && !tc_op_has_trait(inner, TC_ELEMENTWISE | TC_CONSTANT)) return false;
  }
  return true;
}

static TcValue *spread_like(const TcBuilder *builder, TcValue *value, const TcType *like) {
  return tc_type_is_shaped(value->type) ? value : tc_build_tile_broadcast(builder, value, like);
}

// Copies the region as it is, and then widens the ops of the copy.
TcValueList tc_build_lanewise_combination(const TcBuilder *builder, const TcOp *op, TcValueList so_far,
                                          TcValueList next) {
  const TcType *like = next.items[0]->type;
  TcValueList arguments = tc_values_from(so_far, 0);
  for (int i = 0; i < next.count; i++) TC_PUSH(&op->context->arena, &arguments, next.items[i]);
  const TcOp *last_earlier = builder->before->previous;
  TcValueList results = tc_nest_copy_block(builder, tc_op_body(op, 0), arguments);
  for (TcOp *copy = last_earlier ? last_earlier->next : builder->block->first; copy != builder->before;
       copy = copy->next) {
    TcBuilder before = tc_builder_before(copy);
    for (int i = 0; i < copy->operands.count; i++)
      tc_op_set_operand(copy, i, spread_like(&before, copy->operands.items[i], like));
    for (int i = 0; copy->operands.count > 0 && i < copy->results.count; i++)
      copy->results.items[i]->type = tc_type_with_element(op->context, like, copy->results.items[i]->type);
  }
  for (int i = 0; i < results.count; i++) results.items[i] = spread_like(builder, results.items[i], like);
  return results;
}
