#include "checker/inputs/goals.h"

#include <math.h>

#include "checker/inputs/novelty.h"

typedef enum Family { NO_FAMILY, COMPARISON, FLOAT_COMPARISON, DIVISION, NARROWING, SWITCH, LOOP } Family;

enum { AT, ABOVE, BELOW };
enum { MOST_CASES = 32, LOOP_GOALS = 2 };

static bool is_one_of(const TcOp *op, const TcOpId *ids, int count) {
  for (int i = 0; i < count; i++) {
    if (tc_op_is(op, ids[i])) return true;
  }
  return false;
}

bool tc_is_integer_division(const TcOp *op) {
  static const TcOpId ids[] = {TC_OP_ARITH_DIVSI,     TC_OP_ARITH_DIVUI,     TC_OP_ARITH_REMSI,     TC_OP_ARITH_REMUI,
                               TC_OP_ARITH_CEILDIVSI, TC_OP_ARITH_CEILDIVUI, TC_OP_ARITH_FLOORDIVSI};
  return is_one_of(op, ids, TC_COUNT(ids));
}

bool tc_is_loop(const TcOp *op) {
  static const TcOpId ids[] = {TC_OP_SCF_FOR,    TC_OP_SCF_WHILE,  TC_OP_SCF_PARALLEL,
                               TC_OP_SCF_FORALL, TC_OP_AFFINE_FOR, TC_OP_AFFINE_PARALLEL};
  return is_one_of(op, ids, TC_COUNT(ids));
}

static Family family_of(const TcOp *op) {
  static const TcOpId comparisons[] = {TC_OP_ARITH_CMPI,  TC_OP_INDEX_CMP,   TC_OP_ARITH_MINSI,
                                       TC_OP_ARITH_MAXSI, TC_OP_ARITH_MINUI, TC_OP_ARITH_MAXUI};
  if (is_one_of(op, comparisons, TC_COUNT(comparisons))) return COMPARISON;
  if (tc_op_is(op, TC_OP_ARITH_CMPF)) return FLOAT_COMPARISON;
  if (tc_op_is(op, TC_OP_SCF_INDEX_SWITCH) || tc_op_is(op, TC_OP_CF_SWITCH)) return SWITCH;
  if (tc_op_is(op, TC_OP_ARITH_TRUNCI)) return NARROWING;
  return tc_is_integer_division(op) ? DIVISION : tc_is_loop(op) ? LOOP : NO_FAMILY;
}

static int count_cases(const TcOp *op) {
  const TcAttr *values = tc_op_attr(op, "case_values");
  int64_t count = !values                         ? tc_op_ints(op, "cases").count
                  : values->kind == TC_ATTR_DENSE ? tc_type_element_count(values->type)
                                                  : values->ints.count;
  return count < MOST_CASES ? (int)count : MOST_CASES;
}

static int64_t case_value(const TcOp *op, int index) {
  const TcAttr *values = tc_op_attr(op, "case_values");
  if (!values) return tc_op_ints(op, "cases").items[index];
  return values->kind == TC_ATTR_DENSE ? tc_attr_bits(values, index) : values->ints.items[index];
}

static int count_goals(const TcOp *op) {
  switch (family_of(op)) {
  case COMPARISON:
  case FLOAT_COMPARISON: return BELOW + 1;
  case SWITCH: return count_cases(op);
  case LOOP: return LOOP_GOALS;
  case DIVISION:
  case NARROWING: return 1;
  case NO_FAMILY: return 0;
  }
  return 0;
}

static TcSpan key_of(const uint64_t *hash) {
  return (TcSpan){(const char *)hash, sizeof *hash};
}

void tc_goals_begin(TcGoals *goals, const TcOp *module, const TcSettledGoals *settled) {
  *goals = (TcGoals){.module = module};
  int op_count = module->context->op_count;
  goals->first_of = TC_NEW_ARRAY(&goals->arena, int, op_count);
  goals->trips = TC_NEW_ARRAY(&goals->arena, int64_t, op_count);
  goals->reached = TC_NEW_ARRAY(&goals->arena, bool, op_count);
  TcOpList ops = settled ? tc_op_collect(&goals->arena, module) : (TcOpList){0};
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    for (int kind = 0, count = count_goals(op); kind < count; kind++) {
      TcGoal goal = {op, kind, .hash = tc_structure_hash(op) + (uint64_t)kind};
      if (tc_map_get(&settled->hashes, key_of(&goal.hash))) continue;
      TC_PUSH(&goals->arena, &goals->all, goal);
      if (!goals->first_of[op->id]) goals->first_of[op->id] = goals->all.count;
    }
  }
}

