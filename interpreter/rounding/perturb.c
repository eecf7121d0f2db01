#include "interpreter/rounding/perturb.h"

#include <math.h>

#include "interpreter/values/lanewise_step.h"

double tc_bias_at(TcPerturbation perturbation, uint64_t key) {
  double unit = tc_noise_at((TcPerturbation){perturbation.seed, 1}, key ^ key >> 32);
  return perturbation.scale * copysign(0.75 + fabs(unit) / 2, unit);
}

// The partial sums wander as the terms do, and drift towards the total. Each rounding adds its own error.
TC_VECTORISED static void add_noise_to_sums(TcPerturbation perturbation, uint64_t first_key, TcProductSum kind,
                                            const double *term_norms, TcLane *sums, int64_t count) {
  double root = sqrt((double)kind.term_count);
  for (int64_t i = 0; i < count; i++) {
    double sum = sums[i].real;
    double partial_sum = sqrt(term_norms[i] * term_norms[i] / 2 + sum * sum * (1.0 / 3));
    double amplitude =
        kind.roundoff * (root * partial_sum + fabs(sum)) + kind.term_roundoff * (term_norms[i] + fabs(sum));
    double noise = amplitude * tc_noise_at(perturbation, first_key + (uint64_t)i);
    bool applies = (amplitude < INFINITY) & (term_norms[i] != 0);
    sums[i].real = applies ? sum + noise : sum;
  }
}

void tc_perturb_sums(TcExec *exec, const TcProductSum *kind, const double *term_norms, TcLane *sums, int64_t count) {
  add_noise_to_sums(exec->options->perturbation, tc_draw_keys(exec, count), *kind, term_norms, sums, count);
  tc_round_lanes(kind->format, sums, count);
}

// In f64 a lane is rounded before the noise comes, which then has to be a whole ULP to show.
static double noise_unit(const TcFloatFormat *format) {
  return tc_unit_roundoff(format) * (format == &tc_f64 ? 2 : 1);
}

TC_VECTORISED static void add_noise(TcExec *exec, const double *amplitudes, TcLane *lanes, int64_t count) {
  TcPerturbation perturbation = exec->options->perturbation;
  uint64_t first = tc_draw_keys(exec, count);
  for (int64_t i = 0; i < count; i++) {
    double noise = amplitudes[i] * tc_noise_at(perturbation, first + (uint64_t)i);
    bool applies = noise != 0 && fabs(noise) < INFINITY;
    lanes[i].real = applies ? lanes[i].real + noise : lanes[i].real;
  }
}

// A whole number may be an exponent, or the edge of a domain.
TC_VECTORISED static void size_operands(const TcLane *operand, double unit, double *amplitudes, int64_t count) {
  for (int64_t i = 0; i < count; i++)
    amplitudes[i] = operand[i].real == nearbyint(operand[i].real) ? 0 : unit * fabs(operand[i].real);
}

void tc_perturb_operand(TcExec *exec, const TcLaneTypes *types, const TcLane *operand, TcLane *out, int64_t count) {
  double amplitudes[TC_LANE_CHUNK];
  memcpy(out, operand, (size_t)count * sizeof *out);
  size_operands(operand, noise_unit(types->result.format), amplitudes, count);
  add_noise(exec, amplitudes, out, count);
}

// Another order would round these terms even where this one is exact.
TC_VECTORISED static void size_sums(const TcLane *sum, const TcLane *term, double unit, double *amplitudes,
                                    int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    double size = fabs(sum[i].real) > fabs(term[i].real) ? fabs(sum[i].real) : fabs(term[i].real);
    amplitudes[i] = term[i].real == 0 || term[i].real == sum[i].real ? 0 : unit * size;
  }
}

TC_VECTORISED static void size_roundings(const TcFloatFormat *format, const TcLane *exact, double *amplitudes,
                                         int64_t count) {
  TcLane rounded[TC_LANE_CHUNK];
  memcpy(rounded, exact, (size_t)count * sizeof *rounded);
  tc_round_lanes(format, rounded, count);
  double unit = noise_unit(format);
  double smallest = tc_float_smallest_normal(format);
  for (int64_t i = 0; i < count; i++) {
    bool is_exact = rounded[i].real == exact[i].real && (format != &tc_f64 || exact[i].real == 0);
    amplitudes[i] = is_exact ? 0 : unit * (fabs(exact[i].real) > smallest ? fabs(exact[i].real) : smallest);
  }
}

// Half the budget, since that is the worst case. Narrow formats are computed in f32, or nearly as well.
static void size_approximations(TcBudget budget, const TcFloatFormat *format, const TcLane *exact, double *amplitudes,
                                int64_t count) {
  double unit = noise_unit(format);
  if (format->width < 32) budget = (TcBudget){.ulps = fmin(budget.ulps, 2), .absolute = fmin(budget.absolute, 1)};
  for (int64_t i = 0; i < count; i++) amplitudes[i] = unit * (budget.ulps * fabs(exact[i].real) + budget.absolute);
}

void tc_perturb_results(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcLane *const *in,
                        TcLane *out, int64_t count) {
  const TcFloatFormat *format = types->result.format;
  double amplitudes[TC_LANE_CHUNK];
  switch (op->rule) {
  case TC_RULE_SUM:
  case TC_RULE_DIFFERENCE: size_sums(out, in[0], noise_unit(format), amplitudes, count); break;
  case TC_RULE_FMA:
    for (int64_t i = 0; i < count; i++)
      amplitudes[i] = noise_unit(format) * (fabs(out[i].real) + fabs(in[0][i].real * in[1][i].real));
    break;
  case TC_RULE_PRODUCT:
  case TC_RULE_ROUNDED:
  case TC_RULE_FROM_INTEGER: size_roundings(format, out, amplitudes, count); break;
  case TC_RULE_QUOTIENT: size_approximations(TC_QUOTIENT_BUDGET, format, out, amplitudes, count); break;
  case TC_RULE_APPROXIMATE: size_approximations(op->budget, format, out, amplitudes, count); break;
  default: return;
  }
  add_noise(exec, amplitudes, out, count);
}
