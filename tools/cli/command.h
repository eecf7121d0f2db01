// A command is data: its flags, their parsing and its help all follow from one declaration.
#pragma once

#include "tools/flags/flags.h"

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

// Reads the words after the command's name, and runs it.
bool tc_run_command(const TcCommand *command, TcCall *call, int count, char *const *words, TcError *error);
void tc_command_print_help(TcText *out, const TcCommand *command);

// For a command that may leave something unchecked.
extern const TcFlag tc_unchecked_flags[];
// Sets the call's verdict, as --allow-unchecked would have it.
void tc_conclude_checks(TcCall *call, TcVerdict verdict, int checked_count);
