// The memref dialect: buffers, views of them, and accesses to single elements.
#include "compiler/codegen/emitter.h"

#include "ir/dialects/tensor/slices.h"

enum { BUFFER_ALIGNMENT = 64, LARGEST_SLOT = 1 << 28 };

typedef struct View {
  LLVMValueRef buffer;
  LLVMValueRef offset; // In elements, as are the strides.
  LLVMValueRef sizes[TC_MAX_RANK];
  LLVMValueRef strides[TC_MAX_RANK];
} View;

static LLVMValueRef times(TcEmitter *emitter, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildMul(emitter->builder, a, b, "");
}

static LLVMValueRef word(TcEmitter *emitter, const TcValue *memref, int position, int64_t known) {
  if (known != TC_DYNAMIC) return tc_llvm_index(emitter, known);
  return LLVMBuildExtractValue(emitter->builder, tc_llvm_value(emitter, memref), (unsigned)position, "");
}

// What the type fixes is a constant.
static View view_of(TcEmitter *emitter, const TcValue *memref) {
  const TcType *type = memref->type;
  int64_t strides[TC_MAX_RANK];
  int64_t offset = 0;
  tc_memref_strides(type, strides, &offset);
  View view = {.buffer = word(emitter, memref, TC_MEMREF_BUFFER, TC_DYNAMIC),
               .offset = word(emitter, memref, TC_MEMREF_OFFSET, offset)};
  for (int i = 0; i < type->rank; i++) {
    view.sizes[i] = word(emitter, memref, TC_MEMREF_SIZES + i, type->shape[i]);
    view.strides[i] = word(emitter, memref, TC_MEMREF_SIZES + type->rank + i, strides[i]);
  }
  return view;
}

static LLVMValueRef pack(TcEmitter *emitter, const View *view, const TcType *type) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef words = LLVMGetPoison(tc_llvm_type(emitter, type));
  words = LLVMBuildInsertValue(builder, words, view->buffer, TC_MEMREF_BUFFER, "");
  words = LLVMBuildInsertValue(builder, words, view->offset, TC_MEMREF_OFFSET, "");
  for (int i = 0; i < type->rank; i++) {
    words = LLVMBuildInsertValue(builder, words, view->sizes[i], (unsigned)(TC_MEMREF_SIZES + i), "");
    words = LLVMBuildInsertValue(builder, words, view->strides[i], (unsigned)(TC_MEMREF_SIZES + type->rank + i), "");
  }
  return words;
}

static bool define_view(TcEmitter *emitter, const TcOp *op, const View *view) {
  return tc_llvm_define(emitter, op, pack(emitter, view, tc_op_result(op)->type));
}

static View source_view(TcEmitter *emitter, const TcOp *op) {
  return view_of(emitter, op->operands.items[0]);
}

LLVMValueRef tc_llvm_first_element(TcEmitter *emitter, const TcValue *memref) {
  View view = view_of(emitter, memref);
  return tc_llvm_advance(emitter, memref->type->element, view.buffer, view.offset);
}

// Gives the view row-major strides, and returns the number of its elements.
static LLVMValueRef make_dense(TcEmitter *emitter, View *view, int rank) {
  LLVMValueRef count = tc_llvm_index(emitter, 1);
  for (int i = rank - 1; i >= 0; i--) {
    view->strides[i] = count;
    count = times(emitter, count, view->sizes[i]);
  }
  return count;
}

// A dense view in the result's shape, with no buffer yet.
static View new_view(TcEmitter *emitter, const TcOp *op, TcValueList dynamic_sizes, LLVMValueRef *count) {
  const TcType *type = tc_op_result(op)->type;
  View view = {.offset = tc_llvm_index(emitter, 0)};
  for (int i = 0, next = 0; i < type->rank; i++) {
    view.sizes[i] = type->shape[i] == TC_DYNAMIC ? tc_llvm_value(emitter, dynamic_sizes.items[next++])
                                                 : tc_llvm_index(emitter, type->shape[i]);
  }
  *count = make_dense(emitter, &view, type->rank);
  return view;
}

