#include <inttypes.h>

#include "interpreter/lanewise.h"
#include "interpreter/ops/support/loop_nest.h"
#include "interpreter/ops/support/memrefs.h"
#include "interpreter/ops/support/moves.h"

typedef struct Softmax {
  const TcLaneOp *maximum;
  const TcLaneOp *subtract;
  const TcLaneOp *exp;
  const TcLaneOp *add;
  const TcLaneOp *divide;
  TcLaneTypes types;
  int axis;
} Softmax;

static const void *prepare_softmax(const TcOp *op, TcArena *arena) {
  TcScalarType element = tc_lane_type(op->operands.items[0]->type->element);
  Softmax softmax = {
      .maximum = tc_lane_op_named("arith.maximumf"),
      .subtract = tc_lane_op_named("arith.subf"),
      .exp = tc_lane_op_named("math.exp"),
      .add = tc_lane_op_named("arith.addf"),
      .divide = tc_lane_op_named("arith.divf"),
      .types = {.operand = element, .result = element},
      .axis = (int)tc_op_int(op, "dimension", 0),
  };
  return tc_arena_copy(arena, &softmax, sizeof softmax);
}

// Takes over both operands, of which `b` may be NULL if the op is unary. A missing operand gives NULL.
static TcData *combine(TcExec *exec, const Softmax *softmax, const TcLaneOp *op, const TcData *a, const TcData *b) {
  TcData *out = a && (b || op->arity == 1) ? tc_data_create(exec, a->rank, a->shape) : NULL;
  bool ok = out && tc_apply(exec, op, &softmax->types, (const TcData *[]){a, b}, out);
  tc_data_release(a);
  tc_data_release(b);
  if (!ok) tc_data_release(out);
  return ok ? out : NULL;
}

// Folds the axis from its first element to its last, and repeats the result along it.
static TcData *fold_axis(TcExec *exec, const Softmax *softmax, const TcLaneOp *op, const TcData *data) {
  if (!data) return NULL;
  TcShape layer = tc_shape_of(data);
  layer.sizes[softmax->axis] = 1;
  TcWalk walk = tc_row_major(data->rank, data->shape);
  TcData *total = tc_data_walked(exec, data, &walk, layer.rank, layer.sizes);
  for (int64_t i = 1; total && i < data->shape[softmax->axis]; i++) {
    walk.offset += walk.strides[softmax->axis];
    total = combine(exec, softmax, op, total, tc_data_walked(exec, data, &walk, layer.rank, layer.sizes));
  }
  TcWalk repeat = tc_row_major(layer.rank, layer.sizes);
  repeat.strides[softmax->axis] = 0;
  TcData *repeated = total ? tc_data_walked(exec, total, &repeat, data->rank, data->shape) : NULL;
  tc_data_release(total);
  return repeated;
}

// Takes over `x`.
static const TcData *softmax_of(TcExec *exec, const Softmax *softmax, const TcData *x) {
  if (!x || x->count == 0) return x;
  TcData *shifted = combine(exec, softmax, softmax->subtract, x, fold_axis(exec, softmax, softmax->maximum, x));
  TcData *powers = combine(exec, softmax, softmax->exp, shifted, NULL);
  return combine(exec, softmax, softmax->divide, powers, fold_axis(exec, softmax, softmax->add, powers));
}

static bool run_softmax(TcExec *exec, const TcStep *step) {
  const TcData *operands[2];
  for (int i = 0; i < TC_COUNT(operands); i++) {
    bool is_memref = step->op->operands.items[i]->type->kind == TC_TYPE_MEMREF;
    operands[i] = is_memref ? tc_in_memref(exec, step, i) : tc_in(exec, step, i);
    if (!operands[i]) return false;
  }
  const TcData *input = operands[0];
  const TcData *output = operands[1];
  if (!tc_require_shape(exec, "an output", tc_shape_of(output), tc_shape_of(input))) return false;
  const TcType *type = step->op->operands.items[0]->type;
  const TcData *result =
      softmax_of(exec, step->plan, input->view ? tc_read_memref(exec, type, input) : tc_data_retain(input));
  bool ok = result && (!output->view || tc_write_memref(exec, type, output, result));
  if (ok && !output->view) tc_out_share(exec, step, 0, result);
  tc_data_release(result);
  return ok;
}

// The plain tensor, padded to whole tiles, and a walk within that over the axes of the packed one.
typedef struct Tiling {
  TcShape padded;
  TcWalk walk;
} Tiling;

