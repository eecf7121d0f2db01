// Resolves ops to functions, and values to slots, before the program runs.
#include <stdlib.h>

#include "interpreter/machine.h"
#include "interpreter/ops/triton/promises.h"
#include "interpreter/rounding/fixed_decisions.h"
#include "interpreter/values/lanewise_step.h"
#include "ir/dialects/control/function.h"
#include "ir/dialects/llvm/abi.h"
#include "ir/dialects/tile/threads.h"
#include "ir/parse.h"

// Values with this many lanes are freed at their last use. Smaller ones keep their storage for the next time round.
enum { LARGE_LANE_COUNT = 1 << 15 };
// So are tiles of floats, whose storage is then used again while it is in the cache. Integers may explain a bad
// address.
enum { TILE_LANE_COUNT = 1 << 9 };

typedef struct Preparer {
  TcArena *arena;
  const TcOpMeaning *meanings[TC_OP_ID_COUNT];
  int *slots;         // By value id, from 1.
  int *positions;     // In its block, by op id.
  bool *is_invariant; // By op id.
  bool *is_dead;      // By op id.
  bool *is_fixed;     // By op id; NULL unless the run holds fixed decisions.
  TC_LIST(TcCode *) blocks;
  TcCode **codes;             // By block id.
  TcFunctionCode **functions; // By op id.
  TcOpList pending;
  TcFunctionCode *function;
  bool has_dist_ops;
  bool warns;
} Preparer;

static const TcOpMeaning *find_meaning(TcOpId id, unsigned traits) {
  if (id == TC_OP_UNKNOWN) return NULL;
  for (const TcOpTable *const *table = tc_op_tables; *table; table++) {
    for (int i = 0; i < (*table)->op_count; i++) {
      const TcOpMeaning *meaning = &(*table)->ops[i];
      if (meaning->id == id || (meaning->trait & traits))
        return meaning->same_as ? find_meaning(meaning->same_as, 0) : meaning;
    }
  }
  return NULL;
}

bool tc_interpreter_runs(const TcOpDef *def) {
  return (def->traits & (TC_FUNCTION | TC_SYMBOL_TABLE)) || find_meaning(tc_op_id_named(def->name), def->traits) ||
         tc_is_for_kernels_alone(def);
}

const TcOpMeaning *tc_meaning_of(TcOpId id) {
  return find_meaning(id, 0);
}

const TcLaneOp *tc_lane_op(TcOpId id) {
  const TcOpMeaning *meaning = tc_meaning_of(id);
  return meaning ? meaning->lanewise : NULL;
}

static const TcOpMeaning *meaning_of(Preparer *preparer, const TcOp *op) {
  const TcOpMeaning **known = &preparer->meanings[tc_op_id(op)];
  if (!*known) *known = find_meaning(tc_op_id(op), op->info->def->traits);
  return *known;
}

static bool run_unsupported_op(TcExec *exec, const TcStep *step) {
  const TcType *type = step->plan;
  if (step->op->unread_reason) return tc_unchecked(exec, "stops here: %s", step->op->unread_reason->message);
  if (type) return tc_unchecked(exec, "uses the type %s, which is not supported", type->spelling);
  return tc_unchecked(exec, "is not supported");
}

static const TcType *find_unsupported_type(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (!tc_type_fits_lanes(values.items[i]->type)) return values.items[i]->type;
  }
  return NULL;
}

bool tc_type_fits_lanes(const TcType *type) {
  if (tc_llvm_is_aggregate(type)) return tc_llvm_is_value_type(type);
  bool is_nested = tc_type_is_shaped(type) && tc_type_is_shaped(type->element);
  bool holds_vectors = is_nested && type->kind == TC_TYPE_MEMREF && type->element->kind == TC_TYPE_VECTOR;
  if (is_nested && type->kind != TC_TYPE_DIALECT && !holds_vectors) return false;
  if (tc_type_is_tuple(type)) return true;
  // Memory holds no complex numbers, and an array needs one more axis for their parts.
  if (tc_type_is_complex(tc_element_type(type)))
    return !type->element || (type->kind == TC_TYPE_TENSOR && type->rank >= 0 && type->rank < TC_MAX_RANK);
  while (type->element) type = type->element;
  return type->kind != TC_TYPE_OPAQUE && type->kind != TC_TYPE_COMPLEX && type->width <= 64;
}

