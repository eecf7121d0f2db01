#include "checker/reduce/size.h"

#include <math.h>

#include "checker/cases/values.h"

enum { COMPUTING_OPS, PARTS, ELEMENTS, CONSTANTS, INPUTS };

// 0, then 1, then whole numbers by their size, then all others.
static double complexity(double number) {
  enum { BEYOND_ANY_WHOLE = 2048 };
  if (!isfinite(number) || number != trunc(number)) return BEYOND_ANY_WHOLE;
  return log2(1 + fabs(number)) + (signbit(number) ? 0.25 : 0);
}

static void add_values(TcSize *size, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    size->measures[PARTS] += values.items[i]->uses ? 2 : 1;
    for (int axis = 0; tc_type_is_shaped(type) && axis < type->rank; axis++)
      size->measures[ELEMENTS] += fmax(0, (double)type->shape[axis]);
  }
}

static double constant_complexity(const TcOp *op) {
  const TcAttr *value = tc_constant_value(op);
  int64_t integer = 0;
  if (op->results.count == 1 && tc_value_is_int_constant(tc_op_result(op), &integer))
    return complexity((double)integer);
  return value && value->kind == TC_ATTR_DENSE && !value->dense.is_splat ? complexity(NAN) : 0;
}

static bool is_implicit(const TcOp *op) {
  return tc_op_has_trait(op, TC_YIELD) && op->operands.count == 0;
}

static void add_op(TcSize *size, const TcOp *op) {
  bool is_constant = tc_op_has_trait(op, TC_CONSTANT);
  size->ops += !is_implicit(op);
  size->measures[COMPUTING_OPS] += !is_constant;
  size->measures[PARTS] += 1 + op->operands.count + op->attributes.count;
  if (is_constant) size->measures[CONSTANTS] += constant_complexity(op);
  add_values(size, op->results);
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) add_values(size, block->arguments);
  }
}

TcSize tc_size_of(const TcDraft *draft) {
  TcSize size = {0};
  for (int i = 0; i < draft->ops.count; i++) add_op(&size, draft->ops.items[i]);
  size.measures[PARTS] += draft->module->attributes.count;
  const TcInputSet *inputs = &draft->inputs;
  size.measures[ELEMENTS] += (double)(inputs->grid[0] + inputs->grid[1] + inputs->grid[2] + inputs->ranks);
  for (int i = 0; i < inputs->arguments.count; i++) {
    const TcArray *array = &inputs->arguments.items[i];
    int64_t count = tc_array_count(array);
    size.measures[ELEMENTS] += (double)count;
    for (int64_t j = 0; j < count; j++) size.measures[INPUTS] += complexity(tc_array_real(array, j));
  }
  return size;
}

bool tc_is_smaller(const TcSize *size, const TcSize *other) {
  for (int i = 0; i < TC_COUNT(size->measures); i++) {
    if (size->measures[i] != other->measures[i]) return size->measures[i] < other->measures[i];
  }
  return false;
}
