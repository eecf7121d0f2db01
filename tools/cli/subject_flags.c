#include "tools/cli/subject_flags.h"

#include "base/quote.h"
#include "compiler/pipeline.h"
#include "tools/flags/launch_flags.h"

#define LONGEST_TIMEOUT 86400
#define SHORTEST_TIMEOUT 0.001

const TcFlag tc_subject_flags[] = {
    {.name = "--passes", .value = "LIST", .help = "the passes of our compiler to test; default: all"},
    {.name = "--with", .value = "COMMAND", .help = "test a command that reads a program and prints one"},
    {.name = "--on", .value = "interpreter|cpu|cuda", .help = "after the passes, check the compiled program too"},
    {.name = "--timeout", .value = "SECONDS", .help = "call it a hang if one program takes longer; default: 10"},
    {0},
};

static bool check_passes(const TcOwnPasses *own, TcError *error) {
  TcPipeline pipeline = {0};
  bool ok = tc_pipeline_parse(&pipeline, own->passes, own->extra_passes, error);
  tc_pipeline_free(&pipeline);
  return ok;
}

bool tc_read_subject_flags(const TcCall *call, TcSubject *subject, TcError *error) {
  *subject = (TcSubject){
      .own = {.passes = tc_flag_text(call, "--passes"), .extra_passes = call->extra_passes},
      .command = tc_flag_text(call, "--with"),
      .timeout = TC_DEFAULT_TIMEOUT,
  };
  if (!tc_flags_exclude(call, "--with", "--passes", error) || !tc_flags_exclude(call, "--with", "--on", error) ||
      !tc_read_target_flag(call, &subject->own.target, error) ||
      !tc_flag_size(call, "--timeout", &subject->timeout, error)) {
    return false;
  }
  if (!(subject->timeout >= SHORTEST_TIMEOUT && subject->timeout <= LONGEST_TIMEOUT))
    return tc_error(error, "--timeout takes from %g to %d seconds", SHORTEST_TIMEOUT, LONGEST_TIMEOUT);
  if (subject->command) return subject->command[0] || tc_error(error, "--with needs a command");
  if (!subject->own.passes) subject->own.passes = tc_pipeline_for(subject->own.target, NULL);
  return check_passes(&subject->own, error);
}

static void add_flag(TcText *out, const char *name, const char *value) {
  if (!value) return;
  tc_text_format(out, " %s ", name);
  tc_add_shell_word(out, value);
}

const char *tc_spell_subject_flags(TcCall *call, const TcSubject *subject) {
  TcText text = {0};
  add_flag(&text, "--with", subject->command);
  add_flag(&text, "--passes", subject->command ? NULL : subject->own.passes);
  add_flag(&text, "--on", tc_flag_text(call, "--on"));
  TcStringList plugins = tc_flag_texts(call, "--plugin");
  for (int i = 0; i < plugins.count; i++) add_flag(&text, "--plugin", plugins.items[i]);
  return tc_text_finish(&text, &call->arena);
}
