// Reads PTX, a token at a time.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "compiler/runtime/tests/mock_cuda/ptx.h"

typedef struct Parser {
  Gpu *gpu;
  TcError *error;
  const char *rest;
  const char *token; // Empty at the end.
  TcMap globals;     // Of operands, as are the next two.
  TcMap locals;
  TcMap labels;
  Function *function;
} Parser;

static bool is_in_word(char character) {
  return isalnum((unsigned char)character) || (character && strchr("_$%.:", character));
}

static const char *take(Parser *parser) {
  const char *taken = parser->token;
  const char *start = parser->rest + strspn(parser->rest, " \t\n");
  while (tc_starts_with(start, "//")) {
    start += strcspn(start, "\n");
    start += strspn(start, " \t\n");
  }
  const char *end = start + (*start != '\0');
  while (is_in_word(*start) && is_in_word(*end)) end++;
  parser->rest = end;
  parser->token = tc_arena_string(&parser->gpu->arena, start, (size_t)(end - start));
  return taken;
}

static bool at(const Parser *parser, const char *token) {
  return strcmp(parser->token, token) == 0;
}

static bool accept(Parser *parser, const char *token) {
  return at(parser, token) && take(parser);
}

static void skip_past(Parser *parser, const char *token) {
  while (*parser->token && strcmp(take(parser), token) != 0) continue;
}

static Operand define(Parser *parser, TcMap *map, const char *name, Operand operand) {
  tc_map_put(map, tc_span(name), tc_arena_copy(&parser->gpu->arena, &operand, sizeof operand));
  return operand;
}

static bool read_type(const char *word, Type *type) {
  size_t prefix = strcspn(word, "0123456789");
  if (strcmp(word, "pred") == 0) {
    *type = (Type){'u', 1, false};
    return true;
  }
  if (tc_starts_with(word, "e4m3") || tc_starts_with(word, "e5m2")) {
    *type = (Type){word[1], 8, strstr(word, "x2") != NULL};
    return true;
  }
  char kind = tc_starts_with(word, "bf") ? 'B' : tc_starts_with(word, "tf") ? 'T' : word[0];
  if (!word[prefix] || !strchr("bsufBT", kind) || prefix != (isupper(kind) ? 2 : 1)) return false;
  *type = (Type){kind, (int)strtol(word + prefix, NULL, 10), strstr(word, "x2") != NULL};
  return true;
}

static uint64_t read_number(Parser *parser) {
  bool is_negative = accept(parser, "-");
  const char *word = take(parser);
  bool is_float = word[0] == '0' && word[1] && strchr("fFdD", word[1]);
  uint64_t value = is_float ? strtoull(word + 2, NULL, 16) : strtoull(word, NULL, 0);
  return is_negative ? 0 - value : value;
}

typedef struct Declaration {
  const char *name;
  size_t element_size;
  size_t size;
} Declaration;

// `.align 4 .b8 name[16]`, with any other directives before the name.
static Declaration read_declaration(Parser *parser) {
  Type type = {0};
  while (parser->token[0] == '.' || isdigit((unsigned char)parser->token[0])) read_type(take(parser) + 1, &type);
  Declaration declaration = {take(parser), (size_t)type.bits / 8, (size_t)type.bits / 8};
  if (accept(parser, "[")) {
    declaration.size *= at(parser, "]") ? 0 : read_number(parser);
    accept(parser, "]");
  }
  return declaration;
}

static void read_variable(Parser *parser) {
  bool is_shared = at(parser, ".shared");
  Declaration variable = read_declaration(parser);
  uint8_t *bytes = is_shared ? NULL : ptx_allocate(parser->gpu, variable.name, variable.size);
  if (!is_shared) memset(bytes, 0, variable.size);
  define(parser, &parser->globals, variable.name, (Operand){CONSTANT, .value = (uintptr_t)bytes});
  for (; *parser->token && !accept(parser, ";") && bytes; bytes += variable.element_size) {
    while (accept(parser, "=") || accept(parser, "{") || accept(parser, ",")) continue;
    memcpy(bytes, &(uint64_t){read_number(parser)}, variable.element_size);
    accept(parser, "}");
  }
}

