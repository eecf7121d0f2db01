#include "interpreter/effects.h"

#include <xxhash.h>

#include "interpreter/machine.h"
#include "interpreter/memory/memrefs.h"
#include "interpreter/ops/globals/value_globals.h"
#include "interpreter/ops/llvm/c_library.h"
#include "interpreter/ops/llvm/globals.h"
#include "interpreter/values/lanewise.h"

// Globals

static bool is_lowered(const TcOp *global) {
  return tc_op_is(global, TC_OP_LLVM_MLIR_GLOBAL);
}

static bool is_variable(const TcOp *op) {
  bool has_value = (is_lowered(op) && tc_op_attr(op, "value")) ||
                   (tc_op_is(op, TC_OP_MEMREF_GLOBAL) && tc_op_attr(op, "initial_value"));
  return has_value && !tc_op_flag(op, "constant");
}

static bool is_public(const TcOp *symbol) {
  const char *visibility = tc_op_string(symbol, "sym_visibility");
  const TcAttr *linkage = tc_op_attr(symbol, "linkage");
  return (!visibility || strcmp(visibility, "public") == 0) && (!linkage || tc_attr_has_word(linkage, "external"));
}

// Without bytes.
static TcArray form_of(const TcOp *global) {
  if (is_lowered(global)) return tc_llvm_global_form(global);
  const TcType *type = tc_op_attr(global, "type")->type;
  TcArray form = {tc_lane_type(type), .rank = type->rank};
  for (int axis = 0; axis < type->rank; axis++) form.shape[axis] = type->shape[axis];
  return form;
}

static bool is_stored_to(const TcOp *global) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, tc_op_parent(global));
  bool found = false;
  for (int i = 0; i < ops.count && !found; i++) {
    const TcOp *op = ops.items[i];
    if (!tc_op_is(op, TC_OP_MEMREF_GET_GLOBAL) ||
        strcmp(tc_op_string(op, "name"), tc_op_string(global, "sym_name")) != 0)
      continue;
    for (const TcUse *use = tc_op_result(op)->uses; use; use = use->next)
      found |= (tc_op_effects(use->user) & TC_WRITES) != 0;
  }
  tc_arena_free(&arena);
  return found;
}

bool tc_global_may_have_changed(const TcOp *global) {
  return (is_variable(global) && (is_public(global) || is_stored_to(global))) || tc_value_global_is_state(global);
}

static void change_contents(TcData *contents, TcScalarType element) {
  for (int64_t i = 0; i < contents->count; i++) {
    TcLane *lane = &contents->lanes[i];
    if (element.format) {
      lane->real = tc_float_round(element.format, 1 - lane->real / 2, TC_ROUND_NEAREST_EVEN);
    } else {
      lane->integer = tc_int_canonical(element.width, lane->bits + 1);
    }
    tc_data_set_shadow(contents, i, (TcShadow){0});
  }
}

// Whether a private one is stored to no longer shows once it is lowered.
static TcData *lowered_contents(TcExec *exec, const TcOp *global) {
  bool changes = tc_launch_of(exec)->choices.changes_globals && is_variable(global);
  if (changes && !is_public(global)) {
    tc_unchecked(exec, "uses a private global, which cannot be given another value once it is lowered");
    return NULL;
  }
  TcData *contents = tc_llvm_global_value(exec, global);
  if (contents && changes) change_contents(contents, form_of(global).element);
  return contents;
}

TcData *tc_initial_contents(TcExec *exec, const TcOp *global) {
  if (is_lowered(global)) return lowered_contents(exec, global);
  const TcType *type = tc_op_attr(global, "type")->type;
  const TcAttr *value = tc_op_attr(global, "initial_value");
  TcData *contents = tc_data_create(exec, type->rank, type->shape);
  if (contents && value->kind == TC_ATTR_UNIT) {
    tc_data_poison_all(contents, tc_poison(global, TC_POISON_UNINITIALISED));
  } else if (contents && !tc_data_from_attr(exec, value, contents)) {
    tc_data_release(contents);
    return NULL;
  } else if (contents && tc_launch_of(exec)->choices.changes_globals && tc_global_may_have_changed(global)) {
    change_contents(contents, tc_lane_type(type));
  }
  return contents;
}

bool tc_change_value_globals(TcExec *exec) {
  TC_EACH_OP (global, exec->machine->launch->entry->block) {
    if (!tc_value_global_is_state(global)) continue;
    TcData *contents = tc_read_value_global(exec, global);
    if (contents) change_contents(contents, tc_lane_type(tc_op_attr(global, "type")->type));
    bool ok = contents && tc_write_value_global(exec, global, contents);
    tc_data_release(contents);
    if (!ok) return false;
  }
  return true;
}

