// A command is data: its flags, their parsing and its help all follow from one declaration.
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

// One use of a command.
typedef struct TcCall {
  const struct TcCommand *command;
  TcStringList operands;
  TC_LIST(TcGivenFlag) flags;
  const TcPass *const *extra_passes;
  TcArena arena;
  TcVerdict verdict; // Decides the exit code. It starts as ok.
} TcCall;

enum { TC_MAX_FLAG_TABLES = 6 };

// tools/cli/commands/NAME.c defines tc_command_NAME, and the build registers it.
typedef struct TcCommand {
  const char *name;
  const char *summary;
  const char *usage;    // Lines, each without "tilecheck NAME".
  const char *examples; // Likewise.
  int least_operands;
  int most_operands;
  const TcFlag *flags[TC_MAX_FLAG_TABLES];
  // A command that fails has printed nothing on standard output: the error is reported for it.
  bool (*run)(TcCall *call, TcError *error);
} TcCommand;

// Ended by NULL.
extern const TcCommand *const tc_commands[];

// For a command that takes passes.
extern const TcFlag tc_plugin_flags[];

// Reads the words after the command's name, and adds the plug-ins that they name to the extra passes.
bool tc_call_parse(TcCall *call, int count, char *const *words, TcError *error);

bool tc_has_flag(const TcCall *call, const char *name);
// NULL if it was not given.
const char *tc_flag_text(const TcCall *call, const char *name);
TcStringList tc_flag_texts(TcCall *call, const char *name);
// These leave the value as it is if the flag was not given.
bool tc_flag_int(const TcCall *call, const char *name, int64_t least, int64_t most, int64_t *value, TcError *error);
bool tc_flag_size(const TcCall *call, const char *name, double *value, TcError *error);
// Fails if both were given.
bool tc_flags_exclude(const TcCall *call, const char *name, const char *other, TcError *error);

void tc_command_print_help(TcText *out, const TcCommand *command);
