#include "checker/mutants/faults.h"

#include "compiler/build/fold.h"

// A planter meets its variants in a fixed order, and plants the wanted one.
typedef struct Planting {
  TcOp *op;
  int wanted; // -1 for none.
  int count;
  TcText *description;
} Planting;

static bool plants(Planting *planting, const char *format, ...) TC_PRINTF(2);
static bool plants(Planting *planting, const char *format, ...) {
  if (planting->count++ != planting->wanted) return false;
  va_list arguments;
  va_start(arguments, format);
  tc_text_format_arguments(planting->description, format, arguments);
  va_end(arguments);
  return true;
}

// Empty if the op has no such group.
static TcRange group_of(const TcOp *op, const char *name) {
  return tc_field_index(op->info->operands, tc_span(name)) < 0 ? (TcRange){0} : tc_op_group(op, name);
}

static void swap_operands(Planting *planting) {
  TcOp *op = planting->op;
  for (int i = 0; i + 1 < op->operands.count && !tc_op_has_trait(op, TC_COMMUTATIVE); i++) {
    TcValue *one = op->operands.items[i];
    TcValue *other = op->operands.items[i + 1];
    if (one == other || one->type != other->type || !plants(planting, "operands %d and %d", i, i + 1)) continue;
    tc_op_set_operand(op, i, other);
    tc_op_set_operand(op, i + 1, one);
  }
}

static void add_to_operand(TcOp *op, int index, int64_t change) {
  TcBuilder builder = tc_builder_before(op);
  TcValue *value = op->operands.items[index];
  TcValue *addend = tc_build_int(&builder, value->type, change);
  tc_op_set_operand(op, index, tc_build_folded(&builder, TC_OP_ARITH_ADDI, NULL, TC_VALUES(value, addend)));
}

static void add_to_group(Planting *planting, const char *name, int change) {
  TcRange group = group_of(planting->op, name);
  for (int i = 0; i < group.count; i++) {
    bool is_integer = tc_type_is_int(planting->op->operands.items[group.start + i]->type);
    if (is_integer && plants(planting, "%s %+d", name, change)) add_to_operand(planting->op, group.start + i, change);
  }
}

static void add_to_list(Planting *planting, const char *name, int change) {
  TcOp *op = planting->op;
  const TcAttr *list = tc_op_attr(op, name);
  for (int i = 0; list && list->kind == TC_ATTR_INT_ARRAY && i < list->ints.count; i++) {
    int64_t number = list->ints.items[i];
    if (number == TC_DYNAMIC || number == INT64_MAX || !plants(planting, "%s[%d] %+d", name, i, change)) continue;
    const TcAttr *changed = tc_attr_int_array(op->context, list->type->width, list->ints);
    changed->ints.items[i] += change;
    tc_op_set_attr(op, name, changed);
  }
}

static void shift_map(Planting *planting, const char *name, int change) {
  TcOp *op = planting->op;
  const TcAttr *bound = tc_op_attr(op, name);
  if (!bound || bound->map.results.count != 1 || !plants(planting, "%s %+d", name, change)) return;
  TcArena *arena = &op->context->arena;
  TcAffineMap map = {.dimension_count = bound->map.dimension_count, .symbol_count = bound->map.symbol_count};
  const TcAffineExpr *addend = tc_affine_leaf(arena, TC_AFFINE_CONSTANT, change);
  TC_PUSH(arena, &map.results, tc_affine_binary(arena, TC_AFFINE_ADD, bound->map.results.items[0], addend));
  tc_op_set_attr(op, name, tc_attr_map(op->context, map));
}

// The predicates come in pairs, strict and not, after eq and ne.
static void toggle_strictness(Planting *planting) {
  TcOp *op = planting->op;
  const TcAttr *predicate = tc_op_is(op, TC_OP_ARITH_CMPI) ? tc_op_attr(op, "predicate") : NULL;
  if (predicate && predicate->integer >= TC_SLT && plants(planting, "the case of equality"))
    tc_op_set_attr(op, "predicate", tc_attr_int(op->context, predicate->type, predicate->integer ^ 1));
}

static void move_bound(Planting *planting) {
  toggle_strictness(planting);
  for (int change = -1; change <= 1; change += 2) {
    add_to_group(planting, "lowerBound", change);
    add_to_group(planting, "upperBound", change);
    add_to_group(planting, "valid", change);
    add_to_list(planting, "static_valid", change);
    add_to_list(planting, "staticUpperBound", change);
    shift_map(planting, "lowerBoundMap", change);
    shift_map(planting, "upperBoundMap", change);
  }
}

static void drop_mask(Planting *planting) {
  TcOp *op = planting->op;
  TcBuilder builder = tc_builder_before(op);
  TcRange mask = group_of(op, "mask");
  const TcType *type = mask.count == 1 ? op->operands.items[mask.start]->type : NULL;
  if (type && tc_type_is_bool(tc_element_type(type)) && plants(planting, "mask"))
    tc_op_set_operand(op, mask.start, tc_build_int(&builder, type, 1));
  TcRange valid = group_of(op, "valid");
  for (int i = 0; i < valid.count; i++) {
    if (plants(planting, "valid extent %d", i))
      tc_op_set_operand(op, valid.start + i, tc_build_index(&builder, INT32_MAX));
  }
}