static TcData *final_contents(TcExec *exec, const TcOp *global) {
  if (!is_variable(global)) return tc_read_value_global(exec, global);
  TcArray form = form_of(global);
  for (int i = 0; i < exec->machine->globals.count; i++) {
    TcBuffer *buffer = exec->machine->globals.items[i];
    if (buffer->made_by != global) continue;
    TcData *contents = tc_data_create(exec, form.rank, form.shape);
    if (contents && tc_load(exec, (TcAccess){.element = form.element}, buffer, 0, contents, 0, contents->count))
      return contents;
    tc_data_release(contents);
    return NULL;
  }
  return tc_initial_contents(exec, global);
}

bool tc_collect_globals(TcExec *exec) {
  if (!exec->options->traces_effects || exec->machine->is_distributed) return true;
  TcOutputList *outputs = &exec->machine->result->effects[TC_EFFECT_GLOBAL];
  TC_EACH_OP (global, exec->machine->launch->entry->block) {
    if (!(is_variable(global) && is_public(global)) && !tc_value_global_is_state(global)) continue;
    const TcType *type = is_lowered(global) ? NULL : tc_op_attr(global, "type")->type;
    if (type && (!tc_type_fits_lanes(type) || tc_type_is_shaped(tc_element_type(type)))) continue;
    TcData *contents = final_contents(exec, global);
    TcOutput output = {
        .array.element = form_of(global).element, .effect = TC_EFFECT_GLOBAL, .name = tc_op_string(global, "sym_name")};
    bool ok = contents && tc_add_effect(exec, outputs, output, contents);
    tc_data_release(contents);
    if (!ok) return false;
  }
  return true;
}

// Calls

static const TcLaneOp *find_in_libm(const char *name, const TcType *type) {
  static const struct {
    const char *name;
    TcOpId op;
  } functions[] = {
      {"acos", TC_OP_MATH_ACOS},         {"acosh", TC_OP_MATH_ACOSH}, {"asin", TC_OP_MATH_ASIN},
      {"asinh", TC_OP_MATH_ASINH},       {"atan", TC_OP_MATH_ATAN},   {"atan2", TC_OP_MATH_ATAN2},
      {"atanh", TC_OP_MATH_ATANH},       {"cbrt", TC_OP_MATH_CBRT},   {"ceil", TC_OP_MATH_CEIL},
      {"copysign", TC_OP_MATH_COPYSIGN}, {"cos", TC_OP_MATH_COS},     {"cosh", TC_OP_MATH_COSH},
      {"erf", TC_OP_MATH_ERF},           {"erfc", TC_OP_MATH_ERFC},   {"exp", TC_OP_MATH_EXP},
      {"exp2", TC_OP_MATH_EXP2},         {"expm1", TC_OP_MATH_EXPM1}, {"fabs", TC_OP_MATH_ABSF},
      {"floor", TC_OP_MATH_FLOOR},       {"fma", TC_OP_MATH_FMA},     {"fmax", TC_OP_ARITH_MAXNUMF},
      {"fmin", TC_OP_ARITH_MINNUMF},     {"fmod", TC_OP_ARITH_REMF},  {"log", TC_OP_MATH_LOG},
      {"log10", TC_OP_MATH_LOG10},       {"log1p", TC_OP_MATH_LOG1P}, {"log2", TC_OP_MATH_LOG2},
      {"pow", TC_OP_MATH_POWF},          {"round", TC_OP_MATH_ROUND}, {"roundeven", TC_OP_MATH_ROUNDEVEN},
      {"rsqrt", TC_OP_MATH_RSQRT},       {"sin", TC_OP_MATH_SIN},     {"sinh", TC_OP_MATH_SINH},
      {"sqrt", TC_OP_MATH_SQRT},         {"tan", TC_OP_MATH_TAN},     {"tanh", TC_OP_MATH_TANH},
      {"trunc", TC_OP_MATH_TRUNC},
  };
  const TcFloatFormat *format = type->results.count == 1 ? type->results.items[0]->format : NULL;
  if (format != &tc_f32 && format != &tc_f64) return NULL;
  for (int i = 0; i < type->inputs.count; i++) {
    if (type->inputs.items[i] != type->results.items[0]) return NULL;
  }
  for (int i = 0; i < TC_COUNT(functions); i++) {
    if (!tc_starts_with(name, functions[i].name) ||
        strcmp(name + strlen(functions[i].name), format == &tc_f32 ? "f" : "") != 0)
      continue;
    const TcLaneOp *op = tc_lane_op(functions[i].op);
    return op->arity == type->inputs.count ? op : NULL;
  }
  return NULL;
}

// What it does with memory cannot be known.
static bool are_plain_values(TcTypeList types) {
  for (int i = 0; i < types.count; i++) {
    const TcType *element = tc_element_type(types.items[i]);
    bool is_number = element->format || tc_type_is_int(element);
    if (!is_number || types.items[i]->kind == TC_TYPE_MEMREF || !tc_type_is_static(types.items[i])) return false;
  }
  return true;
}

