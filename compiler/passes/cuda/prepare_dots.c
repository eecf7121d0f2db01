// Gives each dot the types of a tensor-core instruction where that changes no factor, and else one type for all.
//
//   tile.dot (extf %a), (extf %b), %c : f32, f32 -> f32    =>    tile.dot %a, %b, %c : f16, f16 -> f32
//   tile.dot %a, %b, %c : i8, i8 -> i32                    =>    tile.dot (extsi %a), (extsi %b), %c : i32, i32 -> i32
//
// A dot of the second kind is cut along its summed axis until its factors fit in shared memory together.
#include "compiler/build/dot_types.h"
#include "compiler/build/fold.h"
#include "compiler/build/tile_properties.h"
#include "compiler/build/tiles.h"
#include "compiler/conversion.h"
#include "compiler/passes/cuda/layouts.h"

static bool is_zero(const TcValue *tile) {
  const TcAttr *constant = tc_uniform_constant(tile);
  return constant && tc_element_type(tile->type)->format && tc_attr_real(constant, 0) == 0;
}

// tile-linalg clears the lanes beyond an edge after it has widened a factor.
static bool clears_lanes(const TcOp *op) {
  return tc_op_is(op, TC_OP_ARITH_SELECT) && is_zero(op->operands.items[2]);
}

static TcValue *source_of(TcValue *factor) {
  if (clears_lanes(factor->op)) factor = factor->op->operands.items[1];
  return tc_op_is(factor->op, TC_OP_ARITH_EXTF) ? factor->op->operands.items[0] : factor;
}

// The format of tensor cores that holds all of a factor's values; NULL if there is none.
static const TcFloatFormat *core_format(TcValue *factor) {
  const TcType *element = source_of(factor)->type->element;
  if (element->format == &tc_f16 || element->format == &tc_bf16) return element->format;
  return element->format && element->width <= 8 && element->format->largest <= tc_f16.largest ? &tc_f16 : NULL;
}

static TcValue *narrow(const TcBuilder *builder, TcValue *factor, const TcType *element) {
  if (factor->type->element == element) return factor;
  TcValue *narrowed = tc_build_tile_cast(builder, TC_OP_ARITH_EXTF, source_of(factor), element);
  if (!clears_lanes(factor->op)) return narrowed;
  TcValueList operands = factor->op->operands;
  TcValue *zero = tc_build_float(builder, narrowed->type, tc_attr_real(tc_uniform_constant(operands.items[2]), 0));
  return tc_build_value(builder, TC_OP_ARITH_SELECT, narrowed->type, TC_VALUES(operands.items[0], narrowed, zero));
}

static bool narrow_dot(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  const TcFloatFormat *format = core_format(op->operands.items[0]);
  const TcType *result = tc_op_result(op)->type->element;
  if (!format || format != core_format(op->operands.items[1]) || result->width > 32 || tc_block_size(op) == 1)
    return false;
  TcValue *lhs = narrow(builder, op->operands.items[0], tc_type_float(op->context, format));
  TcValue *rhs = narrow(builder, op->operands.items[1], tc_type_float(op->context, format));
  TcValue *sum =
      tc_build_tile_cast(builder, TC_OP_ARITH_EXTF, op->operands.items[2], tc_type_float(op->context, &tc_f32));
  sum = tc_build_value(builder, TC_OP_TILE_DOT, NULL, TC_VALUES(lhs, rhs, sum));
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_tile_cast(builder, TC_OP_ARITH_TRUNCF, sum, result)));
}

static bool widen_dot(TcRewriter *rewriter, TcOp *op) {
  return tc_dot_needs_widening(op) &&
         tc_replace_op(rewriter, op, TC_VALUES(tc_build_widened_dot(&rewriter->builder, op)));
}

static bool halve_dot(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcValue *lhs = op->operands.items[0];
  TcValue *rhs = op->operands.items[1];
  int axis = lhs->type->rank - 1;
  int64_t terms = lhs->type->shape[axis];
  if (terms == 1 || tc_byte_count(lhs->type) + tc_byte_count(rhs->type) <= TC_SCRATCH_LIMIT) return false;
  TcValue *sum = op->operands.items[2];
  for (int64_t first = 0, count = terms / 2; first < terms; first += count, count = terms - first) {
    TcValue *a = tc_build_slice_along(builder, lhs, axis, first, count);
    TcValue *b = tc_build_slice_along(builder, rhs, axis - 1, first, count);
    sum = tc_build_value(builder, TC_OP_TILE_DOT, NULL, TC_VALUES(a, b, sum));
  }
  return tc_replace_op(rewriter, op, TC_VALUES(sum));
}

static bool prepare_dots(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {TC_RULE(TC_OP_TILE_DOT, narrow_dot), TC_RULE(TC_OP_TILE_DOT, widen_dot),
                                 TC_RULE(TC_OP_TILE_DOT, halve_dot)};
  TcConversion conversion = {
      .is_illegal = tc_is_plain_dot, .rules = rules, .rule_count = TC_COUNT(rules), .is_partial = true};
  if (!tc_convert(run, root, &conversion)) return false;
  tc_erase_unused_tiles(run, root);
  return true;
}

const TcPass tc_pass_prepare_dots = {
    .name = "prepare-dots",
    .summary = "Gives each dot the types of tensor cores, or else one type and factors that fit in shared memory.",
    .needs = "no-tt no-linalg no-vector",
    .invalidates = TC_LOWERED_TILE_PROPERTIES,
    .creates = "tile arith",
    .run = prepare_dots,
};
