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

// Each word of a signature is an array: a letter for each axis after those of the batch, and then its element, which is
// the routine's own (e), the real one (r) or an integer (i). One letter stands for one size. k is the smaller of m and
// n.
typedef struct Routine {
  const char *names;
  const char *operands;
  const char *results;
  void (*solve)(const TcDenseProblem *problem);
  unsigned open_results; // A bit for each that LAPACK leaves to the implementation, in its signs or wholly.
} Routine;

static const Routine routines[] = {
    {"potrf", "nne", "nne i", potrf, 0},
    {"trsm", "sse mne", "mne", trsm, 0},
    {"getrf", "mne", "mne ki i", getrf, 0},
    {"geqrf", "mne", "mne ke", geqrf, 0},
    {"orgqr ungqr", "mne se", "mne", orgqr, 0},
    {"gtsv", "me me me mne", "me me me mne i", gtsv, 0x7},
    {"syevd heevd", "nne", "nne nr i", syevd, 0x1},
    {"gesdd gesvd", "mne", "mne kr mue vne i", gesdd, 0xD},
};

typedef struct Signature {
  const TcHloCall *call;
  TcDims batch;
  int64_t sizes['z' + 1]; // By letter; one more than the size, once it is known.
} Signature;

static int64_t size_of(const Signature *signature, char letter) {
  return signature->sizes[(int)letter] - 1;
}

static bool has_element(const Signature *signature, const TcType *type, char letter) {
  const TcType *own = signature->call->op->operands.items[0]->type->element;
  if (letter == 'i') return tc_type_is_int(type->element);
  return tc_hlo_kind(own) & TC_HLO_INEXACT && !own->quantization &&
         type->element == (letter == 'r' && own->part ? own->part : own);
}

static bool match(Signature *signature, const char *words, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    int axes = (int)strcspn(words, " ") - 1;
    if (axes < 0 || type->kind != TC_TYPE_TENSOR || !tc_type_is_static(type) ||
        type->rank != signature->batch.count + axes || !has_element(signature, type, words[axes]))
      return false;
    for (int axis = 0; axis < type->rank; axis++) {
      int letter = axis < signature->batch.count ? 0 : words[axis - signature->batch.count];
      if (letter && signature->sizes[letter] == 0) signature->sizes[letter] = type->shape[axis] + 1;
      if (type->shape[axis] != (letter ? signature->sizes[letter] - 1 : signature->batch.at[axis])) return false;
    }
    words += axes + 1 + (words[axes + 1] == ' ');
  }
  return *words == '\0';
}

static bool sizes_fit(const Signature *signature, const Routine *routine) {
  int64_t m = size_of(signature, 'm');
  int64_t n = size_of(signature, 'n');
  int64_t k = m < n ? m : n;
  int64_t u = size_of(signature, 'u');
  int64_t v = size_of(signature, 'v');
  if (routine->solve == trsm)
    return size_of(signature, 's') == (tc_hlo_lapack_flag(signature->call->op, "side") == 'L' ? m : n);
  if (routine->solve == orgqr) return size_of(signature, 's') <= n && n <= m;
  if (routine->solve == gesdd && !((u == m && v == n) || (u == k && v == k))) return false;
  return size_of(signature, 'k') < 0 || size_of(signature, 'k') == k;
}

// LAPACK reads columns, so under any other layout it would see other matrices.
static bool has_column_major_matrices(const TcOp *op, const char *name, TcValueList values, int batch_rank) {
  const TcAttr *layouts = tc_op_attr(op, name);
  bool ok = layouts && layouts->kind == TC_ATTR_ARRAY && layouts->elements.count == values.count;
  for (int i = 0; ok && i < values.count; i++) {
    const TcAttr *layout = layouts->elements.items[i];
    int rank = values.items[i]->type->rank;
    ok = layout->kind == TC_ATTR_DENSE && layout->dense.bytes && tc_type_element_count(layout->type) == rank;
    for (int place = 0; ok && place < rank; place++)
      ok = tc_attr_bits(layout, place) == (rank == batch_rank + 2 && place < 2 ? batch_rank + place : rank - 1 - place);
  }
  return ok;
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

static const Routine *find_routine(TcSpan name) {
  for (int i = 0; i < TC_COUNT(routines); i++) {
    for (const char *word = routines[i].names; *word; word += strspn(word, " ")) {
      size_t length = strcspn(word, " ");
      if (length == name.length && memcmp(word, name.start, length) == 0) return &routines[i];
      word += length;
    }
  }
  return NULL;
}

bool tc_run_lapack(TcHloCall *call) {
  const TcOp *op = call->op;
  const char *target = tc_op_string(op, "call_target_name");
  const Routine *routine = find_routine(tc_hlo_lapack_routine(op));
  if (!routine || op->operands.count == 0) return tc_unchecked(call->exec, "calls @%s, which is not supported", target);
  Signature signature = {call, .batch = tc_dims_of(op->operands.items[0]->type)};
  signature.batch.count -= (int)strcspn(routine->operands, " ") - 1;
  if (signature.batch.count < 0 || !match(&signature, routine->operands, op->operands) ||
      !match(&signature, routine->results, op->results) || !sizes_fit(&signature, routine) ||
      !has_column_major_matrices(op, "operand_layouts", op->operands, signature.batch.count) ||
      !has_column_major_matrices(op, "result_layouts", op->results, signature.batch.count))
    return tc_unchecked(call->exec, "calls @%s with types or layouts that are not supported", target);
  if (!run_on_matrices(call, routine->solve, signature.batch.count)) return false;
  for (int i = 0; i < op->results.count; i++) {
    for (int64_t lane = 0; (routine->open_results >> i & 1) && lane < call->out[i].data->count; lane++)
      tc_leave_open(call->exec, (TcData *)call->out[i].data, lane, TC_OPEN_ALL_POISON);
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
      tc_leave_open(call->exec, out, lane, TC_OPEN_FREE_POISON);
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
