// The LLVM dialect: functions, calls, branches and globals.
#include "ir/dialects/control/branches.h"
#include "ir/dialects/control/function.h"
#include "ir/dialects/llvm/llvm_types.h"
#include "ir/text/parser_state.h"
#include "ir/text/printer.h"

static void parse_linkage(TcParser *parser, TcOpDraft *draft) {
  static const char *const linkages[] = {
      "private", "internal",  "available_externally", "linkonce_odr", "linkonce", "weak_odr", "weak",
      "common",  "appending", "extern_weak",          "external"};
  static const char *const harmless[] = {"hidden", "protected", "unnamed_addr", "local_unnamed_addr", "ccc", "fastcc"};
  for (int i = 0; i < TC_COUNT(linkages); i++) {
    if (!tc_accept(parser, linkages[i])) continue;
    const char *text = tc_arena_format(parser->arena, "#llvm.linkage<%s>", linkages[i]);
    tc_draft_set_attr(parser, draft, "linkage", tc_attr_text(parser->context, TC_ATTR_OPAQUE, text));
  }
  for (int i = 0; i < TC_COUNT(harmless); i++) tc_accept(parser, harmless[i]);
}

static void print_linkage(TcPrinter *printer, const TcOp *op) {
  const TcAttr *attr = tc_op_attr(op, "linkage");
  const TcTerm *linkage = attr ? tc_term_at(attr->term, 0) : NULL;
  if (linkage) tc_emit(printer, " %s", linkage->word);
}

static bool parse_function(TcParser *parser, TcOpDraft *draft) {
  parse_linkage(parser, draft);
  TcSpan line = {parser->cursor, strcspn(parser->cursor, "\n")};
  for (size_t i = 0; i + strlen("...)") <= line.length; i++) {
    if (line.start[i] == '.' && tc_starts_with(line.start + i, "...)"))
      return tc_parse_unsupported_at(parser, line.start + i, "variadic functions are not supported");
  }
  return tc_parse_function(parser, draft);
}

static void print_function(TcPrinter *printer, const TcOp *op) {
  print_linkage(printer, op);
  tc_print_function(printer, op);
}

// The generic form has a type of the dialect's own.
static bool require_custom_form(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *type = tc_attr_dict_get(draft->attributes, "function_type");
  if (!type || type->kind != TC_ATTR_TYPE || type->type->kind == TC_TYPE_FUNCTION) return true;
  return tc_parse_unsupported_at(parser, parser->cursor, "'llvm.func' is read only in custom form");
}

static bool parse_switch(TcParser *parser, TcOpDraft *draft) {
  return tc_parse_switch_cases(parser, draft, false);
}

static void print_switch(TcPrinter *printer, const TcOp *op) {
  tc_print_switch_cases(printer, op, false);
}

// A string may hold NUL, so it is kept as its bytes.
static const TcAttr *parse_bytes(TcParser *parser) {
  TcParser measure = *parser;
  TcSpan raw;
  if (!tc_parse_raw_string(&measure, &raw)) return NULL;
  const char *text = tc_parse_string(parser);
  TcIntList bytes = {0};
  for (const char *at = raw.start; at < raw.start + raw.length;) {
    int64_t byte = tc_int_canonical(8, (unsigned char)text[bytes.count]);
    TC_PUSH(parser->arena, &bytes, byte);
    bool is_hex = at[0] == '\\' && tc_hex_digit(at[1]) >= 0 && tc_hex_digit(at[2]) >= 0;
    at += is_hex ? 3 : at[0] == '\\' ? 2 : 1;
  }
  const TcType *byte = tc_type_integer(parser->context, 8);
  return tc_attr_dense(parser->context,
                       tc_type_shaped(parser->context, TC_TYPE_TENSOR, 1, &(int64_t){bytes.count}, byte), bytes);
}

static const TcType *array_of_bytes(TcParser *parser, const TcAttr *value) {
  TcType draft = {.kind = TC_TYPE_DIALECT, .name = "llvm.array", .inputs = TC_TYPES(value->type->element)};
  draft.repeats = tc_type_element_count(value->type);
  tc_llvm_finish_aggregate(parser->arena, &draft, false);
  return tc_type_get(parser->context, &draft);
}

static bool parse_global(TcParser *parser, TcOpDraft *draft) {
  TcContext *context = parser->context;
  parse_linkage(parser, draft);
  if (tc_accept(parser, "constant")) tc_draft_set_attr(parser, draft, "constant", tc_attr_unit(context));
  const char *name = tc_parse_symbol(parser);
  if (!name || !tc_expect(parser, "(")) return false;
  tc_draft_set_attr(parser, draft, "sym_name", tc_attr_text(context, TC_ATTR_STRING, name));
  bool is_string = tc_at(parser, "\"");
  const TcAttr *value = NULL;
  if (!tc_at(parser, ")") && !(value = is_string ? parse_bytes(parser) : tc_parse_attr(parser))) return false;
  tc_draft_set_attr(parser, draft, "value", value);
  if (!tc_expect(parser, ")") || !tc_parse_attr_dict(parser, &draft->attributes)) return false;

  const TcType *type = is_string && !tc_at(parser, ":") ? array_of_bytes(parser, value) : NULL;
  if (!type && (!tc_expect(parser, ":") || !(type = tc_parse_type(parser)))) return false;
  tc_draft_set_attr(parser, draft, "global_type", tc_attr_type(context, type));
  if (tc_at(parser, "{") && !tc_at(parser, "{-#"))
    return tc_parse_unsupported_at(parser, parser->cursor, "a global whose value is a region is not supported");
  // A resource's bytes come at the end of the file, so it waits for the verifier.
  bool is_resource = value && value->kind == TC_ATTR_DENSE && !value->dense.bytes;
  bool is_read = value && !is_resource ? tc_llvm_constant_fits(value, type) : tc_llvm_is_sized(type);
  return is_read || tc_parse_unsupported_at(parser, parser->cursor, "the value of @%s is not supported", name);
}

