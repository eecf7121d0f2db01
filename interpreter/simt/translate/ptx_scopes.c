// The names of PTX, and the walk over its statements.
#include <ctype.h>
#include <stdlib.h>

#include "interpreter/simt/translate/ptx_decoder.h"

void tc_ptx_open_scope(TcPtxDecoder *decoder) {
  TcPtxScope *scope = TC_NEW(&decoder->builder->scratch, TcPtxScope);
  scope->outer = decoder->scope;
  decoder->scope = scope;
}

void tc_ptx_close_scope(TcPtxDecoder *decoder) {
  tc_map_free(&decoder->scope->names);
  tc_map_free(&decoder->scope->labels);
  decoder->scope = decoder->scope->outer;
}

static TcPtxName *define_in(TcPtxDecoder *decoder, TcMap *map, TcSpan name, TcPtxName meaning) {
  TcPtxName *kept = tc_arena_copy(&decoder->builder->scratch, &meaning, sizeof meaning);
  tc_map_put(map, name, kept);
  return kept;
}

TcPtxName *tc_ptx_define(TcPtxDecoder *decoder, TcSpan name, TcPtxName meaning) {
  return define_in(decoder, &decoder->scope->names, name, meaning);
}

// A range is kept under its prefix and a `<`, which no name has.
static TcSpan range_key(TcPtxDecoder *decoder, TcSpan prefix) {
  return tc_span(tc_arena_format(&decoder->builder->scratch, "%.*s<", TC_SPAN_ARGS(prefix)));
}

static const TcPtxName *find_in_range(TcPtxDecoder *decoder, TcPtxScope *scope, TcSpan name) {
  TcSpan prefix = name;
  while (prefix.length > 0 && isdigit((unsigned char)prefix.start[prefix.length - 1])) prefix.length--;
  const TcPtxName *range = prefix.length < name.length ? tc_map_get(&scope->names, range_key(decoder, prefix)) : NULL;
  if (!range || strtoll(name.start + prefix.length, NULL, 10) >= range->range) return NULL;
  return define_in(decoder, &scope->names, name, (TcPtxName){tc_new_register(decoder->builder), .width = range->width});
}

const TcPtxName *tc_ptx_find(TcPtxDecoder *decoder, TcSpan name) {
  for (TcPtxScope *scope = decoder->scope; scope; scope = scope->outer) {
    const TcPtxName *found = tc_map_get(&scope->names, name);
    if (!found && scope->names.count > 0) found = find_in_range(decoder, scope, name);
    if (found) return found;
  }
  return NULL;
}

const TcPtxName *tc_ptx_find_label(TcPtxDecoder *decoder, TcSpan name) {
  for (TcPtxScope *scope = decoder->scope; scope; scope = scope->outer) {
    const TcPtxName *found = tc_map_get(&scope->labels, name);
    if (found) return found;
  }
  tc_refuse(decoder->builder, "names the label %.*s, which is not defined", TC_SPAN_ARGS(name));
  return NULL;
}

static void declare(TcPtxDecoder *decoder, TcSpan text) {
  TcCodeBuilder *builder = decoder->builder;
  TcPtxDeclarations declarations = {0};
  if (!tc_ptx_parse_declarations(&builder->scratch, text, &declarations))
    tc_refuse(builder, "has a directive that is not supported: '%.*s'", (int)strcspn(text.start, ";\n"), text.start);
  for (int i = 0; i < declarations.count; i++) {
    const TcPtxDeclaration *declared = &declarations.items[i];
    TcPtxName meaning = {.space = declared->space, .size = declared->size, .range = declared->range};
    if (declared->is_register) {
      meaning.width = declared->type.scalar.width * declared->type.count;
      meaning.value = tc_new_register(builder);
    } else if (declared->space == TC_SPACE_SHARED && declarations.count == 1 && decoder->module) {
      meaning.value = tc_shared_variable(builder, builder->op, declared->size, declared->alignment);
    } else if (declared->space == TC_SPACE_LOCAL || declared->space == TC_SPACE_PARAMETER) {
      // The parameters of a call are each thread's own.
      meaning.space = TC_SPACE_LOCAL;
      meaning.value = tc_constant(builder, tc_reserve_local(builder, declared->size, declared->alignment));
    } else {
      tc_refuse(builder, "declares a variable in a way that is not supported");
    }
    tc_ptx_define(decoder, declared->range ? range_key(decoder, declared->name) : declared->name, meaning);
  }
}

static TcSpan label_of(TcSpan text) {
  if (text.start[text.length - 1] != ':') return tc_span("");
  return (TcSpan){text.start, strcspn(text.start, " \t\r\n:")};
}

// A branch may go forward, so a scope's labels are known from its start.
static void define_labels(TcPtxDecoder *decoder, TcPtxLines lines, int first) {
  for (int i = first, depth = 0; i < lines.count && depth >= 0; i++) {
    TcSpan text = lines.items[i].text;
    depth += tc_span_is(text, "{") - tc_span_is(text, "}");
    if (depth == 0 && label_of(text).length > 0)
      define_in(decoder, &decoder->scope->labels, label_of(text), (TcPtxName){.label = tc_new_label(decoder->builder)});
  }
}

