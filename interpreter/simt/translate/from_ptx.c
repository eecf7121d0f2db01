// Whole functions of PTX: their parameters, their variables, and their control flow. Calls are inlined.
#include "interpreter/simt/instructions/accesses.h"
#include "interpreter/simt/translate/translate.h"

static TcPtxDeclaration declaration_of(TcPtxDecoder *decoder, const char *text) {
  TcPtxDeclarations declared = {0};
  if (tc_ptx_parse_declarations(&decoder->builder->scratch, tc_span(text), &declared) && declared.count == 1)
    return declared.items[0];
  return (TcPtxDeclaration){.name = tc_span(""), .alignment = 1};
}

// One that cannot be read matters only if it is used.
static void define_variables(TcPtxDecoder *decoder) {
  TC_EACH_OP (op, tc_op_body(decoder->module, 0)) {
    if (!tc_op_is(op, TC_OP_PTX_VARIABLE)) continue;
    TcPtxDeclaration declared = declaration_of(decoder, tc_op_string(op, "text"));
    TcPtxName meaning = {.space = declared.space, .size = declared.size, .global = op};
    if (declared.space == TC_SPACE_SHARED) {
      meaning.value = tc_shared_variable(decoder->builder, op, declared.size, declared.alignment);
      meaning.global = NULL;
    }
    if (declared.name.length > 0) tc_ptx_define(decoder, declared.name, meaning);
  }
}

static void decode_body(TcPtxDecoder *decoder, const TcOp *function) {
  TcPtxLines lines = {0};
  TC_EACH_OP (op, tc_op_body(function, 0))
    TC_PUSH(&decoder->builder->scratch, &lines, (TcPtxLine){tc_span(tc_op_string(op, "text")), op});
  tc_ptx_decode_lines(decoder, lines);
}

void tc_translate_ptx(TcCodeBuilder *builder, const TcOp *function) {
  TcPtxDecoder decoder = {builder, .module = tc_op_parent(function), .return_label = -1};
  builder->kernel->is_ptx = true;
  tc_ptx_open_scope(&decoder);
  define_variables(&decoder);
  builder->kernel->has_copies = tc_ptx_find(&decoder, tc_span("global_smem")) != NULL;
  // Tile compilers fix the block's size. CUDA's launch bounds only limit it.
  builder->kernel->has_whole_warps = tc_op_attr(function, "nvvm.reqntid") != NULL;
  tc_ptx_open_scope(&decoder);
  TcAttrList parameters = tc_op_attr(function, "parameters")->elements;
  for (int i = 0; i < parameters.count; i++) {
    TcPtxDeclaration declared = declaration_of(&decoder, parameters.items[i]->string);
    TcRegister address = tc_constant(builder, tc_reserve_parameter(builder, declared.size, declared.alignment));
    tc_ptx_define(&decoder, declared.name, (TcPtxName){address, .space = TC_SPACE_PARAMETER, .size = declared.size});
  }
  decode_body(&decoder, function);
  while (decoder.scope) tc_ptx_close_scope(&decoder);
}

// The callee's parameters are other names for the caller's.
static void bind_parameters(TcPtxDecoder *caller, TcPtxDecoder *callee, const TcAttr *declarations,
                            const TcPtxArgument *given) {
  if (declarations->elements.count != (given ? given->parts.count : 0)) tc_ptx_refuse(caller);
  for (int i = 0; given && i < given->parts.count && i < declarations->elements.count; i++) {
    const TcPtxName *name = tc_ptx_find(caller, given->parts.items[i].text);
    TcPtxDeclaration declared = declaration_of(caller, declarations->elements.items[i]->string);
    if (!name || name->space != TC_SPACE_LOCAL || declared.is_register) tc_ptx_refuse(caller);
    if (name) tc_ptx_define(callee, declared.name, *name);
  }
}

static void inline_call(TcPtxDecoder *caller, const TcOp *function, const TcPtxArgument *returned,
                        const TcPtxArgument *given) {
  TcCodeBuilder *builder = caller->builder;
  TcPtxDecoder callee = {builder, caller->scope, caller->module, .return_label = tc_new_label(builder)};
  while (callee.scope->outer) callee.scope = callee.scope->outer;
  tc_ptx_open_scope(&callee);
  bind_parameters(caller, &callee, tc_op_attr(function, "returned"), returned);
  bind_parameters(caller, &callee, tc_op_attr(function, "parameters"), given);
  if (builder->guard) tc_add_branch(builder, tc_negate(builder, builder->guard), callee.return_label);
  builder->guard = 0;
  const TcOp *call = builder->op;
  if (tc_enter_call(builder)) decode_body(&callee, function);
  builder->depth--;
  builder->op = call;
  tc_place_label(builder, callee.return_label);
  tc_ptx_close_scope(&callee);
}

