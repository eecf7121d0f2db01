#include "checker/generate/mutate.h"

#include "checker/inputs/fill.h"
#include "ir/builder.h"
#include "ir/print.h"
#include "ir/verify.h"

enum { MOST_EDITS = 3, TRIES_PER_EDIT = 40, STEP_LIMIT = 1 << 20 };

typedef struct Mutator {
  TcContext *context;
  uint64_t seed;
  uint64_t draws;
} Mutator;

static uint64_t bits(Mutator *mutator) {
  return tc_random_at(mutator->seed, mutator->draws++);
}

static int below(Mutator *mutator, int64_t count) {
  return (int)(bits(mutator) % (uint64_t)count);
}

// Ops that can stand for each other. The first rows are defined on all operands.
enum { INTEGER_OPS, FLOAT_OPS };
static const TcOpId relatives[][11] = {
    [INTEGER_OPS] = {TC_OP_ARITH_ADDI, TC_OP_ARITH_SUBI, TC_OP_ARITH_MULI, TC_OP_ARITH_ANDI, TC_OP_ARITH_ORI,
                     TC_OP_ARITH_XORI, TC_OP_ARITH_MINSI, TC_OP_ARITH_MAXSI, TC_OP_ARITH_MINUI, TC_OP_ARITH_MAXUI},
    [FLOAT_OPS] = {TC_OP_ARITH_ADDF, TC_OP_ARITH_SUBF, TC_OP_ARITH_MULF, TC_OP_ARITH_DIVF},
    {TC_OP_ARITH_DIVSI, TC_OP_ARITH_DIVUI, TC_OP_ARITH_REMSI, TC_OP_ARITH_REMUI},
    {TC_OP_ARITH_SHLI, TC_OP_ARITH_SHRSI, TC_OP_ARITH_SHRUI},
    {TC_OP_ARITH_MAXNUMF, TC_OP_ARITH_MINNUMF, TC_OP_ARITH_MAXIMUMF, TC_OP_ARITH_MINIMUMF},
    {TC_OP_ARITH_EXTSI, TC_OP_ARITH_EXTUI},
    {TC_OP_ARITH_SITOFP, TC_OP_ARITH_UITOFP},
    {TC_OP_MATH_EXP, TC_OP_MATH_EXP2, TC_OP_MATH_LOG, TC_OP_MATH_SQRT, TC_OP_MATH_ABSF, TC_OP_MATH_FLOOR,
     TC_OP_MATH_CEIL, TC_OP_MATH_SIN, TC_OP_MATH_COS},
};

static TcOpId one_of(Mutator *mutator, const TcOpId *ids) {
  int count = 0;
  while (ids[count]) count++;
  return ids[below(mutator, count)];
}

// The bits of a neighbour of the number, or of an edge value.
static int64_t other_number(Mutator *mutator, const TcType *type, int64_t old) {
  if (type->format) {
    TcFloatFill fill = below(mutator, 3) == 0 ? TC_FLOATS_SPECIAL : TC_FLOATS_HALVES;
    return tc_nearest_float_bits(type->format, tc_fill_float(fill, type->format, bits(mutator), 0));
  }
  uint64_t edge = (uint64_t)tc_fill_integer(TC_INTEGERS_EDGES, type->width, bits(mutator), 0);
  uint64_t numbers[] = {
      (uint64_t)old + 1, (uint64_t)old - 1, (uint64_t)(old / 2), (uint64_t)old * 2, -(uint64_t)old, 0, edge};
  return tc_int_canonical(type->width, numbers[below(mutator, TC_COUNT(numbers))]);
}

// Each edit returns false, having changed nothing, if it does not suit the op.
typedef bool Edit(Mutator *mutator, TcOp *op);

static bool change_constant(Mutator *mutator, TcOp *op) {
  const TcAttr *old = tc_op_is(op, TC_OP_ARITH_CONSTANT) ? tc_op_attr(op, "value") : NULL;
  if (!old ||
      (old->kind == TC_ATTR_DENSE ? !old->dense.bytes : old->kind != TC_ATTR_INTEGER && old->kind != TC_ATTR_FLOAT))
    return false;
  const TcType *element = tc_element_type(old->type);
  if ((!element->format && !tc_type_is_int(element)) || tc_type_element_count(old->type) <= 0) return false;
  TcAttr changed = *old;
  changed.integer = other_number(mutator, element, tc_attr_bits(old, 0));
  tc_op_set_attr(op, "value",
                 old->kind == TC_ATTR_DENSE ? tc_attr_dense(mutator->context, old->type, TC_INTS(changed.integer))
                                            : tc_attr_new(mutator->context, changed));
  return true;
}

static bool change_predicate(Mutator *mutator, TcOp *op) {
  const TcAttr *old = tc_op_attr(op, "predicate");
  bool is_integer = tc_op_is(op, TC_OP_ARITH_CMPI);
  if (!old || (!is_integer && !tc_op_is(op, TC_OP_ARITH_CMPF))) return false;
  tc_op_set_attr(op, "predicate", tc_attr_int(mutator->context, old->type, below(mutator, is_integer ? 10 : 16)));
  return true;
}

static bool change_op(Mutator *mutator, TcOp *op) {
  for (int row = 0; row < TC_COUNT(relatives); row++) {
    for (const TcOpId *id = relatives[row]; *id; id++) {
      if (!tc_op_is(op, *id)) continue;
      TcBuilder builder = tc_builder_before(op);
      TcValue *old = tc_op_result(op);
      tc_value_replace_uses(old, tc_build_value(&builder, one_of(mutator, relatives[row]), old->type, op->operands));
      tc_op_erase(op);
      return true;
    }
  }
  return false;
}