bool tc_llvm_define_dense(TcEmitter *emitter, const TcOp *op, LLVMValueRef buffer) {
  LLVMValueRef count = NULL;
  View view = new_view(emitter, op, (TcValueList){0}, &count);
  view.buffer = buffer;
  return define_view(emitter, op, &view);
}

static LLVMValueRef stack_buffer(TcEmitter *emitter, const TcOp *op, LLVMValueRef size) {
  LLVMTypeRef byte = tc_llvm_int_type(emitter, 8);
  const TcOp *parent = tc_op_parent(op);
  bool is_made_once = tc_op_has_trait(parent, TC_FUNCTION) && op->block == tc_op_body(parent, 0);
  // What a trip of scf.for allocates ends with the trip, so one slot serves them all.
  is_made_once |= emitter->device && !tc_llvm_may_repeat_forever(op);
  uint64_t known = LLVMIsAConstantInt(size) ? LLVMConstIntGetZExtValue(size) : UINT64_MAX;
  if (known <= LARGEST_SLOT) emitter->stack_size += (int64_t)known + BUFFER_ALIGNMENT;
  LLVMValueRef buffer = is_made_once && known <= LARGEST_SLOT ? tc_llvm_slot(emitter, LLVMArrayType2(byte, known))
                                                              : LLVMBuildArrayAlloca(emitter->builder, byte, size, "");
  LLVMSetAlignment(buffer, BUFFER_ALIGNMENT);
  return buffer;
}

static bool emit_allocation(TcEmitter *emitter, const TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  if (type->layout) return tc_op_unsupported(op, emitter->error, "cannot be compiled with a layout");
  LLVMValueRef count = NULL;
  View view = new_view(emitter, op, tc_op_operands(op, "dynamicSizes"), &count);
  LLVMValueRef size = times(emitter, count, tc_llvm_index(emitter, tc_type_byte_size(type->element)));
  view.buffer = tc_op_is(op, TC_OP_MEMREF_ALLOCA) ? stack_buffer(emitter, op, size)
                                                  : tc_llvm_service(emitter, offsetof(TcNativeProgram, allocate),
                                                                    tc_llvm_pointer_type(emitter), &size, 1);
  return define_view(emitter, op, &view);
}

static bool emit_dealloc(TcEmitter *emitter, const TcOp *op) {
  tc_llvm_service(emitter, offsetof(TcNativeProgram, release), NULL,
                  TC_LLVM_ARGUMENTS(source_view(emitter, op).buffer));
  return true;
}

// NULL if the text gives no elements.
static LLVMValueRef initial_bytes(TcEmitter *emitter, const TcAttr *value, const TcType *type) {
  size_t element_size = (size_t)tc_type_byte_size(type->element);
  size_t size = (size_t)tc_type_element_count(type) * element_size;
  if (!value || size > LARGEST_SLOT) return NULL;
  if (value->kind != TC_ATTR_DENSE) return LLVMConstNull(LLVMArrayType2(tc_llvm_int_type(emitter, 8), size));
  if (!value->dense.bytes) return NULL;
  char *bytes = tc_arena_allocate(&emitter->arena, size + 1);
  for (size_t i = 0; i < size; i++) bytes[i] = (char)value->dense.bytes[value->dense.is_splat ? i % element_size : i];
  return size <= UINT32_MAX ? LLVMConstStringInContext(emitter->context, bytes, (unsigned)size, true) : NULL;
}

