// Reads the text of inline PTX: its registers, and its statements one after another.
#include <ctype.h>
#include <stdlib.h>

#include "interpreter/ops/device/ptx_graph.h"

typedef struct Reader {
  TcPtxGraph *graph;
  const char *cursor;
  TcMap registers; // The value that each holds by now.
  TcMap declared;
  const TcPtxValue *guard; // Of the instruction that is being read, or NULL.
} Reader;

static void skip_space(Reader *reader) {
  for (;;) {
    while (isspace((unsigned char)*reader->cursor)) reader->cursor++;
    if (!tc_starts_with(reader->cursor, "//")) return;
    reader->cursor += strcspn(reader->cursor, "\n");
  }
}

static bool accept(Reader *reader, char character) {
  skip_space(reader);
  if (*reader->cursor != character) return false;
  reader->cursor++;
  return true;
}

static void fail_here(Reader *reader) {
  enum { SHOWN = 40 };
  size_t length = strcspn(reader->cursor, ";\n");
  tc_ptx_fail(reader->graph, "'%.*s'", length < SHOWN ? (int)length : SHOWN, reader->cursor);
}

static void expect(Reader *reader, char character) {
  if (!accept(reader, character)) fail_here(reader);
}

// `others` are the characters that it may have besides letters and digits.
static TcSpan take_word(Reader *reader, const char *others) {
  skip_space(reader);
  TcSpan word = {reader->cursor, 0};
  while (isalnum((unsigned char)*reader->cursor) || (*reader->cursor && strchr(others, *reader->cursor)))
    reader->cursor++;
  word.length = (size_t)(reader->cursor - word.start);
  if (word.length == 0) fail_here(reader);
  return word;
}

static TcSpan take_register(Reader *reader) {
  return take_word(reader, "_$%");
}

static const TcPtxValue *read_register(Reader *reader, TcSpan name) {
  // Programs run one after another, so they may as well all be on the first multiprocessor.
  if (tc_span_is(name, "%smid")) return tc_ptx_constant(reader->graph, (TcScalarType){.width = 32}, 0);
  if (tc_span_is(name, "%globaltimer"))
    return tc_ptx_add(reader->graph, (TcPtxValue){TC_PTX_TIME, .type = {.width = 64}});
  const TcPtxValue *value = name.length > 0 ? tc_map_get(&reader->registers, name) : NULL;
  return value ? value : tc_ptx_fail(reader->graph, "a read of %.*s, which nothing has written", TC_SPAN_ARGS(name));
}

// Where the guard is false, the register keeps what it held.
static const TcPtxValue *under_guard(Reader *reader, TcSpan name, const TcPtxValue *value) {
  TcPtxGraph *graph = reader->graph;
  const TcPtxValue *held = tc_map_get(&reader->registers, name);
  held = held ? tc_ptx_as(graph, held, value->type)
              : tc_ptx_add(graph, (TcPtxValue){TC_PTX_UNWRITTEN, .type = value->type});
  return tc_ptx_add(graph, (TcPtxValue){TC_PTX_SELECT, value->type, .in = {reader->guard, value, held}, .in_count = 3});
}

static void write_register(Reader *reader, TcSpan name, const TcPtxValue *value) {
  if (name.length > 0) tc_map_put(&reader->registers, name, reader->guard ? under_guard(reader, name, value) : value);
}

// `@p` or `@!p`
static const TcPtxValue *accept_guard(Reader *reader) {
  if (!accept(reader, '@')) return NULL;
  TcPtxGraph *graph = reader->graph;
  bool is_negated = accept(reader, '!');
  const TcPtxValue *predicate = read_register(reader, take_register(reader));
  if (predicate->type.width != 1) return tc_ptx_fail(graph, "a guard that is no predicate");
  if (!is_negated) return predicate;
  return tc_ptx_plain(graph, "arith.xori", TC_PTX_VALUES(predicate, tc_ptx_constant(graph, predicate->type, 1)));
}

static const char *accept_literal(Reader *reader) {
  skip_space(reader);
  if (*reader->cursor != '-' && !isdigit((unsigned char)*reader->cursor)) return NULL;
  return take_word(reader, ".+-").start;
}

