// StableHLO's sort and chlo's top_k: a stable merge sort, whose merges all advance together so that one run of the
// comparator serves them all. Whatever the comparator says, the result is a permutation.
#include "interpreter/ops/stablehlo/call.h"

typedef struct Sorter {
  TcHloCall *call;
  int64_t length; // Of a line.
  int64_t count;  // Of the elements of all lines.
  TcLane *order;  // The lanes of the operands, line after line.
  TcLane *spare;
} Sorter;

typedef struct Merge {
  int64_t left;
  int64_t middle;
  int64_t right;
  int64_t end;
} Merge;

enum { MERGES_AT_ONCE = 1024 };

static TcTensor taken(TcScope *scope, TcTensor from, const int64_t *lanes, const TcDims *shape) {
  TcData *data = tc_scope_create(scope, shape);
  for (int64_t i = 0; data && i < data->count; i++) tc_copy_lane(data, i, from.data, lanes[i]);
  return (TcTensor){data, from.type};
}

// Whether each of the first lanes belongs before its partner.
static bool compare(TcHloCall *call, const int64_t *firsts, const int64_t *seconds, int count, bool *is_before) {
  TcScope *scope = call->scope;
  int mark = scope->held.count;
  TcDims shape = {1, {count}};
  TcArena arena = {0};
  TcTensor *arguments = TC_NEW_ARRAY(&arena, TcTensor, 2 * call->op->operands.count);
  for (int i = 0; i < 2 * call->op->operands.count; i++)
    arguments[i] = taken(scope, call->in[i / 2], i % 2 == 0 ? firsts : seconds, &shape);
  TcTensor answers = {0};
  if (call->op->regions.count > 0) {
    tc_map_region(scope, call->step->regions[0], &shape, arguments, &answers);
  } else {
    TcBorrowed kernel = tc_comparison_kernel(TC_HLO_GT, true, call->in[0].type);
    answers = tc_applied(scope, &kernel, arguments);
  }
  bool ok = !scope->has_failed && tc_require_defined(call->exec, answers.data, NULL, "order");
  for (int i = 0; ok && i < count; i++) is_before[i] = answers.data->lanes[i].integer;
  tc_scope_trim(scope, mark, NULL, 0);
  tc_arena_free(&arena);
  return ok;
}

static void advance(Sorter *sorter, Merge *merge, bool takes_right) {
  int64_t place = merge->left + merge->right - merge->middle;
  sorter->spare[place] = sorter->order[takes_right ? merge->right++ : merge->left++];
}

static bool run_merges(Sorter *sorter, Merge *merges, int count) {
  int64_t rights[MERGES_AT_ONCE];
  int64_t lefts[MERGES_AT_ONCE];
  bool takes_right[MERGES_AT_ONCE];
  while (count > 0) {
    int open = 0;
    for (int i = 0; i < count; i++) {
      Merge merge = merges[i];
      while (merge.left == merge.middle && merge.right < merge.end) advance(sorter, &merge, true);
      while (merge.right == merge.end && merge.left < merge.middle) advance(sorter, &merge, false);
      if (merge.left == merge.middle) continue;
      rights[open] = sorter->order[merge.right].integer;
      lefts[open] = sorter->order[merge.left].integer;
      merges[open++] = merge;
    }
    count = open;
    if (count > 0 && !compare(sorter->call, rights, lefts, count, takes_right)) return false;
    for (int i = 0; i < count; i++) advance(sorter, &merges[i], takes_right[i]);
  }
  return true;
}

static bool merge_runs(Sorter *sorter, int64_t width) {
  Merge merges[MERGES_AT_ONCE];
  int count = 0;
  for (int64_t start = 0; start < sorter->count;) {
    int64_t line_end = (start / sorter->length + 1) * sorter->length;
    int64_t middle = start + width < line_end ? start + width : line_end;
    int64_t end = middle + width < line_end ? middle + width : line_end;
    merges[count++] = (Merge){start, middle, middle, end};
    start = end;
    if (count < MERGES_AT_ONCE && start < sorter->count) continue;
    if (!run_merges(sorter, merges, count)) return false;
    count = 0;
  }
  *sorter = (Sorter){sorter->call, sorter->length, sorter->count, sorter->spare, sorter->order};
  return true;
}

