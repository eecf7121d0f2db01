// The same output in different runs.
#pragma once

#include "interpreter/run.h"

// NULL if that run has none.
const TcOutput *tc_counterpart(const TcRunResult *result, const TcOutput *output);
// Both outputs have one element type and one shape.
bool tc_outputs_are_comparable(const TcOutput *earlier, const TcOutput *later);
// Unbounded if there is no wide run, and exactly `value` if that run knows of no error.
TcShadow tc_output_shadow(const TcOutput *wide, int64_t element, double value);
