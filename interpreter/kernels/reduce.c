#include "interpreter/kernels/reduce.h"

#include <math.h>
#include <stdlib.h>

#include "interpreter/kernels/combiner.h"
#include "interpreter/rounding/perturb.h"
#include "interpreter/schedule/concurrency.h"

// The operands as [outer, length, inner], and working copies of them as [length, outer, inner], so that the elements
// at one place along the axis are a run of `width` lanes.
typedef struct Fold {
  TcExec *exec;
  const TcCode *combiner;
  int count;
  int64_t shape[3];
  int64_t length;
  int64_t width;
  TcData **rows;
  bool is_plain;
} Fold;

static TcWalk operand_walk(const Fold *fold) {
  return tc_row_major(3, fold->shape);
}

static TcWalk rows_walk(const Fold *fold) {
  return (TcWalk){.strides = {fold->shape[2], fold->width, 1}};
}

// Runs of one lane are slow to copy.
static int walk_rank(const Fold *fold) {
  return fold->shape[2] > 1 ? 3 : 2;
}

static bool begin(TcExec *exec, const TcStep *step, Fold *fold) {
  int64_t axis = tc_op_int(step->op, "axis", 0);
  const TcData *first = tc_in(exec, step, 0);
  *fold = (Fold){exec, step->regions[0], .count = step->op->results.count, .shape = {1, first->shape[axis], 1}};
  for (int i = 0; i < first->rank; i++) {
    if (i != axis) fold->shape[i < axis ? 0 : 2] *= first->shape[i];
  }
  fold->is_plain = !first->poison && tc_is_plain_combiner(exec, fold->combiner);
  fold->length = fold->shape[1];
  fold->width = fold->shape[0] * fold->shape[2];
  fold->rows = (TcData **)tc_allocate((size_t)fold->count * sizeof(TcData *));

  TcWalk from = operand_walk(fold);
  TcWalk to = rows_walk(fold);
  for (int i = 0; i < fold->count; i++) {
    fold->rows[i] = tc_data_create(exec, 1, &first->count);
    if (!fold->rows[i]) return false;
    if (fold->shape[0] == 1) {
      tc_copy_lanes(fold->rows[i], 0, tc_in(exec, step, i), 0, first->count);
    } else {
      tc_copy_box(fold->rows[i], &to, tc_in(exec, step, i), &from, walk_rank(fold), fold->shape);
    }
  }
  return true;
}

static void end(Fold *fold) {
  for (int i = 0; i < fold->count; i++) tc_data_release(fold->rows[i]);
  free((void *)fold->rows);
}

static bool run_combiner(const Fold *fold, int64_t left, int64_t right, int64_t to, int64_t lanes) {
  for (int i = 0; i < 2 * fold->count; i++) {
    TcData *argument = tc_new_argument(fold->exec, fold->combiner, i, lanes > 1 ? 1 : 0, &lanes);
    if (!argument) return false;
    tc_copy_lanes(argument, 0, fold->rows[i % fold->count], i < fold->count ? left : right, lanes);
  }
  tc_note_local_progress(fold->exec);
  const TcStep *terminator = tc_run_code(fold->exec, fold->combiner);
  for (int i = 0; terminator && i < fold->count; i++) {
    const TcData *combined = tc_in(fold->exec, terminator, i);
    TcWalk repeated = {.strides = {0}};
    if (combined->count == lanes) {
      tc_copy_lanes(fold->rows[i], to, combined, 0, lanes);
    } else {
      tc_copy_box(fold->rows[i], &(TcWalk){to, {1}}, combined, &repeated, 1, &lanes);
    }
  }
  return terminator != NULL;
}

// Combines `count` rows from `left` on with as many from `right` on, into those from `to` on.
static bool combine_rows(const Fold *fold, int64_t left, int64_t right, int64_t to, int64_t count) {
  int64_t width = fold->width;
  TcLane *rows = fold->rows[0]->lanes;
  if (fold->is_plain)
    return tc_combine_plainly(fold->exec, fold->combiner, rows + left * width, rows + right * width, rows + to * width,
                              count * width);
  int64_t lanes_at_once = fold->combiner->is_lanewise ? count * width : 1;
  for (int64_t lane = 0; lane < count * width; lane += lanes_at_once) {
    if (!run_combiner(fold, left * width + lane, right * width + lane, to * width + lane, lanes_at_once)) return false;
  }
  return true;
}

static bool fold_as_tree(const Fold *fold) {
  for (int64_t left = fold->length; left > 1; left -= left / 2) {
    if (!combine_rows(fold, 0, left - left / 2, 0, left / 2)) return false;
  }
  return true;
}

static bool fold_in_order(const Fold *fold, bool swaps_operands) {
  for (int64_t row = 1; row < fold->length; row++) {
    if (!combine_rows(fold, swaps_operands ? row : 0, swaps_operands ? 0 : row, 0, 1)) return false;
  }
  return true;
}

