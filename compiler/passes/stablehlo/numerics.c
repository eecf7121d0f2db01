// StableHLO's Cholesky factors, triangular solves and Fourier transforms, in f64 and rounded once.
#include <math.h>

#include "compiler/passes/stablehlo/matrices.h"

static const TcValueList no_values = {0};

// These two take real or complex numbers.
static TcValue *unary(const TcBuilder *builder, TcOpId id, TcValue *x) {
  return tc_hlo_arithmetic(builder, id, false, TC_VALUES(x));
}

static TcValue *binary(const TcBuilder *builder, TcOpId id, TcValue *x, TcValue *y) {
  return tc_hlo_arithmetic(builder, id, false, TC_VALUES(x, y));
}

// Position `step` from the start, or with `last` from the end.
static TcValue *in_direction(const TcBuilder *builder, TcValue *step, TcValue *last) {
  return last ? tc_index_sub(builder, last, step) : step;
}

// `start` less the first `count` products of a row of a and a column of b.
static TcValue *subtract_products(const TcBuilder *builder, TcValue *start, TcBatchMatrix a, TcBatchMatrix b,
                                  TcValue *const at[2], TcValue *count, TcValue *last) {
  TcValueList initial = TC_VALUES(start);
  TcLoopNest nest = tc_nest_open(builder, initial);
  TcValue *k = tc_nest_add_loop(&nest, count, 1);
  k = in_direction(&nest.inside, k, last);
  TcValue *left = tc_matrix_read(&nest.inside, a, at[0], k);
  TcValue *product = binary(&nest.inside, TC_OP_STABLEHLO_MULTIPLY, left, tc_matrix_read(&nest.inside, b, k, at[1]));
  return tc_nest_close(&nest, TC_VALUES(binary(&nest.inside, TC_OP_STABLEHLO_SUBTRACT, nest.carried.items[0], product)))
      .items[0];
}

// Gives the factor, and LAPACK's `info` for each matrix. Once a pivot has failed, the rest stays as it was.
static TcValueList factor(TcHloLowering *lowering, bool is_lower, const TcType *info_element) {
  TcValue *wide = tc_widened_operand(lowering, 0);
  TcDims batch_shape = tc_dims_of(wide->type);
  batch_shape.count -= 2;
  TcValue *zero = tc_build_int(&lowering->builder, info_element, 0);
  TcValueList initial = tc_hlo_one(lowering, wide);
  TC_PUSH(lowering->arena, &initial,
          tc_hlo_filled(&lowering->builder, tc_hlo_tensor_type(lowering->op->context, &batch_shape, info_element),
                        no_values, zero));
  TcLoopNest nest = tc_nest_open(&lowering->builder, initial);
  const TcBuilder *inside = &nest.inside;
  TcValueList batch = tc_add_batch_loops(&nest, wide->type);
  TcValue *i = tc_nest_add_loop(&nest, tc_build_index(inside, wide->type->shape[batch.count]), 1);
  TcValue *next_row = tc_index_add(inside, i, tc_build_index(inside, 1));
  TcValue *j = tc_nest_add_loop(&nest, next_row, 1);
  TcBatchMatrix lower = {nest.carried.items[0], batch, .is_transposed = !is_lower};
  TcValue *old = tc_matrix_read(inside, lower, i, j);
  TcValue *rest =
      subtract_products(inside, old, lower, (TcBatchMatrix){lower.tensor, batch, is_lower, .is_conjugated = true},
                        (TcValue *[]){i, j}, j, NULL);
  TcValue *is_diagonal = tc_build_comparison(inside, TC_OP_ARITH_CMPI, "eq", i, j);
  TcValue *real = unary(inside, TC_OP_STABLEHLO_REAL, rest);
  TcValue *is_bad = tc_build_comparison(inside, TC_OP_ARITH_CMPF, "ule", real, tc_build_float(inside, real->type, 0));
  TcValue *info = tc_container_read(inside, nest.carried.items[1], batch);
  TcValue *fails = tc_build_conjunction(inside, is_diagonal, is_bad);
  fails = tc_build_conjunction(inside, fails, tc_build_comparison(inside, TC_OP_ARITH_CMPI, "eq", info, zero));
  info = TC_EMIT(inside, TC_OP_ARITH_SELECT, fails, tc_build_int_resize(inside, next_row, info_element, true), info);
  TcValue *root = tc_hlo_convert(inside, TC_EMIT(inside, TC_OP_MATH_SQRT, real), false, rest->type, false);
  TcValue *value = TC_EMIT(inside, TC_OP_ARITH_SELECT, is_diagonal, root,
                           binary(inside, TC_OP_STABLEHLO_DIVIDE, rest, tc_matrix_read(inside, lower, j, j)));
  value =
      TC_EMIT(inside, TC_OP_ARITH_SELECT, tc_build_comparison(inside, TC_OP_ARITH_CMPI, "eq", info, zero), value, old);
  TcValueList next = tc_hlo_one(lowering, tc_matrix_write(inside, value, lower, i, j));
  TC_PUSH(lowering->arena, &next, tc_container_write(inside, info, nest.carried.items[1], batch));
  return tc_nest_close(&nest, next);
}

