// The names of values and blocks, including those used before they are defined.
#include <ctype.h>
#include <stdlib.h>

#include "ir/text/parser_state.h"

typedef struct ForwardUse {
  const char *at;
  int number;
  TcValue *placeholder;
} ForwardUse;

typedef struct Name {
  TcSpan text;
  TcValueList values; // Empty while the name is not defined.
  bool is_lost;
  TC_LIST(ForwardUse) forward_uses;
} Name;

typedef struct Label {
  TcSpan text;
  TcBlock *block;
} Label;

typedef struct TcScope {
  struct TcScope *outer;
  struct TcScope *isolated; // The nearest isolated scope, which holds the names.
  TcMap names;
  TC_LIST(Name *) used_early;
  TC_LIST(Name *) defined;
  TcMap blocks;
  TC_LIST(Label) labels;
} TcScope;

void tc_enter_scope(TcParser *parser, bool is_isolated) {
  TcScope *scope = tc_allocate(sizeof *scope);
  scope->outer = parser->state->scope;
  scope->isolated = is_isolated || !scope->outer ? scope : scope->outer->isolated;
  parser->state->scope = scope;
}

static bool fail_on_lost(TcParser *parser, const Name *name, const char *at) {
  return tc_parse_unsupported_at(parser, at, "%.*s comes from an op that is not supported", TC_SPAN_ARGS(name->text));
}

static bool check_all_defined(TcParser *parser, const TcScope *scope) {
  for (int i = 0; i < scope->labels.count; i++) {
    Label label = scope->labels.items[i];
    if (label.block->region) continue;
    return tc_parse_fail_at(parser, label.text.start, "the block %.*s is not defined", TC_SPAN_ARGS(label.text));
  }
  for (int i = 0; i < scope->used_early.count; i++) {
    const Name *name = scope->used_early.items[i];
    for (int j = 0; j < name->forward_uses.count; j++) {
      ForwardUse use = name->forward_uses.items[j];
      if (!use.placeholder->uses) continue;
      if (name->is_lost) return fail_on_lost(parser, name, use.at);
      return tc_parse_fail_at(parser, use.at, "%.*s is not defined", TC_SPAN_ARGS(name->text));
    }
  }
  return true;
}

bool tc_leave_scope(TcParser *parser, bool ok) {
  TcScope *scope = parser->state->scope;
  ok = ok && check_all_defined(parser, scope);
  for (int i = 0; i < scope->defined.count; i++) scope->defined.items[i]->values = (TcValueList){0};
  parser->state->scope = scope->outer;
  tc_map_free(&scope->names);
  tc_map_free(&scope->blocks);
  free((void *)scope->defined.items);
  free(scope);
  return ok;
}

static Name *find_name(TcParser *parser, TcSpan text) {
  TcMap *names = &parser->state->scope->isolated->names;
  Name *name = tc_map_get(names, text);
  if (!name) {
    name = tc_arena_copy(parser->arena, &(Name){.text = text}, sizeof *name);
    tc_map_put(names, text, name);
  }
  return name;
}

static bool resolve_forward_use(TcParser *parser, const Name *name, ForwardUse use) {
  if (!use.placeholder->uses) return true;
  if (use.number >= name->values.count) {
    return tc_parse_fail_at(parser, use.at, "%.*s has no result %d", TC_SPAN_ARGS(name->text), use.number);
  }
  TcValue *value = name->values.items[use.number];
  if (use.placeholder->type && use.placeholder->type != value->type) {
    return tc_parse_fail_at(parser, use.at, "%.*s has type %s, not %s", TC_SPAN_ARGS(name->text), value->type->spelling,
                            use.placeholder->type->spelling);
  }
  tc_value_replace_uses(use.placeholder, value);
  return true;
}

bool tc_define_values(TcParser *parser, TcSpan text, TcValueList values) {
  Name *name = find_name(parser, text);
  if (name->values.count > 0)
    return tc_parse_fail_at(parser, text.start, "%.*s is already defined", TC_SPAN_ARGS(text));
  name->values = values;
  name->is_lost = false;
  TC_PUSH(NULL, &parser->state->scope->defined, name);
  const char *bare = tc_arena_string(parser->arena, text.start + 1, text.length - 1);
  for (int i = 0; i < values.count; i++) {
    values.items[i]->name = values.count == 1 ? bare : tc_arena_format(parser->arena, "%s#%d", bare, i);
  }
  for (int i = 0; i < name->forward_uses.count; i++) {
    if (!resolve_forward_use(parser, name, name->forward_uses.items[i])) return false;
  }
  name->forward_uses.count = 0;
  return true;
}

void tc_lose_value(TcParser *parser, TcSpan name) {
  find_name(parser, name)->is_lost = true;
}

TcValue *tc_parse_operand(TcParser *parser) {
  TcSpan text;
  if (!tc_parse_sigil_name(parser, '%', &text)) return NULL;
  int64_t number = 0;
  if (parser->cursor[0] == '#' && isdigit((unsigned char)parser->cursor[1])) {
    parser->cursor++;
    if (!tc_parse_int(parser, &number)) return NULL;
  }
  Name *name = find_name(parser, text);
  if (number < name->values.count) return name->values.items[number];
  if (name->is_lost) {
    fail_on_lost(parser, name, text.start);
    return NULL;
  }
  if (name->values.count > 0 || number > INT32_MAX) {
    tc_parse_fail_at(parser, text.start, "%.*s has no result %lld", TC_SPAN_ARGS(text), (long long)number);
    return NULL;
  }

  TcValue *placeholder = tc_value_create(parser->context, NULL);
  placeholder->name = tc_arena_string(parser->arena, text.start + 1, text.length - 1);
  if (name->forward_uses.count == 0) TC_PUSH(parser->arena, &parser->state->scope->isolated->used_early, name);
  TC_PUSH(parser->arena, &name->forward_uses, (ForwardUse){text.start, (int)number, placeholder});
  return placeholder;
}

TcBlock *tc_block_named(TcParser *parser, TcSpan name) {
  TcScope *scope = parser->state->scope;
  TcBlock *block = tc_map_get(&scope->blocks, name);
  if (!block) {
    block = tc_block_create(parser->context);
    tc_map_put(&scope->blocks, name, block);
    TC_PUSH(parser->arena, &scope->labels, (Label){name, block});
  }
  return block;
}
