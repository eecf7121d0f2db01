// Eigenvalues and singular values, by Jacobi's rotations. A step that is not to happen runs its loop over no rows.
#include <float.h>
#include <math.h>

#include "compiler/passes/stablehlo/formulas.h"
#include "compiler/passes/stablehlo/matrices.h"

enum { MOST_SWEEPS = 60 };

typedef struct Rotation {
  TcValue *happens;
  TcValue *p; // The two columns.
  TcValue *q;
  TcValue *cosine;
  TcValue *sine;
} Rotation;

// A matrix, and the product of the rotations that it has had.
typedef struct Rotated {
  TcBatchMatrix a;
  TcBatchMatrix product;
} Rotated;

static TcValue *count_if(const TcBuilder *builder, TcValue *condition, int64_t count) {
  return SELECT(condition, INDEX(count), INDEX(0));
}

static TcValue *truth(const TcBuilder *builder, bool value) {
  return tc_build_int(builder, tc_type_integer(builder->context, 1), value);
}

// The rotation that makes [[first, coupling], [coupling, second]] diagonal, unless it nearly is.
static Rotation find_rotation(const TcBuilder *builder, TcValue *p, TcValue *q, TcValue *first, TcValue *second,
                              TcValue *coupling) {
  TcValue *size = APPLY(TC_OP_MATH_ABSF, coupling);
  TcValue *negligible = MULTIPLY(F64(DBL_EPSILON / 2), APPLY(TC_OP_MATH_SQRT, APPLY(TC_OP_MATH_ABSF, first)));
  negligible = MULTIPLY(negligible, APPLY(TC_OP_MATH_SQRT, APPLY(TC_OP_MATH_ABSF, second)));
  TcValue *happens = tc_build_conjunction(builder, HOLDS("ogt", size, negligible), HOLDS("oge", size, F64(DBL_MIN)));
  TcValue *cotangent = DIVIDE(SUBTRACT(second, first), ADD(size, size));
  TcValue *cosecant = tc_build_libdevice(builder, "hypot", TC_VALUES(F64(1), cotangent));
  TcValue *tangent = DIVIDE(TC_EMIT(builder, TC_OP_MATH_COPYSIGN, F64(1), cotangent),
                            ADD(APPLY(TC_OP_MATH_ABSF, cotangent), cosecant));
  TcValue *cosine = DIVIDE(F64(1), APPLY(TC_OP_MATH_SQRT, ADD(F64(1), MULTIPLY(tangent, tangent))));
  return (Rotation){happens, p, q, cosine, MULTIPLY(DIVIDE(coupling, size), MULTIPLY(cosine, tangent))};
}

static TcValue *rotate_columns(const TcBuilder *outside, TcBatchMatrix a, Rotation rotation) {
  TcLoopNest nest = tc_nest_open(outside, TC_KEPT(outside, a.tensor));
  const TcBuilder *builder = &nest.inside;
  TcValue *i = tc_nest_add_loop(&nest, count_if(builder, rotation.happens, tc_row_count(a)), 1);
  a.tensor = nest.carried.items[0];
  TcValue *first = tc_matrix_read(builder, a, i, rotation.p);
  TcValue *second = tc_matrix_read(builder, a, i, rotation.q);
  TcValue *turned = SUBTRACT(MULTIPLY(first, rotation.cosine), MULTIPLY(rotation.sine, second));
  a.tensor = tc_matrix_write(builder, turned, a, i, rotation.p);
  turned = ADD(MULTIPLY(rotation.sine, first), MULTIPLY(second, rotation.cosine));
  return tc_nest_close(&nest, TC_VALUES(tc_matrix_write(builder, turned, a, i, rotation.q))).items[0];
}

static TcValue *inner_product(const TcBuilder *outside, TcBatchMatrix a, TcValue *p, TcValue *q) {
  const TcBuilder *builder = outside;
  TcLoopNest nest = tc_nest_open(builder, TC_KEPT(builder, F64(0)));
  builder = &nest.inside;
  TcValue *i = tc_nest_add_loop(&nest, INDEX(tc_row_count(a)), 1);
  TcValue *term = MULTIPLY(tc_matrix_read(builder, a, i, p), tc_matrix_read(builder, a, i, q));
  return tc_nest_close(&nest, TC_VALUES(ADD(nest.carried.items[0], term))).items[0];
}

