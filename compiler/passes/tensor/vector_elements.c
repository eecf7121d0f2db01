// Turns memrefs of vectors into memrefs of scalars, with the vectors' dimensions as their last.
//
//   memref.load %m[%i] : memref<8xvector<4xf32>>    =>    vector.load %m[%i, 0] : memref<8x4xf32>, vector<4xf32>
#include "compiler/build/vectors.h"
#include "ir/dialects/tile/tile_ops.h"

static const TcType *with_scalar_elements(TcContext *context, const TcType *type) {
  if (type->kind != TC_TYPE_MEMREF || type->layout || !tc_type_is_tile(type->element)) return type;
  const TcType *vector = type->element;
  if (type->rank + vector->rank > TC_MAX_RANK) return type;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < type->rank + vector->rank; i++)
    shape[i] = i < type->rank ? type->shape[i] : vector->shape[i - type->rank];
  return tc_type_get(context, &(TcType){.kind = TC_TYPE_MEMREF,
                                        .rank = type->rank + vector->rank,
                                        .shape = shape,
                                        .element = vector->element,
                                        .space = type->space});
}

static bool any_holds_vectors(TcContext *context, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (with_scalar_elements(context, values.items[i]->type) != values.items[i]->type) return true;
  }
  return false;
}

// The ops for which a change of types is not enough.
static bool needs_rule(const TcOp *op) {
  static const TcOpId indifferent[] = {TC_OP_MEMREF_ALLOC, TC_OP_MEMREF_ALLOCA, TC_OP_MEMREF_DEALLOC,
                                       TC_OP_MEMREF_COPY,  TC_OP_MEMREF_DIM,    TC_OP_ARITH_SELECT};
  if (!any_holds_vectors(op->context, op->operands) && !any_holds_vectors(op->context, op->results)) return false;
  for (int i = 0; i < TC_COUNT(indifferent); i++) {
    if (tc_op_is(op, indifferent[i])) return false;
  }
  return !tc_op_in_dialect(op, TC_DIALECT_SCF) && !tc_op_in_dialect(op, TC_DIALECT_CF) &&
         !tc_op_in_dialect(op, TC_DIALECT_FUNC);
}

// A load or a store of one element, in the memref or the vector dialect.
static bool lower_access(TcRewriter *rewriter, TcOp *op) {
  bool is_store = op->results.count == 0;
  TcValue *memref = op->operands.items[is_store];
  const TcType *vector = is_store ? op->operands.items[0]->type : tc_op_result(op)->type;
  if (vector != memref->type->element) return false;
  TcOpDraft draft = {.results = {&vector, !is_store, 0}};
  for (int i = 0; i < op->operands.count; i++)
    TC_PUSH(rewriter->run->scratch, &draft.operands[0], tc_converted(rewriter, op->operands.items[i]));
  for (int i = 0; i < vector->rank; i++)
    TC_PUSH(rewriter->run->scratch, &draft.operands[0], tc_build_index(&rewriter->builder, 0));
  return tc_replace_op(
      rewriter, op, tc_build(&rewriter->builder, is_store ? TC_OP_VECTOR_STORE : TC_OP_VECTOR_LOAD, &draft)->results);
}

static bool lower_type_cast(TcRewriter *rewriter, TcOp *op) {
  TcValue *source = op->operands.items[0];
  if (with_scalar_elements(op->context, source->type) != with_scalar_elements(op->context, tc_op_result(op)->type))
    return false;
  return tc_replace_op(rewriter, op, TC_VALUES(tc_converted(rewriter, source)));
}

bool tc_lower_vector_elements(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {
      TC_RULE(TC_OP_MEMREF_LOAD, lower_access),         TC_RULE(TC_OP_MEMREF_STORE, lower_access),
      TC_RULE(TC_OP_VECTOR_LOAD, lower_access),         TC_RULE(TC_OP_VECTOR_STORE, lower_access),
      TC_RULE(TC_OP_VECTOR_TYPE_CAST, lower_type_cast),
  };
  TcConversion conversion = {
      .is_illegal = needs_rule, .rules = rules, .rule_count = TC_COUNT(rules), .convert_type = with_scalar_elements};
  return tc_convert(run, root, &conversion);
}
