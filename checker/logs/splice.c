#include "checker/logs/splice.h"

#include <stdlib.h>
#include <string.h>

#include "checker/logs/outline.h"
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

static TcPiece *find_piece(const TcSplice *splice, TcSpan symbol) {
  uintptr_t position = (uintptr_t)tc_map_get(&splice->positions, symbol);
  return position ? &splice->pieces.items[position - 1] : NULL;
}

static void add_piece(TcSplice *splice, TcSpan symbol, TcSpan text) {
  TcPiece piece = {0};
  set_text(&piece.symbol, symbol);
  set_text(&piece.text, text);
  TC_PUSH(NULL, &splice->pieces, piece);
  if (find_piece(splice, symbol)) return;
  const void *position = (const void *)(uintptr_t)splice->pieces.count; // NOLINT(performance-no-int-to-ptr)
  tc_map_put(&splice->positions, (TcSpan){piece.symbol.bytes, symbol.length}, position);
}

bool tc_splice_has_function(const TcSplice *splice, TcSpan symbol) {
  return find_piece(splice, symbol) != NULL;
}

static void drop_pieces(TcSplice *splice) {
  for (int i = 0; i < splice->pieces.count; i++) free_piece(&splice->pieces.items[i]);
  splice->pieces.count = 0;
  tc_map_free(&splice->positions);
  splice->is_stale = false;
  splice->focus = 0;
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

static bool split(TcSplice *splice, TcError *error) {
  if (!splice->has_module || splice->pieces.count > 0) return true;
  TcContext *context = tc_context_create();
  const TcOp *module = tc_parse(context, tc_splice_source(splice), error);
  if (module) {
    TcOutline outline;
    tc_outline_module(&outline, module);
    for (int i = 0; i < outline.segments.count; i++) {
      const TcSegment *segment = outline.segments.items[i];
      add_piece(splice, segment->symbol ? segment->name : tc_span(""), segment->text);
    }
    tc_outline_free(&outline);
  }
  tc_context_destroy(context);
  return module != NULL;
}

typedef TC_LIST(TcPiece *) Pieces;

static void take_in(const TcSplice *splice, TcPiece *piece, Pieces *pieces) {
  if (!piece || piece->last_join == splice->join_count) return;
  piece->last_join = splice->join_count;
  TC_PUSH(NULL, pieces, piece);
}

// The caller frees the items.
static Pieces pieces_to_join(TcSplice *splice) {
  Pieces pieces = {0};
  splice->join_count++;
  if (!splice->focus) {
    for (int i = 0; i < splice->pieces.count; i++) take_in(splice, &splice->pieces.items[i], &pieces);
    return pieces;
  }
  take_in(splice, &splice->pieces.items[splice->focus - 1], &pieces);
  for (int i = 0; i < pieces.count; i++) {
    const char *at = tc_text_string(&pieces.items[i]->text);
    const char *end = at + pieces.items[i]->text.length;
    for (TcSpan name; tc_next_reference(&at, end, &name);) take_in(splice, find_piece(splice, name), &pieces);
  }
  return pieces;
}

static void join(TcSplice *splice) {
  Pieces pieces = pieces_to_join(splice);
  tc_text_truncate(&splice->text, 0);
  for (int i = 0; i < pieces.count; i++) tc_text_add(&splice->text, tc_text_string(&pieces.items[i]->aliases));
  for (int i = 0; i < pieces.count; i++) tc_text_add(&splice->text, tc_text_string(&pieces.items[i]->text));
  free((void *)pieces.items);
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
  splice->is_stale = true;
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
  splice->is_stale = true;
}

const char *tc_splice_text(TcSplice *splice) {
  if (splice->is_stale) join(splice);
  splice->is_stale = false;
  return tc_text_string(&splice->text);
}

bool tc_splice_focus(TcSplice *splice, TcSpan symbol) {
  const TcPiece *piece = symbol.length > 0 ? find_piece(splice, symbol) : NULL;
  int focus = piece ? (int)(piece - splice->pieces.items) + 1 : 0;
  if (focus == splice->focus) return false;
  splice->focus = focus;
  splice->is_stale = true;
  return true;
}

bool tc_splice_is_out_of_focus(TcSplice *splice, TcSpan symbol) {
  const TcPiece *piece = splice->focus ? find_piece(splice, symbol) : NULL;
  if (!piece) return false;
  tc_splice_text(splice);
  return piece->last_join != splice->join_count;
}

TcSource tc_splice_source(TcSplice *splice) {
  const char *text = tc_splice_text(splice);
  return (TcSource){tc_text_string(&splice->file), {text, splice->text.length}, splice->first_line};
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
  if (dump->is_module) return tc_span("");
  TcSpan op = between(dump->text.bytes + dump->op_start, dump->text.bytes + dump->op_end);
  return tc_initializer_name(op).length > 0 ? tc_initializer_name(op) : tc_first_symbol(op.start);
}
