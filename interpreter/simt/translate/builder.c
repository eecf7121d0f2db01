#include "interpreter/simt/translate/builder.h"

#include "interpreter/ops/device/device_ops.h"
#include "interpreter/simt/machine/warp.h"
#include "interpreter/values/lanewise_step.h"

TcRegister tc_refuse(TcCodeBuilder *builder, const char *format, ...) {
  if (!builder->kernel->problem) {
    TcText text = {0};
    va_list arguments;
    va_start(arguments, format);
    tc_text_format_arguments(&text, format, arguments);
    va_end(arguments);
    builder->kernel->problem = tc_text_finish(&text, builder->arena);
    builder->kernel->problem_op = builder->op;
  }
  return tc_new_register(builder);
}

TcRegister tc_new_register(TcCodeBuilder *builder) {
  enum { MOST_REGISTERS = 1 << 22 };
  if (builder->constants.count == 0) TC_PUSH(&builder->scratch, &builder->constants, NULL);
  TC_PUSH(&builder->scratch, &builder->constants, NULL);
  TcRegister fresh = builder->constants.count - 1;
  if (fresh == MOST_REGISTERS)
    tc_refuse(builder, "makes the kernel larger than the limit of %d values", MOST_REGISTERS);
  return fresh;
}

TcRegisters tc_new_registers(TcCodeBuilder *builder, int64_t count) {
  TcRegisters registers = {TC_NEW_ARRAY(&builder->scratch, TcRegister, count), (int)count, 0};
  for (int i = 0; i < count; i++) registers.items[i] = tc_new_register(builder);
  return registers;
}

static TcRegister find_constant(TcCodeBuilder *builder, int64_t value, TcPoison poison) {
  int64_t key[] = {value, poison};
  const TcConstant *known = tc_map_get(&builder->constants_by_value, (TcSpan){(const char *)key, sizeof key});
  if (known) return known->target;
  TcConstant fresh = {tc_new_register(builder), value, poison};
  const TcConstant *kept = builder->constants.items[fresh.target] =
      tc_arena_copy(&builder->scratch, &fresh, sizeof fresh);
  tc_map_put(&builder->constants_by_value, (TcSpan){tc_arena_copy(&builder->scratch, key, sizeof key), sizeof key},
             kept);
  return fresh.target;
}

TcRegister tc_constant(TcCodeBuilder *builder, int64_t value) {
  return find_constant(builder, value, 0);
}

TcRegister tc_undefined_constant(TcCodeBuilder *builder, TcPoisonCause cause) {
  return find_constant(builder, 0, tc_poison(builder->op, cause));
}

bool tc_is_constant(const TcCodeBuilder *builder, TcRegister source, int64_t *value) {
  const TcConstant *constant = builder->constants.items[source];
  if (constant) *value = constant->value;
  return constant && !constant->poison;
}

static TcRegisters copy_registers(TcArena *arena, TcRegisters registers) {
  if (registers.count == 0) return (TcRegisters){0};
  return (TcRegisters){tc_arena_copy(arena, registers.items, (size_t)registers.count * sizeof(TcRegister)),
                       registers.count, 0};
}

static void add_guarded(TcCodeBuilder *builder, TcInstruction instruction, TcRegister guard) {
  int64_t holds = 0;
  if (guard && tc_is_constant(builder, guard, &holds) && !holds) return;
  if (builder->code.count == TC_MOST_INSTRUCTIONS - 1)
    tc_refuse(builder, "makes the kernel larger than the limit of %d instructions", TC_MOST_INSTRUCTIONS);
  if (builder->kernel->problem) return;
  instruction.guard = holds ? 0 : guard;
  instruction.op = builder->op;
  instruction.results = copy_registers(builder->arena, instruction.results);
  instruction.sources = copy_registers(builder->arena, instruction.sources);
  TC_PUSH(&builder->scratch, &builder->code, instruction);
}

void tc_add_instruction(TcCodeBuilder *builder, TcInstruction instruction) {
  add_guarded(builder, instruction, builder->guard);
}

