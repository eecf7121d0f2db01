// What tensor and memref ops share: slices, reshapes, indices and dynamic sizes.
#pragma once

#include "ir/op.h"

#define TC_SLICE_OPERANDS "offsets:index* sizes:index* strides:index*"
#define TC_SLICE_ATTRIBUTES "static_offsets:ints static_sizes:ints static_strides:ints"
#define TC_SLICE_SYNTAX "mixed($offsets, $static_offsets) mixed($sizes, $static_sizes) mixed($strides, $static_strides)"

// For each axis of `part`, the axis of the slice that it stands for; the others have size 1 and are dropped.
// False if the op's static sizes do not give that type.
bool tc_slice_kept_axes(const TcOp *op, const TcType *part, int *axes);
bool tc_verify_slice(const TcOp *op, const TcType *whole, const TcType *part, TcError *error);

// `kind` is "tensor" or "memref". Text older than MLIR 19 gives no output shape, and it stays absent if it is dynamic.
#define TC_EXPAND_SHAPE_FIELDS(kind)                                                                                   \
  .operands = "src:" kind " output_shape:index*", .results = "result:" kind,                                           \
  .attributes = "reassociation:array static_output_shape:ints?", .types = "result = elements(src)",                    \
  .syntax = "$src $reassociation output_shape mixed($output_shape, $static_output_shape) attr-dict"                    \
            " : type($src) into type($result)",                                                                        \
  .older_syntax = {TC_REGROUPING_SYNTAX}, .upgrade = tc_upgrade_expand_shape, .verify = tc_verify_expand_shape
#define TC_COLLAPSE_SHAPE_FIELDS(kind)                                                                                 \
  .operands = "src:" kind, .results = "result:" kind, .attributes = "reassociation:array",                             \
  .types = "result = elements(src)", .syntax = TC_REGROUPING_SYNTAX, .verify = tc_verify_collapse_shape
#define TC_REGROUPING_SYNTAX "$src $reassociation attr-dict : type($src) into type($result)"

// The axes of the higher-ranked side that make up one axis of the other.
TcRange tc_reassociation_group(const TcOp *op, int axis);
bool tc_upgrade_expand_shape(TcParser *parser, TcOpDraft *draft);
bool tc_verify_expand_shape(const TcOp *op, TcError *error);
bool tc_verify_collapse_shape(const TcOp *op, TcError *error);

// The group `indices` has one for each axis of the operand.
bool tc_verify_indices(const TcOp *op, const char *operand, TcError *error);
// The group has one size for each dynamic axis of the result.
bool tc_verify_dynamic_sizes(const TcOp *op, const char *group, TcError *error);
// tensor.reshape and memref.reshape
bool tc_verify_reshape(const TcOp *op, TcError *error);

// The strides and offset that a ranked memref type promises, any of which may be TC_DYNAMIC.
// False if its layout is not strided.
bool tc_memref_strides(const TcType *type, int64_t *strides, int64_t *offset);
