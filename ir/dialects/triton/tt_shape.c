// Triton IR: the ops that make tensors and move their elements.
#include "ir/dialects/triton/triton.h"
#include "ir/text/parser.h"

static const TcType *source_type(const TcOp *op) {
  return op->operands.items[0]->type;
}

static bool verify_range(const TcOp *op, TcError *error) {
  int64_t start = (int32_t)tc_op_int(op, "start", 0);
  int64_t end = (int32_t)tc_op_int(op, "end", 0);
  if (tc_op_result(op)->type->element->width != 32) return tc_op_error(op, error, "needs a tensor of i32");
  return tc_triton_verify_static(op, error) &&
         tc_triton_verify_shape(op, tc_op_result(op), 1, (int64_t[]){end - start}, error);
}

static bool verify_expand_dims(const TcOp *op, TcError *error) {
  const TcType *source = source_type(op);
  int64_t axis = tc_op_int(op, "axis", 0);
  if (axis < 0 || axis > source->rank) return tc_op_error(op, error, "needs an axis from 0 to %d", source->rank);
  int64_t shape[TC_MAX_RANK + 1];
  for (int i = 0; i <= source->rank; i++) shape[i] = i == axis ? 1 : source->shape[i - (i > axis)];
  return tc_triton_verify_static(op, error) &&
         tc_triton_verify_shape(op, tc_op_result(op), source->rank + 1, shape, error);
}

static bool verify_broadcast(const TcOp *op, TcError *error) {
  const TcType *source = source_type(op);
  const TcType *result = tc_op_result(op)->type;
  bool agrees = source->rank == result->rank;
  for (int i = 0; agrees && i < source->rank; i++)
    agrees = source->shape[i] == 1 || source->shape[i] == result->shape[i];
  return agrees ? tc_triton_verify_static(op, error) : tc_op_error(op, error, "can stretch only dimensions of size 1");
}

static bool verify_cat(const TcOp *op, TcError *error) {
  if (!tc_triton_verify_static(op, error)) return false;
  return tc_type_element_count(tc_op_result(op)->type) == 2 * tc_type_element_count(source_type(op)) ||
         tc_op_error(op, error, "needs a result with the elements of both operands");
}

static bool verify_pair(const TcOp *op, const TcValue *half, const TcValue *pair, TcError *error) {
  int rank = half->type->rank;
  if (!tc_triton_verify_static(op, error)) return false;
  int64_t shape[TC_MAX_RANK + 1];
  for (int i = 0; i <= rank; i++) shape[i] = i < rank ? half->type->shape[i] : 2;
  return tc_triton_verify_shape(op, pair, rank + 1, shape, error);
}

static bool verify_join(const TcOp *op, TcError *error) {
  return verify_pair(op, op->operands.items[0], tc_op_result(op), error);
}

static bool verify_split(const TcOp *op, TcError *error) {
  return verify_pair(op, tc_op_result(op), op->operands.items[0], error);
}

static bool verify_gather(const TcOp *op, TcError *error) {
  const TcType *source = source_type(op);
  const TcType *result = tc_op_result(op)->type;
  int64_t axis = tc_op_int(op, "axis", 0);
  if (axis < 0 || axis >= source->rank) return tc_op_error(op, error, "needs an axis below %d", source->rank);
  bool agrees = source->rank == result->rank;
  for (int i = 0; agrees && i < source->rank; i++) agrees = i == axis || source->shape[i] == result->shape[i];
  return agrees ? tc_triton_verify_static(op, error)
                : tc_op_error(op, error, "needs indices of its source's shape, except along the axis");
}

// Triton 2 transposes matrices alone.
static bool upgrade_transpose(TcParser *parser, TcOpDraft *draft) {
  if (!tc_attr_dict_get(draft->attributes, "order"))
    tc_draft_set_attr(parser, draft, "order", tc_attr_int_array(parser->context, 32, TC_INTS(1, 0)));
  return true;
}

#define REARRANGES .operands = "src:tensor", .results = "result:tensor", .types = "result = elements(src)"
#define COMBINES                                                                                                       \
  .results = "result:tensor", .types = "rhs = lhs; result = elements(lhs)",                                            \
  .syntax = "$lhs, $rhs attr-dict : type($lhs) -> type($result)",                                                      \
  .older_syntax = {"$lhs, $rhs attr-dict : functional-type"}

static const TcOpDef ops[] = {
    {"tt.make_range", .results = "result:tensor&int", .attributes = "start:i32 end:i32",
     .syntax = "attr-dict : type($result)", .verify = verify_range, .summary = "The integers from start, before end."},
    {"tt.splat", .operands = "src:scalar", .results = "result:tensor", .types = "src = element(result)",
     TC_TT_CONVERSION_SYNTAX, .verify = tc_triton_verify_static, .summary = "A tensor with one value in every lane."},
    {"tt.unsplat", .operands = "src:tensor", .results = "result", .types = "result = element(src)",
     .syntax = "$src attr-dict : type($src)", .verify = tc_triton_verify_same_count,
     .summary = "The only element of a tensor."},
    {"tt.expand_dims", REARRANGES, .attributes = "axis:i32", TC_TT_CONVERSION_SYNTAX, .verify = verify_expand_dims,
     .summary = "Adds a dimension of size 1."},
    {"tt.broadcast", REARRANGES, TC_TT_CONVERSION_SYNTAX, .verify = verify_broadcast,
     .summary = "Stretches dimensions of size 1."},
    {"tt.reshape", .older_names = "tt.view", REARRANGES, .attributes = "allow_reorder:unit? efficient_layout:unit?",
     .syntax = "$src {allow_reorder$allow_reorder} {efficient_layout$efficient_layout} attr-dict : type($src) -> "
               "type($result)",
     .older_syntax = {"$src attr-dict : functional-type"}, .verify = tc_triton_verify_same_count,
     .summary = "The same elements in another shape."},
    {"tt.trans", .operands = "src:tensor|!ttg.memdesc", .results = "result:tensor|!ttg.memdesc",
     .attributes = "order:ints", .types = "result = elements(src)", TC_TT_CONVERSION_SYNTAX,
     .upgrade = upgrade_transpose, .verify = tc_triton_verify_transpose, .summary = "Permutes the dimensions."},
    {"tt.cat", .operands = "lhs:tensor rhs", COMBINES, .verify = verify_cat,
     .summary = "The elements of two tensors, in any order."},
    {"tt.join", .older_names = "tt.experimental_join", .operands = "lhs:tensor|scalar rhs", COMBINES,
     .verify = verify_join, .summary = "Pairs two tensors along a new last dimension."},
    {"tt.split", .older_names = "tt.experimental_split", .operands = "src:tensor",
     .results = "outLHS:tensor|scalar outRHS", .types = "outRHS = outLHS; outLHS = elements(src)",
     .syntax = "$src attr-dict : type($src) -> type($outLHS)", .verify = verify_split,
     .summary = "Takes apart a last dimension of size 2."},
    {"tt.gather", .operands = "src:tensor indices:tensor&int", .results = "result:tensor",
     .attributes = "axis:i32 efficient_layout:unit?", .types = "result = elements(src); result = shape(indices)",
     .syntax = "$src[$indices] attr-dict : functional-type", .verify = verify_gather,
     .summary = "Picks elements along an axis.", .undefined = "Poison for an index that is out of range."},
};

const TcDialect tc_dialect_tt_shape = {"tt", .ops = ops, .op_count = TC_COUNT(ops)};