static void call_runtime(TcPtxDecoder *decoder, TcSpan name, const TcPtxArgument *given) {
  TcCodeBuilder *builder = decoder->builder;
  TcRegisters arguments = tc_new_registers(builder, given ? given->parts.count : 0);
  for (int i = 0; i < arguments.count; i++) {
    const TcPtxName *parameter = tc_ptx_find(decoder, given->parts.items[i].text);
    if (!parameter || (parameter->size != 4 && parameter->size != 8)) {
      tc_ptx_refuse(decoder);
      return;
    }
    TcAccessPlan plan = {parameter->space, .size = (int)parameter->size, .alignment = 1};
    tc_add_load(builder, plan, parameter->value, TC_REGISTERS(arguments.items[i]));
  }
  if (!tc_add_runtime_call(builder, name, arguments))
    tc_refuse(builder, "calls %.*s, which has no body that can be run", TC_SPAN_ARGS(name));
}

// `call (result), name, (arguments)`
static void decode_call(TcPtxDecoder *decoder) {
  bool has_result = tc_ptx_argument(decoder, 0)->kind == TC_PTX_LIST;
  if (!decoder->module || !tc_ptx_has_arguments(decoder, 1 + has_result, 2 + has_result)) {
    tc_ptx_refuse(decoder);
    return;
  }
  const TcPtxArgument *arguments = decoder->statement.arguments.items;
  const TcPtxArgument *given = decoder->statement.arguments.count > 1 + has_result ? &arguments[1 + has_result] : NULL;
  TcSpan name = arguments[has_result].text;
  const TcOp *function =
      tc_symbol_lookup(decoder->module, tc_arena_format(&decoder->builder->scratch, "%.*s", TC_SPAN_ARGS(name)));
  if (tc_op_is(function, TC_OP_PTX_FUNC)) {
    inline_call(decoder, function, has_result ? arguments : NULL, given);
  } else {
    call_runtime(decoder, name, given);
  }
}

static void decode_indexed_branch(TcPtxDecoder *decoder) {
  TcCodeBuilder *builder = decoder->builder;
  TcRegister index = tc_ptx_source(decoder, 0, 32);
  const TcPtxName *list = tc_ptx_find_label(decoder, tc_ptx_argument(decoder, 1)->text);
  if (builder->guard || !list || list->targets.count == 0 || !tc_ptx_take(decoder->suffixes, "idx"))
    tc_ptx_refuse(decoder);
  for (int i = 0; list && i < list->targets.count; i++)
    tc_add_branch(builder, tc_compare(builder, TC_EQUAL, 32, index, tc_constant(builder, i)),
                  (int)list->targets.items[i]);
  tc_add_trap(builder, TC_FINDING_OUT_OF_BOUNDS, "has an index beyond its list of targets");
}

bool tc_decode_control(TcPtxDecoder *decoder) {
  TcCodeBuilder *builder = decoder->builder;
  bool returns = tc_ptx_is(decoder, "ret");
  if (tc_ptx_is(decoder, "bra")) {
    const TcPtxName *target = tc_ptx_find_label(decoder, tc_ptx_argument(decoder, 0)->text);
    if (target) tc_add_branch(builder, builder->guard, target->label);
  } else if (tc_ptx_is(decoder, "brx")) {
    decode_indexed_branch(decoder);
  } else if (tc_ptx_is(decoder, "call")) {
    decode_call(decoder);
  } else if (returns && decoder->return_label >= 0) {
    tc_add_branch(builder, builder->guard, decoder->return_label);
  } else if (returns || tc_ptx_is(decoder, "exit")) {
    tc_add_instruction(builder, (TcInstruction){.kind = TC_EXIT});
  } else if (tc_ptx_is(decoder, "trap")) {
    tc_add_trap(builder, TC_FINDING_ASSERT, "traps");
  } else {
    return false;
  }
  tc_ptx_take(decoder->suffixes, "uni");
  return true;
}
