// The vector ops that compute, and vector.mask.
#include "ir/dialects/arith/elementwise.h"
#include "ir/dialects/control/control.h"
#include "ir/dialects/control/function.h"
#include "ir/dialects/vector/vector.h"
#include "ir/dialects/vector/vector_checks.h"
#include "ir/verify.h"

TcOpId tc_vector_combiner(const TcOp *op) {
  static const struct {
    const char *kind;
    TcOpId on_integers;
    TcOpId on_floats;
  } combiners[] = {
      {"add", TC_OP_ARITH_ADDI, TC_OP_ARITH_ADDF},     {"mul", TC_OP_ARITH_MULI, TC_OP_ARITH_MULF},
      {"minui", .on_integers = TC_OP_ARITH_MINUI},     {"minsi", .on_integers = TC_OP_ARITH_MINSI},
      {"maxui", .on_integers = TC_OP_ARITH_MAXUI},     {"maxsi", .on_integers = TC_OP_ARITH_MAXSI},
      {"and", .on_integers = TC_OP_ARITH_ANDI},        {"or", .on_integers = TC_OP_ARITH_ORI},
      {"xor", .on_integers = TC_OP_ARITH_XORI},        {"minnumf", .on_floats = TC_OP_ARITH_MINNUMF},
      {"maxnumf", .on_floats = TC_OP_ARITH_MAXNUMF},   {"minf", .on_floats = TC_OP_ARITH_MINIMUMF},
      {"minimumf", .on_floats = TC_OP_ARITH_MINIMUMF}, {"maximumf", .on_floats = TC_OP_ARITH_MAXIMUMF},
      {"maxf", .on_floats = TC_OP_ARITH_MAXIMUMF},
  };
  const TcAttr *kind = tc_op_attr(op, "kind");
  bool is_integer = tc_type_is_int(tc_element_type(tc_op_result(op)->type));
  for (int i = 0; i < TC_COUNT(combiners); i++) {
    if (!kind || tc_attr_has_word(kind, combiners[i].kind))
      return is_integer ? combiners[i].on_integers : combiners[i].on_floats;
  }
  return TC_OP_UNKNOWN;
}

static bool verify_kind(const TcOp *op, TcError *error) {
  return tc_vector_combiner(op) || tc_op_error(op, error, "has a kind that does not suit its element type");
}

// The source's shape without the listed dimensions is that of `reduced`.
static bool verify_reduced(const TcOp *op, TcIntList dimensions, const TcType *reduced, TcError *error) {
  const TcType *source = op->operands.items[0]->type;
  bool is_reduced[TC_MAX_RANK] = {0};
  for (int i = 0; i < dimensions.count; i++) {
    if (dimensions.items[i] < 0 || dimensions.items[i] >= source->rank)
      return tc_op_error(op, error, "reduces a dimension that %s does not have", source->spelling);
    is_reduced[dimensions.items[i]] = true;
  }
  int64_t shape[TC_MAX_RANK];
  int rank = 0;
  for (int i = 0; i < source->rank; i++) {
    if (!is_reduced[i]) shape[rank++] = source->shape[i];
  }
  return tc_verify_shape(op, "accumulator", reduced, rank, shape, error) && verify_kind(op, error);
}

static bool verify_reduction(const TcOp *op, TcError *error) {
  if (op->operands.items[0]->type->rank > 1) return tc_op_error(op, error, "needs a vector of rank 0 or 1");
  return verify_kind(op, error);
}

static bool verify_multi_reduction(const TcOp *op, TcError *error) {
  return verify_reduced(op, tc_op_ints(op, "reduction_dims"), tc_op_result(op)->type, error);
}

static bool verify_scan(const TcOp *op, TcError *error) {
  return verify_reduced(op, TC_INTS(tc_op_int(op, "reduction_dim", 0)), op->results.items[1]->type, error);
}

// The custom form spells iterator types as strings, and the generic form as attributes of the dialect.
static const TcAttr *respell_iterators(TcContext *context, const TcAttr *iterators) {
  if (!iterators || iterators->kind != TC_ATTR_ARRAY) return iterators;
  TcAttrList respelled = {0};
  for (int i = 0; i < iterators->elements.count; i++) {
    const TcAttr *iterator = iterators->elements.items[i];
    if (iterator->kind == TC_ATTR_STRING)
      iterator = tc_attr_text(context, TC_ATTR_OPAQUE,
                              tc_arena_format(&context->arena, "#vector.iterator_type<%s>", iterator->string));
    TC_PUSH(&context->arena, &respelled, iterator);
  }
  return tc_attr_array(context, respelled);
}

