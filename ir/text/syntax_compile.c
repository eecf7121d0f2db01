// Format strings to elements. A malformed format is a bug in a row, which a test of all rows meets first.
#include <assert.h>
#include <ctype.h>

#include "ir/text/syntax.h"

typedef struct Compiler {
  TcArena *arena;
  const TcOpInfo *info;
  TcSyntax *syntax;
  const char *cursor;
  int regions;
  int successors;
} Compiler;

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

static bool accept(Compiler *compiler, const char *word) {
  size_t length = strlen(word);
  if (!tc_starts_with(compiler->cursor, word)) return false;
  if (is_name_character(word[length - 1]) && is_name_character(compiler->cursor[length])) return false;
  compiler->cursor += length;
  return true;
}

static void expect(Compiler *compiler, const char *word) {
  bool found = accept(compiler, word);
  assert(found && "a directive is malformed");
}

static TcSpan take_name(Compiler *compiler) {
  TcSpan name = {compiler->cursor, 0};
  while (is_name_character(name.start[name.length])) name.length++;
  compiler->cursor += name.length;
  return name;
}

static TcGroupRef take_group(Compiler *compiler) {
  expect(compiler, "$");
  TcGroupRef group;
  bool found = tc_find_group(compiler->info, take_name(compiler), &group);
  assert(found && "a format names an unknown group");
  return group;
}

static TcGroupRef take_operands(Compiler *compiler) {
  TcGroupRef group = take_group(compiler);
  assert(!group.is_result && "a format spells a result");
  compiler->syntax->operand_groups |= 1U << group.index;
  return group;
}

// NULL, with nothing consumed, if the variable is not an attribute.
static const TcField *take_attribute(Compiler *compiler) {
  const char *start = compiler->cursor;
  expect(compiler, "$");
  int index = tc_field_index(compiler->info->attributes, take_name(compiler));
  if (index < 0) {
    compiler->cursor = start;
    return NULL;
  }
  const TcField *field = &compiler->info->attributes.items[index];
  TC_PUSH(compiler->arena, &compiler->syntax->attributes, field->name);
  return field;
}

static TcElement take_literal(Compiler *compiler) {
  TcSpan text = take_name(compiler);
  if (text.length == 0) {
    text.length = tc_starts_with(text.start, "->") ? 2 : 1;
    compiler->cursor += text.length;
  }
  return (TcElement){TC_ELEMENT_LITERAL, .literal = tc_arena_string(compiler->arena, text.start, text.length)};
}

static TcElement take_call(Compiler *compiler, TcElementKind kind) {
  TcElement element = {.kind = kind};
  element.group = kind == TC_ELEMENT_TYPE ? take_group(compiler) : take_operands(compiler);
  if (kind == TC_ELEMENT_BRANCH) element.position = compiler->successors++;
  if (kind == TC_ELEMENT_MIXED) {
    expect(compiler, ", ");
    element.attribute = take_attribute(compiler);
    assert(element.attribute && "mixed needs a declared attribute");
  }
  expect(compiler, ")");
  return element;
}

static TcElementList take_elements(Compiler *compiler);

static TcElement take_element(Compiler *compiler) {
  if (*compiler->cursor == '$') {
    const TcField *attribute = take_attribute(compiler);
    if (attribute) return (TcElement){TC_ELEMENT_ATTRIBUTE, .attribute = attribute};
    return (TcElement){TC_ELEMENT_OPERANDS, .group = take_operands(compiler)};
  }
  if (accept(compiler, "{")) {
    TcElement group = {TC_ELEMENT_OPTIONAL, .children = take_elements(compiler)};
    expect(compiler, "}");
    return group;
  }
  if (accept(compiler, "type(")) return take_call(compiler, TC_ELEMENT_TYPE);
  if (accept(compiler, "mixed(")) return take_call(compiler, TC_ELEMENT_MIXED);
  if (accept(compiler, "branch(")) return take_call(compiler, TC_ELEMENT_BRANCH);
  if (accept(compiler, "functional-type")) return (TcElement){.kind = TC_ELEMENT_FUNCTION_TYPE};
  if (accept(compiler, "region")) return (TcElement){TC_ELEMENT_REGION, .position = compiler->regions++};
  if (accept(compiler, "attr-dict")) {
    compiler->syntax->has_attr_dict = true;
    return (TcElement){.kind = accept(compiler, "-with-keyword") ? TC_ELEMENT_KEYWORD_DICT : TC_ELEMENT_ATTR_DICT};
  }
  if (accept(compiler, "custom")) {
    assert(compiler->info->def->parse && "custom needs a parse hook");
    compiler->syntax->has_custom = true;
    return (TcElement){.kind = TC_ELEMENT_CUSTOM};
  }
  return take_literal(compiler);
}

static TcElementList take_elements(Compiler *compiler) {
  TcElementList elements = {0};
  for (;;) {
    bool follows_space = *compiler->cursor == ' ';
    compiler->cursor += strspn(compiler->cursor, " `");
    if (*compiler->cursor == '\0' || *compiler->cursor == '}') return elements;
    TcElement element = take_element(compiler);
    element.follows_space = follows_space;
    TC_PUSH(compiler->arena, &elements, element);
  }
}

const TcSyntax *tc_syntax_compile(TcArena *arena, const TcOpInfo *info, const char *format) {
  Compiler compiler = {.arena = arena, .info = info, .syntax = TC_NEW(arena, TcSyntax), .cursor = format};
  TcElementList elements = take_elements(&compiler);
  assert(*compiler.cursor == '\0' && "a format closes a group that it never opened");
  // A space follows the op's name, unless a parenthesis does or a hook decides.
  if (elements.count > 0)
    elements.items[0].follows_space = *format != '(' && elements.items[0].kind != TC_ELEMENT_CUSTOM;
  compiler.syntax->elements = elements;
  return compiler.syntax;
}
