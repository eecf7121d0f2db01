// The ops of the gpu dialect that hold kernels and launch them.
#include "ir/dialects/control/function.h"
#include "ir/dialects/tile/threads.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verify.h"

enum { AXES = 3 };

// `workgroup(%a : memref<8xf32, 3>)`, or nothing.
static bool parse_memories(TcParser *parser, const char *keyword, TcArgumentList *arguments) {
  TcArgumentList own = {0};
  if (tc_accept(parser, keyword) && !(tc_expect(parser, "(") && tc_parse_typed_arguments(parser, &own))) return false;
  for (int i = 0; i < own.count; i++) TC_PUSH(parser->arena, arguments, own.items[i]);
  return true;
}

// Records how many the block shares.
static bool parse_attributions(TcParser *parser, TcOpDraft *draft, TcArgumentList *arguments) {
  int before = arguments->count;
  if (!parse_memories(parser, "workgroup", arguments)) return false;
  const TcAttr *count = tc_attr_int(parser->context, tc_type_integer(parser->context, 64), arguments->count - before);
  tc_draft_set_attr(parser, draft, "workgroup_attributions", count);
  return parse_memories(parser, "private", arguments);
}

static bool verify_attributions(const TcOp *op, int first, TcError *error) {
  TcValueList arguments = tc_op_body(op, 0)->arguments;
  for (int i = first; i < arguments.count; i++) {
    const TcType *type = arguments.items[i]->type;
    if (type->kind != TC_TYPE_MEMREF || !tc_type_is_static(type) || type->layout || tc_type_is_shaped(type->element))
      return tc_op_unsupported(op, error, "has memory of its own that is no plain memref of a static shape");
  }
  return true;
}

// `blocks(%x, %y, %z) in (%nx = %a, %ny = %b, %nz = %c)`
static bool parse_ids_and_sizes(TcParser *parser, const char *keyword, TcArgumentList *ids, TcArgumentList *sizes,
                                TcValueList *operands) {
  const TcType *index = tc_type_index(parser->context);
  if (!tc_expect(parser, keyword) || !tc_expect(parser, "(")) return false;
  for (int axis = 0; axis < AXES; axis++) {
    TcArgument id = {.type = index};
    if (!tc_parse_argument_name(parser, &id.name) || !tc_expect(parser, axis < AXES - 1 ? "," : ")")) return false;
    TC_PUSH(parser->arena, ids, id);
  }
  return tc_expect(parser, "in") && tc_parse_assignments(parser, sizes, operands);
}

static bool parse_launch(TcParser *parser, TcOpDraft *draft) {
  TcArgumentList arguments = {0};
  TcArgumentList sizes = {0};
  if (!parse_ids_and_sizes(parser, "blocks", &arguments, &sizes, &draft->operands[0]) ||
      !parse_ids_and_sizes(parser, "threads", &arguments, &sizes, &draft->operands[0]))
    return false;
  for (int i = 0; i < sizes.count; i++) TC_PUSH(parser->arena, &arguments, sizes.items[i]);
  return parse_attributions(parser, draft, &arguments) && tc_parse_region(parser, draft, arguments);
}

static bool verify_sizes(const TcOp *op, TcError *error) {
  return tc_op_group(op, "sizes").count == 2 * AXES ||
         tc_op_error(op, error, "needs three sizes each of a grid and a block");
}

static bool verify_launch(const TcOp *op, TcError *error) {
  const TcBlock *body = tc_op_body(op, 0);
  bool has_ids = body && body->arguments.count >= TC_GPU_LAUNCH_IDS;
  for (int i = 0; has_ids && i < TC_GPU_LAUNCH_IDS; i++)
    has_ids = body->arguments.items[i]->type->kind == TC_TYPE_INDEX;
  if (!has_ids) return tc_op_error(op, error, "needs a body that takes its ids and sizes");
  return verify_sizes(op, error) && verify_attributions(op, TC_GPU_LAUNCH_IDS, error);
}

