// The vector ops that read and write memrefs and tensors.
#include "ir/dialects/vector/vector.h"
#include "ir/dialects/vector/vector_checks.h"
#include "ir/verify.h"

static const TcType *base_type(const TcOp *op) {
  return tc_op_operand(op, "base")->type;
}

static const TcType *moved_type(const TcOp *op) {
  bool is_store = tc_field_index(op->info->operands, tc_span("valueToStore")) >= 0;
  return (is_store ? tc_op_operand(op, "valueToStore") : tc_op_result(op))->type;
}

static int transfer_rank(const TcOp *op) {
  return moved_type(op)->rank - base_type(op)->element->rank;
}

// With no map, a transfer moves along the last dimensions of its base.
static int transfer_dimension(const TcOp *op, int dimension) {
  const TcAttr *map = tc_op_attr(op, "permutation_map");
  if (!map) return base_type(op)->rank - transfer_rank(op) + dimension;
  const TcAffineExpr *result = map->map.results.items[dimension];
  return result->kind == TC_AFFINE_DIMENSION ? (int)result->value : TC_BROADCAST;
}

TcTransfer tc_vector_transfer(const TcOp *op) {
  TcTransfer transfer = {.vector = moved_type(op), .rank = transfer_rank(op)};
  TcIntList in_bounds = tc_op_ints(op, "in_bounds");
  for (int i = 0; i < transfer.rank; i++) {
    transfer.dimensions[i] = transfer_dimension(op, i);
    transfer.in_bounds[i] = i < in_bounds.count && in_bounds.items[i];
  }
  for (int i = 0; i < transfer.rank; i++) {
    int earlier = 0;
    for (int j = 0; j < transfer.rank; j++)
      earlier += transfer.dimensions[j] != TC_BROADCAST && transfer.dimensions[j] < transfer.dimensions[i];
    transfer.mask_dimensions[i] = transfer.dimensions[i] == TC_BROADCAST ? TC_BROADCAST : earlier;
  }
  return transfer;
}

static bool verify_base(const TcOp *op, TcError *error) {
  const TcType *base = base_type(op);
  if (tc_op_group(op, "indices").count != base->rank) return tc_op_error(op, error, "needs %d indices", base->rank);
  if (tc_element_type(base->element) != moved_type(op)->element)
    return tc_op_error(op, error, "needs a vector of the elements of %s", base->spelling);
  return true;
}

// A store to a tensor gives the new tensor.
static bool verify_stored_result(const TcOp *op, TcError *error) {
  const TcType *base = base_type(op);
  return tc_verify_types(op, "results", op->results, (TcTypeList){&base, base->kind == TC_TYPE_TENSOR, 0}, error);
}

static bool verify_permutation_map(const TcOp *op, int rank, bool may_broadcast, TcError *error) {
  const TcAttr *map = tc_op_attr(op, "permutation_map");
  if (!map) return rank <= base_type(op)->rank || tc_op_error(op, error, "needs a permutation map");
  if (map->map.dimension_count != base_type(op)->rank || map->map.results.count != rank)
    return tc_op_error(op, error, "needs a permutation map from %d dimensions to %d", base_type(op)->rank, rank);
  unsigned seen = 0;
  for (int i = 0; i < rank; i++) {
    const TcAffineExpr *result = map->map.results.items[i];
    if (may_broadcast && result->kind == TC_AFFINE_CONSTANT && result->value == 0) continue;
    if (result->kind != TC_AFFINE_DIMENSION || seen >> result->value & 1)
      return tc_op_error(op, error, "needs each result of its permutation map to be a different dimension");
    seen |= 1U << result->value;
  }
  return true;
}

static bool verify_transfer(const TcOp *op, bool may_broadcast, TcError *error) {
  if (!verify_base(op, error)) return false;
  const TcType *element = base_type(op)->element;
  int rank = transfer_rank(op);
  if (rank < 0) return tc_op_error(op, error, "needs a vector of whole elements");
  for (int i = 0; i < element->rank; i++) {
    if (element->shape[i] != moved_type(op)->shape[rank + i])
      return tc_op_unsupported(op, error, "regroups the vectors of its base, which is not supported");
  }
  if (!verify_permutation_map(op, rank, may_broadcast, error)) return false;
  if (tc_op_attr(op, "in_bounds") && tc_op_ints(op, "in_bounds").count != rank)
    return tc_op_error(op, error, "needs %d entries in 'in_bounds'", rank);

  const TcValue *mask = tc_op_operand(op, "mask");
  int64_t shape[TC_MAX_RANK];
  return !mask ||
         (tc_vector_mask_shape(op, &rank, shape) && tc_verify_shape(op, "mask", mask->type, rank, shape, error));
}

