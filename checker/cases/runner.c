#include "checker/cases/runner.h"

#include "checker/cases/lowered_entry.h"
#include "ir/verify.h"

static bool require_set(const TcInputs *inputs, TcError *error) {
  if (inputs->set_count > 0) return true;
  if (tc_finding_is_unread_op(&inputs->generated.finding, error)) return false;
  TcText reason = {0};
  tc_print_why_no_inputs(&reason, inputs);
  tc_error_unsupported(error, "%s", tc_text_string(&reason));
  tc_text_free(&reason);
  return false;
}

static bool prepare(TcRunner *runner, const TcInputRequest *request, const TcRunOptions *options, TcError *error) {
  const TcOp *entry = tc_wrap_entry(tc_find_entry_to_run(runner->module, request->entry, error), NULL, request, error);
  TcInputRequest one_set = *request;
  one_set.set_limit = 1;
  if (!entry || !tc_make_inputs(entry, &one_set, options, &runner->inputs, error) ||
      !require_set(&runner->inputs, error)) {
    return false;
  }
  runner->launch = tc_launch_on(entry, tc_input_set(&runner->inputs, 0), 0);
  return true;
}

bool tc_runner_load(TcRunner *runner, const char *path, const TcInputRequest *request, const TcRunOptions *options,
                    TcError *error) {
  *runner = (TcRunner){.context = tc_context_create()};
  runner->module = tc_load_module(runner->context, path, error);
  return runner->module && prepare(runner, request, options, error);
}

bool tc_runner_parse(TcRunner *runner, TcSource source, const TcInputRequest *request, const TcRunOptions *options,
                     TcError *error) {
  *runner = (TcRunner){.context = tc_context_create()};
  runner->module = tc_parse(runner->context, source, error);
  return runner->module && tc_verify(runner->module, error) && prepare(runner, request, options, error);
}

void tc_runner_free(TcRunner *runner) {
  tc_inputs_free(&runner->inputs);
  tc_context_destroy(runner->context);
}

void tc_forbid_poison_outputs(const TcLaunch *launch, TcRunResult *result) {
  TcFinding poison;
  if (result->status != TC_RUN_OK || !tc_find_poison_output(launch, result, &poison)) return;
  result->status = TC_RUN_UNDEFINED;
  result->finding = poison;
}