static void drop_op(Planting *planting) {
  for (int i = 0; i < planting->op->results.count; i++) {
    if (planting->op->results.items[i]->uses) return;
  }
  if (plants(planting, "the op")) tc_op_erase(planting->op);
}

static void drop_store(Planting *planting) {
  const TcOp *op = planting->op;
  bool stores =
      tc_op_has_trait(op, TC_STORE | TC_ATOMIC) || tc_op_is(op, TC_OP_LINALG_COPY) || tc_op_is(op, TC_OP_LINALG_FILL);
  if (stores && (tc_op_effects(op) & TC_WRITES)) drop_op(planting);
}

static void drop_wait(Planting *planting) {
  if (tc_op_has_trait(planting->op, TC_SYNCHRONISES)) drop_op(planting);
}

// Once addresses are explicit, a stride is a constant that an index is multiplied by.
static void change_stride(Planting *planting) {
  TcOp *op = planting->op;
  add_to_group(planting, "strides", 1);
  add_to_list(planting, "static_strides", 1);
  add_to_group(planting, "step", 1);
  for (int i = 0; tc_op_is(op, TC_OP_ARITH_MULI) && i < op->operands.count; i++) {
    int64_t factor = 0;
    if (tc_value_is_int_constant(op->operands.items[i], &factor) && plants(planting, "factor +1"))
      add_to_operand(op, i, 1);
  }
}

typedef struct Narrowing {
  const TcType *element; // NULL if there is no narrower type.
  TcOpId down;
  TcOpId up;
} Narrowing;

static Narrowing narrowing_of(TcContext *context, const TcType *element) {
  if (element->kind == TC_TYPE_INDEX)
    return (Narrowing){tc_type_integer(context, 32), TC_OP_ARITH_INDEX_CAST, TC_OP_ARITH_INDEX_CAST};
  if (element->kind == TC_TYPE_INTEGER && element->width >= 16 && !element->signedness)
    return (Narrowing){tc_type_integer(context, element->width / 2), TC_OP_ARITH_TRUNCI, TC_OP_ARITH_EXTSI};
  if (element->format != &tc_f64 && element->format != &tc_f32) return (Narrowing){0};
  return (Narrowing){tc_type_float(context, element->width == 64 ? &tc_f32 : &tc_f16), TC_OP_ARITH_TRUNCF,
                     TC_OP_ARITH_EXTF};
}

static bool is_arithmetic(const TcOp *op) {
  switch (tc_op_id(op)) {
  case TC_OP_ARITH_ADDI:
  case TC_OP_ARITH_ADDF:
  case TC_OP_ARITH_SUBI:
  case TC_OP_ARITH_SUBF:
  case TC_OP_ARITH_MULI:
  case TC_OP_ARITH_MULF:
  case TC_OP_ARITH_DIVSI:
  case TC_OP_ARITH_DIVUI:
  case TC_OP_ARITH_DIVF:
  case TC_OP_ARITH_SHLI:
  case TC_OP_VECTOR_FMA:
  case TC_OP_TILE_REDUCE:
  case TC_OP_TT_REDUCE:
  case TC_OP_LINALG_REDUCE: return true;
  default: return tc_op_in_dialect(op, TC_DIALECT_MATH) || tc_op_has_trait(op, TC_CONTRACTION);
  }
}

static bool computes(const TcOp *op) {
  return op->results.count == 1 && tc_op_result(op)->uses && is_arithmetic(op);
}

// The result passes through a type of half its width.
static void narrow_type(Planting *planting) {
  TcOp *op = planting->op;
  if (!computes(op)) return;
  TcValue *result = tc_op_result(op);
  Narrowing narrowing = narrowing_of(op->context, tc_element_type(result->type));
  if (!narrowing.element || !plants(planting, "result through %s", narrowing.element->spelling)) return;
  TcBuilder builder = tc_builder_after(op);
  const TcType *type = tc_type_with_element(op->context, result->type, narrowing.element);
  TcValue *narrow = tc_build_value(&builder, narrowing.down, type, TC_VALUES(result));
  tc_value_replace_uses(result, tc_build_value(&builder, narrowing.up, result->type, TC_VALUES(narrow)));
  tc_op_set_operand(narrow->op, 0, result);
}

static const struct {
  const char *name;
  void (*plant)(Planting *planting);
} kinds[TC_FAULT_KIND_COUNT] = {
    [TC_FAULT_SWAPPED_OPERANDS] = {"swapped-operands", swap_operands},
    [TC_FAULT_OFF_BY_ONE] = {"off-by-one", move_bound},
    [TC_FAULT_DROPPED_MASK] = {"dropped-mask", drop_mask},
    [TC_FAULT_DROPPED_STORE] = {"dropped-store", drop_store},
    [TC_FAULT_DROPPED_WAIT] = {"dropped-wait", drop_wait},
    [TC_FAULT_WRONG_STRIDE] = {"wrong-stride", change_stride},
    [TC_FAULT_NARROWED_TYPE] = {"narrowed-type", narrow_type},
};

const char *tc_fault_kind_name(TcFaultKind kind) {
  return kinds[kind].name;
}

int tc_count_faults(TcOp *op, TcFaultKind kind) {
  Planting planting = {.op = op, .wanted = -1};
  kinds[kind].plant(&planting);
  return planting.count;
}

void tc_plant_fault(TcOp *op, TcFaultKind kind, int variant, TcText *description) {
  kinds[kind].plant(&(Planting){.op = op, .wanted = variant, .description = description});
}
