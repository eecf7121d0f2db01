#include "compiler/passes/dist/staging.h"

#include "compiler/build/index_math.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/scratch.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/dist/distributed.h"

enum { WIDEST_ELEMENT = 8 };

typedef struct Axis {
  int64_t size;
  int64_t window_stride;
  int64_t local_stride;
} Axis;

// The columns, then the rows, then any further axes that the box needs.
typedef struct Axes {
  Axis items[TC_MAX_RANK + 2];
  int count;
} Axes;

bool tc_staging_capacity(TcPassRun *run, int64_t *capacity) {
  *capacity = tc_pass_int_option(run, "capacity");
  return *capacity >= WIDEST_ELEMENT ||
         tc_error(run->error, "capacity is a number of bytes, and must be at least %d", WIDEST_ELEMENT);
}

// A dimension joins the axis inside it if that one ends just where the next index starts.
static Axes flatten(const TcType *window, const TcType *box) {
  Axes axes = {.items = {{1, 1, 1}}, .count = 1};
  Axis next = axes.items[0];
  for (int i = 1; i <= box->rank; i++) {
    Axis *inner = &axes.items[axes.count - 1];
    next.size = box->shape[box->rank - i];
    if (inner->size * inner->window_stride == next.window_stride) {
      inner->size *= next.size;
    } else if (next.size > 1) {
      axes.items[axes.count++] = next;
    }
    next.window_stride *= window->shape[window->rank - i];
    next.local_stride *= next.size;
  }
  if (axes.count == 1) axes.items[axes.count++] = (Axis){1, next.window_stride, next.local_stride};
  return axes;
}

static TcValue *advance(const TcBuilder *builder, TcValue *offset, TcValue *index, int64_t stride) {
  return tc_index_add(builder, offset, tc_index_mul(builder, index, tc_build_index(builder, stride)));
}

// Gives how much of the axis is left at each step.
static TcValue *step_along(TcChunks *chunks, Axis axis, int64_t step) {
  const TcBuilder *inside = &chunks->nest.inside;
  TcValue *size = tc_build_index(inside, axis.size);
  TcValue *index = tc_nest_add_loop(&chunks->nest, size, step);
  chunks->remote.offset = advance(inside, chunks->remote.offset, index, axis.window_stride);
  chunks->local.offset = advance(inside, chunks->local.offset, index, axis.local_stride);
  return tc_index_sub(inside, size, index);
}

