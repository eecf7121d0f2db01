// Matrix products, for every dialect that keeps them whole.
#pragma once

#include "interpreter/step.h"

// How much of an f32 operand a product sees. Other operands are always seen whole.
typedef enum TcDotPrecision {
  TC_DOT_IEEE,
  TC_DOT_TF32,   // The low 13 bits of each operand are dropped.
  TC_DOT_TF32X3, // These three multiply as TC_DOT_IEEE does, and differ in the error that a wide run allows.
  TC_DOT_BF16X3,
  TC_DOT_BF16X6,
} TcDotPrecision;

typedef struct TcDot {
  TcScalarType operand; // Of `a`.
  TcScalarType result;
  TcDotPrecision precision;
  bool has_coarse_sums; // The hardware may keep fewer bits in its partial sums than the result has.
} TcDot;

// Adds a * b to `sum`, which the caller may change (see tc_out_copy). The shapes are [..., M, K], [..., K, N] and
// [..., M, N]. Each element takes its products in order of k, with one rounding for each: a fused multiply-add.
// Integers are signed, and wrap. Poison in a row of `a` or a column of `b` spreads to each sum that uses it.
bool tc_dot(TcExec *exec, const TcDot *dot, const TcData *a, const TcData *b, TcData *sum);
// The shadow of `total` plus the products of a[k] and b[k], all in f32.
TcShadow tc_add_f32_product_shadows(TcShadow total, const TcShadow *a, const TcShadow *b, int64_t depth);
