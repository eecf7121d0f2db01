// A PTX file, as a module of functions that have an op for each statement.
#include <ctype.h>
#include <stdlib.h>

#include "ir/dialects/llvm/ptx_text.h"
#include "ir/text/parser_state.h"

typedef struct PlaceUse {
  TcLocation *location;
  int64_t file;
} PlaceUse;

typedef struct Reader {
  TcContext *context;
  TcArena *arena;
  TcError *error;
  const char *text; // Without comments, but with the offsets of the context's.
  const char *at;
  const char *line_start;
  int line;
  const TcLocation *location; // Of the last .loc.
  TC_LIST(PlaceUse) places;   // Files are named after their uses.
  TcMap files;
} Reader;

bool tc_is_ptx(const char *text) {
  for (;;) {
    text += strspn(text, " \t\r\n");
    const char *close = tc_starts_with(text, "/*") ? strstr(text, "*/") : NULL;
    if (!close && !tc_starts_with(text, "//")) return tc_starts_with(text, ".version");
    text = close ? close + 2 : text + strcspn(text, "\n");
  }
}

static TcOrigin origin_at(Reader *reader, const char *at) {
  for (const char *end; (end = memchr(reader->line_start, '\n', (size_t)(at - reader->line_start)));) {
    reader->line_start = end + 1;
    reader->line++;
  }
  return (TcOrigin){reader->line, (int)(at - reader->line_start) + 1, reader->location};
}

static bool fail(Reader *reader, const char *at, const char *expected) {
  tc_error(reader->error, "expected %s in this PTX", expected);
  tc_context_locate(reader->context, origin_at(reader, at), reader->error);
  return false;
}

static char peek(Reader *reader) {
  reader->at += strspn(reader->at, " \t\r\n");
  return *reader->at;
}

static bool accept(Reader *reader, const char *token) {
  peek(reader);
  if (!tc_starts_with(reader->at, token)) return false;
  char next = reader->at[strlen(token)];
  if (token[0] == '.' && (isalnum((unsigned char)next) || next == '_')) return false;
  reader->at += strlen(token);
  return true;
}

static int64_t take_number(const char **at) {
  char *end = NULL;
  int64_t number = strtoll(*at, &end, 10);
  *at = end;
  return number < 0 || number > INT32_MAX ? 0 : number;
}

static const TcAttr *string_attr(const Reader *reader, TcSpan text) {
  const char *string = tc_arena_string(reader->arena, text.start, text.length);
  return tc_attr_new(reader->context, (TcAttr){.kind = TC_ATTR_STRING, .string = string});
}

static TcOp *append(Reader *reader, TcBlock *block, TcOpId id, const char *start) {
  TcOpDraft draft = {.origin = origin_at(reader, start)};
  TcOp *op = tc_op_create(reader->context, tc_op_info(reader->context, id), &draft);
  tc_op_move(op, block, NULL);
  return op;
}

static TcLocation *read_place(Reader *reader, const char **at) {
  TcLocation *location = TC_NEW(reader->arena, TcLocation);
  TC_PUSH(reader->arena, &reader->places, (PlaceUse){location, take_number(at)});
  location->line = (int)take_number(at);
  location->column = (int)take_number(at);
  return location;
}

// `.loc 2 107 3, function_name $L__info_string0, inlined_at 1 7 230`
static void read_location(Reader *reader, TcSpan statement) {
  const char *at = tc_arena_string(reader->arena, statement.start, statement.length) + strlen(".loc");
  TcLocation *location = read_place(reader, &at);
  if ((at = strstr(at, "inlined_at"))) {
    at += strlen("inlined_at");
    location->caller = read_place(reader, &at);
  }
  reader->location = location->line > 0 ? location : NULL;
}

static void read_file_name(Reader *reader) {
  int64_t number = take_number(&reader->at);
  if (!accept(reader, "\"")) return;
  const int64_t *key = tc_arena_copy(reader->arena, &number, sizeof number);
  tc_map_put(&reader->files, (TcSpan){(const char *)key, sizeof *key},
             tc_arena_string(reader->arena, reader->at, strcspn(reader->at, "\"\n")));
}

static bool read_body(Reader *reader, TcBlock *body) {
  for (int depth = 1;;) {
    TcSpan statement = tc_ptx_next_statement(&reader->at);
    if (statement.length == 0) return fail(reader, reader->at, "'}'");
    depth += tc_span_is(statement, "{") - tc_span_is(statement, "}");
    if (depth == 0) break;
    if (tc_starts_with(statement.start, ".loc") && isspace((unsigned char)statement.start[strlen(".loc")])) {
      read_location(reader, statement);
    } else {
      tc_op_set_attr(append(reader, body, TC_OP_PTX_STATEMENT, statement.start), "text",
                     string_attr(reader, statement));
    }
  }
  reader->location = NULL;
  return true;
}

typedef struct Parameters {
  TcAttrList texts;
  TcTypeList types;
  TcAttrList attributes;
} Parameters;

static void add_parameter(Reader *reader, Parameters *parameters, TcSpan text, const TcPtxDeclaration *declaration) {
  TcContext *context = reader->context;
  TcScalarType scalar = declaration->type.scalar;
  const TcType *type = scalar.format ? tc_type_float(context, scalar.format) : tc_type_integer(context, scalar.width);
  TcAttr dictionary = {.kind = TC_ATTR_DICTIONARY, .entries = {0}};
  if (declaration->is_array) tc_attr_dict_set(reader->arena, &dictionary.entries, "llvm.byval", tc_attr_unit(context));
  if (declaration->is_array || declaration->is_pointer) type = tc_llvm_pointer_in(context);
  TC_PUSH(reader->arena, &parameters->texts, string_attr(reader, text));
  TC_PUSH(reader->arena, &parameters->types, type);
  TC_PUSH(reader->arena, &parameters->attributes, tc_attr_new(context, dictionary));
}

