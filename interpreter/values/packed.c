#include "interpreter/values/packed.h"

#include "interpreter/machine.h"
#include "ir/dialects/linalg/structured.h"

enum { FEWEST_PACKED_ELEMENTS = 1 << 12 };

static bool is_large_tensor(const TcValue *value) {
  return value->type->kind == TC_TYPE_TENSOR && !value->type->element->part &&
         tc_type_element_count(value->type) >= FEWEST_PACKED_ELEMENTS;
}

static bool is_structured_input(const TcUse *use) {
  return tc_op_has_trait(use->user, TC_STRUCTURED) && use->index < tc_op_group(use->user, "inputs").count;
}

// A transpose of packed data is packed too.
static bool is_stablehlo_factor(const TcUse *use, bool may_transpose) {
  if (!may_transpose || !tc_op_is(use->user, TC_OP_STABLEHLO_TRANSPOSE))
    return tc_op_in_dialect(use->user, TC_DIALECT_STABLEHLO) && tc_op_has_trait(use->user, TC_CONTRACTION);
  const TcUse *next = tc_op_result(use->user)->uses;
  while (next && is_stablehlo_factor(next, false)) next = next->next;
  return !next && is_large_tensor(tc_op_result(use->user));
}

bool tc_users_take_packed(const TcValue *value) {
  for (const TcUse *use = value->uses; use; use = use->next) {
    if (is_stablehlo_factor(use, true)) continue;
    if (!is_structured_input(use) && !tc_op_is(use->user, TC_OP_TENSOR_EXTRACT)) return false;
  }
  return is_large_tensor(value);
}

static bool overwrites(TcArena *arena, const TcUse *use) {
  if (!tc_op_has_trait(use->user, TC_STRUCTURED) || is_structured_input(use)) return false;
  TcStructured structured = tc_structured(arena, use->user);
  const TcAffineMap *map = &structured.maps[use->index];
  unsigned loops = 0;
  for (int axis = 0; axis < map->results.count; axis++) {
    if (map->results.items[axis]->kind == TC_AFFINE_DIMENSION) loops |= 1U << map->results.items[axis]->value;
  }
  bool visits_each_once =
      __builtin_popcount(loops) == map->results.count && map->results.count == structured.loop_count;
  return visits_each_once && !structured.body->arguments.items[use->index]->uses;
}

bool tc_users_overwrite(const TcValue *value) {
  TcArena arena = {0};
  bool do_all = is_large_tensor(value);
  for (const TcUse *use = value->uses; use && do_all; use = use->next) do_all = overwrites(&arena, use);
  tc_arena_free(&arena);
  return do_all;
}

bool tc_make_packed(TcData *data, const TcPacked *packed, int rank, const int64_t *shape) {
  if (!data) return false;
  data->packed = tc_reallocate(NULL, sizeof *packed);
  *data->packed = *packed;
  data->lanes[0].bits = 0;
  data->rank = rank;
  memcpy(data->shape, shape, (size_t)rank * sizeof *shape);
  return true;
}

void tc_unpack_lane(TcLane *lane, const TcPacked *packed, int64_t place) {
  tc_bytes_to_lanes(packed->element, packed->bytes + place * tc_scalar_size(packed->element), lane, 1);
}

void tc_unpack_box(TcLane *lanes, const TcPacked *packed, const TcWalk *walk, int rank, const int64_t *shape) {
  int last = rank > 0 ? rank - 1 : 0;
  int64_t length = rank > 0 ? shape[last] : 1;
  int64_t size = tc_scalar_size(packed->element);
  int64_t index[TC_MAX_RANK] = {0};
  do {
    const uint8_t *row = packed->bytes + tc_walk_at(walk, last, index) * size;
    int64_t run = walk->strides[last] == 1 ? length : 1;
    for (int64_t i = 0; i < length; i += run)
      tc_bytes_to_lanes(packed->element, row + i * walk->strides[last] * size, lanes + i, run);
    lanes += length;
  } while (tc_next_index(last, shape, index));
}
