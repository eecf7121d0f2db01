// The vector ops that make vectors and move their lanes. vector_math.c and vector_memory.c have the rest.
#include "ir/dialects/vector/vector.h"

#include "ir/dialects/vector/vector_checks.h"
#include "ir/verify.h"

static const TcType *operand_type(const TcOp *op, int operand) {
  return op->operands.items[operand]->type;
}

static bool verify_result_shape(const TcOp *op, int rank, const int64_t *shape, TcError *error) {
  return tc_verify_shape(op, "result", tc_op_result(op)->type, rank, shape, error);
}

// The type's shape, with a last dimension of 1 if it has none. Gives the rank.
static int copy_shape(const TcType *type, int64_t *shape) {
  shape[0] = 1;
  for (int i = 0; i < type->rank; i++) shape[i] = type->shape[i];
  return type->rank > 0 ? type->rank : 1;
}

static bool verify_broadcast(const TcOp *op, TcError *error) {
  const TcType *source = operand_type(op, 0);
  const TcType *result = tc_op_result(op)->type;
  int leading = result->rank - source->rank;
  bool fits = leading >= 0;
  for (int i = 0; fits && i < source->rank; i++)
    fits = source->shape[i] == 1 || source->shape[i] == result->shape[leading + i];
  return fits || tc_op_error(op, error, "cannot stretch %s to %s", source->spelling, result->spelling);
}

static bool upgrade_position(TcParser *parser, TcOpDraft *draft) {
  tc_draft_rename_attr(parser, draft, "position", "static_position");
  return true;
}

// Up to MLIR 17 the text gave the source's type alone.
static bool infer_extracted(TcParser *parser, TcOpDraft *draft) {
  const TcType *source = tc_draft_vector_type(parser, draft, 0);
  if (!source) return false;
  int dropped = tc_attr_dict_get(draft->attributes, "static_position")->ints.count;
  const TcType *result = source->element;
  if (dropped < source->rank)
    result = tc_type_with_shape(parser->context, source, source->rank - dropped, source->shape + dropped);
  TC_PUSH(parser->arena, &draft->results, result);
  return true;
}

static bool verify_position(const TcOp *op, const TcType *whole, const TcType *part, TcError *error) {
  TcIntList position = tc_op_ints(op, "static_position");
  if (position.count > whole->rank) return tc_op_error(op, error, "has more indices than %s has", whole->spelling);
  for (int i = 0; i < position.count; i++) {
    int64_t index = position.items[i];
    if (index != TC_DYNAMIC && (index < -1 || index >= whole->shape[i]))
      return tc_op_error(op, error, "has an index outside dimension %d of %s", i, whole->spelling);
  }
  if (!tc_verify_mixed(op, "dynamic_position", "static_position", position.count, error)) return false;
  // Older releases let one element be written as a vector of one.
  if (position.count == whole->rank && tc_type_element_count(part) == 1) return true;
  return tc_verify_shape(op, "part", part, whole->rank - position.count, whole->shape + position.count, error);
}

static bool verify_extract(const TcOp *op, TcError *error) {
  return verify_position(op, operand_type(op, 0), tc_op_result(op)->type, error);
}

static bool verify_insert(const TcOp *op, TcError *error) {
  return verify_position(op, operand_type(op, 1), operand_type(op, 0), error);
}

static bool verify_element_position(const TcOp *op, TcError *error) {
  return tc_op_operand(op, "vector")->type->rank == tc_op_group(op, "position").count ||
         tc_op_error(op, error, "needs a vector of rank 1 and a position, or one of rank 0 and none");
}

static bool infer_shuffled(TcParser *parser, TcOpDraft *draft) {
  const TcType *first = tc_draft_vector_type(parser, draft, 0);
  if (!first) return false;
  int64_t shape[TC_MAX_RANK];
  int rank = copy_shape(first, shape);
  shape[0] = tc_attr_dict_get(draft->attributes, "mask")->ints.count;
  if (tc_shape_element_count(rank, shape) < 0) return tc_parse_fail(parser, "the result has too many elements");
  TC_PUSH(parser->arena, &draft->results, tc_type_with_shape(parser->context, first, rank, shape));
  return true;
}

