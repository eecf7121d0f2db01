// The order in which edits are tried. The subject is slow and the interpreter fast, so large cuts come first.
#include "checker/reduce/reduce.h"

#include "checker/reduce/edits.h"
#include "checker/reduce/pass_list.h"
#include "checker/reduce/reducer.h"
#include "compiler/pipeline.h"

typedef void Edit(TcDraft *draft);

typedef struct Strategy {
  Edit *edit;
  bool is_one_by_one; // Its sites are alternatives, or seldom work together.
  bool keeps_spelling;
} Strategy;

static const Strategy cutting[] = {
    {.edit = tc_drop_results},
    {.edit = tc_drop_dead_code},
    {.edit = tc_drop_unused_ops},
    {.edit = tc_make_arguments},
    {.edit = tc_return_earlier, .is_one_by_one = true},
    {.edit = tc_return_stored},
    {.edit = tc_inline_calls},
    {.edit = tc_unwrap_regions, .is_one_by_one = true},
    {.edit = tc_forward_last_operands},
    {.edit = tc_forward_first_operands},
    {.edit = tc_make_constants},
    {.edit = tc_drop_arguments},
};

static const Strategy polishing[] = {
    {.edit = tc_drop_attributes},
    {.edit = tc_shrink_types_and_numbers, .is_one_by_one = true, .keeps_spelling = true},
    {.edit = tc_simplify_constants, .is_one_by_one = true},
    {.edit = tc_shrink_types, .is_one_by_one = true, .keeps_spelling = true},
    {.edit = tc_make_arguments_of_last_values},
};

static const Strategy of_launch = {.edit = tc_shrink_launch, .is_one_by_one = true};
static const Strategy of_elements[] = {
    {.edit = tc_zero_elements}, {.edit = tc_make_elements_one}, {.edit = tc_halve_elements}};

// Gives how many sites the edit has. `candidate` may be NULL.
static int64_t edit_best(const TcReducer *reducer, Edit *edit, int64_t first, int64_t end, TcSpecimen *candidate) {
  TcDraft draft;
  if (tc_draft_open(&draft, &reducer->best->specimen, reducer->reduction->entry, &reducer->run)) {
    draft.first_site = first;
    draft.end_site = end;
    if (edit) edit(&draft);
    if (candidate) *candidate = tc_draft_finish(&draft);
  }
  tc_draft_free(&draft);
  return draft.site_count;
}

// Once a window has worked, other sites have taken its place, so it is tried again.
static bool slide_window(TcReducer *reducer, Edit *edit, int64_t width) {
  bool has_shrunk = false;
  int64_t count = edit_best(reducer, edit, 0, 0, NULL);
  for (int64_t first = 0; first < count && tc_reducer_has_time(reducer);) {
    TcSpecimen candidate = {0};
    edit_best(reducer, edit, first, first + width, &candidate);
    if (tc_try_smaller(reducer, candidate)) {
      has_shrunk = true;
      count = edit_best(reducer, edit, 0, 0, NULL);
    } else {
      first += width;
    }
  }
  return has_shrunk;
}

// All sites at once, then halves, and so on, down to at most `most_windows` of them.
static bool apply(TcReducer *reducer, const Strategy *strategy, int64_t most_windows) {
  enum { FEW = 4 };
  if (strategy->is_one_by_one) return slide_window(reducer, strategy->edit, 1);
  bool has_shrunk = false;
  for (int64_t width = INT64_MAX; width > 1;) {
    int64_t count = edit_best(reducer, strategy->edit, 0, 0, NULL);
    width = width == INT64_MAX ? count : ((width < count ? width : count) + 1) / 2;
    if (width < FEW && count < 2 * FEW) width = 1;
    if (width > 0 && count / width > most_windows) break;
    has_shrunk |= slide_window(reducer, strategy->edit, width);
  }
  return has_shrunk;
}

// Whether the subject can read the program as we print it, which all edits of the IR need.
static bool respell(TcReducer *reducer) {
  TcSpecimen printed = {0};
  edit_best(reducer, NULL, 0, 0, &printed);
  if (strcmp(tc_text_string(&printed.text), reducer->best->specimen.text.bytes) != 0)
    return tc_try_any_size(reducer, printed, tc_pass_list_of(&reducer->best->subject));
  tc_specimen_free(&printed);
  return true;
}

static bool apply_each(TcReducer *reducer, const Strategy *strategies, int count) {
  bool has_shrunk = false;
  bool is_printable = respell(reducer);
  if (!is_printable) has_shrunk = apply(reducer, &(Strategy){.edit = tc_drop_lines}, INT64_MAX);
  for (int i = 0; i < count; i++) {
    if (is_printable || strategies[i].keeps_spelling) has_shrunk |= apply(reducer, &strategies[i], INT64_MAX);
  }
  return has_shrunk;
}