void tc_goals_free(TcGoals *goals) {
  tc_arena_free(&goals->arena);
}

static void note_distance(TcGoal *goal, double distance, bool may_pass) {
  if (isnan(distance)) return;
  if (may_pass && distance > 0) distance = 0;
  if (!goal->is_seen || fabs(distance) < fabs(goal->distance)) goal->distance = distance;
  goal->is_seen = true;
  goal->was_hit |= distance == 0;
}

static void inspect_lane(TcGoal *goal, Family family, TcLane a, TcLane b) {
  int64_t exact = 0;
  bool has_overflowed = __builtin_sub_overflow(a.integer, b.integer, &exact);
  double difference = family == FLOAT_COMPARISON ? a.real - b.real
                      : has_overflowed           ? (double)a.integer - (double)b.integer
                                                 : (double)exact;
  if (family == DIVISION) {
    note_distance(goal, (double)a.integer - 2 * fabs((double)b.integer) - 1, true);
  } else if (family == NARROWING) {
    note_distance(goal, (double)a.integer - ldexp(1, tc_element_type(tc_op_result(goal->op)->type)->width - 1), true);
  } else if (family == SWITCH) {
    note_distance(goal, (double)a.integer - (double)case_value(goal->op, goal->kind), false);
  } else if (goal->kind == AT) {
    note_distance(goal, difference, false);
  } else {
    double margin = family == FLOAT_COMPARISON ? 0x1p-10 : 1;
    note_distance(goal, (goal->kind == ABOVE ? difference : -difference) - margin, true);
  }
}

static void inspect_goal(const TcGoals *goals, TcGoal *goal, const TcData *first, const TcData *second) {
  Family family = family_of(goal->op);
  if (family == LOOP) {
    note_distance(goal, (double)(goals->trips[goal->op->id] - 2 - goal->kind), true);
    return;
  }
  if (!second || family == SWITCH) second = first;
  int64_t count = first->count > second->count ? first->count : second->count;
  bool have_same_lanes = first->count == second->count || first->count == 1 || second->count == 1;
  for (int64_t lane = 0; have_same_lanes && first->count > 0 && second->count > 0 && lane < count && !goal->was_hit;
       lane++) {
    int64_t a = first->count == 1 ? 0 : lane;
    int64_t b = second->count == 1 ? 0 : lane;
    if (!tc_lane_poison(first, a) && !tc_lane_poison(second, b))
      inspect_lane(goal, family, first->lanes[a], second->lanes[b]);
  }
}

// A loop shows its trips at the end of its first region.
static void inspect(void *state, const TcOp *op, const TcData *const *operands) {
  TcGoals *goals = state;
  const TcOp *parent = op->next || goals->first_of[op->id] ? NULL : tc_op_parent(op);
  if (parent) {
    if (!goals->first_of[parent->id] || !tc_is_loop(parent) || op->block != tc_op_body(parent, 0)) return;
    goals->trips[parent->id]++;
    op = parent;
  } else {
    goals->trips[op->id] = 0;
  }
  for (int i = goals->first_of[op->id] - 1; i >= 0 && i < goals->all.count && goals->all.items[i].op == op; i++) {
    TcGoal *goal = &goals->all.items[i];
    if (!goal->is_met && !goal->was_hit) inspect_goal(goals, goal, operands[0], operands[1]);
  }
}

void tc_goals_watch(TcGoals *goals, TcRunOptions *options) {
  bool has_open_goals = false;
  for (int i = 0; i < goals->all.count; i++) {
    TcGoal *goal = &goals->all.items[i];
    goal->is_seen = goal->was_hit = false;
    has_open_goals |= !goal->is_met;
  }
  options->inspector = has_open_goals ? inspect : NULL;
  options->inspector_state = goals;
}

bool tc_goals_have_news(const TcGoals *goals) {
  for (int i = 0; i < goals->all.count; i++) {
    if (goals->all.items[i].was_hit && !goals->all.items[i].is_met) return true;
  }
  return false;
}

void tc_goals_keep_run(TcGoals *goals) {
  for (int i = 0; i < goals->all.count; i++) goals->all.items[i].is_met |= goals->all.items[i].was_hit;
}

void tc_goals_settle(const TcGoals *goals, TcSettledGoals *settled) {
  for (int i = 0; i < goals->all.count; i++) {
    const uint64_t *hash = tc_arena_copy(&settled->arena, &goals->all.items[i].hash, sizeof *hash);
    tc_map_put(&settled->hashes, key_of(hash), hash);
  }
}

void tc_settled_goals_free(TcSettledGoals *settled) {
  tc_map_free(&settled->hashes);
  tc_arena_free(&settled->arena);
}
