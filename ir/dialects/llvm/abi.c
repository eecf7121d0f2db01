#include "ir/dialects/llvm/abi.h"

#include "ir/dialects/control/function.h"
#include "ir/edit.h"
#include "ir/fragment.h"

enum { MOST_SCRATCH_POINTERS = 2, DESCRIPTOR_HEAD = 3 };

bool tc_is_lowered_function(const TcOp *function) {
  return tc_op_is(function, TC_OP_LLVM_FUNC) || tc_op_is(function, TC_OP_PTX_FUNC);
}

bool tc_is_lowered_kernel(const TcOp *function) {
  return tc_is_lowered_function(function) &&
         (tc_op_attr(function, "nvvm.kernel") || tc_op_attr(function, "gpu.kernel"));
}

// PTX has only 64-bit integers.
static bool takes_address(const TcOp *callee, const TcType *type) {
  return tc_llvm_is_pointer(type) || (tc_op_is(callee, TC_OP_PTX_FUNC) && tc_type_is_int(type) && type->width == 64);
}

bool tc_is_lowering_of(const TcType *lowered, const TcType *type) {
  if (!tc_llvm_is_value_type(lowered)) return false;
  if (type->kind == TC_TYPE_MEMREF) {
    TcTypeList members = lowered->inputs;
    return type->rank >= 0 && members.count >= DESCRIPTOR_HEAD && tc_llvm_is_pointer(members.items[0]) &&
           tc_llvm_is_pointer(members.items[1]) && tc_llvm_leaf_count(lowered) == DESCRIPTOR_HEAD + 2 * type->rank;
  }
  if (type->kind == TC_TYPE_TENSOR || tc_type_is_buffer(type) || type->kind == TC_TYPE_DIALECT) return lowered == type;
  const TcType *leaf = lowered;
  while (tc_llvm_member_count(leaf) > 0 && !tc_type_is_named(leaf, "llvm.struct")) leaf = tc_llvm_member(leaf, 0);
  const TcType *element = tc_element_type(type);
  bool has_its_bits = leaf->width == element->width && (!leaf->format || leaf->format == element->format);
  return has_its_bits && leaf->width > 0 && tc_llvm_leaf_count(lowered) == tc_type_element_count(type);
}

static bool fits_value(const TcOp *callee, const TcType *lowered, const TcType *type) {
  if (tc_llvm_is_pointer(type)) return takes_address(callee, lowered);
  bool is_widened = tc_op_is(callee, TC_OP_PTX_FUNC) && !tc_type_is_shaped(type) && type->width > 0;
  return is_widened ? lowered->width >= type->width : tc_is_lowering_of(lowered, type);
}

static TcPassing passing_of(const TcType *type, bool has_bare_pointers) {
  if (type->kind == TC_TYPE_MEMREF) return has_bare_pointers ? TC_PASS_POINTER : TC_PASS_DESCRIPTOR;
  if (tc_type_is_named(type, "tt.tensordesc")) return TC_PASS_TENSOR_MAP;
  return type->kind == TC_TYPE_POINTER ? TC_PASS_POINTER : TC_PASS_VALUE;
}

// Gives how many parameters it takes; -1 if they do not fit.
static int match_argument(const TcOp *callee, int first, const TcType *type, TcPassing passing) {
  TcTypeList parameters = tc_function_type(callee)->inputs;
  if (passing == TC_PASS_NOTHING) return 0;
  int count = passing == TC_PASS_DESCRIPTOR ? DESCRIPTOR_HEAD + 2 * type->rank : 1;
  if (type->rank == TC_UNRANKED || first + count > parameters.count) return -1;
  if (passing == TC_PASS_VALUE) return fits_value(callee, parameters.items[first], type) ? 1 : -1;
  for (int i = 0; i < count; i++) {
    const TcType *own = parameters.items[first + i];
    if (!(i < 2 ? takes_address(callee, own) : tc_type_is_int(own) && own->width <= 64)) return -1;
  }
  bool is_by_value = tc_function_argument_attr(callee, first, "llvm.byval") != NULL;
  return is_by_value == (passing == TC_PASS_TENSOR_MAP) ? count : -1;
}

