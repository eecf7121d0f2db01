// The affine ops that compute indices and access memory.
#include <inttypes.h>

#include "interpreter/ops/affine/affine_eval.h"
#include "interpreter/ops/vector/vector_access.h"

static bool out_index(TcExec *exec, const TcStep *step, int result, int64_t value, TcPoison poison) {
  if (!tc_out_int(exec, step, result, value)) return false;
  if (poison) tc_data_set_poison(exec->slots[step->results[result]], 0, poison);
  return true;
}

typedef struct Extreme {
  TcAffineBound results;
  bool is_largest;
} Extreme;

static const void *prepare_extreme(const TcOp *op, TcArena *arena) {
  const TcAffineMap *map = &tc_op_attr(op, "map")->map;
  Extreme extreme = {{map, {0, map->results.count}, 0}, tc_op_is(op, TC_OP_AFFINE_MAX)};
  return tc_arena_copy(arena, &extreme, sizeof extreme);
}

static bool run_extreme(TcExec *exec, const TcStep *step) {
  const Extreme *extreme = step->plan;
  int64_t value = 0;
  TcPoison poison = 0;
  return tc_affine_evaluate_bound(exec, step, &extreme->results, extreme->is_largest, &value, &poison) &&
         out_index(exec, step, 0, value, poison);
}

typedef struct Access {
  const TcAffineMap *map;
  int memref; // Among the operands. The map's own follow it.
  TcAccess scalar;
  bool is_scalar;
} Access;

static const void *prepare_access(const TcOp *op, TcArena *arena) {
  const TcType *type = (op->results.count > 0 ? tc_op_result(op) : op->operands.items[0])->type;
  Access access = {&tc_op_attr(op, "map")->map,
                   tc_op_group(op, "memref").start,
                   {.element = tc_lane_type(type)},
                   !tc_type_is_shaped(type)};
  return tc_arena_copy(arena, &access, sizeof access);
}

static bool read_subscript(TcExec *exec, const TcStep *step, int dimension, int64_t *index) {
  const Access *access = step->plan;
  TcPoison poison = tc_lane_poison(tc_in(exec, step, access->memref), 0);
  if (!tc_affine_evaluate_operands(exec, step, access->map, dimension, access->memref + 1, index, &poison))
    return false;
  return !poison || tc_poison_used(exec, poison, -1, "address");
}

static bool move_scalar(TcExec *exec, const TcStep *step, TcData *loaded) {
  const Access *access = step->plan;
  const TcData *memref = tc_in(exec, step, access->memref);
  if (memref->poison && !tc_require_defined(exec, memref, NULL, "memref")) return false;
  uint64_t element = (uint64_t)memref->view->offset;
  for (int i = 0; i < memref->rank; i++) {
    int64_t index = 0;
    if (!read_subscript(exec, step, i, &index)) return false;
    if (index < 0 || index >= memref->shape[i]) return tc_require_index(exec, i, index, memref->shape[i]);
    element += (uint64_t)index * (uint64_t)memref->view->strides[i];
  }
  int64_t offset = tc_byte_offset((int64_t)element, tc_scalar_size(access->scalar.element));
  if (loaded) return tc_load(exec, access->scalar, memref->view->buffer, offset, loaded, 0, 1);
  return tc_store(exec, access->scalar, memref->view->buffer, offset, tc_in(exec, step, 0), 0, 1);
}

static bool move_vector(TcExec *exec, const TcStep *step, TcData *loaded) {
  const Access *access = step->plan;
  const TcData *vector = loaded ? loaded : tc_in(exec, step, 0);
  TcBase base;
  if (!tc_open_base(exec, step, access->memref, !loaded, &base)) return false;
  TcPlacement placement = tc_minor_placement(&base, vector);
  for (int i = 0; i < access->map->results.count; i++) {
    if (!read_subscript(exec, step, i, &placement.start[i])) return false;
  }
  return loaded ? tc_read_placed(exec, &base, &placement, loaded) : tc_write_placed(exec, &base, &placement, vector);
}

