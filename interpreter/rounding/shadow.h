// What a wide run carries beside each lane, so that rounding can be told from a changed result.
// The run itself is unchanged: branches, addresses and outputs still follow the program's own values.
#pragma once

#include "ir/float_format.h"

typedef enum TcShadowFlag {
  TC_SHADOW_KNOWN = 1 << 0,      // Without it the lane is exact, and the other fields mean nothing.
  TC_SHADOW_ANY_ZERO = 1 << 1,   // If the lane is zero its sign is free: addition made it, or nsz applied.
  TC_SHADOW_FLOAT_BITS = 1 << 2, // An integer lane that holds a float's bits, with that float's shadow.
  // These two pass from operands to results.
  TC_SHADOW_REWRITABLE = 1 << 3, // fastmath flags let a pass change how it is computed.
  TC_SHADOW_UNTRACKED = 1 << 4,  // Its wide value has the program's own rounding in it.
  TC_SHADOW_INHERITED = TC_SHADOW_REWRITABLE | TC_SHADOW_UNTRACKED,
} TcShadowFlag;

// On an integer lane, a known shadow means that rounding upstream could have changed it, by up to `error`.
typedef struct TcShadow {
  double wide;  // The lane's formula, evaluated in f64.
  double error; // Any legal evaluation, with its sums in any order, lies within this of `wide`. May be infinite.
  // `wide` of any program with the same formula lies within this of the true value. It holds the budgets of
  // elementary functions and the rounding of constants, and next to nothing for the order of sums. May be infinite.
  double slack;
  double magnitude;   // Of a sum: the total size of its terms.
  uint32_t additions; // Of a sum: how many additions made it.
  uint32_t flags;
  // Of a product: by how much its factors above 1 enlarge it, and those below 1 shrink it. Else 0.
  float gain;
  float loss;
} TcShadow;

// How far an implementation of a function may be from the true value.
typedef struct TcBudget {
  double ulps;
  double absolute; // In ULPs of 1.
  bool is_shared;  // Both versions use this implementation, so it adds no slack.
} TcBudget;

// GPUs divide to within 2 ULPs, and a product with the reciprocal is as close.
#define TC_QUOTIENT_BUDGET ((TcBudget){.ulps = 2})

// Half the distance from 1 to the next float.
double tc_unit_roundoff(const TcFloatFormat *format);

TcShadow tc_shadow_exact(double value);
// A constant, which a pass may have folded from others, rounding as it did so.
TcShadow tc_shadow_constant(const TcFloatFormat *format, double value);
TcShadow tc_shadow_bounded(double wide, double error, double slack);
// A value about which nothing is known.
TcShadow tc_shadow_unbounded(double value);
// Adds one rounding to the format.
TcShadow tc_shadow_round(const TcFloatFormat *format, TcShadow value);
// Adds an approximation, such as a product of tf32 operands. It counts in `slack` too.
TcShadow tc_shadow_approximate(const TcFloatFormat *format, TcShadow value, TcBudget budget);
TcShadow tc_shadow_add(const TcFloatFormat *format, TcShadow a, TcShadow b);
TcShadow tc_shadow_multiply(const TcFloatFormat *format, TcShadow a, TcShadow b);
TcShadow tc_shadow_divide(const TcFloatFormat *format, TcShadow a, TcShadow b, TcBudget budget);

// The sum of a[i] * b[i] in closed form, ready for tc_shadow_add. Each product may be `ulps` f32 ULPs off. False if a
// factor is not finite or the sum may overflow, which only one product and one sum at a time can tell apart.
bool tc_shadow_sum_of_products(const TcFloatFormat *format, const TcFloatFormat *sum_format, double ulps,
                               const TcShadow *a, const TcShadow *b, int64_t count, TcShadow *sum);