static void keep_one(Mutator *mutator, TcValueList values, const TcValue *model, TcValue **kept, int *seen) {
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    if (value != model && value->type == model->type && below(mutator, ++*seen) == 0) *kept = value;
  }
}

// Another value of the model's type that comes before the op in its block or in one around it; NULL if there is none.
static TcValue *earlier_value(Mutator *mutator, const TcOp *op, const TcValue *model) {
  TcValue *kept = NULL;
  int seen = 0;
  for (; op->block; op = tc_op_parent(op)) {
    for (const TcOp *before = op->previous; before; before = before->previous)
      keep_one(mutator, before->results, model, &kept, &seen);
    keep_one(mutator, op->block->arguments, model, &kept, &seen);
  }
  return kept;
}

static bool change_operand(Mutator *mutator, TcOp *op) {
  if (op->operands.count == 0) return false;
  int index = below(mutator, op->operands.count);
  TcValue *other = earlier_value(mutator, op, op->operands.items[index]);
  if (other) tc_op_set_operand(op, index, other);
  return other != NULL;
}

static bool swap_operands(Mutator *mutator, TcOp *op) {
  if (op->operands.count < 2) return false;
  int index = below(mutator, op->operands.count - 1);
  TcValue *first = op->operands.items[index], *second = op->operands.items[index + 1];
  if (first == second || first->type != second->type) return false;
  tc_op_set_operand(op, index, second);
  tc_op_set_operand(op, index + 1, first);
  return true;
}

// Puts one more op between an operand and its user.
static bool add_arithmetic(Mutator *mutator, TcOp *op) {
  if (op->operands.count == 0) return false;
  int index = below(mutator, op->operands.count);
  TcValue *operand = op->operands.items[index];
  const TcType *element = tc_element_type(operand->type);
  bool is_number = element->format || (tc_type_is_int(element) && !element->signedness);
  if (!is_number || operand->type->kind == TC_TYPE_MEMREF || operand->type->kind == TC_TYPE_DIALECT) return false;
  TcBuilder builder = tc_builder_before(op);
  TcValue *other = earlier_value(mutator, op, operand);
  if ((!other || below(mutator, 2)) && tc_type_is_static(operand->type)) {
    int number = below(mutator, 4) - 1;
    other = element->format ? tc_build_float(&builder, operand->type, number)
                            : tc_build_int(&builder, operand->type, number);
  }
  TcOpId id = one_of(mutator, relatives[element->format ? FLOAT_OPS : INTEGER_OPS]);
  tc_op_set_operand(op, index,
                    tc_build_value(&builder, id, operand->type, TC_VALUES(operand, other ? other : operand)));
  return true;
}

// Drops, repeats or advances a statement, such as a store or a loop.
static bool rearrange(Mutator *mutator, TcOp *op) {
  if (op->results.count > 0 || !op->next || tc_op_attr(op, "sym_name")) return false;
  int choice = below(mutator, 3);
  if (choice == 0)
    tc_op_erase(op);
  else if (choice == 1 || !op->previous)
    tc_op_move(tc_op_clone(op, NULL), op->block, op);
  else
    tc_op_move(op, op->block, op->previous);
  return true;
}

static void edit_module(Mutator *mutator, TcOp *module) {
  static Edit *const edits[] = {change_constant, change_constant, change_predicate, change_op, change_op,
                                change_operand,  swap_operands,   add_arithmetic,   rearrange};
  TcOpList ops = tc_op_collect(&mutator->context->arena, module);
  for (int tries = 0; tries < TRIES_PER_EDIT; tries++) {
    Edit *edit = edits[below(mutator, TC_COUNT(edits))];
    if (edit(mutator, ops.items[below(mutator, ops.count)])) return;
  }
}

static bool is_defined(const TcOp *module, const char *entry_name, const TcGeneratedSet *inputs) {
  TcLaunch launch = {.arguments = inputs->arguments, .threads = 1, .ranks = inputs->ranks};
  memcpy(launch.grid, inputs->grid, sizeof launch.grid);
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, module);
  for (int i = 0; i < ops.count && !launch.entry; i++) {
    const char *name = tc_op_attr(ops.items[i], "function_type") ? tc_op_string(ops.items[i], "sym_name") : NULL;
    if (name && strcmp(name, entry_name) == 0) launch.entry = ops.items[i];
  }
  tc_arena_free(&arena);
  if (!launch.entry) return false;
  TcRunResult result;
  TcFinding poison;
  tc_interpret(&launch, &(TcRunOptions){.step_limit = STEP_LIMIT}, &result);
  bool ok = result.status == TC_RUN_OK && !tc_find_poison_output(&launch, &result, &poison);
  tc_run_result_free(&result);
  return ok;
}

bool tc_mutate_program(TcSource source, const char *entry, const TcGeneratedSet *inputs, uint64_t seed,
                       TcText *mutant) {
  Mutator mutator = {tc_context_create(), seed, 0};
  TcError error = {0};
  TcText before = {0}, after = {0};
  TcOp *module = tc_parse(mutator.context, source, &error);
  bool ok = module && tc_verify(module, &error);
  if (ok) tc_print(&before, module, (TcPrintOptions){0});
  for (int count = 1 + below(&mutator, MOST_EDITS); ok && count > 0; count--) {
    edit_module(&mutator, module);
    ok = tc_verify(module, &error);
  }
  if (ok) tc_print(&after, module, (TcPrintOptions){0});
  ok = ok && strcmp(tc_text_string(&before), tc_text_string(&after)) != 0 && is_defined(module, entry, inputs);
  if (ok) tc_text_add(mutant, tc_text_string(&after));
  tc_text_free(&before);
  tc_text_free(&after);
  tc_context_destroy(mutator.context);
  return ok;
}
