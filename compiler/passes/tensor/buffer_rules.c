#include "compiler/passes/tensor/buffer_rules.h"

#include "compiler/build/containers.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/symbols.h"
#include "compiler/passes/tensor/generic.h"
#include "ir/dialects/tensor/slices.h"

static const TcType *result_memref(const TcOp *op) {
  return tc_contiguous_memref(op->context, tc_op_result(op)->type);
}

static TcOpId memref_counterpart(const TcOp *view) {
  if (tc_op_is(view, TC_OP_TENSOR_EXPAND_SHAPE)) return TC_OP_MEMREF_EXPAND_SHAPE;
  return tc_op_is(view, TC_OP_TENSOR_COLLAPSE_SHAPE) ? TC_OP_MEMREF_COLLAPSE_SHAPE : TC_OP_MEMREF_RESHAPE;
}

// Ends a rule whose result has a buffer of its own.
static TcOp *own_result(TcBuffers *buffers, const TcBuilder *builder, const TcOp *op, TcValue *memref) {
  tc_buffers_bind(buffers, tc_op_result(op), memref, builder->block);
  return NULL;
}

// Ends a rule whose result is no tensor.
static TcOp *give_result(const TcOp *op, TcValue *value) {
  tc_value_replace_uses(tc_op_result(op), value);
  return NULL;
}

static TcOp *unsupported(TcBuffers *buffers, const TcOp *op, const char *reason) {
  tc_op_unsupported(op, buffers->error, "%s", reason);
  return NULL;
}

static TcOp *convert_empty(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValueList sizes = {0};
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *operand = op->operands.items[i];
    if (tc_value_is_tensor(operand))
      return own_result(buffers, builder, op, tc_buffers_take(buffers, builder, operand));
    TC_PUSH(buffers->arena, &sizes, operand);
  }
  int count = tc_type_dynamic_count(tc_op_result(op)->type);
  if (sizes.count < count) return unsupported(buffers, op, "makes a tensor whose size is unknown");
  TcValue *memref = tc_build_value(builder, TC_OP_MEMREF_ALLOC, result_memref(op), tc_values_slice(sizes, 0, count));
  return own_result(buffers, builder, op, memref);
}

static TcOp *convert_constant(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  if (!tc_op_parent(buffers->function)) return unsupported(buffers, op, "needs a module to keep its data in");
  tc_buffers_bind(buffers, tc_op_result(op), tc_build_constant_global(builder, "constant", tc_op_attr(op, "value")),
                  NULL);
  return NULL;
}

static TcOp *convert_from_elements(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  const TcType *type = result_memref(op);
  TcValue *memref = tc_build_value(builder, TC_OP_MEMREF_ALLOC, type, (TcValueList){0});
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *indices[TC_MAX_RANK];
    int64_t rest = i;
    for (int axis = type->rank - 1; axis >= 0; rest /= type->shape[axis--]) {
      indices[axis] = tc_build_index(builder, rest % type->shape[axis]);
    }
    tc_container_write(builder, op->operands.items[i], memref, (TcValueList){indices, type->rank, 0});
  }
  return own_result(buffers, builder, op, memref);
}

static TcOp *convert_extract(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *memref = tc_buffers_read(buffers, op->operands.items[0]);
  return give_result(op, tc_container_read(builder, memref, tc_values_from(op->operands, 1)));
}

static TcOp *convert_insert(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *memref = tc_buffers_take(buffers, builder, op->operands.items[1]);
  tc_container_write(builder, op->operands.items[0], memref, tc_values_from(op->operands, 2));
  return own_result(buffers, builder, op, memref);
}

static TcOp *convert_dim(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *memref = tc_buffers_read(buffers, op->operands.items[0]);
  TcValue *dimension = op->operands.items[1];
  int64_t constant;
  if (tc_value_is_int_constant(dimension, &constant) && constant >= 0 && constant < memref->type->rank) {
    return give_result(op, tc_container_size(builder, memref, (int)constant));
  }
  return give_result(op, tc_build_value(builder, TC_OP_MEMREF_DIM, dimension->type, TC_VALUES(memref, dimension)));
}

static TcOp *convert_rank(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *memref = tc_buffers_read(buffers, op->operands.items[0]);
  if (memref->type->rank != TC_UNRANKED) return give_result(op, tc_build_index(builder, memref->type->rank));
  return give_result(op, tc_build_value(builder, TC_OP_MEMREF_RANK, tc_op_result(op)->type, TC_VALUES(memref)));
}

