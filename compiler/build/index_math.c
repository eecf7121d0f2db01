#include "compiler/build/index_math.h"

#include "compiler/build/fold.h"

static TcValue *build_binary(const TcBuilder *builder, TcOpId id, TcValue *a, TcValue *b) {
  return tc_build_folded(builder, id, a->type, TC_VALUES(a, b));
}

TcValue *tc_index_add(const TcBuilder *builder, TcValue *a, TcValue *b) {
  return build_binary(builder, TC_OP_ARITH_ADDI, a, b);
}

TcValue *tc_index_sub(const TcBuilder *builder, TcValue *a, TcValue *b) {
  return build_binary(builder, TC_OP_ARITH_SUBI, a, b);
}

TcValue *tc_index_mul(const TcBuilder *builder, TcValue *a, TcValue *b) {
  return build_binary(builder, TC_OP_ARITH_MULI, a, b);
}

TcValue *tc_index_evaluate(const TcBuilder *builder, const TcAffineExpr *expression, TcValueList dimensions) {
  if (expression->kind == TC_AFFINE_DIMENSION) return dimensions.items[expression->value];
  if (expression->kind == TC_AFFINE_CONSTANT) {
    const TcType *type = dimensions.count > 0 ? dimensions.items[0]->type : tc_type_index(builder->context);
    return tc_build_int(builder, type, expression->value);
  }
  TcValue *a = tc_index_evaluate(builder, expression->lhs, dimensions);
  TcValue *b = tc_index_evaluate(builder, expression->rhs, dimensions);
  if (expression->kind == TC_AFFINE_ADD) return tc_index_add(builder, a, b);
  if (expression->kind == TC_AFFINE_MUL) return tc_index_mul(builder, a, b);
  if (expression->kind == TC_AFFINE_CEILDIV) return build_binary(builder, TC_OP_ARITH_CEILDIVSI, a, b);
  TcValue *quotient = build_binary(builder, TC_OP_ARITH_FLOORDIVSI, a, b);
  if (expression->kind == TC_AFFINE_FLOORDIV) return quotient;
  return tc_index_sub(builder, a, tc_index_mul(builder, quotient, b));
}

TcValueList tc_index_apply(const TcBuilder *builder, const TcAffineMap *map, TcValueList dimensions) {
  TcValueList indices = {0};
  for (int i = 0; i < map->results.count; i++) {
    TC_PUSH(&builder->context->arena, &indices, tc_index_evaluate(builder, map->results.items[i], dimensions));
  }
  return indices;
}

TcValue *tc_index_offset(const TcBuilder *builder, TcValueList indices, TcValueList strides) {
  TcValue *offset = tc_build_index(builder, 0);
  for (int i = 0; i < indices.count; i++)
    offset = tc_index_add(builder, offset, tc_index_mul(builder, indices.items[i], strides.items[i]));
  return offset;
}

TcValue *tc_index_within(const TcBuilder *builder, TcValueList indices, TcValueList sizes) {
  TcValue *all = tc_build_int(builder, tc_type_integer(builder->context, 1), 1);
  for (int i = 0; i < indices.count; i++) {
    TcValue *one = tc_build_folded_compare(builder, TC_ULT, indices.items[i], sizes.items[i]);
    all = i == 0 ? one : build_binary(builder, TC_OP_ARITH_ANDI, all, one);
  }
  return all;
}
