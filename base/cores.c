#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity.
#include "base/cores.h"

#include <sched.h>

int tc_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