static bool verify_transfer_read(const TcOp *op, TcError *error) {
  return verify_transfer(op, true, error);
}

static bool verify_transfer_write(const TcOp *op, TcError *error) {
  return verify_transfer(op, false, error) && verify_stored_result(op, error);
}

static bool infer_written(TcParser *parser, TcOpDraft *draft) {
  const TcType *base = draft->operands[1].items[0]->type;
  if (base->kind == TC_TYPE_TENSOR) TC_PUSH(parser->arena, &draft->results, base);
  return true;
}

static bool verify_contiguous(const TcOp *op, TcError *error) {
  if (!verify_base(op, error)) return false;
  const TcType *base = base_type(op);
  const TcType *vector = moved_type(op);
  if (base->element == vector) return true;
  if (tc_type_is_shaped(base->element)) return tc_op_error(op, error, "needs the vector type of %s", base->spelling);
  return vector->rank <= base->rank || tc_type_element_count(vector) == 1 ||
         tc_op_error(op, error, "needs a vector of no higher rank than %s", base->spelling);
}

static bool verify_by_lane(const TcOp *op, TcError *error) {
  const TcType *base = base_type(op);
  if (base->rank == 0 || tc_type_is_shaped(base->element))
    return tc_op_error(op, error, "needs a base of scalars with at least one dimension");
  return verify_base(op, error);
}

static bool verify_scatter(const TcOp *op, TcError *error) {
  return verify_by_lane(op, error) && verify_stored_result(op, error);
}

// The sizes of the memref, then those of its element. False if that is more than the limit on rank.
static bool flat_shape(const TcType *type, int *rank, int64_t *shape) {
  *rank = type->rank + type->element->rank;
  for (int i = 0; i < *rank && i < TC_MAX_RANK; i++)
    shape[i] = i < type->rank ? type->shape[i] : type->element->shape[i - type->rank];
  return *rank <= TC_MAX_RANK;
}

static bool verify_type_cast(const TcOp *op, TcError *error) {
  const TcType *types[] = {op->operands.items[0]->type, tc_op_result(op)->type};
  int ranks[2];
  int64_t shapes[2][TC_MAX_RANK];
  for (int i = 0; i < TC_COUNT(types); i++) {
    if (!tc_type_is_static(types[i]) || !flat_shape(types[i], &ranks[i], shapes[i]))
      return tc_op_error(op, error, "needs static shapes");
  }
  bool fits = ranks[0] == ranks[1] && memcmp(shapes[0], shapes[1], (size_t)ranks[0] * sizeof(int64_t)) == 0 &&
              tc_element_type(types[0]->element) == tc_element_type(types[1]->element);
  return fits || tc_op_error(op, error, "needs the same sizes and scalars on both sides");
}

#define TRANSFER_ATTRIBUTES "permutation_map:map? in_bounds:ints?"
#define MASKED_LOAD_FIELDS                                                                                             \
  .operands = "base:memref indices* mask:vector&bool pass_thru", .results = "result:vector",                           \
  .types = "indices = index; pass_thru = result; mask = shape(result)",                                                \
  .syntax = "$base[$indices], $mask, $pass_thru attr-dict : type($base), type($mask), type($pass_thru) into "          \
            "type($result)",                                                                                           \
  .traits = TC_MAY_TRAP, .effects = TC_READS, .undefined = outside
#define MASKED_STORE_FIELDS                                                                                            \
  .operands = "base:memref indices* mask:vector&bool valueToStore:vector",                                             \
  .types = "indices = index; mask = shape(valueToStore)",                                                              \
  .syntax = "$base[$indices], $mask, $valueToStore attr-dict : type($base), type($mask), type($valueToStore)",         \
  .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES, .undefined = outside

static const char outside[] = "A lane that is on lies outside the base.";
static const char broken_bounds[] =
    "A lane that is on lies outside the base in a dimension that is in bounds, or that the vector does not span.";