static bool verify_shuffle(const TcOp *op, TcError *error) {
  const TcType *second = operand_type(op, 1);
  int64_t shape[TC_MAX_RANK];
  int rank = copy_shape(operand_type(op, 0), shape);
  int64_t rows = shape[0];
  shape[0] = second->rank > 0 ? second->shape[0] : 1;
  rows += shape[0];
  if (!tc_verify_shape(op, "second operand", second, operand_type(op, 0)->rank, shape, error)) return false;
  TcIntList mask = tc_op_ints(op, "mask");
  for (int i = 0; i < mask.count; i++) {
    if (mask.items[i] < -1 || mask.items[i] >= rows) return tc_op_error(op, error, "has entry %d out of range", i);
  }
  if (mask.count == 0) return tc_op_error(op, error, "needs a mask with an entry");
  shape[0] = mask.count;
  return verify_result_shape(op, rank, shape, error);
}

static bool verify_doubled(const TcOp *op, const TcType *half, const TcType *whole, TcError *error) {
  int64_t shape[TC_MAX_RANK];
  int rank = copy_shape(half, shape);
  shape[rank - 1] *= 2;
  return tc_verify_shape(op, "interleaved vector", whole, rank, shape, error);
}

static bool verify_interleave(const TcOp *op, TcError *error) {
  return verify_doubled(op, operand_type(op, 0), tc_op_result(op)->type, error);
}

static bool verify_deinterleave(const TcOp *op, TcError *error) {
  return verify_doubled(op, tc_op_result(op)->type, operand_type(op, 0), error);
}

static bool infer_elements(TcParser *parser, TcOpDraft *draft) {
  enum { MOST_RESULTS = 1 << 20 };
  const TcType *source = tc_draft_vector_type(parser, draft, 0);
  if (!source) return false;
  int64_t count = tc_type_element_count(source);
  if (count > MOST_RESULTS) return tc_parse_fail(parser, "more results than the limit of %d", MOST_RESULTS);
  for (int64_t i = 0; i < count; i++) TC_PUSH(parser->arena, &draft->results, source->element);
  return true;
}

static bool verify_element_count(const TcOp *op, const TcType *vector, int count, TcError *error) {
  return tc_type_element_count(vector) == count ||
         tc_op_error(op, error, "has %d elements for %s", count, vector->spelling);
}

static bool verify_to_elements(const TcOp *op, TcError *error) {
  return verify_element_count(op, operand_type(op, 0), op->results.count, error);
}

static bool verify_from_elements(const TcOp *op, TcError *error) {
  return verify_element_count(op, tc_op_result(op)->type, op->operands.count, error);
}

// A box of these sizes, at the op's offsets, lies in the whole.
static bool verify_box(const TcOp *op, const TcType *whole, const int64_t *sizes, TcError *error) {
  TcIntList strides = tc_op_ints(op, "strides");
  for (int i = 0; i < strides.count; i++) {
    if (strides.items[i] != 1) return tc_op_error(op, error, "needs strides of 1");
  }
  TcIntList offsets = tc_op_ints(op, "offsets");
  for (int i = 0; i < offsets.count; i++) {
    if (offsets.items[i] < 0 || sizes[i] < 0 || offsets.items[i] > whole->shape[i] - sizes[i])
      return tc_op_error(op, error, "has a slice that leaves dimension %d of %s", i, whole->spelling);
  }
  return true;
}

static bool verify_extract_slice(const TcOp *op, TcError *error) {
  const TcType *source = operand_type(op, 0);
  TcIntList sizes = tc_op_ints(op, "sizes");
  if (sizes.count > source->rank || tc_op_ints(op, "offsets").count != sizes.count)
    return tc_op_error(op, error, "needs as many offsets as sizes, and no more than the rank");
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < source->rank; i++) shape[i] = i < sizes.count ? sizes.items[i] : source->shape[i];
  return verify_box(op, source, shape, error) && verify_result_shape(op, source->rank, shape, error);
}

static bool verify_insert_slice(const TcOp *op, TcError *error) {
  const TcType *part = operand_type(op, 0);
  const TcType *whole = operand_type(op, 1);
  int leading = whole->rank - part->rank;
  if (leading < 0 || tc_op_ints(op, "offsets").count != whole->rank)
    return tc_op_error(op, error, "needs an offset for each dimension, and a slice of no higher rank");
  int64_t sizes[TC_MAX_RANK];
  for (int i = 0; i < whole->rank; i++) sizes[i] = i < leading ? 1 : part->shape[i - leading];
  return verify_box(op, whole, sizes, error);
}

static bool verify_shape_cast(const TcOp *op, TcError *error) {
  return tc_type_element_count(operand_type(op, 0)) == tc_type_element_count(tc_op_result(op)->type) ||
         tc_op_error(op, error, "cannot change the number of elements");
}

