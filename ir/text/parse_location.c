// Locations. They only serve messages, so one that we cannot make sense of is dropped and is no error.
#include "ir/text/parser_state.h"

static const TcLocation nowhere = {0};

bool tc_skip_location(TcParser *parser) {
  return !tc_accept(parser, "loc") || tc_skip_bracketed(parser);
}

bool tc_parse_op_location(TcParser *parser, TcOp *op) {
  if (!tc_at(parser, "loc")) return true;
  TC_PUSH(parser->arena, &parser->state->location_uses, (TcLocationUse){op, parser->cursor});
  return tc_skip_location(parser);
}

static const TcLocation *read_location(TcParser *parser);

static const TcLocation *read_wrapped(TcParser *parser) {
  return tc_accept(parser, "loc") && tc_accept(parser, "(") ? read_location(parser) : &nowhere;
}

static const TcLocation *read_alias(TcParser *parser) {
  TcSpan name;
  TcAlias *alias = tc_parse_sigil_name(parser, '#', &name) ? tc_map_get(&parser->state->aliases, name) : NULL;
  if (!alias) return &nowhere;
  if (!alias->location) {
    alias->location = &nowhere; // Ends a cycle.
    TcParser definition = *parser;
    definition.cursor = alias->start;
    alias->location = read_wrapped(&definition);
  }
  return alias->location;
}

static const TcLocation *read_call_site(TcParser *parser) {
  const TcLocation *callee = read_location(parser);
  const TcLocation *caller = tc_accept(parser, "at") ? read_location(parser) : &nowhere;
  tc_accept(parser, ")");
  if (!callee->file) return caller;
  if (!caller->file) return callee;
  TcLocation *inlined = tc_arena_copy(parser->arena, callee, sizeof *callee);
  inlined->caller = caller->caller ? caller->caller : caller;
  return inlined;
}

static const TcLocation *read_fused(TcParser *parser) {
  const TcLocation *first = &nowhere;
  if ((tc_at(parser, "<") && !tc_skip_bracketed(parser)) || !tc_accept(parser, "[")) return first;
  do {
    const TcLocation *part = read_location(parser);
    if (!first->file) first = part;
  } while (tc_accept(parser, ","));
  tc_accept(parser, "]");
  return first;
}

// "file":line:column, or "name"(location)
static const TcLocation *read_named(TcParser *parser) {
  const char *name = tc_parse_string(parser);
  if (name && tc_accept(parser, "(")) {
    const TcLocation *child = read_location(parser);
    tc_accept(parser, ")");
    return child;
  }
  int64_t line = 0;
  int64_t column = 0;
  if (!name || !tc_accept(parser, ":") || !tc_parse_int(parser, &line)) return &nowhere;
  if (tc_accept(parser, ":")) tc_parse_int(parser, &column);
  if (tc_accept(parser, "to")) parser->cursor += strspn(parser->cursor, " :0123456789");
  return tc_arena_copy(parser->arena, &(TcLocation){name, (int)line, (int)column, NULL}, sizeof(TcLocation));
}

static const TcLocation *read_location(TcParser *parser) {
  if (!tc_nest(parser)) return &nowhere;
  const TcLocation *location = &nowhere;
  if (tc_at(parser, "#")) {
    location = read_alias(parser);
  } else if (tc_at(parser, "\"")) {
    location = read_named(parser);
  } else if (tc_accept(parser, "callsite") && tc_accept(parser, "(")) {
    location = read_call_site(parser);
  } else if (tc_accept(parser, "fused")) {
    location = read_fused(parser);
  } else {
    tc_accept(parser, "unknown");
  }
  tc_unnest(parser);
  return location;
}

void tc_resolve_locations(TcParser *parser) {
  TcParser reader = *parser;
  for (int i = 0; i < parser->state->location_uses.count; i++) {
    TcLocationUse use = parser->state->location_uses.items[i];
    reader.cursor = use.start;
    const TcLocation *location = read_wrapped(&reader);
    if (location->file) use.op->origin.location = location;
  }
  tc_forget_parse_error(parser);
}
