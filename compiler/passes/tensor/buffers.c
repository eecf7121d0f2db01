#include "compiler/passes/tensor/buffers.h"

#include "compiler/build/containers.h"

typedef struct TcOwned {
  TcValue *memref;
  TcBlock *owner; // NULL once it has been handed on.
  TcValueList tensors;
} TcOwned;

typedef struct TcBinding {
  TcValue *memref; // It has a layout exactly when it may be less than the whole buffer.
  TcOwned *buffer; // NULL if borrowed.
} TcBinding;

static TcBinding **slot_of(TcBuffers *buffers, const TcValue *tensor) {
  while (buffers->bindings.count <= tensor->id) TC_PUSH(buffers->arena, &buffers->bindings, NULL);
  return &buffers->bindings.items[tensor->id];
}

static void bind(TcBuffers *buffers, TcValue *tensor, TcValue *memref, TcOwned *buffer) {
  TcBinding *binding = TC_NEW(buffers->arena, TcBinding);
  *binding = (TcBinding){memref, buffer};
  *slot_of(buffers, tensor) = binding;
  if (buffer) TC_PUSH(buffers->arena, &buffer->tensors, tensor);
}

static TcBinding *binding_of(TcBuffers *buffers, const TcValue *tensor) {
  TcBinding **slot = slot_of(buffers, tensor);
  if (*slot) return *slot;
  TcContext *context = buffers->function->context;
  tc_op_unsupported(buffers->function, buffers->error, "has an unreachable block that uses a later tensor");
  *slot = TC_NEW(buffers->arena, TcBinding);
  (*slot)->memref = tc_value_create(context, tc_contiguous_memref(context, tensor->type));
  return *slot;
}

void tc_buffers_bind(TcBuffers *buffers, TcValue *tensor, TcValue *memref, TcBlock *owner) {
  TcOwned *buffer = NULL;
  if (owner) {
    buffer = TC_NEW(buffers->arena, TcOwned);
    *buffer = (TcOwned){.memref = memref, .owner = owner};
    TC_PUSH(buffers->arena, &buffers->owned, buffer);
  }
  if (tensor) bind(buffers, tensor, memref, buffer);
}

void tc_buffers_bind_view(TcBuffers *buffers, TcValue *tensor, TcValue *view, const TcValue *source) {
  bind(buffers, tensor, view, binding_of(buffers, source)->buffer);
}

void tc_buffers_retype(TcBuffers *buffers, TcValueList values, TcBlock *owner) {
  TcContext *context = buffers->function->context;
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    if (value->type->kind != TC_TYPE_TENSOR) continue;
    TcValue *stand_in = tc_value_create(context, value->type);
    tc_value_replace_uses(value, stand_in);
    value->type = tc_contiguous_memref(context, value->type);
    tc_buffers_bind(buffers, stand_in, value, owner);
  }
}

TcValue *tc_buffers_read(TcBuffers *buffers, const TcValue *tensor) {
  return binding_of(buffers, tensor)->memref;
}

TcValue *tc_buffers_allocate_like(TcBuffers *buffers, const TcBuilder *builder, const TcValue *tensor) {
  TcValue *model = tc_buffers_read(buffers, tensor);
  if (tensor->type->rank != TC_UNRANKED) {
    return tc_container_create_like(builder, tc_contiguous_memref(builder->context, tensor->type), model);
  }
  tc_op_unsupported(builder->before, buffers->error, "needs a copy of a tensor whose rank is unknown");
  return model;
}

TcValue *tc_buffers_copy(TcBuffers *buffers, const TcBuilder *builder, const TcValue *tensor) {
  TcValue *copy = tc_buffers_allocate_like(buffers, builder, tensor);
  if (!tc_op_is(tensor->op, TC_OP_TENSOR_EMPTY)) {
    tc_container_copy(builder, tc_buffers_read(buffers, tensor), copy);
  }
  return copy;
}

TcValue *tc_buffers_contiguous(TcBuffers *buffers, const TcBuilder *builder, TcValue *tensor) {
  TcValue *memref = tc_buffers_read(buffers, tensor);
  if (!memref->type->layout) return memref;
  TcValue *copy = tc_buffers_copy(buffers, builder, tensor);
  tc_buffers_bind(buffers, NULL, copy, builder->block);
  return copy;
}

TcValue *tc_buffers_pin(TcBuffers *buffers, const TcBuilder *builder, TcValue *tensor) {
  TcBinding *binding = binding_of(buffers, tensor);
  if (binding->memref->type->layout) return tc_buffers_copy(buffers, builder, tensor);
  if (binding->buffer) binding->buffer->owner = NULL;
  return binding->memref;
}

static bool has_more_uses_than(const TcOwned *buffer, int limit) {
  int count = 0;
  for (int i = 0; i < buffer->tensors.count; i++) {
    for (const TcUse *use = buffer->tensors.items[i]->uses; use; use = use->next) {
      if (++count > limit) return true;
    }
  }
  return false;
}

bool tc_buffers_is_last_use(TcBuffers *buffers, const TcBuilder *builder, const TcValue *tensor, int uses) {
  // What scf.reduce combines passes between the iterations of a parallel loop, so writing it would be a race.
  if (tc_op_is(builder->block->region->op, TC_OP_SCF_REDUCE)) return false;
  const TcBinding *binding = binding_of(buffers, tensor);
  return binding->buffer && binding->buffer->owner == builder->block && !binding->memref->type->layout &&
         !has_more_uses_than(binding->buffer, uses);
}

TcValue *tc_buffers_seize(TcBuffers *buffers, const TcValue *tensor) {
  TcBinding *binding = binding_of(buffers, tensor);
  binding->buffer->owner = NULL;
  return binding->memref;
}

TcValue *tc_buffers_take(TcBuffers *buffers, const TcBuilder *builder, TcValue *tensor) {
  if (tc_buffers_is_last_use(buffers, builder, tensor, 1)) return tc_buffers_seize(buffers, tensor);
  return tc_buffers_copy(buffers, builder, tensor);
}

static void free_buffer(const TcBuilder *builder, TcValue *memref) {
  if (!memref->uses && tc_op_is(memref->op, TC_OP_MEMREF_ALLOC)) {
    tc_op_erase(memref->op);
  } else {
    tc_container_free(builder, memref);
  }
}

void tc_buffers_free_unused(TcBuffers *buffers, const TcBuilder *builder) {
  int kept = 0;
  for (int i = 0; i < buffers->owned.count; i++) {
    TcOwned *buffer = buffers->owned.items[i];
    if (buffer->owner == builder->block && !has_more_uses_than(buffer, 0)) {
      free_buffer(builder, buffer->memref);
    } else if (buffer->owner) {
      buffers->owned.items[kept++] = buffer;
    }
  }
  buffers->owned.count = kept;
}
