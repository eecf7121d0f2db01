// Passes a tile that is too large for shared memory through a smaller buffer, one window of it at a time.
//
//   tile.store %x, %large            %y = scf.for %start ... iter_args(%so_far) {
//   %y = tile.load %large      =>      tile.scatter %x, %small[%offsets - %start] mask %within
//                                      scf.yield select %within, (tile.gather %small[...] mask %within), %so_far }
#include "compiler/build/fold.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/tiles.h"
#include "compiler/build/vectors.h"
#include "compiler/passes/cuda/blocks.h"

typedef struct Window {
  TcValue *buffer;
  TcValue *start;
  int64_t size;
} Window;

// The part of an access that falls in the window. Accesses to scratch have constant strides and no valid extents.
static TcTileAccess part_in(const TcBuilder *builder, const TcOp *op, const Window *window) {
  TcTileAccess whole = tc_tile_access_of(op);
  const TcType *type = tc_type_with_element(op->context, tc_tile_access_type(op), window->start->type);
  TcValue *offsets =
      whole.offset ? tc_build_tile_broadcast(builder, whole.offset, type) : tc_build_int(builder, type, 0);
  offsets = tc_build_value(builder, TC_OP_ARITH_SUBI, NULL,
                           TC_VALUES(offsets, tc_build_tile_broadcast(builder, window->start, type)));
  for (int axis = 0; axis < type->rank; axis++) {
    TcValue *stride = tc_build_int(builder, type, whole.strides[axis].constant);
    TcValue *distances =
        tc_build_folded(builder, TC_OP_ARITH_MULI, type, TC_VALUES(tc_build_tile_iota(builder, type, axis), stride));
    offsets = tc_build_folded(builder, TC_OP_ARITH_ADDI, type, TC_VALUES(offsets, distances));
  }
  TcValue *mask = tc_build_folded_compare(builder, TC_ULT, offsets, tc_build_int(builder, type, window->size));
  if (whole.mask) mask = tc_build_value(builder, TC_OP_ARITH_ANDI, NULL, TC_VALUES(mask, whole.mask));
  return (TcTileAccess){window->buffer, offsets, .mask = mask, .is_speculative = whole.is_speculative};
}

// The accesses to a buffer in their order, if they are writes and then one read, all in one block. Else none.
static TcOpList simple_accesses(TcArena *arena, const TcValue *buffer) {
  if (!buffer->uses) return (TcOpList){0};
  for (const TcUse *use = buffer->uses; use; use = use->next) {
    if (use->user->block != buffer->uses->user->block) return (TcOpList){0};
  }
  TcOpList accesses = {0};
  TC_EACH_OP (op, buffer->uses->user->block) {
    if (op->operands.count == 0 || op->operands.items[0] != buffer) continue;
    if (accesses.count > 0 && !tc_is_tile_write(accesses.items[accesses.count - 1])) return (TcOpList){0};
    TC_PUSH(arena, &accesses, op);
  }
  return accesses.count > 0 && tc_is_tile_read(accesses.items[accesses.count - 1]) ? accesses : (TcOpList){0};
}

static void pass_in_windows(TcArena *arena, TcValue *buffer) {
  TcOpList accesses = simple_accesses(arena, buffer);
  if (accesses.count == 0) return;
  TcOp *read = accesses.items[accesses.count - 1];
  const TcType *type = tc_op_result(read)->type;
  TcBuilder builder = tc_builder_before(read);
  Window window = {buffer, .size = TC_SCRATCH_LIMIT / 2 / tc_type_byte_size(buffer->type->element)};
  TcValueList initial = TC_VALUES(tc_build_value(&builder, TC_OP_UB_POISON, type, (TcValueList){0}));
  TcLoopNest nest = tc_nest_open(&builder, initial);
  window.start = tc_nest_add_loop(&nest, tc_build_index(&builder, tc_type_element_count(buffer->type)), window.size);
  buffer->type = tc_type_with_shape(read->context, buffer->type, 1, &window.size);
  for (int i = 0; i + 1 < accesses.count; i++) {
    TcTileAccess part = part_in(&nest.inside, accesses.items[i], &window);
    tc_build_tile_write(&nest.inside, &part, tc_op_operand(accesses.items[i], "value"));
    tc_op_erase(accesses.items[i]);
  }
  TcTileAccess part = part_in(&nest.inside, read, &window);
  TcValue *lanes = tc_build_tile_read(&nest.inside, &part, type);
  TcValueList next = TC_VALUES(tc_vector_select(&nest.inside, part.mask, lanes, nest.carried.items[0]));
  tc_op_replace(read, tc_nest_close(&nest, next));
}

static bool window_scratch(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (op->block && tc_is_scratch_allocation(op) && tc_block_size(op) > 1 &&
        tc_byte_count(tc_op_result(op)->type) > TC_SCRATCH_LIMIT)
      pass_in_windows(run->scratch, tc_op_result(op));
  }
  return true;
}

const TcPass tc_pass_window_scratch = {
    .name = "window-scratch",
    .summary = "Passes tiles that are too large for shared memory through it in parts.",
    .needs = "no-tt no-linalg no-vector no-scf.parallel laid-out-tiles",
    .invalidates = "placed-scratch ordered-accesses",
    .creates = "tile arith scf ub",
    .run = window_scratch,
};
