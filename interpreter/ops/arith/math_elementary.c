// Elementary functions: SLEEF's, in f64, rounded once more to the op's format. Its `cinz` variants give the same bits
// on every machine and at every vector width, which the system's libm does not promise.
//
// Each budget says how far another implementation may be from the true value; docs/reference/semantics.md lists them.
#include <math.h>

#include "interpreter/values/two_results.h"

#if defined(__x86_64__)
typedef double Vector4 __attribute__((vector_size(4 * sizeof(double)), aligned(sizeof(double)), may_alias));
typedef double Vector8 __attribute__((vector_size(8 * sizeof(double)), aligned(sizeof(double)), may_alias));

// Defines NAME_in_WIDTH, which does all whole vectors. sleef.h declares a variant only in a file that is built for it.
#define IN_VECTORS(name, accuracy, width, feature, variant)                                                            \
  __attribute__((target(feature))) Vector##width Sleef_cinz_##name##d##width##_##accuracy##variant(Vector##width);     \
  __attribute__((target(feature))) static int64_t name##_in_##width(const TcLane *in, TcLane *out, int64_t count) {    \
    int64_t done = 0;                                                                                                  \
    for (; done + (width) <= count; done += (width))                                                                   \
      *(Vector##width *)(out + done) =                                                                                 \
          Sleef_cinz_##name##d##width##_##accuracy##variant(*(const Vector##width *)(in + done));                      \
    return done;                                                                                                       \
  }
#define MANY_LANES(name, accuracy)                                                                                     \
  IN_VECTORS(name, accuracy, 4, "avx", avx)                                                                            \
  IN_VECTORS(name, accuracy, 8, "avx512f", avx512fnofma)
#define LANES_DONE_IN_VECTORS(name, in, out, count)                                                                    \
  (__builtin_cpu_supports("avx512f") ? name##_in_8(in, out, count)                                                     \
   : __builtin_cpu_supports("avx")   ? name##_in_4(in, out, count)                                                     \
                                     : 0)
#else
#define MANY_LANES(name, accuracy)
#define LANES_DONE_IN_VECTORS(name, in, out, count) 0
#endif

#define APPROXIMATE(relative, fixed) .rule = TC_RULE_APPROXIMATE, .budget = {.ulps = (relative), .absolute = (fixed)}

// SLEEF gives up at the far ends of f64 for some functions. `mend` takes the operand and SLEEF's result.
#define ELEMENTARY(name, accuracy, mend, ulps, absolute)                                                               \
  double Sleef_cinz_##name##d1_##accuracy##purec(double);                                                              \
  MANY_LANES(name, accuracy)                                                                                           \
  static int name##_loop(const TcLaneTypes *types, const TcLane *const *in, TcLane *out, int64_t count) {              \
    (void)types;                                                                                                       \
    for (int64_t i = LANES_DONE_IN_VECTORS(name, in[0], out, count); i < count; i++) {                                 \
      out[i].real = Sleef_cinz_##name##d1_##accuracy##purec(in[0][i].real);                                            \
    }                                                                                                                  \
    for (int64_t i = 0; i < count; i++) out[i].real = mend(in[0][i].real, out[i].real);                                \
    return TC_FAULT_NONE;                                                                                              \
  }                                                                                                                    \
  static const TcLaneOp name##_op = {.loop = name##_loop, .arity = 1, APPROXIMATE(ulps, absolute)}

double Sleef_cinz_expd1_u10purec(double);
double Sleef_cinz_logd1_u10purec(double);

static const double tiny = 0x1p-500;
static const double huge = 0x1p500;

static inline double as_given(double operand, double result) {
  (void)operand;
  return result;
}

static inline double mend_tiny(double operand, double result) {
  return fabs(operand) < tiny ? operand : result;
}

static inline double mend_log1p(double operand, double result) {
  return operand > huge ? Sleef_cinz_logd1_u10purec(operand) : mend_tiny(operand, result);
}

static inline double mend_acosh(double operand, double result) {
  return operand > huge ? Sleef_cinz_logd1_u10purec(operand) + M_LN2 : result;
}

static inline double mend_asinh(double operand, double result) {
  return mend_tiny(operand, copysign(mend_acosh(fabs(operand), result), operand));
}

static inline double mend_cosh(double operand, double result) {
  if (!(fabs(operand) > 709)) return result;
  double root = Sleef_cinz_expd1_u10purec(fabs(operand) / 2);
  return root / 2 * root;
}

static inline double mend_sinh(double operand, double result) {
  return mend_tiny(operand, copysign(mend_cosh(operand, result), operand));
}

