#include "checker/logs/splice.h"

#include <stdlib.h>
#include <string.h>

#include "checker/logs/scan.h"

static void set_text(TcText *text, TcSpan value) {
  tc_text_truncate(text, 0);
  tc_text_add_bytes(text, value.start, value.length);
}

static TcSpan between(const char *start, const char *end) {
  return (TcSpan){start, (size_t)(end - start)};
}

static void free_piece(TcPiece *piece) {
  tc_text_free(&piece->symbol);
  tc_text_free(&piece->aliases);
  tc_text_free(&piece->text);
}

static void add_piece(TcSplice *splice, TcSpan symbol, TcSpan text) {
  TcPiece piece = {0};
  set_text(&piece.symbol, symbol);
  set_text(&piece.text, text);
  TC_PUSH(NULL, &splice->pieces, piece);
}

static TcPiece *find_piece(const TcSplice *splice, TcSpan symbol) {
  for (int i = 0; i < splice->pieces.count; i++) {
    if (tc_span_is(symbol, tc_text_string(&splice->pieces.items[i].symbol))) return &splice->pieces.items[i];
  }
  return NULL;
}

bool tc_splice_has_function(const TcSplice *splice, TcSpan symbol) {
  return find_piece(splice, symbol) != NULL;
}

static void drop_pieces(TcSplice *splice) {
  for (int i = 0; i < splice->pieces.count; i++) free_piece(&splice->pieces.items[i]);
  splice->pieces.count = 0;
}

static void carry_resources(TcSplice *splice) {
  const char *text = tc_text_string(&splice->text);
  const char *section = strstr(text, "{-#");
  const char *end = section ? strstr(section, "#-}") : NULL;
  if (end) {
    set_text(&splice->resources, between(section, end + strlen("#-}")));
  } else if (splice->resources.length > 0 && strstr(text, "dense_resource<")) {
    tc_text_format(&splice->text, "\n%s\n", splice->resources.bytes);
  }
}

void tc_splice_set_module(TcSplice *splice, TcSource module) {
  drop_pieces(splice);
  set_text(&splice->text, module.text);
  set_text(&splice->file, tc_span(module.file));
  splice->first_line = module.first_line;
  splice->has_module = true;
  carry_resources(splice);
}

// Walks forward through a module's text as its ops are met.
typedef struct Splitter {
  TcSplice *splice;
  const char *taken; // The pieces so far reach here.
  const char *line_start;
  int line;
} Splitter;

static const char *find_op(Splitter *splitter, const TcOp *op) {
  for (; splitter->line < op->origin.line; splitter->line++) {
    splitter->line_start += strcspn(splitter->line_start, "\n") + 1;
  }
  return splitter->line_start + op->origin.column - 1;
}

// An op with none after it reaches to its module's closing brace, or to the aliases and resources of the file.
static const char *find_op_end(const char *at, const char *next_op) {
  for (int depth = 0; *at && at != next_op; at = tc_skip_piece(at)) {
    bool starts_alias = *at == '\n' && tc_alias_definition_length(at + 1);
    if (depth == 0 && (*at == '}' || starts_alias || tc_starts_with(at, "{-#"))) break;
    depth += (*at == '{') - (*at == '}');
  }
  return at;
}

static void split_symbols(Splitter *splitter, const TcOp *module) {
  if (!tc_op_body(module, 0)) return;
  TC_EACH_OP (op, tc_op_body(module, 0)) {
    if (tc_op_is(op, TC_OP_BUILTIN_MODULE) && !op->unread_text) {
      split_symbols(splitter, op);
    } else if (tc_op_string(op, "sym_name")) {
      const char *start = find_op(splitter, op);
      const char *end = find_op_end(start, op->next ? find_op(splitter, op->next) : NULL);
      if (start < splitter->taken) continue;
      add_piece(splitter->splice, tc_span(""), between(splitter->taken, start));
      add_piece(splitter->splice, tc_span(tc_op_string(op, "sym_name")), between(start, end));
      splitter->taken = end;
    }
  }
}

