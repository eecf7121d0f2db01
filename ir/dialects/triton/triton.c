#include "ir/dialects/triton/triton.h"

#include "ir/text/parser.h"
#include "ir/verify.h"

const TcType *tc_triton_block_type(const TcType *type) {
  bool is_descriptor = tc_type_is_named(type, "tt.tensordesc");
  if (!is_descriptor && type->kind != TC_TYPE_POINTER) return NULL;
  if (type->element->kind == TC_TYPE_TENSOR) return type->element;
  return is_descriptor ? type : NULL;
}

const TcFloatFormat *tc_triton_scaled_format(int64_t number) {
  static const char *const names[] = {"f8E4M3FN", "f8E5M2", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN", "bf16", "f16"};
  return tc_float_format_named(tc_span(names[number]));
}

int tc_triton_token_result(const TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    if (tc_type_is_named(op->results.items[i]->type, "ttg.async.token")) return i;
  }
  return -1;
}

static bool has_nonzero(const TcTerm *list) {
  for (int i = 0; i < list->parts.count; i++) {
    if (!tc_term_is(list->parts.items[i], "0")) return true;
  }
  return false;
}

// Triton 3.6 counts the parts along each dimension. Later releases list a basis for each bit of a CTA's number.
int64_t tc_triton_cta_split(const TcType *memdesc) {
  enum { LARGEST_CLUSTER = 16 };
  const TcTerm *encoding = tc_term_at(memdesc->term, 0);
  const TcTerm *counts = tc_term_with_key(encoding, "CTASplitNum");
  const TcTerm *bases = tc_term_with_key(encoding, "CGALayout");
  int64_t split = 1;
  int64_t count = 0;
  for (int i = 0; tc_term_is_int(tc_term_at(counts, i), &count) && split < LARGEST_CLUSTER; i++)
    split *= count > 0 && count <= LARGEST_CLUSTER ? count : 1;
  for (int i = 0; tc_term_at(bases, i) && split < LARGEST_CLUSTER; i++)
    split *= has_nonzero(tc_term_at(bases, i)) ? 2 : 1;
  return split;
}

static bool is_usable(const TcType *type) {
  if (!type->element) return true;
  return (!tc_type_is_shaped(type) || tc_type_element_count(type) > 0) && is_usable(type->element);
}

static bool verify_usable(const TcOp *op, TcValueList values, TcError *error) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    if (!is_usable(type)) return tc_op_error(op, error, "needs a static shape with elements, not %s", type->spelling);
  }
  return true;
}

bool tc_triton_verify_static(const TcOp *op, TcError *error) {
  return verify_usable(op, op->operands, error) && verify_usable(op, op->results, error);
}

bool tc_triton_verify_shape(const TcOp *op, const TcValue *value, int rank, const int64_t *shape, TcError *error) {
  const TcType *type = value->type;
  bool agrees = type->rank == rank;
  for (int i = 0; agrees && i < rank; i++) agrees = type->shape[i] == shape[i];
  return agrees || tc_op_error(op, error, "has %s, whose shape does not go with its other types", type->spelling);
}

bool tc_triton_verify_same_count(const TcOp *op, TcError *error) {
  if (!tc_triton_verify_static(op, error)) return false;
  return tc_type_element_count(op->operands.items[0]->type) == tc_type_element_count(tc_op_result(op)->type) ||
         tc_op_error(op, error, "cannot change the number of elements");
}

bool tc_triton_verify_transpose(const TcOp *op, TcError *error) {
  const TcType *source = op->operands.items[0]->type;
  if (!tc_triton_verify_static(op, error) || !tc_verify_permutation(op, "order", source->rank, error)) return false;
  if (source->kind != tc_op_result(op)->type->kind) return tc_op_error(op, error, "cannot change the kind of type");
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < source->rank; i++) shape[i] = source->shape[tc_op_ints(op, "order").items[i]];
  return tc_triton_verify_shape(op, tc_op_result(op), source->rank, shape, error);
}