static bool try_convention(TcArena *arena, TcTypeList arguments, const TcOp *caller, const TcOp *callee,
                           bool has_bare_pointers, TcConvention *convention) {
  *convention = (TcConvention){0};
  int next = 0;
  for (int i = 0; i < arguments.count; i++) {
    bool is_reached = caller && tc_function_argument_attr(caller, i, TC_REACHED_ATTRIBUTE);
    TcPassing passing = is_reached ? TC_PASS_NOTHING : passing_of(arguments.items[i], has_bare_pointers);
    int count = match_argument(callee, next, arguments.items[i], passing);
    if (count < 0) return false;
    next += count;
    TC_PUSH(arena, &convention->arguments, passing);
  }
  TcTypeList parameters = tc_function_type(callee)->inputs;
  convention->scratch_count = parameters.count - next;
  for (; next < parameters.count; next++) {
    if (!takes_address(callee, parameters.items[next])) return false;
  }
  return convention->scratch_count <= (caller && tc_is_lowered_kernel(callee) ? MOST_SCRATCH_POINTERS : 0);
}

bool tc_find_convention(TcArena *arena, TcTypeList arguments, const TcOp *caller, const TcOp *callee,
                        TcConvention *convention) {
  return try_convention(arena, arguments, caller, callee, false, convention) ||
         try_convention(arena, arguments, caller, callee, true, convention);
}

static bool fits_results(TcTypeList lowered, TcTypeList results) {
  if (lowered.count != (results.count > 0)) return false;
  if (results.count > 1 && tc_llvm_member_count(lowered.items[0]) != results.count) return false;
  for (int i = 0; i < results.count; i++) {
    const TcType *own = results.count > 1 ? tc_llvm_member(lowered.items[0], i) : lowered.items[0];
    const TcType *type = results.items[i];
    bool is_bare = type->kind == TC_TYPE_MEMREF && tc_type_is_static(type) && !type->layout && tc_llvm_is_pointer(own);
    if (!is_bare && !tc_is_lowering_of(own, type)) return false;
  }
  return true;
}

// Wrappers

static const TcAttr *import_attr(TcContext *context, const TcAttr *attr) {
  TcText text = {0};
  if (attr) tc_attr_print(&text, attr);
  const TcAttr *own = attr ? tc_parse_attr_text(context, text.bytes, &(TcError){0}) : NULL;
  tc_text_free(&text);
  return own;
}

static TcOp *append_op(TcBlock *block, const TcOp *model, TcOpId id, TcOpDraft draft) {
  draft.origin = model->origin;
  TcOp *op = tc_op_create(model->context, tc_op_info(model->context, id), &draft);
  if (block) tc_op_move(op, block, NULL);
  return op;
}

static const TcOp *make_wrapper(const TcOp *lowered, const TcType *type, const TcAttr *argument_attributes) {
  TcContext *context = lowered->context;
  TcOp *wrapper = append_op(NULL, lowered, TC_OP_FUNC_FUNC, (TcOpDraft){0});
  tc_op_set_attr(wrapper, "sym_name", tc_op_attr(lowered, "sym_name"));
  tc_op_set_attr(wrapper, "function_type", tc_attr_type(context, type));
  tc_op_set_attr(wrapper, "arg_attrs", argument_attributes);
  TcBlock *body = tc_region_add_block(context, wrapper->regions.items[0], type->inputs);
  TcOp *call =
      append_op(body, lowered, TC_OP_ABI_CALL, (TcOpDraft){.operands = {body->arguments}, .results = type->results});
  tc_op_set_attr(call, "callee", tc_attr_text(context, TC_ATTR_SYMBOL, tc_op_string(lowered, "sym_name")));
  append_op(body, lowered, TC_OP_FUNC_RETURN, (TcOpDraft){.operands = {call->results}});
  // It looks up its symbols in the module, where its own name must still be the lowered function's.
  wrapper->block = lowered->block;
  tc_map_put(&context->symbols, tc_span(tc_op_string(lowered, "sym_name")), NULL);
  return wrapper;
}

static const TcOp *require_fit(const TcOp *wrapper, const TcOp *lowered, TcError *error) {
  const TcType *type = tc_function_type(wrapper);
  const TcType *own = tc_function_type(lowered);
  if (tc_find_convention(&lowered->context->arena, type->inputs, wrapper, lowered, &(TcConvention){0}) &&
      fits_results(own->results, type->results))
    return wrapper;
  tc_op_unsupported(lowered, error, "has the type %s, which is no lowering of %s", own->spelling, type->spelling);
  return NULL;
}

// One step may both bufferize and lower.
static TcTypeList as_memrefs(TcContext *context, TcTypeList types) {
  TcTypeList converted = {0};
  for (int i = 0; i < types.count; i++) {
    const TcType *type = types.items[i];
    if (type->kind == TC_TYPE_TENSOR)
      type = tc_type_shaped(context, TC_TYPE_MEMREF, type->rank, type->shape, type->element);
    TC_PUSH(&context->arena, &converted, type);
  }
  return converted;
}