static bool parse_contraction_traits(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *traits = tc_parse_attr(parser);
  if (!traits) return false;
  if (traits->kind != TC_ATTR_DICTIONARY) return tc_parse_fail(parser, "expected indexing maps and iterator types");
  draft->attributes = traits->entries;
  const TcAttr *iterators = tc_attr_dict_get(draft->attributes, "iterator_types");
  tc_draft_set_attr(parser, draft, "iterator_types", respell_iterators(parser->context, iterators));
  return true;
}

static void print_contraction_traits(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " {");
  tc_print_loop_attributes(printer, op);
  const TcAttr *kind = tc_op_attr(op, "kind");
  if (kind) {
    tc_emit(printer, ", kind = ");
    tc_attr_print(printer->out, kind);
  }
  tc_emit(printer, "}");
}

TcContraction tc_vector_contraction(const TcOp *op) {
  TcAttrList iterators = tc_op_attr(op, "iterator_types")->elements;
  TcContraction space = {.rank = iterators.count};
  for (int i = 0; i < space.rank; i++) space.is_reduction[i] = tc_attr_has_word(iterators.items[i], "reduction");
  for (int operand = 0; operand < op->operands.count; operand++) {
    const TcAffineMap *map = &tc_op_attr(op, "indexing_maps")->elements.items[operand]->map;
    for (int i = 0; i < map->results.count; i++) {
      int dimension = (int)map->results.items[i]->value;
      space.dimensions[operand][i] = dimension;
      space.sizes[dimension] = op->operands.items[operand]->type->shape[i];
    }
  }
  return space;
}

// A bit for each dimension that the map picks, or -1 unless it picks `rank` different ones out of `count`.
static int picked_dimensions(const TcAttr *map, int count, int rank) {
  if (map->kind != TC_ATTR_AFFINE_MAP || map->map.dimension_count != count || map->map.results.count != rank) return -1;
  int picked = 0;
  for (int i = 0; i < rank; i++) {
    const TcAffineExpr *result = map->map.results.items[i];
    if (result->kind != TC_AFFINE_DIMENSION || picked >> result->value & 1) return -1;
    picked |= 1 << result->value;
  }
  return picked;
}

static bool verify_contraction_maps(const TcOp *op, TcError *error) {
  TcAttrList maps = tc_op_attr(op, "indexing_maps")->elements;
  TcAttrList iterators = tc_op_attr(op, "iterator_types")->elements;
  if (iterators.count > TC_MAX_RANK) return tc_op_unsupported(op, error, "has more than %d loops", TC_MAX_RANK);
  if (maps.count != op->operands.count) return tc_op_error(op, error, "needs three indexing maps");
  int picked[3];
  for (int i = 0; i < TC_COUNT(picked); i++) {
    picked[i] = picked_dimensions(maps.items[i], iterators.count, op->operands.items[i]->type->rank);
    if (picked[i] < 0) return tc_op_error(op, error, "needs map %d to pick one loop for each dimension", i);
  }
  for (int i = 0; i < iterators.count; i++) {
    const char *expected = picked[2] >> i & 1 ? "parallel" : "reduction";
    if (!((picked[0] | picked[1]) >> i & 1)) return tc_op_error(op, error, "uses loop %d in neither factor", i);
    if (!tc_attr_has_word(iterators.items[i], expected))
      return tc_op_error(op, error, "needs loop %d to be of type %s", i, expected);
  }
  return true;
}

static bool verify_contract(const TcOp *op, TcError *error) {
  if (!verify_contraction_maps(op, error)) return false;
  TcContraction space = tc_vector_contraction(op);
  if (tc_shape_element_count(space.rank, space.sizes) < 0) return tc_op_unsupported(op, error, "is too large");
  for (int operand = 0; operand < op->operands.count; operand++) {
    const TcType *type = op->operands.items[operand]->type;
    int64_t shape[TC_MAX_RANK];
    for (int i = 0; i < type->rank; i++) shape[i] = space.sizes[space.dimensions[operand][i]];
    if (!tc_verify_shape(op, "operand", type, type->rank, shape, error)) return false;
  }
  return verify_kind(op, error);
}

