// Arithmetic on indices and on tiles of them, folded where the operands are constants.
#pragma once

#include "ir/builder.h"

TcValue *tc_index_add(const TcBuilder *builder, TcValue *a, TcValue *b);
TcValue *tc_index_sub(const TcBuilder *builder, TcValue *a, TcValue *b);
TcValue *tc_index_mul(const TcBuilder *builder, TcValue *a, TcValue *b);

// The value of an expression that has no symbols.
TcValue *tc_index_evaluate(const TcBuilder *builder, const TcAffineExpr *expression, TcValueList dimensions);
TcValueList tc_index_apply(const TcBuilder *builder, const TcAffineMap *map, TcValueList dimensions);
// The sum of each index times its stride.
TcValue *tc_index_offset(const TcBuilder *builder, TcValueList indices, TcValueList strides);
// Whether each index is at least 0 and less than its size.
TcValue *tc_index_within(const TcBuilder *builder, TcValueList indices, TcValueList sizes);