const TcOp *tc_wrap_as(const TcOp *lowered, const TcType *type, TcError *error) {
  return require_fit(make_wrapper(lowered, type, NULL), lowered, error);
}

// PTX does not say how much shared or scratch memory Triton launches it with.
static void import_launch(TcOp *module, const TcOp *earlier) {
  static const char *const names[] = {"ttg.shared", "ttg.global_scratch_memory_size", "ttg.num-warps", "ttg.num-ctas"};
  for (int i = 0; i < TC_COUNT(names); i++)
    tc_op_set_attr(module, names[i], import_attr(module->context, tc_op_attr(earlier, names[i])));
}

const TcOp *tc_make_wrapper(const TcOp *lowered, const TcOp *earlier) {
  TcContext *context = lowered->context;
  if (tc_op_is(lowered, TC_OP_PTX_FUNC)) import_launch(tc_op_parent(lowered), tc_op_parent(earlier));
  const TcAttr *type = import_attr(context, tc_op_attr(earlier, "function_type"));
  const TcAttr *attributes = import_attr(context, tc_op_attr(earlier, "arg_attrs"));
  TcTypeList inputs = as_memrefs(context, type->type->inputs);
  return make_wrapper(lowered, tc_type_function(context, inputs, as_memrefs(context, type->type->results)), attributes);
}

const TcOp *tc_wrap_like(const TcOp *lowered, const TcOp *earlier, TcError *error) {
  return require_fit(tc_make_wrapper(lowered, earlier), lowered, error);
}

static bool is_tritons(const TcOp *lowered) {
  return tc_op_attr(tc_op_parent(lowered), "ttg.num-warps") != NULL;
}

const TcOp *tc_wrap_alone(const TcOp *lowered, const TcType *const *pointees, int count, TcError *error) {
  TcContext *context = lowered->context;
  const TcType *own = tc_function_type(lowered);
  bool omits_scratch = count > 0 ? count < own->inputs.count : is_tritons(lowered);
  int kept = !omits_scratch ? own->inputs.count : count > 0 ? count : own->inputs.count - MOST_SCRATCH_POINTERS;
  TcTypeList inputs = {0};
  TcAttrList attributes = {0};
  for (int i = 0; i < kept; i++) {
    const TcType *type = own->inputs.items[i];
    const TcType *pointee = i < count ? pointees[i] : NULL;
    const TcAttr *declared = tc_function_argument_attr(lowered, i, "tt.pointee_type");
    if (declared && declared->kind == TC_ATTR_TYPE) pointee = declared->type;
    if (!pointee && tc_llvm_is_pointer(type)) pointee = tc_type_float(context, &tc_f32);
    TC_PUSH(&context->arena, &inputs,
            pointee && takes_address(lowered, type) ? tc_type_pointer(context, pointee) : type);
    const TcAttr *all = tc_op_attr(lowered, "arg_attrs");
    if (all) TC_PUSH(&context->arena, &attributes, all->elements.items[i]);
  }
  const TcOp *wrapper = make_wrapper(lowered, tc_type_function(context, inputs, own->results),
                                     attributes.count > 0 ? tc_attr_array(context, attributes) : NULL);
  return require_fit(wrapper, lowered, error);
}

const TcOp *tc_wrapped_function(const TcOp *function) {
  const TcBlock *body = tc_op_is(function, TC_OP_FUNC_FUNC) ? tc_op_body(function, 0) : NULL;
  const TcOp *callee = body && tc_op_is(body->first, TC_OP_ABI_CALL) ? tc_called_symbol(body->first) : NULL;
  return callee && callee->partly_read ? callee->partly_read : callee;
}

static bool refuse_in_text(const TcOp *op, TcError *error) {
  return tc_op_error(op, error, "is made by the checker, and cannot stand in a program");
}

static const TcOpDef ops[] = {
    {"abi.call", .operands = "arguments*", .results = "results*", .attributes = "callee:symbol",
     .verify = refuse_in_text, .traits = TC_CALL | TC_MAY_TRAP, .effects = TC_ANY_EFFECT,
     .summary = "Calls a lowered function with the types that it had before. The checker makes it."},
};

const TcDialect tc_dialect_abi = {"abi", .ops = ops, .op_count = TC_COUNT(ops)};
