// The shadow of a dot product in closed form, which is many times faster than one product and one sum at a time.
#pragma once

#include "interpreter/rounding/shadow.h"

// The sum of a[i] * b[i], ready for tc_shadow_add. Each product may be `ulps` f32 ULPs off. False if a factor is not
// finite or the sum may overflow, which only the term-by-term way can tell apart.
bool tc_shadow_sum_of_products(const TcFloatFormat *format, const TcFloatFormat *sum_format, double ulps,
                               const TcShadow *a, const TcShadow *b, int64_t count, TcShadow *sum);