static TcPtxOperand take_source(Reader *reader) {
  TcPtxGraph *graph = reader->graph;
  TcPtxOperand operand = {.literal = accept_literal(reader)};
  if (operand.literal) return operand;
  bool is_list = accept(reader, '{');
  do {
    const char *literal = accept_literal(reader);
    TC_PUSH(graph->arena, &operand.values,
            literal ? tc_ptx_literal(graph, literal, (TcScalarType){.width = 64})
                    : read_register(reader, take_register(reader)));
  } while (is_list && accept(reader, ','));
  if (is_list) expect(reader, '}');
  return operand;
}

// Of `ld.global.TYPE` or `st.global.TYPE`, which may have a cache operator between the two.
static TcScalarType accessed_type(Reader *reader, const TcPtxInstruction *access) {
  int count = access->suffixes.count;
  bool is_plain = count == 2 || (count == 3 && access->suffixes.items[1].length == 2);
  const char *type =
      is_plain && tc_span_is(access->suffixes.items[0], "global") ? access->suffixes.items[count - 1].start : "?0";
  int width = (int)strtol(type + 1, NULL, 10);
  if (width == 32 || width == 64 || ((width == 8 || width == 16) && type[0] != 's'))
    return (TcScalarType){.width = width};
  return tc_ptx_fail(reader->graph, "an access other than to one plain scalar in global memory")->type;
}

// `[register + offset]`
static const TcPtxValue *take_address(Reader *reader) {
  TcPtxGraph *graph = reader->graph;
  TcScalarType type = {.width = 64};
  expect(reader, '[');
  const TcPtxValue *address = tc_ptx_as(graph, read_register(reader, take_register(reader)), type);
  const char *offset = accept(reader, '+') ? accept_literal(reader) : NULL;
  expect(reader, ']');
  return offset ? tc_ptx_plain(graph, "arith.addi", TC_PTX_VALUES(address, tc_ptx_literal(graph, offset, type)))
                : address;
}

static void read_load(Reader *reader, TcScalarType type) {
  TcSpan destination = take_register(reader);
  expect(reader, ',');
  TcPtxValue load = {TC_PTX_LOAD, type, .in = {take_address(reader), reader->guard}, .in_count = reader->guard ? 2 : 1};
  expect(reader, ';');
  write_register(reader, destination, tc_ptx_add(reader->graph, load));
}

static void read_store(Reader *reader, TcScalarType type) {
  TcPtxValue store = {TC_PTX_STORE, type, .in = {take_address(reader), [2] = reader->guard},
                      .in_count = reader->guard ? 3 : 2};
  expect(reader, ',');
  store.in[1] = tc_ptx_as(reader->graph, read_register(reader, take_register(reader)), type);
  expect(reader, ';');
  tc_ptx_add(reader->graph, store);
}

static void read_instruction(Reader *reader) {
  TcPtxGraph *graph = reader->graph;
  TcPtxInstruction instruction = {.name = take_word(reader, "_")};
  while (accept(reader, '.')) TC_PUSH(graph->arena, &instruction.suffixes, take_word(reader, "_"));
  // Grids run one after another.
  if (tc_span_is(instruction.name, "griddepcontrol")) return;
  bool is_load = tc_span_is(instruction.name, "ld");
  if (is_load || tc_span_is(instruction.name, "st")) {
    (is_load ? read_load : read_store)(reader, accessed_type(reader, &instruction));
    return;
  }

  TC_LIST(TcSpan) destinations = {0};
  bool is_list = accept(reader, '{');
  do {
    TC_PUSH(graph->arena, &destinations, take_register(reader));
  } while (accept(reader, is_list ? ',' : '|'));
  if (is_list) expect(reader, '}');
  while (accept(reader, ',')) TC_PUSH(graph->arena, &instruction.sources, take_source(reader));
  expect(reader, ';');
  if (graph->problem) return;

  instruction.destination_count = destinations.count;
  TcPtxValues results = tc_ptx_instruction(graph, &instruction);
  if (results.count != destinations.count) tc_ptx_fail(graph, "an instruction with the wrong number of results");
  for (int i = 0; !graph->problem && i < results.count; i++)
    write_register(reader, destinations.items[i], results.items[i]);
}

