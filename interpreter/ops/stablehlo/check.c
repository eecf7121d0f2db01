// The assertions of StableHLO's tests, as ops and as custom calls, and those that JAX makes about shapes.
#include <inttypes.h>
#include <math.h>

#include "interpreter/ops/stablehlo/call.h"
#include "interpreter/rounding/perturb.h"
#include "interpreter/values/complex.h"

typedef struct Expectation {
  enum { EQUAL, ALMOST_EQUAL, CLOSE } kind;
  double tolerance;
  uint64_t fewest_ulps;
  uint64_t most_ulps;
} Expectation;

static const double usual_tolerance = 1e-4;

static uint64_t ulps_between(const TcFloatFormat *format, double a, double b) {
  if (a == b || (isnan(a) && isnan(b))) return 0;
  if (!isfinite(a) || !isfinite(b)) return UINT64_MAX;
  uint64_t first = tc_float_encode(format, fabs(a));
  uint64_t second = tc_float_encode(format, fabs(b));
  return (a < 0) != (b < 0) ? first + second : first > second ? first - second : second - first;
}

static bool meets(const Expectation *expectation, TcScalarType type, const TcLane *actual, const TcLane *expected) {
  if (!type.format) return actual->bits == expected->bits;
  uint64_t ulps = 0;
  bool is_near = true;
  for (int part = 0; part <= type.is_complex; part++) {
    uint64_t own = ulps_between(type.format, actual[part].real, expected[part].real);
    ulps = own > ulps ? own : ulps;
    is_near &= own == 0 || fabs(actual[part].real - expected[part].real) <= expectation->tolerance;
  }
  return expectation->kind == ALMOST_EQUAL ? is_near
                                           : ulps >= expectation->fewest_ulps && ulps <= expectation->most_ulps;
}

static const char *spell(TcArena *arena, TcScalarType type, const TcLane *lanes) {
  int digits = type.width > 32 ? 17 : 9;
  if (type.is_complex) return tc_arena_format(arena, "(%.*g, %.*g)", digits, lanes[0].real, digits, lanes[1].real);
  if (type.format) return tc_arena_format(arena, "%.*g", digits, lanes->real);
  return type.is_unsigned ? tc_arena_format(arena, "%" PRIu64, tc_unsigned(type, lanes->integer))
                          : tc_arena_format(arena, "%" PRId64, lanes->integer);
}

static bool expect(TcHloCall *call, const Expectation *expectation, const TcData *expected) {
  const TcData *actual = call->in[0].data;
  TcScalarType type = call->in[0].type;
  // Noise is there to move results, and says nothing about the program's own.
  if (tc_perturbs_lanes(call->exec)) return true;
  if (actual->rank != expected->rank ||
      memcmp(actual->shape, expected->shape, (size_t)actual->rank * sizeof(int64_t)) != 0)
    return tc_undefined(call->exec, TC_FINDING_ASSERT, -1, "fails: the shapes differ");
  for (int64_t lane = 0; lane < actual->count; lane++) {
    TcPoison poison = tc_worse_poison(tc_lane_poison(actual, lane), tc_lane_poison(expected, lane));
    if (poison) return tc_poison_used(call->exec, poison, lane, "operand");
    TcLane has[] = {actual->lanes[lane], actual->imaginary ? actual->imaginary[lane] : (TcLane){0}};
    TcLane wants[] = {expected->lanes[lane], expected->imaginary ? expected->imaginary[lane] : (TcLane){0}};
    if (!meets(expectation, type, has, wants))
      return tc_undefined(call->exec, TC_FINDING_ASSERT, lane, "fails: element %" PRId64 " is %s, and %s was expected",
                          lane, spell(call->arena, type, has), spell(call->arena, type, wants));
  }
  return true;
}

