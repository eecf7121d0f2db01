// Which buffer holds each tensor of a function that is being bufferized, and who owns it.
//
// Ops are converted in order, and a converted op no longer uses tensors. So the uses that a tensor has left are just
// those still to come. A buffer belongs to at most one block. That block alone may write it, once no tensor in it has a
// use left, and frees it at that point unless it has handed it on.
#pragma once

#include "ir/builder.h"

typedef struct TcBuffers {
  TcArena *arena;
  TcError *error; // Set when a tensor cannot be handled. The conversion stops after the op.
  TcOp *function;
  TC_LIST(struct TcBinding *) bindings; // By the id of a tensor.
  TC_LIST(struct TcOwned *) owned;
} TcBuffers;

// The memref that holds a tensor, for reading.
TcValue *tc_buffers_read(TcBuffers *buffers, const TcValue *tensor);
// The same with a row-major layout, which may take a copy.
TcValue *tc_buffers_contiguous(TcBuffers *buffers, const TcBuilder *builder, TcValue *tensor);
// The same, and the buffer is never written or freed.
TcValue *tc_buffers_pin(TcBuffers *buffers, const TcBuilder *builder, TcValue *tensor);

// Whether the builder's block owns all the tensor's buffer, and no more than `uses` uses of its tensors are left.
bool tc_buffers_is_last_use(TcBuffers *buffers, const TcBuilder *builder, const TcValue *tensor, int uses);
// Passes the tensor's own buffer to the caller, after tc_buffers_is_last_use.
TcValue *tc_buffers_seize(TcBuffers *buffers, const TcValue *tensor);
// A buffer with the tensor's value that the caller owns: the tensor's own at its last use, else a copy.
TcValue *tc_buffers_take(TcBuffers *buffers, const TcBuilder *builder, TcValue *tensor);
// A new buffer with the tensor's shape, or with its value too.
TcValue *tc_buffers_allocate_like(TcBuffers *buffers, const TcBuilder *builder, const TcValue *tensor);
TcValue *tc_buffers_copy(TcBuffers *buffers, const TcBuilder *builder, const TcValue *tensor);

// Puts a tensor in a buffer of its own. With no owner it is borrowed: never written, and never freed.
// With no tensor, it is a temporary that is freed after the current op.
void tc_buffers_bind(TcBuffers *buffers, TcValue *tensor, TcValue *memref, TcBlock *owner);
// Puts a tensor in a view of the buffer that holds `source`.
void tc_buffers_bind_view(TcBuffers *buffers, TcValue *tensor, TcValue *view, const TcValue *source);
// Turns the tensors among some results or block arguments into memrefs where they stand.
void tc_buffers_retype(TcBuffers *buffers, TcValueList values, TcBlock *owner);

// Frees the buffers of the builder's block whose tensors have no use left.
void tc_buffers_free_unused(TcBuffers *buffers, const TcBuilder *builder);