static bool is_traced(const TcExec *exec, const TcOp *function) {
  const TcType *type = tc_function_type(function);
  TcFunctionNames names = exec->options->traced_functions;
  for (int i = 0; i < names.count; i++) {
    if (strcmp(names.items[i], tc_op_string(function, "sym_name")) == 0)
      return are_plain_values(type->inputs) && are_plain_values(type->results);
  }
  return false;
}

// Small numbers, which suit most uses. `is_unstable` says that rounding could have changed the hash.
static bool make_up_result(TcExec *exec, const TcStep *call, int index, uint64_t hash, bool is_unstable) {
  TcScalarType element = tc_lane_type(call->op->results.items[index]->type);
  TcData *result = tc_out(exec, call, index);
  for (int64_t lane = 0; result && lane < result->count; lane++) {
    int64_t place[] = {index, lane};
    uint64_t bits = XXH3_64bits_withSeed(place, sizeof place, hash) % 64;
    result->lanes[lane].integer = tc_int_canonical(element.width, bits);
    if (element.format)
      result->lanes[lane].real = tc_float_round(element.format, (double)bits / 16, TC_ROUND_NEAREST_EVEN);
    if (is_unstable)
      tc_data_set_shadow(result, lane, tc_shadow_unbounded(element.format ? result->lanes[lane].real : (double)bits));
  }
  return result != NULL;
}

static bool trace_call(TcExec *exec, const TcStep *call, const TcOp *function) {
  const char *name = tc_op_string(function, "sym_name");
  TcOutputList *calls = &exec->machine->result->effects[TC_EFFECT_CALL];
  bool has_effects = !tc_op_attr(function, "llvm.readnone");
  if (!tc_needs_order(exec)) return false;
  if (calls->count > TC_MOST_EFFECTS)
    return tc_limit_reached(exec, TC_FINDING_STEP_LIMIT, "makes more than %d calls of declarations", TC_MOST_EFFECTS);
  TcOutput output = {
      .array.element.width = 1, .effect = TC_EFFECT_CALL, .name = name, .is_result = call->op->results.count > 0};
  // An array of no elements stands for a call that has no arguments.
  if (has_effects && call->op->operands.count == 0 && !tc_add_effect(exec, calls, output, &(TcData){.rank = 1}))
    return false;

  uint64_t hash = XXH3_64bits(name, strlen(name));
  bool is_unstable = false;
  for (int i = 0; i < call->op->operands.count; i++) {
    const TcData *argument = tc_in(exec, call, i);
    output.array.element = tc_lane_type(call->op->operands.items[i]->type);
    if (has_effects && !tc_add_effect(exec, calls, output, argument)) return false;
    if (argument->poison && call->op->results.count > 0)
      return tc_unchecked(exec, "gives poison to @%s, which has no body", name);
    hash = XXH3_64bits_withSeed(argument->lanes, (size_t)argument->count * sizeof(TcLane), hash);
    is_unstable |= argument->shadows != NULL;
  }
  for (int i = 0; i < call->op->results.count; i++) {
    if (!make_up_result(exec, call, i, hash, is_unstable)) return false;
  }
  return true;
}

bool tc_call_declaration(TcExec *exec, const TcStep *call, const TcOp *function) {
  if (function->unread_reason || !tc_op_has_trait(function, TC_FUNCTION)) return tc_refuse_function(exec, function);
  TcRunOp *library_function = tc_find_in_c_library(function);
  if (library_function) return library_function(exec, call);
  const TcLaneOp *op = find_in_libm(tc_op_string(function, "sym_name"), tc_function_type(function));
  if (!op) return is_traced(exec, function) ? trace_call(exec, call, function) : tc_refuse_function(exec, function);
  const TcData *in[TC_MAX_LANE_OPERANDS] = {0};
  for (int i = 0; i < op->arity; i++) in[i] = tc_in(exec, call, i);
  TcLaneTypes types = tc_lane_types_of(call->op);
  return tc_apply_to_result(exec, call, 0, op, &types, in);
}

// Prints

bool tc_program_print(TcExec *exec, const char *text) {
  if (!exec->options->printed || !tc_needs_order(exec)) return true;
  tc_text_add(exec->options->printed, text);
  const TcStep *step = exec->step;
  TcOutputList *values = &exec->machine->result->effects[TC_EFFECT_PRINT];
  for (int i = 0; exec->options->traces_effects && i < step->op->operands.count && values->count < TC_MOST_EFFECTS;
       i++) {
    TcOutput output = {.array.element = tc_lane_type(step->op->operands.items[i]->type), .effect = TC_EFFECT_PRINT};
    if (!tc_add_effect(exec, values, output, tc_in(exec, step, i))) return false;
  }
  return true;
}
