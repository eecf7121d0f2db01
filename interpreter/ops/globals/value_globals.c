#include "interpreter/ops/globals/value_globals.h"

#include "interpreter/kernels/moves.h"
#include "interpreter/memory/memrefs.h"
#include "ir/dialects/globals/globals.h"

static bool can_be_held(const TcOp *global) {
  const TcType *type = tc_is_value_global(global) ? tc_op_attr(global, "type")->type : NULL;
  bool has_numbers = type && (tc_element_type(type)->format ||
                              (tc_type_is_int(tc_element_type(type)) && tc_element_type(type)->width <= 64));
  return has_numbers && type->kind != TC_TYPE_MEMREF && tc_type_element_count(type) >= 0;
}

bool tc_value_global_is_state(const TcOp *op) {
  if (!can_be_held(op) || !tc_op_flag(op, "is_mutable")) return false;
  TcArena arena = {0};
  const char *visibility = tc_op_string(op, "sym_visibility");
  bool is_seen = !visibility || strcmp(visibility, "public") == 0;
  bool is_stored = false;
  TC_EACH_OP (function, op->block) {
    if (tc_op_is(function, TC_OP_UTIL_INITIALIZER)) continue;
    TcOpList ops = tc_op_collect(&arena, function);
    for (int i = 0; i < ops.count; i++) {
      is_stored |= tc_is_global_store(ops.items[i]) && tc_accessed_global(ops.items[i]) == op;
      is_seen |= tc_is_global_load(ops.items[i]) && tc_accessed_global(ops.items[i]) == op;
    }
  }
  tc_arena_free(&arena);
  return is_stored && is_seen;
}

static TcShape shape_of_global(const TcOp *global) {
  const TcType *type = tc_op_attr(global, "type")->type;
  TcShape shape = {.rank = type->rank};
  for (int axis = 0; axis < type->rank; axis++) shape.sizes[axis] = type->shape[axis];
  return shape;
}

static TcAccess access_to(const TcOp *global) {
  return (TcAccess){.element = tc_lane_type(tc_op_attr(global, "type")->type)};
}

static TcBuffer *buffer_of(TcExec *exec, const TcOp *global, bool *is_new) {
  if (can_be_held(global))
    return tc_global_buffer(exec, global, access_to(global).element,
                            tc_type_element_count(tc_op_attr(global, "type")->type), is_new);
  tc_unchecked(exec, "uses @%s, which does not hold numbers in a static shape", tc_op_string(global, "sym_name"));
  return NULL;
}

// IREE starts a scalar at zero. A tensor with no value is uninitialised, unless its value comes from outside.
static bool initialise(TcExec *exec, const TcOp *global, TcData *contents) {
  const TcAttr *value = tc_op_attr(global, "initial_value");
  bool is_scalar = !tc_type_is_shaped(tc_op_attr(global, "type")->type);
  if (value && (value->kind == TC_ATTR_DENSE || value->kind == TC_ATTR_INTEGER || value->kind == TC_ATTR_FLOAT))
    return tc_data_from_attr(exec, value, contents);
  if (value ? !tc_term_is(value->term, "#util.uninitialized") : tc_op_is(global, TC_OP_ML_PROGRAM_GLOBAL))
    return tc_unchecked(exec, "uses @%s, whose value the module does not give", tc_op_string(global, "sym_name"));
  if (is_scalar && !value) {
    contents->lanes[0].bits = 0;
  } else {
    tc_data_poison_all(contents, tc_poison(global, TC_POISON_UNINITIALISED));
  }
  return true;
}

TcData *tc_read_value_global(TcExec *exec, const TcOp *global) {
  bool is_new = false;
  TcBuffer *buffer = buffer_of(exec, global, &is_new);
  if (!buffer) return NULL;
  TcShape shape = shape_of_global(global);
  TcData *contents = tc_data_create(exec, shape.rank, shape.sizes);
  if (!contents) return NULL;
  bool ok = is_new ? initialise(exec, global, contents) &&
                         tc_store(exec, access_to(global), buffer, 0, contents, 0, contents->count)
                   : tc_load(exec, access_to(global), buffer, 0, contents, 0, contents->count);
  if (!ok) tc_data_release(contents);
  return ok ? contents : NULL;
}

bool tc_write_value_global(TcExec *exec, const TcOp *global, const TcData *contents) {
  TcBuffer *buffer = buffer_of(exec, global, &(bool){false});
  return buffer && tc_require_shape(exec, "a value", tc_shape_of(contents), shape_of_global(global)) &&
         tc_store(exec, access_to(global), buffer, 0, contents, 0, contents->count);
}

static const void *find_global(const TcOp *op, TcArena *arena) {
  (void)arena;
  return tc_accessed_global(op);
}

static bool load(TcExec *exec, const TcStep *step) {
  return tc_out_given(exec, step, 0, tc_read_value_global(exec, step->plan));
}

static bool store(TcExec *exec, const TcStep *step) {
  return tc_write_value_global(exec, step->plan, tc_in(exec, step, 0));
}

static const TcOpMeaning ops[] = {
    {.id = TC_OP_ML_PROGRAM_GLOBAL},
    {.id = TC_OP_UTIL_GLOBAL},
    {.id = TC_OP_TOSA_VARIABLE},
    {TC_OP_ML_PROGRAM_GLOBAL_LOAD, load, .prepare = find_global},
    {TC_OP_ML_PROGRAM_GLOBAL_LOAD_CONST, load, .prepare = find_global},
    {TC_OP_UTIL_GLOBAL_LOAD, load, .prepare = find_global},
    {TC_OP_TOSA_VARIABLE_READ, load, .prepare = find_global},
    {TC_OP_ML_PROGRAM_GLOBAL_STORE, store, .prepare = find_global},
    {TC_OP_UTIL_GLOBAL_STORE, store, .prepare = find_global},
    {TC_OP_TOSA_VARIABLE_WRITE, store, .prepare = find_global},
};

const TcOpTable tc_ops_value_globals = {ops, TC_COUNT(ops)};
