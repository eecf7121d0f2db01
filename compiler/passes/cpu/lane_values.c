// Computes a run of a tile's lanes by following the ops that the tile is fused of.
#include "compiler/build/fold.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/cpu/lane_loops.h"

typedef struct Known {
  const TcValue *tile;
  TcLaneRun run;
  TcValue *lanes;
} Known;

typedef struct Computation {
  TcLaneBuilder *lanes;
  TC_LIST(Known) known;
} Computation;

static TcValue *compute(Computation *computation, TcValue *tile, const TcLaneRun *run);

// The run in an operand whose dimensions of size 1 are repeated.
static TcValue *compute_repeated(Computation *computation, TcValue *operand, const TcLaneRun *run) {
  TcLaneRun inner = *run;
  for (int i = 0; tc_is_tensor_tile(operand) && i < operand->type->rank; i++) {
    if (operand->type->shape[i] != 1) continue;
    inner.index[i] = tc_lane_index(computation->lanes, 0);
    if (i != run->axis) continue;
    inner.axis = -1;
    inner.count = 1;
  }
  return compute(computation, operand, &inner);
}

static TcValue *compute_reshape(Computation *computation, const TcOp *op, const TcLaneRun *run) {
  TcValue *source = op->operands.items[0];
  const int64_t *shape = tc_op_result(op)->type->shape;
  TcLaneRun inner = {.axis = -1, .count = run->count};
  int next = 0;
  for (int i = 0; i < source->type->rank; i++) {
    inner.index[i] = tc_lane_index(computation->lanes, 0);
    if (source->type->shape[i] == 1) continue;
    while (shape[next] == 1) next++;
    if (next == run->axis) inner.axis = i;
    inner.index[i] = run->index[next++];
  }
  return compute(computation, source, &inner);
}

static TcValue *cast_index(TcLaneBuilder *lanes, TcValue *value, const TcType *element) {
  return tc_build_tile_cast(&lanes->builder, TC_OP_ARITH_INDEX_CAST, value, element);
}

static TcValue *compute_iota(TcLaneBuilder *lanes, const TcOp *op, const TcLaneRun *run) {
  int64_t axis = tc_op_int(op, "axis", 0);
  const TcType *element = tc_op_result(op)->type->element;
  TcValue *first = cast_index(lanes, run->index[axis], element);
  if (axis != run->axis) return first;
  TcValue *steps = tc_build_tile_iota(&lanes->builder, tc_register_type(op->context, element, run->count), 0);
  return tc_lane_arithmetic(lanes, TC_OP_ARITH_ADDI, TC_VALUES(first, steps));
}

static TcValue *value_of(TcLaneBuilder *lanes, TcMixed mixed) {
  return mixed.value ? mixed.value : tc_lane_index(lanes, mixed.constant);
}

static TcValue *both(TcLaneBuilder *lanes, TcValue *a, TcValue *b) {
  if (!a || !b) return a ? a : b;
  return tc_lane_arithmetic(lanes, TC_OP_ARITH_ANDI, TC_VALUES(a, b));
}

static void narrow_extent(TcLaneBuilder *lanes, const TcTileAccess *whole, const TcType *tile, const TcLaneRun *run,
                          TcTileAccess *part) {
  TcValue *is_inside = NULL; // In the dimensions other than the run's.
  TcValue *remaining = NULL;
  for (int i = 0; i < tile->rank; i++) {
    if (!whole->valid[i].value && whole->valid[i].constant >= tile->shape[i]) continue;
    TcValue *extent = value_of(lanes, whole->valid[i]);
    if (i == run->axis) {
      TcValue *end = tc_lane_arithmetic(lanes, TC_OP_ARITH_MAXSI, TC_VALUES(extent, run->index[i]));
      remaining = tc_lane_arithmetic(lanes, TC_OP_ARITH_SUBI, TC_VALUES(end, run->index[i]));
    } else {
      is_inside =
          both(lanes, is_inside, tc_build_comparison(&lanes->builder, TC_OP_ARITH_CMPI, "slt", run->index[i], extent));
    }
  }
  if (run->count == 1) {
    part->mask = both(lanes, part->mask, is_inside);
    return;
  }
  if (is_inside) {
    TcValue *inside = remaining ? remaining : tc_lane_index(lanes, run->count);
    remaining = tc_lane_arithmetic(lanes, TC_OP_ARITH_SELECT, TC_VALUES(is_inside, inside, tc_lane_index(lanes, 0)));
  }
  part->has_valid = remaining != NULL;
  part->valid[0].value = remaining;
}

