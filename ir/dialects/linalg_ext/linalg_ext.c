#include "ir/dialects/linalg_ext/linalg_ext.h"

#include "ir/dialects/control/function.h"
#include "ir/text/parser.h"
#include "ir/verify.h"

static const TcType *type_of(const TcOp *op, int operand) {
  return op->operands.items[operand]->type;
}

static bool verify_operands(const TcOp *op, int fewest_inputs, int most_inputs, int outputs, TcError *error) {
  TcValueList written = tc_op_operands(op, "outputs");
  int inputs = op->operands.count - written.count;
  if (inputs < fewest_inputs || inputs > most_inputs || written.count == 0 || (outputs > 0 && written.count != outputs))
    return tc_op_error(op, error, "cannot take %d inputs and %d outputs", inputs, written.count);
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *element = tc_element_type(type_of(op, i));
    if (tc_type_is_shaped(element)) return tc_op_unsupported(op, error, "has elements of type %s", element->spelling);
    if (i >= inputs && type_of(op, i)->kind != written.items[0]->type->kind)
      return tc_op_error(op, error, "cannot have both tensors and memrefs as outputs");
  }
  TcTypeList results = tc_types_of(&op->context->arena, written);
  if (written.items[0]->type->kind == TC_TYPE_MEMREF) results.count = 0;
  return tc_verify_types(op, "results", op->results, results, error);
}

static bool verify_axis(const TcOp *op, TcError *error) {
  int64_t axis = tc_op_int(op, "dimension", 0);
  return (axis >= 0 && axis < type_of(op, 0)->rank) || tc_op_error(op, error, "names an axis that it does not have");
}

static bool verify_like_first(const TcOp *op, int operand, int rank, TcError *error) {
  return (type_of(op, operand)->element == type_of(op, 0)->element && type_of(op, operand)->rank == rank) ||
         tc_op_error(op, error, "needs operand %d to have rank %d, and the elements of operand 0", operand, rank);
}

static bool verify_combiner(const TcOp *op, const TcType *result, TcError *error) {
  const TcType *element = type_of(op, 0)->element;
  return tc_verify_arguments(op, 0, TC_TYPES(element, element), error) &&
         tc_verify_yield(op, 0, TC_TYPES(result), error);
}

// IREE prints them in the custom form too.
static bool drop_segment_sizes(TcParser *parser, TcOpDraft *draft) {
  tc_draft_set_attr(parser, draft, "operandSegmentSizes", NULL);
  return true;
}

static bool verify_scan(const TcOp *op, TcError *error) {
  return verify_operands(op, 1, 1, 2, error) && verify_axis(op, error) &&
         verify_like_first(op, 1, type_of(op, 0)->rank, error) &&
         verify_like_first(op, 2, type_of(op, 0)->rank - 1, error) &&
         verify_combiner(op, type_of(op, 0)->element, error);
}

static bool verify_sort(const TcOp *op, TcError *error) {
  int count = tc_op_group(op, "outputs").count;
  int inputs = op->operands.count > count ? count : 0;
  if (!verify_operands(op, inputs, inputs, 0, error) || !verify_axis(op, error)) return false;
  TcTypeList pairs = {0};
  for (int i = 0; i < count; i++) {
    const TcType *output = type_of(op, inputs + i);
    if (!tc_shapes_agree(output, type_of(op, 0)) || !tc_shapes_agree(output, type_of(op, i)) ||
        output->element != type_of(op, i)->element)
      return tc_op_error(op, error, "needs operands of one shape, and outputs like its inputs");
    for (int side = 0; side < 2; side++) TC_PUSH(&op->context->arena, &pairs, output->element);
  }
  return tc_verify_arguments(op, 0, pairs, error) &&
         tc_verify_yield(op, 0, TC_TYPES(tc_type_integer(op->context, 1)), error);
}

static bool verify_topk(const TcOp *op, TcError *error) {
  if (!verify_operands(op, 1, 2, 2, error) || !verify_axis(op, error)) return false;
  int inputs = op->operands.count - 2;
  int rank = type_of(op, 0)->rank;
  const TcType *positions = type_of(op, inputs + 1);
  if (!tc_type_is_int(positions->element) || positions->rank != rank ||
      (inputs == 2 && (type_of(op, 1)->element != positions->element || type_of(op, 1)->rank != rank)))
    return tc_op_error(op, error, "needs indices that are integers of one type, with the rank of the values");
  return verify_like_first(op, inputs, rank, error) && verify_combiner(op, tc_type_integer(op->context, 1), error);
}

