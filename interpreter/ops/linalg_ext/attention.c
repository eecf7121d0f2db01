// Attention, in f32: a contraction, a softmax and a contraction.
#include <math.h>

#include "interpreter/kernels/contraction.h"
#include "interpreter/kernels/moves.h"
#include "interpreter/ops/linalg/linalg_softmax.h"
#include "interpreter/ops/linalg_ext/destination.h"
#include "interpreter/values/lanewise.h"
#include "ir/dialects/linalg_ext/linalg_ext.h"

static const TcScalarType f32 = {32, .format = &tc_f32};

typedef struct Attention {
  TcExec *exec;
  const TcStep *step;
  TcData *const *operands;
  TcAttention form;
  int64_t sizes[TC_MAX_RANK]; // Of the loops.
  // The scores have the loops of the rows, and then those of the keys.
  TcShape scores;
  int score_loops[TC_MAX_RANK];
  TcWalk score_walk; // Over the loops.
  int64_t key_count;
} Attention;

static TcScalarType element_of(const Attention *attention, int operand) {
  return tc_lane_type(attention->step->op->operands.items[operand]->type);
}

// Only a mask may be broadcast along an axis.
static bool find_sizes(Attention *attention) {
  unsigned known = 0;
  for (int i = attention->form.output; i >= 0; i--) {
    const TcAffineMap *map = &attention->form.maps[i];
    for (int axis = 0; axis < map->results.count; axis++) {
      int64_t loop = map->results.items[axis]->value;
      int64_t size = attention->operands[i]->shape[axis];
      if (i == attention->form.mask && size == 1) continue;
      if ((known >> loop & 1) && attention->sizes[loop] != size)
        return tc_undefined(attention->exec, TC_FINDING_SHAPE, -1, "has operands whose sizes do not agree");
      attention->sizes[loop] = size;
      known |= 1U << loop;
    }
  }
  for (int loop = 0; loop < attention->form.loop_count; loop++) {
    if (!(known >> loop & 1)) attention->sizes[loop] = 1;
  }
  return true;
}

static void lay_out_scores(Attention *attention) {
  const TcAttention *form = &attention->form;
  unsigned rows = (tc_loops_of_map(&form->maps[TC_QUERY]) | tc_loops_of_map(&form->maps[TC_KEY])) &
                  tc_loops_of_map(&form->maps[form->output]);
  attention->key_count = 1;
  for (int are_keys = 0; are_keys < 2; are_keys++) {
    for (int loop = 0; loop < form->loop_count; loop++) {
      if (!((are_keys ? form->key_loops : rows) >> loop & 1)) continue;
      attention->score_loops[attention->scores.rank] = loop;
      attention->scores.sizes[attention->scores.rank++] = attention->sizes[loop];
      attention->key_count *= are_keys ? attention->sizes[loop] : 1;
    }
  }
  TcWalk dense = tc_row_major(attention->scores.rank, attention->scores.sizes);
  for (int axis = 0; axis < attention->scores.rank; axis++)
    attention->score_walk.strides[attention->score_loops[axis]] = dense.strides[axis];
}

static TcWalk walk_of(const Attention *attention, int operand) {
  const TcData *data = attention->operands[operand];
  TcWalk dense = tc_row_major(data->rank, data->shape);
  TcWalk walk = {0};
  for (int axis = 0; axis < data->rank; axis++) {
    if (data->shape[axis] > 1)
      walk.strides[attention->form.maps[operand].results.items[axis]->value] = dense.strides[axis];
  }
  return walk;
}

// Over the loops that move one of the walks.
static TcData *contract(const Attention *attention, TcContraction contraction, TcShape shape) {
  int64_t sizes[TC_MAX_RANK];
  for (int loop = 0; loop < attention->form.loop_count; loop++) {
    bool moves = contraction.factor_walks[0].strides[loop] || contraction.factor_walks[1].strides[loop] ||
                 contraction.sum_walk.strides[loop];
    sizes[loop] = moves ? attention->sizes[loop] : 1;
  }
  contraction.loop_count = attention->form.loop_count;
  contraction.sizes = sizes;
  TcData *sum = contraction.sum = tc_data_create(attention->exec, shape.rank, shape.sizes);
  if (sum) memset(sum->lanes, 0, (size_t)sum->count * sizeof(TcLane));
  if (sum && tc_contract(attention->exec, &contraction)) return sum;
  tc_data_release(sum);
  return NULL;
}

// Takes over both operands. `b` is NULL for a unary op.
static TcData *apply(TcExec *exec, TcOpId id, TcLaneTypes types, const TcData *a, const TcData *b) {
  const TcLaneOp *op = tc_lane_op(id);
  TcData *out = a && (b || op->arity == 1) ? tc_data_create(exec, a->rank, a->shape) : NULL;
  bool ok = out && tc_apply(exec, op, &types, (const TcData *[]){a, b}, out);
  tc_data_release(a);
  tc_data_release(b);
  if (!ok) tc_data_release(out);
  return ok ? out : NULL;
}

static const TcData *scale_of(const Attention *attention) {
  if (attention->form.scale >= 0) return tc_data_retain(attention->operands[attention->form.scale]);
  const TcData *query = attention->operands[TC_QUERY];
  TcData *features = tc_data_create(attention->exec, 0, NULL);
  if (features) features->lanes[0].real = (double)query->shape[query->rank - 1];
  return apply(attention->exec, TC_OP_MATH_RSQRT, (TcLaneTypes){.operand = f32, .result = f32}, features, NULL);
}

