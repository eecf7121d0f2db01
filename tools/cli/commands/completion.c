// Both shells share one function that lists the candidates. It is made from the table of commands.
#include "compiler/named_pipelines.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

static const char bash_script[] = "_tilecheck() {\n"
                                  "  local at=$COMP_CWORD word=${COMP_WORDS[COMP_CWORD]} command=\n"
                                  "  # bash makes a word of the = in --flag=value.\n"
                                  "  if [[ $word == = ]]; then word=; elif [[ ${COMP_WORDS[at-1]} == = ]]; then\n"
                                  "    at=$((at - 1))\n"
                                  "  fi\n"
                                  "  ((at == 1)) || command=${COMP_WORDS[1]}\n"
                                  "  local last=${word##*,} words\n"
                                  "  words=$(_tilecheck_words \"$command\" \"${COMP_WORDS[at-1]}\" \"$word\")\n"
                                  "  COMPREPLY=($(compgen -P \"${word%\"$last\"}\" -W \"$words\" -- \"$last\"))\n"
                                  "}\n"
                                  "complete -o default -F _tilecheck tilecheck\n";

static const char zsh_script[] =
    "_tilecheck() {\n"
    "  local previous=${words[CURRENT-1]} command=\n"
    "  ((CURRENT == 2)) || command=${words[2]}\n"
    "  if compset -P '--*='; then previous=${IPREFIX%=}; fi\n"
    "  local found=$(_tilecheck_words \"$command\" \"$previous\" \"$PREFIX\")\n"
    "  if [[ -n $found ]]; then compset -P '*,'; compadd -- ${=found}; else _files; fi\n"
    "}\n"
    "if [[ ${funcstack[1]} == _tilecheck ]]; then _tilecheck; else compdef _tilecheck tilecheck; fi\n";

// Such as "mlir|llvm", and not "FILE|DIR".
static bool is_choice(const char *value) {
  return value[strspn(value, "abcdefghijklmnopqrstuvwxyz|")] == '\0';
}

static void print_choices(TcText *out, const char *choices) {
  tc_text_add(out, " echo ");
  for (; *choices; choices++) tc_text_add_char(out, (char)(*choices == '|' ? ' ' : *choices));
}

static void print_value_case(TcText *out, const TcCommand *command, const TcFlag *flag) {
  tc_text_format(out, "    '%s %s '*)", command->name, flag->name);
  if (is_choice(flag->value)) print_choices(out, flag->value);
  if (strcmp(flag->name, "--passes") == 0) tc_text_add(out, " echo $passes");
  tc_text_add(out, " ;;\n");
}

static void print_command_cases(TcText *out, const TcCommand *command) {
  TcText names = {0};
  for (int table = 0; table < TC_MAX_FLAG_TABLES; table++) {
    for (const TcFlag *flag = command->flags[table]; flag && flag->name; flag++) {
      tc_text_format(&names, " %s", flag->name);
      if (flag->value) print_value_case(out, command, flag);
    }
  }
  tc_text_format(out, "    '%s '*' -'*) echo --help%s ;;\n", command->name, tc_text_string(&names));
  tc_text_free(&names);
  if (!is_choice(command->usage)) return;
  tc_text_format(out, "    '%s '*)", command->name);
  print_choices(out, command->usage);
  tc_text_add(out, " ;;\n");
}

static void print_candidates(TcText *out) {
  tc_text_add(out, "# Takes the command, the previous word and the current one. Prints nothing where a file is due.\n"
                   "_tilecheck_words() {\n  local passes='");
  for (const TcNamedPipeline *named = tc_named_pipelines; named->name; named++) tc_text_format(out, " %s", named->name);
  for (const TcPass *const *pass = tc_passes; *pass; pass++) tc_text_format(out, " %s", (*pass)->name);
  tc_text_add(out, "'\n  case \"$1 $2 $3\" in\n    ' '* | 'help help '*) echo --help --version");
  for (const TcCommand *const *command = tc_commands; *command; command++) tc_text_format(out, " %s", (*command)->name);
  tc_text_add(out, " ;;\n");
  for (const TcCommand *const *command = tc_commands; *command; command++) print_command_cases(out, *command);
  tc_text_add(out, "  esac\n}\n");
}

static bool print_completion(TcCall *call, TcError *error) {
  const char *shell = call->operands.items[0];
  bool is_zsh = strcmp(shell, "zsh") == 0;
  if (!is_zsh && strcmp(shell, "bash") != 0) return tc_error(error, "completion takes bash or zsh, not '%s'", shell);
  TcText script = {0};
  if (is_zsh) tc_text_add(&script, "#compdef tilecheck\n");
  print_candidates(&script);
  tc_text_add(&script, is_zsh ? zsh_script : bash_script);
  tc_flush_text(&script, stdout);
  return true;
}

const TcCommand tc_command_completion = {
    .name = "completion",
    .summary = "Print a script that completes commands, flags and passes in a shell.",
    .usage = "bash|zsh",
    .examples = "bash > ~/.local/share/bash-completion/completions/tilecheck\nzsh > \"${fpath[1]}/_tilecheck\"",
    .least_operands = 1,
    .most_operands = 1,
    .run = print_completion,
};