static const TcOpDef ops[] = {
    {"vector.transfer_read", .operands = "base:tensor|memref indices* padding mask:vector&bool?",
     .results = "result:vector", .attributes = TRANSFER_ATTRIBUTES, .types = "indices = index; padding = element(base)",
     .syntax = "$base[$indices], $padding {, $mask} attr-dict : type($base), type($result)",
     .verify = verify_transfer_read, .traits = TC_MAY_TRAP, .effects = TC_READS,
     .summary = "Reads a box, permuted and broadcast, with padding for lanes that are off or outside.",
     .undefined = broken_bounds},
    {"vector.transfer_write", .operands = "valueToStore:vector base:tensor|memref indices* mask:vector&bool?",
     .results = "result?", .attributes = TRANSFER_ATTRIBUTES, .types = "indices = index",
     .syntax = "$valueToStore, $base[$indices] {, $mask} attr-dict : type($valueToStore), type($base) custom",
     .parse = infer_written, .print = tc_print_nothing, .verify = verify_transfer_write,
     .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES,
     .summary = "Writes a box, permuted, but for lanes that are off or outside.", .undefined = broken_bounds},
    {"vector.load", .hints = "alignment nontemporal", .operands = "base:memref indices*", .results = "result:vector",
     .types = "indices = index", .syntax = "$base[$indices] attr-dict : type($base), type($result)",
     .verify = verify_contiguous, .traits = TC_MAY_TRAP, .effects = TC_READS, .summary = "Reads a box.",
     .undefined = "Lanes outside the base are unspecified."},
    {"vector.store", .hints = "alignment nontemporal", .operands = "valueToStore:vector base:memref indices*",
     .types = "indices = index",
     .syntax = "$valueToStore, $base[$indices] attr-dict : type($base), type($valueToStore)",
     .verify = verify_contiguous, .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES, .summary = "Writes a box.",
     .undefined = "A lane lies outside the base."},
    {"vector.maskedload", .hints = "alignment", MASKED_LOAD_FIELDS, .verify = verify_contiguous,
     .summary = "Reads the lanes of a box that are on."},
    {"vector.maskedstore", .hints = "alignment", MASKED_STORE_FIELDS, .verify = verify_contiguous,
     .summary = "Writes the lanes of a box that are on."},
    {"vector.expandload", .hints = "alignment", MASKED_LOAD_FIELDS, .verify = verify_by_lane,
     .summary = "Reads neighbouring elements into the lanes that are on."},
    {"vector.compressstore", .hints = "alignment", MASKED_STORE_FIELDS, .verify = verify_by_lane,
     .summary = "Writes the lanes that are on to neighbouring elements."},
    {"vector.gather", .hints = "alignment",
     .operands = "base:tensor|memref indices* index_vec:vector&int mask:vector&bool pass_thru",
     .results = "result:vector",
     .types = "indices = index; pass_thru = result; mask = shape(result); index_vec = shape(result)",
     .syntax = "$base[$indices] [$index_vec], $mask, $pass_thru attr-dict : type($base), type($index_vec), "
               "type($mask), type($pass_thru) into type($result)",
     .verify = verify_by_lane, .traits = TC_MAY_TRAP, .effects = TC_READS,
     .summary = "Reads each lane that is on at its own offset.", .undefined = outside},
    {"vector.scatter", .hints = "alignment",
     .operands = "base:tensor|memref indices* index_vec:vector&int mask:vector&bool valueToStore:vector",
     .results = "result?", .types = "indices = index; mask = shape(valueToStore); index_vec = shape(valueToStore)",
     .syntax = "$base[$indices] [$index_vec], $mask, $valueToStore attr-dict : type($base), type($index_vec), "
               "type($mask), type($valueToStore) {-> type($result)}",
     .verify = verify_scatter, .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES,
     .summary = "Writes each lane that is on at its own offset.",
     .undefined = "A lane that is on lies outside the base, or has the offset of another."},
    {"vector.type_cast", .operands = "memref:memref", .results = "result:memref",
     .syntax = "$memref attr-dict : type($memref) to type($result)", .verify = verify_type_cast,
     .summary = "Views the last dimensions of a memref as vectors, or the other way round."},
};

const TcDialect tc_dialect_vector_memory = {"vector", .ops = ops, .op_count = TC_COUNT(ops)};
