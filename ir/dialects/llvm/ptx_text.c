#include "ir/dialects/llvm/ptx_text.h"

#include <ctype.h>
#include <stdlib.h>

char *tc_ptx_without_comments(TcArena *arena, const char *text) {
  char *copy = tc_arena_string(arena, text, strlen(text));
  for (char *at = copy; *(at += strcspn(at, "/\""));) {
    if (*at == '"') {
      at += 1 + strcspn(at + 1, "\"\n");
      at += *at == '"';
      continue;
    }
    const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    const char *end = close ? close + 2 : at[1] == '/' ? at + strcspn(at, "\n") : NULL;
    if (!end) at++;
    for (; end && at < end; at++) *at = *at == '\n' ? '\n' : ' ';
  }
  return copy;
}

static const char *skip_space(const char *at) {
  while (isspace((unsigned char)*at)) at++;
  return at;
}

// `others` are the characters that it may have besides letters and digits.
static size_t word_length(const char *at, const char *others) {
  size_t length = 0;
  while (isalnum((unsigned char)at[length]) || (at[length] && strchr(others, at[length]))) length++;
  return length;
}

TcSpan tc_ptx_next_statement(const char **cursor) {
  const char *start = *cursor + strspn(*cursor, " \t\r\n;");
  size_t name = word_length(start, "_$%");
  const char *colon = skip_space(start + name);
  size_t length = strcspn(start, ";");
  if (*start == '{' || *start == '}') {
    length = 1;
  } else if (name > 0 && colon[0] == ':' && colon[1] != ':') {
    length = (size_t)(colon + 1 - start);
  } else if (tc_starts_with(start, ".loc") && isspace((unsigned char)start[strlen(".loc")])) {
    length = strcspn(start, "\n");
  }
  *cursor = start + length;
  return (TcSpan){start, length};
}

// Suffixes

static TcSpan remove_suffix(TcPtxSuffixes *suffixes, int index) {
  TcSpan removed = suffixes->items[index];
  memmove(&suffixes->items[index], &suffixes->items[index + 1], (size_t)(--suffixes->count - index) * sizeof removed);
  return removed;
}

int tc_ptx_take_one_of(TcPtxSuffixes *suffixes, const char *choices) {
  for (int i = 0; i < suffixes->count; i++) {
    TcSpan suffix = suffixes->items[i];
    int position = 0;
    for (const char *choice = choices; *choice; position++) {
      size_t length = strcspn(choice, " ");
      if (length == suffix.length && memcmp(choice, suffix.start, length) == 0) {
        remove_suffix(suffixes, i);
        return position;
      }
      choice += length + (choice[length] == ' ');
    }
  }
  return -1;
}

bool tc_ptx_take(TcPtxSuffixes *suffixes, const char *suffix) {
  return tc_ptx_take_one_of(suffixes, suffix) >= 0;
}

TcSpan tc_ptx_take_starting(TcPtxSuffixes *suffixes, const char *prefix) {
  for (int i = 0; i < suffixes->count; i++) {
    if (tc_starts_with(suffixes->items[i].start, prefix)) return remove_suffix(suffixes, i);
  }
  return tc_span("");
}

static bool read_type(TcSpan name, TcPtxType *type) {
  static const struct {
    const char *name;
    TcScalarType scalar;
  } types[] = {{"pred", {.width = 1}},
               {"8", {.width = 8}},
               {"16", {.width = 16}},
               {"32", {.width = 32}},
               {"64", {.width = 64}},
               {"f16", {16, .format = &tc_f16}},
               {"bf16", {16, .format = &tc_bf16}},
               {"f32", {32, .format = &tc_f32}},
               {"f64", {64, .format = &tc_f64}},
               {"tf32", {32, .format = &tc_tf32}},
               {"e4m3", {8, .format = &tc_f8e4m3fn}},
               {"e5m2", {8, .format = &tc_f8e5m2}},
               {"e2m1", {4, .format = &tc_f4e2m1fn}}};
  bool is_pair = name.length > 2 && memcmp(name.start + name.length - 2, "x2", 2) == 0;
  bool is_integer = name.length > 1 && strchr("bus", name.start[0]) && name.start[1] != 'f';
  TcSpan rest = {name.start + is_integer, name.length - is_integer - (is_pair ? 2 : 0)};
  for (int i = 0; i < TC_COUNT(types); i++) {
    if (!tc_span_is(rest, types[i].name)) continue;
    *type = (TcPtxType){types[i].scalar, name.start[0] == 's', is_pair ? 2 : 1};
    return true;
  }
  return false;
}

