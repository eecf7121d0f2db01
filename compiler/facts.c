// Follows properties through a pipeline, and checks it before it runs.
#include "compiler/facts.h"

#include "compiler/names.h"
#include "compiler/property.h"

// no-tt implies no-tt.load.
static bool any_implies(TcNameList properties, const char *property) {
  for (int i = 0; i < properties.count; i++) {
    if (tc_name_is_in(property, properties.items[i])) return true;
  }
  return false;
}

static bool implies_any(const char *property, TcNameList properties) {
  for (int i = 0; i < properties.count; i++) {
    if (tc_name_is_in(properties.items[i], property)) return true;
  }
  return false;
}

static void add_losses(TcArena *arena, const TcStage *stage, TcNameList *losses) {
  for (int i = 0; i < stage->invalidates.count; i++) tc_names_add(arena, losses, stage->invalidates.items[i]);
  for (int i = 0; i < stage->creates.count; i++) {
    tc_names_add(arena, losses, tc_arena_format(arena, "no-%s", stage->creates.items[i]));
  }
  for (int i = 0; i < stage->nested.count; i++) add_losses(arena, &stage->nested.items[i], losses);
}

TcFacts tc_facts_after(TcArena *arena, TcFacts before, const TcStage *stage) {
  TcFacts after = {0};
  add_losses(arena, stage, &after.lost);
  for (int i = 0; i < before.holding.count; i++) {
    if (!implies_any(before.holding.items[i], after.lost)) TC_PUSH(arena, &after.holding, before.holding.items[i]);
  }
  for (int i = 0; i < before.lost.count; i++) tc_names_add(arena, &after.lost, before.lost.items[i]);
  for (int i = 0; stage->pass->nests_everywhere && i < stage->nested.count; i++) {
    after = tc_facts_after(arena, after, &stage->nested.items[i]);
  }
  for (int i = 0; i < stage->produces.count; i++) tc_names_add(arena, &after.holding, stage->produces.items[i]);
  return after;
}

typedef struct Check {
  TcArena arena;
  TcCensus input;
  TcError *error;
} Check;

static bool holds(const Check *check, TcFacts facts, const char *property) {
  if (any_implies(facts.holding, property)) return true;
  return !implies_any(property, facts.lost) && !tc_property_violation_in(property, &check->input);
}

static bool report_missing(Check *check, const TcStage *stage, const char *property) {
  const char *name = stage->pass->name;
  for (const TcPass *const *pass = tc_passes; *pass; pass++) {
    if (!any_implies(tc_names_split(&check->arena, (*pass)->produces), property)) continue;
    return tc_error(check->error, "pass '%s' needs the property '%s'; run '%s' before it, which produces it", name,
                    property, (*pass)->name);
  }
  return tc_error(check->error, "pass '%s' needs the property '%s', which the input lacks and no pass produces", name,
                  property);
}

static bool check_stages(Check *check, TcStageList stages, TcFacts facts) {
  for (int i = 0; i < stages.count; i++) {
    const TcStage *stage = &stages.items[i];
    for (int need = 0; need < stage->needs.count; need++) {
      const char *property = stage->needs.items[need];
      if (!holds(check, facts, property)) return report_missing(check, stage, property);
    }
    // A nested pipeline may run again on what it made.
    TcFacts after = tc_facts_after(&check->arena, facts, stage);
    if (!check_stages(check, stage->nested, facts) || !check_stages(check, stage->nested, after)) return false;
    facts = after;
  }
  return true;
}

bool tc_pipeline_check(const TcPipeline *pipeline, const TcOp *module, TcError *error) {
  Check check = {.input = tc_census_take(module), .error = error};
  bool ok = check_stages(&check, pipeline->stages, (TcFacts){0});
  tc_census_free(&check.input);
  tc_arena_free(&check.arena);
  return ok;
}
