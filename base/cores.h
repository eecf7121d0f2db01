// How many threads or processes are worth starting.
#pragma once

// The cores that this process may run on, which `taskset` and containers limit. At least 1.
int tc_core_count(void);