static bool parse_module_name(TcParser *parser, TcOpDraft *draft) {
  const char *name = tc_parse_symbol(parser);
  if (!name) return false;
  tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(parser->context, TC_ATTR_STRING, name));
  if (!tc_at(parser, "[")) return true;
  const TcAttr *targets = tc_parse_attr(parser);
  tc_draft_set_attr(parser, draft, "targets", targets);
  return targets != NULL;
}

static bool parse_kernel(TcParser *parser, TcOpDraft *draft) {
  TcContext *context = parser->context;
  const char *name = tc_parse_symbol(parser);
  TcArgumentList arguments = {0};
  if (!name || !tc_expect(parser, "(") || !tc_parse_typed_arguments(parser, &arguments)) return false;
  TcTypeList inputs = {0};
  TcTypeList results = {0};
  for (int i = 0; i < arguments.count; i++) TC_PUSH(parser->arena, &inputs, arguments.items[i].type);
  if (!tc_parse_optional_results(parser, &results) || !parse_attributions(parser, draft, &arguments)) return false;
  if (tc_accept(parser, "kernel")) tc_draft_set_attr(parser, draft, "gpu.kernel", tc_attr_unit(context));
  tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(context, TC_ATTR_STRING, name));
  tc_draft_set_attr(parser, draft, "function_type", tc_attr_type(context, tc_type_function(context, inputs, results)));
  return tc_parse_keyword_attr_dict(parser, &draft->attributes) && tc_parse_region(parser, draft, arguments);
}

static bool verify_kernel(const TcOp *op, TcError *error) {
  const TcType *type = tc_function_type(op);
  const TcBlock *body = tc_op_body(op, 0);
  if (!type || !body || body->arguments.count < type->inputs.count)
    return tc_op_error(op, error, "needs a function type, and a body that takes its arguments");
  if (!tc_op_attr(op, "gpu.kernel") && body->arguments.count > type->inputs.count)
    return tc_op_unsupported(op, error, "is no kernel, but has memory of its own");
  TcValueList arguments = tc_values_slice(body->arguments, 0, type->inputs.count);
  return tc_verify_types(op, "block arguments", arguments, type->inputs, error) &&
         verify_attributions(op, type->inputs.count, error);
}

static bool parse_sizes(TcParser *parser, const char *keyword, TcValueList *sizes) {
  return tc_expect(parser, keyword) && tc_expect(parser, "in") && tc_expect(parser, "(") &&
         tc_parse_operands(parser, sizes) && tc_expect(parser, ")");
}

static bool parse_launch_func(TcParser *parser, TcOpDraft *draft) {
  const char *module = tc_parse_symbol(parser);
  const char *kernel = module && tc_expect(parser, "::") ? tc_parse_symbol(parser) : NULL;
  TcValueList *sizes = &draft->operands[0];
  if (!kernel || !parse_sizes(parser, "blocks", sizes) || !parse_sizes(parser, "threads", sizes)) return false;
  tc_draft_set_attr(parser, draft, "callee_module", tc_attr_text(parser->context, TC_ATTR_SYMBOL, module));
  tc_draft_set_attr(parser, draft, "callee", tc_attr_text(parser->context, TC_ATTR_SYMBOL, kernel));
  const TcType *type = tc_accept(parser, ":") ? tc_parse_type(parser) : tc_type_index(parser->context);
  for (int i = 0; i < sizes->count; i++) {
    if (!type || !tc_bind_type(parser, sizes->items[i], type)) return false;
  }
  if (tc_accept(parser, "dynamic_shared_memory_size") && !tc_parse_operands(parser, &draft->operands[1])) return false;
  if (!tc_accept(parser, "args")) return true;
  if (!tc_expect(parser, "(")) return false;
  do {
    TcValue *argument = tc_parse_operand(parser);
    const TcType *own = argument && tc_expect(parser, ":") ? tc_parse_type(parser) : NULL;
    if (!own || !tc_bind_type(parser, argument, own)) return false;
    TC_PUSH(parser->arena, &draft->operands[2], argument);
  } while (tc_accept(parser, ","));
  return tc_expect(parser, ")");
}

