// Constant folding and algebraic identities. The arithmetic here is the compiler's own.
#pragma once

#include "ir/builder.h"

// As arith.cmpi numbers them.
typedef enum TcIntPredicate {
  TC_EQ,
  TC_NE,
  TC_SLT,
  TC_SLE,
  TC_SGT,
  TC_SGE,
  TC_ULT,
  TC_ULE,
  TC_UGT,
  TC_UGE,
} TcIntPredicate;

// A value that refines the op's one result: an existing one, or a constant built before the op. NULL if there is none.
TcValue *tc_fold(TcOp *op);
// Gives the result of an op that was just built, or what it folds to. Then the op is erased.
TcValue *tc_fold_built(TcValue *result);

// Like tc_build_value, with folding.
TcValue *tc_build_folded(const TcBuilder *builder, TcOpId id, const TcType *type, TcValueList operands);
TcValue *tc_build_folded_compare(const TcBuilder *builder, TcIntPredicate predicate, TcValue *lhs, TcValue *rhs);
// `name` is arith.cmpi or arith.cmpf, and `predicate` a word such as "slt".
TcValue *tc_build_comparison(const TcBuilder *builder, TcOpId id, const char *predicate, TcValue *lhs, TcValue *rhs);
// Either may be NULL, for true.
TcValue *tc_build_conjunction(const TcBuilder *builder, TcValue *a, TcValue *b);
// Extends or truncates integers and indices to another element type.
TcValue *tc_build_int_resize(const TcBuilder *builder, TcValue *value, const TcType *element, bool is_signed);

// Whether the value is this integer, or a splat of it.
bool tc_value_equals_int(const TcValue *value, int64_t constant);
// The attribute of a constant that is a scalar or a splat; else NULL.
const TcAttr *tc_uniform_constant(const TcValue *value);
