// What IREE's dialects share.
#pragma once

#include "ir/text/parser.h"

#define TC_DISPATCH_TENSOR "!iree_tensor_ext.dispatch.tensor|!flow.dispatch.tensor"

// `!iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>`: a tensor in a buffer.
typedef struct TcDispatchTensor {
  const TcType *tensor; // NULL if the type is no dispatch tensor.
  bool is_readable;
  bool is_writable;
} TcDispatchTensor;

// It may make types, so it must not be called while a program runs.
TcDispatchTensor tc_dispatch_tensor(TcContext *context, const TcType *type);

// How a data-tiled encoding lays a tensor out in memory: as linalg.pack would.
typedef struct TcDataTiling {
  bool is_known; // False for an encoding whose layout we cannot tell.
  int tile_count;
  int axes[TC_MAX_RANK];
  int64_t tiles[TC_MAX_RANK];
  int outer_order[TC_MAX_RANK];
} TcDataTiling;

// With no known layout, it is row-major.
TcDataTiling tc_data_tiling(const TcType *tensor);
// Gives the rank, and the sizes in memory.
int tc_tiled_shape(const TcDataTiling *tiling, int rank, const int64_t *sizes, int64_t *tiled);

// `{%a, %b}`, or nothing: the dynamic sizes that follow a type. Appends.
bool tc_parse_dynamic_sizes(TcParser *parser, TcValueList *sizes);
// The directive `custom` of a row whose last group, `dims`, gathers all such sizes.
bool tc_parse_dims(TcParser *parser, TcOpDraft *draft);
// The group has a size for each dynamic axis of the types.
bool tc_verify_dims(const TcOp *op, const char *group, TcTypeList types, TcError *error);
// `(%a: index) -> (index, index, index) { ... }`
bool tc_parse_count_region(TcParser *parser, TcOpDraft *draft);
// Gives a function that takes and returns buffer views the tensors that it imports and exports instead.
bool tc_unwrap_buffer_views(TcParser *parser, TcOpDraft *draft);
