// Checks every pass of every pipeline in a log.
#pragma once

#include "checker/compare/differ.h"
#include "checker/logs/log.h"

// Fills a zeroed report, whose arena is to be freed even if this fails. Each kernel has a differ of its own, and
// `on_failure` sees the first finding alone.
bool tc_check_log(const TcLogOptions *log, const TcDifferOptions *options, TcReport *report, TcError *error);