ELEMENTARY(cbrt, u10, as_given, 32, 0);
ELEMENTARY(exp, u10, as_given, 8, 0);
ELEMENTARY(exp2, u10, as_given, 8, 0);
ELEMENTARY(expm1, u10, mend_tiny, 8, 2);
ELEMENTARY(log, u10, as_given, 8, 4);
ELEMENTARY(log2, u10, as_given, 8, 4);
ELEMENTARY(log10, u10, as_given, 8, 4);
ELEMENTARY(log1p, u10, mend_log1p, 8, 4);
ELEMENTARY(sin, u10, as_given, 8, 8);
ELEMENTARY(cos, u10, as_given, 8, 8);
ELEMENTARY(tan, u10, mend_tiny, 16, 8);
ELEMENTARY(asin, u10, as_given, 8, 4);
ELEMENTARY(acos, u10, as_given, 8, 4);
ELEMENTARY(atan, u10, as_given, 8, 32);
ELEMENTARY(sinh, u10, mend_sinh, 8, 4);
ELEMENTARY(cosh, u10, mend_cosh, 8, 0);
ELEMENTARY(tanh, u10, mend_tiny, 8, 4);
ELEMENTARY(asinh, u10, mend_asinh, 8, 4);
ELEMENTARY(acosh, u10, mend_acosh, 8, 4);
ELEMENTARY(atanh, u10, mend_tiny, 8, 4);
ELEMENTARY(erf, u10, as_given, 8, 4);
ELEMENTARY(erfc, u15, as_given, 16, 4);

double Sleef_cinz_powd1_u10purec(double, double);
double Sleef_cinz_atan2d1_u10purec(double, double);

static inline int square_root(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = sqrt(in[0].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(square_root, 1, APPROXIMATE(2, 0));

static inline int inverse_square_root(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = 1 / sqrt(in[0].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(inverse_square_root, 1, APPROXIMATE(4, 0));

static inline int power(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = Sleef_cinz_powd1_u10purec(in[0].real, in[1].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(power, 2, APPROXIMATE(16, 0));

static inline int integer_power(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  double size = Sleef_cinz_powd1_u10purec(fabs(in[0].real), (double)in[1].integer);
  out->real = in[1].integer & 1 ? copysign(size, in[0].real) : size;
  return TC_FAULT_NONE;
}
TC_LANE_OP(integer_power, 2, APPROXIMATE(32, 0), .integer_operands = 1 << 1);

static inline int angle(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = Sleef_cinz_atan2d1_u10purec(in[0].real, in[1].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(angle, 2, APPROXIMATE(8, 32));

static const TcOpMeaning ops[] = {
    {TC_OP_MATH_SQRT, .lanewise = &square_root_op}, {TC_OP_MATH_RSQRT, .lanewise = &inverse_square_root_op},
    {TC_OP_MATH_POWF, .lanewise = &power_op},       {TC_OP_MATH_FPOWI, .lanewise = &integer_power_op},
    {TC_OP_MATH_ATAN2, .lanewise = &angle_op},      {TC_OP_MATH_SINCOS, TC_TWO_RESULTS(&sin_op, &cos_op)},
    {TC_OP_MATH_CBRT, .lanewise = &cbrt_op},        {TC_OP_MATH_EXP, .lanewise = &exp_op},
    {TC_OP_MATH_EXP2, .lanewise = &exp2_op},        {TC_OP_MATH_EXPM1, .lanewise = &expm1_op},
    {TC_OP_MATH_LOG, .lanewise = &log_op},          {TC_OP_MATH_LOG2, .lanewise = &log2_op},
    {TC_OP_MATH_LOG10, .lanewise = &log10_op},      {TC_OP_MATH_LOG1P, .lanewise = &log1p_op},
    {TC_OP_MATH_SIN, .lanewise = &sin_op},          {TC_OP_MATH_COS, .lanewise = &cos_op},
    {TC_OP_MATH_TAN, .lanewise = &tan_op},          {TC_OP_MATH_ASIN, .lanewise = &asin_op},
    {TC_OP_MATH_ACOS, .lanewise = &acos_op},        {TC_OP_MATH_ATAN, .lanewise = &atan_op},
    {TC_OP_MATH_SINH, .lanewise = &sinh_op},        {TC_OP_MATH_COSH, .lanewise = &cosh_op},
    {TC_OP_MATH_TANH, .lanewise = &tanh_op},        {TC_OP_MATH_ASINH, .lanewise = &asinh_op},
    {TC_OP_MATH_ACOSH, .lanewise = &acosh_op},      {TC_OP_MATH_ATANH, .lanewise = &atanh_op},
    {TC_OP_MATH_ERF, .lanewise = &erf_op},          {TC_OP_MATH_ERFC, .lanewise = &erfc_op},
};

const TcOpTable tc_ops_math_elementary = {ops, TC_COUNT(ops)};