static Operand read_frame_variable(Parser *parser) {
  enum { ALIGNMENT = 64 };
  Declaration variable = read_declaration(parser);
  Operand place = {IN_FRAME, (int)variable.size, .value = (uint64_t)parser->function->frame_size};
  parser->function->frame_size += (int)(variable.size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  return define(parser, &parser->locals, variable.name, place);
}

static Operand new_register(Parser *parser, const char *name) {
  return define(parser, &parser->locals, name, (Operand){REGISTER, .number = parser->function->register_count++});
}

// `a<2>` declares a0 and a1.
static void read_registers(Parser *parser) {
  do {
    const char *name = read_declaration(parser).name;
    if (!accept(parser, "<")) {
      new_register(parser, name);
      continue;
    }
    for (int i = 0, count = (int)read_number(parser); i < count; i++)
      new_register(parser, tc_arena_format(&parser->gpu->arena, "%s%d", name, i));
    accept(parser, ">");
  } while (accept(parser, ","));
  skip_past(parser, ";");
}

static Operand look_up(Parser *parser, const char *name) {
  static const char *const specials[] = {"%tid.", "%ctaid.", "%nctaid."};
  for (int i = 0; i < TC_COUNT(specials); i++) {
    if (tc_starts_with(name, specials[i])) return (Operand){SPECIAL, .number = 3 * i + name[strlen(name) - 1] - 'x'};
  }
  const Operand *known = tc_map_get(&parser->locals, tc_span(name));
  if (!known) known = tc_map_get(&parser->globals, tc_span(name));
  if (known) return *known;
  return name[0] == '%' || strcmp(name, "_") == 0 ? new_register(parser, name) : (Operand){CONSTANT, .name = name};
}

static Operand read_operand(Parser *parser) {
  if (accept(parser, "{") || accept(parser, "(")) {
    Operand list = {.kind = LIST};
    while (*parser->token && !accept(parser, "}") && !accept(parser, ")")) {
      Operand part = read_operand(parser);
      TC_PUSH(&parser->gpu->arena, &list.parts, part);
      accept(parser, ",");
    }
    return list;
  }
  if (accept(parser, "[")) {
    Operand address = read_operand(parser);
    if (accept(parser, "+")) address.value += read_number(parser);
    accept(parser, "]");
    return address;
  }
  if (at(parser, "-") || isdigit((unsigned char)parser->token[0]))
    return (Operand){CONSTANT, .value = read_number(parser)};
  return look_up(parser, take(parser));
}

static const Opcode *find_opcode(const char *name) {
  static const Opcode *const tables[] = {ptx_control_opcodes, ptx_integer_opcodes, ptx_float_opcodes, ptx_warp_opcodes};
  for (int i = 0; i < TC_COUNT(tables); i++) {
    for (const Opcode *row = tables[i]; row->name; row++) {
      if (strcmp(row->name, name) == 0) return row;
    }
  }
  return NULL;
}

static bool add_modifier(Parser *parser, Instruction *instruction, const char *word) {
#define MODIFIER_NAME(name) #name,
  static const char *const names[] = {MODIFIERS(MODIFIER_NAME)};
  // Threads run one at a time, and approximations are exact here.
  static const char ignored[] =
      " uni sync aligned rn approx full param local const nc volatile relaxed acquire release "
      "acq_rel sc gpu sys cta v2 v4 idx r clamp row col m8n8 m16n8k32 m16n8k16 m16n8k8 x1 x2 x4 "
      "async ca cg L1 L2 noftz warp ballot ";
  for (int i = 0; i < TC_COUNT(names); i++) {
    if (strcmp(word, names[i]) != 0) continue;
    instruction->modifiers |= UINT64_C(1) << i;
    return true;
  }
  return strstr(ignored, tc_arena_format(&parser->gpu->arena, " %s ", word)) != NULL;
}

// With one, `red` is `atom`.
static void add_unused_result(Parser *parser, Instruction *instruction) {
  memmove(instruction->operands + 1, instruction->operands, (MOST_OPERANDS - 1) * sizeof(Operand));
  instruction->operands[0] = new_register(parser, "_");
}

static bool read_instruction(Parser *parser) {
  Instruction instruction = {.guard = -1};
  if (accept(parser, "@")) {
    instruction.is_guard_negated = accept(parser, "!");
    instruction.guard = read_operand(parser).number;
  }
  const char *text = take(parser);
  char *rest = tc_arena_format(&parser->gpu->arena, "%s", text);
  // A copy is done at once, so there is nothing to wait for. Nor are there caches to have a policy.
  if (tc_starts_with(text, "cp.async.commit_group") || tc_starts_with(text, "cp.async.wait_group") ||
      tc_starts_with(text, "createpolicy.")) {
    skip_past(parser, ";");
    return true;
  }
  instruction.opcode = find_opcode(strsep(&rest, "."));
  if (strcmp(text, "bar.warp.sync") == 0) instruction.opcode = find_opcode("bar.warp");
  bool is_known = instruction.opcode != NULL;
  for (int types = 0; is_known && rest;) {
    char *word = strsep(&rest, ".");
    // There are no clusters, and no caches.
    word[strcspn(word, ":")] = '\0';
    if (types < TC_COUNT(instruction.types) && read_type(word, &instruction.types[types]))
      types++;
    else
      is_known = add_modifier(parser, &instruction, word);
  }
  while (is_known && !accept(parser, ";")) {
    is_known = instruction.operand_count < MOST_OPERANDS && !at(parser, "|") && !at(parser, "!");
    if (is_known) instruction.operands[instruction.operand_count++] = read_operand(parser);
    accept(parser, ",");
  }
  // Its addresses have 64 bits, also those of parameters.
  if (strcmp(text, "mov.b32") == 0 && instruction.operands[1].kind == IN_FRAME) is_known = false;
  if (tc_starts_with(text, "red.")) add_unused_result(parser, &instruction);
  TC_PUSH(&parser->gpu->arena, &parser->function->code, instruction);
  return is_known || tc_error(parser->error, "the simulator does not know %s", text);
}

static void read_label(Parser *parser) {
  const char *word = take(parser);
  const char *name = tc_arena_string(&parser->gpu->arena, word, strlen(word) - 1);
  if (!accept(parser, ".branchtargets")) {
    define(parser, &parser->labels, name, (Operand){CONSTANT, .value = (uint64_t)parser->function->code.count});
    return;
  }
  Operand table = {.kind = LIST};
  do {
    Operand target = read_operand(parser);
    TC_PUSH(&parser->gpu->arena, &table.parts, target);
  } while (accept(parser, ","));
  accept(parser, ";");
  define(parser, &parser->locals, name, table);
}

static void resolve_labels(const Parser *parser, Operand *operand) {
  const Operand *label = operand->name ? tc_map_get(&parser->labels, tc_span(operand->name)) : NULL;
  if (label) *operand = *label;
  for (int i = 0; i < operand->parts.count; i++) resolve_labels(parser, &operand->parts.items[i]);
}

static bool read_body(Parser *parser) {
  for (int depth = 1; depth > 0 && *parser->token;) {
    if (at(parser, "{") || at(parser, "}")) {
      depth += *take(parser) == '{' ? 1 : -1;
    } else if (at(parser, ".local") || at(parser, ".param")) {
      read_frame_variable(parser);
      skip_past(parser, ";");
    } else if (at(parser, ".reg")) {
      read_registers(parser);
    } else if (at(parser, ".pragma")) {
      skip_past(parser, ";");
    } else if (parser->token[strlen(parser->token) - 1] == ':') {
      read_label(parser);
    } else if (!read_instruction(parser)) {
      return false;
    }
  }
  for (int i = 0; i < parser->function->code.count; i++) {
    for (int j = 0; j < MOST_OPERANDS; j++) resolve_labels(parser, &parser->function->code.items[i].operands[j]);
  }
  return true;
}

static bool read_function(Parser *parser) {
  TcArena *arena = &parser->gpu->arena;
  Function *function = parser->function = TC_NEW(arena, Function);
  if (accept(parser, "(")) {
    function->result = read_frame_variable(parser);
    accept(parser, ")");
  }
  function->name = take(parser);
  while (accept(parser, "(") || accept(parser, ",")) {
    if (at(parser, ")")) break;
    Operand parameter = read_frame_variable(parser);
    TC_PUSH(arena, &function->parameters, parameter);
  }
  while (*parser->token && !at(parser, "{") && !at(parser, ";")) {
    if (strcmp(take(parser), ".reqntid") == 0) function->threads = (int)read_number(parser);
  }
  bool has_body = *take(parser) == '{';
  if (has_body) TC_PUSH(arena, &parser->gpu->functions, function);
  bool ok = !has_body || read_body(parser);
  tc_map_free(&parser->locals);
  tc_map_free(&parser->labels);
  return ok;
}

bool ptx_load(Gpu *gpu, const char *text, TcError *error) {
  Parser parser = {gpu, error, text, .token = ""};
  bool ok = true;
  for (take(&parser); ok && *parser.token;) {
    if (accept(&parser, ".entry") || accept(&parser, ".func"))
      ok = read_function(&parser);
    else if (at(&parser, ".global") || at(&parser, ".shared") || at(&parser, ".const"))
      read_variable(&parser);
    else
      take(&parser);
  }
  tc_map_free(&parser.globals);
  return ok;
}

Function *ptx_function(const Gpu *gpu, const char *name) {
  for (int i = gpu->functions.count - 1; i >= 0; i--) {
    if (strcmp(gpu->functions.items[i]->name, name) == 0) return gpu->functions.items[i];
  }
  return NULL;
}
