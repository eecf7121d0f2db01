#include "ir/dialects/tensor/slices.h"
#include "ir/text/parser.h"

static bool verify_alloc_tensor(const TcOp *op, TcError *error) {
  if (!tc_op_operand(op, "copy")) return tc_verify_dynamic_sizes(op, "dynamicSizes", error);
  return tc_op_group(op, "dynamicSizes").count == 0 || tc_op_error(op, error, "takes its sizes from what it copies");
}

// Before MLIR 20 the text gave only the memref's type.
static bool type_tensor(TcParser *parser, TcOpDraft *draft) {
  if (draft->results.count > 0 || draft->operands[0].count == 0) return true;
  const TcType *buffer = draft->operands[0].items[0]->type;
  if (buffer->kind != TC_TYPE_MEMREF) return tc_parse_fail(parser, "expected a memref, not %s", buffer->spelling);
  TC_PUSH(parser->arena, &draft->results,
          tc_type_shaped(parser->context, TC_TYPE_TENSOR, buffer->rank, buffer->shape, buffer->element));
  return true;
}

static bool verify_to_tensor(const TcOp *op, TcError *error) {
  return (op->results.count == 1 && tc_op_result(op)->type->kind == TC_TYPE_TENSOR &&
          op->operands.items[0]->type->kind == TC_TYPE_MEMREF) ||
         tc_op_error(op, error, "needs to turn a memref into a tensor");
}

static bool verify_to_buffer(const TcOp *op, TcError *error) {
  return (op->operands.items[0]->type->kind == TC_TYPE_TENSOR && tc_op_result(op)->type->kind == TC_TYPE_MEMREF) ||
         tc_op_error(op, error, "needs to turn a tensor into a memref");
}

static bool verify_materialize(const TcOp *op, TcError *error) {
  const TcType *dest = tc_op_operand(op, "dest")->type;
  bool ok =
      dest->kind == TC_TYPE_TENSOR ? op->results.count == 1 && tc_op_result(op)->type == dest : op->results.count == 0;
  return ok || tc_op_error(op, error, "needs a result of its destination's type if, and only if, that is a tensor");
}

static bool type_conditions(TcParser *parser, TcOpDraft *draft) {
  while (draft->results.count < draft->operands[2].count)
    TC_PUSH(parser->arena, &draft->results, tc_type_integer(parser->context, 1));
  return true;
}

static bool verify_dealloc(const TcOp *op, TcError *error) {
  if (tc_op_group(op, "memrefs").count != tc_op_group(op, "conditions").count)
    return tc_op_error(op, error, "needs one condition for each memref");
  return op->results.count == tc_op_group(op, "retained").count ||
         tc_op_error(op, error, "needs one result for each retained memref");
}

#define ANY_TENSOR "tensor|unranked"
#define ANY_MEMREF "memref|unranked"

static const TcOpDef ops[] = {
    {"bufferization.alloc_tensor", .hints = "memory_space", .operands = "dynamicSizes:index* copy? size_hint:index?",
     .results = "result:tensor", .types = "copy = result",
     .syntax = "($dynamicSizes) {copy($copy)} {size_hint=$size_hint} attr-dict : type($result)",
     .verify = verify_alloc_tensor, .effects = TC_ALLOCATES,
     .summary = "A tensor that gets a buffer of its own: a copy, or unspecified values."},
    {"bufferization.dealloc_tensor", .operands = "tensor:" ANY_TENSOR, .syntax = "$tensor attr-dict : type($tensor)",
     .effects = TC_FREES, .summary = "Marks where a tensor's buffer will be freed."},
    {"bufferization.to_tensor", .operands = "buffer", .results = "result?",
     .attributes = "restrict:unit? writable:unit?", .types = "result = shape(buffer); result = elements(buffer)",
     .syntax = "$buffer {restrict$restrict} {writable$writable} attr-dict : type($buffer) {to type($result)}",
     .upgrade = type_tensor, .verify = verify_to_tensor, .effects = TC_READS, .summary = "The contents of a memref."},
    {"bufferization.to_buffer", .older_names = "bufferization.to_memref", .operands = "tensor", .results = "buffer",
     .attributes = "read_only:unit?", .types = "buffer = shape(tensor); buffer = elements(tensor)",
     .syntax = "$tensor {read_only$read_only} attr-dict : type($tensor) to type($buffer)",
     .older_syntax = {"$tensor {read_only$read_only} attr-dict : type($buffer)"}, .verify = verify_to_buffer,
     .summary = "A memref that holds a tensor.", .undefined = "It is written under `read_only`."},
    {"bufferization.materialize_in_destination", .operands = "source:" ANY_TENSOR " dest:tensor|" ANY_MEMREF,
     .results = "result?", .attributes = "restrict:unit? writable:unit?",
     .types = "dest = shape(source); dest = elements(source)",
     .syntax = "$source in {restrict$restrict} {writable$writable} $dest attr-dict : functional-type",
     .verify = verify_materialize, .effects = TC_WRITES, .summary = "Puts a tensor into a given tensor or memref.",
     .undefined = "The sizes do not agree at run time."},
    {"bufferization.clone", .operands = "input:" ANY_MEMREF, .results = "output:" ANY_MEMREF,
     .types = "output = shape(input); output = elements(input)",
     .syntax = "$input attr-dict : type($input) to type($output)", .effects = TC_READS | TC_ALLOCATES,
     .summary = "A copy in a new buffer."},
    {"bufferization.dealloc", .operands = "memrefs:" ANY_MEMREF "* conditions:i1* retained:" ANY_MEMREF "*",
     .results = "updatedConditions:i1*", .types = "conditions = i1",
     .syntax = "{($memrefs : type($memrefs)) if ($conditions)} {retain ($retained : type($retained))} attr-dict",
     .upgrade = type_conditions, .verify = verify_dealloc, .effects = TC_FREES,
     .summary = "Frees, once each, the owned buffers that no retained memref shares.",
     .undefined = "A buffer is already free, or is not from the heap."},
};

const TcDialect tc_dialect_bufferization = {"bufferization", .ops = ops, .op_count = TC_COUNT(ops)};
