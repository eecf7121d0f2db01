// Factorisations and transforms, which are computed in f64 and rounded once.
//
// Their errors have no useful bound. So a wide run only tracks their formula, by running them again on the wide values,
// and perturbed runs measure how far rounding moves them.
#pragma once

#include "interpreter/ops/stablehlo/call.h"
#include "interpreter/ops/stablehlo/scalar_math.h"

enum { TC_MAX_DENSE_ARRAYS = 5 };

// One problem of a batch. The operands may be overwritten, and the results start as zeros.
typedef struct TcDenseProblem {
  const TcHloCall *call;
  TcComplex *in[TC_MAX_DENSE_ARRAYS];
  TcComplex *out[TC_MAX_DENSE_ARRAYS];
  TcComplex *scratch;
} TcDenseProblem;

typedef struct TcDenseKernel {
  void (*solve)(const TcDenseProblem *problem);
  int64_t batch;    // The operands and the results are each cut into so many problems.
  int64_t scratch;  // In elements.
  double products;  // Of one problem, roughly.
  double depth;     // How many roundings lead to one element in other implementations.
  bool is_normwise; // They may lose as much in a small element as in a usual one.
} TcDenseKernel;

bool tc_run_dense(TcHloCall *call, const TcDenseKernel *kernel);

// matrices.c

typedef struct TcMatrix {
  TcComplex *first;
  int64_t rows;
  int64_t columns;
  int64_t row_stride;
  int64_t column_stride;
} TcMatrix;

static inline TcComplex *tc_entry(TcMatrix matrix, int64_t row, int64_t column) {
  return matrix.first + row * matrix.row_stride + column * matrix.column_stride;
}

static inline TcMatrix tc_matrix(TcComplex *first, int64_t rows, int64_t columns) {
  return (TcMatrix){first, rows, columns, columns, 1};
}

static inline TcMatrix tc_transposed(TcMatrix matrix) {
  return (TcMatrix){matrix.first, matrix.columns, matrix.rows, matrix.column_stride, matrix.row_stride};
}

typedef struct TcTriangularSystem {
  bool is_left;
  bool is_lower;
  bool has_unit_diagonal;
  TcHloTranspose transpose;
} TcTriangularSystem;

// These work in place, as LAPACK does, and give its `info`.
int64_t tc_factor_cholesky(TcMatrix lower);
void tc_solve_triangular(TcTriangularSystem system, TcMatrix a, TcMatrix b);
int64_t tc_factor_lu(TcMatrix a, TcComplex *pivots);
void tc_factor_qr(TcMatrix a, TcComplex *scales);
// `q` starts as zeros.
void tc_multiply_reflectors(TcMatrix reflectors, const TcComplex *scales, int64_t count, TcMatrix q);
// The diagonals are the lower, the main and the upper one.
int64_t tc_solve_tridiagonal(TcComplex *const diagonals[3], TcMatrix b);

// spectra.c. The results start as zeros.
// Of the Hermitian matrix whose lower triangle is given, in ascending order.
void tc_find_eigenvalues(TcMatrix a, TcComplex *values, TcMatrix vectors);
// Of a matrix that is not wide, in descending order: a = left * values * adjoint(right). `left` may have more columns.
void tc_find_singular_values(TcMatrix a, TcComplex *values, TcMatrix left, TcMatrix right);
