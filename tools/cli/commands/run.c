#include "checker/cases/outputs.h"
#include "checker/single_run.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"
#include "tools/flags/launch_flags.h"

static const TcFlag flags[] = {
    {.name = "--on", .value = "interpreter|cpu|cuda", .help = "where to run; default: the interpreter"},
    {.name = "--out", .value = "DIR", .help = "write argN.npy for each buffer and resultN.npy for each result"},
    {.name = "--repeat", .value = "N", .help = "run N times, and report the best time"},
    {.name = "--timeout",
     .value = "SECONDS",
     .help = "for compiling, and for a run on hardware; default: 600, but 60 for a run on a GPU"},
    {.name = "--large-offsets", .help = "warn of a 32-bit offset that would wrap on larger arrays"},
    {0},
};

static bool read_run_flags(TcCall *call, TcLaunchFlags *launch, TcSingleRun *run, TcError *error) {
  int64_t repeat = 0;
  int64_t time_limit = 0;
  TcTarget target;
  if (!tc_read_target_flag(call, &target, error) || !tc_flag_int(call, "--repeat", 1, INT32_MAX, &repeat, error) ||
      !tc_flag_int(call, "--timeout", 1, INT32_MAX, &time_limit, error) || !tc_read_launch_flags(call, launch, error)) {
    return false;
  }
  tc_show_warning(launch->warning);
  *run = (TcSingleRun){
      .target = target,
      .options = launch->run,
      .threads = launch->threads,
      .schedules = launch->schedules,
      .warns_of_large_offsets = tc_has_flag(call, "--large-offsets"),
      .repeat = (int)repeat,
      .time_limit = (int)time_limit,
  };
  return true;
}

static bool conclude(TcCall *call, TcSingleRun *run, TcError *error) {
  tc_flush_text(&run->printed, stderr);
  const char *folder = tc_flag_text(call, "--out");
  if (folder && run->result.status == TC_RUN_OK && !tc_write_outputs(folder, &run->result, run->ranks, error))
    return false;
  call->verdict = tc_verdict_of_run(run->result.status);
  if (tc_has_flag(call, "--json")) {
    tc_flush_json(tc_single_run_json(run));
  } else {
    TcText text = {0};
    tc_single_run_print(&text, run);
    tc_flush_verdict(&text, call->verdict, stdout);
  }
  return true;
}

static bool run_command(TcCall *call, TcError *error) {
  TcLaunchFlags launch;
  TcSingleRun run;
  if (!read_run_flags(call, &launch, &run, error)) return false;
  TcRunner runner;
  bool ok = tc_runner_load(&runner, launch.program, &launch.inputs, &launch.run, error) &&
            tc_single_run(&run, &runner, error) && conclude(call, &run, error);
  tc_single_run_free(&run);
  tc_runner_free(&runner);
  return ok;
}

const TcCommand tc_command_run = {
    .name = "run",
    .summary = "Run a program on the reference interpreter, or compile it and run it on hardware.",
    .usage = "PROGRAM [--grid X[,Y[,Z]]] [--arg FILE.npy|NUMBER]...\nCASE_FOLDER",
    .examples = "add.mlir --grid 4 --arg x.npy --arg y.npy --arg out.npy --arg 1000 --out results\n"
                "examples/softmax --on cpu --repeat 10",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {flags, tc_launch_flags},
    .run = run_command,
};