static bool emit_get_global(TcEmitter *emitter, const TcOp *op) {
  const TcOp *global = tc_symbol_lookup(op, tc_op_string(op, "name"));
  if (!global || !emitter->symbols[global->id]) {
    LLVMValueRef bytes =
        global ? initial_bytes(emitter, tc_op_attr(global, "initial_value"), tc_op_result(op)->type) : NULL;
    if (!bytes) return tc_op_unsupported(op, emitter->error, "names a global whose elements cannot be compiled");
    LLVMValueRef buffer = emitter->symbols[global->id] = LLVMAddGlobal(emitter->module, LLVMTypeOf(bytes), "global");
    LLVMSetInitializer(buffer, bytes);
    LLVMSetLinkage(buffer, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(buffer, tc_op_flag(global, "constant"));
    LLVMSetAlignment(buffer, BUFFER_ALIGNMENT);
  }
  return tc_llvm_define_dense(emitter, op, emitter->symbols[global->id]);
}

static LLVMValueRef element_address(TcEmitter *emitter, const TcOp *op) {
  const TcValue *memref = tc_op_operand(op, "memref");
  View view = view_of(emitter, memref);
  TcValueList indices = tc_op_operands(op, "indices");
  for (int i = 0; i < indices.count; i++) {
    LLVMValueRef distance = times(emitter, tc_llvm_value(emitter, indices.items[i]), view.strides[i]);
    view.offset = LLVMBuildAdd(emitter->builder, view.offset, distance, "");
  }
  return tc_llvm_advance(emitter, memref->type->element, view.buffer, view.offset);
}

static bool emit_load(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_define(emitter, op, tc_llvm_load(emitter, tc_op_result(op)->type, element_address(emitter, op)));
}

static bool emit_store(TcEmitter *emitter, const TcOp *op) {
  const TcValue *value = tc_op_operand(op, "value");
  tc_llvm_store(emitter, value->type, tc_llvm_value(emitter, value), element_address(emitter, op));
  return true;
}

static bool emit_atomic(TcEmitter *emitter, const TcOp *op) {
  static const char *const spellings[][2] = {
      {"assign", "exchange"}, {"maxs", "maxsi"}, {"maxu", "maxui"}, {"mins", "minsi"}, {"minu", "minui"},
  };
  const char *kind = tc_op_string(op, "kind");
  for (int i = 0; i < TC_COUNT(spellings); i++) {
    if (strcmp(kind, spellings[i][0]) == 0) kind = spellings[i][1];
  }
  LLVMValueRef old =
      tc_llvm_atomic(emitter, op, kind, element_address(emitter, op), tc_llvm_operand(emitter, op, "value"));
  return old && tc_llvm_define(emitter, op, old);
}

static bool emit_copy(TcEmitter *emitter, const TcOp *op) {
  const TcType *type = op->operands.items[0]->type;
  LLVMValueRef arguments[] = {tc_llvm_index(emitter, tc_type_byte_size(type->element)),
                              tc_llvm_index(emitter, type->rank), NULL, NULL};
  for (int i = 0; i < 2; i++) {
    arguments[2 + i] = tc_llvm_slot(emitter, tc_llvm_type(emitter, type));
    LLVMBuildStore(emitter->builder, tc_llvm_value(emitter, op->operands.items[i]), arguments[2 + i]);
  }
  tc_llvm_service(emitter, offsetof(TcNativeProgram, copy), NULL, arguments, TC_COUNT(arguments));
  return true;
}

static bool emit_dim(TcEmitter *emitter, const TcOp *op) {
  View view = source_view(emitter, op);
  LLVMValueRef size = tc_llvm_index(emitter, 0);
  for (int i = 0; i < op->operands.items[0]->type->rank; i++) {
    LLVMValueRef is_meant =
        LLVMBuildICmp(emitter->builder, LLVMIntEQ, tc_llvm_operand(emitter, op, "axis"), tc_llvm_index(emitter, i), "");
    size = LLVMBuildSelect(emitter->builder, is_meant, view.sizes[i], size, "");
  }
  return tc_llvm_define(emitter, op, size);
}

static bool emit_rank(TcEmitter *emitter, const TcOp *op) {
  return tc_llvm_define(emitter, op, tc_llvm_index(emitter, op->operands.items[0]->type->rank));
}

static bool emit_metadata(TcEmitter *emitter, const TcOp *op) {
  View view = source_view(emitter, op);
  int rank = op->operands.items[0]->type->rank;
  TcValue *const *results = op->results.items;
  emitter->values[results[TC_MEMREF_OFFSET]->id] = view.offset;
  for (int i = 0; i < rank; i++) {
    emitter->values[results[TC_MEMREF_SIZES + i]->id] = view.sizes[i];
    emitter->values[results[TC_MEMREF_SIZES + rank + i]->id] = view.strides[i];
  }
  view.offset = tc_llvm_index(emitter, 0);
  return define_view(emitter, op, &view);
}

static bool emit_same_views(TcEmitter *emitter, const TcOp *op) {
  for (int i = 0; i < op->results.count; i++)
    emitter->values[op->results.items[i]->id] = tc_llvm_value(emitter, op->operands.items[i]);
  return true;
}

static void read_mixed(TcEmitter *emitter, const TcOp *op, const char *group, const char *attribute,
                       LLVMValueRef *values) {
  TcMixed entries[TC_MAX_RANK];
  int count = tc_mixed_read(op, group, attribute, entries);
  for (int i = 0; i < count; i++) values[i] = tc_llvm_mixed(emitter, entries[i]);
}

// The sizes and strides that the op lists, on its source's buffer.
static View listed_view(TcEmitter *emitter, const TcOp *op, LLVMValueRef *offsets) {
  View view = source_view(emitter, op);
  read_mixed(emitter, op, "offsets", "static_offsets", offsets);
  read_mixed(emitter, op, "sizes", "static_sizes", view.sizes);
  read_mixed(emitter, op, "strides", "static_strides", view.strides);
  return view;
}

static bool emit_reinterpret_cast(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef offsets[TC_MAX_RANK] = {0};
  View view = listed_view(emitter, op, offsets);
  view.offset = offsets[0];
  return define_view(emitter, op, &view);
}

static bool emit_subview(TcEmitter *emitter, const TcOp *op) {
  LLVMValueRef offsets[TC_MAX_RANK] = {0};
  View source = source_view(emitter, op);
  View listed = listed_view(emitter, op, offsets);
  View view = source;
  for (int i = 0; i < op->operands.items[0]->type->rank; i++)
    view.offset = LLVMBuildAdd(emitter->builder, view.offset, times(emitter, offsets[i], source.strides[i]), "");
  int axes[TC_MAX_RANK];
  tc_slice_kept_axes(op, tc_op_result(op)->type, axes);
  for (int i = 0; i < tc_op_result(op)->type->rank; i++) {
    view.sizes[i] = listed.sizes[axes[i]];
    view.strides[i] = times(emitter, listed.strides[axes[i]], source.strides[axes[i]]);
  }
  return define_view(emitter, op, &view);
}

static bool emit_transpose(TcEmitter *emitter, const TcOp *op) {
  View source = source_view(emitter, op);
  View view = source;
  const TcAffineMap *map = &tc_op_attr(op, "permutation")->map;
  for (int i = 0; i < map->results.count; i++) {
    view.sizes[i] = source.sizes[map->results.items[i]->value];
    view.strides[i] = source.strides[map->results.items[i]->value];
  }
  return define_view(emitter, op, &view);
}

static bool emit_collapse_shape(TcEmitter *emitter, const TcOp *op) {
  View source = source_view(emitter, op);
  View view = source;
  LLVMValueRef one = tc_llvm_index(emitter, 1);
  for (int i = 0; i < tc_op_result(op)->type->rank; i++) {
    TcRange group = tc_reassociation_group(op, i);
    view.sizes[i] = one;
    view.strides[i] = source.strides[group.start];
    for (int j = group.start; j < group.start + group.count; j++) {
      LLVMValueRef is_unit = LLVMBuildICmp(emitter->builder, LLVMIntEQ, source.sizes[j], one, "");
      view.sizes[i] = times(emitter, view.sizes[i], source.sizes[j]);
      view.strides[i] = LLVMBuildSelect(emitter->builder, is_unit, view.strides[i], source.strides[j], "");
    }
  }
  return define_view(emitter, op, &view);
}

// Where the op lists no sizes, a group has at most one that is dynamic: what the others leave.
static LLVMValueRef remaining_size(TcEmitter *emitter, const TcType *type, TcRange group, LLVMValueRef whole) {
  int64_t others = 1;
  for (int i = group.start; i < group.start + group.count; i++) others *= type->shape[i] > 0 ? type->shape[i] : 1;
  return LLVMBuildUDiv(emitter->builder, whole, tc_llvm_index(emitter, others), "");
}

static bool emit_expand_shape(TcEmitter *emitter, const TcOp *op) {
  const TcType *type = tc_op_result(op)->type;
  View source = source_view(emitter, op);
  View view = {.buffer = source.buffer, .offset = source.offset};
  read_mixed(emitter, op, "output_shape", "static_output_shape", view.sizes);
  for (int i = 0; i < type->rank; i++) {
    view.strides[i] = tc_llvm_index(emitter, 1);
    if (type->shape[i] != TC_DYNAMIC) view.sizes[i] = tc_llvm_index(emitter, type->shape[i]);
  }
  for (int i = 0; i < op->operands.items[0]->type->rank; i++) {
    TcRange group = tc_reassociation_group(op, i);
    LLVMValueRef stride = source.strides[i];
    for (int j = group.start + group.count - 1; j >= group.start; j--) {
      if (!view.sizes[j]) view.sizes[j] = remaining_size(emitter, type, group, source.sizes[i]);
      view.strides[j] = stride;
      stride = times(emitter, stride, view.sizes[j]);
    }
  }
  return define_view(emitter, op, &view);
}

static bool emit_reshape(TcEmitter *emitter, const TcOp *op) {
  const TcValue *shape = tc_op_operand(op, "shape");
  const TcType *element = shape->type->element;
  View view = {.buffer = tc_llvm_first_element(emitter, op->operands.items[0]), .offset = tc_llvm_index(emitter, 0)};
  int rank = tc_op_result(op)->type->rank;
  for (int i = 0; i < rank; i++) {
    LLVMValueRef distance = times(emitter, tc_llvm_index(emitter, i), view_of(emitter, shape).strides[0]);
    LLVMValueRef size = tc_llvm_load(
        emitter, element, tc_llvm_advance(emitter, element, tc_llvm_first_element(emitter, shape), distance));
    view.sizes[i] = LLVMBuildIntCast2(emitter->builder, size, tc_llvm_int_type(emitter, 64), true, "");
  }
  make_dense(emitter, &view, rank);
  return define_view(emitter, op, &view);
}

static bool emit_view(TcEmitter *emitter, const TcOp *op) {
  const TcValue *source = op->operands.items[0];
  LLVMValueRef count = NULL;
  View view = new_view(emitter, op, tc_op_operands(op, "dynamicSizes"), &count);
  view.buffer = tc_llvm_advance(emitter, source->type->element, tc_llvm_first_element(emitter, source),
                                tc_llvm_operand(emitter, op, "byte_shift"));
  return define_view(emitter, op, &view);
}

const TcOpEmitter tc_llvm_memref_ops[] = {
    {TC_OP_MEMREF_ALLOC, emit_allocation},
    {TC_OP_MEMREF_ALLOCA, emit_allocation},
    {TC_OP_MEMREF_DEALLOC, emit_dealloc},
    {TC_OP_MEMREF_GET_GLOBAL, emit_get_global},
    {TC_OP_MEMREF_LOAD, emit_load},
    {TC_OP_MEMREF_STORE, emit_store},
    {TC_OP_MEMREF_ATOMIC_RMW, emit_atomic},
    {TC_OP_MEMREF_COPY, emit_copy},
    {TC_OP_MEMREF_DIM, emit_dim},
    {TC_OP_MEMREF_RANK, emit_rank},
    {TC_OP_MEMREF_EXTRACT_STRIDED_METADATA, emit_metadata},
    {TC_OP_MEMREF_CAST, emit_same_views},
    {TC_OP_MEMREF_MEMORY_SPACE_CAST, emit_same_views},
    {TC_OP_MEMREF_ASSUME_ALIGNMENT, emit_same_views},
    {TC_OP_MEMREF_DISTINCT_OBJECTS, emit_same_views},
    {TC_OP_MEMREF_PREFETCH, emit_same_views},
    {TC_OP_MEMREF_REINTERPRET_CAST, emit_reinterpret_cast},
    {TC_OP_MEMREF_SUBVIEW, emit_subview},
    {TC_OP_MEMREF_TRANSPOSE, emit_transpose},
    {TC_OP_MEMREF_COLLAPSE_SHAPE, emit_collapse_shape},
    {TC_OP_MEMREF_EXPAND_SHAPE, emit_expand_shape},
    {TC_OP_MEMREF_RESHAPE, emit_reshape},
    {TC_OP_MEMREF_VIEW, emit_view},
    {0},
};
