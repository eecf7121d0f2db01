// Runs a program on an array in memory, then holds a wrong rewrite of it against the original.
#include <stdio.h>
#include <tilecheck.h>

#define PROGRAM(OP)                                                                                                    \
  "func.func @twice(%x: tensor<3xf32>) -> tensor<3xf32> {\n"                                                           \
  "  %y = " OP " %x, %x : tensor<3xf32>\n"                                                                             \
  "  return %y : tensor<3xf32>\n"                                                                                      \
  "}\n"

int main(void) {
  const float x[] = {2, 0.5f, -3};
  const int64_t shape[] = {3};
  TcJob *job = tc_job_create();
  tc_job_add_argument(job, "f32", 1, shape, x);

  TcResult *run = tc_job_run(job, PROGRAM("arith.addf"));
  const float *y = (const float *)tc_result_output(run, "result0", NULL, NULL, NULL);
  if (y) printf("%g %g %g\n", y[0], y[1], y[2]);
  if (!y) fputs(tc_result_text(run), stderr);

  TcResult *diff = tc_job_diff(job, PROGRAM("arith.addf"), PROGRAM("arith.mulf"));
  const char *message = tc_result_field(diff, "message");
  printf("%s: %s\n", tc_result_verdict(diff), message ? message : "");

  int status = tc_result_exit_code(run);
  tc_result_destroy(diff);
  tc_result_destroy(run);
  tc_job_destroy(job);
  return status;
}