typedef Rotation Rotator(const TcBuilder *builder, TcBatchMatrix *a, TcValue *p, TcValue *q);

static Rotation rotate_both_sides(const TcBuilder *builder, TcBatchMatrix *a, TcValue *p, TcValue *q) {
  TcValue *coupling = tc_matrix_read(builder, *a, p, q);
  TcValue *first = tc_matrix_read(builder, *a, p, p);
  Rotation rotation = find_rotation(builder, p, q, first, tc_matrix_read(builder, *a, q, q), coupling);
  a->tensor = rotate_columns(builder, *a, rotation);
  a->tensor = rotate_columns(builder, (TcBatchMatrix){a->tensor, a->batch, .is_transposed = true}, rotation);
  coupling = SELECT(rotation.happens, F64(0), coupling);
  a->tensor = tc_matrix_write(builder, coupling, *a, p, q);
  a->tensor = tc_matrix_write(builder, coupling, *a, q, p);
  return rotation;
}

static Rotation rotate_one_side(const TcBuilder *builder, TcBatchMatrix *a, TcValue *p, TcValue *q) {
  TcValue *first = inner_product(builder, *a, p, p);
  TcValue *second = inner_product(builder, *a, q, q);
  Rotation rotation = find_rotation(builder, p, q, first, second, inner_product(builder, *a, p, q));
  a->tensor = rotate_columns(builder, *a, rotation);
  return rotation;
}

// The loops carry whether the last sweep rotated anything.
static void sweep(const TcBuilder *outside, Rotated *state, Rotator *rotate) {
  int64_t columns = tc_column_count(state->a);
  TcLoopNest sweeps =
      tc_nest_open(outside, TC_KEPT(outside, state->a.tensor, state->product.tensor, truth(outside, true)));
  const TcBuilder *builder = &sweeps.inside;
  tc_nest_add_loop(&sweeps, INDEX(MOST_SWEEPS), 1);
  TcValue **carried = sweeps.carried.items;
  TcLoopNest pairs = tc_nest_open(builder, TC_KEPT(builder, carried[0], carried[1], truth(builder, false)));
  builder = &pairs.inside;
  TcValue *p = tc_nest_add_loop(&pairs, count_if(builder, carried[2], columns), 1);
  TcValue *q = tc_add_range_loop(&pairs, tc_next_position(builder, p), INDEX(columns));
  carried = pairs.carried.items;
  state->a.tensor = carried[0];
  state->product.tensor = carried[1];
  Rotation rotation = rotate(builder, &state->a, p, q);
  TcValue *product = rotate_columns(builder, state->product, rotation);
  TcValueList next =
      TC_KEPT(builder, state->a.tensor, product, TC_EMIT(builder, TC_OP_ARITH_ORI, carried[2], rotation.happens));
  carried = tc_nest_close(&sweeps, tc_nest_close(&pairs, next)).items;
  state->a.tensor = carried[0];
  state->product.tensor = carried[1];
}

static TcValue *value_at(const TcBuilder *builder, TcValue *values, TcValueList batch, TcValue *index) {
  return tc_container_read(builder, values, tc_vector_place(builder, batch, index));
}

// The diagonal of the matrix, or the lengths of its columns.
static TcValue *read_values(const TcBuilder *outside, TcBatchMatrix a, TcValue *values, bool are_lengths) {
  TcLoopNest nest = tc_nest_open(outside, TC_KEPT(outside, values));
  const TcBuilder *builder = &nest.inside;
  TcValue *j = tc_nest_add_loop(&nest, INDEX(tc_column_count(a)), 1);
  TcValue *value =
      are_lengths ? APPLY(TC_OP_MATH_SQRT, inner_product(builder, a, j, j)) : tc_matrix_read(builder, a, j, j);
  values = tc_container_write(builder, value, nest.carried.items[0], tc_vector_place(builder, a.batch, j));
  return tc_nest_close(&nest, TC_VALUES(values)).items[0];
}

