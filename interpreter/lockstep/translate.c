// From the steps of a kernel to its code in lockstep. Each function gives false for what cannot run so.
#include "interpreter/lockstep/code.h"
#include "interpreter/memory/pointers.h"
#include "interpreter/ops/control/scf.h"
#include "interpreter/values/borrowed.h"
#include "interpreter/values/lanewise_step.h"
#include "ir/dialects/tile/tile_ops.h"

typedef struct Translator {
  TcLockstep *block;
  TcArena *arena;
  TcRows *rows; // By value id.
} Translator;

// A memref is its address.
static int width_of(const TcValue *value) {
  return value->type->kind == TC_TYPE_VECTOR ? (int)tc_type_element_count(value->type) : 1;
}

static bool fits_rows(const TcType *type) {
  enum { MOST_ELEMENTS = 1 << 10 };
  if (type->kind == TC_TYPE_VECTOR) {
    if (type->rank != 1 || type->shape[0] < 1 || type->shape[0] > MOST_ELEMENTS) return false;
    type = type->element;
  }
  if (type->kind == TC_TYPE_POINTER) return !tc_type_is_shaped(type->element);
  return tc_type_is_int(type) || type->format;
}

static bool all_fit_rows(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (!fits_rows(values.items[i]->type)) return false;
  }
  return true;
}

static TcRows rows_of(const Translator *translator, const TcValue *value) {
  return value ? translator->rows[value->id] : (TcRows){0};
}

static TcRows join_rows(const Translator *translator, TcValue *const *values, int count) {
  TC_LIST(int) joined = {0};
  for (int i = 0; i < count; i++) {
    TcRows rows = rows_of(translator, values[i]);
    for (int j = 0; j < rows.count; j++) TC_PUSH(translator->arena, &joined, rows.items[j]);
  }
  return (TcRows){joined.items, joined.count};
}

static int reserve_rows(const Translator *translator, int count) {
  translator->block->row_count += count;
  return translator->block->row_count - count;
}

// Gives the values rows from `first` on, and says how many they took.
static int name_rows(const Translator *translator, TcValue *const *values, int count, int first) {
  int next = first;
  for (int i = 0; i < count; i++) {
    int width = width_of(values[i]);
    int *rows = TC_NEW_ARRAY(translator->arena, int, width);
    for (int j = 0; j < width; j++) rows[j] = next++;
    translator->rows[values[i]->id] = (TcRows){rows, width};
  }
  return next - first;
}

// With new rows for the step's results, and its first operands.
static TcBlockOp make_op(const Translator *translator, const TcStep *step, TcRunBlockOp *run) {
  TcBlockOp op = {run, step, .out = translator->block->row_count};
  op.out_count = name_rows(translator, step->op->results.items, step->op->results.count, op.out);
  reserve_rows(translator, op.out_count);
  for (int i = 0; i < step->op->operands.count && i < TC_MAX_LANE_OPERANDS; i++)
    op.in[i] = rows_of(translator, step->op->operands.items[i]);
  return op;
}

static bool emit(const Translator *translator, TcBlockCode *code, TcBlockOp op) {
  // The prologue has all threads, so it would hide that only some reach an op of the warp.
  if (op.step->is_invariant && (op.run == tc_lockstep_mma || op.run == tc_lockstep_ldmatrix)) return false;
  TC_PUSH(translator->arena, &(op.step->is_invariant ? &translator->block->prologue : code)->ops, op);
  return true;
}

// The result takes these elements of the operands laid end to end, or all of them in turn.
static bool rearrange(const Translator *translator, const TcOp *op, TcIntList picks) {
  TcRows all = join_rows(translator, op->operands.items, op->operands.count);
  int width = width_of(tc_op_result(op));
  if (picks.count > 0 ? picks.count != width : all.count != 1 && all.count != width) return false;
  int *rows = TC_NEW_ARRAY(translator->arena, int, width);
  for (int i = 0; i < width; i++) {
    int64_t pick = picks.count > 0 ? picks.items[i] : i % all.count;
    if (pick < 0 || pick >= all.count) return false;
    rows[i] = all.items[pick];
  }
  translator->rows[tc_op_result(op)->id] = (TcRows){rows, width};
  return true;
}

static bool has_matching_operands(const TcBlockOp *op, int arity) {
  for (int i = 0; i < arity; i++) {
    if (op->in[i].count != 1 && op->in[i].count != op->out_count) return false;
  }
  return op->step->op->results.count == 1 && op->step->op->operands.count == arity;
}