static int indexed_operand(const TcOp *op) {
  return tc_op_is(op, TC_OP_IREE_LINALG_EXT_GATHER) ? 0 : op->operands.count - 1;
}

TcIndexing tc_indexing_of(const TcOp *op) {
  int indexed = indexed_operand(op);
  int index_rank = type_of(op, 1)->rank;
  TcIndexing indexing = {.axes = tc_op_ints(op, "dimension_map")};
  // The slices of tm_tensor may keep the indexed axes.
  int batch_rank =
      type_of(op, op->operands.count - 1 - indexed)->rank - (type_of(op, indexed)->rank - indexing.axes.count);
  indexing.has_depth_axis = tc_op_is(op, TC_OP_TM_TENSOR_SCATTER) || batch_rank != index_rank;
  indexing.batch_rank = index_rank - indexing.has_depth_axis;
  return indexing;
}

static bool verify_indexing(const TcOp *op, TcError *error) {
  if (!verify_operands(op, 2, 3, 1, error)) return false;
  int last = op->operands.count - 1;
  int rank = type_of(op, indexed_operand(op))->rank;
  TcIndexing indexing = tc_indexing_of(op);
  int slice_rank = type_of(op, last - indexed_operand(op))->rank - indexing.batch_rank;
  bool ok = indexing.batch_rank >= 0 && slice_rank >= 0 && slice_rank <= rank &&
            tc_type_is_int(type_of(op, 1)->element) && type_of(op, 0)->element == type_of(op, last)->element &&
            (indexing.has_depth_axis || indexing.axes.count == 1);
  for (int i = 0; i < indexing.axes.count; i++) ok &= indexing.axes.items[i] >= 0 && indexing.axes.items[i] < rank;
  if (last == 3) ok &= tc_type_is_int(type_of(op, 2)->element) && type_of(op, 2)->rank == indexing.batch_rank;
  if (!ok) return tc_op_error(op, error, "has indices or a 'dimension_map' that do not fit its other operands");
  return op->regions.count == 0 || verify_combiner(op, type_of(op, 0)->element, error);
}

static bool verify_map_store(const TcOp *op, TcError *error) {
  if (!verify_operands(op, 1, 1, 1, error) || !verify_like_first(op, 1, type_of(op, 1)->rank, error)) return false;
  const TcType *types[TC_MAX_RANK + 1];
  for (int i = 0; i < TC_COUNT(types); i++) types[i] = tc_type_index(op->context);
  if (!tc_verify_arguments(op, 0, (TcTypeList){types, type_of(op, 0)->rank, 0}, error)) return false;
  types[type_of(op, 1)->rank] = tc_type_integer(op->context, 1);
  return tc_verify_yield(op, 0, (TcTypeList){types, type_of(op, 1)->rank + 1, 0}, error);
}

unsigned tc_loops_of_map(const TcAffineMap *map) {
  unsigned loops = 0;
  for (int i = 0; i < map->results.count; i++) loops |= 1U << map->results.items[i]->value;
  return loops;
}

// The batch, and then two of the four last loops: queries, features, keys, and the features of values.
static TcAffineMap batched_map(TcArena *arena, int rank, int row, int column) {
  int64_t loops[TC_MAX_RANK];
  for (int i = 0; i < rank - 2; i++) loops[i] = i;
  loops[rank - 2] = rank - 2 + row;
  loops[rank - 1] = rank - 2 + column;
  return tc_affine_projection(arena, rank + 2, (TcIntList){loops, rank, 0});
}

