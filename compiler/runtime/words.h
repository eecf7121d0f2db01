// Arrays as the words through which compiled code takes and gives them: see native.h.
#pragma once

#include "compiler/runtime/process.h"

// The words of an argument: a scalar, or a buffer whose dense copy of the array is at `address`.
void tc_describe_argument(const TcType *type, const TcArray *array, uint64_t address, int64_t *words);
// An array for the result that the words describe. That of a memref is yet to be filled: `dense` gets its words.
TcArray tc_result_array(TcChild *child, const TcType *type, const int64_t *words, int64_t *dense);
// Finds a memref argument whose layout does not fit a dense array.
bool tc_check_dense_arguments(const TcLaunch *launch, TcError *error);
// Copies between two views of one shape, each given as the words of a memref.
void tc_copy_view(int64_t element_size, int64_t rank, const int64_t *from, const int64_t *to);
