// Arithmetic on single doubles and complex doubles that gives the same bits on every machine, as libm's need not.
#pragma once

#include <complex.h>
#include <math.h>

#define SLEEF(name, accuracy) Sleef_cinz_##name##d1_##accuracy##purec
double SLEEF(exp, u10)(double), SLEEF(expm1, u10)(double), SLEEF(log, u10)(double), SLEEF(log1p, u10)(double);
double SLEEF(sin, u10)(double), SLEEF(cos, u10)(double), SLEEF(tan, u10)(double), SLEEF(cbrt, u10)(double);
double SLEEF(sinh, u10)(double), SLEEF(cosh, u10)(double), SLEEF(asinh, u10)(double), SLEEF(tgamma, u10)(double);
double SLEEF(sinpi, u05)(double), SLEEF(cospi, u05)(double);
double SLEEF(hypot, u05)(double, double), SLEEF(atan2, u10)(double, double), SLEEF(pow, u10)(double, double);

typedef double complex TcComplex;

static inline TcComplex tc_pair(double real, double imaginary) {
  return __builtin_complex(real, imaginary);
}

static inline double tc_modulus(TcComplex z) {
  return cimag(z) == 0 ? fabs(creal(z)) : SLEEF(hypot, u05)(creal(z), cimag(z));
}

static inline TcComplex tc_scaled(TcComplex z, double factor) {
  return tc_pair(creal(z) * factor, cimag(z) * factor);
}

// These two keep real numbers real, even beside an infinity.
static inline TcComplex tc_times(TcComplex a, TcComplex b) {
  if (cimag(a) == 0 && cimag(b) == 0) return creal(a) * creal(b);
  return tc_pair(creal(a) * creal(b) - cimag(a) * cimag(b), creal(a) * cimag(b) + cimag(a) * creal(b));
}

// Smith's way, which does not overflow before the quotient does.
static inline TcComplex tc_over(TcComplex a, TcComplex b) {
  if (cimag(b) == 0) return tc_pair(creal(a) / creal(b), cimag(a) == 0 ? 0 : cimag(a) / creal(b));
  if (fabs(creal(b)) < fabs(cimag(b))) {
    a = tc_pair(cimag(a), -creal(a));
    b = tc_pair(cimag(b), -creal(b));
  }
  double ratio = cimag(b) / creal(b);
  double divisor = creal(b) + cimag(b) * ratio;
  return tc_pair((creal(a) + cimag(a) * ratio) / divisor, (cimag(a) - creal(a) * ratio) / divisor);
}
