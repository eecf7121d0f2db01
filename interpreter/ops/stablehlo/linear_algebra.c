// StableHLO's cholesky and triangular_solve, and the LAPACK routines that JAX calls.
#include "interpreter/ops/stablehlo/dense.h"

static TcMatrix operand_matrix(const TcDenseProblem *problem, int operand) {
  const TcData *data = problem->call->in[operand].data;
  return tc_matrix(problem->in[operand], data->shape[data->rank - 2], data->shape[data->rank - 1]);
}

static TcMatrix result_matrix(const TcDenseProblem *problem, int result) {
  const TcDims *shape = &problem->call->shapes.results[result];
  return tc_matrix(problem->out[result], shape->at[shape->count - 2], shape->at[shape->count - 1]);
}

// For a routine that overwrites an operand.
static TcMatrix copied_matrix(const TcDenseProblem *problem, int result, int operand) {
  TcMatrix matrix = result_matrix(problem, result);
  memcpy(matrix.first, problem->in[operand], (size_t)(matrix.rows * matrix.columns) * sizeof(TcComplex));
  return matrix;
}

static int flag(const TcDenseProblem *problem, const char *name) {
  return tc_hlo_lapack_flag(problem->call->op, name);
}

static void cholesky(const TcDenseProblem *problem) {
  TcMatrix factor = copied_matrix(problem, 0, 0);
  if (!tc_op_flag(problem->call->op, "lower")) factor = tc_transposed(factor);
  bool has_failed = tc_factor_cholesky(factor) != 0;
  for (int64_t i = 0; i < factor.rows; i++) {
    for (int64_t j = 0; j < factor.rows; j++) {
      if (j > i || has_failed) *tc_entry(factor, i, j) = j > i ? 0 : NAN;
    }
  }
}

static void triangular_solve(const TcDenseProblem *problem) {
  const TcOp *op = problem->call->op;
  TcTriangularSystem system = {tc_op_flag(op, "left_side"), tc_op_flag(op, "lower"), tc_op_flag(op, "unit_diagonal"),
                               tc_hlo_transpose(op)};
  tc_solve_triangular(system, operand_matrix(problem, 0), copied_matrix(problem, 0, 1));
}

static void potrf(const TcDenseProblem *problem) {
  TcMatrix factor = copied_matrix(problem, 0, 0);
  *problem->out[1] = (double)tc_factor_cholesky(flag(problem, "uplo") == 'L' ? factor : tc_transposed(factor));
}

static void trsm(const TcDenseProblem *problem) {
  int transpose = flag(problem, "trans_x");
  TcTriangularSystem system = {flag(problem, "side") == 'L', flag(problem, "uplo") == 'L', flag(problem, "diag") == 'U',
                               transpose == 'C'   ? TC_HLO_ADJOINT
                               : transpose == 'T' ? TC_HLO_TRANSPOSE
                                                  : TC_HLO_NO_TRANSPOSE};
  tc_solve_triangular(system, operand_matrix(problem, 0), copied_matrix(problem, 0, 1));
}

static void getrf(const TcDenseProblem *problem) {
  *problem->out[2] = (double)tc_factor_lu(copied_matrix(problem, 0, 0), problem->out[1]);
}

static void geqrf(const TcDenseProblem *problem) {
  tc_factor_qr(copied_matrix(problem, 0, 0), problem->out[1]);
}

static void orgqr(const TcDenseProblem *problem) {
  const TcData *scales = problem->call->in[1].data;
  tc_multiply_reflectors(operand_matrix(problem, 0), problem->in[1], scales->shape[scales->rank - 1],
                         result_matrix(problem, 0));
}

static void gtsv(const TcDenseProblem *problem) {
  TcMatrix solution = copied_matrix(problem, 3, 3);
  for (int i = 0; i < 3; i++) memcpy(problem->out[i], problem->in[i], (size_t)solution.rows * sizeof(TcComplex));
  *problem->out[4] = (double)tc_solve_tridiagonal(problem->out, solution);
}

static void conjugate(TcMatrix matrix) {
  for (int64_t i = 0; i < matrix.rows * matrix.columns; i++) matrix.first[i] = conj(matrix.first[i]);
}

