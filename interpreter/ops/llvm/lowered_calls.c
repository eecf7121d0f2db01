#include "interpreter/ops/llvm/lowered_calls.h"

#include "interpreter/ops/llvm/c_library.h"
#include "interpreter/ops/llvm/host_tensor_map.h"
#include "interpreter/ops/llvm/lowered_values.h"
#include "interpreter/values/lanewise.h"
#include "ir/dialects/llvm/abi.h"

typedef struct Call {
  TcExec *exec;
  const TcStep *step;
  const TcOp *callee;
  const TcOp *wrapper; // NULL for a launch.
  TcArena arena;
  TC_LIST(TcData *) parameters;
  TC_LIST(TcKernelArgument) kernel_arguments;
} Call;

// Takes over the data, which is NULL after a finding.
static bool add_parameter(Call *call, TcData *data) {
  if (!data) return false;
  TcScalarType type = tc_lane_type(tc_function_type(call->callee)->inputs.items[call->parameters.count]);
  TcKernelArgument argument = {.poison = data->count > 0 ? tc_lane_poison(data, 0) : 0};
  if (data->count == 1) argument.bits = tc_lane_to_bits(type, data->lanes[0]);
  TC_PUSH(&call->arena, &call->parameters, data);
  TC_PUSH(&call->arena, &call->kernel_arguments, argument);
  return true;
}

static bool add_integer(Call *call, uint64_t bits, TcPoison poison) {
  TcData *data = tc_data_create(call->exec, 0, NULL);
  if (!data) return false;
  TcScalarType type = tc_lane_type(tc_function_type(call->callee)->inputs.items[call->parameters.count]);
  data->lanes[0] = tc_lane_from_bits(type, tc_unsigned(type, (int64_t)bits));
  tc_data_set_poison(data, 0, poison);
  return add_parameter(call, data);
}

static bool add_descriptor(Call *call, const TcData *memref, const TcType *type) {
  TcData *descriptor = tc_lower_value(call->exec, memref, type, NULL);
  bool ok = descriptor != NULL;
  for (int64_t i = 0; ok && i < descriptor->count; i++)
    ok = add_integer(call, descriptor->lanes[i].bits, tc_lane_poison(descriptor, i));
  tc_data_release(descriptor);
  return ok;
}

static uint64_t address_of_pointer(const Call *call, int operand) {
  const TcAttr *alias = call->wrapper ? tc_function_argument_attr(call->wrapper, operand, TC_ALIAS_ATTRIBUTE) : NULL;
  TcValueList operands = call->step->op->operands;
  for (int i = 0, position = 0; alias && alias->ints.count == 2 && i < operands.count; i++) {
    if (tc_type_is_buffer(operands.items[i]->type) && position++ == alias->ints.items[0])
      return tc_address_add(tc_in(call->exec, call->step, i)->lanes[0].bits, alias->ints.items[1]);
  }
  return tc_in(call->exec, call->step, operand)->lanes[0].bits;
}

static bool add_argument(Call *call, int operand, TcPassing passing) {
  const TcData *value = tc_in(call->exec, call->step, operand);
  const TcType *type = call->step->op->operands.items[operand]->type;
  if (passing == TC_PASS_NOTHING) return true;
  if (passing == TC_PASS_DESCRIPTOR) return add_descriptor(call, value, type);
  if (passing == TC_PASS_POINTER)
    return add_integer(call, value->view ? tc_address_of_memref(value, type) : address_of_pointer(call, operand),
                       tc_lane_poison(value, 0));
  if (passing == TC_PASS_TENSOR_MAP) {
    TcTensorMap *map = TC_NEW(&call->arena, TcTensorMap);
    if (!tc_make_host_tensor_map(call->exec, call->step, operand, map) || !add_integer(call, 0, 0)) return false;
    call->kernel_arguments.items[call->kernel_arguments.count - 1].tensor_map = map->bytes;
    return true;
  }
  if (tc_is_lowered_kernel(call->callee))
    return add_integer(call, tc_lane_to_bits(tc_lane_type(type), value->lanes[0]), tc_lane_poison(value, 0));
  return add_parameter(call, tc_lower_value(call->exec, value, type,
                                            tc_function_type(call->callee)->inputs.items[call->parameters.count]));
}

