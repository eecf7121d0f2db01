#include "compiler/passes/stablehlo/matrices.h"

const TcType *tc_wide_element(const TcBuilder *builder, const TcType *element) {
  const TcType *real = tc_type_float(builder->context, &tc_f64);
  return element->part ? tc_type_complex(builder->context, real) : element->format ? real : element;
}

TcValue *tc_widened_operand(const TcHloLowering *lowering, int operand) {
  TcValue *tensor = tc_hlo_operand(lowering, operand);
  return tc_hlo_converted(&lowering->builder, tensor, false, tc_wide_element(&lowering->builder, tensor->type->element),
                          false);
}

TcValue *tc_narrowed(const TcHloLowering *lowering, TcValue *tensor) {
  return tc_hlo_converted(&lowering->builder, tensor, false, tc_hlo_result_type(lowering)->element, false);
}

static const TcType *wide_result_type(const TcHloLowering *lowering, int result) {
  const TcType *type = lowering->op->results.items[result]->type;
  return tc_type_with_element(lowering->op->context, type, tc_wide_element(&lowering->builder, type->element));
}

TcValue *tc_wide_zeros(const TcHloLowering *lowering, int result) {
  const TcType *type = wide_result_type(lowering, result);
  return tc_hlo_filled(&lowering->builder, type, (TcValueList){0},
                       tc_build_number(&lowering->builder, type->element, 0));
}

TcValue *tc_wide_identity(const TcHloLowering *lowering, int result) {
  const TcType *type = wide_result_type(lowering, result);
  TcGenerator each = tc_hlo_generate(&lowering->builder, type, (TcValueList){0});
  TcValue **place = each.indices.items + type->rank - 2;
  TcValue *is_diagonal = tc_build_comparison(&each.inside, TC_OP_ARITH_CMPI, "eq", place[0], place[1]);
  return tc_hlo_yield(&each.inside, tc_hlo_convert(&each.inside, is_diagonal, true, type->element, false));
}

TcValueList tc_add_batch_loops(TcLoopNest *nest, const TcType *type) {
  TcValueList batch = {0};
  for (int i = 0; i < type->rank - 2; i++)
    TC_PUSH(&nest->inside.context->arena, &batch,
            tc_nest_add_loop(nest, tc_build_index(&nest->inside, type->shape[i]), 1));
  return batch;
}

TcValue *tc_add_range_loop(TcLoopNest *nest, TcValue *first, TcValue *end) {
  TcValue *step = tc_nest_add_loop(nest, tc_index_sub(&nest->inside, end, first), 1);
  return tc_index_add(&nest->inside, first, step);
}

TcValue *tc_next_position(const TcBuilder *builder, TcValue *index) {
  return tc_index_add(builder, index, tc_build_index(builder, 1));
}

int64_t tc_row_count(TcBatchMatrix matrix) {
  return matrix.tensor->type->shape[matrix.tensor->type->rank - (matrix.is_transposed ? 1 : 2)];
}

int64_t tc_column_count(TcBatchMatrix matrix) {
  return matrix.tensor->type->shape[matrix.tensor->type->rank - (matrix.is_transposed ? 2 : 1)];
}

TcValueList tc_vector_place(const TcBuilder *builder, TcValueList batch, TcValue *index) {
  TcValueList place = tc_hlo_with_index(&builder->context->arena, batch, -1, NULL);
  TC_PUSH(&builder->context->arena, &place, index);
  return place;
}

static TcValueList place_of(const TcBuilder *builder, TcBatchMatrix matrix, TcValue *row, TcValue *column) {
  TcValueList line = tc_vector_place(builder, matrix.batch, matrix.is_transposed ? column : row);
  return tc_vector_place(builder, line, matrix.is_transposed ? row : column);
}

TcValue *tc_matrix_read(const TcBuilder *builder, TcBatchMatrix matrix, TcValue *row, TcValue *column) {
  TcValue *entry = tc_container_read(builder, matrix.tensor, place_of(builder, matrix, row, column));
  return matrix.is_conjugated ? tc_hlo_arithmetic(builder, TC_OP_CHLO_CONJ, false, TC_VALUES(entry)) : entry;
}

TcValue *tc_matrix_write(const TcBuilder *builder, TcValue *value, TcBatchMatrix matrix, TcValue *row,
                         TcValue *column) {
  return tc_container_write(builder, value, matrix.tensor, place_of(builder, matrix, row, column));
}
