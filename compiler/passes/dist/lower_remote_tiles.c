// Rewrites tile accesses to windows with a stack buffer, and accesses of one short vector each, which targets can emit.
//
//   %t = dist.remote_load %w[%o] strides [8, 1]    =>    scf.for %row {
//                                                          %v = dist.remote_load %w[%o + 8 %row] strides [1]
//                                                          tile.store %v, %buffer[4 %row] strides [1] }
//                                                        %t = tile.load %buffer
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/scratch.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/dist/distributed.h"

// The op's tile in a buffer of its own, with the lanes that the op has active.
static TcTileAccess buffer_access(const TcBuilder *builder, const TcOp *op) {
  const TcType *tile = tc_tile_access_type(op);
  TcTileAccess access = tc_dense_access(tc_build_stack_buffer(builder, tile), tile);
  access.has_valid = tc_mixed_read(op, "valid", "static_valid", access.valid) > 0;
  return access;
}

static TcValue *active_extent(const TcBuilder *builder, const TcTileAccess *access, const TcType *tile, int axis) {
  TcValue *size = tc_build_index(builder, tile->shape[axis]);
  if (!access->has_valid) return size;
  TcValue *valid = tc_mixed_value(builder, access->valid[axis]);
  valid = tc_build_folded(builder, TC_OP_ARITH_MAXSI, size->type, TC_VALUES(valid, tc_build_index(builder, 0)));
  return tc_build_folded(builder, TC_OP_ARITH_MINSI, size->type, TC_VALUES(valid, size));
}

// Loops over the active lanes of an access, one vector along the last dimension at a time.
typedef struct Runs {
  TcLoopNest nest;
  const TcType *vector;
  TcRemoteAccess remote;
  TcTileAccess local;
} Runs;

static void advance(const TcBuilder *builder, TcTileAccess *access, TcValue *index, TcMixed stride) {
  access->offset = tc_index_add(builder, access->offset, tc_index_mul(builder, index, tc_mixed_value(builder, stride)));
  access->strides[0] = stride;
}

static Runs open_runs(const TcBuilder *builder, const TcOp *op, const TcTileAccess *buffer) {
  const TcType *tile = tc_tile_access_type(op);
  TcMixed strides[TC_MAX_RANK];
  tc_mixed_read(op, "strides", "static_strides", strides);
  int64_t columns = tile->rank > 0 ? tile->shape[tile->rank - 1] : 1;
  int64_t lanes = columns < TC_MOST_REMOTE_LANES ? columns : TC_MOST_REMOTE_LANES;
  TcTileAccess place = {.base = tc_op_operand(op, "window"), .offset = tc_op_operand(op, "offset")};
  Runs runs = {
      .nest = tc_nest_open(builder, (TcValueList){0}),
      .vector = tc_type_shaped(builder->context, TC_TYPE_VECTOR, 1, &lanes, tile->element),
      .remote = tc_remote_access_like(op, place),
      .local = {.base = buffer->base, .offset = tc_build_index(builder, 0)},
  };
  const TcBuilder *inside = &runs.nest.inside;
  for (int axis = 0; axis < tile->rank; axis++) {
    TcValue *extent = active_extent(inside, buffer, tile, axis);
    bool is_last = axis == tile->rank - 1;
    TcValue *index = tc_nest_add_loop(&runs.nest, extent, is_last ? lanes : 1);
    advance(inside, &runs.remote.place, index, strides[axis]);
    advance(inside, &runs.local, index, buffer->strides[axis]);
    if (!is_last || (!buffer->has_valid && columns % lanes == 0)) continue;
    runs.local.has_valid = runs.remote.place.has_valid = true;
    runs.local.valid[0].value = runs.remote.place.valid[0].value = tc_index_sub(inside, extent, index);
  }
  return runs;
}

static void lower_read(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  TcTileAccess buffer = buffer_access(&builder, op);
  bool keeps_staging = tc_op_is(op, TC_OP_DIST_TILE_GET);
  if (keeps_staging && buffer.has_valid) tc_build_spill(&builder, tc_op_operand(op, "staging"), buffer.base);
  Runs runs = open_runs(&builder, op, &buffer);
  tc_build_tile_write(&runs.nest.inside, &runs.local,
                      tc_build_remote_load(&runs.nest.inside, &runs.remote, runs.vector));
  tc_nest_close(&runs.nest, (TcValueList){0});
  buffer.has_valid &= !keeps_staging;
  if (buffer.has_valid) buffer.fill = tc_op_operand(op, "fill");
  tc_op_replace(op, TC_VALUES(tc_build_tile_read(&builder, &buffer, tc_op_result(op)->type)));
}

static void lower_write(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  TcTileAccess buffer = buffer_access(&builder, op);
  tc_build_tile_write(&builder, &buffer, tc_op_operand(op, "value"));
  Runs runs = open_runs(&builder, op, &buffer);
  tc_build_tile_put(&runs.nest.inside, &runs.remote, tc_build_tile_read(&runs.nest.inside, &runs.local, runs.vector));
  tc_nest_close(&runs.nest, (TcValueList){0});
  tc_op_erase(op);
}

static bool lower_remote_tiles(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!tc_accesses_whole_remote_tile(op)) continue;
    if (op->results.count > 0) {
      lower_read(op);
    } else {
      lower_write(op);
    }
  }
  return true;
}

const TcPass tc_pass_lower_remote_tiles = {
    .name = "lower-remote-tiles",
    .summary = "Rewrites tile accesses to windows with a stack buffer, and accesses of one short vector each.",
    .needs = "no-dist.get no-dist.put",
    .produces = "remote-vectors",
    .invalidates = "no-dist.remote_load fused-tiles",
    .creates = "arith memref scf tile",
    .run = lower_remote_tiles,
};