static TcValueList lower_cholesky(TcHloLowering *lowering) {
  const TcType *type = tc_hlo_result_type(lowering);
  bool is_lower = tc_op_flag(lowering->op, "lower");
  TcValueList factored = factor(lowering, is_lower, tc_type_integer(lowering->op->context, 32));
  TcGenerator each = tc_hlo_generate(&lowering->builder, factored.items[0]->type, no_values);
  const TcBuilder *inside = &each.inside;
  TcValue *info = tc_container_read(inside, factored.items[1], tc_values_slice(each.indices, 0, type->rank - 2));
  TcValue *has_failed = tc_build_comparison(inside, TC_OP_ARITH_CMPI, "ne", info, tc_build_int(inside, info->type, 0));
  TcValue *value = tc_container_read(inside, factored.items[0], each.indices);
  value = TC_EMIT(inside, TC_OP_ARITH_SELECT, has_failed, tc_build_number(inside, value->type, NAN), value);
  TcValue *is_outside = tc_build_comparison(inside, TC_OP_ARITH_CMPI, is_lower ? "slt" : "sgt",
                                            each.indices.items[type->rank - 2], each.indices.items[type->rank - 1]);
  value = TC_EMIT(inside, TC_OP_ARITH_SELECT, is_outside, tc_build_number(inside, value->type, 0), value);
  return tc_hlo_one(lowering, tc_narrowed(lowering, tc_hlo_yield(inside, value)));
}

// x a = b is the same system as its transpose, which has a on the left.
static TcValueList solve(TcHloLowering *lowering, bool is_left, bool is_lower, TcHloTranspose transpose,
                         bool has_unit_diagonal) {
  TcBatchMatrix a = {tc_widened_operand(lowering, 0), .is_transposed = (transpose != TC_HLO_NO_TRANSPOSE) == is_left,
                     .is_conjugated = transpose == TC_HLO_ADJOINT};
  TcValue *given = tc_widened_operand(lowering, 1);
  const TcType *type = given->type;
  int64_t size = a.tensor->type->shape[type->rank - 1];
  TcValue *last = is_lower == a.is_transposed ? tc_build_index(&lowering->builder, size - 1) : NULL;
  TcLoopNest nest = tc_nest_open(&lowering->builder, tc_hlo_one(lowering, given));
  const TcBuilder *inside = &nest.inside;
  a.batch = tc_add_batch_loops(&nest, type);
  TcValue *column = tc_nest_add_loop(&nest, tc_build_index(inside, type->shape[type->rank - (is_left ? 1 : 2)]), 1);
  TcValue *step = tc_nest_add_loop(&nest, tc_build_index(inside, size), 1);
  TcValue *row = in_direction(inside, step, last);
  TcBatchMatrix b = {nest.carried.items[0], a.batch, .is_transposed = !is_left};
  TcValue *value =
      subtract_products(inside, tc_matrix_read(inside, b, row, column), a, b, (TcValue *[]){row, column}, step, last);
  if (!has_unit_diagonal) value = binary(inside, TC_OP_STABLEHLO_DIVIDE, value, tc_matrix_read(inside, a, row, row));
  TcValueList next = tc_hlo_one(lowering, tc_matrix_write(inside, value, b, row, column));
  return tc_hlo_one(lowering, tc_narrowed(lowering, tc_nest_close(&nest, next).items[0]));
}

static TcValueList lower_triangular_solve(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  return solve(lowering, tc_op_flag(op, "left_side"), tc_op_flag(op, "lower"), tc_hlo_transpose(op),
               tc_op_flag(op, "unit_diagonal"));
}