// Each program has scratch memory at its own number times their size. Bare PTX does not say that size, but needs none
// unless it makes tensor maps.
static bool add_scratch(Call *call) {
  enum { GUESSED_SIZE = 1024 };
  TcExec *exec = call->exec;
  int64_t number = (exec->program[2] * exec->grid[1] + exec->program[1]) * exec->grid[0] + exec->program[0];
  int64_t size = tc_op_int(tc_op_parent(call->callee), "ttg.global_scratch_memory_size", -1);
  bool is_guessed = size < 0 && strstr(call->callee->context->text, "tensormap.");
  if (size <= 0 && !is_guessed) return add_integer(call, 0, 0);
  const TcBuffer *buffer = tc_allocate_bytes(exec, TC_STORAGE_LOCAL, is_guessed ? (number + 1) * GUESSED_SIZE : size);
  return buffer && add_integer(call, buffer->address - (is_guessed ? 0 : (uint64_t)number * (uint64_t)size), 0);
}

static bool add_arguments(Call *call, TcRange operands) {
  TcTypeList types =
      tc_types_of(&call->arena, tc_values_slice(call->step->op->operands, operands.start, operands.count));
  TcConvention convention;
  if (!tc_find_convention(&call->arena, types, call->wrapper, call->callee, &convention))
    return tc_unchecked(call->exec, "has arguments that cannot be matched with those of its kernel");
  bool ok = true;
  for (int i = 0; ok && i < operands.count; i++)
    ok = add_argument(call, operands.start + i, convention.arguments.items[i]);
  for (int i = 0; ok && i < convention.scratch_count; i++) ok = i == 0 ? add_scratch(call) : add_integer(call, 0, 0);
  return ok;
}

static Call begin_call(TcExec *exec, const TcStep *step) {
  const TcFunctionCode *callee = step->plan;
  return (Call){exec, step, callee->function,
                .wrapper = tc_op_is(step->op, TC_OP_ABI_CALL) ? tc_op_parent(step->op) : NULL};
}

static void end_call(Call *call) {
  for (int i = 0; i < call->parameters.count; i++) tc_data_release(call->parameters.items[i]);
  tc_arena_free(&call->arena);
}

bool tc_run_lowered_block(TcExec *exec, const TcStep *step, TcRange operands, TcBlockLaunch launch) {
  Call call = begin_call(exec, step);
  bool ok = add_arguments(&call, operands);
  launch.arguments = call.kernel_arguments.items;
  ok = ok && tc_run_block(exec, &launch);
  end_call(&call);
  return ok;
}

static bool run_kernel(TcExec *exec, const TcStep *step) {
  const TcFunctionCode *callee = step->plan;
  const TcOp *function = callee->function;
  TcIntList threads = tc_op_ints(function, tc_op_attr(function, "nvvm.reqntid") ? "nvvm.reqntid" : "nvvm.maxntid");
  if (threads.count < 1 || threads.count > 3)
    return tc_unchecked(exec, "runs a kernel that does not say how many threads a block has; give that with --block");
  TcBlockLaunch launch = {callee->kernel, .threads = {1, 1, 1},
                          .dynamic_shared_bytes = tc_op_int(tc_op_parent(function), "ttg.shared", -1)};
  memcpy(launch.threads, threads.items, (size_t)threads.count * sizeof(int64_t));
  return tc_run_lowered_block(exec, step, (TcRange){0, step->op->operands.count}, launch);
}

static bool raise_results(TcExec *exec, const TcStep *step, const TcData *returned, const TcType *lowered) {
  TcValueList results = step->op->results;
  int64_t first = 0;
  for (int i = 0; i < results.count; i++) {
    const TcType *own = results.count > 1 ? tc_llvm_member(lowered, i) : lowered;
    TcData *result = tc_raise_value(exec, returned, first, own, results.items[i]->type);
    if (!result) return false;
    tc_out_share(exec, step, i, result);
    tc_data_release(result);
    first += tc_llvm_leaf_count(own);
  }
  return true;
}

static bool call_lowered(TcExec *exec, const TcStep *step) {
  const TcFunctionCode *callee = step->plan;
  if (exec->options->call_lowered) return exec->options->call_lowered(exec, step, exec->options->call_state);
  if (callee->kernel) return run_kernel(exec, step);
  if (!callee->entry) return tc_refuse_function(exec, callee->function);
  Call call = begin_call(exec, step);
  TcData *returned = NULL;
  bool ok = add_arguments(&call, (TcRange){0, step->op->operands.count}) &&
            tc_call_function(exec, callee, (const TcData *const *)call.parameters.items, &returned);
  ok = ok && (!returned || raise_results(exec, step, returned, tc_function_type(callee->function)->results.items[0]));
  tc_data_release(returned);
  end_call(&call);
  return ok;
}

static const TcOpMeaning ops[] = {{TC_OP_ABI_CALL, .run = call_lowered}};

const TcOpTable tc_ops_lowered_calls = {ops, TC_COUNT(ops)};
