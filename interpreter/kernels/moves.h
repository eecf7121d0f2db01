// Results made of the operands' lanes, for the ops that several dialects have under names of their own.
#pragma once

#include "interpreter/step.h"

// The lanes that a walk over a shape meets, for tc_data_release. NULL after a finding.
TcData *tc_data_walked(TcExec *exec, const TcData *from, const TcWalk *walk, int rank, const int64_t *shape);
// Gives the caller's reference to a result. NULL stands for a finding.
bool tc_out_given(TcExec *exec, const TcStep *step, int result, const TcData *data);

// The rest read the first operand, and their results have static shapes.

bool tc_out_walked(TcExec *exec, const TcStep *step, int result, const TcWalk *walk);
// Dimension i of the result is dimension order[i] of the operand.
bool tc_out_transposed(TcExec *exec, const TcStep *step, TcIntList order);
// The second operand has each lane's index along `axis`. One that is out of range gives poison.
TcData *tc_out_taken(TcExec *exec, const TcStep *step);

// The result is the operand itself, whatever its type.
bool tc_run_identity(TcExec *exec, const TcStep *step);
// Repeats the operand along its dimensions of size 1, and along the leading ones that it lacks.
bool tc_run_broadcast(TcExec *exec, const TcStep *step);
bool tc_run_reshape(TcExec *exec, const TcStep *step);
// Each operand gives one lane.
bool tc_run_from_elements(TcExec *exec, const TcStep *step);