static const int *slots_of(Preparer *preparer, TcValueList values) {
  int *slots = TC_NEW_ARRAY(preparer->arena, int, values.count);
  for (int i = 0; i < values.count; i++) {
    int *slot = &preparer->slots[values.items[i]->id];
    if (*slot == 0) *slot = ++preparer->function->slot_count;
    slots[i] = *slot - 1;
  }
  return slots;
}

static bool is_last_use(const Preparer *preparer, const TcOp *op, int operand) {
  const TcValue *value = op->operands.items[operand];
  bool has_lanes = value->type->kind == TC_TYPE_TENSOR || value->type->kind == TC_TYPE_VECTOR;
  if (!has_lanes || tc_value_block(value) != op->block) return false;
  if (value->op && preparer->is_invariant[value->op->id]) return false;
  for (const TcUse *use = value->uses; use; use = use->next) {
    if (use == &op->uses[operand]) continue;
    const TcOp *user = tc_op_ancestor_in(op->block, use->user);
    if (!user || preparer->positions[user->id] >= preparer->positions[op->id]) return false;
  }
  return true;
}

static bool is_function_argument(const TcValue *value) {
  return value->block && value->block == value->block->region->first &&
         tc_op_has_trait(value->block->region->op, TC_FUNCTION);
}

static bool is_view(const TcValue *value) {
  return value->type->kind == TC_TYPE_MEMREF || tc_type_is_named(value->type, "ttg.memdesc");
}

// An op that declares no effect may still follow a mask around it, make a buffer, or read one into a tensor.
static bool depends_on_operands_alone(const TcOp *op) {
  if (op->regions.count > 0 || op->info->def->effects || tc_op_is(tc_op_parent(op), TC_OP_VECTOR_MASK)) return false;
  bool takes_view = false;
  for (int i = 0; i < op->operands.count; i++) takes_view |= is_view(op->operands.items[i]);
  return takes_view ? tc_op_result(op)->type->kind != TC_TYPE_TENSOR : !is_view(tc_op_result(op));
}

// Programs of a grid share a frame and its arguments, so masks and ranges are made once for all of them.
// In a kernel, each thread has a frame of its own.
static bool is_invariant(const Preparer *preparer, const TcOp *op) {
  if (op->results.count != 1 || !depends_on_operands_alone(op)) return false;
  int64_t count = tc_type_element_count(tc_op_result(op)->type);
  if (count == TC_DYNAMIC || count >= LARGE_LANE_COUNT) return false;
  // Of the ops with no operands, others depend on the program or on the loop around them.
  if (op->operands.count == 0) {
    return tc_op_has_trait(op, TC_CONSTANT) || tc_op_is(op, TC_OP_TT_MAKE_RANGE) || tc_op_is(op, TC_OP_GPU_THREAD_ID);
  }
  for (int i = 0; i < op->operands.count; i++) {
    const TcValue *operand = op->operands.items[i];
    if (operand->op ? !preparer->is_invariant[operand->op->id] : !is_function_argument(operand)) return false;
  }
  return true;
}

static void find_last_uses(Preparer *preparer, TcStep *step) {
  const TcOp *op = step->op;
  bool *last_uses = TC_NEW_ARRAY(preparer->arena, bool, op->operands.count);
  for (int i = 0; i < op->operands.count; i++) {
    last_uses[i] = is_last_use(preparer, op, i);
    int64_t count = last_uses[i] ? tc_type_element_count(op->operands.items[i]->type) : 0;
    int64_t least = tc_element_type(op->operands.items[i]->type)->format ? TILE_LANE_COUNT : LARGE_LANE_COUNT;
    step->ends_lives |= op->next && (count == TC_DYNAMIC || count >= least);
  }
  step->is_last_use = last_uses;
}

static TcCode *code_of(Preparer *preparer, const TcBlock *block) {
  if (!preparer->codes[block->id]) preparer->codes[block->id] = TC_NEW(preparer->arena, TcCode);
  return preparer->codes[block->id];
}

static const TcFunctionCode *function_code_of(Preparer *preparer, const TcOp *function) {
  if (function->partly_read) function = function->partly_read;
  if (!preparer->functions[function->id]) {
    preparer->functions[function->id] = TC_NEW(preparer->arena, TcFunctionCode);
    preparer->functions[function->id]->function = function;
    TC_PUSH(preparer->arena, &preparer->pending, (TcOp *)function);
  }
  return preparer->functions[function->id];
}

