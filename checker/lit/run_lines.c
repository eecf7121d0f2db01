#include "checker/lit/run_lines.h"

#include "base/quote.h"

typedef struct Definition {
  const char *name; // With its %{ and }.
  const char *value;
} Definition;

typedef struct Reader {
  TcArena *arena;
  const TcLitFile *file;
  const char *at;
  int line;
  TC_LIST(Definition) definitions; // The latest last.
} Reader;

typedef struct Word {
  const char *text; // Without its quotes. NULL at the end of the line.
  bool is_operator; // It is a pipe, a separator or a redirection of output.
} Word;

// Directives

// What follows the keyword on the next line that has one, and which of the keywords that is. NULL at the end.
static char *next_directive(Reader *reader, bool *is_run) {
  while (*reader->at) {
    char *line = tc_arena_string(reader->arena, reader->at, strcspn(reader->at, "\n"));
    reader->at += strlen(line) + (reader->at[strlen(line)] == '\n');
    reader->line++;
    char *keyword = strstr(line, "RUN:");
    *is_run = keyword != NULL;
    if (!keyword) keyword = strstr(line, "DEFINE:");
    if (keyword) return strchr(keyword, ':') + 1;
  }
  return NULL;
}

// Adds the text without the space around it. True if it ended with a backslash, which is left out.
static bool add_trimmed(TcText *out, const char *text) {
  text += strspn(text, " \t");
  size_t length = strlen(text);
  while (length > 0 && strchr(" \t\r", text[length - 1])) length--;
  bool continues = length > 0 && text[length - 1] == '\\';
  tc_text_add_bytes(out, text, length - continues);
  return continues;
}

static const char *join_continuations(Reader *reader, const char *first) {
  TcText text = {0};
  bool is_run = false;
  for (const char *piece = first; piece && add_trimmed(&text, piece); piece = next_directive(reader, &is_run)) {
    tc_text_add_char(&text, ' ');
  }
  return tc_text_finish(&text, reader->arena);
}

static void define(Reader *reader, const char *text) {
  const char *equals = strchr(text, '=');
  if (!equals || !tc_starts_with(text, "%{")) return;
  Definition definition = {tc_arena_string(reader->arena, text, strcspn(text, "}") + (strchr(text, '}') != NULL)),
                           equals + 1 + strspn(equals + 1, " \t")};
  TC_PUSH(reader->arena, &reader->definitions, definition);
}

static const Definition *definition_at(const Reader *reader, const char *text) {
  for (int i = reader->definitions.count - 1; i >= 0; i--) {
    if (tc_starts_with(text, reader->definitions.items[i].name)) return &reader->definitions.items[i];
  }
  return NULL;
}

// The budget ends definitions that lead back to themselves.
static void expand_definitions(const Reader *reader, TcText *out, const char *text, int *budget) {
  while (*text) {
    const Definition *definition = *text == '%' && *budget > 0 ? definition_at(reader, text) : NULL;
    if (definition) {
      --*budget;
      expand_definitions(reader, out, definition->value, budget);
      text += strlen(definition->name);
    } else {
      tc_text_add_char(out, *text++);
    }
  }
}

// Words

static Word read_operator(TcArena *arena, const char **at) {
  size_t length = strspn(*at, "0123456789");
  if ((*at)[length] != '>') length = 0;
  length += strspn(*at + length, "|&;>");
  if (length > 0 && (*at)[length - 1] == '&') length += strspn(*at + length, "0123456789");
  *at += length;
  return (Word){length ? tc_arena_string(arena, *at - length, length) : NULL, true};
}

// As in lit's own shell, brackets and dollars are plain characters.
static Word read_word(TcArena *arena, const char **at) {
  *at += strspn(*at, " \t");
  Word word = read_operator(arena, at);
  if (word.text || !**at) return word;
  TcText text = {0};
  for (char quote = '\0'; **at && (quote || !strchr(" \t|&;>", **at)); ++*at) {
    if (quote ? **at == quote : **at == '\'' || **at == '"') {
      quote = (char)(quote ? '\0' : **at);
      continue;
    }
    bool is_escape = **at == '\\' && (*at)[1] && (!quote || (quote == '"' && strchr("\"\\", (*at)[1])));
    *at += is_escape;
    tc_text_add_char(&text, **at);
  }
  return (Word){tc_text_finish(&text, arena), false};
}

