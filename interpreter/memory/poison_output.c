// Finds poison among the outputs of a run, and replays it to name the store that put it there.
#include <inttypes.h>
#include <stdio.h>

#include "interpreter/machine.h"

static void describe_output(TcFinding *finding, const TcLaunch *launch, const TcOutput *output, int64_t element,
                            int64_t poisoned) {
  TcText name = {0};
  tc_text_format(&name, "%s%d", output->is_result ? "result" : "arg", output->index);
  TcWalk walk = tc_row_major(output->array.rank, output->array.shape);
  for (int i = 0; i < output->array.rank; i++) {
    tc_text_format(&name, "%s%" PRId64, i == 0 ? "[" : ", ", element / walk.strides[i] % output->array.shape[i]);
  }
  if (output->array.rank > 0) tc_text_add_char(&name, ']');
  if (launch->ranks > 0) tc_text_format(&name, " of rank %d", output->rank);
  snprintf(finding->message, sizeof finding->message, "%s is poison (%" PRId64 " of %" PRId64 " elements are)",
           name.bytes, poisoned, tc_array_count(&output->array));
  tc_text_free(&name);
}

static TcSite find_store(const TcLaunch *launch, const TcRunResult *result, const TcOutput *output, int64_t element) {
  TcRunOptions options = {.zero_masked_loads = result->zeroed_masked_loads, .step_limit = INT64_MAX};
  options.watch.is_on = true;
  options.watch.is_result = output->is_result;
  options.watch.index = output->index;
  options.watch.rank = output->rank;
  options.watch.element = element;
  TcRunResult replay;
  tc_interpret(launch, &options, &replay);
  TcSite site = replay.watched;
  tc_run_result_free(&replay);
  return site;
}

bool tc_find_poison_output(const TcLaunch *launch, const TcRunResult *result, TcFinding *finding) {
  for (int i = 0; i < result->outputs.count; i++) {
    const TcOutput *output = &result->outputs.items[i];
    int64_t first = -1;
    int64_t poisoned = 0;
    for (int64_t element = output->poison ? tc_array_count(&output->array) - 1 : -1; element >= 0; element--) {
      if (output->poison[element]) first = element;
      poisoned += output->poison[element] != 0;
    }
    if (first < 0) continue;
    *finding =
        (TcFinding){.kind = TC_FINDING_POISON, .site = find_store(launch, result, output, first), .argument = -1};
    describe_output(finding, launch, output, first, poisoned);
    tc_describe_poison(finding, launch->entry, output->poison[first]);
    return true;
  }
  return false;
}
