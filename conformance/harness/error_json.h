// The report of a command that failed.
#pragma once

#include "conformance/harness/json.h"

json_t *tc_error_json(const TcError *error);
