// The vector ops that read and write memrefs and tensors.
#include <inttypes.h>

#include "interpreter/ops/iree/dispatch_tensors.h"
#include "interpreter/ops/vector/vector_access.h"

// The operands that all these ops have, but for a stored value.
typedef struct Access {
  TcBase base;
  int64_t start[TC_MAX_RANK];
  const TcData *mask;
} Access;

static bool open_access(TcExec *exec, const TcStep *step, bool is_store, Access *access) {
  bool has_mask = tc_field_index(step->op->info->operands, tc_span("mask")) >= 0;
  *access = (Access){.mask = has_mask ? tc_in_named(exec, step, "mask") : NULL};
  return tc_in_ints(exec, step, tc_op_group(step->op, "indices"), "index", access->start) &&
         tc_open_base(exec, step, tc_op_group(step->op, "base").start, is_store, &access->base);
}

static TcPlacement place_contiguously(const Access *access, const TcData *vector) {
  TcPlacement placement = tc_minor_placement(&access->base, vector);
  memcpy(placement.start, access->start, sizeof placement.start);
  placement.masks[0] = access->mask;
  return placement;
}

static bool is_row_major(const TcBase *base) {
  TcWalk dense = tc_row_major(base->rank, base->shape);
  for (int i = 0; i < base->rank; i++) {
    if (base->shape[i] != 1 && base->walk.strides[i] != dense.strides[i]) return false;
  }
  return true;
}

// IREE's code generation counts on a row running on into the next ones, as it does once it is lowered.
static void flatten_in_dispatch(TcExec *exec, Access *access) {
  TcBase *base = &access->base;
  if (base->rank < 2 || !base->buffer || !is_row_major(base) || !tc_is_in_dispatch(exec)) return;
  for (int i = 0; i < base->rank; i++) {
    if (access->start[i] < 0 || access->start[i] >= base->shape[i]) return;
  }
  TcWalk dense = tc_row_major(base->rank, base->shape);
  access->start[0] = tc_walk_at(&dense, base->rank, access->start);
  base->shape[0] = tc_shape_element_count(base->rank, base->shape);
  base->walk.strides[0] = 1;
  base->rank = 1;
}

// A plain load or store of a row runs on past last dimensions of size 1, as IREE has it do for tiles such as 8x1.
static TcPlacement place_row(TcExec *exec, Access *access, const TcData *vector) {
  if (vector->rank == 1) flatten_in_dispatch(exec, access);
  TcPlacement placement = place_contiguously(access, vector);
  const TcBase *base = &access->base;
  int dimension = base->rank - 1;
  while (dimension > 0 && base->shape[dimension] == 1) dimension--;
  if (vector->rank == 1 && dimension >= 0 && base->walk.strides[dimension] == 1) placement.dimensions[0] = dimension;
  return placement;
}

static const void *prepare_transfer(const TcOp *op, TcArena *arena) {
  TcTransfer transfer = tc_vector_transfer(op);
  return tc_arena_copy(arena, &transfer, sizeof transfer);
}

static TcPlacement place_transfer(TcExec *exec, const TcStep *step, const Access *access, const TcData *vector) {
  const TcTransfer *transfer = step->plan;
  TcPlacement placement = place_contiguously(access, vector);
  placement.masks[1] = tc_enclosing_mask(exec, step);
  const TcData *mask = placement.masks[0] ? placement.masks[0] : placement.masks[1];
  TcWalk mask_walk = mask ? tc_row_major(mask->rank, mask->shape) : (TcWalk){0};
  placement.mask_walk = (TcWalk){0};
  for (int i = 0; i < transfer->rank; i++) {
    placement.dimensions[i] = transfer->dimensions[i];
    if (transfer->dimensions[i] == TC_BROADCAST) continue;
    placement.may_leave[transfer->dimensions[i]] = !transfer->in_bounds[i];
    placement.mask_walk.strides[i] = mask_walk.strides[transfer->mask_dimensions[i]];
  }
  return placement;
}

static bool run_transfer_read(TcExec *exec, const TcStep *step) {
  Access access;
  TcData *result = open_access(exec, step, false, &access) ? tc_out(exec, step, 0) : NULL;
  if (!result) return false;
  const TcData *padding = tc_in_named(exec, step, "padding");
  for (int64_t lane = 0; lane < result->count; lane++) tc_copy_lane(result, lane, padding, lane % padding->count);
  TcPlacement placement = place_transfer(exec, step, &access, result);
  return tc_read_placed(exec, &access.base, &placement, result);
}

