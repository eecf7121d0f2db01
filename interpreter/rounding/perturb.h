// Monte Carlo arithmetic: a perturbed run adds noise of the size that rounding could, to see how far the outputs move.
#pragma once

#include "interpreter/step.h"

// The noise goes into the lanes, or in a wide run into the wide values.
static inline bool tc_perturbs_lanes(const TcExec *exec) {
  return exec->options->perturbation.scale != 0 && !exec->options->wide;
}

static inline bool tc_perturbs_wide_values(const TcExec *exec) {
  return exec->options->perturbation.scale != 0 && exec->options->wide;
}

// The same for a seed and a key, and between -1 and 1 times the scale.
static inline double tc_noise_at(TcPerturbation perturbation, uint64_t key) {
  uint64_t bits = (key + (perturbation.seed << 48)) * UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ bits >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 29) * UINT64_C(0x94d049bb133111eb);
  return perturbation.scale * 0x1p-31 * (int32_t)(bits >> 32);
}

// The first of `count` keys that the program has not used.
static inline uint64_t tc_draw_keys(TcExec *exec, int64_t count) {
  exec->noise_draws += (uint64_t)count;
  return exec->noise_draws - (uint64_t)count;
}

// The same, but never far from -1 or 1 times the scale: an error that is the same each time that its op runs.
double tc_bias_at(TcPerturbation perturbation, uint64_t key);

// Whether the other version approximates as the running op does, so that the op needs no slack.
static inline bool tc_step_is_shared(const TcExec *exec) {
  return exec->options->is_shared && exec->step && exec->options->is_shared[exec->step->op->id];
}

// Of a sum of products, as far as its rounding goes.
typedef struct TcProductSum {
  const TcFloatFormat *format;
  double roundoff;      // Of each partial sum.
  double term_roundoff; // Of each product, if it is approximate.
  int64_t term_count;
} TcProductSum;

// Adds noise, and rounds again. A sum's term norm is the root of the sum of the squares of its terms, or near it.
void tc_perturb_sums(TcExec *exec, const TcProductSum *kind, const double *term_norms, TcLane *sums, int64_t count);