// A register takes the type of what is written to it, so only its name matters: scopes may not reuse one.
static void read_declaration(Reader *reader) {
  if (!tc_span_is(take_word(reader, ""), "reg")) tc_ptx_fail(reader->graph, "a declaration of other than registers");
  while (accept(reader, '.')) take_word(reader, "");
  do {
    TcSpan name = take_register(reader);
    if (reader->graph->problem) return;
    if (tc_map_get(&reader->declared, name)) tc_ptx_fail(reader->graph, "two registers named %.*s", TC_SPAN_ARGS(name));
    tc_map_put(&reader->declared, name, reader);
    if (!accept(reader, '<')) continue;
    take_word(reader, "");
    expect(reader, '>');
  } while (accept(reader, ','));
  expect(reader, ';');
}

static void read_statements(Reader *reader) {
  for (skip_space(reader); *reader->cursor && !reader->graph->problem; skip_space(reader)) {
    if (accept(reader, '{') || accept(reader, '}') || accept(reader, ';')) continue;
    if (accept(reader, '.')) {
      read_declaration(reader);
    } else {
      reader->guard = accept_guard(reader);
      read_instruction(reader);
    }
  }
}

// Triton packs narrow elements into 32-bit registers, and numbers those of the results first.
static int elements_per_register(TcScalarType type, int pack) {
  int fitting = type.width >= 8 && type.width < 32 ? 32 / type.width : 1;
  return fitting < pack ? fitting : pack;
}

static TcSpan numbered_register(Reader *reader, int number) {
  return tc_span(tc_arena_format(reader->graph->arena, "$%d", number));
}

static int count_registers(TcPtxGraph *graph, TcValueList values, int pack) {
  int count = 0;
  for (int i = 0; i < values.count; i++) {
    int per_register = elements_per_register(tc_lane_type(values.items[i]->type), pack);
    if (pack % per_register != 0) tc_ptx_fail(graph, "groups that do not fill their registers");
    count += pack / per_register;
  }
  return count;
}

static void bind_inputs(Reader *reader, const TcOp *op, int pack, int number) {
  for (int i = 0; i < op->operands.count; i++) {
    TcScalarType type = tc_lane_type(op->operands.items[i]->type);
    TcPtxValues parts = {0};
    for (int position = 0; position < pack; position++) {
      TC_PUSH(reader->graph->arena, &parts,
              tc_ptx_add(reader->graph, (TcPtxValue){TC_PTX_INPUT, type, .operand = i, .position = position}));
      if (parts.count < elements_per_register(type, pack)) continue;
      write_register(reader, numbered_register(reader, number++), tc_ptx_pack(reader->graph, parts));
      parts.count = 0;
    }
  }
}

static void bind_outputs(Reader *reader, const TcOp *op, int pack) {
  TcPtxGraph *graph = reader->graph;
  for (int i = 0, number = -1; i < op->results.count; i++) {
    TcScalarType type = tc_lane_type(op->results.items[i]->type);
    for (int position = 0; position < pack; position++) {
      int part = position % elements_per_register(type, pack);
      number += part == 0;
      TcSpan name = numbered_register(reader, number);
      // The op needs a result even if its instructions give none.
      bool is_dummy = tc_op_result(op)->uses == NULL && op->results.count == 1 && !tc_map_get(&reader->registers, name);
      const TcPtxValue *value =
          is_dummy ? tc_ptx_constant(graph, (TcScalarType){.width = 64}, 0) : read_register(reader, name);
      TC_PUSH(graph->arena, &graph->outputs, tc_ptx_part(graph, value, part, type));
    }
  }
}

const TcPtxGraph *tc_ptx_read(const TcOp *op, TcArena *arena) {
  enum { LARGEST_PACK = 256 };
  TcPtxGraph *graph = TC_NEW(arena, TcPtxGraph);
  graph->arena = arena;
  const char *constraints = tc_op_string(op, "constraints");
  int64_t pack = tc_op_int(op, "packed_element", 1);
  if (strpbrk(constraints, "0123456789+")) tc_ptx_fail(graph, "the constraints '%s'", constraints);
  if (pack < 1 || pack > LARGEST_PACK || tc_type_element_count(tc_op_result(op)->type) % pack != 0)
    tc_ptx_fail(graph, "groups that do not divide its lanes");
  if (graph->problem) return graph;

  Reader reader = {graph, .cursor = tc_op_string(op, "asm_string")};
  count_registers(graph, op->operands, (int)pack);
  bind_inputs(&reader, op, (int)pack, count_registers(graph, op->results, (int)pack));
  read_statements(&reader);
  bind_outputs(&reader, op, (int)pack);
  tc_map_free(&reader.registers);
  tc_map_free(&reader.declared);
  return graph;
}
