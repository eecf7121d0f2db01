#include "checker/logs/scan.h"

#include <ctype.h>
#include <string.h>

size_t tc_identifier_length(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_$.", text[length]))) length++;
  return length;
}

size_t tc_alias_definition_length(const char *line) {
  if (line[0] != '#' && line[0] != '!') return 0;
  size_t length = 1 + tc_identifier_length(line + 1);
  return length > 1 && line[length + strspn(line + length, " ")] == '=' ? length : 0;
}

const char *tc_skip_piece(const char *text) {
  if (text[0] == '/' && text[1] == '/') return text + strcspn(text, "\n");
  if (*text++ != '"') return text;
  while (*text && *text != '"' && *text != '\n') text += text[0] == '\\' && text[1] ? 2 : 1;
  return *text == '"' ? text + 1 : text;
}

static const char *next_line(const char *line) {
  line += strcspn(line, "\n");
  return *line ? line + 1 : line;
}

// Where the name starts, if the line holds an op.
static const char *op_name(const char *line) {
  const char *at = line + strspn(line, " \t");
  if (*at == '%') {
    at += strcspn(at, "=\n");
    at += strspn(at, "= ");
  }
  return *at == '"' ? at + 1 : at;
}

static bool has_op_of(const char *text, const char *dialect) {
  for (const char *at = text; (at = strstr(at, dialect)); at = next_line(at)) {
    const char *line = at;
    while (line > text && line[-1] != '\n') line--;
    const char *name = op_name(line);
    if (!tc_starts_with(name, dialect)) continue;
    // Triton has a few of these at tile level, and a declaration does nothing unless it is called.
    bool is_declaration = tc_starts_with(name, "llvm.func") && name[strcspn(name, "{\n")] != '{';
    bool is_hint = tc_starts_with(name, "llvm.intr.assume") || tc_starts_with(name, "llvm.mlir.undef") ||
                   tc_starts_with(name, "llvm.mlir.poison") || tc_starts_with(name, "rocdl.sched") ||
                   tc_starts_with(name, "rocdl.s.");
    if (!is_declaration && !is_hint) return true;
  }
  return false;
}

bool tc_is_below_tile_level(const char *text) {
  return has_op_of(text, "llvm.") || has_op_of(text, "nvvm.") || has_op_of(text, "rocdl.") || has_op_of(text, "spirv.");
}

bool tc_is_for_another_target(const char *text) {
  return strstr(text, "ttg.target = \"hip:") || has_op_of(text, "rocdl.") || has_op_of(text, "spirv.");
}

static TcSpan read_name(const char *at) {
  if (*at != '"') return (TcSpan){at, tc_identifier_length(at)};
  size_t length = (size_t)(tc_skip_piece(at) - at);
  return (TcSpan){at + 1, length < 2 ? 0 : length - 2};
}

typedef struct Symbol {
  TcSpan name;
  bool is_private;
} Symbol;

static bool accept(const char **at, const char *word) {
  if (!tc_starts_with(*at, word)) return false;
  *at += strlen(word);
  return true;
}

// Finds the next `.func [visibility] @name` or `sym_name = "name"`, and moves past it.
static bool next_symbol(const char **cursor, Symbol *symbol) {
  for (const char *at = *cursor; *(at += strcspn(at, ".y"));) {
    if (accept(&at, "ym_name = ")) {
      symbol->name = read_name(at);
      symbol->is_private = *at && tc_starts_with(tc_skip_piece(at), ", sym_visibility = \"private\"");
    } else if (accept(&at, ".func ")) {
      symbol->is_private = accept(&at, "private ");
      at += tc_identifier_length(at);
      at += strspn(at, " ");
      if (!accept(&at, "@")) continue;
      symbol->name = read_name(at);
    } else {
      at++;
      continue;
    }
    *cursor = at;
    return true;
  }
  return false;
}

TcSpan tc_first_symbol(const char *text) {
  const char *sigil = text + strcspn(text, "@(\n");
  if (*sigil == '@') return read_name(sigil + 1);
  Symbol symbol;
  return next_symbol(&text, &symbol) ? symbol.name : tc_span("");
}

TcSpan tc_printed_op_at(const char *start) {
  const char *at = start + strcspn(start, "\n") - 1;
  if (*at != '{') return tc_span("");
  for (int depth = 0; *(at += strcspn(at, "{}\"/")); at = tc_skip_piece(at)) {
    depth += (*at == '{') - (*at == '}');
    if (depth == 0) return (TcSpan){start, (size_t)(at + 1 - start)};
  }
  return tc_span("");
}

TcSpan tc_initializer_name(TcSpan op) {
  if (!tc_starts_with(op.start, "util.initializer")) return tc_span("");
  const char *store = strstr(op.start, "util.global.store ");
  const char *name = store && store < op.start + op.length ? strchr(store, '@') : NULL;
  return name ? (TcSpan){name, 1 + tc_identifier_length(name + 1)} : tc_span("@");
}

bool tc_next_reference(const char **cursor, const char *end, TcSpan *name) {
  const char *at = *cursor;
  while (at < end && *at != '@' && *at != '#' && *at != '!') at = tc_skip_piece(at);
  if (at >= end) return false;
  *cursor = at + 1;
  if (tc_starts_with(at, "@\"")) {
    at += tc_starts_with(at + 2, "::") ? 4 : 2;
    *name = (TcSpan){at, strcspn(at, "\"\\")};
  } else {
    *name =
        *at == '@' ? (TcSpan){at + 1, tc_identifier_length(at + 1)} : (TcSpan){at, 1 + tc_identifier_length(at + 1)};
  }
  return true;
}

bool tc_defines_private_symbol(const char *text) {
  for (Symbol symbol; next_symbol(&text, &symbol);) {
    if (symbol.is_private) return true;
  }
  return false;
}

bool tc_defines_symbol(const char *text, TcSpan name) {
  for (Symbol symbol; next_symbol(&text, &symbol);) {
    if (symbol.name.length == name.length && memcmp(symbol.name.start, name.start, name.length) == 0) return true;
  }
  return false;
}

bool tc_is_another_program(const char *earlier, const char *later) {
  bool has_public = false;
  for (Symbol symbol; next_symbol(&later, &symbol);) {
    if (symbol.is_private) continue;
    if (tc_defines_symbol(earlier, symbol.name)) return false;
    has_public = true;
  }
  return has_public;
}
