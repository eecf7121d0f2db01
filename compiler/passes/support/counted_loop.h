// Building an scf.for with constant bounds.
#pragma once

#include "ir/builder.h"

// Gives a builder in the body, whose first argument counts from 0 and whose others carry `initial`.
TcBuilder tc_open_counted_loop(const TcBuilder *builder, int64_t count, int64_t step, TcValueList initial);
// Ends the body, and gives the loop's results.
TcValueList tc_close_counted_loop(const TcBuilder *body, TcValueList values);
