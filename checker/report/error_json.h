// The report of a command that failed.
#pragma once

#include "checker/cases/json.h"

json_t *tc_error_json(const TcError *error);
