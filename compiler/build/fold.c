#include "compiler/build/fold.h"

#include <math.h>

// An integer constant, read both ways.
typedef struct Integer {
  int64_t as_signed;
  uint64_t as_unsigned;
} Integer;

static int width_of(const TcValue *value) {
  return tc_element_type(value->type)->width;
}

const TcAttr *tc_uniform_constant(const TcValue *value) {
  if (!tc_op_is(value->op, TC_OP_ARITH_CONSTANT)) return NULL;
  const TcAttr *attr = tc_op_attr(value->op, "value");
  bool is_splat = attr->kind == TC_ATTR_DENSE && attr->dense.bytes && attr->dense.is_splat;
  return is_splat || attr->kind == TC_ATTR_INTEGER || attr->kind == TC_ATTR_FLOAT ? attr : NULL;
}

static bool read_integer(const TcValue *value, Integer *integer) {
  const TcAttr *attr = tc_uniform_constant(value);
  if (!attr || !tc_type_is_int(tc_element_type(value->type)) || width_of(value) > 64) return false;
  int unused = 64 - width_of(value);
  uint64_t top = (uint64_t)tc_attr_bits(attr, 0) << unused;
  *integer = (Integer){(int64_t)top >> unused, top >> unused};
  return true;
}

bool tc_value_equals_int(const TcValue *value, int64_t constant) {
  Integer integer;
  return read_integer(value, &integer) && integer.as_signed == constant;
}

static TcValue *integer_for(TcOp *op, uint64_t bits) {
  const TcValue *result = tc_op_result(op);
  if (width_of(result) > 64 || (tc_type_is_shaped(result->type) && !tc_type_is_static(result->type))) return NULL;
  TcBuilder builder = tc_builder_before(op);
  return tc_build_int(&builder, result->type, tc_int_canonical(width_of(result), bits));
}

static bool compare(TcIntPredicate predicate, Integer a, Integer b) {
  bool is_equal = a.as_unsigned == b.as_unsigned;
  bool is_less = predicate >= TC_ULT ? a.as_unsigned < b.as_unsigned : a.as_signed < b.as_signed;
  switch (predicate) {
  case TC_EQ: return is_equal;
  case TC_NE: return !is_equal;
  case TC_SLT:
  case TC_ULT: return is_less;
  case TC_SLE:
  case TC_ULE: return is_less || is_equal;
  case TC_SGT:
  case TC_UGT: return !is_less && !is_equal;
  default: return !is_less;
  }
}

// Divisions that may trap are left for run time.
static TcValue *fold_division(TcOp *op, Integer a, Integer b) {
  if (b.as_signed == 0 || b.as_signed == -1) return NULL;
  if (tc_op_is(op, TC_OP_ARITH_DIVUI)) return integer_for(op, a.as_unsigned / b.as_unsigned);
  if (tc_op_is(op, TC_OP_ARITH_REMUI)) return integer_for(op, a.as_unsigned % b.as_unsigned);
  if (tc_op_is(op, TC_OP_ARITH_CEILDIVUI))
    return integer_for(op, a.as_unsigned / b.as_unsigned + (a.as_unsigned % b.as_unsigned != 0));
  int64_t quotient = a.as_signed / b.as_signed;
  int64_t remainder = a.as_signed % b.as_signed;
  bool is_negative = (a.as_signed < 0) != (b.as_signed < 0);
  if (tc_op_is(op, TC_OP_ARITH_DIVSI)) return integer_for(op, (uint64_t)quotient);
  if (tc_op_is(op, TC_OP_ARITH_REMSI)) return integer_for(op, (uint64_t)remainder);
  if (tc_op_is(op, TC_OP_ARITH_FLOORDIVSI)) return integer_for(op, (uint64_t)(quotient - (remainder && is_negative)));
  if (tc_op_is(op, TC_OP_ARITH_CEILDIVSI)) return integer_for(op, (uint64_t)(quotient + (remainder && !is_negative)));
  return NULL;
}

static TcValue *fold_shift(TcOp *op, Integer a, uint64_t amount) {
  if (amount >= (uint64_t)width_of(tc_op_result(op))) return NULL;
  if (tc_op_is(op, TC_OP_ARITH_SHLI)) return integer_for(op, a.as_unsigned << amount);
  if (tc_op_is(op, TC_OP_ARITH_SHRUI)) return integer_for(op, a.as_unsigned >> amount);
  if (tc_op_is(op, TC_OP_ARITH_SHRSI)) return integer_for(op, (uint64_t)(a.as_signed >> amount));
  return NULL;
}