static void print_global(TcPrinter *printer, const TcOp *op) {
  print_linkage(printer, op);
  tc_emit(printer, tc_op_flag(op, "constant") ? " constant " : " ");
  tc_emit_symbol(printer, tc_op_string(op, "sym_name"));
  tc_emit(printer, "(");
  if (tc_op_attr(op, "value")) tc_attr_print(printer->out, tc_op_attr(op, "value"));
  tc_emit(printer, ")");
  tc_emit_attr_dict(printer, " ", op->attributes, "constant global_type linkage sym_name value");
  tc_emit(printer, " : %s", tc_op_attr(op, "global_type")->type->spelling);
}

static bool verify_global(const TcOp *op, TcError *error) {
  const TcType *type = tc_op_attr(op, "global_type")->type;
  const TcAttr *value = tc_op_attr(op, "value");
  bool fits = value ? tc_llvm_constant_fits(value, type) : tc_llvm_is_sized(type);
  return fits || tc_op_unsupported(op, error, "has a value or a type that is not supported");
}

static bool verify_address(const TcOp *op, TcError *error) {
  const char *name = tc_op_string(op, "global_name");
  return tc_symbol_lookup(op, name) || tc_op_error(op, error, "names @%s, which the module does not have", name);
}

#define CALL_HINTS                                                                                                     \
  "arg_attrs res_attrs CConv TailCallKind fastmathFlags op_bundle_sizes convergent no_unwind will_return "             \
  "memory_effects no_inline always_inline"

static const TcOpDef ops[] = {
    {"llvm.func", TC_FUNCTION_FIELDS_WITH(parse_function, print_function), .upgrade = require_custom_form},
    {"llvm.return", TC_RETURN_FIELDS},
    {"llvm.call", .operands = "operands*", .results = "results*", .attributes = "callee:symbol", .hints = CALL_HINTS,
     .syntax = "$callee($operands) attr-dict : functional-type", .verify = tc_verify_call,
     .traits = TC_CALL | TC_MAY_TRAP, .effects = TC_ANY_EFFECT,
     .summary = "Calls a function of the module, of libm or libdevice, or malloc, free or memrefCopy."},
    {"llvm.call_intrinsic", .operands = "args*", .results = "results*", .attributes = "intrin:string",
     .hints = CALL_HINTS, .syntax = "$intrin($args) attr-dict : functional-type", .effects = TC_ANY_EFFECT,
     .summary = "One of NVPTX's intrinsics, in a kernel."},
    {"llvm.inline_asm", .operands = "operands*", .results = "res?",
     .attributes = "asm_string:string constraints:string has_side_effects:unit? is_align_stack:unit? "
                   "asm_dialect:enum64(att,intel)? operand_attrs:array? tail_call_kind:#llvm.tailcallkind?",
     .syntax = "{has_side_effects$has_side_effects} {is_align_stack$is_align_stack} "
               "{tail_call_kind = $tail_call_kind} {asm_dialect = $asm_dialect} {operand_attrs = $operand_attrs} "
               "attr-dict $asm_string, $constraints $operands : functional-type",
     .effects = TC_ANY_EFFECT, .summary = "Inline PTX, in a kernel."},

    {"llvm.br", TC_BRANCH_FIELDS, .hints = "loop_annotation"},
    {"llvm.cond_br", TC_CONDITIONAL_BRANCH_FIELDS, .hints = "loop_annotation"},
    {"llvm.switch", TC_SWITCH_FIELDS, .hints = "branch_weights",
     .syntax = "$flag : type($flag), branch($defaultOperands) [custom] attr-dict", .parse = parse_switch,
     .print = print_switch},
    {"llvm.unreachable", .syntax = "attr-dict", .traits = TC_TERMINATOR | TC_MAY_TRAP,
     .summary = "Promises that no run gets here.", .undefined = "Always."},

    {"llvm.mlir.global",
     .attributes = "sym_name:string global_type:type value:any? constant:unit? linkage:any? addr_space:i32? "
                   "alignment:i64?",
     .hints = "dso_local sym_visibility visibility_ unnamed_addr", .syntax = "custom", .parse = parse_global,
     .print = print_global, .verify = verify_global, .summary = "A variable or a constant, in memory."},
    {"llvm.mlir.addressof", .results = "res:!llvm.ptr", .attributes = "global_name:symbol",
     .syntax = "$global_name attr-dict : type($res)", .verify = verify_address, .summary = "The address of a global."},
};

const TcDialect tc_dialect_llvm_symbols = {"llvm", .ops = ops, .op_count = TC_COUNT(ops)};