bool tc_triton_verify_update(const TcOp *op, TcError *error) {
  int64_t kind = tc_op_int(op, "atomic_rmw_op", 0);
  bool is_float = tc_element_type(tc_op_result(op)->type)->format != NULL;
  bool takes_both = kind == TC_TT_ATOMIC_EXCH || kind == TC_TT_ATOMIC_MAX || kind == TC_TT_ATOMIC_MIN;
  if (takes_both || is_float == (kind == TC_TT_ATOMIC_FADD)) return true;
  return tc_op_error(op, error, "needs %s for this operation", is_float ? "integers" : "floats");
}

bool tc_triton_verify_dot(const TcOp *op, TcError *error) {
  const TcType *a = tc_op_operand(op, "a")->type;
  const TcType *b = tc_op_operand(op, "b")->type;
  const TcType *c = tc_op_operand(op, "c")->type;
  int rank = c->rank;
  if (!tc_triton_verify_static(op, error)) return false;
  if (rank < 2 || a->rank != rank || b->rank != rank) return tc_op_error(op, error, "needs matrices of one rank");

  bool agrees = a->shape[rank - 2] == c->shape[rank - 2] && b->shape[rank - 1] == c->shape[rank - 1] &&
                a->shape[rank - 1] == b->shape[rank - 2];
  for (int i = 0; i < rank - 2; i++) agrees = agrees && a->shape[i] == c->shape[i] && b->shape[i] == c->shape[i];
  if (!agrees) return tc_op_error(op, error, "needs shapes MxK, KxN and MxN");

  if (a->element->width != b->element->width) return tc_op_error(op, error, "needs factors of one width");
  bool are_floats = a->element->format && b->element->format && c->element->format;
  bool are_ints = tc_type_is_int(a->element) && tc_type_is_int(b->element) && tc_type_is_int(c->element);
  return are_floats || are_ints || tc_op_error(op, error, "needs all floats or all integers");
}

static bool verify_block_element(const TcOp *op, const TcType *block, const TcType *data, TcError *error) {
  // A descriptor's integers may have a sign, which those of tensors lack.
  bool agrees = block->element->width == data->element->width && block->element->format == data->element->format;
  return agrees || tc_op_error(op, error, "needs elements of its descriptor's type");
}

bool tc_triton_verify_block_access(const TcOp *op, const TcValue *data, TcError *error) {
  if (!tc_triton_verify_static(op, error)) return false;
  const TcType *block = tc_triton_block_type(tc_op_operand(op, "desc")->type);
  // Before Triton 3.3 a descriptor is a bare pointer.
  if (!block) block = data->type;
  if (block->rank < 1 || tc_op_group(op, "indices").count != block->rank)
    return tc_op_error(op, error, "needs an index for each dimension of its descriptor");
  if (tc_type_element_count(block) != tc_type_element_count(data->type))
    return tc_op_error(op, error, "needs as many elements as its descriptor's block has");
  return verify_block_element(op, block, data->type, error);
}

bool tc_triton_verify_row_access(const TcOp *op, const TcValue *data, TcError *error) {
  if (!tc_triton_verify_static(op, error)) return false;
  const TcType *block = tc_triton_block_type(tc_op_operand(op, "desc")->type);
  const TcType *rows = tc_op_operand(op, "x_offsets")->type;
  if (!block || block->rank != 2 || block->shape[0] != 1 || rows->rank != 1)
    return tc_op_error(op, error, "needs a descriptor whose block is one row, and a list of rows");
  return tc_triton_verify_shape(op, data, 2, (int64_t[]){rows->shape[0], block->shape[1]}, error) &&
         verify_block_element(op, block, data->type, error);
}

bool tc_triton_upgrade_dot(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *allows_tf32 = tc_attr_dict_get(draft->attributes, "allowTF32");
  if (!allows_tf32) return true;
  const TcType *i32 = tc_type_integer(parser->context, 32);
  tc_draft_set_attr(parser, draft, "allowTF32", NULL);
  tc_draft_set_attr(parser, draft, "inputPrecision",
                    tc_attr_int(parser->context, i32, allows_tf32->integer ? TC_TT_TF32 : TC_TT_IEEE));
  return true;
}