static TcValue *fold_integers(TcOp *op, Integer a, Integer b) {
  uint64_t x = a.as_unsigned;
  uint64_t y = b.as_unsigned;
  if (tc_op_is(op, TC_OP_ARITH_ADDI)) return integer_for(op, x + y);
  if (tc_op_is(op, TC_OP_ARITH_SUBI)) return integer_for(op, x - y);
  if (tc_op_is(op, TC_OP_ARITH_MULI)) return integer_for(op, x * y);
  if (tc_op_is(op, TC_OP_ARITH_ANDI)) return integer_for(op, x & y);
  if (tc_op_is(op, TC_OP_ARITH_ORI)) return integer_for(op, x | y);
  if (tc_op_is(op, TC_OP_ARITH_XORI)) return integer_for(op, x ^ y);
  if (tc_op_is(op, TC_OP_ARITH_MINSI)) return integer_for(op, a.as_signed < b.as_signed ? x : y);
  if (tc_op_is(op, TC_OP_ARITH_MAXSI)) return integer_for(op, a.as_signed < b.as_signed ? y : x);
  if (tc_op_is(op, TC_OP_ARITH_MINUI)) return integer_for(op, x < y ? x : y);
  if (tc_op_is(op, TC_OP_ARITH_MAXUI)) return integer_for(op, x < y ? y : x);
  if (tc_op_is(op, TC_OP_ARITH_CMPI))
    return integer_for(op, compare((TcIntPredicate)tc_op_int(op, "predicate", 0), a, b));
  return tc_op_has_trait(op, TC_MAY_TRAP) ? fold_division(op, a, b) : fold_shift(op, a, y);
}

// What an op gives when its right operand is the constant.
typedef struct Identity {
  TcOpId op;
  int64_t constant;
  bool gives_constant; // Else the left operand.
} Identity;

static const Identity identities[] = {
    {TC_OP_ARITH_ADDI, 0, false},  {TC_OP_ARITH_SUBI, 0, false},      {TC_OP_ARITH_MULI, 1, false},
    {TC_OP_ARITH_MULI, 0, true},   {TC_OP_ARITH_ANDI, -1, false},     {TC_OP_ARITH_ANDI, 0, true},
    {TC_OP_ARITH_ORI, 0, false},   {TC_OP_ARITH_ORI, -1, true},       {TC_OP_ARITH_XORI, 0, false},
    {TC_OP_ARITH_SHLI, 0, false},  {TC_OP_ARITH_SHRSI, 0, false},     {TC_OP_ARITH_SHRUI, 0, false},
    {TC_OP_ARITH_DIVSI, 1, false}, {TC_OP_ARITH_CEILDIVSI, 1, false}, {TC_OP_ARITH_FLOORDIVSI, 1, false},
    {TC_OP_ARITH_DIVUI, 1, false}, {TC_OP_ARITH_CEILDIVUI, 1, false}, {TC_OP_TILE_ADDPTR, 0, false},
    {TC_OP_TT_ADDPTR, 0, false},
};

static TcValue *fold_identity(const TcOp *op, TcValue *lhs, TcValue *rhs) {
  Integer integer;
  for (int i = 0; read_integer(rhs, &integer) && i < TC_COUNT(identities); i++) {
    if (identities[i].constant != integer.as_signed || !tc_op_is(op, identities[i].op)) continue;
    return identities[i].gives_constant ? rhs : lhs;
  }
  return NULL;
}

static TcValue *fold_equal_operands(TcOp *op) {
  static const TcOpId idempotent[] = {TC_OP_ARITH_ANDI,  TC_OP_ARITH_ORI,   TC_OP_ARITH_MINSI,
                                      TC_OP_ARITH_MAXSI, TC_OP_ARITH_MINUI, TC_OP_ARITH_MAXUI};
  for (int i = 0; i < TC_COUNT(idempotent); i++) {
    if (tc_op_is(op, idempotent[i])) return op->operands.items[0];
  }
  if (tc_op_is(op, TC_OP_ARITH_CMPI)) return fold_integers(op, (Integer){0}, (Integer){0});
  return tc_op_is(op, TC_OP_ARITH_SUBI) || tc_op_is(op, TC_OP_ARITH_XORI) ? integer_for(op, 0) : NULL;
}