static int64_t smaller(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static const TcType *staging_type(TcContext *context, const Axes *axes, const TcType *element, int64_t capacity) {
  int64_t lanes = capacity / tc_type_byte_size(element);
  int64_t columns = smaller(axes->items[0].size, lanes);
  int64_t shape[] = {smaller(axes->items[1].size, lanes / columns), columns};
  TcType type = *tc_type_shaped(context, TC_TYPE_TENSOR, 2, shape, element);
  type.layout = tc_tile_space(context, "vector", capacity);
  return tc_type_get(context, &type);
}

TcChunks tc_chunks_open(const TcBuilder *builder, TcValue *window, TcValue *start, const TcType *box,
                        int64_t capacity) {
  Axes axes = flatten(window->type, box);
  TcChunks chunks = {
      .nest = tc_nest_open(builder, (TcValueList){0}),
      .tile = staging_type(builder->context, &axes, box->element, capacity),
      .remote = {.base = window, .offset = start},
      .local = {.offset = tc_build_index(builder, 0)},
  };
  for (int i = axes.count - 1; i >= 2; i--) step_along(&chunks, axes.items[i], 1);
  for (int i = 0; i < 2; i++) {
    Axis axis = axes.items[1 - i];
    chunks.remote.strides[i].constant = axis.window_stride;
    chunks.local.strides[i].constant = axis.local_stride;
    chunks.remote.valid[i].value = step_along(&chunks, axis, chunks.tile->shape[i]);
    chunks.local.valid[i] = chunks.remote.valid[i];
    chunks.remote.has_valid |= axis.size % chunks.tile->shape[i] != 0;
  }
  chunks.local.has_valid = chunks.remote.has_valid;
  return chunks;
}

TcValue *tc_chunk_load(const TcChunks *chunks, TcValue *peer) {
  return tc_build_remote_load(&chunks->nest.inside, &(TcRemoteAccess){.place = chunks->remote, .peer = peer},
                              chunks->tile);
}

static TcChunks open_transfer(TcOp *op, const TcType *box, TcValue *buffer, int64_t capacity) {
  TcBuilder builder = tc_builder_before(op);
  TcValue *window = tc_op_operand(op, "window");
  TcMixed offsets[TC_MAX_RANK];
  tc_mixed_read(op, "offsets", "static_offsets", offsets);
  TcValue *start = tc_build_index(&builder, 0);
  for (int i = 0; i < window->type->rank; i++) {
    start = advance(&builder, tc_mixed_value(&builder, offsets[i]), start, window->type->shape[i]);
  }
  TcChunks chunks = tc_chunks_open(&builder, window, start, box, capacity);
  chunks.local.base = buffer;
  return chunks;
}

static void get_into(TcOp *get, TcValue *buffer, int64_t capacity) {
  TcChunks chunks = open_transfer(get, tc_op_result(get)->type, buffer, capacity);
  const TcBuilder *inside = &chunks.nest.inside;
  TcValue *staging =
      chunks.tile->element->format ? tc_build_float(inside, chunks.tile, 0) : tc_build_int(inside, chunks.tile, 0);
  TcRemoteAccess remote = tc_remote_access_like(get, chunks.remote);
  tc_build_tile_write(inside, &chunks.local, tc_build_tile_get(inside, &remote, staging));
  tc_nest_close(&chunks.nest, (TcValueList){0});
}

static void put_from(TcOp *put, TcValue *buffer, int64_t capacity) {
  TcChunks chunks = open_transfer(put, tc_op_operand(put, "value")->type, buffer, capacity);
  TcValue *staging = tc_build_tile_read(&chunks.nest.inside, &chunks.local, chunks.tile);
  TcRemoteAccess remote = tc_remote_access_like(put, chunks.remote);
  tc_build_tile_put(&chunks.nest.inside, &remote, staging);
  tc_nest_close(&chunks.nest, (TcValueList){0});
}

// Whether `neighbour`, which stands next to a transfer, alone joins its tensor to a row-major buffer.
static bool is_buffer_link(const TcOp *neighbour, TcOpId id, const TcValue *tensor) {
  if (!tc_op_is(neighbour, id) || !tc_value_has_one_use(tensor)) return false;
  const TcType *buffer = neighbour->operands.items[neighbour->operands.count - 1]->type;
  bool is_joined = tensor->op == neighbour || tensor->uses->user == neighbour;
  return is_joined && buffer->kind == TC_TYPE_MEMREF && !buffer->layout;
}

// After bufferize the local side is a buffer. In a program of tiles it is a tile, and goes by way of the stack.
static void stage_get(TcOp *get, int64_t capacity) {
  TcValue *tensor = tc_op_result(get);
  if (is_buffer_link(get->next, TC_OP_BUFFERIZATION_MATERIALIZE_IN_DESTINATION, tensor)) {
    get_into(get, get->next->operands.items[1], capacity);
    tc_op_erase(get->next);
    tc_op_erase(get);
    return;
  }
  TcBuilder builder = tc_builder_before(get);
  TcValue *buffer = tc_build_stack_buffer(&builder, tensor->type);
  get_into(get, buffer, capacity);
  tc_op_replace(get, TC_VALUES(tc_build_reload(&builder, buffer, tensor->type)));
}

static void stage_put(TcOp *put, int64_t capacity) {
  TcValue *tensor = tc_op_operand(put, "value");
  if (is_buffer_link(put->previous, TC_OP_BUFFERIZATION_TO_TENSOR, tensor)) {
    put_from(put, tensor->op->operands.items[0], capacity);
    tc_op_erase(put);
    tc_op_erase(tensor->op);
    return;
  }
  TcBuilder builder = tc_builder_before(put);
  TcValue *buffer = tc_build_stack_buffer(&builder, tensor->type);
  tc_build_spill(&builder, tensor, buffer);
  put_from(put, buffer, capacity);
  tc_op_erase(put);
}

void tc_stage_transfers(TcArena *arena, TcOp *root, int64_t capacity) {
  TcOpList ops = tc_op_collect(arena, root);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_DIST_GET)) stage_get(ops.items[i], capacity);
    if (tc_op_is(ops.items[i], TC_OP_DIST_PUT)) stage_put(ops.items[i], capacity);
  }
}
