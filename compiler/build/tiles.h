// Small questions about tile ops, and small pieces to build them from. A tile here is a tensor or a vector.
#pragma once

#include "ir/dialects/tile/tile_ops.h"

// A load or a gather; a store or a scatter.
bool tc_is_tile_read(const TcOp *op);
bool tc_is_tile_write(const TcOp *op);
// The axis of a reduction, a scan or an iota.
int tc_axis_of(const TcOp *op);
// Whether a reshape only adds and drops dimensions of size 1.
bool tc_reshape_keeps_dimensions(const TcOp *reshape);

TcValue *tc_mixed_value(const TcBuilder *builder, TcMixed mixed);

static inline TcValueList tc_optional_operand(TcValue **value) {
  return (TcValueList){value, *value ? 1 : 0, 0};
}

// The scalar constant that fills a splat.
TcValue *tc_build_splat_element(const TcBuilder *builder, const TcAttr *splat);
// A cast to another element type; the tile itself if it has that type.
TcValue *tc_build_tile_cast(const TcBuilder *builder, TcOpId id, TcValue *tile, const TcType *element);
// The same lanes as another type. Either side may be a scalar.
TcValue *tc_build_tile_reshape(const TcBuilder *builder, TcValue *value, const TcType *type);
// The value in the shape of `like`; the value itself if it has that shape.
TcValue *tc_build_tile_broadcast(const TcBuilder *builder, TcValue *value, const TcType *like);
// Dimension i of the result is dimension `order[i]` of the tile.
TcValue *tc_build_tile_transpose(const TcBuilder *builder, TcValue *tile, const int64_t *order);
// The box of `size` lanes along the axis, from `start` on.
TcValue *tc_build_slice_along(const TcBuilder *builder, TcValue *tile, int axis, int64_t start, int64_t size);
