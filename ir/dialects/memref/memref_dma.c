// memref.dma_start has one flat list of operands: the source and its indices, the target and its indices, the number
// of elements, the tag and its indices, and perhaps a stride and the number of elements in each.
#include "ir/dialects/tensor/slices.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

enum { MEMREF_COUNT = 3, TAG = 2, STRIDE_OPERANDS = 2 };

static bool parse_index(TcParser *parser, TcValueList *operands) {
  TcValue *value = tc_parse_operand(parser);
  if (value) TC_PUSH(parser->arena, operands, value);
  return value && tc_bind_type(parser, value, tc_type_index(parser->context));
}

static bool parse_element(TcParser *parser, TcValueList *operands, TcValueList *memrefs) {
  TcValue *memref = tc_parse_operand(parser);
  if (!memref || !tc_expect(parser, "[")) return false;
  TC_PUSH(parser->arena, operands, memref);
  TC_PUSH(parser->arena, memrefs, memref);
  for (bool is_first = true; !tc_accept(parser, "]"); is_first = false) {
    if (!(is_first || tc_expect(parser, ",")) || !parse_index(parser, operands)) return false;
  }
  return true;
}

static bool parse_start(TcParser *parser, TcOpDraft *draft) {
  TcValueList *operands = &draft->operands[0];
  TcValueList memrefs = {0};
  for (int i = 0; i < MEMREF_COUNT; i++) {
    if (i > 0 && !tc_expect(parser, ",")) return false;
    if (i == TAG && !(parse_index(parser, operands) && tc_expect(parser, ","))) return false;
    if (!parse_element(parser, operands, &memrefs)) return false;
  }
  while (tc_accept(parser, ",")) {
    if (!parse_index(parser, operands)) return false;
  }
  TcTypeList types = {0};
  return tc_parse_attr_dict(parser, &draft->attributes) && tc_expect(parser, ":") && tc_parse_types(parser, &types) &&
         tc_bind_types(parser, memrefs, types);
}

static void print_start(TcPrinter *printer, const TcOp *op) {
  TcValue *memrefs[MEMREF_COUNT];
  int count = 0;
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *value = op->operands.items[i];
    tc_emit(printer, i > 0 ? ", " : " ");
    tc_emit_value(printer, value);
    if (value->type->kind != TC_TYPE_MEMREF) continue;
    memrefs[count++] = value;
    tc_emit(printer, "[");
    tc_emit_values(printer, tc_values_slice(op->operands, i + 1, value->type->rank));
    tc_emit(printer, "]");
    i += value->type->rank;
  }
  tc_emit_attr_dict(printer, " ", op->attributes, "");
  tc_emit(printer, " : ");
  tc_emit_types(printer, (TcValueList){memrefs, count, 0});
}

static bool verify_start(const TcOp *op, TcError *error) {
  int next = 0;
  int memrefs = 0;
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *type = op->operands.items[i]->type;
    if ((type->kind == TC_TYPE_MEMREF) != (i == next && memrefs < MEMREF_COUNT))
      return tc_op_error(op, error, "cannot have operand %d of type %s", i, type->spelling);
    if (type->kind != TC_TYPE_MEMREF) continue;
    if (++memrefs == TAG && type->element != op->operands.items[0]->type->element)
      return tc_op_error(op, error, "needs a source and a target of one element type");
    next = i + 1 + type->rank + (memrefs == TAG);
  }
  return (memrefs == MEMREF_COUNT && (op->operands.count == next || op->operands.count == next + STRIDE_OPERANDS)) ||
         tc_op_error(op, error, "cannot have %d operands", op->operands.count);
}

static bool verify_wait(const TcOp *op, TcError *error) {
  return tc_verify_indices(op, "tag", error);
}

static const TcOpDef ops[] = {
    {"memref.dma_start", .operands = "operands:memref|index*", .syntax = "custom", .parse = parse_start,
     .print = print_start, .verify = verify_start, .effects = TC_READS | TC_WRITES,
     .summary = "Starts a copy, which the wait on its tag completes.",
     .undefined = "An index is out of range. The target is unspecified until the wait."},
    {"memref.dma_wait", .operands = "tag:memref indices:index* count:index",
     .syntax = "$tag[$indices], $count attr-dict : type($tag)", .verify = verify_wait, .effects = TC_READS | TC_WRITES,
     .traits = TC_SYNCHRONISES, .summary = "Completes the oldest copy that has the tag.",
     .undefined = "No copy has the tag."},
};

const TcDialect tc_dialect_memref_dma = {"memref", .ops = ops, .op_count = TC_COUNT(ops)};
