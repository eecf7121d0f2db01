// Building loops over the matrices of a batch. Entries are f64, or complex numbers of it.
#pragma once

#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/passes/stablehlo/lowering.h"

// One matrix of a batch, which may be seen transposed.
typedef struct TcBatchMatrix {
  TcValue *tensor;
  TcValueList batch;
  bool is_transposed;
  bool is_conjugated; // As it is read.
} TcBatchMatrix;

const TcType *tc_wide_element(const TcBuilder *builder, const TcType *element);
TcValue *tc_widened_operand(const TcHloLowering *lowering, int operand);
// In the element type of the op's first result.
TcValue *tc_narrowed(const TcHloLowering *lowering, TcValue *tensor);
// Zeros in the shape of a result. Integers keep their type.
TcValue *tc_wide_zeros(const TcHloLowering *lowering, int result);
// Wide identity matrices in the shape of a result.
TcValue *tc_wide_identity(const TcHloLowering *lowering, int result);

// A list that outlives the caller's block.
#define TC_KEPT(builder, ...) tc_hlo_with_index(&(builder)->context->arena, TC_VALUES(__VA_ARGS__), -1, NULL)

// Adds a loop for each axis of a tensor of matrices but the last two.
TcValueList tc_add_batch_loops(TcLoopNest *nest, const TcType *type);
// Adds a loop from `first` up to `end`, and gives its index.
TcValue *tc_add_range_loop(TcLoopNest *nest, TcValue *first, TcValue *end);
TcValue *tc_next_position(const TcBuilder *builder, TcValue *index);

int64_t tc_row_count(TcBatchMatrix matrix);
int64_t tc_column_count(TcBatchMatrix matrix);
TcValue *tc_matrix_read(const TcBuilder *builder, TcBatchMatrix matrix, TcValue *row, TcValue *column);
// Gives the changed tensor.
TcValue *tc_matrix_write(const TcBuilder *builder, TcValue *value, TcBatchMatrix matrix, TcValue *row, TcValue *column);
// The place of an element in a tensor that has a vector for each matrix.
TcValueList tc_vector_place(const TcBuilder *builder, TcValueList batch, TcValue *index);

// LAPACK's routines, on real numbers.
TcValueList tc_lower_geqrf(TcHloLowering *lowering);
TcValueList tc_lower_orgqr(TcHloLowering *lowering);
TcValueList tc_lower_syevd(TcHloLowering *lowering);
TcValueList tc_lower_gesdd(TcHloLowering *lowering);