static bool verify_bitcast(const TcOp *op, TcError *error) {
  const TcType *source = operand_type(op, 0);
  const TcType *result = tc_op_result(op)->type;
  int64_t from[TC_MAX_RANK];
  int64_t to[TC_MAX_RANK];
  int last = copy_shape(source, from) - 1;
  copy_shape(result, to);
  bool fits = source->rank == result->rank && (uint64_t)from[last] * (uint64_t)source->element->width ==
                                                  (uint64_t)to[last] * (uint64_t)result->element->width;
  for (int i = 0; fits && i < last; i++) fits = from[i] == to[i];
  return fits || tc_op_error(op, error, "needs rows of as many bits in %s and %s", source->spelling, result->spelling);
}

static bool upgrade_transpose(TcParser *parser, TcOpDraft *draft) {
  tc_draft_rename_attr(parser, draft, "transp", "permutation");
  return true;
}

static bool verify_transpose(const TcOp *op, TcError *error) {
  const TcType *source = operand_type(op, 0);
  if (!tc_verify_permutation(op, "permutation", source->rank, error)) return false;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < source->rank; i++) shape[i] = source->shape[tc_op_ints(op, "permutation").items[i]];
  return verify_result_shape(op, source->rank, shape, error);
}

static bool verify_mask_sizes(const TcOp *op, int count, TcError *error) {
  int rank = tc_op_result(op)->type->rank;
  return count == (rank > 0 ? rank : 1) || tc_op_error(op, error, "needs one size for each dimension");
}

static bool verify_constant_mask(const TcOp *op, TcError *error) {
  return verify_mask_sizes(op, tc_op_ints(op, "mask_dim_sizes").count, error);
}

static bool verify_create_mask(const TcOp *op, TcError *error) {
  return verify_mask_sizes(op, op->operands.count, error);
}

const char *tc_vector_print_ending(const TcOp *op) {
  static const char *const marks[][2] = {{"no_punctuation", ""}, {"comma", ", "}, {"open", "( "}, {"close", " )"}};
  for (int i = 0; i < TC_COUNT(marks); i++) {
    if (tc_attr_has_word(tc_op_attr(op, "punctuation"), marks[i][0])) return marks[i][1];
  }
  return tc_op_attr(op, "stringLiteral") ? tc_op_string(op, "stringLiteral") : "\n";
}

#define CAST_FIELDS .operands = "source:vector", .results = "result:vector", .syntax = CAST_SYNTAX
#define CAST_SYNTAX "$source attr-dict : type($source) to type($result)"
#define POSITION "mixed($dynamic_position, $static_position)"

static const char bad_index[] = "Poison if an index is out of range.";