static void choose_function(Preparer *preparer, TcStep *step) {
  const TcOp *op = step->op;
  const TcType *unsupported = find_unsupported_type(op->results);
  if (!unsupported) unsupported = find_unsupported_type(op->operands);
  const TcOpMeaning *meaning = unsupported ? NULL : meaning_of(preparer, op);
  step->meaning = meaning;
  if (!meaning) {
    step->run = run_unsupported_op;
    step->plan = unsupported;
  } else if (meaning->lanewise && !meaning->run) {
    tc_prepare_lanewise(step, preparer->arena);
  } else if (tc_op_is(op, TC_OP_STABLEHLO_COMPOSITE)) {
    step->run = tc_run_call;
    step->plan = function_code_of(preparer, tc_symbol_lookup(op, tc_op_string(op, "decomposition")));
  } else if (tc_op_has_trait(op, TC_CALL)) {
    step->run = meaning->run;
    step->plan = function_code_of(preparer, tc_called_symbol(op));
  } else {
    step->run = meaning->run;
    step->plan = meaning->prepare ? meaning->prepare(op, preparer->arena) : NULL;
  }
}

static bool run_with_promises(TcExec *exec, const TcStep *step) {
  return step->run_unwrapped(exec, step) && tc_check_promises(exec, step);
}

static const TcCode *prepare_region(Preparer *preparer, const TcRegion *region);

static void prepare_step(Preparer *preparer, const TcOp *op, TcStep *step) {
  *step = (TcStep){.op = op, .operands = slots_of(preparer, op->operands), .results = slots_of(preparer, op->results)};
  choose_function(preparer, step);
  if (step->meaning && preparer->is_dead[op->id]) step->run = NULL;
  preparer->has_dist_ops |= tc_op_in_dialect(op, TC_DIALECT_DIST);
  if (step->run && tc_op_makes_promises(op)) {
    step->run_unwrapped = step->run;
    step->run = run_with_promises;
  } else if (preparer->warns && step->meaning && step->run && tc_op_is(op, TC_OP_ARITH_EXTSI)) {
    step->run_unwrapped = step->run;
    step->run = tc_run_widening;
  } else if (preparer->is_fixed && preparer->is_fixed[op->id] && step->run) {
    step->run_unwrapped = step->run;
    step->run = tc_run_without_noise;
  }
  step->is_invariant = preparer->is_invariant[op->id] = is_invariant(preparer, op);
  find_last_uses(preparer, step);
  step->successors = TC_NEW_ARRAY(preparer->arena, const TcCode *, op->successors.count);
  for (int i = 0; i < op->successors.count; i++) step->successors[i] = code_of(preparer, op->successors.items[i]);
  step->regions = TC_NEW_ARRAY(preparer->arena, const TcCode *, op->regions.count);
  for (int i = 0; step->meaning && i < op->regions.count; i++)
    step->regions[i] = prepare_region(preparer, op->regions.items[i]);
}

static bool are_scalars(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (tc_type_is_shaped(values.items[i]->type)) return false;
  }
  return true;
}

static bool is_lanewise(const TcStep *step) {
  // Its tensor comes from outside the block, so all lanes have the same.
  if (step->meaning && tc_op_is(step->op, TC_OP_TENSOR_EXTRACT))
    return are_scalars(step->op->results) && tc_value_block(step->op->operands.items[0]) != step->op->block;
  if (!step->meaning || !are_scalars(step->op->operands) || !are_scalars(step->op->results)) return false;
  if (tc_op_has_trait(step->op, TC_CALL)) {
    const TcFunctionCode *callee = step->plan;
    return callee->entry && callee->entry->is_lanewise;
  }
  return !step->run || step->meaning->lanewise || step->meaning->is_lanewise || tc_op_has_trait(step->op, TC_CONSTANT);
}

// A block that calls is lanewise once its callees are known to be.
static void find_lanewise_blocks(Preparer *preparer) {
  enum { DEEPEST_CALL = 8 };
  bool has_changed = true;
  for (int round = 0; has_changed && round < DEEPEST_CALL; round++) {
    has_changed = false;
    for (int i = preparer->blocks.count - 1; i >= 0; i--) {
      TcCode *code = preparer->blocks.items[i];
      bool are_all = !code->is_lanewise;
      for (int j = 0; are_all && j < code->step_count; j++) are_all = is_lanewise(&code->steps[j]);
      code->is_lanewise |= are_all;
      has_changed |= are_all;
    }
  }
}