static int outer_shape(const TcType *lhs, const TcType *rhs, int64_t *shape) {
  shape[0] = lhs->shape[0];
  if (rhs->rank == 1) shape[1] = rhs->shape[0];
  return rhs->rank == 1 ? 2 : 1;
}

static bool infer_outer_product(TcParser *parser, TcOpDraft *draft) {
  const TcType *lhs = tc_draft_vector_type(parser, draft, 0);
  if (!lhs || lhs->rank != 1) return tc_parse_fail(parser, "expected a vector of rank 1");
  int64_t shape[2];
  int rank = outer_shape(lhs, draft->operands[1].items[0]->type, shape);
  if (tc_shape_element_count(rank, shape) < 0) return tc_parse_fail(parser, "the result has too many elements");
  TC_PUSH(parser->arena, &draft->results, tc_type_with_shape(parser->context, lhs, rank, shape));
  return true;
}

static bool verify_outer_product(const TcOp *op, TcError *error) {
  const TcType *lhs = op->operands.items[0]->type;
  const TcType *rhs = op->operands.items[1]->type;
  if (lhs->rank != 1 || rhs->rank > 1) return tc_op_error(op, error, "needs vectors of rank 1");
  int64_t shape[2];
  int rank = outer_shape(lhs, rhs, shape);
  return tc_verify_shape(op, "result", tc_op_result(op)->type, rank, shape, error) && verify_kind(op, error);
}

static int transfer_mask_shape(const TcOp *op, int64_t *shape) {
  TcTransfer transfer = tc_vector_transfer(op);
  int rank = 0;
  shape[0] = 1;
  for (int i = 0; i < transfer.rank; i++) {
    if (transfer.dimensions[i] == TC_BROADCAST) continue;
    shape[transfer.mask_dimensions[i]] = transfer.vector->shape[i];
    rank++;
  }
  return rank > 0 ? rank : 1;
}

bool tc_vector_mask_shape(const TcOp *op, int *rank, int64_t *shape) {
  const TcType *like = NULL;
  if (tc_op_is(op, TC_OP_VECTOR_TRANSFER_READ) || tc_op_is(op, TC_OP_VECTOR_TRANSFER_WRITE)) {
    *rank = transfer_mask_shape(op, shape);
  } else if (tc_op_is(op, TC_OP_VECTOR_CONTRACT)) {
    TcContraction space = tc_vector_contraction(op);
    *rank = space.rank;
    memcpy(shape, space.sizes, sizeof space.sizes);
  } else if (tc_op_is(op, TC_OP_VECTOR_REDUCTION) || tc_op_is(op, TC_OP_VECTOR_MULTI_REDUCTION)) {
    like = op->operands.items[0]->type;
  } else if (tc_op_is(op, TC_OP_VECTOR_OUTERPRODUCT) || tc_op_is(op, TC_OP_VECTOR_GATHER)) {
    like = tc_op_result(op)->type;
  } else {
    return false;
  }
  if (like) *rank = like->rank;
  for (int i = 0; like && i < like->rank; i++) shape[i] = like->shape[i];
  return true;
}

// The text usually leaves out the yield, which hands on the results of the masked op.
static bool yield_masked_results(TcParser *parser, TcOpDraft *draft) {
  TcBlock *body = draft->regions.count == 1 ? draft->regions.items[0]->first : NULL;
  if (!body || !body->last || tc_op_is(body->last, TC_OP_VECTOR_YIELD)) return true;
  TcOpDraft yield = {.operands = {body->last->results}, .origin = draft->origin};
  const TcOpInfo *info = tc_op_info(parser->context, TC_OP_VECTOR_YIELD);
  tc_op_move(tc_op_create(parser->context, info, &yield), body, NULL);
  return true;
}

