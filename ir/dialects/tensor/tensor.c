#include "ir/dialects/tensor/slices.h"
#include "ir/verify.h"

static const TcType *type_of(const TcOp *op, const char *operand) {
  return tc_op_operand(op, operand)->type;
}

static bool verify_sizes(const TcOp *op, TcError *error) {
  return tc_verify_dynamic_sizes(op, "dynamicSizes", error);
}

static bool verify_extract(const TcOp *op, TcError *error) {
  return tc_verify_indices(op, "tensor", error);
}

static bool verify_insert(const TcOp *op, TcError *error) {
  return tc_verify_indices(op, "dest", error);
}

static bool verify_extract_slice(const TcOp *op, TcError *error) {
  return tc_verify_slice(op, type_of(op, "source"), tc_op_result(op)->type, error);
}

static bool verify_insert_slice(const TcOp *op, TcError *error) {
  return tc_verify_slice(op, type_of(op, "dest"), type_of(op, "source"), error);
}

static bool verify_from_elements(const TcOp *op, TcError *error) {
  return tc_type_element_count(tc_op_result(op)->type) == op->operands.count ||
         tc_op_error(op, error, "needs one operand for each element of its result");
}

static bool verify_bitcast(const TcOp *op, TcError *error) {
  return type_of(op, "source")->element->width == tc_op_result(op)->type->element->width ||
         tc_op_error(op, error, "needs elements of one width");
}

// The region turns an index of the result into an element.
static bool verify_generator(const TcOp *op, TcError *error) {
  const TcType *result = tc_op_result(op)->type;
  const TcType *indices[TC_MAX_RANK];
  for (int axis = 0; axis < result->rank; axis++) indices[axis] = tc_type_index(op->context);
  return tc_verify_arguments(op, 0, (TcTypeList){indices, result->rank, 0}, error) &&
         tc_verify_yield(op, 0, TC_TYPES(result->element), error);
}

static bool verify_generate(const TcOp *op, TcError *error) {
  return verify_sizes(op, error) && verify_generator(op, error);
}

static bool verify_pad(const TcOp *op, TcError *error) {
  int rank = type_of(op, "source")->rank;
  if (tc_op_result(op)->type->rank != rank) return tc_op_error(op, error, "needs a result of rank %d", rank);
  return tc_verify_mixed(op, "low", "static_low", rank, error) &&
         tc_verify_mixed(op, "high", "static_high", rank, error) && verify_generator(op, error);
}

static bool verify_concat(const TcOp *op, TcError *error) {
  const TcType *result = tc_op_result(op)->type;
  int64_t axis = tc_op_int(op, "dim", 0);
  if (axis < 0 || axis >= result->rank) return tc_op_error(op, error, "joins along an axis that it does not have");
  bool ok = op->operands.count > 0;
  for (int i = 0; ok && i < op->operands.count; i++) ok = op->operands.items[i]->type->rank == result->rank;
  return ok || tc_op_error(op, error, "needs operands of rank %d", result->rank);
}

// `slices` has the leading axes of the indices, then those of `whole`, with or without the ones that are indexed.
static bool verify_coordinates(const TcOp *op, const char *attribute, const TcType *whole, const TcType *slices,
                               TcError *error) {
  TcIntList axes = tc_op_ints(op, attribute);
  const TcType *indices = type_of(op, "indices");
  bool ok = axes.count > 0 && indices->rank > 0 && indices->shape[indices->rank - 1] == axes.count;
  for (int i = 0; ok && i < axes.count; i++)
    ok = axes.items[i] >= (i > 0 ? axes.items[i - 1] + 1 : 0) && axes.items[i] < whole->rank;
  if (!ok) return tc_op_error(op, error, "needs '%s' to list, in order, an axis for each coordinate", attribute);
  int rank = indices->rank - 1 + whole->rank;
  if (rank > TC_MAX_RANK) return tc_op_unsupported(op, error, "has more than %d axes", TC_MAX_RANK);
  return slices->rank == rank || slices->rank == rank - axes.count ||
         tc_op_error(op, error, "needs its slices to have rank %d or %d", rank, rank - axes.count);
}