static TcOp *convert_extract_slice(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *source = op->operands.items[0];
  TcValue *view = tc_container_view(builder, tc_buffers_read(buffers, source), op, tc_op_result(op)->type);
  tc_buffers_bind_view(buffers, tc_op_result(op), view, source);
  return NULL;
}

static void copy_into_slice(TcBuffers *buffers, const TcBuilder *builder, const TcOp *insertion, TcValue *memref) {
  TcValue *source = insertion->operands.items[0];
  tc_container_copy(builder, tc_buffers_read(buffers, source),
                    tc_container_view(builder, memref, insertion, source->type));
}

static TcOp *convert_insert_slice(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *memref = tc_buffers_take(buffers, builder, op->operands.items[1]);
  copy_into_slice(buffers, builder, op, memref);
  return own_result(buffers, builder, op, memref);
}

// Casts and reshapes: the memref op of the same name, on a row-major buffer.
static TcOp *convert_reshape(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *source = op->operands.items[0];
  TcValue *memref = tc_buffers_read(buffers, source);
  if (memref->type->layout) {
    memref = tc_buffers_copy(buffers, builder, source);
    source = tc_value_create(op->context, source->type);
    tc_buffers_bind(buffers, source, memref, builder->block);
  }
  TcOpDraft draft = tc_op_draft(op);
  draft.operands[0] = (TcValueList){&memref, 1, 0};
  draft.results.items[0] = result_memref(op);
  TcValue *shape =
      tc_op_is(op, TC_OP_TENSOR_RESHAPE) ? tc_buffers_contiguous(buffers, builder, op->operands.items[1]) : NULL;
  if (shape) draft.operands[1] = (TcValueList){&shape, 1, 0};

  TcValue *view = tc_op_is(op, TC_OP_TENSOR_CAST) ? tc_container_cast(builder, memref, result_memref(op))
                                                  : tc_op_result(tc_build(builder, memref_counterpart(op), &draft));
  tc_buffers_bind_view(buffers, tc_op_result(op), view, source);
  return NULL;
}

// An output may share its buffer with inputs that each iteration reads just where it then writes.
static TcValue *output_buffer(TcBuffers *buffers, const TcBuilder *builder, const TcStructured *generic, int output) {
  TcValue *tensor = generic->outputs.items[output];
  const TcAffineMap *map = &generic->maps[generic->inputs.count + output];
  int harmless_uses = 1;
  for (int i = 0; i < generic->inputs.count && tc_generic_map_is_bijective(map); i++) {
    harmless_uses += generic->inputs.items[i] == tensor && tc_affine_maps_equal(&generic->maps[i], map);
  }
  if (tc_buffers_is_last_use(buffers, builder, tensor, harmless_uses)) return tc_buffers_seize(buffers, tensor);
  if (tc_generic_overwrites(generic, output)) return tc_buffers_allocate_like(buffers, builder, tensor);
  return tc_buffers_copy(buffers, builder, tensor);
}

static TcOp *convert_generic(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcStructured generic = tc_structured(buffers->arena, op);
  TcOpDraft draft = {.attributes = op->attributes};
  for (int i = 0; i < generic.inputs.count; i++) {
    TcValue *input = generic.inputs.items[i];
    TC_PUSH(buffers->arena, &draft.operands[0], tc_value_is_tensor(input) ? tc_buffers_read(buffers, input) : input);
  }
  for (int i = 0; i < generic.outputs.count; i++) {
    TcValue *output = op->results.count > 0 ? output_buffer(buffers, builder, &generic, i) : generic.outputs.items[i];
    TC_PUSH(buffers->arena, &draft.operands[1], output);
    if (op->results.count > 0) tc_buffers_bind(buffers, op->results.items[i], output, builder->block);
  }
  TcOp *rebuilt = tc_op_rebuild_from(op, &draft);
  if (op->results.count > 0) tc_op_set_attr(rebuilt, TC_INDEPENDENT, tc_attr_unit(op->context));
  return rebuilt;
}

static bool is_only_inserted_into(const TcValue *shared) {
  for (const TcUse *use = shared->uses; use; use = use->next) {
    if (!tc_op_is(use->user, TC_OP_TENSOR_PARALLEL_INSERT_SLICE) || use->index != 1) return false;
  }
  return true;
}

