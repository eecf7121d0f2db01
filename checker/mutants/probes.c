#include "checker/mutants/probes.h"

#include <math.h>
#include <stdlib.h>

#include "checker/cases/values.h"
#include "checker/compare/printed.h"
#include "checker/mutants/suite.h"

// A mutant is called endless only if it takes this many times the steps that the original is allowed.
enum { PATIENCE = 8 };

// The suite's distributed cases take generated inputs too, on 4 ranks.
static void add_rank_probes(TcProbes *probes, uint64_t seed) {
  enum { SCHEDULES = 3 };
  static const int rank_counts[] = {3, 2, 1, 5, 8};
  for (int i = 0; i < TC_COUNT(rank_counts); i++) {
    TcGenerated generated;
    bool ok = tc_generate_rank_inputs(probes->source->entry, rank_counts[i], &(TcGenerateOptions){0}, &generated,
                                      &(TcError){0});
    for (int j = 0; j < generated.sets.count; j++) {
      TcInputSet set = generated.sets.items[j];
      TC_PUSH(NULL, &probes->generated.sets, set);
      for (uint64_t k = 0; ok && k < (j == 0 ? SCHEDULES : 1); k++)
        TC_PUSH(NULL, &probes->list, (TcProbe){set, k * (seed + 1)});
    }
    free(generated.sets.items);
  }
}

void tc_probes_create(TcProbes *probes, TcSource source, const TcInputRequest *request, uint64_t seed) {
  TcError error = {0};
  *probes = (TcProbes){.source = tc_version_parse(source, &error)};
  probes->source->entry = tc_find_entry(probes->source->module, request->entry, &error);
  probes->source->signature = tc_signature_create(probes->source->entry);
  if (request->ranks > 0) {
    add_rank_probes(probes, seed);
    return;
  }
  tc_generate_inputs(probes->source->entry, &(TcGenerateOptions){.seed = seed}, &probes->generated, &error);
  for (int i = 0; i < probes->generated.sets.count; i++)
    TC_PUSH(NULL, &probes->list, (TcProbe){.inputs = probes->generated.sets.items[i]});
}

void tc_probes_free(TcProbes *probes) {
  tc_version_destroy(probes->original);
  tc_version_destroy(probes->source);
  tc_generated_free(&probes->generated);
  free(probes->list.items);
}

static bool follow_source(const TcProbes *probes, TcVersion *version) {
  TcError error = {0};
  version->entry = tc_find_entry(version->module, tc_op_string(probes->source->entry, "sym_name"), &error);
  if (version->entry) version->signature = tc_signature_follow(probes->source->signature, version->entry, &error);
  return version->signature != NULL;
}

void tc_probes_set_original(TcProbes *probes, const char *text) {
  tc_version_destroy(probes->original);
  probes->original = tc_version_parse((TcSource){"original", tc_span(text), 1}, &(TcError){0});
  if (probes->original) follow_source(probes, probes->original);
}

static void run(const TcVersion *version, const TcProbe *probe, const TcRunResult *earlier, int64_t step_limit,
                TcTrial *trial) {
  *trial = (TcTrial){.launch = tc_launch_on(version->entry, &probe->inputs, 1)};
  TcRunOptions options = {.step_limit = step_limit, .printed = &trial->printed, .schedule = probe->schedule};
  tc_interpret_as_source(version->signature, &trial->launch, earlier, &options, &trial->result);
}

// Probes are asked for in order.
static const TcTrial *kept_run(const TcProbes *probes, TcVersion *version, int probe, const TcRunResult *earlier) {
  if (probe == version->trials.count) {
    TcTrial trial = {.result.status = TC_RUN_UNCHECKED};
    if (!earlier || earlier->status == TC_RUN_OK)
      run(version, &probes->list.items[probe], earlier, TC_MUTANT_STEP_LIMIT / PATIENCE, &trial);
    TC_PUSH(NULL, &version->trials, trial);
  }
  return &version->trials.items[probe];
}

static bool element_differs(const TcOutput *original, const TcOutput *mutant, int64_t i) {
  if (original->poison && original->poison[i]) return false;
  if (mutant->poison && mutant->poison[i]) return true;
  return tc_array_get(&original->array, i) != tc_array_get(&mutant->array, i) &&
         !(isnan(tc_array_real(&original->array, i)) && isnan(tc_array_real(&mutant->array, i)));
}

static bool output_differs(const TcOutput *original, const TcOutput *mutant, int ranks, TcText *difference) {
  int64_t count = tc_array_count(&original->array);
  bool has_its_size = mutant && tc_array_size(&mutant->array) == tc_array_size(&original->array);
  if (has_its_size && !mutant->poison &&
      memcmp(original->array.bytes, mutant->array.bytes, tc_array_size(&original->array)) == 0)
    return false;
  int64_t i = 0;
  while (has_its_size && i < count && !element_differs(original, mutant, i)) i++;
  if (has_its_size && i == count) return false;
  tc_output_name_print(difference, original, ranks);
  if (has_its_size) {
    tc_index_print(difference, &original->array, i);
    tc_text_add(difference, " is ");
    tc_element_print(difference, mutant, i);
    tc_text_add(difference, ", was ");
    tc_element_print(difference, original, i);
  } else {
    tc_text_add(difference, " has another size");
  }
  return true;
}

static bool trial_differs(const TcTrial *original, const TcTrial *mutant, TcText *difference) {
  if (mutant->result.status != TC_RUN_OK) {
    tc_text_add(difference, mutant->result.finding.message);
    return true;
  }
  for (int i = 0; i < original->result.outputs.count; i++) {
    const TcOutput *output = &original->result.outputs.items[i];
    if (output_differs(output, tc_counterpart(&mutant->result, output), original->launch.ranks, difference))
      return true;
  }
  return tc_printed_text_changed(&original->printed, &mutant->printed, false, difference);
}

const TcProbe *tc_find_witness(TcProbes *probes, TcVersion *mutant, TcText *difference) {
  if (!probes->original || !probes->original->signature || !follow_source(probes, mutant)) return NULL;
  for (int i = 0; i < probes->list.count; i++) {
    const TcTrial *source = kept_run(probes, probes->source, i, NULL);
    const TcTrial *original = kept_run(probes, probes->original, i, &source->result);
    if (original->result.status != TC_RUN_OK) continue;
    TcTrial trial;
    run(mutant, &probes->list.items[i], &source->result, TC_MUTANT_STEP_LIMIT, &trial);
    bool differs = trial_differs(original, &trial, difference);
    tc_trial_free(&trial);
    if (differs) return &probes->list.items[i];
  }
  return NULL;
}