int tc_new_label(TcCodeBuilder *builder) {
  return builder->label_count++;
}

void tc_place_label(TcCodeBuilder *builder, int label) {
  add_guarded(builder, (TcInstruction){.kind = TC_LABEL, .target = label}, 0);
}

void tc_add_branch(TcCodeBuilder *builder, TcRegister condition, int label) {
  add_guarded(builder, (TcInstruction){.kind = TC_BRANCH, .target = label}, condition);
}

void tc_add_move(TcCodeBuilder *builder, TcRegister target, TcRegister source) {
  if (target == source) return;
  tc_add_instruction(
      builder, (TcInstruction){tc_run_move, TC_PURE, .results = TC_REGISTERS(target), .sources = TC_REGISTERS(source)});
}

void tc_add_moves(TcCodeBuilder *builder, TcRegisters targets, TcRegisters sources) {
  if (targets.count != sources.count) {
    tc_refuse(builder, "passes on a value as one of another size");
    return;
  }
  TcRegister least = INT32_MAX;
  TcRegister most = 0;
  for (int i = 0; i < targets.count; i++) {
    least = targets.items[i] < least ? targets.items[i] : least;
    most = targets.items[i] > most ? targets.items[i] : most;
  }
  TcRegisters saved = copy_registers(&builder->scratch, sources);
  for (int i = 0; i < saved.count; i++) {
    if (saved.items[i] == targets.items[i] || saved.items[i] < least || saved.items[i] > most) continue;
    saved.items[i] = tc_new_register(builder);
    tc_add_move(builder, saved.items[i], sources.items[i]);
  }
  for (int i = 0; i < saved.count; i++) tc_add_move(builder, targets.items[i], saved.items[i]);
}

// Until the code is finished, the place is that of the next instruction.
void tc_mark_op(TcCodeBuilder *builder) {
  TC_PUSH(builder->arena, &builder->kernel->op_places, (TcOpPlace){builder->op, builder->code.count});
}

// Arithmetic

static const TcLaneOp *lane_op_named(TcCodeBuilder *builder, const char *name) {
  const TcLaneOp *op = tc_map_get(&builder->lane_ops, tc_span(name));
  if (op) return op;
  op = tc_device_op(name, TC_ROUND_NEAREST_EVEN);
  tc_map_put(&builder->lane_ops, tc_span(name), op);
  return op;
}

static void choose_spread(TcCodeBuilder *builder, TcArithmetic *plan) {
  enum { SECOND = 1 << 1, THIRD = 1 << 2, FOURTH = 1 << 3 }; // Operands.
  static const struct {
    const char *name;
    TcSpreadOfBits spread;
    unsigned steering;
  } ops[] = {
      {"arith.addi", TC_SPREADS_UPWARD, 0},        {"arith.subi", TC_SPREADS_UPWARD, 0},
      {"arith.muli", TC_SPREADS_UPWARD, 0},        {"arith.andi", TC_SPREADS_BY_BITS, 0},
      {"arith.ori", TC_SPREADS_BY_BITS, 0},        {"arith.xori", TC_SPREADS_BY_BITS, 0},
      {"arith.extui", TC_SPREADS_BY_BITS, 0},      {"arith.extsi", TC_SPREADS_BY_BITS, 0},
      {"arith.trunci", TC_SPREADS_BY_BITS, 0},     {"arith.shli", TC_SPREADS_BY_BITS, SECOND},
      {"arith.shrui", TC_SPREADS_BY_BITS, SECOND}, {"arith.shrsi", TC_SPREADS_BY_BITS, SECOND},
      {"shl", TC_SPREADS_BY_BITS, SECOND},         {"shr", TC_SPREADS_BY_BITS, SECOND},
      {"ushr", TC_SPREADS_BY_BITS, SECOND},        {"shf.l", TC_SPREADS_BY_BITS, THIRD},
      {"shf.r", TC_SPREADS_BY_BITS, THIRD},        {"prmt", TC_SPREADS_BY_BITS, THIRD},
      {"byte_perm", TC_SPREADS_BY_BITS, THIRD},    {"lop3", TC_SPREADS_BY_BITS, FOURTH},
      {"bfe", TC_SPREADS_BY_BITS, SECOND | THIRD}, {"ubfe", TC_SPREADS_BY_BITS, SECOND | THIRD},
      {"bfi", TC_SPREADS_BY_BITS, THIRD | FOURTH}, {"llvm.or", TC_SPREADS_BY_BITS, 0},
  };
  for (int i = 0; i < TC_COUNT(ops); i++) {
    if (!builder->bitwise_ops[i]) builder->bitwise_ops[i] = lane_op_named(builder, ops[i].name);
    if (builder->bitwise_ops[i] != plan->op) continue;
    plan->spread = ops[i].spread;
    plan->steering = ops[i].steering;
  }
}

