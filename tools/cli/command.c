#include "tools/cli/command.h"

const TcFlag tc_unchecked_flags[] = {
    {.name = "--allow-unchecked", .help = "exit with 0 if something was checked, and the rest is only unchecked"},
    {0},
};

void tc_conclude_checks(TcCall *call, TcVerdict verdict, int checked_count) {
  bool is_allowed = verdict == TC_VERDICT_UNCHECKED && checked_count > 0 && tc_has_flag(call, "--allow-unchecked");
  call->verdict = is_allowed ? TC_VERDICT_OK : verdict;
}

static bool check_operands(const TcCommand *command, const TcCall *call, TcError *error) {
  if (call->operands.count > command->most_operands) {
    return tc_error(error, "%s does not expect '%s'; see `tilecheck %s --help`", command->name,
                    call->operands.items[command->most_operands], command->name);
  }
  if (call->operands.count < command->least_operands) {
    return tc_error(error, "too few arguments; usage: tilecheck %s %.*s", command->name,
                    (int)strcspn(command->usage, "\n"), command->usage);
  }
  return true;
}

bool tc_run_command(const TcCommand *command, TcCall *call, int count, char *const *words, TcError *error) {
  TcFlagSet accepted = {.owner = command->name,
                        .tables = command->flags,
                        .advice = tc_arena_format(&call->arena, "; see `tilecheck %s --help`", command->name)};
  return tc_call_parse(call, &accepted, count, words, error) && check_operands(command, call, error) &&
         tc_load_plugins(call, error) && command->run(call, error);
}

static void print_command_lines(TcText *out, const TcCommand *command, const char *title, const char *lines) {
  tc_text_format(out, "\n%s:\n", title);
  while (*lines) {
    size_t length = strcspn(lines, "\n");
    tc_text_format(out, "  tilecheck %s %.*s\n", command->name, (int)length, lines);
    lines += length + (lines[length] == '\n');
  }
}

void tc_command_print_help(TcText *out, const TcCommand *command) {
  enum { HELP_COLUMN = 26 };
  tc_text_format(out, "%s\n", command->summary);
  print_command_lines(out, command, "Usage", command->usage);
  if (command->flags[0]) tc_text_add(out, "\nFlags:\n");
  for (int table = 0; table < TC_MAX_FLAG_TABLES; table++) {
    for (const TcFlag *flag = command->flags[table]; flag && flag->name; flag++) {
      int padding = HELP_COLUMN - (int)strlen(flag->name);
      tc_text_format(out, "  %s %-*s %s\n", flag->name, padding, flag->value ? flag->value : "", flag->help);
    }
  }
  print_command_lines(out, command, "Examples", command->examples);
}