static bool verify_gather(const TcOp *op, TcError *error) {
  return verify_coordinates(op, "gather_dims", type_of(op, "source"), tc_op_result(op)->type, error);
}

static bool verify_scatter(const TcOp *op, TcError *error) {
  return verify_coordinates(op, "scatter_dims", type_of(op, "dest"), type_of(op, "source"), error);
}

#define ANY_TENSOR "tensor|unranked"
#define INSERT_SLICE                                                                                                   \
  .operands = "source:tensor dest:tensor " TC_SLICE_OPERANDS, .attributes = TC_SLICE_ATTRIBUTES,                       \
  .syntax = "$source into $dest`" TC_SLICE_SYNTAX " attr-dict : type($source) into type($dest)",                       \
  .verify = verify_insert_slice, .traits = TC_MAY_TRAP
#define CONVERSION                                                                                                     \
  .operands = "source:" ANY_TENSOR, .results = "dest:" ANY_TENSOR,                                                     \
  .syntax = "$source attr-dict : type($source) to type($dest)"

static const char index_out_of_range[] = "An index is out of range.";
static const char slice_out_of_range[] = "The slice reaches outside the tensor.";
static const char negative_size[] = "A size is negative.";
static const char sizes_disagree[] = "The sizes do not agree at run time.";