static TcValue *pivot_size(const TcBuilder *builder, TcValue *z) {
  TcValue *size = TC_EMIT(builder, TC_OP_MATH_ABSF, unary(builder, TC_OP_STABLEHLO_REAL, z));
  if (!z->type->part) return size;
  return TC_EMIT(builder, TC_OP_ARITH_ADDF, size,
                 TC_EMIT(builder, TC_OP_MATH_ABSF, unary(builder, TC_OP_STABLEHLO_IMAG, z)));
}

// The first row from k on whose entry in column k is largest.
static TcValue *find_pivot(const TcBuilder *builder, TcBatchMatrix a, TcValue *k, TcValue *rows) {
  TcValueList initial = TC_VALUES(k);
  TcLoopNest nest = tc_nest_open(builder, initial);
  const TcBuilder *inside = &nest.inside;
  TcValue *row = tc_nest_add_loop(&nest, tc_index_sub(builder, rows, k), 1);
  row = tc_index_add(inside, k, row);
  TcValue *held = pivot_size(inside, tc_matrix_read(inside, a, nest.carried.items[0], k));
  TcValue *wins =
      tc_build_comparison(inside, TC_OP_ARITH_CMPF, "ogt", pivot_size(inside, tc_matrix_read(inside, a, row, k)), held);
  return tc_nest_close(&nest, TC_VALUES(TC_EMIT(inside, TC_OP_ARITH_SELECT, wins, row, nest.carried.items[0])))
      .items[0];
}

static TcValue *swap_rows(const TcBuilder *builder, TcBatchMatrix a, TcValue *first, TcValue *second,
                          TcValue *columns) {
  TcValueList initial = TC_VALUES(a.tensor);
  TcLoopNest nest = tc_nest_open(builder, initial);
  TcValue *j = tc_nest_add_loop(&nest, columns, 1);
  a.tensor = nest.carried.items[0];
  TcValue *entries[] = {tc_matrix_read(&nest.inside, a, first, j), tc_matrix_read(&nest.inside, a, second, j)};
  a.tensor = tc_matrix_write(&nest.inside, entries[1], a, first, j);
  return tc_nest_close(&nest, TC_VALUES(tc_matrix_write(&nest.inside, entries[0], a, second, j))).items[0];
}

// Below row k, column k becomes the multipliers, and the later columns lose their multiples of that row.
static TcValue *eliminate(const TcBuilder *builder, TcBatchMatrix a, TcValue *k, TcValue *rows, TcValue *columns) {
  TcValue *below = tc_index_add(builder, k, tc_build_index(builder, 1));
  TcValue *width = tc_index_sub(builder, columns, k);
  TcValueList initial = TC_VALUES(a.tensor);
  TcLoopNest nest = tc_nest_open(builder, initial);
  const TcBuilder *inside = &nest.inside;
  TcValue *i = tc_nest_add_loop(&nest, tc_index_sub(builder, rows, below), 1);
  TcValue *j = tc_nest_add_loop(&nest, width, 1);
  i = tc_index_add(inside, i, below);
  j = tc_index_add(inside, j, k);
  a.tensor = nest.carried.items[0];
  TcValue *old = tc_matrix_read(inside, a, i, j);
  TcValue *above = tc_matrix_read(inside, a, k, j);
  TcValue *reduced = binary(inside, TC_OP_STABLEHLO_SUBTRACT, old,
                            binary(inside, TC_OP_STABLEHLO_MULTIPLY, tc_matrix_read(inside, a, i, k), above));
  TcValue *is_multiplier = tc_build_comparison(inside, TC_OP_ARITH_CMPI, "eq", j, k);
  TcValue *value =
      TC_EMIT(inside, TC_OP_ARITH_SELECT, is_multiplier, binary(inside, TC_OP_STABLEHLO_DIVIDE, old, above), reduced);
  return tc_nest_close(&nest, TC_VALUES(tc_matrix_write(inside, value, a, i, j))).items[0];
}