static TcValue *find_first(const TcBuilder *outside, TcValue *values, TcBatchMatrix a, TcValue *p, const char *order) {
  TcLoopNest nest = tc_nest_open(outside, TC_KEPT(outside, p));
  const TcBuilder *builder = &nest.inside;
  TcValue *q = tc_add_range_loop(&nest, p, INDEX(tc_column_count(a)));
  TcValue *held = nest.carried.items[0];
  TcValue *wins = HOLDS(order, value_at(builder, values, a.batch, q), value_at(builder, values, a.batch, held));
  return tc_nest_close(&nest, TC_VALUES(SELECT(wins, q, held))).items[0];
}

// Orders the values, and the columns of both matrices with them.
static TcValue *sort_columns(const TcBuilder *outside, Rotated *state, TcValue *values, const char *order) {
  TcValueList batch = state->a.batch;
  TcLoopNest nest = tc_nest_open(outside, TC_KEPT(outside, state->a.tensor, state->product.tensor, values));
  const TcBuilder *builder = &nest.inside;
  TcValue *p = tc_nest_add_loop(&nest, INDEX(tc_column_count(state->a)), 1);
  state->a.tensor = nest.carried.items[0];
  state->product.tensor = nest.carried.items[1];
  values = nest.carried.items[2];
  TcValue *q = find_first(builder, values, state->a, p, order);
  TcValue *swapped[] = {value_at(builder, values, batch, q), value_at(builder, values, batch, p)};
  values = tc_container_write(builder, swapped[0], values, tc_vector_place(builder, batch, p));
  values = tc_container_write(builder, swapped[1], values, tc_vector_place(builder, batch, q));
  Rotation swap = {tc_build_comparison(builder, TC_OP_ARITH_CMPI, "ne", p, q), p, q, F64(0), F64(1)};
  TcValue *a = rotate_columns(builder, state->a, swap);
  TcValueList sorted = tc_nest_close(&nest, TC_KEPT(builder, a, rotate_columns(builder, state->product, swap), values));
  state->a.tensor = sorted.items[0];
  state->product.tensor = sorted.items[1];
  return sorted.items[2];
}

static TcValue *mirrored(const TcHloLowering *lowering, bool is_lower) {
  TcValue *given = tc_widened_operand(lowering, 0);
  TcGenerator each = tc_hlo_generate(&lowering->builder, given->type, (TcValueList){0});
  const TcBuilder *builder = &each.inside;
  int rank = given->type->rank;
  TcValue **place = each.indices.items + rank - 2;
  TcBatchMatrix a = {given, tc_values_slice(each.indices, 0, rank - 2), .is_transposed = !is_lower};
  TcValue *row = TC_EMIT(builder, TC_OP_ARITH_MAXSI, place[0], place[1]);
  return tc_hlo_yield(builder,
                      tc_matrix_read(builder, a, row, TC_EMIT(builder, TC_OP_ARITH_MINSI, place[0], place[1])));
}

// Both matrices become all NaN unless the first is finite.
static void spread_nan(const TcBuilder *outside, Rotated *state) {
  TcLoopNest scan = tc_nest_open(outside, TC_KEPT(outside, truth(outside, false)));
  const TcBuilder *builder = &scan.inside;
  TcValue *size = INDEX(tc_row_count(state->a));
  TcValue *i = tc_nest_add_loop(&scan, size, 1);
  TcValue *j = tc_nest_add_loop(&scan, size, 1);
  TcValue *is_flawed = HOLDS("uge", APPLY(TC_OP_MATH_ABSF, tc_matrix_read(builder, state->a, i, j)), F64(INFINITY));
  is_flawed = TC_EMIT(builder, TC_OP_ARITH_ORI, scan.carried.items[0], is_flawed);
  is_flawed = tc_nest_close(&scan, TC_VALUES(is_flawed)).items[0];
  TcLoopNest fill = tc_nest_open(outside, TC_KEPT(outside, state->a.tensor, state->product.tensor));
  builder = &fill.inside;
  i = tc_nest_add_loop(&fill, count_if(builder, is_flawed, tc_row_count(state->a)), 1);
  j = tc_nest_add_loop(&fill, size, 1);
  TcValueList filled = TC_KEPT(builder, fill.carried.items[0], fill.carried.items[1]);
  for (int side = 0; side < filled.count; side++)
    filled.items[side] =
        tc_matrix_write(builder, F64(NAN), (TcBatchMatrix){filled.items[side], .batch = state->a.batch}, i, j);
  filled = tc_nest_close(&fill, filled);
  state->a.tensor = filled.items[0];
  state->product.tensor = filled.items[1];
}

