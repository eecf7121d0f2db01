// Reads the text of inline PTX: its registers, and its statements one after another.
#include "interpreter/ops/device/ptx_graph.h"

typedef struct Reader {
  TcPtxGraph *graph;
  TcMap registers; // The value that each holds by now.
  TcMap declared;
  const TcPtxValue *guard; // Of the instruction that is being read, or NULL.
} Reader;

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

static const TcPtxValue *read_scalar(Reader *reader, const TcPtxArgument *argument) {
  TcPtxGraph *graph = reader->graph;
  if (argument->kind == TC_PTX_NUMBER) return tc_ptx_literal(graph, argument->text.start, (TcScalarType){.width = 64});
  if (argument->kind != TC_PTX_NAME) return tc_ptx_fail(graph, "a list or an address in place of a register");
  const TcPtxValue *value = read_register(reader, argument->text);
  if (argument->offset != 0) {
    const TcPtxValue *offset = tc_ptx_constant(graph, value->type, (uint64_t)argument->offset);
    value = tc_ptx_plain(graph, "arith.addi", TC_PTX_VALUES(value, offset));
  }
  if (!argument->is_negated) return value;
  if (value->type.width != 1) return tc_ptx_fail(graph, "the negation of what is no predicate");
  return tc_ptx_plain(graph, "arith.xori", TC_PTX_VALUES(value, tc_ptx_constant(graph, value->type, 1)));
}

static const TcPtxValue *read_guard(Reader *reader, const TcPtxArgument *guard) {
  if (guard->text.length == 0) return NULL;
  const TcPtxValue *predicate = read_scalar(reader, guard);
  return predicate->type.width == 1 ? predicate : tc_ptx_fail(reader->graph, "a guard that is no predicate");
}

static TcPtxOperand read_source(Reader *reader, const TcPtxArgument *argument) {
  if (argument->kind == TC_PTX_NUMBER) return (TcPtxOperand){.literal = argument->text.start};
  TcPtxOperand operand = {0};
  for (int i = 0; i < tc_ptx_part_count(argument); i++)
    TC_PUSH(reader->graph->arena, &operand.values, read_scalar(reader, tc_ptx_part_of(argument, i)));
  return operand;
}

static void read_access(Reader *reader, TcPtxStatement *access, bool is_load) {
  TcPtxGraph *graph = reader->graph;
  TcPtxType type = {0};
  tc_ptx_take(&access->suffixes, "ca cg cs lu cv nc wb wt");
  bool is_plain = tc_ptx_take(&access->suffixes, "global") && tc_ptx_take_type(&access->suffixes, &type) &&
                  access->suffixes.count == 0 && access->arguments.count == 2;
  int width = type.scalar.width;
  const TcPtxArgument *place = is_plain ? &access->arguments.items[is_load] : NULL;
  const TcPtxArgument *value = is_plain ? &access->arguments.items[!is_load] : NULL;
  if (!is_plain || type.count > 1 || width < 8 || (width < 32 && type.is_signed) || place->kind != TC_PTX_ADDRESS ||
      place->parts.count != 1 || value->kind != TC_PTX_NAME) {
    tc_ptx_fail(graph, "an access other than to one plain scalar in global memory");
    return;
  }
  TcScalarType bits = {.width = width};
  const TcPtxValue *address = tc_ptx_as(graph, read_scalar(reader, place->parts.items), (TcScalarType){.width = 64});
  bool is_guarded = reader->guard != NULL;
  if (is_load) {
    TcPtxValue load = {TC_PTX_LOAD, bits, .in = {address, reader->guard}, .in_count = 1 + is_guarded};
    write_register(reader, value->text, tc_ptx_add(graph, load));
  } else {
    const TcPtxValue *stored = tc_ptx_as(graph, read_scalar(reader, value), bits);
    tc_ptx_add(graph,
               (TcPtxValue){TC_PTX_STORE, bits, .in = {address, stored, reader->guard}, .in_count = 2 + is_guarded});
  }
}

static void read_computation(Reader *reader, const TcPtxStatement *statement) {
  TcPtxGraph *graph = reader->graph;
  const TcPtxArgument *destinations = statement->arguments.items;
  TcPtxInstruction instruction = {statement->name, statement->suffixes,
                                  .destination_count = tc_ptx_part_count(destinations)};
  for (int i = 1; i < statement->arguments.count; i++)
    TC_PUSH(graph->arena, &instruction.sources, read_source(reader, &statement->arguments.items[i]));
  if (graph->problem) return;

  TcPtxValues results = tc_ptx_instruction(graph, &instruction);
  if (results.count != instruction.destination_count)
    tc_ptx_fail(graph, "an instruction with the wrong number of results");
  for (int i = 0; !graph->problem && i < results.count; i++)
    write_register(reader, tc_ptx_part_of(destinations, i)->text, results.items[i]);
}

static bool read_instruction(Reader *reader, TcSpan text) {
  TcPtxStatement statement;
  if (!tc_ptx_parse_instruction(reader->graph->arena, text, &statement)) return false;
  // Grids run one after another.
  if (tc_span_is(statement.name, "griddepcontrol")) return true;
  if (statement.arguments.count == 0 || tc_ptx_part_count(statement.arguments.items) == 0) return false;
  reader->guard = read_guard(reader, &statement.guard);
  bool is_load = tc_span_is(statement.name, "ld");
  if (is_load || tc_span_is(statement.name, "st")) {
    read_access(reader, &statement, is_load);
    return true;
  }
  if (statement.arguments.items[0].kind == TC_PTX_ADDRESS) return false;
  read_computation(reader, &statement);
  return true;
}

// A register takes the type of what is written to it, so only its name matters: scopes may not reuse one.
static bool read_declaration(Reader *reader, TcSpan text) {
  TcPtxDeclarations declarations = {0};
  if (!tc_ptx_parse_declarations(reader->graph->arena, text, &declarations)) return false;
  for (int i = 0; i < declarations.count; i++) {
    TcSpan name = declarations.items[i].name;
    if (!declarations.items[i].is_register) tc_ptx_fail(reader->graph, "a declaration of other than registers");
    if (tc_map_get(&reader->declared, name)) tc_ptx_fail(reader->graph, "two registers named %.*s", TC_SPAN_ARGS(name));
    tc_map_put(&reader->declared, name, reader);
  }
  return true;
}

static void read_statements(Reader *reader, const char *text) {
  enum { SHOWN = 40 };
  const char *cursor = tc_ptx_without_comments(reader->graph->arena, text);
  for (TcSpan line; !reader->graph->problem && (line = tc_ptx_next_statement(&cursor)).length > 0;) {
    if (*line.start == '{' || *line.start == '}') continue;
    bool is_read = *line.start == '.' ? read_declaration(reader, line) : read_instruction(reader, line);
    if (!is_read) tc_ptx_fail(reader->graph, "'%.*s'", line.length < SHOWN ? (int)line.length : SHOWN, line.start);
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

  Reader reader = {.graph = graph};
  count_registers(graph, op->operands, (int)pack);
  bind_inputs(&reader, op, (int)pack, count_registers(graph, op->results, (int)pack));
  read_statements(&reader, tc_op_string(op, "asm_string"));
  bind_outputs(&reader, op, (int)pack);
  tc_map_free(&reader.registers);
  tc_map_free(&reader.declared);
  return graph;
}