// Floats are left alone, so that a perturbed run moves them.
static TcRegister fold(TcCodeBuilder *builder, const TcArithmetic *plan, TcRegisters sources) {
  if (plan->op->rule != TC_RULE_INTEGER) return 0;
  TcLane values[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < sources.count; i++) {
    if (!tc_is_constant(builder, sources.items[i], &values[i].integer)) return 0;
  }
  TcLane result = {0};
  return tc_evaluate_lane(plan->op, &plan->types, values, &result) ? 0 : tc_constant(builder, result.integer);
}

TcRegister tc_compute(TcCodeBuilder *builder, TcArithmetic plan, TcRegisters sources) {
  if (!plan.op || plan.op->arity != sources.count || (plan.op->integer_operands & 1))
    return tc_refuse(builder, "is not supported in a kernel below tile level");
  if (plan.op->rule == TC_RULE_BITCAST) return sources.items[0];
  TcRegister result = fold(builder, &plan, sources);
  if (result) return result;
  choose_spread(builder, &plan);
  result = tc_new_register(builder);
  add_guarded(builder,
              (TcInstruction){tc_run_arithmetic, TC_PURE, .results = TC_REGISTERS(result), .sources = sources,
                              .plan = TC_PLAN(builder, plan)},
              0);
  return result;
}

TcRegister tc_compute_named(TcCodeBuilder *builder, const char *name, TcLaneTypes types, TcRegisters sources) {
  TcScalarType operand = types.operand;
  return tc_compute(
      builder, (TcArithmetic){lane_op_named(builder, name), types, .operands = {operand, operand, operand, operand}},
      sources);
}

TcRegister tc_compute_integer(TcCodeBuilder *builder, const char *name, int width, TcRegisters sources) {
  return tc_compute_named(builder, name, (TcLaneTypes){.operand.width = width, .result.width = width}, sources);
}

TcRegister tc_compare(TcCodeBuilder *builder, int predicate, int width, TcRegister lhs, TcRegister rhs) {
  TcLaneTypes types = {.operand.width = width, .result.width = 1, .predicate = predicate};
  return tc_compute_named(builder, "arith.cmpi", types, TC_REGISTERS(lhs, rhs));
}

TcRegister tc_negate(TcCodeBuilder *builder, TcRegister predicate) {
  return tc_compute_integer(builder, "arith.xori", 1, TC_REGISTERS(predicate, tc_constant(builder, 1)));
}

TcRegister tc_select_register(TcCodeBuilder *builder, TcRegister condition, TcRegister chosen, TcRegister other) {
  int64_t holds = 0;
  if (tc_is_constant(builder, condition, &holds)) return holds ? chosen : other;
  TcRegister result = tc_new_register(builder);
  add_guarded(builder,
              (TcInstruction){tc_run_select, TC_PURE, .results = TC_REGISTERS(result),
                              .sources = TC_REGISTERS(condition, chosen, other)},
              0);
  return result;
}

