#include "checker/compare/schedules.h"

#include <inttypes.h>
#include <stdio.h>

#include "checker/cases/values.h"
#include "checker/compare/compare.h"

static bool is_same(const TcOutput *first, const TcOutput *other) {
  TcOutputPair pair = {.earlier = first, .later = other};
  return tc_outputs_are_comparable(first, other) &&
         tc_compare_outputs(&pair, (TcTolerance){.mode = TC_TOLERATE_NOTHING}).moved == 0;
}

static void require_same_outputs(const TcLaunch *launch, const TcRunResult *first, TcRunResult *other) {
  for (int i = 0; other->status == TC_RUN_OK && i < first->outputs.count; i++) {
    if (is_same(&first->outputs.items[i], &other->outputs.items[i])) continue;
    TcText name = {0};
    tc_output_name_print(&name, &first->outputs.items[i], launch->ranks);
    other->status = TC_RUN_UNDEFINED;
    other->finding = (TcFinding){.kind = TC_FINDING_RACE, .argument = -1};
    snprintf(other->finding.message, sizeof other->finding.message, "%s depends on the order of the ranks", name.bytes);
    tc_text_free(&name);
  }
}

// The seed comes first, since a long message is cut short.
static void name_seed(TcFinding *finding, uint64_t seed) {
  TcText text = {0};
  tc_text_format(&text, "with --schedule %" PRIu64 ", %s", seed, finding->message);
  snprintf(finding->message, sizeof finding->message, "%s", text.bytes);
  tc_text_free(&text);
}

void tc_try_schedules(const TcSignature *signature, const TcLaunch *launch, const TcRunOptions *options, int count,
                      TcRunResult *result) {
  TcRunOptions seeded = *options;
  seeded.printed = NULL;
  for (int seed = 1; seed < count && result->status == TC_RUN_OK; seed++) {
    seeded.schedule = (uint64_t)seed;
    TcRunResult other = {0};
    if (signature) {
      tc_interpret_as_source(signature, launch, result, &seeded, &other);
    } else {
      tc_interpret(launch, &seeded, &other);
    }
    require_same_outputs(launch, result, &other);
    if (other.status == TC_RUN_OK) {
      tc_run_result_free(&other);
      continue;
    }
    name_seed(&other.finding, seeded.schedule);
    tc_run_result_free(result);
    *result = other;
  }
}