// Each insertion moves into the body and writes the result's buffer. Iterations that read a shared output read the
// tensor that it started as, so none sees another's writes.
static TcOp *convert_forall(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcBlock *body = tc_op_body(op, 0);
  TcBlock *insertions = tc_op_body(body->last, 0);
  TcValueList outputs = tc_op_operands(op, "outputs");
  for (int i = outputs.count - 1; i >= 0; i--) {
    TcValue *shared = body->arguments.items[body->arguments.count - 1];
    TcValue *memref = is_only_inserted_into(shared) ? tc_buffers_take(buffers, builder, outputs.items[i])
                                                    : tc_buffers_copy(buffers, builder, outputs.items[i]);
    tc_buffers_bind(buffers, op->results.items[i], memref, builder->block);
    TC_EACH_OP_SAFELY (insertion, insertions) {
      if (insertion->operands.items[1] != shared) continue;
      tc_op_set_operand(insertion, 1, op->results.items[i]);
      tc_op_move(insertion, body, body->last);
    }
    tc_value_replace_uses(shared, outputs.items[i]);
    tc_block_erase_argument(body, shared->index);
  }
  TcOpDraft draft = tc_op_draft(op);
  draft.operands[3] = (TcValueList){0};
  draft.results = (TcTypeList){0};
  return tc_op_rebuild_from(op, &draft);
}

static TcOp *convert_parallel_insertion(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  copy_into_slice(buffers, builder, op, tc_buffers_read(buffers, op->operands.items[1]));
  return NULL;
}

// Vector ops work on memrefs as they do on tensors, but give no result when they write.
static TcOp *convert_vector_access(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  bool writes = tc_value_is_tensor(tc_op_result(op));
  bool is_transfer = tc_op_is(op, TC_OP_VECTOR_TRANSFER_READ) || tc_op_is(op, TC_OP_VECTOR_TRANSFER_WRITE);
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *tensor = op->operands.items[i];
    if (!tc_value_is_tensor(tensor)) continue;
    TcValue *memref = writes        ? tc_buffers_take(buffers, builder, tensor)
                      : is_transfer ? tc_buffers_read(buffers, tensor)
                                    : tc_buffers_contiguous(buffers, builder, tensor);
    tc_op_set_operand(op, i, memref);
    if (writes) own_result(buffers, builder, op, memref);
  }
  if (writes) op->results.count = 0;
  return op;
}

// A mask holds one op, so any copy that the op needs is made outside it.
static TcOp *convert_mask(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcBlock *body = tc_op_body(op, 0);
  TcOp *masked = body->first;
  if (tc_buffer_rule(masked) != convert_vector_access) return unsupported(buffers, op, "masks no vector access");
  tc_value_replace_uses(tc_op_result(op), tc_op_result(masked));
  TcBuilder end = tc_builder_in(builder, body);
  tc_op_erase(body->last);
  convert_vector_access(buffers, builder, masked);
  tc_build(&end, TC_OP_VECTOR_YIELD, &(TcOpDraft){0});
  op->results.count = 0;
  return op;
}

static TcOp *convert_to_tensor(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *source = op->operands.items[0];
  if (source->type->rank == TC_UNRANKED) return unsupported(buffers, op, "needs a copy of a buffer of unknown rank");
  TcValue *memref = tc_container_create_like(builder, result_memref(op), source);
  tc_container_copy(builder, source, memref);
  return own_result(buffers, builder, op, memref);
}

static bool is_static_or(int64_t wanted, int64_t actual) {
  return wanted == TC_DYNAMIC || wanted == actual;
}

static bool may_be_row_major(TcContext *context, const TcType *memref) {
  int64_t offset, row_major_offset;
  int64_t strides[TC_MAX_RANK], row_major[TC_MAX_RANK];
  if (memref->space || !tc_memref_strides(memref, strides, &offset)) return false;
  tc_memref_strides(tc_contiguous_memref(context, memref), row_major, &row_major_offset);
  for (int i = 0; i < memref->rank; i++) {
    if (!is_static_or(strides[i], row_major[i])) return false;
  }
  return is_static_or(offset, row_major_offset);
}

// The program may write the buffer that it gets and keep it for ever, so it gets a copy that nothing here frees.
static TcOp *convert_to_buffer(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  if (!may_be_row_major(op->context, type)) return unsupported(buffers, op, "asks for a layout that is not row-major");
  return give_result(op, tc_container_cast(builder, tc_buffers_take(buffers, builder, op->operands.items[0]), type));
}