static bool verify_mask(const TcOp *op, TcError *error) {
  if (!tc_verify_arguments(op, 0, (TcTypeList){0}, error) || !tc_verify_yields_results(op, 0, error)) return false;
  const TcType *mask = op->operands.items[0]->type;
  const TcValue *passthru = tc_op_operand(op, "passthru");
  if (passthru && !(tc_verify_types(op, "results", op->results, TC_TYPES(passthru->type), error) &&
                    tc_verify_shape(op, "passthru", passthru->type, mask->rank, mask->shape, error)))
    return false;

  const TcOp *masked = tc_op_body(op, 0)->first;
  if (!masked->next || !masked->info->dialect) return true;
  int rank = 0;
  int64_t shape[TC_MAX_RANK];
  if (masked->next->next || !tc_vector_mask_shape(masked, &rank, shape))
    return tc_op_error(op, error, "needs its region to hold one op that can be masked");
  return tc_verify_shape(op, "mask", mask, rank, shape, error);
}

#define KIND "kind:#vector.kind(add,mul,minui,minsi,maxui,maxsi,and,or,xor,minnumf,maxnumf,minf,maxf,minimumf,maximumf)"
#define NUMBERS "vector&int|vector&float"

static const TcOpDef ops[] = {
    {"vector.fma", .operands = "lhs:vector&float rhs acc", .results = "result",
     .types = "rhs = lhs; acc = lhs; result = lhs", .syntax = "$lhs, $rhs, $acc attr-dict : type($lhs)",
     .traits = TC_ELEMENTWISE, .summary = "lhs * rhs + acc, rounded once."},
    {"vector.reduction", .operands = "vector:" NUMBERS " acc?", .results = "dest",
     .attributes = KIND " " TC_FASTMATH_ATTRIBUTE, .types = "dest = element(vector); acc = element(vector)",
     .syntax = "$kind, $vector {, $acc} " TC_FASTMATH_SYNTAX " attr-dict : type($vector) into type($dest)",
     .verify = verify_reduction, .summary = "Combines all the elements."},
    {"vector.multi_reduction", .operands = "source:" NUMBERS " acc", .results = "dest",
     .attributes = KIND " reduction_dims:ints", .types = "dest = acc; acc = dest; dest = elements(source)",
     .syntax = "$kind, $source, $acc attr-dict $reduction_dims : type($source) to type($dest)",
     .verify = verify_multi_reduction, .summary = "Combines elements along some dimensions into an accumulator."},
    {"vector.scan", .operands = "source:" NUMBERS " initial_value:vector", .results = "dest accumulated_value",
     .attributes = KIND " reduction_dim:i64 inclusive:bool",
     .types = "dest = source; accumulated_value = initial_value; initial_value = elements(source)",
     .syntax = "$kind, $source, $initial_value attr-dict : type($source), type($initial_value)", .verify = verify_scan,
     .summary = "Running combinations along a dimension."},
    {"vector.contract", .operands = "lhs:" NUMBERS " rhs:" NUMBERS " acc:int|float", .results = "result",
     .attributes = "indexing_maps:array iterator_types:array " KIND "?", .types = "result = acc; acc = result",
     .syntax = "custom $lhs, $rhs, $acc attr-dict : type($lhs), type($rhs) into type($result)",
     .parse = parse_contraction_traits, .print = print_contraction_traits,
     .custom_attributes = "indexing_maps iterator_types kind", .verify = verify_contract, .traits = TC_CONTRACTION,
     .summary =
         "Combines products into an accumulator. Narrower factors are widened first, signless integers as signed."},
    {"vector.outerproduct", .operands = "lhs:" NUMBERS " rhs:scalar|vector acc?", .results = "result:vector",
     .attributes = KIND "?", .types = "rhs = elements(lhs); result = elements(lhs); acc = result",
     .syntax = "$lhs, $rhs {, $acc} attr-dict : type($lhs), type($rhs) custom", .parse = infer_outer_product,
     .print = tc_print_nothing, .verify = verify_outer_product, .traits = TC_CONTRACTION,
     .summary = "The product of each pair of elements, combined with any accumulator."},
    {"vector.mask", .operands = "mask:vector&bool passthru?", .results = "results*", .regions = 1,
     .terminator = TC_OP_VECTOR_YIELD,
     .syntax = "$mask {, $passthru} region attr-dict : type($mask) {-> type($results)}",
     .upgrade = yield_masked_results, .verify = verify_mask, .summary = "Runs one op on the lanes that are on."},
    {"vector.yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD,
     .summary = "Gives the results of vector.mask."},
};

const TcDialect tc_dialect_vector_math = {"vector", .ops = ops, .op_count = TC_COUNT(ops)};
