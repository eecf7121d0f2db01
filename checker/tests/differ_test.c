// Who is blamed, along a series of versions.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "checker/compare/differ.h"

#define RETURNING(op)                                                                                                  \
  "func.func @f() -> i32 { %0 = arith.constant 0 : i32 %1 = arith.constant 1 : i32 %r = " op " return %r : i32 }"

static const char one[] = RETURNING("arith.addi %1, %0 : i32");
static const char also_one[] = RETURNING("arith.muli %1, %1 : i32");
static const char two[] = RETURNING("arith.addi %1, %1 : i32");
static const char undefined[] = RETURNING("arith.divsi %1, %0 : i32");
static const char also_undefined[] = RETURNING("arith.remsi %1, %0 : i32");
static const char unknown[] = RETURNING("\"other.one\"() : () -> i32");

#define DIFFER_FED(...) differ_fed((const char *[]){__VA_ARGS__, NULL})

static TcDiffer *differ_fed(const char *const *texts) {
  TcError error = {0};
  TcDiffer *differ = tc_differ_create(&(TcDifferOptions){0});
  assert_true(tc_differ_start(differ, (TcSource){"source", tc_span(texts[0]), 1}, &error));
  for (int i = 1; texts[i]; i++) {
    assert_true(tc_differ_check(differ, (TcStepName){"pass", i}, (TcSource){"dump", tc_span(texts[i]), 1}, &error));
  }
  return differ;
}

// `expected` is the overall verdict, then that of each step.
static void finish(TcDiffer *differ, const char *expected, int first_suspect, int guilty) {
  const TcReport *report = tc_differ_report(differ);
  TcText verdicts = {0};
  tc_text_format(&verdicts, "%s:", tc_verdict_name(tc_report_verdict(report)));
  for (int i = 0; i < report->steps.count; i++) {
    tc_text_format(&verdicts, " %s", tc_verdict_name(report->steps.items[i].verdict));
  }
  assert_string_equal(verdicts.bytes, expected);
  assert_int_equal(report->first_suspect, first_suspect);
  assert_int_equal(report->guilty, guilty);
  tc_text_free(&verdicts);
  tc_differ_destroy(differ);
}

static void blames_the_first_finding(void **state) {
  (void)state;
  finish(DIFFER_FED(one, also_one, two, two, one), "differs: identical differs identical differs", 1, 1);
  finish(DIFFER_FED(one, undefined, also_undefined, one), "undefined: undefined unchecked identical", 0, 0);
}

static void names_a_range_after_unchecked_steps(void **state) {
  (void)state;
  finish(DIFFER_FED(one, one, unknown, unknown, two), "differs: identical unchecked unchecked differs", 1, 3);
  finish(DIFFER_FED(one, unknown, also_one, two), "differs: unchecked identical differs", 2, 2);
  finish(DIFFER_FED(one, unknown, one), "unchecked: unchecked identical", -1, -1);
}

static void never_blames_a_pass_for_the_source(void **state) {
  (void)state;
  finish(DIFFER_FED(undefined, undefined, two), "undefined: unchecked unchecked", -1, -1);
}

static void claims_nothing_if_every_step_was_skipped(void **state) {
  (void)state;
  TcDiffer *differ = DIFFER_FED(one);
  tc_differ_pass_over(differ, (TcStepName){"pass", 1}, TC_VERDICT_SKIPPED, "below tile level");
  tc_differ_unchanged(differ, (TcStepName){"pass", 2});
  finish(differ, "unchecked: skipped skipped", -1, -1);
}

static bool run_and_add(void *state, const TcLaunch *launch, TcRunResult *result, TcError *error) {
  if (!state) return tc_error_unsupported(error, "there is no device");
  tc_interpret(launch, &(TcRunOptions){0}, result);
  TcArray *array = &result->outputs.items[0].array;
  tc_array_set(array, 0, tc_array_get(array, 0) + *(int *)state);
  return true;
}

static TcDiffer *ending_on_hardware(int *offset) {
  TcDiffer *differ = DIFFER_FED(one, also_one);
  tc_differ_check_hardware(differ, "device", run_and_add, offset);
  return differ;
}

static void judges_hardware_as_the_last_step(void **state) {
  (void)state;
  finish(ending_on_hardware(&(int){0}), "identical: identical identical", -1, -1);
  finish(ending_on_hardware(&(int){1}), "differs: identical differs", 1, 1);
  finish(ending_on_hardware(NULL), "unchecked: identical unchecked", -1, -1);
}

// Ranks get their inputs through files, where any byte but 0 is true.
static void stores_only_the_low_bit_of_an_i1(void **state) {
  (void)state;
  uint8_t bytes[2];
  TcArray array = {{.width = 1}, 1, {2}, bytes};
  tc_array_set(&array, 0, -2);
  tc_array_set(&array, 1, -1);
  assert_memory_equal(bytes, "\0\1", sizeof bytes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blames_the_first_finding),           cmocka_unit_test(names_a_range_after_unchecked_steps),
      cmocka_unit_test(never_blames_a_pass_for_the_source), cmocka_unit_test(claims_nothing_if_every_step_was_skipped),
      cmocka_unit_test(judges_hardware_as_the_last_step),   cmocka_unit_test(stores_only_the_low_bit_of_an_i1),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
