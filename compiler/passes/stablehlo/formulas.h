// Shorthand for formulas on floats. Each builds with the `builder` that is in scope.
#pragma once

#include "compiler/build/fold.h"
#include "compiler/passes/stablehlo/lowering.h"

#define ADD(a, b) TC_EMIT(builder, TC_OP_ARITH_ADDF, a, b)
#define SUBTRACT(a, b) TC_EMIT(builder, TC_OP_ARITH_SUBF, a, b)
#define MULTIPLY(a, b) TC_EMIT(builder, TC_OP_ARITH_MULF, a, b)
#define DIVIDE(a, b) TC_EMIT(builder, TC_OP_ARITH_DIVF, a, b)
#define APPLY(function, a) TC_EMIT(builder, function, a)
#define SELECT(condition, a, b) TC_EMIT(builder, TC_OP_ARITH_SELECT, condition, a, b)
#define HOLDS(predicate, a, b) tc_build_comparison(builder, TC_OP_ARITH_CMPF, predicate, a, b)
#define F64(value) tc_build_float(builder, tc_type_float(builder->context, &tc_f64), value)
#define INDEX(value) tc_build_index(builder, value)