// A double has over twice an f32's precision, so rounding twice gives what rounding once would.
static TcValue *fold_floats(TcOp *op, double a, double b) {
  const TcType *type = tc_op_result(op)->type;
  const TcFloatFormat *format = tc_element_type(type)->format;
  if (format != &tc_f32 && format != &tc_f64) return NULL;
  double value = NAN;
  if (tc_op_is(op, TC_OP_ARITH_ADDF)) value = a + b;
  if (tc_op_is(op, TC_OP_ARITH_SUBF)) value = a - b;
  if (tc_op_is(op, TC_OP_ARITH_MULF)) value = a * b;
  if (tc_op_is(op, TC_OP_ARITH_DIVF) && b != 0) value = a / b;
  if (!(fabs(value) <= format->largest)) return NULL;
  TcBuilder builder = tc_builder_before(op);
  return tc_build_float(&builder, type, format == &tc_f32 ? (float)value : value);
}

static TcValue *fold_binary(TcOp *op, TcValue *lhs, TcValue *rhs) {
  Integer a;
  Integer b;
  if (read_integer(lhs, &a) && read_integer(rhs, &b)) return fold_integers(op, a, b);
  const TcAttr *left = tc_uniform_constant(lhs);
  const TcAttr *right = tc_uniform_constant(rhs);
  if (left && right && lhs->type == rhs->type && tc_element_type(lhs->type)->format) {
    return fold_floats(op, tc_attr_real(left, 0), tc_attr_real(right, 0));
  }
  if (lhs == rhs) return fold_equal_operands(op);
  TcValue *folded = fold_identity(op, lhs, rhs);
  return folded || !tc_op_has_trait(op, TC_COMMUTATIVE) ? folded : fold_identity(op, rhs, lhs);
}

static bool keeps_sign(const TcOp *op) {
  return tc_op_is(op, TC_OP_ARITH_EXTSI) || tc_op_is(op, TC_OP_ARITH_INDEX_CAST) || tc_op_is(op, TC_OP_ARITH_TRUNCI);
}

static bool resizes_integers(const TcOp *op) {
  return keeps_sign(op) || tc_op_is(op, TC_OP_ARITH_EXTUI) || tc_op_is(op, TC_OP_ARITH_INDEX_CASTUI);
}

static TcValue *fold_resize(TcOp *op, const TcValue *source) {
  Integer integer;
  if (read_integer(source, &integer))
    return integer_for(op, keeps_sign(op) ? (uint64_t)integer.as_signed : integer.as_unsigned);
  if (!resizes_integers(source->op)) return NULL;
  TcValue *original = source->op->operands.items[0];
  return original->type == tc_op_result(op)->type && width_of(source) >= width_of(original) ? original : NULL;
}

static TcValue *fold_view(TcOp *op, TcValue *source) {
  const TcType *type = tc_op_result(op)->type;
  const TcAttr *constant = tc_uniform_constant(source);
  if (constant) {
    TcBuilder builder = tc_builder_before(op);
    return tc_build_constant(&builder, tc_attr_dense(op->context, type, TC_INTS(tc_attr_bits(constant, 0))));
  }
  return source->type == type && !tc_op_is(op, TC_OP_TILE_TRANSPOSE) ? source : NULL;
}

static TcValue *fold_unary(TcOp *op, TcValue *source) {
  if (resizes_integers(op)) return fold_resize(op, source);
  if (tc_op_is(op, TC_OP_TILE_BROADCAST) || tc_op_is(op, TC_OP_TILE_RESHAPE) || tc_op_is(op, TC_OP_TILE_TRANSPOSE)) {
    return fold_view(op, source);
  }
  bool is_cast = tc_op_is(op, TC_OP_ARITH_BITCAST) || tc_op_is(op, TC_OP_TILE_POINTER_CAST);
  return is_cast && source->type == tc_op_result(op)->type ? source : NULL;
}

static TcValue *fold_select(TcValue *condition, TcValue *if_true, TcValue *if_false) {
  Integer integer;
  if (read_integer(condition, &integer)) return integer.as_unsigned ? if_true : if_false;
  return if_true == if_false ? if_true : NULL;
}

