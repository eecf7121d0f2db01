// The structured control flow that a thread may stop in, and that the core therefore has to know.
#pragma once

#include "interpreter/ops/control/loops.h"

TcRunOp tc_run_scf_for, tc_run_scf_if, tc_run_scf_while;

// The trips of an scf.for. False after a finding.
bool tc_scf_loop_of(TcExec *exec, const TcStep *step, TcLoop *loop);