// What a command makes of a program does not depend on the inputs, so it need only confirm the last of them.
static bool shrink_inputs(TcReducer *reducer, const Strategy *strategies, int count) {
  enum { MOST_WINDOWS = 64 };
  TcReproducer confirmed = tc_copy_reproducer(reducer->best);
  bool replays = confirmed.subject.command != NULL;
  bool has_shrunk = false;
  reducer->is_replaying = replays;
  for (int i = 0; i < count; i++) has_shrunk |= apply(reducer, &strategies[i], MOST_WINDOWS);
  reducer->is_replaying = false;
  bool is_refuted = has_shrunk && replays && !tc_try_pass_list(reducer, confirmed.subject.command);
  tc_reproducer_free(is_refuted ? reducer->best : &confirmed);
  if (is_refuted) *reducer->best = confirmed;
  return has_shrunk && !is_refuted;
}

static const char *guilty_pass_alone(const TcReducer *reducer) {
  const TcReproducer *best = reducer->best;
  return tc_pass_list_with_only(&reducer->reduction->arena, tc_pass_list_of(&best->subject),
                                best->subject.command != NULL, best->outcome.pass);
}

static bool has_other_passes(const TcReducer *reducer) {
  return strcmp(guilty_pass_alone(reducer), tc_pass_list_of(&reducer->best->subject)) != 0;
}

static bool shrink_pass_list(TcReducer *reducer) {
  const TcSubject *subject = &reducer->best->subject;
  bool has_shrunk = has_other_passes(reducer) && tc_try_pass_list(reducer, guilty_pass_alone(reducer));
  for (int next = 0; tc_reducer_has_time(reducer);) {
    TcStringList lists =
        tc_shorter_pass_lists(&reducer->reduction->arena, tc_pass_list_of(subject), subject->command != NULL);
    if (next >= lists.count) break;
    const char *pass = reducer->best->outcome.pass;
    bool loses_guilty = strstr(tc_pass_list_of(subject), pass) && !strstr(lists.items[next], pass);
    if (!loses_guilty && tc_try_pass_list(reducer, lists.items[next]))
      has_shrunk = true;
    else
      next++;
  }
  return has_shrunk;
}

static void shrink(TcReducer *reducer) {
  shrink_pass_list(reducer);
  for (bool has_shrunk = true; has_shrunk && tc_reducer_has_time(reducer);) {
    while (apply_each(reducer, cutting, TC_COUNT(cutting))) continue;
    has_shrunk = shrink_pass_list(reducer);
    has_shrunk |= shrink_inputs(reducer, &of_launch, 1);
    has_shrunk |= apply_each(reducer, polishing, TC_COUNT(polishing));
  }
}

// One pass on a lowered program says more than several on the source, unless that program is much longer.
static void start_from_guilty_pass(TcReducer *reducer) {
  TcSpecimen lowered = {0};
  if (!has_other_passes(reducer) || !tc_reducer_has_time(reducer) || !tc_input_of_guilty_pass(reducer, &lowered))
    return;
  TcReproducer from_source = tc_copy_reproducer(reducer->best);
  if (tc_try_any_size(reducer, lowered, guilty_pass_alone(reducer))) shrink(reducer);
  bool is_worse = reducer->best->size.ops > 2 * from_source.size.ops;
  tc_reproducer_free(is_worse ? reducer->best : &from_source);
  if (is_worse) *reducer->best = from_source;
}

// So that `default` can lose its passes one by one.
static bool spell_out(TcArena *arena, TcOwnPasses *own, TcError *error) {
  TcPipeline pipeline;
  bool ok = tc_pipeline_parse(&pipeline, own->passes, own->extra_passes, error);
  TcText text = {0};
  for (int i = 0; ok && i < pipeline.stages.count; i++) {
    if (i > 0) tc_text_add_char(&text, ',');
    tc_stage_print(&text, &pipeline.stages.items[i]);
  }
  own->passes = tc_text_finish(&text, arena);
  tc_pipeline_free(&pipeline);
  return ok;
}

bool tc_reduce_finding(TcSource source, const TcReduceOptions *options, TcReduction *reduction, TcError *error) {
  *reduction = (TcReduction){.best.subject = options->subject};
  TcReducer reducer = {.options = options, .reduction = reduction, .best = &reduction->best};
  bool ok = (options->subject.command || spell_out(&reduction->arena, &reduction->best.subject.own, error)) &&
            tc_reducer_start(&reducer, source, error);
  if (ok) {
    reduction->first_ops = reduction->best.size.ops;
    shrink(&reducer);
    start_from_guilty_pass(&reducer);
    shrink_inputs(&reducer, of_elements, TC_COUNT(of_elements));
  }
  tc_reducer_end(&reducer);
  return ok;
}

void tc_reduction_free(TcReduction *reduction) {
  tc_reproducer_free(&reduction->best);
  tc_arena_free(&reduction->arena);
}