TcAttention tc_attention_of(TcArena *arena, const TcOp *op) {
  enum { QUERIES, FEATURES, KEYS, VALUE_FEATURES };
  bool is_plain = tc_op_is(op, TC_OP_TM_TENSOR_ATTENTION);
  int output = op->operands.count - 1;
  TcAffineMap *maps = TC_NEW_ARRAY(arena, TcAffineMap, op->operands.count);
  TcAttention attention = {
      .scale = is_plain ? -1 : 3, .mask = output > 4 - is_plain ? output - 1 : -1, .output = output, .maps = maps};
  if (is_plain) {
    int rank = type_of(op, 0)->rank;
    maps[TC_QUERY] = batched_map(arena, rank, QUERIES, FEATURES);
    maps[TC_KEY] = batched_map(arena, rank, KEYS, FEATURES);
    maps[TC_VALUE] = batched_map(arena, rank, KEYS, VALUE_FEATURES);
    if (attention.mask >= 0) maps[attention.mask] = batched_map(arena, rank, QUERIES, KEYS);
    maps[output] = batched_map(arena, rank, QUERIES, VALUE_FEATURES);
  }
  for (int i = 0; !is_plain && i <= output; i++) maps[i] = tc_op_attr(op, "indexing_maps")->elements.items[i]->map;
  attention.loop_count = maps[0].dimension_count;
  attention.key_loops = tc_loops_of_map(&maps[TC_VALUE]) & ~tc_loops_of_map(&maps[output]);
  return attention;
}

static bool has_projections(const TcOp *op) {
  TcAttrList maps = tc_op_attr(op, "indexing_maps")->elements;
  bool ok = maps.count == op->operands.count;
  for (int i = 0; ok && i < maps.count; i++) {
    const TcAffineMap *map = &maps.items[i]->map;
    ok = maps.items[i]->kind == TC_ATTR_AFFINE_MAP && map->dimension_count <= TC_MAX_RANK &&
         map->dimension_count == maps.items[0]->map.dimension_count;
    for (int axis = 0; ok && axis < map->results.count; axis++)
      ok = map->results.items[axis]->kind == TC_AFFINE_DIMENSION;
    ok = ok && __builtin_popcount(tc_loops_of_map(map)) == map->results.count;
  }
  return ok;
}

static bool verify_attention(const TcOp *op, TcError *error) {
  bool is_plain = tc_op_is(op, TC_OP_TM_TENSOR_ATTENTION);
  if (!verify_operands(op, 4 - is_plain, 5 - is_plain, 1, error)) return false;
  int rank = type_of(op, 0)->rank;
  if (is_plain ? rank < 2 || rank > TC_MAX_RANK - 2 : !has_projections(op))
    return tc_op_error(op, error, "needs matrices, whose axes are each one loop");
  TcAttention attention = tc_attention_of(&op->context->arena, op);
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *element = tc_element_type(type_of(op, i));
    if (type_of(op, i)->rank != attention.maps[i].results.count)
      return tc_op_error(op, error, "needs operand %d to have rank %d", i, attention.maps[i].results.count);
    if (!element->format && !(i == attention.mask && tc_type_is_int(element)))
      return tc_op_error(op, error, "needs floats");
  }
  if (is_plain) return true;
  const TcBlock *body = tc_op_body(op, 0);
  const TcType *score = body && body->arguments.count == 1 ? body->arguments.items[0]->type : NULL;
  return score ? tc_verify_yield(op, 0, TC_TYPES(score), error)
               : tc_op_error(op, error, "needs a region that takes a score");
}

#define SHAPED "tensor|memref"
#define OPERANDS(inputs)                                                                                               \
  .operands = "inputs:" inputs "* outputs:" SHAPED "*", .results = "results*", .traits = TC_MAY_TRAP,                  \
  .effects = TC_READS | TC_WRITES
#define INS_OUTS "{ins($inputs : type($inputs))} outs($outputs : type($outputs))"
#define RESULTS " {-> type($results)}"
#define BODY(yield) .regions = 1, .terminator = (yield)

#define SCAN(yield)                                                                                                    \
  OPERANDS(SHAPED), BODY(yield), .attributes = "dimension:i64 inclusive:bool", .verify = verify_scan,                  \
      .syntax = "attr-dict dimension($dimension) inclusive($inclusive) " INS_OUTS " region" RESULTS,                   \
      .older_syntax = {"dimension($dimension) inclusive($inclusive) attr-dict " INS_OUTS " region" RESULTS},           \
      .summary =                                                                                                       \
          "Running totals along an axis, and the last of them. An exclusive scan starts from the second output."
