// IREE's ops on tensors. An encoding changes no element, only where it lies in a dispatch's bindings.
//
// The group `dims` has the dynamic sizes that the text gives after types: those of operands, then of the result.
#include "ir/dialects/iree/iree.h"

static const TcType *operand_type(const TcOp *op, int operand) {
  return op->operands.items[operand]->type;
}

static bool verify_operand_dims(const TcOp *op, TcError *error) {
  return tc_verify_dims(op, "dims", TC_TYPES(operand_type(op, 0)), error);
}

static bool verify_result_dims(const TcOp *op, TcError *error) {
  return tc_verify_dims(op, "dims", TC_TYPES(tc_op_result(op)->type), error);
}

static bool verify_both_dims(const TcOp *op, TcError *error) {
  return tc_verify_dims(op, "dims", TC_TYPES(operand_type(op, 0), tc_op_result(op)->type), error);
}

static bool verify_indices(const TcOp *op, const char *group, const TcType *type, TcError *error) {
  return tc_op_group(op, group).count == type->rank || tc_op_error(op, error, "needs %d '%s'", type->rank, group);
}

static bool verify_load(const TcOp *op, TcError *error) {
  return verify_indices(op, "indices", operand_type(op, 0), error) && verify_operand_dims(op, error);
}

static bool verify_store(const TcOp *op, TcError *error) {
  return verify_indices(op, "indices", operand_type(op, 1), error) && verify_result_dims(op, error);
}

static bool verify_slice(const TcOp *op, TcError *error) {
  return verify_indices(op, "starts", operand_type(op, 0), error) &&
         verify_indices(op, "lengths", operand_type(op, 0), error) && verify_both_dims(op, error);
}

static bool verify_update(const TcOp *op, TcError *error) {
  return verify_indices(op, "starts", operand_type(op, 0), error) &&
         verify_indices(op, "starts", operand_type(op, 1), error) && verify_both_dims(op, error);
}

// After the type of the update: its sizes, then `-> %target as type` and that one's.
static bool parse_update(TcParser *parser, TcOpDraft *draft) {
  if (!tc_parse_dims(parser, draft) || !tc_expect(parser, "->")) return false;
  if (tc_at_operand(parser) && !(tc_parse_operand(parser) && tc_expect(parser, "as"))) return false;
  const TcType *type = tc_parse_type(parser);
  return type && tc_bind_type(parser, draft->operands[1].items[0], type) && tc_parse_dims(parser, draft);
}

#define SIZED(verifier) .parse = tc_parse_dims, .verify = (verifier), .traits = TC_MAY_TRAP
#define SAME_TENSOR(ending)                                                                                            \
  .operands = "operand:tensor dims:index*", .results = "result", .types = "result = operand",                          \
  SIZED(verify_operand_dims),                                                                                          \
  .syntax = "$operand attr-dict : type($operand) custom " ending " attr-dict-with-keyword", .summary = "Its operand."
#define CONVERSION(rules, verifier)                                                                                    \
  .operands = "operand:tensor dims:index*", .results = "result:tensor", .types = "result = elements(operand)" rules,   \
  SIZED(verifier),                                                                                                     \
  .syntax = "attr-dict $operand : type($operand) custom -> type($result) custom attr-dict-with-keyword"
#define RECAST(verifier) CONVERSION("; result = shape(operand)", verifier), .summary = "The same elements."
#define UNINITIALISED                                                                                                  \
  .operands = "dims:index*", .results = "result:tensor", SIZED(verify_result_dims),                                    \
  .syntax = ": type($result) custom attr-dict-with-keyword", .summary = "A tensor with unspecified elements."