TcRegister tc_resize(TcCodeBuilder *builder, TcRegister source, int from, int to, bool is_signed) {
  // The canonical form has the sign extended already.
  if (from == to || (to > from && is_signed == (from > 1))) return source;
  const char *name = to < from ? "arith.trunci" : is_signed ? "arith.extsi" : "arith.extui";
  return tc_compute_named(builder, name, (TcLaneTypes){.operand.width = from, .result.width = to},
                          TC_REGISTERS(source));
}

TcRegisters tc_regroup(TcCodeBuilder *builder, TcRegisters parts, int from, int to) {
  if (from == to) return parts;
  TcRegisters groups = tc_new_registers(builder, (int64_t)parts.count * from / to);
  if (from < to ? to % from != 0 : from % to != 0) tc_refuse(builder, "splits bits unevenly, which is not supported");
  for (int i = 0; i < groups.count && !builder->kernel->problem; i++) {
    if (from > to) {
      TcRegister shift = tc_constant(builder, (int64_t)i * to % from);
      TcRegister whole = parts.items[(int64_t)i * to / from];
      if (i * to % from > 0) whole = tc_compute_integer(builder, "arith.shrsi", from, TC_REGISTERS(whole, shift));
      groups.items[i] = tc_resize(builder, whole, from, to, false);
      continue;
    }
    for (int shift = 0; shift < to; shift += from) {
      TcRegister part = tc_resize(builder, parts.items[((int64_t)i * to + shift) / from], from, to, shift + from == to);
      if (shift > 0)
        part = tc_compute_integer(builder, "arith.shli", to, TC_REGISTERS(part, tc_constant(builder, shift)));
      groups.items[i] =
          shift == 0 ? part : tc_compute_integer(builder, "arith.ori", to, TC_REGISTERS(groups.items[i], part));
    }
  }
  return groups;
}

// Memory

static int64_t reserve(TcCodeBuilder *builder, int64_t *end, int64_t size, int64_t alignment, int64_t limit) {
  int64_t start = (*end + alignment - 1) / alignment * alignment;
  if (size < 0 || size > limit - start) {
    tc_refuse(builder, "needs more than the limit of %lld bytes in its memory space", (long long)limit);
    return 0;
  }
  *end = start + size;
  return start;
}

int64_t tc_reserve_local(TcCodeBuilder *builder, int64_t size, int64_t alignment) {
  return reserve(builder, &builder->kernel->local_bytes, size, alignment, TC_MOST_LOCAL_BYTES);
}

int64_t tc_reserve_parameter(TcCodeBuilder *builder, int64_t size, int64_t alignment) {
  TcKernel *kernel = builder->kernel;
  TcExtent extent = {reserve(builder, &kernel->parameter_bytes, size, alignment, TC_MOST_PARAMETER_BYTES), size};
  TC_PUSH(builder->arena, &kernel->parameters, extent);
  return extent.start;
}

// Gaps between the variables let an access that leaves one be seen. The dynamic one comes last, so its address is a
// constant that tc_finish_code fills in.
TcRegister tc_shared_variable(TcCodeBuilder *builder, const TcOp *declaration, int64_t size, int64_t alignment) {
  enum { GAP = 1024 };
  TcKernel *kernel = builder->kernel;
  if (size == 0) {
    if (!builder->dynamic_shared) builder->dynamic_shared = tc_new_register(builder);
    return builder->dynamic_shared;
  }
  TcSpan key = {(const char *)&declaration->id, sizeof declaration->id};
  const int64_t *start = tc_map_get(&builder->variables, key);
  if (start) return tc_constant(builder, *start);
  kernel->shared_end += GAP;
  TcExtent extent = {reserve(builder, &kernel->shared_end, size, alignment, 2 * (int64_t)TC_MOST_SHARED_BYTES), size};
  TC_PUSH(builder->arena, &kernel->shared_variables, extent);
  tc_map_put(&builder->variables, key, tc_arena_copy(&builder->scratch, &extent.start, sizeof extent.start));
  return tc_constant(builder, extent.start);
}