// What is added to each score.
static const TcData *mask_of(const Attention *attention) {
  TcWalk over_loops = walk_of(attention, attention->form.mask);
  TcWalk walk = {0};
  for (int axis = 0; axis < attention->scores.rank; axis++)
    walk.strides[axis] = over_loops.strides[attention->score_loops[axis]];
  const TcData *given = attention->operands[attention->form.mask];
  bool is_boolean = !element_of(attention, attention->form.mask).format;
  if (is_boolean && !tc_require_defined(attention->exec, given, NULL, "mask")) return NULL;
  TcData *mask = tc_data_walked(attention->exec, given, &walk, attention->scores.rank, attention->scores.sizes);
  for (int64_t lane = 0; mask && is_boolean && lane < mask->count; lane++) {
    mask->lanes[lane].real = mask->lanes[lane].integer & 1 ? 0 : -INFINITY;
    tc_data_set_shadow(mask, lane, (TcShadow){0});
  }
  return mask;
}

static TcData *find_scores(const Attention *attention) {
  TcLaneTypes types = {.operand = f32, .result = f32};
  TcContraction products = {.factors = {attention->operands[TC_QUERY], attention->operands[TC_KEY]},
                            .factor_walks = {walk_of(attention, TC_QUERY), walk_of(attention, TC_KEY)},
                            .sum_walk = attention->score_walk};
  TcData *scores = contract(attention, products, attention->scores);
  if (scores) scores = apply(attention->exec, TC_OP_ARITH_MULF, types, scores, scale_of(attention));
  if (scores && attention->form.mask >= 0)
    scores = apply(attention->exec, TC_OP_ARITH_ADDF, types, scores, mask_of(attention));
  if (!scores) return NULL;
  scores->rank = 2;
  scores->shape[0] = scores->count / attention->key_count;
  scores->shape[1] = attention->key_count;
  return scores;
}

// Gives zeros to each row whose scores are all -inf, and says whether there was one.
static bool clear_masked_rows(const TcData *scores, TcData *weights) {
  bool has_one = false;
  int64_t length = scores->shape[1];
  for (int64_t start = 0; start < scores->count; start += length) {
    int64_t masked = 0;
    while (masked < length && scores->lanes[start + masked].real == -INFINITY) masked++;
    for (int64_t i = 0; masked == length && i < length; i++) {
      weights->lanes[start + i].real = 0;
      tc_data_set_shadow(weights, start + i, (TcShadow){0});
    }
    has_one |= masked == length;
  }
  return has_one;
}

// The weights take the type of the values, as IREE's do.
static const TcData *find_weights(const Attention *attention) {
  TcExec *exec = attention->exec;
  TcData *scores = find_scores(attention);
  const TcData *exact = scores ? tc_softmax(exec, f32, 1, tc_data_retain(scores)) : NULL;
  TcData *weights = apply(exec, TC_OP_ARITH_TRUNCF,
                          (TcLaneTypes){.operand = f32, .result = element_of(attention, TC_VALUE)}, exact, NULL);
  bool is_open = weights && clear_masked_rows(scores, weights) && attention->form.scale >= 0;
  tc_data_release(scores);
  if (!is_open && !(weights && weights->poison)) return weights;
  tc_data_release(weights);
  tc_unchecked(exec, "has a query whose keys are all masked or poison");
  return NULL;
}

static bool is_supported(const Attention *attention) {
  const TcBlock *body = attention->step->op->regions.count > 0 ? tc_op_body(attention->step->op, 0) : NULL;
  if (body && body->last->operands.items[0] != body->arguments.items[0])
    return tc_unchecked(attention->exec, "changes its scores, which is not supported");
  for (int i = 0; i <= attention->form.output; i++) {
    if (element_of(attention, i).format == &tc_f64 || (i < attention->form.output && attention->operands[i]->poison))
      return tc_unchecked(attention->exec, "takes f64 or poison, which is not supported");
  }
  return !tc_shape_is_empty(attention->form.loop_count, attention->sizes) ||
         tc_unchecked(attention->exec, "has an empty axis");
}

static bool attend(TcExec *exec, const TcStep *step, TcData *const *operands) {
  Attention attention = {exec, step, operands, .form = *(const TcAttention *)step->plan};
  if (!find_sizes(&attention) || !is_supported(&attention)) return false;
  lay_out_scores(&attention);
  const TcData *weights = find_weights(&attention);
  if (!weights) return false;
  TcData *output = operands[attention.form.output];
  TcContraction mixing = {.factors = {weights, operands[TC_VALUE]},
                          .factor_walks = {attention.score_walk, walk_of(&attention, TC_VALUE)},
                          .sum_walk = walk_of(&attention, attention.form.output)};
  TcLaneTypes types = {.operand = f32, .result = element_of(&attention, attention.form.output)};
  const TcData *mixed = apply(exec, TC_OP_ARITH_TRUNCF, types, contract(&attention, mixing, tc_shape_of(output)), NULL);
  if (mixed) tc_copy_lanes(output, 0, mixed, 0, output->count);
  tc_data_release(weights);
  tc_data_release(mixed);
  return mixed != NULL;
}

static const void *prepare_attention(const TcOp *op, TcArena *arena) {
  TcAttention form = tc_attention_of(arena, op);
  return tc_arena_copy(arena, &form, sizeof form);
}

static const TcDestinationOp attention_op = {attend};

static const TcOpMeaning ops[] = {
    {TC_OP_TM_TENSOR_ATTENTION, tc_run_destination_op, prepare_attention, .details = &attention_op},
    {TC_OP_IREE_LINALG_EXT_ATTENTION, tc_run_destination_op, prepare_attention, .details = &attention_op},
};

const TcOpTable tc_ops_attention = {ops, TC_COUNT(ops)};
