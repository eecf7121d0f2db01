// Shortcuts on regular data, held against the op on each lane.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "interpreter/values/lanewise_step.h"
#include "interpreter/values/regular.h"

enum { ROUNDS = 40000, ROWS = 3, COLUMNS = 4, PREDICATES = 10 };

static uint64_t next_random(uint64_t *state) {
  *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return *state >> 33;
}

// Near 0, or near where the width or half of it wraps.
static int64_t random_number(uint64_t *state, int width) {
  uint64_t centres[] = {0, 0, 0, UINT64_C(1) << (width - 1), UINT64_C(1) << (width / 2)};
  return tc_int_canonical(width, centres[next_random(state) % TC_COUNT(centres)] + next_random(state) % 25 - 12);
}

static TcData random_data(uint64_t *state, int width) {
  TcData data = {.count = (int64_t)ROWS * COLUMNS, .rank = 2, .shape = {ROWS, COLUMNS}};
  TcRegular *regular = &data.regular;
  while (!data.is_regular) {
    regular->first = random_number(state, width);
    for (int axis = 0; axis < data.rank; axis++)
      regular->strides[axis] = next_random(state) % 2 ? 0 : random_number(state, width);
    data.is_regular = tc_bound_regular(regular, data.rank, data.shape) &&
                      tc_int_canonical(width, (uint64_t)regular->lowest) == regular->lowest &&
                      tc_int_canonical(width, (uint64_t)regular->highest) == regular->highest;
  }
  return data;
}

// Gives whether the shortcut was taken.
static bool check_once(uint64_t *state, const TcLaneOp *op, const TcLaneTypes *types) {
  TcData operands[] = {random_data(state, types->operand.width), random_data(state, types->operand.width)};
  TcRegular result;
  if (!tc_apply_regularly(op, types, (const TcData *[]){&operands[0], &operands[1]}, &result)) return false;
  int64_t index[2] = {0};
  do {
    TcLane in[2];
    for (int i = 0; i < 2; i++) in[i].integer = tc_regular_at(&operands[i].regular, 2, index);
    TcLane out;
    assert_int_equal(tc_evaluate_lane(op, types, in, &out), TC_FAULT_NONE);
    assert_int_equal(tc_regular_at(&result, 2, index), out.integer);
    assert_true(result.lowest <= out.integer && out.integer <= result.highest);
  } while (tc_next_index(2, operands[0].shape, index));
  return true;
}

static void check_op(TcOpId id, int operand_width, int result_width) {
  static const unsigned flags[] = {0, TC_NO_SIGNED_WRAP, TC_NO_UNSIGNED_WRAP};
  const TcLaneOp *op = tc_lane_op(id);
  uint64_t state = 1;
  int taken = 0;
  for (int round = 0; round < ROUNDS; round++) {
    TcLaneTypes types = {.operand.width = operand_width,
                         .result.width = result_width,
                         .flags = flags[round % TC_COUNT(flags)],
                         .predicate = round % PREDICATES};
    taken += check_once(&state, op, &types);
  }
  assert_true(taken > ROUNDS / 100);
}

static void arithmetic_agrees(void **state) {
  (void)state;
  static const TcOpId ids[] = {TC_OP_ARITH_ADDI, TC_OP_ARITH_SUBI, TC_OP_ARITH_MULI, TC_OP_ARITH_ANDI,
                               TC_OP_ARITH_DIVSI};
  static const int widths[] = {1, 8, 32, 64};
  for (int i = 0; i < TC_COUNT(ids); i++) {
    for (int j = 0; j < TC_COUNT(widths); j++) check_op(ids[i], widths[j], widths[j]);
  }
}

static void comparisons_and_casts_agree(void **state) {
  (void)state;
  static const int widths[] = {1, 8, 32};
  for (int i = 0; i < TC_COUNT(widths); i++) {
    check_op(TC_OP_ARITH_CMPI, widths[i], 1);
    check_op(TC_OP_ARITH_EXTSI, widths[i], 64);
    check_op(TC_OP_ARITH_TRUNCI, 64, widths[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arithmetic_agrees),
      cmocka_unit_test(comparisons_and_casts_agree),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
