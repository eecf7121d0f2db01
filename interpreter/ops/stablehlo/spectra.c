// Eigenvalues and singular values, by Jacobi's rotations.
#include <float.h>

#include "interpreter/ops/stablehlo/dense.h"

enum { MOST_SWEEPS = 60 };

typedef struct Rotation {
  double cosine;
  TcComplex sine;
} Rotation;

// The rotation that makes [[first, coupling], [conj(coupling), second]] diagonal. False if it nearly is.
static bool find_rotation(double first, double second, TcComplex coupling, Rotation *rotation) {
  double size = tc_modulus(coupling);
  if (!(size > DBL_EPSILON / 2 * sqrt(fabs(first)) * sqrt(fabs(second))) || size < DBL_MIN) return false;
  double cotangent = (second - first) / (2 * size);
  double tangent = copysign(1, cotangent) / (fabs(cotangent) + SLEEF(hypot, u05)(1, cotangent));
  rotation->cosine = 1 / sqrt(1 + tangent * tangent);
  rotation->sine = tc_scaled(tc_over(coupling, size), rotation->cosine * tangent);
  return true;
}

static void rotate_columns(TcMatrix a, int64_t p, int64_t q, Rotation rotation) {
  for (int64_t i = 0; i < a.rows; i++) {
    TcComplex first = *tc_entry(a, i, p);
    TcComplex second = *tc_entry(a, i, q);
    *tc_entry(a, i, p) = tc_scaled(first, rotation.cosine) - tc_times(conj(rotation.sine), second);
    *tc_entry(a, i, q) = tc_times(rotation.sine, first) + tc_scaled(second, rotation.cosine);
  }
}

static TcComplex inner_product(TcMatrix a, int64_t p, int64_t q) {
  TcComplex sum = 0;
  for (int64_t i = 0; i < a.rows; i++) sum += tc_times(conj(*tc_entry(a, i, p)), *tc_entry(a, i, q));
  return sum;
}

static bool rotate_both_sides(TcMatrix a, int64_t p, int64_t q, Rotation *rotation) {
  if (!find_rotation(creal(*tc_entry(a, p, p)), creal(*tc_entry(a, q, q)), *tc_entry(a, p, q), rotation)) return false;
  rotate_columns(a, p, q, *rotation);
  rotate_columns(tc_transposed(a), p, q, (Rotation){rotation->cosine, conj(rotation->sine)});
  *tc_entry(a, p, q) = *tc_entry(a, q, p) = 0;
  return true;
}

static bool rotate_one_side(TcMatrix a, int64_t p, int64_t q, Rotation *rotation) {
  if (!find_rotation(creal(inner_product(a, p, p)), creal(inner_product(a, q, q)), inner_product(a, p, q), rotation))
    return false;
  rotate_columns(a, p, q, *rotation);
  return true;
}

static void sweep(TcMatrix a, TcMatrix product, bool (*rotate)(TcMatrix a, int64_t p, int64_t q, Rotation *rotation)) {
  for (int64_t i = 0; i < a.columns; i++) *tc_entry(product, i, i) = 1;
  bool has_rotated = true;
  for (int round = 0; has_rotated && round < MOST_SWEEPS; round++) {
    has_rotated = false;
    for (int64_t p = 0; p < a.columns; p++) {
      for (int64_t q = p + 1; q < a.columns; q++) {
        Rotation rotation;
        if (!rotate(a, p, q, &rotation)) continue;
        rotate_columns(product, p, q, rotation);
        has_rotated = true;
      }
    }
  }
}

// Orders the values, times a sign, and the columns of both matrices with them.
static void sort_columns(TcComplex *values, double sign, TcMatrix first, TcMatrix second) {
  for (int64_t p = 0; p < first.columns; p++) {
    int64_t least = p;
    for (int64_t q = p + 1; q < first.columns; q++)
      least = sign * creal(values[q]) < sign * creal(values[least]) ? q : least;
    if (least == p) continue;
    TcComplex held = values[p];
    values[p] = values[least];
    values[least] = held;
    rotate_columns(first, p, least, (Rotation){0, 1});
    rotate_columns(second, p, least, (Rotation){0, 1});
  }
}

void tc_find_eigenvalues(TcMatrix a, TcComplex *values, TcMatrix vectors) {
  bool is_finite = true;
  for (int64_t i = 0; i < a.rows; i++) {
    *tc_entry(a, i, i) = creal(*tc_entry(a, i, i));
    for (int64_t j = 0; j <= i; j++) {
      *tc_entry(a, j, i) = conj(*tc_entry(a, i, j));
      is_finite &= isfinite(tc_modulus(*tc_entry(a, i, j)));
    }
  }
  if (is_finite) sweep(a, vectors, rotate_both_sides);
  for (int64_t i = 0; i < a.rows; i++) values[i] = is_finite ? creal(*tc_entry(a, i, i)) : NAN;
  for (int64_t i = 0; !is_finite && i < a.rows * a.rows; i++) vectors.first[i] = NAN;
  sort_columns(values, 1, vectors, (TcMatrix){0});
}

// Takes from a column what lies along the earlier ones, and scales it to length 1. Gives the length that was left.
static double orthonormalise(TcMatrix a, int64_t column) {
  for (int pass = 0; pass < 2; pass++) {
    for (int64_t earlier = 0; earlier < column; earlier++) {
      TcComplex along = inner_product(a, earlier, column);
      for (int64_t i = 0; i < a.rows; i++) *tc_entry(a, i, column) -= tc_times(along, *tc_entry(a, i, earlier));
    }
  }
  double length = sqrt(creal(inner_product(a, column, column)));
  for (int64_t i = 0; i < a.rows; i++) *tc_entry(a, i, column) = tc_over(*tc_entry(a, i, column), length);
  return length;
}

void tc_find_singular_values(TcMatrix a, TcComplex *values, TcMatrix left, TcMatrix right) {
  sweep(a, right, rotate_one_side);
  for (int64_t j = 0; j < a.columns; j++) values[j] = sqrt(creal(inner_product(a, j, j)));
  sort_columns(values, -1, a, right);
  // Where the matrix has no direction left, the axes offer theirs in turn.
  int64_t axis = 0;
  for (int64_t j = 0; j < left.columns; j++) {
    for (int64_t i = 0; j < a.columns && i < a.rows; i++) *tc_entry(left, i, j) = *tc_entry(a, i, j);
    bool is_found = j < a.columns && orthonormalise(left, j) > creal(values[j]) / 2;
    for (; !is_found && axis < a.rows; axis++) {
      for (int64_t i = 0; i < a.rows; i++) *tc_entry(left, i, j) = i == axis;
      is_found = orthonormalise(left, j) > 0.5 / sqrt((double)a.rows);
    }
  }
}
