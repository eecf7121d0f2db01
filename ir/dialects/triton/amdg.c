// TTGIR for AMD: accesses through a base and 32-bit offsets, scaled upcasts, and hints for the scheduler.
#include "ir/dialects/triton/triton.h"

static bool verify_buffer_access(const TcOp *op, TcError *error) {
  const TcValue *data = tc_op_is(op, TC_OP_AMDG_BUFFER_LOAD)            ? tc_op_result(op)
                        : tc_op_is(op, TC_OP_AMDG_BUFFER_LOAD_TO_LOCAL) ? tc_op_operand(op, "dst")
                                                                        : tc_op_operand(op, "value");
  const TcType *offsets = tc_op_operand(op, "offsets")->type;
  if (tc_op_operand(op, "ptr")->type->element != data->type->element || tc_type_is_shaped(data->type->element))
    return tc_op_error(op, error, "needs a pointer to the elements that it accesses");
  if (offsets->element->width != 32) return tc_op_error(op, error, "needs offsets of 32 bits");
  return tc_triton_verify_static(op, error) && tc_triton_verify_shape(op, data, offsets->rank, offsets->shape, error);
}

static bool verify_update(const TcOp *op, TcError *error) {
  return verify_buffer_access(op, error) && tc_triton_verify_update(op, error);
}

static bool verify_upcast(const TcOp *op, TcError *error) {
  const TcType *input = tc_op_operand(op, "input")->type;
  const TcType *scale = tc_op_operand(op, "scale")->type;
  const TcType *result = tc_op_result(op)->type;
  bool is_packed = tc_op_is(op, TC_OP_AMDG_SCALED_UPCAST_FP4);
  int64_t axis = is_packed ? tc_op_int(op, "axis", 0) : 0;
  if (!tc_triton_verify_static(op, error)) return false;
  if (input->element->width != 8 || !result->element->format ||
      (scale->element->width != 8 && scale->element->format != &tc_bf16))
    return tc_op_error(op, error, "needs an input of 8 bits, and a scale of 8 bits or bf16");
  bool agrees = input->rank == result->rank && scale->rank == result->rank && axis >= 0 && axis < result->rank;
  for (int i = 0; agrees && i < result->rank; i++) {
    agrees = result->shape[i] == input->shape[i] * (is_packed && i == axis ? 2 : 1) &&
             result->shape[i] % scale->shape[i] == 0;
  }
  return agrees || tc_op_error(op, error, "has an input or a scale whose shape does not go with its result");
}

static bool verify_slice(const TcOp *op, TcError *error) {
  const TcType *source = op->operands.items[0]->type;
  const TcType *result = tc_op_result(op)->type;
  TcIntList offsets = tc_op_ints(op, "static_offsets");
  if (!tc_triton_verify_static(op, error)) return false;
  bool fits = offsets.count == source->rank && result->rank == source->rank;
  for (int i = 0; fits && i < source->rank; i++)
    fits = offsets.items[i] >= 0 && offsets.items[i] <= source->shape[i] - result->shape[i];
  return fits || tc_op_error(op, error, "needs a result that fits in its source");
}

#define BASE "ptr:scalar&pointer offsets:tensor&int "
#define HINTS .hints = "contiguity cachePolicy"
#define CACHE_ATTRIBUTE "cache:enum32(_,none,ca,cg,wb,cs,wt,cv)?"
#define OPTIONS " {cacheModifier = $cache} {stride = $stride} attr-dict : "
#define STRIDE " {stride = $stride} attr-dict : "
// Before Triton 3.9 the pointer's type is left out.
#define SYNTAXES(operands, data)                                                                                       \
  .syntax = operands "type($ptr) -> type(" data ")", .older_syntax = {operands "type(" data ")"}
#define UPCAST                                                                                                         \
  .results = "output:tensor", .verify = verify_upcast,                                                                 \
  .syntax = "$input scale $scale attr-dict : type($input), type($scale) -> type($output)"
#define UPDATES .traits = TC_MAY_TRAP | TC_ATOMIC, .effects = TC_READS | TC_WRITES

static const char bad_access[] =
    "An active lane is out of bounds or in a race, or its offset is negative or past 2 GiB.";