static const TcOpDef ops[] = {
    {"vector.broadcast", .older_names = "vector.splat", .operands = "source:scalar|vector", .results = "result:vector",
     .types = "result = elements(source)", .syntax = CAST_SYNTAX, .older_syntax = {"$source attr-dict : type($result)"},
     .verify = verify_broadcast, .summary = "Repeats a scalar or a vector along new dimensions and those of size 1."},
    {"vector.extract", .operands = "source:vector dynamic_position*", .results = "result:scalar|vector",
     .attributes = "static_position:ints", .types = "dynamic_position = index; result = elements(source)",
     .syntax = "$source`" POSITION " attr-dict : type($result) from type($source)",
     .older_syntax = {"$source`" POSITION " attr-dict : type($source) custom"}, .parse = infer_extracted,
     .upgrade = upgrade_position, .verify = verify_extract, .summary = "The part at some leading indices.",
     .undefined = bad_index},
    {"vector.insert", .operands = "valueToStore:scalar|vector dest:vector dynamic_position*", .results = "result",
     .attributes = "static_position:ints",
     .types = "dynamic_position = index; result = dest; valueToStore = elements(dest)",
     .syntax = "$valueToStore, $dest " POSITION " attr-dict : type($valueToStore) into type($dest)",
     .upgrade = upgrade_position, .verify = verify_insert, .summary = "Replaces the part at some leading indices.",
     .undefined = bad_index},
    {"vector.extractelement", .operands = "vector:vector position:integer?", .results = "result",
     .types = "result = element(vector)", .syntax = "$vector[{$position : type($position)}] attr-dict : type($vector)",
     .verify = verify_element_position, .summary = "One element.", .undefined = bad_index},
    {"vector.insertelement", .operands = "source vector:vector position:integer?", .results = "result",
     .types = "source = element(vector); result = vector",
     .syntax = "$source, $vector[{$position : type($position)}] attr-dict : type($vector)",
     .verify = verify_element_position, .summary = "Replaces one element.", .undefined = bad_index},
    {"vector.shuffle", .operands = "v1:vector v2:vector", .results = "result:vector", .attributes = "mask:ints",
     .types = "v2 = elements(v1); result = elements(v1)",
     .syntax = "$v1, $v2 $mask attr-dict : type($v1), type($v2) custom", .parse = infer_shuffled,
     .print = tc_print_nothing, .verify = verify_shuffle, .summary = "Picks rows from two vectors.",
     .undefined = "An entry of -1 gives poison."},
    {"vector.interleave", .operands = "lhs:vector rhs", .results = "result:vector",
     .types = "rhs = lhs; result = elements(lhs)", .syntax = "$lhs, $rhs attr-dict : type($lhs) -> type($result)",
     .verify = verify_interleave, .summary = "Takes elements from two vectors in turn."},
    {"vector.deinterleave", .operands = "source:vector", .results = "res1:vector res2",
     .types = "res1 = elements(source); res2 = res1", .syntax = "$source attr-dict : type($source) -> type($res1)",
     .verify = verify_deinterleave, .summary = "The even and the odd elements."},
    {"vector.to_elements", .operands = "source:vector", .results = "elements*", .types = "elements = element(source)",
     .syntax = "$source attr-dict : type($source) custom", .parse = infer_elements, .print = tc_print_nothing,
     .verify = verify_to_elements, .summary = "All the elements, in row-major order."},
    {"vector.from_elements", .operands = "elements*", .results = "dest:vector", .types = "elements = element(dest)",
     .syntax = "$elements attr-dict : type($dest)", .verify = verify_from_elements,
     .summary = "A vector of the operands, in row-major order."},
    {"vector.extract_strided_slice", CAST_FIELDS, .attributes = "offsets:ints sizes:ints strides:ints",
     .older_syntax =
         {"$source offsets = $offsets, sizes = $sizes, strides = $strides attr-dict : type($source) to type($result)"},
     .types = "result = elements(source)", .verify = verify_extract_slice, .summary = "A box of a vector."},
    {"vector.insert_strided_slice", .operands = "valueToStore:vector dest:vector", .results = "result",
     .attributes = "offsets:ints strides:ints", .types = "result = dest; valueToStore = elements(dest)",
     .syntax = "$valueToStore, $dest attr-dict : type($valueToStore) into type($dest)",
     .older_syntax = {"$valueToStore, $dest offsets = $offsets, strides = $strides attr-dict : type($valueToStore) "
                      "into type($dest)"},
     .verify = verify_insert_slice, .summary = "Replaces a box of a vector."},
    {"vector.shape_cast", CAST_FIELDS, .types = "result = elements(source)", .verify = verify_shape_cast,
     .summary = "The same elements in another shape."},
    {"vector.bitcast", CAST_FIELDS, .verify = verify_bitcast,
     .summary = "The same bits as other elements, the lowest first."},
    {"vector.transpose", .operands = "vector:vector", .results = "result:vector", .attributes = "permutation:ints",
     .types = "result = elements(vector)", .syntax = "$vector, $permutation attr-dict : type($vector) to type($result)",
     .upgrade = upgrade_transpose, .verify = verify_transpose, .summary = "Permutes the dimensions."},
    {"vector.constant_mask", .results = "result:vector&bool", .attributes = "mask_dim_sizes:ints",
     .syntax = "$mask_dim_sizes attr-dict : type($result)", .verify = verify_constant_mask,
     .summary = "True in a leading box of constant sizes."},
    {"vector.create_mask", .operands = "operands*", .results = "result:vector&bool", .types = "operands = index",
     .syntax = "$operands attr-dict : type($result)", .verify = verify_create_mask,
     .summary = "True in a leading box of the given sizes."},
    {"vector.step", .results = "result:vector&int", .syntax = "attr-dict : type($result)", .summary = "0, 1, 2, ..."},
    {"vector.print", .operands = "source:scalar|vector?",
     .attributes = "stringLiteral:string? punctuation:#vector.punctuation(no_punctuation,newline,comma,open,close)?",
     .syntax = "{$source : type($source)} {str $stringLiteral} {punctuation $punctuation} attr-dict",
     .effects = TC_WRITES, .summary = "Prints a value or a string."},
};

const TcDialect tc_dialect_vector = {"vector", .ops = ops, .op_count = TC_COUNT(ops)};
