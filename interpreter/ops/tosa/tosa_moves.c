// TOSA's ops that only move data.
#include "interpreter/ops/tosa/evaluation.h"

static TcWalk dense_walk(const TcData *data) {
  return tc_row_major(data->rank, data->shape);
}

static const TcData *identity(TcTosa *tosa) {
  return tc_tosa_in(tosa, 0);
}

static const TcData *reshape(TcTosa *tosa) {
  TcData *out = tc_tosa_create(tosa, tosa->shape);
  if (out) tc_copy_lanes(out, 0, tc_tosa_in(tosa, 0), 0, out->count);
  return out;
}

static const TcData *reverse(TcTosa *tosa) {
  const TcData *input = tc_tosa_in(tosa, 0);
  int64_t axis = tc_op_int(tosa->op, "axis", 0);
  TcWalk walk = dense_walk(input);
  walk.offset = (input->shape[axis] - 1) * walk.strides[axis];
  walk.strides[axis] = -walk.strides[axis];
  return tc_tosa_walked(tosa, input, &walk, tosa->shape);
}

static const TcData *slice(TcTosa *tosa) {
  const TcData *input = tc_tosa_in(tosa, 0);
  TcWalk walk = dense_walk(input);
  walk.offset = tc_walk_at(&walk, input->rank, tc_tosa_list(tosa->op, tosa->operands, "start").items);
  return tc_tosa_walked(tosa, input, &walk, tosa->shape);
}

static const TcData *transpose(TcTosa *tosa) {
  const TcData *input = tc_tosa_in(tosa, 0);
  TcIntList order = tc_tosa_list(tosa->op, tosa->operands, "perms");
  TcWalk dense = dense_walk(input);
  TcWalk walk = {0};
  for (int i = 0; i < order.count; i++) walk.strides[i] = dense.strides[order.items[i]];
  return tc_tosa_walked(tosa, input, &walk, tosa->shape);
}

static const TcData *tile(TcTosa *tosa) {
  const TcData *input = tc_tosa_in(tosa, 0);
  TcIntList multiples = tc_tosa_list(tosa->op, tosa->operands, "multiples");
  TcData *out = tc_tosa_create(tosa, tosa->shape);
  if (!out) return NULL;
  TcWalk from = dense_walk(input);
  TcWalk to = dense_walk(out);
  int64_t copy[TC_MAX_RANK] = {0};
  do {
    to.offset = 0;
    for (int i = 0; i < out->rank; i++) to.offset += copy[i] * input->shape[i] * to.strides[i];
    tc_copy_box(out, &to, input, &from, input->rank, input->shape);
  } while (tc_next_index(out->rank, multiples.items, copy));
  return out;
}

static const TcData *concat(TcTosa *tosa) {
  int64_t axis = tc_op_int(tosa->op, "axis", 0);
  TcData *out = tc_tosa_create(tosa, tosa->shape);
  if (!out) return NULL;
  TcWalk to = dense_walk(out);
  for (int i = 0; i < tosa->op->operands.count; i++) {
    const TcData *part = tc_tosa_in(tosa, i);
    TcWalk from = dense_walk(part);
    tc_copy_box(out, &to, part, &from, part->rank, part->shape);
    to.offset += part->shape[axis] * to.strides[axis];
  }
  return out;
}

static const TcData *pad(TcTosa *tosa) {
  const TcData *input = tc_tosa_in(tosa, 0);
  const TcData *filler = tc_in_named(tosa->exec, tosa->step, "pad_const");
  if (!filler)
    filler = tc_tosa_integer(
        tosa,
        tosa->input.format ? 0 : tc_int_canonical(tosa->input.width, (uint64_t)tc_op_int(tosa->op, "input_zp", 0)));
  TcData *out = tc_tosa_broadcast(tosa, filler, tosa->shape);
  if (!out) return NULL;
  TcWalk from = dense_walk(input);
  TcWalk to = dense_walk(out);
  for (int64_t i = 0; i < out->rank; i++) to.offset += tosa->operands[1].values.items[2 * i] * to.strides[i];
  tc_copy_box(out, &to, input, &from, input->rank, input->shape);
  return out;
}

// The row that an index names, counting the rows of all batches. Negative after a finding.
static int64_t indexed_row(TcTosa *tosa, int64_t lane) {
  const TcData *indices = tc_tosa_in(tosa, 1);
  int64_t rows = tc_tosa_in(tosa, 0)->shape[1];
  int64_t index = indices->lanes[lane].integer;
  return tc_require_index(tosa->exec, 1, index, rows) ? (lane / indices->shape[1] * rows) + index : -1;
}

static const TcData *gather(TcTosa *tosa) {
  const TcData *indices = tc_tosa_in(tosa, 1);
  int64_t channels = tosa->shape.sizes[2];
  TcData *out = tc_require_defined(tosa->exec, indices, NULL, "index") ? tc_tosa_create(tosa, tosa->shape) : NULL;
  if (!out) return tc_tosa_own(tosa, NULL);
  for (int64_t lane = 0; lane < indices->count; lane++) {
    int64_t row = indexed_row(tosa, lane);
    if (row < 0) return tc_tosa_own(tosa, NULL);
    tc_copy_lanes(out, lane * channels, tc_tosa_in(tosa, 0), row * channels, channels);
  }
  return out;
}

static const TcData *scatter(TcTosa *tosa) {
  const TcData *indices = tc_tosa_in(tosa, 1);
  int64_t channels = tosa->shape.sizes[2];
  if (!tc_require_defined(tosa->exec, indices, NULL, "index")) return tc_tosa_own(tosa, NULL);
  TcData *out = tc_tosa_own(tosa, tc_data_clone(tosa->exec, tc_tosa_in(tosa, 0)));
  if (!out) return NULL;
  bool *is_written = TC_NEW_ARRAY(&tosa->arena, bool, out->count / channels);
  for (int64_t lane = 0; lane < indices->count; lane++) {
    int64_t row = indexed_row(tosa, lane);
    if (row < 0) return tc_tosa_own(tosa, NULL);
    if (is_written[row]) return tc_tosa_unpredictable(tosa, -1);
    is_written[row] = true;
    tc_copy_lanes(out, row * channels, tc_tosa_in(tosa, 2), lane * channels, channels);
  }
  return out;
}

static const TcOpMeaning ops[] = {
    TC_TOSA_MEANING(IDENTITY, identity),   TC_TOSA_MEANING(RESHAPE, reshape),
    TC_TOSA_MEANING(REVERSE, reverse),     TC_TOSA_MEANING(SLICE, slice),
    TC_TOSA_MEANING(TRANSPOSE, transpose), TC_TOSA_MEANING(TILE, tile),
    TC_TOSA_MEANING(CONCAT, concat),       TC_TOSA_MEANING(PAD, pad),
    TC_TOSA_MEANING(GATHER, gather),       TC_TOSA_MEANING(SCATTER, scatter),
};

const TcOpTable tc_ops_tosa_moves = {ops, TC_COUNT(ops)};
