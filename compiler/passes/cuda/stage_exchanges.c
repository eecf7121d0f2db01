// Sends through scratch each value that has to pass between threads: a tile that changes its layout, and a result
// that only one of the threads that hold it learns, such as an atomic's.
//
//   %y = tile.reshape %x : A -> B    =>    tile.store %x, %scratch : A
//                                          %y = tile.load %scratch -> B
#include "compiler/build/rewrite.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/cuda/layouts.h"

// Threads that read a volatile place each for itself could disagree, and then branch apart.
static bool leaves_copies_behind(const TcOp *op, const TcValue *result) {
  if (!result->uses || result->type->kind == TC_TYPE_VECTOR) return false;
  if (tc_op_is(op, TC_OP_TILE_SCAN)) return tc_is_tensor_tile(result) && tc_is_padded(result->type, tc_axis_of(op));
  return (tc_is_atomic(op) || tc_op_flag(op, "volatile")) && tc_has_copies(result->type, tc_block_size(op));
}

// So that neighbouring threads store to different banks.
static int contiguous_axis(const TcType *type) {
  TcLayout layout = tc_layout_of(type);
  int axis = tc_fastest_axis(type, &layout);
  return axis >= 0 ? axis : tc_lane_axis(type);
}

static TcTileAccess put_in_scratch(const TcBuilder *builder, TcValue *value) {
  TcTileAccess scratch = tc_build_padded_scratch(builder, value->type, contiguous_axis(value->type));
  tc_build_buffer_write(builder, &scratch, value);
  return scratch;
}

static void share(TcValue *result) {
  TcBuilder builder = tc_builder_after(result->op);
  TcValue *pending = tc_value_create(builder.context, result->type);
  tc_value_replace_uses(result, pending);
  TcTileAccess scratch = put_in_scratch(&builder, result);
  tc_value_replace_uses(pending, tc_build_buffer_read(&builder, &scratch, result->type));
}

// The op after the changes that can be made along with this one.
static TcOp *end_of_group(TcOp *first) {
  int64_t bytes = tc_byte_count(tc_op_result(first)->type);
  TcOp *end = first->next;
  for (; tc_changes_layout(end) && !tc_changes_layout(end->operands.items[0]->op); end = end->next) {
    bytes += tc_byte_count(tc_op_result(end)->type);
    if (bytes > TC_SCRATCH_LIMIT) break;
  }
  return end;
}

// Neighbouring changes store first and load after, so that one barrier serves them all.
static void exchange_group(TcOp *first) {
  TcOp *end = end_of_group(first);
  TcBuilder loads = tc_builder_before(end);
  const TcOp *last = end->previous;
  for (TcOp *op = first, *next = NULL; op; op = next) {
    next = op == last ? NULL : op->next;
    TcBuilder stores = tc_builder_before(op);
    loads.origin = op->origin;
    TcTileAccess scratch = put_in_scratch(&stores, op->operands.items[0]);
    tc_op_replace(op, TC_VALUES(tc_build_buffer_read(&loads, &scratch, tc_op_result(op)->type)));
  }
}

static bool stage_exchanges(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (op->block && tc_changes_layout(op)) exchange_group(op);
    for (int j = 0; op->block && j < op->results.count; j++) {
      if (leaves_copies_behind(op, op->results.items[j])) share(op->results.items[j]);
    }
  }
  return true;
}

const TcPass tc_pass_stage_exchanges = {
    .name = "stage-exchanges",
    .summary = "Sends what has to pass between threads through scratch buffers.",
    .needs = "no-tt no-linalg no-vector no-scf.parallel laid-out-tiles",
    .produces = "staged-exchanges",
    .invalidates = "placed-scratch ordered-accesses",
    .creates = "tile memref",
    .run = stage_exchanges,
};