static void print_launch_func(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " ");
  tc_emit_symbol(printer, tc_op_string(op, "callee_module"));
  tc_emit(printer, "::");
  tc_emit_symbol(printer, tc_op_string(op, "callee"));
  tc_emit(printer, " blocks in (");
  tc_emit_values(printer, tc_values_slice(op->operands, 0, AXES));
  tc_emit(printer, ") threads in (");
  tc_emit_values(printer, tc_values_slice(op->operands, AXES, AXES));
  tc_emit(printer, ") : %s", op->operands.items[0]->type->spelling);
  if (tc_op_operand(op, "sharedBytes")) tc_emit(printer, " dynamic_shared_memory_size ");
  tc_emit_values(printer, tc_op_operands(op, "sharedBytes"));
  TcValueList arguments = tc_op_operands(op, "arguments");
  for (int i = 0; i < arguments.count; i++) {
    tc_emit(printer, i == 0 ? " args(" : ", ");
    tc_emit_typed_values(printer, tc_values_slice(arguments, i, 1));
  }
  if (arguments.count > 0) tc_emit(printer, ")");
}

// A lowered kernel takes the parts of each memref, which are matched as it is launched.
static bool verify_launch_func(const TcOp *op, TcError *error) {
  const TcOp *kernel = tc_called_symbol(op);
  if (!kernel) return tc_op_unsupported(op, error, "launches a kernel whose IR the module does not have");
  if (!verify_sizes(op, error)) return false;
  if (!tc_op_is(kernel, TC_OP_GPU_FUNC)) return true;
  const TcType *type = tc_function_type(kernel);
  return type ? tc_verify_types(op, "arguments", tc_op_operands(op, "arguments"), type->inputs, error)
              : tc_op_error(op, error, "launches what is not a function");
}

static bool require_custom_form(TcParser *parser, TcOpDraft *draft) {
  return tc_attr_dict_get(draft->attributes, "callee") ||
         tc_parse_unsupported_at(parser, parser->cursor, "'gpu.launch_func' is read only in custom form");
}

#define LAUNCH_HAZARDS "Two threads race, only some threads reach a barrier, or a size is over the limits."

static const TcOpDef ops[] = {
    {"gpu.launch", .operands = "sizes:index*", .attributes = "workgroup_attributions:i64?",
     .hints = "SCFToGPU_visited kernelFunc kernelModule function module", .regions = 1, .syntax = "custom attr-dict",
     .parse = parse_launch, .verify = verify_launch, .traits = TC_BRANCHING_REGIONS | TC_MAY_TRAP,
     .effects = TC_ANY_EFFECT, .summary = "Runs its region on each thread of each block of a grid.",
     .undefined = LAUNCH_HAZARDS},
    {"gpu.terminator", .syntax = "attr-dict", .traits = TC_TERMINATOR, .summary = "Ends the region of a launch."},
    {"gpu.module", .attributes = "sym_name:string", .hints = "targets offloadingHandler", .regions = 1,
     .syntax = "custom attr-dict-with-keyword region", .parse = parse_module_name,
     .traits = TC_ISOLATED | TC_SYMBOL_TABLE, .summary = "Holds kernels."},
    {"gpu.func", .attributes = "sym_name:string function_type:type", .regions = 1, .syntax = "custom",
     .parse = parse_kernel, .verify = verify_kernel, .traits = TC_FUNCTION | TC_ISOLATED | TC_BRANCHING_REGIONS,
     .summary = "A kernel, with any memory that its block shares or that each thread has."},
    {"gpu.return", TC_RETURN_FIELDS},
    {"gpu.launch_func", .operands = "sizes:integer* sharedBytes:i32? arguments*",
     .attributes = "callee:symbol callee_module:symbol", .syntax = "custom attr-dict", .parse = parse_launch_func,
     .print = print_launch_func, .custom_attributes = "callee callee_module", .upgrade = require_custom_form,
     .verify = verify_launch_func, .traits = TC_CALL | TC_MAY_TRAP, .effects = TC_ANY_EFFECT,
     .summary = "Runs a kernel on each thread of each block of a grid.", .undefined = LAUNCH_HAZARDS},
};

const TcDialect tc_dialect_gpu_launch = {"gpu", .ops = ops, .op_count = TC_COUNT(ops)};
