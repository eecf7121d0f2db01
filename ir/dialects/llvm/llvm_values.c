// The LLVM dialect: constants, and ops that take aggregates and vectors apart or put them together.
#include <stdlib.h>

#include "ir/dialects/llvm/llvm_types.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

// No attribute holds an i128, but a product's high half needs a shift by 64. So a small one is read as an i64.
static bool parse_constant(TcParser *parser, TcOpDraft *draft) {
  if (!tc_expect(parser, "(")) return false;
  size_t digits = strspn(parser->cursor, "0123456789");
  bool is_small_i128 = digits > 0 && digits < 10 && tc_starts_with(parser->cursor + digits, " : i128)");
  const TcType *word = tc_type_integer(parser->context, 64);
  const TcAttr *value =
      is_small_i128 ? tc_attr_int(parser->context, word, strtol(parser->cursor, NULL, 10)) : tc_parse_attr(parser);
  if (is_small_i128) parser->cursor = strchr(parser->cursor, ')');
  if (value) tc_draft_set_attr(parser, draft, "value", value);
  return value && tc_expect(parser, ")");
}

static void print_constant(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, "(");
  tc_attr_print(printer->out, tc_op_attr(op, "value"));
  tc_emit(printer, ")");
}

static bool verify_constant(const TcOp *op, TcError *error) {
  const TcType *type = tc_op_result(op)->type;
  if (tc_type_is_int(type) && type->width == 128 && tc_op_attr(op, "value")->kind == TC_ATTR_INTEGER) return true;
  return tc_llvm_constant_fits(tc_op_attr(op, "value"), tc_op_result(op)->type) ||
         tc_op_unsupported(op, error, "has a value that is not supported for its type");
}

static const TcType *member_at(const TcType *container, const TcAttr *position) {
  bool is_known = container && position && tc_attr_is_int_list(position) && tc_llvm_is_sized(container);
  return is_known ? tc_llvm_locate(container, position->ints, &(int64_t){0}) : NULL;
}

static bool type_member(TcParser *parser, TcOpDraft *draft) {
  if (draft->results.count > 0 || draft->operands[0].count != 1) return true;
  const TcType *type = member_at(draft->operands[0].items[0]->type, tc_attr_dict_get(draft->attributes, "position"));
  if (type) TC_PUSH(parser->arena, &draft->results, type);
  return type || tc_parse_unsupported_at(parser, parser->cursor, "this position names no member that is supported");
}

static bool verify_member(const TcOp *op, TcError *error) {
  const TcType *type = member_at(op->operands.items[0]->type, tc_op_attr(op, "position"));
  if (!type) return tc_op_unsupported(op, error, "has a position that names no member that is supported");
  bool fits =
      op->results.count == 1 && type == (op->operands.count > 1 ? op->operands.items[1] : tc_op_result(op))->type;
  return fits || tc_op_error(op, error, "needs a member of type %s", type->spelling);
}

static bool type_shuffle(TcParser *parser, TcOpDraft *draft) {
  if (draft->results.count > 0 || draft->operands[0].count != 1) return true;
  const TcType *source = draft->operands[0].items[0]->type;
  const TcAttr *mask = tc_attr_dict_get(draft->attributes, "mask");
  if (!source || source->kind != TC_TYPE_VECTOR || !mask || mask->ints.count == 0)
    return tc_parse_fail(parser, "a shuffle needs vectors and a mask");
  TC_PUSH(parser->arena, &draft->results, tc_type_with_shape(parser->context, source, 1, &(int64_t){mask->ints.count}));
  return true;
}

static bool verify_shuffle(const TcOp *op, TcError *error) {
  TcIntList mask = tc_op_ints(op, "mask");
  int64_t count = tc_type_element_count(op->operands.items[0]->type);
  bool fits = op->results.count == 1 && tc_type_element_count(tc_op_result(op)->type) == mask.count;
  for (int i = 0; fits && i < mask.count; i++) fits = mask.items[i] >= -1 && mask.items[i] < 2 * count;
  return fits || tc_op_error(op, error, "needs a mask that picks each lane of its result from its operands");
}

#define NO_VALUE .results = "res", .syntax = "attr-dict : type($res)"

static const TcOpDef ops[] = {
    {"llvm.mlir.constant", .results = "res", .attributes = "value", .syntax = "custom attr-dict : type($res)",
     .parse = parse_constant, .print = print_constant, .custom_attributes = "value", .verify = verify_constant,
     .traits = TC_CONSTANT, .summary = "A constant."},
    {"llvm.mlir.zero", NO_VALUE, .summary = "Zero, a null pointer, or an aggregate of them."},
    {"llvm.mlir.undef", NO_VALUE, .summary = "An unspecified value.", .undefined = "Always unspecified."},
    {"llvm.mlir.poison", NO_VALUE, .summary = "A value that may not be observed.", .undefined = "Always poison."},
    {"llvm.freeze", .operands = "val", .results = "res", .types = "res = val", .syntax = "$val attr-dict : type($val)",
     .summary = "Turns poison into an unspecified value."},

    {"llvm.extractvalue", .operands = "container", .results = "res?", .attributes = "position:ints",
     .syntax = "$container`$position attr-dict : type($container)", .upgrade = type_member, .verify = verify_member,
     .summary = "A member of a struct or an array."},
    {"llvm.insertvalue", .operands = "container value", .results = "res", .attributes = "position:ints",
     .types = "res = container", .syntax = "$value, $container`$position attr-dict : type($container)",
     .verify = verify_member, .summary = "A struct or an array with one member replaced."},
    {"llvm.extractelement", .operands = "vector:vector position:integer", .results = "res",
     .types = "res = element(vector)", .syntax = "$vector[$position : type($position)] attr-dict : type($vector)",
     .summary = "A lane of a vector.", .undefined = "Poison if there is no such lane."},
    {"llvm.insertelement", .operands = "vector:vector value position:integer", .results = "res",
     .types = "value = element(vector); res = vector",
     .syntax = "$value, $vector[$position : type($position)] attr-dict : type($vector)",
     .summary = "A vector with one lane replaced.", .undefined = "Poison if there is no such lane."},
    {"llvm.shufflevector", .operands = "v1:vector v2", .results = "res:vector?", .attributes = "mask:ints",
     .types = "v2 = v1; res = elements(v1)", .syntax = "$v1, $v2 $mask attr-dict : type($v1)", .upgrade = type_shuffle,
     .verify = verify_shuffle, .summary = "Lanes picked from two vectors.",
     .undefined = "Poison where the mask is -1."},
    {"llvm.intr.stepvector", .results = "res:vector&int", .syntax = "attr-dict : type($res)",
     .summary = "The vector 0, 1, 2 and so on."},
};

const TcDialect tc_dialect_llvm_values = {"llvm", .ops = ops, .op_count = TC_COUNT(ops)};