static bool check(TcHloCall *call) {
  const TcOp *op = call->op;
  const TcAttr *tolerance = tc_op_attr(op, "tolerance");
  Expectation expectation = {EQUAL, .tolerance = 0};
  if (tc_op_is(op, TC_OP_CHECK_EXPECT_ALMOST_EQ) || tc_op_is(op, TC_OP_CHECK_EXPECT_ALMOST_EQ_CONST))
    expectation = (Expectation){ALMOST_EQUAL, .tolerance = tolerance ? tc_attr_real(tolerance, 0) : usual_tolerance};
  if (tc_op_is(op, TC_OP_CHECK_EXPECT_CLOSE))
    expectation = (Expectation){CLOSE, 0, (uint64_t)tc_op_int(op, "min_ulp_difference", 0),
                                (uint64_t)tc_op_int(op, "max_ulp_difference", 1)};
  const TcAttr *value = tc_op_attr(op, "value");
  if (!value) return expect(call, &expectation, call->in[1].data);
  TcDims shape = tc_dims_of(value->type);
  TcData *expected = tc_scope_create(call->scope, &shape);
  return expected && tc_data_from_attr(call->exec, value, expected) && expect(call, &expectation, expected);
}

static bool is_flag(const TcType *type) {
  return type->kind == TC_TYPE_TENSOR && type->rank == 0 && tc_type_is_bool(type->element);
}

static bool assert_shape(TcHloCall *call) {
  const char *message = tc_op_string(call->op, "error_message");
  if (!tc_require_defined(call->exec, call->in[0].data, NULL, "condition")) return false;
  return call->in[0].data->lanes[0].integer ||
         tc_undefined(call->exec, TC_FINDING_ASSERT, -1, "fails: %s", message ? message : "a shape is wrong");
}

bool tc_run_assertion(TcHloCall *call, const char *target) {
  static const struct {
    const char *target;
    Expectation expectation;
  } checks[] = {
      {"check.expect_eq", {EQUAL, .tolerance = 0}},
      {"check.expect_close", {CLOSE, .most_ulps = 3}},
      {"check.expect_almost_eq", {ALMOST_EQUAL, .tolerance = 1e-3}},
      {"check.eq", {ALMOST_EQUAL, .tolerance = 1e-4}},
  };
  TcValueList operands = call->op->operands;
  TcValueList results = call->op->results;
  if (tc_hlo_is_shape_assertion(call->op)) return assert_shape(call);
  bool compares = operands.count == 2 && tc_hlo_kind(operands.items[0]->type) &&
                  operands.items[0]->type->kind == TC_TYPE_TENSOR && operands.items[1]->type->kind == TC_TYPE_TENSOR &&
                  operands.items[0]->type->element == operands.items[1]->type->element &&
                  (results.count == 0 || (results.count == 1 && is_flag(results.items[0]->type)));
  for (int i = 0; compares && i < TC_COUNT(checks); i++) {
    if (strcmp(target, checks[i].target) != 0) continue;
    return expect(call, &checks[i].expectation, call->in[1].data) &&
           (results.count == 0 || tc_give(call, tc_number(call->scope, call->out[0].type, 1)));
  }
  return tc_unchecked(call->exec, "calls @%s, which is not supported", target);
}

static const TcOpMeaning ops[] = {
    {TC_OP_CHECK_EXPECT_EQ, TC_HLO(check, TC_SEES_STORAGE)},
    {TC_OP_CHECK_EXPECT_EQ_CONST, TC_HLO(check, TC_SEES_STORAGE)},
    {TC_OP_CHECK_EXPECT_ALMOST_EQ, TC_HLO(check, TC_SEES_STORAGE)},
    {TC_OP_CHECK_EXPECT_ALMOST_EQ_CONST, TC_HLO(check, TC_SEES_STORAGE)},
    {TC_OP_CHECK_EXPECT_CLOSE, TC_HLO(check, TC_SEES_STORAGE)},
};

const TcOpTable tc_ops_stablehlo_check = {ops, TC_COUNT(ops)};
