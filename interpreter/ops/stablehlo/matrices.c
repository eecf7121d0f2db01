// Factorisations and solvers, with the conventions of LAPACK.
#include "interpreter/ops/stablehlo/dense.h"

int64_t tc_factor_cholesky(TcMatrix lower) {
  for (int64_t i = 0; i < lower.rows; i++) {
    for (int64_t j = 0; j <= i; j++) {
      TcComplex rest = *tc_entry(lower, i, j);
      for (int64_t k = 0; k < j; k++) rest -= tc_times(*tc_entry(lower, i, k), conj(*tc_entry(lower, j, k)));
      if (j == i && !(creal(rest) > 0)) return i + 1;
      *tc_entry(lower, i, j) = j == i ? sqrt(creal(rest)) : tc_over(rest, *tc_entry(lower, j, j));
    }
  }
  return 0;
}

void tc_solve_triangular(TcTriangularSystem system, TcMatrix a, TcMatrix b) {
  bool is_transposed = (system.transpose != TC_HLO_NO_TRANSPOSE) == system.is_left;
  bool goes_down = system.is_lower != is_transposed;
  for (int64_t i = 0; system.transpose == TC_HLO_ADJOINT && i < a.rows * a.columns; i++) a.first[i] = conj(a.first[i]);
  if (is_transposed) a = tc_transposed(a);
  if (!system.is_left) b = tc_transposed(b);
  int64_t last = a.rows - 1;
  for (int64_t column = 0; column < b.columns; column++) {
    for (int64_t step = 0; step <= last; step++) {
      int64_t i = goes_down ? step : last - step;
      TcComplex rest = *tc_entry(b, i, column);
      for (int64_t done = 0; done < step; done++) {
        int64_t k = goes_down ? done : last - done;
        rest -= tc_times(*tc_entry(a, i, k), *tc_entry(b, k, column));
      }
      *tc_entry(b, i, column) = system.has_unit_diagonal ? rest : tc_over(rest, *tc_entry(a, i, i));
    }
  }
}

static double pivot_size(TcComplex z) {
  return fabs(creal(z)) + fabs(cimag(z));
}

static void swap(TcComplex *a, TcComplex *b) {
  TcComplex held = *a;
  *a = *b;
  *b = held;
}

static void swap_rows(TcMatrix a, int64_t first, int64_t second) {
  for (int64_t j = 0; j < a.columns; j++) swap(tc_entry(a, first, j), tc_entry(a, second, j));
}

static void subtract_row(TcMatrix a, int64_t row, TcComplex factor, int64_t other, int64_t first_column) {
  for (int64_t j = first_column; j < a.columns; j++) *tc_entry(a, row, j) -= tc_times(factor, *tc_entry(a, other, j));
}

int64_t tc_factor_lu(TcMatrix a, TcComplex *pivots) {
  int64_t info = 0;
  for (int64_t k = 0; k < a.rows && k < a.columns; k++) {
    int64_t pivot = k;
    for (int64_t i = k + 1; i < a.rows; i++)
      pivot = pivot_size(*tc_entry(a, i, k)) > pivot_size(*tc_entry(a, pivot, k)) ? i : pivot;
    pivots[k] = (double)(pivot + 1);
    swap_rows(a, k, pivot);
    if (*tc_entry(a, k, k) == 0) {
      info = info ? info : k + 1;
      continue;
    }
    for (int64_t i = k + 1; i < a.rows; i++) {
      *tc_entry(a, i, k) = tc_over(*tc_entry(a, i, k), *tc_entry(a, k, k));
      subtract_row(a, i, *tc_entry(a, i, k), k, k + 1);
    }
  }
  return info;
}

// Multiplies columns by 1 - scale * v * adjoint(v), where v is 1 and then what lies below the diagonal in column k.
static void reflect(TcMatrix reflectors, int64_t k, TcComplex scale, TcMatrix target, int64_t first_column) {
  for (int64_t j = first_column; j < target.columns; j++) {
    TcComplex along = *tc_entry(target, k, j);
    for (int64_t i = k + 1; i < target.rows; i++)
      along += tc_times(conj(*tc_entry(reflectors, i, k)), *tc_entry(target, i, j));
    along = tc_times(scale, along);
    *tc_entry(target, k, j) -= along;
    for (int64_t i = k + 1; i < target.rows; i++)
      *tc_entry(target, i, j) -= tc_times(*tc_entry(reflectors, i, k), along);
  }
}

void tc_factor_qr(TcMatrix a, TcComplex *scales) {
  for (int64_t k = 0; k < a.rows && k < a.columns; k++) {
    TcComplex top = *tc_entry(a, k, k);
    double below = 0;
    for (int64_t i = k + 1; i < a.rows; i++) below = SLEEF(hypot, u05)(below, tc_modulus(*tc_entry(a, i, k)));
    if (below == 0 && cimag(top) == 0) continue;
    double diagonal = -copysign(SLEEF(hypot, u05)(tc_modulus(top), below), creal(top));
    scales[k] = tc_over(diagonal - top, diagonal);
    for (int64_t i = k + 1; i < a.rows; i++) *tc_entry(a, i, k) = tc_over(*tc_entry(a, i, k), top - diagonal);
    *tc_entry(a, k, k) = diagonal;
    reflect(a, k, conj(scales[k]), a, k + 1);
  }
}

void tc_multiply_reflectors(TcMatrix reflectors, const TcComplex *scales, int64_t count, TcMatrix q) {
  for (int64_t i = 0; i < q.columns; i++) *tc_entry(q, i, i) = 1;
  for (int64_t k = count - 1; k >= 0; k--) reflect(reflectors, k, scales[k], q, k);
}

// With pivoting, which leaves a second upper diagonal in the place of the lower one. That starts at its second element.
int64_t tc_solve_tridiagonal(TcComplex *const diagonals[3], TcMatrix b) {
  TcComplex *lower = diagonals[0] + 1;
  TcComplex *middle = diagonals[1];
  TcComplex *upper = diagonals[2];
  int64_t last = b.rows - 1;
  for (int64_t k = 0; k < last; k++) {
    TcComplex below = lower[k];
    lower[k] = 0;
    if (pivot_size(below) > pivot_size(middle[k])) {
      swap(&below, &middle[k]);
      swap(&upper[k], &middle[k + 1]);
      if (k + 1 < last) swap(&lower[k], &upper[k + 1]);
      swap_rows(b, k, k + 1);
    }
    if (middle[k] == 0) return k + 1;
    TcComplex factor = tc_over(below, middle[k]);
    middle[k + 1] -= tc_times(factor, upper[k]);
    if (k + 1 < last) upper[k + 1] -= tc_times(factor, lower[k]);
    subtract_row(b, k + 1, factor, k, 0);
  }
  if (last >= 0 && middle[last] == 0) return last + 1;
  for (int64_t k = last; k >= 0; k--) {
    if (k < last) subtract_row(b, k, upper[k], k + 1, 0);
    if (k + 1 < last) subtract_row(b, k, lower[k], k + 2, 0);
    for (int64_t j = 0; j < b.columns; j++) *tc_entry(b, k, j) = tc_over(*tc_entry(b, k, j), middle[k]);
  }
  return 0;
}