static TcOp *convert_materialize(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *source = op->operands.items[0];
  if (op->results.count == 0) {
    tc_container_copy(builder, tc_buffers_read(buffers, source), op->operands.items[1]);
    return NULL;
  }
  TcValue *memref = tc_buffers_take(buffers, builder, source);
  return own_result(buffers, builder, op, tc_container_cast(builder, memref, result_memref(op)));
}

// A get and a put keep their tensor, tied to its buffer by an op next to them. stage-transfers takes the pair apart.
static TcOp *convert_get(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *memref = tc_build_value(builder, TC_OP_MEMREF_ALLOC, result_memref(op), (TcValueList){0});
  TcOpDraft get = tc_op_draft(op);
  TcOpDraft store = {.operands = {TC_VALUES(tc_op_result(tc_build(builder, TC_OP_DIST_GET, &get)), memref)},
                     .attributes = TC_ATTRS({"writable", tc_attr_unit(op->context)})};
  tc_build(builder, TC_OP_BUFFERIZATION_MATERIALIZE_IN_DESTINATION, &store);
  return own_result(buffers, builder, op, memref);
}

static TcOp *convert_put(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  TcValue *tensor = tc_op_operand(op, "value");
  TcValueList memref = TC_VALUES(tc_buffers_contiguous(buffers, builder, tensor));
  tc_op_set_operand(op, tc_op_group(op, "value").start,
                    tc_build_value(builder, TC_OP_BUFFERIZATION_TO_TENSOR, tensor->type, memref));
  return op;
}

static TcOp *drop(TcBuffers *buffers, const TcBuilder *builder, TcOp *op) {
  (void)buffers, (void)builder, (void)op;
  return NULL;
}

static const struct {
  TcOpId op;
  TcBufferRule *rule;
} rules[] = {
    {TC_OP_ARITH_CONSTANT, convert_constant},
    {TC_OP_BUFFERIZATION_ALLOC_TENSOR, convert_empty},
    {TC_OP_BUFFERIZATION_DEALLOC_TENSOR, drop},
    {TC_OP_BUFFERIZATION_MATERIALIZE_IN_DESTINATION, convert_materialize},
    {TC_OP_BUFFERIZATION_TO_BUFFER, convert_to_buffer},
    {TC_OP_BUFFERIZATION_TO_TENSOR, convert_to_tensor},
    {TC_OP_DIST_GET, convert_get},
    {TC_OP_DIST_PUT, convert_put},
    {TC_OP_LINALG_GENERIC, convert_generic},
    {TC_OP_SCF_FORALL, convert_forall},
    {TC_OP_TENSOR_CAST, convert_reshape},
    {TC_OP_TENSOR_COLLAPSE_SHAPE, convert_reshape},
    {TC_OP_TENSOR_DIM, convert_dim},
    {TC_OP_TENSOR_EMPTY, convert_empty},
    {TC_OP_TENSOR_EXPAND_SHAPE, convert_reshape},
    {TC_OP_TENSOR_EXTRACT, convert_extract},
    {TC_OP_TENSOR_EXTRACT_SLICE, convert_extract_slice},
    {TC_OP_TENSOR_FROM_ELEMENTS, convert_from_elements},
    {TC_OP_TENSOR_INSERT, convert_insert},
    {TC_OP_TENSOR_INSERT_SLICE, convert_insert_slice},
    {TC_OP_TENSOR_PARALLEL_INSERT_SLICE, convert_parallel_insertion},
    {TC_OP_TENSOR_RANK, convert_rank},
    {TC_OP_TENSOR_RESHAPE, convert_reshape},
    {TC_OP_UB_POISON, convert_empty},
    {TC_OP_VECTOR_GATHER, convert_vector_access},
    {TC_OP_VECTOR_MASK, convert_mask},
    {TC_OP_VECTOR_SCATTER, convert_vector_access},
    {TC_OP_VECTOR_TRANSFER_READ, convert_vector_access},
    {TC_OP_VECTOR_TRANSFER_WRITE, convert_vector_access},
};

TcBufferRule *tc_buffer_rule(const TcOp *op) {
  for (int i = 0; i < TC_COUNT(rules); i++) {
    if (tc_op_is(op, rules[i].op)) return rules[i].rule;
  }
  return NULL;
}