static void syevd(const TcDenseProblem *problem) {
  TcMatrix a = operand_matrix(problem, 0);
  if (flag(problem, "uplo") != 'L') {
    conjugate(a);
    a = tc_transposed(a);
  }
  tc_find_eigenvalues(a, problem->out[1], result_matrix(problem, 0));
}

// A wide matrix is the transpose of a tall one.
static void gesdd(const TcDenseProblem *problem) {
  TcMatrix a = operand_matrix(problem, 0);
  TcMatrix u = result_matrix(problem, 2);
  TcMatrix v = tc_transposed(result_matrix(problem, 3));
  if (a.rows >= a.columns) {
    tc_find_singular_values(a, problem->out[1], u, v);
  } else {
    tc_find_singular_values(tc_transposed(a), problem->out[1], v, u);
  }
  conjugate(a.rows >= a.columns ? v : u);
}

static bool run_on_matrices(TcHloCall *call, void (*solve)(const TcDenseProblem *problem), int batch_rank) {
  const TcData *last = call->in[call->op->operands.count - 1].data;
  const TcData *largest = last->count > call->in[0].data->count ? last : call->in[0].data;
  double side = 1;
  double elements = 1;
  for (int axis = batch_rank; axis < largest->rank; axis++) {
    side = fmax(side, (double)largest->shape[axis]);
    elements *= (double)largest->shape[axis];
  }
  TcDenseKernel kernel = {solve, tc_shape_element_count(batch_rank, largest->shape), .products = side * elements,
                          .depth = side};
  return tc_run_dense(call, &kernel);
}

bool tc_run_lapack(TcHloCall *call) {
  static const struct {
    void (*solve)(const TcDenseProblem *problem);
    unsigned open_results; // A bit for each that LAPACK leaves to the implementation, in its signs or wholly.
  } routines[] = {
      [TC_POTRF] = {potrf, 0}, [TC_TRSM] = {trsm, 0},   [TC_GETRF] = {getrf, 0},   [TC_GEQRF] = {geqrf, 0},
      [TC_ORGQR] = {orgqr, 0}, [TC_GTSV] = {gtsv, 0x7}, [TC_SYEVD] = {syevd, 0x1}, [TC_GESDD] = {gesdd, 0xD},
  };
  const TcOp *op = call->op;
  int batch_rank = 0;
  TcLapackRoutine routine = tc_hlo_lapack_routine(op, &batch_rank);
  if (routine == TC_NO_ROUTINE)
    return tc_unchecked(call->exec, "calls @%s, which is not supported, or not with these types and layouts",
                        tc_op_string(op, "call_target_name"));
  if (!run_on_matrices(call, routines[routine].solve, batch_rank)) return false;
  for (int i = 0; i < op->results.count; i++) {
    for (int64_t lane = 0; (routines[routine].open_results >> i & 1) && lane < call->out[i].data->count; lane++)
      tc_leave_open(call->exec, (TcData *)call->out[i].data, lane);
  }
  return true;
}

static bool run_cholesky(TcHloCall *call) {
  if (!run_on_matrices(call, cholesky, call->in[0].data->rank - 2)) return false;
  TcData *out = (TcData *)call->out[0].data;
  int64_t size = out->shape[out->rank - 1];
  bool is_lower = tc_op_flag(call->op, "lower");
  for (int64_t lane = 0; lane < out->count; lane++) {
    int64_t above = lane % size - lane / size % size;
    if ((is_lower ? above > 0 : above < 0) || isnan(out->lanes[lane].real))
      tc_leave_free(call->exec, out, lane, call->out[0].type);
  }
  return true;
}

static bool run_triangular_solve(TcHloCall *call) {
  return run_on_matrices(call, triangular_solve, call->in[0].data->rank - 2);
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_CHOLESKY, TC_HLO(run_cholesky, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_TRIANGULAR_SOLVE, TC_HLO(run_triangular_solve, TC_SEES_FLOATS)},
};

const TcOpTable tc_ops_stablehlo_linear_algebra = {ops, TC_COUNT(ops)};
