// The tile dialect: pointers, loads, stores and atomics.
#include "interpreter/memory/memrefs.h"
#include "interpreter/memory/pointers.h"
#include "interpreter/ops/triton/triton_atomic.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/values/shapes.h"
#include "ir/dialects/tile/tile_ops.h"

enum { ABSENT = -1 };

// A stride or a valid extent.
typedef struct Number {
  int operand;
  int64_t constant;
} Number;

typedef struct Plan {
  TcAccess access;
  const TcType *type;
  bool is_write;
  bool is_speculative;
  uint64_t alignment;
  int offset; // Operand numbers.
  int mask;
  int last; // The fill of a read, or the value of a write.
  Number strides[TC_MAX_RANK];
  Number valid[TC_MAX_RANK];
} Plan;

// A plan with the values of its operands.
typedef struct Place {
  const Plan *plan;
  const TcData *base;
  const TcData *offset;
  const TcData *mask;
  TcWalk walk;
  int64_t valid[TC_MAX_RANK];
  bool is_whole;
  TcPoison poison; // In a stride.
} Place;

static int operand_number(const TcOp *op, const char *group) {
  TcRange range = tc_op_group(op, group);
  return range.count > 0 ? range.start : ABSENT;
}

static void plan_numbers(const TcOp *op, const char *group, const char *attribute, int64_t otherwise, Number *numbers) {
  TcIntList constants = tc_op_ints(op, attribute);
  int next = tc_op_group(op, group).start;
  for (int i = 0; i < TC_MAX_RANK; i++) {
    int64_t constant = i < constants.count ? constants.items[i] : otherwise;
    numbers[i] = (Number){constant == TC_DYNAMIC ? next++ : ABSENT, constant};
  }
}

static const void *prepare_access(const TcOp *op, TcArena *arena) {
  Plan *plan = TC_NEW(arena, Plan);
  plan->type = tc_tile_access_type(op);
  plan->access = (TcAccess){tc_lane_type(plan->type), .is_atomic = tc_op_flag(op, "volatile")};
  plan->is_write = op->results.count == 0;
  plan->is_speculative = tc_op_flag(op, "speculative");
  plan->alignment = (uint64_t)tc_op_int(op, "alignment", 1);
  plan->offset = operand_number(op, "offset");
  plan->mask = operand_number(op, "mask");
  plan->last = operand_number(op, plan->is_write ? "value" : "fill");
  plan_numbers(op, "strides", "static_strides", 0, plan->strides);
  plan_numbers(op, "valid", "static_valid", INT64_MAX, plan->valid);
  return plan;
}

static const TcData *optional_in(const TcExec *exec, const TcStep *step, int operand) {
  return operand == ABSENT ? NULL : tc_in(exec, step, operand);
}

static bool read_place(TcExec *exec, const TcStep *step, Place *place) {
  const Plan *plan = step->plan;
  place->plan = plan;
  place->base = tc_in(exec, step, 0);
  place->offset = optional_in(exec, step, plan->offset);
  place->mask = optional_in(exec, step, plan->mask);
  place->walk.offset = 0;
  place->is_whole = true;
  place->poison = 0;
  for (int i = 0; i < plan->type->rank; i++) {
    const TcData *stride = optional_in(exec, step, plan->strides[i].operand);
    place->walk.strides[i] = stride ? stride->lanes[0].integer : plan->strides[i].constant;
    if (stride) place->poison = tc_worse_poison(place->poison, tc_lane_poison(stride, 0));
    int64_t valid = plan->valid[i].constant;
    tc_note_unstable_lanes(exec, stride);
    if (plan->valid[i].operand != ABSENT && !tc_in_int(exec, step, plan->valid[i].operand, "valid extent", &valid))
      return false;
    place->valid[i] = valid < 0 ? 0 : valid < plan->type->shape[i] ? valid : plan->type->shape[i];
    place->is_whole &= place->valid[i] == plan->type->shape[i];
  }
  tc_note_unstable_lanes(exec, place->base);
  tc_note_unstable_lanes(exec, place->offset);
  tc_note_unstable_lanes(exec, place->mask);
  return true;
}