static bool translate_lanewise(const Translator *translator, TcBlockCode *code, const TcStep *step) {
  TcBlockOp op = make_op(translator, step, tc_lockstep_lanewise);
  op.plan = step->plan;
  if (step->run == tc_run_addptr) {
    op.lane_op = tc_addptr_op;
  } else if (step->run == tc_run_borrowed) {
    op.lane_op = ((const TcBorrowed *)step->plan)->op;
    op.plan = &((const TcBorrowed *)step->plan)->types;
  } else if (!step->meaning->run) {
    op.lane_op = step->meaning->lanewise;
  }
  const TcLaneTypes *types = op.plan;
  return op.lane_op && has_matching_operands(&op, op.lane_op->arity) && types->rounding != TC_ROUND_NEAREST_AWAY &&
         !(types->flags & (TC_NO_NANS | TC_NO_INFINITIES)) && emit(translator, code, op);
}

static bool translate_access(const Translator *translator, TcBlockCode *code, const TcStep *step) {
  const TcOp *source = step->op;
  bool is_store = source->results.count == 0;
  const TcType *type = tc_tile_access_type(source);
  TcIntList strides = tc_op_ints(source, "static_strides");
  TcIntList valid = tc_op_ints(source, "static_valid");
  TcBlockAccess access = {tc_lane_type(type), (int)tc_type_element_count(type),
                          strides.count > 0 ? strides.items[0] : 0, (uint64_t)tc_op_int(source, "alignment", 1)};
  if (tc_op_flag(source, "volatile") || access.stride == TC_DYNAMIC ||
      (valid.count > 0 && valid.items[0] < access.count) || (access.alignment & (access.alignment - 1)))
    return false;
  TcBlockOp op = make_op(translator, step, is_store ? tc_lockstep_store : tc_lockstep_load);
  op.in[TC_OFFSET_ROWS] = rows_of(translator, tc_op_operand(source, "offset"));
  op.in[TC_MASK_ROWS] = rows_of(translator, tc_op_operand(source, "mask"));
  op.in[TC_VALUE_ROWS] = rows_of(translator, tc_op_operand(source, is_store ? "value" : "fill"));
  op.plan = tc_arena_copy(translator->arena, &access, sizeof access);
  return emit(translator, code, op);
}

// Of a whole buffer of shared memory, at a constant shift.
static bool translate_view(const Translator *translator, TcBlockCode *code, const TcStep *step) {
  static const TcLaneTypes in_bytes = {.operand.width = 64, .result.width = 64};
  const TcValue *source = step->op->operands.items[0];
  const TcOp *constant = step->op->operands.items[1]->op;
  const TcType *type = tc_op_result(step->op)->type;
  if (!tc_op_is(source->op, TC_OP_TILE_SHARED) || !tc_op_is(constant, TC_OP_ARITH_CONSTANT) ||
      !tc_type_is_static(type) || !fits_rows(type->element) || tc_type_is_shaped(type->element))
    return false;
  int64_t shift = tc_op_int(constant, "value", -1);
  int size = tc_scalar_size(tc_lane_type(type));
  if (shift < 0 || shift % size != 0 ||
      shift > tc_type_element_count(source->type) - tc_type_element_count(type) * size)
    return false;
  TcBlockOp op = make_op(translator, step, tc_lockstep_lanewise);
  op.lane_op = tc_addptr_op;
  op.plan = &in_bytes;
  return emit(translator, code, op);
}

static bool translate_code(const Translator *translator, TcBlockCode *code, const TcCode *source);

static bool translate_if(const Translator *translator, TcBlockCode *code, const TcStep *step) {
  TcBlockOp op = make_op(translator, step, tc_lockstep_if);
  op.spare = reserve_rows(translator, 1);
  op.regions = TC_NEW_ARRAY(translator->arena, TcBlockCode, 2);
  for (int i = 0; i < 2; i++) {
    if (step->regions[i] && !translate_code(translator, &op.regions[i], step->regions[i])) return false;
  }
  return emit(translator, code, op);
}

static bool translate_for(const Translator *translator, TcBlockCode *code, const TcStep *step) {
  enum { BOUND_COUNT = 3 };
  TcValueList operands = step->op->operands;
  if (tc_op_flag(step->op, "unsignedCmp") || operands.items[0]->type->width == 1) return false;
  TcBlockOp op = make_op(translator, step, tc_lockstep_for);
  op.in[BOUND_COUNT] = join_rows(translator, operands.items + BOUND_COUNT, operands.count - BOUND_COUNT);
  op.spare = reserve_rows(translator, 1 + op.out_count);
  TcValueList arguments = step->regions[0]->block->arguments;
  name_rows(translator, arguments.items, 1, op.spare);
  name_rows(translator, arguments.items + 1, arguments.count - 1, op.out);
  op.regions = TC_NEW(translator->arena, TcBlockCode);
  return translate_code(translator, op.regions, step->regions[0]) && emit(translator, code, op);
}

