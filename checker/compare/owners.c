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

static bool keeps_elements_in_their_threads(const TcType *from, const TcType *to) {
  TcOwners before = tc_owners_of(from);
  TcOwners after = tc_owners_of(to);
  for (int64_t element = 0; element < tc_type_element_count(from); element++) {
    TcOwner a = tc_owner_of(&before, element);
    TcOwner b = tc_owner_of(&after, element);
    // Even within a warp, lanes may trade through shared memory, and Triton 3.6 then has the whole block wait.
    if (!a.is_known || !b.is_known || a.has_copies || b.has_copies || a.warp != b.warp || a.lane != b.lane)
      return false;
  }
  return true;
}

bool tc_may_meet_other_warps(const TcOp *op) {
  static const TcOpId local_ops[] = {
      TC_OP_TT_SPLAT,   TC_OP_TT_ADDPTR, TC_OP_TT_BROADCAST,     TC_OP_TT_EXPAND_DIMS, TC_OP_TT_MAKE_RANGE,
      TC_OP_TT_RESHAPE, TC_OP_TT_TRANS,  TC_OP_TT_JOIN,          TC_OP_TT_SPLIT,       TC_OP_TT_GET_PROGRAM_ID,
      TC_OP_TT_RETURN,  TC_OP_TT_DOT,    TC_OP_TT_REDUCE_RETURN, TC_OP_TT_SCAN_RETURN, TC_OP_TT_GET_NUM_PROGRAMS,
  };
  if (tc_op_is(op, TC_OP_TTG_CONVERT_LAYOUT))
    return !keeps_elements_in_their_threads(op->operands.items[0]->type, tc_op_result(op)->type);
  if (tc_op_is(op, TC_OP_TT_REDUCE) || tc_op_is(op, TC_OP_TT_SCAN)) {
    TcOwners owners = tc_owners_of(op->operands.items[0]->type);
    return !owners.is_known || owners.warps[tc_op_int(op, "axis", 0)] > 1;
  }
  for (int i = 0; i < TC_COUNT(local_ops); i++) {
    if (tc_op_is(op, local_ops[i])) return false;
  }
  bool is_tritons = tc_starts_with(tc_op_name(op), "tt");
  return is_tritons && !tc_op_has_trait(op, TC_ELEMENTWISE);
}
