// Whether rounding explains that one element moved: by proof where the bounds are tight, else by statistics.
#pragma once

#include "checker/compare/bounds.h"

// "Undecided" may become something else once the pair holds more evidence.
TcElementChange tc_judge_float(const TcMove *move);
TcElementChange tc_judge_integer(const TcMove *move);

// Whether it is more than a tight bound would allow.
bool tc_move_is_large(const TcMove *move);

// These are NaN where there is no such spread.
double tc_move_over_spread(const TcMove *move);
double tc_reach_over_spread(const TcMove *move);
double tc_formula_change_over_spread(const TcMove *move);
