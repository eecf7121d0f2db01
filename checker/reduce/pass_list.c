#include "checker/reduce/pass_list.h"

#include <ctype.h>

// A part of the text that can be cut out.
typedef struct Cut {
  const char *start;
  const char *end;
  bool is_option;
} Cut;

typedef struct Cuts {
  TcArena *arena;
  TC_LIST(Cut) list;
} Cuts;

// Where the item that starts here ends: at a separator outside brackets, or at the bracket that closes its list.
static const char *item_end(const char *next, const char *end, char separator) {
  for (int depth = 0; next < end; next++) {
    depth += (*next == '(' || *next == '{') - (*next == ')' || *next == '}');
    if (depth < 0 || (depth == 0 && *next == separator)) break;
  }
  return next;
}

static void cut_brackets(Cuts *cuts, const char *start, const char *end);

// An item takes a separator with it: the one before, or else the one after.
static const char *cut_items(Cuts *cuts, const char *start, const char *end, char separator) {
  for (const char *item = start;;) {
    const char *after = item_end(item, end, separator);
    bool is_last = after == end || *after != separator;
    Cut cut = {item - (item > start), after + (item == start && !is_last), .is_option = separator == ' '};
    if (after > item) TC_PUSH(cuts->arena, &cuts->list, cut);
    if (!cut.is_option) cut_brackets(cuts, item, after);
    if (is_last) return after;
    item = after + 1;
  }
}

static void cut_brackets(Cuts *cuts, const char *start, const char *end) {
  for (const char *next = start; next < end; next++) {
    const char *opening = next;
    if (*opening != '(' && *opening != '{') continue;
    next = cut_items(cuts, opening + 1, end, *opening == '(' ? ',' : ' ');
    if (next == end) return;
    if (*opening == '{') TC_PUSH(cuts->arena, &cuts->list, (Cut){opening, next + 1, .is_option = true});
  }
}

static bool is_shell_operator(char character) {
  return character && strchr("|&;<>`$#()\n", character);
}

static const char *word_end(const char *next) {
  for (char quote = 0; *next && (quote || !(isblank((unsigned char)*next) || is_shell_operator(*next))); next++) {
    if (*next == '\\' && quote != '\'' && next[1])
      next++;
    else if (quote ? *next == quote : *next == '\'' || *next == '"')
      quote = (char)(quote ? 0 : *next);
  }
  return next;
}

static bool is_flag(const char *word) {
  word += strspn(word, "'\"");
  size_t dashes = strspn(word, "-");
  return dashes > 0 && isalpha((unsigned char)word[dashes]);
}

// A flag may take the word after it for its value, so one that such a word follows stays.
static void cut_flag(Cuts *cuts, const char *space, const char *word, const char *end) {
  const char *following = end + strspn(end, " \t");
  const char *value = memchr(word, '=', (size_t)(end - word));
  bool is_whole = !is_shell_operator(*end) || strchr("|&;", *end);
  if (!is_whole) return;
  if (value || is_flag(following) || word_end(following) == following || tc_starts_with(following, "2>"))
    TC_PUSH(cuts->arena, &cuts->list, (Cut){space, end, .is_option = false});
  if (value && *word == '-' && !memchr(word, '(', (size_t)(end - word)))
    TC_PUSH(cuts->arena, &cuts->list, (Cut){value, end, .is_option = true});
}

static void cut_words(Cuts *cuts, const char *command) {
  bool follows_flag = false;
  for (const char *space = command;;) {
    const char *word = space + strspn(space, " \t");
    const char *end = word_end(word);
    if (end == word) return;
    if (is_flag(word)) cut_flag(cuts, space, word, end);
    const char *pipeline = strstr(space, "builtin.module(");
    if ((is_flag(word) || follows_flag) && pipeline && pipeline < end) cut_brackets(cuts, pipeline, end);
    follows_flag = is_flag(word);
    space = end;
  }
}

static Cuts find_cuts(TcArena *arena, const char *list, bool is_command) {
  Cuts cuts = {.arena = arena};
  if (is_command)
    cut_words(&cuts, list);
  else
    cut_items(&cuts, list, list + strlen(list), ',');
  return cuts;
}

static const char *without(TcArena *arena, const char *list, Cut cut) {
  return tc_arena_format(arena, "%.*s%s", (int)(cut.start - list), list, cut.end);
}

TcStringList tc_shorter_pass_lists(TcArena *arena, const char *list, bool is_command) {
  Cuts cuts = find_cuts(arena, list, is_command);
  TcStringList shorter = {0};
  for (int i = cuts.list.count - 1; i >= 0; i--) TC_PUSH(arena, &shorter, without(arena, list, cuts.list.items[i]));
  return shorter;
}

static bool is_in_name(char character) {
  return isalnum((unsigned char)character) || character == '-' || character == '_';
}

static bool names_pass(const char *start, const char *end, const char *pass) {
  for (const char *next = start; next < end; next++) {
    if (!isalnum((unsigned char)*next)) continue;
    const char *name = next;
    while (next < end && is_in_name(*next)) next++;
    if (tc_span_is((TcSpan){name, (size_t)(next - name)}, pass)) return true;
  }
  return false;
}

const char *tc_pass_list_with_only(TcArena *arena, const char *list, bool is_command, const char *pass) {
  if (!names_pass(list, list + strlen(list), pass)) return list;
  Cuts cuts = find_cuts(arena, list, is_command);
  for (int i = 0; i < cuts.list.count; i++) {
    Cut cut = cuts.list.items[i];
    if (cut.is_option || names_pass(cut.start, cut.end, pass)) continue;
    list = without(arena, list, cut);
    cuts = find_cuts(arena, list, is_command);
    i = -1;
  }
  return list;
}

bool tc_pass_list_is_only(TcArena *arena, const char *command, const char *pass) {
  return names_pass(command, command + strlen(command), pass) &&
         strcmp(tc_pass_list_with_only(arena, command, true, pass), command) == 0;
}
