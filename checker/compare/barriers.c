#include "checker/compare/barriers.h"

#include "checker/compare/hazards.h"
#include "checker/inputs/novelty.h"

static void rerun(const void *state, const TcRunOptions *options, TcRunResult *result) {
  const TcSide *side = state;
  tc_trial_rerun(side->version, side->trial, options, result);
}

static TcHazards track(TcSide side, TcRunOptions options) {
  return tc_find_hazards(side.version->entry, options, rerun, &side);
}

// A letter for each access, barrier and op with regions, in the order of the text.
static const char *outline(TcArena *arena, const TcOp *module) {
  TcText letters = {0};
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (tc_is_triton_barrier(op)) tc_text_add_char(&letters, 'b');
    if (tc_is_triton_access(op)) tc_text_add_char(&letters, tc_is_triton_store(op) ? 's' : 'l');
    if (op->regions.count > 0) tc_text_add_char(&letters, '{');
    if (!op->next) tc_text_add_char(&letters, '}');
  }
  return tc_text_finish(&letters, arena);
}

static bool may_have_reordered(const TcVersion *earlier, const TcVersion *later) {
  if (!tc_op_is(later->entry, TC_OP_TT_FUNC) || tc_count_ops(earlier->module, tc_is_triton_barrier) == 0) return false;
  TcArena arena = {0};
  bool differs = strcmp(outline(&arena, earlier->module), outline(&arena, later->module)) != 0;
  tc_arena_free(&arena);
  return differs;
}

TcOrderLoss tc_loss_of_barriers(const TcEvidence *evidence) {
  if (!may_have_reordered(evidence->earlier.version, evidence->later.version)) return TC_ORDER_KEPT;
  TcHazards before = track(evidence->earlier, evidence->run);
  TcHazards after = track(evidence->later, evidence->run);
  bool has_crossed = after.barriers == before.barriers && after.accesses == before.accesses &&
                     memcmp(after.barriers_before, before.barriers_before, sizeof after.barriers_before) != 0;
  bool has_block_access = before.has_block_access || after.has_block_access;
  if (has_block_access && (after.barriers < before.barriers || has_crossed)) return TC_ORDER_MAY_BE_LOST;
  if (before.has_block_access != after.has_block_access) return TC_ORDER_KEPT;
  // Where the author left two accesses unordered, a pass that gives them other layouts is not to blame.
  if (after.counts[TC_ANY_THREADS] <= before.counts[TC_ANY_THREADS]) return TC_ORDER_KEPT;
  if (after.counts[TC_TWO_WARPS] > before.counts[TC_TWO_WARPS]) return TC_ORDER_LOST;
  return after.counts[TC_PERHAPS_TWO_THREADS] > before.counts[TC_PERHAPS_TWO_THREADS] ? TC_ORDER_MAY_BE_LOST
                                                                                      : TC_ORDER_KEPT;
}

static bool is_not_followed(const TcOp *op) {
  return tc_op_has_trait(op, TC_ATOMIC) || tc_starts_with(tc_op_name(op), "ttng.async_tma");
}

bool tc_is_kernels_own_race(TcSide earlier, const TcRunOptions *options, const TcRunResult *later) {
  bool is_race = later->status == TC_RUN_UNDEFINED && later->finding.race == TC_RACE_OF_THREADS_ON_GLOBAL;
  if (!is_race || !tc_op_is(earlier.version->entry, TC_OP_TT_FUNC)) return false;
  bool overlaps_itself = later->finding.site.op == later->finding.related.op;
  // The compiler makes the asynchronous ops, so their waits are its to place.
  if (later->finding.related.lane < 0) return overlaps_itself;
  TcHazards hazards = track(earlier, *options);
  bool has_unfollowed = hazards.has_block_access || tc_count_ops(earlier.version->module, is_not_followed) > 0;
  return hazards.counts[TC_PERHAPS_TWO_THREADS] > 0 || (has_unfollowed && (hazards.barriers == 0 || overlaps_itself));
}