bool tc_ptx_take_type(TcPtxSuffixes *suffixes, TcPtxType *type) {
  for (int i = 0; i < suffixes->count; i++) {
    if (!read_type(suffixes->items[i], type)) continue;
    remove_suffix(suffixes, i);
    return true;
  }
  return false;
}

// A block is a cluster by itself, so the cluster's shared memory is its own.
TcAddressSpace tc_ptx_take_space(TcPtxSuffixes *suffixes) {
  static const TcAddressSpace spaces[] = {TC_SPACE_GENERIC,   TC_SPACE_GLOBAL,   TC_SPACE_SHARED, TC_SPACE_SHARED,
                                          TC_SPACE_SHARED,    TC_SPACE_CONSTANT, TC_SPACE_LOCAL,  TC_SPACE_PARAMETER,
                                          TC_SPACE_PARAMETER, TC_SPACE_PARAMETER};
  return spaces[1 + tc_ptx_take_one_of(suffixes, "global shared shared::cta shared::cluster const local param "
                                                 "param::entry param::func")];
}

int tc_ptx_take_vector(TcPtxSuffixes *suffixes) {
  return 1 << (1 + tc_ptx_take_one_of(suffixes, "v2 v4 v8"));
}

// Instructions

typedef struct Reader {
  TcArena *arena;
  const char *at;
  const char *end;
} Reader;

static bool is_at_end(Reader *reader) {
  reader->at = skip_space(reader->at);
  return reader->at >= reader->end;
}

static bool accept(Reader *reader, char character) {
  if (is_at_end(reader) || *reader->at != character) return false;
  reader->at++;
  return true;
}

static TcSpan take_word(Reader *reader, const char *others) {
  if (is_at_end(reader)) return (TcSpan){reader->end, 0};
  TcSpan word = {reader->at, word_length(reader->at, others)};
  reader->at += word.length;
  return word;
}

static bool take_integer(Reader *reader, int64_t *value) {
  if (is_at_end(reader)) return false;
  char *end = NULL;
  *value = (int64_t)strtoull(reader->at, &end, 0);
  bool has_digits = end != reader->at;
  reader->at = end + (*end == 'U');
  return has_digits;
}

static void take_suffixes(Reader *reader, TcPtxSuffixes *suffixes) {
  while (accept(reader, '.')) TC_PUSH(reader->arena, suffixes, take_word(reader, "_:"));
}

static bool parse_argument(Reader *reader, int depth, TcPtxArgument *argument);

static bool parse_parts(Reader *reader, int depth, char closer, TcPtxArgument *argument) {
  enum { DEEPEST = 2 };
  while (!accept(reader, closer)) {
    TcPtxArgument part;
    if (depth == DEEPEST || (argument->parts.count > 0 && !accept(reader, ',')) ||
        !parse_argument(reader, depth + 1, &part))
      return false;
    TC_PUSH(reader->arena, &argument->parts, part);
  }
  return argument->parts.count > 0 || closer == ')';
}

static bool parse_argument(Reader *reader, int depth, TcPtxArgument *argument) {
  *argument = (TcPtxArgument){.kind = TC_PTX_LIST};
  if (accept(reader, '{')) return parse_parts(reader, depth, '}', argument);
  if (accept(reader, '(')) return parse_parts(reader, depth, ')', argument);
  argument->kind = TC_PTX_ADDRESS;
  if (accept(reader, '[')) return parse_parts(reader, depth, ']', argument);
  argument->is_negated = accept(reader, '!');
  bool is_number = !is_at_end(reader) && (*reader->at == '-' || isdigit((unsigned char)*reader->at));
  argument->kind = is_number ? TC_PTX_NUMBER : TC_PTX_NAME;
  argument->text = take_word(reader, is_number ? ".+-" : "_$%.");
  if (accept(reader, '+') || (!is_at_end(reader) && *reader->at == '-')) return take_integer(reader, &argument->offset);
  return argument->text.length > 0;
}

static bool parse_top_argument(Reader *reader, TcPtxArgument *argument) {
  if (!parse_argument(reader, 0, argument)) return false;
  if (!accept(reader, '|')) return true;
  TcPtxArgument pair[2] = {*argument};
  if (!parse_argument(reader, 0, &pair[1])) return false;
  *argument = (TcPtxArgument){TC_PTX_LIST, .parts = {tc_arena_copy(reader->arena, pair, sizeof pair), 2, 0}};
  return true;
}

