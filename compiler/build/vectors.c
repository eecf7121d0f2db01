#include "compiler/build/vectors.h"

#include "compiler/build/tiles.h"

const TcType *tc_vector_of(TcContext *context, int rank, const int64_t *shape, const TcType *element) {
  return tc_type_shaped(context, TC_TYPE_VECTOR, rank, shape, element);
}

TcValue *tc_vector_zeros(const TcBuilder *builder, const TcType *type) {
  return tc_build_constant(builder, tc_attr_dense(builder->context, type, TC_INTS(0)));
}

// Transposes the value so that its dimensions stand in the order of their destinations.
static TcValue *sort_dimensions(const TcBuilder *builder, TcValue *value, const int *dimensions) {
  const TcType *type = value->type;
  int64_t order[TC_MAX_RANK];
  bool is_sorted = true;
  for (int i = 0; i < type->rank; i++) {
    int place = 0;
    for (int j = 0; j < type->rank; j++) place += dimensions[j] < dimensions[i];
    order[place] = i;
    is_sorted &= place == i;
  }
  return is_sorted ? value : tc_build_tile_transpose(builder, value, order);
}

TcValue *tc_vector_arrange(const TcBuilder *builder, TcValue *value, const int *dimensions, int rank,
                           const int64_t *shape) {
  const TcType *element = tc_element_type(value->type);
  if (tc_type_is_shaped(value->type)) {
    int64_t spread[TC_MAX_RANK];
    for (int i = 0; i < rank; i++) spread[i] = 1;
    for (int i = 0; i < value->type->rank; i++) spread[dimensions[i]] = value->type->shape[i];
    value = sort_dimensions(builder, value, dimensions);
    value = tc_build_tile_reshape(builder, value, tc_vector_of(builder->context, rank, spread, element));
  }
  return tc_build_tile_broadcast(builder, value, tc_vector_of(builder->context, rank, shape, element));
}

TcValue *tc_vector_repeat(const TcBuilder *builder, TcValue *value, const TcType *like) {
  int dimensions[TC_MAX_RANK];
  for (int i = 0; i < value->type->rank; i++) dimensions[i] = like->rank - value->type->rank + i;
  return tc_vector_arrange(builder, value, dimensions, like->rank, like->shape);
}

TcValue *tc_vector_select(const TcBuilder *builder, TcValue *mask, TcValue *chosen, TcValue *other) {
  return mask ? tc_build_value(builder, TC_OP_ARITH_SELECT, chosen->type, TC_VALUES(mask, chosen, other)) : chosen;
}

TcValue *tc_vector_leave_mask(TcRewriter *rewriter, const TcOp *op) {
  TcOp *parent = tc_op_parent(op);
  if (!tc_op_is(parent, TC_OP_VECTOR_MASK)) return NULL;
  rewriter->builder.block = parent->block;
  rewriter->builder.before = parent;
  return parent->operands.items[0];
}
