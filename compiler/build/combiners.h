// The combining step of reductions and scans: one op, such as arith.addf, or a region.
#pragma once

#include "ir/builder.h"

// Whether the compiler has constants of the type or its elements: floats, and signless integers of at most 64 bits.
bool tc_has_constants(const TcType *type);
// The scalar that combining with changes nothing, not even the sign of a zero. NULL for an op that is no combiner.
const TcAttr *tc_neutral(TcContext *context, TcOpId combiner, const TcType *type);
// That in each lane of the type.
TcValue *tc_build_neutral(const TcBuilder *builder, TcOpId combiner, const TcType *type);
// What a reduction of no terms gives: the same, except that a sum of floats is +0.
TcValue *tc_build_empty_total(const TcBuilder *builder, TcOpId combiner, const TcType *type);
// Gives an empty region a block that combines its two arguments, and ends with the op's own kind of terminator.
void tc_fill_combiner_region(const TcBuilder *builder, TcRegion *region, TcOpId combiner, const TcType *type);
// A tile.reduce or a tile.scan of one tile.
TcValue *tc_build_combined(const TcBuilder *builder, TcOpId id, TcOpId combiner, TcValue *tile, int axis);

// Whether the region of a tile.reduce or a tile.scan is element-wise, so that it can combine whole tiles.
bool tc_combines_lanewise(const TcOp *op);
// A copy of such a region, on tiles or vectors of one shape. The builder must stand before an op.
TcValueList tc_build_lanewise_combination(const TcBuilder *builder, const TcOp *op, TcValueList so_far,
                                          TcValueList next);
