// What tilecheck concludes, and the exit code that goes with it.
#pragma once

#include "interpreter/run.h"

// From best to worst.
typedef enum TcVerdict {
  TC_VERDICT_OK,
  TC_VERDICT_IDENTICAL,
  TC_VERDICT_ROUNDING,
  TC_VERDICT_SKIPPED,
  TC_VERDICT_UNCHECKED,
  TC_VERDICT_DIFFERS,
  TC_VERDICT_UNDEFINED,
  TC_VERDICT_ERROR,
} TcVerdict;

const char *tc_verdict_name(TcVerdict verdict);
int tc_verdict_exit_code(TcVerdict verdict);
TcVerdict tc_verdict_of_error(const TcError *error);
TcVerdict tc_verdict_of_run(TcRunStatus status);

static inline bool tc_verdict_is_finding(TcVerdict verdict) {
  return verdict == TC_VERDICT_DIFFERS || verdict == TC_VERDICT_UNDEFINED;
}

// Whether a verdict takes the place of an earlier one in a sum of several. The first finding stays.
static inline bool tc_verdict_outranks(TcVerdict verdict, TcVerdict earlier) {
  return verdict > earlier && !tc_verdict_is_finding(earlier);
}