static TcValueList lower_getrf(TcHloLowering *lowering) {
  TcValueList initial = tc_hlo_one(lowering, tc_widened_operand(lowering, 0));
  for (int i = 1; i < lowering->op->results.count; i++) {
    const TcType *type = lowering->op->results.items[i]->type;
    TC_PUSH(lowering->arena, &initial,
            tc_hlo_filled(&lowering->builder, type, no_values, tc_build_int(&lowering->builder, type->element, 0)));
  }
  TcValueList sizes = tc_container_sizes(&lowering->builder, initial.items[0]);
  TcLoopNest nest = tc_nest_open(&lowering->builder, initial);
  const TcBuilder *inside = &nest.inside;
  TcValueList batch = tc_add_batch_loops(&nest, initial.items[0]->type);
  TcValue *rows = sizes.items[batch.count];
  TcValue *columns = sizes.items[batch.count + 1];
  TcValue *k = tc_nest_add_loop(&nest, tc_container_size(inside, initial.items[1], batch.count), 1);
  TcValue *one = tc_build_index(inside, 1);
  TcBatchMatrix a = {nest.carried.items[0], .batch = batch};
  TcValue *pivot = find_pivot(inside, a, k, rows);
  a.tensor = swap_rows(inside, a, k, pivot, columns);
  TcValue *top = tc_matrix_read(inside, a, k, k);
  TcValue *is_singular = tc_hlo_compare(inside, TC_HLO_EQ, false, false, top, tc_build_number(inside, top->type, 0));
  TcValueList next =
      tc_hlo_one(lowering, eliminate(inside, a, k, TC_EMIT(inside, TC_OP_ARITH_SELECT, is_singular, k, rows), columns));
  TcValueList place = tc_hlo_with_index(lowering->arena, batch, -1, NULL);
  TC_PUSH(lowering->arena, &place, k);
  pivot = tc_build_int_resize(inside, tc_index_add(inside, pivot, one), initial.items[1]->type->element, true);
  TC_PUSH(lowering->arena, &next, tc_container_write(inside, pivot, nest.carried.items[1], place));
  TcValue *info = tc_container_read(inside, nest.carried.items[2], batch);
  TcValue *is_first = tc_build_conjunction(
      inside, is_singular,
      tc_build_comparison(inside, TC_OP_ARITH_CMPI, "eq", info, tc_build_int(inside, info->type, 0)));
  info = TC_EMIT(inside, TC_OP_ARITH_SELECT, is_first,
                 tc_build_int_resize(inside, tc_index_add(inside, k, one), info->type, true), info);
  TC_PUSH(lowering->arena, &next, tc_container_write(inside, info, nest.carried.items[2], batch));
  TcValueList results = tc_nest_close(&nest, next);
  return tc_hlo_with_index(lowering->arena, results, 0, tc_narrowed(lowering, results.items[0]));
}

static TcValueList lower_trsm(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  int letter = tc_hlo_lapack_flag(op, "trans_x");
  TcHloTranspose transpose = letter == 'C' ? TC_HLO_ADJOINT : letter == 'T' ? TC_HLO_TRANSPOSE : TC_HLO_NO_TRANSPOSE;
  return solve(lowering, tc_hlo_lapack_flag(op, "side") == 'L', tc_hlo_lapack_flag(op, "uplo") == 'L', transpose,
               tc_hlo_lapack_flag(op, "diag") == 'U');
}

static TcValueList lower_potrf(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  TcValueList factored = factor(lowering, tc_hlo_lapack_flag(op, "uplo") == 'L', op->results.items[1]->type->element);
  return tc_hlo_with_index(lowering->arena, factored, 0, tc_narrowed(lowering, factored.items[0]));
}

TcValueList tc_lower_lapack(TcHloLowering *lowering) {
  static const struct {
    TcHloLowerer *lower;
    bool takes_complex;
  } routines[] = {
      [TC_POTRF] = {lower_potrf, true},     [TC_TRSM] = {lower_trsm, true},       [TC_GETRF] = {lower_getrf, true},
      [TC_GEQRF] = {tc_lower_geqrf, false}, [TC_ORGQR] = {tc_lower_orgqr, false}, [TC_SYEVD] = {tc_lower_syevd, false},
      [TC_GESDD] = {tc_lower_gesdd, false},
  };
  TcLapackRoutine routine = tc_hlo_lapack_routine(lowering->op, &(int){0});
  if (!routines[routine].lower || (tc_hlo_result_type(lowering)->element->part && !routines[routine].takes_complex))
    return tc_hlo_refuse_op(lowering);
  for (int i = 0; i < lowering->op->operands.count; i++) {
    if (!tc_type_is_static(tc_hlo_operand(lowering, i)->type)) return tc_hlo_refuse_op(lowering);
  }
  return routines[routine].lower(lowering);
}

