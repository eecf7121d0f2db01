#include "checker/report/explain/ir_lines.h"

#include <ctype.h>
#include <string.h>
#include <xxhash.h>

// The rest of a longer line, such as a large constant, is one token.
enum { MOST_TOKENS = 400 };

static const char *skip_brackets(const char *at, const char *end, char open, char close) {
  bool in_string = false;
  for (int depth = 0; at < end; at++) {
    in_string ^= *at == '"';
    if (!in_string && *at == open) depth++;
    if (!in_string && *at == close && --depth == 0) return at + 1;
  }
  return end;
}

static const char *without_locations(TcArena *arena, const char *at, const char *end) {
  TcText text = {0};
  while (at < end) {
    if (tc_starts_with(at, " loc(")) {
      at = skip_brackets(at, end, '(', ')');
    } else {
      tc_text_add_char(&text, *at++);
    }
  }
  return tc_text_finish(&text, arena);
}

static const char *skip_word(const char *at) {
  while (isalnum((unsigned char)*at) || (*at && strchr("_$.-", *at)) || (unsigned char)*at >= 0x80) at++;
  return at;
}

// "%a = ", "%a, %b = ", "%a: f32" and "(%a = %b)" define a value.
static bool is_definition(const char *line, TcSpan name) {
  const char *after = name.start + name.length;
  const char *first = line + strspn(line, " \t");
  return *after == ':' || tc_starts_with(after, " =") || (*first == '%' && name.start < first + strcspn(first, "="));
}

// A comma in one of these is followed by an encoding, which has no bearing on the values. That of a memref does.
static bool takes_layout(TcSpan word) {
  return tc_span_is(word, "tensor") || tc_span_is(word, "!ttg.memdesc") || tc_span_is(word, "!tt.memdesc");
}

static TcIrToken read_token(const char *line, const char *at, const char *end, bool is_in_tensor) {
  if (is_in_tensor && tc_starts_with(at, ", #")) {
    const char *after = skip_word(at + strlen(", #"));
    if (*after == '<') after = skip_brackets(after, end, '<', '>');
    return (TcIrToken){.text = {at, (size_t)(after - at)}, .kind = TC_IR_LAYOUT};
  }
  const char *after = skip_word(strchr("%#!@^", *at) ? at + 1 : at);
  TcSpan text = {at, after > at ? (size_t)(after - at) : 1};
  if (*at != '%') return (TcIrToken){.text = text, .kind = TC_IR_WORD};
  return (TcIrToken){.text = text, .kind = is_definition(line, text) ? TC_IR_DEFINITION : TC_IR_USE};
}

static void read_tokens(TcArena *arena, TcIrLine *line) {
  const char *end = line->text + strlen(line->text);
  int depth = 0;
  int tensor_depth = -1;
  for (const char *at = line->text + strspn(line->text, " \t"); at < end; at += strspn(at, " \t\r")) {
    TcIrToken token = read_token(line->text, at, end, depth == tensor_depth);
    if (line->tokens.count == MOST_TOKENS) token = (TcIrToken){.text = tc_span(at)};
    TC_PUSH(arena, &line->tokens, token);
    depth += (*at == '<') - (*at == '>');
    at += token.text.length;
    if (token.text.start[0] == '>' && depth < tensor_depth) tensor_depth = -1;
    if (takes_layout(token.text) && *at == '<') tensor_depth = depth + 1;
  }
}

static void hash_tokens(TcIrLine *line) {
  for (int i = 0; i < line->tokens.count; i++) {
    const TcIrToken *token = &line->tokens.items[i];
    uint64_t *hash = token->kind == TC_IR_LAYOUT ? &line->layouts : &line->form;
    bool is_value = token->kind == TC_IR_DEFINITION || token->kind == TC_IR_USE;
    *hash = XXH3_64bits_withSeed(token->text.start, is_value ? 1 : token->text.length, *hash);
    if (line->op && token->kind != TC_IR_LAYOUT) {
      line->operands = XXH3_64bits_withSeed(token->text.start, is_value ? 1 : token->text.length, line->operands);
    } else if (token->kind == TC_IR_WORD && !strchr(":=,\"0123456789", token->text.start[0])) {
      line->op = XXH3_64bits(token->text.start, token->text.length);
      const char *dot = memchr(token->text.start, '.', token->text.length);
      line->is_constant = dot && (tc_starts_with(dot, ".const") || tc_starts_with(dot, ".mlir.const"));
    }
  }
}

static bool converts_layout(const TcIrLine *line) {
  enum { NAME = 2, OPERAND };
  if (line->tokens.count <= OPERAND || line->tokens.items[OPERAND].kind != TC_IR_USE) return false;
  TcSpan name = line->tokens.items[NAME].text;
  return tc_span_is(name, "ttg.convert_layout") || tc_span_is(name, "triton_gpu.convert_layout");
}

static bool defines_layout(const char *text) {
  const char *value = text[0] == '#' ? skip_word(text + 1) : "";
  return tc_starts_with(value, " = #ttg.") || tc_starts_with(value, " = #ttng.") ||
         tc_starts_with(value, " = #triton_gpu.");
}

// `definitions` takes each name to the token that last defined it.
static void tie_values(TcMap *definitions, TcIrLine *line) {
  const TcIrToken *last_use = NULL;
  for (int i = 0; i < line->tokens.count; i++) {
    TcIrToken *token = &line->tokens.items[i];
    const TcIrToken *definition = token->kind == TC_IR_USE ? tc_map_get(definitions, token->text) : NULL;
    if (!definition) continue;
    token->definer = definition->definer;
    token->position = definition->position;
    last_use = token;
  }
  for (int i = 0, position = 0; i < line->tokens.count; i++) {
    TcIrToken *token = &line->tokens.items[i];
    if (token->kind != TC_IR_DEFINITION) continue;
    token->definer = line;
    token->position = position++;
    tc_map_put(definitions, token->text, line->is_layout && last_use ? last_use : token);
  }
}

TcIrLines tc_read_ir_lines(TcArena *arena, const TcContext *context) {
  TcIrLines lines = {0};
  TcMap definitions = {0};
  int number = context->first_line;
  for (const char *at = context->text; *at; number++) {
    const char *end = at + strcspn(at, "\n");
    const char *start = at + strspn(at, " \t\r");
    if (start < end && !tc_starts_with(start, "#loc") && !tc_starts_with(start, "//")) {
      TcIrLine *line = TC_NEW(arena, TcIrLine);
      *line = (TcIrLine){.number = number, .text = without_locations(arena, at, end)};
      read_tokens(arena, line);
      hash_tokens(line);
      line->is_layout = converts_layout(line) || defines_layout(line->text);
      tie_values(&definitions, line);
      TC_PUSH(arena, &lines, line);
    }
    at = *end ? end + 1 : end;
  }
  tc_map_free(&definitions);
  return lines;
}

const char *tc_ir_line_text(TcArena *arena, const TcContext *context, int number) {
  const char *at = context->text;
  for (int line = context->first_line; line < number && *at; at++) line += *at == '\n';
  at += strspn(at, " \t");
  return number < context->first_line ? "" : without_locations(arena, at, at + strcspn(at, "\n"));
}