// A size that is static, or that the op which made the container was given.
static TcValue *fold_size(TcOp *op, const TcValue *container, const TcValue *position) {
  const TcType *type = container->type;
  int64_t dimension = 0;
  if (!tc_value_is_int_constant(position, &dimension) || dimension < 0 || dimension >= type->rank) return NULL;
  if (type->shape[dimension] != TC_DYNAMIC) return integer_for(op, (uint64_t)type->shape[dimension]);
  const TcOp *maker = container->op;
  if (!tc_op_is(maker, TC_OP_TENSOR_EMPTY) && !tc_op_is(maker, TC_OP_MEMREF_ALLOC) &&
      !tc_op_is(maker, TC_OP_MEMREF_ALLOCA))
    return NULL;
  int earlier = 0;
  for (int i = 0; i < dimension; i++) earlier += type->shape[i] == TC_DYNAMIC;
  return maker->operands.items[earlier];
}

TcValue *tc_fold(TcOp *op) {
  if (op->results.count != 1) return NULL;
  TcValue **operands = op->operands.items;
  if (tc_op_is(op, TC_OP_ARITH_SELECT)) return fold_select(operands[0], operands[1], operands[2]);
  if (tc_op_is(op, TC_OP_TENSOR_DIM) || tc_op_is(op, TC_OP_MEMREF_DIM)) return fold_size(op, operands[0], operands[1]);
  if (op->operands.count == 1) return fold_unary(op, operands[0]);
  if (op->operands.count == 2 && tc_op_has_trait(op, TC_ELEMENTWISE)) return fold_binary(op, operands[0], operands[1]);
  return NULL;
}

TcValue *tc_fold_built(TcValue *result) {
  TcValue *folded = tc_fold(result->op);
  if (!folded) return result;
  tc_op_erase(result->op);
  return folded;
}

TcValue *tc_build_folded(const TcBuilder *builder, TcOpId id, const TcType *type, TcValueList operands) {
  return tc_fold_built(tc_build_value(builder, id, type, operands));
}

TcValue *tc_build_folded_compare(const TcBuilder *builder, TcIntPredicate predicate, TcValue *lhs, TcValue *rhs) {
  const TcAttr *attr = tc_attr_int(builder->context, tc_type_integer(builder->context, 64), predicate);
  TcOpDraft draft = {.operands = {TC_VALUES(lhs, rhs)}, .attributes = TC_ATTRS({"predicate", attr})};
  return tc_fold_built(tc_op_result(tc_build(builder, TC_OP_ARITH_CMPI, &draft)));
}

TcValue *tc_build_int_resize(const TcBuilder *builder, TcValue *value, const TcType *element, bool is_signed) {
  const TcType *from = tc_element_type(value->type);
  if (from == element) return value;
  TcOpId id = is_signed ? TC_OP_ARITH_EXTSI : TC_OP_ARITH_EXTUI;
  if (element->width < from->width) id = TC_OP_ARITH_TRUNCI;
  if (from->kind == TC_TYPE_INDEX || element->kind == TC_TYPE_INDEX) {
    id = is_signed ? TC_OP_ARITH_INDEX_CAST : TC_OP_ARITH_INDEX_CASTUI;
  }
  return tc_build_folded(builder, id, tc_type_with_element(builder->context, value->type, element), TC_VALUES(value));
}

TcValue *tc_build_comparison(const TcBuilder *builder, TcOpId id, const char *predicate, TcValue *lhs, TcValue *rhs) {
  TcContext *context = builder->context;
  TcFieldList fields = tc_op_info(context, id)->attributes;
  int number = tc_enum_value(fields.items[tc_field_index(fields, tc_span("predicate"))].kind, tc_span(predicate));
  const TcAttr *attr = tc_attr_int(context, tc_type_integer(context, 64), number);
  TcOpDraft draft = {.operands = {TC_VALUES(lhs, rhs)}, .attributes = TC_ATTRS({"predicate", attr})};
  return tc_op_result(tc_build(builder, id, &draft));
}

TcValue *tc_build_conjunction(const TcBuilder *builder, TcValue *a, TcValue *b) {
  if (!a || !b) return a ? a : b;
  return tc_build_folded(builder, TC_OP_ARITH_ANDI, NULL, TC_VALUES(a, b));
}