static const char *substitute(const Reader *reader, const char *word) {
  const char *path = reader->file->path;
  const char *slash = strrchr(path, '/');
  TcSpan folder = slash ? (TcSpan){path, (size_t)(slash - path)} : tc_span(".");
  TcText text = {0};
  for (; *word; word++) {
    if (*word != '%' || !word[1] || !strchr("sSpt%", word[1])) {
      tc_text_add_char(&text, *word);
      continue;
    }
    word++;
    if (*word == 's') tc_text_format(&text, "%s%s", path[0] == '-' ? "./" : "", path);
    if (*word == 'S' || *word == 'p') tc_text_add_bytes(&text, folder.start, folder.length);
    if (*word == 't') tc_text_format(&text, "%s/t", reader->file->scratch);
    if (*word == '%') tc_text_add_char(&text, '%');
  }
  return tc_text_finish(&text, reader->arena);
}

// Commands

static bool is_tool(const TcLitFile *file, Word word) {
  if (!word.text || word.is_operator) return false;
  for (int i = 0; i < file->tools.count; i++) {
    if (strcmp(file->tools.items[i], word.text) == 0) return true;
  }
  size_t length = strlen(word.text);
  return length >= strlen("opt") && strcmp(word.text + length - strlen("opt"), "opt") == 0;
}

// Adds the words of one command, less those that say where its output goes. True if a pipe then takes that output.
static bool add_arguments(const Reader *reader, const char **at, TcText *command, bool *reads_file) {
  bool is_diverted = false;
  for (Word word; (word = read_word(reader->arena, at)).text;) {
    if (strcmp(word.text, "2>&1") == 0) continue;
    if (word.is_operator && !strchr(word.text, '>')) return strcmp(word.text, "|") == 0 && !is_diverted;
    if (word.is_operator || strcmp(word.text, "-o") == 0) {
      const char *target = read_word(reader->arena, at).text;
      is_diverted |= word.text[0] != '2' && target && strcmp(target, "-") != 0;
    } else if (tc_starts_with(word.text, "-o=")) {
      is_diverted |= strcmp(word.text, "-o=-") != 0;
    } else if (strcmp(word.text, "<") != 0) {
      const char *argument = word.text + (strcmp(word.text, "<%s") == 0);
      *reads_file |= strcmp(argument, "%s") == 0;
      tc_text_add_char(command, ' ');
      tc_add_shell_word(command, substitute(reader, argument));
    }
  }
  return false;
}

static const char *read_command(const Reader *reader, const char *at) {
  TcText command = {0};
  bool reads_file = false;
  for (bool is_piped = true; is_piped;) {
    Word program = read_word(reader->arena, &at);
    if (!is_tool(reader->file, program)) break;
    if (command.length > 0) tc_text_add(&command, " | ");
    tc_add_shell_word(&command, substitute(reader, program.text));
    is_piped = add_arguments(reader, &at, &command, &reads_file) && reads_file;
  }
  const char *text = tc_text_finish(&command, reader->arena);
  return reads_file ? text : NULL;
}

TcRunLines tc_read_run_lines(TcArena *arena, const TcLitFile *file) {
  enum { MOST_EXPANSIONS = 256 };
  Reader reader = {.arena = arena, .file = file, .at = file->text};
  TcRunLines lines = {0};
  bool is_run = false;
  for (const char *first; (first = next_directive(&reader, &is_run));) {
    int line = reader.line;
    const char *text = join_continuations(&reader, first);
    if (!is_run) {
      define(&reader, text);
      continue;
    }
    TcText expanded = {0};
    expand_definitions(&reader, &expanded, text, &(int){MOST_EXPANSIONS});
    TC_PUSH(arena, &lines, (TcRunLine){line, read_command(&reader, tc_text_finish(&expanded, arena))});
  }
  return lines;
}
