// A job's flags are read by tools/flags, as the command line's are, so that they mean the same in both.
#pragma once

#include "tools/api/tilecheck.h"
#include "tools/flags/launch_flags.h"

// A job as one call sees it. It must stay where it is, since it points into itself.
typedef struct TcSettings {
  TcCall call;
  TcLaunchFlags flags;
  TcTarget target;
  TcInputSet arguments;
} TcSettings;

// The arena of the settings' call is to be freed even if this fails.
bool tc_read_settings(const TcJob *job, TcSettings *settings, TcError *error);