static const TcOpDef flow_ops[] = {
    {"flow.tensor.clone", SAME_TENSOR("")},
    {"flow.tensor.tie_shape", SAME_TENSOR("")},
    {"flow.tensor.barrier", SAME_TENSOR("on $target"), .attributes = "target:any"},
    {"flow.tensor.transfer", SAME_TENSOR("to $target"), .attributes = "target:any"},
    {"flow.tensor.encode", RECAST(verify_both_dims)},
    {"flow.tensor.reshape", CONVERSION("", verify_both_dims), .summary = "The same elements in another shape.",
     .undefined = "The number of elements changes."},
    {"flow.tensor.empty", UNINITIALISED},
    {"flow.tensor.alloca", UNINITIALISED},
    {"flow.tensor.splat", .operands = "value dims:index*", .results = "result:tensor",
     .types = "value = element(result)", SIZED(verify_result_dims),
     .syntax = "$value : type($result) custom attr-dict-with-keyword", .summary = "One value in every element."},
    {"flow.tensor.load", .operands = "source:tensor indices:index* dims:index*", .results = "result",
     .types = "result = element(source)", SIZED(verify_load),
     .syntax = "$source {[$indices]} : type($source) custom attr-dict-with-keyword", .summary = "One element.",
     .undefined = "An index is out of range."},
    {"flow.tensor.store", .operands = "value target:tensor indices:index* dims:index*", .results = "result",
     .types = "value = element(target); result = target", SIZED(verify_store),
     .syntax = "$value, $target {[$indices]} : type($target) custom attr-dict-with-keyword",
     .summary = "Replaces one element.", .undefined = "An index is out of range."},
    {"flow.tensor.slice", .operands = "source:tensor starts:index* lengths:index* dims:index*",
     .results = "result:tensor", .types = "result = elements(source)", SIZED(verify_slice),
     .syntax = "$source[$starts for $lengths] : type($source) custom -> type($result) custom attr-dict-with-keyword",
     .summary = "Neighbouring elements, from the start on.", .undefined = "They reach past the end."},
    {"flow.tensor.update", .operands = "update:tensor target:tensor starts:index* dims:index*", .results = "result",
     .types = "update = elements(target); result = target", .parse = parse_update, .verify = verify_update,
     .traits = TC_MAY_TRAP, .syntax = "$update, $target[$starts] : type($update) custom attr-dict-with-keyword",
     .summary = "Replaces neighbouring elements, from the start on.", .undefined = "They reach past the end."},
};

static const TcOpDef barrier_ops[] = {
    {"iree_tensor_ext.compute_barrier.start", RECAST(verify_operand_dims)},
    {"iree_tensor_ext.compute_barrier.end", RECAST(verify_operand_dims)},
};

// The sizes of the op that the encoding is for. They only guide the choice of tiles.
static bool parse_encoding_dims(TcParser *parser, TcOpDraft *draft) {
  if (!tc_accept(parser, "encoding_dims")) return tc_parse_dims(parser, draft);
  tc_peek(parser);
  return tc_parse_dynamic_sizes(parser, &(TcValueList){0});
}

static bool verify_encoding(const TcOp *op, TcError *error) {
  return op->operands.count == 1 || verify_result_dims(op, error);
}

#define ENCODING                                                                                                       \
  .operands = "operand:tensor dims:index*", .results = "result:tensor",                                                \
  .types = "result = elements(operand); result = shape(operand)", .parse = parse_encoding_dims,                        \
  .verify = verify_encoding, .syntax = "attr-dict $operand custom : type($operand) -> type($result) custom",           \
  .summary = "The same elements."

static const TcOpDef encoding_ops[] = {
    {"iree_encoding.set_encoding", ENCODING},
    {"iree_encoding.unset_encoding", ENCODING},
};

const TcDialect tc_dialect_flow_tensors = {"flow", .ops = flow_ops, .op_count = TC_COUNT(flow_ops)};
const TcDialect tc_dialect_iree_barriers = {"iree_tensor_ext", .ops = barrier_ops, .op_count = TC_COUNT(barrier_ops)};
const TcDialect tc_dialect_iree_encoding = {"iree_encoding", .ops = encoding_ops, .op_count = TC_COUNT(encoding_ops)};