static bool read_parameters(Reader *reader, Parameters *parameters) {
  if (!accept(reader, "(") || accept(reader, ")")) return true;
  do {
    peek(reader);
    TcSpan text = {reader->at, strcspn(reader->at, ",)")};
    TcPtxDeclarations declared = {0};
    if (!tc_ptx_parse_declarations(reader->arena, text, &declared)) return fail(reader, text.start, "a parameter");
    add_parameter(reader, parameters, text, declared.items);
    reader->at += text.length;
  } while (accept(reader, ","));
  return accept(reader, ")") || fail(reader, reader->at, "')'");
}

static const TcAttr *read_sizes(Reader *reader) {
  TcIntList sizes = {0};
  do {
    TC_PUSH(reader->arena, &sizes, take_number(&reader->at));
  } while (accept(reader, ","));
  return tc_attr_int_array(reader->context, 32, sizes);
}

static void read_directives(Reader *reader, TcAttrDict *attributes) {
  static const struct {
    const char *directive;
    const char *attribute;
  } kept[] = {{".reqntid", "nvvm.reqntid"}, {".maxntid", "nvvm.maxntid"}, {".reqnctapercluster", "nvvm.cluster_dim"}};
  while (peek(reader) == '.') {
    const char *start = reader->at;
    for (int i = 0; i < TC_COUNT(kept); i++) {
      if (accept(reader, kept[i].directive))
        tc_attr_dict_set(reader->arena, attributes, kept[i].attribute, read_sizes(reader));
    }
    if (reader->at == start) reader->at += 1 + strcspn(reader->at + 1, ".{;");
  }
}

static bool read_function(Reader *reader, TcBlock *module, bool is_kernel) {
  TcContext *context = reader->context;
  const char *start = reader->at;
  Parameters returned = {0};
  Parameters parameters = {0};
  if (!read_parameters(reader, &returned)) return false;
  peek(reader);
  TcSpan name = {reader->at, strcspn(reader->at, " \t\r\n(;{")};
  if (name.length == 0) return fail(reader, name.start, "a function's name");
  reader->at += name.length;
  TcAttrDict directives = {0};
  if (!read_parameters(reader, &parameters)) return false;
  read_directives(reader, &directives);
  if (accept(reader, ";")) return true;
  if (!accept(reader, "{")) return fail(reader, reader->at, "'{'");

  TcOp *function = append(reader, module, TC_OP_PTX_FUNC, start);
  function->attributes = directives;
  tc_op_set_attr(function, "sym_name", string_attr(reader, name));
  tc_op_set_attr(function, "function_type",
                 tc_attr_type(context, tc_type_function(context, parameters.types, (TcTypeList){0})));
  tc_op_set_attr(function, "arg_attrs", tc_attr_array(context, parameters.attributes));
  tc_op_set_attr(function, "parameters", tc_attr_array(context, parameters.texts));
  tc_op_set_attr(function, "returned", tc_attr_array(context, returned.texts));
  if (is_kernel) tc_op_set_attr(function, "nvvm.kernel", tc_attr_unit(context));
  if (!is_kernel) tc_op_set_attr(function, "sym_visibility", tc_attr_text(context, TC_ATTR_STRING, "private"));
  return read_body(reader, tc_region_add_block(context, function->regions.items[0], parameters.types));
}

static bool read_item(Reader *reader, TcBlock *module) {
  const char *start = reader->at;
  bool is_file = accept(reader, ".file");
  if (is_file) read_file_name(reader);
  if (is_file || accept(reader, ".version") || accept(reader, ".target") || accept(reader, ".address_size")) {
    if (tc_starts_with(start, ".address_size") && take_number(&reader->at) != 64)
      return fail(reader, start, "addresses of 64 bits");
    reader->at += strcspn(reader->at, "\n");
    return true;
  }
  if (accept(reader, ".section")) {
    reader->at += strcspn(reader->at, "}");
    return accept(reader, "}") || fail(reader, reader->at, "'}'");
  }
  while (accept(reader, ".visible") || accept(reader, ".extern") || accept(reader, ".weak")) continue;
  if (accept(reader, ".entry")) return read_function(reader, module, true);
  if (accept(reader, ".func")) return read_function(reader, module, false);
  if (*start != '.') return fail(reader, start, "a directive");
  TcSpan text = {start, strcspn(start, ";")};
  reader->at = start + text.length;
  tc_op_set_attr(append(reader, module, TC_OP_PTX_VARIABLE, start), "text", string_attr(reader, text));
  return accept(reader, ";") || fail(reader, reader->at, "';'");
}

bool tc_parse_ptx(TcOp *module, TcError *error) {
  TcContext *context = module->context;
  Reader reader = {context, &context->arena, error, tc_ptx_without_comments(&context->arena, context->text),
                   .line = context->first_line};
  reader.at = reader.line_start = reader.text;
  bool ok = true;
  while (ok && peek(&reader)) ok = read_item(&reader, tc_op_body(module, 0));
  for (int i = 0; i < reader.places.count; i++) {
    const PlaceUse *use = &reader.places.items[i];
    const char *file = tc_map_get(&reader.files, (TcSpan){(const char *)&use->file, sizeof use->file});
    use->location->file = file ? file : "<unknown file>";
  }
  tc_map_free(&reader.files);
  return ok;
}