// The lane at a position, when lines along an axis of this stride stand one after another.
static int64_t lane_at(const Sorter *sorter, int64_t stride, int64_t position) {
  int64_t line = position / sorter->length;
  return (line / stride * sorter->length + position % sorter->length) * stride + line % stride;
}

static bool sort_lines(Sorter *sorter, int64_t stride) {
  TcDims shape = {1, {sorter->count}};
  TcData *order = tc_scope_create(sorter->call->scope, &shape);
  TcData *spare = tc_scope_create(sorter->call->scope, &shape);
  if (!spare) return false;
  sorter->order = order->lanes;
  sorter->spare = spare->lanes;
  for (int64_t i = 0; i < sorter->count; i++) sorter->order[i].integer = lane_at(sorter, stride, i);
  for (int64_t width = 1; width < sorter->length; width *= 2) {
    if (!merge_runs(sorter, width)) return false;
  }
  return true;
}

// An unstable sort may order its ties otherwise.
static bool leave_ties_open(const Sorter *sorter, int64_t stride) {
  TcHloCall *call = sorter->call;
  for (int64_t start = 0, end = 1; start < sorter->count; end++) {
    bool ends_tie = end % sorter->length == 0;
    if (!ends_tie && !compare(call, &sorter->order[end - 1].integer, &sorter->order[end].integer, 1, &ends_tie))
      return false;
    for (int i = 0; ends_tie && i < call->op->results.count; i++) {
      TcData *out = (TcData *)call->out[i].data;
      bool are_alike = !call->out[i].type.is_complex || end == start + 1;
      for (int64_t j = start; j < end; j++)
        are_alike &= out->lanes[lane_at(sorter, stride, j)].bits == out->lanes[lane_at(sorter, stride, start)].bits;
      for (int64_t j = start; !are_alike && j < end; j++) tc_leave_open(call->exec, out, lane_at(sorter, stride, j));
    }
    if (ends_tie) start = end;
  }
  return true;
}

static bool sort(TcHloCall *call) {
  const TcData *first = call->in[0].data;
  int64_t axis = (tc_op_int(call->op, "dimension", -1) + first->rank) % first->rank;
  int64_t stride = tc_row_major(first->rank, first->shape).strides[axis];
  Sorter sorter = {call, first->shape[axis], .count = first->count};
  if (!sort_lines(&sorter, stride)) return false;
  for (int i = 0; i < call->op->results.count; i++) {
    TcData *out = tc_fresh_result(call, i);
    if (!out) return false;
    for (int64_t j = 0; j < sorter.count; j++)
      tc_copy_lane(out, lane_at(&sorter, stride, j), call->in[i].data, sorter.order[j].integer);
  }
  bool has_open_ties = call->exec->options->open_results == TC_OPEN_POISON && !tc_op_flag(call->op, "is_stable");
  return !has_open_ties || leave_ties_open(&sorter, stride);
}

static bool top_k(TcHloCall *call) {
  const TcData *operand = call->in[0].data;
  int64_t k = tc_op_int(call->op, "k", 0);
  Sorter sorter = {call, operand->shape[operand->rank - 1], .count = operand->count};
  TcData *values = tc_fresh_result(call, 0);
  TcData *indices = tc_fresh_result(call, 1);
  if (!indices || !sort_lines(&sorter, 1)) return false;
  for (int64_t i = 0; i < values->count; i++) {
    int64_t lane = sorter.order[i / k * sorter.length + i % k].integer;
    tc_copy_lane(values, i, operand, lane);
    indices->lanes[i].integer = tc_int_canonical(call->out[1].type.width, (uint64_t)(lane % sorter.length));
  }
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_SORT, TC_HLO(sort, TC_SEES_STORAGE)},
    {TC_OP_CHLO_TOP_K, TC_HLO(top_k, TC_MOVES_STORAGE)},
};

const TcOpTable tc_ops_stablehlo_sort = {ops, TC_COUNT(ops)};