static bool move(TcExec *exec, const TcStep *step, TcData *loaded) {
  const Access *access = step->plan;
  return access->is_scalar ? move_scalar(exec, step, loaded) : move_vector(exec, step, loaded);
}

static bool run_load(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  return result && move(exec, step, result);
}

static bool run_store(TcExec *exec, const TcStep *step) {
  return move(exec, step, NULL);
}

// The size of each of `count` digits. The first is 0 if it has none.
static bool read_basis(TcExec *exec, const TcStep *step, int count, int64_t *sizes) {
  int first = count - tc_op_ints(step->op, "static_basis").count;
  sizes[0] = 0;
  if (!tc_in_mixed(exec, step, "dynamic_basis", "static_basis", sizes + first)) return false;
  for (int i = first; i < count; i++) {
    if (sizes[i] <= 0)
      return tc_undefined(exec, TC_FINDING_DIVISION, -1, "has the size %" PRId64 " in its basis, which is not positive",
                          sizes[i]);
  }
  return true;
}

static bool run_delinearize(TcExec *exec, const TcStep *step) {
  int count = step->op->results.count;
  int64_t sizes[TC_MAX_RANK];
  TcPoison poison = 0;
  int64_t left = tc_index_or_poison(exec, tc_in(exec, step, 0), &poison);
  if (!read_basis(exec, step, count, sizes)) return false;
  for (int i = count - 1; i > 0; i--) {
    if (!out_index(exec, step, i, tc_affine_divide(TC_AFFINE_MOD, left, sizes[i]), poison)) return false;
    left = tc_affine_divide(TC_AFFINE_FLOORDIV, left, sizes[i]);
  }
  return out_index(exec, step, 0, left, poison);
}

static bool run_linearize(TcExec *exec, const TcStep *step) {
  int count = tc_op_group(step->op, "multi_index").count;
  int64_t sizes[TC_MAX_RANK];
  if (!read_basis(exec, step, count, sizes)) return false;
  bool is_disjoint = tc_op_flag(step->op, "disjoint");
  uint64_t linear = 0;
  TcPoison poison = 0;
  for (int i = 0; i < count; i++) {
    int64_t digit = tc_index_or_poison(exec, tc_in(exec, step, i), &poison);
    if (is_disjoint && sizes[i] > 0 && (digit < 0 || digit >= sizes[i]))
      poison = tc_worse_poison(poison, tc_poison(step->op, TC_POISON_BROKEN_PROMISE));
    linear = linear * (uint64_t)sizes[i] + (uint64_t)digit;
  }
  return out_index(exec, step, 0, (int64_t)linear, poison);
}

static const TcOpMeaning ops[] = {
    {TC_OP_AFFINE_APPLY, .run = run_extreme, .prepare = prepare_extreme},
    {TC_OP_AFFINE_MIN, .run = run_extreme, .prepare = prepare_extreme},
    {TC_OP_AFFINE_MAX, .run = run_extreme, .prepare = prepare_extreme},
    {TC_OP_AFFINE_LOAD, .run = run_load, .prepare = prepare_access},
    {TC_OP_AFFINE_STORE, .run = run_store, .prepare = prepare_access},
    {TC_OP_AFFINE_VECTOR_LOAD, .run = run_load, .prepare = prepare_access},
    {TC_OP_AFFINE_VECTOR_STORE, .run = run_store, .prepare = prepare_access},
    {TC_OP_AFFINE_PREFETCH, .run = tc_run_hint},
    {TC_OP_AFFINE_DELINEARIZE_INDEX, .run = run_delinearize},
    {TC_OP_AFFINE_LINEARIZE_INDEX, .run = run_linearize},
};

const TcOpTable tc_ops_affine = {ops, TC_COUNT(ops)};
