#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cores.h"
#include "base/file.h"
#include "base/temporary.h"
#include "checker/fuzz/summary.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"
#include "tools/cli/subject_flags.h"

enum { DEFAULT_SECONDS = 60, MOST_WORKERS = 256, MOST_SHARDS = 1 << 20 };
#define LARGEST_COUNT (INT64_C(1) << 53)

static const TcFlag flags[] = {
    {.name = "--seed", .value = "N", .help = "the same seed gives the same programs; default: 0"},
    {.name = "--seconds", .value = "N", .help = "stop after this time; default: 60, unless there is a count"},
    {.name = "--count", .value = "N", .help = "stop after this many programs"},
    {.name = "--families",
     .value = "LIST",
     .help = "of arith, loops, vector, linalg, triton, distributed, tosa, stablehlo, cases"},
    {.name = "--threads", .value = "N", .help = "how many programs to try at once; default: one for each core"},
    {.name = "--out", .value = "DIR", .help = "save findings here; default: a new temporary folder"},
    {.name = "--save-unchecked", .help = "also save a program for each reason that left some unchecked"},
    {.name = "--json", .help = "print one JSON object"},
    {0},
};

static bool allow_family(TcCampaign *campaign, TcSpan name, TcError *error) {
  TcText known = {0};
  bool is_known = false;
  for (int i = 0; i < TC_ORIGIN_COUNT; i++) {
    tc_text_format(&known, "%s%s", i ? ", " : "", tc_origin_name(i));
    if (tc_span_is(name, tc_origin_name(i))) is_known = campaign->allows[i] = true;
  }
  if (!is_known) tc_error(error, "there is no family '%.*s'; there are %s", TC_SPAN_ARGS(name), known.bytes);
  tc_text_free(&known);
  return is_known;
}

static bool read_families(const TcCall *call, TcCampaign *campaign, TcError *error) {
  const char *list = tc_flag_text(call, "--families");
  for (int i = 0; !list && i < TC_FAMILY_COUNT; i++) campaign->allows[i] = true;
  for (const char *at = list; at;) {
    TcSpan name = {at, strcspn(at, ",")};
    if (!allow_family(campaign, name, error)) return false;
    at = at[name.length] ? at + name.length + 1 : NULL;
  }
  if (campaign->allows[TC_FAMILY_CASES] && call->operands.count == 0)
    return tc_error(error, "the family 'cases' needs a CASE to mutate");
  campaign->allows[TC_FAMILY_CASES] = call->operands.count > 0;
  for (int i = 0; i < call->operands.count; i++) {
    if (!tc_load_seed_cases(&campaign->cases, call->operands.items[i], error)) return false;
  }
  return true;
}

static bool read_budget(const TcCall *call, TcCampaign *campaign, TcError *error) {
  int64_t seed = 0;
  int64_t workers = tc_core_count();
  campaign->count = LARGEST_COUNT;
  campaign->seconds = tc_has_flag(call, "--count") ? INFINITY : DEFAULT_SECONDS;
  bool ok = tc_flag_int(call, "--seed", 0, INT64_MAX, &seed, error) &&
            tc_flag_int(call, "--count", 1, LARGEST_COUNT, &campaign->count, error) &&
            tc_flag_size(call, "--seconds", &campaign->seconds, error) &&
            tc_flag_int(call, "--threads", 1, MOST_WORKERS, &workers, error);
  campaign->seed = (uint64_t)seed;
  campaign->workers = (int)workers;
  return ok;
}

// -1 unless the variable holds a number in range.
static int shard_variable(const char *name) {
  const char *text = getenv(name);
  char *end = NULL;
  long value = text && *text ? strtol(text, &end, 10) : -1;
  return value >= 0 && value <= MOST_SHARDS && *end == '\0' ? (int)value : -1;
}

// Bazel's protocol for tests with a shard_count.
static bool read_shard(TcCampaign *campaign, TcError *error) {
  campaign->shard_count = 1;
  if (!getenv("TEST_TOTAL_SHARDS")) return true;
  campaign->shard_count = shard_variable("TEST_TOTAL_SHARDS");
  campaign->shard = shard_variable("TEST_SHARD_INDEX");
  if (campaign->shard < 0 || campaign->shard >= campaign->shard_count)
    return tc_error(error, "TEST_SHARD_INDEX must be a number below TEST_TOTAL_SHARDS");
  const char *status = getenv("TEST_SHARD_STATUS_FILE");
  return !status || tc_write_file(status, &(TcSpan){"", 0}, 1, error);
}

static void show_progress(const TcTally *tally) {
  tc_show_progress("%" PRId64 " programs, %" PRId64 " changed, %d findings; Ctrl-C stops", tally->total.programs,
                   tally->total.changed, tc_tally_finding_count(tally));
}

static bool run(TcCall *call, TcCampaign *campaign, TcError *error) {
  const char *out = tc_flag_text(call, "--out");
  campaign->out = out ? out : tc_make_temporary_folder(&call->arena, "fuzz", error);
  if (!campaign->out || !tc_make_folder(campaign->out, error)) return false;
  campaign->on_progress = show_progress;
  bool ok = tc_campaign_run(campaign, error);
  tc_clear_progress();
  if (!out) rmdir(campaign->out); // Only if nothing was saved.
  return ok;
}

static void report(TcCall *call, const TcCampaign *campaign) {
  const char *subject = tc_spell_subject_flags(call, &campaign->subject);
  call->verdict = tc_campaign_verdict(campaign);
  if (tc_has_flag(call, "--json")) {
    tc_flush_json(tc_campaign_json(campaign, subject));
    return;
  }
  TcText text = {0};
  tc_campaign_print(&text, campaign, subject);
  tc_flush_text(&text, stdout);
}

static bool fuzz_command(TcCall *call, TcError *error) {
  TcCampaign campaign = {.saves_unchecked = tc_has_flag(call, "--save-unchecked")};
  bool ok = tc_read_subject_flags(call, &campaign.subject, error) && read_budget(call, &campaign, error) &&
            read_families(call, &campaign, error) && read_shard(&campaign, error) && run(call, &campaign, error);
  if (ok) report(call, &campaign);
  tc_tally_free(&campaign.tally);
  tc_seed_cases_free(&campaign.cases);
  return ok;
}

const TcCommand tc_command_fuzz = {
    .name = "fuzz",
    .summary = "Try passes on generated programs, and save those on which they go wrong.",
    .usage = "[CASE]... [--passes LIST] [--on cpu|cuda]\n[CASE]... --with COMMAND",
    .examples = "--passes canonicalize,cse --seconds 30\n"
                "--with 'mlir-opt --affine-loop-fusion' --families loops --out findings\n"
                "examples/softmax --families cases --count 500",
    .most_operands = INT32_MAX,
    .flags = {tc_subject_flags, flags, tc_plugin_flags},
    .run = fuzz_command,
};
