// The fast matrix product, held against the plain one that defines it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "interpreter/kernels/dot_kernels.h"

enum { ROUNDS = 600, LARGEST_SIZE = 37 };

static uint32_t next_random(uint64_t *state) {
  *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (uint32_t)(*state >> 32);
}

// `kept` and `set` shape the bits of each f32.
static TcLane *random_matrix(uint64_t *state, int64_t count, uint32_t kept, uint32_t set) {
  TcLane *lanes = tc_allocate((size_t)count * sizeof *lanes);
  for (int64_t i = 0; i < count; i++) lanes[i].real = tc_float_decode(&tc_f32, (next_random(state) & kept) | set);
  return lanes;
}

static void compare_products(uint32_t kept, uint32_t set) {
  uint64_t state = 1;
  for (int round = 0; round < ROUNDS; round++) {
    TcDotSizes sizes;
    sizes.rows = 1 + next_random(&state) % LARGEST_SIZE;
    sizes.columns = 1 + next_random(&state) % LARGEST_SIZE;
    sizes.depth = 1 + next_random(&state) % (round % 2 ? LARGEST_SIZE : 2);
    size_t size = (size_t)(sizes.rows * sizes.columns) * sizeof(TcLane);
    TcLane *a = random_matrix(&state, sizes.rows * sizes.depth, kept, set);
    TcLane *b = random_matrix(&state, sizes.depth * sizes.columns, kept, set);
    TcLane *plain = random_matrix(&state, sizes.rows * sizes.columns, kept, set);
    TcLane *fast = memcpy(tc_allocate(size), plain, size);
    float *scratch = tc_allocate((size_t)tc_dot_scratch_count(sizes) * sizeof(float));

    tc_dot_floats(&tc_f32, sizes, a, b, plain);
    tc_dot_f32(sizes, a, b, fast, scratch);
    assert_memory_equal(fast, plain, size);
    void *all[] = {a, b, plain, fast, scratch};
    for (int i = 0; i < TC_COUNT(all); i++) free(all[i]);
  }
}

static void agree_on_any_bits(void **state) {
  (void)state;
  compare_products(UINT32_MAX, 0);
}

static void agree_where_sums_cancel(void **state) {
  (void)state;
  compare_products(0x80FFFFFF, 0x3F000000);
}

static void agree_on_signed_zeros(void **state) {
  (void)state;
  compare_products(0x80000000, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(agree_on_any_bits),
      cmocka_unit_test(agree_where_sums_cancel),
      cmocka_unit_test(agree_on_signed_zeros),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