bool tc_ptx_parse_instruction(TcArena *arena, TcSpan text, TcPtxStatement *statement) {
  Reader reader = {arena, text.start, text.start + text.length};
  *statement = (TcPtxStatement){0};
  if (accept(&reader, '@')) {
    statement->guard.is_negated = accept(&reader, '!');
    statement->guard.text = take_word(&reader, "_$%");
    if (statement->guard.text.length == 0) return false;
  }
  statement->name = take_word(&reader, "_");
  statement->opcode = (TcSpan){statement->name.start, word_length(statement->name.start, "_.:")};
  take_suffixes(&reader, &statement->suffixes);
  while (!is_at_end(&reader)) {
    TcPtxArgument argument;
    if ((statement->arguments.count > 0 && !accept(&reader, ',')) || !parse_top_argument(&reader, &argument))
      return false;
    TC_PUSH(arena, &statement->arguments, argument);
  }
  return statement->name.length > 0;
}

int tc_ptx_part_count(const TcPtxArgument *argument) {
  return argument->kind == TC_PTX_LIST ? argument->parts.count : 1;
}

const TcPtxArgument *tc_ptx_part_of(const TcPtxArgument *argument, int index) {
  return argument->kind == TC_PTX_LIST ? &argument->parts.items[index] : argument;
}

// Declarations

// A pointer's own space and alignment follow `.ptr`, and say nothing of the parameter.
static bool parse_qualifiers(Reader *reader, TcPtxDeclaration *common) {
  TcPtxSuffixes words = {0};
  while (accept(reader, '.')) {
    TcSpan word = take_word(reader, "_:");
    int64_t alignment = 0;
    if (tc_span_is(word, "align") && !take_integer(reader, &alignment)) return false;
    common->is_pointer |= tc_span_is(word, "ptr");
    if (common->is_pointer) continue;
    if (alignment) common->alignment = alignment;
    if (!alignment) TC_PUSH(reader->arena, &words, word);
  }
  tc_ptx_take(&words, "extern visible weak common");
  common->is_register = tc_ptx_take(&words, "reg");
  common->space = tc_ptx_take_space(&words);
  int lanes = tc_ptx_take_vector(&words);
  if (!tc_ptx_take_type(&words, &common->type) || words.count > 0 || (common->is_register && lanes > 1)) return false;
  common->size = (int64_t)lanes * common->type.count * tc_scalar_size(common->type.scalar);
  if (common->alignment == 0) common->alignment = common->size;
  enum { LARGEST_ALIGNMENT = 1 << 16 };
  bool is_power = common->alignment > 0 && (common->alignment & (common->alignment - 1)) == 0;
  return is_power && common->alignment <= LARGEST_ALIGNMENT &&
         (common->is_register || common->space != TC_SPACE_GENERIC);
}

static bool parse_declarator(Reader *reader, TcPtxDeclaration *declaration) {
  declaration->name = take_word(reader, "_$%");
  if (accept(reader, '<') && !(take_integer(reader, &declaration->range) && accept(reader, '>'))) return false;
  while (accept(reader, '[')) {
    int64_t count = 0;
    declaration->is_array = true;
    if (!accept(reader, ']') && !(take_integer(reader, &count) && accept(reader, ']'))) return false;
    if (count < 0 || count > INT32_MAX || declaration->size > INT32_MAX) return false;
    declaration->size *= count;
  }
  if (accept(reader, '=')) {
    declaration->initialiser = (TcSpan){reader->at, (size_t)(reader->end - reader->at)};
    reader->at = reader->end;
  }
  return declaration->name.length > 0 && declaration->range >= 0;
}

bool tc_ptx_parse_declarations(TcArena *arena, TcSpan text, TcPtxDeclarations *declarations) {
  Reader reader = {arena, text.start, text.start + text.length};
  TcPtxDeclaration common = {0};
  if (!parse_qualifiers(&reader, &common)) return false;
  do {
    TcPtxDeclaration declaration = common;
    if (!parse_declarator(&reader, &declaration)) return false;
    TC_PUSH(arena, declarations, declaration);
  } while (accept(&reader, ','));
  return is_at_end(&reader);
}
