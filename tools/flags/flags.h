// Flags, which mean the same on the command line and in a job of the C library.
#pragma once

#include "checker/report/report.h"
#include "compiler/pass.h"

typedef struct TcFlag {
  const char *name;  // With its dashes. NULL ends a table.
  const char *value; // What the help calls its value; NULL for a switch.
  const char *help;
  bool repeats;
} TcFlag;

typedef struct TcGivenFlag {
  const TcFlag *flag;
  const char *value;
} TcGivenFlag;

// One use of a command, or of a job.
typedef struct TcCall {
  TcStringList operands;
  TC_LIST(TcGivenFlag) flags;
  const TcPass *const *extra_passes;
  TcArena arena;
  TcVerdict verdict; // It starts as ok.
} TcCall;

enum { TC_MAX_FLAG_TABLES = 6 };

// The flags that a command or a job takes.
typedef struct TcFlagSet {
  const char *owner;           // For messages.
  const TcFlag *const *tables; // TC_MAX_FLAG_TABLES of them. Each may be NULL.
  const char *advice;          // Ends the message about a flag that resembles none of them.
} TcFlagSet;

// Sorts the words into the call's flags and operands.
bool tc_call_parse(TcCall *call, const TcFlagSet *accepted, int count, char *const *words, TcError *error);

// For a call that takes passes.
extern const TcFlag tc_plugin_flags[];
// Adds the plug-ins that the flags name to the extra passes.
bool tc_load_plugins(TcCall *call, TcError *error);

bool tc_has_flag(const TcCall *call, const char *name);
// NULL if it was not given.
const char *tc_flag_text(const TcCall *call, const char *name);
TcStringList tc_flag_texts(TcCall *call, const char *name);
// These leave the value as it is if the flag was not given.
bool tc_flag_int(const TcCall *call, const char *name, int64_t least, int64_t most, int64_t *value, TcError *error);
bool tc_flag_size(const TcCall *call, const char *name, double *value, TcError *error);
// Fails if both were given.
bool tc_flags_exclude(const TcCall *call, const char *name, const char *other, TcError *error);
