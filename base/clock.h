// Measuring how long something takes.
#pragma once

// On a clock that never goes back.
double tc_monotonic_seconds(void);
