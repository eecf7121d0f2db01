#include "ir/dialects/tensor/slices.h"

#include "ir/text/parser.h"
#include "ir/verify.h"

bool tc_slice_kept_axes(const TcOp *op, const TcType *part, int *axes) {
  TcIntList sizes = tc_op_ints(op, "static_sizes");
  int kept = 0;
  for (int axis = 0; axis < sizes.count; axis++) {
    if (kept < part->rank && part->shape[kept] == sizes.items[axis]) {
      axes[kept++] = axis;
    } else if (sizes.items[axis] != 1) {
      return false;
    }
  }
  return kept == part->rank;
}

bool tc_verify_slice(const TcOp *op, const TcType *whole, const TcType *part, TcError *error) {
  int axes[TC_MAX_RANK];
  return tc_verify_mixed(op, "offsets", "static_offsets", whole->rank, error) &&
         tc_verify_mixed(op, "sizes", "static_sizes", whole->rank, error) &&
         tc_verify_mixed(op, "strides", "static_strides", whole->rank, error) &&
         (tc_slice_kept_axes(op, part, axes) ||
          tc_op_error(op, error, "has sizes that do not give %s", part->spelling));
}

TcRange tc_reassociation_group(const TcOp *op, int axis) {
  TcIntList group = tc_op_attr(op, "reassociation")->elements.items[axis]->ints;
  return (TcRange){(int)group.items[0], group.count};
}

bool tc_upgrade_expand_shape(TcParser *parser, TcOpDraft *draft) {
  if (tc_attr_dict_get(draft->attributes, "static_output_shape") || draft->results.count != 1) return true;
  const TcType *type = draft->results.items[0];
  if (!tc_type_is_static(type)) return true;
  TcIntList shape = {(int64_t *)type->shape, type->rank, 0};
  tc_draft_set_attr(parser, draft, "static_output_shape", tc_attr_int_array(parser->context, 64, shape));
  return true;
}

static bool lists_axes_in_order(TcAttrList groups, int rank) {
  int next = 0;
  for (int i = 0; i < groups.count; i++) {
    TcIntList group = groups.items[i]->ints;
    if (group.count == 0) return false;
    for (int j = 0; j < group.count; j++) {
      if (group.items[j] != next++) return false;
    }
  }
  return next == rank || groups.count == 0;
}

static bool verify_regrouping(const TcOp *op, const TcType *collapsed, const TcType *expanded, TcError *error) {
  TcAttrList groups = tc_op_attr(op, "reassociation")->elements;
  if (groups.count != collapsed->rank || !lists_axes_in_order(groups, expanded->rank)) {
    return tc_op_error(op, error, "needs %d groups that list %d axes in order", collapsed->rank, expanded->rank);
  }
  for (int axis = 0; axis < collapsed->rank; axis++) {
    TcRange group = tc_reassociation_group(op, axis);
    int64_t size = tc_shape_element_count(group.count, expanded->shape + group.start);
    if (size >= 0 && collapsed->shape[axis] != TC_DYNAMIC && collapsed->shape[axis] != size)
      return tc_op_error(op, error, "has sizes in group %d that do not multiply up", axis);
  }
  return collapsed->rank > 0 || tc_type_element_count(expanded) == 1 ||
         tc_op_error(op, error, "can drop only axes of size 1");
}

bool tc_verify_expand_shape(const TcOp *op, TcError *error) {
  const TcType *result = tc_op_result(op)->type;
  return verify_regrouping(op, op->operands.items[0]->type, result, error) &&
         (!tc_op_attr(op, "static_output_shape") ||
          tc_verify_mixed(op, "output_shape", "static_output_shape", result->rank, error));
}

bool tc_verify_collapse_shape(const TcOp *op, TcError *error) {
  return verify_regrouping(op, tc_op_result(op)->type, op->operands.items[0]->type, error);
}

