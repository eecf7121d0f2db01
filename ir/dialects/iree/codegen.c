// What a dispatch holds during code generation, and the op of our own that runs it as a program.
#include "ir/dialects/control/function.h"
#include "ir/dialects/iree/iree.h"
#include "ir/text/parser_state.h"
#include "ir/verify.h"

// These say how the buffer is bound, and not what it holds.
static bool skip_clause(TcParser *parser, const char *keyword) {
  return !tc_accept(parser, keyword) || tc_parse_bracketed(parser);
}

static bool parse_number_clause(TcParser *parser, TcOpDraft *draft, const char *name) {
  int64_t value = 0;
  if (!tc_expect(parser, name) || !tc_expect(parser, "(") || !tc_parse_int(parser, &value)) return false;
  tc_draft_set_attr(parser, draft, name, tc_attr_int(parser->context, tc_type_index(parser->context), value));
  return tc_expect(parser, ")");
}

static bool parse_subspan(TcParser *parser, TcOpDraft *draft) {
  if (!skip_clause(parser, "layout") || !parse_number_clause(parser, draft, "binding") ||
      !skip_clause(parser, "alignment"))
    return false;
  if (tc_accept(parser, "offset") &&
      !(tc_expect(parser, "(") && tc_parse_operands(parser, &draft->operands[0]) && tc_expect(parser, ")")))
    return false;
  const char *flags = tc_accept(parser, "flags") ? tc_parse_bracketed(parser) : "";
  if (!flags) return false;
  if (strstr(flags, "ReadOnly")) tc_draft_set_attr(parser, draft, "read_only", tc_attr_unit(parser->context));
  const TcType *type =
      tc_parse_attr_dict(parser, &draft->attributes) && tc_expect(parser, ":") ? tc_parse_type(parser) : NULL;
  if (type) TC_PUSH(parser->arena, &draft->results, type);
  return type && tc_parse_dims(parser, draft);
}

static bool verify_subspan(const TcOp *op, TcError *error) {
  const TcType *type = tc_op_result(op)->type;
  if (type->kind != TC_TYPE_MEMREF) type = tc_dispatch_tensor(op->context, type).tensor;
  return type ? tc_verify_dims(op, "dims", TC_TYPES(type), error)
              : tc_op_error(op, error, "needs to give a ranked tensor");
}

static bool parse_constant_load(TcParser *parser, TcOpDraft *draft) {
  return skip_clause(parser, "layout") && parse_number_clause(parser, draft, "ordinal") &&
         skip_clause(parser, "alignment") && skip_clause(parser, "values");
}

static bool verify_workgroup_axis(const TcOp *op, TcError *error) {
  int64_t axis = tc_op_int(op, "dimension", 0);
  return (axis >= 0 && axis < 3) || tc_op_error(op, error, "names an axis that it does not have");
}

#define WORKGROUP                                                                                                      \
  .results = "result:index", .attributes = "dimension:index upper_bound:index?", .verify = verify_workgroup_axis,      \
  .syntax = "[$dimension] {upper_bound $upper_bound} attr-dict : type($result)", .traits = TC_MAY_TRAP,                \
  .undefined = "It passes `upper_bound`."

static const TcOpDef hal_ops[] = {
    {"hal.interface.binding.subspan", .operands = "byte_offset:index? dims:index*",
     .results = "result:memref|" TC_DISPATCH_TENSOR, .attributes = "binding:index read_only:unit?",
     .hints = "layout alignment descriptor_flags", .syntax = "custom", .parse = parse_subspan, .verify = verify_subspan,
     .effects = TC_READS, .summary = "A part of one of the dispatch's buffers."},
    {"hal.interface.constant.load", .results = "result:integer", .attributes = "ordinal:index",
     .hints = "layout alignment values", .syntax = "custom attr-dict : type($result)", .parse = parse_constant_load,
     .summary = "One of the dispatch's push constants."},
    {"hal.interface.workgroup.id", WORKGROUP, .summary = "The workgroup's place along an axis."},
    {"hal.interface.workgroup.count", WORKGROUP, .summary = "The number of workgroups along an axis."},
};