static bool translate_on_memrefs(const Translator *translator, TcBlockCode *code, const TcStep *step) {
  const TcOp *op = step->op;
  switch (tc_op_id(op)) {
  case TC_OP_TILE_SHARED:
    return code == &translator->block->body && emit(translator, code, make_op(translator, step, tc_lockstep_shared));
  case TC_OP_MEMREF_VIEW: return translate_view(translator, code, step);
  case TC_OP_TILE_POINTER:
    return op->operands.items[0]->type->element == tc_op_result(op)->type->element &&
           rearrange(translator, op, (TcIntList){0});
  default: return false;
  }
}

static bool translate_step(const Translator *translator, TcBlockCode *code, const TcStep *step) {
  const TcOp *op = step->op;
  if (!step->meaning || !step->run || step->run_unwrapped) return false;
  if (!all_fit_rows(op->operands) || !all_fit_rows(op->results)) return translate_on_memrefs(translator, code, step);
  TcBlockOp made;
  switch (tc_op_id(op)) {
  case TC_OP_TILE_BROADCAST:
  case TC_OP_TILE_RESHAPE:
  case TC_OP_TILE_POINTER_CAST:
  case TC_OP_VECTOR_FROM_ELEMENTS: return rearrange(translator, op, (TcIntList){0});
  case TC_OP_VECTOR_SHUFFLE: return rearrange(translator, op, tc_op_ints(op, "mask"));
  case TC_OP_VECTOR_EXTRACT:
    return op->operands.count == 1 && rearrange(translator, op, tc_op_ints(op, "static_position"));
  case TC_OP_TILE_LOAD:
  case TC_OP_TILE_STORE:
  case TC_OP_TILE_GATHER:
  case TC_OP_TILE_SCATTER: return translate_access(translator, code, step);
  case TC_OP_SCF_IF: return translate_if(translator, code, step);
  case TC_OP_SCF_FOR: return translate_for(translator, code, step);
  case TC_OP_ARITH_CONSTANT:
  case TC_OP_TILE_PROGRAM_ID:
  case TC_OP_TILE_NUM_PROGRAMS: return emit(translator, code, make_op(translator, step, tc_lockstep_spread));
  case TC_OP_GPU_THREAD_ID:
    return tc_op_int(op, "dimension", 0) == 0 && !tc_op_attr(op, "upper_bound") &&
           emit(translator, code, make_op(translator, step, tc_lockstep_thread_id));
  case TC_OP_GPU_BARRIER: return emit(translator, code, make_op(translator, step, tc_lockstep_barrier));
  case TC_OP_TILE_LDMATRIX: return emit(translator, code, make_op(translator, step, tc_lockstep_ldmatrix));
  case TC_OP_GPU_SHUFFLE:
    made = make_op(translator, step, tc_lockstep_shuffle);
    return made.in[0].count == 1 && emit(translator, code, made);
  case TC_OP_TILE_MMA:
    made = make_op(translator, step, tc_lockstep_mma);
    made.plan = tc_plan_lockstep_mma(op, translator->arena);
    return emit(translator, code, made);
  case TC_OP_ARITH_SELECT:
    made = make_op(translator, step, tc_lockstep_select);
    return has_matching_operands(&made, 3) && emit(translator, code, made);
  default: return translate_lanewise(translator, code, step);
  }
}

static bool translate_code(const Translator *translator, TcBlockCode *code, const TcCode *source) {
  if (source->step_count == 0 || source->block->next) return false;
  for (int i = 0; i < source->step_count - 1; i++) {
    if (!translate_step(translator, code, &source->steps[i])) return false;
  }
  const TcStep *last = &source->steps[source->step_count - 1];
  code->yielded = join_rows(translator, last->op->operands.items, last->op->operands.count);
  return last->meaning && !last->run && all_fit_rows(last->op->operands);
}

bool tc_translate_for_lockstep(TcLockstep *block) {
  const TcCode *entry = block->entry;
  TcValueList arguments = entry->block->arguments;
  if (entry->step_count == 0 || !all_fit_rows(arguments)) return false;
  int value_count = entry->steps->op->context->value_count;
  Translator translator = {block, &block->arena, TC_NEW_ARRAY(&block->arena, TcRows, value_count)};
  for (int i = 0; i < arguments.count; i++) {
    TcBlockOp op = {tc_lockstep_spread, entry->steps, .out = block->row_count, .plan = &entry->arguments[i]};
    op.out_count = name_rows(&translator, &arguments.items[i], 1, op.out);
    reserve_rows(&translator, op.out_count);
    TC_PUSH(&block->arena, &block->prologue.ops, op);
  }
  return translate_code(&translator, &block->body, entry) && block->body.yielded.count == 0;
}