static TcValue *roots_of_unity(const TcBuilder *builder, int64_t length, bool is_inverse) {
  const TcType *real = tc_type_float(builder->context, &tc_f64);
  const TcType *element = tc_type_complex(builder->context, real);
  TcGenerator each =
      tc_hlo_generate(builder, tc_hlo_tensor_type(builder->context, &(TcDims){1, {length}}, element), no_values);
  const TcBuilder *inside = &each.inside;
  TcValue *turns = tc_hlo_convert(inside, each.indices.items[0], false, real, false);
  turns =
      TC_EMIT(inside, TC_OP_ARITH_DIVF, turns, tc_build_float(inside, real, (double)length / (is_inverse ? 2 : -2)));
  TcValue *cosine = tc_build_libdevice(inside, "cospi", TC_VALUES(turns));
  return tc_hlo_yield(inside, tc_build_value(inside, TC_OP_COMPLEX_CREATE, element,
                                             TC_VALUES(cosine, tc_build_libdevice(inside, "sinpi", TC_VALUES(turns)))));
}

// The plain sum along one axis, for the first `wanted` frequencies. A half spectrum is completed as it is read.
static TcValue *transform_axis(TcHloLowering *lowering, TcValue *tensor, int axis, int64_t length, int64_t wanted,
                               bool is_inverse) {
  const TcBuilder *builder = &lowering->builder;
  const TcType *element = tensor->type->element;
  TcValue *roots = roots_of_unity(builder, length, is_inverse);
  TcDims shape = tc_dims_of(tensor->type);
  shape.at[axis] = wanted;
  TcGenerator each = tc_hlo_generate(builder, tc_hlo_tensor_type(builder->context, &shape, element), no_values);
  TcValue *count = tc_build_index(&each.inside, length);
  TcLoopNest nest = tc_nest_open(&each.inside, tc_hlo_one(lowering, tc_build_number(&each.inside, element, 0)));
  const TcBuilder *inside = &nest.inside;
  TcValue *j = tc_nest_add_loop(&nest, count, 1);
  TcValue *is_given =
      tc_build_comparison(inside, TC_OP_ARITH_CMPI, "slt", j, tc_build_index(inside, tensor->type->shape[axis]));
  TcValue *index = TC_EMIT(inside, TC_OP_ARITH_SELECT, is_given, j, tc_index_sub(inside, count, j));
  TcValue *term = tc_container_read(inside, tensor, tc_hlo_with_index(lowering->arena, each.indices, axis, index));
  term = TC_EMIT(inside, TC_OP_ARITH_SELECT, is_given, term, TC_EMIT(inside, TC_OP_COMPLEX_CONJ, term));
  TcValue *turn = TC_EMIT(inside, TC_OP_ARITH_REMUI, tc_index_mul(inside, j, each.indices.items[axis]), count);
  term = TC_EMIT(inside, TC_OP_COMPLEX_MUL, tc_container_read(inside, roots, TC_VALUES(turn)), term);
  TcValue *sum =
      tc_nest_close(&nest, tc_hlo_one(lowering, TC_EMIT(inside, TC_OP_COMPLEX_ADD, nest.carried.items[0], term)))
          .items[0];
  if (is_inverse)
    sum = TC_EMIT(&each.inside, TC_OP_COMPLEX_MUL, sum, tc_build_number(&each.inside, element, 1 / (double)length));
  return tc_hlo_yield(&each.inside, sum);
}

static TcValueList lower_fft(TcHloLowering *lowering) {
  const TcType *type = tc_hlo_result_type(lowering);
  TcHloTransform kind = tc_hlo_transform(lowering->op);
  TcDims lengths = tc_hlo_attr_list(lowering->op, "fft_length");
  const TcType *element = tc_type_complex(lowering->op->context, tc_type_float(lowering->op->context, &tc_f64));
  TcValue *tensor = tc_hlo_converted(&lowering->builder, tc_hlo_operand(lowering, 0), false, element, false);
  for (int i = 0; i < lengths.count; i++) {
    int axis = type->rank - lengths.count + i;
    tensor = transform_axis(lowering, tensor, axis, lengths.at[i], type->shape[axis],
                            kind == TC_HLO_IFFT || kind == TC_HLO_IRFFT);
  }
  return tc_hlo_one(lowering, tc_narrowed(lowering, tensor));
}

const TcHloRoute tc_hlo_numeric_routes[] = {
    {TC_OP_STABLEHLO_CHOLESKY, lower_cholesky, false},
    {TC_OP_STABLEHLO_TRIANGULAR_SOLVE, lower_triangular_solve, false},
    {TC_OP_STABLEHLO_FFT, lower_fft, false},
    {0},
};