// Triton's front end follows each integer op with a check for overflow, whose result only a debug build uses.
static void find_dead_ops(Preparer *preparer, const TcBlock *block) {
  for (const TcOp *op = block->last; op; op = op->previous) {
    bool is_dead = tc_op_has_trait(op, TC_ELEMENTWISE) && !tc_op_has_trait(op, TC_MAY_TRAP) && op->results.count == 1 &&
                   tc_op_in_dialect(op, TC_DIALECT_ARITH) && tc_type_is_static(tc_op_result(op)->type);
    for (const TcUse *use = is_dead ? tc_op_result(op)->uses : NULL; use && is_dead; use = use->next)
      is_dead = preparer->is_dead[use->user->id];
    preparer->is_dead[op->id] = is_dead;
  }
}

static void prepare_block(Preparer *preparer, const TcBlock *block) {
  TcCode *code = code_of(preparer, block);
  *code = (TcCode){.block = block, .arguments = slots_of(preparer, block->arguments)};
  TC_PUSH(preparer->arena, &preparer->blocks, code);
  if (tc_op_is(preparer->function->function, TC_OP_TT_FUNC)) find_dead_ops(preparer, block);
  const TcOp *function = preparer->function->function;
  // A kernel's threads take their own way through its loops, which a wrapped step would hide.
  if (preparer->is_fixed && block->region->op == function && tc_function_threads(function) == 0)
    tc_find_fixed_decisions(block, preparer->is_fixed);
  TC_EACH_OP (op, block) preparer->positions[op->id] = code->step_count++;
  TcStep *step = TC_NEW_ARRAY(preparer->arena, TcStep, code->step_count);
  code->steps = step;
  TC_EACH_OP (op, block) prepare_step(preparer, op, step++);
}

static const TcCode *prepare_region(Preparer *preparer, const TcRegion *region) {
  TC_EACH_BLOCK (block, region) prepare_block(preparer, block);
  return region->first ? code_of(preparer, region->first) : NULL;
}

// One that was not read counts too, since the run would be wrong without it.
static bool is_initializer(const TcOp *op) {
  TcSpan name = op->unread_text ? tc_op_name_on_line(op->unread_text) : tc_span(tc_op_name(op));
  return tc_span_is(name, tc_op_id_name(TC_OP_UTIL_INITIALIZER));
}

void tc_prepare(TcMachine *machine) {
  const TcOp *entry = machine->launch->entry;
  TcArena *arena = &machine->arena;
  const TcContext *context = entry->context;
  Preparer preparer = {
      .arena = arena,
      .warns = machine->options->warns && tc_op_is(entry, TC_OP_TT_FUNC),
      .slots = TC_NEW_ARRAY(arena, int, context->value_count),
      .positions = tc_allocate((size_t)context->op_count * sizeof(int)),
      .is_invariant = tc_allocate((size_t)context->op_count),
      .is_dead = tc_allocate((size_t)context->op_count),
      .is_fixed = machine->options->holds_fixed_decisions ? tc_allocate((size_t)context->op_count) : NULL,
      .codes = (TcCode **)tc_allocate((size_t)context->block_count * sizeof(TcCode *)),
      .functions = (TcFunctionCode **)tc_allocate((size_t)context->op_count * sizeof(TcFunctionCode *)),
  };
  machine->entry = function_code_of(&preparer, entry);
  TC_EACH_OP (op, entry->block) {
    if (is_initializer(op)) TC_PUSH(arena, &machine->initializers, function_code_of(&preparer, op));
  }
  machine->slots = preparer.slots;
  for (int i = 0; i < preparer.pending.count; i++) {
    const TcOp *function = preparer.pending.items[i];
    preparer.function = preparer.functions[function->id];
    if (tc_is_lowered_kernel(function)) {
      preparer.function->kernel = tc_translate_kernel(function);
    } else if (tc_op_has_trait(function, TC_FUNCTION)) {
      preparer.function->entry = prepare_region(&preparer, function->regions.items[0]);
    }
  }
  find_lanewise_blocks(&preparer);
  machine->is_distributed |= preparer.has_dist_ops;
  free(preparer.is_dead);
  free(preparer.is_fixed);
  free(preparer.positions);
  free(preparer.is_invariant);
  free((void *)preparer.codes);
  free((void *)preparer.functions);
}
