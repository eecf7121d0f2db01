#include "checker/logs/relevance.h"

#include <stdlib.h>
#include <string.h>

#include "checker/logs/outline.h"

static void add_needs(TcRelevance *relevance, const TcDiffer *differ) {
  const TcVersion *version = tc_differ_last_checked(differ);
  TcOutline outline;
  tc_outline_module(&outline, version->module);
  TcSegments needed = tc_needed_segments(&outline, tc_op_string(version->entry, "sym_name"));
  for (int i = 0; i < needed.count; i++) {
    TcSpan name = needed.items[i]->name;
    name.start = tc_arena_string(&relevance->arena, name.start, name.length);
    tc_map_put(&relevance->symbols, name, name.start);
  }
  free((void *)needed.items);
  tc_outline_free(&outline);
}

// After a step that was not checked, any dump is a chance to run the program again, and it may call anything.
static bool is_up_to_date(TcDiffer *differ) {
  const TcReport *report = tc_differ_report(differ);
  TcVerdict last = report->steps.count > 0 ? report->steps.items[report->steps.count - 1].verdict : TC_VERDICT_OK;
  return report->source.verdict == TC_VERDICT_OK && last <= TC_VERDICT_ROUNDING;
}

bool tc_is_relevant(TcRelevance *relevance, TcDiffer *entry, const TcOtherFunctions *others, TcSpan function) {
  // The escapes of a name in a dump are not undone, so such a name could be any.
  if (!is_up_to_date(entry) || memchr(function.start, '\\', function.length)) return true;
  for (int i = 0; i < others->functions.count; i++) {
    if (!is_up_to_date(others->functions.items[i].differ)) return true;
  }
  bool is_known = relevance->symbols.count > 0;
  if (!is_known) add_needs(relevance, entry);
  for (int i = 0; !is_known && i < others->functions.count; i++)
    add_needs(relevance, others->functions.items[i].differ);
  return tc_map_get(&relevance->symbols, function) != NULL;
}

void tc_forget_relevance(TcRelevance *relevance) {
  tc_map_free(&relevance->symbols);
  tc_arena_free(&relevance->arena);
}