// `@function workgroup_size = [1, 1, 1] { ... }`
static bool parse_config(TcParser *parser, TcOpDraft *draft) {
  const char *name = tc_parse_symbol(parser);
  if (!name) return false;
  tc_draft_set_attr(parser, draft, "function_ref", tc_attr_text(parser->context, TC_ATTR_SYMBOL, name));
  while (!tc_at(parser, "{") && !tc_at(parser, "attributes")) {
    const char *key = tc_parse_name(parser);
    const TcAttr *value = key && tc_expect(parser, "=") ? tc_parse_attr(parser) : NULL;
    if (!value) return false;
    tc_draft_set_attr(parser, draft, key, value);
  }
  return true;
}

static bool parse_hint(TcParser *parser, TcOpDraft *draft) {
  TcIntList sizes = {0};
  tc_accept(parser, "sizes");
  if (!tc_parse_mixed(parser, "()", &draft->operands[0], &sizes)) return false;
  tc_draft_set_attr(parser, draft, "static_sizes", tc_attr_int_array(parser->context, 64, sizes));
  return true;
}

static bool verify_hint(const TcOp *op, TcError *error) {
  int count = tc_op_ints(op, "static_sizes").count;
  return count <= 3 ? tc_verify_mixed(op, "sizes", "static_sizes", count, error)
                    : tc_op_error(op, error, "has more than 3 sizes");
}

static const TcOpDef codegen_ops[] = {
    {"iree_codegen.load_from_buffer", .operands = "buffer:memref", .results = "tensor:tensor",
     .types = "tensor = elements(buffer); tensor = shape(buffer)",
     .syntax = "$buffer attr-dict : type($buffer) -> type($tensor)", .effects = TC_READS, .traits = TC_MAY_TRAP,
     .summary = "The contents of a memref."},
    {"iree_codegen.store_to_buffer", .operands = "tensor:tensor buffer:memref",
     .types = "tensor = elements(buffer); tensor = shape(buffer)",
     .syntax = "$tensor, $buffer attr-dict : type($tensor) into type($buffer)", .effects = TC_WRITES,
     .traits = TC_MAY_TRAP, .summary = "Writes a tensor to a memref.", .undefined = "The shapes differ."},
    {"iree_codegen.fusion_barrier", .operands = "source", .results = "result", .types = "result = source",
     .syntax = "$source attr-dict : type($source)", .summary = "Its operand."},
    {"iree_codegen.dispatch_config", .attributes = "function_ref:symbol",
     .hints = "workgroup_size subgroup_size workgroup_local_memory", .regions = 1,
     .syntax = "custom attr-dict-with-keyword region", .parse = parse_config, .traits = TC_ISOLATED,
     .summary = "Its region gives the count of workgroups."},
    {"iree_codegen.workgroup_count_hint", .operands = "sizes:index*", .attributes = "static_sizes:ints",
     .syntax = "custom attr-dict", .parse = parse_hint, .verify = verify_hint, .effects = TC_WRITES,
     .summary = "Asks for so many workgroups."},
    {"iree_codegen.yield", TC_YIELD_FIELDS, .traits = TC_TERMINATOR | TC_YIELD, .summary = "Ends a region."},
    {"iree_codegen.ukernel.generic", .operands = "inputs* outputs* other_operands*", .results = "results*",
     .attributes = "u_kernel_fn_name:string fn_def_attrs:any? strided_dims:array?",
     .syntax = "attr-dict $u_kernel_fn_name {ins($inputs : type($inputs))} {outs($outputs : type($outputs))}"
               " {($other_operands : type($other_operands))} {fn_def_attrs $fn_def_attrs} {strided_dims($strided_dims)}"
               " {-> type($results)}",
     .effects = TC_READS | TC_WRITES, .traits = TC_MAY_TRAP,
     .summary = "Calls a microkernel. Only `iree_uk_mmt4d` on f32 is run."},
};