static bool read_tile_sizes(TcExec *exec, const TcStep *step, const TcData *packed, int64_t *by_axis) {
  TcIntList tiled = tc_op_ints(step->op, "inner_dims_pos");
  int rank = packed->rank - tiled.count;
  TcShape expected = tc_shape_of(packed);
  if (!tc_in_mixed(exec, step, "inner_tiles", "static_inner_tiles", expected.sizes + rank)) return false;
  for (int axis = 0; axis < rank; axis++) by_axis[axis] = 1;
  for (int i = 0; i < tiled.count; i++) {
    int64_t size = expected.sizes[rank + i];
    if (size <= 0) return tc_undefined(exec, "shape", -1, "has a tile of size %" PRId64, size);
    by_axis[tiled.items[i]] = size;
  }
  return tc_require_shape(exec, "a packed side", tc_shape_of(packed), expected);
}

static bool read_tiling(TcExec *exec, const TcStep *step, const TcData *plain, const TcData *packed, Tiling *tiling) {
  int64_t tiles[TC_MAX_RANK];
  if (!read_tile_sizes(exec, step, packed, tiles)) return false;
  TcIntList order = tc_op_ints(step->op, "outer_dims_perm");
  int64_t axes[TC_MAX_RANK];
  *tiling = (Tiling){.padded.rank = plain->rank};
  for (int outer = 0; outer < plain->rank; outer++) {
    int64_t axis = axes[outer] = order.count > 0 ? order.items[outer] : outer;
    tiling->padded.sizes[axis] = tc_multiply_add(packed->shape[outer], tiles[axis], 0);
    if (tiling->padded.sizes[axis] < plain->shape[axis])
      return tc_undefined(exec, "shape", -1, "has too few tiles for axis %" PRId64, axis);
  }
  TcWalk padded = tc_row_major(plain->rank, tiling->padded.sizes);
  for (int outer = 0; outer < plain->rank; outer++)
    tiling->walk.strides[outer] = tc_multiply_add(padded.strides[axes[outer]], tiles[axes[outer]], 0);
  TcIntList tiled = tc_op_ints(step->op, "inner_dims_pos");
  for (int i = 0; i < tiled.count; i++) tiling->walk.strides[plain->rank + i] = padded.strides[tiled.items[i]];
  return true;
}

static void copy_corner(TcData *to, const TcData *from, const TcData *smaller) {
  TcWalk to_walk = tc_row_major(to->rank, to->shape);
  TcWalk from_walk = tc_row_major(from->rank, from->shape);
  tc_copy_box(to, &to_walk, from, &from_walk, smaller->rank, smaller->shape);
}

static bool run_pack(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcData *dest = tc_in(exec, step, 1);
  const TcData *padding = tc_in_named(exec, step, "padding_value");
  Tiling tiling;
  if (!read_tiling(exec, step, source, dest, &tiling)) return false;
  if (!padding && source->count != dest->count)
    return tc_undefined(exec, "shape", -1, "has a partial tile and no padding value");
  TcData *padded = tc_data_create(exec, tiling.padded.rank, tiling.padded.sizes);
  if (!padded) return false;
  if (padding) tc_fill_lanes(padded, padding, 0);
  copy_corner(padded, source, source);
  TcData *packed = tc_data_walked(exec, padded, &tiling.walk, dest->rank, dest->shape);
  tc_data_release(padded);
  return tc_out_given(exec, step, 0, packed);
}

static bool run_unpack(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcData *dest = tc_in(exec, step, 1);
  Tiling tiling;
  if (!read_tiling(exec, step, dest, source, &tiling)) return false;
  TcData *padded = tc_data_create(exec, tiling.padded.rank, tiling.padded.sizes);
  TcData *out = padded ? tc_out_shaped(exec, step, 0, dest->rank, dest->shape) : NULL;
  if (out) {
    TcWalk in_order = tc_row_major(source->rank, source->shape);
    tc_copy_box(padded, &tiling.walk, source, &in_order, source->rank, source->shape);
    copy_corner(out, padded, out);
  }
  tc_data_release(padded);
  return out;
}

#define STRUCTURED(name) {"linalg." name, tc_run_loop_nest, .prepare = tc_prepare_loop_nest}
#define NAMED(name, ...) STRUCTURED(name)

static const TcOpMeaning ops[] = {
    STRUCTURED("generic"),
    STRUCTURED("map"),
    STRUCTURED("reduce"),
    STRUCTURED("transpose"),
    STRUCTURED("broadcast"),
#include "ir/dialects/support/named_op_table.h"
    {.name = "linalg.yield"},
    {"linalg.index", tc_run_loop_index, .is_lanewise = true},
    {"linalg.softmax", run_softmax, .prepare = prepare_softmax},
    {"linalg.pack", .run = run_pack},
    {"linalg.unpack", .run = run_unpack},
};

const TcOpTable tc_ops_linalg = {ops, TC_COUNT(ops)};