static bool run_transfer_write(TcExec *exec, const TcStep *step) {
  Access access;
  if (!open_access(exec, step, true, &access)) return false;
  const TcData *vector = tc_in(exec, step, 0);
  TcPlacement placement = place_transfer(exec, step, &access, vector);
  return tc_write_placed(exec, &access.base, &placement, vector);
}

// A copy of `pass_thru`, for the lanes that are on to be read into.
static TcData *out_passed_through(TcExec *exec, const TcStep *step) {
  return tc_out_copy(exec, step, 0, tc_op_group(step->op, "pass_thru").start);
}

static bool run_masked_load(TcExec *exec, const TcStep *step) {
  Access access;
  TcData *result = open_access(exec, step, false, &access) ? out_passed_through(exec, step) : NULL;
  if (!result) return false;
  TcPlacement placement = place_row(exec, &access, result);
  return tc_read_placed(exec, &access.base, &placement, result);
}

static bool run_store(TcExec *exec, const TcStep *step) {
  Access access;
  if (!open_access(exec, step, true, &access)) return false;
  const TcData *vector = tc_in_named(exec, step, "valueToStore");
  TcPlacement placement = place_row(exec, &access, vector);
  return tc_write_placed(exec, &access.base, &placement, vector);
}

// The position `offset` elements along the last dimension from the start. In a dense base an offset may run on into
// other rows, which is how vectorisers address several dimensions at once.
static bool locate(TcExec *exec, const Access *access, int64_t offset, int64_t *position) {
  const TcBase *base = &access->base;
  int last = base->rank - 1;
  int64_t at[TC_MAX_RANK];
  memcpy(at, access->start, sizeof at);
  at[last] = (int64_t)((uint64_t)at[last] + (uint64_t)offset);
  for (int i = 0; i < last; i++) {
    if (!tc_require_index(exec, i, at[i], base->shape[i])) return false;
  }
  *position = tc_walk_at(&base->walk, base->rank, at);
  if (at[last] >= 0 && at[last] < base->shape[last]) return true;
  TcWalk dense = tc_row_major(base->rank, base->shape);
  int64_t element = tc_walk_at(&dense, base->rank, at);
  if (!is_row_major(base) || element < 0 || element >= tc_shape_element_count(base->rank, base->shape))
    return tc_require_index(exec, last, at[last], base->shape[last]);
  *position = (int64_t)((uint64_t)base->walk.offset + (uint64_t)element);
  return true;
}

static bool run_load(TcExec *exec, const TcStep *step) {
  Access access;
  TcData *result = open_access(exec, step, false, &access) ? tc_out(exec, step, 0) : NULL;
  if (!result) return false;
  if (result->count == 1 && access.base.rank > 0) {
    // This is what a gather is lowered to, so it may run on as a gather's offset may.
    int64_t position = 0;
    return locate(exec, &access, 0, &position) && tc_base_read(exec, &access.base, position, result, 0, 1);
  }
  tc_data_poison_all(result, tc_poison(step->op, TC_POISON_UNSPECIFIED));
  TcPlacement placement = place_row(exec, &access, result);
  // A load may run over the end of a dimension, but must start inside.
  for (int i = 0; i < access.base.rank; i++)
    placement.may_leave[i] = access.start[i] >= 0 && access.start[i] < access.base.shape[i];
  return tc_read_placed(exec, &access.base, &placement, result);
}

// Moves each lane that is on, at its own offset. With no offsets, those lanes lie next to one another.
static bool move_by_lane(TcExec *exec, const Access *access, const TcData *offsets, TcData *to, const TcData *from) {
  if (!tc_require_defined(exec, access->mask, NULL, "mask")) return false;
  if (offsets && !tc_require_defined(exec, offsets, access->mask, "offset")) return false;
  for (int64_t lane = 0, moved = 0; lane < access->mask->count; lane++) {
    if (!access->mask->lanes[lane].integer) continue;
    int64_t position = 0;
    if (!locate(exec, access, offsets ? offsets->lanes[lane].integer : moved++, &position)) return false;
    if (!(to ? tc_base_read(exec, &access->base, position, to, lane, 1)
             : tc_base_write(exec, &access->base, position, from, lane, 1)))
      return false;
  }
  return true;
}

