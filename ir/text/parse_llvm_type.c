// The pointers, structs and arrays of the LLVM dialect.
#include <ctype.h>

#include "ir/dialects/llvm/llvm_types.h"
#include "ir/text/parser_state.h"

static bool append_member(TcParser *parser, TcType *draft) {
  static const char *const inner_names[] = {"llvm.ptr", "llvm.struct", "llvm.array", "llvm.void", "llvm.func"};
  const char *name = NULL;
  for (int i = 0; !name && i < TC_COUNT(inner_names); i++) {
    if (tc_accept(parser, inner_names[i] + strlen("llvm."))) name = inner_names[i];
  }
  const TcType *member = NULL;
  if (!name || *parser->cursor == '<') {
    member = tc_parse_type_named(parser, name);
  } else if (name == inner_names[0]) {
    member = tc_llvm_pointer_in(parser->context);
  } else {
    member = tc_type_get(parser->context, &(TcType){.kind = TC_TYPE_DIALECT, .name = name});
  }
  if (member) TC_PUSH(parser->arena, &draft->inputs, member);
  return member != NULL;
}

static bool parse_pointer(TcParser *parser, TcType *draft) {
  draft->width = 64;
  if (*parser->cursor != '<') return true;
  const char *start = parser->cursor++;
  if (!isdigit((unsigned char)tc_peek(parser)))
    return tc_parse_unsupported_at(parser, start, "typed pointers, as LLVM had before 17, are not supported");
  int64_t space = 0;
  if (!tc_parse_int(parser, &space)) return false;
  if (space != 0) draft->parameters = tc_arena_format(parser->arena, "%lld", (long long)space);
  return tc_expect(parser, ">");
}

static bool parse_array(TcParser *parser, TcType *draft) {
  const char *start = parser->cursor;
  if (!tc_expect(parser, "<") || !tc_parse_int(parser, &draft->repeats) || !tc_expect(parser, "x") ||
      !append_member(parser, draft))
    return false;
  if (draft->repeats < 0 || !tc_llvm_finish_aggregate(parser->arena, draft, false))
    return tc_parse_fail_at(parser, start, "this array's size is negative, or over the limit of 2^40 bytes");
  return tc_expect(parser, ">");
}

static bool parse_struct(TcParser *parser, TcType *draft) {
  if (!tc_expect(parser, "<")) return false;
  if (tc_at(parser, "\"")) return tc_parse_unsupported_at(parser, parser->cursor, "named structs are not supported");
  bool is_packed = tc_accept(parser, "packed");
  if (!tc_expect(parser, "(")) return false;
  while (!tc_accept(parser, ")")) {
    if ((draft->inputs.count > 0 && !tc_expect(parser, ",")) || !append_member(parser, draft)) return false;
  }
  return tc_llvm_finish_aggregate(parser->arena, draft, is_packed) && tc_expect(parser, ">");
}

bool tc_parse_llvm_type(TcParser *parser, TcType *draft, bool *is_known) {
  *is_known = true;
  if (strcmp(draft->name, "llvm.ptr") == 0) return parse_pointer(parser, draft);
  if (strcmp(draft->name, "llvm.array") == 0) return parse_array(parser, draft);
  if (strcmp(draft->name, "llvm.struct") == 0) return parse_struct(parser, draft);
  *is_known = false;
  return false;
}
