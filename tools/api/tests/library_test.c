#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <tilecheck.h>

#define SCALE(FACTOR)                                                                                                  \
  "func.func @scale(%a: memref<?xi32>, %i: index) -> i32 {\n"                                                          \
  "  %factor = arith.constant " #FACTOR " : i32\n"                                                                     \
  "  %x = memref.load %a[%i] : memref<?xi32>\n"                                                                        \
  "  %y = arith.muli %x, %factor : i32\n"                                                                              \
  "  memref.store %y, %a[%i] : memref<?xi32>\n"                                                                        \
  "  return %x : i32\n"                                                                                                \
  "}\n"

static TcJob *job_with_index(int64_t index) {
  TcJob *job = tc_job_create();
  tc_job_add_argument(job, "i32", 1, (int64_t[]){3}, (int32_t[]){5, 6, 7});
  tc_job_add_argument(job, "index", 0, NULL, &index);
  return job;
}

// Destroys the result.
static void expect(TcResult *result, const char *verdict, const char *part_of_text) {
  if (!strstr(tc_result_text(result), part_of_text)) fail_msg("%s", tc_result_text(result));
  assert_string_equal(tc_result_verdict(result), verdict);
  assert_string_equal(tc_result_field(result, "verdict"), verdict);
  tc_result_destroy(result);
}

static void outputs_outlive_the_job(void **state) {
  (void)state;
  TcJob *job = job_with_index(1);
  expect(tc_job_run(job, SCALE(4)), "ok", "arg0 = [5, 24, 7]");
  TcResult *result = tc_job_run(job, SCALE(4));
  tc_job_destroy(job);
  const char *type = NULL;
  int rank = 0;
  const int64_t *shape = NULL;
  const int32_t expected[] = {5, 24, 7};
  assert_memory_equal(tc_result_output(result, "arg0", &type, &rank, &shape), expected, sizeof expected);
  assert_string_equal(type, "i32");
  assert_true(rank == 1 && shape[0] == 3);
  assert_int_equal(*(const int32_t *)tc_result_output(result, "result0", NULL, NULL, NULL), 6);
  assert_null(tc_result_output(result, "arg1", NULL, NULL, NULL));
  assert_int_equal(tc_result_exit_code(result), 0);
  tc_result_destroy(result);
}

static void an_undefined_run_has_no_outputs(void **state) {
  (void)state;
  TcJob *job = job_with_index(3);
  TcResult *result = tc_job_run(job, SCALE(4));
  assert_string_equal(tc_result_field(result, "kind"), "out-of-bounds");
  assert_null(tc_result_output(result, "arg0", NULL, NULL, NULL));
  assert_int_equal(tc_result_exit_code(result), 1);
  expect(result, "undefined", "<program>:3");
  tc_job_destroy(job);
}

static void diffs_and_passes(void **state) {
  (void)state;
  TcJob *job = job_with_index(2);
  tc_job_add_flag(job, "--plugin", "tools/api/tests/multiply_to_shift.so");
  expect(tc_job_diff(job, SCALE(4), SCALE(5)), "differs", "arg0[2] is 35, was 28");
  expect(tc_job_diff_passes(job, SCALE(4), "multiply-to-shift,dce"), "identical", "2 steps");
  expect(tc_job_opt(job, SCALE(4), "multiply-to-shift"), "ok", "arith.shli");
  expect(tc_job_opt(job, SCALE(4), "dse"), "error", "did you mean");
  tc_job_destroy(job);
}

static void fields_of_a_log_report(void **state) {
  (void)state;
  TcJob *job = tc_job_create();
  tc_job_add_flag(job, "--threads", "1");
  TcResult *result = tc_job_diff_log(job, NULL, "conformance/logs/wrong/sum_of_range/passes.log");
  assert_string_equal(tc_result_field(result, "guilty.pass"), "scf-for-loop-peeling");
  assert_string_equal(tc_result_field(result, "guilty.header"), "2");
  assert_string_equal(tc_result_field(result, "steps"), "4");
  assert_string_equal(tc_result_field(result, "steps.3.unchanged"), "true");
  const char *const absent[] = {"", "steps.4", "steps.x", "steps.", "guilty", "verdict.0", "nothing.pass"};
  for (size_t i = 0; i < sizeof absent / sizeof *absent; i++) assert_null(tc_result_field(result, absent[i]));
  assert_non_null(strstr(tc_result_json(result), "\"verdict\": \"differs\""));
  tc_result_destroy(result);
  tc_job_destroy(job);
}

static void expect_refusal(const char *type, int rank, int64_t size, const char *flag, const char *message) {
  TcJob *job = tc_job_create();
  tc_job_add_argument(job, type, rank, (int64_t[]){size, 1}, (int32_t[]){5, 6, 7});
  tc_job_add_argument(job, "i64", 0, NULL, (int64_t[]){0});
  tc_job_add_flag(job, flag, "1");
  expect(tc_job_run(job, SCALE(4)), "error", message);
  expect(tc_job_diff(job, SCALE(4), SCALE(4)), "error", message);
  tc_job_destroy(job);
}

static void mistakes_are_errors(void **state) {
  (void)state;
  expect_refusal("f32", 1, 3, "--threads", "arg0 of @scale is memref<?xi32>, not 3xf32");
  expect_refusal("i32", 2, 3, "--threads", "not 3x1xi32");
  expect_refusal("int", 1, 3, "--threads", "'int' is not the type of an element");
  expect_refusal("i32", 99, 3, "--threads", "needs a rank");
  expect_refusal("i32", 1, -3, "--threads", "negative size");
  expect_refusal("i32", 1, 3, "--thread", "did you mean --threads?");
  expect_refusal("i32", 1, 3, "threads", "with its dashes");
  expect_refusal("i32", 1, 3, "--arg", "not both");
  expect_refusal("i32", 1, 3, "--entry", "there is no function '1'");

  TcJob *job = job_with_index(0);
  expect(tc_job_run(job, "func.func @f() { return }"), "error", "2 arguments given, but @f takes 0");
  expect(tc_job_run(job, "func.func"), "error", "<program>:1");
  expect(tc_job_run(job, NULL), "error", "no function");
  expect(tc_job_diff(job, SCALE(4), NULL), "error", "it is empty");
  tc_job_destroy(job);
}

static void *diff_on_a_thread(void *unused) {
  (void)unused;
  TcJob *job = job_with_index(0);
  TcResult *result = tc_job_diff_passes(job, SCALE(4), NULL);
  tc_job_destroy(job);
  return result;
}

static void jobs_run_side_by_side(void **state) {
  (void)state;
  enum { COUNT = 4 };
  pthread_t threads[COUNT];
  for (int i = 0; i < COUNT; i++) assert_int_equal(pthread_create(&threads[i], NULL, diff_on_a_thread, NULL), 0);
  for (int i = 0; i < COUNT; i++) {
    void *result = NULL;
    pthread_join(threads[i], &result);
    expect(result, "identical", "canonicalize");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(outputs_outlive_the_job), cmocka_unit_test(an_undefined_run_has_no_outputs),
      cmocka_unit_test(diffs_and_passes),        cmocka_unit_test(fields_of_a_log_report),
      cmocka_unit_test(mistakes_are_errors),     cmocka_unit_test(jobs_run_side_by_side),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