static bool run_expand_load(TcExec *exec, const TcStep *step) {
  Access access;
  TcData *result = open_access(exec, step, false, &access) ? out_passed_through(exec, step) : NULL;
  return result && move_by_lane(exec, &access, NULL, result, NULL);
}

static bool run_compress_store(TcExec *exec, const TcStep *step) {
  Access access;
  return open_access(exec, step, true, &access) &&
         move_by_lane(exec, &access, NULL, NULL, tc_in_named(exec, step, "valueToStore"));
}

static bool run_gather(TcExec *exec, const TcStep *step) {
  Access access;
  const TcData *offsets = tc_in_named(exec, step, "index_vec");
  TcData *result = open_access(exec, step, false, &access) ? out_passed_through(exec, step) : NULL;
  TcData *mask = result ? tc_data_clone(exec, access.mask) : NULL;
  if (!mask) return false;
  const TcData *enclosing = tc_enclosing_mask(exec, step);
  for (int64_t lane = 0; enclosing && lane < mask->count; lane++) {
    if (enclosing->lanes[lane].integer) continue;
    tc_copy_lane(mask, lane, enclosing, lane);
    tc_data_set_poison(result, lane, tc_poison(step->op, TC_POISON_MASKED_LOAD));
  }
  access.mask = mask;
  bool ok = move_by_lane(exec, &access, offsets, result, NULL);
  tc_data_release(mask);
  return ok;
}

static bool check_distinct(TcExec *exec, const TcData *offsets, const TcData *mask) {
  TcMap seen = {0};
  int64_t repeat = -1;
  for (int64_t lane = 0; lane < offsets->count && repeat < 0; lane++) {
    if (!mask->lanes[lane].integer) continue;
    TcSpan key = {(const char *)&offsets->lanes[lane], sizeof(TcLane)};
    if (tc_map_get(&seen, key)) repeat = lane;
    tc_map_put(&seen, key, key.start);
  }
  tc_map_free(&seen);
  return repeat < 0 || tc_undefined(exec, TC_FINDING_RACE, repeat, "writes offset %" PRId64 " from two lanes",
                                    offsets->lanes[repeat].integer);
}

static bool run_scatter(TcExec *exec, const TcStep *step) {
  Access access;
  const TcData *offsets = tc_in_named(exec, step, "index_vec");
  return open_access(exec, step, true, &access) &&
         move_by_lane(exec, &access, offsets, NULL, tc_in_named(exec, step, "valueToStore")) &&
         check_distinct(exec, offsets, access.mask);
}

static bool run_type_cast(TcExec *exec, const TcStep *step) {
  TcBase base;
  if (!tc_open_base(exec, step, 0, false, &base)) return false;
  const TcType *type = tc_op_result(step->op)->type;
  int64_t lanes = tc_type_element_count(type->element);
  if (lanes == 0 || !is_row_major(&base) || base.walk.offset % lanes != 0)
    return tc_unchecked(exec, "is supported only on dense memrefs that start at a whole vector");
  TcView view = *tc_in(exec, step, 0)->view;
  view.offset = base.walk.offset / lanes;
  memcpy(view.strides, tc_row_major(type->rank, type->shape).strides, sizeof view.strides);
  return tc_out_view(exec, step, 0, &view, type->rank, type->shape) != NULL;
}

static const TcOpMeaning ops[] = {
    {TC_OP_VECTOR_TRANSFER_READ, .run = run_transfer_read, .prepare = prepare_transfer},
    {TC_OP_VECTOR_TRANSFER_WRITE, .run = run_transfer_write, .prepare = prepare_transfer},
    {TC_OP_VECTOR_LOAD, .run = run_load},
    {TC_OP_VECTOR_STORE, .run = run_store},
    {TC_OP_VECTOR_MASKEDLOAD, .run = run_masked_load},
    {TC_OP_VECTOR_MASKEDSTORE, .run = run_store},
    {TC_OP_VECTOR_EXPANDLOAD, .run = run_expand_load},
    {TC_OP_VECTOR_COMPRESSSTORE, .run = run_compress_store},
    {TC_OP_VECTOR_GATHER, .run = run_gather},
    {TC_OP_VECTOR_SCATTER, .run = run_scatter},
    {TC_OP_VECTOR_TYPE_CAST, .run = run_type_cast},
};

const TcOpTable tc_ops_vector_memory = {ops, TC_COUNT(ops)};
