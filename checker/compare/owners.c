#include "checker/compare/owners.h"

#include "ir/attr.h"
#include "ir/term.h"

enum { LARGEST_ENTRY = 1 << 16 };

static bool read_list(const TcTerm *layout, const char *key, int rank, int64_t least, int64_t most, int64_t *values) {
  const TcTerm *list = tc_term_with_key(layout, key);
  if (!list || list->parts.count != rank) return false;
  for (int i = 0; i < rank; i++) {
    if (!tc_term_is_int(list->parts.items[i], &values[i]) || values[i] < least || values[i] > most) return false;
  }
  return true;
}

TcOwners tc_owners_of(const TcType *type) {
  enum { KEYS_WITHIN_A_BLOCK = 4 };
  TcOwners owners = {.rank = type->rank, .shape = type->shape};
  const TcTerm *layout = type->kind == TC_TYPE_TENSOR && type->layout ? type->layout->term : NULL;
  owners.is_known = tc_term_is(layout, "#ttg.blocked") && layout->parts.count == KEYS_WITHIN_A_BLOCK &&
                    read_list(layout, "sizePerThread", type->rank, 1, LARGEST_ENTRY, owners.size_per_thread) &&
                    read_list(layout, "threadsPerWarp", type->rank, 1, LARGEST_ENTRY, owners.threads_per_warp) &&
                    read_list(layout, "warpsPerCTA", type->rank, 1, LARGEST_ENTRY, owners.warps) &&
                    read_list(layout, "order", type->rank, 0, type->rank - 1, owners.order);
  return owners;
}

TcOwner tc_owner_of(const TcOwners *owners, int64_t element) {
  TcOwner owner = {.is_known = owners->is_known};
  if (!owners->is_known) return owner;
  int64_t index[TC_MAX_RANK];
  for (int axis = owners->rank - 1; axis >= 0; axis--) {
    index[axis] = element % owners->shape[axis];
    element /= owners->shape[axis];
  }
  uint64_t warp = 0;
  uint64_t lane = 0;
  for (int i = owners->rank - 1; i >= 0; i--) {
    int64_t axis = owners->order[i];
    int64_t threads = owners->threads_per_warp[axis];
    int64_t thread = index[axis] / owners->size_per_thread[axis];
    lane = lane * threads + thread % threads;
    warp = warp * owners->warps[axis] + thread / threads % owners->warps[axis];
    bool has_threads_to_spare = owners->size_per_thread[axis] * threads * owners->warps[axis] > owners->shape[axis];
    owner.has_copies |= has_threads_to_spare && threads * owners->warps[axis] > 1;
  }
  owner.warp = (int)warp;
  owner.lane = (int)lane;
  return owner;
}