static uint64_t advance(uint64_t address, int64_t elements, TcScalarType element) {
  return tc_address_add(address, tc_multiply_add(elements, tc_scalar_size(element), 0));
}

static uint64_t base_address(const TcData *base, int64_t lane, TcScalarType element) {
  if (!base->view) return base->lanes[lane].bits;
  return base->view->buffer ? advance(base->view->buffer->address, base->view->offset, element) : TC_WILD_ADDRESS;
}

static int64_t distance_at(const Place *place, const int64_t *index, int64_t offset_lane) {
  int64_t distance = place->offset ? place->offset->lanes[offset_lane].integer : 0;
  for (int i = 0; i < place->plan->type->rank; i++)
    distance = tc_multiply_add(index[i], place->walk.strides[i], distance);
  return distance;
}

// The lane of an operand whose dimensions of size 1 are repeated.
static int64_t repeated_lane(const TcData *data, const int64_t *index) {
  int64_t lane = 0;
  for (int i = 0; data && data->count > 1 && i < data->rank; i++)
    lane = lane * data->shape[i] + (data->shape[i] > 1 ? index[i] : 0);
  return lane;
}

static void trace_lane(const Place *place, const int64_t *index, int64_t lane, TcData *addresses, TcData *active) {
  bool is_valid = true;
  for (int i = 0; i < place->plan->type->rank; i++) is_valid &= index[i] < place->valid[i];
  if (place->plan->is_speculative && place->mask && tc_lane_poison(place->mask, lane)) is_valid = false;
  active->lanes[lane].integer = is_valid && (!place->mask || place->mask->lanes[lane].integer);
  if (is_valid && place->mask && place->mask->poison) tc_data_set_poison(active, lane, place->mask->poison[lane]);

  TcScalarType element = place->plan->access.element;
  int64_t base_lane = repeated_lane(place->base, index);
  int64_t offset_lane = repeated_lane(place->offset, index);
  addresses->lanes[lane].bits =
      advance(base_address(place->base, base_lane, element), distance_at(place, index, offset_lane), element);
  TcPoison poison = tc_worse_poison(place->poison, tc_lane_poison(place->base, base_lane));
  if (place->offset) poison = tc_worse_poison(poison, tc_lane_poison(place->offset, offset_lane));
  if (poison) tc_data_set_poison(addresses, lane, poison);
}

// The definition: one address for each lane.
static bool move_lanes(TcExec *exec, const Place *place, TcData *to, const TcData *from) {
  const TcType *type = place->plan->type;
  TcAccess access = place->plan->access;
  TcData *addresses = tc_data_create(exec, type->rank, type->shape);
  TcData *active = addresses ? tc_data_create(exec, type->rank, type->shape) : NULL;
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; active && lane < active->count; lane++) {
    trace_lane(place, index, lane, addresses, active);
    tc_next_index(type->rank, type->shape, index);
  }
  bool ok = active &&
            (to ? tc_gather(exec, access, addresses, active, to) : tc_scatter(exec, access, addresses, active, from));
  if (ok && access.is_atomic) ok = tc_synchronise_reads(exec, addresses, active);
  tc_data_release(active);
  tc_data_release(addresses);
  return ok;
}

static bool has_contiguous_rows(const Place *place) {
  const TcType *type = place->plan->type;
  const TcData *offset = place->offset;
  return !place->mask && !place->poison && !place->plan->access.is_atomic && place->base->count == 1 &&
         !place->base->poison && (!offset || (offset->count == 1 && !offset->poison)) &&
         (type->rank == 0 || type->shape[type->rank - 1] == 1 || place->walk.strides[type->rank - 1] == 1);
}

