// A pass that is wrong on purpose is the one that diff blames, wherever in the pipeline it stands.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/file.h"
#include "checker/cases/case.h"
#include "checker/own_passes.h"
#include "compiler/pipeline.h"
#include "tools/cli/main.h"

#define EXAMPLE "examples/softmax"

static bool invert_divisions(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!tc_op_is(op, TC_OP_ARITH_DIVF)) continue;
    TcValue *dividend = op->operands.items[0];
    tc_op_set_operand(op, 0, op->operands.items[1]);
    tc_op_set_operand(op, 1, dividend);
  }
  return true;
}

static const TcPass wrong_pass = {.name = "invert-divisions", .summary = "Is wrong.", .run = invert_divisions};
static const TcPass *const extra_passes[] = {&wrong_pass, NULL};

static const char *pipeline_with_wrong_pass(TcArena *arena, TcStageList stages, int place) {
  TcText text = {0};
  for (int i = 0; i <= stages.count; i++) {
    if (i == place) tc_text_format(&text, "%s,", wrong_pass.name);
    if (i == stages.count) break;
    tc_stage_print(&text, &stages.items[i]);
    tc_text_add_char(&text, ',');
  }
  tc_text_truncate(&text, text.length - 1);
  return tc_text_finish(&text, arena);
}

static void assert_blamed(const TcCase *example, TcSource source, const char *passes) {
  TcError error = {0};
  TcDiffer *differ = tc_differ_create(&(TcDifferOptions){.inputs = example->inputs});
  assert_true(tc_diff_own_passes(differ, source, &(TcOwnPasses){passes, extra_passes, TC_TARGET_INTERPRETER}, &error));
  const TcReport *report = tc_differ_report(differ);
  assert_int_equal(tc_report_verdict(report), TC_VERDICT_DIFFERS);
  assert_int_equal(tc_report_count(report, TC_VERDICT_DIFFERS), 1);
  assert_int_equal(report->first_suspect, report->guilty);

  const TcReportStep *guilty = &report->steps.items[report->guilty];
  assert_string_equal(guilty->name.pass, wrong_pass.name);
  assert_non_null(strstr(guilty->message, "arg1[0, 0] is "));
  assert_non_null(strstr(guilty->message, "200 of 200 elements differ"));
  assert_non_null(strstr(guilty->message, "stored at " EXAMPLE "/program.mlir:34:3"));
  tc_differ_destroy(differ);
}

static void is_blamed_at_every_place(void **state) {
  (void)state;
  TcArena arena = {0};
  TcError error = {0};
  TcCase example;
  TcText text = {0};
  TcPipeline pipeline = {0};
  assert_true(tc_case_read(&arena, EXAMPLE, &example, &error));
  assert_true(tc_read_file(example.program, TC_MAX_TEXT_SIZE, &text, &error));
  assert_true(tc_pipeline_parse(&pipeline, "default", NULL, &error));

  TcSource source = {.file = example.program, .text = {text.bytes, text.length}};
  for (int place = 0; place <= pipeline.stages.count; place++) {
    assert_blamed(&example, source, pipeline_with_wrong_pass(&arena, pipeline.stages, place));
  }
  tc_pipeline_free(&pipeline);
  tc_text_free(&text);
  tc_arena_free(&arena);
}

static int exit_code_with(char *passes) {
  char *words[] = {"tilecheck", "diff", EXAMPLE, "--passes", passes};
  return tc_main(TC_COUNT(words), words, extra_passes);
}

static void gives_exit_code_1(void **state) {
  (void)state;
  assert_int_equal(exit_code_with("default"), 0);
  assert_int_equal(exit_code_with("default,invert-divisions"), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(is_blamed_at_every_place), cmocka_unit_test(gives_exit_code_1)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