static bool split(TcSplice *splice, TcError *error) {
  if (!splice->has_module || splice->pieces.count > 0) return true;
  TcContext *context = tc_context_create();
  const TcOp *module = tc_parse(context, tc_splice_source(splice), error);
  if (module) {
    Splitter splitter = {splice, context->text, context->text, context->first_line};
    split_symbols(&splitter, module);
    add_piece(splice, tc_span(""), tc_span(splitter.taken));
  }
  tc_context_destroy(context);
  return module != NULL;
}

static void join(TcSplice *splice) {
  tc_text_truncate(&splice->text, 0);
  for (int i = 0; i < splice->pieces.count; i++) {
    tc_text_add(&splice->text, tc_text_string(&splice->pieces.items[i].aliases));
  }
  for (int i = 0; i < splice->pieces.count; i++) {
    tc_text_add(&splice->text, tc_text_string(&splice->pieces.items[i].text));
  }
  carry_resources(splice);
}

// Appends the text, with a suffix on each use of the given aliases.
static void add_renamed(TcText *out, TcSpan text, const TcMap *aliases, size_t suffix) {
  for (const char *at = text.start; at < text.start + text.length;) {
    bool is_alias = *at == '#' || *at == '!';
    TcSpan piece = between(at, is_alias ? at + 1 + tc_identifier_length(at + 1) : tc_skip_piece(at));
    tc_text_add_bytes(out, piece.start, piece.length);
    if (is_alias && tc_map_get(aliases, piece)) tc_text_format(out, "_of_%zu", suffix);
    at += piece.length;
  }
}

static void fill_piece(TcPiece *piece, const TcDump *dump, size_t suffix) {
  const char *text = dump->text.bytes;
  TcMap aliases = {0};
  for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
    if (tc_alias_definition_length(line)) tc_map_put(&aliases, (TcSpan){line, tc_alias_definition_length(line)}, line);
  }
  tc_text_truncate(&piece->aliases, 0);
  tc_text_truncate(&piece->text, 0);
  for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
    TcSpan whole_line = {line, strcspn(line, "\n") + 1};
    if (tc_alias_definition_length(line)) add_renamed(&piece->aliases, whole_line, &aliases, suffix);
  }
  add_renamed(&piece->text, between(text + dump->op_start, text + dump->op_end), &aliases, suffix);
  tc_map_free(&aliases);
}

bool tc_splice_put_function(TcSplice *splice, const TcDump *dump, TcError *error) {
  if (!split(splice, error)) return false;
  TcSpan symbol = tc_dump_symbol(dump);
  if (symbol.length == 0 || (splice->has_module && !find_piece(splice, symbol)))
    return tc_error_in_file(error, dump->file, "the dump at line %d is of no function of the module", dump->first_line);
  if (!find_piece(splice, symbol)) add_piece(splice, symbol, tc_span(""));
  TcPiece *piece = find_piece(splice, symbol);
  fill_piece(piece, dump, (size_t)(piece - splice->pieces.items));
  join(splice);
  // Its lines are no longer those of the log.
  tc_text_truncate(&splice->file, 0);
  tc_text_format(&splice->file, "<module at header %d>", dump->header.number);
  splice->first_line = 1;
  return true;
}

void tc_splice_restore_function(TcSplice *splice, const TcSplice *earlier, const char *symbol) {
  const TcPiece *from = find_piece(earlier, tc_span(symbol));
  TcPiece *to = from && split(splice, &(TcError){0}) ? find_piece(splice, tc_span(symbol)) : NULL;
  if (!to) return;
  set_text(&to->aliases, tc_span(tc_text_string(&from->aliases)));
  set_text(&to->text, tc_span(tc_text_string(&from->text)));
  join(splice);
}

TcSource tc_splice_source(const TcSplice *splice) {
  return (TcSource){
      tc_text_string(&splice->file), {tc_text_string(&splice->text), splice->text.length}, splice->first_line};
}

void tc_splice_free(TcSplice *splice) {
  drop_pieces(splice);
  free(splice->pieces.items);
  tc_text_free(&splice->text);
  tc_text_free(&splice->file);
  tc_text_free(&splice->resources);
  *splice = (TcSplice){0};
}

TcSpan tc_dump_symbol(const TcDump *dump) {
  return dump->is_module ? tc_span("") : tc_first_symbol(dump->text.bytes + dump->op_start);
}