static const TcOpDef ops[] = {
    {"tensor.empty", .operands = "dynamicSizes:index*", .results = "result:tensor",
     .syntax = "($dynamicSizes) attr-dict : type($result)", .verify = verify_sizes,
     .summary = "A tensor of unspecified values.", .undefined = negative_size},
    {"tensor.splat", .operands = "input dynamicSizes:index*", .results = "aggregate:tensor",
     .types = "input = element(aggregate)", .syntax = "$input{[$dynamicSizes]} attr-dict : type($aggregate)",
     .verify = verify_sizes, .summary = "One value in every element.", .undefined = negative_size},
    {"tensor.from_elements", .operands = "elements*", .results = "result:tensor", .types = "elements = element(result)",
     .syntax = "$elements attr-dict : type($result)", .verify = verify_from_elements,
     .summary = "A tensor of the given elements, in row-major order."},
    {"tensor.generate", .operands = "dynamicSizes:index*", .results = "result:tensor", .regions = 1,
     .terminator = TC_OP_TENSOR_YIELD, .syntax = "$dynamicSizes region attr-dict : type($result)",
     .verify = verify_generate, .traits = TC_MAY_TRAP, .summary = "Computes each element from its index.",
     .undefined = negative_size},
    {"tensor.yield", .operands = "value", .syntax = "$value attr-dict : type($value)",
     .traits = TC_TERMINATOR | TC_YIELD, .summary = "Gives an element to tensor.generate or tensor.pad."},

    {"tensor.dim", .operands = "source:" ANY_TENSOR " axis:index", .results = "result:index",
     .syntax = "attr-dict $source, $axis : type($source)", .types = "result = index", .traits = TC_MAY_TRAP,
     .summary = "The size of an axis.", .undefined = "There is no such axis."},
    {"tensor.rank", .operands = "tensor:" ANY_TENSOR, .results = "result", .types = "result = index",
     .syntax = "$tensor attr-dict : type($tensor)", .summary = "The number of axes."},
    {"tensor.extract", .operands = "tensor:tensor indices:index*", .results = "result",
     .types = "indices = index; result = element(tensor)", .syntax = "$tensor[$indices] attr-dict : type($tensor)",
     .verify = verify_extract, .traits = TC_MAY_TRAP, .summary = "One element.", .undefined = index_out_of_range},
    {"tensor.insert", .operands = "scalar dest:tensor indices:index*", .results = "result",
     .types = "indices = index; scalar = element(dest); result = dest",
     .syntax = "$scalar into $dest[$indices] attr-dict : type($dest)", .verify = verify_insert, .traits = TC_MAY_TRAP,
     .summary = "A copy with one element replaced.", .undefined = index_out_of_range},
    {"tensor.extract_slice", .operands = "source:tensor " TC_SLICE_OPERANDS, .results = "result:tensor",
     .attributes = TC_SLICE_ATTRIBUTES, .types = "result = elements(source)",
     .syntax = "$source`" TC_SLICE_SYNTAX " attr-dict : type($source) to type($result)", .verify = verify_extract_slice,
     .traits = TC_MAY_TRAP, .summary = "A strided box, which may drop axes of size 1.",
     .undefined = slice_out_of_range},
    {"tensor.insert_slice", INSERT_SLICE, .results = "result", .types = "source = elements(dest); result = dest",
     .summary = "A copy with a strided box replaced.", .undefined = slice_out_of_range},
    {"tensor.parallel_insert_slice", INSERT_SLICE, .types = "source = elements(dest)", .effects = TC_WRITES,
     .summary = "One iteration's part of a result of scf.forall.",
     .undefined = "The slice reaches outside the tensor, or overlaps that of another iteration."},
    {"tensor.gather", .operands = "source:tensor indices:tensor&int", .results = "result:tensor",
     .attributes = "gather_dims:ints unique:unit?", .types = "result = elements(source)",
     .syntax = "$source[$indices] gather_dims($gather_dims) {unique$unique} attr-dict : functional-type",
     .verify = verify_gather, .traits = TC_MAY_TRAP, .summary = "The slices at the given coordinates.",
     .undefined = "A coordinate is out of range, or repeats under `unique`."},
    {"tensor.scatter", .operands = "source:tensor dest:tensor indices:tensor&int", .results = "result",
     .attributes = "scatter_dims:ints unique:unit?", .types = "source = elements(dest); result = dest",
     .syntax = "$source into $dest[$indices] scatter_dims($scatter_dims) {unique$unique} attr-dict : functional-type",
     .verify = verify_scatter, .traits = TC_MAY_TRAP,
     .summary = "A copy with the slices at the given coordinates replaced.",
     .undefined = "A coordinate is out of range, or repeats."},

    {"tensor.cast", CONVERSION, .types = "dest = shape(source); dest = elements(source)", .traits = TC_MAY_TRAP,
     .summary = "Adds or forgets static sizes.", .undefined = sizes_disagree},
    {"tensor.bitcast", CONVERSION, .types = "dest = shape(source)", .verify = verify_bitcast,
     .summary = "The same bits as another element type."},
    {"tensor.expand_shape", TC_EXPAND_SHAPE_FIELDS("tensor"), .traits = TC_MAY_TRAP, .summary = "Splits axes.",
     .undefined = sizes_disagree},
    {"tensor.collapse_shape", TC_COLLAPSE_SHAPE_FIELDS("tensor"), .summary = "Merges neighbouring axes."},
    {"tensor.reshape", .operands = "source:" ANY_TENSOR " shape:tensor", .results = "result:" ANY_TENSOR,
     .types = "result = elements(source)", .syntax = "$source($shape) attr-dict : functional-type",
     .verify = tc_verify_reshape, .traits = TC_MAY_TRAP, .summary = "The same elements in a shape given at run time.",
     .undefined = sizes_disagree},
    {"tensor.concat", .operands = "inputs:tensor*", .results = "result:tensor", .attributes = "dim:i64",
     .types = "inputs = elements(result)", .syntax = "dim($dim) $inputs attr-dict : functional-type",
     .verify = verify_concat, .traits = TC_MAY_TRAP, .summary = "Joins tensors along an axis.",
     .undefined = sizes_disagree},
    {"tensor.pad", .operands = "source:tensor low:index* high:index*", .results = "result:tensor",
     .attributes = "static_low:ints static_high:ints nofold:unit?", .types = "result = elements(source)", .regions = 1,
     .terminator = TC_OP_TENSOR_YIELD,
     .syntax = "$source {nofold$nofold} low`mixed($low, $static_low) high`mixed($high, $static_high) region attr-dict"
               " : type($source) to type($result)",
     .verify = verify_pad, .traits = TC_MAY_TRAP, .summary = "Surrounds a tensor with what its region yields.",
     .undefined = sizes_disagree},
};

const TcDialect tc_dialect_tensor = {"tensor", .ops = ops, .op_count = TC_COUNT(ops)};