// The part of an access that covers the run.
static TcTileAccess narrow(Computation *computation, const TcOp *op, const TcLaneRun *run) {
  TcLaneBuilder *lanes = computation->lanes;
  const TcType *tile = tc_tile_access_type(op);
  TcTileAccess whole = tc_tile_access_of(op);
  TcTileAccess part = {.fill = whole.fill, .is_volatile = whole.is_volatile, .is_speculative = whole.is_speculative};
  part.base = compute_repeated(computation, whole.base, run);
  part.offset = tc_lane_index(lanes, 0);
  for (int i = 0; i < tile->rank; i++) {
    TcValue *distance =
        tc_lane_arithmetic(lanes, TC_OP_ARITH_MULI, TC_VALUES(run->index[i], value_of(lanes, whole.strides[i])));
    part.offset = tc_lane_arithmetic(lanes, TC_OP_ARITH_ADDI, TC_VALUES(part.offset, distance));
  }
  if (whole.offset) {
    TcValue *offset = cast_index(lanes, compute_repeated(computation, whole.offset, run), tc_type_index(op->context));
    part.offset = tc_lane_arithmetic(lanes, TC_OP_ARITH_ADDI, TC_VALUES(offset, part.offset));
  }
  if (run->axis >= 0) part.strides[0] = whole.strides[run->axis];
  if (whole.mask) part.mask = tc_lane_spread(lanes, compute(computation, whole.mask, run), run->count);
  if (whole.has_valid) narrow_extent(lanes, &whole, tile, run, &part);
  return part;
}

// Whether the active lanes of a run all read what its first does, and the others may too.
static bool repeats_first_lane(const TcOp *op, const TcLaneRun *run) {
  if (run->axis < 0 || !tc_op_is(op, TC_OP_TILE_LOAD)) return false;
  TcTileAccess access = tc_tile_access_of(op);
  TcMixed stride = access.strides[run->axis];
  return !stride.value && stride.constant == 0 && !access.mask && !(access.has_valid && access.fill);
}

static TcValue *compute_read(Computation *computation, const TcOp *op, const TcLaneRun *run) {
  TcLaneRun first = *run;
  first.axis = -1;
  first.count = 1;
  if (repeats_first_lane(op, run)) run = &first;
  TcTileAccess part = narrow(computation, op, run);
  TcBuilder builder = computation->lanes->builder;
  builder.origin = op->origin;
  return tc_build_tile_read(&builder, &part,
                            tc_register_type(op->context, tc_op_result(op)->type->element, run->count));
}

static TcValue *compute_elementwise(Computation *computation, const TcValue *tile, const TcLaneRun *run) {
  const TcOp *op = tile->op;
  TcValueList operands = {0};
  for (int i = 0; i < op->operands.count; i++)
    TC_PUSH(computation->lanes->run->scratch, &operands, compute(computation, op->operands.items[i], run));
  return tc_lane_apply(computation->lanes, op, operands)->results.items[tile->index];
}

static TcValue *compute_anew(Computation *computation, const TcValue *tile, const TcLaneRun *run) {
  const TcOp *op = tile->op;
  if (tc_op_is(op, TC_OP_ARITH_CONSTANT))
    return tc_lane_constant(computation->lanes, tile->type->element, tc_attr_bits(tc_op_attr(op, "value"), 0));
  if (tc_op_is(op, TC_OP_TILE_BROADCAST)) return compute_repeated(computation, op->operands.items[0], run);
  if (tc_op_is(op, TC_OP_TILE_RESHAPE)) return compute_reshape(computation, op, run);
  if (tc_op_is(op, TC_OP_TILE_IOTA)) return compute_iota(computation->lanes, op, run);
  if (tc_is_tile_read(op)) return compute_read(computation, op, run);
  return compute_elementwise(computation, tile, run);
}

bool tc_computes_lanes_of(const TcOp *op) {
  if (tc_op_is(op, TC_OP_ARITH_CONSTANT)) {
    const TcAttr *value = tc_op_attr(op, "value");
    return value->dense.is_splat && value->dense.bytes;
  }
  if (tc_op_is(op, TC_OP_TILE_RESHAPE)) return tc_reshape_keeps_dimensions(op);
  return tc_op_has_trait(op, TC_ELEMENTWISE) || tc_op_is(op, TC_OP_TILE_BROADCAST) || tc_op_is(op, TC_OP_TILE_IOTA) ||
         tc_is_tile_read(op) || tc_op_is(op, TC_OP_UB_POISON) || tc_op_is(op, TC_OP_LLVM_MLIR_UNDEF);
}

static bool is_same_run(const TcLaneRun *a, const TcLaneRun *b, int rank) {
  for (int i = 0; i < rank; i++) {
    if (a->index[i] != b->index[i]) return false;
  }
  return a->axis == b->axis;
}

static TcValue *compute(Computation *computation, TcValue *tile, const TcLaneRun *run) {
  if (!tc_is_tensor_tile(tile)) return tile;
  for (int i = 0; i < computation->known.count; i++) {
    const Known *known = &computation->known.items[i];
    if (known->tile == tile && is_same_run(&known->run, run, tile->type->rank)) return known->lanes;
  }
  TcValue *lanes = compute_anew(computation, tile, run);
  TC_PUSH(computation->lanes->run->scratch, &computation->known, (Known){tile, *run, lanes});
  return lanes;
}

TcValue *tc_compute_lanes(TcLaneBuilder *lanes, TcValue *tile, const TcLaneRun *run) {
  return compute(&(Computation){.lanes = lanes}, tile, run);
}

void tc_write_lanes(TcLaneBuilder *lanes, const TcOp *write, const TcLaneRun *run, TcValue *value) {
  Computation computation = {.lanes = lanes};
  if (!value) value = compute(&computation, tc_op_operand(write, "value"), run);
  TcTileAccess part = narrow(&computation, write, run);
  tc_build_tile_write(&lanes->builder, &part, tc_lane_spread(lanes, value, run->count));
}
