#include "compiler/analysis/mask_analysis.h"

#include "compiler/analysis/int_range.h"
#include "compiler/build/fold.h"

// A mask may use one part twice at each level, and nothing is cached.
enum { MAX_MASK_DEPTH = 10 };

typedef struct Splitter {
  TcLanes *lanes;
  const TcBuilder *builder;
} Splitter;

// `counter < bound`, or `counter <= bound`.
typedef struct Comparison {
  TcValue *counter;
  TcValue *bound;
  bool is_signed;
  bool is_inclusive;
} Comparison;

static TcMaskParts split(Splitter splitter, TcValue *mask, int depth);

static Comparison read_comparison(const TcOp *op) {
  TcIntPredicate predicate = (TcIntPredicate)tc_op_int(op, "predicate", 0);
  bool is_reversed = predicate == TC_SGT || predicate == TC_SGE || predicate == TC_UGT || predicate == TC_UGE;
  bool is_inclusive = predicate == TC_SLE || predicate == TC_SGE || predicate == TC_ULE || predicate == TC_UGE;
  return (Comparison){op->operands.items[is_reversed], op->operands.items[!is_reversed], predicate < TC_ULT,
                      is_inclusive};
}

static bool is_always_true(Comparison comparison) {
  int64_t most = tc_int_range(comparison.counter).max;
  int64_t least = tc_int_range(comparison.bound).min;
  return comparison.is_signed && (most < least || (most == least && comparison.is_inclusive));
}

// The one dimension along which the lanes count up by 1; else -1.
static int counting_dimension(TcLanes *lanes, Comparison comparison) {
  int found = -1;
  for (int i = 0; i < comparison.counter->type->rank; i++) {
    if (tc_lanes_repeat(lanes, comparison.counter, i)) continue;
    TcValue *step = tc_lane_stride(lanes, comparison.counter, i).step;
    if (found >= 0 || !step || !tc_value_equals_int(step, 1)) return -1;
    found = i;
  }
  return tc_lanes_never_wrap(lanes, comparison.counter, comparison.is_signed) ? found : -1;
}

static TcValue *build_extent(const TcBuilder *builder, Comparison scalars, int64_t size) {
  const TcType *index = tc_type_index(builder->context);
  TcValue *first = tc_build_int_resize(builder, scalars.counter, index, scalars.is_signed);
  TcValue *bound = tc_build_int_resize(builder, scalars.bound, index, scalars.is_signed);
  TcValue *distance = tc_build_folded(builder, TC_OP_ARITH_SUBI, NULL, TC_VALUES(bound, first));
  if (scalars.counter->type->width == index->width) {
    // The difference is right only where it is not negative, and only as an unsigned number.
    TcValue *is_past = tc_build_folded_compare(builder, scalars.is_signed ? TC_SGT : TC_UGT, first, bound);
    distance = tc_build_folded(builder, TC_OP_ARITH_MINUI, NULL, TC_VALUES(distance, tc_build_index(builder, size)));
    distance =
        tc_build_folded(builder, TC_OP_ARITH_SELECT, NULL, TC_VALUES(is_past, tc_build_index(builder, -1), distance));
  }
  return tc_build_folded(builder, TC_OP_ARITH_ADDI, NULL,
                         TC_VALUES(distance, tc_build_index(builder, scalars.is_inclusive)));
}

static TcMaskParts split_comparison(Splitter splitter, TcValue *mask) {
  TcMaskParts parts = {.rest = mask};
  Comparison comparison = read_comparison(mask->op);
  int width = comparison.counter->type->element->width;
  if (tc_op_int(mask->op, "predicate", 0) <= TC_NE || width == 1 || width > 64) return parts;
  if (is_always_true(comparison)) return (TcMaskParts){0};
  int dimension = counting_dimension(splitter.lanes, comparison);
  comparison.bound = tc_lanes_uniform(splitter.lanes, comparison.bound);
  if (dimension < 0 || !comparison.bound) return parts;
  comparison.counter = tc_lanes_first(splitter.lanes, comparison.counter);
  parts.extents[dimension] = build_extent(splitter.builder, comparison, mask->type->shape[dimension]);
  parts.rest = NULL;
  return parts;
}

static TcMaskParts split_conjunction(Splitter splitter, const TcOp *op, int depth) {
  const TcBuilder *builder = splitter.builder;
  TcMaskParts parts = split(splitter, op->operands.items[0], depth);
  TcMaskParts other = split(splitter, op->operands.items[1], depth);
  for (int i = 0; i < TC_MAX_RANK; i++) {
    if (!other.extents[i]) continue;
    TcValue *extent = parts.extents[i] ? parts.extents[i] : other.extents[i];
    parts.extents[i] = tc_build_folded(builder, TC_OP_ARITH_MINSI, NULL, TC_VALUES(extent, other.extents[i]));
  }
  parts.condition = tc_build_conjunction(builder, parts.condition, other.condition);
  bool is_whole = parts.rest == op->operands.items[0] && other.rest == op->operands.items[1];
  parts.rest = is_whole ? tc_op_result(op) : tc_build_conjunction(builder, parts.rest, other.rest);
  return parts;
}

static TcMaskParts split_view(Splitter splitter, const TcOp *view, int depth) {
  TcMaskParts source = split(splitter, view->operands.items[0], depth);
  TcMaskParts parts = {.condition = source.condition};
  for (int i = 0; i < tc_op_result(view)->type->rank; i++) {
    int dimension = tc_view_source_dimension(view, i);
    if (dimension >= 0) parts.extents[i] = source.extents[dimension];
  }
  if (!source.rest) return parts;
  TcOpDraft draft = tc_op_draft(view);
  draft.operands[0] = TC_VALUES(source.rest);
  parts.rest = tc_op_result(tc_build(splitter.builder, tc_op_id(view), &draft));
  return parts;
}

static TcMaskParts split(Splitter splitter, TcValue *mask, int depth) {
  TcValue *uniform = tc_lanes_uniform(splitter.lanes, mask);
  if (uniform) return (TcMaskParts){.condition = tc_value_equals_int(uniform, -1) ? NULL : uniform};
  const TcOp *op = depth < MAX_MASK_DEPTH ? mask->op : NULL;
  if (tc_op_is(op, TC_OP_ARITH_CMPI)) return split_comparison(splitter, mask);
  if (tc_op_is(op, TC_OP_ARITH_ANDI)) return split_conjunction(splitter, op, depth + 1);
  if (tc_is_dimension_view(op)) return split_view(splitter, op, depth + 1);
  return (TcMaskParts){.rest = mask};
}

TcMaskParts tc_split_mask(TcLanes *lanes, const TcBuilder *builder, TcValue *mask) {
  return split((Splitter){lanes, builder}, mask, 0);
}
