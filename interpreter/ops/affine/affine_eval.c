#include "interpreter/ops/affine/affine_eval.h"

#include <inttypes.h>

// Where the dimensions and symbols are: in arrays, or else in slots of the frame.
typedef struct Variables {
  const int64_t *dimensions;
  const int64_t *symbols;
  const int *slots;
  int dimension_count;
  TcPoison poison;
} Variables;

static int64_t leaf_value(TcExec *exec, const TcAffineExpr *leaf, Variables *variables) {
  if (leaf->kind == TC_AFFINE_CONSTANT) return leaf->value;
  bool is_symbol = leaf->kind == TC_AFFINE_SYMBOL;
  if (!variables->slots) return (is_symbol ? variables->symbols : variables->dimensions)[leaf->value];
  const TcData *data = exec->slots[variables->slots[leaf->value + (is_symbol ? variables->dimension_count : 0)]];
  return tc_index_or_poison(exec, data, &variables->poison);
}

int64_t tc_affine_divide(TcAffineKind kind, int64_t dividend, int64_t divisor) {
  int64_t quotient = dividend / divisor;
  int64_t remainder = dividend % divisor;
  if (kind == TC_AFFINE_MOD) return remainder < 0 ? remainder + divisor : remainder;
  return kind == TC_AFFINE_FLOORDIV ? quotient - (remainder < 0) : quotient + (remainder > 0);
}

static bool evaluate(TcExec *exec, const TcAffineExpr *expression, Variables *variables, int64_t *value) {
  if (!expression->lhs) {
    *value = leaf_value(exec, expression, variables);
    return true;
  }
  int64_t lhs = 0;
  int64_t rhs = 0;
  if (!evaluate(exec, expression->lhs, variables, &lhs) || !evaluate(exec, expression->rhs, variables, &rhs))
    return false;
  if (expression->kind == TC_AFFINE_ADD) {
    *value = (int64_t)((uint64_t)lhs + (uint64_t)rhs);
  } else if (expression->kind == TC_AFFINE_MUL) {
    *value = (int64_t)((uint64_t)lhs * (uint64_t)rhs);
  } else if (rhs > 0) {
    *value = tc_affine_divide(expression->kind, lhs, rhs);
  } else {
    return tc_undefined(exec, TC_FINDING_DIVISION, -1, "divides by %" PRId64 ", but an affine divisor must be positive",
                        rhs);
  }
  return true;
}

bool tc_affine_evaluate(TcExec *exec, const TcAffineExpr *expression, const int64_t *dimensions, const int64_t *symbols,
                        int64_t *value) {
  return evaluate(exec, expression, &(Variables){.dimensions = dimensions, .symbols = symbols}, value);
}

bool tc_affine_evaluate_operands(TcExec *exec, const TcStep *step, const TcAffineMap *map, int result, int first,
                                 int64_t *value, TcPoison *poison) {
  const TcAffineExpr *expression = map->results.items[result];
  if (expression->kind == TC_AFFINE_CONSTANT) {
    *value = expression->value;
    return true;
  }
  Variables variables = {.slots = step->operands + first, .dimension_count = map->dimension_count, .poison = *poison};
  bool ok = evaluate(exec, expression, &variables, value);
  *poison = variables.poison;
  return ok;
}

bool tc_affine_evaluate_bound(TcExec *exec, const TcStep *step, const TcAffineBound *bound, bool is_largest,
                              int64_t *value, TcPoison *poison) {
  for (int i = 0; i < bound->results.count; i++) {
    int64_t next = 0;
    if (!tc_affine_evaluate_operands(exec, step, bound->map, bound->results.start + i, bound->first_operand, &next,
                                     poison))
      return false;
    if (i == 0 || (is_largest ? next > *value : next < *value)) *value = next;
  }
  return true;
}
