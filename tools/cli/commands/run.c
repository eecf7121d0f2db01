#include <math.h>
#include <time.h>

#include "conformance/harness/hardware.h"
#include "conformance/harness/outputs.h"
#include "conformance/harness/runner.h"
#include "conformance/harness/schedules.h"
#include "conformance/harness/values.h"
#include "tools/cli/launch_flags.h"
#include "tools/cli/output.h"

static const TcFlag flags[] = {
    {.name = "--on", .value = "interpreter|cpu", .help = "where to run; default: the interpreter"},
    {.name = "--out", .value = "DIR", .help = "write argN.npy for each buffer and resultN.npy for each result"},
    {.name = "--repeat", .value = "N", .help = "run N times, and report the best time"},
    {.name = "--time-limit", .value = "SECONDS", .help = "for a run on the CPU; default: 600"},
    {0},
};

typedef struct Run {
  TcCall *call;
  TcLaunchFlags flags;
  TcTarget target;
  int64_t repeat;
  int64_t time_limit;
  TcLaunch launch;
  TcRunResult result;
  double seconds;
} Run;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void interpret(Run *run) {
  TcText printed = {0};
  TcRunOptions options = run->flags.run;
  run->seconds = INFINITY;
  for (int64_t i = 0; i < run->repeat && run->result.status == TC_RUN_OK; i++) {
    tc_run_result_free(&run->result);
    options.printed = i == 0 ? &printed : NULL;
    double start = now();
    tc_interpret(&run->launch, &options, &run->result);
    run->seconds = fmin(run->seconds, now() - start);
  }
  tc_flush_text(&printed, stderr);
  tc_try_schedules(NULL, &run->launch, &options, run->flags.schedules, &run->result);
  tc_forbid_poison_outputs(&run->launch, &run->result);
}

static json_t *finding_json(const TcFinding *finding) {
  TcText message = {0};
  tc_describe_finding(&message, finding);
  json_t *string = tc_json_text(tc_text_string(&message));
  tc_text_free(&message);
  return string;
}

static void print_json(const Run *run) {
  const TcRunResult *result = &run->result;
  json_t *report = json_pack("{s:s, s:f}", "verdict", tc_verdict_name(run->call->verdict), "seconds", run->seconds);
  if (result->status != TC_RUN_OK) {
    json_object_set_new(report, "kind", json_string(result->finding.kind));
    json_object_set_new(report, "message", finding_json(&result->finding));
  }
  if (result->note.kind) json_object_set_new(report, "warnings", json_pack("[o]", finding_json(&result->note)));
  tc_flush_json(report);
}

static void print_text(const Run *run) {
  const TcRunResult *result = &run->result;
  TcText text = {0};
  tc_print_outputs(&text, result, run->launch.ranks);
  if (result->note.kind) {
    tc_text_add(&text, "warning: ");
    tc_describe_finding(&text, &result->note);
    tc_text_add_char(&text, '\n');
  }
  tc_text_add(&text, tc_verdict_name(run->call->verdict));
  if (result->status != TC_RUN_OK) {
    tc_text_format(&text, " (%s): ", result->finding.kind);
    tc_describe_finding(&text, &result->finding);
  } else if (tc_has_flag(run->call, "--repeat")) {
    tc_text_format(&text, " in %.3g s", run->seconds);
  }
  tc_text_add_char(&text, '\n');
  tc_flush_text(&text, stdout);
}

static bool execute(Run *run, TcOp *module, TcError *error) {
  if (run->target == TC_TARGET_CUDA) return tc_error_unsupported(error, TC_NO_CUDA);
  if (run->target == TC_TARGET_INTERPRETER) {
    interpret(run);
  } else if (!tc_compile_and_run_on_cpu(module, &run->launch, (TcCpuRunOptions){(int)run->repeat, (int)run->time_limit},
                                        &run->result, &run->seconds, error)) {
    return false;
  }
  const char *folder = tc_flag_text(run->call, "--out");
  if (folder && run->result.status == TC_RUN_OK && !tc_write_outputs(folder, &run->result, run->launch.ranks, error))
    return false;
  run->call->verdict = tc_verdict_of_run(run->result.status);
  (tc_has_flag(run->call, "--json") ? print_json : print_text)(run);
  return true;
}

static bool run_command(TcCall *call, TcError *error) {
  Run run = {.call = call, .repeat = 1};
  if (!tc_read_target_flag(call, &run.target, error) ||
      !tc_flag_int(call, "--repeat", 1, INT32_MAX, &run.repeat, error) ||
      !tc_flag_int(call, "--time-limit", 1, INT32_MAX, &run.time_limit, error) ||
      !tc_read_launch_flags(call, &run.flags, error)) {
    return false;
  }
  if (run.target != TC_TARGET_INTERPRETER && (run.flags.schedules || run.flags.run.schedule))
    return tc_error(error, "only the interpreter follows a schedule");
  TcRunner runner;
  bool ok = tc_runner_load(&runner, run.flags.program, &run.flags.inputs, &run.flags.run, error);
  run.launch = runner.launch;
  run.launch.threads = run.flags.threads;
  ok = ok && execute(&run, runner.module, error);
  tc_run_result_free(&run.result);
  tc_runner_free(&runner);
  return ok;
}

const TcCommand tc_command_run = {
    .name = "run",
    .summary = "Run a program on the reference interpreter, or compile it and run it on the CPU.",
    .usage = "PROGRAM [--grid X[,Y[,Z]]] [--arg FILE.npy|NUMBER]...\nCASE_FOLDER",
    .examples = "add.mlir --grid 4 --arg x.npy --arg y.npy --arg out.npy --arg 1000 --out results\n"
                "examples/softmax --on cpu --repeat 10",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {flags, tc_launch_flags},
    .run = run_command,
};