// `NAME: .branchtargets A, B`
static void define_targets(TcPtxDecoder *decoder, TcSpan list_label, TcSpan text) {
  TcPtxName *list = tc_map_get(&decoder->scope->labels, list_label);
  TcPtxStatement statement;
  if (!list ||
      !tc_ptx_parse_instruction(&decoder->builder->scratch, (TcSpan){text.start + 1, text.length - 1}, &statement)) {
    tc_refuse(decoder->builder, "has a malformed list of targets");
    return;
  }
  for (int i = 0; i < statement.arguments.count; i++) {
    const TcPtxName *target = tc_ptx_find_label(decoder, statement.arguments.items[i].text);
    if (target) TC_PUSH(&decoder->builder->scratch, &list->targets, target->label);
  }
}

static void decode_instruction(TcPtxDecoder *decoder, TcSpan text) {
  static TcPtxFamily *const families[] = {
      tc_decode_access,      tc_decode_control,    tc_decode_atomic,   tc_decode_barrier,    tc_decode_collective,
      tc_decode_tensor_copy, tc_decode_async_copy, tc_decode_mbarrier, tc_decode_tensor_map, tc_decode_matrix_move,
      tc_decode_mma,         tc_decode_wgmma,      tc_decode_compound, tc_decode_arithmetic,
  };
  TcCodeBuilder *builder = decoder->builder;
  TcPtxStatement *statement = &decoder->statement;
  if (!tc_ptx_parse_instruction(&builder->scratch, text, statement)) {
    tc_refuse(builder, "has malformed PTX: '%.*s'", (int)strcspn(text.start, ";\n"), text.start);
    return;
  }
  decoder->suffixes = &statement->suffixes;
  if (statement->guard.text.length > 0)
    builder->guard = tc_ptx_read_as(decoder, &statement->guard, (TcScalarType){.width = 1});
  for (int i = 0; !families[i](decoder); i++) continue;
  tc_ptx_finish_targets(decoder);
  if (statement->suffixes.count > 0) tc_ptx_refuse(decoder);
  builder->guard = 0;
}

void tc_ptx_decode_lines(TcPtxDecoder *decoder, TcPtxLines lines) {
  TcCodeBuilder *builder = decoder->builder;
  TcPtxScope *outer = decoder->scope;
  tc_ptx_open_scope(decoder);
  define_labels(decoder, lines, 0);
  int depth = 0;
  for (int i = 0; i < lines.count && !builder->kernel->problem; i++) {
    TcSpan text = lines.items[i].text;
    builder->op = lines.items[i].op;
    // What is no instruction counts as reached with the kernel's start.
    bool is_instruction = !strchr("{}.", text.start[0]) && label_of(text).length == 0;
    if (decoder->module)
      TC_PUSH(builder->arena, &builder->kernel->op_places,
              (TcOpPlace){builder->op, is_instruction ? builder->code.count : 0});
    if (tc_span_is(text, "{")) {
      if (++depth > TC_MAX_NESTING) tc_refuse(builder, "nests braces deeper than the limit of %d", TC_MAX_NESTING);
      tc_ptx_open_scope(decoder);
      define_labels(decoder, lines, i + 1);
    } else if (tc_span_is(text, "}")) {
      if (--depth < 0) tc_refuse(builder, "closes a brace that is not open");
      if (depth >= 0) tc_ptx_close_scope(decoder);
    } else if (label_of(text).length > 0) {
      tc_place_label(builder, tc_ptx_find_label(decoder, label_of(text))->label);
    } else if (i > 0 && tc_starts_with(text.start, ".branchtargets")) {
      define_targets(decoder, label_of(lines.items[i - 1].text), text);
    } else if (text.start[0] != '.') {
      decode_instruction(decoder, text);
    } else if (!tc_starts_with(text.start, ".pragma") && !tc_starts_with(text.start, ".loc ")) {
      declare(decoder, text);
    }
  }
  while (decoder->scope != outer) tc_ptx_close_scope(decoder);
}

void tc_decode_inline_ptx(TcCodeBuilder *builder, const char *text, TcAsmOperands operands) {
  TcArena *arena = &builder->scratch;
  TcPtxDecoder decoder = {builder, .return_label = -1};
  tc_ptx_open_scope(&decoder);
  for (int i = 0; i < operands.count; i++) {
    TcPtxName meaning = {operands.items[i].value, .width = operands.items[i].width};
    tc_ptx_define(&decoder, tc_span(tc_arena_format(arena, "$%d", i)), meaning);
  }
  TcPtxLines lines = {0};
  const char *cursor = tc_ptx_without_comments(arena, text);
  for (TcSpan line; (line = tc_ptx_next_statement(&cursor)).length > 0;)
    TC_PUSH(arena, &lines, (TcPtxLine){line, builder->op});
  tc_ptx_decode_lines(&decoder, lines);
  tc_ptx_close_scope(&decoder);
}