static const TcOpDef ops[] = {
    {"amdg.buffer_load", .operands = BASE "stride:i32? mask? other?", .results = "result:tensor",
     .attributes = CACHE_ATTRIBUTE, HINTS, .types = "mask = bool(result); other = result",
     SYNTAXES("$ptr[$offsets]{, $mask}{, $other}" OPTIONS, "$result"), .verify = verify_buffer_access,
     .traits = TC_MAY_TRAP, .effects = TC_READS, .summary = "Loads. Masked lanes take `other`, or zero.",
     .undefined = bad_access},
    {"amdg.buffer_store", .operands = "value:tensor " BASE "stride:i32? mask?", .attributes = CACHE_ATTRIBUTE, HINTS,
     .types = "mask = bool(value)", SYNTAXES("$value, $ptr[$offsets]{, $mask}" OPTIONS, "$value"),
     .verify = verify_buffer_access, .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_WRITES,
     .summary = "Stores the lanes that are not masked.", .undefined = bad_access},
    {"amdg.buffer_load_to_local", .operands = "dst:!ttg.memdesc " BASE "mask? other:tensor? stride:i32?",
     .results = "token", .attributes = CACHE_ATTRIBUTE, HINTS,
     .types = "token = !ttg.async.token; mask = bool(offsets); other = shape(dst); other = elements(dst)",
     .syntax = "$ptr[$offsets] {mask = $mask} {other = $other} {stride = $stride} {cacheModifier = $cache} into $dst "
               "attr-dict : type($ptr)[type($offsets)] type($other) -> type($dst)",
     .verify = verify_buffer_access, .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_READS | TC_WRITES,
     .summary = "Starts a copy to shared memory. Masked lanes take `other`, or zero.", .undefined = bad_access},
    {"amdg.buffer_atomic_rmw", .operands = BASE "value:tensor stride:i32? mask?", .results = "result",
     .attributes = TC_TT_UPDATE_ATTRIBUTE " " TC_TT_ORDERING_ATTRIBUTES, HINTS,
     .types = "result = value; mask = bool(value)",
     SYNTAXES("$atomic_rmw_op, $sem, $scope, $value, $ptr[$offsets]{, $mask}" STRIDE, "$value"),
     .verify = verify_update, UPDATES, .summary = "Updates memory atomically, and gives the old values.",
     .undefined = bad_access},
    {"amdg.buffer_atomic_cas", .operands = BASE "cmp value:tensor stride:i32?", .results = "result",
     .attributes = TC_TT_ORDERING_ATTRIBUTES, HINTS, .types = "cmp = value; result = value",
     SYNTAXES("$sem, $scope, $cmp, $value, $ptr[$offsets]" STRIDE, "$value"), .verify = verify_buffer_access, UPDATES,
     .summary = "Stores where memory has the expected bits, and gives the old values.", .undefined = bad_access},
    {"amdg.async_wait", .operands = "tokens:!ttg.async.token*", .results = "token", .attributes = "num_inst:i32",
     .types = "token = !ttg.async.token", .syntax = "$tokens attr-dict", .effects = TC_WRITES,
     .traits = TC_SYNCHRONISES,
     .summary = "Waits until `num_inst` instructions of async copies are left. Only 0 is checked."},

    {"amdg.scaled_upcast_fp4", .operands = "input:tensor&int scale:tensor", UPCAST, .attributes = "axis:i32",
     .summary = "Unpacks two e2m1 floats from each byte, and multiplies by the scale's power of two."},
    {"amdg.scaled_upcast_fp8", .operands = "input:tensor&float scale:tensor", UPCAST,
     .summary = "Widens, and multiplies by the scale's power of two."},
    {"amdg.in_thread_transpose", .operands = "src:tensor", .results = "result:tensor",
     .types = "result = shape(src); result = elements(src)", TC_TT_CONVERSION_SYNTAX, .verify = tc_triton_verify_static,
     .summary = "The same values in another layout."},
    {"amdg.extract_slice", .operands = "source:tensor", .results = "result:tensor", .attributes = "static_offsets:ints",
     .types = "result = elements(source)",
     .syntax = "$source $static_offsets attr-dict : type($source) to type($result)", .verify = verify_slice,
     .summary = "A box of a tensor."},

    {"amdg.cond_barrier", .operands = "pred:i1", .syntax = "$pred attr-dict", .effects = TC_WRITES,
     .traits = TC_SYNCHRONISES, .summary = "A barrier for some warps alone, which staggers them."},
    {"amdg.memory_counter_wait", .attributes = "load:i32? store:i32? ds:i32?",
     .syntax = "{load($load)} {store($store)} {ds($ds)} attr-dict", .effects = TC_WRITES, .traits = TC_SYNCHRONISES,
     .summary = "Waits for the warp's own loads and stores."},
    {"amdg.instruction_sched_hint", .hints = "variant", .syntax = "attr-dict", .effects = TC_WRITES,
     .summary = "Chooses how instructions are scheduled."},
};

const TcDialect tc_dialect_amdg = {"amdg", .ops = ops, .op_count = TC_COUNT(ops)};
