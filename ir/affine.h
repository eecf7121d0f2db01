// Affine expressions, maps and integer sets. They are kept as written, never simplified.
#pragma once

#include "base/list.h"
#include "base/text.h"

typedef enum TcAffineKind {
  TC_AFFINE_CONSTANT,
  TC_AFFINE_DIMENSION,
  TC_AFFINE_SYMBOL,
  TC_AFFINE_ADD,
  TC_AFFINE_MUL,
  TC_AFFINE_MOD,
  TC_AFFINE_FLOORDIV,
  TC_AFFINE_CEILDIV,
} TcAffineKind;

typedef struct TcAffineExpr {
  TcAffineKind kind;
  int depth;
  int64_t value; // A constant, or the position of a dimension or symbol.
  const struct TcAffineExpr *lhs;
  const struct TcAffineExpr *rhs;
} TcAffineExpr;

typedef struct TcAffineMap {
  int dimension_count;
  int symbol_count;
  TC_LIST(const TcAffineExpr *) results;
  TC_LIST(bool) is_equality; // For an integer set: each result is `== 0` or `>= 0`.
} TcAffineMap;

const TcAffineExpr *tc_affine_leaf(TcArena *arena, TcAffineKind kind, int64_t value);
const TcAffineExpr *tc_affine_binary(TcArena *arena, TcAffineKind kind, const TcAffineExpr *lhs,
                                     const TcAffineExpr *rhs);

// (d0, d1, ...) -> (d[positions[0]], d[positions[1]], ...)
TcAffineMap tc_affine_projection(TcArena *arena, int dimension_count, TcIntList positions);
TcAffineMap tc_affine_identity(TcArena *arena, int dimension_count);

bool tc_affine_is_identity(const TcAffineMap *map);
bool tc_affine_uses_dimension(const TcAffineExpr *expression, int dimension);
bool tc_affine_maps_equal(const TcAffineMap *a, const TcAffineMap *b);

// Prints a dimension or a symbol, for syntax in which they are SSA values.
typedef void TcAffineLeafPrinter(void *state, const TcAffineExpr *leaf);

// With no leaf printer, leaves are d0 and s0.
void tc_affine_expr_print(TcText *out, const TcAffineExpr *expression, TcAffineLeafPrinter *leaf_printer, void *state);
// "(d0)[s0] -> (d0 + s0)", or for a set "(d0) : (d0 >= 0)"
void tc_affine_map_print(TcText *out, const TcAffineMap *map, bool is_set);
