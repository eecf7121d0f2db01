// The loops that convert and round many lanes, held against the plain functions that define them.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "interpreter/machine.h"
#include "interpreter/values/lanewise.h"

enum { ROUNDS = 20000, LANES = 7 };

static const TcFloatFormat *const formats[] = {&tc_f64, &tc_f32, &tc_tf32, &tc_f16, &tc_bf16, &tc_f8e5m2, &tc_f8e4m3fn};

static uint64_t next_random(uint64_t *state) {
  *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return *state ^ *state >> 29;
}

static void check_conversion(TcScalarType type) {
  uint64_t state = 1;
  size_t size = (size_t)tc_scalar_size(type);
  for (int round = 0; round < ROUNDS; round++) {
    uint64_t bits[LANES];
    uint8_t bytes[LANES * 8];
    for (int i = 0; i < LANES; i++) {
      bits[i] = tc_unsigned(type, (int64_t)next_random(&state));
      memcpy(bytes + i * size, &bits[i], size);
    }
    TcLane lanes[LANES];
    tc_bytes_to_lanes(type, bytes, lanes, LANES);
    for (int i = 0; i < LANES; i++) assert_true(lanes[i].bits == tc_lane_from_bits(type, bits[i]).bits);

    uint8_t back[LANES * 8];
    tc_lanes_to_bytes(type, lanes, back, LANES);
    assert_memory_equal(back, bytes, LANES * size);
  }
}

static void memory_holds_every_bit(void **state) {
  (void)state;
  for (int i = 0; i < TC_COUNT(formats); i++) check_conversion((TcScalarType){formats[i]->width, .format = formats[i]});
  for (int width = 1; width <= 64; width += width < 8 ? 7 : 8) check_conversion((TcScalarType){.width = width});
}

static void lanes_round_as_one_value_does(void **state) {
  (void)state;
  uint64_t random = 2;
  for (int i = 0; i < TC_COUNT(formats); i++) {
    for (int round = 0; round < ROUNDS; round++) {
      // A value of the format, moved by quarters of its last place, so that ties come up.
      double near = tc_float_decode(formats[i], next_random(&random));
      TcLane lanes[LANES];
      double values[LANES];
      for (int lane = 0; lane < LANES; lane++) {
        double place = isfinite(near) && near != 0 ? ldexp(1, ilogb(near) - formats[i]->fraction_bits) : 0;
        lanes[lane].real = values[lane] = near + (lane - 2) * place / 4;
      }
      tc_round_lanes(formats[i], lanes, LANES);
      for (int lane = 0; lane < LANES; lane++) {
        assert_true(lanes[lane].bits ==
                    tc_double_bits(tc_float_round(formats[i], values[lane], TC_ROUND_NEAREST_EVEN)));
      }
    }
  }
}

static void hot_ops_round_as_the_driver_does(void **state) {
  (void)state;
  static const TcOpId ids[] = {TC_OP_ARITH_ADDF,     TC_OP_ARITH_SUBF,    TC_OP_ARITH_MULF, TC_OP_ARITH_DIVF,
                               TC_OP_ARITH_MAXIMUMF, TC_OP_ARITH_MAXNUMF, TC_OP_MATH_FMA};
  enum { COUNT = 4099 };
  static TcLane operands[3][COUNT];
  static TcLane plain[COUNT];
  static TcLane fast[COUNT];
  uint64_t random = 3;
  for (int i = 0; i < 3 * COUNT; i++) operands[i % 3][i / 3].real = tc_float_decode(&tc_f32, next_random(&random));
  const TcLane *in[] = {operands[0], operands[1], operands[2]};
  TcLaneTypes types = {.operand = {32, .format = &tc_f32}, .result = {32, .format = &tc_f32}};
  for (int i = 0; i < TC_COUNT(ids); i++) {
    tc_lane_op(ids[i])->loop(&types, in, plain, COUNT);
    tc_round_lanes(&tc_f32, plain, COUNT);
    tc_lane_op(ids[i])->f32_loop(&types, in, fast, COUNT);
    assert_memory_equal(fast, plain, sizeof plain);
  }
}

static void a_sparse_copy_is_whole(void **state) {
  (void)state;
  size_t size = (1 << 20) + 3;
  uint8_t *from = tc_allocate(size);
  uint8_t *to = tc_allocate(size);
  from[4095] = from[size / 2] = from[size - 1] = 1;
  tc_copy_sparsely(to, from, size);
  assert_int_equal(memcmp(to, from, size), 0);
  free(from);
  free(to);
}

static void a_fused_sum_rounds_once(void **state) {
  (void)state;
  // The product is a tie between two floats, and the addend, which f64 cannot add to it, breaks the tie.
  double a = 1 + 0x1p-12;
  assert_true((float)tc_fused_multiply_add(&tc_f32, a, a, 0x1p-100) == fmaf((float)a, (float)a, 0x1p-100F));
  assert_true((float)tc_fused_multiply_add(&tc_f32, a, a, 0x1p-100) != (float)(a * a + 0x1p-100));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(memory_holds_every_bit),           cmocka_unit_test(lanes_round_as_one_value_does),
      cmocka_unit_test(hot_ops_round_as_the_driver_does), cmocka_unit_test(a_sparse_copy_is_whole),
      cmocka_unit_test(a_fused_sum_rounds_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