#define SORT(yield)                                                                                                    \
  OPERANDS(SHAPED), BODY(yield), .attributes = "dimension:i64 is_stable:bool?", .verify = verify_sort,                 \
      .syntax = "attr-dict dimension($dimension) {is_stable($is_stable)} " INS_OUTS " region" RESULTS,                 \
      .summary = "A bubble sort along an axis, of the inputs if there are any. It swaps neighbours unless the region " \
                 "says that they are in order, but a stable one keeps ties."
#define SCATTER(yield)                                                                                                 \
  OPERANDS(SHAPED), BODY(yield), .attributes = "dimension_map:ints unique_indices:bool", .verify = verify_indexing,    \
      .summary = "Combines each update with the element that its index names.",                                        \
      .undefined = "An index is out of range, but IREE's drops the update and warns. With `unique_indices`, an "       \
                   "element that is updated twice is unspecified."
#define YIELD TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD, .summary = "Ends a region."

static const TcOpDef tm_tensor_ops[] = {
    {"tm_tensor.scan", SCAN(TC_OP_TM_TENSOR_YIELD)},
    {"tm_tensor.sort", SORT(TC_OP_TM_TENSOR_YIELD)},
    {"tm_tensor.scatter", SCATTER(TC_OP_TM_TENSOR_YIELD),
     .syntax = "attr-dict unique_indices($unique_indices) " INS_OUTS " region" RESULTS},
    {"tm_tensor.attention", OPERANDS(SHAPED), .syntax = "attr-dict " INS_OUTS RESULTS, .verify = verify_attention,
     .summary = "softmax(Q K^T / sqrt(features) + mask) V. A query whose keys are all masked gives zeros."},
    {"tm_tensor.yield", YIELD},
};

static const TcOpDef iree_ops[] = {
    {"iree_linalg_ext.scan", SCAN(TC_OP_IREE_LINALG_EXT_YIELD), .upgrade = drop_segment_sizes},
    {"iree_linalg_ext.sort", SORT(TC_OP_IREE_LINALG_EXT_YIELD)},
    {"iree_linalg_ext.scatter", SCATTER(TC_OP_IREE_LINALG_EXT_YIELD),
     .syntax = "attr-dict dimension_map = $dimension_map unique_indices($unique_indices) " INS_OUTS " region" RESULTS},
    {"iree_linalg_ext.gather", OPERANDS(SHAPED), .attributes = "dimension_map:ints", .verify = verify_indexing,
     .syntax = "attr-dict dimension_map = $dimension_map " INS_OUTS RESULTS, .summary = "The slices that indices name.",
     .undefined = "An index is out of range."},
    {"iree_linalg_ext.topk", OPERANDS(SHAPED), BODY(TC_OP_IREE_LINALG_EXT_YIELD), .attributes = "dimension:i64",
     .syntax = "attr-dict dimension($dimension) " INS_OUTS " region" RESULTS, .verify = verify_topk,
     .summary = "Inserts each value, and its index, into the sorted outputs."},
    {"iree_linalg_ext.map_store", .older_names = "iree_linalg_ext.map_scatter", OPERANDS(SHAPED "|vector"),
     BODY(TC_OP_IREE_LINALG_EXT_YIELD), .verify = verify_map_store,
     .syntax = "attr-dict $inputs into $outputs region : type($inputs) into type($outputs)" RESULTS,
     .summary = "Stores each element where the region says, if it says so.", .undefined = "An index is out of range."},
    {"iree_linalg_ext.attention", .operands = "inputs:" SHAPED "|scalar* outputs:" SHAPED "*", .results = "results*",
     .traits = TC_MAY_TRAP, .effects = TC_READS | TC_WRITES, .hints = "decomposition_config",
     BODY(TC_OP_IREE_LINALG_EXT_YIELD), .attributes = "indexing_maps:array", .verify = verify_attention,
     .syntax = "attr-dict " INS_OUTS " region" RESULTS,
     .summary =
         "softmax(Q K^T * scale + mask) V. The region must leave scores as they are, and each query needs a key."},
    {"iree_linalg_ext.yield", YIELD},
};

const TcDialect tc_dialect_tm_tensor = {"tm_tensor", .ops = tm_tensor_ops, .op_count = TC_COUNT(tm_tensor_ops)};
const TcDialect tc_dialect_iree_linalg_ext = {"iree_linalg_ext", .ops = iree_ops, .op_count = TC_COUNT(iree_ops)};