// The same, a row at a time.
static bool move_rows(TcExec *exec, const Place *place, TcData *to, const TcData *from) {
  const TcType *type = place->plan->type;
  TcAccess access = place->plan->access;
  int64_t index[TC_MAX_RANK];
  for (int i = 0; i < type->rank; i++) {
    if (place->valid[i] == 0) return true;
    index[i] = 0;
  }
  int outer = type->rank > 0 ? type->rank - 1 : 0;
  int64_t count = type->rank > 0 ? place->valid[outer] : 1;
  uint64_t base = base_address(place->base, 0, access.element);
  do {
    int64_t lane = 0;
    for (int i = 0; i < outer; i++) lane = (lane + index[i]) * type->shape[i + 1];
    uint64_t address = advance(base, distance_at(place, index, 0), access.element);
    TcBuffer *buffer = tc_buffer_at(exec, address);
    if (!buffer) return move_lanes(exec, place, to, from);
    int64_t offset = (int64_t)(address - buffer->address);
    if (!(to ? tc_load(exec, access, buffer, offset, to, lane, count)
             : tc_store(exec, access, buffer, offset, from, lane, count)))
      return false;
  } while (outer > 0 && tc_next_index(outer, place->valid, index));
  return true;
}

// A poison address is for the access itself to find.
static bool check_alignment(TcExec *exec, const Place *place) {
  const Plan *plan = place->plan;
  if (plan->alignment == 1 || !place->is_whole || place->base->poison || (place->offset && place->offset->poison))
    return true;
  if (place->mask && (!place->mask->lanes[0].integer || place->mask->poison)) return true;
  TcScalarType element = plan->access.element;
  int64_t offset = place->offset ? place->offset->lanes[0].integer : 0;
  return advance(base_address(place->base, 0, element), offset, element) % plan->alignment == 0 ||
         tc_undefined(exec, TC_FINDING_MISALIGNED, -1, "does not start at a multiple of %d bytes",
                      (int)plan->alignment);
}

static bool run_access(TcExec *exec, const TcStep *step) {
  Place place;
  if (!read_place(exec, step, &place) || !check_alignment(exec, &place)) return false;
  const TcData *last = optional_in(exec, step, place.plan->last);
  TcData *result = place.plan->is_write ? NULL : tc_out(exec, step, 0);
  if (!place.plan->is_write && !result) return false;
  if (result && (place.mask || !place.is_whole)) {
    if (last)
      tc_fill_lanes(result, last, 0);
    else
      tc_fill_as_masked(exec, result);
  }
  return (has_contiguous_rows(&place) ? move_rows : move_lanes)(exec, &place, result, last);
}

static bool run_pointer(TcExec *exec, const TcStep *step) {
  const TcData *memref = tc_in_memref(exec, step, 0);
  TcScalarType element = tc_lane_type(tc_op_result(step->op)->type->element);
  return memref && tc_out_int(exec, step, 0, (int64_t)base_address(memref, 0, element));
}

static const void *prepare_atomic(const TcOp *op, TcArena *arena) {
  TcSpan kind = tc_tile_atomic_kind(op);
  TcAtomic *atomic = TC_NEW(arena, TcAtomic);
  *atomic = (TcAtomic){tc_lane_type(tc_op_result(op)->type), .ordering = TC_TT_ACQ_REL};
  if (!tc_span_is(kind, "exchange"))
    atomic->update = tc_lane_op(tc_op_id_named(tc_arena_format(arena, "arith.%.*s", TC_SPAN_ARGS(kind))));
  return atomic;
}

static const TcOpMeaning ops[] = {
    {TC_OP_TILE_POINTER, .run = run_pointer},
    {TC_OP_TILE_ADDPTR, tc_run_addptr, tc_prepare_addptr, .is_lanewise = true},
    {TC_OP_TILE_LOAD, run_access, .prepare = prepare_access},
    {TC_OP_TILE_STORE, run_access, .prepare = prepare_access},
    {TC_OP_TILE_GATHER, run_access, .prepare = prepare_access},
    {TC_OP_TILE_SCATTER, run_access, .prepare = prepare_access},
    {TC_OP_TILE_PREFETCH, .run = tc_run_hint},
    {TC_OP_TILE_ATOMIC, tc_run_atomic, .prepare = prepare_atomic},
    {TC_OP_TILE_COMPARE_EXCHANGE, tc_run_compare_exchange, .prepare = prepare_atomic},
};

const TcOpTable tc_ops_tile_memory = {ops, TC_COUNT(ops)};