static bool fold_neighbours(const Fold *fold) {
  for (int64_t stride = 1; stride < fold->length; stride *= 2) {
    for (int64_t row = 0; row + stride < fold->length; row += 2 * stride) {
      if (!combine_rows(fold, row, row + stride, row, 1)) return false;
    }
  }
  return true;
}

static bool fold_rows(const Fold *fold, int order) {
  if (order == 0) return fold_as_tree(fold);
  return order == 2 ? fold_neighbours(fold) : fold_in_order(fold, order == 3);
}

static bool reduce_rows(const Fold *fold, const TcStep *step) {
  // The order with the largest error is legal too, so half the perturbed runs take it.
  bool is_in_order = tc_perturbs_lanes(fold->exec) && fold->exec->options->perturbation.seed % 2 == 1 &&
                     tc_lane_type(step->op->results.items[0]->type).format;
  if (!fold_rows(fold, is_in_order ? 1 : tc_launch_of(fold->exec)->choices.order)) return false;
  for (int i = 0; i < fold->count; i++) {
    TcData *result = tc_out(fold->exec, step, i);
    if (!result) return false;
    tc_copy_lanes(result, 0, fold->rows[i], 0, fold->width);
  }
  return true;
}

static bool scan_in_place(const Fold *fold, bool reverse) {
  for (int64_t i = 1; i < fold->length; i++) {
    int64_t row = reverse ? fold->length - 1 - i : i;
    if (!combine_rows(fold, reverse ? row + 1 : row - 1, row, row, 1)) return false;
  }
  return true;
}

// The bound of a plain sum or product holds in any order. That of a longer formula, such as a * x + b, does not.
static bool chains_floats(const TcOp *scan) {
  TC_EACH_OP (op, tc_op_body(scan, 0)) {
    for (int i = 0; op->next && i < op->operands.count; i++) {
      const TcValue *operand = op->operands.items[i];
      if (operand->type->format && operand->op && operand->op->block == op->block) return true;
    }
  }
  return false;
}

static bool has_shadows(const Fold *fold) {
  for (int i = 0; i < fold->count; i++) {
    if (fold->rows[i]->shadows) return true;
  }
  return false;
}

// A balanced tree meets each partial result of the chain on each of its levels, from either side. So the scan's own
// rounding, which a run on exact operands shows, may be that many times larger there.
static bool allow_for_trees(const Fold *fold, const TcStep *step, bool reverse) {
  if (fold->length < 3 || !has_shadows(fold) || !chains_floats(step->op) || tc_op_effects(step->op) != 0) return true;
  int64_t lanes = fold->length * fold->width;
  double levels = ceil(log2((double)fold->length));
  Fold exact;
  bool ok = begin(fold->exec, step, &exact);
  for (int i = 0; ok && i < exact.count; i++) {
    for (int64_t lane = 0; lane < lanes; lane++) tc_data_set_shadow(exact.rows[i], lane, (TcShadow){0});
  }
  ok = ok && scan_in_place(&exact, reverse);
  for (int i = 0; ok && i < exact.count; i++) {
    if (!step->op->results.items[i]->type->element->format) continue;
    for (int64_t lane = 0; lane < lanes; lane++) {
      double own_error = tc_lane_shadow(exact.rows[i], lane).error;
      TcShadow shadow = tc_lane_shadow(fold->rows[i], lane);
      shadow.error += 2 * levels * own_error;
      // An infinity may meet a product that only a tree forms, and that is 0.
      if (!isfinite(shadow.wide)) shadow = tc_shadow_unbounded(shadow.wide);
      if (shadow.error != 0) tc_data_set_shadow(fold->rows[i], lane, shadow);
    }
  }
  end(&exact);
  return ok;
}

static bool deliver_scan(const Fold *fold, const TcStep *step) {
  TcWalk from = rows_walk(fold);
  TcWalk to = operand_walk(fold);
  for (int i = 0; i < fold->count; i++) {
    TcData *result = tc_out(fold->exec, step, i);
    if (!result) return false;
    tc_copy_box(result, &to, fold->rows[i], &from, walk_rank(fold), fold->shape);
  }
  return true;
}

bool tc_run_reduce(TcExec *exec, const TcStep *step) {
  Fold fold;
  bool ok = begin(exec, step, &fold) && reduce_rows(&fold, step);
  end(&fold);
  return ok;
}

bool tc_run_scan(TcExec *exec, const TcStep *step) {
  bool reverse = tc_op_flag(step->op, "reverse");
  Fold fold;
  bool ok = begin(exec, step, &fold) && scan_in_place(&fold, reverse) && allow_for_trees(&fold, step, reverse) &&
            deliver_scan(&fold, step);
  end(&fold);
  return ok;
}