bool tc_verify_indices(const TcOp *op, const char *operand, TcError *error) {
  int rank = tc_op_operand(op, operand)->type->rank;
  int count = tc_op_group(op, "indices").count;
  return count == rank || tc_op_error(op, error, "has %d indices for rank %d", count, rank);
}

bool tc_verify_dynamic_sizes(const TcOp *op, const char *group, TcError *error) {
  int dynamic = tc_type_dynamic_count(tc_op_result(op)->type);
  int count = tc_op_group(op, group).count;
  return count == dynamic || tc_op_error(op, error, "has %d sizes for %d dynamic axes", count, dynamic);
}

bool tc_verify_reshape(const TcOp *op, TcError *error) {
  const TcType *shape = tc_op_operand(op, "shape")->type;
  int rank = tc_op_result(op)->type->rank;
  if (shape->rank != 1 || !tc_type_is_int(shape->element))
    return tc_op_error(op, error, "needs its shape to be a row of integers");
  return rank == TC_UNRANKED || shape->shape[0] == rank || tc_op_error(op, error, "needs a shape of %d sizes", rank);
}

static int64_t add_sizes(int64_t a, int64_t b) {
  int64_t sum;
  return a == TC_DYNAMIC || b == TC_DYNAMIC || __builtin_add_overflow(a, b, &sum) ? TC_DYNAMIC : sum;
}

static int64_t multiply_sizes(int64_t a, int64_t b) {
  int64_t product;
  return a == TC_DYNAMIC || b == TC_DYNAMIC || __builtin_mul_overflow(a, b, &product) ? TC_DYNAMIC : product;
}

static int64_t coefficient(const TcAffineExpr *factor) {
  return factor->kind == TC_AFFINE_CONSTANT ? factor->value : TC_DYNAMIC;
}

static bool is_coefficient(const TcAffineExpr *factor) {
  return factor->kind == TC_AFFINE_CONSTANT || factor->kind == TC_AFFINE_SYMBOL;
}

static bool add_term(const TcAffineExpr *term, int64_t factor, int64_t *strides, int64_t *offset) {
  switch (term->kind) {
  case TC_AFFINE_CONSTANT:
  case TC_AFFINE_SYMBOL: *offset = add_sizes(*offset, multiply_sizes(factor, coefficient(term))); return true;
  case TC_AFFINE_DIMENSION: strides[term->value] = add_sizes(strides[term->value], factor); return true;
  case TC_AFFINE_ADD:
    return add_term(term->lhs, factor, strides, offset) && add_term(term->rhs, factor, strides, offset);
  case TC_AFFINE_MUL:
    if (is_coefficient(term->rhs))
      return add_term(term->lhs, multiply_sizes(factor, coefficient(term->rhs)), strides, offset);
    return is_coefficient(term->lhs) &&
           add_term(term->rhs, multiply_sizes(factor, coefficient(term->lhs)), strides, offset);
  default: return false;
  }
}

bool tc_memref_strides(const TcType *type, int64_t *strides, int64_t *offset) {
  const TcAttr *layout = type->layout;
  bool is_map = layout && layout->kind == TC_ATTR_AFFINE_MAP && layout->map.dimension_count == type->rank;
  *offset = 0;
  if (!layout || (is_map && tc_affine_is_identity(&layout->map))) {
    int64_t stride = 1;
    for (int axis = type->rank - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride = multiply_sizes(stride, type->shape[axis]);
    }
    return true;
  }
  if (layout->kind == TC_ATTR_STRIDED && layout->ints.count == type->rank) {
    for (int axis = 0; axis < type->rank; axis++) strides[axis] = layout->ints.items[axis];
    *offset = layout->integer;
    return true;
  }
  for (int axis = 0; axis < type->rank; axis++) strides[axis] = 0;
  return is_map && layout->map.results.count == 1 && add_term(layout->map.results.items[0], 1, strides, offset);
}
