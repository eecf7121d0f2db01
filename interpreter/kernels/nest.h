// A structured op while it runs.
#pragma once

#include "interpreter/kernels/nest_plan.h"
#include "interpreter/values/shapes.h"

typedef struct TcNestOperand {
  const TcOperandPlan *plan;
  const TcData *data;
  TcData *result; // The same, for an output that is a tensor.
  TcWalk layout;  // Over its own axes.
  TcWalk walk;    // Over the loops, leaving out the axes that are not linear.

  // The elements of the box at `offset`, or one that stands for all. They are kept until the operand moves on.
  const TcData *held;
  int64_t offset;
  bool is_changed;
} TcNestOperand;

typedef struct TcNest {
  TcExec *exec;
  const TcNestPlan *plan;
  const TcCode *body;
  TcNestOperand *operands;
  bool is_in_order; // One point at a time, with each access made when the loops make it.
  bool is_shared;   // Other threads write to the results too.
  int64_t sizes[TC_MAX_LOOPS];
  int64_t box_extents[TC_MAX_LOOPS]; // 0 for a loop that boxes do not span,
  int64_t other_steps[TC_MAX_LOOPS]; // and 1 here.
  int64_t point[TC_MAX_LOOPS];       // The first of the box.
  TcShape box;
  int box_loops[TC_MAX_LOOPS];
  int64_t lanes;
  TcWalk lane_order;
} TcNest;

// The innermost nest that this program is running.
const TcNest **tc_current_nest(TcExec *exec);
bool tc_report_reach(TcExec *exec, int operand, int axis, int64_t size);

bool tc_run_boxes(TcNest *nest);
// 0 unless threads should share them.
int64_t tc_count_shared_boxes(TcNest *nest);
// False if the nest has to start again, on one thread.
bool tc_share_boxes(TcNest *nest, int64_t count);
