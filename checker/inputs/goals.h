// What inputs should make a program do, beyond reaching each op: meet each comparison at, below and above its
// threshold, take each case of a switch, go round each loop more than once, and fill a narrowed integer.
#pragma once

#include "base/map.h"
#include "interpreter/run.h"

typedef struct TcGoal {
  const TcOp *op;
  int kind;      // Among those of its op.
  uint64_t hash; // The same for the same goal in another version.
  bool is_met;   // On a set that was kept.

  // In the latest run.
  bool is_seen;
  bool was_hit;
  double distance; // The nearest that it came. A run hits it at 0.
} TcGoal;

typedef struct TcGoals {
  TcArena arena;
  TC_LIST(TcGoal) all;
  int *first_of;  // By op id: from 1, the first of the op's goals; 0 if it has none.
  int64_t *trips; // By op id: of a loop that is running.
  bool *reached;  // By op id, on any set that was kept.
  const TcOp *module;
} TcGoals;

// The hashes of goals that an earlier version met or could not meet.
typedef struct TcSettledGoals {
  TcArena arena;
  TcMap hashes;
} TcSettledGoals;

// Leaves out those that are settled. `settled` may be NULL, for no goals but reaching ops.
void tc_goals_begin(TcGoals *goals, const TcOp *module, const TcSettledGoals *settled);
void tc_goals_free(TcGoals *goals);

// Forgets the latest run, and makes the options watch the next.
void tc_goals_watch(TcGoals *goals, TcRunOptions *options);
// Whether the latest run hit a goal that is not met.
bool tc_goals_have_news(const TcGoals *goals);
// For a run whose set is kept.
void tc_goals_keep_run(TcGoals *goals);

void tc_goals_settle(const TcGoals *goals, TcSettledGoals *settled);
void tc_settled_goals_free(TcSettledGoals *settled);

bool tc_is_integer_division(const TcOp *op);
bool tc_is_loop(const TcOp *op);
