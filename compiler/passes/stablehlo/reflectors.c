// QR factors, by Householder's reflectors and with the conventions of LAPACK.
#include "compiler/passes/stablehlo/formulas.h"
#include "compiler/passes/stablehlo/matrices.h"

// 1 - scale * v * transpose(v), where v is 1 and then what lies below the diagonal in column k.
typedef struct Reflector {
  TcValue *tensor; // NULL if it is the one that is being changed.
  TcValue *k;
  TcValue *scale;
} Reflector;

static TcValue *component(const TcBuilder *builder, Reflector reflector, TcBatchMatrix target, TcValue *row) {
  if (reflector.tensor) target.tensor = reflector.tensor;
  return tc_matrix_read(builder, target, row, reflector.k);
}

static TcValue *length_along(const TcBuilder *outside, Reflector reflector, TcBatchMatrix target, TcValue *column) {
  TcLoopNest nest = tc_nest_open(outside, TC_KEPT(outside, tc_matrix_read(outside, target, reflector.k, column)));
  const TcBuilder *builder = &nest.inside;
  TcValue *i = tc_add_range_loop(&nest, tc_next_position(builder, reflector.k), INDEX(tc_row_count(target)));
  TcValue *term = MULTIPLY(component(builder, reflector, target, i), tc_matrix_read(builder, target, i, column));
  return tc_nest_close(&nest, TC_VALUES(ADD(nest.carried.items[0], term))).items[0];
}

static TcValue *reflect(const TcBuilder *outside, Reflector reflector, TcBatchMatrix target, TcValue *first_column,
                        TcValue *end_column) {
  TcLoopNest columns = tc_nest_open(outside, TC_KEPT(outside, target.tensor));
  const TcBuilder *builder = &columns.inside;
  TcValue *j = tc_add_range_loop(&columns, first_column, end_column);
  target.tensor = columns.carried.items[0];
  TcValue *along = MULTIPLY(reflector.scale, length_along(builder, reflector, target, j));
  TcValue *top = SUBTRACT(tc_matrix_read(builder, target, reflector.k, j), along);
  TcLoopNest rows = tc_nest_open(builder, TC_KEPT(builder, tc_matrix_write(builder, top, target, reflector.k, j)));
  builder = &rows.inside;
  TcValue *i = tc_add_range_loop(&rows, tc_next_position(builder, reflector.k), INDEX(tc_row_count(target)));
  target.tensor = rows.carried.items[0];
  TcValue *rest =
      SUBTRACT(tc_matrix_read(builder, target, i, j), MULTIPLY(component(builder, reflector, target, i), along));
  TcValueList changed = TC_KEPT(builder, tc_matrix_write(builder, rest, target, i, j));
  return tc_nest_close(&columns, tc_nest_close(&rows, changed)).items[0];
}

static TcValue *length_below(const TcBuilder *outside, TcBatchMatrix a, TcValue *k) {
  const TcBuilder *builder = outside;
  TcLoopNest nest = tc_nest_open(builder, TC_KEPT(builder, F64(0)));
  builder = &nest.inside;
  TcValue *i = tc_add_range_loop(&nest, tc_next_position(builder, k), INDEX(tc_row_count(a)));
  TcValue *length =
      tc_build_libdevice(builder, "hypot", TC_VALUES(nest.carried.items[0], tc_matrix_read(builder, a, i, k)));
  return tc_nest_close(&nest, TC_VALUES(length)).items[0];
}

static TcValue *divide_below(const TcBuilder *outside, TcBatchMatrix a, TcValue *k, TcValue *divisor) {
  TcLoopNest nest = tc_nest_open(outside, TC_KEPT(outside, a.tensor));
  const TcBuilder *builder = &nest.inside;
  TcValue *i = tc_add_range_loop(&nest, tc_next_position(builder, k), INDEX(tc_row_count(a)));
  a.tensor = nest.carried.items[0];
  TcValue *quotient = DIVIDE(tc_matrix_read(builder, a, i, k), divisor);
  return tc_nest_close(&nest, TC_VALUES(tc_matrix_write(builder, quotient, a, i, k))).items[0];
}

// A column with nothing below its diagonal is left as it is.
TcValueList tc_lower_geqrf(TcHloLowering *lowering) {
  TcValue *given = tc_widened_operand(lowering, 0);
  TcLoopNest nest = tc_nest_open(&lowering->builder, TC_KEPT(&lowering->builder, given, tc_wide_zeros(lowering, 1)));
  const TcBuilder *builder = &nest.inside;
  TcValueList batch = tc_add_batch_loops(&nest, given->type);
  TcValue *k = tc_nest_add_loop(&nest, tc_container_size(builder, nest.carried.items[1], batch.count), 1);
  TcBatchMatrix a = {nest.carried.items[0], .batch = batch};
  TcValue *top = tc_matrix_read(builder, a, k, k);
  TcValue *below = length_below(builder, a, k);
  TcValue *is_done = HOLDS("oeq", below, F64(0));
  TcValue *length = tc_build_libdevice(builder, "hypot", TC_VALUES(top, below));
  TcValue *diagonal = APPLY(TC_OP_ARITH_NEGF, TC_EMIT(builder, TC_OP_MATH_COPYSIGN, length, top));
  TcValue *scale = SELECT(is_done, F64(0), DIVIDE(SUBTRACT(diagonal, top), diagonal));
  a.tensor = divide_below(builder, a, k, SELECT(is_done, F64(1), SUBTRACT(top, diagonal)));
  a.tensor = tc_matrix_write(builder, SELECT(is_done, top, diagonal), a, k, k);
  TcValue *next = tc_next_position(builder, k);
  a.tensor = reflect(builder, (Reflector){NULL, k, scale}, a, next, SELECT(is_done, next, INDEX(tc_column_count(a))));
  TcValue *scales = tc_container_write(builder, scale, nest.carried.items[1], tc_vector_place(builder, batch, k));
  TcValueList wide = tc_nest_close(&nest, TC_KEPT(builder, a.tensor, scales));
  TcValue *factors = tc_narrowed(lowering, wide.items[0]);
  return TC_KEPT(builder, factors, tc_narrowed(lowering, wide.items[1]));
}

TcValueList tc_lower_orgqr(TcHloLowering *lowering) {
  TcValue *reflectors = tc_widened_operand(lowering, 0);
  TcValue *scales = tc_widened_operand(lowering, 1);
  TcLoopNest nest = tc_nest_open(&lowering->builder, tc_hlo_one(lowering, tc_wide_identity(lowering, 0)));
  const TcBuilder *builder = &nest.inside;
  TcValueList batch = tc_add_batch_loops(&nest, reflectors->type);
  int64_t count = scales->type->shape[batch.count];
  TcValue *step = tc_nest_add_loop(&nest, INDEX(count), 1);
  TcValue *k = tc_index_sub(builder, INDEX(count - 1), step);
  Reflector reflector = {reflectors, k, tc_container_read(builder, scales, tc_vector_place(builder, batch, k))};
  TcBatchMatrix q = {nest.carried.items[0], .batch = batch};
  TcValueList next = tc_hlo_one(lowering, reflect(builder, reflector, q, k, INDEX(tc_column_count(q))));
  return tc_hlo_one(lowering, tc_narrowed(lowering, tc_nest_close(&nest, next).items[0]));
}