TcValueList tc_lower_syevd(TcHloLowering *lowering) {
  TcValue *symmetric = mirrored(lowering, tc_hlo_lapack_flag(lowering->op, "uplo") == 'L');
  TcValue *vectors = tc_wide_identity(lowering, 0);
  TcLoopNest nest =
      tc_nest_open(&lowering->builder, TC_KEPT(&lowering->builder, symmetric, vectors, tc_wide_zeros(lowering, 1)));
  const TcBuilder *builder = &nest.inside;
  TcValueList batch = tc_add_batch_loops(&nest, symmetric->type);
  Rotated state = {{nest.carried.items[0], .batch = batch}, {nest.carried.items[1], .batch = batch}};
  spread_nan(builder, &state);
  sweep(builder, &state, rotate_both_sides);
  TcValue *values = sort_columns(builder, &state, read_values(builder, state.a, nest.carried.items[2], false), "olt");
  TcValueList wide = tc_nest_close(&nest, TC_KEPT(builder, state.a.tensor, state.product.tensor, values));
  vectors = tc_narrowed(lowering, wide.items[1]);
  values = tc_narrowed(lowering, wide.items[2]);
  return TC_KEPT(builder, vectors, values, tc_wide_zeros(lowering, 2));
}

// Takes from a column what lies along the earlier ones, twice.
static TcValue *orthogonalise(const TcBuilder *outside, TcBatchMatrix a, TcValue *column, TcValue *happens) {
  TcLoopNest others = tc_nest_open(outside, TC_KEPT(outside, a.tensor));
  const TcBuilder *builder = &others.inside;
  tc_nest_add_loop(&others, count_if(builder, happens, 2), 1);
  TcValue *earlier = tc_nest_add_loop(&others, column, 1);
  a.tensor = others.carried.items[0];
  TcValue *along = inner_product(builder, a, earlier, column);
  TcLoopNest rows = tc_nest_open(builder, others.carried);
  builder = &rows.inside;
  TcValue *i = tc_nest_add_loop(&rows, INDEX(tc_row_count(a)), 1);
  a.tensor = rows.carried.items[0];
  TcValue *rest =
      SUBTRACT(tc_matrix_read(builder, a, i, column), MULTIPLY(along, tc_matrix_read(builder, a, i, earlier)));
  TcValueList changed = TC_KEPT(builder, tc_matrix_write(builder, rest, a, i, column));
  return tc_nest_close(&others, tc_nest_close(&rows, changed)).items[0];
}

// Makes column j of `left` a unit vector at right angles to the earlier ones: from the same column of `source`, or
// with no source from an axis. Gives the length that it had before it was scaled.
static TcValue *offer_column(const TcBuilder *outside, TcBatchMatrix *left, TcValue *j, const TcBatchMatrix *source,
                             TcValue *axis, TcValue *happens) {
  TcValue *rows = count_if(outside, happens, tc_row_count(*left));
  TcLoopNest fill = tc_nest_open(outside, TC_KEPT(outside, left->tensor));
  const TcBuilder *builder = &fill.inside;
  TcValue *i = tc_nest_add_loop(&fill, rows, 1);
  left->tensor = fill.carried.items[0];
  TcValue *entry = source ? tc_matrix_read(builder, *source, i, j)
                          : SELECT(tc_build_comparison(builder, TC_OP_ARITH_CMPI, "eq", i, axis), F64(1), F64(0));
  left->tensor = tc_nest_close(&fill, TC_VALUES(tc_matrix_write(builder, entry, *left, i, j))).items[0];
  left->tensor = orthogonalise(outside, *left, j, happens);
  TcValue *length = TC_EMIT(outside, TC_OP_MATH_SQRT, inner_product(outside, *left, j, j));
  TcLoopNest scale = tc_nest_open(outside, TC_KEPT(outside, left->tensor));
  builder = &scale.inside;
  i = tc_nest_add_loop(&scale, rows, 1);
  left->tensor = scale.carried.items[0];
  entry = DIVIDE(tc_matrix_read(builder, *left, i, j), length);
  left->tensor = tc_nest_close(&scale, TC_VALUES(tc_matrix_write(builder, entry, *left, i, j))).items[0];
  return length;
}

