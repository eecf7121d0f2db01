#include "tools/flags/launch_flags.h"

#include <stdlib.h>

#include "base/file.h"
#include "checker/cases/case.h"

enum { MOST_THREADS = 1024 };

const TcFlag tc_launch_flags[] = {
    {.name = "--entry", .value = "NAME", .help = "the function to run, if there is a choice"},
    {.name = "--grid", .value = "X[,Y[,Z]]", .help = "how many programs to launch"},
    {.name = "--block", .value = "X[,Y[,Z]]", .help = "the threads in a block of a PTX kernel that does not say"},
    {.name = "--shared", .value = "BYTES", .help = "its dynamic shared memory; default: all that a block can have"},
    {.name = "--arg",
     .value = "FILE.npy|NUMBER",
     .help = "one for each argument, in order; with none, inputs are generated",
     .repeats = true},
    {.name = "--ranks", .value = "N", .help = "run a distributed program; {rank} in an --arg is each rank's number"},
    {.name = "--schedules", .value = "K", .help = "try K interleavings of the ranks"},
    {.name = "--schedule", .value = "SEED", .help = "replay one interleaving; default: 0, the order of the ranks"},
    {.name = "--threads", .value = "N", .help = "default: one for each core"},
    {.name = "--zero-masked-loads", .help = "masked lanes of a load with no fill value read zero, not poison"},
    {.name = "--step-limit", .value = "N", .help = "loop iterations, branches and calls that one program may take"},
    {.name = "--json", .help = "print one JSON object"},
    {0},
};

const TcFlag tc_tolerance_flags[] = {
    {.name = "--exact", .help = "accept no rounding"},
    {.name = "--rtol", .value = "X", .help = "accept floats within this relative distance, in place of error bounds"},
    {.name = "--atol", .value = "X", .help = "likewise, an absolute distance"},
    {0},
};

static bool read_sizes(const TcCall *call, const char *flag, int64_t sizes[3], TcError *error) {
  const char *text = tc_flag_text(call, flag);
  if (!text) return true;
  sizes[1] = sizes[2] = 1;
  const char *next = text;
  for (int axis = 0; axis < 3; axis++) {
    char *end = NULL;
    sizes[axis] = strtoll(next, &end, 10);
    if (sizes[axis] < 1 || sizes[axis] > TC_LARGEST_GRID || (*end && *end != ',')) break;
    if (!*end) return true;
    next = end + 1;
  }
  return tc_error(error, "%s takes one to three positive 32-bit sizes, such as 4,2, not '%s'", flag, text);
}

static bool read_program(TcCall *call, TcLaunchFlags *flags, TcError *error) {
  flags->program = call->operands.count > 0 ? call->operands.items[0] : NULL;
  if (!flags->program || !tc_is_folder(flags->program)) return true;
  TcCase folder;
  if (!tc_case_read(&call->arena, flags->program, &folder, error)) return false;
  flags->program = folder.program;
  flags->inputs = folder.inputs;
  flags->warning = folder.warning;
  return true;
}

static bool read_rank_flags(const TcCall *call, TcLaunchFlags *flags, TcError *error) {
  int64_t ranks = flags->inputs.ranks;
  int64_t schedules = 0;
  int64_t seed = 0;
  if (!tc_flag_int(call, "--ranks", 1, TC_MOST_RANKS, &ranks, error) ||
      !tc_flag_int(call, "--schedules", 1, INT32_MAX, &schedules, error) ||
      !tc_flag_int(call, "--schedule", 0, INT64_MAX, &seed, error) ||
      !tc_flags_exclude(call, "--schedule", "--schedules", error)) {
    return false;
  }
  flags->inputs.ranks = (int)ranks;
  flags->schedules = (int)schedules;
  flags->run.schedule = (uint64_t)seed;
  return ranks > 0 || (schedules == 0 && seed == 0) ||
         tc_error(error, "a schedule interleaves ranks, so it needs --ranks N");
}

bool tc_read_launch_flags(TcCall *call, TcLaunchFlags *flags, TcError *error) {
  *flags = (TcLaunchFlags){.run.zero_masked_loads = tc_has_flag(call, "--zero-masked-loads")};
  int64_t threads = 0;
  if (!tc_flag_int(call, "--threads", 1, MOST_THREADS, &threads, error) ||
      !tc_flag_int(call, "--step-limit", 1, INT64_MAX, &flags->run.step_limit, error) ||
      !read_program(call, flags, error) || !read_rank_flags(call, flags, error)) {
    return false;
  }
  flags->threads = (int)threads;
  if (tc_has_flag(call, "--entry")) flags->inputs.entry = tc_flag_text(call, "--entry");
  if (tc_has_flag(call, "--arg")) flags->inputs.arguments = tc_flag_texts(call, "--arg");
  flags->inputs.has_shared_bytes = tc_has_flag(call, "--shared");
  return read_sizes(call, "--grid", flags->inputs.grid, error) &&
         read_sizes(call, "--block", flags->inputs.block, error) &&
         tc_flag_int(call, "--shared", 0, INT32_MAX, &flags->inputs.shared_bytes, error);
}

TcDifferOptions tc_differ_options(const TcLaunchFlags *flags) {
  return (TcDifferOptions){
      .inputs = flags->inputs, .run = flags->run, .threads = flags->threads, .schedules = flags->schedules};
}

bool tc_read_source(const char *path, TcText *text, TcSource *source, TcError *error) {
  if (!tc_read_file(path, TC_MAX_TEXT_SIZE, text, error)) return false;
  *source = (TcSource){.file = strcmp(path, "-") == 0 ? "<stdin>" : path, .text = {tc_text_string(text), text->length}};
  return true;
}

bool tc_read_tolerance(const TcCall *call, TcTolerance *tolerance, TcError *error) {
  if (tc_has_flag(call, "--exact")) tolerance->mode = TC_TOLERATE_NOTHING;
  if (tc_has_flag(call, "--rtol") || tc_has_flag(call, "--atol")) tolerance->mode = TC_TOLERATE_DISTANCE;
  return tc_flags_exclude(call, "--exact", "--rtol", error) && tc_flags_exclude(call, "--exact", "--atol", error) &&
         tc_flag_size(call, "--rtol", &tolerance->relative, error) &&
         tc_flag_size(call, "--atol", &tolerance->absolute, error);
}

bool tc_read_target_flag(const TcCall *call, TcTarget *target, TcError *error) {
  const char *name = tc_flag_text(call, "--on");
  for (*target = TC_TARGET_INTERPRETER; *target <= TC_TARGET_CUDA; (*target)++) {
    if (!name || strcmp(name, tc_target_name(*target)) == 0) return true;
  }
  return tc_error(error, "--on takes interpreter, cpu or cuda, not '%s'", name);
}
