// Lays the scratch buffers of each function of a block out in one buffer, which map-to-threads makes shared memory.
// Buffers that are not live together may overlap.
//
//   %a = memref.alloca() : memref<512xf32>          %all = memref.alloca() : memref<3072xi8>
//   %b = memref.alloca() : memref<512xf16>    =>    %a = memref.view %all[%c0][]    %b = memref.view %all[%c2048][]
#include "compiler/build/rewrite.h"
#include "compiler/passes/cuda/blocks.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

// Up to ROOM_TO_SPARE, buffers stay apart even if they need not, since reuse takes a barrier.
enum { ALIGNMENT = 128, ROOM_TO_SPARE = 16 * 1024 };

typedef struct Buffer {
  TcOp *allocation;
  int first; // Its life, as places in the text.
  int last;
  int64_t offset;
} Buffer;

typedef TC_LIST(Buffer) BufferList;

// A buffer that a loop reads, but that is filled before it, lives to the end of the loop. One that leaves the block
// in which it is filled lives throughout.
static Buffer life_of(TcOp *allocation, const int *places) {
  const TcUse *uses = tc_op_result(allocation)->uses;
  const TcOp *first = uses->user;
  for (const TcUse *use = uses; use; use = use->next) {
    if (places[use->user->id] < places[first->id]) first = use->user;
  }
  Buffer buffer = {allocation, .first = places[first->id]};
  for (const TcUse *use = uses; use; use = use->next) {
    const TcOp *user = tc_op_ancestor_in(first->block, use->user);
    if (!user || !user->next) return (Buffer){allocation, .last = INT_MAX};
    if (places[user->next->id] > buffer.last) buffer.last = places[user->next->id];
  }
  return buffer;
}

static int compare_starts(const void *a, const void *b) {
  return ((const Buffer *)a)->first - ((const Buffer *)b)->first;
}

static BufferList find_buffers(TcArena *arena, const TcOp *function) {
  TcOpList ops = tc_op_collect(arena, function);
  int *places = TC_NEW_ARRAY(arena, int, function->context->op_count);
  for (int i = 0; i < ops.count; i++) places[ops.items[i]->id] = i;
  BufferList buffers = {0};
  for (int i = 0; i < ops.count; i++) {
    if (tc_is_scratch_allocation(ops.items[i]) && tc_op_result(ops.items[i])->uses)
      TC_PUSH(arena, &buffers, life_of(ops.items[i], places));
  }
  if (buffers.count > 0) qsort(buffers.items, (size_t)buffers.count, sizeof(Buffer), compare_starts);
  return buffers;
}

// Each group of buffers whose lives overlap goes after the last group, or else at the start. Gives the bytes needed.
static int64_t place(BufferList buffers) {
  int64_t total = 0;
  int64_t next = 0;
  for (int first = 0, end = 0; first < buffers.count; first = end) {
    int64_t size = 0;
    for (int last = buffers.items[first].last; end < buffers.count && buffers.items[end].first < last; end++) {
      Buffer *buffer = &buffers.items[end];
      buffer->offset = size;
      size += (tc_byte_count(tc_op_result(buffer->allocation)->type) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
      if (buffer->last > last) last = buffer->last;
    }
    if (next + size > ROOM_TO_SPARE && next + size > total) next = 0;
    for (int i = first; i < end; i++) buffers.items[i].offset += next;
    next += size;
    if (next > total) total = next;
  }
  return total;
}

static void allocate_in(TcArena *arena, const TcOp *function) {
  TcContext *context = function->context;
  BufferList buffers = find_buffers(arena, function);
  if (buffers.count == 0) return;
  int64_t size = place(buffers);
  TcBuilder builder = tc_builder_before(tc_op_body(function, 0)->first);
  TcValue *all =
      tc_build_scratch(&builder, tc_type_shaped(context, TC_TYPE_TENSOR, 1, &size, tc_type_integer(context, 8)));
  for (int i = 0; i < buffers.count; i++) {
    TcOp *allocation = buffers.items[i].allocation;
    assert(buffers.items[i].offset % ALIGNMENT == 0);
    assert(buffers.items[i].offset + tc_byte_count(tc_op_result(allocation)->type) <= size);
    builder = tc_builder_before(allocation);
    TcValue *offset = tc_build_index(&builder, buffers.items[i].offset);
    TcValue *view = tc_build_value(&builder, TC_OP_MEMREF_VIEW, tc_op_result(allocation)->type, TC_VALUES(all, offset));
    tc_op_set_attr(view->op, TC_SCRATCH_MARK, tc_attr_unit(context));
    tc_op_replace(allocation, TC_VALUES(view));
  }
}

static bool allocate_shared_memory(TcPassRun *run, TcOp *module) {
  TcOpList functions = tc_functions_in(run->scratch, module);
  for (int i = 0; i < functions.count; i++) {
    if (tc_block_size(functions.items[i]) > 1) allocate_in(run->scratch, functions.items[i]);
  }
  return true;
}

const TcPass tc_pass_allocate_shared_memory = {
    .name = "allocate-shared-memory",
    .summary = "Lays out the scratch buffers of a block in one buffer.",
    .needs = "no-tt no-linalg no-vector no-scf.parallel laid-out-tiles",
    .produces = "placed-scratch",
    .invalidates = "ordered-accesses",
    .creates = "arith memref",
    .needs_module = true,
    .run = allocate_shared_memory,
};
