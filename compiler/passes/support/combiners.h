// Reductions whose combining op is named, as "arith.addf" is, and not spelled out in a region.
#pragma once

#include "ir/builder.h"

// Whether the compiler has constants of the type or its elements: floats, and signless integers of at most 64 bits.
bool tc_has_constants(const TcType *type);
// The value that combining with changes nothing, in each lane of the type.
TcValue *tc_build_neutral(const TcBuilder *builder, const char *combiner, const TcType *type);
// Gives an empty region a block that combines its two arguments, and ends with the op's own kind of terminator.
void tc_fill_combiner_region(const TcBuilder *builder, TcRegion *region, const char *combiner, const TcType *type);
// A tile.reduce or a tile.scan of one tile.
TcValue *tc_build_combined(const TcBuilder *builder, const char *name, const char *combiner, TcValue *tile, int axis);
