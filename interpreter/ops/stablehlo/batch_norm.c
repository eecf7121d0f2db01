// StableHLO's batch normalisation, by the formulas of its specification.
#include "interpreter/ops/stablehlo/call.h"

static TcDims feature_axis(const TcHloCall *call) {
  return tc_dims_filled(1, tc_op_int(call->op, "feature_index", 0));
}

// Combines each element with its feature's value.
static TcTensor by_feature(TcHloCall *call, TcOpId id, TcTensor whole, TcTensor features) {
  TcDims axis = feature_axis(call);
  return tc_binary(call->scope, id, whole, tc_repeated(call->scope, features, &axis, &call->shapes.results[0]));
}

static TcTensor sum_by_feature(TcHloCall *call, TcTensor whole) {
  TcScope *scope = call->scope;
  const TcDims *shape = &call->shapes.results[0];
  TcDims axis = feature_axis(call);
  TcDims others = tc_dims_others(shape->count, &axis, NULL);
  TcDims terms = tc_dims_pick(shape, &others);
  TcWalk dense = tc_row_major(shape->count, shape->at);
  TcWalk over_terms = tc_walk_along(&dense, &others);
  TcWalk over_features = tc_walk_along(&dense, &axis);
  int mark = scope->held.count;
  TcTensor sum = tc_repeated(scope, tc_number(scope, whole.type, 0), &axis, &call->shapes.results[1]);
  int64_t term[TC_MAX_RANK] = {0};
  for (bool goes_on = tc_dims_product(&terms) > 0; goes_on && sum.data;
       goes_on = tc_next_index(terms.count, terms.at, term)) {
    over_features.offset = tc_walk_at(&over_terms, terms.count, term);
    sum = tc_binary(scope, TC_OP_STABLEHLO_ADD, sum, tc_walked(scope, whole, &over_features, &call->shapes.results[1]));
    tc_scope_trim(scope, mark, &sum, 1);
  }
  return sum;
}

static TcTensor elements_per_feature(TcHloCall *call) {
  TcDims shape = call->shapes.results[0];
  shape.at[feature_axis(call).at[0]] = 1;
  return tc_number(call->scope, call->in[0].type, (double)tc_dims_product(&shape));
}

static TcTensor with_epsilon(TcHloCall *call, TcTensor variance) {
  double epsilon = tc_attr_real(tc_op_attr(call->op, "epsilon"), 0);
  return tc_binary(call->scope, TC_OP_STABLEHLO_ADD, variance, tc_number(call->scope, variance.type, epsilon));
}

static bool normalise(TcHloCall *call, TcTensor centred, TcTensor variance) {
  TcTensor deviation = tc_unary(call->scope, TC_OP_STABLEHLO_SQRT, with_epsilon(call, variance));
  TcTensor normal = by_feature(call, TC_OP_STABLEHLO_DIVIDE, centred, deviation);
  return tc_give(call, by_feature(call, TC_OP_STABLEHLO_ADD,
                                  by_feature(call, TC_OP_STABLEHLO_MULTIPLY, normal, call->in[1]), call->in[2]));
}

static bool inference(TcHloCall *call) {
  return normalise(call, by_feature(call, TC_OP_STABLEHLO_SUBTRACT, call->in[0], call->in[3]), call->in[4]);
}

static bool training(TcHloCall *call) {
  TcScope *scope = call->scope;
  TcTensor count = elements_per_feature(call);
  call->out[1] = tc_binary(scope, TC_OP_STABLEHLO_DIVIDE, sum_by_feature(call, call->in[0]), count);
  TcTensor centred = by_feature(call, TC_OP_STABLEHLO_SUBTRACT, call->in[0], call->out[1]);
  call->out[2] = tc_binary(scope, TC_OP_STABLEHLO_DIVIDE,
                           sum_by_feature(call, tc_unary(scope, TC_OP_CHLO_SQUARE, centred)), count);
  return normalise(call, centred, call->out[2]);
}

static bool gradient(TcHloCall *call) {
  TcScope *scope = call->scope;
  TcTensor given = call->in[4];
  TcTensor count = elements_per_feature(call);
  TcTensor centred = by_feature(call, TC_OP_STABLEHLO_SUBTRACT, call->in[0], call->in[2]);
  TcTensor variance = with_epsilon(call, call->in[3]);
  TcTensor deviation = tc_unary(scope, TC_OP_STABLEHLO_SQRT, variance);
  TcTensor normal = by_feature(call, TC_OP_STABLEHLO_DIVIDE, centred, deviation);
  call->out[1] = sum_by_feature(call, tc_binary(scope, TC_OP_STABLEHLO_MULTIPLY, given, normal));
  call->out[2] = sum_by_feature(call, given);
  TcTensor covariance = sum_by_feature(call, tc_binary(scope, TC_OP_STABLEHLO_MULTIPLY, given, centred));
  TcTensor through_variance = by_feature(call, TC_OP_STABLEHLO_DIVIDE,
                                         by_feature(call, TC_OP_STABLEHLO_MULTIPLY, centred, covariance), variance);
  TcTensor direct = by_feature(call, TC_OP_STABLEHLO_SUBTRACT, tc_binary(scope, TC_OP_STABLEHLO_MULTIPLY, given, count),
                               call->out[2]);
  TcTensor factor =
      tc_binary(scope, TC_OP_STABLEHLO_DIVIDE, tc_binary(scope, TC_OP_STABLEHLO_DIVIDE, call->in[1], deviation), count);
  return tc_give(call, by_feature(call, TC_OP_STABLEHLO_MULTIPLY,
                                  tc_binary(scope, TC_OP_STABLEHLO_SUBTRACT, direct, through_variance), factor));
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_BATCH_NORM_INFERENCE, TC_HLO(inference, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_BATCH_NORM_TRAINING, TC_HLO(training, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_BATCH_NORM_GRAD, TC_HLO(gradient, TC_SEES_FLOATS)},
};

const TcOpTable tc_ops_stablehlo_batch_norm = {ops, TC_COUNT(ops)};
