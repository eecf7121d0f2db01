// The arithmetic of tensor cores, after the measurements in arXiv 2511.10909. They take the terms of a sum in blocks,
// align the addends of each to the largest exponent, truncate them, and truncate their sum.
#include <math.h>

#include "compiler/runtime/tests/mock_cuda/ptx.h"

enum { LEAST_F32_EXPONENT = -126, F32_FRACTION_BITS = 23 };

typedef struct Adder {
  int terms;
  int fraction_bits;
} Adder;

static Adder adder_of(int capability, Type type) {
  if (type.bits == 8) return (Adder){16, 13};
  int terms = type.bits == 16 ? 8 : 4;
  return capability >= 90 ? (Adder){2 * terms, 25} : (Adder){terms, 24};
}

// Zeros and subnormals count with their format's least exponent.
static int exponent_of(double value, int least) {
  return fabs(value) < ldexp(1, least) ? least : ilogb(value);
}

static double truncated(double value, int last_place) {
  return ldexp(trunc(ldexp(value, -last_place)), last_place);
}

static double add_block(Adder adder, int least_exponent, const double *a, const double *b, double sum) {
  int largest = exponent_of(sum, LEAST_F32_EXPONENT);
  double plain = sum;
  for (int k = 0; k < adder.terms; k++) plain += a[k] * b[k];
  if (!isfinite(plain)) return plain;
  for (int k = 0; k < adder.terms; k++) {
    // A product is not normalised.
    int exponent = exponent_of(a[k], least_exponent) + exponent_of(b[k], least_exponent);
    if (exponent > largest) largest = exponent;
  }
  sum = truncated(sum, largest - adder.fraction_bits);
  for (int k = 0; k < adder.terms; k++) sum += truncated(a[k] * b[k], largest - adder.fraction_bits);
  int kept_bits = adder.fraction_bits < F32_FRACTION_BITS ? adder.fraction_bits : F32_FRACTION_BITS;
  return (float)truncated(sum, exponent_of(sum, LEAST_F32_EXPONENT) - kept_bits);
}

double ptx_tensor_core_sum(int capability, Type type, const double *a, const double *b, int count, double sum) {
  Adder adder = adder_of(capability, type);
  if (adder.terms > count) adder.terms = count;
  int least_exponent = 1 - ptx_format(type)->bias;
  for (int k = 0; k < count; k += adder.terms) sum = add_block(adder, least_exponent, a + k, b + k, sum);
  return sum;
}