static bool is_size(int64_t value) {
  return value >= 0 && value <= INT32_MAX;
}

static bool verify_subspans(const TcOp *op, TcError *error) {
  TcArena *arena = &op->context->arena;
  TcAttrList subspans = tc_op_attr(op, "subspans")->elements;
  TcIntList bindings = tc_op_ints(op, "bindings");
  TcIntList offsets = tc_op_ints(op, "offsets");
  if (bindings.count != subspans.count || offsets.count != subspans.count)
    return tc_op_error(op, error, "needs a binding and an offset for each subspan");
  TcTypeList inputs = {0};
  TcTypeList outputs = {0};
  for (int i = 0; i < subspans.count; i++) {
    TcDispatchTensor subspan = subspans.items[i]->kind == TC_ATTR_TYPE
                                   ? tc_dispatch_tensor(op->context, subspans.items[i]->type)
                                   : (TcDispatchTensor){0};
    const TcType *type = subspan.tensor;
    if (!type || !tc_type_is_static(type) || !is_size(bindings.items[i]) || !is_size(offsets.items[i]))
      return tc_op_error(op, error, "needs subspan %d to have a static shape and a place", i);
    TcDataTiling tiling = tc_data_tiling(type);
    if (!tiling.is_known || type->element->width < 8 || offsets.items[i] % tc_type_byte_size(type->element) != 0)
      return tc_op_unsupported(op, error, "binds %s, whose layout in memory is not known", type->spelling);
    int64_t tiled[TC_MAX_RANK];
    int rank = tc_tiled_shape(&tiling, type->rank, type->shape, tiled);
    if (subspan.is_readable)
      TC_PUSH(arena, &inputs, tc_type_shaped(op->context, TC_TYPE_TENSOR, type->rank, type->shape, type->element));
    if (subspan.is_writable)
      TC_PUSH(arena, &outputs, tc_type_shaped(op->context, TC_TYPE_TENSOR, rank, tiled, type->element));
  }
  return tc_verify_types(op, "operands", op->operands, inputs, error) &&
         tc_verify_types(op, "results", op->results, outputs, error);
}

static bool verify_launch(const TcOp *op, TcError *error) {
  const TcOp *callee = tc_symbol_lookup(op, tc_op_string(op, "callee"));
  if (callee && callee->partly_read) callee = callee->partly_read;
  const TcType *type = callee ? tc_function_type(callee) : NULL;
  if (!callee || !(callee->unread_text || (type && type->inputs.count == 0)))
    return tc_op_error(op, error, "needs @%s to be a function with no arguments", tc_op_string(op, "callee"));
  const TcType *index = tc_type_index(op->context);
  return verify_subspans(op, error) &&
         (!tc_op_body(op, 0) || tc_verify_yield(op, 0, TC_TYPES(index, index, index), error));
}

static const TcOpDef own_ops[] = {
    {"tilecheck.dispatch", .operands = "inputs:tensor*", .results = "outputs:tensor*",
     .attributes = "callee:symbol subspans:array bindings:ints offsets:ints constants:ints workload:ints", .regions = 1,
     .terminator = TC_OP_IREE_CODEGEN_YIELD, .verify = verify_launch, .traits = TC_CALL | TC_ISOLATED | TC_MAY_TRAP,
     .summary =
         "Runs each workgroup of an IREE dispatch. It takes the subspans that are read, and gives those that are "
         "written, as they lie in memory. Its region, if any, gives the count of workgroups.",
     .undefined = "Workgroups race."},
};

const TcDialect tc_dialect_hal_interface = {"hal", .ops = hal_ops, .op_count = TC_COUNT(hal_ops)};
const TcDialect tc_dialect_iree_codegen = {"iree_codegen", .ops = codegen_ops, .op_count = TC_COUNT(codegen_ops)};
const TcDialect tc_dialect_tilecheck = {"tilecheck", .ops = own_ops, .op_count = TC_COUNT(own_ops)};
