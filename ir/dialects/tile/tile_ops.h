// Reading and building the ops of the tile dialect, which docs/reference/tile-dialect.md specifies.
#pragma once

#include "ir/builder.h"

enum { TC_TILE_FORMAT_VERSION = 1 };

// A tensor or vector of static shape whose elements are numbers or pointers.
bool tc_type_is_tile(const TcType *type);
// The encoding #tile.space<NAME, CAPACITY>, with the capacity in bytes.
const TcAttr *tc_tile_space(TcContext *context, const char *name, int64_t capacity);
// The bytes that the tile's space holds; INT64_MAX if it names none, and -1 if the encoding is malformed.
int64_t tc_tile_capacity(const TcType *tile);

// A constant or an index value. With `value` NULL it is the constant.
typedef struct TcMixed {
  TcValue *value;
  int64_t constant;
} TcMixed;

// Takes apart a pair read by `mixed`. Gives the number of entries.
int tc_mixed_read(const TcOp *op, const char *group, const char *attribute, TcMixed *entries);

// The place that a load, store, gather or scatter touches.
typedef struct TcTileAccess {
  TcValue *base;   // A pointer or a memref; for a gather or scatter, also a tile of pointers.
  TcValue *offset; // An index; for a gather or scatter, a tile of integers. May be NULL.
  TcMixed strides[TC_MAX_RANK];
  bool has_valid;
  TcMixed valid[TC_MAX_RANK];
  TcValue *mask; // May be NULL.
  TcValue *fill; // A scalar; may be NULL.
  bool is_volatile;
  bool is_speculative;
} TcTileAccess;

TcTileAccess tc_tile_access_of(const TcOp *op);
// The type of the lanes that such an op moves.
const TcType *tc_tile_access_type(const TcOp *op);
// A gather or a scatter if the base or the offset is a tile; else a load or a store.
TcValue *tc_build_tile_read(const TcBuilder *builder, const TcTileAccess *access, const TcType *type);
TcOp *tc_build_tile_write(const TcBuilder *builder, const TcTileAccess *access, TcValue *value);

// `offsets` has one entry for each dimension of the tile. `steps` may be empty, for all ones.
TcValue *tc_build_tile_slice(const TcBuilder *builder, TcValue *tile, const TcMixed *offsets, TcIntList steps,
                             const TcType *type);
TcValue *tc_build_tile_insert(const TcBuilder *builder, TcValue *part, TcValue *tile, const TcMixed *offsets,
                              TcIntList steps);
TcValue *tc_build_tile_iota(const TcBuilder *builder, const TcType *type, int axis);

// The kinds of tile.atomic. All but the first are named after the arith op that combines the old and the new value.
#define TC_ATOMIC_KINDS                                                                                                \
  "enum32(exchange,addi,muli,andi,ori,xori,maxsi,minsi,maxui,minui,addf,mulf,maxnumf,minnumf,maximumf,minimumf)"

// `kind` is one of those words. `mask` may be NULL.
TcValue *tc_build_tile_atomic(const TcBuilder *builder, const char *kind, TcValue *pointers, TcValue *value,
                              TcValue *mask);
TcSpan tc_tile_atomic_kind(const TcOp *op);
