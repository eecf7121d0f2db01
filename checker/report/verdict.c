#include "checker/report/verdict.h"

static const struct {
  const char *name;
  int exit_code;
} verdicts[] = {
    [TC_VERDICT_OK] = {"ok", 0},
    [TC_VERDICT_IDENTICAL] = {"identical", 0},
    [TC_VERDICT_ROUNDING] = {"rounding", 0},
    [TC_VERDICT_SKIPPED] = {"skipped", 3},
    [TC_VERDICT_UNCHECKED] = {"unchecked", 3},
    [TC_VERDICT_DIFFERS] = {"differs", 1},
    [TC_VERDICT_UNDEFINED] = {"undefined", 1},
    [TC_VERDICT_ERROR] = {"error", 2},
};

const char *tc_verdict_name(TcVerdict verdict) {
  return verdicts[verdict].name;
}

int tc_verdict_exit_code(TcVerdict verdict) {
  return verdicts[verdict].exit_code;
}

TcVerdict tc_verdict_of_error(const TcError *error) {
  return error->kind == TC_ERROR_UNSUPPORTED ? TC_VERDICT_UNCHECKED : TC_VERDICT_ERROR;
}

TcVerdict tc_verdict_of_run(TcRunStatus status) {
  if (status == TC_RUN_OK) return TC_VERDICT_OK;
  return status == TC_RUN_UNDEFINED ? TC_VERDICT_UNDEFINED : TC_VERDICT_UNCHECKED;
}