// Where the matrix has no direction left, the axes offer theirs in turn. The loops carry the next axis.
static TcValue *find_left_vectors(const TcBuilder *outside, TcBatchMatrix left, TcBatchMatrix a, TcValue *values) {
  TcLoopNest columns = tc_nest_open(outside, TC_KEPT(outside, left.tensor, tc_build_index(outside, 0)));
  const TcBuilder *builder = &columns.inside;
  TcValue *j = tc_nest_add_loop(&columns, INDEX(tc_column_count(left)), 1);
  left.tensor = columns.carried.items[0];
  TcValue *last = INDEX(tc_column_count(a) - 1);
  TcValue *is_given = tc_build_comparison(builder, TC_OP_ARITH_CMPI, "sle", j, last);
  TcValue *length = offer_column(builder, &left, j, &a, NULL, is_given);
  TcValue *value = value_at(builder, values, a.batch, TC_EMIT(builder, TC_OP_ARITH_MINSI, j, last));
  TcValue *is_lacking = SELECT(is_given, HOLDS("ule", length, MULTIPLY(value, F64(0.5))), truth(builder, true));
  TcLoopNest axes = tc_nest_open(builder, TC_KEPT(builder, left.tensor, columns.carried.items[1], is_lacking));
  builder = &axes.inside;
  TcValue *axis = tc_add_range_loop(&axes, columns.carried.items[1], count_if(builder, is_lacking, tc_row_count(a)));
  left.tensor = axes.carried.items[0];
  is_lacking = axes.carried.items[2];
  length = offer_column(builder, &left, j, NULL, axis, is_lacking);
  TcValue *next_axis = SELECT(is_lacking, tc_next_position(builder, axis), axes.carried.items[1]);
  is_lacking =
      tc_build_conjunction(builder, is_lacking, HOLDS("ule", length, F64(0.5 / sqrt((double)tc_row_count(a)))));
  TcValueList found = tc_nest_close(&axes, TC_KEPT(builder, left.tensor, next_axis, is_lacking));
  return tc_nest_close(&columns, tc_values_slice(found, 0, 2)).items[0];
}

// A wide matrix is the transpose of a tall one, so its two lists of vectors change places.
TcValueList tc_lower_gesdd(TcHloLowering *lowering) {
  enum { OVERWRITTEN, VALUES, U, VT, INFO };
  TcValue *given = tc_widened_operand(lowering, 0);
  if (tc_type_element_count(given->type) == 0) return tc_hlo_refuse_op(lowering);
  bool is_wide = given->type->shape[given->type->rank - 2] < given->type->shape[given->type->rank - 1];
  TcValueList tensors = tc_hlo_one(lowering, given);
  for (int i = VALUES; i < INFO; i++)
    TC_PUSH(lowering->arena, &tensors, (i == (is_wide ? U : VT) ? tc_wide_identity : tc_wide_zeros)(lowering, i));
  TcLoopNest nest = tc_nest_open(&lowering->builder, tensors);
  const TcBuilder *builder = &nest.inside;
  TcValueList batch = tc_add_batch_loops(&nest, given->type);
  TcBatchMatrix u = {nest.carried.items[U], .batch = batch};
  TcBatchMatrix v = {nest.carried.items[VT], batch, .is_transposed = true};
  Rotated state = {{nest.carried.items[OVERWRITTEN], batch, .is_transposed = is_wide}, is_wide ? u : v};
  sweep(builder, &state, rotate_one_side);
  TcValue *values =
      sort_columns(builder, &state, read_values(builder, state.a, nest.carried.items[VALUES], true), "ogt");
  TcValue *left = find_left_vectors(builder, is_wide ? v : u, state.a, values);
  TcValue *right = state.product.tensor;
  tensors =
      tc_nest_close(&nest, TC_KEPT(builder, state.a.tensor, values, is_wide ? right : left, is_wide ? left : right));
  TcValueList results = tc_hlo_one(lowering, tc_narrowed(lowering, tc_wide_zeros(lowering, OVERWRITTEN)));
  for (int i = VALUES; i < INFO; i++) TC_PUSH(lowering->arena, &results, tc_narrowed(lowering, tensors.items[i]));
  TC_PUSH(lowering->arena, &results, tc_wide_zeros(lowering, INFO));
  return results;
}
