#include "ir/affine.h"

#include <inttypes.h>

const TcAffineExpr *tc_affine_leaf(TcArena *arena, TcAffineKind kind, int64_t value) {
  return tc_arena_copy(arena, &(TcAffineExpr){.kind = kind, .value = value}, sizeof(TcAffineExpr));
}

const TcAffineExpr *tc_affine_binary(TcArena *arena, TcAffineKind kind, const TcAffineExpr *lhs,
                                     const TcAffineExpr *rhs) {
  int depth = 1 + (lhs->depth > rhs->depth ? lhs->depth : rhs->depth);
  return tc_arena_copy(arena, &(TcAffineExpr){.kind = kind, .depth = depth, .lhs = lhs, .rhs = rhs},
                       sizeof(TcAffineExpr));
}

TcAffineMap tc_affine_projection(TcArena *arena, int dimension_count, TcIntList positions) {
  TcAffineMap map = {.dimension_count = dimension_count};
  for (int i = 0; i < positions.count; i++) {
    TC_PUSH(arena, &map.results, tc_affine_leaf(arena, TC_AFFINE_DIMENSION, positions.items[i]));
  }
  return map;
}

TcAffineMap tc_affine_identity(TcArena *arena, int dimension_count) {
  TcIntList positions = {0};
  for (int i = 0; i < dimension_count; i++) TC_PUSH(arena, &positions, i);
  return tc_affine_projection(arena, dimension_count, positions);
}

bool tc_affine_is_identity(const TcAffineMap *map) {
  if (map->results.count != map->dimension_count) return false;
  for (int i = 0; i < map->results.count; i++) {
    const TcAffineExpr *result = map->results.items[i];
    if (result->kind != TC_AFFINE_DIMENSION || result->value != i) return false;
  }
  return true;
}

bool tc_affine_uses_dimension(const TcAffineExpr *expression, int dimension) {
  if (!expression->lhs) return expression->kind == TC_AFFINE_DIMENSION && expression->value == dimension;
  return tc_affine_uses_dimension(expression->lhs, dimension) || tc_affine_uses_dimension(expression->rhs, dimension);
}

static bool exprs_equal(const TcAffineExpr *a, const TcAffineExpr *b) {
  if (a->kind != b->kind) return false;
  if (!a->lhs) return a->value == b->value;
  return exprs_equal(a->lhs, b->lhs) && exprs_equal(a->rhs, b->rhs);
}

bool tc_affine_maps_equal(const TcAffineMap *a, const TcAffineMap *b) {
  if (a->dimension_count != b->dimension_count || a->symbol_count != b->symbol_count) return false;
  if (a->results.count != b->results.count || a->is_equality.count != b->is_equality.count) return false;
  for (int i = 0; i < a->results.count; i++) {
    if (!exprs_equal(a->results.items[i], b->results.items[i])) return false;
    if (i < a->is_equality.count && a->is_equality.items[i] != b->is_equality.items[i]) return false;
  }
  return true;
}

typedef struct Printer {
  TcText *out;
  TcAffineLeafPrinter *print_leaf;
  void *state;
} Printer;

enum { PRECEDENCE_SUM, PRECEDENCE_PRODUCT, PRECEDENCE_LEAF };

static void print_expression(const Printer *printer, const TcAffineExpr *expression, int least_precedence);

static void print_leaf(const Printer *printer, const TcAffineExpr *leaf) {
  if (leaf->kind == TC_AFFINE_CONSTANT) {
    tc_text_format(printer->out, "%" PRId64, leaf->value);
  } else if (printer->print_leaf) {
    printer->print_leaf(printer->state, leaf);
  } else {
    tc_text_format(printer->out, "%c%" PRId64, leaf->kind == TC_AFFINE_DIMENSION ? 'd' : 's', leaf->value);
  }
}

static bool is_negation(const TcAffineExpr *expression) {
  return expression->kind == TC_AFFINE_MUL && expression->lhs->kind != TC_AFFINE_CONSTANT &&
         expression->rhs->kind == TC_AFFINE_CONSTANT && expression->rhs->value == -1;
}

static void print_addend(const Printer *printer, const TcAffineExpr *addend) {
  if (addend->kind == TC_AFFINE_CONSTANT && addend->value < 0 && addend->value != INT64_MIN) {
    tc_text_format(printer->out, " - %" PRId64, -addend->value);
    return;
  }
  tc_text_add(printer->out, is_negation(addend) ? " - " : " + ");
  print_expression(printer, is_negation(addend) ? addend->lhs : addend, PRECEDENCE_PRODUCT);
}

static void print_expression(const Printer *printer, const TcAffineExpr *expression, int least_precedence) {
  static const char *const operators[] = {
      [TC_AFFINE_MUL] = " * ",
      [TC_AFFINE_MOD] = " mod ",
      [TC_AFFINE_FLOORDIV] = " floordiv ",
      [TC_AFFINE_CEILDIV] = " ceildiv ",
  };
  if (!expression->lhs) {
    print_leaf(printer, expression);
    return;
  }
  int precedence = expression->kind == TC_AFFINE_ADD ? PRECEDENCE_SUM : PRECEDENCE_PRODUCT;
  if (precedence < least_precedence) tc_text_add_char(printer->out, '(');
  print_expression(printer, expression->lhs, precedence);
  if (expression->kind == TC_AFFINE_ADD) {
    print_addend(printer, expression->rhs);
  } else {
    tc_text_add(printer->out, operators[expression->kind]);
    print_expression(printer, expression->rhs, PRECEDENCE_LEAF);
  }
  if (precedence < least_precedence) tc_text_add_char(printer->out, ')');
}

void tc_affine_expr_print(TcText *out, const TcAffineExpr *expression, TcAffineLeafPrinter *leaf_printer, void *state) {
  print_expression(&(Printer){out, leaf_printer, state}, expression, PRECEDENCE_SUM);
}

static void print_names(TcText *out, char letter, int count) {
  for (int i = 0; i < count; i++) tc_text_format(out, "%s%c%d", i > 0 ? ", " : "", letter, i);
}

void tc_affine_map_print(TcText *out, const TcAffineMap *map, bool is_set) {
  tc_text_add_char(out, '(');
  print_names(out, 'd', map->dimension_count);
  tc_text_add_char(out, ')');
  if (map->symbol_count > 0) {
    tc_text_add_char(out, '[');
    print_names(out, 's', map->symbol_count);
    tc_text_add_char(out, ']');
  }
  tc_text_add(out, is_set ? " : (" : " -> (");
  for (int i = 0; i < map->results.count; i++) {
    if (i > 0) tc_text_add(out, ", ");
    tc_affine_expr_print(out, map->results.items[i], NULL, NULL);
    if (is_set) tc_text_add(out, map->is_equality.items[i] ? " == 0" : " >= 0");
  }
  tc_text_add_char(out, ')');
}
