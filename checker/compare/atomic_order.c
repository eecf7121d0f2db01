#include "checker/compare/atomic_order.h"

#include "checker/inputs/novelty.h"
#include "ir/dialects/tile/tile_ops.h"
#include "ir/dialects/triton/triton.h"

// Triton leaves a few dead ops after an atomic maximum of floats. A longer chain counts as a use.
enum { LONGEST_DEAD_CHAIN = 4 };

static bool is_live(const TcOp *op, int depth) {
  for (int i = 0; i < op->results.count; i++) {
    for (const TcUse *use = op->results.items[i]->uses; use; use = use->next) {
      const TcOp *user = use->user;
      if (depth == LONGEST_DEAD_CHAIN || !tc_op_has_trait(user, TC_ELEMENTWISE) || tc_op_effects(user) != 0 ||
          is_live(user, depth + 1))
        return true;
    }
  }
  return false;
}

// Updates of one kind commute, unless they overwrite.
static bool commutes(const TcOp *atomic) {
  if (tc_op_is(atomic, TC_OP_TILE_ATOMIC)) return !tc_span_is(tc_tile_atomic_kind(atomic), "exchange");
  if (tc_op_is(atomic, TC_OP_MEMREF_ATOMIC_RMW)) return strcmp(tc_op_string(atomic, "kind"), "assign") != 0;
  return tc_op_int(atomic, "atomic_rmw_op", TC_TT_ATOMIC_EXCH) != TC_TT_ATOMIC_EXCH;
}

bool tc_op_depends_on_order(const TcOp *op) {
  if (tc_op_flag(op, "isVolatile") || tc_op_flag(op, "volatile")) return true;
  return tc_op_has_trait(op, TC_ATOMIC) && (!commutes(op) || is_live(op, 0));
}

bool tc_depends_on_atomic_order(const TcOp *module) {
  return tc_count_ops(module, tc_op_depends_on_order) > 0;
}
